//! Which of the legal moves are wanted. The generator is compiled separately for each kind, so each
//! pays only for what it asks.

use shogi_notation::{Piece, PieceType, Square};

use super::MoveFilter;
use crate::{
    attacks::{queen_attacks, ray_through, reach},
    bitboard::Bitboard,
    position::Position,
};

pub(super) trait GenType: Copy {
    /// Whether few destinations are expected, so that it pays to skip pieces that are far from them.
    #[inline(always)]
    fn is_narrow(self, _: &Position) -> bool {
        true
    }

    /// The filter, whose demand for checks is left to `check_rule`.
    fn filter(self) -> MoveFilter;

    /// Whether each move must also give check; `None` if none can.
    #[inline(always)]
    fn check_rule(self, _: &Position) -> Option<impl CheckRule> {
        Some(())
    }
}

/// Every legal move.
#[derive(Clone, Copy)]
pub(super) struct Everything;

impl GenType for Everything {
    #[inline(always)]
    fn is_narrow(self, _: &Position) -> bool {
        false
    }

    #[inline(always)]
    fn filter(self) -> MoveFilter {
        MoveFilter::ALL
    }
}

/// Every legal move of a side that is in check.
#[derive(Clone, Copy)]
pub(super) struct Evasions;

impl GenType for Evasions {
    #[inline(always)]
    fn filter(self) -> MoveFilter {
        MoveFilter::ALL
    }
}

#[derive(Clone, Copy)]
pub(super) struct Captures;

impl GenType for Captures {
    #[inline(always)]
    fn filter(self) -> MoveFilter {
        MoveFilter::ALL.captures()
    }
}

impl GenType for &MoveFilter {
    #[inline(always)]
    fn is_narrow(self, position: &Position) -> bool {
        position.in_check() || self.leaves_out_most_squares()
    }

    #[inline(always)]
    fn filter(self) -> MoveFilter {
        *self
    }
}

/// The checks among another kind's moves.
#[derive(Clone, Copy)]
pub(super) struct Checking<A>(pub A);

impl<A: GenType> GenType for Checking<A> {
    #[inline(always)]
    fn filter(self) -> MoveFilter {
        self.0.filter()
    }

    #[inline(always)]
    fn check_rule(self, position: &Position) -> Option<impl CheckRule> {
        let (us, board) = (position.side_to_move(), position.bitboards());
        let king = position.king_square(!us)?;
        let jumps = reach(Piece::new(!us, PieceType::KNIGHT), Some(king));
        Some(Check {
            king,
            exposed: jumps | queen_attacks(king, board.occupied()),
            discoverers: board.slider_blockers(us, Some(king)) & board.color_pieces(us),
        })
    }
}

/// Whether moves have to give check, and so where each piece must end. The defaults ask nothing.
pub(super) trait CheckRule {
    /// Where a move must end, without and with promotion, by the piece that moves.
    #[inline(always)]
    fn landings(&self, _: Option<Piece>) -> [Bitboard; 2] {
        [Bitboard::ALL_SQUARES; 2]
    }

    /// The king that every move must check, if they must.
    #[inline(always)]
    fn target(&self) -> Option<Square> {
        None
    }

    /// The squares from which nothing stands in the way of that king.
    #[inline(always)]
    fn exposed(&self) -> Bitboard {
        Bitboard::ALL_SQUARES
    }

    /// The pieces that can give check outside their `landings`.
    #[inline(always)]
    fn discoverers(&self) -> Bitboard {
        Bitboard::EMPTY
    }

    /// Where the piece on `from` gives check whatever it is. A king has no other way to.
    #[inline(always)]
    fn discoveries(&self, _from: Square) -> Bitboard {
        Bitboard::ALL_SQUARES
    }
}

impl CheckRule for () {}

/// Every move gives check.
struct Check {
    king: Square,
    exposed: Bitboard,
    discoverers: Bitboard,
}

/// For each piece, the other side's piece of its type and of its promoted type, which attack from a
/// king's square the squares that check it.
static MIRRORS: [[Piece; 2]; Piece::COUNT] = {
    let mut table = [[Piece::BLACK_KING; 2]; Piece::COUNT];
    shogi_notation::const_for!(piece in Piece::ALL => {
        let mirror = piece.inverse();
        table[piece.to_index()] = [mirror, if let Some(promoted) = mirror.promoted() { promoted } else { mirror }];
    });
    table
};

impl CheckRule for Check {
    #[inline(always)]
    fn landings(&self, piece: Option<Piece>) -> [Bitboard; 2] {
        let [plain, promoted] = MIRRORS[Piece::index_of(piece)];
        [plain, promoted].map(
            #[inline(always)]
            |it| reach(it, Some(self.king)) & self.exposed,
        )
    }

    #[inline(always)]
    fn target(&self) -> Option<Square> {
        Some(self.king)
    }

    #[inline(always)]
    fn exposed(&self) -> Bitboard {
        self.exposed
    }

    #[inline(always)]
    fn discoverers(&self) -> Bitboard {
        self.discoverers
    }

    #[inline(always)]
    fn discoveries(&self, from: Square) -> Bitboard {
        if self.discoverers.intersects(from.into()) {
            !ray_through(Some(self.king), from)
        } else {
            Bitboard::EMPTY
        }
    }
}
