//! When a search gives up.

use core::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};
use std::time::Instant;

/// When a search gives up: at the first of a number of nodes, a time, and a flag being set.
///
/// ```
/// # use std::{sync::atomic::AtomicBool, time::Duration};
/// # use shogi_core::mate::Limit;
/// let stop = AtomicBool::new(false);
/// let limit = Limit::time(Duration::from_secs(5)).with_nodes(1_000_000).with_stop(&stop);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Limit<'a> {
    nodes: u64,
    time: Option<Duration>,
    stop: Option<&'a AtomicBool>,
}

impl<'a> Limit<'a> {
    /// No limit. A hard problem, or one too large for the table, may then never end.
    pub const NONE: Self = Self { nodes: u64::MAX, time: None, stop: None };

    /// At most so many positions, which gives the same answer on every machine.
    pub const fn nodes(nodes: u64) -> Self {
        Self::NONE.with_nodes(nodes)
    }

    /// At most about so long, from the start of each search.
    pub const fn time(time: Duration) -> Self {
        Self::NONE.with_time(time)
    }

    /// Also at most so many positions.
    pub const fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Also at most about so long.
    pub const fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Also only until another thread sets this flag.
    pub const fn with_stop(self, stop: &'a AtomicBool) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Starts the clock.
    pub(super) fn start(self) -> Budget<'a> {
        Budget {
            limit: self,
            deadline: self.time.and_then(|time| Instant::now().checked_add(time)),
        }
    }
}

pub(super) struct Budget<'a> {
    limit: Limit<'a>,
    deadline: Option<Instant>,
}

impl Budget<'_> {
    #[inline]
    pub fn is_spent(&self, nodes: u64) -> bool {
        nodes >= self.limit.nodes
            || self.limit.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
            || nodes.is_multiple_of(256) && self.deadline.is_some_and(|it| Instant::now() >= it)
    }
}
