//! CSA.

use core::fmt::{self, Write};
use std::{borrow::Cow, format, string::String, vec::Vec};

use shogi_notation::{
    Color, Ending, Handicap, MoveStyle,
    internal::{
        Verdict,
        csa::{ENCODING_LINE, comment_is_inert, endings, starts_statement},
        kif::exact_verdict,
    },
};

use super::{Cursor, push_comment, push_number, stand_in};
use crate::record::{Record, headers::csa_key, node::Node};

pub(super) fn write(record: &Record, encoding: &str, out: &mut String) -> fmt::Result {
    writeln!(out, "{ENCODING_LINE}{encoding}\nV3.0")?;
    write_headers(record, out)?;
    let start = record.game().start();
    match Handicap::of(start.setup()) {
        Some(Handicap::Even) => out.push_str("PI\n+\n"),
        _ => write!(out, "{}", start.csa())?,
    }
    push_notes(out, record.root(), None);

    let (Some(mut cursor), mut close) = (Cursor::first(record), None) else { return Ok(()) };
    loop {
        let (node, mover) = (cursor.node, cursor.position.side_to_move());
        match (cursor.text(MoveStyle::Csa), node.verdict()) {
            (Some(text), _) if node.mv().is_some() => {
                text.write_to(out)?;
                out.push('\n');
                push_time(out, node);
            }
            // As a move, it would make other programs give the win to its player.
            (Some(foul), _) => writeln!(out, "'ILLEGAL_MOVE({foul})")?,
            (None, Some(verdict)) if close.is_none() => {
                let (word, is_exact) = ending_word(verdict, mover);
                writeln!(out, "%{word}")?;
                push_time(out, node);
                if !is_exact {
                    writeln!(out, "'{}", exact_verdict(verdict))?;
                }
                close = Some(verdict);
            }
            (None, _) => {}
        }
        push_notes(out, node, close);
        if !cursor.advance() {
            return Ok(());
        }
    }
}

/// The word for a verdict on `mover`'s turn, without its `%`, and whether it says just that.
pub(in crate::record) fn ending_word(verdict: Verdict, mover: Color) -> (&'static str, bool) {
    let word = |ending| endings().find(|it| it.0.on_turn_of(mover) == ending).map(|it| it.1);
    let ending = stand_in(verdict, mover, |it| word(it).is_some(), Ending::Declaration);
    (word(ending).expect("a stand-in has a word"), Verdict::of(ending, mover) == verdict)
}

#[inline]
fn push_time(out: &mut String, node: Node<'_>) {
    let Some(time) = node.time() else { return };
    out.push('T');
    push_number(out, time.as_secs(), 0, '0');
    if time.subsec_millis() > 0 {
        out.push('.');
        push_number(out, time.subsec_millis().into(), 3, '0');
    }
    out.push('\n');
}

#[inline]
fn push_notes(out: &mut String, node: Node<'_>, close: Option<Verdict>) {
    push_comment(out, "'*", node);
    if node.slot().rare.is_some() {
        for remark in node.remarks() {
            out.extend([if comment_is_inert(remark, close) { "'" } else { "' " }, remark, "\n"]);
        }
    }
}

/// The names come first. A field that the standard lacks, or a second of one key, is a comment.
fn write_headers(record: &Record, out: &mut String) -> fmt::Result {
    let (mut names, mut fields, mut seen) = (String::new(), String::new(), Vec::new());
    for (key, text) in record.headers().map(|(key, text)| (csa_key(key), text)) {
        match value(key, text).filter(|_| !seen.contains(&key)) {
            Some(value) => {
                seen.push(key);
                let value = without_statements(&value);
                if key.starts_with("N+") || key.starts_with("N-") {
                    writeln!(names, "{key}{value}")?;
                } else {
                    writeln!(fields, "${key}:{value}")?;
                }
            }
            None => writeln!(fields, "'${}:{text}", key.replace(':', "："))?,
        }
    }
    out.extend([names, fields]);
    Ok(())
}

/// A field's value as the standard wants it, if it has such a field.
pub(in crate::record) fn value<'a>(key: &str, text: &'a str) -> Option<Cow<'a, str>> {
    match key {
        "START_TIME" | "END_TIME" => date(text).map(Cow::Owned),
        "N+" | "N-" | "EVENT" | "SITE" | "OPENING" | "TIME_LIMIT" | "TIME" | "TIME+" | "TIME-"
        | "MAX_MOVES" | "JISHOGI" | "NOTE" => Some(text.into()),
        _ => None,
    }
}

/// `2021/06/29 09:00:00` for `2021年6月29日(火) 9:00` and the like. The time may be left out.
fn date(text: &str) -> Option<String> {
    let parts = text
        .split(|c| "/-: T()（）年月日時分秒火水木金土　".contains(c))
        .filter(|it| !it.is_empty());
    let parts: Vec<u16> =
        parts.map(|it| it.parse().ok().filter(|_| !it.starts_with('+'))).collect::<Option<_>>()?;
    let [year @ 1000..=9999, month @ 1..=12, day @ 1..=31, ref time @ ..] = parts[..] else {
        return None;
    };
    let time = match *time {
        [] => String::new(),
        [hour @ ..24, minute @ ..60] => format!(" {hour:02}:{minute:02}:00"),
        [hour @ ..24, minute @ ..60, second @ ..60] => {
            format!(" {hour:02}:{minute:02}:{second:02}")
        }
        _ => return None,
    };
    Some(format!("{year}/{month:02}/{day:02}{time}"))
}

/// Text whose commas cannot be taken for the start of another statement.
fn without_statements(text: &str) -> String {
    let mut parts = text.split(',');
    let first = parts.next().unwrap_or_default().into();
    parts.fold(first, |all: String, part| {
        all + if starts_statement(part) { "，" } else { "," } + part
    })
}
