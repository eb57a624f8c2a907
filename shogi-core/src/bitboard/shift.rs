//! Moving every square of a set at once.

use core::ops::{Shl, ShlAssign, Shr, ShrAssign};

use shogi_notation::Color;

use super::{Bitboard, LOW_SQUARES};
use crate::lanes::{self};

/// One step on the board as diagrams draw it: up is towards rank 一, and left is towards file 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are the documentation")]
pub enum Direction {
    Up,
    Down,
    Right,
    Left,
    UpRight,
    DownLeft,
    DownRight,
    UpLeft,
}

impl Direction {
    /// All eight, each next to its opposite.
    pub const ALL: [Self; 8] = [
        Self::Up,
        Self::Down,
        Self::Right,
        Self::Left,
        Self::UpRight,
        Self::DownLeft,
        Self::DownRight,
        Self::UpLeft,
    ];

    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

impl Bitboard {
    /// Every square moved one step. Squares that step off the board are dropped.
    ///
    /// ```
    /// # use shogi_core::{Direction, assert_bb_eq, bb};
    /// let before = bb! {
    ///       9 8 7 6
    ///     | . . . X | a
    ///     | X . X . | b
    ///     | . . . X | c
    /// };
    /// assert_bb_eq!(before.shift(Direction::UpLeft), bb! {
    ///       9 8 7 6
    ///     | . X . . | a
    ///     | . . X . | b
    ///     | . . . . | c
    /// });
    /// ```
    #[inline]
    pub const fn shift(self, direction: Direction) -> Self {
        match direction {
            Direction::Up => self.up(),
            Direction::Down => self.down(),
            Direction::Right => self.right(),
            Direction::Left => self.left(),
            Direction::UpRight => self.up().right(),
            Direction::DownLeft => self.down().left(),
            Direction::DownRight => self.down().right(),
            Direction::UpLeft => self.up().left(),
        }
    }

    #[inline]
    const fn up(self) -> Self {
        let [low, high] = self.and_not(bb!(1段)).p;
        Self { p: [low >> 1, high >> 1] }
    }

    #[inline]
    const fn down(self) -> Self {
        let [low, high] = self.and_not(bb!(9段)).p;
        Self { p: [low << 1, high << 1] }
    }

    #[inline]
    const fn right(self) -> Self {
        let [low, high] = self.p;
        Self { p: [low >> 9 | high << (LOW_SQUARES - 9), high >> 9] }.and(Self::ALL_SQUARES)
    }

    #[inline]
    const fn left(self) -> Self {
        let [low, high] = self.p;
        Self { p: [low << 9, high << 9 | low >> (LOW_SQUARES - 9)] }.and(Self::ALL_SQUARES)
    }

    /// The squares one step to the left or right of these, in one register.
    #[inline(always)]
    pub(crate) fn sideways(self) -> Self {
        let within_lanes = lanes::or(lanes::shift_left(self.p, 9), lanes::shift_right(self.p, 9));
        let file_7 = lanes::shift_right((self & bb!(7筋)).p, LOW_SQUARES - 9);
        let file_8 = lanes::shift_left((self & bb!(8筋)).p, LOW_SQUARES - 9);
        Self::ALL_SQUARES
            & Self { p: lanes::or(within_lanes, lanes::swap(lanes::or(file_7, file_8))) }
    }

    /// What White's lances on all these squares would attack, in one register. A subtraction's borrow
    /// runs down each file to the first square that stops it, as in Qugiy.
    #[inline(always)]
    pub(crate) fn slid_down(self, occupied: Self) -> Self {
        let (stops, starts) = (self | occupied | bb!(9段), self.forward(Color::WHITE));
        stops ^ Self { p: lanes::sub(stops.p, starts.p) }
    }

    /// Every square moved one step the way that `color`'s pawns go, in one register.
    #[inline(always)]
    pub(crate) fn forward(self, color: Color) -> Self {
        /// The squares with a step ahead, and how far up it is from one step down. Looking these up
        /// avoids a branch on the side.
        static FORWARD: [(Bitboard, u32); Color::COUNT] =
            [(bb!(2段..=9段), 2), (bb!(1段..=8段), 0)];
        let (able, ranks_up) = FORWARD[color.to_index()];
        Self { p: lanes::shift_right(lanes::shift_left((self & able).p, 1), ranks_up) }
    }
}

/// Adds to every square's index, and drops what passes 80. Squares wrap from one file into the next;
/// [`Bitboard::shift`] does not.
impl Shl<u32> for Bitboard {
    type Output = Self;

    #[inline]
    fn shl(self, squares: u32) -> Self {
        Self::from_packed_bits(self.packed_bits().unbounded_shl(squares))
    }
}

/// Subtracts from every square's index, and drops what passes 0. Squares wrap from one file into the
/// next; [`Bitboard::shift`] does not.
impl Shr<u32> for Bitboard {
    type Output = Self;

    #[inline]
    fn shr(self, squares: u32) -> Self {
        Self::from_packed_bits(self.packed_bits().unbounded_shr(squares))
    }
}

impl ShlAssign<u32> for Bitboard {
    #[inline]
    fn shl_assign(&mut self, squares: u32) {
        *self = *self << squares;
    }
}

impl ShrAssign<u32> for Bitboard {
    #[inline]
    fn shr_assign(&mut self, squares: u32) {
        *self = *self >> squares;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It touches the top edge, the left edge, and both sides of the split between the lanes.
    const BEFORE: Bitboard = bb! {
          9 8 7 6
        | . X . . | a
        | . . X . | b
        | X . . . | c
    };

    #[test]
    fn sideways_crosses_the_lanes_and_stops_at_the_edge() {
        assert_bb_eq!(
            BEFORE.sideways(),
            bb! {
                  9 8 7 6
                | X * X . | a
                | . X * X | b
                | * X . . | c
            }
        );
        assert_bb_eq!(bb!(1五).sideways(), bb!(2五));
    }

    #[test]
    fn forward_is_up_for_black_and_down_for_white() {
        assert_bb_eq!(
            BEFORE.forward(Color::BLACK),
            bb! {
                  9 8 7 6
                | . * X . | a
                | X . * . | b
                | * . . . | c
            }
        );
        assert_bb_eq!(
            (BEFORE | sq!(8九)).forward(Color::WHITE),
            bb! {
                  9 8 7 6
                | . * . . | a
                | . X * . | b
                | * . X . | c
                | X . . . | d
            }
        );
    }

    #[test]
    fn lances_slide_down_to_the_first_piece_or_the_edge() {
        let (lances, others) = (bb!(9五, 8六, 8八, 7九, 6五), bb!(9七, 6六));
        assert_bb_eq!(
            lances.slid_down(others),
            bb! {
                  9 8 7 6
                | * . . * | 五
                | X * . X | 六
                | X X . . | 七
                | . X . . | 八
                | . X * . | 九
            }
        );
    }

    #[test]
    fn a_shift_to_either_side_crosses_the_lanes() {
        assert_bb_eq!(
            BEFORE.shift(Direction::Left),
            bb! {
                  9 8 7 6
                | X * . . | a
                | . X * . | b
                | * . . . | c
            }
        );
        assert_bb_eq!(
            BEFORE.shift(Direction::DownRight),
            bb! {
                  9 8 7 6
                | . * . . | a
                | . . X . | b
                | * . . X | c
                | . X . . | d
            }
        );
    }
}
