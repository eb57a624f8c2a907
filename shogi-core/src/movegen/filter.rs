use crate::{bitboard::Bitboard, position::Position};

/// Which legal moves to generate. Start from [`ALL`](Self::ALL); each method narrows it further.
///
/// For a staged search, each of these pairs has every legal move just once:
///
/// | First | The rest |
/// |---|---|
/// | [`captures`](Self::captures) | [`quiets`](Self::quiets) |
/// | [`captures_or_promotions`](Self::captures_or_promotions) | [`quiets_without_promotions`](Self::quiets_without_promotions) |
/// | [`captures_or_pawn_promotions`](Self::captures_or_pawn_promotions) | [`quiets_without_pawn_promotions`](Self::quiets_without_pawn_promotions) |
/// | [`board_moves`](Self::board_moves) | [`drops`](Self::drops) |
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
    pub(super) origins: Bitboard,
    /// The kinds of move that pass.
    kinds: u8,
    pub(super) checks_only: bool,
    pub(super) prunes: bool,
}

// Every move is of just one kind.
const CAPTURE: u8 = 1;
const PAWN_PROMOTION: u8 = 2;
const OTHER_PROMOTION: u8 = 4;
/// On the board, with no capture and no promotion.
const PLAIN: u8 = 8;
const DROP: u8 = 16;

/// Where each kind of move may end.
#[derive(Clone, Copy)]
pub(super) struct Targets {
    pub plain: Bitboard,
    pub pawn_promotions: Bitboard,
    pub other_promotions: Bitboard,
    pub drops: Bitboard,
}

impl MoveFilter {
    /// Every legal move.
    pub const ALL: Self = Self {
        onto: Bitboard::ALL_SQUARES,
        origins: Bitboard::ALL_SQUARES,
        kinds: CAPTURE | PAWN_PROMOTION | OTHER_PROMOTION | PLAIN | DROP,
        checks_only: false,
        prunes: false,
    };

    #[inline]
    const fn only(self, kinds: u8) -> Self {
        Self { kinds: self.kinds & kinds, ..self }
    }

    /// Only moves that capture.
    #[inline]
    pub const fn captures(self) -> Self {
        self.only(CAPTURE)
    }

    /// Only moves that do not capture, drops included.
    #[inline]
    pub const fn quiets(self) -> Self {
        self.only(!CAPTURE)
    }

    /// Only moves that capture or promote: those of a quiescence search.
    #[inline]
    pub const fn captures_or_promotions(self) -> Self {
        self.only(CAPTURE | PAWN_PROMOTION | OTHER_PROMOTION)
    }

    /// Only moves that neither capture nor promote, drops included.
    #[inline]
    pub const fn quiets_without_promotions(self) -> Self {
        self.only(PLAIN | DROP)
    }

    /// Only moves that capture, or that promote a pawn.
    #[doc(alias = "CAPTURES_PRO_PLUS")]
    #[inline]
    pub const fn captures_or_pawn_promotions(self) -> Self {
        self.only(CAPTURE | PAWN_PROMOTION)
    }

    /// Only moves that neither capture nor promote a pawn, drops included.
    #[doc(alias = "NON_CAPTURES_PRO_MINUS")]
    #[inline]
    pub const fn quiets_without_pawn_promotions(self) -> Self {
        self.only(!(CAPTURE | PAWN_PROMOTION))
    }

    /// Only drops.
    #[inline]
    pub const fn drops(self) -> Self {
        self.only(DROP)
    }

    /// Only moves of pieces on the board.
    #[inline]
    pub const fn board_moves(self) -> Self {
        self.only(!DROP)
    }

    /// Only moves of the pieces on these squares, and so no drops.
    #[inline]
    pub const fn from_squares(self, squares: Bitboard) -> Self {
        Self { origins: self.origins.and(squares), ..self.board_moves() }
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
    pub(super) fn leaves_out_most_squares(self) -> bool {
        self.kinds & (PLAIN | OTHER_PROMOTION) == 0 || self.onto != Bitboard::ALL_SQUARES
    }

    #[inline(always)]
    pub(super) fn targets(self, position: &Position) -> Targets {
        let board = position.bitboards();
        let if_any = |kind, squares| {
            if self.kinds & kind != 0 { squares & self.onto } else { Bitboard::EMPTY }
        };
        let captures = if_any(CAPTURE, board.color_pieces(!position.side_to_move()));
        let empty = |kind| if_any(kind, !board.occupied());
        Targets {
            plain: captures | empty(PLAIN),
            pawn_promotions: captures | empty(PAWN_PROMOTION),
            other_promotions: captures | empty(OTHER_PROMOTION),
            drops: empty(DROP),
        }
    }
}

impl Default for MoveFilter {
    fn default() -> Self {
        Self::ALL
    }
}
