//! The rows of the table, and their inputs.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use shogi_core::{Game, Move, Position, Record};

pub struct Row {
    pub name: String,
    pub work: &'static str,
    pub depth: usize,
    pub inputs: Vec<String>,
    /// How many operations a pass makes, which the time is divided by.
    pub operations: usize,
}

const MATSURI: &str = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";
const MOST_MOVES: &str = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1";

fn with_moves(position: &Position, moves: impl IntoIterator<Item = Move>) -> String {
    moves.into_iter().fold(format!("{position} moves"), |line, mv| format!("{line} {mv}")) + " "
}

/// `half` is 0 for the even lines of each file and 1 for the odd ones.
pub fn rows(corpus: &Path, half: usize) -> Result<Vec<Row>> {
    let first_column = |name: &str| -> Result<Vec<String>> {
        let text =
            fs::read_to_string(corpus.join(name)).with_context(|| format!("reading {name}"))?;
        let lines = text.lines().filter(|line| !line.starts_with('#')).skip(half).step_by(2);
        Ok(lines.filter_map(|line| line.split('\t').next()).map(String::from).collect())
    };
    let tables =
        [("games", first_column("games.tsv")?), ("endgames", first_column("endgames.tsv")?)];
    let games =
        first_column("games.usi")?.iter().map(|it| it.parse()).collect::<Result<Vec<Game>, _>>()?;
    let positions =
        |sfens: &[String]| sfens.iter().map(|it| it.parse()).collect::<Result<Vec<Position>, _>>();

    let mut rows = Vec::new();
    let mut add = |name: String, work, depth, inputs: Vec<String>, operations: Option<usize>| {
        rows.push(Row {
            name,
            work,
            depth,
            operations: operations.unwrap_or(inputs.len()),
            inputs,
        });
    };
    for work in ["list", "count"] {
        let start = Position::startpos().to_string();
        for (name, sfen, depth) in
            [("start", &*start, 5), ("matsuri", MATSURI, 3), ("most moves", MOST_MOVES, 3)]
        {
            add(format!("{work}: {name}, perft {depth}"), work, depth, vec![sfen.into()], None);
        }
        for (name, sfens) in &tables {
            add(format!("{work}: {name}"), work, 1, sfens.clone(), None);
            add(format!("{work}: {name}, perft 2"), work, 2, sfens.clone(), None);
        }
    }
    for (name, sfens) in &tables {
        let in_check =
            positions(sfens)?.into_iter().filter(Position::in_check).map(|it| it.to_string());
        add(format!("checks: {name}"), "checks", 1, sfens.clone(), None);
        add(format!("captures: {name}"), "captures", 1, sfens.clone(), None);
        add(format!("in check: {name}"), "list", 1, in_check.collect(), None);
    }
    for (name, sfens) in tables.iter().chain(&[("mates", first_column("mates.tsv")?)]) {
        add(format!("mate in one: {name}"), "mate", 1, sfens.clone(), None);
    }

    let plies = || {
        games.iter().flat_map(|game| {
            (0..game.moves().len()).map(move |ply| (&game.positions()[ply], &game.moves()[ply..]))
        })
    };
    let played = games.iter().map(|game| with_moves(game.start(), game.moves().iter().copied()));
    let each_move = plies().map(|(position, moves)| with_moves(position, [moves[0]]));
    add("make and take back: each move".into(), "make_one", 1, each_move.collect(), None);
    add(
        "make and take back: whole games".into(),
        "make",
        1,
        played.collect(),
        Some(plies().count()),
    );
    // The move played and that side's next three, of which some are legal here, as hash moves are.
    let probes = plies()
        .map(|(position, moves)| (position, moves.iter().copied().step_by(2).take(4).collect()));
    let every_legal =
        plies().step_by(4).map(|(position, _)| (position, position.legal_moves().to_vec()));
    for (work, lines) in
        [("is_legal", probes.collect::<Vec<(_, Vec<_>)>>()), ("gives_check", every_legal.collect())]
    {
        let operations = lines.iter().map(|line| line.1.len()).sum();
        add(
            work.into(),
            work,
            1,
            lines.into_iter().map(|it| with_moves(it.0, it.1)).collect(),
            Some(operations),
        );
    }

    let sfens = &tables[0].1;
    add("SFEN read".into(), "read", 1, sfens.clone(), None);
    add("SFEN write".into(), "write", 1, sfens.clone(), None);
    add("attack map of a side".into(), "attack_map", 1, sfens.clone(), Some(2 * sfens.len()));
    let boards: Vec<_> = positions(sfens)?.iter().map(|it| *it.bitboards()).collect();
    let rooks = boards.iter().map(|it| it.rook_dragon().count() as usize).sum();
    let bishops = boards.iter().map(|it| it.bishop_horse().count() as usize).sum();
    add("rook look-up".into(), "rook", 1, sfens.clone(), Some(rooks));
    let pieces = boards.iter().map(|it| it.occupied().count() as usize).sum();
    add("rook look-up, from every piece".into(), "rook", 2, sfens.clone(), Some(pieces));
    add("bishop look-up".into(), "bishop", 1, sfens.clone(), Some(bishops));
    add("bishop look-up, from every piece".into(), "bishop", 2, sfens.clone(), Some(pieces));
    let records: Vec<_> = games.iter().cloned().map(Record::new).collect();
    add(
        "KIF game read".into(),
        "kif",
        1,
        records.iter().map(|it| it.kif().to_string()).collect(),
        None,
    );
    add(
        "CSA game read".into(),
        "csa",
        1,
        records.iter().map(|it| it.csa().to_string()).collect(),
        None,
    );
    Ok(rows)
}
