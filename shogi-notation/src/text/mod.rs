//! One parser for each notation. This module serves `shogi-core` and `shogi-macros`, and may change
//! in any release.

pub mod csa;
mod diagram;
mod draft;
mod grid;
pub mod kif;
mod move_text;
pub mod pattern;
mod position;
mod scanner;
pub mod sfen;
mod square_set;
mod steps;
mod symbols;
mod write;

pub use draft::Draft;
pub use grid::{Area, write_grid};
pub use move_text::{Action, Candidates, JapaneseMove, Motion, MoveText, Side, new_move};
pub use position::{Notation, read_position};
pub use scanner::{Scanner, Span};
pub use square_set::read_square_set;
pub use steps::read_steps;
pub(crate) use symbols::piece_from_letter;

/// The longest text that is read as one position or game.
pub const MAX_TEXT_BYTES: usize = 16 << 20;

/// The longest game that is read from text.
pub const MAX_GAME_MOVES: usize = 100_000;
