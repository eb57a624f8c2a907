//! Making moves.

use core::hint::select_unpredictable;

use super::{Position, keys};
use crate::{
    Bitboard, IllegalMove, Move, Piece, PieceType, Square,
    attacks::{between, ray_through, reach},
};

/// What a move does, in one shape for moves, captures and drops, so that nothing branches on which
/// it is.
#[derive(Clone, Copy)]
pub(crate) struct Effect {
    /// For a drop, the destination.
    pub from: Square,
    pub to: Square,
    /// What leaves `from`: nothing, for a drop.
    lifted: Option<Piece>,
    /// What then stands on `to`.
    pub placed: Piece,
    captured: Option<Piece>,
    /// The raw number of the type that enters or leaves the hand, or 0.
    hand_slot: usize,
    hand_change: i64,
}

impl Position {
    /// # Panics
    ///
    /// If the move leaves no piece on its destination: there is none to move, or it cannot promote.
    #[inline(always)]
    pub(crate) fn effect(&self, mv: Move) -> Effect {
        let to = mv.to();
        let is_drop = mv.from().is_none();
        let from = select_unpredictable(is_drop, Some(to), mv.from()).unwrap_or(to);
        let (lifted, captured) = (self.piece_at(from), self.piece_at(to));
        let dropped = usize::from(mv.raw() >> 7) % 8;
        let placed = select_unpredictable(
            is_drop,
            dropped + PieceType::COUNT * self.side_to_move().to_index(),
            lifted.map_or(0, Piece::to_index) | (usize::from(mv.is_promotion()) * 8),
        );
        Effect {
            from,
            to,
            lifted,
            placed: Piece::from_index(placed).expect("the move is illegal in this position"),
            captured,
            hand_slot: select_unpredictable(
                is_drop,
                dropped,
                captured.map_or(0, Piece::to_index) % 8,
            ),
            hand_change: select_unpredictable(is_drop, -1, 1),
        }
    }

    /// The board's key and the hands' key after a move.
    #[inline(always)]
    fn keys_after(&self, effect: &Effect) -> (u64, u64) {
        let board = keys::piece(effect.lifted, effect.from)
            ^ keys::piece(effect.captured, effect.to)
            ^ keys::piece(Some(effect.placed), effect.to);
        let hand = keys::held(self.side_to_move(), effect.hand_slot)
            .wrapping_mul(effect.hand_change as u64);
        (self.board_key ^ board ^ keys::WHITE_TO_MOVE, self.hand_key.wrapping_add(hand))
    }

    /// The [`key`](Self::key) that the position has after a legal move, for fetching a hash entry
    /// before making the move.
    ///
    /// # Panics
    ///
    /// An illegal move gives nonsense or a panic.
    #[inline]
    #[must_use]
    pub fn key_after(&self, mv: Move) -> u64 {
        let (board, hand) = self.keys_after(&self.effect(mv));
        board ^ hand
    }

    /// Whether a legal move checks the other king.
    ///
    /// # Panics
    ///
    /// An illegal move gives nonsense or a panic.
    #[inline]
    #[must_use]
    pub fn gives_check(&self, mv: Move) -> bool {
        self.checkers_after(&self.effect(mv)).any()
    }

    /// The pieces that check the other king once a move is made.
    #[inline(always)]
    fn checkers_after(&self, &Effect { from, to, placed, .. }: &Effect) -> Bitboard {
        let us = self.side_to_move();
        let king = self.king_square(!us);
        // Most moves neither aim at the king nor leave a line that a slider is on.
        let direct = reach(placed.inverse(), king) & to;
        let behind =
            ray_through(king, from) & self.bitboards.sliders() & self.bitboards.color_pieces(us);
        match king {
            Some(king) if (direct | behind).any() => self.unblocked(king, direct, behind, from, to),
            _ => Bitboard::EMPTY,
        }
    }

    #[inline]
    fn unblocked(
        &self,
        king: Square,
        direct: Bitboard,
        behind: Bitboard,
        from: Square,
        to: Square,
    ) -> Bitboard {
        let occupied = self.bitboards.occupied().without(from) | to;
        let discovered =
            (behind & self.bitboards.snipers(self.side_to_move(), Some(king))).without(from);
        let mut checkers = Bitboard::EMPTY;
        for square in direct | discovered {
            let is_blocked = between(king, square).intersects(occupied);
            checkers |= select_unpredictable(is_blocked, Bitboard::EMPTY, square.into());
        }
        checkers
    }

    /// Makes a move that is known to be legal, such as one from [`legal_moves`](Self::legal_moves).
    ///
    /// # Panics
    ///
    /// After an illegal move this or any later call may panic or give nonsense, but never undefined
    /// behaviour.
    #[inline]
    pub fn play_unchecked(&mut self, mv: Move) {
        let us = self.side_to_move();
        let effect = self.effect(mv);
        let Effect { from, to, placed, captured, .. } = effect;
        self.checkers = self.checkers_after(&effect);
        (self.board_key, self.hand_key) = self.keys_after(&effect);
        self.bitboards.play(from, to, placed, captured);
        self.setup.board[from] = None;
        self.setup.board[to] = Some(placed);
        let hand = &mut self.setup.hands[us.to_index()];
        *hand = hand.adjusted(effect.hand_slot, effect.hand_change);
        let king = &mut self.kings[us.to_index()];
        *king = select_unpredictable(placed.piece_type() == PieceType::KING, Some(to), *king);
        self.pass_turn();
    }

    #[inline]
    fn pass_turn(&mut self) {
        self.setup.side_to_move = !self.setup.side_to_move;
        self.setup.move_number = self.setup.move_number.saturating_add(1);
    }

    /// The position after a move that is known to be legal. See
    /// [`play_unchecked`](Self::play_unchecked).
    #[inline]
    pub fn after_unchecked(&self, mv: Move) -> Self {
        let mut next = *self;
        next.play_unchecked(mv);
        next
    }

    /// Makes a move.
    ///
    /// # Errors
    ///
    /// The rule that the move breaks. The position is then unchanged.
    #[inline]
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.check_move(mv).map(|()| self.play_unchecked(mv))
    }

    /// The position after a move.
    ///
    /// # Errors
    ///
    /// The rule that the move breaks.
    #[inline]
    pub fn after(&self, mv: Move) -> Result<Self, IllegalMove> {
        self.check_move(mv).map(|()| self.after_unchecked(mv))
    }

    /// The position after passing the turn, or `None` in check.
    #[inline]
    #[must_use]
    pub fn after_null_move(&self) -> Option<Self> {
        let mut next = *self;
        next.board_key ^= keys::WHITE_TO_MOVE;
        next.pass_turn();
        (!self.in_check()).then_some(next)
    }
}
