//! What the comparison's workers share.
//!
//! Libraries need different build flags, so each runs in a worker process. `compare` sends a worker
//! one request a line, `library work depth file`, and the worker replies with the count that the work
//! gave and the nanoseconds that it took, or with `-` if the library cannot do it.

#[cfg(feature = "ours")]
pub mod inputs;
#[cfg(feature = "ours")]
pub mod qugiy;

use std::{
    fs,
    hint::black_box,
    io::stdin,
    time::{Duration, Instant},
};

/// One pass over the inputs, which returns a count that every library must agree on, and its time.
pub type Job = Box<dyn FnMut() -> (u64, Duration)>;

/// What to time.
pub struct Request<'a> {
    /// The library's name.
    pub library: &'a str,
    /// The kind of work.
    pub work: &'a str,
    /// The depth of a perft. For a look-up, 1 starts from the sliders and 2 from every piece.
    pub depth: usize,
    /// Positions, games or records, as text.
    pub inputs: Vec<&'a str>,
}

/// What stands between inputs in a file.
pub const SEPARATOR: &str = "\0";

/// Adds up `work` over the inputs. Each batch is copied before its clock starts, so that it is in the
/// cache, as a search's position is; otherwise large sets would time the memory.
pub fn each<T: Clone + 'static>(
    inputs: Vec<T>,
    mut work: impl FnMut(&mut T) -> u64 + 'static,
) -> Option<Job> {
    let (mut batch, size) = (Vec::new(), (inputs.len() / 50).clamp(1, 500));
    Some(Box::new(move || {
        inputs.chunks(size).fold((0, Duration::ZERO), |(count, time), chunk| {
            chunk.clone_into(&mut batch);
            let start = Instant::now();
            let more: u64 = batch.iter_mut().map(|input| work(black_box(input))).sum();
            (count + more, time + start.elapsed())
        })
    }))
}

/// Operations too short to time one by one, in groups.
pub fn grouped<T: Clone>(all: impl Iterator<Item = T>) -> Vec<Vec<T>> {
    all.collect::<Vec<_>>().chunks(100).map(<[T]>::to_vec).collect()
}

/// Shows a value to the optimiser as used, and returns `count`.
#[inline(always)]
pub fn used<T: ?Sized>(value: &T, count: usize) -> u64 {
    black_box(value);
    count as u64
}

/// Answers requests until the input ends. A job is prepared once, however often it is asked for.
pub fn serve(prepare: impl Fn(&Request) -> Option<Job>) {
    let mut jobs = std::collections::HashMap::new();
    let mut last_row = String::new();
    for line in stdin().lines().map_while(Result::ok) {
        let (library, row) = line.split_once(' ').expect("a request");
        if row != last_row {
            jobs.clear();
            last_row = row.into();
        }
        let job = jobs.entry(library.to_owned()).or_insert_with(|| {
            let words: Vec<_> = row.splitn(3, ' ').collect();
            let text = fs::read_to_string(words[2]).expect("an input file");
            let depth = words[1].parse().expect("a depth");
            prepare(&Request {
                library,
                work: words[0],
                depth,
                inputs: text.split(SEPARATOR).collect(),
            })
        });
        let Some(job) = job else {
            println!("-");
            continue;
        };
        let (count, time) = job();
        println!("{count} {}", time.as_nanos());
    }
}

/// A line of inputs that is a position and some moves: `SFEN moves M M …`.
pub fn split_moves(line: &str) -> (&str, std::str::SplitWhitespace<'_>) {
    let (sfen, moves) = line.split_once(" moves ").unwrap_or((line, ""));
    (sfen, moves.split_whitespace())
}
