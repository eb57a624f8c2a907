//! Choosing a back end.

use core::{
    fmt,
    sync::atomic::{AtomicU8, Ordering},
};

use super::{Operation, portable::Portable};

/// The instructions that the move generator runs on. Every level gives the same results in the same
/// order.
///
/// The best that the CPU has is chosen on first use. Without the `std` feature, it is the best that
/// the build's target features guarantee.
///
/// ```
/// # use shogi_core::SimdLevel;
/// println!("generating moves with {}", SimdLevel::current());
/// SimdLevel::Portable.force()?;
/// assert_eq!(SimdLevel::current(), SimdLevel::Portable);
/// # Ok::<(), shogi_core::UnsupportedLevel>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SimdLevel {
    /// Any CPU.
    Portable = 1,
    /// AArch64.
    Neon,
    /// x86-64 with AVX2 and BMI2: Haswell, Zen 1 and later.
    Avx2,
    /// x86-64 with AVX-512 VBMI2: Ice Lake, Zen 4 and later.
    Avx512,
}

/// The level in use, or 0 before the first use. Only a supported level is ever stored.
static CURRENT: AtomicU8 = AtomicU8::new(0);

/// Whether the CPU has all these features; without `std`, whether the build does.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
macro_rules! has_x86_features {
    ($($feature:tt),+) => {{
        #[cfg(feature = "std")]
        let has_all = $(std::arch::is_x86_feature_detected!($feature))&&+;
        #[cfg(not(feature = "std"))]
        let has_all = cfg!(all($(target_feature = $feature),+));
        has_all
    }};
}
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
pub(super) use has_x86_features;

impl SimdLevel {
    /// The level in use.
    #[must_use]
    pub fn current() -> Self {
        let stored = CURRENT.load(Ordering::Relaxed);
        Self::available().find(|&level| level as u8 == stored).unwrap_or_else(Self::choose)
    }

    /// The levels that this CPU can run, from the slowest to the fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Portable, Self::Neon, Self::Avx2, Self::Avx512]
            .into_iter()
            .filter(|it| it.is_supported())
    }

    /// Makes every thread use this level from now on. This is for tests and benchmarks.
    ///
    /// # Errors
    ///
    /// If the CPU cannot run it.
    pub fn force(self) -> Result<(), UnsupportedLevel> {
        if !self.is_supported() {
            return Err(UnsupportedLevel(self));
        }
        CURRENT.store(self as u8, Ordering::Relaxed);
        Ok(())
    }

    fn is_supported(self) -> bool {
        match self {
            Self::Portable => true,
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little",
                not(miri)
            ))]
            Self::Neon => true,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
            Self::Avx2 => super::avx2::is_supported(),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
            Self::Avx512 => super::avx512::is_supported(),
            _ => false,
        }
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
    let level = CURRENT.load(Ordering::Relaxed);
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
    if level == SimdLevel::Avx512 as u8 {
        // SAFETY: the level was stored only after `avx512::is_supported` found every feature.
        return unsafe { super::avx512::run(operation, input) };
    } else if level == SimdLevel::Avx2 as u8 {
        // SAFETY: the level was stored only after `avx2::is_supported` found every feature.
        return unsafe { super::avx2::run(operation, input) };
    }
    #[cfg(all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little",
        not(miri)
    ))]
    if level == SimdLevel::Neon as u8 {
        return operation.run(input, super::neon::Neon);
    }
    run_portable(operation, input, level)
}

/// The first call also comes here. All levels agree, so it runs portably and chooses for the next.
#[inline(never)]
fn run_portable<I, O: Operation<I>>(operation: O, input: I, level: u8) -> O::Output {
    if level == 0 {
        SimdLevel::choose();
    }
    operation.run(input, Portable)
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Portable => "portable",
            Self::Neon => "NEON",
            Self::Avx2 => "AVX2",
            Self::Avx512 => "AVX-512",
        })
    }
}

/// The error of forcing a [`SimdLevel`] that the CPU cannot run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnsupportedLevel(SimdLevel);

impl fmt::Display for UnsupportedLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "this CPU or build cannot run {}", self.0)
    }
}

impl core::error::Error for UnsupportedLevel {}
