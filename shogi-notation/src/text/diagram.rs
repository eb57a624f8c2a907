//! The input of `pos!`: a framed board, then hands, turn and move number.

use core::fmt;

use super::{
    Area, Draft, Scanner,
    grid::{Syntax, read_grid},
    write_grid,
};
use crate::{Color, ErrorKind, Hand, ParseError, Piece, Setup};

/// What may follow the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Hand(Color),
    Turn,
    Move,
}

/// Each key, its word, and the name of what it gives.
const KEYS: [(Key, &str, &str); 4] = [
    (Key::Hand(Color::BLACK), "black", "Black's hand"),
    (Key::Hand(Color::WHITE), "white", "White's hand"),
    (Key::Turn, "turn", "the turn"),
    (Key::Move, "move", "the move number"),
];

/// Reads the `key: value` pairs after a board, each at most once. `read_value` also gets the offset
/// of the key.
pub(super) fn read_fields(
    scanner: &mut Scanner<'_>,
    mut read_value: impl FnMut(Key, usize, &mut Scanner<'_>) -> Result<(), ParseError>,
) -> Result<(), ParseError> {
    let mut seen = [false; KEYS.len()];
    loop {
        scanner.eat(',');
        if scanner.is_done() {
            return Ok(());
        }
        let start = scanner.start();
        let index = KEYS.iter().position(|(_, word, _)| scanner.eat_str(word));
        let index =
            index.ok_or_else(|| scanner.expected("`black:`, `white:`, `turn:` or `move:`"))?;
        let (key, _, name) = KEYS[index];
        if core::mem::replace(&mut seen[index], true) {
            return Err(scanner.error_from(start, ErrorKind::Repeated(name)));
        }
        scanner.expect(':', "`:` after the key")?;
        read_value(key, start, scanner)?;
    }
}

/// Whether a key comes next, rather than a hand's `b` or `l`.
pub(super) fn at_key(scanner: Scanner<'_>) -> bool {
    KEYS.iter().any(|(_, word, _)| scanner.starts_with(word))
}

/// Reads a hand in a diagram, which ends at a comma or at the next key.
pub(super) fn read_hand(
    draft: &mut Draft,
    color: Color,
    scanner: &mut Scanner<'_>,
) -> Result<(), ParseError> {
    draft.read_hand(color, scanner, at_key)?;
    if scanner.is_done() || scanner.peek() == Some(',') || at_key(*scanner) {
        return Ok(());
    }
    Err(scanner.expected("pieces such as `G 2P` or `金 歩二`"))
}

pub(super) fn read(scanner: &mut Scanner<'_>) -> Result<Draft, ParseError> {
    const SYNTAX: Syntax<Option<Piece>> = Syntax {
        read_cell: |scanner| scanner.board_cell(),
        cells: "a piece such as `P`, `+p` or `v歩`, or `.`",
        needs_frame: true,
        allows_part: true,
    };
    let mut draft = Draft::new(Setup::EMPTY);
    scanner.enter_macro_call("pos");
    read_grid(scanner, &SYNTAX, |square, piece, span| draft.place(square, piece, span))?;

    let mut takes_rest = None;
    read_fields(scanner, |key, _, scanner| {
        let start = { *scanner }.start();
        match key {
            Key::Hand(color) if scanner.eat_str("rest") => {
                if takes_rest.replace(color).is_some() {
                    return Err(scanner.malformed(start, "only one side can hold the `rest`"));
                }
            }
            Key::Hand(color) => read_hand(&mut draft, color, scanner)?,
            Key::Turn if scanner.eat_str("black") => draft.setup.side_to_move = Color::BLACK,
            Key::Turn if scanner.eat_str("white") => draft.setup.side_to_move = Color::WHITE,
            Key::Turn => return Err(scanner.expected("`black` or `white`")),
            Key::Move => {
                let number = scanner.number()?.ok_or_else(|| scanner.expected("a move number"))?;
                draft.setup.move_number = number.max(1);
            }
        }
        Ok(())
    })?;
    if let Some(color) = takes_rest {
        draft.give_rest(color);
    }
    Ok(draft)
}

/// Writes `black: G 2P, ` and the like for each hand that is not empty.
pub(super) fn write_hands(f: &mut fmt::Formatter<'_>, hands: [Hand; 2]) -> fmt::Result {
    let mut held = KEYS.iter().zip(hands).filter(|(_, hand)| !hand.is_empty());
    held.try_for_each(|((_, word, _), hand)| write!(f, "{word}: {hand}, "))
}

/// `{:?}` is `pos!("…")` with the SFEN, and `{:#?}` is a `pos!` diagram.
impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !f.alternate() {
            return write!(f, "pos!(\"{self}\")");
        }
        let any_promoted =
            self.board.as_array().iter().flatten().any(|it| it.piece_type().is_promoted());
        f.write_str("pos! {\n")?;
        write_grid(f, Area::BOARD, 2 + usize::from(any_promoted), |square| {
            fmt::from_fn(move |f| match self.board[square] {
                Some(piece) => write!(f, "{piece}"),
                None => f.write_str("."),
            })
        })?;
        f.write_str("    ")?;
        write_hands(f, self.hands)?;
        let turn = KEYS[self.side_to_move.to_index()].1;
        write!(f, "turn: {turn}, move: {}\n}}", self.move_number)
    }
}
