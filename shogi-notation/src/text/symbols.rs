//! The words that several notations share: coordinates, pieces and hands.

use core::str::FromStr;

use super::Scanner;
use crate::{Color, ErrorKind, File, ParseError, Piece, PieceType, Rank, Square, const_for};

/// The value of a kanji from `一` to `九`.
#[inline]
pub(super) fn kanji_digit(c: char) -> Option<u8> {
    let digits = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
    digits.into_iter().zip(1..).find_map(|(digit, value)| (digit == c).then_some(value))
}

/// The number from 1 to 9 that a digit or a kanji stands for, less one.
#[inline]
pub(super) fn coordinate(c: char) -> Option<usize> {
    match c {
        '1'..='9' => Some(c as usize - '1' as usize),
        _ => kanji_digit(c).map(|digit| usize::from(digit) - 1),
    }
}

fn is_numeral(c: char) -> bool {
    matches!(c, '0' | '〇' | '十') || coordinate(c).is_some()
}

/// The rank that a digit, a kanji or a letter stands for.
#[inline]
pub(super) fn rank(c: char) -> Option<Rank> {
    Rank::from_index(match c {
        'a'..='i' => c as usize - 'a' as usize,
        _ => coordinate(c)?,
    })
}

/// The piece that an SFEN letter stands for.
#[inline]
pub(crate) const fn piece_from_letter(letter: u8) -> Option<Piece> {
    const PIECES: [Option<Piece>; 256] = {
        let mut pieces = [None; 256];
        const_for!(piece in Piece::ALL => {
            if !piece.piece_type().is_promoted() {
                pieces[piece.letter() as usize] = Some(piece);
            }
        });
        pieces
    };
    PIECES[letter as usize]
}

#[inline]
fn type_from_kanji(c: char) -> Option<PieceType> {
    match c {
        '王' => Some(PieceType::KING),
        '竜' => Some(PieceType::DRAGON),
        _ => PieceType::ALL.into_iter().find(|piece_type| piece_type.kanji() == c),
    }
}

impl Scanner<'_> {
    /// Reads a square: `55`, `5五` or `5e`.
    #[inline]
    pub(super) fn square(&mut self) -> Result<Square, ParseError> {
        let square = self.attempt(|ahead| {
            Some(Square::new(File::from_index(ahead.take(coordinate)?)?, ahead.take(rank)?))
        });
        square.ok_or_else(|| self.no_square())
    }

    /// Reads a square that no other coordinate follows, so that `510` is not taken for `51`.
    pub(super) fn lone_square(&mut self) -> Result<Square, ParseError> {
        let before = *self;
        let square = self.square()?;
        if self.peek_raw().is_some_and(is_numeral) { Err(before.no_square()) } else { Ok(square) }
    }

    #[cold]
    fn no_square(mut self) -> ParseError {
        let start = { self }.start();
        if self.take(|c| is_numeral(c).then_some(())).is_none() {
            return self.expected("a square such as `5五`, `55` or `7g`");
        }
        if !self.peek().is_some_and(|c| is_numeral(c) || c.is_ascii_lowercase()) {
            return self.expected("a rank after the file: 一 to 九, 1 to 9 or a to i");
        }
        while self.take(|c| is_numeral(c).then_some(())).is_some() {}
        self.take(|c| c.is_ascii_lowercase().then_some(()));
        let rule =
            "this square is off the board; files run from 1 to 9, and ranks from 一 to 九 (a to i)";
        self.malformed(start, rule)
    }

    /// Reads a piece type in Japanese, such as `歩`, `全` or `成銀`.
    #[inline]
    pub(super) fn kanji_piece_type(&mut self) -> Result<Option<PieceType>, ParseError> {
        let start = { *self }.start();
        match self.attempt(|ahead| Some((ahead.eat('成'), ahead.take(type_from_kanji)?))) {
            Some((true, piece_type)) => self.promote(piece_type, start).map(Some),
            plain => Ok(plain.map(|(_, piece_type)| piece_type)),
        }
    }

    /// Reads a piece in SFEN letters, such as `P` or `+b`.
    #[inline]
    pub(super) fn letter_piece(&mut self) -> Result<Option<Piece>, ParseError> {
        let start = { *self }.start();
        let letter = |c| piece_from_letter(u8::try_from(c).ok()?);
        match self.attempt(|ahead| Some((ahead.eat('+'), ahead.take(letter)?))) {
            Some((true, piece)) => {
                Ok(Some(Piece::new(piece.color(), self.promote(piece.piece_type(), start)?)))
            }
            plain => Ok(plain.map(|(_, piece)| piece)),
        }
    }

    /// Reads a piece in a diagram: SFEN letters, or kanji with `v` for White.
    pub(super) fn piece(&mut self) -> Result<Option<Piece>, ParseError> {
        let start = { *self }.start();
        if self.eat('^') {
            let rule = "`^` marks White in some programs and Black in others; write `v` before \
                        White's pieces and nothing before Black's";
            return Err(self.malformed(start, rule));
        }
        let mut ahead = *self;
        let color = if ahead.eat('v') || ahead.eat('V') { Color::WHITE } else { Color::BLACK };
        match ahead.kanji_piece_type()? {
            Some(piece_type) => {
                *self = ahead;
                Ok(Some(Piece::new(color, piece_type)))
            }
            None => self.letter_piece(),
        }
    }

    /// Reads a cell of a position: a piece, or a dot for an empty square.
    pub(super) fn board_cell(&mut self) -> Result<Option<Option<Piece>>, ParseError> {
        if self.take(|c| matches!(c, '.' | '・' | '･').then_some(())).is_some() {
            return Ok(Some(None));
        }
        Ok(self.piece()?.map(Some))
    }

    /// Reads one item of a hand, `2P`, `歩二` or `歩2`, whatever its letter's case.
    pub(super) fn hand_item(&mut self) -> Result<Option<(PieceType, u32)>, ParseError> {
        if let Some(piece_type) = self.kanji_piece_type()? {
            let tens = if self.eat('十') { 10 } else { 0 };
            let mut count = tens + u32::from(self.take(kanji_digit).unwrap_or(0));
            if count == 0 {
                // In `金 2P` the number belongs to the letter.
                let mut ahead = *self;
                let number = ahead.number()?;
                let before_letter = ahead.peek_raw().is_some_and(|c| c.is_ascii_alphabetic());
                count = if number.is_some() && !before_letter { self.number()? } else { None }
                    .unwrap_or(1);
            }
            return Ok(Some((piece_type, count)));
        }
        let count = self.number()?;
        match self.letter_piece()? {
            Some(piece) => Ok(Some((piece.piece_type(), count.unwrap_or(1)))),
            None if count.is_some() => Err(self.expected("a piece's letter after the count")),
            None => Ok(None),
        }
    }

    fn promote(&self, piece_type: PieceType, start: usize) -> Result<PieceType, ParseError> {
        piece_type
            .promoted()
            .ok_or_else(|| self.error_from(start, ErrorKind::CannotPromote(piece_type)))
    }
}

impl FromStr for Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Scanner::read_whole(text, |scanner| {
            scanner.enter_macro_call("sq");
            scanner.lone_square()
        })
    }
}
