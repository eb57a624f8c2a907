//! KIF and KI2, which differ only in how a move is written, and their board, BOD.

mod line;
mod start;
mod summary;
mod time;
mod write;

pub use line::{BOARD_TURNED, is_field, remark_is_inert};
use line::{Line, read_number};
pub(super) use summary::read as read_summary;
pub use summary::{comment_ending, exact_verdict, read_exact};

use super::{
    error::{ErrorKind, Fault},
    moves::MoveText,
    record::event::{EndingWord, Event, Listener, Note},
    scanner::{Scanner, Span},
};
use crate::values::{Color, Ending};

/// Each side's word in an even game and in a handicap game.
pub const SIDES: [[&str; 2]; Color::COUNT] = [["先手", "下手"], ["後手", "上手"]];

/// Every word for an ending. An ending's first word is the one that is written.
pub fn endings() -> impl Iterator<Item = (EndingWord, &'static str)> {
    use EndingWord::{FoulByLastMover, FoulByMover, PerpetualCheck, Plain};
    const WORDS: &[(EndingWord, &str)] = &[
        (Plain(Ending::Resignation), "投了"),
        (Plain(Ending::Mate), "詰み"),
        (Plain(Ending::Mate), "詰"),
        (Plain(Ending::NoMate), "不詰"),
        (Plain(Ending::Timeout), "切れ負け"),
        (Plain(Ending::Timeout), "時間切れ負け"),
        (Plain(Ending::Timeout), "時間切れ"),
        (Plain(Ending::Timeout), "Time-up"),
        (Plain(Ending::Repetition), "千日手"),
        (Plain(Ending::Impasse), "持将棋"),
        (Plain(Ending::Declaration), "入玉勝ち"),
        (Plain(Ending::Declaration), "宣言勝ち"),
        (Plain(Ending::Declaration), "入玉宣言"),
        (Plain(Ending::Interrupted), "中断"),
        (Plain(Ending::WinByDefault), "不戦勝"),
        (Plain(Ending::LossByDefault), "不戦敗"),
        (Plain(Ending::Adjourned), "封じ手"),
        (Plain(Ending::Draw), "引き分け"),
        (Plain(Ending::MoveLimit), "最大手数"),
        (Plain(Ending::TakeBack), "待った"),
        (Plain(Ending::Error), "エラー"),
        (Plain(Ending::Try), "トライ"),
        (FoulByLastMover, "反則勝ち"),
        (FoulByMover, "反則負け"),
        (PerpetualCheck, "連続王手の千日手"),
        (PerpetualCheck, "王手千日手"),
        (Plain(Ending::Resignation), "resign"),
        (Plain(Ending::Declaration), "win"),
        (Plain(Ending::Mate), "mate"),
    ];
    WORDS.iter().copied()
}

#[inline]
fn read_ending(scanner: &mut Scanner<'_>) -> Option<EndingWord> {
    scanner.attempt(|ahead| {
        ahead.color_mark();
        ahead.peek().filter(|c| !matches!(c, '1'..='9' | '同'))?;
        let word = ahead.eat_any(endings())?;
        (!ahead.peek_raw().is_some_and(|c| c.is_ascii_alphabetic())).then_some(word)
    })
}

#[inline]
pub(super) fn read_move_or_ending(
    scanner: &mut Scanner<'_>,
) -> Result<Event<'static, 'static>, Fault> {
    if scanner.peek_raw().is_some_and(|c| c.is_ascii_digit()) {
        return MoveText::read(scanner).map(Event::Move);
    }
    match read_ending(scanner) {
        Some(word) => Ok(Event::Ending(word)),
        None => MoveText::read(scanner).map(Event::Move),
    }
}

pub(super) fn read<'a>(mut scanner: Scanner<'a>, on: Listener<'a, '_>) -> Result<(), Fault> {
    let mut reader = Reader { on, state: State::default() };
    let start = start::read(&mut scanner, &mut reader)?;
    (reader.state.start_number, reader.state.has_board) = (start.number, start.has_board);
    while let Some(line) = scanner.raw_line() {
        match Line::of(line) {
            Line::Note(note) => reader.note(note, line.span())?,
            Line::Moves => reader.read_moves(line, scanner.rest().is_empty())?,
            Line::Branch(number) => reader.branch(number, line.span())?,
            Line::Handicap(_) | Line::Hand(..) | Line::Board | Line::MovesTitle => {
                let first = reader.state.second_game.unwrap_or(line.span());
                return Err(first.error(ErrorKind::ManyGames));
            }
            Line::Turn(_) | Line::MovesPlayed(_) | Line::Unknown => {
                return Err(line.error(ErrorKind::UnknownLine));
            }
        }
    }
    reader.end_by_comment()
}

#[derive(Default)]
struct State<'a> {
    names: [&'a str; Color::COUNT],
    start_number: u32,
    has_board: bool,
    /// The number that the first move has or would have, once any is numbered.
    first_number: Option<u64>,
    /// How many moves and endings the current line has, counted from the start position.
    length: u64,
    has_played: bool,
    has_origins: bool,
    has_ending: bool,
    /// A comment on the last move that says how the game ended.
    closing_comment: Option<(EndingWord, Span)>,
    /// A field since the last move that would start another game if moves followed with no number.
    second_game: Option<Span>,
}

struct Reader<'a, 'l> {
    on: Listener<'a, 'l>,
    state: State<'a>,
}

impl<'a> Reader<'a, '_> {
    fn note(&mut self, note: Note<'a>, span: Span) -> Result<(), Fault> {
        let state = &mut self.state;
        match note {
            Note::Header(key, value) => {
                let side = SIDES.iter().position(|words| words.contains(&key));
                if let Some(side) = side.filter(|&side| state.names[side].is_empty()) {
                    state.names[side] = value;
                }
                if state.has_played && (side.is_some() || state.has_ending || key == "開始日時")
                {
                    state.second_game.get_or_insert(span);
                }
            }
            Note::Comment(text) => {
                state.closing_comment =
                    comment_ending(text).map(|word| (word, span)).or(state.closing_comment);
            }
            Note::Remark(text)
                if text.starts_with("KIF version") || text.starts_with("KI2 version") =>
            {
                return Ok(());
            }
            Note::Remark(text) => {
                if let Some(verdict) = read_exact(text) {
                    state.closing_comment = None;
                    let says_more = state.has_played && verdict != Default::default();
                    return if says_more { (self.on)(Event::Exact(verdict), span) } else { Ok(()) };
                }
            }
            _ => {}
        }
        (self.on)(Event::Note(note), span)
    }

    /// Reads moves and endings, each with any number and time, and then any summary.
    #[inline]
    fn read_moves(&mut self, mut line: Scanner<'a>, ends_text: bool) -> Result<(), Fault> {
        if line.eat_str("moves") {
            line.eat(':');
        }
        loop {
            line.take(|c| matches!(c, ',' | '、').then_some(()));
            let start = line.start();
            if line.is_done() {
                return Ok(());
            } else if line.eat_str("まで") {
                return self.read_summary(line);
            }
            let expected = self.state.first_number.map(|first| first + self.state.length);
            let number = read_number(&mut line, expected);
            self.check_number(number, expected, line.span_from(start))?;

            let start = line.start();
            let mut event = read_move_or_ending(&mut line)?;
            let span = line.span_from(start);
            match event {
                Event::Move(MoveText::Japanese(written)) if written.from.is_some() => {
                    self.state.has_origins = true;
                }
                Event::Move(written) if ends_text && self.state.has_origins && line.is_done() => {
                    event = Event::MoveWithoutOrigin(written);
                }
                _ => {}
            }
            self.state.has_ending |= matches!(event, Event::Ending(_));
            (self.state.has_played, self.state.closing_comment) = (true, None);
            self.state.length += 1;
            (self.on)(event, span)?;

            if line.is_done() {
                return Ok(());
            }
            let start = line.offset();
            if let Some(time) = time::read(&mut line)? {
                (self.on)(Event::Note(time), line.span_from(start))?;
            }
            // It marks a move that has a later alternative.
            line.attempt(|ahead| (ahead.eat('+') && ahead.digit().is_none()).then_some(()));
            if number.is_some() && !line.is_done() && !line::starts_moves(line) {
                return Err(line.expected("a time, or the end of the line"));
            }
        }
    }

    /// The first number is 1 or the start position's, and each other follows the one before.
    #[inline]
    fn check_number(
        &mut self,
        found: Option<u32>,
        expected: Option<u64>,
        span: Span,
    ) -> Result<(), Fault> {
        let state = &mut self.state;
        if found.is_some() && found.map(u64::from) == expected {
            state.second_game = None;
            return Ok(());
        } else if let Some(field) = state.second_game {
            return Err(field.error(ErrorKind::ManyGames));
        }
        let Some(found) = found else { return Ok(()) };
        let counted_on = u64::from(state.start_number) + state.length;
        let first = u64::from(found).checked_sub(state.length).filter(|_| expected.is_none());
        Err(span.error(match first {
            _ if found == 1 && state.has_ending => ErrorKind::ManyGames,
            Some(first) if first == 1 || u64::from(found) == counted_on => {
                if first == 1 || state.has_board {
                    state.first_number = Some(first);
                    return Ok(());
                }
                ErrorKind::MissingFirstMoves
            }
            _ => {
                let expected = u32::try_from(expected.unwrap_or(counted_on)).unwrap_or(u32::MAX);
                ErrorKind::MoveNumber { expected, found }
            }
        }))
    }

    fn read_summary(&mut self, text: Scanner<'a>) -> Result<(), Fault> {
        self.end_by_comment()?;
        let mut summary = summary::read(text, self.state.names)?;
        summary.count_is_exact = self.state.first_number.is_none();
        if !self.state.has_ending && (summary.ending.is_some() || summary.winner.is_some()) {
            self.state.length += 1;
            (self.state.has_ending, self.state.has_played) = (true, true);
        }
        (self.on)(Event::Summary(summary), text.span())
    }

    fn end_by_comment(&mut self) -> Result<(), Fault> {
        match self.state.closing_comment.take() {
            Some((word, span)) if !self.state.has_ending => (self.on)(Event::Ending(word), span),
            _ => Ok(()),
        }
    }

    fn branch(&mut self, number: u32, span: Span) -> Result<(), Fault> {
        self.end_by_comment()?;
        let (state, number) = (&mut self.state, u64::from(number));
        // Without numbered moves, programs count from 1 or from the diagram's number.
        let guess = if number <= state.length { 1 } else { u64::from(state.start_number) };
        let ply = number.checked_sub(state.first_number.unwrap_or(guess.min(number.max(1))));
        state.length = ply.ok_or_else(|| span.error(ErrorKind::NoSuchBranch))?;
        (state.has_ending, state.second_game) = (false, None);
        (self.on)(Event::Branch(state.length as usize), span)
    }
}
