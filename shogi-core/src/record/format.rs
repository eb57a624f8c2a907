//! The formats in which a record is written.

use core::fmt;
use std::{path::Path, string::String};

use super::{Record, write};

/// A format in which a [`Record`] is written. Displays as its usual name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RecordFormat {
    /// Numbered moves with their origins. It holds everything but parts of a second.
    Kif,
    /// Moves as books print them, with no times.
    Ki2,
    /// CSA V3.0, which has no branches, bookmarks or move number.
    Csa,
    /// A `position` command: the main line alone.
    Usi,
    /// JSON, which has no bookmarks or move number.
    ///
    /// Needs the `jkf` feature.
    #[cfg(feature = "jkf")]
    Jkf,
}

impl RecordFormat {
    /// The format that a file's extension names, in either case.
    #[must_use]
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_ascii_lowercase().to_str()? {
            "kif" | "kifu" => Some(Self::Kif),
            "ki2" | "ki2u" => Some(Self::Ki2),
            "csa" => Some(Self::Csa),
            "usi" => Some(Self::Usi),
            #[cfg(feature = "jkf")]
            "jkf" | "json" => Some(Self::Jkf),
            _ => None,
        }
    }
}

impl fmt::Display for RecordFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&std::format!("{self:?}").to_uppercase())
    }
}

impl Record {
    /// The record's text in a format, to be saved as UTF-8. [`losses`](Self::losses) tells what the
    /// format cannot hold.
    #[must_use]
    pub fn to_text(&self, format: RecordFormat) -> String {
        write::text(self, format, "UTF-8")
    }

    /// The record as KIF text, to be saved as UTF-8, and so as `.kifu`.
    #[must_use]
    pub fn kif(&self) -> impl fmt::Display {
        self.to_text(RecordFormat::Kif)
    }

    /// The record as KI2 text, to be saved as UTF-8, and so as `.ki2u`.
    #[must_use]
    pub fn ki2(&self) -> impl fmt::Display {
        self.to_text(RecordFormat::Ki2)
    }

    /// The record as CSA text, to be saved as UTF-8.
    #[must_use]
    pub fn csa(&self) -> impl fmt::Display {
        self.to_text(RecordFormat::Csa)
    }

    /// The main line as a USI `position` command, with `resign` or `win` if it has a winner.
    #[must_use]
    pub fn usi(&self) -> impl fmt::Display {
        self.to_text(RecordFormat::Usi)
    }

    /// The record as JKF.
    ///
    /// Needs the `jkf` feature.
    #[cfg(feature = "jkf")]
    #[must_use]
    pub fn jkf(&self) -> impl fmt::Display {
        self.to_text(RecordFormat::Jkf)
    }
}
