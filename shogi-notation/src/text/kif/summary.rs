//! What is said of the result after the moves, as in `まで64手で後手の勝ち`.

use core::fmt;

use super::{SIDES, endings};
use crate::{
    text::{
        error::Fault,
        record::event::{EndingWord, Summary, Verdict},
        scanner::Scanner,
        symbols::kanji_digit,
    },
    values::{Color, Ending},
};

/// What a word says of the side that is named before it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Wins,
    Loses,
    Neither,
}

/// Longer words come before those that they start with.
const WORDS: &[(&str, Option<EndingWord>, Fate)] = {
    use EndingWord::{FoulByLastMover, FoulByMover, PerpetualCheck, Plain};
    use Fate::{Loses, Neither, Wins};
    &[
        ("勝ち", None, Wins),
        ("勝利", None, Wins),
        ("負け", None, Loses),
        ("敗け", None, Loses),
        ("敗北", None, Loses),
        ("投了", Some(Plain(Ending::Resignation)), Loses),
        ("時間切れ", Some(Plain(Ending::Timeout)), Loses),
        ("切れ負け", Some(Plain(Ending::Timeout)), Loses),
        ("切れ勝ち", Some(Plain(Ending::Timeout)), Wins),
        ("Time-up", Some(Plain(Ending::Timeout)), Loses),
        ("反則負け", Some(FoulByMover), Loses),
        ("反則", Some(FoulByLastMover), Loses),
        ("二歩", Some(FoulByLastMover), Loses),
        ("打ち歩詰め", Some(FoulByLastMover), Loses),
        ("王手放置", Some(FoulByLastMover), Loses),
        ("連続王手の千日手", Some(PerpetualCheck), Loses),
        ("連続王手", Some(PerpetualCheck), Loses),
        ("王手千日手", Some(PerpetualCheck), Loses),
        ("不戦勝ち", Some(Plain(Ending::WinByDefault)), Wins),
        ("不戦勝", Some(Plain(Ending::WinByDefault)), Wins),
        ("不戦敗", Some(Plain(Ending::LossByDefault)), Loses),
        ("入玉勝ち", Some(Plain(Ending::Declaration)), Wins),
        ("入玉宣言", Some(Plain(Ending::Declaration)), Wins),
        ("宣言", Some(Plain(Ending::Declaration)), Wins),
        ("トライ", Some(Plain(Ending::Try)), Wins),
        ("不詰", Some(Plain(Ending::NoMate)), Neither),
        ("詰み", Some(Plain(Ending::Mate)), Neither),
        ("詰め", Some(Plain(Ending::Mate)), Neither),
        ("詰", Some(Plain(Ending::Mate)), Neither),
        ("千日手", Some(Plain(Ending::Repetition)), Neither),
        ("持将棋", Some(Plain(Ending::Impasse)), Neither),
        ("引き分け", Some(Plain(Ending::Draw)), Neither),
        ("引分け", Some(Plain(Ending::Draw)), Neither),
        ("引分", Some(Plain(Ending::Draw)), Neither),
        ("最大手数", Some(Plain(Ending::MoveLimit)), Neither),
        ("中断", Some(Plain(Ending::Interrupted)), Neither),
        ("封じ手", Some(Plain(Ending::Adjourned)), Neither),
        ("待った", Some(Plain(Ending::TakeBack)), Neither),
        ("エラー", Some(Plain(Ending::Error)), Neither),
    ]
};

/// Whom the next word speaks of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    /// No one is named, so it is the side to move.
    Implied,
    Side(Color),
    /// Someone who cannot be told.
    Unknown,
}

/// Reads what follows `まで`.
pub(crate) fn read<'a>(mut text: Scanner<'a>, names: [&str; 2]) -> Result<Summary<'a>, Fault> {
    text.eat('、');
    let count = text.number()?.or_else(|| text.attempt(read_kanji_count));
    if count.is_some() {
        text.eat('手');
        text.eat('目');
        text.eat_any([((), "で"), ((), "にて")]);
    }
    let (mut text, words) = (text.trimmed(), text.trimmed().rest());
    let whole = understand(text, names);
    // A remark may follow the result, unless it speaks of another.
    let (ending, winner) = whole
        .or_else(|| {
            let length = words.find(['。', '(', '（'])?;
            let amends = ["勝ち", "負け", "訂正", "取", "無効", "ない"]
                .iter()
                .any(|it| words[length..].contains(it));
            understand(text.split_off(length), names).filter(|_| !amends)
        })
        .unwrap_or_default();
    Ok(Summary { count, count_is_exact: false, ending, winner, words, says_more: whole.is_none() })
}

/// Reads `百二十三` or `一二三` before `手`.
fn read_kanji_count(text: &mut Scanner<'_>) -> Option<u32> {
    let (mut total, mut digits) = (0_u32, 0_u32);
    loop {
        if let Some(digit) = text.take(|c| kanji_digit(c).or((c == '〇').then_some(0))) {
            digits = digits.checked_mul(10)?.checked_add(digit.into())?;
        } else if let Some(unit) = text.eat_any([(10, "十"), (100, "百"), (1000, "千")]) {
            total = total.checked_add(core::mem::take(&mut digits).max(1).checked_mul(unit)?)?;
        } else {
            return total.checked_add(digits).filter(|&it| it > 0 && text.peek() == Some('手'));
        }
    }
}

/// Whether a name can end here, and is not the start of a longer one.
fn ends_name(mut text: Scanner<'_>) -> bool {
    const TITLES: [&str; 15] = [
        "初段", "名人", "竜王", "王位", "王座", "棋王", "王将", "棋聖", "叡王", "女流", "アマ",
        "さん", "氏", "先生", "君",
    ];
    let is_apart = text.peek_raw().is_none_or(|c| !c.is_alphanumeric() || matches!(c, 'の' | 'が'));
    is_apart
        || TITLES.into_iter().chain(WORDS.iter().map(|it| it.0)).any(|it| text.starts_with(it))
        || text.take(kanji_digit).is_some() && matches!(text.peek(), Some('段' | '級' | '冠'))
}

/// Reads a side's word or, where one can stand `after` a subject, a player's name: whole, or up to its
/// first space.
fn read_subject(text: &mut Scanner<'_>, names: [&str; 2], after: Subject) -> Option<Subject> {
    /// Longer names are not looked for, which keeps the cost linear.
    const LONGEST_NAME: usize = 120;
    let stands_here = |name: &&str| {
        let mut ahead = *text;
        name.len() <= LONGEST_NAME && text.rest().starts_with(name) && {
            ahead.seek(text.offset() + name.len());
            ends_name(ahead)
        }
    };
    let matched = Color::ALL.map(|color| {
        let name = names[color.to_index()];
        let mut forms = [name, name.split_whitespace().next().unwrap_or_default()].into_iter();
        let may_follow = [Subject::Implied, Subject::Side(color)].contains(&after);
        forms.find(stands_here).filter(|_| may_follow).map_or(0, str::len)
    });
    // A player may be called `先手` or `勝`; the word then means what it always does.
    let named = text.side_word().or_else(|| text.color_mark());
    if named.is_some() || matched == [0; 2] || WORDS.iter().any(|it| text.starts_with(it.0)) {
        return named.map(Subject::Side);
    }
    text.seek(text.offset() + matched[0].max(matched[1]));
    Some(match matched[0].cmp(&matched[1]) {
        core::cmp::Ordering::Greater => Subject::Side(Color::BLACK),
        core::cmp::Ordering::Less => Subject::Side(Color::WHITE),
        core::cmp::Ordering::Equal => Subject::Unknown,
    })
}

/// The ending and the winner that a summary names, or `None` if it is unclear or contradicts itself.
fn understand(
    mut text: Scanner<'_>,
    names: [&str; 2],
) -> Option<(Option<EndingWord>, Option<Color>)> {
    let (mut ending, mut winner) = (None, None);
    let mut subject = Subject::Implied;
    // Whether unknown words follow the last known one, and may well negate it.
    let mut trails_off = false;
    while text.start() < text.span().range().end {
        if let Some(named) = read_subject(&mut text, names, subject) {
            subject = named;
            continue;
        }
        let short = [(Fate::Wins, "勝"), (Fate::Loses, "負"), (Fate::Loses, "敗")];
        let word = text.eat_any(WORDS.iter().map(|it| ((it.1, it.2), it.0))).or_else(|| {
            let fate = text.attempt(|it| it.eat_any(short).filter(|_| it.is_done()))?;
            Some((None, fate))
        });
        let Some((reason, mut fate)) = word else {
            if text
                .eat_any(
                    [
                        "により",
                        "による",
                        "のため",
                        "にて",
                        "です",
                        "成立",
                        "終局",
                        "となりました",
                        "となった",
                    ]
                    .map(|it| ((), it)),
                )
                .is_some()
            {
                subject = Subject::Implied;
                continue;
            }
            match (text.next_raw()?, subject) {
                ('の' | 'が' | '・' | '(' | ')' | '。' | '.' | '!', _) => {}
                ('、' | ',' | 'で', _) => subject = Subject::Implied,
                // A name or a title, as in `後手 山田六段の勝ち`.
                (c, Subject::Side(_)) if !matches!(c, 'ぁ'..='ゖ') => trails_off = true,
                _ => (subject, trails_off) = (Subject::Unknown, true),
            }
            continue;
        };
        // In `反則勝ち` and `宣言負け` the second word decides.
        if reason.is_some() {
            fate = text.eat_any([(Fate::Wins, "勝ち"), (Fate::Loses, "負け")]).unwrap_or(fate);
        }
        let claimed = match (subject, fate) {
            (_, Fate::Neither) => None,
            (Subject::Side(color), Fate::Wins) => Some(color),
            (Subject::Side(color), Fate::Loses) => Some(!color),
            (Subject::Unknown, _) => return None,
            (Subject::Implied, _) => None,
        };
        if claimed.is_some() && winner.is_some() && claimed != winner {
            return None;
        }
        (ending, winner) = (ending.or(reason), winner.or(claimed));
        (subject, trails_off) = (Subject::Implied, false);
    }
    (!trails_off).then_some((ending, winner))
}

/// The ending that 81Dojo gives only as a comment on the last move.
#[must_use]
pub fn comment_ending(comment: &str) -> Option<EndingWord> {
    match comment.trim().strip_suffix("にて終局")? {
        "反則手" => Some(EndingWord::LastMoveWasFoul),
        "時間切れ" => Some(EndingWord::Plain(Ending::Timeout)),
        _ => None,
    }
}

/// The remark that restores a verdict which a format has no word for: `終局：投了、先手の勝ち`.
#[must_use]
pub fn exact_verdict(verdict: Verdict) -> impl fmt::Display {
    let side = |color: Color| SIDES[color.to_index()][0];
    fmt::from_fn(move |f| {
        let word = |ending| endings().find(|it| it.0 == EndingWord::Plain(ending));
        match verdict.ending {
            Some(Ending::Foul { by }) => write!(f, "終局：{}の反則", side(by))?,
            ending => write!(f, "終局：{}", ending.and_then(word).map_or("なし", |it| it.1))?,
        }
        verdict.winner.map_or(Ok(()), |winner| write!(f, "、{}の勝ち", side(winner)))
    })
}

/// Reads a remark that [`exact_verdict`] wrote.
#[must_use]
pub fn read_exact(remark: &str) -> Option<Verdict> {
    let mut text = Scanner::new(remark.strip_prefix("終局：")?).ok()?;
    let ending = match text.side_word() {
        Some(by) => Some(text.eat_str("の反則").then_some(Ending::Foul { by })?),
        None if text.eat_str("なし") => None,
        None => match text.eat_any(endings())? {
            EndingWord::Plain(ending) => Some(ending),
            _ => return None,
        },
    };
    let winner =
        text.attempt(|it| it.eat('、').then(|| it.side_word())?.filter(|_| it.eat_str("の勝ち")));
    text.is_done().then_some(Verdict { ending, winner })
}
