//! The back end for little-endian AArch64, where NEON is part of the target.

use core::{arch::aarch64::*, mem::transmute};

use super::{Backend, Fan, Window, fan::PROMOTION, portable::SHUFFLES};
use crate::Bitboard;

#[derive(Clone, Copy)]
pub(super) struct Neon;

/// Each slot's bit in the mask of its group of eight.
const WEIGHTS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];

// SAFETY: each group writes eight slots, with the kept moves first, before it counts them.
unsafe impl Backend for Neon {
    #[inline(always)]
    fn write_fan<const SLOTS: usize>(
        self,
        window: &mut Window,
        fan: &Fan,
        plain: Bitboard,
        promoting: Bitboard,
    ) -> usize {
        let mut length = 0;
        for (squares, flags) in [(plain, 0), (promoting, PROMOTION)] {
            // SAFETY: the module is compiled only for targets with NEON. Each load reads an array of
            // 16 bytes, the bitboard is 16 bytes in which every value is valid, and the store writes
            // the slice that it is given.
            unsafe {
                let gathered = vqtbl1q_u8(
                    transmute::<Bitboard, uint8x16_t>(squares),
                    vld1q_u8(fan.bytes.as_ptr()),
                );
                let hits = vtstq_u8(gathered, vld1q_u8(fan.bits.as_ptr()));
                let weighted = vandq_u8(hits, vld1q_u8(WEIGHTS.as_ptr()));
                let keeps = [vaddv_u8(vget_low_u8(weighted)), vaddv_u8(vget_high_u8(weighted))];
                for (moves, keep) in fan.moves[..SLOTS].as_chunks::<8>().0.iter().zip(keeps) {
                    let order = vld1q_u8(SHUFFLES[usize::from(keep)].0.as_ptr().cast());
                    let kept =
                        vreinterpretq_u16_u8(vqtbl1q_u8(vld1q_u8(moves.as_ptr().cast()), order));
                    vst1q_u16(
                        window[length..length + 8].as_mut_ptr().cast(),
                        vorrq_u16(kept, vdupq_n_u16(flags)),
                    );
                    length += keep.count_ones() as usize;
                }
            }
        }
        length
    }
}
