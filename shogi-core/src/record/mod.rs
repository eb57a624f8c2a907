//! What a game file holds.

mod csa;
mod ending;
mod kif;
mod replay;
mod stream;
mod summary;
mod usi;

use core::{fmt, str::FromStr};
use std::{string::String, vec::Vec};

pub use ending::{Ending, Foul};
use shogi_notation::text::{Notation, Scanner};
pub use stream::ReadError;

use self::replay::Replay;
use crate::{Color, ErrorKind, Game, ParseError};

/// A game as a file holds it: the moves of its main line, its header fields and its written ending.
///
/// `FromStr` reads a USI line, KIF, KI2 or CSA, and also a position alone in any notation. Comments
/// and times are not kept. The text of a record may be at most 16 MiB, and a game at most 100,000
/// moves.
///
/// ```
/// # use shogi_core::{Color, Ending, Record};
/// let record: Record = "先手：Aoi\n▲７六歩 △３四歩 ▲２二角成 △同　銀\nまで4手で中断".parse()?;
/// assert_eq!(record.game().to_string(), "position startpos moves 7g7f 3c3d 8h2b+ 3a2b");
/// assert_eq!(record.player(Color::BLACK), Some("Aoi"));
/// assert_eq!(record.ending(), Some(Ending::Interrupted));
/// assert!(record.csa().to_string().ends_with("+8822UM\n-3122GI\n%CHUDAN\n"));
/// # Ok::<(), shogi_core::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    game: Game,
    headers: Vec<(String, String)>,
    ending: Option<Ending>,
    foul: Option<Foul>,
    has_branches: bool,
}

/// The header fields that KIF and CSA both have, by their keys in each.
const SHARED_KEYS: [(&str, &str); 9] = [
    ("先手", "N+"),
    ("後手", "N-"),
    ("下手", "N+"),
    ("上手", "N-"),
    ("棋戦", "EVENT"),
    ("場所", "SITE"),
    ("開始日時", "START_TIME"),
    ("終了日時", "END_TIME"),
    ("戦型", "OPENING"),
];

fn csa_key(key: &str) -> &str {
    SHARED_KEYS.iter().find(|it| it.0 == key).map_or(key, |it| it.1)
}

fn kif_key(key: &str) -> &str {
    SHARED_KEYS.iter().find(|it| it.1 == key).map_or(key, |it| it.0)
}

/// Text that cannot start a new line in any reader.
fn one_line(text: &str) -> String {
    let breaks_line = |c: char| c.is_control() && c != '\t' || matches!(c, '\u{2028}' | '\u{2029}');
    text.replace(breaks_line, " ").trim().into()
}

impl Record {
    /// The most bytes that are read as one game: 16 MiB.
    pub const MAX_BYTES: usize = shogi_notation::text::MAX_TEXT_BYTES;

    /// A record of a game, with no header and no ending.
    #[must_use]
    pub fn new(game: Game) -> Self {
        Self { game, headers: Vec::new(), ending: None, foul: None, has_branches: false }
    }

    /// Reads the bytes of a file in Shift_JIS, EUC-JP, UTF-8, or UTF-16 with a byte order mark. The
    /// encoding is detected, since extensions and `encoding=` lines are often wrong.
    ///
    /// # Errors
    ///
    /// Those of `FromStr`, or bytes that are not valid in the detected encoding.
    #[cfg(feature = "encoding")]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ParseError> {
        Self::decode(bytes)?.parse()
    }

    /// The text that [`from_bytes`](Self::from_bytes) parses, for [`ParseError::quote`].
    ///
    /// # Errors
    ///
    /// If there are too many bytes, or they are not valid in the detected encoding.
    #[cfg(feature = "encoding")]
    pub fn decode(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>, ParseError> {
        use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

        if bytes.len() > Self::MAX_BYTES {
            return Err(ParseError::new(ErrorKind::TextTooLong, 0..0, ""));
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
        detector.feed(bytes, true);
        let (text, encoding, is_malformed) =
            detector.guess(Some(b"jp"), Utf8Detection::Allow).decode(bytes);
        match is_malformed.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten() {
            Some(at) => Err(ParseError::new(ErrorKind::Encoding(encoding.name()), at..at, &text)),
            None => Ok(text),
        }
    }

    /// The main line, up to any foul.
    #[must_use]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The main line, to play on from.
    #[must_use]
    pub fn into_game(self) -> Game {
        self.game
    }

    /// How the file says that the game ended, which the moves alone may not show.
    #[must_use]
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Sets how the game ended, and forgets any [`foul`](Self::foul).
    pub fn set_ending(&mut self, ending: Option<Ending>) {
        (self.ending, self.foul) = (ending, None);
    }

    /// The illegal move that ended the game, if the file has one. It is not in [`game`](Self::game).
    #[must_use]
    pub fn foul(&self) -> Option<&Foul> {
        self.foul.as_ref()
    }

    /// Whether the file had branches (`変化`). Only the main line is kept.
    #[must_use]
    pub fn has_branches(&self) -> bool {
        self.has_branches
    }

    /// The header fields in the file's order, with its keys: `棋戦` in KIF, and `N+` or `EVENT` in CSA.
    pub fn headers(&self) -> impl Iterator<Item = (&str, &str)> {
        self.headers.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// A header field's value. Where KIF and CSA have the same field, either key finds it.
    #[must_use]
    pub fn header(&self, key: &str) -> Option<&str> {
        self.headers().find(|it| csa_key(it.0) == csa_key(key)).map(|it| it.1)
    }

    /// Sets a header field. A field is one line, so line breaks become spaces.
    pub fn set_header(&mut self, key: &str, value: &str) {
        let (key, value) = (one_line(key), one_line(value));
        match self.headers.iter_mut().find(|it| csa_key(&it.0) == csa_key(&key)) {
            Some(field) => field.1 = value,
            None => self.headers.push((key, value)),
        }
    }

    /// A player's name, if the file gives one.
    #[must_use]
    pub fn player(&self, color: Color) -> Option<&str> {
        self.header(["N+", "N-"][color.to_index()]).filter(|name| !name.is_empty())
    }

    /// The record as KIF text, to be saved as UTF-8.
    #[must_use]
    pub fn kif(&self) -> impl fmt::Display {
        fmt::from_fn(|f| kif::write(self, f))
    }

    /// The record as CSA text, to be saved as UTF-8.
    #[must_use]
    pub fn csa(&self) -> impl fmt::Display {
        fmt::from_fn(|f| csa::write(self, f))
    }
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self::new(game)
    }
}

impl FromStr for Record {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let scanner = Scanner::of_position(text)?;
        read(scanner, Notation::of(scanner))
    }
}

impl FromStr for Game {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read(Scanner::new(text)?, Notation::Usi).map(Record::into_game)
    }
}

fn read(mut scanner: Scanner<'_>, notation: Notation) -> Result<Record, ParseError> {
    let mut replay = Replay::start(&mut scanner, notation)?;
    match notation {
        Notation::Usi | Notation::Diagram => usi::read_moves(scanner, &mut replay)?,
        Notation::Csa => csa::read_moves(scanner, &mut replay)?,
        Notation::Kif => kif::read_moves(scanner, &mut replay)?,
    }
    replay.finish()
}

/// The error for a line that starts a second game.
fn many_games(line: Scanner<'_>) -> ParseError {
    line.error(ErrorKind::ManyGames)
}
