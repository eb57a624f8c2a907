//! The things that shogi is played with. Each type owns its encoding.

#[macro_use]
mod byte_values;

mod color;
mod ending;
mod hand;
mod handicap;
mod moves;
mod padded;
mod piece;
mod setup;
mod square;
mod square_table;

pub use color::Color;
pub use ending::Ending;
pub use hand::{Hand, HandChange, HeldTypes};
pub use handicap::Handicap;
pub use moves::{Move, placed_by, vacated_by};
pub use padded::Padded;
pub use piece::{Family, Piece, PieceType};
pub use setup::{Pieces, Setup};
pub use square::{File, Rank, SQ_NONE, Square};
pub use square_table::SquareTable;
