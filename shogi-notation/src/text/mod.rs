//! One folder or file for each notation, holding its whole grammar.

pub(crate) mod csa;
pub(crate) mod diagram;
pub(crate) mod draft;
pub(crate) mod error;
pub(crate) mod grid;
mod hands;
pub(crate) mod kif;
pub(crate) mod moves;
pub(crate) mod notation;
pub(crate) mod pattern;
pub(crate) mod position;
pub(crate) mod record;
pub(crate) mod scanner;
#[cfg(feature = "serde")]
pub(crate) mod serde_text;
mod sfen;
pub(crate) mod square_set;
pub(crate) mod steps;
mod symbols;
mod usi;

/// The longest text that is read as one position or game.
pub const MAX_TEXT_BYTES: usize = 16 << 20;

/// The longest line of play that is read from text.
pub const MAX_GAME_MOVES: usize = 100_000;
