//! The names of the back ends.

use core::fmt;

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
pub struct UnsupportedLevel(pub(super) SimdLevel);

impl fmt::Display for UnsupportedLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "this CPU or build cannot run {}", self.0)
    }
}

impl core::error::Error for UnsupportedLevel {}
