//! Reading a file of many games, one game at a time.

use core::fmt;
use std::{
    io::{self, BufRead, BufReader, Read},
    string::String,
    vec::Vec,
};

use shogi_notation::text::{MAX_TEXT_BYTES, Notation, Scanner};

use super::{Record, usi::continues_moves};
use crate::{ErrorKind, ParseError};

/// Why a game in a file could not be read.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReadError {
    /// The file could not be read. No more games follow.
    Io(io::Error),
    /// The game is faulty. The error's line counts from the start of the file.
    Parse(ParseError),
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Parse(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for ReadError {}

impl Record {
    /// Reads a file game by game: USI lines, CSA records with `/` between them, or one game in any
    /// notation. A faulty game is an error in its place, and the rest follow. A file with no game
    /// gives one error.
    ///
    /// Only one game is in memory at a time, and the file may have any length; reading stops at a
    /// game of more than 16 MiB. The bytes are UTF-8 or, with the `encoding` feature, anything that
    /// `from_bytes` reads.
    ///
    /// ```
    /// # use shogi_core::Record;
    /// let file = "startpos moves 7g7f\nstartpos moves 7g7e\nstartpos moves 2g2f 8c8d\n";
    /// let games: Vec<_> = Record::read_all(file.as_bytes()).collect();
    /// assert!(games[1].as_ref().unwrap_err().to_string().starts_with("line 2, column 16: "));
    /// assert_eq!(games[2].as_ref().unwrap().game().moves().len(), 2);
    /// ```
    pub fn read_all(reader: impl Read) -> impl Iterator<Item = Result<Self, ReadError>> {
        // Games are split at bytes, so UTF-16 has to become UTF-8 first.
        #[cfg(feature = "encoding")]
        let reader =
            encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).build(reader);
        let mut splitter = Splitter {
            reader: BufReader::new(reader),
            bytes: Vec::new(),
            lines_read: 0,
            lines_before: 0,
            is_done: false,
        };
        core::iter::from_fn(move || splitter.next_record())
    }
}

#[cfg(feature = "encoding")]
fn parse(bytes: &[u8]) -> Result<Record, ParseError> {
    Record::from_bytes(bytes)
}

#[cfg(not(feature = "encoding"))]
fn parse(bytes: &[u8]) -> Result<Record, ParseError> {
    let invalid = |error: core::str::Utf8Error| {
        let kind = ErrorKind::Encoding("UTF-8; the `encoding` feature reads Shift_JIS");
        ParseError::new(
            kind,
            error.valid_up_to()..error.valid_up_to(),
            &String::from_utf8_lossy(bytes),
        )
    };
    str::from_utf8(bytes).map_err(invalid)?.parse()
}

struct Splitter<R> {
    reader: BufReader<R>,
    /// What has been read and not yet parsed.
    bytes: Vec<u8>,
    lines_read: usize,
    /// How many lines of the file come before `bytes`.
    lines_before: usize,
    is_done: bool,
}

/// What a line means to the game before it.
enum Boundary {
    /// It is blank or a comment.
    Nothing,
    /// It belongs to the game, which it shows to be in this notation.
    Within(Notation),
    /// It is CSA's `/`.
    Separator,
    /// It starts the next game.
    NextGame,
}

/// Only ASCII decides a boundary, and no Japanese encoding has a line break inside a character.
fn boundary(line: &[u8], game: Option<Notation>) -> Boundary {
    let line = String::from_utf8_lossy(line);
    let Ok(line) = Scanner::new(&line) else { return Boundary::Nothing };
    match (line.peek(), game) {
        (None | Some('#' | '\''), _) => Boundary::Nothing,
        (Some('/'), _) if line.rest().trim() == "/" => Boundary::Separator,
        (_, None) => Boundary::Within(Notation::of(line)),
        (_, Some(Notation::Usi)) if !continues_moves(line) => Boundary::NextGame,
        // So that a bad line does not take the USI lines after it down too. A name may hold slashes.
        (Some(first), _) if first != 'N' && line.rest().is_ascii() && is_usi(line) => {
            Boundary::NextGame
        }
        (_, Some(notation)) => Boundary::Within(notation),
    }
}

fn is_usi(line: Scanner<'_>) -> bool {
    // Asking for the notation of every line of a CSA file would take as long as reading it.
    (line.rest().contains('/') || matches!(line.peek(), Some('p' | 's')))
        && Notation::of(line) == Notation::Usi
}

impl<R: Read> Splitter<R> {
    fn next_record(&mut self) -> Option<Result<Record, ReadError>> {
        let length = self.next_length().transpose()?;
        self.is_done |= length.is_err();
        Some(length.and_then(|length| {
            let mut record = parse(&self.bytes[..length]).map_err(|error| self.locate(error));
            if let Ok(Record { foul: Some(foul), .. }) = &mut record {
                foul.error = foul.error.clone().after_lines(self.lines_before);
            }
            self.discard(length);
            record
        }))
    }

    /// Reads to the end of the next game, and returns how many of `bytes` it takes.
    fn next_length(&mut self) -> Result<Option<usize>, ReadError> {
        let (mut start, mut game) = (0, None);
        // A file with no game at all is parsed too, for the error that says so.
        let is_first = self.lines_read == 0 && !self.is_done;
        while !self.is_done {
            if start == self.bytes.len() {
                self.read_line().map_err(ReadError::Io)?;
            }
            match boundary(&self.bytes[start..], game) {
                Boundary::Nothing => {}
                Boundary::Within(notation) => game = Some(notation),
                Boundary::Separator if game.is_some() => return Ok(Some(self.bytes.len())),
                Boundary::Separator => self.discard(self.bytes.len()),
                Boundary::NextGame => return Ok(Some(start)),
            }
            start = self.bytes.len();
            if start > MAX_TEXT_BYTES {
                return Err(self.locate(ParseError::new(ErrorKind::TextTooLong, 0..0, "")));
            }
        }
        Ok((game.is_some() || is_first).then_some(start))
    }

    /// Appends a line that ends in LF, CRLF or CR, or as much of one as passes the limit.
    fn read_line(&mut self) -> io::Result<()> {
        let start = self.bytes.len();
        for byte in self.reader.by_ref().bytes().take(MAX_TEXT_BYTES + 1) {
            self.bytes.push(byte?);
            if let [.., b'\n' | b'\r'] = self.bytes[..] {
                break;
            }
        }
        if self.bytes[start..].ends_with(b"\r") && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        self.is_done = self.bytes.len() == start;
        self.lines_read += 1;
        Ok(())
    }

    /// Forgets the first `length` bytes, which leaves at most the last line.
    fn discard(&mut self, length: usize) {
        self.bytes.drain(..length);
        self.lines_before = self.lines_read - usize::from(!self.bytes.is_empty());
    }

    fn locate(&self, error: ParseError) -> ReadError {
        ReadError::Parse(error.after_lines(self.lines_before))
    }
}
