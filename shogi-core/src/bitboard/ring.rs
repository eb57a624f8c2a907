//! A square's eight neighbours in one byte, which can index a table.

use shogi_notation::Square;

use super::{Bitboard, LOW_SQUARES};

/// Some of a square's neighbours: a bit for each, in the order of their indices.
#[derive(Clone, Copy)]
pub(crate) struct Ring(pub u8);

impl Ring {
    /// How far each neighbour's index is from the centre's.
    pub const OFFSETS: [i8; 8] = [-10, -9, -8, -1, 1, 8, 9, 10];

    /// `neighbours` must hold nothing but neighbours of `centre`.
    #[inline(always)]
    pub const fn new(neighbours: Bitboard, centre: Square) -> Self {
        Self::from_corner(neighbours, (centre.raw() + Self::OFFSETS[0]) as u32)
    }

    /// [`new`](Self::new) by the index of the first neighbour, on the board or not, modulo 64.
    #[inline(always)]
    pub const fn from_corner(neighbours: Bitboard, corner: u32) -> Self {
        // Each square goes to its index modulo 64, where no two neighbours meet.
        let [low, high] = neighbours.parts();
        let files = (low | high.rotate_left(LOW_SQUARES)).rotate_right(corner);
        // The three files start at bits 0, 9 and 18. The square above the centre moves into its place,
        // and a multiplication then closes the gaps.
        let files = files + (files & 1 << 9);
        Self((files.wrapping_mul(1 << 13 | 1 << 6 | 1) >> 13) as u8)
    }

    /// The squares, if none of them is off the board.
    #[inline(always)]
    pub fn around(self, centre: Square) -> impl Iterator<Item = Square> {
        let mut bits = self.0;
        core::iter::from_fn(move || {
            let offset = *Self::OFFSETS.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Square::from_index(centre.to_index().wrapping_add_signed(offset.into()))
        })
    }
}

#[test]
fn any_neighbours_of_any_square_come_back() {
    for centre in Square::ALL {
        let all: Bitboard = super::Direction::ALL
            .into_iter()
            .flat_map(|it| Bitboard::from(centre).shift(it))
            .collect();
        for squares in all.iter().map(Bitboard::from).chain([all]) {
            assert_bb_eq!(Ring::new(squares, centre).around(centre).collect::<Bitboard>(), squares);
        }
    }
}
