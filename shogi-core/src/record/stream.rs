//! Reading a file of many games, one game at a time.

use core::fmt;
use std::{
    io::{self, BufRead, BufReader, Read},
    string::String,
    vec::Vec,
};

use shogi_notation::{
    ErrorKind, ParseError,
    internal::{Boundary, Extent, Locator, MAX_TEXT_BYTES, Scanner, Span},
};

use super::{Record, bytes::Decoder, read::read};

/// Why a game in a file could not be read.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReadError {
    /// The file could not be read. No more games follow.
    Io(io::Error),
    /// The game is faulty. The error's line counts from the start of the file.
    Parse(ParseError),
}

impl ReadError {
    fn cause(&self) -> &(dyn core::error::Error + 'static) {
        match self {
            Self::Io(error) => error,
            Self::Parse(error) => error,
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.cause(), f)
    }
}

impl core::error::Error for ReadError {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        Some(self.cause())
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<ParseError> for ReadError {
    fn from(error: ParseError) -> Self {
        Self::Parse(error)
    }
}

impl Record {
    /// Reads a file game by game: USI lines, CSA records one after another, or one game in any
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
        core::iter::once_with(|| Splitter::open(reader)).flat_map(|opened| {
            let (mut splitter, error) =
                opened.map_or_else(|it| (None, Some(Err(it.into()))), |it| (Some(it), None));
            error.into_iter().chain(core::iter::from_fn(move || splitter.as_mut()?.next_record()))
        })
    }
}

struct Splitter<R> {
    reader: BufReader<R>,
    decoder: Decoder,
    /// What has been read and not yet parsed.
    bytes: Vec<u8>,
    /// How many lines of the file come before `bytes`.
    lines_before: usize,
    has_yielded: bool,
    is_at_end: bool,
}

impl Splitter<()> {
    fn open(reader: impl Read) -> io::Result<Splitter<impl Read>> {
        let decoder = Decoder::default();
        // Games are split at bytes, so UTF-16 has to become UTF-8 first.
        #[cfg(feature = "encoding")]
        let (reader, decoder) = {
            let (mut reader, mut decoder, mut mark) = (reader, decoder, Vec::new());
            reader.by_ref().take(2).read_to_end(&mut mark)?;
            decoder.was_utf16 = encoding_rs::Encoding::for_bom(&mark).is_some();
            let whole = io::Cursor::new(mark).chain(reader);
            (
                encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).build(whole),
                decoder,
            )
        };
        let reader = BufReader::new(reader);
        Ok(Splitter {
            reader,
            decoder,
            bytes: Vec::new(),
            lines_before: 0,
            has_yielded: false,
            is_at_end: false,
        })
    }
}

fn is_break(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl<R: Read> Splitter<R> {
    fn next_record(&mut self) -> Option<Result<Record, ReadError>> {
        let boundary = self.next_boundary().transpose()?;
        self.has_yielded = true;
        if boundary.is_err() {
            (self.bytes, self.is_at_end) = (Vec::new(), true);
        }
        Some(boundary.and_then(|boundary| {
            let record = self.parse(boundary);
            self.discard(boundary.at);
            Ok(record?)
        }))
    }

    fn parse(&mut self, boundary: Boundary) -> Result<Record, ParseError> {
        let (text, fault) = self.decoder.decode(&self.bytes[..boundary.at]);
        let locate = |fault| Locator::new(&text).after_lines(self.lines_before).locate(fault);
        let record = fault.map_or_else(|| read(&text, self.lines_before), |it| Err(locate(it)))?;
        if boundary.is_abrupt && record.close().next().is_none() {
            return Err(locate(Span::new(text.len(), text.len()).error(ErrorKind::ManyGames)));
        }
        Ok(record)
    }

    /// Reads to the end of the next game.
    fn next_boundary(&mut self) -> Result<Option<Boundary>, ReadError> {
        let (mut start, mut extent) = (0, Extent::default());
        while let Some(end) = self.line_end(start)? {
            let line = String::from_utf8_lossy(&self.bytes[start..end]);
            let too_long = Span::default().error(ErrorKind::TextTooLong);
            let line = Scanner::new(&line).ok().filter(|_| start <= MAX_TEXT_BYTES);
            let line = line
                .ok_or_else(|| Locator::new("").after_lines(self.lines_before).locate(too_long))?;
            start = match extent.take(line, start..end) {
                Some(boundary) if extent.has_content() => return Ok(Some(boundary)),
                Some(boundary) => {
                    self.discard(boundary.at);
                    0
                }
                None => end,
            };
        }
        // A file with no game at all is parsed too, for the error that says so.
        Ok((extent.has_content() || !self.has_yielded).then(|| extent.finish(start)))
    }

    /// Where the line at `start` ends, after its LF, CRLF or CR. It reads no further past the limit.
    fn line_end(&mut self, start: usize) -> io::Result<Option<usize>> {
        let mut searched = start;
        loop {
            let found = self.bytes[searched..].iter().position(is_break).map(|at| searched + at);
            match found.map(|at| (at, &self.bytes[at..])) {
                Some((at, [b'\r', b'\n', ..])) => return Ok(Some(at + 2)),
                Some((at, [b'\n', ..] | [_, _, ..])) => return Ok(Some(at + 1)),
                _ if self.is_at_end || searched - start > MAX_TEXT_BYTES => {
                    return Ok(Some(self.bytes.len()).filter(|&end| end > start));
                }
                _ => searched = found.unwrap_or(self.bytes.len()),
            }
            match self.reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                more => {
                    // A little at a time, since what is left of it moves after each game.
                    let more = more?;
                    let length = more.len().min(1024);
                    self.bytes.extend_from_slice(&more[..length]);
                    self.reader.consume(length);
                    self.is_at_end = length == 0;
                }
            }
        }
    }

    /// Forgets the first `length` bytes, which are whole lines.
    fn discard(&mut self, length: usize) {
        let lines = &self.bytes[..length];
        let pairs = lines.array_windows().filter(|&it| it == b"\r\n").count();
        self.lines_before += lines.iter().filter(|it| is_break(it)).count() - pairs;
        self.bytes.drain(..length);
    }
}
