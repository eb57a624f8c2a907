//! dlshogi's policy labels.

use shogi_notation::{Color, Move, PieceType, Square};

use crate::position::Position;

/// Each direction's step, in files to the left and ranks down, as the mover sees the board.
const DIRECTIONS: [(i8, i8); 10] =
    [(0, -1), (1, -1), (-1, -1), (1, 0), (-1, 0), (0, 1), (1, 1), (-1, 1), (1, -2), (-1, -2)];

/// Each direction without and with promotion comes before the drops.
const FIRST_DROP: usize = 2 * DIRECTIONS.len();

/// How many policy labels there are: 27 × 81.
pub const POLICY_LABELS: usize = (FIRST_DROP + PieceType::IN_HAND.len()) * Square::COUNT;

/// dlshogi's label for a move of this side: 81 × direction + destination, as the mover sees the board.
///
/// The directions are up, up left, up right, left, right, down, down left, down right, knight left
/// and knight right; the same ten with promotion; and drops of P L N S B R G.
#[inline]
#[must_use]
#[doc(alias = "make_move_label")]
pub fn policy_label(mv: Move, color: Color) -> usize {
    let seen = |square: Square| if color == Color::BLACK { square } else { square.inverse() };
    let to = seen(mv.to());
    let direction = match (mv.from().map(seen), mv.dropped()) {
        (Some(from), _) => {
            let (left, down) =
                (to.file().raw() - from.file().raw(), to.rank().raw() - from.rank().raw());
            let step = if (left.abs(), down) == (1, -2) {
                (left, down)
            } else {
                (left.signum(), down.signum())
            };
            let direction =
                DIRECTIONS.iter().position(|&it| it == step).expect("a move goes somewhere");
            direction + DIRECTIONS.len() * usize::from(mv.is_promotion())
        }
        (None, dropped) => FIRST_DROP + dropped.map_or(1, PieceType::to_index) - 1,
    };
    Square::COUNT * direction + to.to_index()
}

/// The legal move with this [`policy_label`], if there is one. There are never two.
#[must_use]
pub fn move_for_label(position: &Position, label: usize) -> Option<Move> {
    let (direction, to) = (label / Square::COUNT, Square::ALL[label % Square::COUNT]);
    let (to, back) =
        if position.side_to_move() == Color::BLACK { (to, -1) } else { (to.inverse(), 1) };
    let mv = if direction < FIRST_DROP {
        let (left, down) = DIRECTIONS[direction % DIRECTIONS.len()];
        let mut behind =
            (1..).map_while(|steps| to.offset(back * steps * left, back * steps * down));
        Move::new(
            behind.find(|&it| position.piece_at(it).is_some())?,
            to,
            direction >= DIRECTIONS.len(),
        )
    } else {
        Move::new_drop(PieceType::from_index(direction - FIRST_DROP + 1)?, to)
    };
    mv.filter(|&it| position.is_legal(it) && policy_label(it, position.side_to_move()) == label)
}
