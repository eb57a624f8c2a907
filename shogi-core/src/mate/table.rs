//! The transposition table.
//!
//! Entries are found by the board alone, so one pass sees every hand that a board has been met with, and
//! a result serves each hand that it covers. They lie in the order in which they were made, which keeps
//! those of one part of the tree together in memory.

use std::vec::Vec;

use shogi_notation::Hand;

use super::{
    index::Index,
    status::{NO_REPETITION, Node, Numbers, Status},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Open,
    /// Open, and failed by repetition on some path.
    OpenAndRepeated,
    Mate,
    NoMate,
    /// A failure by repetition, under the key of the whole path.
    OnPath,
}

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    hand: Hand,
    proof: u32,
    disproof: u32,
    /// The status's plies; for an open position, those that remain.
    plies: u16,
    /// The least depth at which it was met; for `OnPath`, the depth that repeats.
    depth: u16,
    /// About how many nodes it took, which decides what is kept when the table is full.
    work: u16,
    kind: Kind,
}

/// What the table has on a position.
#[derive(Default)]
pub(super) struct Probe {
    pub status: Option<Status>,
    /// The least numbers that other hands on the same board imply.
    pub floor: [u32; 2],
    /// Whether it is open and was met nearer the root, so that it may lie on a cycle.
    pub was_met_higher: bool,
    pub has_repeated: bool,
}

pub(super) struct Table {
    entries: Vec<Entry>,
    index: Index,
    /// How many entries the index has room for.
    capacity: usize,
    most_entries: usize,
}

/// The table grows by this factor, so while it does the old arrays and the new take 5/4 of the new.
const GROWTH: usize = 4;
const FEWEST_ENTRIES: usize = 64;

impl Table {
    pub fn new(bytes: usize) -> Self {
        let most_entries =
            bytes / (size_of::<Entry>() + Index::BYTES_PER_ENTRY) / (GROWTH + 1) * GROWTH;
        Self {
            entries: Vec::new(),
            index: Index::default(),
            capacity: 0,
            most_entries: most_entries.min(Index::MOST_ENTRIES),
        }
    }

    /// Empties the table, and makes it small enough for the nearest cache. It keeps its memory.
    pub fn reset(&mut self) {
        self.capacity = self.most_entries;
        while self.capacity >= GROWTH * FEWEST_ENTRIES {
            self.capacity /= GROWTH;
        }
        self.entries.clear();
        self.entries.reserve_exact(self.capacity);
        self.index.rebuild(self.capacity, core::iter::empty());
    }

    /// Starts to fetch what a probe of this board reads first.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        self.index.prefetch(key);
    }

    #[inline]
    fn matches(&self, key: u64) -> impl Iterator<Item = &Entry> {
        self.index.candidates(key).map(|it| &self.entries[it]).filter(move |it| it.key == key)
    }

    #[inline(always)]
    pub fn probe(&self, node: Node) -> Probe {
        let mut probe = Probe::default();
        // Not `matches`, whose adapters stay out of line and cost a seventh of a long search.
        for place in self.index.candidates(node.board_key) {
            let entry @ &Entry { key, hand, plies, proof, disproof, .. } = &self.entries[place];
            if key != node.board_key {
                continue;
            }
            let (has_enough, has_no_more) = (node.hand.dominates(hand), hand.dominates(node.hand));
            let status = match entry.kind {
                Kind::Mate if has_enough && plies <= node.remaining => Status::Mate { hand, plies },
                Kind::NoMate if has_no_more && plies > node.remaining => {
                    Status::NoMate { hand, at_least: plies, repeats: NO_REPETITION }
                }
                Kind::Open | Kind::OpenAndRepeated if plies == node.remaining => {
                    if has_enough && has_no_more {
                        probe.status = Some(Status::Open(Numbers { proof, disproof }));
                        probe.was_met_higher = entry.depth < node.depth;
                        probe.has_repeated = entry.kind == Kind::OpenAndRepeated;
                    } else {
                        probe.floor[0] = probe.floor[0].max(proof * u32::from(has_no_more));
                        probe.floor[1] = probe.floor[1].max(disproof * u32::from(has_enough));
                    }
                    continue;
                }
                _ => continue,
            };
            return Probe { status: Some(status), ..Probe::default() };
        }
        probe
    }

    /// The shortest of the mates that are known.
    pub fn mate_length(&self, node: Node) -> Option<u16> {
        let mates = self
            .matches(node.board_key)
            .filter(|it| it.kind == Kind::Mate && node.hand.dominates(it.hand));
        mates.map(|it| it.plies).min()
    }

    /// The failure by repetition that is known for a whole path.
    pub fn probe_path(&self, path_key: u64) -> Option<Status> {
        let entry = self.matches(path_key).find(|it| it.kind == Kind::OnPath)?;
        Some(Status::NoMate { hand: entry.hand, at_least: entry.plies, repeats: entry.depth })
    }

    #[inline]
    pub fn store(&mut self, node: Node, path_key: u64, status: Status, work: u64) {
        let open = Entry {
            key: node.board_key,
            hand: node.hand,
            proof: 1,
            disproof: 1,
            plies: node.remaining,
            depth: node.depth,
            work: work.try_into().unwrap_or(u16::MAX),
            kind: Kind::Open,
        };
        self.insert(match status {
            Status::Open(Numbers { proof, disproof }) => Entry { proof, disproof, ..open },
            Status::Mate { hand, plies } => Entry { hand, plies, kind: Kind::Mate, ..open },
            Status::NoMate { hand, at_least, repeats: NO_REPETITION } => {
                Entry { hand, plies: at_least, kind: Kind::NoMate, ..open }
            }
            Status::NoMate { hand, at_least, repeats } => Entry {
                key: path_key,
                hand,
                plies: at_least,
                depth: repeats,
                kind: Kind::OnPath,
                ..open
            },
        });
        if matches!(status, Status::NoMate { repeats, .. } if repeats != NO_REPETITION) {
            self.insert(Entry { kind: Kind::OpenAndRepeated, ..open });
        }
    }

    /// Puts an entry in the place of one that it makes needless, or else adds it.
    #[inline]
    fn insert(&mut self, mut new: Entry) {
        let is_needless =
            |&it: &usize| self.entries[it].key == new.key && new.replaces(&self.entries[it]);
        let Some(place) = self.index.candidates(new.key).find(is_needless) else {
            self.index.add(new.key, self.entries.len());
            self.entries.push(new);
            if self.entries.len() == self.capacity {
                self.make_room();
            }
            return;
        };
        let old = &mut self.entries[place];
        new.work = new.work.saturating_add(old.work);
        if new.kind == Kind::Open {
            (new.depth, new.kind) = (new.depth.min(old.depth), old.kind);
        }
        if new.kind == Kind::OpenAndRepeated {
            (new.proof, new.disproof, new.depth) =
                (old.proof, old.disproof, new.depth.min(old.depth));
        }
        *old = new;
    }

    #[cold]
    fn make_room(&mut self) {
        let larger = self.capacity * GROWTH;
        if larger <= self.most_entries
            && self.entries.try_reserve_exact(larger - self.capacity).is_ok()
            && self.index.try_reserve(larger)
        {
            self.capacity = larger;
        } else {
            self.forget_the_cheapest();
        }
        self.index.rebuild(self.capacity, self.entries.iter().map(|it| it.key));
    }

    /// Drops half of the entries: those that are quickest to find again, and of equals the oldest.
    fn forget_the_cheapest(&mut self) {
        let class = |entry: &Entry| (u32::from(entry.work) + 1).ilog2() as usize;
        let mut quotas = [0; u16::BITS as usize + 1];
        self.entries.iter().for_each(|it| quotas[class(it)] += 1);
        let mut to_drop = self.entries.len() / 2;
        for quota in &mut quotas {
            *quota = to_drop.min(*quota);
            to_drop -= *quota;
        }
        self.entries.retain(|entry| {
            let quota = &mut quotas[class(entry)];
            core::mem::replace(quota, quota.saturating_sub(1)) == 0
        });
    }
}

impl Entry {
    /// Whether this says all that an entry with the same key does.
    #[inline]
    fn replaces(&self, old: &Self) -> bool {
        use Kind::{Mate, NoMate, OnPath, Open, OpenAndRepeated};
        match (self.kind, old.kind) {
            (Open | OpenAndRepeated, Open | OpenAndRepeated) => {
                (self.hand, self.plies) == (old.hand, old.plies)
            }
            (Mate, Open | OpenAndRepeated | Mate) => {
                old.hand.dominates(self.hand) && self.plies <= old.plies
            }
            (NoMate, Open | OpenAndRepeated | NoMate) => {
                self.hand.dominates(old.hand) && self.plies >= old.plies
            }
            (OnPath, OnPath) => true,
            _ => false,
        }
    }
}
