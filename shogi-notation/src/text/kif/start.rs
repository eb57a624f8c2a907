//! The head of a record: its fields, and its BOD diagram or handicap.

use super::{
    Reader,
    line::{Line, is_narrow_header, read_number},
};
use crate::{
    text::{
        draft::Draft,
        error::{ErrorKind, Fault},
        grid::{Syntax, read_grid},
        hands::read_hand,
        moves::{MoveText, resolve},
        record::event::{Event, Note},
        scanner::Scanner,
    },
    values::{Color, Hand, Handicap, Piece, Setup},
};

const BOD: Syntax<Option<Piece>> = Syntax {
    read_cell: |scanner| scanner.board_cell(),
    cells: "a piece such as `歩` or `v歩`, or `・`",
    needs_frame: false,
    allows_part: false,
};

pub(super) struct Start {
    /// The number of the first move.
    pub number: u32,
    pub has_board: bool,
}

/// The parts of the position, each of which may be given once.
#[derive(Default)]
struct Parts<'a> {
    board: Option<()>,
    handicap: Option<Scanner<'a>>,
    turn: Option<Color>,
    played: Option<u32>,
    hands: [Option<Scanner<'a>>; Color::COUNT],
    takes_rest: Option<Color>,
    first_move: Option<Scanner<'a>>,
    has_moves_title: bool,
}

fn set_once<T>(
    slot: &mut Option<T>,
    value: T,
    name: &'static str,
    line: Scanner<'_>,
) -> Result<(), Fault> {
    slot.replace(value).map_or(Ok(()), |_| Err(line.trimmed().error(ErrorKind::Repeated(name))))
}

/// Reads the fields and the start position, in any order, and stops before the first move.
pub(super) fn read<'a>(
    scanner: &mut Scanner<'a>,
    reader: &mut Reader<'a, '_>,
) -> Result<Start, Fault> {
    let (mut draft, mut parts, whole) = (Draft::new(Setup::EMPTY), Parts::default(), *scanner);
    loop {
        let mut ahead = *scanner;
        let Some(line) = ahead.raw_line() else { break };
        match Line::of(line) {
            Line::Note(note) => reader.note(note, line.span())?,
            Line::Handicap(name) => {
                set_once(&mut parts.handicap, name, "the handicap", line)?;
                ahead.seek(name.span().range().end);
                ahead.eat(',');
            }
            Line::Turn(color) => set_once(&mut parts.turn, color, "the turn", line)?,
            Line::Hand(color, mut items) => {
                set_once(&mut parts.hands[color.to_index()], line, "this hand", line)?;
                if items.eat_str("残り全部") {
                    set_once(&mut parts.takes_rest, color, "`残り全部`", line)?;
                }
                read_hand(&mut items, &mut draft, None, color)?;
                if !items.is_done() {
                    return Err(items.expected("pieces such as `飛　歩二`, or `なし`"));
                }
            }
            Line::MovesPlayed(mut rest) => {
                let count =
                    rest.number()?.ok_or_else(|| rest.expected("the number of moves played"))?;
                set_once(&mut parts.played, count, "the move number", line)?;
                let last_word = rest.rest().split_whitespace().next_back().unwrap_or_default();
                if let Line::Turn(color) = Line::of(Scanner::new(last_word)?) {
                    set_once(&mut parts.turn, color, "the turn", line)?;
                } else if !rest.is_done() {
                    reader.note(Note::Remark(rest.trimmed().rest()), rest.span())?;
                }
                rest.color_mark();
                draft.last_destination = rest.try_square();
            }
            Line::Board => {
                set_once(&mut parts.board, (), "the board, or a rank of it,", line)?;
                ahead = *scanner;
                // Under a whole header, a missing rank is a fault.
                let syntax = Syntax { allows_part: is_narrow_header(line), ..BOD };
                read_grid(&mut ahead, &syntax, |square, piece, span| {
                    draft.place(square, piece, span)
                })?;
            }
            // A branch with no line to leave is a stray one, which a GUI was seen to write.
            Line::MovesTitle | Line::Branch(_) => parts.has_moves_title = true,
            Line::Moves => {
                parts.first_move = Some(line);
                break;
            }
            Line::Unknown => return Err(line.trimmed().error(ErrorKind::UnknownLine)),
        }
        *scanner = ahead;
    }

    if parts.board.is_none() {
        draft.setup = parts.named_setup(&draft, whole)?;
    }
    if let Some(color) = parts.takes_rest {
        draft.give_rest(color);
    }
    let number = parts.first_move.and_then(|mut line| read_number(&mut line, None));
    let counted = parts.played.map(|played| played.saturating_add(1));
    draft.setup.move_number = counted.or(number).unwrap_or(1).max(1);
    if let Some(turn) = parts.turn {
        draft.setup.side_to_move = turn;
    } else if parts.board.is_some() && parts.only_white_can_start(&draft, whole, scanner.offset()) {
        draft.setup.side_to_move = Color::WHITE;
    }
    (reader.on)(Event::Start(&draft), scanner.span_from(whole.offset()))?;
    Ok(Start { number: draft.setup.move_number, has_board: parts.board.is_some() })
}

impl Parts<'_> {
    /// The start position of a record that has no board.
    fn named_setup(&self, draft: &Draft, mut whole: Scanner<'_>) -> Result<Setup, Fault> {
        let has_pieces = draft.setup.hands != [Hand::EMPTY; 2];
        if let Some(hand) = self.hands.into_iter().flatten().find(|_| has_pieces) {
            return Err(hand.trimmed().error(ErrorKind::HandWithoutBoard));
        }
        match self.handicap.filter(|name| !name.is_done()) {
            Some(name) => Handicap::setup_named(name.rest())
                .ok_or_else(|| name.error(ErrorKind::UnknownHandicap)),
            None if self.has_moves_title || self.first_move.is_some() => Ok(Handicap::Even.setup()),
            None => Err(whole.line().unwrap_or(whole).error(ErrorKind::NoPosition)),
        }
    }

    /// Whether the giver of a handicap, or the player of an even-numbered move, starts although no
    /// line says so. In any other record a first move by White means that Black's is missing.
    fn only_white_can_start(&self, draft: &Draft, mut whole: Scanner<'_>, end: usize) -> bool {
        let Some(mut line) = self.first_move else { return false };
        let head = whole.split_off(end - whole.offset()).rest();
        let is_even_numbered = draft.setup.move_number.is_multiple_of(2);
        if !is_even_numbered && !["上手", "落"].iter().any(|word| head.contains(word)) {
            return false;
        }
        read_number(&mut line, None);
        let Ok(written) = MoveText::read(&mut line) else { return false };
        let can_play = |side_to_move| {
            let setup = Setup { side_to_move, ..draft.setup };
            let mv = resolve(&setup, written, draft.last_destination);
            setup.validate().is_ok() && mv.is_ok_and(|mv| setup.is_legal(mv))
        };
        !can_play(Color::BLACK) && can_play(Color::WHITE)
    }
}
