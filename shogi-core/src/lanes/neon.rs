use core::{arch::aarch64::*, mem::transmute};

use super::Lanes;

on_vectors! {
    uint64x2_t;
    fn and(a, b) -> Lanes = transmute(vandq_u64(a, b));
    fn or(a, b) -> Lanes = transmute(vorrq_u64(a, b));
    fn xor(a, b) -> Lanes = transmute(veorq_u64(a, b));
    fn and_not(a, b) -> Lanes = transmute(vbicq_u64(a, b));
    fn shift_left(a; bits) -> Lanes = transmute(vshlq_u64(a, vdupq_n_s64(i64::from(bits))));
    fn shift_right(a; bits) -> Lanes = transmute(vshlq_u64(a, vdupq_n_s64(-i64::from(bits))));
    fn sub(a, b) -> Lanes = transmute(vsubq_u64(a, b));
    fn swap(a) -> Lanes = transmute(vextq_u64::<1>(a, a));
    fn intersects(a, b) -> bool = vmaxvq_u32(vreinterpretq_u32_u64(vandq_u64(a, b))) != 0;
}

/// Stable Rust has no prefetch here.
#[cfg(feature = "mate")]
pub fn prefetch<T>(_: &T) {}
