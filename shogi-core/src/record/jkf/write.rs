//! A record as JKF.

use core::fmt::{self, Write};
use std::{
    collections::BTreeSet,
    string::{String, ToString},
    vec,
    vec::Vec,
};

use serde_json::{Map, Value, json};
use shogi_notation::{
    File, Handicap, Move, MoveStyle, PieceType, Rank, Setup, Square,
    internal::{csa::piece_code, kif::exact_verdict},
};

use super::{PRESETS, RELATIVES};
use crate::record::{
    Record,
    headers::kif_key,
    node::Node,
    write::{Cursor, csa_ending_word, is_handicap_game, is_known_everywhere},
};

/// What is still to write, the next last.
enum Task<'a> {
    Text(&'static str),
    /// The entries from this node on, and whether the first lists the branches that replace it.
    Entries(std::boxed::Box<Cursor<'a>>, bool),
}

pub(in crate::record) fn write(record: &Record, out: &mut String) -> fmt::Result {
    out.push_str("{\"header\":{");
    let (mut seen, is_handicap) = (BTreeSet::new(), is_handicap_game(record));
    for (key, value) in record.headers().map(|(key, value)| (kif_key(key, is_handicap), value)) {
        // Other readers would keep only one value of a key.
        if seen.insert(key) {
            write!(
                out,
                "{}{}:{}",
                if seen.len() > 1 { "," } else { "" },
                json!(key),
                json!(value)
            )?;
        }
    }
    let root = Value::from(with_comments(Map::new(), [record.root()]));
    write!(out, "}},\"initial\":{},\"moves\":[{root}", start(record.game().start().setup()))?;

    let mut tasks = vec![Task::Text("]}\n")];
    if let Some(first) = Cursor::first(record) {
        tasks.extend([Task::Entries(first.into(), true), Task::Text(",\n")]);
    }
    while let Some(task) = tasks.pop() {
        let (mut cursor, lists_forks) = match task {
            Task::Entries(cursor, lists_forks) => (cursor, lists_forks),
            Task::Text(text) => {
                out.push_str(text);
                continue;
            }
        };
        let first_fork = cursor.alternative().filter(|_| lists_forks);
        let forks: Vec<_> = core::iter::successors(first_fork, Cursor::alternative).collect();
        write!(out, "{}", Value::from(entry(&mut cursor)))?;
        if cursor.advance() {
            tasks.extend([Task::Entries(cursor, true), Task::Text(",\n")]);
        }
        if !forks.is_empty() {
            out.pop();
            out.push_str(",\"forks\":[[");
            for (index, fork) in forks.into_iter().rev().enumerate() {
                tasks.extend([
                    Task::Text(if index == 0 { "]]}" } else { "],[" }),
                    Task::Entries(fork.into(), false),
                ]);
            }
        }
    }
    Ok(())
}

/// The entry of the cursor's node. That of a foul is its ending's, to which the cursor then goes: as
/// a move it would make other programs name the wrong winner.
fn entry(cursor: &mut Cursor<'_>) -> Map<String, Value> {
    let (mut entry, first) = (Map::new(), cursor.node);
    let mut set = |key: &str, value| entry.insert(key.into(), value);
    if first.foul().is_some() {
        cursor.text(MoveStyle::Csa).map(|foul| set("attempt", json!(foul.to_string())));
        cursor.advance();
    }
    cursor.node.mv().map(|mv| set("move", describe(cursor, mv)));
    if let Some(verdict) = cursor.node.verdict() {
        // A second ending must not name another winner than the first one's stand-in.
        let earlier = first.parent().and_then(Node::verdict).filter(|_| verdict.winner.is_some());
        let (word, is_exact) =
            csa_ending_word(earlier.unwrap_or(verdict), cursor.position.side_to_move());
        set("special", json!(word));
        if !is_exact && first.parent().and_then(Node::verdict).is_none() {
            set("verdict", json!(exact_verdict(verdict).to_string()));
        }
    }
    if let Some(time) = cursor.node.time() {
        let (now, total) = (time.as_secs(), cursor.total().as_secs());
        let seconds = match time.subsec_millis() {
            0 => json!(now % 60),
            _ => json!((time.as_millis() % 60_000) as f64 / 1000.0),
        };
        set(
            "time",
            json!({ "now": { "m": now / 60, "s": seconds }, "total": { "h": total / 3600, "m": total / 60 % 60, "s": total % 60 } }),
        );
    }
    with_comments(entry, first.foul().map(|_| first).into_iter().chain([cursor.node]))
}

fn with_comments<'a>(
    mut entry: Map<String, Value>,
    nodes: impl IntoIterator<Item = Node<'a>>,
) -> Map<String, Value> {
    let lines: Vec<_> = nodes.into_iter().flat_map(|node| node.slot().comment.lines()).collect();
    if !lines.is_empty() {
        entry.insert("comments".into(), json!(lines));
    }
    entry
}

fn describe(cursor: &Cursor<'_>, mv: Move) -> Value {
    let place = |it: Square| json!({ "x": it.file().raw() + 1, "y": it.rank().raw() + 1 });
    let position = &cursor.position;
    let piece = position.moved_piece(mv).expect("a legal move has a piece");
    let mut fields = json!({ "color": piece.color().raw(), "to": place(mv.to()), "piece": piece_code(piece.piece_type()) });
    let printed = cursor.text(MoveStyle::Printed).map_or(String::new(), |it| it.to_string());
    let letter = |word| RELATIVES.iter().find(|it| it.0 == word).map(|it| it.1);
    let relative: String = printed.chars().filter_map(letter).collect();
    let optional = [
        ("from", mv.from().map(place)),
        ("same", printed.contains('同').then_some(json!(true))),
        ("promote", printed.ends_with('成').then_some(json!(mv.is_promotion()))),
        ("capture", position.piece_at(mv.to()).map(|it| json!(piece_code(it.piece_type())))),
        ("relative", (!relative.is_empty()).then_some(json!(relative))),
    ];
    optional
        .into_iter()
        .filter_map(|it| Some((it.0, it.1?)))
        .for_each(|(key, value)| fields[key] = value);
    fields
}

fn start(setup: &Setup) -> Value {
    let handicap = Handicap::of(setup).filter(|&it| is_known_everywhere(it));
    if let Some(preset) = PRESETS.iter().find(|it| Some(it.1) == handicap) {
        return json!({ "preset": preset.0 });
    }
    let cell = |square| {
        setup.piece_at(square).map_or(
            json!({}),
            |it| json!({ "color": it.color().raw(), "kind": piece_code(it.piece_type()) }),
        )
    };
    let board = File::ALL.map(|file| Rank::ALL.map(|rank| cell(Square::new(file, rank))));
    let hands = setup.hands.map(|hand| {
        Map::from_iter(PieceType::IN_HAND.map(|it| (piece_code(it).into(), json!(hand.count(it)))))
    });
    json!({ "preset": "OTHER", "data": { "color": setup.side_to_move.raw(), "board": board, "hands": hands } })
}
