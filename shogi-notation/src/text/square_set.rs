//! The input of `bb!`: a diagram, or a list of squares, files, ranks and ranges.

use super::{
    error::{ErrorKind, Fault, ParseError},
    grid::{Syntax, read_grid},
    scanner::Scanner,
    symbols,
};
use crate::values::{File, Rank, Square};

/// A cell of a `bb!` or `steps!` picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Set,
    Clear,
    Landmark,
}

pub(super) const MARKS: &str = "`X`, `.` or `*`";

pub(super) fn read_mark(scanner: &mut Scanner<'_>) -> Option<Mark> {
    scanner.take(|c| match c {
        'X' => Some(Mark::Set),
        '.' => Some(Mark::Clear),
        '*' => Some(Mark::Landmark),
        _ => None,
    })
}

/// Reads a set of squares, as one bit for each at its index.
pub fn read_square_set(text: &str) -> Result<u128, ParseError> {
    Scanner::read_whole(text, |scanner| {
        scanner.enter_macro_call("bb");
        if is_list(*scanner) { read_list(scanner) } else { read_diagram(scanner) }
    })
}

fn is_list(mut scanner: Scanner<'_>) -> bool {
    let mut digits = 0;
    while scanner.digit().is_some() {
        digits += 1;
    }
    if scanner.eat_str("..") {
        // `11..=19` and its misspelling `11..19`, against a header and two clear squares.
        return digits > 0 && scanner.peek().is_some_and(|c| c == '=' || c.is_ascii_digit());
    }
    match scanner.peek() {
        Some('|' | '+' | 'X' | '.' | '*') => false,
        Some(c) if digits == 0 => {
            c == '"' || c == ',' || symbols::kanji_digit(c).is_some() || scanner.starts_with("sq")
        }
        _ => digits < File::COUNT,
    }
}

fn read_diagram(scanner: &mut Scanner<'_>) -> Result<u128, Fault> {
    const SYNTAX: Syntax<Mark> = Syntax {
        read_cell: |scanner| Ok(read_mark(scanner)),
        cells: MARKS,
        needs_frame: false,
        allows_part: true,
    };
    let mut bits = 0;
    read_grid(scanner, &SYNTAX, |square, mark, _| {
        bits |= u128::from(mark == Mark::Set) << square.to_index();
    })?;
    Ok(bits)
}

#[derive(Clone, Copy)]
enum Item {
    Square(Square),
    File(File),
    Rank(Rank),
}

fn read_list(scanner: &mut Scanner<'_>) -> Result<u128, Fault> {
    let mut bits = 0;
    while !scanner.is_done() {
        let start = scanner.start();
        let first = read_item(scanner)?;
        let mut last = first;
        let dots = { *scanner }.start();
        if scanner.eat_str("..") {
            if !scanner.eat('=') {
                return Err(scanner.error_from(dots, ErrorKind::ExclusiveRange));
            }
            last = read_item(scanner)?;
        }
        bits |= range(first, last).map_err(|kind| scanner.error_from(start, kind))?;
        if !scanner.is_done() {
            scanner.expect(',', "`,` between items")?;
        }
    }
    Ok(bits)
}

fn read_item(scanner: &mut Scanner<'_>) -> Result<Item, Fault> {
    let in_call = scanner.eat_str("sq!(");
    let quoted = scanner.eat('"');
    let line = scanner.attempt(|ahead| {
        let symbol = ahead.take(Some)?;
        match ahead.take(Some)? {
            '筋' => Some(symbols::coordinate(symbol).and_then(File::from_index).map(Item::File)),
            '段' => Some(symbols::rank(symbol).map(Item::Rank)),
            _ => None,
        }
        .filter(|_| !in_call)
        .flatten()
    });
    let item = match line {
        Some(line) => line,
        None => Item::Square(scanner.lone_square()?),
    };
    if quoted {
        scanner.expect('"', "`\"`")?;
    }
    if in_call {
        scanner.expect(')', "`)`")?;
    }
    Ok(item)
}

fn range(first: Item, last: Item) -> Result<u128, ErrorKind> {
    fn within<T: Ord + Copy>(value: T, a: T, b: T) -> bool {
        a.min(b) <= value && value <= a.max(b)
    }
    let set = |contains: &dyn Fn(Square) -> bool| {
        let squares = Square::ALL.into_iter().filter(|&square| contains(square));
        squares.fold(0, |bits, square| bits | 1 << square.to_index())
    };
    match (first, last) {
        (Item::File(a), Item::File(b)) => Ok(set(&|square| within(square.file(), a, b))),
        (Item::Rank(a), Item::Rank(b)) => Ok(set(&|square| within(square.rank(), a, b))),
        (Item::Square(a), Item::Square(b)) => {
            let (files, ranks) = (b.file().raw() - a.file().raw(), b.rank().raw() - a.rank().raw());
            if files != 0 && ranks != 0 && files.abs() != ranks.abs() {
                return Err(ErrorKind::NotOnALine(a, b));
            }
            let steps = 0..=files.abs().max(ranks.abs());
            let squares = steps.filter_map(|n| a.offset(n * files.signum(), n * ranks.signum()));
            Ok(squares.fold(0, |bits, square| bits | 1 << square.to_index()))
        }
        _ => Err(ErrorKind::MixedRange),
    }
}
