//! The back end for x86-64 with AVX2, BMI1, BMI2 and POPCNT. It uses neither PEXT nor PDEP, which
//! are very slow on Zen 1 and 2.

use core::{arch::x86_64::*, mem::transmute};

use shogi_notation::Move;

use super::files::FILES;
use crate::{
    bitboard::Bitboard,
    movegen::backend::{
        Backend, Fan, Operation, PAWN_STRIDE, Shape, Window,
        portable::{self, SHUFFLES},
    },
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

#[inline(always)]
pub(super) fn vector(squares: Bitboard) -> __m128i {
    // SAFETY: both are 16 bytes in which every value is valid.
    unsafe { transmute::<Bitboard, __m128i>(squares) }
}

/// The bytes of `plain` and `promoting` that hold each slot's square, one set in each half.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn gather<const N: usize>(
    fan: &Fan<N, impl Shape>,
    plain: Bitboard,
    promoting: Bitboard,
) -> __m256i {
    _mm256_shuffle_epi8(_mm256_set_m128i(vector(promoting), vector(plain)), repeated(&fan.bytes))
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

/// A bit for each of the fan's slots whose square is in `plain`, and from bit 16 the same for `promoting`.
#[inline]
#[target_feature(enable = "avx2")]
fn picks<const N: usize>(fan: &Fan<N, impl Shape>, plain: Bitboard, promoting: Bitboard) -> u32 {
    let hits = _mm256_and_si256(gather(fan, plain, promoting), repeated(&fan.bits));
    !_mm256_movemask_epi8(_mm256_cmpeq_epi8(hits, _mm256_setzero_si256())) as u32
}

/// Writes those of eight moves whose bit is in `keep`, and returns how many that is.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn compress(window: &mut Window, at: usize, moves: __m128i, keep: u8) -> usize {
    // SAFETY: both are 16 bytes in which every value is valid.
    let order = unsafe { transmute::<[u16; 8], __m128i>(SHUFFLES[usize::from(keep)].0) };
    // SAFETY: the slice is the 16 bytes written, and the store needs no alignment.
    unsafe {
        _mm_storeu_si128(window[at..at + 8].as_mut_ptr().cast(), _mm_shuffle_epi8(moves, order))
    };
    keep.count_ones() as usize
}

/// [`compress`] for all of a fan's moves.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn compress_fan<const N: usize>(
    window: &mut Window,
    at: usize,
    fan: &Fan<N, impl Shape>,
    keep: u32,
    added: u16,
) -> usize {
    let mut length = 0;
    for (group, &moves) in fan.moves.as_chunks().0.iter().enumerate() {
        // SAFETY: both are 16 bytes in which every value is valid.
        let moves = unsafe { transmute::<[u16; 8], __m128i>(moves) };
        let moves = _mm_add_epi16(moves, _mm_set1_epi16(added as i16));
        length += compress(window, at + length, moves, (keep >> (8 * group)) as u8);
    }
    length
}

/// The place of each slot's lowest bit. Shifted by each place, a de Bruijn sequence has different top bits.
#[inline]
#[target_feature(enable = "avx2")]
fn trailing_zeros(slots: __m256i) -> __m256i {
    const SEQUENCE: u16 = 0b0000_1001_1010_1111;
    const PLACE_OF_TOP: [u8; 16] = {
        let (mut places, mut place) = ([0; 16], 0);
        while place < 16 {
            places[(SEQUENCE << place >> 12) as usize] = place;
            place += 1;
        }
        places
    };
    let lowest = _mm256_and_si256(slots, _mm256_sub_epi16(_mm256_setzero_si256(), slots));
    let tops =
        _mm256_srli_epi16::<12>(_mm256_mullo_epi16(lowest, _mm256_set1_epi16(SEQUENCE as i16)));
    // A slot's upper byte is 0, and so is the place that it looks up.
    _mm256_shuffle_epi8(repeated(&PLACE_OF_TOP), tops)
}

/// [`portable::write_by_files`], with all files at once.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn write_by_files(window: &mut Window, at: usize, squares: Bitboard, base: u16) -> usize {
    let files = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(vector(squares)), FILES.bytes);
    let files = _mm256_and_si256(files, FILES.bits);
    let places = _mm256_mullo_epi16(trailing_zeros(files), _mm256_set1_epi16(PAWN_STRIDE as i16));
    let moves =
        _mm256_add_epi16(places, _mm256_add_epi16(FILES.starts, _mm256_set1_epi16(base as i16)));
    let is_empty = _mm256_cmpeq_epi16(files, _mm256_setzero_si256());
    let keep = !_mm256_movemask_epi8(_mm256_packs_epi16(is_empty, is_empty));
    let length = compress(window, at, _mm256_castsi256_si128(moves), keep as u8);
    window[at + length].write(_mm256_extract_epi16::<8>(moves) as u16);
    length + (keep >> 16 & 1) as usize
}

// SAFETY: `compress` writes eight slots, with the kept moves first, before it counts them, and
// `write_by_files` writes the ninth file's likewise.
unsafe impl Backend for Avx2 {
    #[inline(always)]
    fn write_picked<const N: usize>(
        self,
        window: &mut Window,
        at: usize,
        fan: &Fan<N, impl Shape>,
        squares: Bitboard,
        added: u16,
    ) -> usize {
        // SAFETY: `self` proves that the CPU has the features of these calls.
        unsafe { compress_fan(window, at, fan, picks(fan, squares, squares), added) }
    }

    #[inline(always)]
    fn write_fan<const N: usize>(
        self,
        window: &mut Window,
        fan: &Fan<N, impl Shape>,
        plain: Bitboard,
        promoting: Bitboard,
    ) -> usize {
        // SAFETY: `self` proves that the CPU has the features of these calls.
        unsafe {
            let keep = picks(fan, plain, promoting);
            let length = compress_fan(window, 0, fan, keep, 0);
            // Steps and lances seldom promote, so that branch is well predicted.
            if N == 8 && promoting.is_empty() {
                return length;
            }
            length + compress_fan(window, length, fan, keep >> 16, Move::PROMOTION_BIT)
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
        portable::write_pawns(
            window,
            plain,
            promoting,
            base,
            #[inline(always)]
            |window, at, squares, base| {
                // SAFETY: `self` proves that the CPU has the features of this call.
                unsafe { write_by_files(window, at, squares, base) }
            },
        )
    }
}
