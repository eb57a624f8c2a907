//! A small USI engine: `cargo run --release --example engine`.

use std::{
    cmp::Reverse,
    io::{self, BufRead, Write},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use shogi_core::{
    Color, Declaration, DeclarationRule, Game, Move, MoveFilter, Piece, PieceType, Position,
};

/// Hundredths of a pawn for the side to move, or `WIN - n` for a win `n` plies from the root.
type Score = i32;
const WIN: Score = 1_000_000;
const DECIDED: Score = WIN - MAX_PLY;
const MAX_PLY: i32 = 64;
/// Captured pieces come back, so exchanges need a limit: plies beyond the full-width search.
const QUIESCENCE_PLIES: i32 = 6;
const TABLE_SLOTS: usize = 1 << 18;

fn main() {
    let mut game = Some(Game::default());
    let mut running: Option<(Arc<AtomicBool>, JoinHandle<()>)> = None;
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
            Some("go") if words.clone().next() == Some("mate") => say("checkmate notimplemented"),
            Some("go") => {
                halt(running.take());
                let Some(game) = game.clone() else {
                    say("info string no valid position\nbestmove resign");
                    continue;
                };
                let limits = Limits::parse(words, game.position().side_to_move());
                let search = Search::new(game, limits);
                running = Some((search.stop.clone(), thread::spawn(|| search.answer())));
            }
            Some("quit") => break,
            Some(command) => report(format!("unknown command {command:?}")),
        }
    }
    halt(running);
}

/// Unlike `println!`, this does not panic once the GUI has gone.
fn say(text: &str) {
    let _ = writeln!(io::stdout(), "{text}");
}

fn report(fault: impl std::fmt::Display) {
    say(&format!("info string {fault}"));
}

/// Returns once the search has sent its `bestmove`.
fn halt(running: Option<(Arc<AtomicBool>, JoinHandle<()>)>) {
    if let Some((stop, search)) = running {
        stop.store(true, Relaxed);
        search.thread().unpark();
        let _ = search.join();
    }
}

#[derive(Default)]
struct Limits {
    depth: Option<i32>,
    time: Option<Duration>,
    infinite: bool,
}

impl Limits {
    fn parse<'a>(mut words: impl Iterator<Item = &'a str>, side: Color) -> Self {
        let mut limits = Self::default();
        let [mut clock, mut increment, mut byoyomi, mut movetime] = [Duration::ZERO; 4];
        while let Some(word) = words.next() {
            let mut number = || {
                let number = words.next().and_then(|text| text.parse::<u32>().ok());
                number.ok_or_else(|| report(format!("{word} needs a whole number"))).unwrap_or(0)
            };
            let millis = |number: u32| Duration::from_millis(number.into());
            match (word, side) {
                ("infinite" | "ponder", _) => limits.infinite = true,
                ("depth", _) => limits.depth = Some(number().clamp(1, MAX_PLY as u32) as i32),
                ("movetime", _) => movetime = millis(number()),
                ("byoyomi", _) => byoyomi = millis(number()),
                ("btime", Color::BLACK) | ("wtime", Color::WHITE) => clock = millis(number()),
                ("binc", Color::BLACK) | ("winc", Color::WHITE) => increment = millis(number()),
                ("btime" | "wtime" | "binc" | "winc", _) => _ = number(),
                _ => report(format!("unknown limit {word:?}")),
            }
        }
        // Some GUIs add the increment only after the move, so spend no more than the clock holds.
        let share = (clock / 40 + increment).min(clock) + byoyomi;
        let budget = if movetime.is_zero() { share } else { movetime };
        if !limits.infinite && (limits.depth.is_none() || !budget.is_zero()) {
            // Leave time for the answer to arrive.
            limits.time = Some(budget - (budget / 5).min(Duration::from_millis(200)));
        }
        limits
    }
}

/// What an earlier visit proved: the position's score at `depth` lies in `lower..=upper`.
#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    best: Option<Move>,
    depth: i32,
    lower: Score,
    upper: Score,
}

struct Search {
    /// The real game followed by the line being searched, so that repetitions span both.
    game: Game,
    /// New for each move, since a score may rest on a repetition in this game's history.
    table: Vec<Option<Entry>>,
    limits: Limits,
    stop: Arc<AtomicBool>,
    started: Instant,
    nodes: u64,
    best: Option<Move>,
}

impl Search {
    fn new(game: Game, limits: Limits) -> Self {
        let (started, table) = (Instant::now(), vec![None; TABLE_SLOTS]);
        Self { game, table, limits, stop: Arc::default(), started, nodes: 0, best: None }
    }

    fn answer(mut self) {
        let choice = self.choose();
        // USI forbids answering `go infinite` before `stop`, even with a mate in hand.
        while self.limits.infinite && !self.stop.load(Relaxed) {
            thread::park();
        }
        say(&format!("bestmove {choice}"));
    }

    /// A move in USI form, `win` or `resign`.
    fn choose(&mut self) -> String {
        if self.can_declare() {
            return "win".into();
        }
        // There must be an answer even if the first iteration is cut short.
        self.best = self.game.position().legal_moves().first().copied();
        for depth in 1..=self.limits.depth.unwrap_or(MAX_PLY) {
            let Some(score) = self.alpha_beta(depth, 0, -WIN, WIN) else { break };
            let Some(best) = self.best else { break };
            let shown = match score.abs() {
                ..DECIDED => format!("cp {score}"),
                size => format!("mate {}", (WIN - size) * score.signum()),
            };
            let (nodes, time) = (self.nodes, self.started.elapsed().as_millis());
            say(&format!("info depth {depth} time {time} nodes {nodes} score {shown} pv {best}"));
            if WIN - score.abs() <= depth {
                break;
            }
        }
        self.best.map_or("resign".into(), |best| best.to_string())
    }

    fn can_declare(&self) -> bool {
        self.game.declaration(DeclarationRule::Points27) == Declaration::Win
    }

    /// The score, or `None` once the search must stop. From depth 0 down it is quiescence.
    fn alpha_beta(&mut self, depth: i32, ply: i32, alpha: Score, beta: Score) -> Option<Score> {
        self.nodes += 1;
        let late = || self.limits.time.is_some_and(|time| self.started.elapsed() >= time);
        if self.nodes.is_multiple_of(256) && (self.stop.load(Relaxed) || late()) {
            return None;
        }
        // The root needs a move, whatever came before it.
        if let Some(score) = repetition_score(&self.game, ply).filter(|_| ply > 0) {
            return Some(score);
        }
        if self.can_declare() {
            return Some(WIN - ply);
        }
        let position = *self.game.position();
        if depth <= -QUIESCENCE_PLIES || ply >= MAX_PLY {
            return Some(material(&position));
        }

        let (key, slot) = (position.key(), position.key() as usize % TABLE_SLOTS);
        let entry = self.table[slot].filter(|entry| entry.key == key);
        match entry.filter(|entry| ply > 0 && entry.depth >= depth) {
            Some(entry) if entry.lower >= beta => return Some(entry.lower),
            Some(entry) if entry.upper <= alpha => return Some(entry.upper),
            _ => {}
        }
        // Two positions can share a key, so the stored move may belong to another.
        let hint = entry.and_then(|entry| entry.best).filter(|&mv| position.is_legal(mv));
        // The last iteration's choice goes first, so that an unfinished one can only improve on it.
        let hint = if ply == 0 { self.best } else { hint };

        // Having no move loses, in check or not.
        let (mut score, mut best) = (ply - WIN, None);
        let mut filter = MoveFilter::ALL.without_useless_non_promotions();
        if depth <= 0 && !position.in_check() {
            // Nobody has to capture, so the present material is a floor.
            score = material(&position);
            if score >= beta {
                return Some(score);
            }
            filter = filter.captures_or_promotions();
        }
        let mut moves = position.filtered_moves(filter);
        moves.retain(|&mv| Some(mv) != hint);
        moves.sort_unstable_by_key(|&mv| Reverse(promise(&position, mv)));
        for mv in hint.into_iter().chain(moves.iter().copied()) {
            self.game.play(mv).expect("the move was generated or tested");
            let reply = self.alpha_beta(depth - 1, ply + 1, -beta, -alpha.max(score));
            self.game.undo();
            let result = -reply?;
            if result > score {
                (score, best) = (result, Some(mv));
                if ply == 0 {
                    self.best = best;
                }
                if score >= beta {
                    break;
                }
            }
        }

        if depth > 0 {
            // A win counts plies from the root, so it would be wrong on another path: keep its move.
            let reusable = score.abs() < DECIDED;
            let lower = if reusable && score > alpha { score } else { -WIN };
            let upper = if reusable && score < beta { score } else { WIN };
            self.table[slot] = Some(Entry { key, best, depth, lower, upper });
        }
        Some(score)
    }
}

/// Judges a position's second occurrence as the rules judge its fourth, because what can be
/// repeated once can be repeated again. `Game::outcome` would see it too late for a short search.
fn repetition_score(game: &Game, ply: i32) -> Option<Score> {
    Some(match game.outcome_if_repeated()?.winner() {
        Some(winner) if winner == game.position().side_to_move() => WIN - ply,
        Some(_) => ply - WIN,
        // The root's side slightly dislikes a draw, or with level material it would just shuffle.
        _ if ply % 2 == 0 => -1,
        _ => 1,
    })
}

fn value(piece_type: PieceType) -> Score {
    match piece_type {
        PieceType::KING => 0,
        PieceType::PAWN => 100,
        PieceType::LANCE => 350,
        PieceType::KNIGHT => 400,
        PieceType::SILVER => 550,
        PieceType::BISHOP => 900,
        PieceType::ROOK => 1050,
        PieceType::HORSE => 1100,
        PieceType::DRAGON => 1400,
        _ => 600, // A gold, or a piece that moves like one.
    }
}

fn material(position: &Position) -> Score {
    let total = |color| -> Score {
        let on_board = |kind| position.bitboards().pieces_for(kind, color).count() as Score;
        let in_hand = |kind| Score::from(position.hand(color).count(kind));
        PieceType::ALL.iter().map(|&kind| value(kind) * (on_board(kind) + in_hand(kind))).sum()
    };
    total(position.side_to_move()) - total(!position.side_to_move())
}

/// Big captures by small pieces come first, then promotions: they cut off soonest.
fn promise(position: &Position, mv: Move) -> Score {
    let worth = |piece: Piece| value(piece.piece_type());
    let attacker = position.moved_piece(mv).map_or(0, worth);
    let capture = position.piece_at(mv.to()).map_or(0, |victim| 16 * worth(victim) - attacker);
    capture + Score::from(mv.is_promotion())
}

#[cfg(test)]
mod tests {
    use shogi_core::{mv, pos};

    use super::*;

    fn choice(game: Game) -> String {
        Search::new(game, Limits { depth: Some(3), ..Limits::default() }).choose()
    }

    #[test]
    fn mates_and_resigns_when_mated() {
        let position = pos! {
              6 5 4
            | . k . | a
            | . . . | b
            | . P . | c
            black: G
        };
        assert_eq!(choice(Game::new(position)), "G*5b");
        assert_eq!(choice(Game::new(position.after(mv!(G * 5b)).unwrap())), "resign");
    }

    #[test]
    fn sees_a_perpetual_check_in_the_history() {
        let mut game = Game::new(pos! {
               2  1
            |  .  k | a
            |  .  . | b
            |  . +R | c
            turn: white
        });
        for mv in [mv!(1a2a), mv!(1c2c), mv!(2a1a), mv!(2c1c)] {
            game.play(mv).unwrap();
        }
        let mut search = Search::new(game, Limits::default());
        assert_eq!(search.alpha_beta(1, 0, -WIN, WIN), Some(WIN - 1));
    }

    #[test]
    fn declares_with_28_points() {
        let position = pos! {
              9 8 7 6 5 4 3 2 1
            | R R B B K G G G G | a
            | S S . . . . . . . | b
            black: 2P
        };
        assert_eq!(choice(Game::new(position)), "win");
    }
}
