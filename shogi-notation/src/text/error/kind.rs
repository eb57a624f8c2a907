use core::fmt;

use crate::{
    rules::{IllegalMove, IllegalPosition},
    text::{MAX_GAME_MOVES, MAX_TEXT_BYTES, moves::JapaneseMove},
    values::{Color, File, Move, PieceType, Rank, Square},
};

/// Defines `ErrorKind` from the variants that carry values, and those whose message says it all.
macro_rules! error_kinds {
    ({ $($with_values:tt)* } $($name:ident: $message:literal,)+) => {
        /// What is wrong with some text.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum ErrorKind {
            $($with_values)*
            $(#[doc = concat!("“", $message, "”")] $name,)+
        }

        impl ErrorKind {
            fn fixed_message(self) -> &'static str {
                match self {
                    $(Self::$name => $message,)+
                    _ => "",
                }
            }
        }
    };
}

error_kinds! {{
    /// Something else has to come here.
    Expected {
        /// What would be right.
        expected: &'static str,
        /// What is there, or `None` at the end of the line or text.
        found: Option<char>,
    },
    /// A cell of a board holds something that it cannot.
    BadCell {
        /// The cell.
        square: Square,
        /// What would be right.
        expected: &'static str,
        /// What is there.
        found: char,
    },
    /// A rank has too few or too many squares.
    RowLength {
        /// The rank.
        rank: Rank,
        /// How many squares it has.
        found: usize,
        /// How many it should have.
        expected: usize,
    },
    /// A board has this many ranks, not nine.
    RowCount(usize),
    /// A board has this many ranks, and no header and labels to say which they are.
    UnlabelledPart(usize),
    /// Rows have this many squares, and no header says which files they are.
    NoFileHeader(usize),
    /// A file header does not count down by one.
    Header {
        /// The file that should come next.
        expected: File,
        /// The digit that does.
        found: u8,
    },
    /// A rank has another rank's label.
    RankLabel {
        /// The rank.
        expected: Rank,
        /// Its label.
        found: Rank,
    },
    /// The ends of a range of squares share no file, rank or diagonal.
    NotOnALine(Square, Square),
    /// A row of a `steps!` picture has too few or too many squares.
    StepsRowLength {
        /// The row, from 1.
        row: usize,
        /// How many squares it has.
        found: usize,
        /// How many it should have.
        expected: usize,
    },
    /// A `steps!` picture has this many squares, which is not the square of an odd number.
    NotAnOddSquare(usize),
    /// A part of a position, named here, is given twice.
    Repeated(&'static str),
    /// A piece of this type is written as promoted, but has no promoted side.
    CannotPromote(PieceType),
    /// A king or a promoted piece is written in a hand or as a drop.
    NotDroppable(PieceType),
    /// The position could not occur.
    IllegalPosition(IllegalPosition),
    /// This move breaks this rule.
    IllegalMove(Move, IllegalMove),
    /// The move is marked as this side's, but it is the other's turn.
    WrongSide(Color),
    /// The move names a piece that is not the one on its origin.
    WrongPiece {
        /// The origin.
        square: Square,
        /// The type that the text names.
        written: PieceType,
        /// The type that stands there.
        actual: PieceType,
    },
    /// No piece of this type can reach this square as the text describes.
    NoSuchMove(PieceType, Square),
    /// No piece could ever move from the first square to the second.
    ImpossibleMove(Square, Square),
    /// The move is marked `同`, but the move before ended on this other square.
    NotSameSquare(Square),
    /// A line is said to end in mate, but this move answers the check.
    NotMate(Move),
    /// The text fits several moves.
    AmbiguousMove(Candidates),
    /// A move's number does not follow that of the one before.
    MoveNumber {
        /// The number that should come next.
        expected: u32,
        /// The number that does.
        found: u32,
    },
    /// No position could hold what a pattern's cell on this square asks for.
    Unmatchable(Square),
    /// A position was asked for, but the text also holds moves.
    HasMoves,
    /// One game was asked for, but the text holds more.
    ManyGames,
    /// The text of one position or game is longer than 16 MiB.
    TextTooLong,
    /// The game is longer than 100,000 moves.
    GameTooLong,
    /// The JSON lacks this part of JKF.
    BadJkf(&'static str),
    /// The bytes are not valid in the encoding named here.
    Encoding(&'static str),
}
    OffTheBoard: "this square is off the board; files run from 1 to 9, and ranks from 一 to 九 (a to i)",
    NumberTooLarge: "this number is too large",
    CaretMark: "`^` marks White in some programs and Black in others; write `v` before White's pieces and nothing before Black's",
    ReversedHeader: "the header is reversed; boards are drawn from Black's side, with file 9 on the left and file 1 on the right",
    HeaderTooLong: "the header goes on past file 1",
    PastLastRank: "the board ends at rank 九",
    ExclusiveRange: "a range includes both ends; write `..=`",
    MixedRange: "a range joins two squares, two files or two ranks",
    SecondOrigin: "there is only one origin `*`, at the centre",
    OriginOffCentre: "the origin `*` must be at the centre; pad the picture with `.`",
    MissingOrigin: "expected the origin `*` here, at the centre",
    ZeroCount: "a count in a hand is at least 1",
    CountTooLarge: "this is far more pieces than a set has",
    AmbiguousCount: "this count could belong to either piece; put it first, as in `2P G`, or a comma after it",
    RestForBoth: "only one side can hold the `rest`",
    NotInPattern: "a pattern takes `turn:`, and pieces that `black:` and `white:` hold, or with `!` lack",
    HeldAndLacked: "no hand both holds and lacks these pieces",
    NoPosition: "this is no position; draw one, as in `5 4 | k . | 一`, or give SFEN, USI, KIF, KI2, BOD, CSA or a handicap's name",
    UnknownLine: "this line is no part of a position or a game in SFEN, USI, KIF, KI2, BOD or CSA",
    UnknownHandicap: "this is no known handicap, and there is no board",
    HandWithoutBoard: "there are pieces in hand, but no board",
    NothingToRemove: "the start position has no such piece to remove",
    FieldWithoutColon: "a field is written `$KEY:value`",
    LowerCaseDrop: "the letter of a drop is upper case for both sides",
    PromotingDrop: "a drop cannot promote",
    DropWithOrigin: "a drop has the origin `(00)` or none, and no other move has",
    GoesNowhere: "a move must end on another square than it starts",
    NeedsPosition: "only a position can tell which move this is; write its origin, as in `7g7f` or `7六歩(77)`, or use `game!` or `parse_move`",
    NoLastMove: "`同` needs the move before, which is not known here",
    Pass: "a pass is no move in shogi; a record cannot hold one",
    CutMove: "the text ends inside this move, before its origin",
    MoveAfterEnd: "this move comes after the end of the game",
    UnknownEnding: "expected an ending such as `%TORYO`",
    MissingFirstMoves: "the numbering starts late and there is no board, so the first moves are missing",
    WrongMoveCount: "this is not the number of moves that the record has",
    NoSuchBranch: "no earlier line has this move for a branch to replace",
    NoCheck: "not mate: the king is not in check",
    NotJson: "this is not valid JSON",
    NeedsJkf: "this is JSON; a `Record` reads JKF with the `jkf` feature",
    LineTooLong: "a `Line` that is read at run time has at most 1,600 moves; read a `Game`",
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |count: usize, noun: &'static str| {
            fmt::from_fn(move |f| write!(f, "{count} {noun}{}", if count == 1 { "" } else { "s" }))
        };
        let shown = |c: char| {
            fmt::from_fn(move |f| match c {
                _ if c.is_control() => write!(f, "`{}`", c.escape_default()),
                _ => write!(f, "`{c}`"),
            })
        };
        match *self {
            Self::Expected { expected, found: Some(found) } => {
                write!(f, "expected {expected}, found {}", shown(found))
            }
            Self::Expected { expected, found: None } => write!(f, "expected {expected}, found nothing"),
            Self::BadCell { square, expected, found } => {
                write!(f, "expected {expected} at {square:#}, found {}", shown(found))
            }
            Self::RowLength { rank, found, expected } => {
                write!(f, "rank {rank:#} has {}, expected {expected}", counted(found, "square"))
            }
            Self::RowCount(found) => write!(f, "the board has {}, expected 9", counted(found, "rank")),
            Self::UnlabelledPart(found) => write!(
                f,
                "the board has {}, expected 9; to draw only a part, give a file header and label \
                 every rank",
                counted(found, "rank")
            ),
            Self::NoFileHeader(width) => {
                write!(f, "the rows have {}; add a file header such as `", counted(width, "square"))?;
                (2..=width).rev().try_for_each(|file| write!(f, "{file} "))?;
                f.write_str("1` above them, and label each rank")
            }
            Self::ImpossibleMove(from, to) => write!(
                f,
                "no piece moves from {from:#} to {to:#}; a move follows a file, a rank or a diagonal, or is a knight's jump"
            ),
            Self::NotSameSquare(last) => write!(f, "`同` means {last:#}, where the move before ended"),
            Self::NotMate(mv) => write!(f, "not mate: {mv} answers the check"),
            Self::Header { expected, found } => write!(
                f,
                "expected file {expected} in the header, found {found}; files count down from left \
                 to right"
            ),
            Self::RankLabel { expected, found } => {
                write!(f, "this is rank {expected:#} ({expected}), but its label is {found:#} ({found})")
            }
            Self::NotOnALine(a, b) => write!(
                f,
                "{a:#} and {b:#} share no file, rank or diagonal; a range of squares is a straight line"
            ),
            Self::StepsRowLength { row, found, expected } => {
                write!(f, "row {row} has {}, expected {expected}", counted(found, "square"))
            }
            Self::NotAnOddSquare(found) => write!(
                f,
                "the picture has {}, expected 3 by 3, 5 by 5 or another odd size up to 17 by 17",
                counted(found, "square")
            ),
            Self::Repeated(part) => write!(f, "{part} is given twice"),
            Self::CannotPromote(piece_type) => write!(f, "a {piece_type} cannot be promoted"),
            Self::NotDroppable(PieceType::KING) => f.write_str("a king cannot be in hand or dropped"),
            Self::NotDroppable(piece_type) => write!(
                f,
                "a {piece_type} cannot be in hand or dropped; when captured it is a {} again",
                piece_type.unpromoted()
            ),
            Self::IllegalPosition(reason) => reason.fmt(f),
            Self::IllegalMove(mv, rule) => write!(f, "illegal move {mv}: {rule}"),
            Self::WrongSide(color) => {
                write!(f, "the move is marked as {color}'s, but it is {}'s turn", !color)
            }
            Self::WrongPiece { square, written, actual } => {
                write!(f, "the move names a {written}, but the piece on {square:#} is a {actual}")
            }
            Self::NoSuchMove(piece_type, to) => {
                write!(f, "the side to move has no {piece_type} that can go to {to:#} that way")
            }
            Self::AmbiguousMove(candidates) => write!(f, "ambiguous move: it could be {candidates}"),
            Self::MoveNumber { expected, found } => {
                write!(f, "expected move {expected}, found move {found}")
            }
            Self::Unmatchable(square) => {
                write!(f, "no legal position has what {square:#} asks for with the rest of the pattern")
            }
            Self::HasMoves => {
                f.write_str("the text also holds moves; use `game!`, or read it as a `Line` or a `Record`")
            }
            Self::ManyGames => f.write_str(
                "a second game starts here; `Record::read_all` reads USI and CSA files game by game",
            ),
            Self::TextTooLong => {
                write!(f, "the text of one game may be at most {} MiB", MAX_TEXT_BYTES >> 20)
            }
            Self::GameTooLong => write!(f, "a game may have at most {MAX_GAME_MOVES} moves"),
            Self::BadJkf(part) => write!(f, "JKF needs {part} here"),
            Self::Encoding(name) => write!(f, "the bytes here are not valid {name}"),
            _ => f.write_str(self.fixed_message()),
        }
    }
}

/// The moves that an ambiguous text could mean. Displays each in printed notation and in USI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidates([Option<(Move, JapaneseMove)>; 6]); // A gold has six ways to reach a square.

impl Candidates {
    /// These moves, each with its full spelling.
    pub(crate) fn new(mut moves: impl Iterator<Item = (Move, JapaneseMove)>) -> Self {
        Self(core::array::from_fn(|_| moves.next()))
    }

    /// The moves.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.0.into_iter().flatten().map(|(mv, _)| mv)
    }

    pub(super) fn spellings(&self) -> impl Iterator<Item = JapaneseMove> + Clone {
        self.0.into_iter().flatten().map(|(_, printed)| printed)
    }
}

impl fmt::Display for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (mv, printed)) in self.0.iter().flatten().enumerate() {
            write!(f, "{}{printed} ({mv})", if index == 0 { "" } else { " or " })?;
        }
        Ok(())
    }
}
