//! Mates as books count them, without futile interpositions (無駄合).
//!
//! A drop between the king and a checking piece is futile if the attacker can take it with check and
//! then, with the piece given back, mate in no more moves than were left before the drop.

use std::collections::HashMap;

use shogi_core::{Move, Position};

/// An exhaustive search that gives up after so many positions.
pub struct Book {
    budget: u64,
    /// For each position's key and number of plies, a check that mates.
    known: HashMap<(u64, usize), Option<Move>>,
}

impl Book {
    pub fn new(budget: u64) -> Self {
        Self { budget, known: HashMap::new() }
    }

    pub fn is_exhausted(&self) -> bool {
        self.budget == 0
    }

    /// The length of the shortest mate, if it is at most `plies` and the budget lasts.
    pub fn length(&mut self, start: &Position, plies: usize) -> Option<usize> {
        (1..=plies)
            .step_by(2)
            .find(|&it| self.is_exhausted() || self.attack(start, it).is_some())
            .filter(|_| !self.is_exhausted())
    }

    /// A mate of that [`length`](Self::length) against the longest defence, if the budget lasts and that
    /// defence is no futile drop.
    pub fn line(&mut self, start: &Position, length: usize) -> Option<Vec<Move>> {
        let (mut position, mut line, mut left) = (*start, Vec::new(), length);
        loop {
            line.push(self.attack(&position, left)?);
            position.play(line[line.len() - 1]).ok()?;
            if left == 1 {
                return (self.budget > 0).then_some(line);
            }
            left -= 2;
            // Since no mate is shorter, some defence holds out against one of two plies fewer.
            let mut replies = position.legal_moves().into_iter();
            let reply = replies.find(|&it| {
                !self.fails(&position, it, left - 1)
                    && self.attack(&position.after_unchecked(it), left).is_some()
            })?;
            line.push(reply);
            position.play(reply).ok()?;
        }
    }

    /// Cuts a whole line at its first check that only futile interpositions answer.
    pub fn trim(&mut self, start: &Position, line: &mut Vec<Move>) {
        let mut position = *start;
        let length = (1..).zip(line.iter()).find_map(|(length, &mv)| {
            position.play_unchecked(mv);
            (length % 2 == 1 && self.is_lost(&position, 0)).then_some(length)
        });
        line.truncate(length.unwrap_or(line.len()));
    }

    fn attack(&mut self, position: &Position, plies: usize) -> Option<Move> {
        self.budget = self.budget.checked_sub(1)?;
        if let Some(&known) = self.known.get(&(position.key(), plies)) {
            return known;
        }
        let mut checks = position.legal_checks().into_iter();
        let mate = position
            .mate_in_one()
            .or_else(|| checks.find(|&mv| self.is_lost(&position.after_unchecked(mv), plies - 1)));
        if plies > 1 {
            self.known.insert((position.key(), plies), mate);
        }
        mate
    }

    /// Whether a side in check is mated within so many plies.
    fn is_lost(&mut self, checked: &Position, plies: usize) -> bool {
        checked.legal_moves().iter().all(|&reply| self.fails(checked, reply, plies))
    }

    fn fails(&mut self, checked: &Position, reply: Move, plies: usize) -> bool {
        plies >= 2 && self.attack(&checked.after_unchecked(reply), plies - 1).is_some()
            || self.is_futile(checked, reply, plies)
    }

    fn is_futile(&mut self, checked: &Position, reply: Move, plies: usize) -> bool {
        if reply.from().is_some() || self.budget == 0 {
            return false;
        }
        self.budget -= 1;
        let blocked = checked.after_unchecked(reply);
        blocked.legal_checks().iter().filter(|it| it.to() == reply.to()).any(|&capture| {
            let mut given_back = blocked.after_unchecked(capture).to_setup();
            given_back.hands = checked.to_setup().hands;
            given_back.try_into().is_ok_and(|it| self.is_lost(&it, plies))
        })
    }
}
