//! The four kinds of record.

use shogi_notation::{Color, Move, PieceType, Square};

use super::{
    codec::{self, BYTES},
    codes::{HCP, PACKED_SFEN},
    error::DataError,
};
use crate::position::Position;

/// A record of fixed size that holds a position. A file is such records one after another.
pub trait Sample: Copy + sealed::Bytes {
    /// How many bytes it takes.
    const SIZE: usize;

    /// The position, with its rules checked.
    ///
    /// # Errors
    ///
    /// What is wrong with the packed bits.
    fn position(&self) -> Result<Position, DataError>;
}

pub(super) mod sealed {
    pub trait Bytes: Sized {
        /// `bytes` are exactly one record.
        fn read(bytes: &[u8]) -> Result<Self, super::DataError>;

        fn bytes(&self) -> impl AsRef<[u8]>;
    }
}

macro_rules! sample {
    ($name:ident, $size:expr, |$bytes:ident| $read:expr) => {
        impl Sample for $name {
            const SIZE: usize = $size;

            #[inline]
            fn position(&self) -> Result<Position, DataError> {
                Self::position(self)
            }
        }

        impl sealed::Bytes for $name {
            #[inline]
            fn read(bytes: &[u8]) -> Result<Self, DataError> {
                let $bytes = bytes.try_into().map_err(|_| DataError::Truncated(bytes.len()))?;
                $read
            }

            #[inline]
            fn bytes(&self) -> impl AsRef<[u8]> {
                self.to_bytes()
            }
        }
    };
}

macro_rules! packed_position {
    ($(#[$meta:meta])* $name:ident, $tables:ident) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name([u8; BYTES]);

        impl $name {
            /// Packs a position, which may lack any pieces but kings. Its move number is not kept.
            ///
            /// # Errors
            ///
            /// If a king is missing.
            pub fn new(position: &Position) -> Result<Self, DataError> {
                codec::pack(position, &$tables).map(Self)
            }

            /// These bytes, which [`position`](Self::position) will check.
            #[inline]
            #[must_use]
            pub const fn from_bytes(bytes: [u8; 32]) -> Self {
                Self(bytes)
            }

            /// The bytes.
            #[inline]
            #[must_use]
            pub const fn to_bytes(&self) -> [u8; 32] {
                self.0
            }

            /// The position, with its rules checked, at move 1.
            ///
            /// # Errors
            ///
            /// What is wrong with the bits.
            pub fn position(&self) -> Result<Position, DataError> {
                codec::unpack(&self.0, &$tables, 1)
            }
        }

        sample!($name, BYTES, |bytes| Ok(Self(bytes)));
    };
}

packed_position! {
    /// A position in YaneuraOu's 32 bytes.
    #[doc(alias = "psfen")]
    PackedSfen, PACKED_SFEN
}

packed_position! {
    /// A position in the 32 bytes of Apery, cshogi and dlshogi.
    #[doc(alias = "HuffmanCodedPos")]
    Hcp, HCP
}

/// What a record has beyond its typed fields, kept so that it is written as it was read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Spare {
    /// The number that stood for no move: 0, or a square to itself for a pass, resignation or win.
    no_move: u16,
    pad: u8,
}

/// A move in Apery's numbering has seven bits for the destination, seven for the origin, and then the
/// promotion. A drop's origin is 80 plus its type.
const APERY_ORIGIN: u32 = 7;
const APERY_FIELD: u16 = (1 << APERY_ORIGIN) - 1;
const APERY_PROMOTION: u16 = 1 << 14;
const APERY_DROPS: usize = Square::COUNT - 1;

fn to_apery(mv: Move) -> u16 {
    let origin = mv
        .from()
        .map_or(APERY_DROPS + mv.dropped().map_or(0, PieceType::to_index), Square::to_index);
    mv.to().raw() as u16
        | (origin as u16) << APERY_ORIGIN
        | (u16::from(mv.is_promotion()) * APERY_PROMOTION)
}

fn from_apery(number: u16) -> Option<Move> {
    let (to, origin) = (
        Square::from_index((number & APERY_FIELD).into())?,
        usize::from(number >> APERY_ORIGIN & APERY_FIELD),
    );
    let mv = match Square::from_index(origin) {
        Some(from) => Move::new(from, to, number & APERY_PROMOTION != 0),
        None => Move::new_drop(PieceType::from_index(origin - APERY_DROPS)?, to),
    };
    mv.filter(|&it| to_apery(it) == number)
}

#[inline]
fn read_move(
    number: u16,
    pad: u8,
    convert: fn(u16) -> Option<Move>,
) -> Result<(Option<Move>, Spare), DataError> {
    match convert(number) {
        Some(mv) => Ok((Some(mv), Spare { no_move: 0, pad })),
        None if number >> APERY_ORIGIN == number & APERY_FIELD => {
            Ok((None, Spare { no_move: number, pad }))
        }
        None => Err(DataError::Move(number)),
    }
}

#[inline]
fn joined<const TAIL: usize, const ALL: usize>(packed: [u8; BYTES], tail: [u8; TAIL]) -> [u8; ALL] {
    let mut bytes = [0; ALL];
    bytes[..BYTES].copy_from_slice(&packed);
    bytes[BYTES..].copy_from_slice(&tail);
    bytes
}

/// A record of YaneuraOu's training data, in 40 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "PackedSfenValue")]
pub struct Psv {
    /// The position.
    pub packed: PackedSfen,
    /// The evaluation, for the side to move.
    pub score: i16,
    /// The move that was chosen. Whether it is legal is for the position to say.
    pub mv: Option<Move>,
    /// The move number.
    pub ply: u16,
    /// Who won the game, or `None` for a draw.
    pub winner: Option<Color>,
    spare: Spare,
}

impl Psv {
    /// A record of a position, at its move number or else at the highest that fits.
    ///
    /// # Errors
    ///
    /// If a king is missing.
    pub fn new(
        position: &Position,
        score: i16,
        mv: Option<Move>,
        winner: Option<Color>,
    ) -> Result<Self, DataError> {
        let ply = position.move_number().try_into().unwrap_or(u16::MAX);
        Ok(Self {
            packed: PackedSfen::new(position)?,
            score,
            mv,
            ply,
            winner,
            spare: Spare::default(),
        })
    }

    /// Reads the fields, and leaves the position packed.
    ///
    /// # Errors
    ///
    /// If the move or the result has a number that the format lacks.
    #[inline]
    pub fn from_bytes(bytes: [u8; 40]) -> Result<Self, DataError> {
        let [packed @ .., s0, s1, m0, m1, p0, p1, result, pad] = bytes;
        let (mv, spare) = read_move(u16::from_le_bytes([m0, m1]), pad, Move::from_raw)?;
        let mover = codec::side_to_move(&packed);
        let winners = [Some(!mover), None, Some(mover)];
        let winner = *winners
            .get(usize::from(result.wrapping_add(1)))
            .ok_or(DataError::Result(result as i8))?;
        let (score, ply) = (i16::from_le_bytes([s0, s1]), u16::from_le_bytes([p0, p1]));
        Ok(Self { packed: PackedSfen(packed), score, mv, ply, winner, spare })
    }

    /// The bytes.
    #[inline]
    #[must_use]
    pub fn to_bytes(&self) -> [u8; 40] {
        let mover = codec::side_to_move(&self.packed.0);
        let result = i8::from(self.winner == Some(mover)) - i8::from(self.winner == Some(!mover));
        let ([s0, s1], [p0, p1]) = (self.score.to_le_bytes(), self.ply.to_le_bytes());
        let [m0, m1] = self.mv.map_or(self.spare.no_move, Move::raw).to_le_bytes();
        joined(self.packed.0, [s0, s1, m0, m1, p0, p1, result as u8, self.spare.pad])
    }

    /// The position, with its rules checked, at its move number.
    ///
    /// # Errors
    ///
    /// What is wrong with the packed bits.
    pub fn position(&self) -> Result<Position, DataError> {
        codec::unpack(&self.packed.0, &PACKED_SFEN, self.ply.max(1).into())
    }
}

sample!(Psv, 40, |bytes| Self::from_bytes(bytes));

/// A record of dlshogi's training data, in 38 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "HuffmanCodedPosAndEval")]
pub struct Hcpe {
    /// The position.
    pub packed: Hcp,
    /// The evaluation, for the side to move.
    pub score: i16,
    /// The move that was chosen. Whether it is legal is for the position to say.
    pub mv: Option<Move>,
    /// Who won the game, or `None` for a draw.
    pub winner: Option<Color>,
    spare: Spare,
}

impl Hcpe {
    /// A record of a position.
    ///
    /// # Errors
    ///
    /// If a king is missing.
    pub fn new(
        position: &Position,
        score: i16,
        mv: Option<Move>,
        winner: Option<Color>,
    ) -> Result<Self, DataError> {
        Ok(Self { packed: Hcp::new(position)?, score, mv, winner, spare: Spare::default() })
    }

    /// Reads the fields, and leaves the position packed.
    ///
    /// # Errors
    ///
    /// If the move or the result has a number that the format lacks.
    #[inline]
    pub fn from_bytes(bytes: [u8; 38]) -> Result<Self, DataError> {
        let [packed @ .., s0, s1, m0, m1, result, pad] = bytes;
        let (mv, spare) = read_move(u16::from_le_bytes([m0, m1]), pad, from_apery)?;
        let winners = [None, Some(Color::BLACK), Some(Color::WHITE)];
        let winner = *winners.get(usize::from(result)).ok_or(DataError::Result(result as i8))?;
        Ok(Self { packed: Hcp(packed), score: i16::from_le_bytes([s0, s1]), mv, winner, spare })
    }

    /// The bytes.
    #[inline]
    #[must_use]
    pub fn to_bytes(&self) -> [u8; 38] {
        let ([s0, s1], [m0, m1]) =
            (self.score.to_le_bytes(), self.mv.map_or(self.spare.no_move, to_apery).to_le_bytes());
        joined(
            self.packed.0,
            [s0, s1, m0, m1, self.winner.map_or(0, |it| it.raw() + 1), self.spare.pad],
        )
    }

    /// The position, with its rules checked, at move 1.
    ///
    /// # Errors
    ///
    /// What is wrong with the packed bits.
    #[inline]
    pub fn position(&self) -> Result<Position, DataError> {
        self.packed.position()
    }
}

sample!(Hcpe, 38, |bytes| Self::from_bytes(bytes));
