//! Times mate search and training data beside cshogi, or alone if Python cannot import it.

use std::{
    env,
    hint::black_box,
    io::Write,
    path::PathBuf,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use clap::Parser;
use shogi_benches::inputs::{Inputs, USUAL_COUNT, table};
use shogi_core::{
    Position,
    mate::{Answer, Limit, Solver},
    training::{INPUT_PLANES, PackedSfen, write_input_planes},
};

/// Times mate search and training data beside cshogi. `PYTHON` names the interpreter that has it.
#[derive(Parser)]
struct Arguments {
    /// The folder with games.usi, mates.tsv, mate-lengths.tsv and zukou.tsv.
    #[arg(long, env = "SHOGI_CORPUS")]
    corpus: PathBuf,
    /// Use the half of the corpus that is for tuning, not the half that is reported.
    #[arg(long)]
    tune: bool,
    /// How many interleaved samples to take the best of.
    #[arg(long, default_value_t = 3)]
    rounds: usize,
}

const TEN_SECONDS: Limit<'_> = Limit::time(Duration::from_secs(10));

/// How many positions gave a result, and the seconds for all.
type Timing = (usize, f64);

fn cshogi(work: &str, positions: &[Position]) -> Result<Timing> {
    let mut python = Command::new(env::var("PYTHON").unwrap_or("python3".into()))
        .args(["-c", include_str!("../../cshogi_times.py")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let lines: String = positions.iter().map(|it| format!("{work}\t{it}\n")).collect();
    python.stdin.take().context("no pipe")?.write_all(lines.as_bytes())?;
    let output = String::from_utf8(python.wait_with_output()?.stdout)?;
    let (count, seconds) = output.trim().split_once(' ').context("no answer")?;
    Ok((count.parse()?, seconds.parse()?))
}

/// Like the script, this prepares a hundred positions before it starts the clock.
fn ours(positions: &[Position], mut work: impl FnMut(&Position) -> bool) -> Timing {
    positions.chunks(100).map(<[_]>::to_vec).fold((0, 0.0), |(count, seconds), batch| {
        let start = Instant::now();
        let more = batch.iter().filter(|it| work(black_box(it))).count();
        (count + more, seconds + start.elapsed().as_secs_f64())
    })
}

fn main() -> Result<()> {
    let Arguments { corpus, tune, rounds } = Arguments::parse();
    let half = usize::from(!tune);
    let row = |name: &str, work, positions: &[_], call: &mut dyn FnMut(&Position) -> bool| {
        let mut best = [f64::INFINITY; 3];
        for _ in 0..rounds {
            let (count, seconds) = ours(positions, &mut *call);
            best[0] = best[0].min(seconds);
            if let (Ok(theirs), Ok(idle)) = (cshogi(work, positions), cshogi("nothing", positions))
            {
                // cshogi leaves out some checks and defences, and its writers return nothing.
                if theirs.0 != count && theirs.0 > 0 {
                    eprintln!("{name}: cshogi finds {} mates, not {count}", theirs.0);
                }
                (best[1], best[2]) = (best[1].min(theirs.1), best[2].min(idle.1));
            }
        }
        let [ours, theirs] =
            [best[0], best[1] - best[2]].map(|it| it * 1e6 / positions.len() as f64);
        match theirs.is_finite() {
            true => println!("| {name} | {ours:.3} µs | {theirs:.3} µs | {:.1}x |", theirs / ours),
            false => println!("| {name} | {ours:.3} µs | - | - |"),
        }
    };

    println!("| Work | shogi-core | cshogi | Ratio |\n|---|--:|--:|--:|");
    let problems = table(&corpus, "mate-lengths.tsv", half)?;
    let set = |name: &str| {
        let rows = problems.iter().filter(|it| it[1] == name);
        rows.map(|it| it[0].parse()).collect::<Result<Vec<Position>, _>>()
    };
    let Inputs { positions, endgames, .. } = Inputs::new(Some(&corpus), half, USUAL_COUNT)?;
    for (kind, positions) in [("endgames", set("endgames")?), ("many endgames", endgames)] {
        for (work, plies) in [("within 3", 3), ("within 5", 5)] {
            let name = format!("mate_within({plies}): {kind}");
            row(&name, work, &positions, &mut |it| it.mate_within(plies).is_some());
        }
    }
    let mut solver = Solver::new(512);
    let mut solves = |it: &Position, limit| matches!(solver.solve(it, limit), Answer::Mate(_));
    for name in ["mate-3", "mate-5", "mate-7", "mate-9", "mate-11"] {
        row(&format!("solve: {name}"), "solve", &set(name)?, &mut |it| solves(it, Limit::NONE));
    }

    row("pack", "pack", &positions, &mut |it| black_box(PackedSfen::new(it)).is_ok());
    let mut planes = vec![0_f32; INPUT_PLANES * 81];
    row("f32 planes", "planes", &positions, &mut |it| {
        write_input_planes(it, black_box(&mut planes));
        true
    });

    let mut times = Vec::new();
    for problem in [table(&corpus, "zukou.tsv", 0)?, table(&corpus, "zukou.tsv", 1)?].concat() {
        let (solved, seconds) = ours(&[problem[0].parse()?], |it| solves(it, TEN_SECONDS));
        if solved == 0 {
            println!("Problem {} of 将棋図巧 is unsolved.", problem[1]);
        }
        times.push((seconds, problem[1].clone()));
    }
    times.sort_by(|a, b| b.0.total_cmp(&a.0));
    let total: f64 = times.iter().map(|it| it.0).sum();
    println!(
        "\n将棋図巧: {total:.1} s in all; the slowest are {:.1?}",
        &times[..5.min(times.len())]
    );
    Ok(())
}
