#![allow(unsafe_code, reason = "a range check here is a branch in every loop over pieces")]

use core::fmt;

use super::{Color, Padded, Rank};
use crate::const_for;

const PROMOTED_BIT: usize = 8;
const WHITE_BIT: usize = 16;

byte_values! {
    /// A kind of piece, of either side, with YaneuraOu's numbers. Displays as its English name.
    pub struct PieceType(PieceTypeRepr: u8) in [1..=14];
    PAWN = 1: "歩",
    LANCE = 2: "香",
    KNIGHT = 3: "桂",
    SILVER = 4: "銀",
    BISHOP = 5: "角",
    ROOK = 6: "飛",
    GOLD = 7: "金",
    KING = 8: "玉",
    PRO_PAWN = 9: "と",
    PRO_LANCE = 10: "成香",
    PRO_KNIGHT = 11: "成桂",
    PRO_SILVER = 12: "成銀",
    HORSE = 13: "馬",
    DRAGON = 14: "龍",
}

impl PieceType {
    /// The size of a table indexed by [`to_index`](Self::to_index), which runs from 1 to 14.
    pub const COUNT: usize = 16;

    /// The types that a hand can hold, in the order in which hands are written.
    pub const IN_HAND: [Self; 7] =
        [Self::ROOK, Self::BISHOP, Self::GOLD, Self::SILVER, Self::KNIGHT, Self::LANCE, Self::PAWN];

    /// The type after promotion, or `None` for a gold, a king or a promoted piece.
    #[inline]
    #[must_use]
    pub const fn promoted(self) -> Option<Self> {
        Self::from_index(self.to_index() + PROMOTED_BIT)
    }

    /// The type before promotion, which is what a capture puts in hand.
    #[inline]
    #[must_use]
    pub const fn unpromoted(self) -> Self {
        Self::from_index((self.to_index() - 1) % PROMOTED_BIT + 1).expect("from 1 to 8")
    }

    /// Whether this is one of the six promoted types.
    #[inline]
    #[must_use]
    pub const fn is_promoted(self) -> bool {
        self.raw() > Self::KING.raw()
    }

    /// Whether a hand can hold this type: it is neither a king nor promoted.
    #[inline]
    #[must_use]
    pub const fn is_droppable(self) -> bool {
        self.raw() < Self::KING.raw()
    }

    /// How many pieces of this type a set has, promoted or not, for both sides together.
    #[inline]
    #[must_use]
    pub const fn count_in_set(self) -> u8 {
        match self.unpromoted() {
            Self::PAWN => 18,
            Self::BISHOP | Self::ROOK | Self::KING => 2,
            _ => 4,
        }
    }

    /// The English name, in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        self.spellings().0
    }

    /// The single character that board diagrams use, such as `歩` or `全`.
    #[must_use]
    pub const fn kanji(self) -> char {
        self.spellings().1
    }

    /// The two letters that CSA uses.
    pub(crate) const fn csa(self) -> &'static str {
        self.spellings().2
    }

    /// The SFEN letter of the unpromoted type, in upper case.
    #[inline]
    pub(crate) const fn letter(self) -> u8 {
        b"KPLNSBRG"[self.to_index() % PROMOTED_BIT]
    }

    const fn spellings(self) -> (&'static str, char, &'static str) {
        match self {
            Self::PAWN => ("pawn", '歩', "FU"),
            Self::LANCE => ("lance", '香', "KY"),
            Self::KNIGHT => ("knight", '桂', "KE"),
            Self::SILVER => ("silver", '銀', "GI"),
            Self::BISHOP => ("bishop", '角', "KA"),
            Self::ROOK => ("rook", '飛', "HI"),
            Self::GOLD => ("gold", '金', "KI"),
            Self::KING => ("king", '玉', "OU"),
            Self::PRO_PAWN => ("tokin", 'と', "TO"),
            Self::PRO_LANCE => ("promoted lance", '杏', "NY"),
            Self::PRO_KNIGHT => ("promoted knight", '圭', "NK"),
            Self::PRO_SILVER => ("promoted silver", '全', "NG"),
            Self::HORSE => ("horse", '馬', "UM"),
            Self::DRAGON => ("dragon", '龍', "RY"),
        }
    }
}

impl fmt::Display for PieceType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

byte_values! {
    /// A piece of one side: the number of its type, plus 16 for White. Displays as in SFEN, `+p`.
    #[doc(alias = "駒")]
    pub struct Piece(PieceRepr: u8) in [1..=14 | 17..=30];
    BLACK_PAWN = 1: "Black's 歩",
    BLACK_LANCE = 2: "Black's 香",
    BLACK_KNIGHT = 3: "Black's 桂",
    BLACK_SILVER = 4: "Black's 銀",
    BLACK_BISHOP = 5: "Black's 角",
    BLACK_ROOK = 6: "Black's 飛",
    BLACK_GOLD = 7: "Black's 金",
    BLACK_KING = 8: "Black's 玉",
    BLACK_PRO_PAWN = 9: "Black's と",
    BLACK_PRO_LANCE = 10: "Black's 成香",
    BLACK_PRO_KNIGHT = 11: "Black's 成桂",
    BLACK_PRO_SILVER = 12: "Black's 成銀",
    BLACK_HORSE = 13: "Black's 馬",
    BLACK_DRAGON = 14: "Black's 龍",
    WHITE_PAWN = 17: "White's 歩",
    WHITE_LANCE = 18: "White's 香",
    WHITE_KNIGHT = 19: "White's 桂",
    WHITE_SILVER = 20: "White's 銀",
    WHITE_BISHOP = 21: "White's 角",
    WHITE_ROOK = 22: "White's 飛",
    WHITE_GOLD = 23: "White's 金",
    WHITE_KING = 24: "White's 玉",
    WHITE_PRO_PAWN = 25: "White's と",
    WHITE_PRO_LANCE = 26: "White's 成香",
    WHITE_PRO_KNIGHT = 27: "White's 成桂",
    WHITE_PRO_SILVER = 28: "White's 成銀",
    WHITE_HORSE = 29: "White's 馬",
    WHITE_DRAGON = 30: "White's 龍",
}

impl Piece {
    /// The size of a table indexed by [`to_index`](Self::to_index).
    pub const COUNT: usize = 32;

    /// That side's piece of that type.
    #[inline]
    #[must_use]
    pub const fn new(color: Color, piece_type: PieceType) -> Self {
        // SAFETY: the pieces' numbers are exactly the types' numbers, with and without `WHITE_BIT`.
        unsafe { Self::from_index_unchecked(color.to_index() * WHITE_BIT + piece_type.to_index()) }
    }

    /// A piece's number, or 0 for none, for indexing a table of [`COUNT`](Self::COUNT) entries.
    #[inline]
    #[must_use]
    pub const fn index_of(piece: Option<Self>) -> usize {
        match piece {
            Some(piece) => piece.to_index(),
            None => 0,
        }
    }

    /// The side that owns the piece.
    #[inline]
    #[must_use]
    pub const fn color(self) -> Color {
        if self.to_index() & WHITE_BIT == 0 { Color::BLACK } else { Color::WHITE }
    }

    /// The piece's type.
    #[inline]
    #[must_use]
    pub const fn piece_type(self) -> PieceType {
        // SAFETY: a piece's number without `WHITE_BIT` is a type's.
        unsafe { PieceType::from_index_unchecked(self.to_index() % WHITE_BIT) }
    }

    /// The piece after promotion, or `None` for a gold, a king or a promoted piece.
    #[inline]
    #[must_use]
    pub const fn promoted(self) -> Option<Self> {
        match self.piece_type().promoted() {
            Some(promoted) => Some(Self::new(self.color(), promoted)),
            None => None,
        }
    }

    /// The other side's piece of the same type.
    #[inline]
    #[must_use]
    pub const fn inverse(self) -> Self {
        Self::new(self.color().flip(), self.piece_type())
    }

    /// [`inverse`](Self::inverse) of what stands on eight squares, in the opposite order.
    #[inline(always)]
    pub(crate) const fn inverse_of_eight(pieces: [Option<Self>; 8]) -> [Option<Self>; 8] {
        const ONES: u64 = u64::from_ne_bytes([1; 8]);
        // SAFETY: an `Option<Piece>` is one initialised byte, and any bytes are a `u64`.
        const _: () = assert!(unsafe { core::mem::transmute::<Option<Piece>, u8>(None) } == 0);
        // SAFETY: as above.
        let numbers =
            unsafe { core::mem::transmute::<[Option<Self>; 8], u64>(pieces) }.swap_bytes();
        // A type's number is at least 1, so adding 15 to it carries into `WHITE_BIT`.
        let types = ONES * (WHITE_BIT as u64 - 1);
        let flips = ((numbers & types) + types) & (ONES * WHITE_BIT as u64);
        // SAFETY: a byte that was 0, which is `None` as asserted, still is. Any other was a piece's
        // number, and is that of the other side's piece.
        unsafe { core::mem::transmute::<u64, [Option<Self>; 8]>(numbers ^ flips) }
    }

    /// Whether the piece could never move from this rank: a pawn or lance on the last rank, or a
    /// knight on the last two.
    #[inline]
    #[must_use]
    pub const fn is_dead_on(self, rank: Rank) -> bool {
        let dead_ranks = match self.piece_type() {
            PieceType::PAWN | PieceType::LANCE => 1,
            PieceType::KNIGHT => 2,
            _ => 0,
        };
        rank.relative(self.color()).raw() < dead_ranks
    }

    /// The piece that an SFEN letter stands for.
    #[inline]
    pub(crate) const fn from_letter(letter: u8) -> Option<Self> {
        static PIECES: [Option<Piece>; 256] = {
            let mut pieces = [None; 256];
            const_for!(piece in Piece::ALL => {
                if !piece.piece_type().is_promoted() {
                    pieces[piece.letter() as usize] = Some(piece);
                }
            });
            pieces
        };
        PIECES[letter as usize]
    }

    /// The SFEN letter, without any `+`: upper case for Black, lower case for White.
    #[inline]
    pub(crate) const fn letter(self) -> u8 {
        match self.color() {
            Color::BLACK => self.piece_type().letter(),
            Color::WHITE => self.piece_type().letter().to_ascii_lowercase(),
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plus = if self.piece_type().is_promoted() { "+" } else { "" };
        Padded(format_args!("{plus}{}", char::from(self.letter()))).fmt(f)
    }
}

/// A type together with its promoted form, as an index below [`COUNT`](Self::COUNT). A droppable
/// type's is its raw number. Kings share 0 with no piece at all, since neither can enter a hand.
#[derive(Clone, Copy, Debug)]
pub struct Family(u8);

impl Family {
    /// The number of families.
    pub const COUNT: usize = PROMOTED_BIT;

    /// The family of a type.
    #[inline]
    #[must_use]
    pub const fn of_type(piece_type: PieceType) -> Self {
        Self(piece_type.raw())
    }

    /// The family of what stands on a square.
    #[inline]
    #[must_use]
    pub const fn of(piece: Option<Piece>) -> Self {
        Self(Piece::index_of(piece) as u8)
    }

    /// The index.
    #[inline]
    #[must_use]
    pub const fn to_index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    /// Whether a type is the second of its family: promoted, or the king.
    #[inline]
    #[must_use]
    pub const fn is_promoted_or_king(piece_type: PieceType) -> bool {
        piece_type.to_index() & PROMOTED_BIT != 0
    }
}

debug_as_display!(PieceType, Piece);
