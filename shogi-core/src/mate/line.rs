//! From a proof to a whole line. Each step asks for a mate in fewer plies than the last, so the line
//! ends, and whatever the table has forgotten is proved again.

use std::vec::Vec;

use shogi_notation::{Hand, Move};

use super::{
    search::Search,
    status::{ANY_LENGTH, Node, Status},
};
use crate::position::Position;

/// The shortest mate if it takes at most three plies, which is quicker to find with no table.
pub(super) fn within_three(root: &Position) -> Option<Vec<Move>> {
    let check = root.mate_within(3)?;
    let checked = root.after_unchecked(check);
    let Some(reply) = checked.legal_moves().into_iter().min_by_key(|it| it.dropped().is_some())
    else {
        return Some([check].into());
    };
    Some([check, reply, checked.after_unchecked(reply).mate_in_one()?].into())
}

impl Search<'_> {
    /// A line of a mate that is known to take at most `plies`.
    pub fn some_line(&mut self, root: &Position, plies: u16) -> Option<Vec<Move>> {
        self.follow(root, plies, |search, checked, plies| {
            let lengths = checked.legal_moves().into_iter().map(|mv| {
                let known = search.known_length(checked, mv, checked.hand(search.attacker));
                let length = known.unwrap_or(plies).min(plies - 1);
                (search.length_if_futile(checked, mv).unwrap_or(length + 2), length, mv)
            });
            lengths.max().map(|(_, length, mv)| (mv, length))
        })
    }

    /// The shortest mate against the longest defence, given one of at most `known` plies.
    pub fn shortest_line(&mut self, root: &Position, known: u16) -> Option<Vec<Move>> {
        let mut plies = 1;
        while plies < known && !self.mates_within(root, plies)? {
            plies += 2;
        }
        self.follow(root, plies, |search, checked, plies| {
            for &mv in &checked.legal_moves() {
                if plies == 2 || !search.mates_within(&checked.after_unchecked(mv), plies - 3)? {
                    return Some((mv, plies - 1));
                }
            }
            None
        })
    }

    fn mates_within(&mut self, position: &Position, plies: u16) -> Option<bool> {
        self.run(position, plies).map(|it| matches!(it.0, Status::Mate { .. }))
    }

    /// `defend` chooses a reply, and says how many plies are left after it.
    fn follow(
        &mut self,
        root: &Position,
        mut plies: u16,
        defend: impl Fn(&mut Self, &Position, u16) -> Option<(Move, u16)>,
    ) -> Option<Vec<Move>> {
        let (mut position, mut line) = (*root, Vec::with_capacity(plies.into()));
        loop {
            let known = position.legal_checks().into_iter().filter_map(|mv| {
                Some((self.known_length(&position, mv, position.hand_after(mv))?, mv))
            });
            let (left, check) = match known.min().filter(|it| it.0 < plies) {
                Some(known) => known,
                None => match self.run(&position, plies)? {
                    (Status::Mate { plies, .. }, check) => (plies - 1, check?),
                    _ => return None,
                },
            };
            line.push(check);
            position.play(check).ok()?;
            if position.is_checkmate() {
                return Some(line);
            }
            let (reply, after) = defend(self, &position, Some(left).filter(|&it| it >= 2)?)?;
            line.push(reply);
            position.play(reply).ok()?;
            plies = after;
        }
    }

    /// The length of the mate that the table has after a move, if the attacker then holds `hand`.
    fn known_length(&self, position: &Position, mv: Move, hand: Hand) -> Option<u16> {
        self.memory.table.mate_length(Node {
            board_key: position.board_key_after(mv),
            hand,
            remaining: ANY_LENGTH,
            depth: 0,
        })
    }

    /// For a drop that is known to be taken and mated without the piece, the plies after it is taken.
    fn length_if_futile(&self, checked: &Position, mv: Move) -> Option<u16> {
        mv.dropped()?;
        let blocked = checked.after_unchecked(mv);
        let captures = blocked.legal_checks().into_iter().filter(|it| it.to() == mv.to());
        captures.filter_map(|it| self.known_length(&blocked, it, checked.hand(self.attacker))).min()
    }
}
