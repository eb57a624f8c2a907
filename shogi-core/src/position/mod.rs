//! A position that obeys the rules, and what it can tell.

mod declaration;
mod keys;
mod legality;
mod play;
mod text;

use core::hash::{Hash, Hasher};

pub use declaration::{Declaration, DeclarationFault, DeclarationRule};
pub(crate) use play::Effect;
use shogi_notation::{
    Color, Hand, Handicap, IllegalPosition, Move, Piece, PieceType, Setup, Square, const_for,
};

use crate::{bitboard::Bitboard, board::BitboardSet};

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
        const { Self::index(&Handicap::Even.setup()) }
    }

    /// The position with this set-up: `TryFrom<Setup>`, but also in a `const`.
    ///
    /// # Errors
    ///
    /// The first rule that the set-up breaks.
    pub const fn from_setup(setup: &Setup) -> Result<Self, IllegalPosition> {
        if let Err(reason) = setup.validate_placement() {
            return Err(reason);
        }
        let position = Self::index(setup);
        let waiting = setup.side_to_move.flip();
        match (position.king_square(waiting), position.attackers_of_king(waiting).lsb()) {
            (Some(king), Some(checker)) => {
                Err(IllegalPosition::OpponentInCheck { color: waiting, king, checker })
            }
            _ => Ok(position),
        }
    }

    /// Derives everything that moves then keep up to date.
    #[inline(always)]
    pub(crate) const fn index(setup: &Setup) -> Self {
        let mut position = Self {
            bitboards: BitboardSet::new(),
            checkers: Bitboard::EMPTY,
            setup: *setup,
            board_key: keys::turn(setup.side_to_move),
            hand_key: keys::hands(setup.hands),
            kings: [None; Color::COUNT],
        };
        let mut pieces = setup.pieces();
        while let Some((square, piece)) = pieces.pop() {
            position.bitboards.set_piece(square, piece.piece_type(), piece.color());
            position.board_key ^= keys::piece(Some(piece), square);
        }
        const_for!(color in Color::ALL => {
            position.kings[color.to_index()] = position.bitboards.pieces_for(PieceType::KING, color).lsb();
        });
        position.checkers = position.attackers_of_king(setup.side_to_move);
        position
    }

    #[inline]
    const fn attackers_of_king(&self, color: Color) -> Bitboard {
        match self.king_square(color) {
            Some(king) => self.bitboards.attackers(color.flip(), king, self.bitboards.occupied()),
            None => Bitboard::EMPTY,
        }
    }

    /// The pieces, hands, turn and move number, to edit or to write.
    #[inline]
    #[must_use]
    pub const fn to_setup(&self) -> Setup {
        self.setup
    }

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
    pub const fn side_to_move(&self) -> Color {
        self.setup.side_to_move
    }

    /// The number of the move about to be played. A game starts at 1.
    #[inline]
    #[must_use]
    pub const fn move_number(&self) -> u32 {
        self.setup.move_number
    }

    /// The Zobrist key of the board, the turn and both hands. It is safe to store: every release
    /// gives a position the same key.
    #[inline]
    #[must_use]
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
    pub const fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// This side's pieces that stand alone between its king and an enemy slider.
    #[inline]
    pub fn pinned(&self, color: Color) -> Bitboard {
        self.bitboards.slider_blockers(!color, self.king_square(color))
            & self.bitboards.color_pieces(color)
    }

    /// The same position for the other side: the board turned round, and the colours, hands and turn
    /// swapped.
    pub const fn inverse(&self) -> Self {
        Self::index(&self.setup.inverse())
    }

    /// The position mirrored left to right.
    pub const fn horizontal_flip(&self) -> Self {
        Self::index(&self.setup.horizontal_flip())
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
        Self::index(&handicap.setup())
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
