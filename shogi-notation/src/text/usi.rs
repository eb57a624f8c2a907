//! USI's `position … moves …`. The moves may be in any spelling, and either half may be left out.

use super::{
    csa,
    draft::Draft,
    error::Fault,
    kif,
    moves::{MoveText, at_latin_move, at_move},
    record::{
        event::{Event, Listener},
        read_hash_remarks,
    },
    scanner::Scanner,
    sfen,
};
use crate::values::{Handicap, Setup};

/// How many slashes a line has, if it could be SFEN at all.
pub(super) fn slashes(line: Scanner<'_>) -> usize {
    if !line.peek().is_some_and(|c| c.is_ascii_alphanumeric() || c == '+') {
        return 0;
    }
    let before_colon = line.rest().split([':', '：']).next().unwrap_or_default();
    before_colon.bytes().filter(|&byte| byte == b'/').count()
}

/// Whether a line plainly starts with a position.
pub(super) fn starts_position(line: Scanner<'_>) -> bool {
    // `N+…` and `P1…` can start CSA too, where a name may hold slashes.
    let is_sfen = || sfen::read(&mut { line }, &mut Draft::new(Setup::EMPTY)).is_ok();
    ["position", "sfen", "startpos"].into_iter().any(|word| line.starts_with(word))
        || slashes(line) >= 4 && (!csa::starts_record(line) || is_sfen())
}

/// Whether a line starts with moves, and no position before them.
pub(super) fn starts_moves(line: Scanner<'_>) -> bool {
    line.starts_with("moves") || at_latin_move(line)
}

/// Whether a line goes on with the moves of the line before, even if it is damaged.
pub(super) fn holds_moves(line: Scanner<'_>) -> bool {
    let mut words = line.rest().split_whitespace();
    let first = words.next().unwrap_or_default();
    starts_moves(line)
        || at_move(line)
        || matches!(first, "resign" | "win" | "mate" | "pass")
        || matches!(
            first.as_bytes(),
            [b'0'..=b'9'] | [b'0'..=b'9', b'a'..=b'z', ..] | [_, b'*', ..]
        )
        || !first.chars().all(char::is_alphabetic)
            && words.any(|word| Scanner::new(word).is_ok_and(at_move))
}

pub(super) fn ends_game(line: Scanner<'_>) -> bool {
    matches!(line.rest().split_whitespace().next_back(), Some("resign" | "win" | "mate"))
}

pub(super) fn read<'a>(mut scanner: Scanner<'a>, on: Listener<'a, '_>) -> Result<(), Fault> {
    let start = scanner.start();
    let mut draft = Draft::new(Setup::EMPTY);
    if starts_moves(scanner) && !{ scanner }.line().is_some_and(starts_position) {
        draft.setup = Handicap::Even.setup();
    } else {
        sfen::read(&mut scanner, &mut draft)?;
    }
    on(Event::Start(&draft), scanner.span_from(start))?;
    read_moves(scanner, on)
}

/// Reads what follows a position.
pub(super) fn read_moves<'a>(mut scanner: Scanner<'a>, on: Listener<'a, '_>) -> Result<(), Fault> {
    read_hash_remarks(&mut scanner, on)?;
    scanner.take(|c| matches!(c, ',' | '_').then_some(()));
    if scanner.eat_any([((), "moves"), ((), "手順")]).is_some() {
        scanner.eat(':');
    }
    loop {
        let start = scanner.start();
        let event = match scanner.peek() {
            None => return Ok(()),
            Some('#') => {
                read_hash_remarks(&mut scanner, on)?;
                continue;
            }
            Some(',' | '、' | '_') => {
                scanner.next_raw();
                continue;
            }
            Some('1'..='9')
                if scanner.attempt(|it| it.number().ok()?.filter(|_| it.eat('.'))).is_some() =>
            {
                continue;
            }
            Some('1'..='9') => Event::Move(MoveText::read(&mut scanner)?),
            Some('ま') if scanner.eat_str("まで") => {
                Event::Summary(kif::read_summary(scanner.rest_of_line(), [""; 2])?)
            }
            Some(_) => kif::read_move_or_ending(&mut scanner)?,
        };
        on(event, scanner.span_from(start))?;
    }
}
