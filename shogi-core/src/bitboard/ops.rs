//! Set operations: on vector registers for operators, and portably for `const`.

use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use shogi_notation::Square;

use super::Bitboard;
use crate::lanes::{self, portable};

impl Bitboard {
    /// `self & other`, for a `const`.
    #[inline]
    pub const fn and(self, other: Self) -> Self {
        Self { p: portable::and(self.p, other.p) }
    }

    /// `self | other`, for a `const`.
    #[inline]
    pub const fn or(self, other: Self) -> Self {
        Self { p: portable::or(self.p, other.p) }
    }

    /// `self ^ other`, for a `const`.
    #[inline]
    pub const fn xor(self, other: Self) -> Self {
        Self { p: portable::xor(self.p, other.p) }
    }

    /// `self & !other`, for a `const`.
    #[inline]
    pub const fn and_not(self, other: Self) -> Self {
        Self { p: portable::and_not(self.p, other.p) }
    }

    /// `self & !other` in one vector instruction.
    #[inline]
    pub(crate) fn without(self, other: impl Into<Self>) -> Self {
        Self { p: lanes::and_not(self.p, other.into().p) }
    }

    /// Whether the two sets share a square.
    ///
    /// ```
    /// # use shogi_core::bb;
    /// let row = bb! {
    ///       9 8 7 6
    ///     | . . . . | a
    ///     | X X X X | b
    /// };
    /// let crossing = bb! {
    ///       9 8 7 6
    ///     | . X . . | a
    ///     | . X . . | b
    /// };
    /// let above = bb! {
    ///       9 8 7 6
    ///     | . X X . | a
    ///     | . . . . | b
    /// };
    /// assert!(row.intersects(crossing));
    /// assert!(!row.intersects(above));
    /// ```
    #[inline]
    #[must_use]
    pub fn intersects(self, other: Self) -> bool {
        lanes::intersects(self.p, other.p)
    }
}

macro_rules! operator {
    ($(#[$doc:meta])* $trait:ident::$method:ident, $assign_trait:ident::$assign:ident, $lanes:path) => {
        $(#[$doc])*
        impl $trait for Bitboard {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self { p: $lanes(self.p, other.p) }
            }
        }

        impl $trait<Square> for Bitboard {
            type Output = Self;

            #[inline]
            fn $method(self, square: Square) -> Self {
                self.$method(Self::from_square(square))
            }
        }

        impl $trait<Bitboard> for Square {
            type Output = Bitboard;

            #[inline]
            fn $method(self, squares: Bitboard) -> Bitboard {
                squares.$method(self)
            }
        }

        impl<T> $assign_trait<T> for Bitboard
        where
            Self: $trait<T, Output = Self>,
        {
            #[inline]
            fn $assign(&mut self, other: T) {
                *self = self.$method(other);
            }
        }
    };
}

operator! {
    /// The squares in both sets.
    ///
    /// ```
    /// # use shogi_core::{assert_bb_eq, bb};
    /// let row = bb! {
    ///       9 8 7 6
    ///     | . . . . | a
    ///     | X X X X | b
    /// };
    /// let block = bb! {
    ///       9 8 7 6
    ///     | . X X . | a
    ///     | . X X . | b
    /// };
    /// assert_bb_eq!(row & block, bb! {
    ///       9 8 7 6
    ///     | . . . . | a
    ///     | . X X . | b
    /// });
    /// ```
    BitAnd::bitand, BitAndAssign::bitand_assign, lanes::and
}

operator! {
    /// The squares in either set.
    ///
    /// ```
    /// # use shogi_core::{assert_bb_eq, bb};
    /// let left = bb! {
    ///       9 8 7 6
    ///     | X X . . | a
    ///     | X X . . | b
    /// };
    /// let top = bb! {
    ///       9 8 7 6
    ///     | . X X X | a
    ///     | . . . . | b
    /// };
    /// assert_bb_eq!(left | top, bb! {
    ///       9 8 7 6
    ///     | X X X X | a
    ///     | X X . . | b
    /// });
    /// ```
    BitOr::bitor, BitOrAssign::bitor_assign, lanes::or
}

operator! {
    /// The squares in one set but not both.
    ///
    /// ```
    /// # use shogi_core::{assert_bb_eq, bb};
    /// let pawns = bb! {
    ///       9 8 7 6
    ///     | . . . . | f
    ///     | X X X X | g
    /// };
    /// let push = bb! {
    ///       9 8 7 6
    ///     | . . X . | f
    ///     | . . X . | g
    /// };
    /// assert_bb_eq!(pawns ^ push, bb! {
    ///       9 8 7 6
    ///     | . . X . | f
    ///     | X X . X | g
    /// });
    /// ```
    BitXor::bitxor, BitXorAssign::bitxor_assign, lanes::xor
}

/// The squares of the board that are not in the set.
///
/// ```
/// # use shogi_core::{assert_bb_eq, bb};
/// let before = bb! {
///       9 8 7 6
///     | X X X . | a
///     | X . . . | b
/// };
/// assert_bb_eq!(!before, bb! {
///     . . . X X X X X X
///     . X X X X X X X X
///     X X X X X X X X X
///     X X X X X X X X X
///     X X X X X X X X X
///     X X X X X X X X X
///     X X X X X X X X X
///     X X X X X X X X X
///     X X X X X X X X X
/// });
/// ```
impl Not for Bitboard {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::ALL_SQUARES ^ self
    }
}
