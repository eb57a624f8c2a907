//! The rules on where pieces may stand and how many there are.

use core::fmt;

use crate::{Color, File, Hand, Piece, PieceType, Rank, Setup, Square, const_for};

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

impl IllegalPosition {
    /// The words of [`OpponentInCheck`](Self::OpponentInCheck), in pieces, because `pos!` has to
    /// join them in a `const fn`.
    #[doc(hidden)]
    #[must_use]
    pub const fn check_message(color: Color, king: Square, checker: Square) -> [&'static str; 10] {
        const DIGITS: [&str; File::COUNT] = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];
        [
            color.name(),
            "'s king on ",
            DIGITS[king.file().to_index()],
            king.rank().kanji(),
            " is in check from ",
            DIGITS[checker.file().to_index()],
            checker.rank().kanji(),
            ", but it is ",
            color.flip().name(),
            "'s turn",
        ]
    }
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
                Self::check_message(color, king, checker)
                    .into_iter()
                    .try_for_each(|s| f.write_str(s))
            }
        }
    }
}

impl core::error::Error for IllegalPosition {}

/// The rules for one piece as masks of ranks and files, so that checking never branches on its type.
#[derive(Clone, Copy)]
struct Limits {
    dead_ranks: u16,
    one_per_file: u16,
    one_per_board: u16,
    unpromoted: PieceType,
}

static LIMITS: [Limits; Piece::COUNT] = {
    let none =
        Limits { dead_ranks: 0, one_per_file: 0, one_per_board: 0, unpromoted: PieceType::PAWN };
    let mut table = [none; Piece::COUNT];
    const_for!(piece in Piece::ALL => {
        let limits = &mut table[piece.to_index()];
        limits.unpromoted = piece.piece_type().unpromoted();
        const_for!(rank in Rank::ALL => { limits.dead_ranks |= (piece.is_dead_on(rank) as u16) << rank.raw(); });
        match piece.piece_type() {
            PieceType::PAWN => limits.one_per_file = u16::MAX,
            PieceType::KING => limits.one_per_board = u16::MAX,
            _ => {}
        }
    });
    table
};

impl Setup {
    /// Checks every rule that needs no knowledge of attacks: kings, nifu, dead pieces and counts.
    #[doc(hidden)]
    #[inline]
    pub const fn check_placement(&self) -> Result<(), IllegalPosition> {
        // The files on which each piece has been seen.
        let mut seen = [0_u16; Piece::COUNT];
        let mut counts = [0_u16; PieceType::COUNT];
        let mut pieces = self.pieces();
        while let Some((square, piece)) = pieces.pop() {
            let (limits, number, file) =
                (&LIMITS[piece.to_index()], piece.to_index(), 1 << square.file().raw());
            if limits.dead_ranks >> square.rank().raw() & 1 != 0 {
                return Err(IllegalPosition::DeadPiece { piece, square });
            } else if seen[number] & (limits.one_per_file & file | limits.one_per_board) != 0 {
                return Err(self.second_of_one(piece, square));
            }
            seen[number] |= file;
            counts[limits.unpromoted.to_index()] += 1;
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

    /// The error for a king or pawn on `second` that clashes with the last one before it.
    #[cold]
    const fn second_of_one(&self, piece: Piece, second: Square) -> IllegalPosition {
        let mut first = second.to_index() - 1;
        while Piece::index_of(self.board.as_array()[first]) != piece.to_index() {
            first -= 1;
        }
        let (color, squares) = (piece.color(), [Square::ALL[first], second]);
        match piece.piece_type() {
            PieceType::KING => IllegalPosition::TwoKings { color, squares },
            _ => IllegalPosition::Nifu { color, squares },
        }
    }

    /// The pieces of a set, kings aside, that are neither on the board nor in a hand.
    #[must_use]
    pub fn unused_pieces(&self) -> Hand {
        PieceType::IN_HAND.into_iter().fold(Hand::EMPTY, |unused, piece_type| {
            let on_board = self.board.as_array().iter().flatten();
            let on_board = on_board.filter(|it| it.piece_type().unpromoted() == piece_type).count();
            let left = (piece_type.count_in_set().saturating_sub(on_board as u8))
                .saturating_sub(self.hands[0].count(piece_type))
                .saturating_sub(self.hands[1].count(piece_type));
            unused.with(piece_type, left).unwrap_or(unused)
        })
    }
}
