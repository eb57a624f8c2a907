//! Keeping users' text within its line.

use std::string::String;

/// Appends text that cannot start a new line in any reader.
pub(super) fn push_one_line(out: &mut String, text: &str) {
    let breaks_line = |c: char| c.is_control() && c != '\t' || matches!(c, '\u{2028}' | '\u{2029}');
    // Each of those characters starts with one of these bytes, and a test of bytes is vectorised.
    if text.bytes().fold(false, |any, byte| any | matches!(byte, ..0x20 | 0x7f | 0xc2 | 0xe2)) {
        out.extend(text.chars().map(|c| if breaks_line(c) { ' ' } else { c }));
    } else {
        out.push_str(text);
    }
}

/// Appends one line to a comment.
pub(super) fn push_line(out: &mut String, text: &str) {
    out.reserve(text.len() + 1);
    push_one_line(out, text);
    out.push('\n');
}

/// Text as a field or a bookmark holds it.
pub(super) fn one_line(text: &str) -> String {
    let mut line = String::new();
    push_one_line(&mut line, text);
    line.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')).into()
}
