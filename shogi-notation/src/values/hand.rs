use core::{fmt, num::NonZeroU64};

use super::{Family, Padded, PieceType};
use crate::const_for;

/// The captured pieces that one side may drop.
///
/// It holds up to 127 of each type. Displays as in a diagram, `G 2P` or `-`, which `FromStr` reads.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
#[doc(alias = "持駒", alias = "持ち駒")]
pub struct Hand(u64); // One byte for each type, at its raw number. Bit 7 of each stays clear.

/// Bit 7 of every count, where a subtraction leaves its borrow.
const GUARDS: u64 = u64::from_ne_bytes([0x80; 8]);

/// Each type's lowest bit and greatest count in [`Hand::raw`].
const RAW_FIELDS: [(PieceType, u32, u8); 7] = [
    (PieceType::PAWN, 0, 31),
    (PieceType::LANCE, 8, 7),
    (PieceType::KNIGHT, 12, 7),
    (PieceType::SILVER, 16, 7),
    (PieceType::BISHOP, 20, 3),
    (PieceType::ROOK, 24, 3),
    (PieceType::GOLD, 28, 7),
];

/// The seven bits under each of these guards.
#[inline]
const fn counts_under(guards: u64) -> u64 {
    guards - (guards >> 7)
}

impl Hand {
    /// No pieces.
    pub const EMPTY: Self = Self(0);

    const MAX_COUNT: u8 = 127;

    /// How many pieces of this type the hand holds: 0 for a king or a promoted type.
    #[inline]
    #[must_use]
    pub const fn count(self, piece_type: PieceType) -> u8 {
        if piece_type.is_droppable() { (self.0 >> Self::shift(piece_type)) as u8 } else { 0 }
    }

    /// The hand with `count` more pieces of this type, or `None` for a king, a promoted type or a
    /// total above 127.
    #[inline]
    #[must_use]
    pub const fn with(self, piece_type: PieceType, count: u8) -> Option<Self> {
        self.with_count(piece_type, self.count(piece_type).saturating_add(count))
    }

    /// The hand with `count` fewer pieces of this type, or `None` if it holds too few or the type
    /// cannot be held.
    #[inline]
    #[must_use]
    pub const fn without(self, piece_type: PieceType, count: u8) -> Option<Self> {
        let left = Self(self.0.wrapping_sub(match Self::EMPTY.with_count(piece_type, count) {
            Some(taken) => taken.0,
            None => return None,
        }));
        if self.count(piece_type) >= count { Some(left) } else { None }
    }

    /// The hand with exactly `count` pieces of this type, or `None` for a king, a promoted type or a
    /// count above 127.
    #[inline]
    #[must_use]
    pub const fn with_count(self, piece_type: PieceType, count: u8) -> Option<Self> {
        if !piece_type.is_droppable() || count > Self::MAX_COUNT {
            return None;
        }
        Some(Self(self.0 ^ ((self.count(piece_type) ^ count) as u64) << Self::shift(piece_type)))
    }

    /// The larger count of each type.
    #[inline]
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(other.0 + self.saturating_sub(other).0)
    }

    /// The smaller count of each type.
    #[inline]
    #[must_use]
    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 - self.saturating_sub(other).0)
    }

    /// The pieces of both hands, up to 127 of a type.
    #[inline]
    #[must_use]
    pub const fn saturating_add(self, other: Self) -> Self {
        let sum = self.0 + other.0;
        Self((sum | counts_under(sum & GUARDS)) & !GUARDS)
    }

    /// The pieces that this hand holds beyond those of `other`.
    #[inline]
    #[must_use]
    pub const fn saturating_sub(self, other: Self) -> Self {
        let difference = (self.0 | GUARDS) - other.0;
        Self(difference & counts_under(difference & GUARDS))
    }

    /// Whether the hand holds nothing.
    #[inline]
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether this hand holds at least as many of every type as `other`.
    #[inline]
    #[must_use]
    #[doc(alias = "hand_is_equal_or_superior", alias = "優越")]
    pub const fn dominates(self, other: Self) -> bool {
        (self.0 | GUARDS).wrapping_sub(other.0) & GUARDS == GUARDS
    }

    /// The hand in YaneuraOu's 32 bits: the counts of P L N S B R G at bits 0, 8, 12, 16, 20, 24 and
    /// 28. Every hand of a position fits; a count too large for its field stops at the field's most.
    #[inline]
    #[must_use]
    pub const fn raw(self) -> u32 {
        const MOST: Hand = {
            let mut most = Hand::EMPTY;
            const_for!((piece_type, _, count) in RAW_FIELDS => {
                most = most.with(piece_type, count).unwrap();
            });
            most
        };
        let [_, pawn, lance, knight, silver, bishop, rook, gold] =
            self.intersection(MOST).0.to_le_bytes();
        u32::from_le_bytes([pawn, lance | knight << 4, silver | bishop << 4, rook | gold << 4])
    }

    /// The hand with these [`raw`](Self::raw) bits, or `None` if one lies outside the fields.
    #[inline]
    #[must_use]
    pub const fn from_raw(raw: u32) -> Option<Self> {
        let (mut counts, mut stray) = (0, raw);
        const_for!((piece_type, lowest, most) in RAW_FIELDS => {
            counts |= ((raw >> lowest) as u64 & most as u64) << Self::shift(piece_type);
            stray &= !((most as u32) << lowest);
        });
        if stray == 0 { Some(Self(counts)) } else { None }
    }

    /// The types held and their counts, from rook down to pawn.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = (PieceType, u8)> {
        let counts = PieceType::IN_HAND.map(|piece_type| (piece_type, self.count(piece_type)));
        counts.into_iter().filter(|&(_, count)| count > 0)
    }

    #[inline]
    const fn shift(piece_type: PieceType) -> usize {
        piece_type.to_index() * 8
    }
}

/// The types that a hand holds, from pawn up to gold, with no step for one that it lacks.
#[derive(Clone, Debug)]
pub struct HeldTypes(u64); // The guard of each.

impl HeldTypes {
    /// The types of this hand.
    #[inline]
    #[must_use]
    pub const fn of(hand: Hand) -> Self {
        Self(hand.0.wrapping_add(!GUARDS) & GUARDS)
    }

    /// All ones in the byte at each type's index, from the lowest byte.
    #[inline]
    #[must_use]
    pub const fn byte_mask(&self) -> u64 {
        self.0 | counts_under(self.0)
    }

    /// Those from a droppable type up.
    #[inline]
    #[must_use]
    pub const fn starting_at(self, piece_type: PieceType) -> Self {
        Self(self.0 & u64::MAX << Hand::shift(piece_type))
    }
}

impl Iterator for HeldTypes {
    type Item = PieceType;

    #[inline]
    fn next(&mut self) -> Option<PieceType> {
        let slot = NonZeroU64::new(self.0)?.trailing_zeros() as usize / 8;
        self.0 &= self.0 - 1;
        PieceType::from_index(slot)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        // A multiplication adds up the bytes in the top one.
        let count = ((self.0 >> 7).wrapping_mul(GUARDS >> 7) >> 56) as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for HeldTypes {}

/// What a move does to the mover's hand: it adds a piece, takes one or does nothing.
#[derive(Clone, Copy, Debug)]
pub struct HandChange(u64);

impl HandChange {
    /// Adds `count`, 1 or -1, to a family's count. That of kings and of no piece counts nothing.
    #[must_use]
    pub const fn new(family: Family, count: i64) -> Self {
        Self(((count as u64 & Hand::MAX_COUNT as u64) << (family.to_index() * 8)) & !0xff)
    }

    /// The hand after the change. A count wraps round rather than overflow.
    #[inline]
    #[must_use]
    pub const fn apply(self, hand: Hand) -> Hand {
        Hand((hand.0 + self.0) & !GUARDS)
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.pad("-");
        }
        let items = fmt::from_fn(|f| {
            for (index, (piece_type, count)) in self.iter().enumerate() {
                if index > 0 {
                    f.write_str(" ")?;
                }
                if count > 1 {
                    write!(f, "{count}")?;
                }
                write!(f, "{}", char::from(piece_type.letter()))?;
            }
            Ok(())
        });
        Padded(items).fmt(f)
    }
}

debug_as_display!(Hand);
