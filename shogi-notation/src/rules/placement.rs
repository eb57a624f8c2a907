//! The rules on where pieces may stand and how many there are.

use core::fmt;

use crate::{
    const_for,
    values::{Color, Piece, PieceType, Setup, Square},
};

/// Why a set-up could not occur in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalPosition {
    /// Two unpromoted pawns of one side share a file.
    Nifu {
        /// Their owner.
        color: Color,
        /// Where they stand.
        squares: [Square; 2],
    },
    /// A pawn, lance or knight stands where it could never move.
    DeadPiece {
        /// The piece.
        piece: Piece,
        /// Where it stands.
        square: Square,
    },
    /// One side has two kings.
    TwoKings {
        /// Their owner.
        color: Color,
        /// Where they stand.
        squares: [Square; 2],
    },
    /// The board and the hands hold more of a type than a set has.
    TooManyPieces {
        /// The type, unpromoted.
        piece_type: PieceType,
        /// How many there are.
        count: u16,
    },
    /// The side that has just moved is in check.
    OpponentInCheck {
        /// The side in check.
        color: Color,
        /// Where its king stands.
        king: Square,
        /// Where a piece that attacks the king stands.
        checker: Square,
    },
}

impl fmt::Display for IllegalPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Nifu { color, squares: [a, b] } => {
                write!(f, "nifu: {color} has two pawns on file {} ({a:#} and {b:#})", a.file())
            }
            Self::DeadPiece { piece, square } => {
                let (color, piece_type) = (piece.color(), piece.piece_type());
                write!(f, "{color}'s {piece_type} on {square:#} could never move")
            }
            Self::TwoKings { color, squares: [a, b] } => {
                write!(f, "{color} has two kings ({a:#} and {b:#}), but a side has at most one")
            }
            Self::TooManyPieces { piece_type, count } => {
                let in_set = piece_type.count_in_set();
                write!(f, "{count} {piece_type}s on the board and in hand, but a set has {in_set}")
            }
            Self::OpponentInCheck { color, king, checker } => {
                let mover = !color;
                write!(
                    f,
                    "{color}'s king on {king:#} is in check from {checker:#}, but it is {mover}'s turn"
                )
            }
        }
    }
}

impl core::error::Error for IllegalPosition {}

impl Setup {
    /// Checks that the set-up could occur in a game.
    ///
    /// # Errors
    ///
    /// The first rule that it breaks.
    pub fn validate(&self) -> Result<(), IllegalPosition> {
        self.validate_placement()?;
        let color = !self.side_to_move;
        let king = self.squares_of(Piece::new(color, PieceType::KING)).next();
        match king.zip(self.checkers_of(color).next()) {
            Some((king, checker)) => Err(IllegalPosition::OpponentInCheck { color, king, checker }),
            None => Ok(()),
        }
    }

    /// [`validate`](Self::validate) without the rule on checks, and so also in a `const`.
    ///
    /// # Errors
    ///
    /// Two kings, nifu, a piece that could never move, or too many pieces.
    pub const fn validate_placement(&self) -> Result<(), IllegalPosition> {
        // Squares come file by file, so a pawn can clash only with the last of its side.
        let mut last_seen: [Option<Square>; Piece::COUNT] = [None; _];
        let mut counts = [0_u16; PieceType::COUNT];
        let mut pieces = self.pieces();
        while let Some((square, piece)) = pieces.pop() {
            let color = piece.color();
            match (piece.piece_type(), last_seen[piece.to_index()].replace(square)) {
                _ if piece.is_dead_on(square.rank()) => {
                    return Err(IllegalPosition::DeadPiece { piece, square });
                }
                (PieceType::KING, Some(first)) => {
                    return Err(IllegalPosition::TwoKings { color, squares: [first, square] });
                }
                (PieceType::PAWN, Some(first)) if first.file().raw() == square.file().raw() => {
                    return Err(IllegalPosition::Nifu { color, squares: [first, square] });
                }
                (piece_type, _) => counts[piece_type.unpromoted().to_index()] += 1,
            }
        }
        const_for!(piece_type in PieceType::IN_HAND => {
            let count = counts[piece_type.to_index()]
                + self.hands[0].count(piece_type) as u16
                + self.hands[1].count(piece_type) as u16;
            if count > piece_type.count_in_set() as u16 {
                return Err(IllegalPosition::TooManyPieces { piece_type, count });
            }
        });
        Ok(())
    }
}
