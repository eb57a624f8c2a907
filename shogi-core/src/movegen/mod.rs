//! Legal move generation.

mod backend;
mod drops;
mod filter;
mod gen_type;
mod generator;
mod list;
mod mate_in_one;
mod mate_within;
mod sink;
mod tables;

pub(crate) use backend::{Backend, Operation, dispatch};
pub use backend::{SimdLevel, UnsupportedLevel};
pub use filter::MoveFilter;
pub(crate) use list::debug_in_usi;
pub use list::{MoveList, Moves};

use self::{
    gen_type::{Captures, Checking, Evasions, Everything, GenType},
    generator::generate,
    sink::Counter,
};
use crate::{in_place::in_place, position::Position};

/// Fills a list with the moves of one kind.
struct Fill<'a, A>(A, &'a mut MoveList);

impl<A: GenType> Operation<&Position> for Fill<'_, A> {
    type Output = ();

    #[inline(always)]
    fn run<B: Backend>(self, position: &Position, backend: B) {
        generate(position, self.0, &mut self.1.writer(backend));
    }
}

struct Count<A>(A);

impl<A: GenType> Operation<&Position> for Count<A> {
    type Output = usize;

    #[inline(always)]
    fn run<B: Backend>(self, position: &Position, _: B) -> usize {
        let mut counter = Counter::default();
        generate(position, self.0, &mut counter);
        counter.total()
    }
}

impl Position {
    /// Replaces the contents of `moves` with the legal moves that pass `filter`.
    ///
    /// The order is the same on every machine, but may change between releases.
    pub fn generate(&self, filter: MoveFilter, moves: &mut MoveList) {
        moves.clear();
        self.append_moves(filter, moves);
    }

    /// Adds the legal moves that pass `filter` to the end of `moves`.
    ///
    /// # Panics
    ///
    /// It may, if they would be more than [`MoveList::CAPACITY`] in all.
    pub fn append_moves(&self, filter: MoveFilter, moves: &mut MoveList) {
        if filter.checks_only {
            dispatch(Fill(Checking(&filter), moves), self);
        } else {
            dispatch(Fill(&filter, moves), self);
        }
    }

    /// How many legal moves pass `filter`. It builds no list.
    #[must_use]
    pub fn count_moves(&self, filter: MoveFilter) -> usize {
        if filter.checks_only {
            dispatch(Count(Checking(&filter)), self)
        } else {
            dispatch(Count(&filter), self)
        }
    }

    /// Every legal move, with every legal non-promotion.
    #[doc(alias = "LEGAL_ALL", alias = "generate_legal_all", alias = "合法手")]
    pub fn legal_moves(&self) -> MoveList {
        in_place(MoveList::new, |moves| {
            if self.in_check() {
                dispatch(Fill(Evasions, moves), self)
            } else {
                dispatch(Fill(Everything, moves), self)
            }
        })
    }

    /// The legal moves that pass `filter`.
    pub fn filtered_moves(&self, filter: MoveFilter) -> MoveList {
        in_place(MoveList::new, |moves| self.generate(filter, moves))
    }

    /// The legal moves that capture.
    pub fn legal_captures(&self) -> MoveList {
        in_place(MoveList::new, |moves| dispatch(Fill(Captures, moves), self))
    }

    /// The legal moves that do not capture, drops included.
    #[inline]
    pub fn legal_quiets(&self) -> MoveList {
        self.filtered_moves(MoveFilter::ALL.quiets())
    }

    /// The legal moves that give check.
    #[doc(alias = "CHECKS_ALL", alias = "check_moves")]
    pub fn legal_checks(&self) -> MoveList {
        in_place(MoveList::new, |moves| dispatch(Fill(Checking(Everything), moves), self))
    }

    /// How many legal moves there are. It builds no list.
    #[must_use]
    pub fn legal_move_count(&self) -> usize {
        if self.in_check() {
            dispatch(Count(Evasions), self)
        } else {
            dispatch(Count(Everything), self)
        }
    }

    /// Whether the side to move is in check and has no legal move.
    #[must_use]
    #[doc(alias = "is_mated", alias = "詰み")]
    pub fn is_checkmate(&self) -> bool {
        self.in_check() && self.legal_move_count() == 0
    }
}
