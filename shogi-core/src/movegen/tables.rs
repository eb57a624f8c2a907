//! What the generator looks up for a piece, laid out to be read from few cache lines.

use shogi_notation::{Color, Piece, PieceType, Square, SquareTable, const_for};

use super::backend::{Fan, Line, LineFan, StepFan};
use crate::{
    attacks::{
        promotion::{ARRIVALS, Arrivals},
        reach, step_attacks,
    },
    bitboard::{Bitboard, Direction},
};

/// The steps of one piece from one square.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Steps {
    pub arrivals: Arrivals,
    pub fan: StepFan,
}

/// One piece for each different way of stepping. The rook has no steps.
const STEPPERS: [Piece; 12] = [
    Piece::BLACK_ROOK,
    Piece::BLACK_KING,
    Piece::BLACK_HORSE,
    Piece::BLACK_DRAGON,
    Piece::BLACK_PAWN,
    Piece::WHITE_PAWN,
    Piece::BLACK_KNIGHT,
    Piece::WHITE_KNIGHT,
    Piece::BLACK_SILVER,
    Piece::WHITE_SILVER,
    Piece::BLACK_GOLD,
    Piece::WHITE_GOLD,
];

static STEPS: [SquareTable<Steps>; STEPPERS.len()] = {
    let none = Steps { arrivals: Arrivals::NONE, fan: Fan::EMPTY };
    let mut tables = [SquareTable::new([none; Square::COUNT]); STEPPERS.len()];
    let mut index = 0;
    while index < STEPPERS.len() {
        let piece = STEPPERS[index];
        const_for!(from in Square::ALL => {
            let steps = step_attacks(piece, from);
            // A knight's jumps are beside the square ahead of it.
            let ahead = step_attacks(Piece::new(piece.color(), PieceType::PAWN), from).lsb();
            let centre = match (piece.piece_type(), ahead) {
                (PieceType::KNIGHT, Some(ahead)) => ahead,
                _ => from,
            };
            let Arrivals { plain, promoting } = ARRIVALS[0][from.rank().to_index()][piece.to_index()];
            *tables[index].get_valid_mut(from) = Steps {
                arrivals: Arrivals { plain: steps.and(plain), promoting: steps.and(promoting) },
                fan: Fan::steps(from, steps, centre),
            };
        });
        index += 1;
    }
    tables
};

static STEPS_BY_PIECE: [&SquareTable<Steps>; Piece::COUNT] = {
    let mut tables = [&STEPS[0]; Piece::COUNT];
    const_for!(piece in Piece::ALL => {
        let steps = step_attacks(piece, sq!(5五)).raw_bits();
        let mut index = 0;
        while step_attacks(STEPPERS[index], sq!(5五)).raw_bits() != steps {
            index += 1;
        }
        tables[piece.to_index()] = &STEPS[index];
    });
    tables
};

#[inline(always)]
pub(super) fn steps(piece: Option<Piece>, from: Square) -> &'static Steps {
    &STEPS_BY_PIECE[Piece::index_of(piece)][from]
}

/// The fans of the sliders on one square.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Slides {
    pub bishop: LineFan<16, 2>,
    /// For either side.
    pub lance: LineFan<8, 1>,
    pub rook: LineFan<16, 2>,
}

pub(super) static SLIDES: SquareTable<Slides> = {
    const fn slides(from: Square) -> Slides {
        use Direction::{Down, DownLeft, DownRight, Left};
        let file = Line::new(from, Down);
        Slides {
            bishop: Fan::slides([Line::new(from, DownLeft), Line::new(from, DownRight)]),
            lance: Fan::slides([file]),
            rook: Fan::slides([file, Line::new(from, Left)]),
        }
    }
    let mut table = [slides(sq!(1一)); Square::COUNT];
    const_for!(from in Square::ALL => { table[from.to_index()] = slides(from); });
    SquareTable::new(table)
};

/// The squares from which a piece of either side could step next to a king.
pub(super) static STEPS_AWAY: SquareTable<Bitboard> = steps! {
    . X X X X X .
    . X X X X X .
    . X X X X X .
    . X X * X X .
    . X X X X X .
    . X X X X X .
    . X X X X X .
};

/// The squares from which a knight of either side could jump to give check.
pub(super) static JUMPS_FROM_CHECK: SquareTable<Bitboard> = steps! {
    . . X . X . X . .
    . . X X X X X . .
    . . X . X . X . .
    . . . X . X . . .
    . . . . * . . . .
    . . . X . X . . .
    . . X . X . X . .
    . . X X X X X . .
    . . X . X . X . .
};

/// The squares from which each slider could attack a neighbour of a king, on an empty board.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Approaches {
    pub bishop: Bitboard,
    pub rook: Bitboard,
    /// By the lance's side.
    pub lance: [Bitboard; Color::COUNT],
}

pub(super) static APPROACHES: SquareTable<Approaches> = {
    let none = Bitboard::EMPTY;
    let mut table = [Approaches { bishop: none, rook: none, lance: [none; 2] }; Square::COUNT];
    const_for!(king in Square::ALL => {
        let mut neighbours = step_attacks(Piece::BLACK_KING, king);
        while let neighbour @ Some(_) = neighbours.pop_lsb() {
            let Approaches { bishop, rook, lance: [black, white] } = &mut table[king.to_index()];
            *bishop = bishop.or(reach(Piece::BLACK_BISHOP, neighbour));
            *rook = rook.or(reach(Piece::BLACK_ROOK, neighbour));
            *black = black.or(reach(Piece::WHITE_LANCE, neighbour));
            *white = white.or(reach(Piece::BLACK_LANCE, neighbour));
        }
    });
    SquareTable::new(table)
};
