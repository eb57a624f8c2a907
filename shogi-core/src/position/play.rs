//! Making moves.

use core::hint::select_unpredictable;

use shogi_notation::{
    Hand, IllegalMove, Move, Piece, PieceType, Square,
    internal::{Family, adjusted, placed_by},
};

use super::{Position, keys};
use crate::{
    attacks::{attacks_on_empty_board, between, ray_through},
    bitboard::Bitboard,
    in_place::in_place,
};

/// What a move changes, for updating an evaluation or a network's inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "DirtyPiece")]
pub struct MoveDelta {
    /// Where the piece is lifted from, or `None` for the hand.
    pub from: Option<Square>,
    /// Where it is placed.
    pub to: Square,
    /// The piece before any promotion.
    pub lifted: Piece,
    /// The piece after it.
    pub placed: Piece,
    /// What stood on `to`.
    pub captured: Option<Piece>,
    /// The type that enters or leaves the mover's hand, and its new count there.
    pub hand: Option<(PieceType, u8)>,
}

/// What a move does, in one shape for moves, captures and drops.
#[derive(Clone, Copy)]
pub(crate) struct Effect {
    pub from: Option<Square>,
    pub to: Square,
    /// What then stands on `to`.
    pub placed: Piece,
    captured: Option<Piece>,
    /// The keys of the pieces that leave their squares.
    removed_keys: u64,
    /// What enters or leaves the hand.
    hand_slot: Family,
    hand_change: i64,
}

impl Position {
    /// Passes a move's effect to `then`, which is thus compiled once for drops and once for the rest.
    ///
    /// # Panics
    ///
    /// If the move leaves no piece on its destination: there is none to move, or it cannot promote.
    #[inline(always)]
    pub(crate) fn with_effect<T>(&self, mv: Move, then: impl FnOnce(&Effect) -> T) -> T {
        const ILLEGAL: &str = "the move is illegal in this position";
        let (from, to) = (mv.from(), mv.to());
        if let Some(origin) = from {
            let (lifted, captured) = (self.piece_at(origin), self.piece_at(to));
            let placed = Family::promote_if(lifted, mv.is_promotion()).expect(ILLEGAL);
            let removed_keys = keys::piece(lifted, origin) ^ keys::piece(captured, to);
            let hand_slot = Family::of(captured);
            then(&Effect { from, to, placed, captured, removed_keys, hand_slot, hand_change: 1 })
        } else {
            let dropped = mv.dropped().expect(ILLEGAL);
            let (hand_slot, placed) =
                (Family::of_type(dropped), Piece::new(self.side_to_move(), dropped));
            then(&Effect {
                from,
                to,
                placed,
                captured: None,
                removed_keys: 0,
                hand_slot,
                hand_change: -1,
            })
        }
    }

    /// The board's key and the hands' key after a move.
    #[inline(always)]
    fn keys_after(&self, effect: &Effect) -> (u64, u64) {
        let hand_change = keys::held(self.side_to_move(), effect.hand_slot)
            .wrapping_mul(effect.hand_change as u64);
        let board_change =
            effect.removed_keys ^ keys::piece(Some(effect.placed), effect.to) ^ keys::WHITE_TO_MOVE;
        (self.board_key ^ board_change, self.hand_key.wrapping_add(hand_change))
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
        let (board, hand) = self.with_effect(mv, |effect| self.keys_after(effect));
        board ^ hand
    }

    /// The [`board_key`](Self::board_key) after a legal move. An illegal one gives nonsense or a panic.
    #[inline]
    #[must_use]
    pub fn board_key_after(&self, mv: Move) -> u64 {
        // A solver asks this of every move, so it takes no branch: a drop lifts nothing from its square.
        let (to, us) = (mv.to(), self.side_to_move());
        let from = select_unpredictable(mv.from().is_some(), mv.from(), Some(to)).unwrap_or(to);
        let lifted = self.piece_at(from);
        let placed = placed_by(mv, lifted, us);
        let removed = keys::piece(lifted, from) ^ keys::piece(self.piece_at(to), to);
        self.board_key ^ removed ^ keys::piece(placed, to) ^ keys::WHITE_TO_MOVE
    }

    #[cfg(feature = "std")]
    #[inline]
    pub(crate) fn board_key_after_null_move(&self) -> u64 {
        self.board_key ^ keys::WHITE_TO_MOVE
    }

    /// The mover's hand after a legal move. An illegal one gives nonsense or a panic.
    #[inline]
    #[must_use]
    pub fn hand_after(&self, mv: Move) -> Hand {
        self.with_effect(mv, |it| {
            adjusted(self.hand(self.side_to_move()), it.hand_slot, it.hand_change)
        })
    }

    /// What a legal move changes. An illegal one gives nonsense or a panic.
    ///
    /// ```
    /// # use shogi_core::{Piece, PieceType, game, mv};
    /// let delta = game!(7六歩 3四歩).end().delta(mv!(8h2b+));
    /// assert_eq!((delta.lifted, delta.placed), (Piece::BLACK_BISHOP, Piece::BLACK_HORSE));
    /// assert_eq!((delta.captured, delta.hand), (Some(Piece::WHITE_BISHOP), Some((PieceType::BISHOP, 1))));
    /// ```
    #[inline]
    #[must_use]
    pub fn delta(&self, mv: Move) -> MoveDelta {
        let Effect { from, to, placed, captured, hand_slot, .. } = self.with_effect(mv, |&it| it);
        let lifted = from.and_then(|from| self.piece_at(from)).unwrap_or(placed);
        let hand = PieceType::from_index(hand_slot.to_index())
            .map(|it| (it, self.hand_after(mv).count(it)));
        MoveDelta { from, to, lifted, placed, captured, hand }
    }

    /// Whether a legal move checks the other king.
    ///
    /// # Panics
    ///
    /// An illegal move gives nonsense or a panic.
    #[inline(always)]
    #[must_use]
    pub fn gives_check(&self, mv: Move) -> bool {
        self.with_effect(
            mv,
            #[inline(always)]
            |effect| self.checks_directly(effect) || self.discovered_checker(effect).is_some(),
        )
    }

    /// The pieces that check the other king once a move is made.
    #[inline(always)]
    fn checkers_after(&self, effect: &Effect) -> Bitboard {
        Bitboard::from(self.checks_directly(effect).then_some(effect.to))
            | Bitboard::from(self.discovered_checker(effect))
    }

    /// The origin cannot be in the way: a slider that moved away along the line was already blocked.
    #[inline(always)]
    fn checks_directly(&self, &Effect { to, placed, .. }: &Effect) -> bool {
        self.king_square(!self.side_to_move()).is_some_and(|king| {
            attacks_on_empty_board(placed, to, king)
                && !between(king, to).intersects(self.bitboards.occupied())
        })
    }

    #[inline(always)]
    fn discovered_checker(&self, &Effect { from, to, .. }: &Effect) -> Option<Square> {
        let (us, board) = (self.side_to_move(), &self.bitboards);
        let (from, king) = (from?, self.king_square(!us)?);
        let behind = (board.snipers(us, king) & ray_through(Some(king), from)).without(from);
        behind
            .iter()
            .find(|&sniper| !between(king, sniper).intersects(board.occupied() ^ from | to))
    }

    /// Makes a move that is known to be legal, such as one from [`legal_moves`](Self::legal_moves).
    ///
    /// # Panics
    ///
    /// After an illegal move this or any later call may panic or give nonsense, but never undefined
    /// behaviour.
    #[doc(alias = "do_move", alias = "push", alias = "apply_move")]
    pub fn play_unchecked(&mut self, mv: Move) {
        let effect = self.with_effect(mv, |&effect| effect);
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
        *hand = adjusted(*hand, effect.hand_slot, effect.hand_change);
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
        // Reading from `self` lets the work start before the copy is done. Working out every field
        // whole, to spare the next move's copy its wait for these narrow stores, takes longer.
        in_place(
            || *self,
            move |next| {
                self.with_effect(
                    mv,
                    #[inline(always)]
                    |effect| next.apply(effect, self.checkers_after(effect)),
                )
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
        self.check_move(mv)?;
        self.play_unchecked(mv);
        Ok(())
    }

    /// The position after a move.
    ///
    /// # Errors
    ///
    /// The rule that the move breaks.
    #[inline(always)]
    pub fn after(&self, mv: Move) -> Result<Self, IllegalMove> {
        let mut next = *self;
        next.play(mv)?;
        Ok(next)
    }

    /// The position after passing the turn, or `None` in check.
    #[inline]
    #[must_use]
    #[doc(alias = "do_null_move", alias = "push_pass", alias = "パス")]
    pub fn after_null_move(&self) -> Option<Self> {
        let mut next = *self;
        next.board_key ^= keys::WHITE_TO_MOVE;
        next.pass_turn();
        (!self.in_check()).then_some(next)
    }
}
