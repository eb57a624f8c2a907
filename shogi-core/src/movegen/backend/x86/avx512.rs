//! The back end for x86-64 with AVX-512 VBMI2, whose compress picks moves out of a vector by a mask.
//!
//! Compressing straight to memory is very slow on Zen 4, so each result is stored as a whole vector.

use core::{arch::x86_64::*, mem::transmute};

use shogi_notation::Move;

use super::avx2::{gather, repeated};
use crate::{
    bitboard::{Bitboard, LOW_SQUARES},
    movegen::backend::{Backend, Fan, Operation, Window},
};

/// Exists only inside [`run`], and so proves that the CPU has these instructions.
#[derive(Clone, Copy)]
struct Avx512(());

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi2,avx512vpopcntdq,bmi1,bmi2,popcnt")]
pub(super) fn run<I, O: Operation<I>>(operation: O, input: I) -> O::Output {
    operation.run(input, Avx512(()))
}

pub(super) fn is_supported() -> bool {
    // Enabling `avx512f` also lets the compiler use FMA and F16C.
    super::avx2::is_supported()
        && has_features!(
            "avx512f",
            "avx512bw",
            "avx512vl",
            "avx512vbmi2",
            "avx512vpopcntdq",
            "fma",
            "f16c"
        )
}

/// Writes those of 32 moves whose bit is in `keep`, and returns how many that is.
#[inline]
#[target_feature(enable = "avx512f,avx512vbmi2,popcnt")]
fn compress(window: &mut Window, at: usize, moves: __m512i, keep: u32) -> usize {
    let kept = _mm512_maskz_compress_epi16(keep, moves);
    // SAFETY: the slice is the 64 bytes written, and the store needs no alignment.
    unsafe { _mm512_storeu_si512(window[at..at + 32].as_mut_ptr().cast(), kept) };
    keep.count_ones() as usize
}

const fn multiples(first: u16, stride: u16) -> __m512i {
    let mut values = [0; 32];
    let mut index = 0;
    while index < values.len() {
        values[index] = (first + index as u16) * stride;
        index += 1;
    }
    // SAFETY: both are 64 bytes in which every value is valid.
    unsafe { transmute::<[u16; 32], __m512i>(values) }
}

// SAFETY: `compress` writes 32 slots, with the kept moves first, before it counts them.
unsafe impl Backend for Avx512 {
    const COMPRESSES: bool = true;

    #[inline(always)]
    fn write_fan<const N: usize>(
        self,
        window: &mut Window,
        fan: &Fan<N>,
        plain: Bitboard,
        promoting: Bitboard,
    ) -> usize {
        // SAFETY: `self` proves that the CPU has the features of all these calls. Each load reads the
        // `N` moves, and the store writes the first 32 bytes of the window.
        unsafe {
            let (gathered, bits) = (gather(fan, plain, promoting), repeated(&fan.bits));
            if N == 16 {
                let moves = _mm512_broadcast_i64x4(_mm256_loadu_si256(fan.moves.as_ptr().cast()));
                let flags = _mm512_maskz_set1_epi16(u32::MAX << 16, Move::PROMOTION_BIT as i16);
                return compress(
                    window,
                    0,
                    _mm512_or_si512(moves, flags),
                    _mm256_test_epi8_mask(gathered, bits),
                );
            }
            const { assert!(N == 8 || N == 16) };
            let gathered = _mm256_castsi256_si128(_mm256_permute4x64_epi64::<0b10_00>(gathered));
            let keep = _mm_test_epi8_mask(gathered, _mm256_castsi256_si128(bits));
            let moves = _mm256_broadcastsi128_si256(_mm_loadu_si128(fan.moves.as_ptr().cast()));
            let moves = _mm256_or_si256(
                moves,
                _mm256_maskz_set1_epi16(u16::MAX << 8, Move::PROMOTION_BIT as i16),
            );
            _mm256_storeu_si256(
                window.as_mut_ptr().cast(),
                _mm256_maskz_compress_epi16(keep, moves),
            );
            u32::from(keep).count_ones() as usize
        }
    }

    #[inline(always)]
    fn write_set<const STRIDE: u16>(
        self,
        window: &mut Window,
        squares: Bitboard,
        base: u16,
    ) -> usize {
        let [low, high] = squares.parts();
        let thirds = [
            (low as u32, const { multiples(0, STRIDE) }),
            ((low >> 32) as u32, const { multiples(32, STRIDE) }),
            (high as u32, const { multiples(LOW_SQUARES as u16, STRIDE) }),
        ];
        let mut length = 0;
        for (keep, offsets) in thirds {
            // SAFETY: `self` proves that the CPU has the features of these calls.
            length += unsafe {
                compress(
                    window,
                    length,
                    _mm512_add_epi16(offsets, _mm512_set1_epi16(base as i16)),
                    keep,
                )
            };
        }
        length
    }
}
