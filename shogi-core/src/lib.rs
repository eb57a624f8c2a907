#![cfg_attr(all(doc, not(doctest)), doc = manual::links!())]
#![doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]

#[cfg(feature = "std")]
extern crate std;

#[macro_use]
mod macros;

// First, so that its methods come first in the documentation of `Position`.
mod position;

#[doc(hidden)]
#[path = "macro_support/mod.rs"]
pub mod __private;
pub mod attacks;
mod bitboard;
mod board;
#[cfg(feature = "castles")]
mod castle;
#[cfg(feature = "std")]
mod game;
#[cfg(feature = "std")]
mod history;
mod in_place;
mod lanes;
mod line;
// `docs/doctests.rs` runs the pages' code, with every feature.
#[cfg(all(doc, not(doctest)))]
pub mod manual;
#[cfg(feature = "mate")]
pub mod mate;
mod movegen;
mod pattern;
#[cfg(feature = "std")]
mod record;
#[cfg(feature = "svg")]
pub mod svg;
#[cfg(feature = "training")]
pub mod training;

pub use bitboard::{Bitboard, Direction, Squares};
pub use board::BitboardSet;
#[cfg(feature = "castles")]
pub use castle::Castle;
#[cfg(feature = "std")]
pub use game::{Game, Outcome};
#[cfg(feature = "std")]
pub use history::{History, Repetition};
pub use line::Line;
pub use movegen::{MoveFilter, MoveList, Moves, SimdLevel, UnsupportedLevel};
pub use pattern::Pattern;
pub use position::{Declaration, DeclarationFault, DeclarationRule, MoveDelta, Position};
#[cfg(feature = "encoding")]
pub use record::WriteError;
#[cfg(feature = "std")]
pub use record::{Foul, Loss, Node, NodeId, NodeMut, ReadError, Record, RecordFormat};
pub use shogi_notation::{
    Candidates, Color, Ending, ErrorKind, File, Hand, Handicap, IllegalMove, IllegalPosition, Move,
    MoveStyle, ParseError, Piece, PieceType, Pieces, Rank, SQ_NONE, Setup, Square, SquareTable,
};

#[cfg(feature = "serde")]
shogi_notation::serde_as_text! {
    Bitboard: "a list of squares such as \"7g, 2b\"",
    Line: "a USI position command",
    Position: "an SFEN position",
}

#[cfg(all(feature = "serde", feature = "std"))]
shogi_notation::serde_as_text! { Game: "a USI position command" }
