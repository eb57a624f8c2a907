//! The time after a move: `( 1:23/00:12:34)`, and its many other shapes.

use core::time::Duration;

use crate::text::{error::Fault, record::event::Note, scanner::Scanner};

/// Reads `1:23`, `0:01:23.5` or `1分23秒`. A number alone is no time, and dashes are an unknown one.
#[inline]
fn read_duration(scanner: &mut Scanner<'_>) -> Option<Option<Duration>> {
    let (mut seconds, mut has_unit) = (0_u64, false);
    while let Some(number) = scanner.number().ok()?.map(u64::from) {
        if scanner.eat(':') {
            seconds = seconds.checked_add(number)?.checked_mul(60)?;
        } else if has_unit && matches!(scanner.peek_raw(), None | Some('/' | ')')) {
            return Some(Some(Duration::from_secs(seconds.checked_add(number)?)));
        } else {
            let fraction = scanner.fraction();
            let unit = scanner.eat_any([(3600, "時間"), (60, "分"), (1, "秒")]);
            seconds = seconds.checked_add(number * unit.or(has_unit.then_some(1))?)?;
            if unit.is_none_or(|it| it == 1) {
                return Some(Some(Duration::from_secs(seconds).checked_add(fraction)?));
            }
        }
        has_unit = true;
    }
    if scanner.peek() == Some('-') {
        while scanner.take(|c| matches!(c, '-' | '0'..=':').then_some(())).is_some() {}
        return Some(None);
    }
    Some(has_unit.then_some(Duration::from_secs(seconds)))
}

/// Reads a time, if one comes next.
#[inline]
pub(super) fn read(line: &mut Scanner<'_>) -> Result<Option<Note<'static>>, Fault> {
    let before = *line;
    let time = line.attempt(|ahead| {
        let has_bracket = ahead.eat('(');
        let spent = read_duration(ahead)?;
        let total = if ahead.eat('/') { read_duration(ahead)? } else { None };
        let is_whole = if has_bracket { ahead.eat(')') } else { spent.is_some() };
        is_whole.then_some(Note::Time(spent, total))
    });
    if time.is_none() && before.peek() == Some('(') {
        return Err(before.expected("an origin such as `(77)` or a time such as `(0:01/00:00:01)`"));
    }
    Ok(time)
}
