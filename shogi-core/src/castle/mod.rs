//! Recognising castles.

mod catalogue;

use core::fmt;

use shogi_notation::{Color, PieceType, Square, SquareTable};

use self::catalogue::CASTLES;
use crate::{pattern::Pattern, position::Position};

/// A standard castle (囲い): the squares of its king and generals. Pawns are left free, since they
/// vary while the name stays.
///
/// Needs the `castles` feature.
///
/// ```
/// # use shogi_core::{Castle, Color, pos};
/// let position = pos! {
///       5 4 3 2 1
///     | . G P P P | 七
///     | . . S K . | 八
///     | . G . N L | 九
/// };
/// let castle = Castle::of(&position, Color::BLACK).unwrap();
/// assert_eq!((castle.name(), castle.japanese_name()), ("High Mino", "高美濃囲い"));
/// ```
#[derive(PartialEq, Eq, Hash)]
#[doc(alias = "囲い")]
pub struct Castle {
    name: &'static str,
    japanese_name: &'static str,
    patterns: [Pattern; Color::COUNT],
}

/// The most castles that put the king on one square.
const MOST_PER_SQUARE: usize = 7;

/// For each square, the castles that have Black's king there, those of more pieces first. Most
/// positions are thus answered without testing any pattern.
static BY_KING: SquareTable<[Option<&Castle>; MOST_PER_SQUARE]> = {
    let mut table = SquareTable::new([[None::<&Castle>; MOST_PER_SQUARE]; Square::COUNT]);
    let mut index = 0;
    while index < CASTLES.len() {
        let castle = &CASTLES[index];
        let king =
            castle.patterns[0].pieces().pieces(PieceType::KING).lsb().expect("a castle has a king");
        let row = table.get_valid_mut(king);
        assert!(row[MOST_PER_SQUARE - 1].is_none(), "raise `MOST_PER_SQUARE`");
        let mut slot = MOST_PER_SQUARE - 1;
        while slot > 0 && !matches!(row[slot - 1], Some(other) if other.size() >= castle.size()) {
            row[slot] = row[slot - 1];
            slot -= 1;
        }
        row[slot] = Some(castle);
        index += 1;
    }
    table
};

impl Castle {
    const fn new(name: &'static str, japanese_name: &'static str, black: Pattern) -> Self {
        Self { name, japanese_name, patterns: [black, black.inverse()] }
    }

    /// The whole catalogue.
    #[must_use]
    pub fn all() -> &'static [Self] {
        &CASTLES
    }

    /// The castle that a side has built. Of several that match, it is the one of most pieces, and
    /// then the first in the catalogue.
    #[inline]
    #[must_use]
    pub fn of(position: &Position, color: Color) -> Option<&'static Self> {
        let king = position.king_square(color)?;
        let candidates = &BY_KING[if color == Color::BLACK { king } else { king.inverse() }];
        candidates
            .iter()
            .map_while(|&castle| castle)
            .find(|castle| castle.pattern(color).matches(position))
    }

    /// The English name.
    #[must_use]
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The Japanese name.
    #[must_use]
    pub const fn japanese_name(&self) -> &'static str {
        self.japanese_name
    }

    /// The shape, for one side.
    #[inline]
    pub const fn pattern(&self, color: Color) -> &Pattern {
        &self.patterns[color.to_index()]
    }

    const fn size(&self) -> u32 {
        self.patterns[0].squares().count()
    }
}

impl fmt::Display for Castle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Castle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Castle({self})")
    }
}
