//! Bitboards as text.

use core::{fmt, str::FromStr};

use shogi_notation::{
    ParseError, Square,
    internal::{Area, read_square_set, write_grid},
};

use super::Bitboard;

impl FromStr for Bitboard {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read_square_set(text).map(Self::from_packed_bits)
    }
}

impl Bitboard {
    pub(crate) fn mark(self, square: Square) -> char {
        if self.contains(square) { 'X' } else { '.' }
    }
}

/// The squares with commas between: `7g, 2b`, and with `{:#}` as `7七, 2二`.
impl fmt::Display for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, square) in self.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { ", " })?;
            square.fmt(f)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !f.alternate() {
            return write!(f, "bb!({self:#})");
        }
        f.write_str("bb! {\n")?;
        write_grid(f, Area::BOARD, 2, |square| self.mark(square))?;
        f.write_str("}")
    }
}
