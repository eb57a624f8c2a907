//! Building a record from a grammar's events.

use core::str::FromStr;
use std::{boxed::Box, collections::BTreeMap, vec::Vec};

use shogi_notation::{
    ErrorKind, IllegalMove, Move, ParseError, Setup,
    internal::{
        Attempt, BranchPoint, Draft, Fault, Locator, Note, Recorder, Replay, Verdict, read_record,
    },
};

use super::{
    Record,
    foul::Foul,
    lines::{one_line, push_line},
    node::Node,
    tree::{NodeId, Step},
};
use crate::{game::Game, position::Position};

impl FromStr for Record {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read(text, 0)
    }
}

impl FromStr for Game {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read(text, 0).map(Record::into_game)
    }
}

/// Reads a game that stands after so many lines of its file.
pub(super) fn read(text: &str, lines_before: usize) -> Result<Record, ParseError> {
    let locator = || Locator::new(text).after_lines(lines_before);
    let mut replay = Replay::new(Builder::new(text));
    let events = read_record(text, &mut |event, span| replay.on(event, span));
    #[cfg(feature = "jkf")]
    let events = events.or_else(|fault| match fault.kind {
        ErrorKind::NeedsJkf => super::jkf::read(text, &mut replay),
        _ => Err(fault),
    });
    let builder = events.and_then(|()| replay.finish()).map_err(|fault| locator().locate(fault))?;

    let Builder { mut record, mut fouls, .. } = builder;
    let mut locator = locator();
    fouls.sort_by_key(|it| it.1.fault.span);
    for (id, Attempt { by, mv, written, fault }) in fouls {
        let error = locator.locate(fault);
        record.tree[id].rare().foul = Some(Box::new(Foul { by, mv, written, error }));
    }
    record.tree.trim();
    Ok(record)
}

struct Builder {
    record: Record,
    /// A guess at the main line's length.
    expected_moves: usize,
    current: NodeId,
    first_ending: Option<NodeId>,
    fouls: Vec<(NodeId, Attempt)>,
    /// The position, once the main line is over.
    in_branch: Option<Position>,
    branches: Branches,
}

impl Builder {
    fn new(text: &str) -> Self {
        Self {
            record: Record::new(Game::default()),
            expected_moves: (text.len() / 5).min(160),
            current: NodeId::ROOT,
            first_ending: None,
            fouls: Vec::new(),
            in_branch: None,
            branches: Branches::default(),
        }
    }

    #[inline]
    fn add(&mut self, step: Step) -> NodeId {
        self.current = self.record.tree.add(self.current, step);
        self.current
    }
}

impl Recorder for Builder {
    fn start(&mut self, draft: &Draft) -> Result<(), Fault> {
        self.record.game = Game::with_capacity(Position::from_draft(draft)?, self.expected_moves);
        self.record.tree.reserve(self.expected_moves);
        self.record.main.reserve(self.expected_moves);
        Ok(())
    }

    #[inline]
    fn setup(&self) -> &Setup {
        self.in_branch.as_ref().unwrap_or(self.record.game.position()).setup()
    }

    #[inline]
    fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        match &mut self.in_branch {
            Some(position) => position.play(mv)?,
            None => self.record.game.play(mv)?,
        }
        let id = self.add(Step::Move(mv));
        if self.in_branch.is_none() {
            self.record.main.push(id);
        }
        Ok(())
    }

    fn foul(&mut self, attempt: &Attempt) {
        let id = self.add(Step::Foul);
        self.fouls.push((id, *attempt));
    }

    fn end(&mut self, verdict: Verdict) {
        let id = self.add(Step::End(verdict));
        self.first_ending.get_or_insert(id);
    }

    fn amend(&mut self, verdict: Verdict) {
        if let Some(id) = self.first_ending {
            self.record.tree[id].step = Step::End(verdict);
        }
    }

    #[inline]
    fn note(&mut self, note: Note<'_>) {
        let slot = &mut self.record.tree[self.current];
        match note {
            Note::Time(time, total) if self.current != NodeId::ROOT => slot.set_times(time, total),
            Note::Time(..) => {}
            Note::Header(key, value) => self.record.add_header(key, value),
            Note::Result(words) if self.in_branch.is_none() => {
                self.record.add_header("結果", words)
            }
            Note::Comment(line) | Note::Result(line) => push_line(&mut slot.comment, line),
            Note::Remark(line) => push_line(&mut slot.rare().remarks, line),
            // A node has one bookmark, so further names join it.
            Note::Bookmark(name) => match &mut slot.rare().bookmark {
                Some(names) => names.extend([" ", &one_line(name)]),
                none => *none = Some(one_line(name)),
            },
        }
    }

    fn branch(&mut self, ply: usize) -> Result<Option<BranchPoint>, ErrorKind> {
        let found = self.branches.start(&self.record, self.current, ply);
        let (node, position) = found.ok_or(ErrorKind::NoSuchBranch)?;
        (self.current, self.in_branch, self.first_ending) = (node.id(), Some(position), None);
        Ok(Some(BranchPoint { last: node.mv() }))
    }
}

/// Finds where branches start, at a cost that does not grow with the length of the lines.
#[derive(Default)]
struct Branches {
    /// The ends of the lines that a later branch may still leave, the latest last.
    ends: Vec<NodeId>,
    /// For each node an ancestor, spaced so that any other is a logarithmic number of steps away.
    jumps: Vec<NodeId>,
    /// Positions off the main line, by the node's index.
    checkpoints: BTreeMap<usize, Position>,
}

impl Branches {
    const CHECKPOINT_SPACING: usize = 32;

    /// The node after `ply` moves in the latest line that goes further, and its position.
    fn start<'a>(
        &mut self,
        record: &'a Record,
        latest: NodeId,
        ply: usize,
    ) -> Option<(Node<'a>, Position)> {
        let depth = |id: NodeId| record.tree[id].ply as usize;
        self.ends.push(latest);
        while depth(*self.ends.last()?) <= ply {
            self.ends.pop();
        }
        for id in record.tree.ids_from(self.jumps.len()) {
            let jump = record.tree[id].parent.map_or(id, |parent| {
                let near = self.jumps[parent.index()];
                let far = self.jumps[near.index()];
                if depth(parent) - depth(near) == depth(near) - depth(far) { far } else { parent }
            });
            self.jumps.push(jump);
        }
        let mut id = *self.ends.last()?;
        while depth(id) > ply {
            let jump = self.jumps[id.index()];
            id = if depth(jump) >= ply { jump } else { record.tree[id].parent? };
        }
        let node = Node::new(record, id);
        Some((node, self.position(record, node)?))
    }

    /// `None` after a foul or an ending, where no branch can start.
    fn position(&mut self, record: &Record, mut node: Node<'_>) -> Option<Position> {
        let mut path = Vec::new();
        let mut position = loop {
            let in_game = node.is_in_game().then(|| &record.game.positions()[node.ply()]);
            if let Some(&known) = in_game.or(self.checkpoints.get(&node.id().index())) {
                break known;
            }
            path.push((node.id(), node.mv()?));
            node = node.parent()?;
        };
        for (distance, (id, mv)) in path.into_iter().enumerate().rev() {
            position.play_unchecked(mv);
            if distance > 0 && distance % Self::CHECKPOINT_SPACING == 0 {
                self.checkpoints.insert(id.index(), position);
            }
        }
        Some(position)
    }
}
