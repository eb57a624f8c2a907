//! The depth-first proof-number search, on a stack of its own.

use std::{boxed::Box, vec::Vec};

use shogi_notation::{Color, Move};

use super::{
    estimate::{Estimator, NEXT_INTERPOSITION},
    frame::{Child, Frame, interposition},
    limit::{Budget, Limit},
    status::{EVERYTHING, NEVER, NO_REPETITION, Node, Numbers, Status},
    table::Table,
};
use crate::{
    bitboard::Bitboard,
    movegen::{Backend, Operation, dispatch},
    position::Position,
};

/// Ten times the longest problem ever composed. A line that would go on is cut off, which leaves a
/// failure unproved.
const MOST_PLIES: u16 = 16_000;

const BUCKETS: usize = 1 << 15;

/// What a solver keeps between problems, so as not to allocate it again.
pub(super) struct Memory {
    pub table: Table,
    path: Vec<Frame>,
    children: Vec<Child>,
    /// How many boards of the path hash to each bucket, which nearly always spares a walk along it.
    on_path: Box<[u16; BUCKETS]>,
}

impl Memory {
    pub fn new(table: Table) -> Self {
        Self {
            table,
            path: Vec::new(),
            children: Vec::new(),
            on_path: std::vec![0; BUCKETS].try_into().expect("that length"),
        }
    }
}

pub(super) struct Search<'a> {
    pub memory: &'a mut Memory,
    pub attacker: Color,
    budget: Budget<'a>,
    pub nodes: u64,
}

/// The key of a path that goes on by one position.
#[inline]
fn extend(path_key: u64, board_key: u64) -> u64 {
    path_key.rotate_left(23).wrapping_mul(6_364_136_223_846_793_005).wrapping_add(board_key)
}

/// The search is compiled for each level, since its estimates count squares at every move.
struct Run<'s, 'a>(&'s mut Search<'a>);

impl Operation<(&Position, u16)> for Run<'_, '_> {
    type Output = Option<(Status, Option<Move>)>;

    #[inline(always)]
    fn run<B: Backend>(self, (root, remaining): (&Position, u16), _: B) -> Self::Output {
        self.0.run_on_this_level(root, remaining)
    }
}

impl<'a> Search<'a> {
    pub fn new(memory: &'a mut Memory, attacker: Color, limit: Limit<'a>) -> Self {
        memory.table.reset();
        Self { memory, attacker, budget: limit.start(), nodes: 0 }
    }

    /// Settles whether there is a mate within so many plies, and gives the move that shows it if the
    /// side to move has one. `None` if a limit comes first.
    pub fn run(&mut self, root: &Position, remaining: u16) -> Option<(Status, Option<Move>)> {
        dispatch(Run(self), (root, remaining))
    }

    #[inline(always)]
    fn run_on_this_level(
        &mut self,
        root: &Position,
        remaining: u16,
    ) -> Option<(Status, Option<Move>)> {
        let node = Node {
            board_key: root.board_key(),
            hand: root.hand(self.attacker),
            remaining,
            depth: 0,
        };
        let path_key = extend(remaining.into(), root.key());
        self.enter(root, node, path_key, [u32::MAX; 2], false)?;
        loop {
            let Memory { path, children, .. } = &mut *self.memory;
            let frame = path.last_mut()?;
            let open = &children[frame.first_child..];
            let (mut status, mv) = match frame.win {
                Some((status, mv)) => (status, Some(mv)),
                None if open.is_empty() => (frame.loss, None),
                None => {
                    let survey = Frame::survey(open);
                    if frame.is_near_cycle && self.nodes == frame.nodes_before + 1 {
                        // Numbers that come round a cycle would send the search back for ever, so
                        // it goes on until it has met a new position.
                        frame.thresholds =
                            [0, 1].map(|it| frame.thresholds[it].max(survey.costs[it] + 1));
                    }
                    if survey.costs[0] < frame.thresholds[0]
                        && survey.costs[1] < frame.thresholds[1]
                    {
                        frame.current = frame.first_child + survey.best;
                        let child = &open[survey.best];
                        // Staying a little past the second best saves many returns to the same child.
                        let ours = frame.thresholds[0]
                            .min(survey.second_cost.saturating_add(1 + survey.second_cost / 2));
                        let theirs =
                            (frame.thresholds[1] - survey.costs[1]).saturating_add(child.costs[1]);
                        let path_key = extend(frame.path_key, child.board_key);
                        let position = frame.position.after_unchecked(child.mv);
                        let (node, is_near_cycle) =
                            (frame.node_of(child), frame.is_near_cycle && !child.is_unvisited);
                        self.enter(&position, node, path_key, [theirs, ours], is_near_cycle)?;
                        continue;
                    }
                    (Status::Open(frame.numbers(survey.costs)), None)
                }
            };

            // The shortest mate never comes back to where it started, so a failure that rests only on
            // positions from here on holds on every path.
            if let Status::NoMate { repeats, .. } = &mut status
                && *repeats >= frame.node.depth
            {
                *repeats = NO_REPETITION;
            }
            let (node, path_key, work) =
                (frame.node, frame.path_key, self.nodes - frame.nodes_before);
            self.memory.table.store(node, path_key, status, work);
            self.pop();
            let Some(parent) = self.memory.path.last() else { return Some((status, mv)) };
            let index = parent.current;
            self.memory.children[index].is_unvisited = false;
            self.update(index, status);
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<()> {
        let memory = &mut *self.memory;
        let frame = memory.path.last()?;
        memory.children.truncate(frame.first_child);
        memory.on_path[frame.node.board_key as usize % BUCKETS] -= 1;
        memory.path.truncate(memory.path.len() - 1);
        Some(())
    }

    /// Goes on to a position, or leaves the whole path if a limit has been reached.
    #[inline(always)]
    fn enter(
        &mut self,
        position: &Position,
        node: Node,
        path_key: u64,
        thresholds: [u32; 2],
        is_near_cycle: bool,
    ) -> Option<()> {
        if self.budget.is_spent(self.nodes) {
            while self.pop().is_some() {}
            return None;
        }
        let (memory, attacks) = (&mut *self.memory, position.side_to_move() == self.attacker);
        let first_child = memory.children.len();
        memory.on_path[node.board_key as usize % BUCKETS] += 1;
        memory.path.push(Frame {
            loss: Frame::loss_with_no_moves(position, node.hand, attacks),
            position: *position,
            node,
            path_key,
            attacks,
            first_child,
            current: 0,
            thresholds,
            is_near_cycle,
            nodes_before: self.nodes,
            win: None,
        });
        self.nodes += 1;
        let (frame, Some(king)) =
            (&memory.path[usize::from(node.depth)], position.king_square(!self.attacker))
        else {
            return Some(());
        };

        let moves = if attacks { position.legal_checks() } else { position.legal_moves() };
        let mut blocked = Bitboard::EMPTY;
        for mut mv in moves.iter().copied() {
            if !attacks && mv.from().is_none() {
                if blocked.contains(mv.to()) {
                    continue;
                }
                blocked |= mv.to();
                mv = interposition(position, mv.to(), None).unwrap_or(mv);
            }
            let child = frame.child(mv);
            memory.table.prefetch(child.board_key);
            memory.children.push(child);
        }
        if memory.children.len() == first_child {
            return Some(());
        }
        let estimator = Estimator::new(position, king, self.attacker);
        for index in (first_child..self.memory.children.len()).rev() {
            let mv = self.memory.children[index].mv;
            let status = self.look_up(
                index,
                #[inline(always)]
                || {
                    if attacks { estimator.check(mv) } else { estimator.defence(mv) }
                },
            );
            self.update(index, status);
            if self.memory.path[usize::from(node.depth)].win.is_some() {
                break;
            }
        }
        Some(())
    }

    /// Takes in what is now known of a child of the last frame.
    #[inline(always)]
    fn update(&mut self, index: usize, mut status: Status) {
        loop {
            let Memory { path, children, .. } = &mut *self.memory;
            let (Some(frame), child) = (path.last_mut(), &mut children[index]) else { return };
            if let Status::Open(numbers) = status {
                child.costs = frame.costs(numbers);
                return;
            }
            frame.settle(child, status);
            let failed = child.mv.dropped().filter(|_| !frame.attacks && frame.win.is_none());
            let Some(next) =
                failed.and_then(|it| interposition(&frame.position, child.mv.to(), Some(it)))
            else {
                children.swap_remove(index);
                return;
            };
            *child = frame.child(next);
            status = self.look_up(index, || NEXT_INTERPOSITION);
        }
    }

    /// What the path and the table say of a child of the last frame.
    #[inline(always)]
    fn look_up(&mut self, index: usize, estimate: impl FnOnce() -> Numbers) -> Status {
        let Memory { table, path, children, on_path } = &mut *self.memory;
        let (child, depth) = (&mut children[index], path.len() - 1);
        let node = path[depth].node_of(child);
        if node.remaining == 0 && !path[depth].attacks {
            return Status::NoMate { hand: EVERYTHING, at_least: 1, repeats: NO_REPETITION };
        }
        let probe = table.probe(node);
        if let Some(settled @ (Status::Mate { .. } | Status::NoMate { .. })) = probe.status {
            return settled;
        }
        // Coming back to a board with no more in hand gains the attacker nothing.
        let is_no_worse =
            |it: &&Frame| it.node.board_key == node.board_key && it.node.hand.dominates(node.hand);
        if on_path[node.board_key as usize % BUCKETS] > 0
            && let Some(earlier) = path.iter().rev().find(is_no_worse)
        {
            return Status::NoMate {
                hand: node.hand,
                at_least: NEVER,
                repeats: earlier.node.depth,
            };
        } else if node.depth >= MOST_PLIES {
            return Status::NoMate { hand: node.hand, at_least: 1, repeats: 0 };
        } else if probe.has_repeated
            && let Some(failure) = table.probe_path(extend(path[depth].path_key, node.board_key))
        {
            return failure;
        }
        path[depth].is_near_cycle |= probe.was_met_higher;
        child.is_unvisited = probe.status.is_none();
        let numbers =
            if let Some(Status::Open(numbers)) = probe.status { numbers } else { estimate() };
        Status::Open(Numbers {
            proof: numbers.proof.max(probe.floor[0]),
            disproof: numbers.disproof.max(probe.floor[1]),
        })
    }
}
