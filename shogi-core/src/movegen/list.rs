//! A list of moves on the stack.

#![allow(unsafe_code, reason = "clearing a list's 2 KiB would cost more than filling it")]

use core::{
    borrow::Borrow,
    fmt,
    iter::FusedIterator,
    mem::MaybeUninit,
    ops::{Deref, DerefMut},
    slice,
};

use shogi_notation::{Color, Move, PieceType, Rank, Square, internal::HeldTypes};

use super::sink::Sink;
use crate::{
    bitboard::Bitboard,
    movegen::backend::{Backend, Fan, PAWN_STRIDE, Shape, Window, origin_bits},
};

const WINDOW: usize = size_of::<Window>() / size_of::<u16>();

/// A list of moves on the stack. It dereferences to a mutable slice, so it can be sorted in place.
#[derive(Clone)]
#[must_use]
#[repr(C)]
pub struct MoveList {
    length: usize,
    /// The first `length` are the raw numbers of moves. The rest is room for whole-vector stores.
    slots: [MaybeUninit<u16>; Self::CAPACITY + WINDOW],
}

impl MoveList {
    /// The most moves that a list holds: 939, which no position exceeds.
    ///
    /// With its promotions, a rook or bishop has at most 32 moves, a silver or lance 10, a king 8,
    /// and any other piece 6. So a side that had every piece on the board would have at most
    /// 4 × 32 + 8 × 10 + 8 + 26 × 6 = 372 moves there, and one that held every type would have at
    /// most 7 × 81 = 567 drops. The most known to occur is 599.
    pub const CAPACITY: usize = 372 + 567;

    /// An empty list.
    #[inline]
    pub const fn new() -> Self {
        Self { length: 0, slots: [const { MaybeUninit::uninit() }; _] }
    }

    /// Adds a move at the end.
    ///
    /// # Panics
    ///
    /// If the list already holds [`CAPACITY`](Self::CAPACITY) moves.
    #[inline]
    pub fn push(&mut self, mv: Move) {
        self.slots[..Self::CAPACITY][self.length].write(mv.raw());
        self.length += 1;
    }

    /// Removes the move at `index` and puts the last in its place, as a search does to take the best
    /// move next without sorting.
    ///
    /// # Panics
    ///
    /// If there is no move at `index`.
    #[inline]
    pub fn swap_remove(&mut self, index: usize) -> Move {
        let mv = self[index];
        self[index] = self[self.length - 1];
        self.length -= 1;
        mv
    }

    /// Removes every move.
    #[inline]
    pub fn clear(&mut self) {
        self.length = 0;
    }

    /// Keeps the moves that `keep` accepts, in order.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(&Move) -> bool) {
        let mut kept = 0;
        for index in 0..self.len() {
            let mv = self[index];
            self[kept] = mv;
            kept += usize::from(keep(&mv));
        }
        self.length = kept;
    }

    /// A sink that adds to the contents.
    #[inline(always)]
    pub(super) fn writer<B: Backend>(&mut self, backend: B) -> Writer<'_, B> {
        Writer { length: self.length, list: self, backend }
    }
}

/// Keeps the length in a register while it fills a list, and stores it when it is dropped.
pub(super) struct Writer<'a, B> {
    list: &'a mut MoveList,
    length: usize,
    backend: B,
}

impl<B> Writer<'_, B> {
    /// The slots after the last move.
    ///
    /// # Panics
    ///
    /// If the list is over its capacity, by appending or by illegal moves given to `play_unchecked`.
    #[inline(always)]
    fn window(&mut self) -> &mut Window {
        assert!(self.length <= MoveList::CAPACITY, "the list has too many moves");
        self.list.slots[self.length..].first_chunk_mut().expect("the slack is a whole window")
    }
}

impl<B> Drop for Writer<'_, B> {
    #[inline(always)]
    fn drop(&mut self) {
        self.list.length = self.length;
    }
}

/// The raw number that a destination is added to, to give a drop.
#[inline(always)]
fn drop_base(piece_type: PieceType) -> u16 {
    Move::new_drop(piece_type, sq!(1一)).expect("a hand holds it").raw()
}

impl<B: Backend> Sink for Writer<'_, B> {
    #[inline(always)]
    fn piece<const N: usize>(
        &mut self,
        fan: &Fan<N, impl Shape>,
        plain: Bitboard,
        promoting: Bitboard,
    ) {
        self.length += { self.backend }.write_fan(self.window(), fan, plain, promoting);
    }

    #[inline(always)]
    fn pawns(&mut self, color: Color, plain: Bitboard, promoting: Bitboard) {
        /// Each side's move to the square of index 0, if it had one.
        const BASES: [u16; 2] = [mv!(1b1a).raw(), mv!(1a1b).raw().wrapping_sub(PAWN_STRIDE)];
        let base = BASES[color.to_index()];
        self.length += { self.backend }.write_pawns(self.window(), plain, promoting, base);
    }

    #[inline(always)]
    fn drops(&mut self, piece_type: PieceType, destinations: Bitboard) {
        self.length +=
            { self.backend }.write_set(self.window(), destinations, drop_base(piece_type));
    }

    #[inline(always)]
    fn drops_within<const N: usize>(
        &mut self,
        fan: &Fan<N, impl Shape>,
        centre: Square,
        piece_type: PieceType,
        destinations: Bitboard,
    ) {
        let added = drop_base(piece_type).wrapping_sub(origin_bits(centre));
        self.length += { self.backend }.write_picked(self.window(), 0, fan, destinations, added);
    }

    /// Lists the squares once, and adds each type to a copy.
    #[inline(always)]
    fn drops_of_each(&mut self, types: HeldTypes, destinations: Bitboard) {
        if B::COMPRESSES {
            // The compiler keeps the list in registers.
            for piece_type in types {
                self.drops(piece_type, destinations);
            }
            return;
        }
        if types.len() == 0 {
            return;
        }
        let mut squares: Window = [MaybeUninit::new(0); WINDOW];
        let count = { self.backend }.write_set(&mut squares, destinations, 0);
        // SAFETY: every slot was initialised, and a back end writes only numbers.
        let squares = unsafe { squares.assume_init_ref() };
        for piece_type in types {
            let base = drop_base(piece_type);
            let mut copy = |slots: core::ops::Range<usize>| {
                for (slot, square) in self.window()[slots.clone()].iter_mut().zip(&squares[slots]) {
                    slot.write(base | square);
                }
            };
            copy(0..64);
            if count > 64 {
                copy(64..WINDOW);
            }
            self.length += count;
        }
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        // SAFETY: `push` and `Backend` initialise every slot below `length`, and a `Move` is a
        // transparent `u16`. Each is a move, in any position: the generator picks only squares that lie
        // in a fan, a drop has a held type, and a pawn's destination has a square behind it.
        unsafe { slice::from_raw_parts(self.slots.as_ptr().cast(), self.length) }
    }
}

impl DerefMut for MoveList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Move] {
        // SAFETY: as for `deref`, and only moves can be written through the slice.
        unsafe { slice::from_raw_parts_mut(self.slots.as_mut_ptr().cast(), self.length) }
    }
}

impl Default for MoveList {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for MoveList {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for MoveList {}

macro_rules! compare_as_slices {
    ($([$($generics:tt)*] $other:ty,)+) => {$(
        impl<$($generics)*> PartialEq<$other> for MoveList {
            fn eq(&self, other: &$other) -> bool {
                self[..] == other[..]
            }
        }

        impl<$($generics)*> PartialEq<MoveList> for $other {
            fn eq(&self, other: &MoveList) -> bool {
                self[..] == other[..]
            }
        }
    )+};
}

compare_as_slices! {
    [] [Move],
    [] &[Move],
    [const N: usize] [Move; N],
    [const N: usize] &[Move; N],
}

/// Moves as `mv!` calls, all in USI.
pub(crate) fn debug_in_usi(
    f: &mut fmt::Formatter<'_>,
    moves: impl Iterator<Item = Move>,
) -> fmt::Result {
    let call = |mv: Move| {
        // rustc cannot lex `P*5e`.
        let quote = if mv.from().is_none() && mv.to().rank() == Rank::RANK_5 { "\"" } else { "" };
        fmt::from_fn(move |f| write!(f, "mv!({quote}{mv}{quote})"))
    };
    f.debug_list().entries(moves.map(call)).finish()
}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_in_usi(f, self.iter().copied())
    }
}

/// Panics if the list would hold more than [`MoveList::CAPACITY`] moves.
impl<M: Borrow<Move>> Extend<M> for MoveList {
    fn extend<I: IntoIterator<Item = M>>(&mut self, moves: I) {
        moves.into_iter().for_each(|mv| self.push(*mv.borrow()));
    }
}

/// Panics at more than [`MoveList::CAPACITY`] moves.
impl<M: Borrow<Move>> FromIterator<M> for MoveList {
    fn from_iter<I: IntoIterator<Item = M>>(moves: I) -> Self {
        let mut list = Self::new();
        list.extend(moves);
        list
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = slice::Iter<'a, Move>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = Moves;

    #[inline]
    fn into_iter(self) -> Moves {
        Moves { list: self, next: 0 }
    }
}

/// The moves of a [`MoveList`], by value.
#[derive(Clone, Debug)]
#[must_use]
pub struct Moves {
    list: MoveList,
    next: usize,
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let mv = *self.list.get(self.next)?;
        self.next += 1;
        Some(mv)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.list[self.next..].iter().size_hint()
    }
}

impl DoubleEndedIterator for Moves {
    #[inline]
    fn next_back(&mut self) -> Option<Move> {
        let mv = *self.list[self.next..].last()?;
        self.list.length -= 1;
        Some(mv)
    }
}

impl ExactSizeIterator for Moves {}

impl FusedIterator for Moves {}
