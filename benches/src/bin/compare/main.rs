//! Prints the comparison table of `docs/performance.md`.

mod rows;
mod worker;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use clap::Parser;
use shogi_benches::{
    SEPARATOR,
    inputs::{Inputs, USUAL_COUNT},
};
use shogi_core::SimdLevel;

use crate::{
    rows::{Row, rows},
    worker::{Build, Worker},
};

/// Times shogi-core beside shunsai, rsshogi and haitaka.
#[derive(Parser)]
struct Arguments {
    /// Only the rows whose names contain one of these.
    rows: Vec<String>,
    /// The folder with games.usi and mates.tsv. Without it, a seed gives the games.
    #[arg(long, env = "SHOGI_CORPUS")]
    corpus: Option<PathBuf>,
    /// How many distinct positions each row has.
    #[arg(long, default_value_t = USUAL_COUNT)]
    inputs: usize,
    /// Time only shogi-core, and print its time at each level.
    #[arg(long)]
    alone: bool,
    /// Use the half of the corpus that is for tuning, not the half that is reported.
    #[arg(long)]
    tune: bool,
    /// Add a column for shogi-core built with fat LTO.
    #[arg(long)]
    lto: bool,
    /// How many interleaved samples to take the best of.
    #[arg(long, default_value_t = 9)]
    rounds: usize,
}

const PEERS: [&str; 3] = ["shunsai", "rsshogi", "haitaka"];

/// A library in one build.
struct Contender {
    library: String,
    build: Build,
    is_ours: bool,
    /// The count, and the best time for one operation.
    best: Option<(u64, f64)>,
}

struct Workers {
    scratch: PathBuf,
    running: Vec<((bool, Build), Worker)>,
}

impl Workers {
    fn get(&mut self, contender: &Contender) -> Result<&mut Worker> {
        let key = (contender.is_ours, contender.build);
        if self.running.iter().all(|it| it.0 != key) {
            let name = if contender.is_ours { "ours" } else { "peers" };
            self.running.push((key, Worker::start(name, contender.build, &self.scratch)?));
        }
        Ok(&mut self.running.iter_mut().find(|it| it.0 == key).expect("just started").1)
    }

    /// Times the contenders in turn, so that noise falls on all alike.
    fn race(&mut self, row: &Row, contenders: &mut [Contender], rounds: usize) -> Result<()> {
        let file = self.scratch.join(row.name.replace(|c: char| !c.is_alphanumeric(), "-"));
        fs::write(&file, row.inputs.join(SEPARATOR))?;
        let request = format!("{} {} {}", row.work, row.depth, file.display());
        for _ in 0..rounds {
            for contender in &mut *contenders {
                if let Some((count, time)) =
                    self.get(contender)?.time(&contender.library, &request)?
                {
                    let time = time / row.operations as f64;
                    contender.best =
                        Some((count, contender.best.map_or(time, |best| best.1.min(time))));
                }
            }
        }
        Ok(())
    }
}

fn duration(nanoseconds: f64) -> String {
    let (value, unit) = match nanoseconds {
        ..1e3 => (nanoseconds, "ns"),
        ..1e6 => (nanoseconds / 1e3, "µs"),
        _ => (nanoseconds / 1e6, "ms"),
    };
    format!("{value:.*} {unit}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

/// Prints a row, and returns the fastest peer's time over each of ours.
fn report(name: &str, ours: &[Contender], peers: &[&Contender]) -> Result<Vec<f64>> {
    let (count, time) = ours[0].best.expect("we do every row");
    ensure!(
        ours.iter().all(|it| it.best.is_none_or(|it| it.0 == count)),
        "our levels disagree on {name}"
    );
    print!("| {name} | {} |", duration(time));
    let mut fastest = f64::INFINITY;
    for library in PEERS {
        let times = peers.iter().filter(|it| it.library == library).filter_map(|it| it.best);
        match times.min_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((their_count, time)) => {
                // haitaka miscounts some positions, but is still worth timing.
                ensure!(
                    their_count == count || library == "haitaka",
                    "{library} disagrees on {name}"
                );
                fastest = fastest.min(time);
                let mark = if their_count == count { "" } else { " †" };
                print!(" {}{mark} |", duration(time));
                if their_count != count {
                    eprintln!("† {name}: {library} counts {their_count}, not {count}");
                }
            }
            None => print!(" - |"),
        }
    }
    let ratios: Vec<_> =
        ours.iter().filter_map(|it| it.best).map(|(_, time)| fastest / time).collect();
    ratios.iter().for_each(|ratio| {
        if ratio.is_finite() { print!(" {ratio:.1}x |") } else { print!(" - |") }
    });
    println!();
    Ok(ratios)
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let scratch = Path::new(env!("CARGO_MANIFEST_DIR")).join("../target/compare");
    fs::create_dir_all(&scratch)?;
    let mut workers = Workers { scratch, running: Vec::new() };
    let mut levels: Vec<_> =
        SimdLevel::available().map(|level| (level.to_string(), Build::Plain)).collect();
    levels.reverse();
    let best_level = levels[0].0.clone();
    levels.extend(arguments.lto.then(|| (best_level.clone(), Build::Fat)));

    let titles = levels.iter().map(|(level, build)| {
        format!("{level}{}", if *build == Build::Fat { ", LTO" } else { "" })
    });
    let libraries = ["shogi-core"].into_iter().chain(PEERS).filter(|_| !arguments.alone);
    let titles: Vec<_> =
        ["Work"].into_iter().chain(libraries).map(String::from).chain(titles).collect();
    println!("| {} |\n|---|{}", titles.join(" | "), "--:|".repeat(titles.len() - 1));

    let mut ratios = BTreeMap::<_, Vec<Vec<f64>>>::new();
    for row in rows(&Inputs::new(
        arguments.corpus.as_deref(),
        usize::from(!arguments.tune),
        arguments.inputs,
    )?) {
        if !arguments.rows.is_empty() && !arguments.rows.iter().any(|it| row.name.contains(it)) {
            continue;
        }
        // A look-up is inlined into its caller, so it is compared at the same flags on both sides.
        let is_inlined = row.name.contains("look-up");
        let contender = |library: &str, build, is_ours| Contender {
            library: library.into(),
            build,
            is_ours,
            best: None,
        };
        let mut contenders: Vec<_> =
            levels.iter().map(|(level, build)| contender(level, *build, true)).collect();
        if arguments.alone {
            workers.race(&row, &mut contenders, arguments.rounds)?;
            let times = contenders.iter().filter_map(|it| it.best).map(|it| duration(it.1));
            println!("| {} | {} |", row.name, times.collect::<Vec<_>>().join(" | "));
            continue;
        }
        contenders.extend(
            [Build::Fat, Build::Native]
                .into_iter()
                .flat_map(|build| PEERS.map(|it| contender(it, build, false))),
        );
        contenders.extend(is_inlined.then(|| contender(&best_level, Build::Native, true)));
        workers.race(&row, &mut contenders, arguments.rounds)?;

        let (ours, rest) = contenders.split_at(levels.len());
        let (peers, ours_native) = rest.split_at(2 * PEERS.len());
        let built = |build| peers.iter().filter(|it| it.build == build).collect::<Vec<_>>();
        if is_inlined {
            report(&format!("{}, no flags", row.name), &ours[..1], &built(Build::Fat))?;
            report(&format!("{}, both native", row.name), ours_native, &built(Build::Native))?;
        } else {
            let row_ratios = report(&row.name, ours, &peers.iter().collect::<Vec<_>>())?;
            if let Some((group @ ("list" | "count"), _)) = row.name.split_once(':') {
                ratios.entry(group.to_owned()).or_default().push(row_ratios);
            }
        }
    }
    for (group, rows) in ratios.iter().rev() {
        print!("| **{group}: geometric mean** | | | | |");
        for level in 0..levels.len() {
            print!(
                " **{:.1}x** |",
                (rows.iter().map(|row| row[level].ln()).sum::<f64>() / rows.len() as f64).exp()
            );
        }
        println!();
    }
    Ok(())
}
