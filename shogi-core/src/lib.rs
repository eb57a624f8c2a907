// The manual's pages are not part of the rustdoc. A link's first definition wins, so these point the
// README's links at the items that the pages describe.
//! [日本語]: crate
//! [Diagrams]: pos
//! [Positions and rules]: Position
//! [Notations]: Position::parse_move
//! [Patterns]: Pattern
//! [Bit layout]: Bitboard
//! [Performance]: SimdLevel
//! [Architecture]: crate
//!
#![doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
#![no_std]

#[cfg(feature = "std")]
extern crate std;

#[macro_use]
mod macros;

// First, so that its methods come first in the documentation of `Position`.
mod position;

#[doc(hidden)]
#[path = "macro_support.rs"]
pub mod __private;
pub mod attacks;
mod bitboard;
mod board;
#[cfg(feature = "castles")]
mod castle;
#[cfg(feature = "std")]
mod game;
mod in_place;
mod movegen;
mod pattern;
#[cfg(feature = "std")]
mod record;
mod simd;
#[cfg(feature = "svg")]
pub mod svg;

pub use bitboard::{Bitboard, Direction, Squares};
pub use board::BitboardSet;
#[cfg(feature = "castles")]
pub use castle::Castle;
#[cfg(feature = "std")]
pub use game::{Game, Outcome};
pub use movegen::{MoveFilter, MoveList, Moves};
pub use pattern::Pattern;
pub use position::{Declaration, DeclarationFault, DeclarationRule, MoveStyle, Position};
#[cfg(feature = "std")]
pub use record::{Ending, Foul, ReadError, Record};
pub use shogi_notation::{
    Color, ErrorKind, File, Hand, Handicap, IllegalMove, IllegalPosition, Move, ParseError, Piece,
    PieceType, Rank, SQ_NONE, Setup, Square, SquareTable, text::Candidates,
};
pub use simd::{SimdLevel, UnsupportedLevel};

#[cfg(feature = "serde")]
shogi_notation::serde_as_text! {
    Bitboard: "a list of squares such as \"7g, 2b\"",
    Position: "an SFEN position",
}

#[cfg(all(feature = "serde", feature = "std"))]
shogi_notation::serde_as_text! { Game: "a USI position command" }
