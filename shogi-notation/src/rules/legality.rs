//! Which moves are legal, and what they do.

use super::{IllegalMove, movement::reaches};
use crate::values::{Color, Move, Piece, PieceType, Rank, Setup, Square};

fn require(holds: bool, rule: IllegalMove) -> Result<(), IllegalMove> {
    if holds { Ok(()) } else { Err(rule) }
}

/// Whether a piece may promote on this move: it has a promoted side, and starts or ends in the far
/// three ranks.
pub(crate) fn may_promote(piece: Piece, from: Square, to: Square) -> bool {
    let in_zone = |square: Square| square.rank().relative(piece.color()) <= Rank::RANK_3;
    piece.promoted().is_some() && (in_zone(from) || in_zone(to))
}

/// The piece as it arrives on `to`, if the rules of promotion let it.
fn arrival(piece: Piece, mv: Move) -> Result<Piece, IllegalMove> {
    let (piece_type, to) = (piece.piece_type(), mv.to());
    match mv.from().filter(|_| mv.is_promotion()) {
        Some(from) => {
            let promoted = piece.promoted().ok_or(IllegalMove::CannotPromote(piece_type))?;
            require(may_promote(piece, from, to), IllegalMove::OutsidePromotionZone)?;
            Ok(promoted)
        }
        None if piece.is_dead_on(to.rank()) => Err(IllegalMove::DeadPiece(piece_type)),
        None => Ok(piece),
    }
}

/// Checks that this piece could make this move in some game.
///
/// # Errors
///
/// The rule that the move breaks wherever the other pieces stand.
pub fn could_occur(piece: Piece, mv: Move) -> Result<(), IllegalMove> {
    let is_reachable = mv.from().is_none_or(|from| reaches(piece, from, mv.to()));
    require(is_reachable, IllegalMove::Unreachable(piece.piece_type()))?;
    arrival(piece, mv).map(drop)
}

impl Setup {
    /// The piece that a move moves or drops, before any promotion; `None` if its origin is empty.
    #[inline]
    #[must_use]
    pub fn moved_piece(&self, mv: Move) -> Option<Piece> {
        match mv.from() {
            Some(from) => self.piece_at(from),
            None => mv.dropped().map(|dropped| Piece::new(self.side_to_move, dropped)),
        }
    }

    /// The set-up after a move, by the rules taken square by square.
    ///
    /// # Errors
    ///
    /// The first rule that the move breaks.
    pub fn after(&self, mv: Move) -> Result<Self, IllegalMove> {
        let us = self.side_to_move;
        let mut next = match (mv.from(), mv.dropped()) {
            (Some(from), _) => self.after_board_move(from, mv)?,
            (None, dropped) => self.after_drop(dropped.expect("it has no origin"), mv)?,
        };
        next.side_to_move = !us;
        next.move_number = self.move_number.saturating_add(1);

        if let Some(checker) = next.checkers_of(us).next() {
            return Err(IllegalMove::KingInCheck(checker));
        }
        let drops_pawn = mv.dropped() == Some(PieceType::PAWN);
        require(!(drops_pawn && next.is_checkmate()), IllegalMove::PawnDropMate)?;
        Ok(next)
    }

    fn after_board_move(&self, from: Square, mv: Move) -> Result<Self, IllegalMove> {
        let (us, to) = (self.side_to_move, mv.to());
        let ours = |square| self.piece_at(square).filter(|piece| piece.color() == us);
        let piece = ours(from).ok_or(IllegalMove::NoPiece(from))?;
        require(reaches(piece, from, to), IllegalMove::Unreachable(piece.piece_type()))?;
        if let Some(obstacle) = self.obstacle(from, to) {
            return Err(IllegalMove::Blocked(obstacle));
        }
        require(ours(to).is_none(), IllegalMove::Occupied(to))?;

        let mut next = *self;
        next.board[from] = None;
        if let Some(captured) = next.board[to].replace(arrival(piece, mv)?) {
            let hand = &mut next.hands[us.to_index()];
            *hand = hand.with(captured.piece_type().unpromoted(), 1).unwrap_or(*hand);
        }
        Ok(next)
    }

    fn after_drop(&self, piece_type: PieceType, mv: Move) -> Result<Self, IllegalMove> {
        let (us, to) = (self.side_to_move, mv.to());
        let piece = Piece::new(us, piece_type);
        let mut next = *self;
        next.hands[us.to_index()] =
            self.hand(us).without(piece_type, 1).ok_or(IllegalMove::NotInHand(piece_type))?;
        require(self.piece_at(to).is_none(), IllegalMove::Occupied(to))?;
        next.board[to] = Some(arrival(piece, mv)?);
        let is_nifu = piece_type == PieceType::PAWN
            && self.squares_of(piece).any(|square| square.file() == to.file());
        require(!is_nifu, IllegalMove::Nifu(to.file()))?;
        Ok(next)
    }

    /// Whether [`after`](Self::after) accepts a move.
    #[must_use]
    pub fn is_legal(&self, mv: Move) -> bool {
        self.after(mv).is_ok()
    }

    /// Every legal move, found by trying each one. It is slow: a `Position` has the quick way.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let us: Color = self.side_to_move;
        let board_moves =
            self.pieces().filter(move |it| it.1.color() == us).flat_map(move |(from, _)| {
                let targets = Square::ALL.into_iter().filter(move |&to| self.attacks(from, to));
                targets
                    .flat_map(move |to| [false, true].map(|promotes| Move::new(from, to, promotes)))
            });
        let drops = (self.hand(us).iter())
            .flat_map(|(piece_type, _)| Square::ALL.map(|to| Move::new_drop(piece_type, to)));
        board_moves.chain(drops).flatten().filter(|&mv| self.is_legal(mv))
    }

    /// Whether the side to move is in check and has no legal move.
    #[must_use]
    pub fn is_checkmate(&self) -> bool {
        self.in_check() && self.legal_moves().next().is_none()
    }
}
