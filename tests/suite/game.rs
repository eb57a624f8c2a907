//! Games, and the ways in which they end.

use fastrand::Rng;
use shogi_core::{
    Color, Declaration, DeclarationFault, DeclarationRule, Game, Handicap, IllegalMove, Move,
    Outcome, PieceType, Position, mv, pos,
};

use crate::support::random_game;

/// The outcome after each move of a cycle that is played three times.
fn outcomes(start: Position, cycle: &[Move]) -> Vec<Option<Outcome>> {
    let mut game = Game::new(start);
    cycle.repeat(3).into_iter().map(|mv| game.play(mv).map(|()| game.outcome()).unwrap()).collect()
}

#[track_caller]
fn assert_ends_on_the_last_move(start: Position, cycle: &[Move], outcome: Outcome) {
    let mut expected = vec![None; 3 * cycle.len() - 1];
    expected.push(Some(outcome));
    assert_eq!(outcomes(start, cycle), expected);

    let mut game = Game::new(start);
    let foreseen =
        cycle.iter().map(|&mv| game.play(mv).map(|()| game.outcome_if_repeated()).unwrap());
    assert_eq!(foreseen.collect::<Vec<_>>(), expected[2 * cycle.len()..]);
}

const ROOK_SHUFFLE: [Move; 4] = [mv!(2h3h), mv!(8b7b), mv!(3h2h), mv!(7b8b)];

#[test]
fn the_fourth_occurrence_is_a_draw_and_the_start_counts() {
    assert_ends_on_the_last_move(Position::startpos(), &ROOK_SHUFFLE, Outcome::Repetition);
}

#[test]
fn occurrences_may_be_far_apart_and_play_goes_on() {
    let mut game = Game::default();
    let detour =
        [mv!(5i5h), mv!(5a5b), mv!(4i4h), mv!(4a4b), mv!(5h5i), mv!(5b5a), mv!(4h4i), mv!(4b4a)];
    for (cycle, repetitions) in [&ROOK_SHUFFLE[..], &detour, &ROOK_SHUFFLE].into_iter().zip(2..) {
        cycle.iter().for_each(|&mv| game.play(mv).unwrap());
        assert_eq!(game.repetitions(), repetitions);
    }
    assert_eq!(game.outcome(), Some(Outcome::Repetition));
    game.play(mv!(7g7f)).unwrap();
    assert_eq!((game.outcome(), game.repetitions()), (None, 1));
}

#[test]
fn perpetual_check_loses_whoever_moves_last() {
    let white_wins = Outcome::PerpetualCheck { winner: Color::WHITE };
    let position = pos! {
           3 2 1
        |  . . k | 一
        |  . . . | 二
        | +R . . | 三
    };
    let cycle = [mv!(3c1c), mv!(1a2a), mv!(1c2c), mv!(2a1a), mv!(2c1c)];
    let mut game = Game::new(position);
    game.play(cycle[0]).unwrap();
    assert_ends_on_the_last_move(*game.position(), &cycle[1..], white_wins);
    game.play(cycle[1]).unwrap();
    assert_ends_on_the_last_move(
        *game.position(),
        &[cycle[2], cycle[3], cycle[4], cycle[1]],
        white_wins,
    );
}

#[test]
fn one_quiet_move_makes_perpetual_check_a_draw() {
    let mut game = Game::new(pos! {
          3 2 1
        | . k . | 一
        | . . . | 二
        | . . R | 三
        | . . . | 四
    });
    let checks = [mv!(1c2c), mv!(2a1a), mv!(2c1c), mv!(1a2a)];
    let quiet = [mv!(1c1d), mv!(2a3a), mv!(1d1c), mv!(3a2a)];
    [quiet, checks, checks].concat().into_iter().for_each(|mv| game.play(mv).unwrap());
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
    let mut game: Game = "position startpos moves 7g7f".parse().unwrap();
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
