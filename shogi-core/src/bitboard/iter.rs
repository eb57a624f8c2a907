//! Taking squares out of a set.

#![allow(unsafe_code, reason = "a bit's index is a square's without a check")]

use core::iter::FusedIterator;

use super::{Bitboard, LOW_SQUARES};
use crate::Square;

impl Bitboard {
    /// The square with the lowest index.
    #[inline]
    #[must_use]
    pub const fn lsb(self) -> Option<Square> {
        Square::from_index(self.packed_bits().trailing_zeros() as usize)
    }

    /// The square with the highest index.
    #[inline]
    #[must_use]
    pub const fn msb(self) -> Option<Square> {
        match self.packed_bits().checked_ilog2() {
            Some(index) => Square::from_index(index as usize),
            None => None,
        }
    }

    /// Removes the square with the lowest index and returns it.
    #[inline]
    pub const fn pop_lsb(&mut self) -> Option<Square> {
        if self.is_empty() {
            None
        } else {
            // SAFETY: the set is not empty.
            Some(unsafe { self.pop_lsb_unchecked() })
        }
    }

    /// [`pop_lsb`](Self::pop_lsb) for a set that is known not to be empty.
    ///
    /// # Safety
    ///
    /// The set must not be empty.
    #[inline]
    pub const unsafe fn pop_lsb_unchecked(&mut self) -> Square {
        let [low, high] = self.p;
        let index =
            if low != 0 { low.trailing_zeros() } else { LOW_SQUARES + high.trailing_zeros() };
        // The borrow reaches the high lane only when the low one is empty.
        self.p = [low & low.wrapping_sub(1), high & high.wrapping_sub((low == 0) as u64)];
        // SAFETY: the caller promises a set bit, and the unused bits are zero, so the index is at
        // most 80.
        unsafe { Square::from_index(index as usize).unwrap_unchecked() }
    }

    /// The squares, from the lowest index up.
    #[inline]
    pub const fn iter(self) -> Squares {
        Squares(self)
    }
}

/// The squares of a [`Bitboard`], from the lowest index up.
#[derive(Clone, Debug)]
#[must_use]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        self.0.pop_lsb()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count() as usize;
        (count, Some(count))
    }
}

impl DoubleEndedIterator for Squares {
    #[inline]
    fn next_back(&mut self) -> Option<Square> {
        let square = self.0.msb()?;
        self.0.clear(square);
        Some(square)
    }
}

impl ExactSizeIterator for Squares {}

impl FusedIterator for Squares {}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        self.iter()
    }
}

impl Extend<Square> for Bitboard {
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        squares.into_iter().for_each(|square| *self |= square);
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut set = Self::EMPTY;
        set.extend(squares);
        set
    }
}
