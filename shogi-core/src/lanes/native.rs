//! For a target with no vector instructions that we use.

use super::Lanes;
pub use super::portable::{and, and_not, or, xor};

#[inline]
pub fn intersects(a: Lanes, b: Lanes) -> bool {
    and(a, b) != [0; 2]
}

#[inline]
pub fn shift_left(a: Lanes, bits: u32) -> Lanes {
    [a[0] << bits, a[1] << bits]
}

#[inline]
pub fn shift_right(a: Lanes, bits: u32) -> Lanes {
    [a[0] >> bits, a[1] >> bits]
}

#[inline]
pub fn sub(a: Lanes, b: Lanes) -> Lanes {
    [a[0].wrapping_sub(b[0]), a[1].wrapping_sub(b[1])]
}

#[inline]
pub fn swap(a: Lanes) -> Lanes {
    [a[1], a[0]]
}

/// Stable Rust has no prefetch here.
#[cfg(feature = "mate")]
pub fn prefetch<T>(_: &T) {}
