//! Fixed sets of squares, and the tests on files that the nifu rule needs.

use shogi_notation::{Color, File, Rank, const_for};

use super::{Bitboard, Direction, LOW_SQUARES};

const LOW_LANE: Bitboard = bb! {
    . . X X X X X X X
    . . X X X X X X X
    . . X X X X X X X
    . . X X X X X X X
    . . X X X X X X X
    . . X X X X X X X
    . . X X X X X X X
    . . X X X X X X X
    . . X X X X X X X
};

const HIGH_LANE: Bitboard = bb! {
    X X . . . . . . .
    X X . . . . . . .
    X X . . . . . . .
    X X . . . . . . .
    X X . . . . . . .
    X X . . . . . . .
    X X . . . . . . .
    X X . . . . . . .
    X X . . . . . . .
};

const _: () =
    assert!(LOW_LANE.p[0].count_ones() == LOW_SQUARES && LOW_LANE.p[1] | HIGH_LANE.p[0] == 0);

const BLACK_PROMOTION_ZONE: Bitboard = bb! {
    X X X X X X X X X
    X X X X X X X X X
    X X X X X X X X X
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
};

static PROMOTION_ZONES: [Bitboard; Color::COUNT] =
    [BLACK_PROMOTION_ZONE, BLACK_PROMOTION_ZONE.inverse()];
static FILE_MASKS: [Bitboard; File::COUNT] = sweep(bb!(1筋), Direction::Left);
static RANK_MASKS: [Bitboard; Rank::COUNT] = sweep(bb!(1段), Direction::Down);

const fn sweep(mut line: Bitboard, direction: Direction) -> [Bitboard; 9] {
    let mut lines = [Bitboard::EMPTY; 9];
    const_for!(file in File::ALL => {
        lines[file.to_index()] = line;
        line = line.shift(direction);
    });
    lines
}

/// The top bit of each file's nine.
const TOPS: Bitboard = bb!(9段);

impl Bitboard {
    /// All 81 squares.
    pub const ALL_SQUARES: Self = LOW_LANE.or(HIGH_LANE);

    /// All squares or none: a mask that takes the place of a branch.
    #[inline]
    pub(crate) const fn all_if(condition: bool) -> Self {
        const MASKS: &[Bitboard; 2] = &[Bitboard::EMPTY, Bitboard::ALL_SQUARES];
        MASKS[condition as usize]
    }

    /// The nine squares of a file.
    #[inline]
    pub const fn file_mask(file: File) -> Self {
        FILE_MASKS[file.to_index()]
    }

    /// The nine squares of a rank.
    #[inline]
    pub const fn rank_mask(rank: Rank) -> Self {
        RANK_MASKS[rank.to_index()]
    }

    /// The three ranks in which this side promotes.
    #[inline]
    pub const fn promotion_zone(color: Color) -> Self {
        PROMOTION_ZONES[color.to_index()]
    }

    /// The whole of every file that has no square in this set. For one side's unpromoted pawns,
    /// these are the files open to a pawn drop.
    ///
    /// ```
    /// # use shogi_core::{assert_bb_eq, bb};
    /// let pawns = bb! {
    ///       9 8 7 6 5 4 3 2 1
    ///     | . . X . . . . . X | f
    ///     | X . . X X X X . . | g
    /// };
    /// assert_bb_eq!(pawns.open_files(), bb!(8筋, 2筋));
    /// ```
    #[inline]
    pub const fn open_files(self) -> Self {
        let [low, high] = TOPS.and_not(self.file_tops()).p;
        // Subtracting a file's bottom bit from its top bit fills the eight below the top.
        Self { p: [low | (low - (low >> 8)), high | (high - (high >> 8))] }
    }

    /// Whether some file has two squares in this set: nifu, for one side's unpromoted pawns.
    #[inline]
    #[must_use]
    pub const fn has_double_pawn(self) -> bool {
        // Taking one from a file clears its lowest square, and the files that are empty lend nothing.
        let ([low, high], [low_tops, high_tops]) = (self.p, self.file_tops().p);
        low & (low - (low_tops >> 8)) | high & (high - (high_tops >> 8)) != 0
    }

    /// The top bit of each file that has a square in this set. Adding ones to a file's other eight
    /// bits carries into the ninth unless all are zero.
    #[inline]
    const fn file_tops(self) -> Self {
        const ONES: Bitboard = bb!(1段..=8段);
        let [low, high] = self.and(ONES).p;
        Self { p: [low + ONES.p[0], high + ONES.p[1]] }.or(self).and(TOPS)
    }
}
