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

use core::mem::MaybeUninit;

pub(crate) use dispatch::dispatch;
pub(crate) use fan::Fan;
pub use level::{SimdLevel, UnsupportedLevel};

use crate::bitboard::Bitboard;

/// Room for the raw moves of one write. A back end stores whole vectors, so it may fill more of this
/// than it keeps.
pub(crate) type Window = [MaybeUninit<u16>; 96];

/// How one instruction set turns sets of squares into moves.
///
/// # Safety
///
/// Each method returns how many moves it wrote, and must have initialised that many slots at the
/// start of the window with the values that it documents. It must leave no slot uninitialised that
/// was not.
pub(crate) unsafe trait Backend: Copy {
    /// Whether one instruction picks many moves out of a vector, which makes `write_set` cheap.
    const COMPRESSES: bool = false;

    /// Writes the fan's move to each square of `plain`, then its promotion to each of `promoting`,
    /// in the order of the squares. Both sets lie within the fan.
    fn write_fan<const N: usize>(
        self,
        window: &mut Window,
        fan: &Fan<N>,
        plain: Bitboard,
        promoting: Bitboard,
    ) -> usize;

    /// Writes `base + STRIDE * index`, wrapping, for the index of each square in order.
    #[inline(always)]
    fn write_set<const STRIDE: u16>(
        self,
        window: &mut Window,
        squares: Bitboard,
        base: u16,
    ) -> usize {
        portable::write_set::<STRIDE>(window, squares, base)
    }
}

/// Work on an `I` that is worth compiling once for each level. The input travels apart from the
/// operation so that both fit in registers.
pub(crate) trait Operation<I> {
    type Output;

    /// Must be `#[inline(always)]`, like all that it calls, to be compiled with the level's
    /// instructions.
    fn run<B: Backend>(self, input: I, backend: B) -> Self::Output;
}
