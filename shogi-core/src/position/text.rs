//! Positions to and from text.

use core::{fmt, str::FromStr};

use shogi_notation::text::{Draft, Scanner, read_position, sfen};

use super::Position;
use crate::{ParseError, Setup};

impl Position {
    /// Reads SFEN, with or without a prefix such as `position sfen`, or `startpos`. `FromStr` also
    /// reads the other notations.
    ///
    /// # Errors
    ///
    /// If the text is not SFEN, the position breaks a rule, or moves follow it.
    pub fn from_sfen(text: &str) -> Result<Self, ParseError> {
        let (mut scanner, mut draft) = (Scanner::new(text)?, Draft::new(Setup::EMPTY));
        sfen::read(&mut scanner, &mut draft)?;
        scanner.refuse_moves()?;
        Self::from_draft(&draft, text)
    }

    #[inline]
    pub(crate) fn from_draft(draft: &Draft, text: &str) -> Result<Self, ParseError> {
        Self::from_setup(&draft.setup).map_err(|reason| draft.blame(reason, text))
    }

    /// The position as a BOD diagram, the board of a KIF file.
    #[must_use]
    pub fn bod(&self) -> impl fmt::Display + use<> {
        self.setup.bod()
    }

    /// The position in CSA form, which has no move number.
    #[must_use]
    pub fn csa(&self) -> impl fmt::Display + use<> {
        self.setup.csa()
    }
}

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        // Reading SFEN, the usual case, takes hardly longer than telling the notations apart.
        Self::from_sfen(text).or_else(|_| Self::from_draft(&read_position(text)?, text))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.setup.fmt(f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.setup, f)
    }
}
