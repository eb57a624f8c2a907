//! The generator's drops. The squares that they are given are empty, and answer any check.

use shogi_notation::{Piece, PieceType, Square, internal::HeldTypes};

use super::{
    backend::{Fan, Shape},
    sink::{Sink, if_held},
    tables::{SLIDES, steps},
};
use crate::{
    attacks::{promotion::may_stand, reach},
    bitboard::Bitboard,
    position::Position,
};

/// Passes on every legal drop onto these squares.
#[inline(always)]
pub(super) fn drops(position: &Position, squares: Bitboard, sink: &mut impl Sink) {
    let us = position.side_to_move();
    let hand = position.hand(us);
    if hand.is_empty() {
        return;
    }
    if hand.count(PieceType::PAWN) > 0 {
        let [check, quiet] = pawn_drops(position, squares);
        let squares =
            if check.any() && pawn_mates(position, check) { quiet } else { quiet | check };
        sink.drops(PieceType::PAWN, squares);
    }
    for piece_type in [PieceType::LANCE, PieceType::KNIGHT] {
        sink.drops_if_held(hand, piece_type, squares & may_stand(Piece::new(us, piece_type)));
    }
    // From the silver up, every type may be dropped anywhere.
    sink.drops_of_each(HeldTypes::of(hand).starting_at(PieceType::SILVER), squares);
}

/// Passes on the legal drops that check `king`, onto squares from which nothing is in the way.
///
/// A piece checks from where the other side's would attack from the king's square, so the king's fans
/// hold all the squares to look at.
#[inline(always)]
pub(super) fn checking_drops<S: Sink>(
    position: &Position,
    king: Square,
    squares: Bitboard,
    sink: &mut S,
) {
    let us = position.side_to_move();
    let hand = position.hand(us);
    if hand.is_empty() {
        return;
    }
    let steps = |piece_type| &steps(Some(Piece::new(!us, piece_type)), king).fan;
    let [check, _] = pawn_drops(position, squares & if_held(hand, PieceType::PAWN));
    if check.any() && !pawn_mates(position, check) {
        sink.drops_within(steps(PieceType::PAWN), king, PieceType::PAWN, check);
    }
    let mut checks = Checks { position, king, squares, sink };
    checks.add(PieceType::LANCE, &SLIDES[king].lance);
    checks.add(PieceType::KNIGHT, steps(PieceType::KNIGHT));
    checks.add(PieceType::SILVER, steps(PieceType::SILVER));
    checks.add(PieceType::BISHOP, &SLIDES[king].bishop);
    checks.add(PieceType::ROOK, &SLIDES[king].rook);
    checks.add(PieceType::GOLD, steps(PieceType::GOLD));
}

struct Checks<'a, S> {
    position: &'a Position,
    king: Square,
    squares: Bitboard,
    sink: &'a mut S,
}

impl<S: Sink> Checks<'_, S> {
    #[inline(always)]
    fn add<const N: usize>(&mut self, piece_type: PieceType, fan: &Fan<N, impl Shape>) {
        let us = self.position.side_to_move();
        let held = if_held(self.position.hand(us), piece_type);
        let checking = reach(Piece::new(!us, piece_type), Some(self.king));
        self.sink.drops_within(fan, self.king, piece_type, self.squares & checking & held);
    }
}

/// Those of the squares on which a pawn may stand with no other on its file: the one that checks, and
/// the rest.
#[inline(always)]
fn pawn_drops(position: &Position, squares: Bitboard) -> [Bitboard; 2] {
    let us = position.side_to_move();
    let squares = squares & position.bitboards().pawn_drop_files(us);
    let checking = reach(Piece::new(!us, PieceType::PAWN), position.king_square(!us));
    [squares & checking, squares.without(checking) & may_stand(Piece::new(us, PieceType::PAWN))]
}

#[inline(always)]
fn pawn_mates(position: &Position, check: Bitboard) -> bool {
    check.lsb().is_some_and(|to| position.is_pawn_drop_mate(to))
}
