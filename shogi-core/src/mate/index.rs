//! Finding the table's entries by key.
//!
//! A slot is an eighth the size of an entry, and holds some of the key. So most of the index stays in
//! the cache, and a board that is not in the table costs no read of an entry.

use core::num::NonZeroU32;
use std::vec::Vec;

/// The places of entries, probed linearly from where their keys fall.
#[derive(Default)]
pub(super) struct Index {
    /// 0 if free; otherwise 1 more than a place, under as many of the key's bits as there is room for.
    slots: Vec<u32>,
    key_bits: u32,
}

/// The hands of one board make long runs, so the index is kept emptier than usual.
const SLOTS_PER_ENTRY: usize = 3;

impl Index {
    pub const BYTES_PER_ENTRY: usize = SLOTS_PER_ENTRY * size_of::<u32>();
    pub const MOST_ENTRIES: usize = i32::MAX as usize;

    /// Gets the memory for so many entries, if there is that much. The slots stay as they are.
    pub fn try_reserve(&mut self, entries: usize) -> bool {
        self.slots
            .try_reserve_exact((entries * SLOTS_PER_ENTRY).saturating_sub(self.slots.len()))
            .is_ok()
    }

    /// Starts again with these keys in order, and room for `capacity` in all.
    pub fn rebuild(&mut self, capacity: usize, keys: impl Iterator<Item = u64>) {
        self.slots.clear();
        self.slots.resize(capacity * SLOTS_PER_ENTRY, 0);
        self.key_bits = u32::MAX << (capacity.ilog2() + 1);
        keys.enumerate().for_each(|(place, key)| self.add(key, place));
    }

    #[inline]
    fn home(&self, key: u64) -> usize {
        ((u128::from(key) * self.slots.len() as u128) >> u64::BITS) as usize
    }

    #[inline]
    fn next(&self, slot: usize) -> usize {
        if slot + 1 == self.slots.len() { 0 } else { slot + 1 }
    }

    /// Starts to fetch a key's slots, so that several misses of the cache overlap.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        crate::lanes::prefetch(&self.slots[self.home(key)]);
    }

    /// The places of the entries with this key, oldest first, and of a few others.
    #[inline(always)]
    pub fn candidates(&self, key: u64) -> impl Iterator<Item = usize> {
        let mut slot = self.home(key);
        core::iter::from_fn(
            #[inline(always)]
            move || {
                loop {
                    let value = NonZeroU32::new(self.slots[slot])?.get();
                    slot = self.next(slot);
                    if (value ^ key as u32) & self.key_bits == 0 {
                        return Some((value & !self.key_bits) as usize - 1);
                    }
                }
            },
        )
    }

    #[inline]
    pub fn add(&mut self, key: u64, place: usize) {
        let mut slot = self.home(key);
        while self.slots[slot] != 0 {
            slot = self.next(slot);
        }
        self.slots[slot] = key as u32 & self.key_bits | (place as u32 + 1);
    }
}
