//! The back end for x86-64 with AVX2, BMI1, BMI2 and POPCNT. It uses neither PEXT nor PDEP, which
//! are very slow on Zen 1 and 2.

use core::{arch::x86_64::*, mem::transmute};

use shogi_notation::Move;

use crate::{
    bitboard::Bitboard,
    movegen::backend::{Backend, Fan, Operation, Window, portable::SHUFFLES},
};

/// Exists only inside [`run`], and so proves that the CPU has these instructions.
#[derive(Clone, Copy)]
struct Avx2(());

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn run<I, O: Operation<I>>(operation: O, input: I) -> O::Output {
    operation.run(input, Avx2(()))
}

pub(super) fn is_supported() -> bool {
    has_features!("avx2", "bmi1", "bmi2", "popcnt")
}

/// The bytes of `plain` and `promoting` that hold each slot's square, one set in each half.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn gather<const N: usize>(
    fan: &Fan<N>,
    plain: Bitboard,
    promoting: Bitboard,
) -> __m256i {
    // SAFETY: all are 16 bytes in which every value is valid.
    let (plain, promoting) =
        unsafe { transmute::<[Bitboard; 2], [__m128i; 2]>([plain, promoting]) }.into();
    _mm256_shuffle_epi8(_mm256_set_m128i(promoting, plain), repeated(&fan.bytes))
}

/// The bytes repeated to fill a vector.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn repeated<const N: usize>(bytes: &[u8; N]) -> __m256i {
    match bytes.as_chunks().0 {
        &[eight] => _mm256_set1_epi64x(i64::from_le_bytes(eight)),
        &[low, high, ..] => _mm256_broadcastsi128_si256(_mm_set_epi64x(
            i64::from_le_bytes(high),
            i64::from_le_bytes(low),
        )),
        [] => _mm256_setzero_si256(),
    }
}

/// Writes those of eight moves whose bit is in `keep`, and returns how many that is.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn compress(window: &mut Window, at: usize, moves: [u16; 8], flags: u16, keep: u8) -> usize {
    // SAFETY: all are 16 bytes in which every value is valid.
    let [moves, order] =
        unsafe { transmute::<[[u16; 8]; 2], [__m128i; 2]>([moves, SHUFFLES[usize::from(keep)].0]) };
    let kept = _mm_or_si128(_mm_shuffle_epi8(moves, order), _mm_set1_epi16(flags as i16));
    // SAFETY: the slice is the 16 bytes written, and the store needs no alignment.
    unsafe { _mm_storeu_si128(window[at..at + 8].as_mut_ptr().cast(), kept) };
    keep.count_ones() as usize
}

// SAFETY: `compress` writes eight slots, with the kept moves first, before it counts them.
unsafe impl Backend for Avx2 {
    #[inline(always)]
    fn write_fan<const N: usize>(
        self,
        window: &mut Window,
        fan: &Fan<N>,
        plain: Bitboard,
        promoting: Bitboard,
    ) -> usize {
        // SAFETY: `self` proves that the CPU has the features of all these calls.
        unsafe {
            let hits = _mm256_and_si256(gather(fan, plain, promoting), repeated(&fan.bits));
            let keep = !_mm256_movemask_epi8(_mm256_cmpeq_epi8(hits, _mm256_setzero_si256()));
            let mut length = 0;
            for (half, flags) in [(0, 0), (16, Move::PROMOTION_BIT)] {
                for (group, &moves) in fan.moves.as_chunks().0.iter().enumerate() {
                    length +=
                        compress(window, length, moves, flags, (keep >> (half + 8 * group)) as u8);
                }
            }
            length
        }
    }
}
