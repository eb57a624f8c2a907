//! A square's eight neighbours in one byte, which can index a table.

use shogi_notation::Square;

use super::Bitboard;

/// Some of a square's neighbours: a bit for each, in the order of their indices.
#[derive(Clone, Copy)]
pub(crate) struct Ring(pub u8);

impl Ring {
    /// `neighbours` must hold nothing but neighbours of `centre`.
    #[inline(always)]
    pub const fn new(neighbours: Bitboard, centre: Square) -> Self {
        // The three files then start at bits 0, 9 and 18, and the centre is bit 10.
        let bits = (neighbours.packed_bits() << 10 >> centre.to_index()) as u32;
        Self(
            (bits & 0b111 | bits >> 6 & 0b1000 | bits >> 7 & 0b1_0000 | bits >> 13 & 0b1110_0000)
                as u8,
        )
    }

    /// The squares, if none of them is off the board.
    #[inline(always)]
    pub fn around(self, centre: Square) -> impl Iterator<Item = Square> {
        const OFFSETS: [isize; 8] = [-10, -9, -8, -1, 1, 8, 9, 10];
        let mut bits = self.0;
        core::iter::from_fn(move || {
            let offset = *OFFSETS.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Square::from_index(centre.to_index().wrapping_add_signed(offset))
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
