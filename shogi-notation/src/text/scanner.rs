use core::{ops::Range, time::Duration};

use super::{
    MAX_TEXT_BYTES,
    error::{Advice, ErrorKind, Fault, ParseError, Word},
};

/// A range of bytes in the text being read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// The bytes from `start` up to `end`, which are below [`MAX_TEXT_BYTES`].
    #[inline]
    #[must_use]
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// From the start of this span to the end of `last`.
    pub(crate) fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    /// The bytes.
    #[must_use]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// An error here.
    #[cold]
    #[must_use]
    pub fn error(self, kind: ErrorKind) -> Fault {
        Fault { kind, span: self, advice: Advice::None, move_number: None }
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
#[inline(always)]
pub(super) fn is_space(c: char) -> bool {
    match c {
        '!'..='~' | '\u{3001}'..='\u{fefe}' => false,
        ' ' => true,
        _ => is_rare_space(c),
    }
}

fn is_rare_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The ASCII character for a full-width one.
#[inline(always)]
pub(super) fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        _ => c,
    }
}

/// The length of the first line, without its line break.
#[inline]
fn line_length(text: &str) -> usize {
    let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
    // A test of a whole group has no early exit, so it compiles to vector instructions.
    let groups = text.as_bytes().as_chunks::<16>().0.iter();
    let clear = groups.take_while(|it| !it.iter().fold(false, |any, it| any | is_break(it)));
    let start = 16 * clear.count();
    text.as_bytes()[start..].iter().position(is_break).map_or(text.len(), |at| start + at)
}

/// The character at an offset, and its length. It is out of line for the sake of the usual ones.
#[cold]
fn first_symbol(text: &str, at: usize) -> Option<(char, usize)> {
    text[at..].chars().next().map(|c| (narrow(c), c.len_utf8()))
}

impl<'a> Scanner<'a> {
    /// A scanner over the whole of `text`, unless it is too long.
    #[inline]
    pub fn new(text: &'a str) -> Result<Self, Fault> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(Span::default().error(ErrorKind::TextTooLong));
        }
        Ok(Self { text, at: 0, end: text.len() })
    }

    /// Runs `read` on the whole of `text`, which must hold nothing else.
    #[inline]
    pub fn read_whole<T>(
        text: &'a str,
        read: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, ParseError> {
        let whole = |mut scanner| read(&mut scanner).and_then(|it| scanner.finish().map(|()| it));
        Self::new(text).and_then(whole).map_err(|fault| fault.locate(text))
    }

    /// What has not been read.
    #[inline]
    #[must_use]
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..self.end]
    }

    /// [`rest`](Self::rest) as bytes, which need no test of where a character starts.
    #[inline]
    pub(super) fn rest_bytes(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..self.end]
    }

    /// The offset of the next byte.
    #[inline]
    #[must_use]
    pub fn offset(&self) -> usize {
        self.at
    }

    /// Goes to the character at an offset.
    #[inline]
    pub fn seek(&mut self, offset: usize) {
        self.at = offset;
    }

    /// The next character, space or not, and its length.
    #[inline(always)]
    fn current(&self) -> Option<(char, usize)> {
        if self.at >= self.end {
            return None;
        }
        match self.text.as_bytes()[self.at..] {
            [byte @ ..0x80, ..] => Some((byte as char, 1)),
            // Kana, kanji and the full-width forms all take three bytes.
            [first @ 0xe0..0xf0, second, third, ..] => {
                let code = u32::from(first & 0xf) << 12
                    | u32::from(second & 0x3f) << 6
                    | u32::from(third & 0x3f);
                Some((narrow(char::from_u32(code)?), 3))
            }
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
    #[inline(always)]
    pub fn next_raw(&mut self) -> Option<char> {
        let (c, length) = self.current()?;
        self.at += length;
        Some(c)
    }

    /// Skips spaces, and tells whether a line ended among them.
    #[inline(always)]
    pub fn skip_space(&mut self) -> bool {
        let mut line_ended = false;
        while let Some((c, length)) = self.current() {
            match c {
                '!'..='~' => break,
                '\n' | '\r' => line_ended = true,
                _ if is_space(c) => {}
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
        let value = loop {
            let c = ahead.next_raw()?;
            if !is_space(c) {
                break convert(c)?;
            }
        };
        self.at = ahead.at;
        Some(value)
    }

    /// Runs `read`, and goes back if it finds nothing.
    #[inline(always)]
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
    #[inline(always)]
    pub fn eat_str(&mut self, word: &str) -> bool {
        // Most tries fail at once, and need no call.
        self.peek() == word.chars().next() && self.eat_whole(word)
    }

    fn eat_whole(&mut self, word: &str) -> bool {
        self.attempt(|ahead| word.chars().all(|c| ahead.eat(c)).then_some(())).is_some()
    }

    /// Whether the symbols of `word` come next.
    #[inline]
    #[must_use]
    pub fn starts_with(&self, word: &str) -> bool {
        { *self }.eat_str(word)
    }

    /// Reads `symbol`, which the error calls `expected`.
    pub fn expect(&mut self, symbol: char, expected: &'static str) -> Result<(), Fault> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(expected)) }
    }

    /// Reads one decimal digit.
    #[inline]
    pub fn digit(&mut self) -> Option<u8> {
        self.take(|c| c.to_digit(10)).map(|digit| digit as u8)
    }

    /// Reads a run of decimal digits, if one comes next.
    #[inline]
    pub fn number(&mut self) -> Result<Option<u32>, Fault> {
        let before = *self;
        let Some(mut number) = self.digit().map(u32::from) else { return Ok(None) };
        while let Some((c @ '0'..='9', length)) = self.current() {
            self.at += length;
            number = (number.checked_mul(10))
                .and_then(|tens| tens.checked_add(c as u32 - '0' as u32))
                .ok_or_else(|| self.error_from({ before }.start(), ErrorKind::NumberTooLarge))?;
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
        self.raw_line().map(Self::trimmed)
    }

    /// Splits off the next line that is not blank, with the spaces at its end.
    #[inline]
    pub fn raw_line(&mut self) -> Option<Self> {
        self.skip_space();
        (self.at < self.end).then(|| self.rest_of_line())
    }

    /// The same text without the spaces around it.
    #[inline]
    #[must_use]
    pub fn trimmed(mut self) -> Self {
        self.skip_space();
        self.split_off(self.rest().trim_end_matches(is_space).len())
    }

    /// Skips lines that start with `#`.
    pub fn skip_hash_comments(&mut self) {
        while self.peek() == Some('#') {
            self.line();
        }
    }

    /// Reads the part of a second that follows a whole number, as in `.25`, if it comes next.
    #[inline]
    pub fn fraction(&mut self) -> Duration {
        let (mut fraction, mut unit) = (Duration::ZERO, Duration::from_secs(1));
        if self.eat('.') {
            while let Some(digit) = self.digit() {
                unit /= 10;
                fraction += unit * u32::from(digit);
            }
        }
        fraction
    }

    /// Splits off the rest of this line, with all its spaces.
    #[inline]
    #[must_use]
    pub fn rest_of_line(&mut self) -> Self {
        self.split_off(line_length(self.rest()))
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

    /// Narrows to the input of `pos!` or `game!`, and to the inside of any quotes there.
    pub fn enter_any_macro_call(&mut self) {
        let start = self.at;
        self.enter_macro_call("pos");
        self.enter_macro_call("game");
        let mut inner = self.trimmed();
        if self.at > start && inner.eat('"') && inner.rest().ends_with('"') {
            *self = inner.split_off(inner.rest().len() - 1);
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
    pub fn finish(&self) -> Result<(), Fault> {
        if self.is_done() { Ok(()) } else { Err(self.expected("nothing more")) }
    }

    /// All that is left.
    #[inline]
    #[must_use]
    pub fn span(&self) -> Span {
        Span::new({ *self }.start(), self.end)
    }

    /// Reads the first of these words that comes next, and returns its meaning.
    #[inline]
    pub fn eat_any<'w, T>(&mut self, words: impl IntoIterator<Item = (T, &'w str)>) -> Option<T> {
        let first = self.peek()?;
        words.into_iter().find(|it| it.1.starts_with(first) && self.eat_str(it.1)).map(|it| it.0)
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
    pub fn error_from(&self, start: usize, kind: ErrorKind) -> Fault {
        self.span_from(start).error(kind)
    }

    /// An error at all that is left.
    #[cold]
    #[must_use]
    pub fn error(&self, kind: ErrorKind) -> Fault {
        self.span().error(kind)
    }

    /// An error at the next symbol, saying what should have come instead.
    #[cold]
    #[must_use]
    pub fn expected(&self, expected: &'static str) -> Fault {
        let mut ahead = *self;
        let start = if self.is_done() { self.at } else { ahead.start() };
        let word = ahead.rest().split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        let found = ahead.take(Some);
        let kind = ErrorKind::Expected { expected, found };
        if word.len() > 1 && word.bytes().take(2).all(|byte| byte.is_ascii_alphabetic()) {
            return self.unknown_word(expected);
        }
        ahead.error_from(start, kind)
    }

    /// An error at the whole of the next word, which should be one of those that `expected` quotes.
    #[cold]
    #[must_use]
    pub fn unknown_word(&self, expected: &'static str) -> Fault {
        let (mut ahead, found) = (*self, self.peek());
        let start = ahead.start();
        let word = ahead.rest().split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        if word.is_empty() {
            return self.expected(expected);
        }
        let fault =
            Span::new(start, start + word.len()).error(ErrorKind::Expected { expected, found });
        fault.advising(Advice::Word(Word::new(word)))
    }
}
