//! Mates of a few plies, with no table.

use core::{hint::select_unpredictable, mem::replace};

use shogi_notation::{Move, Square};

use super::mate_in_one::coverage;
use crate::{
    attacks::{king_attacks, reach},
    bitboard::Bitboard,
    position::Position,
};

impl Position {
    /// A check that starts a mate in at most so many plies, if there is one. A mate in one
    /// comes first, but of longer ones it need not be the shortest.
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
    #[inline]
    pub fn mate_within(&self, plies: u8) -> Option<Move> {
        match plies {
            0 => None,
            1 | 2 => self.mate_in_one(),
            _ => self.mate_in_one().or_else(|| self.longer_mate(plies)),
        }
    }

    fn longer_mate(&self, plies: u8) -> Option<Move> {
        let (checks, them) = (self.legal_checks(), !self.side_to_move());
        let king = self.king_square(them).filter(|_| !checks.is_empty())?;
        let passed = self.after_null_move();
        let flights = coverage(self, king).flights;
        let holds = |answered: &Self| answered.mate_within(plies - 2).is_none();
        // The squares on which taking the piece from `origin` holds, whatever it has become there.
        let (mut origin, mut refuted) = (None, Bitboard::EMPTY);
        // The squares of the drops so far, and those of them on which no capture was found.
        let (mut dropped_on, mut untaken) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for &check in &checks {
            let to = check.to();
            refuted = select_unpredictable(
                replace(&mut origin, check.from()) == check.from(),
                refuted,
                Bitboard::EMPTY,
            );
            // Every drop on a square fails if taking it holds even with the piece given back. That is
            // the position after a pass and a move to the square.
            if origin.is_none() & !dropped_on.contains(to)
                && let Some(passed) = &passed
            {
                dropped_on |= to;
                match passed.legal_move_onto(to) {
                    Some(take) if holds(&passed.after_unchecked(take)) => refuted |= to,
                    Some(_) => {}
                    None => untaken |= to,
                }
            }
            if refuted.contains(to) {
                continue;
            }
            // One escape is enough, and the likeliest is found without generating the rest.
            let checked = self.after_unchecked(check);
            let take = if origin.is_none() & untaken.contains(to) {
                None
            } else {
                checked.legal_move_onto(to)
            };
            let sure_flight =
                || flights.without(reach(self.effect(check).placed, Some(to)) | to).lsb();
            let likeliest = take.or_else(|| {
                Move::new(king, sure_flight().or_else(|| checked.flight(king))?, false)
            });

            if let Some(reply) = likeliest.filter(|&it| holds(&checked.after_unchecked(it))) {
                refuted |= Bitboard::from((origin.is_some() & (reply.to() == to)).then_some(to));
                continue;
            }
            if !checked
                .legal_moves()
                .iter()
                .any(|&it| Some(it) != likeliest && holds(&checked.after_unchecked(it)))
            {
                return Some(check);
            }
        }
        None
    }

    /// The king's move onto a square or else some other piece's, if that is legal.
    #[inline(always)]
    fn legal_move_onto(&self, to: Square) -> Option<Move> {
        let (us, board) = (self.side_to_move(), self.bitboards());
        let king = self.king_square(us)?;
        let attackers = board.attackers_to(to, board.occupied() ^ king);
        if king_attacks(king).contains(to) && !attackers.intersects(board.color_pieces(!us)) {
            return Move::new(king, to, false);
        }
        let from = (attackers & board.color_pieces(us)).without(king).lsb()?;
        Move::new(from, to, false).filter(|&it| self.is_legal(it))
    }

    /// Some square that the king of the side to move can go to.
    #[inline(always)]
    fn flight(&self, king: Square) -> Option<Square> {
        let (us, board) = (self.side_to_move(), self.bitboards());
        king_attacks(king).without(board.color_pieces(us) | board.attacks_near(!us, king)).lsb()
    }
}
