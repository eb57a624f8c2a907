use core::ops::{Index, IndexMut};

use super::Square;

/// An array indexed by [`Square`], with no bounds check.
///
/// `N` is [`Square::COUNT`], or [`Square::COUNT_WITH_NONE`] for a table that is also indexed by
/// `Option<Square>`, where [`SQ_NONE`](crate::SQ_NONE) has the last slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct SquareTable<T, const N: usize = { Square::COUNT }>([T; N]);

impl<T, const N: usize> SquareTable<T, N> {
    /// A table of these entries, in the order of [`Square::ALL`]. An array of any length but 81 or
    /// 82 fails the build.
    #[inline]
    pub const fn new(entries: [T; N]) -> Self {
        const { assert!(N == Square::COUNT || N == Square::COUNT_WITH_NONE) };
        Self(entries)
    }

    /// The entry of a square: `&table[square]`, but also in a `const`.
    #[inline]
    pub const fn get_valid(&self, square: Square) -> &T {
        &self.0[square.to_index()]
    }

    /// The entry of a square: `&mut table[square]`, but also in a `const`.
    #[inline]
    pub const fn get_valid_mut(&mut self, square: Square) -> &mut T {
        &mut self.0[square.to_index()]
    }

    /// All the entries.
    #[inline]
    pub const fn as_array(&self) -> &[T; N] {
        &self.0
    }
}

impl<T, const N: usize> Index<Square> for SquareTable<T, N> {
    type Output = T;

    #[inline]
    fn index(&self, square: Square) -> &T {
        self.get_valid(square)
    }
}

impl<T, const N: usize> IndexMut<Square> for SquareTable<T, N> {
    #[inline]
    fn index_mut(&mut self, square: Square) -> &mut T {
        self.get_valid_mut(square)
    }
}

impl<T> Index<Option<Square>> for SquareTable<T, { Square::COUNT_WITH_NONE }> {
    type Output = T;

    #[inline]
    fn index(&self, square: Option<Square>) -> &T {
        &self.0[square.map_or(Square::COUNT, Square::to_index)]
    }
}

impl<T> IndexMut<Option<Square>> for SquareTable<T, { Square::COUNT_WITH_NONE }> {
    #[inline]
    fn index_mut(&mut self, square: Option<Square>) -> &mut T {
        &mut self.0[square.map_or(Square::COUNT, Square::to_index)]
    }
}
