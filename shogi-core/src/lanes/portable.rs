//! The operations that a `const` can use.

use super::Lanes;

#[inline]
pub const fn and(a: Lanes, b: Lanes) -> Lanes {
    [a[0] & b[0], a[1] & b[1]]
}

#[inline]
pub const fn or(a: Lanes, b: Lanes) -> Lanes {
    [a[0] | b[0], a[1] | b[1]]
}

#[inline]
pub const fn xor(a: Lanes, b: Lanes) -> Lanes {
    [a[0] ^ b[0], a[1] ^ b[1]]
}

#[inline]
pub const fn and_not(a: Lanes, b: Lanes) -> Lanes {
    [a[0] & !b[0], a[1] & !b[1]]
}
