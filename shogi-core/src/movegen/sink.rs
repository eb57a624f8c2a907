//! What receives the sets of destinations that the generator finds.

use shogi_notation::{Color, PieceType};

use crate::{bitboard::Bitboard, movegen::backend::Fan};

pub(super) trait Sink {
    /// Whether taking a set costs less than guessing wrongly whether it is empty.
    const IS_BRANCH_FREE: bool;

    /// Moves of one piece, whose destinations lie in its fan.
    fn piece<const N: usize>(&mut self, fan: &Fan<N>, plain: Bitboard, promoting: Bitboard);

    /// Moves of pawns, each from the square behind its destination.
    fn pawns(&mut self, color: Color, destinations: Bitboard, promotes: bool);

    fn drops(&mut self, piece_type: PieceType, destinations: Bitboard);

    #[inline(always)]
    fn drops_of_each(&mut self, types: impl Iterator<Item = PieceType>, destinations: Bitboard) {
        types.for_each(|piece_type| self.drops(piece_type, destinations));
    }
}

/// Counts moves without making them. A count for each lane can stay in one vector register.
#[derive(Default)]
pub(super) struct Counter([u64; 2]);

impl Counter {
    #[inline(always)]
    fn add(&mut self, destinations: Bitboard) {
        let [low, high] = destinations.parts();
        self.0 =
            [self.0[0] + u64::from(low.count_ones()), self.0[1] + u64::from(high.count_ones())];
    }

    #[inline(always)]
    pub fn total(&self) -> usize {
        (self.0[0] + self.0[1]) as usize
    }
}

impl Sink for Counter {
    const IS_BRANCH_FREE: bool = true;

    #[inline(always)]
    fn piece<const N: usize>(&mut self, _: &Fan<N>, plain: Bitboard, promoting: Bitboard) {
        self.add(plain);
        self.add(promoting);
    }

    #[inline(always)]
    fn pawns(&mut self, _: Color, destinations: Bitboard, _: bool) {
        self.add(destinations);
    }

    #[inline(always)]
    fn drops(&mut self, _: PieceType, destinations: Bitboard) {
        self.add(destinations);
    }
}
