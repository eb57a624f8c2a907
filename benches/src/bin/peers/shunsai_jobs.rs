use std::ops::ControlFlow;

use shogi_benches::{Job, Request, each, split_moves, used};
use shogi_usi_parser::FromUsi;
use shunsai::{
    MoveSet, Position,
    shogi_core::{Move, PartialPosition, Piece},
};

fn fill(position: &Position, moves: &mut Vec<Move>) {
    moves.clear();
    let _ = position.generate_moves(|set| {
        set.write_into(moves);
        ControlFlow::Continue(())
    });
}

fn perft<const LIST: bool>(position: &mut Position, lists: &mut [Vec<Move>]) -> u64 {
    let (moves, deeper) = lists.split_first_mut().unwrap();
    if deeper.is_empty() && !LIST {
        let mut count = 0;
        let _ = position.generate_moves(|set| {
            count += set.len();
            ControlFlow::Continue(())
        });
        return count as u64;
    }
    fill(position, moves);
    if deeper.is_empty() {
        return used(moves, moves.len());
    }
    let mut nodes = 0;
    for &mv in moves.iter() {
        let undo = position.do_move(mv);
        nodes += perft::<LIST>(position, deeper);
        position.undo_move(mv, undo);
    }
    nodes
}

fn captures(position: &Position, moves: &mut Vec<Move>) -> u64 {
    let theirs = position.player_bb(position.side_to_move().flip());
    moves.clear();
    // Drops come last, so the first ends the search.
    let _ = position.generate_moves(|set| match set {
        MoveSet::Normal { piece, from, promotions, non_promotions } => {
            let (promotions, non_promotions) = (promotions & theirs, non_promotions & theirs);
            MoveSet::Normal { piece, from, promotions, non_promotions }.write_into(moves);
            ControlFlow::Continue(())
        }
        MoveSet::Drop { .. } => ControlFlow::Break(()),
    });
    used(moves, moves.len())
}

fn read_game(line: &str) -> (Position, Vec<Move>) {
    let (sfen, moves) = split_moves(line);
    let start = Position::new(PartialPosition::from_usi(&format!("sfen {sfen}")).unwrap());
    let mut color = start.side_to_move().flip();
    let moves = moves.map(|text| {
        color = color.flip();
        match Move::from_usi(text).unwrap() {
            Move::Drop { piece, to } => {
                Move::Drop { piece: Piece::new(piece.piece_kind(), color), to }
            }
            mv => mv,
        }
    });
    (start, moves.collect())
}

pub fn prepare(request: &Request) -> Option<Job> {
    let games = || request.inputs.iter().map(|line| read_game(line));
    let positions = || games().map(|game| game.0).collect::<Vec<_>>();
    let mut lists: Vec<_> = (0..request.depth).map(|_| Vec::with_capacity(600)).collect();
    match request.work {
        "list" => each(positions(), move |it| perft::<true>(it, &mut lists)),
        "count" => each(positions(), move |it| perft::<false>(it, &mut lists)),
        "captures" => each(positions(), move |it| captures(it, &mut lists[0])),
        "make_one" => each(games().map(|it| (it.0, it.1[0])).collect(), |(position, mv)| {
            let undo = position.do_move(*mv);
            used(position, 0);
            position.undo_move(*mv, undo);
            1
        }),
        "make" | "make_in_place" => {
            let mut undos = Vec::with_capacity(1000);
            each(games().collect(), move |(position, moves)| {
                for &mv in moves.iter() {
                    undos.push(position.do_move(mv));
                    used(position, 0);
                }
                for (&mv, undo) in moves.iter().zip(undos.drain(..)).rev() {
                    position.undo_move(mv, undo);
                }
                moves.len() as u64
            })
        }
        _ => None,
    }
}
