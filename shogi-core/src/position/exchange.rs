//! Static exchange evaluation.

use shogi_notation::{Color, Move, Piece, PieceType, Square};

use super::Position;
use crate::{
    attacks::{between, promotion::may_arrive},
    bitboard::Bitboard,
};

impl Position {
    /// What a legal move gains once both sides have taken back on its square for as long as that
    /// pays. `values` has each type's worth at its [`to_index`](PieceType::to_index).
    ///
    /// - A capture gains the victim's value, once: to count the piece in hand too, add that in.
    /// - Each side takes back with its least valuable piece that may legally do so. Pins and
    ///   discovered checks are exact at every step, and a slider joins in once its way is clear.
    /// - The move promotes if it says so, and a recapture whenever it may. A promotion gains the
    ///   difference in value, and the piece is then taken at its new value.
    ///
    /// ```
    /// # use shogi_core::{PieceType, mv, pos};
    /// let mut values = [0; PieceType::COUNT];
    /// (values[PieceType::PAWN.to_index()], values[PieceType::SILVER.to_index()]) = (100, 500);
    /// let position = pos! {
    ///       5 4
    ///     | . b | 四
    ///     | p . | 五
    ///     | S . | 六
    /// };
    /// assert_eq!(position.see(mv!(5f5e), &values), 100 - 500);
    /// ```
    ///
    /// # Panics
    ///
    /// An illegal move gives nonsense or a panic.
    #[must_use]
    #[doc(alias = "see_ge", alias = "static exchange evaluation")]
    pub fn see(&self, mv: Move, values: &[i32; PieceType::COUNT]) -> i32 {
        let value = |piece: Piece| i64::from(values[piece.piece_type().to_index()]);
        let (delta, to) = (self.delta(mv), mv.to());
        let mut occupied = self.bitboards.occupied().without(delta.from) | to;
        let (mut standing, mut side) = (delta.placed, !self.side_to_move());

        // The mover's balance if the exchange stopped now, and the least and most that the two
        // sides can already be sure of by stopping earlier.
        let mut balance =
            delta.captured.map_or(0, value) + value(delta.placed) - value(delta.lifted);
        let (mut least, mut most) = (i64::MIN, balance);
        while least < most
            && let Some((from, taker)) = self.cheapest_taker(side, to, occupied, value)
        {
            let promotes = may_arrive(taker, from, true).contains(to);
            let arrived = taker.promoted().filter(|_| promotes).unwrap_or(taker);
            let gain = value(standing) + value(arrived) - value(taker);
            if side == self.side_to_move() {
                balance += gain;
                most = most.min(balance).max(least);
            } else {
                balance -= gain;
                least = least.max(balance).min(most);
            }
            (standing, side, occupied) = (arrived, !side, occupied ^ from);
        }
        let result = if side == self.side_to_move() { least } else { most };
        result.clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    /// The least valuable piece among `occupied` with which `side` may take on `to`. A king comes last.
    #[inline]
    fn cheapest_taker(
        &self,
        side: Color,
        to: Square,
        occupied: Bitboard,
        value: impl Fn(Piece) -> i64,
    ) -> Option<(Square, Piece)> {
        let (board, present, king) =
            (&self.bitboards, occupied.without(to), self.king_square(side));
        let attackers = board.attackers(side, to, occupied) & present;
        if attackers.is_empty() {
            return None;
        }
        let snipers = king.map_or(Bitboard::EMPTY, |king| board.snipers(!side, king) & present);
        let is_safe = |&from: &Square| {
            king.is_none_or(|king| {
                snipers.iter().all(|it| between(king, it).intersects(occupied ^ from))
            })
        };
        let with_piece = |from| Some((from, self.piece_at(from)?));
        let cheapest = attackers
            .without(king)
            .iter()
            .filter(is_safe)
            .filter_map(with_piece)
            .min_by_key(|it| value(it.1));
        let is_unguarded = |&king: &Square| {
            attackers.contains(king)
                && !board.attackers(!side, to, occupied ^ king).intersects(present)
        };
        cheapest.or_else(|| with_piece(king.filter(is_unguarded)?))
    }
}
