//! Taking squares out of a set.

#![allow(unsafe_code, reason = "a bit's index is a square's without a check")]

use core::{hint::select_unpredictable, iter::FusedIterator};

use shogi_notation::Square;

use super::{Bitboard, LOW_SQUARES};

/// Clears the lowest bit of a lane that is not zero, and returns its place.
#[inline]
const fn pop_bit(lane: &mut u64) -> u32 {
    let place = lane.trailing_zeros();
    *lane &= *lane - 1;
    place
}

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
        let index = match &mut self.p {
            [0, 0] => return None,
            [0, high] => LOW_SQUARES + pop_bit(high),
            [low, _] => pop_bit(low),
        };
        // SAFETY: the unused bits are zero, so a set bit's index is at most 80.
        Some(unsafe { Square::from_index(index as usize).unwrap_unchecked() })
    }

    /// [`pop_lsb`](Self::pop_lsb) for a set that is known not to be empty.
    ///
    /// # Safety
    ///
    /// The set must not be empty.
    #[inline]
    pub const unsafe fn pop_lsb_unchecked(&mut self) -> Square {
        // SAFETY: the caller promises that there is a square.
        unsafe { self.pop_lsb().unwrap_unchecked() }
    }

    /// Removes the square with the lowest index and returns it, or else `fallback`, with no branch.
    #[inline(always)]
    fn pop_lsb_or(&mut self, fallback: Square) -> Square {
        let [low, high] = self.p;
        let in_high = select_unpredictable(
            high != 0,
            LOW_SQUARES + high.trailing_zeros(),
            fallback.to_index() as u32,
        );
        let index = select_unpredictable(low != 0, low.trailing_zeros(), in_high);
        // The borrow reaches the high lane only when the low one is empty.
        self.p = [low & low.wrapping_sub(1), high & high.wrapping_sub(u64::from(low == 0))];
        // SAFETY: the unused bits are zero, so a set bit's index is at most 80.
        unsafe { Square::from_index(index as usize).unwrap_unchecked() }
    }

    /// [`iter`](Self::iter) with no branch on the lane. That is slower over many squares, but a few
    /// pieces fall into the lanes unpredictably. Built on `pop_lsb_or`, it slows the portable generator.
    #[inline(always)]
    pub(crate) fn iter_sparse(self) -> impl Iterator<Item = Square> {
        let [mut low, mut high] = self.p;
        core::iter::from_fn(move || {
            if low | high == 0 {
                return None;
            }
            let index =
                if low != 0 { low.trailing_zeros() } else { LOW_SQUARES + high.trailing_zeros() };
            // The borrow reaches the high lane only when the low one is empty.
            (low, high) =
                (low & low.wrapping_sub(1), high & high.wrapping_sub(u64::from(low == 0)));
            // SAFETY: the unused bits are zero, so a set bit's index is at most 80.
            Some(unsafe { Square::from_index(index as usize).unwrap_unchecked() })
        })
    }

    /// Calls `visit` on each square, and then on `padding` until it has been called `least` times. A call
    /// that finds nothing is cheaper than the wrong guess at where a short loop ends. The second argument
    /// is all squares, or for the padding none.
    #[inline(always)]
    pub(crate) fn for_each_padded(
        mut self,
        least: usize,
        padding: Square,
        mut visit: impl FnMut(Square, Self),
    ) {
        for _ in 0..least {
            let mask = Self::all_if(self.any());
            visit(self.pop_lsb_or(padding), mask);
        }
        for square in self.iter_sparse() {
            visit(square, Self::ALL_SQUARES);
        }
    }

    /// Some square that is not in a set of fewer than 63 squares, with no branch.
    #[inline(always)]
    pub(crate) fn some_other_square(self) -> Square {
        Square::from_index(self.p[0].trailing_ones() as usize).expect("a lane has 64 bits")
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

    /// One loop for each lane needs no test of which lane it is in.
    #[inline]
    fn fold<T, F: FnMut(T, Square) -> T>(self, mut folded: T, mut add: F) -> T {
        let [low, high] = self.0.p;
        for mut lane in [Bitboard { p: [low, 0] }, Bitboard { p: [0, high] }] {
            while let Some(square) = lane.pop_lsb() {
                folded = add(folded, square);
            }
        }
        folded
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
