//! Who attacks what.

use shogi_notation::{Color, Piece, PieceType, Square};

use super::BitboardSet;
use crate::{
    attacks::{
        LANCE_BEAMS, between, bishop_attacks, file_attacks, gold_attacks, knight_attacks,
        lance_attacks, pawn_attacks, reach, rook_attacks, silver_attacks,
    },
    bitboard::Bitboard,
};

impl BitboardSet {
    /// The pieces of both sides that attack a square, when `occupied` is what blocks sliders.
    #[inline(always)]
    pub const fn attackers_to(&self, square: Square, occupied: Bitboard) -> Bitboard {
        let beams = &LANCE_BEAMS[square.to_index()];
        let lances = beams.white.and(self.by_color[0]).or(beams.black.and(self.by_color[1]));
        (self.step_attackers(square, Color::BLACK).or(self.step_attackers(square, Color::WHITE)))
            .or(self.slide_attackers(square, occupied, lances))
    }

    /// One side's part of [`attackers_to`](Self::attackers_to).
    #[inline(always)]
    pub(crate) const fn attackers(
        &self,
        color: Color,
        square: Square,
        occupied: Bitboard,
    ) -> Bitboard {
        let lances = reach(Piece::new(color.flip(), PieceType::LANCE), Some(square));
        let sliders = self.slide_attackers(square, occupied, lances).and(self.color_pieces(color));
        sliders.or(self.step_attackers(square, color))
    }

    /// A piece attacks a square if the other side's piece of that type would attack it from there.
    #[inline(always)]
    const fn step_attackers(&self, square: Square, color: Color) -> Bitboard {
        let other = color.flip();
        (pawn_attacks(square, other).and(self.pieces(PieceType::PAWN)))
            .or(knight_attacks(square, other).and(self.pieces(PieceType::KNIGHT)))
            .or(silver_attacks(square, other).and(self.silver_hdk()))
            .or(gold_attacks(square, other).and(self.golds_hdk()))
            .and(self.color_pieces(color))
    }

    /// `facing` is where a lance would point at the square.
    #[inline(always)]
    const fn slide_attackers(
        &self,
        square: Square,
        occupied: Bitboard,
        facing: Bitboard,
    ) -> Bitboard {
        (file_attacks(square, occupied).and(facing).and(self.pieces(PieceType::LANCE)))
            .or(bishop_attacks(square, occupied).and(self.bishop_horse()))
            .or(rook_attacks(square, occupied).and(self.rook_dragon()))
    }

    /// Every square that this side attacks or defends.
    #[inline]
    #[doc(alias = "effect", alias = "利き")]
    pub fn attacks_by(&self, color: Color) -> Bitboard {
        let ours = self.color_pieces(color);
        let sliders = [
            self.pieces(PieceType::LANCE) & ours,
            self.bishop_horse() & ours,
            self.rook_dragon() & ours,
        ];
        let mut attacked = self.steps_by(color);
        Self::for_each_slide(color, sliders, self.occupied(), 1, |slides| attacked |= slides);
        attacked
    }

    /// The squares that this side attacks by a step, found for all its pieces at once.
    #[inline(always)]
    pub(crate) fn steps_by(&self, color: Color) -> Bitboard {
        self.steps_of(color, self.color_pieces(color))
    }

    /// [`steps_by`](Self::steps_by), for only these of the side's pieces.
    #[inline(always)]
    pub(crate) fn steps_of(&self, color: Color, ours: Bitboard) -> Bitboard {
        let (silvers, golds) = (self.silver_hdk() & ours, self.golds_hdk() & ours);
        let knights = (self.pieces(PieceType::KNIGHT) & ours).forward(color);
        let pawns = self.pieces(PieceType::PAWN) & ours;
        let straight = (pawns | silvers | golds).forward(color) | golds.forward(!color);
        let before_turning =
            (knights | silvers | golds).forward(color) | silvers.forward(!color) | golds;
        straight | before_turning.sideways()
    }

    /// Passes on what each of these lances, bishops and rooks of `color` attacks by sliding. `padding` is
    /// how many bishops and rooks to allow for without a branch.
    #[inline(always)]
    pub(crate) fn for_each_slide(
        color: Color,
        [lances, bishops, rooks]: [Bitboard; 3],
        occupied: Bitboard,
        padding: usize,
        mut visit: impl FnMut(Bitboard),
    ) {
        for square in lances.iter_sparse() {
            visit(lance_attacks(square, occupied, color));
        }
        bishops.for_each_padded(
            padding,
            sq!(1一),
            #[inline(always)]
            |square, mask| visit(bishop_attacks(square, occupied) & mask),
        );
        rooks.for_each_padded(
            padding,
            sq!(1一),
            #[inline(always)]
            |square, mask| visit(rook_attacks(square, occupied) & mask),
        );
    }

    /// The sliders of `color` that would attack `target` on an empty board.
    #[inline(always)]
    pub(crate) fn snipers(&self, color: Color, target: Square) -> Bitboard {
        let target = Some(target);
        let lances =
            reach(Piece::new(!color, PieceType::LANCE), target) & self.pieces(PieceType::LANCE);
        let bishops = reach(Piece::BLACK_BISHOP, target) & self.bishop_horse();
        let rooks = reach(Piece::BLACK_ROOK, target) & self.rook_dragon();
        (lances | bishops | rooks) & self.color_pieces(color)
    }

    /// The pieces of either side that stand alone between a slider of `color` and `king`.
    #[inline(always)]
    pub(crate) fn slider_blockers(&self, color: Color, king: Option<Square>) -> Bitboard {
        let mut found = Bitboard::EMPTY;
        let Some(king) = king else { return found };
        for sniper in self.snipers(color, king).iter_sparse() {
            let blockers = between(king, sniper) & self.occupied();
            // As a branch, this lets the moves be generated before the pins are known.
            if !blockers.more_than_one() {
                found |= blockers;
            }
        }
        found
    }
}

#[test]
fn steps_of_all_pieces_at_once() {
    let position = pos! {
          9 8 7 6 5 4  3 2 1
        | . . . . . .  . . . | 四
        | . S . . G .  . . P | 五
        | . . . . . .  . . . | 六
        | . . . . . .  . . . | 七
        | . . . . . . +R . . | 八
        | . . N . . .  . . L | 九
    };
    assert_bb_eq!(
        position.bitboards().steps_by(Color::BLACK),
        bb! {
              9 8 7 6 5 4 3 2 1
            | X X X X X X . . X | 四
            | . * . X * X . . * | 五
            | X . X . X . . . . | 六
            | . X . X . X X X . | 七
            | . . . . . X * X . | 八
            | . . * . . X X X * | 九
        }
    );
}
