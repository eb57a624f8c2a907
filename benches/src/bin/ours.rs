//! The comparison's worker for shogi-core. It is an ordinary downstream program.

use shogi_benches::{Job, Request, each, grouped, serve, split_moves, used};
use shogi_core::{
    Bitboard, Color, History, Move, MoveFilter, PieceType, Position, Record, RecordFormat,
    SimdLevel,
    attacks::{bishop_attacks, rook_attacks},
    training::{Hcp, PackedSfen},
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
        "make" => replay(lines().collect(), |it, _| used(it, 1)),
        "make_in_place" => {
            let mut kept = vec![Position::startpos(); 1000];
            each(lines().collect(), move |(position, moves)| {
                let kept = &mut kept[..moves.len()];
                for (old, &mv) in kept.iter_mut().zip(&*moves) {
                    *old = *position;
                    position.play_unchecked(mv);
                    used(position, 0);
                }
                for old in kept.iter().rev() {
                    *position = *old;
                    used(position, 0);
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
        "pack" => each(positions(), |it| used(&PackedSfen::new(it), 1)),
        "unpack" => each(positions().iter().flat_map(PackedSfen::new).collect(), |it| {
            used(&it.position(), 1)
        }),
        "unpack_hcp" => {
            each(positions().iter().flat_map(Hcp::new).collect(), |it| used(&it.position(), 1))
        }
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
            let lookups = grouped(positions().iter().flat_map(lookups));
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
        "write_kif" | "write_csa" => {
            let format = if work == "write_kif" { RecordFormat::Kif } else { RecordFormat::Csa };
            each(inputs.iter().map(|it| it.parse::<Record>().unwrap()).collect(), move |it| {
                used(&it.to_text(format), 1)
            })
        }
        "key_after" => each(lines().collect(), |(it, moves)| {
            moves.iter().map(|&mv| used(&it.board_key_after(mv), 1)).sum()
        }),
        "delta" => each(lines().map(|it| (it.0, it.1[0])).collect(), |(it, mv)| {
            used(&it.delta(*mv), 0) + used(&it.after_unchecked(*mv), 1)
        }),
        "pins" => replay(lines().collect(), |it, _| {
            let types = [
                PieceType::PAWN,
                PieceType::LANCE,
                PieceType::KNIGHT,
                PieceType::SILVER,
                PieceType::GOLD,
                PieceType::BISHOP,
                PieceType::ROOK,
            ];
            used(
                &(
                    Color::ALL.map(|side| it.pinners(side)),
                    types.map(|kind| it.check_squares(kind)),
                ),
                0,
            ) + used(&Color::ALL.map(|side| it.blockers(side)), 1)
        }),
        "repetition" => {
            let (mut history, mut length) = (History::new(), 0);
            replay(lines().collect(), move |it, ply| {
                (ply..std::mem::replace(&mut length, ply + 1)).for_each(|_| history.pop());
                history.push(it);
                history.repetition(16).is_some().into()
            })
        }
        "see" => {
            let values = std::array::from_fn(|index| 100 * index as i32);
            each(lines().collect(), move |(it, moves)| {
                moves.iter().filter(|&&mv| it.see(mv, &values) < 0).count() as u64
            })
        }
        "stages" => each(positions(), |it| {
            listed(&it.filtered_moves(MoveFilter::ALL.captures()))
                + listed(&it.filtered_moves(MoveFilter::ALL.quiets()))
        }),
        "inverse" => each(positions(), |it| used(&it.inverse(), 1)),
        "flip" => each(positions(), |it| used(&it.horizontal_flip(), 1)),
        _ => None,
    }
}

/// Plays each game on a stack of positions, and adds up `visit` of each with its ply. Taking a move
/// back is stepping down the stack.
fn replay(
    games: Vec<(Position, Vec<Move>)>,
    mut visit: impl FnMut(&Position, usize) -> u64 + 'static,
) -> Option<Job> {
    let mut stack = vec![Position::startpos(); 1000];
    each(games, move |(start, moves)| {
        stack[0] = *start;
        visit(start, 0);
        let mut count = 0;
        for (ply, &mv) in moves.iter().enumerate() {
            let [before, after] = stack[ply..].first_chunk_mut().unwrap();
            *after = before.after_unchecked(mv);
            count += visit(after, ply + 1);
        }
        count
    })
}
