//! A short mate solver: `cargo run --release --example tsume -- [POSITION]`.

use std::collections::HashMap;

use clap::Parser;
use shogi_core::{Game, Move, MoveStyle, Position, pos};

/// Each problem's name, its position, and the length of its mate.
const PROBLEMS: [(&str, Position, usize); 3] = [
    (
        "A gold on the head",
        pos! {
              6 5 4
            | . k . | 一
            | . . . | 二
            | . P . | 三
            black: G, white: rest
        },
        1,
    ),
    (
        "The horse is a sacrifice",
        pos! {
              6  5 4 3  2
            | s  k s .  . | 一
            | .  . . .  . | 二
            | . +P . .  . | 三
            | .  . . .  . | 四
            | .  . . . +B | 五
            black: S, white: rest
        },
        3,
    ),
    (
        "Push the king back",
        pos! {
              6 5 4
            | . . . | 一
            | . . . | 二
            | . k . | 三
            | . . . | 四
            | . P . | 五
            black: 3G, white: rest
        },
        5,
    ),
];

/// Finds the shortest mate in which every move of the attacker is a check. A futile interposition
/// counts as a defence, so a mate may be longer than a book's.
#[derive(Parser)]
struct Arguments {
    /// A position in any notation. The default is a few samples.
    position: Vec<String>,
    /// The longest mate to look for.
    #[arg(long, default_value_t = 11, value_parser = clap::value_parser!(u8).range(1..))]
    moves: u8,
}

#[derive(Default)]
struct Solver {
    /// For each position's key, the most moves in which it is known to have no mate.
    refuted: HashMap<u64, u8>,
}

impl Solver {
    /// A check that mates within `moves` moves against any defence.
    fn attack(&mut self, position: &Position, moves: u8) -> Option<Move> {
        let at_once = position.mate_in_one();
        if at_once.is_some() || moves < 3 || self.refuted.get(&position.key()) >= Some(&moves) {
            return at_once;
        }
        let mate = position.legal_checks().iter().copied().find(|&check| {
            let checked = position.after_unchecked(check);
            checked
                .legal_moves()
                .iter()
                .all(|&reply| self.attack(&checked.after_unchecked(reply), moves - 2).is_some())
        });
        if mate.is_none() {
            self.refuted.insert(position.key(), moves);
        }
        mate
    }

    /// The length and the first move of the shortest mate.
    fn shortest(&mut self, position: &Position, limit: u8) -> Option<(u8, Move)> {
        (1..=limit).step_by(2).find_map(|moves| Some((moves, self.attack(position, moves)?)))
    }

    /// The shortest mate against the longest defence.
    fn solve(&mut self, start: Position, limit: u8) -> Option<Game> {
        let mut game = Game::new(start);
        loop {
            game.play(self.shortest(game.position(), limit)?.1).ok()?;
            let checked = *game.position();
            let resistance = |&reply: &Move| {
                self.shortest(&checked.after_unchecked(reply), limit).map(|it| it.0)
            };
            match checked.legal_moves().into_iter().max_by_key(resistance) {
                Some(reply) => game.play(reply).ok()?,
                None => return Some(game),
            }
        }
    }
}

fn show(position: Position, limit: u8) {
    print!("{}", position.bod());
    match Solver::default().solve(position, limit) {
        Some(game) => {
            let moves: Vec<_> =
                game.format_moves(MoveStyle::Printed).map(|mv| mv.to_string()).collect();
            println!("Mate in {}: {}\n", moves.len(), moves.join(" "));
        }
        None => println!("No mate in {limit} moves or fewer\n"),
    }
}

fn main() -> anyhow::Result<()> {
    let Arguments { position, moves } = Arguments::parse();
    if position.is_empty() {
        for (name, position, length) in PROBLEMS {
            println!("{name} ({length}手詰)");
            show(position, moves);
        }
    } else {
        show(position.join(" ").parse()?, moves);
    }
    Ok(())
}

#[test]
fn each_problem_has_its_length() {
    for (name, position, length) in PROBLEMS {
        let game = Solver::default().solve(position, 7).unwrap();
        assert!(game.moves().len() == length && game.position().is_checkmate(), "{name}: {game}");
    }
}
