//! From a set-up to a position, with no branch on what stands where.

use shogi_notation::{
    Color, File, IllegalPosition, Piece, PieceType, Rank, Setup, const_for, internal::Family,
};

use super::{Position, keys};
use crate::{
    attacks::promotion::may_stand,
    bitboard::Bitboard,
    board::{BitboardSet, PLANES},
};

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

/// One in the byte of a piece's family.
static TALLY: [u64; Piece::COUNT] = {
    let mut table = [0; Piece::COUNT];
    const_for!(piece in Piece::ALL => {
        table[piece.to_index()] = 1 << (u8::BITS as usize * Family::of(Some(piece)).to_index());
    });
    table
};

impl Position {
    /// The position with this set-up: `TryFrom<Setup>`, but also in a `const`.
    ///
    /// # Errors
    ///
    /// The first rule that the set-up breaks.
    #[inline]
    pub const fn from_setup(setup: &Setup) -> Result<Self, IllegalPosition> {
        let position = Self::index(setup);
        if position.is_valid() { Ok(position) } else { Err(position.broken_placement()) }
    }

    /// Derives everything that moves then keep up to date.
    pub(crate) const fn index(setup: &Setup) -> Self {
        let mut position = Self::index_board(setup);
        position.checkers = position.attackers_of_king(setup.side_to_move);
        position
    }

    /// [`index`](Self::index) but for the checkers.
    #[inline(always)]
    const fn index_board(setup: &Setup) -> Self {
        let (mut planes, mut board_key) = ([0_u128; PLANES], keys::turn(setup.side_to_move));
        // Unrolled, every table's address and every shift is a constant.
        macro_rules! unrolled {
            ($index:ident in [$($value:literal)+] $body:block) => { $({ let $index: usize = $value; $body })+ };
        }
        unrolled!(file in [0 1 2 3 4 5 6 7 8] {
            let mut fields = 0;
            unrolled!(rank in [0 1 2 3 4 5 6 7 8] {
                let square = Rank::COUNT * file + rank;
                let piece = Piece::index_of(setup.board.as_array()[square]);
                fields |= SPREAD[rank][piece];
                board_key ^= keys::KEYS[square][piece];
            });
            unrolled!(plane in [0 1 2 3 4] {
                let ranks = fields >> (Rank::COUNT * plane) & ((1 << Rank::COUNT) - 1);
                planes[plane] |= (ranks as u128) << (Rank::COUNT * file);
            });
        });
        const { assert!(PLANES == 5 && File::COUNT == 9) };
        let bitboards = BitboardSet::from_planes(planes);
        let kings = bitboards.family(PieceType::KING);
        Self {
            bitboards,
            checkers: Bitboard::EMPTY,
            setup: *setup,
            board_key,
            hand_key: keys::hands(setup.hands),
            kings: [
                kings.and(bitboards.color_pieces(Color::BLACK)).lsb(),
                kings.and(bitboards.color_pieces(Color::WHITE)).lsb(),
            ],
        }
    }

    #[inline(always)]
    const fn attackers_of_king(&self, color: Color) -> Bitboard {
        match self.king_square(color) {
            Some(king) => self.bitboards.attackers(color.flip(), king, self.bitboards.occupied()),
            None => Bitboard::EMPTY,
        }
    }

    /// Whether the referee would accept the set-up.
    const fn is_valid(&self) -> bool {
        let (board, mut tally, mut is_valid) = (&self.bitboards, 0, true);
        const_for!(piece in *self.setup.board.as_array() => { tally += TALLY[Piece::index_of(piece)]; });
        const_for!(piece_type in PieceType::IN_HAND => {
            let on_board = tally.to_le_bytes()[Family::of_type(piece_type).to_index()] as u32;
            let held = self.hand(Color::BLACK).count(piece_type) + self.hand(Color::WHITE).count(piece_type);
            is_valid &= on_board + held as u32 <= piece_type.count_in_set() as u32;
        });
        let mut offenders = self.attackers_of_king(self.side_to_move().flip());
        const_for!(color in Color::ALL => {
            const_for!(piece_type in [PieceType::PAWN, PieceType::LANCE, PieceType::KNIGHT] => {
                offenders = offenders.or(board.pieces_for(piece_type, color).and_not(may_stand(Piece::new(color, piece_type))));
            });
            is_valid &= !board.pieces_for(PieceType::PAWN, color).has_double_pawn() & !board.pieces_for(PieceType::KING, color).more_than_one();
        });
        is_valid & offenders.is_empty()
    }

    /// Why the set-up is not valid. Only the referee's rules of placement can run in a `const`.
    #[cold]
    const fn broken_placement(&self) -> IllegalPosition {
        let color = self.side_to_move().flip();
        match (
            self.setup.validate_placement(),
            self.king_square(color),
            self.attackers_of_king(color).lsb(),
        ) {
            (Err(reason), ..) => reason,
            (_, Some(king), Some(checker)) => {
                IllegalPosition::OpponentInCheck { color, king, checker }
            }
            _ => panic!("the referee finds no fault"),
        }
    }

    /// The same position for the other side: the board turned round, and the colours, hands and turn
    /// swapped.
    #[doc(alias = "flipped", alias = "先後反転")]
    pub const fn inverse(&self) -> Self {
        let checkers = if self.in_check() { self.checkers.inverse() } else { Bitboard::EMPTY };
        Self { checkers, ..Self::index_board(&self.setup.inverse()) }
    }

    /// The position mirrored left to right.
    #[doc(alias = "mirror", alias = "左右反転")]
    pub const fn horizontal_flip(&self) -> Self {
        let checkers =
            if self.in_check() { self.checkers.horizontal_flip() } else { Bitboard::EMPTY };
        Self { checkers, ..Self::index_board(&self.setup.horizontal_flip()) }
    }
}
