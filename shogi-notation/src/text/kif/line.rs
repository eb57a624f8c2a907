//! The kinds of line.

use super::{read_ending, read_exact};
use crate::{
    text::{
        draft::Draft,
        hands::read_hand,
        moves::{MoveText, at_move},
        record::event::Note,
        scanner::{Scanner, is_space},
    },
    values::{Color, File, Hand, Handicap, Setup},
};

/// The lines that ask for the board to be shown from White's side.
pub const BOARD_TURNED: [&str; 2] = ["盤面反転", "盤面回転"];

/// What one line of a KIF, KI2 or BOD text is.
#[derive(Clone, Copy, Debug)]
pub(super) enum Line<'a> {
    Note(Note<'a>),
    /// A handicap's name, alone or after `手合割：`. Moves may follow it.
    Handicap(Scanner<'a>),
    /// The pieces after `先手の持駒：` or the like.
    Hand(Color, Scanner<'a>),
    /// `後手番` or the like.
    Turn(Color),
    /// What follows `手数＝`.
    MovesPlayed(Scanner<'a>),
    /// The start of a board.
    Board,
    /// `手数----指手--`, which heads the moves.
    MovesTitle,
    /// Moves, endings or a summary.
    Moves,
    /// `変化：3手`.
    Branch(u32),
    Unknown,
}

impl<'a> Line<'a> {
    /// Classifies a line that starts with no space.
    #[inline]
    pub fn of(raw: Scanner<'a>) -> Self {
        let mut rest = raw;
        match rest.next_raw() {
            Some('*') => Self::Note(Note::Comment(rest.rest())),
            Some('&') => Self::Note(Note::Bookmark(rest.trimmed().rest())),
            Some('#') => Self::Note(remark(rest.rest())),
            // The usual move needs no more than a glance.
            Some('1'..='9') if !has_key(raw.rest()) && raw.rest().ends_with([')', '+', '打']) => {
                Self::Moves
            }
            _ => Self::of_text(raw.trimmed()),
        }
    }

    fn of_text(line: Scanner<'a>) -> Self {
        let (text, mut rest) = (line.rest(), line);
        let field = text.split_once([':', '：']).map(|(key, value)| (key.trim(), value.trim()));
        if is_narrow_header(line) {
            return Self::Board;
        } else if starts_moves(line) && !(field.is_some() && is_word_after_move(line)) {
            return Self::Moves;
        } else if field.is_none()
            && (line.starts_with("987654321")
                || matches!(line.peek(), Some('|' | '+' | '・' | '･')))
        {
            return Self::Board;
        } else if rest.eat_str("手数=") {
            return Self::MovesPlayed(rest);
        } else if line.starts_with("手数-") {
            let is_title = |c| is_space(c) || "-－―ー手数指消費時間コメント".contains(c);
            return if text.chars().all(is_title) { Self::MovesTitle } else { Self::Unknown };
        } else if let Some(number) = { line }.attempt(read_branch) {
            return Self::Branch(number);
        } else if BOARD_TURNED.contains(&text) {
            return Self::Note(Note::Remark(text));
        } else if rest.eat_any(["手合割:", "手合:", "手合い:"].map(|it| ((), it))).is_some()
        {
            return Self::Handicap(rest.trimmed());
        } else if let Some(name) = leading_handicap(line) {
            return Self::Handicap(name);
        }
        let names_turn = rest.eat_str("手番:");
        let side = rest.side_word().or_else(|| rest.color_mark());
        rest.eat('の');
        if let Some(color) = side.filter(|_| (rest.eat('番') || names_turn) && rest.is_done()) {
            return Self::Turn(color);
        } else if (rest.eat_str("持駒") || rest.eat_str("持ち駒"))
            && (rest.eat(':') || field.is_none())
        {
            // A problem with one hand gives the attacker's.
            return Self::Hand(side.unwrap_or(Color::BLACK), rest);
        }
        let starts_like_move =
            line.peek().is_some_and(|c| c.is_ascii_digit() || c == '同') || { line }
                .color_mark()
                .is_some();
        match field {
            Some((key, value)) if !holds_move(key, value) && !is_of_position(key, value) => {
                Self::Note(Note::Header(key, value))
            }
            _ if starts_like_move => Self::Moves,
            None if is_row(line) => Self::Board,
            _ => Self::Unknown,
        }
    }
}

/// Whether a line is the header of a part of a board, such as `６ ５ ４`.
pub(super) fn is_narrow_header(mut line: Scanner<'_>) -> bool {
    let (has_spaces, Some(first)) = (line.trimmed().rest().contains(is_space), line.digit()) else {
        return false;
    };
    let more = (1..first)
        .rev()
        .take_while(|&file| line.attempt(|it| it.digit().filter(|&it| it == file)).is_some())
        .count();
    has_spaces && line.is_done() && (1..File::COUNT - 1).contains(&more)
}

/// Whether a line's key is one word that only starts like a move, as `７六歩戦法` does.
fn is_word_after_move(mut line: Scanner<'_>) -> bool {
    let is_bare = { line }.color_mark().is_none() && MoveText::read(&mut line).is_ok();
    let rest = line.rest().split([':', '：']).next().unwrap_or_default();
    is_bare && !rest.is_empty() && rest.chars().all(char::is_alphabetic) && !starts_moves(line)
}

/// Whether a line has a colon that cannot be a time's, because no bracket comes before it.
#[inline]
fn has_key(line: &str) -> bool {
    let bracket = line.bytes().position(|byte| matches!(byte, b'(' | b':')).unwrap_or(line.len());
    let wide_colon = "：".as_bytes();
    line[bracket..].starts_with(':')
        || line.as_bytes().windows(3).fold(false, |any, it| {
            any | (it[0] == wide_colon[0]) & (it[1] == wide_colon[1]) & (it[2] == wide_colon[2])
        })
}

/// A field whose key KIF reserves is written `#$key：value`.
fn remark(text: &str) -> Note<'_> {
    match text.strip_prefix('$').and_then(|it| it.split_once('：')) {
        Some((key, value)) => Note::Header(key.trim(), value.trim()),
        None => Note::Remark(text),
    }
}

/// Whether this text after `#` reads back as just that remark.
#[must_use]
pub fn remark_is_inert(text: &str) -> bool {
    matches!(remark(text), Note::Remark(_)) && !text.starts_with("KI") && read_exact(text).is_none()
}

/// Whether this line reads back as a field with this key.
#[must_use]
pub fn is_field(line: &str, key: &str) -> bool {
    let Ok(Some(line)) = Scanner::new(line).map(|mut it| it.raw_line()) else { return false };
    line.peek() != Some('#')
        && matches!(Line::of(line), Line::Note(Note::Header(it, _)) if it == key)
}

fn read_branch(line: &mut Scanner<'_>) -> Option<u32> {
    let number = line.eat_str("変化:").then(|| line.number().ok()?)??;
    line.eat('手');
    line.eat('目');
    line.is_done().then_some(number)
}

/// The first word, if it names a handicap and only moves follow.
fn leading_handicap(mut line: Scanner<'_>) -> Option<Scanner<'_>> {
    let length = line.rest().find(|c| is_space(c) || c == ',').unwrap_or(line.rest().len());
    let name = line.split_off(length);
    line.eat(',');
    let is_alone =
        line.is_done() || line.starts_with("moves") || !line.rest().contains([':', '：']);
    (is_alone && Handicap::setup_named(name.rest()).is_some()).then_some(name)
}

/// Whether a move, or an ending with no more to its word, comes next.
#[inline]
fn at_move_or_ending(mut ahead: Scanner<'_>) -> bool {
    at_move(ahead)
        || read_ending(&mut ahead).is_some()
            && !ahead.peek_raw().is_some_and(char::is_alphanumeric)
            && ahead.peek() != Some(':')
}

/// Whether a move or an ending, numbered or not, or a summary comes next.
pub(super) fn starts_moves(mut line: Scanner<'_>) -> bool {
    let mut ahead = line;
    if ahead.eat_str("まで") {
        return ahead.peek().is_none_or(|c| c.is_ascii_digit())
            || !ahead.rest().contains([':', '：']);
    } else if line.starts_with("moves:") || line.peek() == Some(',') && !line.rest().contains('：')
    {
        return true;
    }
    line.eat_str("moves");
    read_number(&mut line, None);
    at_move_or_ending(line)
}

/// Reads a move's number, which has to be told from the digits of `76歩` or `7776`.
#[inline]
pub(super) fn read_number(line: &mut Scanner<'_>, expected: Option<u64>) -> Option<u32> {
    let before = *line;
    line.attempt(|ahead| {
        let number = ahead.number().ok()??;
        let is_joined = ahead.peek_raw().is_some_and(char::is_alphabetic);
        if matches!(ahead.peek_raw(), Some('手' | ':' | '：')) {
            ahead.attempt(|it| {
                ['手', '目', ':'].into_iter().for_each(|c| _ = it.eat(c));
                at_move_or_ending(*it).then_some(())
            });
        }
        ahead.eat('.');
        let is_number = if !is_joined && expected == Some(u64::from(number)) {
            true
        } else if at_move_or_ending(*ahead) {
            !(is_joined && at_move(before)) || expected == Some(u64::from(number))
        } else {
            !is_joined && !at_move(before) && !(1111..=9999).contains(&number)
        };
        is_number.then_some(number)
    })
}

/// Whether a would-be field is a damaged move, whose colon is that of its time.
fn holds_move(key: &str, value: &str) -> bool {
    let is_open = key.matches(['(', '（']).count() > key.matches([')', '）']).count();
    let in_time = key.ends_with(char::is_numeric) && value.starts_with(char::is_numeric);
    let mut tails = key.char_indices().filter_map(|(at, _)| Scanner::new(&key[at..]).ok());
    in_time && (is_open || key.contains([')', '）']) || tails.any(at_move))
        || key == "変化" && value.starts_with(char::is_numeric)
}

/// Whether a would-be field is a part of the position under a key that is not known here.
fn is_of_position(key: &str, value: &str) -> bool {
    let Ok(mut scanner) = Scanner::new(value) else { return false };
    let says = |words: &[&str]| words.iter().any(|word| key.contains(word));
    if says(&["手番", "の番"]) {
        scanner.side_word().or_else(|| scanner.color_mark()).is_some()
    } else if says(&["手合"]) {
        Handicap::setup_named(value).is_some()
    } else if says(&["駒", "持", "ゴマ", "ごま", "こま", "コマ", "hand"]) && !value.is_empty()
    {
        let mut draft = Draft::new(Setup::EMPTY);
        scanner.eat_str("残り全部")
            || read_hand(&mut scanner, &mut draft, None, Color::BLACK).is_ok()
                && (draft.setup.hands[0] != Hand::EMPTY || says(&["先手", "後手", "上手", "下手"]))
                && (scanner.is_done() || says(&["持駒", "持ち駒", "手駒"]) && scanner.offset() > 0)
    } else {
        false
    }
}

/// Whether a line is a rank with no frame.
fn is_row(mut line: Scanner<'_>) -> bool {
    let has_dots = line.rest().contains(['・', '･']);
    let cells = if has_dots { 1 } else { File::COUNT };
    !line.rest().is_ascii() && (0..cells).all(|_| !matches!(line.board_cell(), Ok(None)))
}
