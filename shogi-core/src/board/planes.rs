//! A whole board at once, by way of five bit planes and with no branch on what stands where.

use shogi_notation::{Color, File, Piece, Rank, Setup, const_for, internal::Family};

use super::BitboardSet;
use crate::bitboard::Bitboard;

/// How many bits tell all pieces apart, from each other and from none.
const PLANES: usize = 5;

/// A piece's [planes](BitboardSet::planes_of), each as its rank's bit in a field of nine. Adding up a
/// file's pieces gives that file of every plane at once.
static SPREAD: [[u64; Piece::COUNT]; Rank::COUNT] = {
    let mut table = [[0; Piece::COUNT]; Rank::COUNT];
    const_for!(piece in Piece::ALL => {
        let (planes, mut plane) = (BitboardSet::planes_of(piece), 0);
        while plane < PLANES {
            const_for!(rank in Rank::ALL => {
                table[rank.to_index()][piece.to_index()] |= (planes[plane] as u64) << (Rank::COUNT * plane + rank.to_index());
            });
            plane += 1;
        }
    });
    table
};

impl BitboardSet {
    /// The three bits of a piece's family, whether it is promoted or a king, and whether it is White's.
    const fn planes_of(piece: Piece) -> [bool; PLANES] {
        let (family, piece_type) = (Family::of(Some(piece)).to_index(), piece.piece_type());
        [
            family & 1 != 0,
            family & 2 != 0,
            family & 4 != 0,
            Family::is_promoted_or_king(piece_type),
            matches!(piece.color(), Color::WHITE),
        ]
    }

    /// The board whose pieces have each of their [planes](Self::planes_of) on these squares.
    #[inline(always)]
    const fn from_planes([one, two, four, promoted_or_king, white]: [Bitboard; PLANES]) -> Self {
        const fn split(squares: Bitboard, plane: Bitboard) -> [Bitboard; 2] {
            [squares.and_not(plane), squares.and(plane)]
        }
        let occupied = one.or(two).or(four).or(promoted_or_king);
        let [low, high] = split(occupied, four);
        let ([a, b], [c, d]) = (split(low, two), split(high, two));
        let [[a, b], [c, d], [e, f], [g, h]] =
            [split(a, one), split(b, one), split(c, one), split(d, one)];

        Self {
            by_family: [a, b, c, d, e, f, g, h],
            promoted_or_king,
            by_color: split(occupied, white),
        }
    }

    #[inline(always)]
    const fn planes(&self) -> [Bitboard; PLANES] {
        let [_, b, c, d, e, f, g, h] = self.by_family;
        [
            b.or(d).or(f).or(h),
            c.or(d).or(g).or(h),
            e.or(f).or(g).or(h),
            self.promoted_or_king,
            self.by_color[1],
        ]
    }

    #[inline(always)]
    pub(crate) const fn of(setup: &Setup) -> Self {
        let files = setup.board.as_array().as_chunks::<{ Rank::COUNT }>().0;
        let (mut fields, mut file) = ([0; File::COUNT], 0);
        while file < File::COUNT {
            let mut rank = 0;
            while rank < Rank::COUNT {
                fields[file] |= SPREAD[rank][Piece::index_of(files[file][rank])];
                rank += 1;
            }
            file += 1;
        }
        Self::from_planes([
            Bitboard::from_files(&fields, 0),
            Bitboard::from_files(&fields, 1),
            Bitboard::from_files(&fields, 2),
            Bitboard::from_files(&fields, 3),
            Bitboard::from_files(&fields, 4),
        ])
    }

    /// The board turned round, with the colours swapped.
    #[inline(always)]
    pub(crate) const fn inverse(&self) -> Self {
        let ([a, b, c, d, _], black) = (self.planes(), self.by_color[0]);
        Self::from_planes([a.inverse(), b.inverse(), c.inverse(), d.inverse(), black.inverse()])
    }

    #[inline(always)]
    pub(crate) const fn horizontal_flip(&self) -> Self {
        let [a, b, c, d, e] = self.planes();
        Self::from_planes([
            a.horizontal_flip(),
            b.horizontal_flip(),
            c.horizontal_flip(),
            d.horizontal_flip(),
            e.horizontal_flip(),
        ])
    }
}
