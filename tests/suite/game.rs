//! Games, and the ways in which they end.

use fastrand::Rng;
use shogi_core::{
    Color, Declaration, DeclarationFault, DeclarationRule, Game, Handicap, IllegalMove, Line, Move,
    Outcome, PieceType, Position, game, mv, pos,
};

use crate::support::random_game;

/// The outcome after each move of a cycle that is played three times.
fn outcomes(start: Position, cycle: &[Move]) -> Vec<Option<Outcome>> {
    let mut game = Game::new(start);
    cycle.repeat(3).into_iter().map(|mv| game.play(mv).map(|()| game.outcome()).unwrap()).collect()
}

#[track_caller]
fn assert_ends_on_the_last_move(line: Line, outcome: Outcome) {
    let (start, cycle) = (line.start(), line.moves());
    let mut expected = vec![None; 3 * cycle.len() - 1];
    expected.push(Some(outcome));
    assert_eq!(outcomes(start, cycle), expected);

    let mut game = Game::new(start);
    let foreseen =
        cycle.iter().map(|&mv| game.play(mv).map(|()| game.outcome_if_repeated()).unwrap());
    assert_eq!(foreseen.collect::<Vec<_>>(), expected[2 * cycle.len()..]);
}

const ROOK_SHUFFLE: Line = game!(3八飛 7二飛 2八飛 8二飛);

#[test]
fn the_fourth_occurrence_is_a_draw_and_the_start_counts() {
    assert_ends_on_the_last_move(ROOK_SHUFFLE, Outcome::Repetition);
}

#[test]
fn occurrences_may_be_far_apart_and_play_goes_on() {
    let mut game = Game::default();
    let detour = game!(5八玉 5二玉 4八金 4二金 5九玉 5一玉 4九金 4一金);
    for (cycle, repetitions) in [ROOK_SHUFFLE, detour, ROOK_SHUFFLE].into_iter().zip(2..) {
        cycle.moves().iter().for_each(|&mv| game.play(mv).unwrap());
        assert_eq!(game.repetitions(), repetitions);
    }
    assert_eq!(game.outcome(), Some(Outcome::Repetition));
    game.play(mv!(7g7f)).unwrap();
    assert_eq!((game.outcome(), game.repetitions()), (None, 1));
}

#[test]
fn perpetual_check_loses_whoever_moves_last() {
    let white_wins = Outcome::PerpetualCheck { winner: Color::WHITE };
    let checker_moves_last = game! {
          2  1
        | .  k | 一
        | .  . | 二
        | . +R | 三
        turn: white, moves: 2一玉 2三龍 1一玉 1三龍
    };
    let king_moves_last = game! {
          2  1
        | k  . | 一
        | .  . | 二
        | . +R | 三
        moves: 2三龍 1一玉 1三龍 2一玉
    };
    assert_ends_on_the_last_move(checker_moves_last, white_wins);
    assert_ends_on_the_last_move(king_moves_last, white_wins);
}

#[test]
fn one_quiet_move_makes_perpetual_check_a_draw() {
    let mut game = Game::from(game! {
          3 2 1
        | . k . | 一
        | . . . | 二
        | . . R | 三
        | . . . | 四
        moves: 1c1d 2a3a 1d1c 3a2a
               1c2c 2a1a 2c1c 1a2a
               1c2c 2a1a 2c1c 1a2a
    });
    let checks = game.moves()[8..].to_vec();
    assert_eq!(game.outcome(), Some(Outcome::Repetition));
    // Now the last four occurrences have nothing but checks between them.
    checks.into_iter().for_each(|mv| game.play(mv).unwrap());
    assert_eq!(game.outcome().and_then(Outcome::winner), Some(Color::WHITE));
}

#[test]
fn a_side_with_no_legal_move_loses_in_check_or_not() {
    let mut game = Game::new(pos! {
          3 2 1
        | . . k | 一
        | . . . | 二
        | . . G | 三
        | . . . | 四
        black: G
    });
    game.play(mv!(G * 2二)).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner: Color::BLACK }));
    assert_eq!(game.undo(), Some(mv!(G * 2二)));
    game.play(mv!(G * 3二)).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::NoLegalMove { winner: Color::BLACK }));
}

#[test]
fn an_illegal_move_leaves_the_game_as_it_was() {
    let mut game = Game::from(game!(7六歩));
    assert_eq!(game.play(mv!(3c3e)), Err(IllegalMove::Unreachable(PieceType::PAWN)));
    assert_eq!(game.to_string(), "position startpos moves 7g7f");
}

#[test]
fn repetitions_match_a_recount_through_play_and_undo() {
    let mut rng = Rng::with_seed(20);
    let mut game = Game::new(pos! {
          3 2 1
        | k . K | 一
    });
    let mut most = 0;
    for _ in 0..3000 {
        if rng.u8(..3) == 0 {
            game.undo();
        } else {
            let near_the_top =
                game.position().legal_moves().into_iter().filter(|mv| mv.to().rank().raw() < 2);
            match rng.choice(near_the_top.collect::<Vec<_>>()) {
                Some(mv) => game.play(mv).unwrap(),
                None => continue,
            }
        }
        let recount = game.positions().iter().filter(|&it| it == game.position()).count();
        assert_eq!(game.repetitions() as usize, recount);
        assert_eq!(game.outcome().is_some(), recount >= 4);
        most = most.max(recount);
    }
    assert!(most > 4);
}

#[test]
fn usi_text_round_trips() {
    let mut rng = Rng::with_seed(21);
    for handicap in Handicap::all() {
        let game = random_game(&mut rng, handicap.into(), 60);
        assert_eq!(game.to_string().parse(), Ok(game));
    }
}

#[test]
fn white_is_credited_with_the_handicap() {
    // White walks in with ten pieces while Black clears the way; a seeded search finds such a game.
    let game = entered_game();
    assert_eq!(game.handicap().to_string(), "R B");
    assert!(Game::new(*game.position()).handicap().is_empty());
    let uncredited =
        game.position().declaration(DeclarationRule::Points27, shogi_core::Hand::EMPTY);
    let Declaration::Loss(DeclarationFault::TooFewPoints(points)) = uncredited else {
        panic!("{uncredited:?}")
    };
    assert!((17..27).contains(&points));
    assert_eq!(game.declaration(DeclarationRule::Points27), Declaration::Win);
}

/// A two-piece handicap game in which White has just met every condition but that on points.
fn entered_game() -> Game {
    let mut rng = Rng::with_seed(22);
    let mut game = Game::new(Handicap::TwoPieces.into());
    loop {
        let position = *game.position();
        let own_points = position.declaration(DeclarationRule::Points27, shogi_core::Hand::EMPTY);
        let is_white = position.side_to_move() == Color::WHITE;
        if is_white && matches!(own_points, Declaration::Loss(DeclarationFault::TooFewPoints(17..)))
        {
            return game;
        }
        let mut moves = position.legal_moves();
        let takes_major = |mv: &Move| {
            position
                .bitboards()
                .rook_dragon()
                .or(position.bitboards().bishop_horse())
                .contains(mv.to())
        };
        moves.retain(|mv| !takes_major(mv) && (is_white || position.piece_at(mv.to()).is_none()));
        rng.shuffle(&mut moves);
        let advance = |mv: &&Move| {
            mv.to().rank().raw().min(6) - mv.from().map_or(5, |it| it.rank().raw().min(6))
        };
        match moves.iter().max_by_key(|mv| if is_white { advance(mv) } else { 0 }) {
            Some(&mv) if game.moves().len() < 1000 => game.play(mv).unwrap(),
            _ => game = Game::new(*game.start()),
        }
    }
}
