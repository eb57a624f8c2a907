//! Solving mate problems (詰将棋) by proof-number search. Needs the `mate` feature.
//!
//! The side to move attacks, and has to check with every move. Every legal defence counts, and
//! perpetual check fails. Either king may be absent, and the attacker may start in check. For the
//! few plies that an engine tries at a leaf, [`Position::mate_within`] is quicker.
//!
//! ```
//! use shogi_core::mate::{Answer, Limit, Solver};
//! # use shogi_core::{mv, pos};
//! let problem = pos! {
//!       6 5 4
//!     | . . . | 一
//!     | . k . | 二
//!     | . . . | 三
//!     | . P . | 四
//!     black: 2G, white: rest
//! };
//! let Answer::Mate(line) = Solver::new(16).shortest(&problem, Limit::nodes(100_000)) else { panic!() };
//! assert_eq!((line[0], line.len()), (mv!(G*5三), 3));
//! ```

mod estimate;
mod frame;
mod index;
mod limit;
mod line;
mod search;
mod status;
mod table;

use std::vec::Vec;

pub use limit::Limit;
use shogi_notation::Move;

use self::{
    search::{Memory, Search},
    status::{ANY_LENGTH, Status},
    table::Table,
};
use crate::position::Position;

/// What a search has found.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Answer {
    /// There is a mate against every defence. This is one whole line of it, which ends in checkmate.
    Mate(Vec<Move>),
    /// It is proved that there is no mate, however long.
    NoMate,
    /// A limit came before the proof and its line were complete, or a line passed 16,000 plies.
    Unknown,
}

/// A depth-first proof-number search with its table. Each problem starts afresh, so an answer never
/// depends on those before.
///
/// Needs the `mate` feature.
#[doc(alias = "DfPn", alias = "df-pn", alias = "詰将棋", alias = "tsume")]
pub struct Solver {
    memory: Memory,
    nodes: u64,
}

impl Solver {
    /// A solver whose table never takes more than so many MiB, or 64 KiB for 0. The table starts
    /// small for each problem and grows as needed, so a large limit costs nothing until it is used.
    /// What it has grown to is kept for later problems.
    #[must_use]
    pub fn new(mebibytes: usize) -> Self {
        Self {
            memory: Memory::new(Table::new(mebibytes.saturating_mul(1 << 20).max(64 << 10))),
            nodes: 0,
        }
    }

    /// Finds some mate, which need not be the shortest. The line's defence is the one that the search
    /// found hardest, not counting futile interpositions, and need not be the longest.
    pub fn solve(&mut self, position: &Position, limit: Limit<'_>) -> Answer {
        self.answer(position, limit, |search, plies| search.some_line(position, plies))
    }

    /// Finds the shortest mate against the longest defence, futile interpositions included. Proving
    /// that none is shorter takes far longer than [`solve`](Self::solve), above all in long problems.
    pub fn shortest(&mut self, position: &Position, limit: Limit<'_>) -> Answer {
        self.answer(position, limit, |search, plies| search.shortest_line(position, plies))
    }

    /// How many positions the last search expanded, which is what [`Limit::nodes`] counts. A mate in
    /// three plies or fewer takes none.
    #[must_use]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    fn answer(
        &mut self,
        position: &Position,
        limit: Limit<'_>,
        line: impl FnOnce(&mut Search<'_>, u16) -> Option<Vec<Move>>,
    ) -> Answer {
        self.nodes = 0;
        if let Some(line) = line::within_three(position) {
            return Answer::Mate(line);
        }
        let mut search = Search::new(&mut self.memory, position.side_to_move(), limit);
        let answer = match search.run(position, ANY_LENGTH) {
            Some((Status::Mate { plies, .. }, _)) => {
                line(&mut search, plies).map_or(Answer::Unknown, Answer::Mate)
            }
            Some((Status::NoMate { at_least, .. }, _)) if at_least > ANY_LENGTH => Answer::NoMate,
            _ => Answer::Unknown,
        };
        self.nodes = search.nodes;
        answer
    }
}

impl core::fmt::Debug for Solver {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Solver").field("nodes", &self.nodes).finish_non_exhaustive()
    }
}
