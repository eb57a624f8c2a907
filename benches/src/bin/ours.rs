//! The comparison's worker for shogi-core. It is an ordinary downstream program.

use shogi_benches::{Job, Request, each, serve, split_moves, used};
use shogi_core::{
    Bitboard, Color, Move, Position, Record, SimdLevel,
    attacks::{bishop_attacks, rook_attacks},
};

fn main() {
    serve(prepare);
}

fn perft(position: &Position, depth: usize, leaves: impl Fn(&Position) -> u64 + Copy) -> u64 {
    if depth == 1 {
        return leaves(position);
    }
    position
        .legal_moves()
        .iter()
        .map(|&mv| perft(&position.after_unchecked(mv), depth - 1, leaves))
        .sum()
}

fn listed(moves: &[Move]) -> u64 {
    used(moves, moves.len())
}

fn prepare(request: &Request) -> Option<Job> {
    let level = SimdLevel::available().find(|level| level.to_string() == request.library)?;
    let mut job = job(request)?;
    Some(Box::new(move || {
        level.force().expect("an available level");
        job()
    }))
}

fn job(&Request { work, depth, ref inputs, .. }: &Request) -> Option<Job> {
    let texts = || inputs.iter().map(|&text| text.to_owned()).collect::<Vec<_>>();
    let lines = || {
        inputs.iter().map(|line| split_moves(line)).map(|(sfen, moves)| {
            (
                Position::from_sfen(sfen).unwrap(),
                moves.map(|it| it.parse().unwrap()).collect::<Vec<Move>>(),
            )
        })
    };
    let positions = || lines().map(|line| line.0).collect::<Vec<_>>();
    match work {
        "list" => each(positions(), move |it| perft(it, depth, |it| listed(&it.legal_moves()))),
        "count" => each(positions(), move |it| perft(it, depth, |it| it.legal_move_count() as u64)),
        "checks" => each(positions(), |it| listed(&it.legal_checks())),
        "captures" => each(positions(), |it| listed(&it.legal_captures())),
        "mate" => each(positions(), |it| it.mate_in_one().is_some().into()),
        "make_one" => each(lines().map(|it| (it.0, it.1[0])).collect(), |(it, mv)| {
            used(&it.after_unchecked(*mv), 1)
        }),
        "make" => {
            // Taking a move back is stepping down the stack.
            let mut stack = vec![Position::startpos(); 1000];
            each(lines().collect(), move |(start, moves)| {
                stack[0] = *start;
                for (ply, &mv) in moves.iter().enumerate() {
                    let [before, after] = stack[ply..].first_chunk_mut().unwrap();
                    *after = before.after_unchecked(mv);
                    used(&stack[ply + 1], 0);
                }
                moves.len() as u64
            })
        }
        "is_legal" => each(lines().collect(), |(it, moves)| {
            moves.iter().filter(|&&mv| it.is_legal(mv)).count() as u64
        }),
        "gives_check" => each(lines().collect(), |(it, moves)| {
            moves.iter().filter(|&&mv| it.gives_check(mv)).count() as u64
        }),
        "read" => each(texts(), |text| used(&Position::from_sfen(text), 1)),
        "write" => each(positions(), |it| {
            let text = it.to_string();
            used(&text, text.len())
        }),
        "attack_map" => {
            let boards = positions().iter().map(|it| *it.bitboards()).collect();
            each(boards, |it| {
                Color::ALL.into_iter().map(|color| u64::from(it.attacks_by(color).count())).sum()
            })
        }
        "rook" | "bishop" => {
            let lookups = |position: &Position| {
                let board = position.bitboards();
                let sliders =
                    if work == "rook" { board.rook_dragon() } else { board.bishop_horse() };
                if depth == 1 { sliders } else { board.occupied() }
                    .iter()
                    .map(|square| (square, board.occupied()))
                    .collect::<Vec<_>>()
            };
            let lookups = vec![positions().iter().flat_map(lookups).collect::<Vec<_>>()];
            if work == "rook" {
                each(lookups, |all| {
                    all.iter()
                        .fold(Bitboard::EMPTY, |sum, it| sum ^ rook_attacks(it.0, it.1))
                        .count()
                        .into()
                })
            } else {
                each(lookups, |all| {
                    all.iter()
                        .fold(Bitboard::EMPTY, |sum, it| sum ^ bishop_attacks(it.0, it.1))
                        .count()
                        .into()
                })
            }
        }
        "kif" | "csa" => {
            each(texts(), |text| text.parse::<Record>().unwrap().game().moves().len() as u64)
        }
        _ => None,
    }
}
