use core::fmt;

use crate::values::{Color, File, Hand, Rank, Setup, Square};

impl Setup {
    /// The set-up as a BOD diagram, the board of a KIF file.
    #[must_use]
    pub fn bod(&self) -> impl fmt::Display + use<> {
        const BORDER: &str = "+---------------------------+";
        let setup = *self;
        fmt::from_fn(move |f| {
            writeln!(f, "後手の持駒：{}", kanji_hand(setup.hand(Color::WHITE)))?;
            writeln!(f, "  ９ ８ ７ ６ ５ ４ ３ ２ １\n{BORDER}")?;
            for rank in Rank::ALL {
                f.write_str("|")?;
                for file in File::ALL.into_iter().rev() {
                    match setup.board[Square::new(file, rank)] {
                        Some(piece) => {
                            write!(
                                f,
                                "{}{}",
                                [' ', 'v'][piece.color().to_index()],
                                piece.piece_type().kanji()
                            )?;
                        }
                        None => f.write_str(" ・")?,
                    }
                }
                writeln!(f, "|{rank:#}")?;
            }
            writeln!(f, "{BORDER}\n先手の持駒：{}", kanji_hand(setup.hand(Color::BLACK)))?;
            if setup.move_number > 1 {
                writeln!(f, "手数＝{}", setup.move_number - 1)?;
            }
            if setup.side_to_move == Color::WHITE {
                f.write_str("後手番\n")?;
            }
            Ok(())
        })
    }
}

/// A hand as BOD writes it: `飛　歩十二`, or `なし`.
fn kanji_hand(hand: Hand) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        if hand.is_empty() {
            return f.write_str("なし");
        }
        for (index, (piece_type, count)) in hand.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { "　" }, piece_type.kanji())?;
            let units =
                Rank::from_index(usize::from(count % 10).wrapping_sub(1)).map_or("", Rank::kanji);
            match count {
                1 => {}
                2..10 => f.write_str(units)?,
                10..20 => write!(f, "十{units}")?,
                _ => write!(f, "{count}")?,
            }
        }
        Ok(())
    })
}
