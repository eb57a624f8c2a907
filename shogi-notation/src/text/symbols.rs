//! The words that several notations share: coordinates, sides and pieces.

use core::str::FromStr;

use super::{
    error::{ErrorKind, Fault, ParseError},
    scanner::Scanner,
};
use crate::{
    const_for,
    values::{Color, File, Handicap, Piece, PieceType, Rank, Square},
};

/// A few symbols and their meanings, each in the slot of its remainder. Which symbol comes next cannot
/// be guessed, so looking one up must not branch on it.
pub(super) struct Lookup<T, const SLOTS: usize>([(u32, Option<T>); SLOTS]);

impl<T: Copy, const SLOTS: usize> Lookup<T, SLOTS> {
    pub const EMPTY: Self = Self([(0, None); SLOTS]);

    pub const fn insert(&mut self, symbol: u32, meaning: T) {
        let slot = &mut self.0[symbol as usize % SLOTS];
        assert!(slot.1.is_none(), "two symbols share a slot; choose another number of slots");
        *slot = (symbol, Some(meaning));
    }

    #[inline(always)]
    pub fn get(&self, symbol: u32) -> Option<T> {
        let (known, meaning) = self.0[symbol as usize % SLOTS];
        meaning.filter(|_| known == symbol)
    }
}

/// The value of a kanji from `一` to `九`.
#[inline]
pub(super) fn kanji_digit(c: char) -> Option<u8> {
    static DIGITS: Lookup<u8, 22> = {
        let (mut digits, mut value) = (Lookup::EMPTY, 0);
        const_for!(digit in ['一', '二', '三', '四', '五', '六', '七', '八', '九'] => {
            value += 1;
            digits.insert(digit as u32, value);
        });
        digits
    };
    DIGITS.get(c.into())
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

#[inline]
fn type_from_kanji(c: char) -> Option<PieceType> {
    static TYPES: Lookup<PieceType, 49> = {
        let mut types = Lookup::EMPTY;
        const_for!(piece_type in PieceType::ALL => { types.insert(piece_type.kanji() as u32, piece_type); });
        types.insert('王' as u32, PieceType::KING);
        types.insert('竜' as u32, PieceType::DRAGON);
        types
    };
    TYPES.get(c.into())
}

impl Scanner<'_> {
    /// Reads a square: `55`, `5五` or `5e`.
    #[inline]
    pub(super) fn square(&mut self) -> Result<Square, Fault> {
        self.try_square().ok_or_else(|| self.no_square())
    }

    #[inline]
    pub(super) fn try_square(&mut self) -> Option<Square> {
        self.attempt(|ahead| {
            Some(Square::new(File::from_index(ahead.take(coordinate)?)?, ahead.take(rank)?))
        })
    }

    /// Reads the word for a side, in a game or in a mate problem.
    pub(super) fn side_word(&mut self) -> Option<Color> {
        const WORDS: [[&str; 6]; Color::COUNT] = [
            ["先手", "下手", "攻方", "詰方", "black", "sente"],
            ["後手", "上手", "玉方", "受方", "white", "gote"],
        ];
        self.eat_any(Color::ALL.into_iter().flat_map(|it| WORDS[it.to_index()].map(|w| (it, w))))
    }

    /// Reads a square that no other coordinate follows, so that `510` is not taken for `51`.
    pub(super) fn lone_square(&mut self) -> Result<Square, Fault> {
        let before = *self;
        let square = self.square()?;
        if self.peek_raw().is_some_and(is_numeral) { Err(before.no_square()) } else { Ok(square) }
    }

    #[cold]
    pub(super) fn no_square(mut self) -> Fault {
        let start = { self }.start();
        if self.take(|c| is_numeral(c).then_some(())).is_none() {
            return self.expected("a square such as `5五`, `55` or `7g`");
        }
        if !self.peek().is_some_and(|c| is_numeral(c) || c.is_ascii_lowercase()) {
            return self.expected("a rank after the file: 一 to 九, 1 to 9 or a to i");
        }
        while self.take(|c| is_numeral(c).then_some(())).is_some() {}
        self.take(|c| c.is_ascii_lowercase().then_some(()));
        self.error_from(start, ErrorKind::OffTheBoard)
    }

    /// Reads a piece type in Japanese, such as `歩`, `全` or `成銀`.
    #[inline]
    pub(super) fn kanji_piece_type(&mut self) -> Result<Option<PieceType>, Fault> {
        let mut before = *self;
        match self.attempt(|ahead| Some((ahead.eat('成'), ahead.take(type_from_kanji)?))) {
            Some((true, piece_type)) => self.promote(piece_type, before.start()).map(Some),
            plain => Ok(plain.map(|(_, piece_type)| piece_type)),
        }
    }

    /// Reads a piece in SFEN letters, such as `P` or `+b`.
    #[inline]
    pub(super) fn letter_piece(&mut self) -> Result<Option<Piece>, Fault> {
        let start = { *self }.start();
        let letter = |c| Piece::from_letter(u8::try_from(c).ok()?);
        match self.attempt(|ahead| Some((ahead.eat('+'), ahead.take(letter)?))) {
            Some((true, piece)) => {
                Ok(Some(Piece::new(piece.color(), self.promote(piece.piece_type(), start)?)))
            }
            plain => Ok(plain.map(|(_, piece)| piece)),
        }
    }

    /// Reads a piece in a diagram: SFEN letters, or kanji with `v` for White.
    pub(super) fn piece(&mut self) -> Result<Option<Piece>, Fault> {
        let start = { *self }.start();
        if self.eat('^') {
            return Err(self.error_from(start, ErrorKind::CaretMark));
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
    pub(super) fn board_cell(&mut self) -> Result<Option<Option<Piece>>, Fault> {
        if self.take(|c| matches!(c, '.' | '・' | '･').then_some(())).is_some() {
            return Ok(Some(None));
        }
        Ok(self.piece()?.map(Some))
    }

    fn promote(&self, piece_type: PieceType, start: usize) -> Result<PieceType, Fault> {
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

/// Reads `Black`, `b`, `sente`, `先手`, `下手`, `▲` or `+`, and White's words likewise.
impl FromStr for Color {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Scanner::read_whole(text, |scanner| {
            let names = Self::ALL.map(|it| (it, it.name()));
            (scanner.side_word())
                .or_else(|| scanner.eat_any(names))
                .or_else(|| scanner.eat_any([(Self::BLACK, "b"), (Self::WHITE, "w")]))
                .or_else(|| scanner.color_mark().or_else(|| scanner.csa_color()))
                .ok_or_else(|| scanner.unknown_word("`black` or `white`"))
        })
    }
}

/// Reads a cell of a diagram: `P`, `+b`, `歩` or `v馬`.
impl FromStr for Piece {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Scanner::read_whole(text, |scanner| {
            scanner.piece()?.ok_or_else(|| scanner.expected("a piece such as `P`, `+p` or `v歩`"))
        })
    }
}

/// Reads the English name, the CSA code, or any spelling of a [`Piece`].
impl FromStr for PieceType {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let name = text.trim();
        match Self::ALL
            .into_iter()
            .find(|it| it.name().eq_ignore_ascii_case(name) || it.csa() == name)
        {
            Some(piece_type) => Ok(piece_type),
            None => text.parse().map(Piece::piece_type),
        }
    }
}

impl FromStr for Handicap {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Scanner::read_whole(text, |scanner| {
            let whole = *scanner;
            let handicap = scanner.line().and_then(|name| Self::from_name(name.rest()));
            handicap.ok_or_else(|| whole.unknown_word("a handicap such as `平手` or `二枚落ち`"))
        })
    }
}
