use core::fmt::{self, Display};

use super::{Color, Padded};
use crate::const_for;

byte_values! {
    /// A column of the board. File 1 is on Black's right. Displays as `1` to `9`.
    pub struct File(FileRepr: i8) in [0..=8];
    FILE_1 = 0: "1筋",
    FILE_2 = 1: "2筋",
    FILE_3 = 2: "3筋",
    FILE_4 = 3: "4筋",
    FILE_5 = 4: "5筋",
    FILE_6 = 5: "6筋",
    FILE_7 = 6: "7筋",
    FILE_8 = 7: "8筋",
    FILE_9 = 8: "9筋",
}

impl File {
    /// The number of files.
    pub const COUNT: usize = 9;

    /// The file at the same distance from the other edge.
    #[inline]
    #[must_use]
    pub const fn horizontal_flip(self) -> Self {
        Self::ALL[8 - self.to_index()]
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(b'1' + self.to_index() as u8).fmt(f)
    }
}

byte_values! {
    /// A row of the board. Rank 一 is White's back rank. Displays as `a` to `i`, and with `{:#}` as
    /// `一` to `九`.
    pub struct Rank(RankRepr: i8) in [0..=8];
    RANK_1 = 0: "一段",
    RANK_2 = 1: "二段",
    RANK_3 = 2: "三段",
    RANK_4 = 3: "四段",
    RANK_5 = 4: "五段",
    RANK_6 = 5: "六段",
    RANK_7 = 6: "七段",
    RANK_8 = 7: "八段",
    RANK_9 = 8: "九段",
}

impl Rank {
    /// The number of ranks.
    pub const COUNT: usize = 9;

    /// The rank as `color` counts it, so that `RANK_1` is the farthest for either side.
    #[inline]
    #[must_use]
    pub const fn relative(self, color: Color) -> Self {
        match color {
            Color::BLACK => self,
            Color::WHITE => Self::ALL[8 - self.to_index()],
        }
    }

    /// The numeral that labels the rank, `一` to `九`.
    #[must_use]
    pub const fn kanji(self) -> &'static str {
        ["一", "二", "三", "四", "五", "六", "七", "八", "九"][self.to_index()]
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            f.pad(self.kanji())
        } else {
            char::from(b'a' + self.to_index() as u8).fmt(f)
        }
    }
}

byte_values! {
    /// A square of the board, numbered `9 * file + rank` from 1一 (0) to 9九 (80).
    ///
    /// Displays in USI form, `7g`, and with `{:#}` as `7七`. `FromStr` reads what `sq!` reads.
    #[doc(alias = "マス", alias = "升")]
    pub struct Square(SquareRepr: i8) in [0..=80];
    SQ_11 = 0: "1一", SQ_12 = 1: "1二", SQ_13 = 2: "1三",
    SQ_14 = 3: "1四", SQ_15 = 4: "1五", SQ_16 = 5: "1六",
    SQ_17 = 6: "1七", SQ_18 = 7: "1八", SQ_19 = 8: "1九",
    SQ_21 = 9: "2一", SQ_22 = 10: "2二", SQ_23 = 11: "2三",
    SQ_24 = 12: "2四", SQ_25 = 13: "2五", SQ_26 = 14: "2六",
    SQ_27 = 15: "2七", SQ_28 = 16: "2八", SQ_29 = 17: "2九",
    SQ_31 = 18: "3一", SQ_32 = 19: "3二", SQ_33 = 20: "3三",
    SQ_34 = 21: "3四", SQ_35 = 22: "3五", SQ_36 = 23: "3六",
    SQ_37 = 24: "3七", SQ_38 = 25: "3八", SQ_39 = 26: "3九",
    SQ_41 = 27: "4一", SQ_42 = 28: "4二", SQ_43 = 29: "4三",
    SQ_44 = 30: "4四", SQ_45 = 31: "4五", SQ_46 = 32: "4六",
    SQ_47 = 33: "4七", SQ_48 = 34: "4八", SQ_49 = 35: "4九",
    SQ_51 = 36: "5一", SQ_52 = 37: "5二", SQ_53 = 38: "5三",
    SQ_54 = 39: "5四", SQ_55 = 40: "5五", SQ_56 = 41: "5六",
    SQ_57 = 42: "5七", SQ_58 = 43: "5八", SQ_59 = 44: "5九",
    SQ_61 = 45: "6一", SQ_62 = 46: "6二", SQ_63 = 47: "6三",
    SQ_64 = 48: "6四", SQ_65 = 49: "6五", SQ_66 = 50: "6六",
    SQ_67 = 51: "6七", SQ_68 = 52: "6八", SQ_69 = 53: "6九",
    SQ_71 = 54: "7一", SQ_72 = 55: "7二", SQ_73 = 56: "7三",
    SQ_74 = 57: "7四", SQ_75 = 58: "7五", SQ_76 = 59: "7六",
    SQ_77 = 60: "7七", SQ_78 = 61: "7八", SQ_79 = 62: "7九",
    SQ_81 = 63: "8一", SQ_82 = 64: "8二", SQ_83 = 65: "8三",
    SQ_84 = 66: "8四", SQ_85 = 67: "8五", SQ_86 = 68: "8六",
    SQ_87 = 69: "8七", SQ_88 = 70: "8八", SQ_89 = 71: "8九",
    SQ_91 = 72: "9一", SQ_92 = 73: "9二", SQ_93 = 74: "9三",
    SQ_94 = 75: "9四", SQ_95 = 76: "9五", SQ_96 = 77: "9六",
    SQ_97 = 78: "9七", SQ_98 = 79: "9八", SQ_99 = 80: "9九",
}

/// No square. It is one byte, and slot 81 of a [`SquareTable`](crate::SquareTable) of
/// [`Square::COUNT_WITH_NONE`] entries.
pub const SQ_NONE: Option<Square> = None;

/// A load is quicker than dividing by nine.
static COORDINATES: [(File, Rank); Square::COUNT] = {
    let mut table = [(File::FILE_1, Rank::RANK_1); Square::COUNT];
    const_for!(file in File::ALL => {
        const_for!(rank in Rank::ALL => {
            table[Square::new(file, rank).to_index()] = (file, rank);
        });
    });
    table
};

impl Square {
    /// The number of squares.
    pub const COUNT: usize = 81;
    /// The size of a table that also has a slot for [`SQ_NONE`].
    pub const COUNT_WITH_NONE: usize = 82;

    /// The square where a file and a rank meet.
    #[inline]
    #[must_use]
    pub const fn new(file: File, rank: Rank) -> Self {
        Self::from_index(file.to_index() * Rank::COUNT + rank.to_index()).expect("at most 80")
    }

    /// The square's file.
    #[inline]
    #[must_use]
    pub const fn file(self) -> File {
        COORDINATES[self.to_index()].0
    }

    /// The square's rank.
    #[inline]
    #[must_use]
    pub const fn rank(self) -> Rank {
        COORDINATES[self.to_index()].1
    }

    /// The square after turning the board through 180 degrees.
    #[inline]
    #[must_use]
    pub const fn inverse(self) -> Self {
        Self::from_index(80 - self.to_index()).expect("at most 80")
    }

    /// The square after mirroring the board left to right.
    #[inline]
    #[must_use]
    pub const fn horizontal_flip(self) -> Self {
        Self::new(self.file().horizontal_flip(), self.rank())
    }

    /// The square so many files to the left and ranks down, if that is on the board.
    #[inline]
    #[must_use]
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        let file = File::from_index((self.file().raw() as isize + files as isize) as usize);
        let rank = Rank::from_index((self.rank().raw() as isize + ranks as isize) as usize);
        match (file, rank) {
            (Some(file), Some(rank)) => Some(Self::new(file, rank)),
            _ => None,
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, rank) = (self.file(), self.rank());
        if f.alternate() {
            Padded(format_args!("{file}{rank:#}")).fmt(f)
        } else {
            Padded(format_args!("{file}{rank}")).fmt(f)
        }
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Padded(format_args!("sq!({self:#})")).fmt(f)
    }
}

debug_as_display!(File, Rank);
