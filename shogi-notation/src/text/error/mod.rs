//! What is wrong with some text, and where.

mod advice;
mod kind;

use core::{fmt, ops::Range};

pub(crate) use advice::{Advice, Word};
pub use kind::{Candidates, ErrorKind};

use super::scanner::Span;

/// An error whose line is not yet known. Finding that costs a pass over the text, which a reader
/// that is only trying one reading must not pay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What is wrong.
    pub kind: ErrorKind,
    /// Where.
    pub span: Span,
    pub(crate) advice: Advice,
    /// The number of the move at fault, where the message gives it.
    pub(crate) move_number: Option<core::num::NonZeroU32>,
}

impl Fault {
    /// The error in `text`.
    #[cold]
    #[must_use]
    pub fn locate(self, text: &str) -> ParseError {
        Locator::new(text).locate(self)
    }

    pub(crate) fn advising(self, advice: Advice) -> Self {
        Self { advice, ..self }
    }
}

/// Finds the lines of faults that come in the order of the text, in one pass for all.
#[derive(Debug)]
pub struct Locator<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
    column: usize,
}

impl<'a> Locator<'a> {
    /// A locator at the start of `text`.
    #[must_use]
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line: 1, column: 1 }
    }

    /// Counts lines as if the text began after this many.
    #[must_use]
    pub fn after_lines(self, lines: usize) -> Self {
        Self { line: self.line + lines, ..self }
    }

    /// The error for a fault that does not come before the last.
    pub fn locate(&mut self, fault: Fault) -> ParseError {
        let passed = self.text.get(self.offset..fault.span.range().start).unwrap_or_default();
        let breaks = passed.matches(['\n', '\r']).count() - passed.matches("\r\n").count();
        self.column = last_line(passed).chars().count() + if breaks > 0 { 1 } else { self.column };
        self.line += breaks;
        self.offset += passed.len();
        ParseError { fault, line: self.line, column: self.column as u32 }
    }
}

/// A fault in some text: what is wrong, and where. `Debug` shows the message too, so `unwrap` does.
#[derive(Clone, PartialEq, Eq)]
pub struct ParseError {
    fault: Fault,
    line: usize,
    column: u32,
}

impl ParseError {
    /// What is wrong.
    #[must_use]
    pub fn kind(&self) -> &ErrorKind {
        &self.fault.kind
    }

    /// What is wrong and, where that is known, what would be right. `Display` adds the place.
    #[must_use]
    pub fn message(&self) -> impl fmt::Display {
        fmt::from_fn(|f| advice::write_message(&self.fault, f))
    }

    /// The bytes of the parsed text that are at fault.
    #[must_use]
    pub fn span(&self) -> Range<usize> {
        self.fault.span.range()
    }

    /// The line of the fault, from 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column of the fault in characters, from 1.
    #[must_use]
    pub fn column(&self) -> usize {
        self.column as usize
    }

    /// Two lines to print under the message: the faulty line of `text`, which is the text that was
    /// parsed, and carets under the fault.
    #[must_use]
    pub fn quote<'a>(&self, text: &'a str) -> impl fmt::Display + use<'a> {
        /// How many characters to show on either side, so that a whole game is not printed.
        const CONTEXT: usize = 100;

        let (before, after) = text.split_at_checked(self.span().start).unwrap_or_default();
        let before = last_line(before).trim_start();
        let before = &before[before.char_indices().nth_back(CONTEXT).map_or(0, |(at, _)| at)..];
        let after = after.split(['\n', '\r']).next().unwrap_or_default();
        let after = &after[..after.char_indices().nth(CONTEXT).map_or(after.len(), |(at, _)| at)];
        let fault = after.get(..self.span().len()).unwrap_or(after);
        fmt::from_fn(move |f| {
            for c in before.chars().chain(after.chars()) {
                write!(f, "{}", if c.is_control() { ' ' } else { c })?;
            }
            write!(f, "\n{:1$}{0:^<2$}", "", width(before), width(fault).max(1))
        })
    }
}

fn last_line(text: &str) -> &str {
    text.rsplit(['\n', '\r']).next().unwrap_or_default().trim_start_matches('\u{feff}')
}

/// Columns in a terminal, where kana, kanji and full-width forms take two.
fn width(text: &str) -> usize {
    text.chars().map(|c| 1 + usize::from(matches!(c, '\u{3000}'..='\u{ff60}'))).sum()
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message())
    }
}

impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ParseError({self})")
    }
}

impl core::error::Error for ParseError {}
