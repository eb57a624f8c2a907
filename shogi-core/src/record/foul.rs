//! An illegal move in a record.

use core::fmt;

use shogi_notation::{Color, Move, ParseError, internal::MoveText};

/// The illegal move that ended a game. Displays its line and the rule that it breaks.
#[derive(Clone, Debug)]
pub struct Foul {
    pub(super) by: Color,
    pub(super) mv: Option<Move>,
    pub(super) written: MoveText,
    pub(super) error: ParseError,
}

impl Foul {
    /// The move, unless it was out of turn, or is in printed notation and no piece could have made it.
    #[must_use]
    pub fn attempted(&self) -> Option<Move> {
        self.mv
    }

    /// Where the move is written, and what is wrong with it.
    #[must_use]
    pub fn error(&self) -> &ParseError {
        &self.error
    }
}

/// The same move by the same side, wherever it is written.
impl PartialEq for Foul {
    fn eq(&self, other: &Self) -> bool {
        (self.by, self.mv) == (other.by, other.mv)
    }
}

impl Eq for Foul {}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}
