//! Mate in one, exactly, with hardly a move generated.
//!
//! A few operations on whole sets rule out nearly every square that a check could come from. They only
//! ever keep too much, and the few moves that are left are played out.

use shogi_notation::{Color, Move, Piece, PieceType, Square, const_for, internal::HeldTypes};

use super::{
    MoveFilter,
    backend::{Backend, Operation, dispatch},
    tables::STEPS_AWAY,
};
use crate::{
    attacks::{between, king_attacks, queen_attacks, ray_through, reach, steps_from},
    bitboard::{Bitboard, Direction, Ring},
    board::BitboardSet,
    position::Position,
};

impl Position {
    /// A legal move that gives checkmate, if there is one.
    ///
    /// It is exact: distant checks, discovered checks and answers to a check all count, and a
    /// pawn-drop mate does not. Of several mates it returns the same one on every machine.
    #[must_use]
    #[doc(
        alias = "mate_1ply",
        alias = "mate_move_in_1ply",
        alias = "solve_mate_in_one",
        alias = "一手詰"
    )]
    pub fn mate_in_one(&self) -> Option<Move> {
        dispatch(MateInOne, self)
    }
}

/// The directions from a king, as a [`Ring`], in which a check can also cover given flights: next to it
/// by a drop, at the type's index, and then at `CLOSE` and `DISTANT`.
type Covers = [u8; DISTANT + 1];
/// By any piece next to the king. No type has this index.
const CLOSE: usize = 0;
/// By any piece further away.
const DISTANT: usize = PieceType::KING.to_index();

/// By the side that checks, and the flights.
static COVERS: [[Covers; 256]; Color::COUNT] = {
    const KING: Square = sq!(5五);
    const fn ring(squares: Bitboard) -> u8 {
        Ring::new(squares.and(king_attacks(KING)), KING).0
    }
    /// If a piece checks from a square, adds its direction for each subset of what it covers.
    const fn add(
        table: &mut [Covers; 256],
        column: usize,
        piece: Piece,
        from: Bitboard,
        direction: u8,
    ) {
        let attacks = reach(piece, from.lsb());
        let covered = ring(attacks.or(from));
        let (mut flights, mut has_more) = (covered, attacks.contains(KING));
        while has_more {
            table[flights as usize][column] |= direction;
            (flights, has_more) = (flights.wrapping_sub(1) & covered, flights != 0);
        }
    }
    let mut tables = [[[0; _]; 256]; Color::COUNT];
    const_for!(color in Color::ALL => {
        let table = &mut tables[color.to_index()];
        const_for!(direction in Direction::ALL => {
            let next = Bitboard::from_square(KING).shift(direction);
            const_for!(it in PieceType::IN_HAND => {
                // A pawn's drop must not mate.
                if !matches!(it, PieceType::PAWN) {
                    add(table, it.to_index(), Piece::new(color, it), next, ring(next));
                }
            });
            // Whatever any other piece covers, one of these does.
            const_for!(piece_type in [PieceType::HORSE, PieceType::DRAGON] => {
                add(table, CLOSE, Piece::new(color, piece_type), next, ring(next));
                add(table, DISTANT, Piece::new(color, piece_type), next.shift(direction), ring(next));
            });
        });
    });
    tables
};

struct MateInOne;

impl Operation<&Position> for MateInOne {
    type Output = Option<Move>;

    #[inline(always)]
    fn run<B: Backend>(self, position: &Position, _: B) -> Option<Move> {
        let (us, board) = (position.side_to_move(), position.bitboards());
        let (ours, theirs, occupied) =
            (board.color_pieces(us), board.color_pieces(!us), board.occupied());
        let king = position.king_square(!us)?;
        let ring = |squares: Bitboard| Ring::new(squares & king_attacks(king), king).0;

        let Coverage { covered, twice, flights } = coverage(position, king);
        let (mut may_be_pinned, mut discoverers) = (Bitboard::EMPTY, Bitboard::EMPTY);
        board.snipers(us, king).for_each_padded(
            1,
            king,
            #[inline(always)]
            |sniper, mask| {
                let blockers = between(king, sniper) & occupied & mask;
                may_be_pinned |= blockers;
                discoverers |= blockers & ours & Bitboard::all_if(!blockers.more_than_one());
            },
        );
        let guarded = board.steps_of(!us, theirs.without(may_be_pinned | king));

        // A check from next to the king needs support, and a square that only the king guards.
        let covers @ [by_type @ .., _] = COVERS[us.to_index()][usize::from(ring(flights))];
        let by_type = u64::from_le_bytes(by_type) & HeldTypes::of(position.hand(us)).byte_mask();
        let by_drops = [32, 16, 8].into_iter().fold(by_type, |all, half| all | all >> half) as u8;
        let drops = by_drops & ring(covered.without(occupied | guarded));
        let moves = covers[CLOSE] & ring(twice.without(ours | guarded));
        let rays = covers[DISTANT] & ring(!(occupied | droppable(position)));
        if (drops | moves | rays == 0) & flights.any() & discoverers.is_empty() {
            return None;
        }

        let net = Net { position, king, flights };
        let mut afar =
            reach(Piece::new(!us, PieceType::KNIGHT), flights.is_empty().then_some(king));
        for next in Ring(rays).around(king) {
            // A guarded square can be blocked, unless the check takes its guard.
            let unblocked = match guarded.contains(next) {
                true => theirs & king_attacks(next),
                false => queen_attacks(king, occupied),
            };
            afar |= (ray_through(Some(king), next) & unblocked).without(next);
        }
        let afar = afar.without(ours | guarded);
        for to in Ring(drops).around(king).chain(afar.without(occupied).iter_sparse()) {
            if let mate @ Some(_) = net.drop_onto(to) {
                return mate;
            }
        }
        for to in Ring(moves).around(king).chain(afar.iter_sparse()) {
            if let mate @ Some(_) = net.move_onto(to) {
                return mate;
            }
        }
        if discoverers.any() { net.discovery(discoverers) } else { None }
    }
}

/// What the side to move attacks next to the other king.
pub(super) struct Coverage {
    covered: Bitboard,
    twice: Bitboard,
    /// The king can flee from any check to these, unless the piece that moves covers them.
    pub flights: Bitboard,
}

/// The piece that moves may open a line, so sliders are taken to see through their own side's pieces.
#[inline(always)]
pub(super) fn coverage(position: &Position, king: Square) -> Coverage {
    let (us, board) = (position.side_to_move(), position.bitboards());
    let [mut once, mut twice] = [Bitboard::EMPTY; 2];
    let mut add = |attacks| (once, twice) = (once | attacks, twice | once & attacks);
    (STEPS_AWAY[king] & board.color_pieces(us)).for_each_padded(
        3,
        board.occupied().some_other_square(),
        #[inline(always)]
        |from, _| add(steps_from(position.piece_at(from), from)),
    );
    BitboardSet::for_each_slide(
        us,
        board.sliders_near(us, king),
        board.color_pieces(!us) ^ king,
        1,
        add,
    );
    Coverage {
        covered: once,
        twice,
        flights: king_attacks(king).without(board.color_pieces(!us) | once),
    }
}

/// Squares on which, if they are empty, the side not to move can surely drop something.
#[inline(always)]
fn droppable(position: &Position) -> Bitboard {
    let them = !position.side_to_move();
    let hand = position.hand(them);
    let has_others = HeldTypes::of(hand).starting_at(PieceType::LANCE).next().is_some();
    let pawn_files = position.bitboards().pawn_drop_files(them);
    let for_pawns = pawn_files & Bitboard::all_if(!hand.is_empty());
    // A pawn's drop may be forbidden mate only where it checks.
    let checking = reach(Piece::new(!them, PieceType::PAWN), position.king_square(!them));
    (Bitboard::all_if(has_others) | for_pawns.without(checking))
        .without(Bitboard::promotion_zone(them))
}

/// A king, and the flights that a check has to cover.
struct Net<'a> {
    position: &'a Position,
    king: Square,
    flights: Bitboard,
}

impl Net<'_> {
    #[inline(always)]
    fn is_closed_by(&self, piece: Piece, to: Square) -> bool {
        (self.flights | self.king).without(reach(piece, Some(to))).is_empty()
    }

    #[inline(always)]
    fn drop_onto(&self, to: Square) -> Option<Move> {
        let us = self.position.side_to_move();
        let held = HeldTypes::of(self.position.hand(us)).starting_at(PieceType::LANCE);
        let closing = held.filter(|&it| self.is_closed_by(Piece::new(us, it), to));
        closing.filter_map(|it| Move::new_drop(it, to)).find(|&it| self.is_mate(it))
    }

    #[inline(always)]
    fn move_onto(&self, to: Square) -> Option<Move> {
        let board = self.position.bitboards();
        for from in
            board.attackers(self.position.side_to_move(), to, board.occupied()).iter_sparse()
        {
            let piece = self.position.piece_at(from);
            for (placed, promotes) in [(piece.and_then(Piece::promoted), true), (piece, false)] {
                if placed.is_some_and(|it| self.is_closed_by(it, to))
                    && let mate @ Some(_) =
                        Move::new(from, to, promotes).filter(|&it| self.is_mate(it))
                {
                    return mate;
                }
            }
        }
        None
    }

    #[inline(never)]
    fn discovery(&self, discoverers: Bitboard) -> Option<Move> {
        let checks =
            self.position.filtered_moves(MoveFilter::ALL.from_squares(discoverers).checks());
        checks.iter().copied().find(|&mv| {
            let covered = reach(self.position.effect(mv).placed, Some(mv.to()));
            self.flights.without(covered).is_empty()
                && self.position.after_unchecked(mv).is_checkmate()
        })
    }

    #[inline(never)]
    fn is_mate(&self, mv: Move) -> bool {
        !self.can_be_taken(mv)
            && self.position.is_legal(mv)
            && self.position.after_unchecked(mv).is_checkmate()
    }

    /// Whether the checking piece can plainly be taken.
    #[inline(always)]
    fn can_be_taken(&self, mv: Move) -> bool {
        let (us, board) = (self.position.side_to_move(), self.position.bitboards());
        let (king, from, to) = (self.king, mv.from(), mv.to());
        let occupied = board.occupied().without(from) | to;
        let attackers = board.attackers_to(to, occupied).without(from);
        let is_free = |defender| {
            board.attackers(us, king, occupied ^ defender).without(from).without(to).is_empty()
        };
        attackers.contains(king) && !attackers.intersects(board.color_pieces(us))
            || (attackers & board.color_pieces(!us)).without(king).iter_sparse().any(is_free)
    }
}
