//! `mate_within` and the solver, against a plain exhaustive search.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use fastrand::Rng;
use shogi_core::{
    Color, IllegalMove, Line, Move, Piece, PieceType, Position, Setup, Square, game,
    mate::{Answer, Limit, Solver},
    mv, pos,
};

use crate::support::random_positions;

fn mates_within(position: &Position, plies: usize) -> bool {
    let mut checks = position
        .legal_moves()
        .into_iter()
        .map(|mv| position.after_unchecked(mv))
        .filter(Position::in_check);
    checks.any(|checked| {
        checked
            .legal_moves()
            .iter()
            .all(|&mv| plies >= 3 && mates_within(&checked.after_unchecked(mv), plies - 2))
    })
}

/// The length of an answer's line, once the referee has found it all checks, and a mate.
#[track_caller]
pub fn checked_length(position: &Position, answer: &Answer) -> Option<usize> {
    let Answer::Mate(line) = answer else { return None };
    let mut setup = position.to_setup();
    for (ply, &mv) in line.iter().enumerate() {
        setup = setup.after(mv).unwrap();
        assert!(ply % 2 == 1 || setup.in_check());
    }
    assert!(line.len() % 2 == 1 && setup.is_checkmate());
    Some(line.len())
}

#[test]
fn no_answer_contradicts_an_exhaustive_search() {
    let (mut solvers, mut counts) = ([Solver::new(16), Solver::new(0)], [0; 3]);
    for position in random_positions(110, 900) {
        let length = [1, 3, 5].into_iter().find(|&it| mates_within(&position, it));
        for plies in 0..=6 {
            let check = position.mate_within(plies as u8);
            assert_eq!(check.is_some(), length.is_some_and(|it| it <= plies), "{position:#?}");
            let checked = check.map(|mv| position.after(mv).unwrap());
            assert!(checked.is_none_or(|it| {
                it.in_check()
                    && it
                        .legal_moves()
                        .iter()
                        .all(|&mv| mates_within(&it.after_unchecked(mv), plies - 2))
            }));
        }
        let answers = solvers.each_mut().map(|it| it.solve(&position, Limit::nodes(4000)));
        let found = answers.iter().filter_map(|it| checked_length(&position, it)).min();
        assert!(!answers.contains(&Answer::NoMate) || found.or(length).is_none(), "{position:#?}");
        if found.is_some_and(|it| it <= 9) {
            let answers = solvers.each_mut().map(|it| it.shortest(&position, Limit::nodes(30_000)));
            let lengths: Vec<_> =
                answers.iter().filter_map(|it| checked_length(&position, it)).collect();
            let agrees = |&it: &usize| it == lengths[0] && Some(it).filter(|&it| it <= 5) == length;
            assert!(lengths.iter().all(agrees), "{position:#?}");
            counts[2] += lengths.iter().filter(|&&it| it > 3).count();
        }
        counts[0] += usize::from(found.is_some());
        counts[1] += usize::from(answers[1] == Answer::NoMate);
    }
    assert!(counts.iter().all(|&it| it > 20), "{counts:?}");
}

/// The legal positions among so many tries at a crowd round the defender's king.
fn crowds(seed: u64, tries: usize) -> impl Iterator<Item = Position> {
    let mut rng = Rng::with_seed(seed);
    (0..tries).filter_map(move |_| {
        let (mut setup, king, width) = (Setup::EMPTY, Square::ALL[rng.usize(..81)], rng.i8(2..6));
        let attacker = Color::ALL[rng.usize(..2)];
        for _ in 0..rng.usize(3..19) {
            let piece =
                rng.choice(Piece::ALL).filter(|&it| it != Piece::new(!attacker, PieceType::KING));
            setup.board
                [king.offset(rng.i8(-width..=width), rng.i8(-width..=width)).unwrap_or(king)] =
                piece;
        }
        (setup.board[king], setup.side_to_move) =
            (Some(Piece::new(!attacker, PieceType::KING)), attacker);
        for _ in 0..rng.usize(..5) {
            let hand = &mut setup.hands[rng.usize(..2)];
            *hand = hand.with(PieceType::IN_HAND[rng.usize(..9) % 7], 1).unwrap();
        }
        Position::try_from(setup).ok()
    })
}

/// The short searches rule most moves out unseen, so they get far more positions than the rest.
#[test]
fn mate_in_one_in_crowds_round_a_king() {
    let mut mates = 0;
    for position in crowds(111, 400_000) {
        let is_mate = |mv: Move| position.after(mv).unwrap().is_checkmate();
        let exists = position.legal_checks().into_iter().any(is_mate);
        assert_eq!(position.mate_in_one().map(is_mate), exists.then_some(true), "{position:#?}");
        mates += usize::from(exists);
    }
    assert!(mates > 1000, "{mates}");
}

#[test]
fn mate_in_three_in_crowds_round_a_king() {
    let mut mates = 0;
    for position in crowds(112, 50_000) {
        let exists = mates_within(&position, 3);
        assert_eq!(position.mate_within(3).is_some(), exists, "{position:#?}");
        mates += usize::from(exists && position.mate_in_one().is_none());
    }
    assert!(mates > 100, "{mates}");
}

#[test]
fn a_distant_check_may_take_the_piece_that_would_block() {
    let position = pos! {
          9 8 7
        | s . R | 二
        | . . . | 三
        | k . K | 四
        | . . . | 五
        | . . G | 六
    };
    assert_eq!(position.mate_in_one(), Some(mv!(7b9b+)));
}

/// Checks that a line is as long as the shortest mate and starts with the same move, for either side.
#[track_caller]
fn assert_solves(line: Line) {
    for (position, first) in
        [(line.start(), line.moves()[0]), (line.start().inverse(), line.moves()[0].inverse())]
    {
        let answer = Solver::new(1).shortest(&position, Limit::NONE);
        assert_eq!(checked_length(&position, &answer), Some(line.moves().len()), "{answer:?}");
        assert!(matches!(answer, Answer::Mate(moves) if moves[0] == first));
        assert_eq!(position.mate_within(line.moves().len() as u8), Some(first));
    }
}

#[track_caller]
fn assert_no_mate(position: Position) {
    assert_eq!(
        (Solver::new(1).solve(&position, Limit::nodes(100_000)), position.mate_within(7)),
        (Answer::NoMate, None)
    );
}

#[test]
fn a_pawn_may_not_be_dropped_to_mate() {
    let mut setup = pos! {
          2 1
        | n k | 一
        | . . | 二
        | G . | 三
        black: P
    }
    .to_setup();
    assert_eq!(setup.after(mv!(P * 1二)), Err(IllegalMove::PawnDropMate));
    assert_no_mate(setup.try_into().unwrap());
    setup.hands[0] = "L".parse().unwrap();
    assert_eq!(Position::try_from(setup).unwrap().mate_within(1), Some(mv!(L * 1二)));
}

#[test]
fn a_pawn_stays_unpromoted_to_leave_the_king_a_square() {
    assert_solves(game! {
          4 3 2 1
        | . . . k | 一
        | . R . . | 二
        | G . . . | 三
        | . P . K | 四
        black: P,
        moves: 3一飛不成 1二玉 1三歩 2二玉 3二金 詰み
    });
}

#[test]
fn a_counter_check_has_to_be_answered_with_check() {
    let line = game! {
          3 2 1
        | b . k | 一
        | . . . | 二
        | . . K | 三
        | N . . | 四
        black: S,
        moves: 2二銀 同角 同桂成 詰み
    };
    assert_solves(line);
    // The attacker may also start in check.
    let checked = line.start().after(mv!(2二銀打)).unwrap().after(mv!(3a2b)).unwrap();
    assert!(
        checked.in_check()
            && checked_length(&checked, &Solver::new(1).solve(&checked, Limit::NONE)) == Some(1)
    );
}

#[test]
fn perpetual_check_is_no_mate() {
    assert_no_mate(pos! {
           3 2 1
        |  . . k | 一
        |  . . . | 二
        | +R . . | 三
    });
}

#[test]
fn with_no_king_to_mate_there_is_no_mate() {
    assert_no_mate(pos! { 5 | K | e black: rest });
}

#[test]
fn each_limit_gives_unknown_and_leaves_the_solver_fit_for_more() {
    let (mut solver, stop) = (Solver::new(usize::MAX), AtomicBool::new(false));
    let endless = pos! { 5 | k | e black: 2R 2B, white: rest };
    assert_eq!(
        (solver.shortest(&endless, Limit::nodes(500)), solver.nodes()),
        (Answer::Unknown, 500)
    );
    assert_eq!(solver.shortest(&endless, Limit::time(Duration::from_millis(1))), Answer::Unknown);
    std::thread::scope(|scope| {
        scope.spawn(|| stop.store(true, Ordering::Relaxed));
        assert_eq!(solver.shortest(&endless, Limit::NONE.with_stop(&stop)), Answer::Unknown);
    });
    assert_eq!(
        solver.solve(&pos! { 5 | k | a | . | b | P | c black: G }, Limit::NONE),
        Answer::Mate(vec![mv!(G * 5二)])
    );
}
