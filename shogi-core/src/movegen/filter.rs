use crate::{bitboard::Bitboard, position::Position};

/// Which legal moves to generate. Start from [`ALL`](Self::ALL); each method narrows it further.
///
/// ```
/// # use shogi_core::{MoveFilter, Position, bb};
/// const QUIET_CHECKS: MoveFilter = MoveFilter::ALL.quiets().checks();
/// let start = Position::startpos();
/// assert_eq!(start.count_moves(QUIET_CHECKS), 0);
/// assert_eq!(start.count_moves(MoveFilter::ALL.onto(bb!(6段))), 9);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct MoveFilter {
    onto: Bitboard,
    allows_captures: bool,
    allows_quiets: bool,
    /// Whether a move that does not capture has to promote.
    quiets_promote: bool,
    pub(super) checks_only: bool,
    pub(super) prunes: bool,
}

impl MoveFilter {
    /// Every legal move.
    pub const ALL: Self = Self {
        onto: Bitboard::ALL_SQUARES,
        allows_captures: true,
        allows_quiets: true,
        quiets_promote: false,
        checks_only: false,
        prunes: false,
    };

    /// Only moves that capture.
    #[inline]
    pub const fn captures(self) -> Self {
        Self { allows_quiets: false, ..self }
    }

    /// Only moves that capture or promote: those of a quiescence search.
    #[inline]
    pub const fn captures_or_promotions(self) -> Self {
        Self { quiets_promote: true, ..self }
    }

    /// Only moves that do not capture, drops included.
    #[inline]
    pub const fn quiets(self) -> Self {
        Self { allows_captures: false, ..self }
    }

    /// Only moves that give check.
    #[inline]
    pub const fn checks(self) -> Self {
        Self { checks_only: true, ..self }
    }

    /// Only moves that end on one of these squares.
    #[inline]
    pub const fn onto(self, squares: Bitboard) -> Self {
        Self { onto: self.onto.and(squares), ..self }
    }

    /// Leaves out the non-promotions whose promotion can do all that they can: those of a pawn, a
    /// bishop or a rook, and of a lance onto its second rank.
    ///
    /// A search for an exact mate should keep them, because a weaker piece can avoid pawn-drop mate.
    #[inline]
    pub const fn without_useless_non_promotions(self) -> Self {
        Self { prunes: true, ..self }
    }

    /// Whether it leaves out most squares.
    #[inline(always)]
    pub(super) fn is_narrow_itself(self) -> bool {
        !self.allows_quiets || self.onto != Bitboard::ALL_SQUARES
    }

    /// Which of the destinations a move that does not promote may end on, if not all.
    #[inline(always)]
    pub(super) fn plain_destinations(self, position: &Position) -> Option<Bitboard> {
        self.quiets_promote.then(|| position.bitboards().occupied())
    }

    /// The squares that a move may end on.
    #[inline(always)]
    pub(super) fn destinations(self, position: &Position) -> Bitboard {
        let board = position.bitboards();
        let captures = if self.allows_captures {
            board.color_pieces(!position.side_to_move())
        } else {
            Bitboard::EMPTY
        };
        let quiets = if self.allows_quiets { !board.occupied() } else { Bitboard::EMPTY };
        self.onto & (captures | quiets)
    }
}

impl Default for MoveFilter {
    fn default() -> Self {
        Self::ALL
    }
}
