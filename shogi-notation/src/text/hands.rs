//! Pieces in hand, as diagrams and BOD write them.

use core::str::FromStr;

use super::{
    draft::Draft,
    error::{ErrorKind, Fault, ParseError},
    grid::at_board,
    scanner::Scanner,
    symbols::kanji_digit,
};
use crate::values::{Color, Hand, PieceType, Setup};

/// One type and its count.
struct Item {
    piece_type: PieceType,
    count: u32,
    /// Whether it is a letter with its count after it, as in `P2`.
    has_count_last: bool,
}

/// Reads a count that follows its piece. In `金 2P` and `G2P` the number belongs to the next letter.
fn count_after(scanner: &mut Scanner<'_>, may_have_space: bool) -> Result<Option<u32>, Fault> {
    let is_joined = scanner.peek_raw().is_some_and(|c| c.is_ascii_digit());
    let mut ahead = *scanner;
    let number = ahead.number()?;
    let before_letter = ahead.peek_raw().is_some_and(|c| c.is_ascii_alphabetic());
    if number.is_some() && !before_letter && (is_joined || may_have_space && !at_board(*scanner)) {
        *scanner = ahead;
        return Ok(number);
    }
    Ok(None)
}

/// Reads `2P`, `P2`, `歩二` or `歩2`, whatever the letter's case.
fn read_item(scanner: &mut Scanner<'_>) -> Result<Option<Item>, Fault> {
    if let Some(piece_type) = scanner.kanji_piece_type()? {
        let tens = if scanner.eat('十') { 10 } else { 0 };
        let count = match tens + u32::from(scanner.take(kanji_digit).unwrap_or(0)) {
            0 => count_after(scanner, true)?.unwrap_or(1),
            count => count,
        };
        return Ok(Some(Item { piece_type, count, has_count_last: false }));
    }
    let first = scanner.number()?;
    let Some(piece) = scanner.letter_piece()? else {
        return first
            .map_or(Ok(None), |_| Err(scanner.expected("a piece's letter after the count")));
    };
    let last = if first.is_none() { count_after(scanner, false)? } else { None };
    let count = first.or(last).unwrap_or(1);
    Ok(Some(Item { piece_type: piece.piece_type(), count, has_count_last: last.is_some() }))
}

/// Whether the next word is no run of pieces, or is the key of another field.
fn at_other_word(mut scanner: Scanner<'_>) -> bool {
    scanner.skip_space();
    let word = scanner.rest().split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    scanner.seek(scanner.offset() + word.len());
    !word.is_empty()
        && (scanner.peek() == Some(':') || word.contains(|c| !"PLNSGBRKplnsgbrk".contains(c)))
}

/// Whether a move such as `5二金` comes next, whose digit is no count.
fn at_square_in_kanji(mut scanner: Scanner<'_>) -> bool {
    scanner.digit().is_some() && scanner.take(kanji_digit).is_some()
}

/// Reads a hand such as `G 2P`, `G, P2`, `金 歩二` or `なし`, and stops at whatever is no piece. With
/// `lacked`, items marked `!` go there.
pub(super) fn read_hand(
    scanner: &mut Scanner<'_>,
    draft: &mut Draft,
    mut lacked: Option<&mut Draft>,
    color: Color,
) -> Result<(), Fault> {
    if scanner.eat_any([((), "-"), ((), "なし"), ((), "none")]).is_some() {
        return Ok(());
    }
    // `P2 G` reads as `P 2G` too, unless a later count such as that of `P2 G3` shows the habit.
    let (mut doubt, mut count_last) = (None, None);
    let mut is_new_word = true;
    loop {
        let mut ahead = *scanner;
        let has_comma = ahead.take(|c| matches!(c, ',' | '、').then_some(())).is_some();
        is_new_word |= has_comma || { ahead }.start() > ahead.offset();
        let is_lacked = lacked.is_some() && ahead.eat('!');
        if core::mem::take(&mut is_new_word)
            && (at_other_word(ahead) || at_square_in_kanji(ahead) || at_board(ahead) || { ahead }
                .side_word()
                .is_some())
        {
            break;
        }
        let (start, starts_with_letter) =
            (ahead.start(), ahead.peek().is_some_and(|c| c.is_ascii_alphabetic()));
        let Some(item) = read_item(&mut ahead)? else { break };
        *scanner = ahead;
        if item.has_count_last {
            doubt = None;
        } else if starts_with_letter && !has_comma && !is_lacked {
            doubt = doubt.or(count_last);
        }
        count_last = item.has_count_last.then(|| scanner.span_from(start));
        let target = lacked.as_deref_mut().filter(|_| is_lacked).unwrap_or(draft);
        target.add_to_hand(color, (item.piece_type, item.count), scanner, start)?;
    }
    doubt.map_or(Ok(()), |span| Err(span.error(ErrorKind::AmbiguousCount)))
}

impl FromStr for Hand {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Scanner::read_whole(text, |scanner| {
            let mut draft = Draft::new(Setup::EMPTY);
            read_hand(scanner, &mut draft, None, Color::BLACK)?;
            if !scanner.is_done() {
                return Err(scanner.expected("pieces such as `G 2P` or `金 歩二`"));
            }
            Ok(draft.setup.hand(Color::BLACK))
        })
    }
}
