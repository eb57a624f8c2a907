//! Telling the notations apart.

use super::{csa, diagram, grid::at_board, scanner::Scanner, usi};

/// The families of text that can hold a position or a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// SFEN, a USI `position` command, or bare moves in Latin letters.
    Usi,
    /// Our own diagram.
    Diagram,
    /// A CSA position or record.
    Csa,
    /// A BOD diagram, a handicap's name, or a KIF or KI2 record.
    Kif,
    /// JSON.
    Jkf,
}

impl Notation {
    /// The notation that a text starts in. Whether the rest is right is for its grammar to say.
    #[must_use]
    pub fn of(mut scanner: Scanner<'_>) -> Self {
        if scanner.starts_with("#KI") {
            return Self::Kif;
        }
        scanner.skip_hash_comments();
        let Some(line) = { scanner }.line() else { return Self::Kif };
        if line.peek() == Some('{') {
            Self::Jkf
        } else if usi::starts_position(line) {
            Self::Usi
        } else if csa::starts_record(line) {
            Self::Csa
        } else if is_diagram(scanner) {
            Self::Diagram
        } else if usi::starts_moves(line) || usi::slashes(line) > 0 {
            Self::Usi
        } else {
            Self::Kif
        }
    }
}

/// BOD may also start with a hand, a header or a row, and KIF with `先手：`.
fn is_diagram(scanner: Scanner<'_>) -> bool {
    let mut ahead = scanner;
    let starts_with_key = diagram::read_key(&mut ahead).is_some();
    if !starts_with_key && !at_board(scanner) {
        // One that lacks its frame or misspells its first key, so that the error can say so.
        let line = { scanner }.line().map_or("", |it| it.rest());
        let text = scanner.rest();
        while ahead.digit().is_some() {}
        let is_unframed = matches!(ahead.board_cell(), Ok(Some(_))) && !line.contains(':');
        let has_latin_key = line.is_ascii() && diagram::at_field(scanner, false);
        return is_unframed && line.is_ascii() && text.contains('.') && !usi::starts_moves(scanner)
            || has_latin_key && text.contains('|') && !text.contains(['・', '･']);
    } else if diagram::read(&mut { scanner }).is_ok() {
        return true;
    }
    let text = scanner.rest();
    let has_keys = ["black", "white", "turn", "move"].into_iter().any(|key| text.contains(key));
    let has_kif_lines =
        ["持駒", "先手番", "後手番", "手数", "手合"].into_iter().any(|word| text.contains(word));
    let is_latin = scanner.peek().is_some_and(|c| c.is_ascii_alphabetic());
    let has_frame = text.lines().take(8).any(|line| line.matches('|').nth(1).is_some());
    let is_note = |line: &str| line.trim_start().starts_with(['*', '#', '▲']);
    (has_frame || is_latin || !starts_with_key)
        && !has_kif_lines
        && (has_keys || !text.contains(['・', '･']))
        && !text.lines().any(is_note)
}
