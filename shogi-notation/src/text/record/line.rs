//! The input of `game!`: the main line of any record, played by the referee.

use super::{
    read_record,
    replay::{Recorder, Replay},
};
use crate::{
    rules::IllegalMove,
    text::{
        draft::Draft,
        error::{ErrorKind, Fault, ParseError},
    },
    values::{Handicap, Move, Setup},
};

struct MainLine<'k> {
    start: Setup,
    now: Setup,
    keep: &'k mut dyn FnMut(Move),
}

impl Recorder for MainLine<'_> {
    fn start(&mut self, draft: &Draft) -> Result<(), Fault> {
        self.start = draft.validated()?;
        self.now = self.start;
        Ok(())
    }

    fn setup(&self) -> &Setup {
        &self.now
    }

    fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.now = self.now.after(mv)?;
        (self.keep)(mv);
        Ok(())
    }
}

/// Passes each move of the main line to `keep`, which says whether it had room, and returns the
/// first and the last position. A text with nothing in it is an even game with no moves.
///
/// # Errors
///
/// A fault of the text, an illegal move with what would be right, or a false claim of mate.
pub fn read_line(text: &str, keep: &mut dyn FnMut(Move) -> bool) -> Result<[Setup; 2], ParseError> {
    let (even, has_room) = (Handicap::Even.setup(), core::cell::Cell::new(true));
    if matches!(text.trim(), "" | "game!()") {
        return Ok([even; 2]);
    }
    let keep = &mut |mv| has_room.set(keep(mv));
    let mut replay = Replay::new(MainLine { start: even, now: even, keep }).strict();
    read_record(text, &mut |event, span| {
        replay.on(event, span)?;
        if has_room.get() { Ok(()) } else { Err(span.error(ErrorKind::LineTooLong)) }
    })
    .and_then(|()| replay.finish())
    .map(|line| [line.start, line.now])
    .map_err(|fault| fault.locate(text))
}
