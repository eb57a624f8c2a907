//! The back end for any CPU.

use shogi_notation::{File, Move, Rank};

use super::{
    Backend, Fan, PAWN_STRIDE, Window,
    shape::{Row, SET_BITS, Shape, rows, write_row},
};
use crate::bitboard::{Bitboard, LOW_SQUARES};

#[derive(Clone, Copy)]
pub(super) struct Portable;

/// The byte shuffles that move the chosen 16-bit values of a vector to its front.
#[allow(dead_code, reason = "only the back ends with a byte shuffle use it")]
pub(super) static SHUFFLES: [Row; 256] = {
    let (mut pairs, mut slot) = ([0; _], 0);
    while slot < 8 {
        pairs[slot as usize] = u16::from_le_bytes([2 * slot, 2 * slot + 1]);
        slot += 1;
    }
    rows(pairs)
};

/// Writes eight values for each byte of the set and keeps as many as the byte has bits, so no branch
/// depends on the squares.
#[inline(always)]
pub(super) fn write_set(window: &mut Window, squares: Bitboard, base: u16) -> usize {
    let [low, high] = squares.parts();
    let mut length = 0;
    for (lane, first, bytes) in [(low, 0, 8), (high, LOW_SQUARES as u16, 3)] {
        for index in 0..bytes {
            let byte = usize::from((lane >> (8 * index)) as u8);
            length += write_row(window, length, (&SET_BITS, byte), base + first + 8 * index, 1);
        }
    }
    length
}

/// Writes one set of pawn moves after the other, by a function like [`write_by_files`].
#[inline(always)]
pub(super) fn write_pawns(
    window: &mut Window,
    plain: Bitboard,
    promoting: Bitboard,
    base: u16,
    write: impl Fn(&mut Window, usize, Bitboard, u16) -> usize,
) -> usize {
    let mut length = write(window, 0, plain, base);
    if promoting.any() {
        length += write(window, length, promoting, base ^ Move::PROMOTION_BIT);
    }
    length
}

/// Writes a pawn's move for each file from the slot `at`, and keeps it if the file has a square.
#[inline(always)]
pub(super) fn write_by_files(
    window: &mut Window,
    at: usize,
    squares: Bitboard,
    base: u16,
) -> usize {
    /// `PAWN_STRIDE` times the rank of a file's first square.
    static STRIDES: [u16; 1 << Rank::COUNT] = {
        let (mut strides, mut file) = ([0; _], 1);
        while file < strides.len() {
            strides[file] = PAWN_STRIDE * file.trailing_zeros() as u16;
            file += 1;
        }
        strides
    };
    let (bits, mut length) = (squares.packed_bits(), 0);
    for first in (0..File::COUNT).map(|file| file * Rank::COUNT) {
        let file = (bits >> first) as usize % STRIDES.len();
        window[at + length].write(base.wrapping_add(PAWN_STRIDE * first as u16 + STRIDES[file]));
        length += usize::from(file != 0);
    }
    length
}

// SAFETY: `write_by_files` writes a slot before it counts it. The rest use `write_row`, which writes
// eight slots before it counts at most eight: a byte has no more, and a line lacks its piece's square.
unsafe impl Backend for Portable {
    #[inline(always)]
    fn write_picked<const N: usize>(
        self,
        window: &mut Window,
        at: usize,
        fan: &Fan<N, impl Shape>,
        squares: Bitboard,
        added: u16,
    ) -> usize {
        Shape::write(window, at, fan, squares, added)
    }
}
