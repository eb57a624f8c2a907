//! The nodes of a record, in one array, so that nothing recurses however deep the branches nest.

use core::{
    num::NonZeroU32,
    ops::{Index, IndexMut},
    time::Duration,
};
use std::{boxed::Box, string::String, vec, vec::Vec};

use shogi_notation::{Move, internal::Verdict};

use super::foul::Foul;

/// Names a node of one record, and keeps its meaning while the record is edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    pub(super) const ROOT: Self = Self(NonZeroU32::MIN);

    pub(super) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// What leads to a node. A foul or an ending has at most one child, which is an ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Start,
    Move(Move),
    Foul,
    End(Verdict),
    Removed,
}

/// What few nodes have.
#[derive(Clone, Default)]
pub(super) struct Rare {
    pub bookmark: Option<String>,
    /// Each line ends in a line break.
    pub remarks: String,
    pub foul: Option<Box<Foul>>,
}

#[derive(Clone)]
pub(super) struct Slot {
    pub parent: Option<NodeId>,
    pub first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    pub next_sibling: Option<NodeId>,
    pub ply: u32,
    pub step: Step,
    /// One more than the nanoseconds, or 0. A `Duration` would take twice the room.
    time: u64,
    /// One more than the seconds on the player's clock, where a file gives them.
    total: Option<NonZeroU32>,
    /// Each line ends in a line break.
    pub comment: String,
    pub rare: Option<Box<Rare>>,
}

impl Slot {
    fn new(parent: Option<NodeId>, ply: u32, step: Step) -> Self {
        let (first_child, last_child, next_sibling) = (None, None, None);
        let (time, total, comment, rare) = (0, None, String::new(), None);
        Self {
            parent,
            first_child,
            last_child,
            next_sibling,
            ply,
            step,
            time,
            total,
            comment,
            rare,
        }
    }

    pub fn time(&self) -> Option<Duration> {
        self.time.checked_sub(1).map(Duration::from_nanos)
    }

    pub fn total(&self) -> Option<Duration> {
        self.total.map(|it| Duration::from_secs(u64::from(it.get() - 1)))
    }

    /// A time stops at the 136 years that the readers take.
    pub fn set_times(&mut self, time: Option<Duration>, total: Option<Duration>) {
        const LONGEST: Duration = Duration::from_secs(u32::MAX as u64 - 1);
        self.time = time.map_or(0, |it| it.min(LONGEST).as_nanos() as u64 + 1);
        self.total = total.and_then(|it| NonZeroU32::new(it.min(LONGEST).as_secs() as u32 + 1));
    }

    pub fn rare(&mut self) -> &mut Rare {
        self.rare.get_or_insert_default()
    }
}

#[derive(Clone)]
pub(super) struct Tree(Vec<Slot>);

impl Tree {
    pub fn new() -> Self {
        Self(vec![Slot::new(None, 0, Step::Start)])
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn reserve(&mut self, nodes: usize) {
        self.0.reserve(nodes);
    }

    /// Gives back spare room, if there is enough to matter.
    pub fn trim(&mut self) {
        self.0.shrink_to(self.0.len() + self.0.len() / 4);
    }

    pub fn holds(&self, id: NodeId) -> bool {
        self.0.get(id.index()).is_some_and(|slot| slot.step != Step::Removed)
    }

    /// The ids from this index on, in the order of adding, so each after its parent's.
    pub fn ids_from(&self, index: usize) -> impl Iterator<Item = NodeId> + use<> {
        (index as u32 + 1..=self.0.len() as u32).filter_map(NonZeroU32::new).map(NodeId)
    }

    /// Adds a last child.
    #[inline]
    pub fn add(&mut self, parent: NodeId, step: Step) -> NodeId {
        self.0.push(Slot::new(Some(parent), self[parent].ply + 1, step));
        let count = u32::try_from(self.0.len()).ok().and_then(NonZeroU32::new);
        let id = NodeId(count.expect("a record has fewer than 2^32 nodes"));
        match self[parent].last_child.replace(id) {
            Some(elder) => self[elder].next_sibling = Some(id),
            None => self[parent].first_child = Some(id),
        }
        id
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        core::iter::successors(self[id].first_child, |&child| self[child].next_sibling)
    }

    /// A node and all below it, each before its children.
    pub fn descendants(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        core::iter::successors(Some(top), move |&id| {
            let above = core::iter::successors(Some(id), |&it| self[it].parent);
            let later = || above.take_while(|&it| it != top).find_map(|it| self[it].next_sibling);
            self[id].first_child.or_else(later)
        })
    }

    /// Takes a node out of its parent's children, and returns the parent.
    fn unlink(&mut self, id: NodeId) -> Option<NodeId> {
        let (parent, next) = (self[id].parent?, self[id].next_sibling.take());
        let elder = self.children(parent).take_while(|&it| it != id).last();
        match elder {
            Some(elder) => self[elder].next_sibling = next,
            None => self[parent].first_child = next,
        }
        if next.is_none() {
            self[parent].last_child = elder;
        }
        Some(parent)
    }

    /// Makes a node the first of its parent's children.
    pub fn move_to_front(&mut self, id: NodeId) {
        if let Some(parent) = self.unlink(id) {
            self[id].next_sibling = self[parent].first_child.replace(id);
            self[parent].last_child.get_or_insert(id);
        }
    }

    /// Removes a node that is not the root, and all below it. Their ids are not used again.
    pub fn remove(&mut self, id: NodeId) {
        self.unlink(id);
        for id in self.descendants(id).collect::<Vec<_>>() {
            self[id] = Slot::new(None, 0, Step::Removed);
        }
    }
}

impl Index<NodeId> for Tree {
    type Output = Slot;

    #[inline]
    fn index(&self, id: NodeId) -> &Slot {
        &self.0[id.index()]
    }
}

impl IndexMut<NodeId> for Tree {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Slot {
        &mut self.0[id.index()]
    }
}
