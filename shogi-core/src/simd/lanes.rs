//! Bitwise operations on a bitboard's two lanes in one register.

pub(crate) use native::{and, and_not, intersects, or, xor};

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

/// Defines each function by an expression on `$vector`s.
#[allow(unused_macros, reason = "the portable path has no vectors")]
macro_rules! on_vectors {
    ($vector:ty; $(fn $name:ident($a:ident, $b:ident) -> $output:ty = $body:expr;)+) => {$(
        #[inline(always)]
        pub fn $name($a: Lanes, $b: Lanes) -> $output {
            // SAFETY: the module is compiled only for targets that always have these instructions,
            // and lanes and vectors are both 16 bytes in which every value is valid.
            unsafe {
                let [$a, $b] = transmute::<[Lanes; 2], [$vector; 2]>([$a, $b]);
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
        fn and(a, b) -> Lanes = transmute::<__m128i, Lanes>(_mm_and_si128(a, b));
        fn or(a, b) -> Lanes = transmute::<__m128i, Lanes>(_mm_or_si128(a, b));
        fn xor(a, b) -> Lanes = transmute::<__m128i, Lanes>(_mm_xor_si128(a, b));
        fn and_not(a, b) -> Lanes = transmute::<__m128i, Lanes>(_mm_andnot_si128(b, a));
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
        uint32x4_t;
        fn and(a, b) -> Lanes = transmute::<uint32x4_t, Lanes>(vandq_u32(a, b));
        fn or(a, b) -> Lanes = transmute::<uint32x4_t, Lanes>(vorrq_u32(a, b));
        fn xor(a, b) -> Lanes = transmute::<uint32x4_t, Lanes>(veorq_u32(a, b));
        fn and_not(a, b) -> Lanes = transmute::<uint32x4_t, Lanes>(vbicq_u32(a, b));
        fn intersects(a, b) -> bool = vmaxvq_u32(vandq_u32(a, b)) != 0;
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
}
