use shogi_notation::{Move, Square};

use crate::bitboard::Bitboard;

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
            (fan.bytes[slot], fan.bits[slot]) = Bitboard::byte_and_bit_of(to);
            fan.moves[slot] = Move::new(from, to, false).expect("a fan leaves its origin").raw();
            slot += 1;
        }
        fan
    }

    /// The raw number that a destination is added to, to give the move there.
    #[inline(always)]
    pub(super) fn origin(&self) -> u16 {
        self.moves[0] & Move::ORIGIN_BITS
    }
}

#[test]
fn a_fan_picks_the_destinations_that_a_set_holds() {
    let silver = bb! {
          9 8 7
        | X X X | 四
        | . * . | 五
        | X . X | 六
    };
    let allowed = bb! {
          9 8 7
        | X . . | 四
        | X X X | 五
        | . X X | 六
    };
    let (fan, bytes) = (Fan::<8>::new(sq!(8五), silver), allowed.raw_bits().to_le_bytes());
    let picked = (0..8).filter(|&slot| bytes[usize::from(fan.bytes[slot])] & fan.bits[slot] != 0);
    assert!(picked.map(|slot| fan.moves[slot]).eq([mv!(8五7六), mv!(8五9四)].map(Move::raw)));
}
