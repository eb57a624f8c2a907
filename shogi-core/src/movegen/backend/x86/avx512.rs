//! The back end for x86-64 with AVX-512 VBMI2, whose compress picks moves out of a vector by a mask.
//!
//! Compressing straight to memory is very slow on Zen 4, so each result is stored as a whole vector.

use core::{arch::x86_64::*, mem::transmute};

use shogi_notation::Move;

use super::{
    avx2::{gather, repeated, vector},
    files::FILES,
};
use crate::{
    bitboard::{Bitboard, LOW_SQUARES},
    movegen::backend::{Backend, Fan, Operation, PAWN_STRIDE, Shape, Window},
};

/// Exists only inside [`run`], and so proves that the CPU has these instructions.
#[derive(Clone, Copy)]
struct Avx512(());

#[target_feature(
    enable = "avx512f,avx512bw,avx512vl,avx512vbmi2,avx512bitalg,avx512vpopcntdq,bmi1,bmi2,popcnt"
)]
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
            "avx512bitalg",
            "avx512vpopcntdq",
            "fma",
            "f16c"
        )
}

#[inline]
#[target_feature(enable = "avx512f")]
fn store(window: &mut Window, at: usize, moves: __m512i) {
    // SAFETY: the slice is the 64 bytes written, and the store needs no alignment.
    unsafe { _mm512_storeu_si512(window[at..at + 32].as_mut_ptr().cast(), moves) };
}

/// Writes those of 32 moves whose bit is in `keep`, and returns how many that is.
#[inline]
#[target_feature(enable = "avx512f,avx512vbmi2,popcnt")]
fn compress(window: &mut Window, moves: __m512i, keep: u32) -> usize {
    store(window, 0, _mm512_maskz_compress_epi16(keep, moves));
    keep.count_ones() as usize
}

/// [`compress`] for 16 moves.
#[inline]
#[target_feature(enable = "avx512vl,avx512vbmi2,popcnt")]
fn compress_half(window: &mut Window, at: usize, moves: __m256i, keep: u16) -> usize {
    let kept = _mm256_maskz_compress_epi16(keep, moves);
    // SAFETY: the slice is the 32 bytes written, and the store needs no alignment.
    unsafe { _mm256_storeu_si256(window[at..at + 16].as_mut_ptr().cast(), kept) };
    u32::from(keep).count_ones() as usize
}

/// A fan's moves, twice if there are eight.
#[inline]
#[target_feature(enable = "avx2")]
fn moves_of<const N: usize>(fan: &Fan<N, impl Shape>) -> __m256i {
    const { assert!(N == 8 || N == 16) };
    // SAFETY: each load reads the `N` moves, and needs no alignment.
    unsafe {
        match N {
            8 => _mm256_broadcastsi128_si256(_mm_loadu_si128(fan.moves.as_ptr().cast())),
            _ => _mm256_loadu_si256(fan.moves.as_ptr().cast()),
        }
    }
}

/// The promotion bit in the upper 16 slots.
#[inline]
#[target_feature(enable = "avx512bw")]
fn upper_promotions() -> __m512i {
    _mm512_maskz_set1_epi16(u32::MAX << 16, Move::PROMOTION_BIT as i16)
}

/// The bytes 0 to 63.
const INDICES: __m512i = {
    let (mut indices, mut index) = ([0; 64], 0);
    while index < indices.len() {
        indices[index] = index as u8;
        index += 1;
    }
    // SAFETY: both are 64 bytes in which every value is valid.
    unsafe { transmute::<[u8; 64], __m512i>(indices) }
};

// SAFETY: every method stores whole vectors, with the kept moves first, before it counts them.
unsafe impl Backend for Avx512 {
    const COMPRESSES: bool = true;

    #[inline(always)]
    fn write_picked<const N: usize>(
        self,
        window: &mut Window,
        at: usize,
        fan: &Fan<N, impl Shape>,
        squares: Bitboard,
        added: u16,
    ) -> usize {
        // SAFETY: `self` proves that the CPU has the features of all these calls.
        unsafe {
            let [bytes, bits] = [&fan.bytes, &fan.bits];
            let gathered =
                _mm_shuffle_epi8(vector(squares), _mm256_castsi256_si128(repeated(bytes)));
            let bits = _mm256_castsi256_si128(repeated(bits));
            // Eight slots are there twice, and count once.
            let keep =
                _mm_test_epi8_mask(gathered, if N == 8 { _mm_move_epi64(bits) } else { bits });
            let moves = _mm256_add_epi16(moves_of(fan), _mm256_set1_epi16(added as i16));
            compress_half(window, at, moves, keep)
        }
    }

    #[inline(always)]
    fn write_fan<const N: usize>(
        self,
        window: &mut Window,
        fan: &Fan<N, impl Shape>,
        plain: Bitboard,
        promoting: Bitboard,
    ) -> usize {
        // SAFETY: `self` proves that the CPU has the features of all these calls.
        unsafe {
            let (gathered, bits) = (gather(fan, plain, promoting), repeated(&fan.bits));
            if N == 16 {
                let moves =
                    _mm512_or_si512(_mm512_broadcast_i64x4(moves_of(fan)), upper_promotions());
                return compress(window, moves, _mm256_test_epi8_mask(gathered, bits));
            }
            let gathered = _mm256_castsi256_si128(_mm256_permute4x64_epi64::<0b10_00>(gathered));
            let keep = _mm_test_epi8_mask(gathered, _mm256_castsi256_si128(bits));
            let promotions = _mm256_maskz_set1_epi16(u16::MAX << 8, Move::PROMOTION_BIT as i16);
            compress_half(window, 0, _mm256_or_si256(moves_of(fan), promotions), keep)
        }
    }

    #[inline(always)]
    fn write_pawns(
        self,
        window: &mut Window,
        plain: Bitboard,
        promoting: Bitboard,
        base: u16,
    ) -> usize {
        // SAFETY: `self` proves that the CPU has the features of all these calls.
        unsafe {
            let sets = _mm512_inserti64x4::<1>(
                _mm512_broadcast_i32x4(vector(plain)),
                _mm256_broadcastsi128_si256(vector(promoting)),
            );
            let files = _mm512_shuffle_epi8(sets, _mm512_broadcast_i64x4(FILES.bytes));
            let files = _mm512_and_si512(files, _mm512_broadcast_i64x4(FILES.bits));
            let places = _mm512_popcnt_epi16(_mm512_sub_epi16(files, _mm512_set1_epi16(1)));
            let starts = _mm512_or_si512(_mm512_broadcast_i64x4(FILES.starts), upper_promotions());
            let starts = _mm512_add_epi16(starts, _mm512_set1_epi16(base as i16));
            let moves = _mm512_add_epi16(
                starts,
                _mm512_mullo_epi16(places, _mm512_set1_epi16(PAWN_STRIDE as i16)),
            );
            compress(window, moves, _mm512_test_epi16_mask(files, files))
        }
    }

    #[inline(always)]
    fn write_set(self, window: &mut Window, squares: Bitboard, base: u16) -> usize {
        let [low, high] = squares.parts();
        let length = low.count_ones() as usize;
        // SAFETY: `self` proves that the CPU has the features of all these calls.
        unsafe {
            let in_high = _mm256_add_epi8(
                _mm512_castsi512_si256(INDICES),
                _mm256_set1_epi8(LOW_SQUARES as i8),
            );
            let (low, base) =
                (_mm512_maskz_compress_epi8(low, INDICES), _mm512_set1_epi16(base as i16));
            store(
                window,
                0,
                _mm512_add_epi16(base, _mm512_cvtepu8_epi16(_mm512_castsi512_si256(low))),
            );
            store(
                window,
                32,
                _mm512_add_epi16(base, _mm512_cvtepu8_epi16(_mm512_extracti64x4_epi64::<1>(low))),
            );
            store(
                window,
                length,
                _mm512_add_epi16(
                    base,
                    _mm512_maskz_compress_epi16(high as u32, _mm512_cvtepu8_epi16(in_high)),
                ),
            );
        }
        length + (high as u32).count_ones() as usize
    }
}
