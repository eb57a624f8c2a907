//! The input of `steps!`: an odd square of marks around `*`.

use super::{
    error::{ErrorKind, Fault, ParseError},
    scanner::{Scanner, Span},
    square_set::{MARKS, Mark, read_mark},
};
use crate::values::Square;

/// Wide enough to reach across the board.
const MAX_SIDE: usize = 17;

#[derive(Clone, Copy)]
struct Cell {
    mark: Mark,
    span: Span,
    starts_line: bool,
}

/// Reads a picture, and returns for each square the set of squares that it reaches from there.
pub fn read_steps(text: &str) -> Result<[u128; Square::COUNT], ParseError> {
    Scanner::read_whole(text, read_picture)
}

fn read_picture(scanner: &mut Scanner<'_>) -> Result<[u128; Square::COUNT], Fault> {
    let whole = *scanner;
    let blank = Cell { mark: Mark::Clear, span: Span::default(), starts_line: false };
    let mut cells = [blank; MAX_SIDE * MAX_SIDE];
    let mut count = 0;
    while count == 0 || !scanner.is_done() {
        let starts_line = scanner.skip_space();
        let start = scanner.offset();
        let mark = read_mark(scanner).ok_or_else(|| scanner.expected(MARKS))?;
        if let Some(cell) = cells.get_mut(count) {
            *cell = Cell { mark, span: scanner.span_from(start), starts_line };
        }
        count += 1;
    }
    let not_square = || whole.error(ErrorKind::NotAnOddSquare(count));
    let cells = cells.get(..count).ok_or_else(not_square)?;
    let side = check_rows(cells)?.ok_or_else(not_square)?;
    check_origin(cells)?;

    let mut table = [0; Square::COUNT];
    let reach = (side / 2) as i8;
    for (index, _) in cells.iter().enumerate().filter(|(_, cell)| cell.mark == Mark::Set) {
        let (files, ranks) = (reach - (index % side) as i8, (index / side) as i8 - reach);
        for (from, bits) in Square::ALL.into_iter().zip(&mut table) {
            *bits |= from.offset(files, ranks).map_or(0, |to| 1 << to.to_index());
        }
    }
    Ok(table)
}

/// The side of the picture, if it is an odd square. The count decides that; lines only reject.
fn check_rows(cells: &[Cell]) -> Result<Option<usize>, Fault> {
    let lines = cells.chunk_by(|_, next| !next.starts_line);
    let side = Some(cells.len().isqrt()).filter(|side| side * side == cells.len() && side % 2 == 1);
    // Where the count is wrong, as many lines as some line has cells show what was meant.
    let height = lines.clone().count();
    let meant =
        (height % 2 == 1 && lines.clone().any(|line| line.len() == height)).then_some(height);
    let Some(expected) = side.or(meant) else { return Ok(None) };
    for (row, line) in (1..).zip(lines) {
        if line.len() % expected != 0 {
            let kind = ErrorKind::StepsRowLength { row, found: line.len(), expected };
            return Err(line[0].span.to(line[line.len() - 1].span).error(kind));
        }
    }
    Ok(side)
}

fn check_origin(cells: &[Cell]) -> Result<(), Fault> {
    let centre = cells.len() / 2;
    let has_origin = cells[centre].mark == Mark::Landmark;
    let stray = (0..cells.len()).find(|&at| at != centre && cells[at].mark == Mark::Landmark);
    let (at, rule) = match stray {
        Some(at) if has_origin => (at, ErrorKind::SecondOrigin),
        Some(at) => (at, ErrorKind::OriginOffCentre),
        None if has_origin => return Ok(()),
        None => (centre, ErrorKind::MissingOrigin),
    };
    Err(cells[at].span.error(rule))
}
