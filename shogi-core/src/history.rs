//! Repetition, as the rules and a search judge it.

use std::{boxed::Box, vec::Vec};

use shogi_notation::Hand;

use crate::position::Position;

/// What it means to the side to move that the board has been seen before on its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "RepetitionState", alias = "千日手")]
pub enum Repetition {
    /// The hands are the same too, and neither side or both checked with every move in between.
    Draw,
    /// The hands are the same too, and the other side checked with every move.
    Win,
    /// The hands are the same too, and the side to move checked with every move.
    Loss,
    /// The side to move now holds all that it held then, and more (優等局面).
    Superior,
    /// It now holds less (劣等局面).
    Inferior,
}

/// How many moves in a row each side has checked with.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CheckRuns {
    last_mover: u32,
    side_to_move: u32,
}

impl CheckRuns {
    /// The runs once a move has led to this position.
    #[inline]
    pub fn after_move_to(self, position: &Position) -> Self {
        let last_mover = u32::from(position.in_check()) * self.side_to_move.saturating_add(1);
        Self { last_mover, side_to_move: self.last_mover }
    }

    /// The verdict on a position that is the same as so many plies before.
    #[inline]
    pub fn judge(self, plies: usize) -> Repetition {
        match [self.last_mover, self.side_to_move].map(|run| run as usize >= plies / 2) {
            [true, false] => Repetition::Win,
            [false, true] => Repetition::Loss,
            _ => Repetition::Draw,
        }
    }
}

/// The positions that led to the current one of a search, for finding repetitions. It keeps 32 bytes
/// of each, and compares boards by their keys.
///
/// Needs the `std` feature.
///
/// ```
/// # use shogi_core::{Game, History, Repetition, game, mv};
/// let game = Game::from(game!(3八飛 7二飛 2八飛));
/// let mut history = History::from(&game);
/// history.push(&game.position().after_unchecked(mv!(7b8b)));
/// assert_eq!((history.repetition(16), history.repetition(3)), (Some(Repetition::Draw), None));
/// history.pop();
/// ```
#[derive(Clone, Debug)]
pub struct History {
    entries: Vec<Entry>,
    /// How many entries have each remainder of the key. Nearly always that shows at once that the
    /// board is new.
    counts: Box<[u32; REMAINDERS]>,
}

const REMAINDERS: usize = 2048;

#[derive(Clone, Copy, Debug)]
struct Entry {
    board_key: u64,
    /// That of the side to move, which with the board decides the other.
    hand: Hand,
    checks: CheckRuns,
    /// How many plies lie between it and the last null move, or the first entry.
    real_plies: usize,
}

impl History {
    /// A history with no position yet.
    #[must_use]
    pub fn new() -> Self {
        Self { entries: Vec::new(), counts: Box::new([0; REMAINDERS]) }
    }

    /// Adds the first position, or the one that a move or a null move leads to from the last.
    #[inline]
    pub fn push(&mut self, position: &Position) {
        let (board_key, hand) = (position.board_key(), position.hand(position.side_to_move()));
        let (checks, real_plies) = match self.entries.last() {
            Some(last) if last.board_key != position.board_key_after_null_move() => {
                (last.checks.after_move_to(position), last.real_plies + 1)
            }
            _ => (CheckRuns::default(), 0),
        };
        self.counts[board_key as usize % REMAINDERS] += 1;
        self.entries.push(Entry { board_key, hand, checks, real_plies });
    }

    /// Forgets the last position, if there is one.
    #[inline]
    pub fn pop(&mut self) {
        if let Some(last) = self.entries.pop() {
            self.counts[last.board_key as usize % REMAINDERS] -= 1;
        }
    }

    /// Judges the last position by the latest earlier one with its board and turn, and a hand that is
    /// the same, better or worse. It looks at most `plies` back, and never past a null move.
    ///
    /// The rules wait for the fourth occurrence, but what can be repeated once can be repeated again.
    #[inline]
    #[must_use]
    #[doc(alias = "is_repetition", alias = "is_draw", alias = "repetition_state")]
    pub fn repetition(&self, plies: usize) -> Option<Repetition> {
        let now =
            self.entries.last().filter(|it| self.counts[it.board_key as usize % REMAINDERS] > 1)?;
        (4..=plies.min(now.real_plies)).step_by(2).find_map(|distance| {
            let then = Some(&self.entries[self.entries.len() - 1 - distance])
                .filter(|it| it.board_key == now.board_key)?;
            match (now.hand.dominates(then.hand), then.hand.dominates(now.hand)) {
                (true, true) => Some(now.checks.judge(distance)),
                (true, false) => Some(Repetition::Superior),
                (false, true) => Some(Repetition::Inferior),
                (false, false) => None,
            }
        })
    }
}

impl Default for History {
    fn default() -> Self {
        Self::new()
    }
}
