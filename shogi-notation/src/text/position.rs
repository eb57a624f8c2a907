//! A position alone, in any notation.

use core::str::FromStr;

use super::{
    draft::Draft,
    error::{ErrorKind, Fault, ParseError},
    record::{event::Event, read_record},
    scanner::Scanner,
    sfen,
};
use crate::values::Setup;

/// Reads a position in any notation, without checking its rules.
///
/// # Errors
///
/// If the text is no position, or also holds moves.
pub fn read_position(text: &str) -> Result<Draft, Fault> {
    let mut position = None;
    read_record(text, &mut |event, span| {
        match event {
            Event::Note(_) => {}
            Event::Start(draft) => position = Some(draft.clone()),
            _ => return Err(span.error(ErrorKind::HasMoves)),
        }
        Ok(())
    })?;
    Ok(position.expect("every record has a start"))
}

/// Reads SFEN into `draft`, without checking its rules.
///
/// # Errors
///
/// If the text is not SFEN, or also holds moves.
#[inline]
pub fn read_sfen(text: &str, draft: &mut Draft) -> Result<(), Fault> {
    let mut scanner = Scanner::new(text)?;
    sfen::read(&mut scanner, draft)?;
    if scanner.is_done() { Ok(()) } else { read_position(text).map(drop) }
}

impl FromStr for Setup {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read_position(text).map(|draft| draft.setup).map_err(|fault| fault.locate(text))
    }
}
