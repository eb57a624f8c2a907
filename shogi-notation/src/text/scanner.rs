use super::MAX_TEXT_BYTES;
use crate::{ErrorKind, ParseError};

/// A range of bytes in the text being read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// The bytes from `start` up to `end`, which are below [`MAX_TEXT_BYTES`].
    #[inline]
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// From the start of this span to the end of `last`.
    pub(crate) fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    /// An error here, in `text`.
    #[cold]
    pub(crate) fn error(self, kind: ErrorKind, text: &str) -> ParseError {
        ParseError::new(kind, self.start as usize..self.end as usize, text)
    }
}

/// A cursor over part of a text that skips spaces and reads full-width forms as ASCII. To look
/// ahead, copy it.
#[derive(Clone, Copy, Debug)]
pub struct Scanner<'a> {
    text: &'a str,
    at: usize,
    end: usize,
}

/// Whether a character means nothing. Files also carry BOMs, zero-width spaces and DOS's end mark.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The ASCII character for a full-width one.
pub(super) fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        _ => c,
    }
}

/// The character at an offset, and its length. It is kept out of line for the sake of ASCII.
fn first_symbol(text: &str, at: usize) -> Option<(char, usize)> {
    text[at..].chars().next().map(|c| (narrow(c), c.len_utf8()))
}

impl<'a> Scanner<'a> {
    /// A scanner over the whole of `text`, unless it is too long.
    #[inline]
    pub fn new(text: &'a str) -> Result<Self, ParseError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(ParseError::new(ErrorKind::TextTooLong, 0..0, text));
        }
        Ok(Self { text, at: 0, end: text.len() })
    }

    /// Runs `read` on the whole of `text`, which must hold nothing else.
    pub fn read_whole<T>(
        text: &'a str,
        read: impl FnOnce(&mut Self) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        let mut scanner = Self::new(text)?;
        let value = read(&mut scanner)?;
        scanner.finish().map(|()| value)
    }

    /// The whole text, read or not.
    #[must_use]
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// What has not been read.
    #[inline]
    #[must_use]
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..self.end]
    }

    /// The offset of the next byte.
    #[inline]
    #[must_use]
    pub fn offset(&self) -> usize {
        self.at
    }

    /// Goes to the character at an offset.
    #[inline]
    pub(super) fn seek(&mut self, offset: usize) {
        self.at = offset;
    }

    /// The next character, space or not, and its length.
    #[inline(always)]
    fn current(&self) -> Option<(char, usize)> {
        if self.at >= self.end {
            return None;
        }
        match self.text.as_bytes()[self.at] {
            byte @ ..0x80 => Some((byte as char, 1)),
            _ => first_symbol(self.text, self.at),
        }
    }

    /// The next character, space or not.
    #[inline]
    #[must_use]
    pub fn peek_raw(&self) -> Option<char> {
        self.current().map(|(c, _)| c)
    }

    /// Reads the next character, space or not.
    #[inline]
    pub fn next_raw(&mut self) -> Option<char> {
        let (c, length) = self.current()?;
        self.at += length;
        Some(c)
    }

    /// Skips spaces, and tells whether a line ended among them.
    #[inline]
    pub fn skip_space(&mut self) -> bool {
        let mut line_ended = false;
        while let Some((c, length)) = self.current() {
            match c {
                '!'..='~' => break,
                '\n' | '\r' => line_ended = true,
                _ if c == ' ' || is_space(c) => {}
                _ => break,
            }
            self.at += length;
        }
        line_ended
    }

    /// Skips spaces and returns the offset of the next symbol.
    #[inline]
    pub fn start(&mut self) -> usize {
        self.skip_space();
        self.at
    }

    /// The next symbol, without reading it or the spaces before it.
    #[inline]
    #[must_use]
    pub fn peek(&self) -> Option<char> {
        { *self }.take(Some)
    }

    /// Reads the next symbol if `convert` accepts it. Otherwise nothing is read, spaces included.
    #[inline(always)]
    pub fn take<T>(&mut self, convert: impl FnOnce(char) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        ahead.skip_space();
        let (c, length) = ahead.current()?;
        let value = convert(c)?;
        self.at = ahead.at + length;
        Some(value)
    }

    /// Runs `read`, and goes back if it finds nothing.
    #[inline]
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = read(&mut ahead)?;
        *self = ahead;
        Some(value)
    }

    /// Reads `symbol` if it comes next.
    #[inline]
    pub fn eat(&mut self, symbol: char) -> bool {
        self.take(|c| (c == symbol).then_some(())).is_some()
    }

    /// Reads the symbols of `word` if they all come next.
    #[inline]
    pub fn eat_str(&mut self, word: &str) -> bool {
        self.attempt(|ahead| word.chars().all(|c| ahead.eat(c)).then_some(())).is_some()
    }

    /// Whether the symbols of `word` come next.
    #[inline]
    #[must_use]
    pub fn starts_with(&self, word: &str) -> bool {
        { *self }.eat_str(word)
    }

    /// Reads `symbol`, which the error calls `expected`.
    pub fn expect(&mut self, symbol: char, expected: &'static str) -> Result<(), ParseError> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(expected)) }
    }

    /// Reads one decimal digit.
    #[inline]
    pub fn digit(&mut self) -> Option<u8> {
        self.take(|c| c.to_digit(10)).map(|digit| digit as u8)
    }

    /// Reads a run of decimal digits, if one comes next.
    #[inline]
    pub fn number(&mut self) -> Result<Option<u32>, ParseError> {
        let start = { *self }.start();
        let Some(mut number) = self.digit().map(u32::from) else { return Ok(None) };
        while let Some((c @ '0'..='9', length)) = self.current() {
            self.at += length;
            number = (number.checked_mul(10))
                .and_then(|tens| tens.checked_add(c as u32 - '0' as u32))
                .ok_or_else(|| self.malformed(start, "this number is too large"))?;
        }
        Ok(Some(number))
    }

    /// Splits off the next `bytes` bytes.
    #[inline]
    #[must_use]
    pub fn split_off(&mut self, bytes: usize) -> Self {
        let head = Self { end: self.at + bytes, ..*self };
        self.at = head.end;
        head
    }

    /// Splits off the next line that is not blank, without the spaces around it.
    #[inline]
    pub fn line(&mut self) -> Option<Self> {
        self.skip_space();
        let rest = self.rest();
        let length = rest.bytes().position(|b| b == b'\n' || b == b'\r').unwrap_or(rest.len());
        (length > 0).then(|| self.split_off(rest[..length].trim_end_matches(is_space).len()))
    }

    /// Splits off the next run of symbols that has no space in it.
    #[inline]
    pub fn word(&mut self) -> Option<Self> {
        self.skip_space();
        let length = self.rest().find(is_space).unwrap_or(self.end - self.at);
        (length > 0).then(|| self.split_off(length))
    }

    /// If the text is a call of the macro `name`, as `Debug` prints one, narrows to its input.
    pub fn enter_macro_call(&mut self, name: &str) {
        let mut inner = *self;
        if inner.eat_str(name) && inner.eat('!') {
            let close = inner.take(|c| [('(', ')'), ('{', '}')].into_iter().find(|it| it.0 == c));
            let input =
                close.and_then(|it| inner.rest().trim_end_matches(is_space).strip_suffix(it.1));
            if let Some(input) = input {
                *self = inner.split_off(input.len());
            }
        }
    }

    /// Whether only spaces are left.
    #[inline]
    #[must_use]
    pub fn is_done(&self) -> bool {
        self.peek().is_none()
    }

    /// Checks that only spaces are left.
    #[inline]
    pub fn finish(&self) -> Result<(), ParseError> {
        if self.is_done() { Ok(()) } else { Err(self.expected("nothing more")) }
    }

    /// What has been read since `start`.
    #[inline]
    #[must_use]
    pub fn span_from(&self, start: usize) -> Span {
        Span::new(start, self.at.max(start))
    }

    /// An error at what has been read since `start`.
    #[cold]
    #[must_use]
    pub fn error_from(&self, start: usize, kind: ErrorKind) -> ParseError {
        self.span_from(start).error(kind, self.text)
    }

    /// An error that states `rule`, at what has been read since `start`.
    #[cold]
    #[must_use]
    pub fn malformed(&self, start: usize, rule: &'static str) -> ParseError {
        self.error_from(start, ErrorKind::Malformed(rule))
    }

    /// An error at all that is left.
    #[cold]
    #[must_use]
    pub fn error(&self, kind: ErrorKind) -> ParseError {
        Span::new({ *self }.start(), self.end).error(kind, self.text)
    }

    /// An error at the next symbol, saying what should have come instead.
    #[cold]
    #[must_use]
    pub fn expected(&self, expected: &'static str) -> ParseError {
        let mut ahead = *self;
        let start = if self.is_done() { self.at } else { ahead.start() };
        let found = ahead.take(Some);
        ahead.error_from(start, ErrorKind::Expected { expected, found })
    }
}
