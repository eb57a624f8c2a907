//! Bitboards as text.

use core::{fmt, str::FromStr};

use shogi_notation::text::{Area, read_square_set, write_grid};

use super::Bitboard;
use crate::{File, ParseError, Rank, Square};

impl FromStr for Bitboard {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read_square_set(text).map(Self::from_packed_bits)
    }
}

impl Bitboard {
    fn mark(self, square: Square) -> char {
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

/// Two boards and a third of their differences, for a failed assertion.
pub(crate) fn side_by_side(left: Bitboard, right: Bitboard) -> impl fmt::Display {
    const HEADER: &str = " 9 8 7 6 5 4 3 2 1   ";
    let difference = move |square| match (left.contains(square), right.contains(square)) {
        (true, false) => '<',
        (false, true) => '>',
        _ => '.',
    };
    fmt::from_fn(move |f| {
        writeln!(
            f,
            " {:21}{:21}difference\n{HEADER}{HEADER}{}",
            "left",
            "right",
            HEADER.trim_end()
        )?;
        for rank in Rank::ALL {
            let boards: [&dyn Fn(Square) -> char; 3] =
                [&|it| left.mark(it), &|it| right.mark(it), &difference];
            for mark in boards {
                for file in File::ALL.into_iter().rev() {
                    write!(f, " {}", mark(Square::new(file, rank)))?;
                }
                f.write_str("   ")?;
            }
            writeln!(f, "{rank:#}")?;
        }
        writeln!(f, "< only in left:  {:?}", left & !right)?;
        write!(f, "> only in right: {:?}", right & !left)
    })
}
