//! The vocabulary of shogi, and how it is written.
//!
//! Depend on `shogi-core`, which re-exports these types. They live here so that the core's macros
//! and its `FromStr` implementations run the same parsers and give the same messages.

#![no_std]

#[macro_use]
mod byte_values;

mod color;
mod error;
mod hand;
mod handicap;
mod illegal_move;
mod moves;
mod piece;
mod placement;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub mod serde_text;
mod setup;
mod square;
mod square_table;
#[doc(hidden)]
pub mod text;

pub use color::Color;
pub use error::{ErrorKind, ParseError};
pub use hand::Hand;
pub use handicap::Handicap;
pub use illegal_move::IllegalMove;
pub use moves::Move;
pub use piece::{Piece, PieceType};
pub use placement::IllegalPosition;
pub use setup::Setup;
pub use square::{File, Rank, SQ_NONE, Square};
pub use square_table::SquareTable;

/// A `for` loop over a slice of `Copy` values that also works in a `const fn`.
#[doc(hidden)]
#[macro_export]
macro_rules! const_for {
    ($item:pat in $items:expr => $body:block) => {{
        let mut remaining: &[_] = &$items;
        while let [first, rest @ ..] = remaining {
            remaining = rest;
            let $item = *first;
            $body
        }
    }};
}
