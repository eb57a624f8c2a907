//! The levels of x86-64.

/// Whether the CPU has all these features; without `std`, whether the build does.
macro_rules! has_features {
    ($($feature:tt),+) => {{
        #[cfg(feature = "std")]
        let has_all = $(std::arch::is_x86_feature_detected!($feature))&&+;
        #[cfg(not(feature = "std"))]
        let has_all = cfg!(all($(target_feature = $feature),+));
        has_all
    }};
}

mod avx2;
mod avx512;
mod files;

use super::{Operation, level::SimdLevel};

pub(super) fn supports(level: SimdLevel) -> bool {
    match level {
        SimdLevel::Avx2 => avx2::is_supported(),
        SimdLevel::Avx512 => avx512::is_supported(),
        _ => false,
    }
}

/// Runs an operation at the level of this number, or else by `portably`.
///
/// # Safety
///
/// If the number is that of AVX2 or AVX-512, [`supports`] must have accepted it.
#[inline(always)]
pub(super) unsafe fn run<I, O: Operation<I>>(
    level: u8,
    operation: O,
    input: I,
    portably: impl FnOnce(O, I) -> O::Output,
) -> O::Output {
    if level == SimdLevel::Avx512 as u8 {
        // SAFETY: the caller promises that the CPU has every feature of the level.
        unsafe { avx512::run(operation, input) }
    } else if level == SimdLevel::Avx2 as u8 {
        // SAFETY: as above.
        unsafe { avx2::run(operation, input) }
    } else {
        portably(operation, input)
    }
}
