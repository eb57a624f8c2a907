//! The moves of a CSA record, and writing one.

use core::fmt;

use shogi_notation::text::{
    MoveText, Scanner,
    csa::{header_field, starts_statement},
};

use super::{Ending, Record, Replay, csa_key, many_games};
use crate::{ErrorKind, Handicap, MoveStyle, ParseError};

pub(super) fn read_moves(mut scanner: Scanner<'_>, replay: &mut Replay) -> Result<(), ParseError> {
    while let Some(mut statement) = scanner.csa_statement() {
        let (whole, start) = (statement, statement.offset());
        match statement.peek() {
            Some('+' | '-') => {
                let written = MoveText::read_csa(&mut statement)?;
                statement.finish()?;
                replay.play(written, &statement, start)?;
            }
            Some('T') => {
                statement.eat('T');
                while statement.digit().is_some() || statement.eat('.') {}
                statement.finish()?;
            }
            Some('%') => {
                statement.eat('%');
                let ending =
                    Ending::csa_words(replay.mover()).find(|it| it.1 == statement.rest().trim());
                let unknown =
                    || whole.error(ErrorKind::Malformed("expected an ending such as `%TORYO`"));
                replay.end(ending.ok_or_else(unknown)?.0, whole)?;
            }
            Some('/') => {
                statement.eat('/');
                statement.finish()?;
                return scanner.csa_statement().map_or(Ok(()), |next| Err(many_games(next)));
            }
            Some('V' | 'N' | 'P') => return Err(many_games(whole)),
            _ => match header_field(statement)? {
                Some((key, value)) => replay.add_header(key, value),
                None => return Err(statement.expected("a move, a time or an ending")),
            },
        }
    }
    Ok(())
}

/// Writes text whose commas cannot be taken for the start of another statement.
fn write_text(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    for (index, part) in text.split(',').enumerate() {
        let comma = if starts_statement(part) { "，" } else { "," };
        write!(f, "{}{part}", if index == 0 { "" } else { comma })?;
    }
    Ok(())
}

pub(super) fn write(record: &Record, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str("'CSA encoding=UTF-8\nV2.2\n")?;
    let fields = || record.headers().map(|(key, value)| (csa_key(key), value));
    let is_name = |field: &(&str, &str)| matches!(field.0, "N+" | "N-");
    for (key, name) in fields().filter(is_name) {
        f.write_str(key)?;
        write_text(f, name)?;
        f.write_str("\n")?;
    }
    for (key, value) in fields().filter(|field| !is_name(field)) {
        f.write_str(if key.contains([':', '：', ',']) { "'" } else { "$" })?;
        write!(f, "{key}:")?;
        write_text(f, value)?;
        f.write_str("\n")?;
    }

    let game = record.game();
    match Handicap::of(&game.start().to_setup()) {
        Some(Handicap::Even) => f.write_str("PI\n+\n")?,
        _ => write!(f, "{}", game.start().csa())?,
    }
    game.format_moves(MoveStyle::Csa).try_for_each(|mv| writeln!(f, "{mv}"))?;
    if let Some(foul) = record.spell_foul(MoveStyle::Csa) {
        writeln!(f, "{foul}")?;
    }
    let words = Ending::csa_words(game.position().side_to_move());
    record.ending().map_or(Ok(()), |ending| writeln!(f, "%{}", ending.word(words)))
}
