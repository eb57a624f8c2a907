//! For an architecture with no back end of its own.

use super::{Operation, level::SimdLevel};

pub(super) fn supports(_: SimdLevel) -> bool {
    false
}

/// Runs an operation at the level of this number, or else by `portably`.
///
/// # Safety
///
/// Any call is sound; the signature is that of the other architectures.
#[inline(always)]
pub(super) unsafe fn run<I, O: Operation<I>>(
    _: u8,
    operation: O,
    input: I,
    portably: impl FnOnce(O, I) -> O::Output,
) -> O::Output {
    portably(operation, input)
}
