//! KIF and KI2: their kinds of line, and the BOD diagram or handicap at the head of a record.

use super::{
    Draft, Scanner,
    grid::{Syntax, read_grid},
};
use crate::{Color, ErrorKind, File, Hand, Handicap, ParseError, Piece, Setup};

/// What one line of a KIF, KI2 or BOD text is.
#[derive(Clone, Copy, Debug)]
pub enum Line<'a> {
    /// A comment, a bookmark, or a note on how to show the board.
    Comment,
    /// A header field's key and value.
    Field(&'a str, &'a str),
    /// A handicap's name, alone or after `手合割：`.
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
    /// A KIF move or ending, with its number.
    Numbered,
    /// One or more KI2 moves.
    Printed,
    /// What follows `まで`.
    Summary(Scanner<'a>),
    /// `変化：`, which starts a branch.
    Branch,
    /// None of these.
    Unknown,
}

/// The words for each side: in an even game, and in a handicap game.
pub const SIDES: [(Color, [&str; 2]); 2] =
    [(Color::BLACK, ["先手", "下手"]), (Color::WHITE, ["後手", "上手"])];

impl<'a> Line<'a> {
    /// Classifies a line that has no spaces around it.
    #[inline]
    #[must_use]
    pub fn of(line: Scanner<'a>) -> Self {
        let mut rest = line;
        match line.peek() {
            Some('#' | '*' | '&') | None => return Self::Comment,
            Some('0'..='9') => {
                return if line.starts_with("987654321") { Self::Board } else { Self::Numbered };
            }
            Some('|' | '+' | '・' | '･') => return Self::Board,
            _ if { line }.color_mark().is_some() => return Self::Printed,
            _ => {}
        }
        if rest.eat_str("まで") {
            return Self::Summary(rest);
        } else if rest.eat_str("手数=") {
            return Self::MovesPlayed(rest);
        } else if line.starts_with("手数-") {
            return Self::MovesTitle;
        } else if line.starts_with("変化:") {
            return Self::Branch;
        } else if line.starts_with("盤面反転") || line.starts_with("盤面回転") {
            return Self::Comment;
        } else if rest.eat_str("手合割:") || rest.eat_str("手合:") || rest.eat_str("手合い:")
        {
            return Self::Handicap(rest);
        }
        let names_turn = rest.eat_str("手番:");
        let side = read_side(&mut rest);
        rest.eat('の');
        if let Some(color) = side.filter(|_| (rest.eat('番') || names_turn) && rest.is_done()) {
            return Self::Turn(color);
        } else if rest.eat_str("持駒") || rest.eat_str("持ち駒") {
            rest.eat(':');
            // A problem with one hand gives the attacker's.
            return Self::Hand(side.unwrap_or(Color::BLACK), rest);
        }
        if let Some((key, value)) = line.rest().split_once([':', '：'])
            // A damaged move must not pass for a field by the colon in its time.
            && !(key.ends_with(char::is_numeric) && line.rest()[key.len()..].starts_with(':'))
        {
            // Nor may a part of the position under a key that is not known here.
            let is_of_position =
                ["持駒", "持ち駒", "手番", "手合"].into_iter().any(|it| key.contains(it));
            if is_of_position { Self::Unknown } else { Self::Field(key.trim(), value.trim()) }
        } else if Handicap::from_name(line.rest()).is_some() {
            Self::Handicap(line)
        } else if line.rest().contains(['・', '･']) && !matches!({ line }.board_cell(), Ok(None))
            || is_full_row(line)
        {
            Self::Board
        } else {
            Self::Unknown
        }
    }
}

/// Reads the word for a side, in a game or in a mate problem.
fn read_side(line: &mut Scanner<'_>) -> Option<Color> {
    const IN_PROBLEMS: [(Color, [&str; 2]); 2] =
        [(Color::BLACK, ["攻方", "詰方"]), (Color::WHITE, ["玉方", "受方"])];
    let mut sides = SIDES.into_iter().chain(IN_PROBLEMS);
    sides.find(|(_, words)| words.iter().any(|word| line.eat_str(word))).map(|it| it.0)
}

/// Whether a line starts with nine cells, as a first rank with no frame and no empty square does.
fn is_full_row(mut line: Scanner<'_>) -> bool {
    !line.rest().is_ascii() && (0..File::COUNT).all(|_| !matches!(line.board_cell(), Ok(None)))
}

const BOD: Syntax<Option<Piece>> = Syntax {
    read_cell: |scanner| scanner.board_cell(),
    cells: "a piece such as `歩` or `v歩`, or `・`",
    needs_frame: false,
    allows_part: false,
};

/// Stores a part of the position that may be given only once.
fn set_once<T>(
    slot: &mut Option<T>,
    value: T,
    name: &'static str,
    line: Scanner<'_>,
) -> Result<(), ParseError> {
    slot.replace(value).map_or(Ok(()), |_| Err(line.error(ErrorKind::Repeated(name))))
}

/// Reads the header fields and the start position, in any order.
pub(super) fn read_start(
    scanner: &mut Scanner<'_>,
    on_header: &mut dyn FnMut(&str, &str),
) -> Result<Draft, ParseError> {
    let mut draft = Draft::new(Setup::EMPTY);
    let (mut board, mut handicap, mut turn, mut played) = (None, None, None, None);
    let (mut hands, mut takes_rest) = ([None; Color::COUNT], None);
    let mut has_moves = false;
    loop {
        let mut ahead = *scanner;
        let Some(line) = ahead.line() else { break };
        match Line::of(line) {
            Line::Comment => {}
            Line::Field(key, value) => on_header(key, value),
            Line::Handicap(name) => set_once(&mut handicap, name, "the handicap", line)?,
            Line::Turn(color) => set_once(&mut turn, color, "the turn", line)?,
            Line::Hand(color, mut items) => {
                set_once(&mut hands[color.to_index()], line, "this hand", line)?;
                if items.eat_str("残り全部") {
                    set_once(&mut takes_rest, color, "`残り全部`", line)?;
                }
                draft.read_hand(color, &mut items, |_| false)?;
                if !items.is_done() {
                    return Err(items.expected("pieces such as `飛　歩二`, or `なし`"));
                }
            }
            Line::MovesPlayed(mut rest) => {
                let count =
                    rest.number()?.ok_or_else(|| rest.expected("the number of moves played"))?;
                set_once(&mut played, count, "the move number", line)?;
                rest.color_mark();
                draft.last_destination = rest.square().ok();
                if let Some(Line::Turn(color)) =
                    core::iter::from_fn(|| rest.word()).last().map(Line::of)
                {
                    set_once(&mut turn, color, "the turn", line)?;
                }
            }
            Line::Board => {
                set_once(&mut board, (), "the board, or a rank of it,", line)?;
                ahead = *scanner;
                read_grid(&mut ahead, &BOD, |square, piece, span| {
                    draft.place(square, piece, span)
                })?;
            }
            Line::MovesTitle => has_moves = true,
            Line::Numbered | Line::Printed | Line::Summary(_) | Line::Branch => {
                let mut rest = line;
                if let Some(number) = rest.number()? {
                    played.get_or_insert(number.saturating_sub(1));
                }
                // Any text can start with a number, but a move has Japanese in it.
                has_moves |= !rest.rest().is_ascii();
                break;
            }
            Line::Unknown => return Err(line.error(ErrorKind::Malformed(UNKNOWN_LINE))),
        }
        *scanner = ahead;
    }

    if board.is_none() {
        if let Some(hand) =
            hands.into_iter().flatten().find(|_| draft.setup.hands != [Hand::EMPTY; 2])
        {
            return Err(hand.error(ErrorKind::Malformed("there are pieces in hand, but no board")));
        }
        draft.setup = match handicap.filter(|name| !name.is_done()) {
            Some(name) => Handicap::from_name(name.rest().trim()).ok_or_else(|| {
                name.error(ErrorKind::Malformed("this is no known handicap, and there is no board"))
            })?,
            None if has_moves => Handicap::Even,
            None => {
                return Err(
                    scanner.expected("a position or a game in SFEN, USI, KIF, KI2, BOD or CSA")
                );
            }
        }
        .setup();
    }
    if let Some(color) = takes_rest {
        draft.give_rest(color);
    }
    draft.setup.side_to_move = turn.unwrap_or(draft.setup.side_to_move);
    draft.setup.move_number = played.unwrap_or(0).saturating_add(1);
    Ok(draft)
}

/// The message for a [`Line::Unknown`].
pub const UNKNOWN_LINE: &str =
    "this line is no part of a position or a game in SFEN, USI, KIF, KI2, BOD or CSA";
