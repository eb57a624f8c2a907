//! A small USI engine: `cargo run --release --example engine`.

mod evaluation;
mod search;
mod usi;

use std::{
    io::{self, BufRead},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use shogi_core::{
    Game, Position,
    mate::{Answer, Limit, Solver},
};

use crate::{
    search::Search,
    usi::{Limits, report, say},
};

fn main() {
    let mut game = Some(Game::default());
    let mut running: Option<Running> = None;
    // Bytes, because a GUI may send an option's value in Shift_JIS.
    for line in io::stdin().lock().split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        let mut words = line.split_whitespace();
        match words.next() {
            Some("usi") => say("id name shogi-core example\nid author shogi-core\nusiok"),
            Some("isready") => say("readyok"),
            Some("setoption") | None => {}
            Some("usinewgame" | "stop" | "ponderhit" | "gameover") => halt(running.take()),
            // Forget the old game on an error: a move from it would be illegal in the GUI's.
            Some("position") => game = line.parse().map_err(report).ok(),
            Some("go") => {
                halt(running.take());
                let seeks_mate = words.clone().next() == Some("mate");
                let Some(game) = game.clone() else {
                    report("no valid position");
                    say(if seeks_mate { "checkmate timeout" } else { "bestmove resign" });
                    continue;
                };
                running = Some(if seeks_mate {
                    let time =
                        words.nth(1).and_then(|it| it.parse().ok()).map(Duration::from_millis);
                    start(move |stop| answer_mate(game.position(), time, stop))
                } else {
                    let limits = Limits::parse(words, game.position().side_to_move());
                    start(move |stop| answer_move(&game, &limits, stop))
                });
            }
            Some("quit") => break,
            Some(command) => report(format!("unknown command {command:?}")),
        }
    }
    halt(running);
}

/// A search's thread, and the flag that stops it.
type Running = (Arc<AtomicBool>, JoinHandle<()>);

fn start(search: impl FnOnce(&AtomicBool) + Send + 'static) -> Running {
    let stop = Arc::new(AtomicBool::new(false));
    (stop.clone(), thread::spawn(move || search(&stop)))
}

/// Returns once the search has answered.
fn halt(running: Option<Running>) {
    if let Some((stop, search)) = running {
        stop.store(true, Relaxed);
        search.thread().unpark();
        let _ = search.join();
    }
}

fn answer_move(game: &Game, limits: &Limits, stop: &AtomicBool) {
    let choice = Search::new(game, limits, stop).choose();
    // USI forbids answering `go infinite` before `stop`, even with a mate in hand.
    while limits.infinite && !stop.load(Relaxed) {
        thread::park();
    }
    say(&format!("bestmove {choice}"));
}

fn answer_mate(position: &Position, time: Option<Duration>, stop: &AtomicBool) {
    match Solver::new(256).solve(position, time.map_or(Limit::NONE, Limit::time).with_stop(stop)) {
        Answer::Mate(line) => {
            say(&line.iter().fold("checkmate".into(), |text, mv| format!("{text} {mv}")))
        }
        Answer::NoMate => say("checkmate nomate"),
        Answer::Unknown => say("checkmate timeout"),
    }
}
