//! First guesses at a position's numbers, from the move that leads to it.
//!
//! The weights change only the speed. They were fitted to the nodes that two sets take: the tuning half
//! of the benchmark's short problems, and positions after weaker defences in the problems of 将棋図巧.

use shogi_notation::{Color, Move, PieceType, Square};

use super::status::Numbers;
use crate::{
    attacks::{between, king_attacks, promotion::may_arrive, reach},
    bitboard::Bitboard,
    position::Position,
};

/// An interposition where another has just failed, as it probably will.
pub(super) const NEXT_INTERPOSITION: Numbers = Numbers { proof: 6, disproof: 8 };

/// Adds up amounts, each times its weights for the proof and for the disproof.
#[inline(always)]
fn weigh<const N: usize>(terms: [(u32, [i32; 2]); N]) -> [i32; 2] {
    terms.into_iter().fold([0, 0], |[proof, disproof], (amount, weights)| {
        [proof + amount as i32 * weights[0], disproof + amount as i32 * weights[1]]
    })
}

/// About two to the power of so many eighths, and at least 1.
#[inline(always)]
fn power(eighths: i32) -> u32 {
    let eighths = eighths.clamp(0, 100) as u32;
    (8 + eighths % 8) << (eighths / 8) >> 3
}

/// What the guesses for all of a position's moves share.
pub(super) struct Estimator<'a> {
    position: &'a Position,
    /// The defender's.
    king: Square,
    /// What the attacker covers near it.
    covered: Bitboard,
    /// What the attacker's forces add to each exponent.
    forces: [i32; 2],
}

impl<'a> Estimator<'a> {
    #[inline(always)]
    pub fn new(position: &'a Position, king: Square, attacker: Color) -> Self {
        let (board, hand) = (position.bitboards(), position.hand(attacker));
        let held = |it| u32::from(hand.count(it));
        let minors = held(PieceType::SILVER) + held(PieceType::KNIGHT) + held(PieceType::LANCE);
        let majors_on_board =
            (board.bishop_horse() | board.rook_dragon()) & board.color_pieces(attacker);
        let near = king_attacks(king) | king_attacks(king).sideways();
        let near = near | near.forward(Color::BLACK) | near.forward(Color::WHITE);
        let forces = weigh([
            (held(PieceType::GOLD).min(2), [-2, 3]),
            ((held(PieceType::ROOK) + held(PieceType::BISHOP)).min(2), [-2, 3]),
            (minors.min(3), [-1, 0]),
            (hand.is_empty().into(), [-3, -8]),
            (majors_on_board.count(), [-1, 0]),
            ((near & board.color_pieces(attacker)).count().min(4), [-1, 0]),
        ]);
        Self { position, king, covered: board.attacks_near(attacker, king), forces }
    }

    #[inline(always)]
    pub fn check(&self, mv: Move) -> Numbers {
        let (board, us, to) = (self.position.bitboards(), self.position.side_to_move(), mv.to());
        let effect = self.position.effect(mv);
        let attacks = reach(effect.placed, Some(to));
        let attackers =
            board.attackers_to(to, board.occupied().without(mv.from())).without(mv.from());
        let is_alone = !attackers.intersects(board.color_pieces(us));
        let can_be_taken = attackers.without(self.king).intersects(board.color_pieces(!us));
        let flights =
            king_attacks(self.king).without(self.covered | board.color_pieces(!us) | attacks | to);
        let (is_distant, is_discovered) =
            (between(self.king, to).any(), !attacks.contains(self.king));
        let [answers, disproof] = weigh([
            (1, [4, 24]),
            (flights.count(), [8, 0]),
            ((is_alone & king_attacks(self.king).contains(to)).into(), [20, 0]),
            (can_be_taken.into(), [8, 0]),
            ((can_be_taken & is_alone).into(), [8, 0]),
            (is_distant.into(), [10, 0]),
            (is_discovered.into(), [6, 0]),
            (mv.from().is_none().into(), [-2, 0]),
            (effect.captured.is_some().into(), [-6, 3]),
        ]);
        let proof = (answers.max(1) as u32 * power(48 + self.forces[0]) / 64).max(1);
        // Such a move helps only against a pawn-drop mate, but it must not wait for the promotion to
        // fail, which can take far longer than the whole proof.
        let forgoes_promotion =
            matches!(
                effect.placed.piece_type(),
                PieceType::PAWN | PieceType::BISHOP | PieceType::ROOK
            ) && mv.from().is_some_and(|from| may_arrive(effect.placed, from, true).contains(to));
        match forgoes_promotion {
            true => Numbers { proof: 2 * proof, disproof: 1 },
            false => Numbers { proof, disproof: power(disproof + self.forces[1]) },
        }
    }

    #[inline(always)]
    pub fn defence(&self, mv: Move) -> Numbers {
        let (board, us, to) = (self.position.bitboards(), self.position.side_to_move(), mv.to());
        let (is_king, captures) =
            (mv.from() == Some(self.king), self.position.piece_at(to).is_some());
        let neighbours = king_attacks(if is_king { to } else { self.king });
        let room = neighbours.without(board.color_pieces(us).without(mv.from()) | self.covered);
        let [proof, disproof] = weigh([
            (1, [22, 24]),
            (is_king.into(), [0, -3]),
            (captures.into(), [4, 0]),
            ((captures & is_king).into(), [0, -3]),
            (room.count(), [2, 0]),
        ]);
        Numbers { proof: power(proof + self.forces[0]), disproof: power(disproof + self.forces[1]) }
    }
}
