//! Whether one move is legal, and if not, why.

use super::Position;
use crate::{
    Bitboard, IllegalMove, Move, Piece, PieceType, Square,
    attacks::{attacks_on_empty_board, between, king_attacks, pawn_attacks, ray_through},
};

/// `Err` with the first square of `squares`, if it has one.
#[inline(always)]
fn refuse_any(
    squares: Bitboard,
    rule: impl FnOnce(Square) -> IllegalMove,
) -> Result<(), IllegalMove> {
    squares.iter().next().map_or(Ok(()), |square| Err(rule(square)))
}

#[inline(always)]
fn require(holds: bool, rule: IllegalMove) -> Result<(), IllegalMove> {
    if holds { Ok(()) } else { Err(rule) }
}

impl Position {
    /// Whether a move is legal here. It is right for any move at all, such as one from a hash table.
    #[inline]
    #[must_use]
    pub fn is_legal(&self, mv: Move) -> bool {
        self.check_move(mv).is_ok()
    }

    #[inline(always)]
    pub(super) fn check_move(&self, mv: Move) -> Result<(), IllegalMove> {
        match mv.from() {
            Some(from) => self.check_board_move(from, mv.to(), mv.is_promotion()),
            None => {
                self.check_drop(mv.dropped().expect("a move with no origin is a drop"), mv.to())
            }
        }
    }

    #[inline(always)]
    fn check_board_move(
        &self,
        from: Square,
        to: Square,
        promotes: bool,
    ) -> Result<(), IllegalMove> {
        let (us, board) = (self.side_to_move(), &self.bitboards);
        let piece =
            self.piece_at(from).filter(|it| it.color() == us).ok_or(IllegalMove::NoPiece(from))?;
        let piece_type = piece.piece_type();
        require(attacks_on_empty_board(piece, from, to), IllegalMove::Unreachable(piece_type))?;
        refuse_any(between(from, to) & board.occupied(), IllegalMove::Blocked)?;
        require(!board.color_pieces(us).intersects(to.into()), IllegalMove::Occupied(to))?;
        if !crate::movegen::may_arrive(piece, from, promotes).intersects(to.into()) {
            return Err(match piece_type.promoted() {
                None => IllegalMove::CannotPromote(piece_type),
                Some(_) if promotes => IllegalMove::OutsidePromotionZone,
                Some(_) => IllegalMove::DeadPiece(piece_type),
            });
        }

        let king = self.king_square(us);
        let behind = ray_through(king, from) & board.sliders() & board.color_pieces(!us);
        if (piece_type == PieceType::KING) | (behind | self.checkers).any() {
            let king = if piece_type == PieceType::KING { Some(to) } else { king };
            return self.check_safety(king, board.occupied().without(from), to);
        }
        Ok(())
    }

    #[inline(always)]
    fn check_drop(&self, piece_type: PieceType, to: Square) -> Result<(), IllegalMove> {
        let (us, board) = (self.side_to_move(), &self.bitboards);
        let (is_pawn, square) = (piece_type == PieceType::PAWN, Bitboard::from_square(to));
        require(self.hand(us).count(piece_type) > 0, IllegalMove::NotInHand(piece_type))?;
        require(self.piece_at(to).is_none(), IllegalMove::Occupied(to))?;
        let alive = crate::movegen::may_stand(Piece::new(us, piece_type));
        require(alive.intersects(square), IllegalMove::DeadPiece(piece_type))?;
        require(
            !is_pawn | board.pawn_drop_files(us).intersects(square),
            IllegalMove::Nifu(to.file()),
        )?;
        if self.in_check() {
            self.check_safety(self.king_square(us), board.occupied(), to)?;
        }
        let pawn_checks = is_pawn & pawn_attacks(to, us).intersects(self.king_square(!us).into());
        require(!(pawn_checks && self.is_pawn_drop_mate(to)), IllegalMove::PawnDropMate)
    }

    /// Checks that nothing attacks `king` once a piece has left `occupied` and landed on `to`.
    #[inline]
    fn check_safety(
        &self,
        king: Option<Square>,
        occupied: Bitboard,
        to: Square,
    ) -> Result<(), IllegalMove> {
        let Some(king) = king else { return Ok(()) };
        let attackers = self.bitboards.attackers(!self.side_to_move(), king, occupied | to);
        refuse_any(attackers.without(to), IllegalMove::KingInCheck)
    }

    /// Whether a pawn dropped on `to`, right in front of the other king, gives mate.
    #[inline(never)]
    pub(crate) fn is_pawn_drop_mate(&self, to: Square) -> bool {
        let (us, board) = (self.side_to_move(), &self.bitboards);
        let Some(king) = self.king_square(!us) else { return false };
        let occupied = board.occupied() | to;
        // The pawn attacks nothing but the king's square, and the king may take it like any flight.
        let is_guarded = |flight| board.attackers(us, flight, occupied.without(king)).any();
        let is_pinned = |defender| board.attackers(us, king, occupied.without(defender)).any();
        is_guarded(to)
            && king_attacks(king).without(board.color_pieces(!us)).iter().all(is_guarded)
            && board.attackers(!us, to, occupied).without(king).iter().all(is_pinned)
    }
}
