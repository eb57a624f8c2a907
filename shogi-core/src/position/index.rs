//! From a set-up to a position, with no branch on what stands where.

use shogi_notation::{Color, IllegalPosition, Piece, PieceType, Setup, Square, const_for};

use super::{Position, keys};
use crate::{attacks::promotion::may_stand, bitboard::Bitboard, board::BitboardSet};

impl Position {
    /// The position with this set-up: `TryFrom<Setup>`, but also in a `const`.
    ///
    /// # Errors
    ///
    /// The first rule that the set-up breaks.
    #[inline]
    pub const fn from_setup(setup: &Setup) -> Result<Self, IllegalPosition> {
        let position = Self::from_setup_unchecked(setup);
        if position.is_valid() { Ok(position) } else { Err(position.broken_placement()) }
    }

    /// [`from_setup`](Self::from_setup) with another kind of error, which a `const` cannot make.
    #[inline(always)]
    pub(crate) fn validated<E>(
        setup: &Setup,
        error: impl FnOnce(IllegalPosition) -> E,
    ) -> Result<Self, E> {
        let position = Self::from_setup_unchecked(setup);
        if position.is_valid() { Ok(position) } else { Err(error(position.broken_placement())) }
    }

    /// Derives everything that moves then keep up to date.
    pub(crate) const fn from_setup_unchecked(setup: &Setup) -> Self {
        let bitboards = BitboardSet::of(setup);
        let kings = bitboards.family(PieceType::KING);
        let mut position = Self {
            bitboards,
            checkers: Bitboard::EMPTY,
            setup: *setup,
            board_key: keys::board::<false>(setup),
            hand_key: keys::hands(setup.hands),
            kings: [
                kings.and(bitboards.color_pieces(Color::BLACK)).lsb(),
                kings.and(bitboards.color_pieces(Color::WHITE)).lsb(),
            ],
        };
        position.checkers = position.attackers_of_king(setup.side_to_move);
        position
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
        let (board, mut is_valid) = (&self.bitboards, true);
        const_for!(piece_type in PieceType::IN_HAND => {
            let on_board = board.family(piece_type).count();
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
        const fn turn(king: Option<Square>) -> Option<Square> {
            if let Some(king) = king { Some(king.inverse()) } else { None }
        }
        let setup = self.setup.inverse();
        Self {
            bitboards: self.bitboards.inverse(),
            checkers: if self.in_check() { self.checkers.inverse() } else { Bitboard::EMPTY },
            board_key: keys::board::<false>(&setup),
            hand_key: keys::hands(setup.hands),
            setup,
            kings: [turn(self.kings[1]), turn(self.kings[0])],
        }
    }

    /// The position mirrored left to right.
    #[doc(alias = "mirror", alias = "左右反転")]
    pub const fn horizontal_flip(&self) -> Self {
        const fn mirror(king: Option<Square>) -> Option<Square> {
            if let Some(king) = king { Some(king.horizontal_flip()) } else { None }
        }
        Self {
            bitboards: self.bitboards.horizontal_flip(),
            checkers: if self.in_check() {
                self.checkers.horizontal_flip()
            } else {
                Bitboard::EMPTY
            },
            board_key: keys::board::<true>(&self.setup),
            hand_key: self.hand_key,
            setup: self.setup.horizontal_flip(),
            kings: [mirror(self.kings[0]), mirror(self.kings[1])],
        }
    }
}
