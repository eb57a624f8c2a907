//! Finds castles, or a shape of your own, in games: `cargo run --release --example castles -- FILE…`.

mod common;

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Result;
use clap::Parser;
use shogi_core::{Castle, Color, Game, Pattern};

/// Counts how often each castle is built, and by which move on average.
#[derive(Parser)]
struct Arguments {
    #[arg(required = true, help = common::INPUT_HELP)]
    input: Vec<String>,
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

fn run(Arguments { input, pattern }: Arguments) -> Result<ExitCode> {
    let pattern = pattern.as_deref().map(common::read_pattern).transpose()?;
    let patterns = pattern.map(|it| [(it, "as drawn"), (it.inverse(), "for the other side")]);
    let sources = common::sources(&input)?;
    let bar = common::byte_bar(&sources)?;
    let (mut out, mut tally, mut games, mut faults) =
        (io::stdout(), Tally::new(), 0, common::Faults::default());

    for source in &sources {
        for (number, record) in (1..).zip(source.records(&bar)) {
            let Some(record) = faults.check(&bar, record) else { continue };
            games += 1;
            if patterns.is_none() {
                count_castles(record.game(), &mut tally);
            }
            for (pattern, side) in patterns.iter().flatten() {
                let moves = appearances(record.game(), pattern);
                if !moves.is_empty() {
                    bar.suspend(|| {
                        writeln!(out, "{source}: game {number}, {side}: moves {moves}")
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
    common::note(format_args!("games read: {games}; faults: {}", faults.0));
    Ok(faults.exit_code())
}

fn main() -> ExitCode {
    common::exit(run(Arguments::parse()))
}
