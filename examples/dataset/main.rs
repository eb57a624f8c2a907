//! Converts, filters and checks training data: `cargo run --release --example dataset -- INPUT… [-o FILE]`.

mod batches;
#[path = "../common/mod.rs"]
mod common;
mod formats;

use std::{
    fmt,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Result, anyhow, ensure};
use batches::{Batch, Content, batches};
use clap::Parser;
use common::{Source, note};
use formats::{Format, Sample};
use rayon::prelude::*;
use shogi_core::{Color, Pattern};

/// Converts training data, or makes it from games, on every core and in the input's order. With no
/// output it checks every position and move, and prints statistics.
#[derive(Parser)]
struct Arguments {
    /// Files, folders, `-` for standard input, or a game's text.
    #[arg(required = true)]
    input: Vec<String>,
    /// The file to write, or `-`. An existing file is replaced only if the whole run succeeds.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The inputs' format, if their extensions do not say.
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,
    /// The output's format, if its extension does not say.
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// Keep only the positions that match the diagram in this file, for either side.
    #[arg(long, value_name = "FILE")]
    pattern: Option<PathBuf>,
    /// Keep only the samples with a winner. The formats cannot tell an unknown result from a draw.
    #[arg(long)]
    decided: bool,
    /// Write the good records even if some are bad. The exit status still shows them.
    #[arg(long)]
    skip_bad: bool,
    /// How many threads to use. The default is one for each core.
    #[arg(long, default_value_t = 0, hide_default_value = true)]
    threads: usize,
}

/// What is done to each sample.
struct Job {
    to: Option<Format>,
    patterns: Option<[Pattern; 2]>,
    only_decided: bool,
}

#[derive(Default)]
struct Statistics {
    kept: u64,
    left_out: u64,
    bad: u64,
    /// Black's wins, White's, and the rest.
    results: [u64; 3],
    white_to_move: u64,
    in_check: u64,
    captures: u64,
    without_move: u64,
    score_sizes: u64,
    games_without_result: u64,
}

/// What a batch gives.
#[derive(Default)]
struct Outcome {
    bytes: Vec<u8>,
    statistics: Statistics,
    faults: Vec<anyhow::Error>,
}

const MOST_FAULTS_SHOWN: u64 = 100;

impl Job {
    /// `original` is the record as it was read, to be written as it is if the format stays.
    #[inline]
    fn take(&self, sample: &Sample, original: Option<&[u8]>, out: &mut Outcome) -> Result<()> {
        let (Sample { position, mv, score, winner }, counts) = (sample, &mut out.statistics);
        let matches =
            self.patterns.as_ref().is_none_or(|both| both.iter().any(|it| it.matches(position)));
        if !matches || self.only_decided && winner.is_none() {
            counts.left_out += 1;
            return Ok(());
        }
        match original {
            Some(bytes) => out.bytes.extend(bytes),
            None => self.to.map_or(Ok(()), |to| sample.write(to, &mut out.bytes))?,
        }
        counts.kept += 1;
        counts.results[winner.map_or(2, Color::to_index)] += 1;
        counts.white_to_move += u64::from(position.side_to_move() == Color::WHITE);
        counts.in_check += u64::from(position.in_check());
        counts.captures += u64::from(mv.is_some_and(|mv| position.piece_at(mv.to()).is_some()));
        counts.without_move += u64::from(mv.is_none());
        counts.score_sizes += u64::from(score.unsigned_abs());
        Ok(())
    }

    fn run(&self, Batch { source, first, content }: Batch) -> Outcome {
        let (mut out, mut faults) = (Outcome::default(), Vec::new());
        let mut check = |unit, number, result: Result<()>| {
            faults.extend(result.err().map(|it| anyhow!("{source}: {unit} {number}: {it:#}")))
        };
        match content {
            Content::Packed(format, size, bytes) => {
                out.bytes.reserve(2 * bytes.len());
                for (number, record) in (first..).zip(bytes.chunks(size)) {
                    let original = Some(record).filter(|_| self.to == Some(format));
                    check(
                        "record",
                        number,
                        Sample::read(format, record)
                            .and_then(|it| self.take(&it, original, &mut out)),
                    );
                }
            }
            Content::Lines(bytes) => {
                for (number, line) in (first..).zip(bytes.split(|&it| it == b'\n')) {
                    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
                    if !matches!(line.trim_ascii(), [] | [b'#', ..]) {
                        check(
                            "line",
                            number,
                            Sample::read(Format::Sfen, line)
                                .and_then(|it| self.take(&it, None, &mut out)),
                        );
                    }
                }
            }
            Content::Game(record) => match *record {
                Ok(record) => {
                    let is_open = record.ending().is_none()
                        && record.winner().is_none()
                        && record.game().outcome().is_none();
                    out.statistics.games_without_result +=
                        u64::from(is_open && !record.game().moves().is_empty());
                    let has_moves = Some(()).filter(|()| !record.game().moves().is_empty());
                    let has_moves = has_moves.ok_or_else(|| {
                        anyhow!("it has no moves; for lines of positions, give --from sfen")
                    });
                    check(
                        "game",
                        first,
                        has_moves.and_then(|()| {
                            Sample::of_game(&record)
                                .try_for_each(|it| self.take(&it, None, &mut out))
                        }),
                    );
                }
                Err(error) => faults.push(error),
            },
        }
        Outcome { faults, ..out }
    }
}

fn main() -> ExitCode {
    common::exit(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Result<ExitCode> {
    rayon::ThreadPoolBuilder::new().num_threads(arguments.threads).build_global()?;
    let to = arguments.to.or(arguments.output.as_deref().map(Format::of));
    ensure!(to != Some(Format::Games), "the output is .psv, .bin, .hcpe or .sfen; or give --to");
    let pattern = arguments.pattern.as_deref().map(common::read_pattern).transpose()?;
    let job =
        Job { to, patterns: pattern.map(|it| [it, it.inverse()]), only_decided: arguments.decided };
    let sources = common::sources(&arguments.input)?;

    let statistics = match arguments.output.as_deref().filter(|it| it.as_os_str() != "-") {
        Some(path) => common::save(path, |file| {
            let statistics = process(&sources, arguments.from, &job, file)?;
            let bad = statistics.bad;
            ensure!(
                bad == 0 || arguments.skip_bad,
                "{bad} bad, so {} is left as it was; --skip-bad writes the rest",
                path.display()
            );
            Ok(statistics)
        })?,
        None => process(&sources, arguments.from, &job, &mut io::stdout())?,
    };
    match to {
        Some(_) => note(&statistics),
        None => writeln!(io::stdout(), "{statistics}")?,
    }
    Ok(common::Faults(statistics.bad).exit_code())
}

/// While one group of batches is worked on, the last is written and the next is read, so memory holds
/// three groups however long the input is.
fn process(
    sources: &[Source],
    from: Option<Format>,
    job: &Job,
    out: &mut (dyn Write + Send),
) -> Result<Statistics> {
    let (bar, group_size) = (common::byte_bar(sources)?, 16 * rayon::current_num_threads());
    let format = |source: &Source| {
        from.unwrap_or(if let Source::File(path) = source {
            Format::of(path)
        } else {
            Format::Games
        })
    };
    let mut input = sources.iter().flat_map(|source| batches(source, format(source), &bar));
    let (mut total, mut group, mut done) =
        (Statistics::default(), Vec::new(), Vec::<Outcome>::new());
    rayon::scope(|_| {
        loop {
            let write_and_read = || {
                for outcome in done.drain(..) {
                    out.write_all(&outcome.bytes)?;
                    for fault in outcome.faults {
                        total.bad += 1;
                        if total.bad <= MOST_FAULTS_SHOWN {
                            bar.suspend(|| note(format_args!("error: {fault:#}")));
                        }
                    }
                    total.add(&outcome.statistics);
                }
                input.by_ref().take(group_size).collect::<Result<Vec<_>>>()
            };
            let (next, outcomes): (_, Vec<_>) = rayon::join(write_and_read, || {
                group.par_drain(..).with_max_len(1).map(|it| job.run(it)).collect()
            });
            (group, done) = (next?, outcomes);
            if group.is_empty() && done.is_empty() {
                bar.finish_and_clear();
                return Ok(total);
            }
        }
    })
}

impl Statistics {
    fn add(&mut self, other: &Self) {
        self.kept += other.kept;
        self.left_out += other.left_out;
        self.results = [0, 1, 2].map(|it| self.results[it] + other.results[it]);
        self.white_to_move += other.white_to_move;
        self.in_check += other.in_check;
        self.captures += other.captures;
        self.without_move += other.without_move;
        self.score_sizes += other.score_sizes;
        self.games_without_result += other.games_without_result;
    }
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mean = |sum: u64| sum as f64 / self.kept.max(1) as f64;
        writeln!(f, "samples: {}\nleft out: {}\nbad: {}", self.kept, self.left_out, self.bad)?;
        let [black, white, neither] = self.results;
        let shares = [
            ("Black won", black),
            ("White won", white),
            ("drawn or unknown", neither),
            ("White to move", self.white_to_move),
            ("in check", self.in_check),
            ("the move captures", self.captures),
            ("no move", self.without_move),
        ];
        shares.into_iter().try_for_each(|(name, count)| {
            writeln!(f, "{name}: {count} ({:.1}%)", 100.0 * mean(count))
        })?;
        write!(f, "mean size of the score: {:.0}", mean(self.score_sizes))?;
        if self.games_without_result > 0 {
            write!(
                f,
                "\ngames with no result, which count as draws unless --decided leaves them out: {}",
                self.games_without_result
            )?;
        }
        Ok(())
    }
}
