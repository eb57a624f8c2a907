//! Making moves.

use core::hint::select_unpredictable;

use shogi_notation::{
    Color, Hand, IllegalMove, Move, Piece, PieceType, Square, const_for,
    internal::{Family, HandChange, placed_by, vacated_by},
};

use super::{Position, keys};
use crate::{
    attacks::{attacks_on_empty_board, between, ray_beyond},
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

/// What a move does, in one shape for moves, captures and drops, so that nothing branches on which.
#[derive(Clone, Copy)]
pub(crate) struct Effect {
    /// The origin, or a drop's destination.
    pub vacated: Square,
    pub to: Square,
    /// What stood on `vacated`: nothing, for a drop.
    pub lifted: Option<Piece>,
    /// What then stands on `to`.
    pub placed: Piece,
    pub captured: Option<Piece>,
}

/// What a move adds to the mover's hand and to the hands' key, by the mover and by the piece that it
/// drops (its own) or captures (the other side's).
static HAND_CHANGES: [[(HandChange, u64); Piece::COUNT]; Color::COUNT] = {
    let mut table = [[(HandChange::new(Family::of(None), 1), 0); _]; _];
    const_for!(mover in Color::ALL => {
        const_for!(piece in Piece::ALL => {
            let count = if piece.color().raw() == mover.raw() { -1 } else { 1 };
            let family = Family::of(Some(piece));
            table[mover.to_index()][piece.to_index()] =
                (HandChange::new(family, count), keys::held(mover, family).wrapping_mul(count as u64));
        });
    });
    table
};

impl Effect {
    /// The piece that is dropped or captured.
    #[inline(always)]
    fn handled(&self) -> Option<Piece> {
        select_unpredictable(self.lifted.is_none(), Some(self.placed), self.captured)
    }

    #[inline(always)]
    fn board_key_change(&self) -> u64 {
        keys::piece(self.lifted, self.vacated)
            ^ keys::piece(self.captured, self.to)
            ^ keys::piece(Some(self.placed), self.to)
            ^ keys::WHITE_TO_MOVE
    }
}

impl Position {
    /// What a legal move does.
    #[inline(always)]
    pub(crate) fn effect(&self, mv: Move) -> Effect {
        let (vacated, to) = (vacated_by(mv), mv.to());
        let (lifted, captured) = (self.piece_at(vacated), self.piece_at(to));
        Effect { vacated, to, lifted, placed: placed_by(mv, lifted, self.side_to_move()), captured }
    }

    /// The mover's hand and the hands' key after a move.
    #[inline(always)]
    fn hand_and_key_after(&self, effect: &Effect, us: Color) -> (Hand, u64) {
        let (change, key) = HAND_CHANGES[us.to_index()][Piece::index_of(effect.handled())];
        (change.apply(self.hand(us)), self.hand_key.wrapping_add(key))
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
        self.board_key_after(mv) ^ self.hand_and_key_after(&self.effect(mv), self.side_to_move()).1
    }

    /// The [`board_key`](Self::board_key) after a legal move. An illegal one gives nonsense or a panic.
    #[inline]
    #[must_use]
    pub fn board_key_after(&self, mv: Move) -> u64 {
        self.board_key ^ self.effect(mv).board_key_change()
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
        self.hand_and_key_after(&self.effect(mv), self.side_to_move()).0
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
        let effect @ Effect { to, lifted, placed, captured, .. } = self.effect(mv);
        let hand = PieceType::from_index(Family::of(effect.handled()).to_index())
            .map(|it| (it, self.hand_after(mv).count(it)));
        MoveDelta { from: mv.from(), to, lifted: lifted.unwrap_or(placed), placed, captured, hand }
    }

    /// Whether a legal move checks the other king.
    ///
    /// # Panics
    ///
    /// An illegal move gives nonsense or a panic.
    #[inline(always)]
    #[must_use]
    pub fn gives_check(&self, mv: Move) -> bool {
        let (us, effect) = (self.side_to_move(), self.effect(mv));
        let Some(king) = self.king_square(!us) else { return false };
        // Most positions have no sniper. Asked first, that is found out once for a loop over moves.
        let has_snipers = self.bitboards.snipers(us, king).any();
        self.checks_directly(&effect, king)
            || has_snipers && self.discovered_checker(effect.vacated, effect.to, king).is_some()
    }

    /// The pieces that check the other king once a move is made.
    #[inline(always)]
    fn checkers_after(&self, effect: &Effect) -> Bitboard {
        // Out of line here, to spare registers; `gives_check` needs it inlined.
        #[cold]
        fn discovered(
            position: &Position,
            from: Square,
            to: Square,
            king: Square,
        ) -> Option<Square> {
            position.discovered_checker(from, to, king)
        }
        let (us, board) = (self.side_to_move(), &self.bitboards);
        let Some(king) = self.king_square(!us) else { return Bitboard::EMPTY };
        let mut checkers = Bitboard::EMPTY;
        if self.checks_directly(effect, king) {
            checkers = effect.to.into();
        }
        if ray_beyond(king, effect.vacated).intersects(board.sliders() & board.color_pieces(us)) {
            checkers |= Bitboard::from(discovered(self, effect.vacated, effect.to, king));
        }
        checkers
    }

    /// The origin cannot be in the way: a slider that moved away along the line was already blocked.
    #[inline(always)]
    fn checks_directly(&self, &Effect { to, placed, .. }: &Effect, king: Square) -> bool {
        attacks_on_empty_board(placed, to, king)
            && !between(king, to).intersects(self.bitboards.occupied())
    }

    #[inline(always)]
    fn discovered_checker(&self, from: Square, to: Square, king: Square) -> Option<Square> {
        let (us, board) = (self.side_to_move(), &self.bitboards);
        (board.snipers(us, king) & ray_beyond(king, from))
            .iter_sparse()
            .find(|&sniper| !between(king, sniper).intersects(board.occupied().without(from) | to))
    }

    /// Makes a move that is known to be legal, such as one from [`legal_moves`](Self::legal_moves).
    ///
    /// # Panics
    ///
    /// After an illegal move this or any later call may panic or give nonsense, but never undefined
    /// behaviour.
    #[doc(alias = "do_move", alias = "push", alias = "apply_move")]
    pub fn play_unchecked(&mut self, mv: Move) {
        let effect = self.effect(mv);
        self.checkers = self.checkers_after(&effect);
        self.apply(&effect, self.side_to_move());
    }

    #[inline(always)]
    fn apply(&mut self, effect: &Effect, us: Color) {
        let &Effect { vacated, to, placed, captured, .. } = effect;
        self.board_key ^= effect.board_key_change();
        (self.setup.hands[us.to_index()], self.hand_key) = self.hand_and_key_after(effect, us);
        self.bitboards.play(vacated, to, placed, captured, us);
        (self.setup.board[vacated], self.setup.board[to]) = (None, Some(placed));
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
            move |next| {
                let effect = self.effect(mv);
                next.apply(&effect, self.side_to_move());
                next.checkers = self.checkers_after(&effect);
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
