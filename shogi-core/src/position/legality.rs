//! Whether one move is legal, quickly. The referee says why not.

use shogi_notation::{IllegalMove, Move, Piece, PieceType, Square};

use super::Position;
use crate::{
    attacks::{
        attacks_on_empty_board, between, king_attacks, pawn_attacks,
        promotion::{may_arrive, may_stand},
        ray_through, reach,
    },
    bitboard::Bitboard,
};

impl Position {
    /// Whether a move is legal here. It is right for any move at all, such as one from a hash table.
    #[inline]
    #[must_use]
    pub fn is_legal(&self, mv: Move) -> bool {
        match mv.from() {
            Some(from) => self.is_legal_board_move(from, mv.to(), mv.is_promotion()),
            None => mv.dropped().is_some_and(|dropped| self.is_legal_drop(dropped, mv.to())),
        }
    }

    #[inline(always)]
    pub(crate) fn check_move(&self, mv: Move) -> Result<(), IllegalMove> {
        if self.is_legal(mv) { Ok(()) } else { Err(self.broken_rule(mv)) }
    }

    #[cold]
    fn broken_rule(&self, mv: Move) -> IllegalMove {
        self.setup.after(mv).expect_err("an illegal move was played unchecked")
    }

    #[inline(always)]
    fn is_legal_board_move(&self, from: Square, to: Square, promotes: bool) -> bool {
        let (us, board) = (self.side_to_move(), &self.bitboards);
        let Some(piece) = self.piece_at(from).filter(|it| it.color() == us) else { return false };
        let target = Bitboard::from_square(to);
        let obstacles = between(from, to) & board.occupied()
            | target.without(may_arrive(piece, from, promotes).without(board.color_pieces(us)));
        if !attacks_on_empty_board(piece, from, to) | obstacles.any() {
            return false;
        }
        let (king, is_king) = (self.king_square(us), piece.piece_type() == PieceType::KING);
        let behind = ray_through(king, from) & board.sliders() & board.color_pieces(!us);
        !(is_king | (behind | self.checkers).any())
            || self.is_safe(
                if is_king { Some(to) } else { king },
                board.occupied().without(from),
                to,
            )
    }

    #[inline(always)]
    fn is_legal_drop(&self, piece_type: PieceType, to: Square) -> bool {
        let (us, board) = (self.side_to_move(), &self.bitboards);
        let (is_pawn, target) = (piece_type == PieceType::PAWN, Bitboard::from_square(to));
        let open = may_stand(Piece::new(us, piece_type)).without(board.occupied());
        let pawn_checks = is_pawn & pawn_attacks(to, us).intersects(self.king_square(!us).into());
        (self.hand(us).count(piece_type) > 0)
            & open.intersects(target)
            & (!is_pawn | board.pawn_drop_files(us).intersects(target))
            && (!self.in_check() || self.is_safe(self.king_square(us), board.occupied(), to))
            && !(pawn_checks && self.is_pawn_drop_mate(to))
    }

    /// Whether nothing attacks `king` once a piece has left `occupied` and landed on `to`.
    #[inline]
    fn is_safe(&self, king: Option<Square>, occupied: Bitboard, to: Square) -> bool {
        king.is_none_or(|king| {
            self.bitboards
                .attackers(!self.side_to_move(), king, occupied | to)
                .without(to)
                .is_empty()
        })
    }

    /// Whether a pawn dropped on `to`, right in front of the other king, gives mate.
    #[inline(always)]
    pub(crate) fn is_pawn_drop_mate(&self, to: Square) -> bool {
        // Most often nothing could guard the pawn even on an empty board.
        let (us, board) = (self.side_to_move(), &self.bitboards);
        let near = king_attacks(to) | reach(Piece::new(!us, PieceType::KNIGHT), Some(to));
        (near & board.color_pieces(us) | board.snipers(us, to)).any()
            && self.has_no_answer_to_pawn(to)
    }

    #[inline(never)]
    fn has_no_answer_to_pawn(&self, to: Square) -> bool {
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
