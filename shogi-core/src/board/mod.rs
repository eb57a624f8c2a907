//! Where each kind of piece stands.

mod attackers;
mod planes;

use core::fmt;

use shogi_notation::{Color, Piece, PieceType, Setup, Square, internal::Family};

use crate::bitboard::Bitboard;

/// The pieces of a board as bitboards.
///
/// Every update is an XOR, so the caller keeps track of what stands where: setting a piece twice
/// removes it, and a capture may clear its victim before or after the move.
///
/// ```
/// # use shogi_core::{BitboardSet, Color, PieceType, bb, sq};
/// let mut board = BitboardSet::new();
/// board.set_piece(sq!(5五), PieceType::PAWN, Color::BLACK);
/// board.move_piece(sq!(5五), sq!(5四), PieceType::PAWN, Color::BLACK);
/// assert_eq!(board.attacks_by(Color::BLACK), bb!(5三));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct BitboardSet {
    /// By family: kings, then each other type with its promotion.
    by_family: [Bitboard; Family::COUNT],
    /// Kings are here so that the pieces with all of a gold's steps take one operation to find.
    promoted_or_king: Bitboard,
    by_color: [Bitboard; Color::COUNT],
}

/// A mask that lets an update skip a branch on the type.
#[inline]
const fn all_if_promoted_or_king(piece_type: PieceType) -> Bitboard {
    Bitboard::all_if(Family::is_promoted_or_king(piece_type))
}

impl BitboardSet {
    /// An empty board.
    #[must_use]
    pub const fn new() -> Self {
        let none = Bitboard::EMPTY;
        Self {
            by_family: [none; Family::COUNT],
            promoted_or_king: none,
            by_color: [none; Color::COUNT],
        }
    }

    /// Puts a piece on an empty square.
    #[inline]
    pub const fn set_piece(&mut self, square: Square, piece_type: PieceType, color: Color) {
        self.toggle(Bitboard::from_square(square), piece_type, color);
    }

    /// Takes this piece off its square.
    #[inline]
    pub const fn clear_piece(&mut self, square: Square, piece_type: PieceType, color: Color) {
        self.toggle(Bitboard::from_square(square), piece_type, color);
    }

    /// Moves a piece, without capturing or promoting.
    #[inline]
    pub const fn move_piece(
        &mut self,
        from: Square,
        to: Square,
        piece_type: PieceType,
        color: Color,
    ) {
        self.toggle(Bitboard::from_square(from).xor(Bitboard::from_square(to)), piece_type, color);
    }

    #[inline]
    const fn toggle(&mut self, squares: Bitboard, piece_type: PieceType, color: Color) {
        let (family, side) = (Family::of_type(piece_type).to_index(), color.to_index());
        self.by_family[family] = self.by_family[family].xor(squares);
        self.promoted_or_king =
            self.promoted_or_king.xor(squares.and(all_if_promoted_or_king(piece_type)));
        self.by_color[side] = self.by_color[side].xor(squares);
    }

    /// Makes a whole move without a branch: empties `from`, and replaces `captured` on `to` by
    /// `piece`.
    #[inline(always)]
    pub(crate) fn play(
        &mut self,
        from: Square,
        to: Square,
        piece: Piece,
        captured: Option<Piece>,
        mover: Color,
    ) {
        let (to, both) = (Bitboard::from_square(to), Bitboard::from(from) | to);
        let victims = &mut self.by_family[Family::of(captured).to_index()];
        *victims = victims.without(to);
        let movers = &mut self.by_family[Family::of(Some(piece)).to_index()];
        *movers = movers.without(both) | to;
        self.promoted_or_king =
            self.promoted_or_king.without(both) | to & all_if_promoted_or_king(piece.piece_type());
        let theirs = &mut self.by_color[mover.flip().to_index()];
        *theirs = theirs.without(to);
        let ours = &mut self.by_color[mover.to_index()];
        *ours = ours.without(both) | to;
    }

    /// Every piece.
    #[inline]
    pub const fn occupied(&self) -> Bitboard {
        self.by_color[0].xor(self.by_color[1])
    }

    /// The pieces of one type, of both sides.
    #[inline]
    pub const fn pieces(&self, piece_type: PieceType) -> Bitboard {
        self.family(piece_type)
            .and_not(self.promoted_or_king.xor(all_if_promoted_or_king(piece_type)))
    }

    /// The pieces of one side.
    #[inline]
    pub const fn color_pieces(&self, color: Color) -> Bitboard {
        self.by_color[color.to_index()]
    }

    /// The pieces of one type and side.
    #[inline]
    pub const fn pieces_for(&self, piece_type: PieceType, color: Color) -> Bitboard {
        self.pieces(piece_type).and(self.color_pieces(color))
    }

    /// A type together with its promoted or unpromoted form.
    #[inline]
    pub(crate) const fn family(&self, piece_type: PieceType) -> Bitboard {
        self.by_family[Family::of_type(piece_type).to_index()]
    }

    /// Golds, and the promoted pieces that move like them.
    #[inline]
    pub const fn golds(&self) -> Bitboard {
        self.golds_hdk().xor(self.hdk())
    }

    /// Horses, dragons and kings: the pieces that attack all eight neighbours.
    #[inline]
    pub const fn hdk(&self) -> Bitboard {
        self.promoted_or_king
            .and(self.bishop_horse().or(self.rook_dragon()))
            .or(self.family(PieceType::KING))
    }

    /// Bishops and horses.
    #[inline]
    pub const fn bishop_horse(&self) -> Bitboard {
        self.family(PieceType::BISHOP)
    }

    /// Rooks and dragons.
    #[inline]
    pub const fn rook_dragon(&self) -> Bitboard {
        self.family(PieceType::ROOK)
    }

    /// Silvers, horses, dragons and kings: the pieces with all of a silver's steps.
    #[inline]
    pub const fn silver_hdk(&self) -> Bitboard {
        self.pieces(PieceType::SILVER).or(self.hdk())
    }

    /// [`golds`](Self::golds), horses, dragons and kings: the pieces with all of a gold's steps.
    #[inline]
    pub const fn golds_hdk(&self) -> Bitboard {
        self.family(PieceType::GOLD).or(self.promoted_or_king)
    }

    /// Lances, bishops, rooks, horses and dragons.
    #[inline]
    pub(crate) const fn sliders(&self) -> Bitboard {
        self.pieces(PieceType::LANCE).or(self.bishop_horse()).or(self.rook_dragon())
    }

    /// The squares of this board's pieces on which `other` does not have the same piece.
    #[inline]
    pub(crate) fn missing_from(&self, other: &Self) -> Bitboard {
        let ours = self.by_family.iter().chain(&self.by_color);
        let theirs = other.by_family.iter().chain(&other.by_color);
        let promoted_differently =
            (self.promoted_or_king ^ other.promoted_or_king) & self.occupied();
        ours.zip(theirs)
            .fold(promoted_differently, |missing, (&ours, &theirs)| missing | ours.without(theirs))
    }

    /// The whole files on which this side has no unpromoted pawn, and so may drop one.
    #[inline]
    pub const fn pawn_drop_files(&self, color: Color) -> Bitboard {
        self.pieces_for(PieceType::PAWN, color).open_files()
    }
}

impl From<&Setup> for BitboardSet {
    fn from(setup: &Setup) -> Self {
        Self::of(setup)
    }
}

/// Each piece that is on the board, and where.
impl fmt::Debug for BitboardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sets =
            Piece::ALL.map(|piece| (piece, self.pieces_for(piece.piece_type(), piece.color())));
        f.debug_map().entries(sets.into_iter().filter(|(_, squares)| squares.any())).finish()
    }
}
