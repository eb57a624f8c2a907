//! Turning sets of squares into moves, on each instruction set.
//!
//! A whole operation, such as generating moves, is written once over [`Backend`], compiled for each
//! level, and chosen at run time by [`dispatch()`].

#![allow(unsafe_code, reason = "intrinsics need a CPU feature and raw loads and stores")]

mod dispatch;
mod fan;
mod level;
/// The levels of the target's architecture: `supports`, and `run`.
#[cfg_attr(all(target_arch = "x86_64", target_feature = "sse2", not(miri)), path = "x86/mod.rs")]
#[cfg_attr(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little", not(miri)),
    path = "neon.rs"
)]
mod native;
mod portable;
mod shape;

use core::mem::MaybeUninit;

pub(crate) use dispatch::dispatch;
pub(crate) use fan::{Fan, LineFan, StepFan, origin_bits};
pub use level::{SimdLevel, UnsupportedLevel};
pub(crate) use shape::{Line, Shape};
use shogi_notation::Move;

use crate::bitboard::Bitboard;

/// Room for the raw moves of one write. A back end stores whole vectors, so it may fill more of this
/// than it keeps.
pub(crate) type Window = [MaybeUninit<u16>; 96];

/// A pawn's move from one square further on adds 1 to both its origin and its destination.
pub(crate) const PAWN_STRIDE: u16 = mv!(1c1b).raw() - mv!(1b1a).raw();

/// How one instruction set turns sets of squares into moves.
///
/// # Safety
///
/// Each method returns how many moves it wrote. It must have initialised that many slots, from the start
/// of the window or from `at`, with the values that it documents, and leave no slot uninitialised that
/// was not.
pub(crate) unsafe trait Backend: Copy {
    /// Whether one instruction picks many moves out of a vector, which makes `write_set` cheap.
    const COMPRESSES: bool = false;

    /// Writes the fan's move to each of `squares`, which lie within it, in the fan's order. `at` is at most
    /// 16, and `added`, which wraps, can make each move a promotion or a drop.
    fn write_picked<const N: usize>(
        self,
        window: &mut Window,
        at: usize,
        fan: &Fan<N, impl Shape>,
        squares: Bitboard,
        added: u16,
    ) -> usize;

    /// Writes the fan's move to each square of `plain`, then its promotion to each of `promoting`.
    #[inline(always)]
    fn write_fan<const N: usize>(
        self,
        window: &mut Window,
        fan: &Fan<N, impl Shape>,
        plain: Bitboard,
        promoting: Bitboard,
    ) -> usize {
        let length = self.write_picked(window, 0, fan, plain, 0);
        if promoting.is_empty() {
            return length;
        }
        length + self.write_picked(window, length, fan, promoting, Move::PROMOTION_BIT)
    }

    /// Writes `base + PAWN_STRIDE * index`, wrapping, for the index of each square of `plain`, and then
    /// the same with promotion for `promoting`. Of several squares in one file, it writes one that lies
    /// between the first and the last.
    #[inline(always)]
    fn write_pawns(
        self,
        window: &mut Window,
        plain: Bitboard,
        promoting: Bitboard,
        base: u16,
    ) -> usize {
        portable::write_pawns(window, plain, promoting, base, portable::write_by_files)
    }

    /// Writes `base + index` for the index of each square in order.
    #[inline(always)]
    fn write_set(self, window: &mut Window, squares: Bitboard, base: u16) -> usize {
        portable::write_set(window, squares, base)
    }
}

/// Work on an `I` that is worth compiling once for each level. The input travels apart from the
/// operation so that both fit in registers.
pub(crate) trait Operation<I> {
    type Output;

    /// Must be `#[inline(always)]`: only what is inlined into it gets the level's instructions.
    fn run<B: Backend>(self, input: I, backend: B) -> Self::Output;
}
