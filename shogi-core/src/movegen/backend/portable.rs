//! The back end for any CPU.

use core::mem::MaybeUninit;

use shogi_notation::Move;

use super::{Backend, Fan, Window};
use crate::bitboard::{Bitboard, LOW_SQUARES};

#[derive(Clone, Copy)]
pub(super) struct Portable;

/// Eight 16-bit values for one vector.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Row(pub [u16; 8]);

/// For each byte, `first + step * place` for the place of each set bit, in order.
const fn rows(first: u16, step: u16) -> [Row; 256] {
    let mut table = [Row([0; 8]); 256];
    let mut byte = 0;
    while byte < table.len() {
        let (mut bits, mut slot) = (byte, 0);
        while bits != 0 {
            table[byte].0[slot] = first + step * bits.trailing_zeros() as u16;
            bits &= bits - 1;
            slot += 1;
        }
        byte += 1;
    }
    table
}

static PLACES: [Row; 256] = rows(0, 1);

/// The byte shuffles that move the chosen 16-bit values of a vector to its front.
#[allow(dead_code, reason = "only the back ends with a byte shuffle use it")]
pub(super) static SHUFFLES: [Row; 256] =
    rows(u16::from_le_bytes([0, 1]), u16::from_le_bytes([2, 2]));

/// Writes eight values for each byte of the set and keeps as many as the byte has bits, so no branch
/// depends on the squares. The compiler turns each group into one vector.
#[inline(always)]
pub(super) fn write_set<const STRIDE: u16>(
    window: &mut Window,
    squares: Bitboard,
    base: u16,
) -> usize {
    let [low, high] = squares.parts();
    let mut length = 0;
    for (lane, first, bytes) in [(low, 0, 8), (high, LOW_SQUARES as u16, 3)] {
        for index in 0..bytes {
            let byte = (lane >> (8 * index)) as u8;
            let start = base.wrapping_add((first + 8 * index) * STRIDE);
            let mut values = [MaybeUninit::uninit(); 8];
            for (value, place) in values.iter_mut().zip(PLACES[usize::from(byte)].0) {
                value.write(start.wrapping_add(place.wrapping_mul(STRIDE)));
            }
            window[length..length + 8].copy_from_slice(&values);
            length += byte.count_ones() as usize;
        }
    }
    length
}

// SAFETY: `write_fan` counts each slot as it writes it. `write_set` writes eight slots before it
// counts at most eight.
unsafe impl Backend for Portable {
    #[inline(always)]
    fn write_fan<const N: usize>(
        self,
        window: &mut Window,
        fan: &Fan<N>,
        plain: Bitboard,
        promoting: Bitboard,
    ) -> usize {
        let origin = fan.origin();
        let mut length = 0;
        // Testing all eight slots without a branch is slower than these loops during a tree search.
        for (squares, base) in [(plain, origin), (promoting, origin | Move::PROMOTION_BIT)] {
            for to in squares {
                window[length].write(base | to.raw() as u16);
                length += 1;
            }
        }
        length
    }
}
