//! Solves mate problems: `cargo run --release --example tsume -- [INPUT]…`.

mod book;
#[path = "../common/mod.rs"]
mod common;

use std::{
    fmt::Write as _,
    io::{self, Write as _},
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use anyhow::{Result, ensure};
use book::Book;
use clap::Parser;
use common::Faults;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use shogi_core::{
    Ending, Game, Line, Move, MoveStyle, Position, Record, game,
    mate::{Answer, Limit, Solver},
};

const SAMPLES: [(&str, Line); 3] = [
    (
        "A gold on the head",
        game! {
              6 5 4
            | . k . | 一
            | . . . | 二
            | . P . | 三
            black: G, white: rest,
            moves: 5二金 詰み
        },
    ),
    (
        "The horse is a sacrifice",
        game! {
              6  5 4 3  2
            | s  k s .  . | 一
            | .  . . .  . | 二
            | . +P . .  . | 三
            | .  . . .  . | 四
            | .  . . . +B | 五
            black: S, white: rest,
            moves: 5二馬 同銀右 6二銀 詰み
        },
    ),
    (
        "Push the king back",
        game! {
              6 5 4
            | . . . | 一
            | . . . | 二
            | . k . | 三
            | . . . | 四
            | . P . | 五
            black: 3G, white: rest,
            moves: 5四金 5二玉 5三金打 5一玉 5二金打 詰み
        },
    ),
];

/// Solves mate problems on every core. With no input, it solves a few samples.
///
/// A record stands for its start position. Lines leave out futile interpositions as books do: a drop is
/// futile if the attacker can take it with check and, with the piece given back, still mate in no more
/// moves than were left. For a long problem the line is some mate, and says that a shorter may exist.
#[derive(Parser)]
struct Arguments {
    #[arg(help = common::INPUT_HELP)]
    input: Vec<String>,
    /// Take the position at the end of each record, not that at its start.
    #[arg(long)]
    last: bool,
    /// Also list the other first moves that mate (余詰).
    #[arg(long)]
    others: bool,
    /// Look only for mates of at most this many moves.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_BOOK_MOVES as i64))]
    moves: Option<u16>,
    /// The most seconds for each search.
    #[arg(long, default_value_t = 30)]
    seconds: u64,
    /// The most MiB for each thread's table.
    #[arg(long, value_name = "MIB", default_value_t = 512)]
    memory: usize,
    /// Save the solution as .kif (Shift_JIS), .kifu or another record. For many problems, name a
    /// folder, which gets 1.kifu, 2.kifu and so on.
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Let -o replace files that exist. The solution has the input's fields, but not its moves or comments.
    #[arg(long)]
    force: bool,
}

/// How many positions the search for the book's line may visit: about a second's worth.
const BOOK_BUDGET: u64 = 1_500_000;

/// The exhaustive search recurses, so it looks no deeper than this.
const MOST_BOOK_MOVES: usize = 99;

/// A problem's name, and a record with its position and header fields.
type Problem = (String, Record);

fn main() -> ExitCode {
    common::exit(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Result<ExitCode> {
    let (mut faults, mut problems) = (Faults::default(), Vec::<Problem>::new());
    if arguments.input.is_empty() {
        problems.extend(SAMPLES.map(|(name, line)| (name.into(), Game::new(line.start()).into())));
    } else {
        let hidden = ProgressBar::hidden();
        for source in &common::sources(&arguments.input)? {
            for (number, record) in (1..).zip(source.records(&hidden)) {
                let Some(record) = faults.check(&hidden, record) else { continue };
                let mut problem = Record::new(Game::new(if arguments.last {
                    *record.game().position()
                } else {
                    *record.game().start()
                }));
                record.headers().for_each(|(key, value)| problem.add_header(key, value));
                problems.push((format!("{source}, problem {number}"), problem));
            }
        }
    }
    let is_one_file = |path: &Path| shogi_core::RecordFormat::of_path(path).is_some();
    if let Some(path) = &arguments.output {
        ensure!(
            !is_one_file(path) || problems.len() <= 1,
            "there are {} problems, so -o needs a folder",
            problems.len()
        );
        if !is_one_file(path) {
            std::fs::create_dir_all(path)?;
        }
    }

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} problems")?;
    let bar = ProgressBar::new(problems.len() as u64).with_style(style);
    // In batches, so that answers come out in order while the run goes on.
    let mut numbers = 1..;
    for batch in problems.chunks_mut(32 * rayon::current_num_threads()) {
        let solve = |solver: &mut _, problem: &mut _| {
            answer(solver, problem, arguments).inspect(|_| bar.inc(1))
        };
        let texts: Vec<_> = batch
            .par_iter_mut()
            .with_max_len(1)
            .map_init(|| Solver::new(arguments.memory), solve)
            .collect();
        for ((text, (_, record)), number) in texts.into_iter().zip(&*batch).zip(&mut numbers) {
            let (text, is_settled) = text?;
            bar.suspend(|| writeln!(io::stdout(), "{text}"))?;
            faults.0 += u64::from(!is_settled);
            if let Some(path) = arguments.output.as_ref().filter(|_| record.ending().is_some()) {
                let path = if is_one_file(path) {
                    path.clone()
                } else {
                    path.join(format!("{number}.kifu"))
                };
                let save = || {
                    ensure!(
                        arguments.force || !path.exists(),
                        "{} exists; --force replaces it",
                        path.display()
                    );
                    common::save(&path, |file| Ok(file.write_all(&record.to_bytes(&path)?)?))
                };
                faults.check(&bar, save());
            }
        }
    }
    bar.finish_and_clear();
    Ok(faults.exit_code())
}

/// Puts the solution into the record, and returns the text to print and whether time sufficed.
fn answer(
    solver: &mut Solver,
    (name, record): &mut Problem,
    arguments: &Arguments,
) -> Result<(String, bool)> {
    let (position, limit) =
        (*record.game().start(), Limit::time(Duration::from_secs(arguments.seconds)));
    let mut text = format!("{name}\n{}", position.bod());
    let solved = solver.solve(&position, limit);
    if solved == Answer::NoMate {
        record.set_ending(Some(Ending::NoMate));
        return Ok((text + "No mate\n", true));
    }
    let most = arguments.moves.map_or(MOST_BOOK_MOVES, usize::from);
    let mut book =
        Book::new(if arguments.moves.is_some() { 20 * BOOK_BUDGET } else { BOOK_BUDGET });
    let length = book.length(&position, most);
    let (line, caveat) = match (length.and_then(|it| book.line(&position, it)), solved) {
        (Some(line), _) => (line, ""),
        _ if arguments.moves.is_some() && length.is_none() && !book.is_exhausted() => {
            return Ok((text + &format!("No mate in {most} moves or fewer\n"), true));
        }
        (None, Answer::Mate(mut line)) => {
            Book::new(BOOK_BUDGET).trim(&position, &mut line);
            (line, " (a shorter mate or a longer defence may exist)")
        }
        (None, _) => return Ok((text + &format!("No answer in {} s\n", arguments.seconds), false)),
    };

    let mut cursor = record.root_mut();
    for &mv in &line {
        cursor.play(mv)?;
    }
    // With only futile interpositions left it is mate for a book, but not by the rules.
    let is_mate = cursor.node().position().is_checkmate();
    cursor.end(if is_mate { Ending::Mate } else { Ending::Resignation });
    let moves: Vec<_> =
        record.game().format_moves(MoveStyle::Printed).map(|mv| mv.to_string()).collect();
    writeln!(text, "Mate in {}{caveat}: {}", moves.len(), moves.join(" "))?;

    let mut is_settled = true;
    if arguments.others {
        let mut others = Vec::new();
        for check in position.legal_checks().into_iter().filter(|&it| it != line[0]) {
            let mates = also_mates(solver, &position, check, limit);
            is_settled &= mates.is_some();
            if mates != Some(false) {
                others.push(format!(
                    "{}{}",
                    position.format_move(check, MoveStyle::Printed)?,
                    if mates.is_none() { "?" } else { "" }
                ));
            }
        }
        writeln!(
            text,
            "Other first moves: {}",
            if others.is_empty() { "none".into() } else { others.join(" ") }
        )?;
    }
    Ok((text, is_settled))
}

/// Whether a check mates against every reply, or `None` if time runs out.
fn also_mates(solver: &mut Solver, position: &Position, check: Move, limit: Limit) -> Option<bool> {
    let (checked, mut verdict) = (position.after_unchecked(check), Some(true));
    for &reply in &checked.legal_moves() {
        match solver.solve(&checked.after_unchecked(reply), limit) {
            Answer::Mate(_) => {}
            Answer::NoMate => return Some(false),
            Answer::Unknown => verdict = None,
        }
    }
    verdict
}

#[test]
fn each_sample_has_its_first_move_and_length() {
    for (name, line) in SAMPLES {
        let mut book = Book::new(BOOK_BUDGET);
        let found =
            book.length(&line.start(), 9).and_then(|it| book.line(&line.start(), it)).unwrap();
        assert_eq!((found[0], found.len()), (line.moves()[0], line.moves().len()), "{name}");
    }
}

#[test]
fn a_futile_interposition_is_left_out() {
    let whole = game! {
          3 2 1
        | . l k | 一
        | . p . | 二
        | . S . | 三
        | . . . | 四
        black: R, white: P,
        moves: 1四飛 1三歩 同飛成 詰み
    };
    let (mut book, mut line) = (Book::new(BOOK_BUDGET), whole.moves().to_vec());
    book.trim(&whole.start(), &mut line);
    assert_eq!((line.len(), book.length(&whole.start(), 9).unwrap()), (1, 1));
}
