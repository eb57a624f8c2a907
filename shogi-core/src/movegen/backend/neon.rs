//! The back end for little-endian AArch64, where NEON is part of the target.

use core::{arch::aarch64::*, mem::transmute};

use super::{Backend, Fan, Operation, Shape, Window, level::SimdLevel, portable::SHUFFLES};
use crate::bitboard::Bitboard;

#[derive(Clone, Copy)]
struct Neon;

pub(super) fn supports(level: SimdLevel) -> bool {
    level == SimdLevel::Neon
}

/// Runs an operation at the level of this number, or else by `portably`.
///
/// # Safety
///
/// Any call is sound; the signature is that of the other architectures.
#[inline(always)]
pub(super) unsafe fn run<I, O: Operation<I>>(
    level: u8,
    operation: O,
    input: I,
    portably: impl FnOnce(O, I) -> O::Output,
) -> O::Output {
    if level == SimdLevel::Neon as u8 {
        operation.run(input, Neon)
    } else {
        portably(operation, input)
    }
}

/// Each slot's bit in the mask of its group of eight.
const WEIGHTS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];

/// The bytes, repeated if they are too few to fill a vector.
#[inline(always)]
fn load<const N: usize>(bytes: &[u8; N]) -> uint8x16_t {
    // SAFETY: both are 16 bytes in which every value is valid.
    unsafe { transmute::<[u8; 16], uint8x16_t>(core::array::from_fn(|index| bytes[index % N])) }
}

// SAFETY: each group writes eight slots, with the kept moves first, before it counts them.
unsafe impl Backend for Neon {
    #[inline(always)]
    fn write_picked<const N: usize>(
        self,
        window: &mut Window,
        at: usize,
        fan: &Fan<N, impl Shape>,
        squares: Bitboard,
        added: u16,
    ) -> usize {
        let mut end = at;
        // SAFETY: the module is compiled only for targets with NEON. Each load reads an array of
        // 16 bytes, the bitboard is 16 bytes in which every value is valid, and the store writes
        // the slice that it is given.
        unsafe {
            let gathered = vqtbl1q_u8(transmute::<Bitboard, uint8x16_t>(squares), load(&fan.bytes));
            let hits = vtstq_u8(gathered, load(&fan.bits));
            let weighted = vandq_u8(hits, load(&WEIGHTS));
            let keeps = [vaddv_u8(vget_low_u8(weighted)), vaddv_u8(vget_high_u8(weighted))];
            for (moves, keep) in fan.moves.as_chunks::<8>().0.iter().zip(keeps) {
                let order = vld1q_u8(SHUFFLES[usize::from(keep)].0.as_ptr().cast());
                let kept = vreinterpretq_u16_u8(vqtbl1q_u8(vld1q_u8(moves.as_ptr().cast()), order));
                vst1q_u16(
                    window[end..end + 8].as_mut_ptr().cast(),
                    vaddq_u16(kept, vdupq_n_u16(added)),
                );
                end += keep.count_ones() as usize;
            }
        }
        end - at
    }
}
