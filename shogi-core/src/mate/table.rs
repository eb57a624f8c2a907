//! The transposition table.
//!
//! Entries are placed by the board alone and probed linearly, so one pass sees every hand that a board
//! has been met with, and a result serves each hand that it covers.

use std::vec::Vec;

use shogi_notation::Hand;

use super::status::{NO_REPETITION, Node, Numbers, Status};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Free,
    Open,
    /// Open, and failed by repetition on some path.
    OpenAndRepeated,
    Mate,
    NoMate,
    /// A failure by repetition, under the key of the whole path.
    OnPath,
}

#[derive(Clone, Copy, Default)]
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
    used: usize,
    most_entries: usize,
}

/// The table grows by this factor, so the old array and the new take 5/4 of the new one.
const GROWTH: usize = 4;
const FEWEST_ENTRIES: usize = 256;

impl Table {
    pub fn new(bytes: usize) -> Self {
        Self {
            entries: Vec::new(),
            used: 0,
            most_entries: bytes / size_of::<Entry>() / (GROWTH + 1) * GROWTH,
        }
    }

    /// Empties the table, and makes it small enough for the nearest cache.
    pub fn reset(&mut self) {
        let mut size = self.most_entries;
        while size >= GROWTH * FEWEST_ENTRIES {
            size /= GROWTH;
        }
        self.entries.clear();
        self.entries.shrink_to(size);
        self.entries.resize(size, Entry::default());
        self.used = 0;
    }

    #[inline]
    fn home(&self, key: u64) -> usize {
        ((u128::from(key) * self.entries.len() as u128) >> u64::BITS) as usize
    }

    #[inline]
    fn next(&self, index: usize) -> usize {
        if index + 1 == self.entries.len() { 0 } else { index + 1 }
    }

    /// Starts to fetch a board's entries, so that several misses of the cache overlap.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        crate::lanes::prefetch(&self.entries[self.home(key)]);
    }

    /// The entries with this key, up to the next free slot.
    #[inline]
    fn matches(&self, key: u64) -> impl Iterator<Item = &Entry> {
        let slots = core::iter::successors(Some(self.home(key)), |&it| Some(self.next(it)));
        slots
            .map(|it| &self.entries[it])
            .take_while(|it| it.kind != Kind::Free)
            .filter(move |it| it.key == key)
    }

    #[inline(always)]
    pub fn probe(&self, node: Node) -> Probe {
        let mut probe = Probe::default();
        for entry in self.matches(node.board_key) {
            let Entry { hand, plies, proof, disproof, .. } = *entry;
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

    /// Puts an entry in the place of one that it makes needless, or else in a free slot.
    #[inline]
    fn insert(&mut self, mut new: Entry) {
        let mut index = self.home(new.key);
        while self.entries[index].kind != Kind::Free {
            let old = &mut self.entries[index];
            if old.key == new.key && new.replaces(old) {
                new.work = new.work.saturating_add(old.work);
                if new.kind == Kind::Open {
                    (new.depth, new.kind) = (new.depth.min(old.depth), old.kind);
                }
                if new.kind == Kind::OpenAndRepeated {
                    (new.proof, new.disproof, new.depth) =
                        (old.proof, old.disproof, new.depth.min(old.depth));
                }
                *old = new;
                return;
            }
            index = self.next(index);
        }
        self.entries[index] = new;
        self.used += 1;
        // The hands of one board make long runs, so the table is kept emptier while it can still grow.
        let can_grow = self.entries.len() * GROWTH <= self.most_entries;
        if self.used > self.entries.len() / if can_grow { 4 } else { 2 } {
            self.make_room();
        }
    }

    fn place(&mut self, entry: Entry) {
        let mut index = self.home(entry.key);
        while self.entries[index].kind != Kind::Free {
            index = self.next(index);
        }
        self.entries[index] = entry;
    }

    #[cold]
    fn make_room(&mut self) {
        let (size, mut larger) = (self.entries.len() * GROWTH, Vec::new());
        if size > self.most_entries || larger.try_reserve_exact(size).is_err() {
            return self.forget_the_cheapest();
        }
        larger.resize(size, Entry::default());
        let smaller = core::mem::replace(&mut self.entries, larger);
        smaller.into_iter().filter(|it| it.kind != Kind::Free).for_each(|it| self.place(it));
    }

    /// Frees half of the entries: those that are quickest to find again.
    fn forget_the_cheapest(&mut self) {
        let class = |entry: &Entry| (u32::from(entry.work) + 1).ilog2() as usize;
        let mut quotas = [0; u16::BITS as usize + 1];
        self.entries
            .iter()
            .filter(|it| it.kind != Kind::Free)
            .for_each(|it| quotas[class(it)] += 1);
        let (counts, mut to_free) = (quotas, self.used / 2);
        for quota in &mut quotas {
            *quota = to_free.min(*quota);
            to_free -= *quota;
        }
        // From a free slot on, each entry that stays moves only towards its home. Those that go are
        // spread evenly over the table.
        let mut index = self.entries.iter().position(|it| it.kind == Kind::Free).unwrap_or(0);
        let mut owed = quotas.map(|_| 0);
        for _ in 0..self.entries.len() {
            index = self.next(index);
            let entry = core::mem::take(&mut self.entries[index]);
            if entry.kind != Kind::Free {
                let class = class(&entry);
                owed[class] += quotas[class];
                if owed[class] >= counts[class] {
                    owed[class] -= counts[class];
                    self.used -= 1;
                } else {
                    self.place(entry);
                }
            }
        }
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
