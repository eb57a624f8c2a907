use core::fmt;

use crate::values::{File, PieceType, Square};

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The side to move has no piece on this origin.
    NoPiece(Square),
    /// The side to move has no piece of this type in hand.
    NotInHand(PieceType),
    /// A piece is dropped on this occupied square, or moved onto its own side's piece there.
    Occupied(Square),
    /// A piece of this type does not move that way.
    Unreachable(PieceType),
    /// The piece on this square is in the way.
    Blocked(Square),
    /// A piece of this type has no promoted side.
    CannotPromote(PieceType),
    /// The move promotes, but neither starts nor ends in the far three ranks.
    OutsidePromotionZone,
    /// A piece of this type would be left where it could never move again.
    DeadPiece(PieceType),
    /// The side to move already has an unpromoted pawn on this file.
    Nifu(File),
    /// A dropped pawn gives mate.
    PawnDropMate,
    /// The mover's king would be attacked by the piece on this square.
    KingInCheck(Square),
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoPiece(from) => write!(f, "the side to move has no piece on {from:#}"),
            Self::NotInHand(piece) => write!(f, "the side to move has no {piece} in hand"),
            Self::Occupied(to) => write!(f, "{to:#} is occupied"),
            Self::Unreachable(piece) => write!(f, "a {piece} does not move that way"),
            Self::Blocked(square) => write!(f, "the piece on {square:#} is in the way"),
            Self::CannotPromote(piece) => write!(f, "a {piece} cannot promote"),
            Self::OutsidePromotionZone => {
                f.write_str("a move promotes only if it starts or ends in the far three ranks")
            }
            Self::DeadPiece(piece) => {
                write!(f, "an unpromoted {piece} could never move from there")
            }
            Self::Nifu(file) => write!(f, "nifu: there is already a pawn on file {file}"),
            Self::PawnDropMate => f.write_str("pawn-drop mate: a dropped pawn may not give mate"),
            Self::KingInCheck(from) => write!(f, "the king would be in check from {from:#}"),
        }
    }
}

impl core::error::Error for IllegalMove {}
