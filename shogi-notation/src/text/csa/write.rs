use core::fmt;

use super::sign;
use crate::values::{Color, File, Rank, Setup, Square};

impl Setup {
    /// The set-up as a CSA position: nine rows, the hands and the turn. CSA has no move number.
    #[must_use]
    pub fn csa(&self) -> impl fmt::Display + use<> {
        let setup = *self;
        fmt::from_fn(move |f| {
            for rank in Rank::ALL {
                write!(f, "P{}", rank.to_index() + 1)?;
                for file in File::ALL.into_iter().rev() {
                    match setup.board[Square::new(file, rank)] {
                        Some(piece) => {
                            write!(f, "{}{}", sign(piece.color()), piece.piece_type().csa())?
                        }
                        None => f.write_str(" * ")?,
                    }
                }
                f.write_str("\n")?;
            }
            for color in Color::ALL.into_iter().filter(|&color| !setup.hand(color).is_empty()) {
                write!(f, "P{}", sign(color))?;
                for (piece_type, count) in setup.hand(color).iter() {
                    (0..count).try_for_each(|_| write!(f, "00{}", piece_type.csa()))?;
                }
                f.write_str("\n")?;
            }
            writeln!(f, "{}", sign(setup.side_to_move))
        })
    }
}
