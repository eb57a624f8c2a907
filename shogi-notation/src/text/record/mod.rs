//! A record in any notation as events, and what follows from them whatever the notation.

pub(crate) mod event;
pub(crate) mod extent;
pub(crate) mod line;
pub(crate) mod replay;

use self::event::{Event, Listener, Note};
use super::{
    csa, diagram,
    error::{ErrorKind, Fault},
    kif,
    notation::Notation,
    scanner::Scanner,
    usi,
};

/// Reads one game in any notation but JKF, and passes on all that it says.
///
/// # Errors
///
/// The first fault that the grammar or the listener finds.
pub fn read_record<'a>(text: &'a str, on: Listener<'a, '_>) -> Result<(), Fault> {
    let mut scanner = Scanner::new(text)?;
    scanner.enter_any_macro_call();
    let (whole, notation) = (scanner, Notation::of(scanner));
    if notation != Notation::Kif {
        read_hash_remarks(&mut scanner, on)?;
    }
    let read = match notation {
        Notation::Kif => return kif::read(scanner, on),
        Notation::Jkf => return Err(scanner.error(ErrorKind::NeedsJkf)),
        Notation::Csa => csa::read(scanner, on),
        Notation::Usi => usi::read(scanner, on),
        Notation::Diagram => diagram::read(&mut scanner)
            .and_then(|draft| on(Event::Start(&draft), whole.span()))
            .and_then(|()| usi::read_moves(scanner, on)),
    };
    // No grammar accepts a second game, so where the first ends matters only after a fault.
    read.map_err(|fault| match extent::second_game(whole) {
        Some(line) if line.offset() <= fault.span.range().start => line.error(ErrorKind::ManyGames),
        _ => fault,
    })
}

/// Passes on the lines that start with `#`.
pub(super) fn read_hash_remarks<'a>(
    scanner: &mut Scanner<'a>,
    on: Listener<'a, '_>,
) -> Result<(), Fault> {
    while scanner.eat('#') {
        let remark = scanner.rest_of_line();
        on(Event::Note(Note::Remark(remark.rest())), remark.span())?;
    }
    Ok(())
}
