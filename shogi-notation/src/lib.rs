//! The vocabulary of shogi, its rules square by square, and how it is written.
//!
//! Depend on `shogi-core`, which re-exports these types. They live here so that macros and `FromStr`
//! run the same parsers and the same rules, and give the same messages.

#![no_std]

#[macro_use]
mod values;

#[doc(hidden)]
pub mod internal;
mod rules;
mod text;

pub use rules::{IllegalMove, IllegalPosition};
pub use text::{
    error::{Candidates, ErrorKind, ParseError},
    moves::MoveStyle,
};
pub use values::{
    Color, Ending, File, Hand, Handicap, Move, Piece, PieceType, Pieces, Rank, SQ_NONE, Setup,
    Square, SquareTable,
};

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
