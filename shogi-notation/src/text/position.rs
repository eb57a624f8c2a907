//! Tells the notations apart, and reads a position in any of them.

use core::str::FromStr;

use super::{Draft, Scanner, csa, diagram, kif, sfen};
use crate::{ErrorKind, ParseError, Setup};

/// The families of text that can hold a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// SFEN, or a USI `position` command.
    Usi,
    /// Our own diagram.
    Diagram,
    /// A CSA position or record.
    Csa,
    /// A BOD diagram, a handicap's name, or a KIF or KI2 record.
    Kif,
}

impl Notation {
    /// The notation that a text starts in. Whether the rest is right is for its parser to say.
    #[must_use]
    pub fn of(mut scanner: Scanner<'_>) -> Self {
        scanner.skip_hash_comments();
        let Some(line) = { scanner }.line() else { return Self::Kif };
        if ["position", "sfen", "startpos"].into_iter().any(|word| line.starts_with(word)) {
            return Self::Usi;
        }
        // `N+…` and `P1…` can start SFEN too, but CSA's names and rows have no run of slashes.
        let slashes = line.rest().bytes().filter(|&b| b == b'/').count();
        let is_field = line.rest().contains([':', '：']) || line.starts_with("'");
        let is_latin = line.peek().is_some_and(|c| c.is_ascii_alphanumeric() || c == '+');
        if slashes >= 4 && is_latin && !is_field {
            Self::Usi
        } else if csa::starts_record(line) {
            Self::Csa
        } else if is_diagram(scanner) {
            Self::Diagram
        } else if slashes > 0 && is_latin && !is_field {
            Self::Usi
        } else {
            Self::Kif
        }
    }
}

/// BOD may also start with a header or a row, but its empty squares are `・` and it has no keys.
fn is_diagram(mut scanner: Scanner<'_>) -> bool {
    if scanner.starts_with("pos!") {
        return true;
    }
    let text = scanner.rest();
    while scanner.digit().is_some() {}
    match scanner.peek() {
        Some('|' | '+') => {
            let has_keys =
                ["black", "white", "turn", "move"].into_iter().any(|key| text.contains(key));
            let has_bod_lines =
                ["持駒", "手番", "手数"].into_iter().any(|word| text.contains(word));
            !has_bod_lines && (has_keys || !text.contains(['・', '･']))
        }
        // A diagram that lacks its frame, so that the error can say so.
        _ => {
            matches!(scanner.board_cell(), Ok(Some(_)))
                && text.lines().find(|it| !it.trim().is_empty()).is_some_and(str::is_ascii)
                && text.contains('.')
        }
    }
}

impl<'a> Scanner<'a> {
    /// A scanner over a position or a record, inside the `pos!("…")` that `{:?}` prints if it has that.
    pub fn of_position(text: &'a str) -> Result<Self, ParseError> {
        let mut scanner = Self::new(text)?;
        let quoted = text.trim().strip_prefix("pos!(\"").and_then(|it| it.strip_suffix("\")"));
        if let Some(quoted) = quoted {
            scanner.eat_str("pos!(\"");
            scanner = scanner.split_off(quoted.len());
        }
        Ok(scanner)
    }

    /// Skips lines that start with `#`.
    pub fn skip_hash_comments(&mut self) {
        while self.peek() == Some('#') {
            self.line();
        }
    }

    /// Reads the start position of a text in any notation, passes its header fields to `on_header`,
    /// and stops before the first move.
    pub fn start_position(
        &mut self,
        notation: Notation,
        on_header: &mut dyn FnMut(&str, &str),
    ) -> Result<Draft, ParseError> {
        self.skip_hash_comments();
        match notation {
            Notation::Usi => {
                let mut draft = Draft::new(Setup::EMPTY);
                sfen::read(self, &mut draft).map(|()| draft)
            }
            Notation::Diagram => diagram::read(self),
            Notation::Csa => csa::read_start(self, on_header),
            Notation::Kif => kif::read_start(self, on_header),
        }
    }

    /// Checks that no moves follow a position.
    #[inline]
    pub fn refuse_moves(&mut self) -> Result<(), ParseError> {
        self.skip_hash_comments();
        let line = core::iter::from_fn(|| self.line()).find(|line| line.rest() != "/");
        line.map_or(Ok(()), |line| Err(line.error(ErrorKind::HasMoves)))
    }
}

/// Reads a position in any notation, without checking its rules.
pub fn read_position(text: &str) -> Result<Draft, ParseError> {
    let mut scanner = Scanner::of_position(text)?;
    let draft = scanner.start_position(Notation::of(scanner), &mut |_, _| {})?;
    scanner.refuse_moves().map(|()| draft)
}

impl FromStr for Setup {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read_position(text).map(|draft| draft.setup)
    }
}
