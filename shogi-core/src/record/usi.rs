//! The moves of a USI `position` command.

use shogi_notation::text::{MoveText, Notation, Scanner};

use super::{Ending, Replay, many_games};
use crate::ParseError;

fn ending(word: Scanner<'_>) -> Option<Ending> {
    match word.rest() {
        "resign" => Some(Ending::Resignation),
        "win" => Some(Ending::Declaration),
        _ => None,
    }
}

/// Whether a line goes on with the moves of the line before.
pub(super) fn continues_moves(mut line: Scanner<'_>) -> bool {
    line.word().is_some_and(|mut word| {
        word.rest() == "moves"
            || ending(word).is_some()
            || MoveText::read_usi(&mut word).is_ok() && word.is_done()
    })
}

pub(super) fn read_moves(mut scanner: Scanner<'_>, replay: &mut Replay) -> Result<(), ParseError> {
    loop {
        scanner.skip_hash_comments();
        let rest = scanner;
        let Some(mut word) = scanner.word() else { return Ok(()) };
        let (whole, start) = (word, word.offset());
        if let Some(ending) = ending(whole) {
            replay.end(ending, whole)?;
            continue;
        }
        match MoveText::read_usi(&mut word).and_then(|mv| word.finish().map(|()| mv)) {
            Ok(mv) => replay.play(MoveText::Usi(mv), &word, start)?,
            Err(_) if Notation::of(rest) == Notation::Usi => return Err(many_games(whole)),
            Err(error) => return Err(error),
        }
    }
}
