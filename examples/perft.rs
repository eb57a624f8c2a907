//! Counts the move sequences of a given length: `cargo run --release --example perft -- DEPTH [POSITION]`.

mod common;

use std::{
    io::{self, Write},
    process::ExitCode,
    time::Instant,
};

use clap::Parser;
use indicatif::{ParallelProgressIterator, ProgressBar, ProgressStyle};
use rayon::prelude::*;
use shogi_core::{Game, Position, SimdLevel};

/// Counts the sequences of legal moves from a position, or a game's last, on every core.
/// With no input it counts from the start.
#[derive(Parser)]
struct Arguments {
    /// How many moves each sequence has.
    #[arg(value_parser = clap::value_parser!(u8).range(0..=64))]
    depth: u8,
    #[arg(help = common::INPUT_HELP)]
    position: Vec<String>,
    /// Also print the count after each first move.
    #[arg(long)]
    divide: bool,
}

fn perft(position: &Position, depth: u8) -> u64 {
    match depth {
        0 => 1,
        1 => position.legal_move_count() as u64,
        _ => position
            .legal_moves()
            .iter()
            .map(|&mv| perft(&position.after_unchecked(mv), depth - 1))
            .sum(),
    }
}

/// Splits at the second move too, which keeps every thread busy to the end.
fn parallel_perft(position: &Position, depth: u8) -> u64 {
    if depth < 3 {
        return perft(position, depth);
    }
    position
        .legal_moves()
        .par_iter()
        .map(|&mv| perft(&position.after_unchecked(mv), depth - 1))
        .sum()
}

fn main() -> ExitCode {
    common::exit(run(Arguments::parse()).map(|()| ExitCode::SUCCESS))
}

fn run(Arguments { depth, position, divide }: Arguments) -> anyhow::Result<()> {
    let mut out = io::stdout();
    let game = if position.is_empty() {
        Game::default()
    } else {
        common::one_record(&position)?.into_game()
    };
    let root = game.position();
    let Some(rest) = depth.checked_sub(1) else {
        return Ok(writeln!(out, "1")?);
    };

    let (moves, start) = (root.legal_moves(), Instant::now());
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} first moves, {eta} left")?;
    let bar = ProgressBar::new(moves.len() as u64).with_style(style);
    let counts = moves
        .par_iter()
        .map(|&mv| (mv.to_string(), parallel_perft(&root.after_unchecked(mv), rest)));
    let mut counts: Vec<_> = counts.progress_with(bar).collect();
    let seconds = start.elapsed().as_secs_f64();

    if divide {
        counts.sort();
        counts.iter().try_for_each(|(mv, count)| writeln!(out, "{mv}: {count}"))?;
    }
    let total: u64 = counts.iter().map(|it| it.1).sum();
    writeln!(out, "{total}")?;
    let (threads, level) = (rayon::current_num_threads(), SimdLevel::current());
    common::note(format_args!(
        "{seconds:.3} s, {:.0} million a second, {threads} threads, {level}",
        total as f64 / seconds / 1e6
    ));
    Ok(())
}
