//! Where one game ends in a file of many.
//!
//! Only ASCII decides that, so a file can be split before its encoding is known.

use crate::text::{csa, notation::Notation, scanner::Scanner, usi};

/// The end of a game.
#[derive(Clone, Copy, Debug)]
pub struct Boundary {
    /// Its offset.
    pub at: usize,
    /// Whether a USI line broke into text of another notation, which may thus be incomplete.
    pub is_abrupt: bool,
}

/// Follows the lines of one game until it can tell where the game ends.
#[derive(Debug, Default)]
pub struct Extent {
    notation: Option<Notation>,
    has_moves: bool,
    has_ending: bool,
    /// The first line after a USI game that is no part of one. If more moves follow, it lies inside.
    stray: Option<usize>,
}

impl Extent {
    /// Whether any line so far is more than a comment.
    #[must_use]
    pub fn has_content(&self) -> bool {
        self.notation.is_some()
    }

    /// Takes the next line, which lies at the bytes `place` of the file with its line break.
    pub fn take(&mut self, line: Scanner<'_>, place: core::ops::Range<usize>) -> Option<Boundary> {
        let clean = |at| Some(Boundary { at, is_abrupt: false });
        let line = line.trimmed();
        let first = line.peek().filter(|first| !matches!(first, '#' | '\''))?;
        if first == '/' && line.rest().len() == 1 {
            return clean(place.end);
        }
        match self.notation {
            None => {
                // Text that only looks like SFEN is passed over like any other stray text.
                let is_usi = usi::starts_position(line) || usi::starts_moves(line);
                self.notation = Some(match Notation::of(line) {
                    Notation::Usi if !is_usi => Notation::Kif,
                    notation => notation,
                });
            }
            Some(Notation::Usi) => {
                let starts_again = self.has_moves && line.starts_with("moves");
                if self.has_ending || starts_again || usi::starts_position(line) {
                    return clean(self.stray.unwrap_or(place.start));
                } else if !usi::holds_moves(line) {
                    self.stray.get_or_insert(place.start);
                    return None;
                }
                self.stray = None;
            }
            Some(Notation::Csa) if self.has_ending && csa::starts_game(line) => {
                return clean(place.start);
            }
            Some(Notation::Jkf) => {}
            Some(_) if line.rest().is_ascii() && usi::starts_position(line) => {
                return Some(Boundary { at: place.start, is_abrupt: true });
            }
            Some(_) => {}
        }
        match self.notation {
            Some(Notation::Usi) => {
                self.has_moves |= !usi::starts_position(line) || line.rest().contains("moves");
                self.has_ending = usi::ends_game(line);
            }
            _ => self.has_ending |= first == '%',
        }
        None
    }

    /// The end of the game, if the file ends at `length`.
    #[must_use]
    pub fn finish(&self, length: usize) -> Boundary {
        Boundary { at: self.stray.unwrap_or(length), is_abrupt: false }
    }
}

/// The first line of the text's second game, if it has one.
#[cold]
pub(super) fn second_game(whole: Scanner<'_>) -> Option<Scanner<'_>> {
    let (mut extent, mut scanner) = (Extent::default(), whole);
    let mut lines = core::iter::from_fn(|| scanner.line());
    let boundary = lines.find_map(|line| extent.take(line, line.span().range()))?;
    scanner.seek(boundary.at);
    scanner.skip_hash_comments();
    let starts_game = |&it: &Scanner<'_>| {
        usi::starts_position(it) || usi::starts_moves(it) || csa::starts_record(it)
    };
    scanner.line().filter(starts_game)
}
