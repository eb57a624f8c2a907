//! The moves of a KIF or KI2 record, and writing KIF.

use core::fmt;
use std::format;

use shogi_notation::text::{
    JapaneseMove, MoveText, Scanner,
    kif::{Line, SIDES, UNKNOWN_LINE},
};

use super::{Ending, Record, Replay, kif_key, many_games};
use crate::{Color, ErrorKind, Handicap, MoveStyle, ParseError};

pub(super) fn read_moves(mut scanner: Scanner<'_>, replay: &mut Replay) -> Result<(), ParseError> {
    let mut next_number = None;
    while let Some(mut line) = scanner.line() {
        let in_branch = replay.record.has_branches;
        match Line::of(line) {
            Line::Comment => {}
            Line::Branch => replay.record.has_branches = true,
            Line::Numbered | Line::Printed | Line::Summary(_) if in_branch => {}
            Line::Numbered => {
                let (whole, start) = (line, line.offset());
                let found = line.number()?.unwrap_or_default();
                match next_number.replace(found.saturating_add(1)) {
                    Some(_) if found == 1 && replay.record.ending.is_some() => {
                        return Err(many_games(whole));
                    }
                    Some(expected) if expected != found => {
                        return Err(
                            line.error_from(start, ErrorKind::MoveNumber { expected, found })
                        );
                    }
                    _ => read_numbered(line, replay)?,
                }
            }
            Line::Printed => {
                while !line.is_done() {
                    read_move(&mut line, replay)?;
                }
            }
            Line::Summary(summary) => read_summary(summary, replay)?,
            Line::Field(key, value) => replay.add_header(key, value),
            Line::Handicap(_) | Line::Hand(..) | Line::Board | Line::MovesTitle => {
                return Err(many_games(line));
            }
            Line::Turn(_) | Line::MovesPlayed(_) | Line::Unknown => {
                return Err(line.error(ErrorKind::Malformed(UNKNOWN_LINE)));
            }
        }
    }
    Ok(())
}

#[inline]
fn read_move(line: &mut Scanner<'_>, replay: &mut Replay) -> Result<(), ParseError> {
    let start = line.start();
    let written = JapaneseMove::read(line)?;
    replay.play(MoveText::Japanese(written), line, start)
}

/// Reads what follows a move's number: the move or an ending, then its time.
#[inline]
fn read_numbered(mut line: Scanner<'_>, replay: &mut Replay) -> Result<(), ParseError> {
    line.eat('.');
    let mut ahead = line;
    if matches!(line.peek(), Some('1'..='9' | '同')) {
        read_move(&mut line, replay)?;
    } else {
        ahead.take(|c| "▲△☗☖".contains(c).then_some(()));
        match Ending::kif_words(replay.mover()).find(|it| ahead.eat_str(it.1)) {
            Some((ending, _)) => replay.end(ending, core::mem::replace(&mut line, ahead))?,
            None => read_move(&mut line, replay)?,
        }
    }
    while line
        .take(|c| {
            matches!(c, '0'..=':' | '(' | ')' | '/' | '.' | '+' | '-' | '時' | '間' | '分' | '秒')
                .then_some(())
        })
        .is_some()
    {}
    if line.is_done() { Ok(()) } else { Err(line.expected("a time, or the end of the line")) }
}

/// Reads `まで64手で後手の勝ち`, which is the only ending that KI2 has.
fn read_summary(summary: Scanner<'_>, replay: &mut Replay) -> Result<(), ParseError> {
    if replay.record.ending.is_some() {
        return Ok(());
    }
    let text = summary.rest();
    let named =
        SIDES.iter().find(|(_, words)| words.iter().any(|it| text.contains(it))).map(|it| it.0);
    let word = Ending::kif_words(replay.mover()).find(|it| text.contains(it.1));
    let ending = match (word, named) {
        (Some((Ending::Foul { .. }, "反則勝ち")), Some(winner)) => Ending::Foul { by: !winner },
        (Some((Ending::Foul { .. }, _)), Some(loser)) => Ending::Foul { by: loser },
        (Some((ending, _)), _) => ending,
        (None, _) if text.contains('詰') => Ending::Mate,
        (None, Some(winner)) if winner != replay.mover() && text.contains("勝ち") => {
            Ending::Resignation
        }
        (None, _) => return Ok(()),
    };
    replay.end(ending, summary)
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
        // A key such as `手合割` would change the game, so it is kept as a comment.
        let line = format!("{key}：{value}");
        let is_field = Scanner::new(&line)
            .is_ok_and(|it| matches!(Line::of(it), Line::Field(read, _) if read == key));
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
