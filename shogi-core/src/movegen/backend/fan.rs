//! The moves that one piece could have from one square, laid out for picking.

use shogi_notation::{Move, Square, const_for};

use super::shape::{Line, Neighbours};
use crate::bitboard::{Bitboard, Ring};

/// Up to `N` moves, 8 or 16, from one square, which a vector can all test against a bitboard at once.
///
/// Shuffling a bitboard's bytes by `bytes` and masking with `bits` leaves a slot non-zero exactly
/// when its destination is in the bitboard. Unused slots have no bit. A CPU that cannot shuffle bytes
/// goes by the `shape` instead.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(crate) struct Fan<const N: usize, S> {
    pub(super) bytes: [u8; N],
    pub(super) bits: [u8; N],
    pub(super) moves: [u16; N],
    pub(super) shape: S,
}

/// The slides along `LINES` lines, which is an eighth of `N`.
pub(crate) type LineFan<const N: usize, const LINES: usize> = Fan<N, [Line; LINES]>;

/// A piece's steps.
pub(crate) type StepFan = Fan<8, Neighbours>;

impl<const N: usize, S> Fan<N, S> {
    const fn fill(&mut self, slot: usize, raw_move: u16) {
        let to = raw_move & !Move::ORIGIN_BITS;
        (self.bytes[slot], self.bits[slot]) = Bitboard::byte_and_bit_of(to as usize);
        self.moves[slot] = raw_move;
    }
}

impl StepFan {
    pub const EMPTY: Self = Self { bytes: [0; 8], bits: [0; 8], moves: [0; 8], shape: Neighbours };

    /// The moves from `from` to each of `destinations`, which are neighbours of `centre`. A slot is a
    /// neighbour's bit in a [`Ring`], and the first holds its move even if it is unused.
    pub const fn steps(from: Square, destinations: Bitboard, centre: Square) -> Self {
        let (Ring(used), to_centre) =
            (Ring::new(destinations, centre), origin_bits(from) as i16 + centre.raw() as i16);
        let (mut fan, mut slot) = (Self::EMPTY, 0);
        fan.moves[0] = (to_centre + Ring::OFFSETS[0] as i16) as u16;
        while used as u32 >> slot != 0 {
            if used >> slot & 1 != 0 {
                fan.fill(slot, (to_centre + Ring::OFFSETS[slot] as i16) as u16);
            }
            slot += 1;
        }
        fan
    }
}

impl<const N: usize, const LINES: usize> LineFan<N, LINES> {
    /// The moves along each line in turn.
    pub const fn slides(lines: [Line; LINES]) -> Self {
        let (mut fan, mut slot) =
            (Self { bytes: [0; N], bits: [0; N], moves: [0; N], shape: lines }, 0);
        const_for!(line in lines => {
            let mut places = line.key(Bitboard::ALL_SQUARES);
            while places != 0 {
                fan.fill(slot, line.move_to(places.trailing_zeros()));
                (slot, places) = (slot + 1, places & (places - 1));
            }
        });
        fan
    }
}

/// The raw number that a destination is added to, to give the move there.
pub(crate) const fn origin_bits(from: Square) -> u16 {
    from.raw() as u16 * mv!(1b1a).raw()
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
    let (fan, bytes) = (Fan::steps(sq!(8五), silver, sq!(8五)), allowed.raw_bits().to_le_bytes());
    let picked = (0..8).filter(|&slot| bytes[usize::from(fan.bytes[slot])] & fan.bits[slot] != 0);
    assert!(picked.map(|slot| fan.moves[slot]).eq([mv!(8五7六), mv!(8五9四)].map(Move::raw)));
}
