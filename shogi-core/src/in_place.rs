//! Returning a large value without copying it.

#![allow(unsafe_code, reason = "the copy would take a third of the time of a perft")]

use core::mem::MaybeUninit;

/// `let mut value = start(); finish(&mut value); value`, built in the caller's memory.
///
/// Rust copies a local when it is returned. The optimiser drops that copy only if a single call is
/// all that wrote to it, so both steps go into one call.
#[inline(always)]
pub(crate) fn in_place<T>(start: impl FnOnce() -> T, finish: impl FnOnce(&mut T)) -> T {
    #[inline(never)]
    fn build<T>(slot: &mut MaybeUninit<T>, start: impl FnOnce() -> T, finish: impl FnOnce(&mut T)) {
        finish(slot.write(start()));
    }
    let mut slot = MaybeUninit::uninit();
    build(&mut slot, start, finish);
    // SAFETY: `build` returned, so it wrote the slot.
    unsafe { slot.assume_init() }
}
