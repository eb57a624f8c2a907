//! CSA.

mod comment;
mod start;
mod write;

use core::time::Duration;

use comment::Comment;
pub use comment::{ENCODING_LINE, comment_is_inert};

use super::{
    error::{ErrorKind, Fault},
    moves::{MoveText, at_csa_move},
    record::event::{EndingWord, Event, Listener, Note},
    scanner::{Scanner, Span, narrow},
    symbols::Lookup,
};
use crate::{
    const_for,
    values::{Color, Ending, File, PieceType, Rank, Square},
};

/// `+` for Black and `-` for White.
#[inline]
#[must_use]
pub fn sign(color: Color) -> char {
    ['+', '-'][color.to_index()]
}

/// A type's two letters.
#[must_use]
pub fn piece_code(piece_type: PieceType) -> &'static str {
    piece_type.csa()
}

/// Every word for an ending, without its `%`. An ending's first word is the one that is written.
pub fn endings() -> impl Iterator<Item = (EndingWord, &'static str)> {
    use EndingWord::{FoulByMover, PerpetualCheck, Plain};
    const WORDS: &[(EndingWord, &str)] = &[
        (Plain(Ending::Resignation), "TORYO"),
        (Plain(Ending::Mate), "TSUMI"),
        (Plain(Ending::NoMate), "FUZUMI"),
        (Plain(Ending::Timeout), "TIME_UP"),
        (Plain(Ending::Repetition), "SENNICHITE"),
        (Plain(Ending::Impasse), "JISHOGI"),
        (Plain(Ending::Declaration), "KACHI"),
        (Plain(Ending::Interrupted), "CHUDAN"),
        (Plain(Ending::Draw), "HIKIWAKE"),
        (Plain(Ending::MoveLimit), "MAX_MOVES"),
        (Plain(Ending::TakeBack), "MATTA"),
        (Plain(Ending::Error), "ERROR"),
        (FoulByMover, "ILLEGAL_MOVE"),
        (Plain(Ending::Foul { by: Color::BLACK }), "+ILLEGAL_ACTION"),
        (Plain(Ending::Foul { by: Color::WHITE }), "-ILLEGAL_ACTION"),
        (PerpetualCheck, "OUTE_SENNICHITE"),
    ];
    WORDS.iter().copied()
}

/// Whether a line can be the first of a CSA text.
pub(super) fn starts_record(line: Scanner<'_>) -> bool {
    let mut symbols = line.rest().chars().map(|c| u8::try_from(narrow(c)).unwrap_or(0));
    matches!(
        core::array::from_fn::<u8, 6, _>(|_| symbols.next().unwrap_or(0)),
        [b'\'', ..]
            | [b'/', 0, ..]
            | [b'V', b'0'..=b'9', ..]
            | [b'N', b'+' | b'-', ..]
            | [b'$', b'A'..=b'Z', ..]
            | [b'P', b'I' | b'+' | b'-' | b'1'..=b'9', ..]
            | [b'%', b'A'..=b'Z' | b'+' | b'-', ..]
            | [b'+' | b'-', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'A'..=b'Z']
    )
}

/// Whether a line after a game's ending starts another game.
pub(super) fn starts_game(line: Scanner<'_>) -> bool {
    matches!(line.peek(), Some('V' | 'N' | 'P')) && starts_record(line)
}

/// Whether this text, after a comma in a name or a field, is a whole statement of its own. Anything
/// less is more of the name, as in `Smith,PIERRE`.
#[must_use]
pub fn starts_statement(text: &str) -> bool {
    let text = text.split([',', '\n', '\r']).next().unwrap_or_default();
    let Ok(mut statement) = Scanner::new(text) else { return false };
    let is_placement = |mut it: Scanner<'_>| {
        while it.csa_square().is_ok() && (it.eat_str("AL") || it.csa_piece_type().is_ok()) {}
        it.is_done()
    };
    match text.as_bytes() {
        [b'N', b'+' | b'-', ..] => true,
        [b'$', b'A'..=b'Z', ..] => text.contains(':'),
        [b'P', b'I' | b'+' | b'-', ..] => {
            statement.seek(2);
            is_placement(statement)
        }
        [b'P', b'1'..=b'9', b' ' | b'*' | b'+' | b'-', ..] => text.contains(['*', '+', '-']),
        [b'%', ..] => endings().any(|it| it.1 == text[1..].trim()),
        _ => text.starts_with(['+', '-']) && at_csa_move(statement),
    }
}

static TYPES: Lookup<PieceType, 38> = {
    let mut types = Lookup::EMPTY;
    const_for!(piece_type in PieceType::ALL => {
        types.insert(u16::from_le_bytes(*piece_type.csa().as_bytes().first_chunk().unwrap()) as u32, piece_type);
    });
    types
};

/// A line that is just a move or a whole time, as nearly all are, and its length.
#[inline(always)]
fn plain_line(text: &[u8]) -> Option<(Event<'static, 'static>, usize)> {
    let index = |digit: u8| usize::from(digit.wrapping_sub(b'1'));
    let square = |file, rank| {
        Some(Square::new(File::from_index(index(file))?, Rank::from_index(index(rank))?))
    };
    match *text {
        [sign @ (b'+' | b'-'), a, b, c, d, e, f, b'\n' | b'\r', ..] => {
            let (color, to) = (Color::ALL[usize::from(sign == b'-')], square(c, d)?);
            let from = if [a, b] == *b"00" { None } else { Some(square(a, b)?) };
            let piece_type = TYPES.get(u16::from_le_bytes([e, f]).into())?;
            Some((Event::Move(MoveText::Csa { color, from, to, piece_type }), 7))
        }
        [b'T', b'0'..=b'9', ..] => {
            let digits = text[1..].iter().take(9).take_while(|it| it.is_ascii_digit());
            let (seconds, length) =
                digits.fold((0, 1), |(sum, at), it| (10 * sum + u64::from(it - b'0'), at + 1));
            let time = Event::Note(Note::Time(Some(Duration::from_secs(seconds)), None));
            matches!(text.get(length), Some(b'\n' | b'\r')).then_some((time, length))
        }
        _ => None,
    }
}

impl<'a> Scanner<'a> {
    /// Splits off the next CSA statement or comment.
    #[inline]
    fn csa_statement(&mut self) -> Option<Scanner<'a>> {
        while self.eat(',') {}
        self.skip_space();
        let rest = self.rest();
        let is_free_text = match rest.bytes().next()? {
            b'\'' => return Some(self.rest_of_line()),
            first => matches!(first, b'N' | b'$'),
        };
        let ends = |&(at, byte): &(usize, u8)| match byte {
            b'\n' | b'\r' => true,
            b',' => !is_free_text || starts_statement(&rest[at + 1..]),
            b'\'' => !is_free_text,
            _ => false,
        };
        let length = rest.bytes().enumerate().find(ends).map_or(rest.len(), |(at, _)| at);
        Some(self.split_off(length))
    }

    /// Reads `+` or `-`.
    #[inline]
    pub(super) fn csa_color(&mut self) -> Option<Color> {
        self.take(|c| {
            matches!(c, '+' | '-').then(|| Color::ALL[usize::from(c == sign(Color::WHITE))])
        })
    }

    /// Reads a square, or `00` for the hand.
    #[inline]
    pub(super) fn csa_square(&mut self) -> Result<Option<Square>, Fault> {
        match self.try_square() {
            None if !self.eat_str("00") => Err(self.no_square()),
            square => Ok(square),
        }
    }

    #[inline]
    pub(super) fn csa_piece_type(&mut self) -> Result<PieceType, Fault> {
        self.attempt(|ahead| {
            let letters =
                [ahead.take(|c| u8::try_from(c).ok())?, ahead.take(|c| u8::try_from(c).ok())?];
            TYPES.get(u16::from_le_bytes(letters).into())
        })
        .ok_or_else(|| self.expected("a piece: FU KY KE GI KI KA HI OU TO NY NK NG UM or RY"))
    }
}

/// A name (`N+`, `N-`), or a `$` field, whose key is given without the `$`.
fn header_field(statement: Scanner<'_>) -> Result<Option<Note<'_>>, Fault> {
    let text = statement.trimmed().rest();
    let (key, value) = match text.as_bytes() {
        [b'N', b'+' | b'-', ..] => text.split_at(2),
        [b'$', ..] => (text[1..].split_once([':', '：']))
            .ok_or_else(|| statement.error(ErrorKind::FieldWithoutColon))?,
        _ => return Ok(None),
    };
    Ok(Some(Note::Header(key.trim(), value.trim())))
}

pub(super) fn read<'a>(mut scanner: Scanner<'a>, on: Listener<'a, '_>) -> Result<(), Fault> {
    start::read(&mut scanner, on)?;
    // Whether a comment may still give the illegal move that ends the game.
    let mut may_be_attempt = true;
    let mut is_closed = false;
    loop {
        let start = scanner.start();
        if let Some((event, length)) = plain_line(scanner.rest_bytes()).filter(|_| !is_closed) {
            may_be_attempt |= matches!(event, Event::Move(_));
            on(event, Span::new(start, start + length))?;
            scanner.seek(start + length + 1);
            continue;
        }
        let Some(mut statement) = scanner.csa_statement() else { return Ok(()) };
        let (whole, span) = (statement, statement.span());
        match statement.peek() {
            Some('\'') => match Comment::of(statement) {
                Comment::Attempt(written, _)
                    if core::mem::take(&mut may_be_attempt) && ends_in_foul(scanner) =>
                {
                    on(Event::Attempt(written), span)?;
                }
                comment => comment.pass_on(span, on)?,
            },
            Some('/') if statement.eat('/') && statement.is_done() => is_closed = true,
            _ if is_closed => return Err(whole.error(ErrorKind::ManyGames)),
            Some('+' | '-') => {
                may_be_attempt = true;
                loop {
                    let start = statement.start();
                    let written = MoveText::read_csa(&mut statement)?;
                    if !matches!(statement.peek(), None | Some('+' | '-')) {
                        statement.finish()?;
                    }
                    on(Event::Move(written), statement.span_from(start))?;
                    if statement.is_done() {
                        break;
                    }
                }
            }
            Some('T') => {
                statement.eat('T');
                let seconds = statement.number()?.map(|it| Duration::from_secs(it.into()));
                let fraction = statement.fraction();
                statement.finish()?;
                on(Event::Note(Note::Time(seconds.map(|it| it + fraction), None)), span)?;
            }
            Some('%') => {
                statement.eat('%');
                let word = endings().find(|it| it.1 == statement.trimmed().rest());
                let word = word.ok_or_else(|| whole.error(ErrorKind::UnknownEnding))?.0;
                may_be_attempt = false;
                on(Event::Ending(word), span)?;
            }
            None => {}
            _ => match header_field(whole)? {
                Some(field) if !whole.starts_with("N") => on(Event::Note(field), span)?,
                _ => return Err(whole.expected("a move, a time or an ending")),
            },
        }
    }
}

/// Whether the next thing that is said of the play is that it ended in a foul.
fn ends_in_foul(mut scanner: Scanner<'_>) -> bool {
    while let Some(statement) = scanner.csa_statement() {
        match statement.peek() {
            Some('\'') => {
                if let Comment::Summary(summary, _) = Comment::of(statement) {
                    return summary.ending == Some(EndingWord::FoulByMover);
                }
            }
            Some('T') => {}
            first => return first == Some('%') && statement.rest().contains("ILLEGAL"),
        }
    }
    false
}
