//! Where a piece may arrive with and without promoting.

use shogi_notation::const_for;

use crate::{Bitboard, Piece, PieceType, Rank, Square};

/// The squares on which a move may end.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Arrivals {
    pub plain: Bitboard,
    pub promoting: Bitboard,
}

impl Arrivals {
    pub const NONE: Self = Self { plain: Bitboard::EMPTY, promoting: Bitboard::EMPTY };
}

/// By piece, and by the rank that it leaves.
pub(super) type ArrivalTable = [[Arrivals; Rank::COUNT]; Piece::COUNT];

/// Every legal arrival, and then the same without the non-promotions that are never better.
pub(super) static ARRIVALS: [ArrivalTable; 2] = [table(false), table(true)];

const fn table(prunes: bool) -> ArrivalTable {
    let mut table = [[Arrivals::NONE; Rank::COUNT]; Piece::COUNT];
    const_for!(piece in Piece::ALL => {
        let zone = Bitboard::promotion_zone(piece.color());
        let mut alive = Bitboard::EMPTY;
        const_for!(rank in Rank::ALL => {
            if !piece.is_dead_on(rank) {
                alive = alive.or(Bitboard::rank_mask(rank));
            }
        });
        const_for!(from in Rank::ALL => {
            let promoting = match piece.promoted() {
                None => Bitboard::EMPTY,
                Some(_) if zone.and(Bitboard::rank_mask(from)).any() => Bitboard::ALL_SQUARES,
                Some(_) => zone,
            };
            let useless = match piece.piece_type() {
                PieceType::PAWN | PieceType::BISHOP | PieceType::ROOK if prunes => promoting,
                PieceType::LANCE if prunes => Bitboard::rank_mask(Rank::RANK_2.relative(piece.color())),
                _ => Bitboard::EMPTY,
            };
            table[piece.to_index()][from.to_index()] = Arrivals { plain: alive.and_not(useless), promoting };
        });
    });
    table
}

/// Where a piece that leaves `from` may arrive, promoting or not, if it can get there.
#[inline]
pub(crate) fn may_arrive(piece: Piece, from: Square, promotes: bool) -> Bitboard {
    let Arrivals { plain, promoting } = &ARRIVALS[0][piece.to_index()][from.rank().to_index()];
    *core::hint::select_unpredictable(promotes, promoting, plain)
}

/// The squares from which a piece could still move.
#[inline]
pub(crate) fn may_stand(piece: Piece) -> Bitboard {
    ARRIVALS[0][piece.to_index()][0].plain
}
