//! Where a piece may arrive with and without promoting.

use shogi_notation::{Piece, PieceType, Rank, Square, const_for};

use crate::bitboard::Bitboard;

/// The squares on which a move may end.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(crate) struct Arrivals {
    pub plain: Bitboard,
    pub promoting: Bitboard,
}

impl Arrivals {
    pub const NONE: Self = Self { plain: Bitboard::EMPTY, promoting: Bitboard::EMPTY };
}

/// By the rank that a piece leaves, and by the piece.
pub(crate) type ArrivalTable = [[Arrivals; Piece::COUNT]; Rank::COUNT];

/// Every legal arrival, and then the same without the non-promotions that are never better.
pub(crate) static ARRIVALS: [ArrivalTable; 2] = [table(false), table(true)];

/// Where Black's piece could never move again.
const fn dead_squares(piece_type: PieceType) -> Bitboard {
    match piece_type {
        PieceType::PAWN | PieceType::LANCE => bb! {
              9 8 7 6 5 4 3 2 1
            | X X X X X X X X X | 一
            | . . . . . . . . . | 二
            | . . . . . . . . . | 三
        },
        PieceType::KNIGHT => bb! {
              9 8 7 6 5 4 3 2 1
            | X X X X X X X X X | 一
            | X X X X X X X X X | 二
            | . . . . . . . . . | 三
        },
        _ => Bitboard::EMPTY,
    }
}

/// Where Black's piece, if it may promote, can do nothing unpromoted that it could not do promoted.
const fn useless_non_promotions(piece_type: PieceType) -> Bitboard {
    match piece_type {
        PieceType::LANCE => bb! {
              9 8 7 6 5 4 3 2 1
            | . . . . . . . . . | 一
            | X X X X X X X X X | 二
            | . . . . . . . . . | 三
        },
        PieceType::PAWN => bb! {
              9 8 7 6 5 4 3 2 1
            | . . . . . . . . . | 一
            | X X X X X X X X X | 二
            | X X X X X X X X X | 三
        },
        PieceType::BISHOP | PieceType::ROOK => Bitboard::ALL_SQUARES,
        _ => Bitboard::EMPTY,
    }
}

const fn table(prunes: bool) -> ArrivalTable {
    let mut table = [[Arrivals::NONE; Piece::COUNT]; Rank::COUNT];
    const_for!(piece in Piece::ALL => {
        let zone = Bitboard::promotion_zone(piece.color());
        let dead = dead_squares(piece.piece_type()).seen_by(piece.color());
        let useless = useless_non_promotions(piece.piece_type()).seen_by(piece.color());
        const_for!(from in Rank::ALL => {
            let promoting = match piece.promoted() {
                None => Bitboard::EMPTY,
                Some(_) if zone.and(Bitboard::rank_mask(from)).any() => Bitboard::ALL_SQUARES,
                Some(_) => zone,
            };
            let refused = if prunes { dead.or(useless.and(promoting)) } else { dead };
            let plain = Bitboard::ALL_SQUARES.and_not(refused);
            table[from.to_index()][piece.to_index()] = Arrivals { plain, promoting };
        });
    });
    table
}

/// Where a piece that leaves `from` may arrive, promoting or not, if it can get there.
#[inline]
pub(crate) fn may_arrive(piece: Piece, from: Square, promotes: bool) -> Bitboard {
    let Arrivals { plain, promoting } = &ARRIVALS[0][from.rank().to_index()][piece.to_index()];
    *core::hint::select_unpredictable(promotes, promoting, plain)
}

/// The squares from which a piece could still move.
#[inline]
pub(crate) const fn may_stand(piece: Piece) -> Bitboard {
    ARRIVALS[0][0][piece.to_index()].plain
}
