//! Sliding attacks by table.
//!
//! Every line has at most nine squares, so its occupancy is gathered into nine bits, and a table
//! gives the squares attacked along it. The two end bits never change the answer, which leaves 128
//! entries for each place on the line. This needs no special instruction and no branch.

use shogi_notation::{Color, File, Piece, PieceType, Rank, Square, SquareTable, const_for};

use super::lines::{ray, reach};
use crate::bitboard::{Bitboard, Direction, LOW_SQUARES};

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

/// Files 2 to 8 in one word, which holds every square that can block a rank or a diagonal.
#[inline]
const fn inner_files(squares: Bitboard) -> u64 {
    let [low, high] = squares.parts();
    low >> 9 | high << (LOW_SQUARES - 9)
}

/// All that a look-up reads for one square, in one cache line. The lines leave the square out.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct BishopLines {
    diagonals: [Bitboard; 2],
    inner_diagonals: [u64; 2],
    ranks_reached: &'static [u64; OCCUPANCIES],
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct RookLines {
    file: Bitboard,
    /// The file and the rank.
    cross: Bitboard,
    inner_rank: u64,
    /// [`FILES_TO_TOP`] for this rank.
    rank_to_top: u64,
    ranks_reached: &'static [u64; OCCUPANCIES],
    files_reached: &'static [Bitboard; OCCUPANCIES],
}

impl RookLines {
    /// The file lies in one lane, so the two can be laid over each other.
    #[inline]
    const fn file_blockers(&self, occupied: Bitboard) -> u64 {
        let [low, high] = occupied.and(self.file).parts();
        low | high
    }
}

const fn lines(at: Square) -> (BishopLines, RookLines) {
    use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
    let diagonals =
        [ray(at, UpLeft).or(ray(at, DownRight)), ray(at, UpRight).or(ray(at, DownLeft))];
    let (file, rank) = (ray(at, Up).or(ray(at, Down)), ray(at, Left).or(ray(at, Right)));
    let ranks_reached = &RANKS_REACHED[at.rank().to_index()];
    let inner_diagonals = [
        inner_files(diagonals[0].and(bb!(2筋..=8筋))),
        inner_files(diagonals[1].and(bb!(2筋..=8筋))),
    ];
    let rook = RookLines {
        file,
        cross: file.or(rank),
        inner_rank: inner_files(rank.and(bb!(2筋..=8筋))),
        rank_to_top: FILES_TO_TOP >> at.rank().to_index(),
        ranks_reached,
        files_reached: &FILES_REACHED[at.file().to_index()],
    };
    (BishopLines { diagonals, inner_diagonals, ranks_reached }, rook)
}

static LINES: SquareTable<(BishopLines, RookLines)> = {
    let mut table = [lines(sq!(1一)); Square::COUNT];
    const_for!(square in Square::ALL => { table[square.to_index()] = lines(square); });
    SquareTable::new(table)
};

/// The top seven bits of a product.
#[inline]
const fn gather(blockers: u64, multiplier: u64) -> usize {
    (blockers.wrapping_mul(multiplier) >> (u64::BITS - INNER_BITS)) as usize
}

/// The squares of `line` on the ranks reached along a file or a diagonal with these blockers. They all
/// differ in rank, so adding up their files gives its occupancy without a carry.
#[inline]
const fn along(line: Bitboard, blockers: u64, ranks_reached: &[u64; OCCUPANCIES]) -> Bitboard {
    line.select([ranks_reached[gather(blockers, EVERY_FILE << 2)]; 2])
}

/// What a rook attacks along its file.
#[inline]
pub(crate) const fn file_attacks(square: Square, occupied: Bitboard) -> Bitboard {
    let lines = &LINES.get_valid(square).1;
    along(lines.file, lines.file_blockers(occupied), lines.ranks_reached)
}

/// What a lance attacks.
#[inline]
pub const fn lance_attacks(square: Square, occupied: Bitboard, color: Color) -> Bitboard {
    file_attacks(square, occupied).and(reach(Piece::new(color, PieceType::LANCE), Some(square)))
}

/// What a bishop attacks.
#[inline]
pub const fn bishop_attacks(square: Square, occupied: Bitboard) -> Bitboard {
    let BishopLines { diagonals, inner_diagonals, ranks_reached } = &LINES.get_valid(square).0;
    let inner = inner_files(occupied);
    along(diagonals[0], inner & inner_diagonals[0], ranks_reached).or(along(
        diagonals[1],
        inner & inner_diagonals[1],
        ranks_reached,
    ))
}

/// What a rook attacks.
#[inline]
pub const fn rook_attacks(square: Square, occupied: Bitboard) -> Bitboard {
    let lines = &LINES.get_valid(square).1;
    let files =
        lines.files_reached[gather(inner_files(occupied) & lines.inner_rank, lines.rank_to_top)];
    // The files and the ranks reached each include the rook's own, so they make a box around it.
    along(lines.cross.and(files), lines.file_blockers(occupied), lines.ranks_reached)
}

/// What a bishop and a rook would attack between them.
#[inline(always)]
pub(crate) const fn queen_attacks(square: Square, occupied: Bitboard) -> Bitboard {
    bishop_attacks(square, occupied).or(rook_attacks(square, occupied))
}
