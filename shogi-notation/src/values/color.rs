use core::{fmt, ops::Not};

byte_values! {
    /// One of the two sides.
    #[doc(alias = "先手", alias = "後手")]
    pub struct Color(ColorRepr: u8) in [0..=1];
    BLACK = 0: "先手 or 下手, who starts at the bottom of a diagram.",
    WHITE = 1: "後手 or 上手, who starts at the top of a diagram.",
}

impl Color {
    /// The number of sides.
    pub const COUNT: usize = 2;

    /// The other side. `!color` is the same.
    #[inline]
    #[must_use]
    pub const fn flip(self) -> Self {
        match self {
            Self::BLACK => Self::WHITE,
            Self::WHITE => Self::BLACK,
        }
    }

    /// `Black` or `White`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::BLACK => "Black",
            Self::WHITE => "White",
        }
    }
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.flip()
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

debug_as_display!(Color);
