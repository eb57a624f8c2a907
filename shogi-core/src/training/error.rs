//! What is wrong with training data, and where.

use core::{error::Error, fmt};
use std::io;

use shogi_notation::{Color, IllegalPosition};

/// Why a position cannot be packed, or some bytes cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DataError {
    /// This side has no king. Without it a position would take 257 bits.
    MissingKing(Color),
    /// This side's king has a number that is no square's, or that is the other king's.
    KingSquare(Color),
    /// The bits after the board are not the pieces that the board leaves over.
    Pieces,
    /// The position breaks a rule.
    Position(IllegalPosition),
    /// This number is no move in the format.
    Move(u16),
    /// This number is no result in the format.
    Result(i8),
    /// The data ends after this many bytes of a record.
    Truncated(usize),
}

impl fmt::Display for DataError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissingKing(color) => {
                write!(f, "{color} has no king, and a packed position needs both")
            }
            Self::KingSquare(color) => {
                write!(f, "{color}'s king is off the board or on the other king")
            }
            Self::Pieces => f.write_str(
                "the pieces on the board, in hand and unused are not one set in 256 bits",
            ),
            Self::Position(reason) => reason.fmt(f),
            Self::Move(number) => write!(f, "{number} is not the number of a move"),
            Self::Result(number) => write!(f, "{number} is not the number of a result"),
            Self::Truncated(bytes) => {
                write!(f, "the data ends inside this record, after {bytes} of its bytes")
            }
        }
    }
}

impl Error for DataError {}

/// Why a record of a file cannot be read. Records count from 1.
#[derive(Debug)]
#[non_exhaustive]
pub enum FileError {
    /// The record of this number is faulty. Any after it can still be read.
    Data(u64, DataError),
    /// Reading failed at the record of this number. No more follow.
    Io(u64, io::Error),
}

impl FileError {
    /// The record's number, from 1.
    #[must_use]
    pub fn number(&self) -> u64 {
        let (Self::Data(number, _) | Self::Io(number, _)) = self;
        *number
    }

    fn cause(&self) -> &(dyn Error + 'static) {
        match self {
            Self::Data(_, error) => error,
            Self::Io(_, error) => error,
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "record {}: {}", self.number(), self.cause())
    }
}

impl Error for FileError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(self.cause())
    }
}
