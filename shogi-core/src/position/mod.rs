//! A position that obeys the rules, and what it can tell.

mod declaration;
mod exchange;
mod index;
mod keys;
mod legality;
mod play;
mod text;

use core::hash::{Hash, Hasher};

pub use declaration::{Declaration, DeclarationFault, DeclarationRule};
pub use play::MoveDelta;
use shogi_notation::{
    Color, Hand, Handicap, IllegalPosition, Move, Piece, PieceType, Setup, Square,
};

use crate::{
    attacks::{between, piece_attacks},
    bitboard::Bitboard,
    board::BitboardSet,
};

/// A position that obeys the rules: a board, two hands, a turn and a move number.
///
/// It is `Copy` and owns no heap, so to take a move back, keep the old value. Either king may be
/// absent, as in tsume. `==` and `Hash` ignore the move number.
///
/// `{}` is SFEN. `{:?}` and `{:#?}` are [`pos!`] calls that paste back into source. `FromStr` reads
/// SFEN with any usual prefix, a diagram, BOD, a CSA position or a handicap's name.
#[derive(Clone, Copy)]
#[must_use]
#[repr(C, align(64))]
#[doc(alias = "Board", alias = "局面")]
pub struct Position {
    bitboards: BitboardSet,
    checkers: Bitboard,
    setup: Setup,
    board_key: u64,
    hand_key: u64,
    kings: [Option<Square>; Color::COUNT],
}

impl Position {
    /// The start of an even game.
    #[inline]
    pub const fn startpos() -> Self {
        const { Self::from_setup_unchecked(&Handicap::Even.setup()) }
    }

    /// The pieces, hands, turn and move number, to edit or to write.
    #[inline]
    #[must_use]
    pub const fn to_setup(&self) -> Setup {
        self.setup
    }

    #[cfg(feature = "std")]
    #[inline]
    pub(crate) const fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The pieces as bitboards.
    #[inline]
    #[must_use]
    pub const fn bitboards(&self) -> &BitboardSet {
        &self.bitboards
    }

    /// What stands on a square.
    #[inline]
    #[must_use]
    #[doc(alias = "piece_on")]
    pub const fn piece_at(&self, square: Square) -> Option<Piece> {
        self.setup.piece_at(square)
    }

    /// The piece that a move moves or drops, before any promotion; `None` if its origin is empty.
    /// What it captures is `piece_at(mv.to())`.
    #[inline]
    #[must_use]
    pub fn moved_piece(&self, mv: Move) -> Option<Piece> {
        self.setup.moved_piece(mv)
    }

    /// One side's hand.
    #[inline]
    #[must_use]
    pub const fn hand(&self, color: Color) -> Hand {
        self.setup.hand(color)
    }

    /// Where one side's king stands, if it has one.
    #[inline]
    #[must_use]
    pub const fn king_square(&self, color: Color) -> Option<Square> {
        self.kings[color.to_index()]
    }

    /// Whose turn it is.
    #[inline]
    #[must_use]
    #[doc(alias = "turn", alias = "手番")]
    pub const fn side_to_move(&self) -> Color {
        self.setup.side_to_move
    }

    /// The number of the move about to be played. A game starts at 1.
    #[inline]
    #[must_use]
    #[doc(alias = "game_ply", alias = "手数")]
    pub const fn move_number(&self) -> u32 {
        self.setup.move_number
    }

    /// The Zobrist key of the board, the turn and both hands. It is safe to store: every release
    /// gives a position the same key.
    #[inline]
    #[must_use]
    #[doc(alias = "zobrist_hash", alias = "hash_key")]
    pub const fn key(&self) -> u64 {
        self.board_key ^ self.hand_key
    }

    /// The key of the board and the turn, without the hands. With [`Hand::dominates`], it lets a
    /// mate solver reuse a result for a better hand.
    #[inline]
    #[must_use]
    pub const fn board_key(&self) -> u64 {
        self.board_key
    }

    /// The pieces that check the side to move.
    #[inline]
    pub const fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// Whether the side to move is in check.
    #[inline]
    #[must_use]
    #[doc(alias = "is_check", alias = "王手")]
    pub const fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// This side's pieces that stand alone between its king and an enemy slider.
    #[inline]
    pub fn pinned(&self, color: Color) -> Bitboard {
        self.blockers(color) & self.bitboards.color_pieces(color)
    }

    /// The pieces of either side that stand alone between this side's king and an enemy slider. Its
    /// own are [`pinned`](Self::pinned), and the enemy's can discover a check.
    #[inline]
    #[doc(alias = "blockers_for_king")]
    pub fn blockers(&self, color: Color) -> Bitboard {
        self.bitboards.slider_blockers(!color, self.king_square(color))
    }

    /// The enemy sliders that pin a piece of this side to its king.
    #[inline]
    pub fn pinners(&self, color: Color) -> Bitboard {
        let (board, Some(king)) = (&self.bitboards, self.king_square(color)) else {
            return Bitboard::EMPTY;
        };
        let pins = |&sniper: &Square| {
            let blockers = between(king, sniper) & board.occupied();
            !blockers.more_than_one() & blockers.intersects(board.color_pieces(color))
        };
        board.snipers(!color, king).iter_sparse().filter(pins).collect()
    }

    /// The squares from which a piece of this type and of the side to move would check the other
    /// king, whatever stands on them.
    #[inline(always)]
    pub fn check_squares(&self, piece_type: PieceType) -> Bitboard {
        let them = !self.side_to_move();
        let Some(king) = self.king_square(them) else { return Bitboard::EMPTY };
        piece_attacks(Piece::new(them, piece_type), king, self.bitboards.occupied())
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::startpos()
    }
}

impl TryFrom<Setup> for Position {
    type Error = IllegalPosition;

    fn try_from(setup: Setup) -> Result<Self, IllegalPosition> {
        Self::from_setup(&setup)
    }
}

impl From<Handicap> for Position {
    fn from(handicap: Handicap) -> Self {
        Self::from_setup_unchecked(&handicap.setup())
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
            && self.setup == Setup { move_number: self.move_number(), ..other.setup }
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}
