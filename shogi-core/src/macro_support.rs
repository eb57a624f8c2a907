//! What the macros expand to. None of it is public API, but all of it is safe for any input.

use core::fmt;

pub use shogi_macros::{bb, mv, pattern, pos, sq, steps};
use shogi_notation::{
    const_for,
    text::pattern::{Cell, Shape},
};

use crate::{
    Bitboard, Color, Hand, IllegalPosition, Move, Pattern, Piece, PieceType, Position, Setup,
    Square, SquareTable, bitboard::side_by_side,
};

/// Gives every bitboard a path, which is what a `match` pattern has to be.
#[derive(Debug)]
pub struct Squares<const PACKED: u128>;

impl<const PACKED: u128> Squares<PACKED> {
    pub const BITBOARD: Bitboard = Bitboard::from_packed_bits(PACKED);
}

/// Gives every move a path.
#[derive(Debug)]
pub struct RawMove<const RAW: u16>;

impl<const RAW: u16> RawMove<RAW> {
    pub const MOVE: Move = Move::from_raw(RAW).expect("not a move");
}

pub const fn steps(packed: [u128; Square::COUNT]) -> SquareTable<Bitboard> {
    let mut table = [Bitboard::EMPTY; Square::COUNT];
    let mut index = 0;
    while index < Square::COUNT {
        table[index] = Bitboard::from_packed_bits(packed[index]);
        index += 1;
    }
    SquareTable::new(table)
}

/// Counts in the order of [`PieceType::IN_HAND`].
type Counts<'a> = &'a [u8; PieceType::IN_HAND.len()];

const fn hand(counts: Counts<'_>) -> Hand {
    let mut hand = Hand::EMPTY;
    let mut index = 0;
    while index < counts.len() {
        hand = hand.with(PieceType::IN_HAND[index], counts[index]).expect("not a hand");
        index += 1;
    }
    hand
}

#[track_caller]
pub const fn position(
    board: &[u8; Square::COUNT],
    [black, white]: [Counts<'_>; 2],
    side_to_move: Color,
    move_number: u32,
) -> Position {
    let mut setup =
        Setup { hands: [hand(black), hand(white)], side_to_move, move_number, ..Setup::EMPTY };
    const_for!(square in Square::ALL => {
        *setup.board.get_valid_mut(square) = Piece::from_index(board[square.to_index()] as usize);
    });
    match Position::from_setup(&setup) {
        Ok(position) => position,
        Err(IllegalPosition::OpponentInCheck { color, king, checker }) => {
            panic_with(&IllegalPosition::check_message(color, king, checker))
        }
        Err(_) => panic!("the pieces break a rule of placement"),
    }
}

/// A `const` panic can print one string, so the words are joined by hand.
#[track_caller]
const fn panic_with(words: &[&str]) -> ! {
    let mut buffer = [0; 128];
    let mut length = 0;
    const_for!(word in *words => {
        const_for!(byte in *word.as_bytes() => {
            buffer[length] = byte;
            length += 1;
        });
    });
    match str::from_utf8(buffer.split_at(length).0) {
        Ok(message) => panic!("{}", message),
        Err(_) => unreachable!(),
    }
}

pub const fn pattern(bits: [u32; Square::COUNT], [black, white]: [Counts<'_>; 2]) -> Pattern {
    let mut cells = SquareTable::new([Cell::FREE; Square::COUNT]);
    const_for!(square in Square::ALL => {
        *cells.get_valid_mut(square) = Cell::from_bits(bits[square.to_index()]);
    });
    Pattern::new(&Shape { cells, hands: [hand(black), hand(white)] })
}

#[track_caller]
pub fn assert_bb_eq(left: Bitboard, right: Bitboard, message: Option<fmt::Arguments<'_>>) {
    let message = fmt::from_fn(|f| message.map_or(Ok(()), |message| write!(f, ": {message}")));
    assert!(
        left == right,
        "assertion `left == right` failed{message}\n{}",
        side_by_side(left, right)
    );
}
