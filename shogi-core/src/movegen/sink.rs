//! What receives the sets of destinations that the generator finds.

use shogi_notation::const_for;

use crate::{
    Bitboard, Color, Piece, PieceType, Square, SquareTable,
    attacks::{king_attacks, knight_attacks, reach},
    simd::Fan,
};

/// The squares that one origin's moves can end on.
#[derive(Clone, Copy)]
pub(super) enum Spread {
    /// The eight neighbours.
    Steps,
    /// Either side's knight jumps.
    Jumps,
    /// The diagonals.
    Bishop,
    /// The file and the rank.
    Rook,
    /// The file.
    Lance,
}

static FANS: SquareTable<[Fan; 5]> = {
    let mut fans = [[Fan::EMPTY; 5]; Square::COUNT];
    const_for!(from in Square::ALL => {
        let rook = reach(Piece::BLACK_ROOK, Some(from));
        fans[from.to_index()] = [
            Fan::new(from, king_attacks(from)),
            Fan::new(from, knight_attacks(from, Color::BLACK).or(knight_attacks(from, Color::WHITE))),
            Fan::new(from, reach(Piece::BLACK_BISHOP, Some(from))),
            Fan::new(from, rook),
            Fan::new(from, rook.and(Bitboard::file_mask(from.file()))),
        ];
    });
    SquareTable::new(fans)
};

impl Spread {
    #[inline(always)]
    pub fn fan(self, from: Square) -> &'static Fan {
        &FANS[from][self as usize]
    }
}

pub(super) trait Sink {
    /// Moves of one piece, whose destinations lie in its spread. `SLOTS` is 16 for the spread of a
    /// bishop or rook, and 8 for the others.
    fn piece<const SLOTS: usize>(
        &mut self,
        from: Square,
        spread: Spread,
        plain: Bitboard,
        promoting: Bitboard,
    );

    /// Moves of pawns, each from the square behind its destination.
    fn pawns(&mut self, color: Color, destinations: Bitboard, promotes: bool);

    fn drops(&mut self, piece_type: PieceType, destinations: Bitboard);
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
    fn piece<const SLOTS: usize>(
        &mut self,
        _: Square,
        _: Spread,
        plain: Bitboard,
        promoting: Bitboard,
    ) {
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
