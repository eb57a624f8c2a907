//! Sliding attacks by table.
//!
//! Every line has at most nine squares, so its occupancy is gathered into nine bits, and a table
//! gives the squares attacked along it. The two end bits never change the answer, which leaves 128
//! entries for each place on the line. This needs no special instruction and no branch.

use shogi_notation::const_for;

use super::{lines::ray, reach};
use crate::{
    Bitboard, Color, Direction, File, Piece, PieceType, Rank, Square, SquareTable,
    bitboard::LOW_SQUARES,
};

/// The four lines through a square, without the square itself.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lines {
    file: Bitboard,
    rank: Bitboard,
    diagonals: [Bitboard; 2],
}

static LINES: SquareTable<Lines> = {
    use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
    let none = Bitboard::EMPTY;
    let mut lines = [Lines { file: none, rank: none, diagonals: [none; 2] }; Square::COUNT];
    const_for!(at in Square::ALL => {
        lines[at.to_index()] = Lines {
            file: ray(at, Up).or(ray(at, Down)),
            rank: ray(at, Left).or(ray(at, Right)),
            diagonals: [ray(at, UpLeft).or(ray(at, DownRight)), ray(at, UpRight).or(ray(at, DownLeft))],
        };
    });
    SquareTable::new(lines)
};

const INNER_BITS: u32 = 7;
const OCCUPANCIES: usize = 1 << INNER_BITS;

/// One bit in each file of the low lane. Multiplying nine bits by it copies them into every file,
/// and multiplying a lane by it adds all its files up in the last.
const EVERY_FILE: u64 = bb! {
      9 8 7 6 5 4 3 2 1
    | . . X X X X X X X | a
}
.parts()[0];

/// Multiplying [`EVERY_FILE`]'s bits by this lines them up, in order, in the top seven bits: the bit
/// of file `n` has `8 * n` less far to go, and a step along this diagonal is 8.
const FILES_TO_TOP: u64 = bb! {
    . . . . . . . . .
    . . . . . . . . .
    . . X . . . . . .
    . . . X . . . . .
    . . . . X . . . .
    . . . . . X . . .
    . . . . . . X . .
    . . . . . . . X .
    . . . . . . . . X
}
.parts()[0]
    << 1;

/// The first and last places attacked from `place` on a line whose inner squares are `inner`.
const fn span(place: usize, inner: usize) -> (usize, usize) {
    let stops = inner << 1 | 1 | 1 << 8;
    let (before, after) = (stops & ((1 << place) - 1), stops >> (place + 1));
    let first = if before == 0 { place } else { before.ilog2() as usize };
    let last = if after == 0 { place } else { place + 1 + after.trailing_zeros() as usize };
    (first, last)
}

/// The whole ranks that a slider reaches, as a value for either lane, by its rank and the occupancy
/// of a file or diagonal.
static RANKS_REACHED: [[u64; OCCUPANCIES]; Rank::COUNT] = {
    let mut table = [[0; OCCUPANCIES]; Rank::COUNT];
    let mut index = 0;
    while index < Rank::COUNT * OCCUPANCIES {
        let (first, last) = span(index / OCCUPANCIES, index % OCCUPANCIES);
        table[index / OCCUPANCIES][index % OCCUPANCIES] = ((2 << last) - (1 << first)) * EVERY_FILE;
        index += 1;
    }
    table
};

/// The whole files that a slider reaches, by its file and the occupancy of its rank.
static FILES_REACHED: [[Bitboard; OCCUPANCIES]; File::COUNT] = {
    let mut table = [[Bitboard::EMPTY; OCCUPANCIES]; File::COUNT];
    let mut index = 0;
    while index < File::COUNT * OCCUPANCIES {
        let (first, last) = span(index / OCCUPANCIES, index % OCCUPANCIES);
        let squares = (1 << (9 * last + 9)) - (1 << (9 * first));
        table[index / OCCUPANCIES][index % OCCUPANCIES] = Bitboard::from_packed_bits(squares);
        index += 1;
    }
    table
};

/// The ranks reached along a file or a diagonal. Its squares all differ in rank, so the two lanes
/// can be laid over each other and the files added up without a carry.
#[inline]
const fn ranks_reached(line: Bitboard, rank: Rank, occupied: Bitboard) -> u64 {
    let [low, high] = occupied.and(line).parts();
    let inner = (low | high).wrapping_mul(EVERY_FILE << 2) >> (u64::BITS - INNER_BITS);
    RANKS_REACHED[rank.to_index()][inner as usize]
}

/// What a rook attacks along its file.
#[inline]
pub(crate) const fn file_attacks(square: Square, occupied: Bitboard) -> Bitboard {
    let file = LINES.get_valid(square).file;
    file.select([ranks_reached(file, square.rank(), occupied); 2])
}

/// What a lance attacks.
#[inline]
pub const fn lance_attacks(square: Square, occupied: Bitboard, color: Color) -> Bitboard {
    let beam = reach(Piece::new(color, PieceType::LANCE), Some(square));
    beam.select([ranks_reached(beam, square.rank(), occupied); 2])
}

/// What a bishop attacks.
#[inline]
pub const fn bishop_attacks(square: Square, occupied: Bitboard) -> Bitboard {
    let [one, other] = LINES.get_valid(square).diagonals;
    let along_one = one.select([ranks_reached(one, square.rank(), occupied); 2]);
    along_one.or(other.select([ranks_reached(other, square.rank(), occupied); 2]))
}

/// What a rook attacks.
#[inline]
pub const fn rook_attacks(square: Square, occupied: Bitboard) -> Bitboard {
    let [low, high] = occupied.parts();
    let files_2_to_8 = low >> 9 | high << (LOW_SQUARES - 9);
    let on_rank = files_2_to_8 >> square.rank().to_index() & EVERY_FILE;
    let inner = on_rank.wrapping_mul(FILES_TO_TOP) >> (u64::BITS - INNER_BITS);
    let along_rank =
        LINES.get_valid(square).rank.and(FILES_REACHED[square.file().to_index()][inner as usize]);
    along_rank.or(file_attacks(square, occupied))
}
