//! SFEN, with the prefixes that USI puts before it.

mod write;

use super::{
    draft::Draft,
    error::{ErrorKind, Fault},
    scanner::{Scanner, Span},
};
use crate::{
    const_for,
    values::{Color, File, Handicap, Piece, Rank, Square},
};

/// The squares in the order in which SFEN lists them.
const READING_ORDER: [Square; Square::COUNT] = {
    let mut order = Square::ALL;
    const_for!(square in Square::ALL => {
        order[square.rank().to_index() * 9 + square.file().horizontal_flip().to_index()] = square;
    });
    order
};

/// Reads a position, and stops before any `moves`.
#[inline]
pub(super) fn read(scanner: &mut Scanner<'_>, draft: &mut Draft) -> Result<(), Fault> {
    let is_command = scanner.eat_str("position");
    scanner.eat('_');
    if scanner.eat_str("startpos") {
        draft.setup = Handicap::Even.setup();
        return Ok(());
    }
    if !scanner.eat_str("sfen") && is_command && !scanner.rest().contains('/') {
        return Err(scanner.expected("`startpos` or `sfen` after `position`"));
    }
    // In a URL the fields have underscores between them.
    scanner.eat('_');
    read_board(scanner, draft)?;
    scanner.eat('_');
    let turn =
        scanner.take(|c| ((c == 'b') | (c == 'w')).then_some(Color::ALL[usize::from(c == 'w')]));
    draft.setup.side_to_move = turn.ok_or_else(|| scanner.expected("the turn, `b` or `w`"))?;
    scanner.eat('_');
    read_hands(scanner, draft)?;
    scanner.eat('_');
    // A move such as `7g7f` also starts with a digit.
    let mut ahead = *scanner;
    if let Some(number) = ahead.number()?
        && !ahead.peek_raw().is_some_and(char::is_alphabetic)
    {
        draft.setup.move_number = number.max(1);
        *scanner = ahead;
    }
    Ok(())
}

fn continues_field(c: char) -> bool {
    c.is_ascii_graphic() && c != '_' && c != ','
}

/// What one character of the board does. The loop looks this up instead of branching on it, because
/// digits, letters and slashes come in an order that no CPU can predict.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Symbol {
    /// The piece that it places, without and with a `+` before it.
    pieces: [Option<Piece>; 2],
    /// How many squares it fills.
    fills: u8,
    /// The least and the most squares that the rank may have left, without and with a `+` before.
    least_left: [u8; 2],
    most_left: u8,
    /// What it adds to the squares left in the rank: nine for a slash.
    change: i8,
    is_plus: bool,
}

static SYMBOLS: [Symbol; 256] = {
    const NEVER: u8 = u8::MAX;
    let invalid = Symbol {
        pieces: [None; 2],
        fills: 0,
        least_left: [NEVER; 2],
        most_left: 9,
        change: 0,
        is_plus: false,
    };
    let mut symbols = [invalid; 256];
    let mut byte = 0;
    while byte < 128 {
        symbols[byte as usize] = match (byte, Piece::from_letter(byte)) {
            (_, Some(piece)) => {
                let least_left = [1, if piece.promoted().is_some() { 1 } else { NEVER }];
                Symbol {
                    pieces: [Some(piece), piece.promoted()],
                    fills: 1,
                    change: -1,
                    least_left,
                    ..invalid
                }
            }
            (b'1'..=b'9', _) => {
                let fills = byte - b'0';
                Symbol { fills, change: -(fills as i8), least_left: [fills, NEVER], ..invalid }
            }
            (b'+', _) => Symbol { is_plus: true, least_left: [1, NEVER], ..invalid },
            (b'/', _) => Symbol { change: 9, least_left: [0, NEVER], most_left: 0, ..invalid },
            _ => invalid,
        };
        byte += 1;
    }
    symbols
};

/// How far a board has been read.
#[derive(Clone, Copy)]
struct Progress {
    filled: usize,
    /// The squares left in the rank.
    left: u8,
    after_plus: bool,
}

impl Progress {
    /// Takes the character at `start..end` of the text, if it can come next.
    #[inline(always)]
    fn take(&mut self, character: u8, start: usize, end: usize, draft: &mut Draft) -> bool {
        let (symbol, plus) = (&SYMBOLS[usize::from(character)], usize::from(self.after_plus));
        let Some(&square) = READING_ORDER.get(self.filled) else { return false };
        if self.left < symbol.least_left[plus] || self.left > symbol.most_left {
            return false;
        }
        draft.place(square, symbol.pieces[plus], Span::new(start - plus, end));
        self.filled += usize::from(symbol.fills);
        self.left = self.left.wrapping_add_signed(symbol.change);
        self.after_plus = symbol.is_plus;
        true
    }

    /// Takes ASCII from the offset `start` for as long as it fits, and returns how much that is.
    fn take_run(&mut self, text: &[u8], start: usize, draft: &mut Draft) -> usize {
        let mut progress = *self;
        let misfit =
            (start..).zip(text).position(|(at, &byte)| !progress.take(byte, at, at + 1, draft));
        *self = progress;
        misfit.unwrap_or(text.len())
    }
}

#[inline]
fn read_board(scanner: &mut Scanner<'_>, draft: &mut Draft) -> Result<(), Fault> {
    let start = scanner.start();
    let mut progress = Progress { filled: 0, left: 9, after_plus: false };
    loop {
        let length = progress.take_run(scanner.rest().as_bytes(), scanner.offset(), draft);
        scanner.seek(scanner.offset() + length);
        let Some(&square) = READING_ORDER.get(progress.filled) else { break };

        let (at, mut ahead) = (scanner.offset(), *scanner);
        let full_width = ahead.next_raw().and_then(|c| u8::try_from(c).ok());
        // Spaces may stand around `/` and `+`, as they do between a macro's tokens.
        let may_have_space =
            progress.after_plus || progress.left == 9 || matches!(scanner.peek(), Some('/' | '+'));
        if full_width.is_some_and(|c| progress.take(c, at, ahead.offset(), draft)) {
            *scanner = ahead;
        } else if !may_have_space || scanner.start() == at {
            return Err(board_error(*scanner, start, square, progress));
        }
    }
    if scanner.peek_raw().is_some_and(continues_field) {
        return Err(shape_error(*scanner, start));
    }
    Ok(())
}

/// Explains why the next character cannot stand at `square`.
#[cold]
fn board_error(
    mut scanner: Scanner<'_>,
    start: usize,
    square: Square,
    Progress { left, after_plus, .. }: Progress,
) -> Fault {
    let at = scanner.offset();
    let found = scanner.peek_raw().filter(|c| !c.is_whitespace());
    let piece = found.and_then(|c| Piece::from_letter(u8::try_from(c).ok()?));
    let fits_somewhere = piece.is_some() || matches!(found, None | Some('1'..='9' | '/' | '+'));
    let expected = match (found, piece) {
        (_, Some(piece)) if after_plus => {
            scanner.next_raw();
            return scanner.error_from(at, ErrorKind::CannotPromote(piece.piece_type()));
        }
        _ if after_plus => return scanner.expected("a piece after `+`"),
        (None, _) if at == start => return scanner.expected("an SFEN board"),
        _ if fits_somewhere => return shape_error(scanner, start),
        _ if left == 0 => return scanner.expected("`/` after the rank"),
        _ => "a piece (one of `PLNSGBRK`, lower case for White) or a count from 1 to 9",
    };
    let found = scanner.next_raw().unwrap_or_default();
    scanner.error_from(at, ErrorKind::BadCell { square, expected, found })
}

/// Finds the rank of the wrong length, or else the wrong number of ranks, in the board at `start`.
#[cold]
fn shape_error(mut scanner: Scanner<'_>, start: usize) -> Fault {
    scanner.seek(start);
    let mut ranks = 0;
    loop {
        let row = scanner.start();
        let mut found = 0;
        while let Some(c) = scanner.peek_raw().filter(|&c| c != '/' && continues_field(c)) {
            found += c.to_digit(10).map_or(usize::from(c != '+'), |count| count as usize);
            scanner.next_raw();
        }
        if let Some(rank) = Rank::from_index(ranks).filter(|_| found != File::COUNT) {
            return scanner
                .error_from(row, ErrorKind::RowLength { rank, found, expected: File::COUNT });
        }
        ranks += 1;
        if !scanner.eat('/') {
            return match ranks {
                Rank::COUNT => scanner.expected("a space after the last rank"),
                _ => scanner.error_from(start, ErrorKind::RowCount(ranks)),
            };
        }
    }
}

#[inline]
fn read_hands(scanner: &mut Scanner<'_>, draft: &mut Draft) -> Result<(), Fault> {
    if scanner.eat('-') {
        return Ok(());
    }
    let first = scanner.start();
    let (mut start, mut count) = (first, None);
    let mut rest = *scanner;
    while let Some(c @ '!'..='~') = rest.next_raw() {
        if let Some(piece) = Piece::from_letter(c as u8) {
            draft.add_to_hand(
                piece.color(),
                (piece.piece_type(), count.take().unwrap_or(1)),
                &rest,
                start,
            )?;
            start = rest.offset();
        } else if let Some(digit) = c.to_digit(10) {
            count = Some(count.unwrap_or(0_u32).saturating_mul(10).saturating_add(digit));
        } else {
            break;
        }
        *scanner = rest;
    }
    if count.is_none() && start > first && !scanner.peek_raw().is_some_and(continues_field) {
        return Ok(());
    }
    let mut ahead = *scanner;
    Err(match ahead.letter_piece()?.map(Piece::piece_type).filter(|it| it.is_promoted()) {
        Some(promoted) => ahead.error_from(start, ErrorKind::NotDroppable(promoted)),
        None => scanner.expected("pieces in hand such as `R2Pb`, or `-` for none"),
    })
}
