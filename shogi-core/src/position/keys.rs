//! Zobrist keys. Users store them, so the numbers here must never change.
//!
//! The board's key is the XOR of a number for each piece on its square, and one for White's turn.
//! The hands' key is the sum of a number for each piece held.

use shogi_notation::{
    Color, File, Hand, Piece, PieceType, Rank, Setup, Square, const_for, internal::Family,
};

/// The `index`th output of SplitMix64 from seed 0.
const fn random(index: usize) -> u64 {
    let mut z = (index as u64 + 1).wrapping_mul(11_400_714_819_323_198_485);
    z = (z ^ z >> 30).wrapping_mul(13_787_848_793_156_543_929);
    z = (z ^ z >> 27).wrapping_mul(10_723_151_780_598_845_931);
    z ^ z >> 31
}

/// The slot after the squares is for a piece in hand.
const IN_HAND: usize = Square::COUNT;

/// By slot and then by the piece's number. An empty square and a king in hand are zero.
static KEYS: [[u64; Piece::COUNT]; IN_HAND + 1] = {
    let mut keys = [[0; Piece::COUNT]; IN_HAND + 1];
    const_for!(piece in Piece::ALL => {
        let (number, slots) = (piece.to_index(), IN_HAND + piece.piece_type().is_droppable() as usize);
        let mut slot = 0;
        while slot < slots {
            keys[slot][number] = random(number * (IN_HAND + 1) + slot);
            slot += 1;
        }
    });
    keys
};

pub(super) const WHITE_TO_MOVE: u64 = random(0);

/// The board's key, or with `FLIPPED` that of its mirror image.
///
/// Out of line, the loops unroll to two instructions a square. Inlined, the board is taken apart first.
#[inline(never)]
pub(super) const fn board<const FLIPPED: bool>(setup: &Setup) -> u64 {
    let (mut key, mut file) = (WHITE_TO_MOVE * setup.side_to_move.raw() as u64, 0);
    let (pieces, keys) = (
        setup.board.as_array().as_chunks::<{ Rank::COUNT }>().0,
        KEYS.as_chunks::<{ Rank::COUNT }>().0,
    );
    while file < File::COUNT {
        let (keys, mut rank) = (&keys[if FLIPPED { File::COUNT - 1 - file } else { file }], 0);
        while rank < Rank::COUNT {
            key ^= keys[rank][Piece::index_of(pieces[file][rank])];
            rank += 1;
        }
        file += 1;
    }
    key
}

#[inline]
pub(super) const fn piece(piece: Option<Piece>, square: Square) -> u64 {
    KEYS[square.to_index()][Piece::index_of(piece)]
}

/// The number for one piece in a hand, by its family; zero for kings.
#[inline]
pub(super) const fn held(color: Color, family: Family) -> u64 {
    KEYS[IN_HAND][color.to_index() * PieceType::COUNT + family.to_index()]
}

#[inline]
pub(super) const fn hands(hands: [Hand; Color::COUNT]) -> u64 {
    let mut key = 0_u64;
    const_for!(color in Color::ALL => {
        const_for!(piece_type in PieceType::IN_HAND => {
            let count = hands[color.to_index()].count(piece_type) as u64;
            key = key.wrapping_add(held(color, Family::of_type(piece_type)).wrapping_mul(count));
        });
    });
    key
}
