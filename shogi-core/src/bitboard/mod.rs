//! A set of squares in two 64-bit lanes.

mod iter;
mod masks;
mod ops;
mod ring;
mod shift;
mod text;

pub use iter::Squares;
pub(crate) use ring::Ring;
pub use shift::Direction;
use shogi_notation::{Color, File, Rank, Square, SquareTable, const_for};

/// A set of squares.
///
/// Files 1 to 7 are the low 63 bits of one `u64` and files 8 and 9 the low 18 bits of another, so no
/// file is split. The other bits are always zero.
///
/// `{:?}` prints a `bb!` list and `{:#?}` a `bb!` diagram, and both paste back into source. `{}` is
/// a list of USI squares. `FromStr` reads what [`bb!`] reads.
///
/// The operators run on SSE2 or NEON, and take a [`Square`] on either side. In a `const`, use
/// [`and`](Self::and), [`or`](Self::or), [`xor`](Self::xor) and [`and_not`](Self::and_not).
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
#[repr(C, align(16))]
#[must_use]
pub struct Bitboard {
    p: [u64; 2],
}

/// How many squares the low lane holds, which is the index of the high lane's first.
pub(crate) const LOW_SQUARES: u32 = 63;
const HIGH_SQUARES: u32 = Square::COUNT as u32 - LOW_SQUARES;

/// A load is quicker than choosing a lane and shifting. The sentinel's entry is empty.
static SINGLE: SquareTable<Bitboard, { Square::COUNT_WITH_NONE }> = {
    let mut table = [Bitboard::EMPTY; Square::COUNT_WITH_NONE];
    const_for!(square in Square::ALL => {
        table[square.to_index()] = Bitboard::from_packed_bits(1 << square.to_index());
    });
    SquareTable::new(table)
};

impl Bitboard {
    /// No squares.
    pub const EMPTY: Self = Self { p: [0; 2] };

    /// Just this square.
    #[inline]
    pub const fn from_square(square: Square) -> Self {
        *SINGLE.get_valid(square)
    }

    /// The set whose bit `n` is the square of index `n`. Bits above 80 are dropped.
    #[inline]
    pub const fn from_packed_bits(bits: u128) -> Self {
        let (low, high) = (bits as u64, (bits >> LOW_SQUARES) as u64);
        Self { p: [low & ((1 << LOW_SQUARES) - 1), high & ((1 << HIGH_SQUARES) - 1)] }
    }

    /// The set with bit `n` for the square of index `n`. It is safe to store: every release reads it
    /// the same way.
    #[inline]
    #[must_use]
    pub const fn packed_bits(self) -> u128 {
        self.p[0] as u128 | (self.p[1] as u128) << LOW_SQUARES
    }

    /// The set with these two lanes, the low one first. The unused bits are dropped.
    #[inline]
    pub const fn from_raw_bits(bits: u128) -> Self {
        Self { p: [bits as u64, (bits >> 64) as u64] }.and(Self::ALL_SQUARES)
    }

    /// The two lanes as they lie in memory: file 8 starts at bit 64, and bit 63 is zero.
    #[inline]
    #[must_use]
    pub const fn raw_bits(self) -> u128 {
        self.p[0] as u128 | (self.p[1] as u128) << 64
    }

    /// The two lanes: files 1 to 7, then files 8 and 9.
    #[inline]
    #[must_use]
    pub const fn parts(self) -> [u64; 2] {
        self.p
    }

    /// The set whose files are each the `field`th nine bits of a word.
    #[inline(always)]
    pub(crate) const fn from_files(words: &[u64; File::COUNT], field: usize) -> Self {
        const FILE: u64 = (1 << Rank::COUNT) - 1;
        let (mut p, mut file) = ([0; 2], 0);
        while file < File::COUNT {
            let (first, low) = (Rank::COUNT * file, LOW_SQUARES as usize);
            p[first / low] |= (words[file] >> (Rank::COUNT * field) & FILE) << (first % low);
            file += 1;
        }
        Self { p }
    }

    /// The byte of [`raw_bits`](Self::raw_bits) that holds the square of an index, and its mask there.
    pub(crate) const fn byte_and_bit_of(index: usize) -> (u8, u8) {
        let place = index as u32 / LOW_SQUARES * u64::BITS + index as u32 % LOW_SQUARES;
        ((place / u8::BITS) as u8, 1 << (place % u8::BITS))
    }

    /// The squares of this set whose bit is also in `lanes`.
    #[inline]
    pub(crate) const fn select(self, lanes: [u64; 2]) -> Self {
        self.and(Self { p: lanes })
    }

    /// Whether the set holds this square.
    #[inline]
    #[must_use]
    pub const fn contains(self, square: Square) -> bool {
        self.and(Self::from_square(square)).any()
    }

    /// Whether the set holds no square.
    #[inline]
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.p[0] | self.p[1] == 0
    }

    /// Whether the set holds some square.
    #[inline]
    #[must_use]
    pub const fn any(self) -> bool {
        !self.is_empty()
    }

    /// How many squares the set holds.
    #[inline]
    #[must_use]
    pub const fn count(self) -> u32 {
        self.p[0].count_ones() + self.p[1].count_ones()
    }

    /// Whether the set holds two squares or more. It needs no population count.
    #[inline]
    #[must_use]
    pub const fn more_than_one(self) -> bool {
        let bits = self.raw_bits();
        bits & bits.wrapping_sub(1) != 0
    }

    /// Adds a square.
    #[inline]
    pub const fn set(&mut self, square: Square) {
        *self = self.or(Self::from_square(square));
    }

    /// Removes a square.
    #[inline]
    pub const fn clear(&mut self, square: Square) {
        *self = self.and_not(Self::from_square(square));
    }

    /// The set after turning the board through 180 degrees.
    #[inline]
    pub const fn inverse(self) -> Self {
        /// Each file upside down. For the high lane's two that is quicker than reversing a whole word.
        static TURNED: [u16; 1 << Rank::COUNT] = {
            let (mut table, mut file) = ([0; _], 0);
            while file < table.len() {
                table[file] = (file as u16).reverse_bits() >> (u16::BITS as usize - Rank::COUNT);
                file += 1;
            }
            table
        };
        let [low, high] = self.p;
        let (file_8, file_9) =
            (high as usize % TURNED.len(), (high >> Rank::COUNT) as usize % TURNED.len());
        let (turned, high_squares) =
            (low.reverse_bits() >> (u64::BITS - LOW_SQUARES), Square::COUNT as u32 - LOW_SQUARES);
        let first_files = TURNED[file_9] as u64 | (TURNED[file_8] as u64) << Rank::COUNT;
        Self::ALL_SQUARES
            .select([turned << high_squares | first_files, turned >> (LOW_SQUARES - high_squares)])
    }

    /// A set that is drawn for Black, as it lies for this side.
    pub(crate) const fn seen_by(self, color: Color) -> Self {
        if matches!(color, Color::BLACK) { self } else { self.inverse() }
    }

    /// The set after mirroring the board left to right.
    #[inline]
    pub const fn horizontal_flip(self) -> Self {
        const FILE: u64 = bb!(1筋).p[0];
        let (mut p, mut first, low) = ([0; 2], 0, LOW_SQUARES as usize);
        while first < Square::COUNT {
            let mirrored = Square::COUNT - Rank::COUNT - first;
            p[mirrored / low] |= (self.p[first / low] >> (first % low) & FILE) << (mirrored % low);
            first += Rank::COUNT;
        }
        Self { p }
    }
}

impl From<Square> for Bitboard {
    #[inline]
    fn from(square: Square) -> Self {
        Self::from_square(square)
    }
}

impl From<Option<Square>> for Bitboard {
    #[inline]
    fn from(square: Option<Square>) -> Self {
        SINGLE[square]
    }
}
