//! A set's nine files in nine of sixteen 16-bit slots, for a side's pawns, of which a file has one.

use core::{arch::x86_64::__m256i, mem::transmute};

use shogi_notation::{File, Rank, const_for};

use crate::{bitboard::Bitboard, movegen::backend::PAWN_STRIDE};

pub(super) struct FileSlots {
    /// The shuffle that puts in each slot the two bytes of a bitboard that hold its file.
    pub bytes: __m256i,
    /// The file's bits in those.
    pub bits: __m256i,
    /// `PAWN_STRIDE` times the index of the square that the slot's bit 0 would be.
    pub starts: __m256i,
}

pub(super) const FILES: FileSlots = {
    let [mut bytes, mut bits, mut starts] = [[0_u16; 16]; 3];
    const_for!(file in File::ALL => {
        let (top, slot) = (file.to_index() * Rank::COUNT, file.to_index());
        let (byte, bit) = Bitboard::byte_and_bit_of(top);
        bytes[slot] = u16::from_le_bytes([byte, byte + 1]);
        bits[slot] = bit as u16 * ((1 << Rank::COUNT) - 1);
        starts[slot] = PAWN_STRIDE * (top as u16 - bit.trailing_zeros() as u16);
    });
    // SAFETY: all are 32 bytes in which every value is valid.
    let [bytes, bits, starts] =
        unsafe { transmute::<[[u16; 16]; 3], [__m256i; 3]>([bytes, bits, starts]) };
    FileSlots { bytes, bits, starts }
};
