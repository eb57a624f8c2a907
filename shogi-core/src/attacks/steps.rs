//! How each piece steps and slides, drawn for Black.

use shogi_notation::{Color, Piece, PieceType, Square, SquareTable, const_for};

use crate::bitboard::Bitboard;

const fn picture(piece_type: PieceType) -> SquareTable<Bitboard> {
    match piece_type {
        PieceType::PAWN => steps! {
            . X .
            . * .
            . . .
        },
        PieceType::KNIGHT => steps! {
            . X . X .
            . . . . .
            . . * . .
            . . . . .
            . . . . .
        },
        PieceType::SILVER => steps! {
            X X X
            . * .
            X . X
        },
        PieceType::GOLD
        | PieceType::PRO_PAWN
        | PieceType::PRO_LANCE
        | PieceType::PRO_KNIGHT
        | PieceType::PRO_SILVER => steps! {
            X X X
            X * X
            . X .
        },
        PieceType::KING => steps! {
            X X X
            X * X
            X X X
        },
        // A slider's steps are those that it cannot make by sliding.
        PieceType::HORSE => steps! {
            . X .
            X * X
            . X .
        },
        PieceType::DRAGON => steps! {
            X . X
            . * .
            X . X
        },
        PieceType::LANCE | PieceType::BISHOP | PieceType::ROOK => steps! { * },
    }
}

/// The directions in which a piece slides, as the neighbours of 5五.
pub(super) const fn slide_picture(piece: Piece) -> Bitboard {
    let black = match piece.piece_type() {
        PieceType::LANCE => bb! {
              6 5 4
            | . X . | 四
            | . * . | 五
            | . . . | 六
        },
        PieceType::BISHOP | PieceType::HORSE => bb! {
              6 5 4
            | X . X | 四
            | . * . | 五
            | X . X | 六
        },
        PieceType::ROOK | PieceType::DRAGON => bb! {
              6 5 4
            | . X . | 四
            | X * X | 五
            | . X . | 六
        },
        _ => Bitboard::EMPTY,
    };
    black.seen_by(piece.color())
}

static STEPS: [SquareTable<Bitboard>; Piece::COUNT] = {
    let mut steps = [picture(PieceType::LANCE); Piece::COUNT];
    const_for!(piece_type in PieceType::ALL => {
        let black = picture(piece_type);
        steps[Piece::new(Color::BLACK, piece_type).to_index()] = black;
        let white = &mut steps[Piece::new(Color::WHITE, piece_type).to_index()];
        const_for!(square in Square::ALL => {
            *white.get_valid_mut(square.inverse()) = black.get_valid(square).inverse();
        });
    });
    steps
};

/// The squares that a piece attacks other than by sliding.
#[inline]
pub(crate) const fn step_attacks(piece: Piece, square: Square) -> Bitboard {
    *STEPS[piece.to_index()].get_valid(square)
}

/// [`step_attacks`] of what stands on a square, with no branch.
#[inline]
pub(crate) fn steps_from(piece: Option<Piece>, square: Square) -> Bitboard {
    STEPS[Piece::index_of(piece)][square]
}

/// What a pawn attacks.
#[inline]
pub const fn pawn_attacks(square: Square, color: Color) -> Bitboard {
    step_attacks(Piece::new(color, PieceType::PAWN), square)
}

/// What a knight attacks.
#[inline]
pub const fn knight_attacks(square: Square, color: Color) -> Bitboard {
    step_attacks(Piece::new(color, PieceType::KNIGHT), square)
}

/// What a silver attacks.
#[inline]
pub const fn silver_attacks(square: Square, color: Color) -> Bitboard {
    step_attacks(Piece::new(color, PieceType::SILVER), square)
}

/// What a gold attacks, and so a promoted pawn, lance, knight or silver.
#[inline]
pub const fn gold_attacks(square: Square, color: Color) -> Bitboard {
    step_attacks(Piece::new(color, PieceType::GOLD), square)
}

/// What a king attacks.
#[inline]
pub const fn king_attacks(square: Square) -> Bitboard {
    step_attacks(Piece::BLACK_KING, square)
}
