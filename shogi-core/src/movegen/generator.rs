//! The generator, written once for every kind of move, sink and instruction set.
//!
//! Checks and pins are found first and narrow each piece's destinations, so nothing is generated and
//! then thrown away. Nothing branches on the side to move.

use shogi_notation::{Color, Piece, PieceType, Rank, Square};

use super::{
    backend::{Fan, Shape},
    drops::{checking_drops, drops},
    filter::Targets,
    gen_type::{CheckRule, GenType},
    sink::Sink,
    tables::{APPROACHES, JUMPS_FROM_CHECK, SLIDES, STEPS_AWAY, steps},
};
use crate::{
    attacks::{
        between, bishop_attacks, lance_attacks,
        promotion::{ARRIVALS, ArrivalTable, Arrivals},
        ray_through, rook_attacks,
    },
    bitboard::Bitboard,
    board::BitboardSet,
    position::Position,
};

/// Passes the legal moves of one kind to a sink.
#[inline(always)]
pub(super) fn generate<A: GenType, S: Sink>(position: &Position, gen_type: A, sink: &mut S) {
    let (us, board) = (position.side_to_move(), position.bitboards());
    let Some(check_rule) = gen_type.check_rule(position) else { return };
    let arrivals = &ARRIVALS[usize::from(gen_type.filter().prunes)];
    let mut targets = gen_type.filter().targets(position);
    let mut generator = Generator {
        position,
        board,
        us,
        check_rule,
        is_narrow: gen_type.is_narrow(position),
        arrivals,
        targets,
        vacant: board.occupied().some_other_square(),
        sink,
    };
    let origins = gen_type.filter().origins;
    let king = position.king_square(us);

    if let Some(king) = king {
        if origins.intersects(king.into()) | (origins == Bitboard::ALL_SQUARES) {
            generator.king_moves(king);
        }
        let mut checkers = position.checkers();
        if let Some(checker) = checkers.pop_lsb() {
            if checkers.any() {
                return;
            }
            let answers = between(king, checker) | checker;
            let Targets { plain, pawn_promotions, other_promotions, drops } = &mut targets;
            [plain, pawn_promotions, other_promotions, drops]
                .into_iter()
                .for_each(|it| *it &= answers);
        }
    }

    let pinned = position.pinned(us);
    generator.targets = targets;
    let destinations = targets.plain | targets.other_promotions;
    let movers = (board.color_pieces(us) & origins).without(board.family(PieceType::KING));
    let on_lines = (pinned | generator.check_rule.discoverers()) & movers;
    let free = movers.without(on_lines);
    generator.pawn_moves(free);
    generator.step_moves(free, destinations);
    // Padding pays only where little is written: between siblings in a tree the full loops are
    // well predicted.
    generator.slide_moves(free, destinations, Bitboard::EMPTY, usize::from(generator.is_narrow));
    for from in on_lines.iter_sparse() {
        let pin =
            if pinned.contains(from) { ray_through(king, from) } else { Bitboard::ALL_SQUARES };
        generator.moves_on_line(from, pin);
    }
    if !generator.is_narrow || targets.drops.any() {
        match generator.check_rule.target() {
            Some(king) => checking_drops(
                position,
                king,
                generator.check_rule.exposed() & targets.drops,
                generator.sink,
            ),
            None => drops(position, targets.drops, generator.sink),
        }
    }
}

impl BitboardSet {
    /// The lances, bishops and rooks of `color` that could attack a neighbour of `king`.
    #[inline(always)]
    pub(super) fn sliders_near(&self, color: Color, king: Square) -> [Bitboard; 3] {
        let (near, ours) = (&APPROACHES[king], self.color_pieces(color));
        let lances = near.lance[color.to_index()] & self.pieces(PieceType::LANCE);
        [
            lances & ours,
            near.bishop & self.bishop_horse() & ours,
            near.rook & self.rook_dragon() & ours,
        ]
    }

    /// What `color` attacks, exact on the neighbours of the other side's `king`. The king is lifted
    /// first, so that it cannot step back along the line of a check.
    #[inline(always)]
    pub(crate) fn attacks_near(&self, color: Color, king: Square) -> Bitboard {
        let (mut attacked, sliders) = (self.steps_by(color), self.sliders_near(color, king));
        Self::for_each_slide(color, sliders, self.occupied() ^ king, 0, |slides| {
            attacked |= slides
        });
        attacked
    }
}

struct Generator<'a, D, S> {
    position: &'a Position,
    board: &'a BitboardSet,
    us: Color,
    check_rule: D,
    is_narrow: bool,
    arrivals: &'static ArrivalTable,
    targets: Targets,
    /// An empty square, which has no moves, to pad loops with.
    vacant: Square,
    sink: &'a mut S,
}

impl<D: CheckRule, S: Sink> Generator<'_, D, S> {
    /// Splits the squares that a piece reaches into its plain and promoting moves.
    #[inline(always)]
    fn emit<const N: usize>(
        &mut self,
        piece: Option<Piece>,
        fan: &Fan<N, impl Shape>,
        arrivals: &Arrivals,
        reached: Bitboard,
        discoveries: Bitboard,
    ) {
        let [plain, promoting] = self.check_rule.landings(piece);
        let plain = reached & self.targets.plain & arrivals.plain & (plain | discoveries);
        let promoting = reached
            & arrivals.promoting
            & (promoting | discoveries)
            & self.targets.other_promotions;
        self.sink.piece(fan, plain, promoting);
    }

    #[inline(always)]
    fn arrivals(&self, piece: Option<Piece>, from: Rank) -> &'static Arrivals {
        &self.arrivals[from.to_index()][Piece::index_of(piece)]
    }

    #[inline(always)]
    fn king_moves(&mut self, king: Square) {
        let steps = steps(Some(Piece::BLACK_KING), king);
        let wanted = steps.arrivals.plain & self.targets.plain;
        if wanted.intersects(self.check_rule.discoveries(king)) {
            let attacked = self.board.attacks_near(!self.us, king);
            let safe = wanted.without(attacked) & self.check_rule.discoveries(king);
            self.sink.piece(&steps.fan, safe, Bitboard::EMPTY);
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, movers: Bitboard) {
        let pawn = Some(Piece::new(self.us, PieceType::PAWN));
        let reached = (self.board.pieces(PieceType::PAWN) & movers).forward(self.us);
        // A pawn that leaves the zone also arrives in it, so any rank outside will do.
        let arrivals = self.arrivals(pawn, Rank::RANK_5);
        let [plain, promoting] = self.check_rule.landings(pawn);
        let plain = reached & arrivals.plain & plain & self.targets.plain;
        let promoting = reached & arrivals.promoting & promoting & self.targets.pawn_promotions;
        // Pawns seldom check.
        if self.check_rule.target().is_none() || (plain | promoting).any() {
            self.sink.pawns(self.us, plain, promoting);
        }
    }

    /// Knights, silvers, golds, and the steps of promoted pieces. Piece by piece, since shifting them all
    /// in each direction makes more sets to write than there are pieces.
    #[inline(always)]
    fn step_moves(&mut self, movers: Bitboard, destinations: Bitboard) {
        let board = self.board;
        let (mut steppers, mut knights) =
            (board.golds_hdk() | board.family(PieceType::SILVER), board.family(PieceType::KNIGHT));
        // How many pieces to allow for without a branch.
        let mut padding = 0;
        if let Some(king) = self.check_rule.target() {
            // A horse or dragon that steps can also check from afar.
            steppers &= STEPS_AWAY[king] | board.hdk();
            knights &= JUMPS_FROM_CHECK[king];
            padding = 1;
        } else if self.is_narrow {
            let behind = destinations.forward(!self.us);
            let beside = destinations | behind | destinations.forward(self.us);
            steppers &= beside | beside.sideways();
            knights &= behind.forward(!self.us).sideways();
            padding = 2;
        }
        ((steppers | knights) & movers).for_each_padded(
            padding,
            self.vacant,
            #[inline(always)]
            |from, _| {
                let piece = self.position.piece_at(from);
                let steps = steps(piece, from);
                self.emit(piece, &steps.fan, &steps.arrivals, destinations, Bitboard::EMPTY);
            },
        );
    }

    /// `padding` is how many bishops and rooks to allow for without a branch.
    #[inline(always)]
    fn slide_moves(
        &mut self,
        movers: Bitboard,
        destinations: Bitboard,
        discoveries: Bitboard,
        padding: usize,
    ) {
        let (board, occupied) = (self.board, self.board.occupied());
        let lances = board.pieces(PieceType::LANCE) & movers;
        if !self.is_narrow || self.lances_reach(lances, destinations, discoveries) {
            for from in lances.iter_sparse() {
                let reached = lance_attacks(from, occupied, self.us) & destinations;
                self.emit_slides(from, &SLIDES[from].lance, reached, discoveries);
            }
        }
        (board.bishop_horse() & movers).for_each_padded(
            padding,
            self.vacant,
            #[inline(always)]
            |from, _| {
                let reached = bishop_attacks(from, occupied) & destinations;
                self.emit_slides(from, &SLIDES[from].bishop, reached, discoveries);
            },
        );
        (board.rook_dragon() & movers).for_each_padded(
            padding,
            self.vacant,
            #[inline(always)]
            |from, _| {
                let reached = rook_attacks(from, occupied) & destinations;
                self.emit_slides(from, &SLIDES[from].rook, reached, discoveries);
            },
        );
    }

    /// Whether any of these lances can get to a square that it is wanted on.
    #[inline(always)]
    fn lances_reach(
        &self,
        lances: Bitboard,
        destinations: Bitboard,
        discoveries: Bitboard,
    ) -> bool {
        let [plain, promoting] =
            self.check_rule.landings(Some(Piece::new(self.us, PieceType::LANCE)));
        let (goals, occupied) =
            (destinations & (plain | promoting | discoveries), self.board.occupied());
        // Black's lances slide up, so their goals look down for them.
        let black = lances & self.board.color_pieces(Color::BLACK);
        (goals.slid_down(occupied) & black | (lances ^ black).slid_down(occupied) & goals).any()
    }

    #[inline(always)]
    fn emit_slides<const N: usize>(
        &mut self,
        from: Square,
        fan: &Fan<N, impl Shape>,
        reached: Bitboard,
        discoveries: Bitboard,
    ) {
        let piece = self.position.piece_at(from);
        self.emit(piece, fan, self.arrivals(piece, from.rank()), reached, discoveries);
    }

    /// The moves of a piece that is pinned or can discover a check, of any type.
    #[inline(always)]
    fn moves_on_line(&mut self, from: Square, destinations: Bitboard) {
        let (piece, discoveries) =
            (self.position.piece_at(from), self.check_rule.discoveries(from));
        let steps = steps(piece, from);
        let reached = (steps.arrivals.plain | steps.arrivals.promoting) & destinations;
        let others = self.targets.other_promotions;
        if piece == Some(Piece::new(self.us, PieceType::PAWN)) {
            self.targets.other_promotions = self.targets.pawn_promotions;
        }
        self.emit(piece, &steps.fan, self.arrivals(piece, from.rank()), reached, discoveries);
        self.targets.other_promotions = others;
        self.slide_moves(from.into(), destinations, discoveries, 0);
    }
}
