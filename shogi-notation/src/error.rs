use core::{fmt, ops::Range};

use crate::{
    Color, File, IllegalMove, IllegalPosition, Move, PieceType, Rank, Square,
    text::{Candidates, MAX_GAME_MOVES, MAX_TEXT_BYTES},
};

/// A fault in some text: what is wrong, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    kind: ErrorKind,
    span: Range<usize>,
    line: usize,
    column: usize,
}

impl ParseError {
    /// An error at the bytes `span` of `text`.
    #[doc(hidden)]
    #[cold]
    #[must_use]
    pub fn new(kind: ErrorKind, span: Range<usize>, text: &str) -> Self {
        let before = text.get(..span.start).unwrap_or_default();
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let column = last_line(before).chars().count();
        Self { kind, span, line: breaks + 1, column: column + 1 }
    }

    /// The same error in a file that has `lines` lines before the text that was parsed.
    #[doc(hidden)]
    #[must_use]
    pub fn after_lines(mut self, lines: usize) -> Self {
        self.line += lines;
        self
    }

    /// What is wrong.
    #[must_use]
    pub fn kind(&self) -> &ErrorKind {
        &self.kind
    }

    /// The bytes of the parsed text that are at fault.
    #[must_use]
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The line of the fault, from 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column of the fault in characters, from 1.
    #[must_use]
    pub fn column(&self) -> usize {
        self.column
    }

    /// Two lines to print under the message: the faulty line of `text`, which is the text that was
    /// parsed, and carets under the fault.
    #[must_use]
    pub fn quote<'a>(&self, text: &'a str) -> impl fmt::Display + use<'a> {
        /// How many characters to show on either side, so that a whole game is not printed.
        const CONTEXT: usize = 100;

        let (before, after) = text.split_at_checked(self.span.start).unwrap_or_default();
        let before = last_line(before).trim_start();
        let before = &before[before.char_indices().nth_back(CONTEXT).map_or(0, |(at, _)| at)..];
        let after = after.split(['\n', '\r']).next().unwrap_or_default();
        let after = &after[..after.char_indices().nth(CONTEXT).map_or(after.len(), |(at, _)| at)];
        let fault = after.get(..self.span.len()).unwrap_or(after);
        fmt::from_fn(move |f| {
            for c in before.chars().chain(after.chars()) {
                write!(f, "{}", if c.is_control() { ' ' } else { c })?;
            }
            write!(f, "\n{:1$}{0:^<2$}", "", width(before), width(fault).max(1))
        })
    }
}

fn last_line(text: &str) -> &str {
    text.rsplit(['\n', '\r']).next().unwrap_or_default().trim_start_matches('\u{feff}')
}

/// Columns in a terminal, where kana, kanji and full-width forms take two.
fn width(text: &str) -> usize {
    text.chars().map(|c| 1 + usize::from(matches!(c, '\u{3000}'..='\u{ff60}'))).sum()
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.kind)
    }
}

impl core::error::Error for ParseError {}

/// What is wrong with some text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Something else has to come here.
    Expected {
        /// What would be right.
        expected: &'static str,
        /// What is there, or `None` at the end of the line or text.
        found: Option<char>,
    },
    /// The text breaks the rule of its notation that this message states.
    Malformed(&'static str),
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
    /// The bytes are not valid in the encoding named here.
    Encoding(&'static str),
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
            Self::Malformed(rule) => f.write_str(rule),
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
                f.write_str("the text also holds moves, so it is a `Record`, not a position")
            }
            Self::ManyGames => f.write_str(
                "a second game starts here; `Record::read_all` reads USI and CSA files game by game",
            ),
            Self::TextTooLong => {
                write!(f, "the text of one game may be at most {} MiB", MAX_TEXT_BYTES >> 20)
            }
            Self::GameTooLong => write!(f, "a game may have at most {MAX_GAME_MOVES} moves"),
            Self::Encoding(name) => write!(f, "the bytes here are not valid {name}"),
        }
    }
}
