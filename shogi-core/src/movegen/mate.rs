//! Short mates, with no table.

use shogi_notation::{Move, Piece, Square};

use super::{
    MoveList,
    gen_type::{Checking, Everything},
    generator::{generate, slides_near},
};
use crate::{
    attacks::{king_attacks, reach},
    bitboard::Bitboard,
    movegen::backend::{Backend, Operation, dispatch},
    position::{Effect, Position},
};

impl Position {
    /// A legal move that gives checkmate, if there is one.
    ///
    /// It is exact: distant checks, discovered checks and answers to a check all count, and a
    /// pawn-drop mate does not. Of several mates it returns the same one on every machine.
    #[must_use]
    #[doc(
        alias = "mate_1ply",
        alias = "mate_move_in_1ply",
        alias = "solve_mate_in_one",
        alias = "一手詰"
    )]
    pub fn mate_in_one(&self) -> Option<Move> {
        dispatch(MateInOne, self)
    }

    /// A check that starts a mate in at most so many plies, if there is one. It need not be the
    /// shortest.
    ///
    /// It is exact, and uses no heap: every move of the attacker is a check, and every legal defence
    /// counts, non-promotions and futile interpositions included. Its time grows some tenfold with
    /// every two plies, so beyond 7 use the `mate` feature's `Solver`.
    ///
    /// ```
    /// # use shogi_core::{mv, pos};
    /// let position = pos! {
    ///       5
    ///     | k | 二
    ///     | . | 三
    ///     | P | 四
    ///     black: 2G
    /// };
    /// assert_eq!([1, 3].map(|plies| position.mate_within(plies)), [None, Some(mv!(G*5三))]);
    /// ```
    #[must_use]
    #[doc(alias = "mate_move", alias = "mate_odd_ply")]
    pub fn mate_within(&self, plies: u8) -> Option<Move> {
        match plies {
            0 => None,
            1 | 2 => self.mate_in_one(),
            _ => {
                let checks = self.legal_checks();
                checks
                    .iter()
                    .copied()
                    .find(|&check| self.after_unchecked(check).is_mated_within(plies - 1))
            }
        }
    }

    /// Whether every answer to a check leaves a mate in one ply fewer.
    fn is_mated_within(&self, plies: u8) -> bool {
        let mut replies = self.legal_moves();
        let king = self.king_square(self.side_to_move());
        // One escape is enough, and the likeliest is a capture.
        let promise =
            |mv: Move| 2 * u8::from(self.piece_at(mv.to()).is_some()) + u8::from(mv.from() == king);
        while let Some(best) = (0..replies.len()).max_by_key(|&it| promise(replies[it])) {
            if self.after_unchecked(replies.swap_remove(best)).mate_within(plies - 1).is_none() {
                return false;
            }
        }
        true
    }
}

struct MateInOne;

impl Operation<&Position> for MateInOne {
    type Output = Option<Move>;

    #[inline(always)]
    fn run<B: Backend>(self, position: &Position, backend: B) -> Option<Move> {
        let (us, board) = (position.side_to_move(), position.bitboards());
        let king = position.king_square(!us)?;
        let mut checks = MoveList::new();
        generate(position, Checking(Everything), &mut checks.writer(backend));
        if checks.is_empty() {
            return None;
        }
        let slides = slides_near(board, us, king);
        let flights =
            king_attacks(king).without(board.color_pieces(!us) | board.steps_by(us) | slides);
        for &mv in &checks {
            let effect = position.with_effect(mv, |&effect| effect);
            // Leaving a slider's line may cover more flights, but only on lines through the origin.
            let uncovered = if slides.intersects(effect.from.into()) {
                reach(Piece::BLACK_ROOK, mv.from()) | reach(Piece::BLACK_BISHOP, mv.from())
            } else {
                Bitboard::EMPTY
            };
            // Few checks cover every flight and survive capture; only those are played out.
            if flights.without(reach(effect.placed, Some(effect.to)) | uncovered).is_empty()
                && !can_be_taken(position, king, &effect)
                && position.after_unchecked(mv).legal_move_count() == 0
            {
                return Some(mv);
            }
        }
        None
    }
}

/// Whether the checking piece can plainly be taken.
#[inline(always)]
fn can_be_taken(position: &Position, king: Square, &Effect { from, to, .. }: &Effect) -> bool {
    let (us, board) = (position.side_to_move(), position.bitboards());
    let occupied = board.occupied().without(from) | to;
    let attackers = board.attackers_to(to, occupied).without(from);
    if attackers.contains(king) && !attackers.intersects(board.color_pieces(us)) {
        return true;
    }
    for defender in (attackers & board.color_pieces(!us)).without(king) {
        if board.attackers(us, king, occupied ^ defender).without(from).is_empty() {
            return true;
        }
    }
    false
}
