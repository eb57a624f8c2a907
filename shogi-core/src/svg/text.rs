//! Users' text in a picture: escaped, and made to fit.

use core::fmt::{self, Formatter};
use std::{string::String, vec::Vec};

/// Centres text on a point. Not every renderer knows `dominant-baseline`, so the offset is by hand.
pub(super) fn draw_text(
    f: &mut Formatter<'_>,
    (x, y): (i32, i32),
    size: i32,
    text: impl fmt::Display,
) -> fmt::Result {
    writeln!(
        f,
        r#"<text x="{x}" y="{}" font-size="{size}">{text}</text>"#,
        y.saturating_add(size * 3 / 8)
    )
}

/// Draws a user's text at this size, or smaller if it would be wider than `room`.
pub(super) fn draw_fitted(
    f: &mut Formatter<'_>,
    centre: (i32, i32),
    size: i32,
    room: i32,
    text: &str,
) -> fmt::Result {
    let size = (room.saturating_mul(10) / tenths_of_em(text).max(1)).clamp(1, size);
    draw_text(f, centre, size, html_escape::encode_text(&printable(text)))
}

/// About how wide text is. The font is the viewer's, so this errs on the wide side.
pub(super) fn tenths_of_em(text: &str) -> i32 {
    let width = |c| match c {
        ' ' | 'f' | 'i' | 'j' | 'l' | 'r' | 't' | '.' | ',' | ':' | '\'' => 4,
        'm' | 'w' | 'M' | 'W' | '@' | '\u{100}'.. => 10,
        'A'..='Z' => 8,
        _ => 6,
    };
    text.chars().map(width).fold(0, i32::saturating_add)
}

/// XML has no way to write most control characters, even escaped.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

/// The lines of a text at this size, each about as wide as `room` at most.
pub(super) fn wrap(text: &str, size: i32, room: i32) -> Vec<String> {
    let columns = (room * 9 / (5 * size)) as usize;
    let wrapped = |line| -> Vec<_> {
        textwrap::wrap(&printable(line), columns).into_iter().map(String::from).collect()
    };
    text.lines().flat_map(wrapped).collect()
}
