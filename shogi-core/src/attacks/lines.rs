//! Rays and lines on an empty board.

use shogi_notation::{Piece, Rank, Square, SquareTable, const_for};

use super::steps::{slide_picture, step_attacks};
use crate::bitboard::{Bitboard, Direction};

type WithNone<T> = SquareTable<T, { Square::COUNT_WITH_NONE }>;

/// The squares from each square to the edge, in each direction. A direction and its opposite differ
/// in bit 0. The last two slots, for squares on no common line, are empty.
static RAYS: WithNone<[Bitboard; 10]> = {
    let mut rays = [[Bitboard::EMPTY; 10]; Square::COUNT_WITH_NONE];
    const_for!(square in Square::ALL => {
        const_for!(direction in Direction::ALL => {
            let ray = &mut rays[square.to_index()][direction as usize];
            let mut step = Bitboard::from_square(square).shift(direction);
            while step.any() {
                *ray = ray.or(step);
                step = step.shift(direction);
            }
        });
    });
    SquareTable::new(rays)
};

static DIRECTIONS: WithNone<SquareTable<Option<Direction>>> = {
    let mut directions = [SquareTable::new([None; Square::COUNT]); Square::COUNT_WITH_NONE];
    const_for!(from in Square::ALL => {
        const_for!(direction in Direction::ALL => {
            let mut ray = ray(from, direction);
            while let Some(to) = ray.pop_lsb() {
                *directions[from.to_index()].get_valid_mut(to) = Some(direction);
            }
        });
    });
    SquareTable::new(directions)
};

/// The slot in [`RAYS`] of the direction from one square to another.
#[inline]
const fn slot(direction: Option<Direction>) -> usize {
    match direction {
        Some(direction) => direction as usize,
        None => Direction::ALL.len(),
    }
}

pub(crate) const fn ray(from: Square, direction: Direction) -> Bitboard {
    RAYS.get_valid(from)[direction as usize]
}

/// The ray that starts next to `from` and passes `through`; empty if there is none.
#[inline]
pub(crate) fn ray_through(from: Option<Square>, through: Square) -> Bitboard {
    RAYS[from][slot(DIRECTIONS[from][through])]
}

/// The part of that ray that lies beyond `through`.
#[inline]
pub(crate) fn ray_beyond(from: Square, through: Square) -> Bitboard {
    RAYS[through][slot(DIRECTIONS[from][through])]
}

/// The squares strictly between two squares on one file, rank or diagonal; otherwise empty.
///
/// ```
/// # use shogi_core::{attacks::between, bb, sq};
/// assert_eq!(between(sq!(5五), sq!(5二)), bb!(5三, 5四));
/// assert_eq!(between(sq!(5五), sq!(4三)), bb!());
/// ```
#[inline]
pub const fn between(a: Square, b: Square) -> Bitboard {
    let slot = slot(*DIRECTIONS.get_valid(a).get_valid(b));
    RAYS.get_valid(a)[slot].and(RAYS.get_valid(b)[slot ^ 1])
}

/// The whole file, rank or diagonal through two different squares; otherwise empty.
///
/// ```
/// # use shogi_core::{attacks::line, bb, sq};
/// assert_eq!(line(sq!(5五), sq!(4四)), bb!(1一..=9九));
/// ```
#[inline]
pub const fn line(a: Square, b: Square) -> Bitboard {
    let slot = slot(*DIRECTIONS.get_valid(a).get_valid(b));
    RAYS.get_valid(a)[slot].or(RAYS.get_valid(b)[slot ^ 1])
}

/// The squares ahead of a lance on an empty board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LanceBeams {
    /// For a Black lance.
    pub black: Bitboard,
    /// For a White lance.
    pub white: Bitboard,
}

/// The [`LanceBeams`] of each square, by [`Square::to_index`].
pub static LANCE_BEAMS: [LanceBeams; Square::COUNT] = {
    let mut beams = [LanceBeams { black: Bitboard::EMPTY, white: Bitboard::EMPTY }; Square::COUNT];
    const_for!(square in Square::ALL => {
        beams[square.to_index()] =
            LanceBeams { black: ray(square, Direction::Up), white: ray(square, Direction::Down) };
    });
    beams
};

/// By square and then by piece, since a caller often asks about several pieces on a king's square.
static REACH: WithNone<[Bitboard; Piece::COUNT]> = {
    let mut table = [[Bitboard::EMPTY; Piece::COUNT]; Square::COUNT_WITH_NONE];
    const_for!(piece in Piece::ALL => {
        let (slides, index) = (slide_picture(piece), piece.to_index());
        const_for!(square in Square::ALL => { table[square.to_index()][index] = step_attacks(piece, square); });
        const_for!(direction in Direction::ALL => {
            if slides.and(ray(sq!(5五), direction)).any() {
                const_for!(square in Square::ALL => {
                    let reach = &mut table[square.to_index()][index];
                    *reach = reach.or(ray(square, direction));
                });
            }
        });
    });
    SquareTable::new(table)
};

/// What a piece attacks on an empty board; nothing from no square.
#[inline]
pub(crate) const fn reach(piece: Piece, square: Option<Square>) -> Bitboard {
    REACH.as_array()[match square {
        Some(square) => square.to_index(),
        None => Square::COUNT,
    }][piece.to_index()]
}

/// For a target and an origin, a bit for each piece that attacks the one from the other on an empty
/// board.
static ATTACKERS: SquareTable<SquareTable<u32>> = {
    const CENTRE: usize = sq!(5五).to_index();
    let mut from_centre = [0; Square::COUNT];
    const_for!(piece in Piece::ALL => {
        let mut targets = reach(piece, Some(sq!(5五)));
        while let Some(target) = targets.pop_lsb() {
            from_centre[target.to_index()] |= 1 << piece.raw();
        }
    });
    // Only the way from origin to target matters, and along a line any distance is like two squares.
    // This is plain arithmetic, since calls would add half a second to every user's first build.
    let mut table = [SquareTable::new([0; Square::COUNT]); Square::COUNT];
    let (mut target, side) = (0, Rank::COUNT as isize);
    while target < Square::COUNT as isize {
        let (mut row, mut from) = ([0; Square::COUNT], 0);
        while from < Square::COUNT as isize {
            let (files, ranks) = (target / side - from / side, target % side - from % side);
            if files * files + ranks * ranks <= 8 {
                row[from as usize] = from_centre[(CENTRE as isize + target - from) as usize];
            } else if files * ranks == 0 || files * files == ranks * ranks {
                let step = files.signum() * side + ranks.signum();
                row[from as usize] = from_centre[(CENTRE as isize + 2 * step) as usize];
            }
            from += 1;
        }
        table[target as usize] = SquareTable::new(row);
        target += 1;
    }
    SquareTable::new(table)
};

/// `reach(piece, from).contains(target)`, in one load.
#[inline]
pub(crate) fn attacks_on_empty_board(piece: Piece, from: Square, target: Square) -> bool {
    ATTACKERS[target][from] >> piece.raw() & 1 != 0
}

#[test]
fn the_table_of_attackers_agrees_with_each_piece_s_reach() {
    for (piece, from) in Piece::ALL.into_iter().flat_map(|it| Square::ALL.map(|at| (it, at))) {
        let targets = Square::ALL.into_iter().filter(|&it| attacks_on_empty_board(piece, from, it));
        assert_bb_eq!(targets.collect::<Bitboard>(), reach(piece, Some(from)));
    }
}
