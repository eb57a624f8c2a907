//! Picking a fan's moves with no byte shuffle and no branch.
//!
//! A multiplication gathers a set's squares into eight or nine bits. A table lists how far each of those
//! is from the first, and one vector addition makes them into moves.

use core::mem::MaybeUninit;

use shogi_notation::{File, Rank, Square};

use super::{Fan, Window, fan::origin_bits};
use crate::{
    attacks::ray,
    bitboard::{Bitboard, Direction, LOW_SQUARES, Ring},
};

/// How a fan's destinations lie.
pub(crate) trait Shape: Sized {
    /// [`Backend::write_picked`](super::Backend::write_picked).
    fn write<const N: usize>(
        window: &mut Window,
        at: usize,
        fan: &Fan<N, Self>,
        squares: Bitboard,
        added: u16,
    ) -> usize;
}

/// Eight 16-bit values for one vector.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Row(pub [u16; 8]);

/// For each number, the values of its first eight set bits, in order.
pub(super) const fn rows<const ROWS: usize>(values: [u16; 9]) -> [Row; ROWS] {
    let (mut table, mut number) = ([Row([0; 8]); ROWS], 1);
    while number < ROWS {
        let [a, b, c, d, e, f, g, _] = table[number & (number - 1)].0;
        table[number] = Row([values[number.trailing_zeros() as usize], a, b, c, d, e, f, g]);
        number += 1;
    }
    table
}

const KEYS: usize = 1 << 9;

/// The places of each number's bits.
pub(super) static SET_BITS: [Row; KEYS] = rows([0, 1, 2, 3, 4, 5, 6, 7, 8]);

/// Writes `base + stride * value`, wrapping, for the values of a key with at most eight bits, and returns
/// how many that is.
#[inline(always)]
pub(super) fn write_row<const ROWS: usize>(
    window: &mut Window,
    at: usize,
    (table, key): (&[Row; ROWS], usize),
    base: u16,
    stride: u16,
) -> usize {
    /// Not every CPU has an instruction for this.
    static COUNTS: [u8; KEYS] = {
        let (mut counts, mut key) = ([0; KEYS], 0);
        while key < KEYS {
            counts[key] = key.count_ones() as u8;
            key += 1;
        }
        counts
    };
    let mut values = [MaybeUninit::uninit(); 8];
    for (value, offset) in values.iter_mut().zip(table[key % ROWS].0) {
        value.write(base.wrapping_add(offset.wrapping_mul(stride)));
    }
    window[at..at + 8].copy_from_slice(&values);
    usize::from(COUNTS[key % KEYS])
}

/// The neighbours of a piece's square, or of the square ahead of a knight, in the order of a [`Ring`].
#[derive(Clone, Copy)]
pub(crate) struct Neighbours;

impl Shape for Neighbours {
    #[inline(always)]
    fn write<const N: usize>(
        window: &mut Window,
        at: usize,
        fan: &Fan<N, Self>,
        squares: Bitboard,
        added: u16,
    ) -> usize {
        static FROM_FIRST: [Row; 256] = {
            let (mut offsets, mut slot) = ([0; _], 0);
            while slot < Ring::OFFSETS.len() {
                offsets[slot] = (Ring::OFFSETS[slot] - Ring::OFFSETS[0]) as u16;
                slot += 1;
            }
            rows(offsets)
        };
        // Modulo 64, a move is its destination.
        let ring = Ring::from_corner(squares, fan.moves[0].into());
        write_row(window, at, (&FROM_FIRST, ring.0.into()), fan.moves[0].wrapping_add(added), 1)
    }
}

/// A file, a rank or a diagonal. Its places are its ranks, or for a rank its files.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    /// All but the piece's own.
    squares: Bitboard,
    /// For each lane, what takes its squares to their places in the top nine bits.
    multipliers: [u64; 2],
    /// The low lane goes down by this first, since a multiplication can only take bits up.
    shift: u8,
    /// The move to place 0, on the board or not, and what each place adds to it, wrapping.
    base: u16,
    stride: u16,
}

impl Line {
    /// The bit of a product that place 0 goes to.
    const TOP: usize = u64::BITS as usize - Rank::COUNT;

    /// The line through `from` that runs `direction`, which is to the next rank or else `Left`.
    pub const fn new(from: Square, direction: Direction) -> Self {
        let is_rank = matches!(direction, Direction::Left);
        let ([mut low, mut high], mut file) = ([0; 2], 0);
        while file < File::COUNT {
            let (first, further) = (file * Rank::COUNT, if is_rank { file } else { 0 });
            let term = 1 << (Self::TOP + further - first % LOW_SQUARES as usize);
            *(if first < LOW_SQUARES as usize { &mut low } else { &mut high }) |= term;
            file += 1;
        }
        let next = Bitboard::from_square(sq!(5五)).shift(direction).lsb().unwrap();
        let stride = (next.raw() - sq!(5五).raw()) as i16;
        let place = if is_rank { from.file().raw() } else { from.rank().raw() } as i16;
        let shift = if is_rank { from.rank().raw() as u8 } else { 0 };
        Self {
            squares: ray(from, direction).or(ray(from, direction.opposite())),
            multipliers: [low, high >> shift],
            shift,
            base: origin_bits(from).wrapping_add_signed(from.raw() as i16 - place * stride),
            stride: stride as u16,
        }
    }

    pub(super) const fn move_to(&self, place: u32) -> u16 {
        (self.base as i16 + self.stride as i16 * place as i16) as u16
    }

    /// A bit for each place that is in the set.
    #[inline(always)]
    pub(super) const fn key(&self, squares: Bitboard) -> usize {
        let [low, high] = squares.and(self.squares).parts();
        let low = (low >> self.shift).wrapping_mul(self.multipliers[0]);
        ((low | high.wrapping_mul(self.multipliers[1])) >> Self::TOP) as usize
    }
}

impl<const LINES: usize> Shape for [Line; LINES] {
    #[inline(always)]
    fn write<const N: usize>(
        window: &mut Window,
        at: usize,
        fan: &Fan<N, Self>,
        squares: Bitboard,
        added: u16,
    ) -> usize {
        let mut length = 0;
        for line in &fan.shape {
            length += write_row(
                window,
                at + length,
                (&SET_BITS, line.key(squares)),
                line.base.wrapping_add(added),
                line.stride,
            );
        }
        length
    }
}
