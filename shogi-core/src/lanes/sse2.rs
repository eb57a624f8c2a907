use core::{arch::x86_64::*, mem::transmute};

use super::Lanes;

on_vectors! {
    __m128i;
    fn and(a, b) -> Lanes = transmute(_mm_and_si128(a, b));
    fn or(a, b) -> Lanes = transmute(_mm_or_si128(a, b));
    fn xor(a, b) -> Lanes = transmute(_mm_xor_si128(a, b));
    fn and_not(a, b) -> Lanes = transmute(_mm_andnot_si128(b, a));
    fn shift_left(a; bits) -> Lanes = transmute(_mm_sll_epi64(a, _mm_cvtsi32_si128(bits as i32)));
    fn shift_right(a; bits) -> Lanes = transmute(_mm_srl_epi64(a, _mm_cvtsi32_si128(bits as i32)));
    fn sub(a, b) -> Lanes = transmute(_mm_sub_epi64(a, b));
    fn swap(a) -> Lanes = transmute(_mm_shuffle_epi32::<0b01_00_11_10>(a));
    // Where SSE4.1 is enabled, the compiler makes this one `ptest`.
    fn intersects(a, b) -> bool =
        _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_and_si128(a, b), _mm_setzero_si128())) != 0xffff;
}

/// Starts to fetch a value into the cache.
#[cfg(feature = "mate")]
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    // SAFETY: the module is compiled only for targets with SSE, and a prefetch reads nothing.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(value).cast()) }
}
