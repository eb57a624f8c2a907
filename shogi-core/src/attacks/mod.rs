//! The squares that pieces attack, and the lines between squares.
//!
//! A slider attacks up to and including the first occupied square, whoever stands there.
//!
//! ```
//! # use shogi_core::{assert_bb_eq, attacks::rook_attacks, bb, sq};
//! assert_bb_eq!(rook_attacks(sq!(5五), bb!(5三, 7五)), bb! {
//!     . . . . . . . . .
//!     . . . . . . . . .
//!     . . . . X . . . .
//!     . . . . X . . . .
//!     . . X X * X X X X
//!     . . . . X . . . .
//!     . . . . X . . . .
//!     . . . . X . . . .
//!     . . . . X . . . .
//! });
//! ```

mod lines;
pub(crate) mod promotion;
mod sliders;
mod steps;

pub use lines::{LANCE_BEAMS, LanceBeams, between, line};
pub(crate) use lines::{attacks_on_empty_board, ray, ray_beyond, ray_through, reach};
use shogi_notation::{Piece, PieceType, Square};
pub use sliders::{bishop_attacks, lance_attacks, rook_attacks};
pub(crate) use sliders::{file_attacks, queen_attacks};
pub use steps::{gold_attacks, king_attacks, knight_attacks, pawn_attacks, silver_attacks};
pub(crate) use steps::{step_attacks, steps_from};

use crate::bitboard::Bitboard;

/// What a horse attacks: a bishop's slides and a king's steps.
#[inline]
pub const fn horse_attacks(square: Square, occupied: Bitboard) -> Bitboard {
    bishop_attacks(square, occupied).or(king_attacks(square))
}

/// What a dragon attacks: a rook's slides and a king's steps.
#[inline]
pub const fn dragon_attacks(square: Square, occupied: Bitboard) -> Bitboard {
    rook_attacks(square, occupied).or(king_attacks(square))
}

/// What any piece attacks.
#[inline(always)]
pub const fn piece_attacks(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    let slides = match piece.piece_type() {
        PieceType::LANCE => lance_attacks(square, occupied, piece.color()),
        PieceType::BISHOP | PieceType::HORSE => bishop_attacks(square, occupied),
        PieceType::ROOK | PieceType::DRAGON => rook_attacks(square, occupied),
        _ => Bitboard::EMPTY,
    };
    slides.or(step_attacks(piece, square))
}
