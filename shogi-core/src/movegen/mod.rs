//! Legal move generation.

mod aim;
mod filter;
mod generator;
mod list;
mod mate;
mod promotion;
mod sink;
mod tables;

pub use filter::MoveFilter;
pub use list::{MoveList, Moves};
pub(crate) use promotion::{may_arrive, may_stand};

use self::{
    aim::{Aim, Captures, Checking, Evasions, Everything},
    generator::generate,
    sink::Counter,
};
use crate::{
    Position,
    in_place::in_place,
    simd::{Backend, Operation, dispatch},
};

/// Fills a list with the moves that pass a filter and meet the aim `A`.
struct Fill<'a, A>(&'a Position, A, &'a mut MoveList);

impl<A: Aim> Operation for Fill<'_, A> {
    type Output = ();

    #[inline(always)]
    fn run<B: Backend>(self, backend: B) {
        generate(self.0, self.1, &mut self.2.writer(backend));
    }
}

struct Count<'a, A>(&'a Position, A);

impl<A: Aim> Operation for Count<'_, A> {
    type Output = usize;

    #[inline(always)]
    fn run<B: Backend>(self, _: B) -> usize {
        let mut counter = Counter::default();
        generate(self.0, self.1, &mut counter);
        counter.total()
    }
}

impl Position {
    /// Replaces the contents of `moves` with the legal moves that pass `filter`.
    ///
    /// The order is the same on every machine, but may change between releases.
    pub fn generate(&self, filter: MoveFilter, moves: &mut MoveList) {
        if filter.checks_only {
            dispatch(Fill(self, Checking(&filter), moves));
        } else {
            dispatch(Fill(self, &filter, moves));
        }
    }

    /// How many legal moves pass `filter`. It builds no list.
    #[must_use]
    pub fn count_moves(&self, filter: MoveFilter) -> usize {
        if filter.checks_only {
            dispatch(Count(self, Checking(&filter)))
        } else {
            dispatch(Count(self, &filter))
        }
    }

    /// Every legal move, with every legal non-promotion.
    pub fn legal_moves(&self) -> MoveList {
        in_place(MoveList::new, |moves| {
            if self.in_check() {
                dispatch(Fill(self, Evasions, moves))
            } else {
                dispatch(Fill(self, Everything, moves))
            }
        })
    }

    /// The legal moves that pass `filter`.
    pub fn filtered_moves(&self, filter: MoveFilter) -> MoveList {
        in_place(MoveList::new, |moves| self.generate(filter, moves))
    }

    /// The legal moves that capture.
    pub fn legal_captures(&self) -> MoveList {
        in_place(MoveList::new, |moves| dispatch(Fill(self, Captures, moves)))
    }

    /// The legal moves that do not capture, drops included.
    #[inline]
    pub fn legal_quiets(&self) -> MoveList {
        self.filtered_moves(MoveFilter::ALL.quiets())
    }

    /// The legal moves that give check.
    pub fn legal_checks(&self) -> MoveList {
        in_place(MoveList::new, |moves| dispatch(Fill(self, Checking(&MoveFilter::ALL), moves)))
    }

    /// How many legal moves there are. It builds no list.
    #[must_use]
    pub fn legal_move_count(&self) -> usize {
        if self.in_check() {
            dispatch(Count(self, Evasions))
        } else {
            dispatch(Count(self, Everything))
        }
    }

    /// Whether the side to move is in check and has no legal move.
    #[must_use]
    pub fn is_checkmate(&self) -> bool {
        self.in_check() && self.legal_move_count() == 0
    }
}
