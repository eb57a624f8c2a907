//! Bitwise operations on a bitboard's two lanes in one register. Shifts are by less than 64.

pub(crate) use native::{and, and_not, intersects, or, shift_left, shift_right, swap, xor};

type Lanes = [u64; 2];

pub(crate) mod portable {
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
}

/// Defines each function by an expression on `$vector`s. The arguments before the `;` are lanes.
#[allow(unused_macros, reason = "the portable path has no vectors")]
macro_rules! on_vectors {
    ($vector:ty; $(fn $name:ident($($lanes:ident),+ $(; $bits:ident)?) -> $output:ty = $body:expr;)+) => {$(
        #[inline(always)]
        #[allow(clippy::missing_transmute_annotations)]
        pub fn $name($($lanes: Lanes),+ $(, $bits: u32)?) -> $output {
            // SAFETY: the module is compiled only for targets that always have these instructions,
            // and lanes and vectors are both 16 bytes in which every value is valid.
            unsafe {
                $(let $lanes = transmute::<Lanes, $vector>($lanes);)+
                $body
            }
        }
    )+};
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
mod native {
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
        fn swap(a) -> Lanes = transmute(_mm_shuffle_epi32::<0b01_00_11_10>(a));
        // Where SSE4.1 is enabled, the compiler makes this one `ptest`.
        fn intersects(a, b) -> bool =
            _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_and_si128(a, b), _mm_setzero_si128())) != 0xffff;
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon", not(miri)))]
mod native {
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
        fn swap(a) -> Lanes = transmute(vextq_u64::<1>(a, a));
        fn intersects(a, b) -> bool = vmaxvq_u32(vreinterpretq_u32_u64(vandq_u64(a, b))) != 0;
    }
}

#[cfg(any(
    miri,
    not(any(
        all(target_arch = "x86_64", target_feature = "sse2"),
        all(target_arch = "aarch64", target_feature = "neon")
    ))
))]
mod native {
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
    pub fn swap(a: Lanes) -> Lanes {
        [a[1], a[0]]
    }
}
