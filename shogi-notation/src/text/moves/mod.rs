//! A move as it is written in any notation, and which move that is.

mod advice;
mod japanese;
mod meaning;

use core::{fmt, str::FromStr};

pub(crate) use advice::advise;
pub use japanese::{Action, JapaneseMove, Motion, Side};
pub use meaning::{MoveStyle, parse_move, resolve, spell};

use super::{
    csa::sign,
    error::{ErrorKind, Fault, ParseError},
    scanner::Scanner,
    symbols::coordinate,
};
use crate::{
    rules::{IllegalMove, could_occur},
    values::{Color, Move, Padded, Piece, PieceType, Square},
};

/// A written move. Each form displays as it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveText {
    /// `7g7f`, `8h2b+` or `P*5e`, with any spelling of the squares.
    Usi(Move),
    /// `+7776FU`.
    Csa {
        /// Who moves.
        color: Color,
        /// The origin, or `None` for a drop.
        from: Option<Square>,
        /// The destination.
        to: Square,
        /// The piece after the move.
        piece_type: PieceType,
    },
    /// `７六歩(77)` or `▲５八金右`.
    Japanese(JapaneseMove),
}

/// Whether a CSA move such as `+7776FU` comes next.
pub(super) fn at_csa_move(mut ahead: Scanner<'_>) -> bool {
    ahead.csa_color().is_some()
        && (0..4).all(|_| ahead.digit().is_some())
        && ahead.peek_raw().is_some_and(|c| c.is_ascii_uppercase())
}

/// Whether a move such as `7g7f`, `P*5e` or `+7776FU` comes next.
pub(super) fn at_latin_move(before: Scanner<'_>) -> bool {
    let mut ahead = before;
    let mut usi_square = || ahead.digit().and(ahead.take(|c| matches!(c, 'a'..='i').then_some(())));
    let is_board_move = usi_square().and_then(|()| usi_square()).is_some();
    let mut ahead = before;
    is_board_move
        || ahead.take(|c| c.is_ascii_uppercase().then_some(())).is_some()
            && ahead.eat('*')
            && ahead.try_square().is_some()
        || at_csa_move(before)
}

/// Whether a move plainly comes next: not `7776`, which could be any number.
#[inline]
pub(super) fn at_move(before: Scanner<'_>) -> bool {
    let mut ahead = before;
    ahead.color_mark();
    let has_destination = ahead.try_square().is_some() | ahead.eat('同');
    let has_piece = matches!(ahead.kanji_piece_type(), Ok(Some(_)));
    has_piece && (has_destination || ahead.eat('*')) || at_latin_move(before)
}

impl MoveText {
    /// Reads a move in any notation.
    #[inline]
    pub(crate) fn read(scanner: &mut Scanner<'_>) -> Result<Self, Fault> {
        let mut ahead = *scanner;
        let is_japanese = match ahead.try_square() {
            Some(_) => ahead.peek().is_some_and(|c| !c.is_ascii() && coordinate(c).is_none()),
            None => ahead.eat('同') || ahead.color_mark().is_some(),
        };
        if is_japanese {
            return JapaneseMove::read(scanner).map(Self::Japanese);
        }
        match scanner.peek() {
            None => Err(scanner.expected("a move such as `7g7f`, `8h2b+` or `G*5二`")),
            Some('+' | '-') if ahead.csa_color().is_some() && ahead.digit().is_some() => {
                Self::read_csa(scanner)
            }
            _ => Self::read_usi(scanner).map(Self::Usi),
        }
    }

    /// Reads a move in USI form.
    #[inline]
    fn read_usi(scanner: &mut Scanner<'_>) -> Result<Move, Fault> {
        let start = scanner.start();
        let Some(from) = scanner.try_square() else { return Self::read_drop(scanner, start) };
        let to = scanner.square()?;
        let promotes = scanner.peek() == Some('+') && !at_csa_move(*scanner) && scanner.eat('+');
        Move::new(from, to, promotes)
            .ok_or_else(|| scanner.error_from(start, ErrorKind::GoesNowhere))
    }

    fn read_drop(scanner: &mut Scanner<'_>, start: usize) -> Result<Move, Fault> {
        if ["pass", "null", "0000", "パス"].iter().any(|word| scanner.eat_str(word)) {
            return Err(scanner.error_from(start, ErrorKind::Pass));
        }
        let before = *scanner;
        let piece = match scanner.kanji_piece_type()? {
            Some(piece_type) => Some(Piece::new(Color::BLACK, piece_type)),
            None => scanner.letter_piece()?,
        };
        let Some(piece) = piece.filter(|_| scanner.eat('*')) else {
            return Err(match before.peek() {
                Some('0'..='9') => before.no_square(),
                _ => before
                    .expected("a move such as `7g7f`, `7六歩` or `G*5二`, or `mate` or `resign`"),
            });
        };
        let to = scanner.square()?;
        if piece.color() == Color::WHITE {
            return Err(scanner.error_from(start, ErrorKind::LowerCaseDrop));
        } else if !at_csa_move(*scanner) && scanner.eat('+') {
            return Err(scanner.error_from(start, ErrorKind::PromotingDrop));
        }
        new_move(None, to, piece.piece_type(), false).map_err(|it| scanner.error_from(start, it))
    }

    /// Reads a move in CSA form.
    #[inline]
    pub(crate) fn read_csa(scanner: &mut Scanner<'_>) -> Result<Self, Fault> {
        let color =
            scanner.csa_color().ok_or_else(|| scanner.expected("a move such as `+7776FU`"))?;
        let (from, to) = (scanner.csa_square()?, scanner.square()?);
        Ok(Self::Csa { color, from, to, piece_type: scanner.csa_piece_type()? })
    }

    /// The same text with `打`.
    #[must_use]
    pub fn as_drop(self) -> Self {
        match self {
            Self::Japanese(written) => {
                Self::Japanese(JapaneseMove { action: Some(Action::Drop), ..written })
            }
            other => other,
        }
    }

    /// The move, if the text leaves nothing for a position to decide.
    fn standalone(self) -> Result<Move, ErrorKind> {
        match self {
            Self::Usi(mv) => Ok(mv),
            Self::Csa { from: None, to, piece_type, .. } => new_move(None, to, piece_type, false),
            Self::Japanese(JapaneseMove { to: Some(to), piece_type, action, from, .. })
                if from.is_some() || action == Some(Action::Drop) =>
            {
                let promotes = action == Some(Action::Promote);
                if promotes && piece_type.promoted().is_none() {
                    return Err(ErrorKind::CannotPromote(piece_type));
                }
                new_move(from, to, piece_type, promotes)
            }
            _ => Err(ErrorKind::NeedsPosition),
        }
    }

    /// The move, if it needs no position and some piece that fits the text could make it in some game.
    fn possible(self) -> Result<Move, ErrorKind> {
        let mv = self.standalone()?;
        let (color, piece_type) = match self {
            Self::Usi(_) => (None, mv.dropped()),
            Self::Csa { color, piece_type, .. } => (Some(color), Some(piece_type)),
            Self::Japanese(written) => (written.color, Some(written.piece_type)),
        };
        let fitting = Piece::ALL.into_iter().filter(|piece| {
            color.is_none_or(|it| it == piece.color())
                && piece_type.is_none_or(|it| it == piece.piece_type())
        });
        let how_far_off = |verdict: &Result<(), IllegalMove>| match verdict {
            Ok(()) => 0,
            Err(IllegalMove::OutsidePromotionZone) => 1,
            Err(IllegalMove::Unreachable(_)) => 3,
            Err(_) => 2,
        };
        match (fitting.map(|piece| could_occur(piece, mv)).min_by_key(how_far_off), mv.from()) {
            (Some(Err(IllegalMove::Unreachable(_))), Some(from)) if piece_type.is_none() => {
                Err(ErrorKind::ImpossibleMove(from, mv.to()))
            }
            (Some(Err(rule)), _) => Err(ErrorKind::IllegalMove(mv, rule)),
            _ => Ok(mv),
        }
    }

    fn read_alone(
        text: &str,
        meaning: fn(Self) -> Result<Move, ErrorKind>,
    ) -> Result<Move, ParseError> {
        Scanner::read_whole(text, |scanner| {
            scanner.enter_macro_call("mv");
            let start = { *scanner }.start();
            meaning(Self::read(scanner)?).map_err(|kind| scanner.error_from(start, kind))
        })
    }

    /// Reads what `mv!` takes: as `Move::from_str`, but only a move that some game could contain.
    ///
    /// # Errors
    ///
    /// If the text is no such move.
    pub fn parse_possible(text: &str) -> Result<Move, ParseError> {
        Self::read_alone(text, Self::possible)
    }

    /// Reads a text that is one move in any notation.
    ///
    /// # Errors
    ///
    /// If it is not.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Scanner::read_whole(text, Self::read)
    }

    /// Writes the text. A record's writer calls this on a `String`, which is quicker than `Display`.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    #[inline]
    pub fn write_to(self, out: &mut impl fmt::Write) -> fmt::Result {
        match self {
            Self::Usi(mv) => write!(out, "{mv}"),
            Self::Japanese(mv) => mv.write_to(out),
            Self::Csa { color, from, to, piece_type } => {
                out.write_char(sign(color))?;
                write_digits(out, from)?;
                write_digits(out, Some(to))?;
                out.write_str(piece_type.csa())
            }
        }
    }
}

/// Writes a square as `77`, and the hand as `00`.
#[inline]
fn write_digits(out: &mut impl fmt::Write, square: Option<Square>) -> fmt::Result {
    let digits = square.map_or([0; 2], |it| [it.file().raw() + 1, it.rank().raw() + 1]);
    digits.into_iter().try_for_each(|digit| out.write_char(char::from(b'0' + digit as u8)))
}

/// A move from `from`, or without that a drop of `piece_type`.
#[inline]
fn new_move(
    from: Option<Square>,
    to: Square,
    piece_type: PieceType,
    promotes: bool,
) -> Result<Move, ErrorKind> {
    match from {
        Some(from) => Move::new(from, to, promotes).ok_or(ErrorKind::GoesNowhere),
        None => Move::new_drop(piece_type, to).ok_or(ErrorKind::NotDroppable(piece_type)),
    }
}

impl fmt::Display for MoveText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Japanese(mv) if f.alternate() => mv.fmt(f),
            _ => Padded(fmt::from_fn(|f| self.write_to(f))).fmt(f),
        }
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        MoveText::read_alone(text, MoveText::standalone)
    }
}
