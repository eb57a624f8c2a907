use crate::{Bitboard, Move, Square, bitboard::LOW_SQUARES};

/// Up to `N` moves, 8 or 16, from one square, laid out so that a vector can test them all against a bitboard.
///
/// Shuffling a bitboard's bytes by `bytes` and masking with `bits` leaves a slot non-zero exactly
/// when its destination is in the bitboard. Unused slots have no bit.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(crate) struct Fan<const N: usize> {
    pub(super) bytes: [u8; N],
    pub(super) bits: [u8; N],
    pub(super) moves: [u16; N],
}

impl<const N: usize> Fan<N> {
    pub const EMPTY: Self = Self { bytes: [0; N], bits: [0; N], moves: [0; N] };

    /// The moves from `from` to each of `destinations`, in the order of the squares.
    pub const fn new(from: Square, mut destinations: Bitboard) -> Self {
        let mut fan = Self::EMPTY;
        let mut slot = 0;
        while let Some(to) = destinations.pop_lsb() {
            let index = to.to_index() as u32;
            let bit_in_memory = if index < LOW_SQUARES { index } else { index + 1 };
            fan.bytes[slot] = (bit_in_memory / 8) as u8;
            fan.bits[slot] = 1 << (bit_in_memory % 8);
            fan.moves[slot] = Move::new(from, to, false).expect("a fan leaves its origin").raw();
            slot += 1;
        }
        fan
    }
}
