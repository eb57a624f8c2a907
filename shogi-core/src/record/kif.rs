//! The moves of a KIF or KI2 record, and writing KIF.

use core::fmt;
use std::format;

use shogi_notation::text::{
    JapaneseMove, MoveText, Notation, Scanner,
    kif::{Line, SIDES, UNKNOWN_LINE},
};

use super::{Ending, Record, Replay, kif_key, many_games, summary};
use crate::{Color, ErrorKind, Handicap, MoveStyle, ParseError};

pub(super) fn read_moves(mut scanner: Scanner<'_>, replay: &mut Replay) -> Result<(), ParseError> {
    let mut next_number = None;
    // Fields may follow the moves, but more moves after them are another game's.
    let mut trailing_field = None;
    while let Some(mut line) = scanner.line() {
        let kind = Line::of(line);
        if let (Some(field), Line::Numbered | Line::Printed) = (trailing_field, kind) {
            return Err(many_games(field));
        }
        match kind {
            Line::Comment => {}
            Line::Branch => replay.record.has_branches = true,
            Line::Numbered | Line::Printed | Line::Summary(_) if replay.record.has_branches => {}
            Line::Numbered => {
                next_number = Some(read_number(&mut line, next_number, replay)?.saturating_add(1));
                line.eat('.');
                read_move_or_ending(&mut line, replay)?;
                skip_time(line)?;
            }
            Line::Printed => {
                while !line.is_done() && !line.starts_with("まで") {
                    read_move_or_ending(&mut line, replay)?;
                }
                if line.eat_str("まで") {
                    summary::read(line, false, replay)?;
                }
            }
            Line::Summary(text) => summary::read(text, next_number.is_some(), replay)?,
            Line::Field(key, value) => {
                trailing_field.get_or_insert(line);
                replay.add_header(key, value);
            }
            Line::Handicap(_) | Line::Hand(..) | Line::Board | Line::MovesTitle => {
                return Err(many_games(trailing_field.unwrap_or(line)));
            }
            Line::Turn(_) | Line::MovesPlayed(_) | Line::Unknown => {
                return Err(line.error(ErrorKind::Malformed(UNKNOWN_LINE)));
            }
        }
    }
    Ok(())
}

/// Reads a move's number. The first is 1 or the start position's, and each other is the `next`.
#[inline]
fn read_number(
    line: &mut Scanner<'_>,
    next: Option<u32>,
    replay: &Replay,
) -> Result<u32, ParseError> {
    let (whole, start) = (*line, line.offset());
    let found = line.number()?.unwrap_or_default();
    let expected = next.unwrap_or(replay.record.game.start().move_number());
    match found {
        1 if replay.record.ending.is_some() => Err(many_games(whole)),
        1 if next.is_none() => Ok(found),
        _ if found == expected => Ok(found),
        _ => Err(line.error_from(start, ErrorKind::MoveNumber { expected, found })),
    }
}

#[inline]
fn read_move_or_ending(line: &mut Scanner<'_>, replay: &mut Replay) -> Result<(), ParseError> {
    let start = line.start();
    let mut ahead = *line;
    ahead.color_mark();
    if !matches!(ahead.peek(), Some('1'..='9' | '同'))
        && let Some((ending, _)) = Ending::kif_words(replay.mover()).find(|it| ahead.eat_str(it.1))
    {
        return replay.end(ending, core::mem::replace(line, ahead));
    }
    let written = JapaneseMove::read(line)?;
    replay.play(MoveText::Japanese(written), line, start)
}

/// Skips a time in any of its many shapes, and the `+` that marks a branch.
#[inline]
fn skip_time(mut line: Scanner<'_>) -> Result<(), ParseError> {
    let in_time =
        |c| matches!(c, '0'..=':' | '(' | ')' | '/' | '.' | '+' | '-' | '時' | '間' | '分' | '秒');
    while line.take(|c| in_time(c).then_some(())).is_some() {}
    if line.is_done() { Ok(()) } else { Err(line.expected("a time, or the end of the line")) }
}

pub(super) fn write(record: &Record, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (game, start) = (record.game(), record.game().start());
    let handicap = Handicap::of(&start.to_setup()).filter(|_| start.move_number() == 1);
    f.write_str("#KIF version=2.0 encoding=UTF-8\n")?;
    for (key, value) in record.headers() {
        let name_of = |color: Color| {
            SIDES[color.to_index()].1[usize::from(handicap.is_some_and(|it| it != Handicap::Even))]
        };
        let key = match key {
            "N+" => name_of(Color::BLACK),
            "N-" => name_of(Color::WHITE),
            _ => kif_key(key),
        };
        // A key such as `手合割` would change the game, and one such as `$EVENT` the notation, so it is kept as a comment.
        let line = format!("{key}：{value}");
        let is_field = Scanner::new(&line).is_ok_and(|it| {
            Notation::of(it) == Notation::Kif
                && matches!(Line::of(it), Line::Field(read, _) if read == key)
        });
        writeln!(f, "{}{line}", if is_field { "" } else { "# " })?;
    }
    if let Some(handicap) = handicap {
        writeln!(f, "手合割：{}", handicap.name())?;
    }
    // Other readers lack these names or differ on them.
    let is_rare = |it| {
        use Handicap::{
            FivePieces, LeftFivePieces, LeftSevenPieces, RightSevenPieces, ThreePieces,
        };
        matches!(it, ThreePieces | FivePieces | LeftFivePieces | LeftSevenPieces | RightSevenPieces)
    };
    if handicap.is_none_or(is_rare) {
        write!(f, "{}", start.bod())?;
    }

    f.write_str("手数----指手---------消費時間--\n")?;
    let mut numbers = u64::from(start.move_number())..;
    let mut write_line =
        |text: &dyn fmt::Display| writeln!(f, "{:>4} {text}", numbers.next().unwrap_or_default());
    game.format_moves(MoveStyle::Kif).try_for_each(|mv| write_line(&mv))?;
    let mut mover = game.position().side_to_move();
    if let Some(foul) = record.spell_foul(MoveStyle::Kif) {
        write_line(&foul)?;
        mover = !mover;
    }
    record.ending().map_or(Ok(()), |ending| write_line(&ending.word(Ending::kif_words(mover))))
}
