//! JKF to events.

use core::time::Duration;
use std::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};

use serde_json::Value;
use shogi_notation::{
    Color, ErrorKind, File, Handicap, Piece, PieceType, Rank, Setup, Square,
    internal::{Draft, Event, Fault, MoveText, Note, Recorder, Replay, Span, csa, kif::read_exact},
};

use super::{PRESETS, RELATIVES, json::Json};

/// An item of `moves` or of a fork.
#[derive(Default)]
struct Entry {
    span: Span,
    /// The move, and whether it has an origin.
    mv: Option<(MoveText, bool)>,
    time: Option<(Option<Duration>, Option<Duration>)>,
    /// Whatever else it has, but for forks.
    others: Vec<(String, Value)>,
    /// The lines that replace it.
    forks: Vec<usize>,
}

fn expected(span: Span, expected: &'static str) -> Fault {
    span.error(ErrorKind::BadJkf(expected))
}

pub(in crate::record) fn read(text: &str, replay: &mut Replay<impl Recorder>) -> Result<(), Fault> {
    let mut json = Json::new(text)?;
    let (mut start, mut lines) = ((Handicap::Even.setup(), json.here()), None);
    json.open('{')?;
    while let Some(key) = json.key()? {
        let span = json.here();
        match &*key {
            "header" => {
                json.open('{')?;
                while let Some(key) = json.key()? {
                    let value = json.value()?;
                    let text = value.as_str().map_or_else(|| value.to_string(), String::from);
                    replay.on(Event::Note(Note::Header(&key, &text)), span)?;
                }
            }
            "initial" => {
                let setup = read_start(&json.value()?);
                start = (
                    setup.ok_or_else(|| expected(span, "a known `preset`, or a whole `data`"))?,
                    span,
                );
            }
            "moves" if lines.is_some() => return Err(span.error(ErrorKind::Repeated("`moves`"))),
            "moves" => lines = Some(read_lines(&mut json)?),
            _ => drop(json.value()?),
        }
    }
    let lines = lines.ok_or_else(|| expected(start.1, "`moves`"))?;
    json.finish()?;
    replay
        .on(Event::Start(&Draft::new(start.0)), start.1)
        .map_err(|fault| start.1.error(fault.kind))?;

    // Where no move has an origin, they are as print writes them, and one with none need be no drop.
    let has_origins = lines.iter().flatten().any(|entry| matches!(entry.mv, Some((_, true))));
    let mut pending = vec![(0, 0)];
    while let Some((line, mut ply)) = pending.pop() {
        if let Some(first) = lines[line].first().filter(|_| line > 0) {
            replay.on(Event::Branch(ply), first.span)?;
        }
        for entry in &lines[line] {
            pending.extend(entry.forks.iter().rev().map(|&fork| (fork, ply)));
            ply += entry.pass_on(replay, has_origins)?;
        }
    }
    Ok(())
}

/// Every line, the main one first.
fn read_lines(json: &mut Json<'_>) -> Result<Vec<Vec<Entry>>, Fault> {
    #[derive(Clone, Copy)]
    enum Inside {
        Line,
        Entry,
        Forks,
    }
    let (mut lines, mut stack) = (vec![Vec::<Entry>::new()], vec![(Inside::Line, 0)]);
    json.open('[')?;
    while let Some(&(inside, line)) = stack.last() {
        let count = lines.len();
        match (inside, lines[line].last_mut()) {
            (Inside::Line, _) if json.has_item(']')? => {
                lines[line].push(Entry { span: json.here(), ..Entry::default() });
                json.open('{')?;
                stack.push((Inside::Entry, line));
            }
            (Inside::Forks, Some(entry)) if json.has_item(']')? => {
                entry.forks.push(count);
                lines.push(Vec::new());
                json.open('[')?;
                stack.push((Inside::Line, count));
            }
            (Inside::Entry, Some(entry)) => match json.key()? {
                Some(key) if key == "forks" => {
                    json.open('[')?;
                    stack.push((Inside::Forks, line));
                }
                Some(key) => entry.set(key, json.value()?)?,
                None => drop(stack.pop()),
            },
            _ => drop(stack.pop()),
        }
    }
    Ok(lines)
}

impl Entry {
    fn set(&mut self, key: String, value: Value) -> Result<(), Fault> {
        match &*key {
            _ if value.is_null() => {}
            "move" => {
                let text = read_move(&value)
                    .ok_or_else(|| expected(self.span, "a move with `to` and `piece`"))?;
                self.mv = Some((text, value["from"].is_object()));
            }
            "time" => self.time = Some((read_time(&value["now"]), read_time(&value["total"]))),
            _ => self.others.push((key, value)),
        }
        Ok(())
    }

    /// Returns how many moves and endings it has.
    fn pass_on(
        &self,
        replay: &mut Replay<impl Recorder>,
        has_origins: bool,
    ) -> Result<usize, Fault> {
        let field = |name: &str| self.others.iter().find(|it| it.0 == name).map(|it| &it.1);
        let text = |name| field(name).and_then(Value::as_str);
        let mut on = |event: Event<'_, '_>| replay.on(event, self.span);
        if let Some((written, has_origin)) = self.mv {
            on(Event::Move(if has_origins && !has_origin { written.as_drop() } else { written }))?;
        }
        if let Some(foul) = text("attempt").and_then(|it| MoveText::parse(it).ok()) {
            on(Event::Attempt(foul))?;
        }
        if let Some(special) = field("special") {
            let word = csa::endings().find(|it| special == it.1);
            on(Event::Ending(
                word.ok_or_else(|| expected(self.span, "a `special` such as `TORYO`"))?.0,
            ))?;
        }
        text("verdict").and_then(read_exact).map_or(Ok(()), |verdict| on(Event::Exact(verdict)))?;
        self.time.map_or(Ok(()), |(now, total)| on(Event::Note(Note::Time(now, total))))?;
        let comments = field("comments")
            .map_or(&[][..], |it| it.as_array().map_or(core::slice::from_ref(it), |it| it));
        for comment in comments {
            let comment = comment
                .as_str()
                .ok_or_else(|| expected(self.span, "`comments` that are strings"))?;
            comment
                .split('\n')
                .try_for_each(|line| on(Event::Note(Note::Comment(line.trim_end_matches('\r')))))?;
        }
        Ok(usize::from(self.mv.is_some()) + usize::from(field("special").is_some()))
    }
}

fn read_time(time: &Value) -> Option<Duration> {
    let part = |unit| time[unit].as_f64().unwrap_or(0.0);
    let seconds = time.is_object().then(|| 3600.0 * part("h") + 60.0 * part("m") + part("s"))?;
    (seconds >= 0.0).then(|| Duration::from_millis((1000.0 * seconds).round() as u64))
}

fn read_color(color: &Value) -> Option<Color> {
    Color::from_index(usize::try_from(color.as_u64()?).ok()?)
}

fn read_type(code: &str) -> Option<PieceType> {
    PieceType::ALL.into_iter().find(|&it| csa::piece_code(it) == code)
}

/// JKF's fields are the parts of a Japanese move, so that is what they are read as.
fn read_move(mv: &Value) -> Option<MoveText> {
    let digits = |square: &Value| {
        Some(format!(
            "{}{}",
            square["x"].as_u64().filter(|&it| it < 10)?,
            square["y"].as_u64().filter(|&it| it < 10)?
        ))
    };
    let mark = read_color(&mv["color"]).map_or("", |color| ["▲", "△"][color.to_index()]);
    let to = digits(&mv["to"]).or((mv["same"] == true).then(|| "同".into()))?;
    let piece = read_type(mv["piece"].as_str()?)?.kanji();
    let origin =
        if mv["from"].is_null() { String::new() } else { format!("({})", digits(&mv["from"])?) };
    let letters = mv["relative"].as_str().filter(|_| origin.is_empty()).unwrap_or_default().chars();
    let words = letters
        .map(|letter| RELATIVES.iter().find(|it| it.1 == letter).map(|it| it.0))
        .collect::<Option<String>>()?;
    let promotion = if mv["promote"] == true { "成" } else { "" };
    MoveText::parse(&format!("{mark}{to}{piece}{words}{promotion}{origin}")).ok()
}

fn read_start(initial: &Value) -> Option<Setup> {
    let data = &initial["data"];
    if data.is_null() {
        let preset = if initial.is_null() { "HIRATE" } else { initial["preset"].as_str()? };
        return PRESETS.iter().find(|it| it.0 == preset).map(|it| it.1.setup());
    }
    let mut setup = Setup { side_to_move: read_color(&data["color"])?, ..Setup::EMPTY };
    for (file, rank) in File::ALL.into_iter().flat_map(|file| Rank::ALL.map(|rank| (file, rank))) {
        let cell = data["board"].get(file.to_index())?.get(rank.to_index())?;
        if !cell["kind"].is_null() {
            let piece = Piece::new(read_color(&cell["color"])?, read_type(cell["kind"].as_str()?)?);
            setup.board[Square::new(file, rank)] = Some(piece);
        }
    }
    for (side, hand) in setup.hands.iter_mut().enumerate() {
        for (code, count) in data["hands"][side].as_object()?.iter().filter(|it| *it.1 != 0) {
            *hand = hand.with(read_type(code)?, u8::try_from(count.as_u64()?).ok()?)?;
        }
    }
    Some(setup)
}
