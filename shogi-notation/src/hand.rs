use core::fmt;

use crate::PieceType;

/// The captured pieces that one side may drop.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Hand(u64); // One byte for each type, at its raw number. Bit 7 of each stays clear.

/// Bit 7 of every count, where a subtraction leaves its borrow.
const GUARDS: u64 = u64::from_ne_bytes([0x80; 8]);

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
        if piece_type.is_droppable()
            && count <= Self::MAX_COUNT.saturating_sub(self.count(piece_type))
        {
            Some(Self(self.0 + ((count as u64) << Self::shift(piece_type))))
        } else {
            None
        }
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
    pub const fn dominates(self, other: Self) -> bool {
        (self.0 | GUARDS).wrapping_sub(other.0) & GUARDS == GUARDS
    }

    /// The types held and their counts, from rook down to pawn.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = (PieceType, u8)> {
        let counts = PieceType::IN_HAND.map(|piece_type| (piece_type, self.count(piece_type)));
        counts.into_iter().filter(|&(_, count)| count > 0)
    }

    /// The types held, from lance up to gold: the move generator's loop.
    #[doc(hidden)]
    #[inline]
    pub fn types_but_pawn(self) -> impl Iterator<Item = PieceType> {
        let mut held =
            self.held() >> Self::shift(PieceType::LANCE) << Self::shift(PieceType::LANCE);
        core::iter::from_fn(move || {
            let piece_type = PieceType::from_index(
                core::num::NonZeroU64::new(held)?.trailing_zeros() as usize / 8,
            )?;
            held &= held - 1;
            Some(piece_type)
        })
    }

    /// The hand with `change` added to the count of the type whose raw number is `slot`. Slot 0
    /// counts nothing, so a move need not branch on whether it captures.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub const fn adjusted(self, slot: usize, change: i64) -> Self {
        Self(self.0.wrapping_add_signed(change << (slot % 8 * 8)) & !0xff)
    }

    /// Bit 0 of each count that is not zero.
    #[inline]
    const fn held(self) -> u64 {
        (self.0.wrapping_add(!GUARDS) & GUARDS) >> 7
    }

    #[inline]
    const fn shift(piece_type: PieceType) -> usize {
        piece_type.to_index() * 8
    }
}

/// As in a diagram: `G 2P`, or `-` for an empty hand.
impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("-");
        }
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
    }
}

debug_as_display!(Hand);
