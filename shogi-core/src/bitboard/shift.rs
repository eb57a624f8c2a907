//! Moving every square of a set at once.

use core::ops::{Shl, ShlAssign, Shr, ShrAssign};

use super::{Bitboard, LOW_SQUARES};
use crate::{Color, Rank};

/// One step on the board as diagrams draw it: up is towards rank 一, and left is towards file 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are the documentation")]
pub enum Direction {
    Up,
    Down,
    Right,
    Left,
    UpRight,
    DownLeft,
    DownRight,
    UpLeft,
}

impl Direction {
    /// All eight, each next to its opposite.
    pub const ALL: [Self; 8] = [
        Self::Up,
        Self::Down,
        Self::Right,
        Self::Left,
        Self::UpRight,
        Self::DownLeft,
        Self::DownRight,
        Self::UpLeft,
    ];
}

impl Bitboard {
    /// Every square moved one step. Squares that step off the board are dropped.
    ///
    /// ```
    /// # use shogi_core::{Direction, assert_bb_eq, bb};
    /// let before = bb! {
    ///       9 8 7 6
    ///     | . . . X | a
    ///     | X . X . | b
    ///     | . . . X | c
    /// };
    /// assert_bb_eq!(before.shift(Direction::UpLeft), bb! {
    ///       9 8 7 6
    ///     | . X . . | a
    ///     | . . X . | b
    ///     | . . . . | c
    /// });
    /// ```
    #[inline]
    pub const fn shift(self, direction: Direction) -> Self {
        match direction {
            Direction::Up => self.up(),
            Direction::Down => self.down(),
            Direction::Right => self.right(),
            Direction::Left => self.left(),
            Direction::UpRight => self.up().right(),
            Direction::DownLeft => self.down().left(),
            Direction::DownRight => self.down().right(),
            Direction::UpLeft => self.up().left(),
        }
    }

    #[inline]
    const fn up(self) -> Self {
        let [low, high] = self.and_not(bb!(1段)).p;
        Self { p: [low >> 1, high >> 1] }
    }

    #[inline]
    const fn down(self) -> Self {
        let [low, high] = self.and_not(bb!(9段)).p;
        Self { p: [low << 1, high << 1] }
    }

    #[inline]
    const fn right(self) -> Self {
        let [low, high] = self.p;
        Self { p: [low >> 9 | high << (LOW_SQUARES - 9), high >> 9] }.and(Self::ALL_SQUARES)
    }

    #[inline]
    const fn left(self) -> Self {
        let [low, high] = self.p;
        Self { p: [low << 9, high << 9 | low >> (LOW_SQUARES - 9)] }.and(Self::ALL_SQUARES)
    }

    /// The squares one step to the left or right of these.
    #[inline]
    pub(crate) fn sideways(self) -> Self {
        self.left() | self.right()
    }

    /// Every square moved one step the way that `color`'s pawns go.
    #[inline]
    pub(crate) fn forward(self, color: Color) -> Self {
        self.without(Self::rank_mask(Rank::RANK_1.relative(color))).rotate_forward(color, 1)
    }

    /// The squares that lances of `color` on these squares attack, all at once.
    #[inline]
    pub(crate) fn slide_forward(self, color: Color, occupied: Self) -> Self {
        // Each round doubles the distance covered. Nothing enters the home rank from behind, which
        // also stops a file from running into the next.
        let mut open = !(occupied | Self::rank_mask(Rank::RANK_9.relative(color)));
        let mut reached = self;
        for ranks in [1, 2, 4] {
            reached |= open & reached.rotate_forward(color, ranks);
            open &= open.rotate_forward(color, ranks);
        }
        reached.forward(color)
    }

    /// A rotation goes either way without a branch on the side. The caller masks what leaves a file.
    #[inline]
    fn rotate_forward(self, color: Color, ranks: u32) -> Self {
        let bits = if color == Color::BLACK { u64::BITS - ranks } else { ranks };
        Self { p: [self.p[0].rotate_left(bits), self.p[1].rotate_left(bits)] }
    }
}

/// Adds to every square's index, and drops what passes 80. Squares wrap from one file into the next;
/// [`Bitboard::shift`] does not.
impl Shl<u32> for Bitboard {
    type Output = Self;

    #[inline]
    fn shl(self, squares: u32) -> Self {
        Self::from_packed_bits(self.packed_bits().unbounded_shl(squares))
    }
}

/// Subtracts from every square's index, and drops what passes 0. Squares wrap from one file into the
/// next; [`Bitboard::shift`] does not.
impl Shr<u32> for Bitboard {
    type Output = Self;

    #[inline]
    fn shr(self, squares: u32) -> Self {
        Self::from_packed_bits(self.packed_bits().unbounded_shr(squares))
    }
}

impl ShlAssign<u32> for Bitboard {
    #[inline]
    fn shl_assign(&mut self, squares: u32) {
        *self = *self << squares;
    }
}

impl ShrAssign<u32> for Bitboard {
    #[inline]
    fn shr_assign(&mut self, squares: u32) {
        *self = *self >> squares;
    }
}
