//! The generator, written once for every aim, sink and instruction set.
//!
//! Checks and pins are found first and narrow each piece's destinations, so nothing is generated and
//! then thrown away. Nothing branches on the side to move.

use core::hint::select_unpredictable;

use super::{
    MoveFilter, may_stand,
    promotion::{ARRIVALS, ArrivalTable},
    sink::{Sink, Spread},
};
use crate::{
    Bitboard, Color, Piece, PieceType, Position, Rank, Square,
    attacks::{
        between, bishop_attacks, king_attacks, lance_attacks, ray_through, reach, rook_attacks,
        step_attacks,
    },
};

/// Which of the legal moves are wanted. Each aim is compiled separately, so an aim pays only for
/// what it asks.
pub(super) trait Aim: Copy {
    /// Whether every move must give check.
    const CHECKS: bool = false;

    /// The aim with what it needs to know about this position.
    #[inline(always)]
    fn prepare(self, _: &Position) -> Self {
        self
    }

    /// The squares that moves may end on, none of which holds a piece of the mover's.
    fn destinations(&self, position: &Position) -> Bitboard;

    /// Whether to leave out the non-promotions that are never better.
    fn prunes(&self) -> bool;

    /// Where a move must end, by the piece that then stands there.
    #[inline(always)]
    fn landings(&self, _: Piece) -> Bitboard {
        Bitboard::ALL_SQUARES
    }

    /// The pieces that meet the aim wherever they land, as long as they leave their line to the
    /// other king.
    #[inline(always)]
    fn discoverers(&self) -> Bitboard {
        Bitboard::EMPTY
    }
}

/// Every legal move.
#[derive(Clone, Copy)]
pub(super) struct Anywhere;

impl Aim for Anywhere {
    #[inline(always)]
    fn destinations(&self, position: &Position) -> Bitboard {
        !position.bitboards().color_pieces(position.side_to_move())
    }

    #[inline(always)]
    fn prunes(&self) -> bool {
        false
    }
}

/// The moves that pass a filter, but for its demand for checks.
impl Aim for MoveFilter {
    #[inline(always)]
    fn destinations(&self, position: &Position) -> Bitboard {
        MoveFilter::destinations(*self, position)
    }

    #[inline(always)]
    fn prunes(&self) -> bool {
        self.prunes
    }
}

/// The checks that pass a filter.
#[derive(Clone, Copy)]
pub(super) struct Checks {
    filter: MoveFilter,
    king: Option<Square>,
    /// The squares from which nothing stands in the way of the king.
    exposed: Bitboard,
    discoverers: Bitboard,
}

impl Checks {
    #[inline(always)]
    pub fn new(filter: MoveFilter) -> Self {
        Self { filter, king: None, exposed: Bitboard::EMPTY, discoverers: Bitboard::EMPTY }
    }
}

impl Aim for Checks {
    const CHECKS: bool = true;

    #[inline(always)]
    fn prepare(self, position: &Position) -> Self {
        let (us, board) = (position.side_to_move(), position.bitboards());
        let Some(king) = position.king_square(!us) else { return self };
        let jumps = step_attacks(Piece::new(!us, PieceType::KNIGHT), king);
        Self {
            king: Some(king),
            exposed: jumps
                | bishop_attacks(king, board.occupied())
                | rook_attacks(king, board.occupied()),
            discoverers: board.shields(us, Some(king)) & board.color_pieces(us),
            ..self
        }
    }

    #[inline(always)]
    fn destinations(&self, position: &Position) -> Bitboard {
        self.filter.destinations(position)
    }

    #[inline(always)]
    fn prunes(&self) -> bool {
        self.filter.prunes
    }

    #[inline(always)]
    fn landings(&self, piece: Piece) -> Bitboard {
        reach(piece.inverse(), self.king) & self.exposed
    }

    #[inline(always)]
    fn discoverers(&self) -> Bitboard {
        self.discoverers
    }
}

/// Passes the legal moves that meet an aim to a sink.
#[inline(always)]
pub(super) fn generate<A: Aim, S: Sink>(position: &Position, aim: A, sink: &mut S) {
    let (us, aim) = (position.side_to_move(), aim.prepare(position));
    let arrivals = &ARRIVALS[usize::from(aim.prunes())];
    let mut generator = Generator { position, us, aim, arrivals, sink };
    let mut destinations = aim.destinations(position);

    if let Some(king) = position.king_square(us) {
        generator.king_moves(king, destinations);
        let mut checkers = position.checkers();
        if let Some(checker) = checkers.pop_lsb() {
            if checkers.any() {
                return;
            }
            destinations &= between(king, checker) | checker;
        }
    }

    let pinned = position.pinned(us);
    let on_lines = (pinned | aim.discoverers()).without(position.king_square(us));
    let free = position.bitboards().color_pieces(us).without(on_lines);
    generator.pawn_moves(free, destinations);
    generator.step_moves(free, destinations);
    generator.slide_moves(free, destinations);
    for from in on_lines {
        let pin = if pinned.contains(from) {
            ray_through(position.king_square(us), from)
        } else {
            Bitboard::ALL_SQUARES
        };
        generator.moves_on_line(from, destinations & pin);
    }
    generator.drops(destinations.without(position.bitboards().occupied()));
}

struct Generator<'a, A, S> {
    position: &'a Position,
    us: Color,
    aim: A,
    arrivals: &'static ArrivalTable,
    sink: &'a mut S,
}

impl<A: Aim, S: Sink> Generator<'_, A, S> {
    /// Where the piece on `from` discovers a check.
    #[inline(always)]
    fn discoveries(&self, from: Square) -> Bitboard {
        if self.aim.discoverers().contains(from) {
            !ray_through(self.position.king_square(!self.us), from)
        } else {
            Bitboard::EMPTY
        }
    }

    #[inline(always)]
    fn piece_on(&self, square: Square) -> Piece {
        self.position.piece_at(square).expect("the bitboards agree with the board")
    }

    /// Splits the squares that a piece reaches into its plain and promoting moves.
    #[inline(always)]
    fn emit<const SLOTS: usize>(
        &mut self,
        piece: Piece,
        from: Square,
        spread: Spread,
        reached: Bitboard,
        discoveries: Bitboard,
    ) {
        let arrivals = &self.arrivals[piece.to_index()][from.rank().to_index()];
        let promoted = PROMOTED[piece.to_index()];
        let plain = reached & arrivals.plain & (self.aim.landings(piece) | discoveries);
        let promoting = reached & arrivals.promoting & (self.aim.landings(promoted) | discoveries);
        self.sink.piece::<SLOTS>(from, spread, plain, promoting);
    }

    #[inline(always)]
    fn king_moves(&mut self, king: Square, destinations: Bitboard) {
        let board = self.position.bitboards();
        // A king never checks by itself.
        let wanted = if A::CHECKS { self.discoveries(king) } else { Bitboard::ALL_SQUARES };
        let steps = king_attacks(king) & destinations & wanted;
        if steps.any() {
            // Without the king, so that it cannot step back along the line of a check.
            let slides = board.slides_by(!self.us, board.occupied() ^ king, Bitboard::ALL_SQUARES);
            let safe = steps.without(board.steps_by(!self.us) | slides);
            self.sink.piece::<8>(king, Spread::Steps, safe, Bitboard::EMPTY);
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, movers: Bitboard, destinations: Bitboard) {
        let (pawn, tokin) =
            (Piece::new(self.us, PieceType::PAWN), Piece::new(self.us, PieceType::PRO_PAWN));
        let reached = (self.position.bitboards().pieces(PieceType::PAWN) & movers).forward(self.us)
            & destinations;
        // A pawn that leaves the zone's edge also arrives in the zone, so any outside rank will do.
        let arrivals = &self.arrivals[pawn.to_index()][Rank::RANK_5.to_index()];
        self.sink.pawns(self.us, reached & arrivals.plain & self.aim.landings(pawn), false);
        self.sink.pawns(self.us, reached & arrivals.promoting & self.aim.landings(tokin), true);
    }

    /// Knights, silvers, golds, and the steps of promoted pieces.
    #[inline(always)]
    fn step_moves(&mut self, movers: Bitboard, destinations: Bitboard) {
        let board = self.position.bitboards();
        let steppers =
            board.golds_hdk() | board.family(PieceType::SILVER) | board.family(PieceType::KNIGHT);
        for from in (steppers & movers).without(board.family(PieceType::KING)) {
            self.steps(self.piece_on(from), from, destinations, Bitboard::EMPTY);
        }
    }

    #[inline(always)]
    fn steps(&mut self, piece: Piece, from: Square, destinations: Bitboard, discoveries: Bitboard) {
        let spread = select_unpredictable(
            piece.piece_type() == PieceType::KNIGHT,
            Spread::Jumps,
            Spread::Steps,
        );
        self.emit::<8>(piece, from, spread, step_attacks(piece, from) & destinations, discoveries);
    }

    #[inline(always)]
    fn slide_moves(&mut self, movers: Bitboard, destinations: Bitboard) {
        self.slides(movers, destinations, Bitboard::EMPTY);
    }

    #[inline(always)]
    fn slides(&mut self, movers: Bitboard, destinations: Bitboard, discoveries: Bitboard) {
        let board = self.position.bitboards();
        let occupied = board.occupied();
        for from in board.pieces(PieceType::LANCE) & movers {
            let reached = lance_attacks(from, occupied, self.us) & destinations;
            self.emit::<8>(
                Piece::new(self.us, PieceType::LANCE),
                from,
                Spread::Lance,
                reached,
                discoveries,
            );
        }
        for from in board.bishop_horse() & movers {
            let reached = bishop_attacks(from, occupied) & destinations;
            self.emit::<16>(self.piece_on(from), from, Spread::Bishop, reached, discoveries);
        }
        for from in board.rook_dragon() & movers {
            let reached = rook_attacks(from, occupied) & destinations;
            self.emit::<16>(self.piece_on(from), from, Spread::Rook, reached, discoveries);
        }
    }

    /// The moves of a piece that is pinned or can discover a check, of any type.
    #[inline(always)]
    fn moves_on_line(&mut self, from: Square, destinations: Bitboard) {
        let discoveries = self.discoveries(from);
        self.steps(self.piece_on(from), from, destinations, discoveries);
        self.slides(from.into(), destinations, discoveries);
    }

    #[inline(always)]
    fn drops(&mut self, empty: Bitboard) {
        if empty.is_empty() {
            return;
        }
        let mut pawn_squares = self.position.bitboards().pawn_drop_files(self.us) & empty;
        let hand = self.position.hand(self.us);
        let checking = pawn_squares
            & reach(Piece::new(!self.us, PieceType::PAWN), self.position.king_square(!self.us));
        if (hand.count(PieceType::PAWN) > 0) & checking.any()
            && checking.lsb().is_some_and(|to| self.position.is_pawn_drop_mate(to))
        {
            pawn_squares ^= checking;
        }
        for piece_type in hand.types() {
            let piece = Piece::new(self.us, piece_type);
            let squares = select_unpredictable(piece_type == PieceType::PAWN, pawn_squares, empty);
            self.sink.drops(piece_type, squares & may_stand(piece) & self.aim.landings(piece));
        }
    }
}

/// Each piece after promotion; itself if it has none.
const PROMOTED: [Piece; Piece::COUNT] = {
    let mut table = [Piece::BLACK_PAWN; Piece::COUNT];
    shogi_notation::const_for!(piece in Piece::ALL => {
        table[piece.to_index()] = match piece.promoted() {
            Some(promoted) => promoted,
            None => piece,
        };
    });
    table
};
