//! Finds castles, or a shape of your own, in games: `cargo run --release --example castles -- FILE…`.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use shogi_core::{Castle, Color, Game, ParseError, Pattern, Record};

/// Counts how often each castle is built, and by which move on average.
#[derive(Parser)]
struct Arguments {
    /// Games in USI, KIF, KI2 or CSA. A USI or CSA file may hold many.
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Instead, list the games and moves at which the diagram in this file appears, for either side.
    #[arg(long, value_name = "FILE")]
    pattern: Option<PathBuf>,
}

/// How often each castle was built, and the sum of the moves that completed it, by its two names.
type Tally = BTreeMap<(&'static str, &'static str), (u64, u64)>;

/// Counts each castle once for each side that has it at some point.
fn count_castles(game: &Game, tally: &mut Tally) {
    for color in Color::ALL {
        let mut seen = Vec::new();
        for position in game.positions() {
            if let Some(castle) =
                Castle::of(position, color).filter(|it| !seen.contains(&it.name()))
            {
                seen.push(castle.name());
                let (times, moves) =
                    tally.entry((castle.name(), castle.japanese_name())).or_default();
                *times += 1;
                *moves += u64::from(position.move_number() - 1);
            }
        }
    }
}

/// The stretches of moves after which the pattern matches, such as `12-30, 41`.
fn appearances(game: &Game, pattern: &Pattern) -> String {
    let matching = game.positions().iter().filter(|it| pattern.matches(it));
    let moves: Vec<_> = matching.map(|it| it.move_number() - 1).collect();
    let stretches = moves.chunk_by(|a, b| a + 1 == *b).map(|stretch| match stretch {
        [first, .., last] => format!("{first}-{last}"),
        _ => stretch[0].to_string(),
    });
    stretches.collect::<Vec<_>>().join(", ")
}

fn read_pattern(path: &Path) -> Result<Pattern> {
    let bytes = fs::read(path)?;
    let text = Record::decode(&bytes)?;
    text.parse().map_err(|error: ParseError| anyhow!("{error}\n{}", error.quote(&text)))
}

/// Returns whether every game was read.
fn run(Arguments { files, pattern }: Arguments) -> Result<bool> {
    let pattern = pattern
        .map(|path| read_pattern(&path).with_context(|| path.display().to_string()))
        .transpose()?;
    let patterns = pattern.map(|it| [(it, "as drawn"), (it.inverse(), "for the other side")]);
    let size = files.iter().filter_map(|path| path.metadata().ok()).map(|it| it.len()).sum();
    let bar = ProgressBar::new(size)
        .with_style(ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}")?);
    let (mut out, mut tally, mut games, mut faults) = (io::stdout(), Tally::new(), 0, 0);
    let mut complain = |path: &Path, error: &dyn std::fmt::Display| {
        bar.suspend(|| eprintln!("{}: {error}", path.display()));
        faults += 1;
    };

    for path in &files {
        let Ok(file) = File::open(path).inspect_err(|error| complain(path, error)) else {
            continue;
        };
        for (number, record) in (1..).zip(Record::read_all(bar.wrap_read(file))) {
            let Ok(record) = record.inspect_err(|error| complain(path, error)) else { continue };
            games += 1;
            if patterns.is_none() {
                count_castles(record.game(), &mut tally);
            }
            for (pattern, side) in patterns.iter().flatten() {
                let moves = appearances(record.game(), pattern);
                if !moves.is_empty() {
                    bar.suspend(|| {
                        writeln!(out, "{}: game {number}, {side}: moves {moves}", path.display())
                    })?;
                }
            }
        }
    }
    bar.finish_and_clear();

    if patterns.is_none() {
        let mut rows: Vec<_> = tally.into_iter().collect();
        rows.sort_by_key(|&(_, (times, _))| Reverse(times));
        writeln!(out, "{:>8}  {:>9}  castle", "built", "mean move")?;
        for ((name, japanese), (times, moves)) in rows {
            writeln!(out, "{times:8}  {:9.1}  {name} ({japanese})", moves as f64 / times as f64)?;
        }
    }
    eprintln!("games read: {games}; faults: {faults}");
    Ok(faults == 0)
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => {}
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe) => {}
        Err(error) => eprintln!("error: {error:#}"),
    }
    ExitCode::FAILURE
}
