//! What the macros expand to. None of it is public API, and all of it is memory-safe for any input.

pub mod differences;

pub use shogi_macros::{bb, game, mv, pattern, pos, sq, steps};
use shogi_notation::{
    Color, Hand, Move, Piece, PieceType, Setup, Square, SquareTable, const_for,
    internal::{Cell, Shape},
};

use crate::{bitboard::Bitboard, line::Line, pattern::Pattern, position::Position};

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

/// Each side's counts, in the order of [`PieceType::IN_HAND`].
type Counts<'a> = &'a [u8; Color::COUNT * PieceType::IN_HAND.len()];

const fn hands(counts: Counts<'_>) -> [Hand; Color::COUNT] {
    const TYPES: usize = PieceType::IN_HAND.len();
    let (mut hands, mut index) = ([Hand::EMPTY; Color::COUNT], 0);
    while index < counts.len() {
        if counts[index] > 0 {
            let hand = &mut hands[index / TYPES];
            *hand =
                hand.with(PieceType::IN_HAND[index % TYPES], counts[index]).expect("not a hand");
        }
        index += 1;
    }
    hands
}

pub const fn setup(
    numbers: &[u8; Square::COUNT],
    counts: Counts<'_>,
    side_to_move: Color,
    move_number: u32,
) -> Setup {
    let (mut board, mut index) = ([None; Square::COUNT], 0);
    while index < Square::COUNT {
        if numbers[index] != 0 {
            board[index] = Piece::from_index(numbers[index] as usize);
        }
        index += 1;
    }
    Setup { board: SquareTable::new(board), hands: hands(counts), side_to_move, move_number }
}

/// The macro has already asked the referee.
pub const fn position(setup: Setup) -> Position {
    Position::from_setup_unchecked(&setup)
}

/// Moves from their raw numbers, little-endian.
pub const fn moves<const N: usize>(bytes: &[u8]) -> [Move; N] {
    let (mut moves, mut index) = ([RawMove::<1>::MOVE; N], 0);
    while index < N {
        let raw = u16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]);
        moves[index] = Move::from_raw(raw).expect("not a move");
        index += 1;
    }
    moves
}

pub const fn line(start: Setup, end: Setup, moves: &'static [Move]) -> Line {
    Line::from_checked(start, end, moves)
}

pub const fn pattern(
    bits: [u32; Square::COUNT],
    held: Counts<'_>,
    lacked: Counts<'_>,
    turn: Option<Color>,
) -> Pattern {
    let mut cells = SquareTable::new([Cell::FREE; Square::COUNT]);
    const_for!(square in Square::ALL => {
        *cells.get_valid_mut(square) = Cell::from_bits(bits[square.to_index()]);
    });
    Pattern::new(&Shape { cells, hands: hands(held), lacks: hands(lacked), turn })
}

/// Stands for the value of a file that the macro could not open. That happens in an editor, which
/// does not tell the macro where the source is, and for a missing file, which `include_str!` reports.
pub const fn unread<T>() -> T {
    panic!("the macro could not find the included file; give its path from `CARGO_MANIFEST_DIR`")
}
