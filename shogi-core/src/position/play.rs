//! Making moves.

use core::hint::select_unpredictable;

use super::{Position, keys};
use crate::{
    Bitboard, IllegalMove, Move, Piece, PieceType, Square,
    attacks::{attacks_on_empty_board, between, ray_through},
    in_place::in_place,
};

/// What a move does, in one shape for moves, captures and drops.
#[derive(Clone, Copy)]
pub(crate) struct Effect {
    pub from: Option<Square>,
    pub to: Square,
    /// What then stands on `to`.
    pub placed: Piece,
    captured: Option<Piece>,
    /// The change in the board's key.
    board_change: u64,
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
        let (from, to) = (mv.from(), mv.to());
        let (placed, captured, lifted_key, hand_slot, hand_change);
        if let Some(from) = from {
            let lifted = self.piece_at(from);
            placed = Piece::index_of(lifted) | (usize::from(mv.is_promotion()) * 8);
            captured = self.piece_at(to);
            lifted_key = keys::piece(lifted, from);
            (hand_slot, hand_change) = (Piece::index_of(captured) % 8, 1);
        } else {
            (hand_slot, hand_change) = (usize::from(mv.raw() >> 7) % 8, -1);
            placed = hand_slot + PieceType::COUNT * self.side_to_move().to_index();
            (captured, lifted_key) = (None, 0);
        }
        let placed = Piece::from_index(placed).expect("the move is illegal in this position");
        let board_change = lifted_key
            ^ keys::piece(captured, to)
            ^ keys::piece(Some(placed), to)
            ^ keys::WHITE_TO_MOVE;
        Effect { from, to, placed, captured, board_change, hand_slot, hand_change }
    }

    /// The board's key and the hands' key after a move.
    #[inline(always)]
    fn keys_after(&self, effect: &Effect) -> (u64, u64) {
        let hand_change = keys::held(self.side_to_move(), effect.hand_slot)
            .wrapping_mul(effect.hand_change as u64);
        (self.board_key ^ effect.board_change, self.hand_key.wrapping_add(hand_change))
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
    #[inline(always)]
    #[must_use]
    pub fn gives_check(&self, mv: Move) -> bool {
        self.checkers_after(&self.effect(mv)).any()
    }

    /// The pieces that check the other king once a move is made.
    #[inline(always)]
    fn checkers_after(&self, &Effect { from, to, placed, .. }: &Effect) -> Bitboard {
        let (us, board) = (self.side_to_move(), &self.bitboards);
        let Some(king) = self.king_square(!us) else { return Bitboard::EMPTY };
        let mut checkers = Bitboard::EMPTY;
        // Most moves neither aim at the king nor leave a line that a slider is on.
        if attacks_on_empty_board(placed, to, king) {
            checkers =
                Bitboard::from(to).unless((between(king, to) & board.occupied()).without(from));
        }
        if let Some(from) = from {
            let behind =
                (board.snipers(us, Some(king)) & ray_through(Some(king), from)).without(from);
            for sniper in behind {
                checkers |= Bitboard::from(sniper)
                    .unless(between(king, sniper) & (board.occupied() ^ from | to));
            }
        }
        checkers
    }

    /// Makes a move that is known to be legal, such as one from [`legal_moves`](Self::legal_moves).
    ///
    /// # Panics
    ///
    /// After an illegal move this or any later call may panic or give nonsense, but never undefined
    /// behaviour.
    pub fn play_unchecked(&mut self, mv: Move) {
        let effect = self.effect(mv);
        self.apply(&effect, self.checkers_after(&effect));
    }

    #[inline(always)]
    fn apply(&mut self, effect: &Effect, checkers: Bitboard) {
        let (us, &Effect { from, to, placed, captured, .. }) = (self.side_to_move(), effect);
        self.checkers = checkers;
        (self.board_key, self.hand_key) = self.keys_after(effect);
        self.bitboards.play(from, to, placed, captured);
        self.setup.board[from.unwrap_or(to)] = None;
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
    pub fn after_unchecked(&self, mv: Move) -> Self {
        // Reading from `self` lets the work start before the copy is done.
        in_place(
            || *self,
            |next| {
                let effect = self.effect(mv);
                next.apply(&effect, self.checkers_after(&effect));
            },
        )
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
