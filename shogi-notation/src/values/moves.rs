use core::{
    fmt::{self, Display},
    num::NonZeroU16,
};

use super::{Color, Padded, Piece, PieceType, Square};
use crate::const_for;

const ORIGIN_SHIFT: u32 = 7;
const FIELD: u16 = (1 << ORIGIN_SHIFT) - 1;
const DROP: u16 = 1 << 14;
/// The bits of the origin that a dropped type uses.
const DROPPED_TYPE: u16 = 0b111;

/// A move or a drop in 16 bits, numbered as YaneuraOu numbers them.
///
/// | Bits | Meaning |
/// |---|---|
/// | 0-6 | destination |
/// | 7-13 | origin, or the type dropped |
/// | 14 | drop |
/// | 15 | promotion |
///
/// Zero is never a move, so `Option<Move>` is two bytes. Displays in USI form. `FromStr` reads USI, or
/// any other spelling that needs no position. Unlike `mv!`, it takes a move that no piece could make.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
#[doc(alias = "Move16", alias = "指し手")]
pub struct Move(NonZeroU16);

impl Move {
    /// The bit of [`raw`](Self::raw) that says that the piece promotes.
    pub const PROMOTION_BIT: u16 = 1 << 15;

    /// The bits of [`raw`](Self::raw) that say where the piece comes from: its square, or its type and
    /// the drop bit.
    pub const ORIGIN_BITS: u16 = DROP | FIELD << ORIGIN_SHIFT;

    /// The size of a table that is indexed by [`dense_index`](Self::dense_index).
    pub const DENSE_COUNT: usize = (2 * Square::COUNT + PieceType::IN_HAND.len()) * Square::COUNT;

    /// A move on the board, or `None` if the two squares are the same.
    #[inline]
    #[must_use]
    pub const fn new(from: Square, to: Square, promotes: bool) -> Option<Self> {
        let promotion = if promotes { Self::PROMOTION_BIT } else { 0 };
        Self::from_raw(promotion | (from.raw() as u16) << ORIGIN_SHIFT | to.raw() as u16)
    }

    /// A drop, or `None` for a king or a promoted type.
    #[inline]
    #[must_use]
    pub const fn new_drop(piece_type: PieceType, to: Square) -> Option<Self> {
        Self::from_raw(DROP | (piece_type.raw() as u16) << ORIGIN_SHIFT | to.raw() as u16)
    }

    /// The move with these bits, if they have the shape of one: two different squares, or a square
    /// and a type that can be dropped. Whether it is legal is for a position to say.
    ///
    /// These are the numbers of YaneuraOu and of PSV files. HCPE files number moves as Apery does,
    /// and some of those read here as other moves: use `training::Hcpe`.
    #[inline]
    #[must_use]
    pub const fn from_raw(raw: u16) -> Option<Self> {
        let (to, origin) = (raw & FIELD, raw >> ORIGIN_SHIFT & FIELD);
        let origin_is_valid = if raw & DROP == 0 {
            (origin as usize) < Square::COUNT && origin != to
        } else {
            raw & Self::PROMOTION_BIT == 0 && origin != 0 && origin < PieceType::KING.raw() as u16
        };
        match NonZeroU16::new(raw) {
            Some(raw) if origin_is_valid && (to as usize) < Square::COUNT => Some(Self(raw)),
            _ => None,
        }
    }

    /// The 16 bits. They are safe to store: every release reads them the same way.
    #[inline]
    #[must_use]
    pub const fn raw(self) -> u16 {
        self.0.get()
    }

    /// The square that the piece leaves, or `None` for a drop.
    #[inline]
    #[must_use]
    pub const fn from(self) -> Option<Square> {
        // The drop bit lies just above the origin, and pushes it off the board.
        Square::from_index((self.raw() >> ORIGIN_SHIFT) as u8 as usize)
    }

    /// The square that the piece lands on.
    #[inline]
    #[must_use]
    #[allow(unsafe_code, reason = "a check here is a branch wherever a move is used")]
    pub const fn to(self) -> Square {
        // SAFETY: every move has the shape that `from_raw` accepts, so it ends on the board.
        unsafe { Square::from_index((self.raw() & FIELD) as usize).unwrap_unchecked() }
    }

    /// The type dropped, or `None` for a move on the board.
    #[inline]
    #[must_use]
    pub const fn dropped(self) -> Option<PieceType> {
        if self.raw() & DROP == 0 {
            None
        } else {
            PieceType::from_index((self.raw() >> ORIGIN_SHIFT & DROPPED_TYPE) as usize)
        }
    }

    /// Whether the piece promotes.
    #[inline]
    #[must_use]
    pub const fn is_promotion(self) -> bool {
        self.raw() & Self::PROMOTION_BIT != 0
    }

    /// A number below [`DENSE_COUNT`](Self::DENSE_COUNT) that no other move has, for indexing a
    /// search's history table. Unlike [`raw`](Self::raw), it may change between releases.
    #[inline]
    #[must_use]
    pub const fn dense_index(self) -> usize {
        const DROPS_FROM: usize = 2 * Square::COUNT - 1;
        let origin = (self.raw() >> ORIGIN_SHIFT & FIELD) as usize;
        let first = self.is_promotion() as usize * Square::COUNT
            + (self.raw() & DROP != 0) as usize * DROPS_FROM;
        (first + origin) * Square::COUNT + (self.raw() & FIELD) as usize
    }

    /// The same move after turning the board through 180 degrees.
    #[must_use]
    pub fn inverse(self) -> Self {
        self.map_squares(Square::inverse)
    }

    /// The same move after mirroring the board left to right.
    #[must_use]
    pub fn horizontal_flip(self) -> Self {
        self.map_squares(Square::horizontal_flip)
    }

    fn map_squares(self, map: fn(Square) -> Square) -> Self {
        let to = map(self.to());
        match self.from() {
            Some(from) => Self::new(map(from), to, self.is_promotion()),
            None => self.dropped().and_then(|piece_type| Self::new_drop(piece_type, to)),
        }
        .expect("a flip keeps different squares different")
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let usi = |square: Square| {
            [b'1' + square.file().to_index() as u8, b'a' + square.rank().to_index() as u8]
        };
        let [first, second] = match self.dropped() {
            Some(piece_type) => [piece_type.letter(), b'*'],
            None => usi(self.from().ok_or(fmt::Error)?),
        };
        let [file, rank] = usi(self.to());
        let text = [first, second, file, rank, b'+'];
        let length = 4 + usize::from(self.is_promotion());
        f.pad(str::from_utf8(&text[..length]).map_err(|_| fmt::Error)?)
    }
}

/// As `mv!` takes it. A drop names its rank in kanji, since rustc cannot lex `P*5e`.
impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.dropped() {
            Some(dropped) => {
                Padded(format_args!("mv!({}*{:#})", char::from(dropped.letter()), self.to())).fmt(f)
            }
            None => Padded(format_args!("mv!({self})")).fmt(f),
        }
    }
}

/// The square that a move empties. A drop lifts nothing from its destination, so it needs no branch.
#[inline]
#[must_use]
#[allow(unsafe_code, reason = "a check here is a branch wherever a move is made")]
pub fn vacated_by(mv: Move) -> Square {
    let raw = mv.raw();
    let field = core::hint::select_unpredictable(raw & DROP == 0, raw >> ORIGIN_SHIFT, raw) & FIELD;
    // SAFETY: every move has the shape that `from_raw` accepts, so its squares are on the board.
    unsafe { Square::from_index(usize::from(field)).unwrap_unchecked() }
}

/// What a move of this side places, given what stands on the square that it [vacates](vacated_by), with
/// no branch. An illegal move places some piece too.
#[inline]
#[must_use]
pub fn placed_by(mv: Move, lifted: Option<Piece>, color: Color) -> Piece {
    const PREFIXES: usize = 1 << (u16::BITS - ORIGIN_SHIFT);
    struct Tables {
        /// What a move's bits above its destination add to the number of the lifted piece.
        added: [[u8; PREFIXES]; Color::COUNT],
        by_number: [Piece; 256],
    }
    static TABLES: Tables = {
        let (mut added, mut by_number) = ([[0; _]; _], [Piece::BLACK_PAWN; _]);
        const_for!(color in Color::ALL => {
            let added = &mut added[color.to_index()];
            const_for!(from in Square::ALL => {
                added[(Move::PROMOTION_BIT >> ORIGIN_SHIFT) as usize + from.to_index()] =
                    PieceType::PRO_PAWN.raw() - PieceType::PAWN.raw();
            });
            const_for!(dropped in PieceType::IN_HAND => {
                added[(DROP >> ORIGIN_SHIFT) as usize + dropped.to_index()] = Piece::new(color, dropped).raw();
            });
        });
        const_for!(piece in Piece::ALL => { by_number[piece.to_index()] = piece; });
        Tables { added, by_number }
    };
    let added = TABLES.added[color.to_index()][usize::from(mv.raw() >> ORIGIN_SHIFT)];
    TABLES.by_number[Piece::index_of(lifted) | usize::from(added)]
}
