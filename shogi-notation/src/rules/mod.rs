//! The referee: the rules, square by square, on a [`Setup`](crate::Setup).
//!
//! It is written to be read, not to be quick. It says why a move or a position is illegal, checks
//! lines of play at compile time, and is what the tests compare the fast code with.

mod illegal_move;
mod legality;
mod movement;
mod placement;

pub use illegal_move::IllegalMove;
pub use legality::could_occur;
pub(crate) use legality::may_promote;
pub use placement::IllegalPosition;
