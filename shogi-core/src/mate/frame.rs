//! One position on the search's path, and how its status follows from its children's.

use shogi_notation::{Hand, Move, PieceType, Square, internal::HeldTypes};

use super::status::{EVERYTHING, NEVER, NO_REPETITION, Node, Numbers, Status};
use crate::{attacks::between, position::Position};

/// The most that a number grows to, which leaves room for a threshold above it.
pub(super) const MOST: u32 = u32::MAX / 4;

/// The most that a child other than the hardest adds to the work of beating them all. Large subtrees of
/// one position mostly transpose into each other, so a plain sum would count their work many times.
const LARGEST_SHARE: u32 = 56;

/// A move whose result is still open. Of the interpositions on a square only one is a child at a time,
/// since its failure usually makes that of the [next](interposition) quick to find.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub mv: Move,
    pub board_key: u64,
    pub hand: Hand,
    /// Its proof and disproof numbers: first the one that the side making the move wants at 0.
    pub costs: [u32; 2],
    pub is_unvisited: bool,
}

/// The first legal drop on a square, or the next once a type has failed there.
#[inline]
pub(super) fn interposition(
    position: &Position,
    to: Square,
    failed: Option<PieceType>,
) -> Option<Move> {
    let later =
        HeldTypes::of(position.hand(position.side_to_move())).filter(|&it| Some(it) > failed);
    later.filter_map(|it| Move::new_drop(it, to)).find(|&it| position.is_legal(it))
}

pub(super) struct Frame {
    pub position: Position,
    pub node: Node,
    pub path_key: u64,
    pub attacks: bool,
    /// Where its children start in the search's list. They run to the end, or to the next frame's.
    pub first_child: usize,
    /// The child that is being searched.
    pub current: usize,
    /// The search leaves it once one of its costs reaches one of these.
    pub thresholds: [u32; 2],
    /// Whether it, or a frame above with no new position between, has a child that may lie on a cycle.
    pub is_near_cycle: bool,
    pub nodes_before: u64,
    /// A move that wins for the side to move, and the status that it gives.
    pub win: Option<(Status, Move)>,
    /// The status if all moves fail as those so far have.
    pub loss: Status,
}

/// What a frame's children say of it.
pub(super) struct Survey {
    pub costs: [u32; 2],
    pub best: usize,
    pub second_cost: u32,
}

impl Frame {
    #[inline(always)]
    pub fn child(&self, mv: Move) -> Child {
        let hand = if self.attacks { self.position.hand_after(mv) } else { self.node.hand };
        Child {
            mv,
            board_key: self.position.board_key_after(mv),
            hand,
            costs: [1; 2],
            is_unvisited: true,
        }
    }

    #[inline(always)]
    pub fn node_of(&self, child: &Child) -> Node {
        Node {
            board_key: child.board_key,
            hand: child.hand,
            remaining: self.node.remaining_after(),
            depth: self.node.depth + 1,
        }
    }

    /// The status of a position in which the side to move has no move to try.
    #[inline]
    pub fn loss_with_no_moves(position: &Position, hand: Hand, attacks: bool) -> Status {
        let us = position.side_to_move();
        let lacked = PieceType::IN_HAND.into_iter().filter(|&it| position.hand(us).count(it) == 0);
        if attacks {
            // A type that the attacker lacks might have given another check.
            let hand = lacked.fold(EVERYTHING, |most, it| most.with_count(it, 0).unwrap_or(most));
            return Status::NoMate { hand, at_least: NEVER, repeats: NO_REPETITION };
        }
        // A type that the defender lacks might have blocked, so the attacker has to keep them all.
        let line =
            position.king_square(us).zip(position.checkers().lsb()).map(|it| between(it.0, it.1));
        let may_block = !position.checkers().more_than_one() && line.is_some_and(|it| it.any());
        let keep = |kept: Hand, it| kept.with_count(it, hand.count(it)).unwrap_or(kept);
        Status::Mate {
            hand: if may_block { lacked.fold(Hand::EMPTY, keep) } else { Hand::EMPTY },
            plies: 0,
        }
    }

    /// A child's numbers, with those of the side to move here first.
    #[inline]
    pub fn costs(&self, Numbers { proof, disproof }: Numbers) -> [u32; 2] {
        if self.attacks { [proof, disproof] } else { [disproof, proof] }
    }

    #[inline]
    pub fn numbers(&self, [ours, theirs]: [u32; 2]) -> Numbers {
        let [proof, disproof] = self.costs(Numbers { proof: ours, disproof: theirs });
        Numbers { proof, disproof }
    }

    /// Takes in a child that has been proved or disproved.
    #[inline]
    pub fn settle(&mut self, child: &Child, status: Status) {
        let own = self.node.hand;
        // A hand after the move, as it was before.
        let before = |hand: Hand| {
            hand.saturating_add(own.saturating_sub(child.hand))
                .saturating_sub(child.hand.saturating_sub(own))
        };
        match (status, &mut self.loss) {
            (Status::Mate { hand, plies }, Status::Mate { hand: needed, plies: longest }) => {
                (*needed, *longest) = (needed.union(hand), plies.saturating_add(1).max(*longest));
            }
            (Status::Mate { hand, plies }, _) => {
                self.win = Some((
                    Status::Mate { hand: before(hand), plies: plies.saturating_add(1) },
                    child.mv,
                ));
            }
            (
                Status::NoMate { hand, at_least, repeats },
                Status::NoMate { hand: most, at_least: least, repeats: first },
            ) => {
                (*most, *least, *first) = (
                    most.intersection(before(hand)),
                    at_least.saturating_add(1).min(*least),
                    repeats.min(*first),
                );
            }
            (Status::NoMate { mut hand, at_least, repeats }, _) => {
                // The attacker may have all of a dropped type but that one.
                if let Some(dropped) = child.mv.dropped() {
                    let others = own.count(dropped)
                        + self.position.hand(self.position.side_to_move()).count(dropped)
                        - 1;
                    hand =
                        hand.with_count(dropped, hand.count(dropped).min(others)).unwrap_or(hand);
                }
                self.win = Some((
                    Status::NoMate { hand, at_least: at_least.saturating_add(1), repeats },
                    child.mv,
                ));
            }
            (Status::Open(_), _) => {}
        }
    }

    /// The side to move needs only its cheapest child, and the other side has to beat them all.
    #[inline]
    pub fn survey(children: &[Child]) -> Survey {
        let (mut least, mut second_cost, mut best) = (u64::MAX, u32::MAX, 0);
        let (mut sum, mut largest) = (0, 0);
        for (index, child) in children.iter().enumerate() {
            let [ours, theirs] = child.costs;
            let rank = u64::from(ours) << u32::BITS | u64::from(theirs);
            second_cost = second_cost.min((rank.max(least) >> u32::BITS) as u32);
            best = core::hint::select_unpredictable(rank < least, index, best);
            least = least.min(rank);
            largest = largest.max(theirs);
            sum += theirs.min(LARGEST_SHARE);
        }
        let total = largest + sum - largest.min(LARGEST_SHARE);
        Survey { costs: [(least >> u32::BITS) as u32, total.min(MOST)], best, second_cost }
    }
}
