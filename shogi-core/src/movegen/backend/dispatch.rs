//! Choosing a back end.

use core::sync::atomic::{AtomicU8, Ordering};

use super::{
    Operation,
    level::{SimdLevel, UnsupportedLevel},
    native,
    portable::Portable,
};

/// The level in use, or 0 before the first use. Only a supported level is ever stored.
static CURRENT: AtomicU8 = AtomicU8::new(0);

impl SimdLevel {
    /// The level in use.
    #[must_use]
    pub fn current() -> Self {
        let stored = CURRENT.load(Ordering::Relaxed);
        Self::available().find(|&level| level as u8 == stored).unwrap_or_else(Self::choose)
    }

    /// The levels that this CPU can run, from the slowest to the fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = [Self::Portable, Self::Neon, Self::Avx2, Self::Avx512];
        all.into_iter().filter(|&it| it == Self::Portable || native::supports(it))
    }

    /// Makes every thread use this level from now on. This is for tests and benchmarks.
    ///
    /// # Errors
    ///
    /// If the CPU cannot run it.
    pub fn force(self) -> Result<(), UnsupportedLevel> {
        let level = Self::available().find(|&it| it == self).ok_or(UnsupportedLevel(self))?;
        CURRENT.store(level as u8, Ordering::Relaxed);
        Ok(())
    }

    #[cold]
    fn choose() -> Self {
        let best = Self::available().last().unwrap_or(Self::Portable);
        CURRENT.store(best as u8, Ordering::Relaxed);
        best
    }
}

/// Runs an operation at the current level.
#[inline(always)]
pub(crate) fn dispatch<I, O: Operation<I>>(operation: O, input: I) -> O::Output {
    // SAFETY: a level is stored only after `native::supports` has accepted it.
    unsafe { native::run(CURRENT.load(Ordering::Relaxed), operation, input, run_portable) }
}

/// The first call also comes here. All levels agree, so it runs portably and chooses for the next.
#[inline(never)]
fn run_portable<I, O: Operation<I>>(operation: O, input: I) -> O::Output {
    if CURRENT.load(Ordering::Relaxed) == 0 {
        SimdLevel::choose();
    }
    operation.run(input, Portable)
}
