//! What would be right: the second half of a message.

use core::fmt;

use super::{ErrorKind, Fault};
use crate::{
    text::moves::JapaneseMove,
    values::{Color, PieceType, Square},
};

/// The start of a word of the text, kept without a heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Word {
    bytes: [u8; 15],
    length: u8,
}

impl Word {
    pub fn new(word: &str) -> Self {
        let mut bytes = [0; 15];
        let length = word.floor_char_boundary(bytes.len());
        bytes[..length].copy_from_slice(&word.as_bytes()[..length]);
        Self { bytes, length: length as u8 }
    }

    fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..usize::from(self.length)]).unwrap_or_default()
    }

    /// The choice that shares the most letters with this word, if that is most of both.
    fn nearest(self, choices: &str) -> Option<&str> {
        let word = self.as_str();
        let shared = |a: &str, b: &str| {
            a.chars().filter(|c| b.contains(c.to_ascii_lowercase())).count() * 100
                / a.chars().count().max(1)
        };
        let words = choices.split('`').skip(1).step_by(2);
        let scored =
            words.map(|it| (shared(word, it) + shared(it.trim_end_matches(':'), word), it));
        let synonym = match word {
            "all" | "remaining" | "others" | "残り" | "全部" => "rest",
            "side" | "player" | "color" | "next" => "turn:",
            "ply" | "number" => "move:",
            "checkmate" | "tsumi" => "mate",
            _ => "",
        };
        let rated = scored.map(|(score, it)| (if it == synonym { 200 } else { score }, it));
        rated.filter(|it| it.0 > 120).min_by_key(|it| usize::MAX - it.0).map(|it| it.1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Advice {
    None,
    /// The whole word that stands where one of the quoted words of `ErrorKind::Expected` should.
    Word(Word),
    /// The move that was meant.
    Write(JapaneseMove),
    /// The first few legal destinations of the piece on a square, or of the one in hand.
    Reaches(PieceType, Option<Square>, [Option<Square>; 7]),
    /// A legal answer to the check that the side is in.
    Answer(JapaneseMove),
    /// The side has no piece of this type at all.
    Lacks(PieceType),
    NoLegalMove,
    /// The square that the king can go to.
    Flight(Square),
    /// The king can take the piece on this square.
    KingTakes(Square),
    /// The side that should be mated has no king.
    NoKing(Color),
    /// The game is 三枚落ち.
    OtherLance,
}

/// Writes `a, b and c`, or the like.
fn write_list<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    items: impl Iterator<Item = T> + Clone,
    last_joint: &str,
) -> fmt::Result {
    let count = items.clone().count();
    items.enumerate().try_for_each(|(index, item)| match index {
        0 => write!(f, "{item:#}"),
        _ => write!(f, "{}{item:#}", if index + 1 == count { last_joint } else { ", " }),
    })
}

pub(super) fn write_message(fault: &Fault, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if let Some(number) = fault.move_number {
        write!(f, "move {number}: ")?;
    }
    // In a line of play the move is underlined, so it need not be named.
    let in_line = fault.move_number.is_some();
    match (fault.kind, fault.advice) {
        (ErrorKind::Expected { expected, .. }, Advice::Word(word)) => {
            write!(f, "expected {expected}, found `{}`", word.as_str())?;
            return word.nearest(expected).map_or(Ok(()), |it| write!(f, "; did you mean `{it}`?"));
        }
        (ErrorKind::NotMate(_), Advice::Flight(to)) => {
            return write!(f, "not mate: the king escapes to {to:#}");
        }
        (ErrorKind::NotMate(_), Advice::KingTakes(to)) => {
            return write!(f, "not mate: the king escapes to {to:#} by a capture");
        }
        (_, Advice::NoKing(color)) => {
            let cells = ["`K` or `玉`", "`k` or `v玉`"][color.to_index()];
            return write!(f, "not mate: {color} has no king, which is drawn as {cells}");
        }
        (ErrorKind::NotMate(_), Advice::Answer(mv)) => {
            return write!(f, "not mate: {mv:#} answers the check");
        }
        (ErrorKind::AmbiguousMove(candidates), _) if in_line => {
            let spellings = candidates.spellings();
            let first = spellings.clone().next().ok_or(fmt::Error)?;
            let count = ["two", "three", "four", "five", "six"][spellings.clone().count() - 2];
            let bare = JapaneseMove { side: None, motion: None, ..first };
            write!(f, "{bare:#} fits {count} {}s: write ", first.piece_type)?;
            write_list(f, spellings, " or ")?;
        }
        (ErrorKind::NoSuchMove(piece_type, to), advice) if in_line => {
            let way = if matches!(advice, Advice::Write(_)) { " that way" } else { "" };
            write!(f, "no {piece_type} can reach {to:#}{way}")?;
        }
        (ErrorKind::IllegalMove(_, rule), _) if in_line => write!(f, "{rule}")?,
        (kind, _) => write!(f, "{kind}")?,
    }
    match fault.advice {
        Advice::Write(mv) => write!(f, "; write {mv:#}"),
        Advice::Reaches(piece_type, from, squares) => {
            match from {
                Some(from) if squares[0].is_none() => {
                    return write!(f, "; the {piece_type} on {from:#} cannot move");
                }
                Some(from) => write!(f, "; the {piece_type} on {from:#} reaches ")?,
                None => write!(f, "; a {piece_type} may be dropped on ")?,
            }
            let (shown, more) = squares.split_at(squares.len() - 1);
            let has_more = more[0].is_some();
            write_list(f, shown.iter().flatten(), if has_more { ", " } else { " and " })?;
            f.write_str(if has_more { " and more" } else { "" })
        }
        Advice::Answer(mv) => write!(f, "; the king is in check, which {mv:#} answers"),
        Advice::Lacks(piece_type) => write!(f, "; the side to move has no {piece_type} to play"),
        Advice::NoLegalMove => f.write_str("; the game is over, as there is no legal move"),
        Advice::OtherLance => f.write_str(
            "; programs differ on the lance that 三枚落ち removes: here it is that on 1一, and for \
             the one on 9一 the file needs a board",
        ),
        Advice::None
        | Advice::Word(_)
        | Advice::Flight(_)
        | Advice::KingTakes(_)
        | Advice::NoKing(_) => Ok(()),
    }
}
