//! dlshogi's input planes.

use shogi_notation::{Color, Piece, PieceType, Square};

use crate::{
    attacks::{bishop_attacks, lance_attacks, rook_attacks, steps_from},
    bitboard::Bitboard,
    position::Position,
};

const TYPES: usize = PieceType::ALL.len();
const PER_SIDE: usize = 2 * TYPES + 3;

/// How many planes each type has in a hand.
const HAND_PLANES: [(PieceType, u8); 7] = [
    (PieceType::PAWN, 8),
    (PieceType::LANCE, 4),
    (PieceType::KNIGHT, 4),
    (PieceType::SILVER, 4),
    (PieceType::GOLD, 4),
    (PieceType::BISHOP, 2),
    (PieceType::ROOK, 2),
];

/// How many input planes there are. dlshogi's `features1` are the first 62, and `features2` the rest.
pub const INPUT_PLANES: usize = 119;

/// dlshogi's input planes, with the board as the mover sees it.
///
/// | Planes | For the mover, and then for the other side |
/// |---|---|
/// | 2 × 31 | where each of the 14 types stands; what each attacks; the squares attacked at least once, twice and three times |
/// | 2 × 28 | a full plane for each piece in hand, up to 8 P, 4 each of L N S G, and 2 each of B R |
/// | 1 | full in check |
#[doc(alias = "make_input_features")]
pub fn input_planes(position: &Position) -> [Bitboard; INPUT_PLANES] {
    let mut planes = [Bitboard::EMPTY; INPUT_PLANES];
    let (boards, flags) = planes.split_at_mut(2 * PER_SIDE);
    fill_board_planes(position, boards);
    for (plane, is_set) in flags.iter_mut().zip(flag_planes(position)) {
        *plane = Bitboard::all_if(is_set);
    }
    planes
}

/// Whether each plane after the board's is full.
#[inline(always)]
fn flag_planes(position: &Position) -> [bool; INPUT_PLANES - 2 * PER_SIDE] {
    let (mut flags, mut index) = ([position.in_check(); _], 0);
    for hand in [position.side_to_move(), !position.side_to_move()].map(|it| position.hand(it)) {
        for (piece_type, planes) in HAND_PLANES {
            for plane in 0..planes {
                flags[index] = plane < hand.count(piece_type);
                index += 1;
            }
        }
    }
    flags
}

#[inline(always)]
fn fill_board_planes(position: &Position, planes: &mut [Bitboard]) {
    let turned;
    let position = if position.side_to_move() == Color::BLACK {
        position
    } else {
        turned = position.inverse();
        &turned
    };
    let (board, occupied) = (position.bitboards(), position.bitboards().occupied());
    for (color, planes) in Color::ALL.into_iter().zip(planes.as_chunks_mut::<PER_SIDE>().0) {
        let ours = board.color_pieces(color);
        let [mut once, mut twice, mut thrice] = [Bitboard::EMPTY; 3];
        let mut add = |piece: Option<Piece>, attacked: Bitboard| {
            planes[TYPES + piece.map_or(1, |it| it.piece_type().to_index()) - 1] |= attacked;
            (once, twice, thrice) =
                (once | attacked, twice | once & attacked, thrice | twice & attacked);
        };
        let pawns = board.pieces_for(PieceType::PAWN, color);
        add(Some(Piece::new(color, PieceType::PAWN)), pawns.forward(color));
        for from in (ours ^ pawns).iter_sparse() {
            let piece = position.piece_at(from);
            add(piece, steps_from(piece, from));
        }
        for from in board.pieces_for(PieceType::LANCE, color).iter_sparse() {
            add(position.piece_at(from), lance_attacks(from, occupied, color));
        }
        for from in (board.bishop_horse() & ours).iter_sparse() {
            add(position.piece_at(from), bishop_attacks(from, occupied));
        }
        for from in (board.rook_dragon() & ours).iter_sparse() {
            add(position.piece_at(from), rook_attacks(from, occupied));
        }
        planes[..TYPES].copy_from_slice(&PieceType::ALL.map(|it| board.pieces(it) & ours));
        planes[2 * TYPES..].copy_from_slice(&[once, twice, thrice]);
    }
}

/// A number that planes can be written in: `f32` or `u8`.
pub trait PlaneValue: sealed::Bits {}

mod sealed {
    pub trait Bits: Copy + 'static {
        /// The bits of each byte, as 0 and 1.
        fn bits() -> &'static [[Self; 8]; 256];
    }
}

macro_rules! plane_value {
    ($($type:ty),+) => {$(
        impl PlaneValue for $type {}

        impl sealed::Bits for $type {
            #[inline]
            fn bits() -> &'static [[Self; 8]; 256] {
                static BITS: [[$type; 8]; 256] = {
                    let (mut table, mut index) = ([[0 as $type; 8]; 256], 0);
                    while index < 8 * table.len() {
                        table[index / 8][index % 8] = (index / 8 >> (index % 8) & 1) as $type;
                        index += 1;
                    }
                    table
                };
                &BITS
            }
        }
    )+};
}

plane_value!(f32, u8);

/// Writes the [`input_planes`] as 0 and 1, each plane's squares in the order of their indices. It
/// sets every value, so the slice need not be cleared.
///
/// # Panics
///
/// Unless `values` has exactly 119 × 81 values.
pub fn write_input_planes<T: PlaneValue>(position: &Position, values: &mut [T]) {
    assert_eq!(values.len(), INPUT_PLANES * Square::COUNT, "the planes take 119 × 81 values");
    let (mut boards, bits) = ([Bitboard::EMPTY; 2 * PER_SIDE], T::bits());
    fill_board_planes(position, &mut boards);
    let mut planes = values.as_chunks_mut::<{ Square::COUNT }>().0.iter_mut();
    for (squares, plane) in boards.iter().zip(planes.by_ref()) {
        let (bytes, (groups, last)) = (squares.packed_bits().to_le_bytes(), plane.as_chunks_mut());
        groups.iter_mut().zip(bytes).for_each(|(group, byte)| *group = bits[usize::from(byte)]);
        last[0] = bits[usize::from(bytes[groups.len()])][0];
    }
    for (plane, is_set) in planes.zip(flag_planes(position)) {
        *plane = [bits[usize::from(is_set)][0]; _];
    }
}
