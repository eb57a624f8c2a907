//! What receives the sets of destinations that the generator finds.

use shogi_notation::{Color, Hand, PieceType, Square, internal::HeldTypes};

use crate::{
    bitboard::Bitboard,
    movegen::backend::{Fan, Shape},
};

/// All squares if the hand has this type, or else none. That is too hard to predict for a branch.
#[inline(always)]
pub(super) fn if_held(hand: Hand, piece_type: PieceType) -> Bitboard {
    Bitboard::all_if(hand.count(piece_type) > 0)
}

/// Any set may be empty, since taking it costs less than guessing wrongly whether it is.
///
/// A list trusts what it is given to be moves, so a set must lie within its fan, and a pawn's destination
/// have a square behind it, even in a position that illegal moves have made.
pub(super) trait Sink {
    /// Moves of one piece, whose destinations lie in its fan.
    fn piece<const N: usize>(
        &mut self,
        fan: &Fan<N, impl Shape>,
        plain: Bitboard,
        promoting: Bitboard,
    );

    /// Moves of pawns, each from the square behind its destination.
    fn pawns(&mut self, color: Color, plain: Bitboard, promoting: Bitboard);

    fn drops(&mut self, piece_type: PieceType, destinations: Bitboard);

    /// [`drops`](Self::drops), if the hand has the type.
    #[inline(always)]
    fn drops_if_held(&mut self, hand: Hand, piece_type: PieceType, destinations: Bitboard) {
        if hand.count(piece_type) > 0 {
            self.drops(piece_type, destinations);
        }
    }

    /// [`drops`](Self::drops) on squares that lie in a fan of the square `centre`.
    #[inline(always)]
    fn drops_within<const N: usize>(
        &mut self,
        _: &Fan<N, impl Shape>,
        _centre: Square,
        piece_type: PieceType,
        destinations: Bitboard,
    ) {
        self.drops(piece_type, destinations);
    }

    fn drops_of_each(&mut self, types: HeldTypes, destinations: Bitboard);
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
    #[inline(always)]
    fn piece<const N: usize>(
        &mut self,
        _: &Fan<N, impl Shape>,
        plain: Bitboard,
        promoting: Bitboard,
    ) {
        self.add(plain);
        self.add(promoting);
    }

    #[inline(always)]
    fn pawns(&mut self, _: Color, plain: Bitboard, promoting: Bitboard) {
        self.add(plain);
        self.add(promoting);
    }

    #[inline(always)]
    fn drops(&mut self, _: PieceType, destinations: Bitboard) {
        self.add(destinations);
    }

    #[inline(always)]
    fn drops_if_held(&mut self, hand: Hand, piece_type: PieceType, destinations: Bitboard) {
        self.drops(piece_type, destinations & if_held(hand, piece_type));
    }

    #[inline(always)]
    fn drops_of_each(&mut self, types: HeldTypes, destinations: Bitboard) {
        self.0[0] += u64::from(destinations.count()) * types.len() as u64;
    }
}
