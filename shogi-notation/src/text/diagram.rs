//! The input of `pos!`: a framed board, with hands, turn and move number above or below it.

use core::fmt;

use super::{
    draft::Draft,
    error::{ErrorKind, Fault},
    grid::{Area, Syntax, at_board, read_grid, write_grid},
    hands::read_hand,
    moves::at_move,
    scanner::Scanner,
};
use crate::values::{Color, Piece, Setup};

/// What may stand around the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Hand(Color),
    Turn,
    Move,
}

pub(super) enum Part {
    Board,
    /// A key that has been read with its colon, and its offset.
    Field(Key, usize),
}

/// Reads a key and its colon.
pub(super) fn read_key(scanner: &mut Scanner<'_>) -> Option<Key> {
    scanner.attempt(|ahead| {
        let key = match ahead.side_word() {
            Some(color) => {
                ahead.eat('の');
                ahead.eat_any([((), "持駒"), ((), "持ち駒")]);
                Key::Hand(color)
            }
            None => ahead.eat_any([
                (Key::Turn, "turn"),
                (Key::Turn, "手番"),
                (Key::Move, "move"),
                (Key::Hand(Color::BLACK), "持駒"),
            ])?,
        };
        ahead.eat(':').then_some(key)
    })
}

/// Passes on the board and each field, at most once each and in any order, and stops before `moves`.
pub(super) fn read_parts(
    scanner: &mut Scanner<'_>,
    needs_board: bool,
    mut read: impl FnMut(Part, &mut Scanner<'_>) -> Result<(), Fault>,
) -> Result<(), Fault> {
    const NAMES: [&str; 4] = ["Black's hand", "White's hand", "the turn", "the move number"];
    let (mut has_board, mut seen) = (false, [false; NAMES.len()]);
    let mut after_hand = false;
    loop {
        let has_comma = scanner.eat(',');
        let start = { *scanner }.start();
        let is_over =
            scanner.is_done() || scanner.starts_with("moves") || scanner.starts_with("手順");
        if let Some(key) = read_key(scanner) {
            let index = match key {
                Key::Hand(color) => color.to_index(),
                Key::Turn => 2,
                Key::Move => 3,
            };
            if core::mem::replace(&mut seen[index], true) {
                return Err(scanner.error_from(start, ErrorKind::Repeated(NAMES[index])));
            }
            after_hand = matches!(key, Key::Hand(_));
            read(Part::Field(key, start), scanner)?;
        } else if is_over && (has_board || !needs_board && seen.contains(&true)) {
            return Ok(());
        } else if !has_board && (is_over || at_board(*scanner) || !at_field(*scanner, after_hand)) {
            (has_board, after_hand) = (true, false);
            read(Part::Board, scanner)?;
        } else if at_move(*scanner) {
            return Err(scanner.expected("`moves:` before the moves"));
        } else if after_hand && !has_comma && !at_field(*scanner, false) {
            return Err(scanner.unknown_word("pieces such as `G 2P` or `金 歩二`, or `rest`"));
        } else if !at_field(*scanner, false) && scanner.side_word().is_some() {
            return Err(scanner.expected("`:` after the key"));
        } else {
            return Err(scanner.unknown_word("`black:`, `white:`, `turn:`, `move:` or `moves:`"));
        }
    }
}

/// Whether some word with a colon comes next, or, after a hand, any word at all.
pub(super) fn at_field(mut scanner: Scanner<'_>, after_hand: bool) -> bool {
    let start = scanner.start();
    while scanner.peek_raw().is_some_and(char::is_alphabetic) {
        scanner.next_raw();
    }
    scanner.offset() > start && (after_hand || scanner.eat(':'))
}

pub(super) fn read_turn(scanner: &mut Scanner<'_>) -> Result<Color, Fault> {
    let color = scanner.side_word().ok_or_else(|| scanner.unknown_word("`black` or `white`"))?;
    scanner.eat('番');
    Ok(color)
}

pub(super) fn turn_word(color: Color) -> &'static str {
    ["black", "white"][color.to_index()]
}

/// Reads a position, and stops before any `moves`.
pub(super) fn read(scanner: &mut Scanner<'_>) -> Result<Draft, Fault> {
    const SYNTAX: Syntax<Option<Piece>> = Syntax {
        read_cell: |scanner| scanner.board_cell(),
        cells: "a piece such as `P`, `+p` or `v歩`, or `.`",
        needs_frame: true,
        allows_part: true,
    };
    let (mut draft, mut takes_rest) = (Draft::new(Setup::EMPTY), None);
    read_parts(scanner, true, |part, scanner| {
        let start = { *scanner }.start();
        match part {
            Part::Board => {
                read_grid(scanner, &SYNTAX, |square, piece, span| {
                    draft.place(square, piece, span)
                })?;
            }
            Part::Field(Key::Hand(color), _) => {
                if scanner.eat_any([((), "rest"), ((), "残り全部")]).is_none() {
                    read_hand(scanner, &mut draft, None, color)?;
                } else if takes_rest.replace(color).is_some() {
                    return Err(scanner.error_from(start, ErrorKind::RestForBoth));
                }
            }
            Part::Field(Key::Turn, _) => draft.setup.side_to_move = read_turn(scanner)?,
            Part::Field(Key::Move, _) => {
                let number = scanner.number()?.ok_or_else(|| scanner.expected("a move number"))?;
                if scanner.peek_raw().is_some_and(char::is_alphabetic) {
                    scanner.seek(start);
                    return Err(scanner.unknown_word("a move number; moves follow `moves:`"));
                }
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

/// Draws a set-up as the inside of a macro call, with no line break at the end.
pub fn write_diagram(f: &mut fmt::Formatter<'_>, setup: &Setup) -> fmt::Result {
    let any_promoted = setup.pieces().any(|it| it.1.piece_type().is_promoted());
    write_grid(f, Area::BOARD, 2 + usize::from(any_promoted), |square| {
        fmt::from_fn(move |f| match setup.board[square] {
            Some(piece) => write!(f, "{piece}"),
            None => f.write_str("."),
        })
    })?;
    f.write_str("    ")?;
    for color in Color::ALL.into_iter().filter(|&color| !setup.hand(color).is_empty()) {
        write!(f, "{}: {}, ", turn_word(color), setup.hand(color))?;
    }
    write!(f, "turn: {}, move: {}", turn_word(setup.side_to_move), setup.move_number)
}

/// `{:?}` is `pos!("…")` with the SFEN, and `{:#?}` is a `pos!` diagram.
impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !f.alternate() {
            return write!(f, "pos!(\"{self}\")");
        }
        f.write_str("pos! {\n")?;
        write_diagram(f, self)?;
        f.write_str("\n}")
    }
}
