//! What the grammars find in a record.

use core::time::Duration;

use crate::{
    text::{draft::Draft, error::Fault, moves::MoveText, scanner::Span},
    values::{Color, Ending},
};

/// Receives each event with its place in the text.
pub(crate) type Listener<'a, 'l> = &'l mut dyn FnMut(Event<'a, '_>, Span) -> Result<(), Fault>;

/// One thing that a record says. `Start` comes once, and only notes come before it.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a, 'd> {
    /// Something that does not change the play.
    Note(Note<'a>),
    /// The start position.
    Start(&'d Draft),
    /// A move.
    Move(MoveText),
    /// A move at the very end of the text that lacks the origin which the others have.
    MoveWithoutOrigin(MoveText),
    /// An illegal move that is given only as a note.
    Attempt(MoveText),
    /// An ending in the place of a move.
    Ending(EndingWord),
    /// A closing line on the result.
    Summary(Summary<'a>),
    /// Our own remark on an ending that the format has no word for.
    Exact(Verdict),
    /// What follows replaces the move after this many, in the latest line that has one.
    Branch(usize),
}

/// A header field, or something that belongs to the last move, ending or start.
#[derive(Clone, Copy, Debug)]
pub enum Note<'a> {
    /// A field's key and value.
    Header(&'a str, &'a str),
    /// One line of a comment that programs show.
    Comment(&'a str),
    /// One line of a comment that programs skip.
    Remark(&'a str),
    /// A bookmark's name.
    Bookmark(&'a str),
    /// The time of the move, and the player's total.
    Time(Option<Duration>, Option<Duration>),
    /// A summary that says more than its ending does.
    Result(&'a str),
}

/// An ending as it is written, which may need the position to say who fouled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndingWord {
    /// It needs nothing.
    Plain(Ending),
    /// 反則負け
    FoulByMover,
    /// 反則勝ち
    FoulByLastMover,
    /// A foul by the side that has been checking.
    PerpetualCheck,
    /// A foul, but only if the last move can be one.
    LastMoveWasFoul,
}

impl EndingWord {
    /// The ending on `mover`'s turn.
    #[must_use]
    pub fn on_turn_of(self, mover: Color) -> Ending {
        match self {
            Self::Plain(ending) => ending,
            Self::FoulByMover | Self::PerpetualCheck => Ending::Foul { by: mover },
            Self::FoulByLastMover | Self::LastMoveWasFoul => Ending::Foul { by: !mover },
        }
    }
}

/// What a closing line such as `まで64手で後手の勝ち` says.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary<'a> {
    pub(crate) count: Option<u32>,
    /// Whether the moves have no numbers, so that only the count shows that none is missing.
    pub(crate) count_is_exact: bool,
    pub(crate) ending: Option<EndingWord>,
    pub(crate) winner: Option<Color>,
    /// The words, to keep if no ending says the same.
    pub(crate) words: &'a str,
    /// Whether they say more than the ending and the winner.
    pub(crate) says_more: bool,
}

/// How a line ends and who wins. A file may give either without the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// How it ends.
    pub ending: Option<Ending>,
    /// Who wins.
    pub winner: Option<Color>,
}

impl Verdict {
    /// This ending on `mover`'s turn, with the winner that it implies.
    #[must_use]
    pub fn of(ending: Ending, mover: Color) -> Self {
        Self { ending: Some(ending), winner: ending.winner(mover) }
    }
}
