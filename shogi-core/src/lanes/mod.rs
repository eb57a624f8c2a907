//! Bitwise operations on a bitboard's two lanes in one register. Shifts are by less than 64.

#![allow(unsafe_code, reason = "intrinsics")]

#[cfg(feature = "mate")]
pub(crate) use native::prefetch;
pub(crate) use native::{and, and_not, intersects, or, shift_left, shift_right, sub, swap, xor};

type Lanes = [u64; 2];

/// Defines each function by an expression on `$vector`s. The arguments before the `;` are lanes.
#[allow(unused_macros, reason = "the portable path has no vectors")]
macro_rules! on_vectors {
    ($vector:ty; $(fn $name:ident($($lanes:ident),+ $(; $bits:ident)?) -> $output:ty = $body:expr;)+) => {$(
        #[inline(always)]
        #[allow(clippy::missing_transmute_annotations)]
        pub fn $name($($lanes: Lanes),+ $(, $bits: u32)?) -> $output {
            // SAFETY: the module is compiled only for targets that always have these instructions,
            // and lanes and vectors are both 16 bytes in which every value is valid.
            unsafe {
                $(let $lanes = transmute::<Lanes, $vector>($lanes);)+
                $body
            }
        }
    )+};
}

#[cfg_attr(all(target_arch = "x86_64", target_feature = "sse2", not(miri)), path = "sse2.rs")]
#[cfg_attr(all(target_arch = "aarch64", target_feature = "neon", not(miri)), path = "neon.rs")]
mod native;
pub(crate) mod portable;
