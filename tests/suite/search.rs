//! What a search needs, against the referee.

use std::collections::HashSet;

use fastrand::Rng;
use shogi_core::{
    Bitboard, Color, Game, Hand, History, Line, Move, MoveFilter, Piece, PieceType, Position,
    Repetition, Setup, Square, assert_bb_eq, assert_moves_eq, game, mv, pos,
};

use crate::support::{random_game, random_positions};

fn repetition(line: Line, plies: usize) -> Option<Repetition> {
    History::from(&Game::from(line)).repetition(plies)
}

#[test]
fn perpetual_check_is_a_loss_for_the_checker_and_a_win_for_the_other() {
    let line = game! {
          2  1
        | k  . | 一
        | .  . | 二
        | . +R | 三
        moves: 2三龍 1一玉 1三龍 2一玉
    };
    assert_eq!([4, 3].map(|plies| repetition(line, plies)), [Some(Repetition::Loss), None]);
    let mut history = History::from(&Game::from(line));
    history.push(&line.end().after_unchecked(mv!(1c2c)));
    assert_eq!(history.repetition(usize::MAX), Some(Repetition::Win));
}

#[test]
fn the_same_board_after_giving_a_piece_away_is_inferior() {
    let line = game! {
          2 1
        | . k | 一
        | . . | 二
        | . . | 三
        | . . | 四
        | . K | 五
        black: G, moves: 1二金 同玉 2五玉 2一玉 1六玉 1二玉 1五玉 1一玉
    };
    assert_eq!(repetition(line, 8), Some(Repetition::Inferior));
}

#[test]
fn history_agrees_with_looking_through_the_positions() {
    let mut rng = Rng::with_seed(90);
    let start = pos! { 3 2 1 | k . . | a | . . . | b | . . K | c black: S P, white: G };
    let (mut path, mut history, mut seen) = (vec![(start, false)], History::new(), HashSet::new());
    history.push(&start);
    for _ in 0..60_000 {
        let now = path[path.len() - 1].0;
        let near =
            |mv: &Move| mv.to().rank().raw() < 3 && mv.to().file().raw() < 3 && !mv.is_promotion();
        let moved = rng.choice(now.legal_moves().into_iter().filter(near).collect::<Vec<_>>());
        let passed = now.after_null_move().filter(|_| rng.u8(..30) == 0).map(|it| (it, true));
        match passed
            .or(moved.map(|mv| (now.after_unchecked(mv), false)))
            .filter(|_| path.len() < 30 && rng.u8(..5) > 1)
        {
            Some(next) => {
                history.push(&next.0);
                path.push(next);
            }
            None if path.len() > 1 => {
                history.pop();
                path.pop();
            }
            None => {}
        }
        let real: Vec<_> = path[path.iter().rposition(|it| it.1).unwrap_or(0)..]
            .iter()
            .rev()
            .map(|it| it.0.to_setup())
            .collect();
        let (us, limit) = (real[0].side_to_move, rng.usize(..20));
        let expected = (2..real.len().min(limit + 1))
            .step_by(2)
            .filter(|&it| real[it].board == real[0].board)
            .find_map(|distance| {
                let always_checked =
                    |first| real[first..distance].iter().step_by(2).all(Setup::in_check);
                let (hand, then) = (real[0].hand(us), real[distance].hand(us));
                match (always_checked(0), always_checked(1)) {
                    _ if hand != then => hand
                        .dominates(then)
                        .then_some(Repetition::Superior)
                        .or(then.dominates(hand).then_some(Repetition::Inferior)),
                    (true, false) => Some(Repetition::Win),
                    (false, true) => Some(Repetition::Loss),
                    _ => Some(Repetition::Draw),
                }
            });
        assert_eq!(history.repetition(limit), expected);
        seen.insert(expected);
    }
    assert!(
        seen.contains(&Some(Repetition::Superior))
            && seen.contains(&Some(Repetition::Inferior))
            && seen.contains(&Some(Repetition::Draw)),
        "{seen:?}"
    );
}

#[test]
fn stages_appended_give_every_move_once() {
    let all = MoveFilter::ALL;
    let pairs = [
        (all.captures(), all.quiets()),
        (all.captures_or_promotions(), all.quiets_without_promotions()),
        (all.captures_or_pawn_promotions(), all.quiets_without_pawn_promotions()),
        (all.board_moves(), all.drops()),
    ];
    for position in random_positions(91, 200) {
        let legal: Vec<_> = position.to_setup().legal_moves().collect();
        for (first, rest) in pairs {
            let mut moves = position.filtered_moves(first);
            position.append_moves(rest, &mut moves);
            assert_moves_eq!(moves, legal, "{position:#?}");
        }
    }
}

#[test]
fn a_delta_turns_one_set_up_into_the_next() {
    let mut rng = Rng::with_seed(92);
    for start in random_positions(92, 60) {
        let game = random_game(&mut rng, start, 60);
        for (before, &mv) in game.positions().iter().zip(game.moves()) {
            let (us, mut setup, delta) =
                (before.side_to_move(), before.to_setup(), before.delta(mv));
            let after = setup.after(mv).unwrap();
            assert_eq!(Some(delta.lifted), setup.moved_piece(mv));
            delta.from.into_iter().for_each(|from| setup.board[from] = None);
            assert_eq!(setup.board[delta.to].replace(delta.placed), delta.captured);
            let hand = delta.hand.map_or(setup.hand(us), |(it, count)| {
                setup.hand(us).with_count(it, count).unwrap()
            });
            assert_eq!(
                (setup.board, hand, before.hand_after(mv)),
                (after.board, after.hand(us), after.hand(us))
            );
            assert_eq!(before.board_key_after(mv), Position::try_from(after).unwrap().board_key());
        }
    }
}

#[test]
fn no_two_moves_share_a_dense_index() {
    let mut is_taken = [false; Move::DENSE_COUNT];
    assert!(
        (0..=u16::MAX)
            .filter_map(Move::from_raw)
            .all(|mv| !std::mem::replace(&mut is_taken[mv.dense_index()], true))
    );
}

#[test]
fn blockers_pinners_and_check_squares() {
    for position in random_positions(93, 400) {
        let setup = position.to_setup();
        for color in Color::ALL {
            let uncovered_by = |square| {
                let mut without = setup;
                without.board[square] = None;
                without.checkers_of(color).collect::<Bitboard>()
                    & !setup.checkers_of(color).collect::<Bitboard>()
            };
            let (all, ours) =
                (position.bitboards().occupied(), position.bitboards().color_pieces(color));
            assert_bb_eq!(
                position.blockers(color),
                all.iter().filter(|&it| uncovered_by(it).any()).collect()
            );
            assert_bb_eq!(position.pinners(color), ours.iter().flat_map(uncovered_by).collect());
        }
        for piece_type in PieceType::ALL {
            let checks = |&from: &Square| {
                let mut with = setup;
                with.board[from] = Some(Piece::new(setup.side_to_move, piece_type));
                position
                    .king_square(!setup.side_to_move)
                    .is_some_and(|king| with.attacks(from, king))
            };
            assert_bb_eq!(
                position.check_squares(piece_type),
                Square::ALL.into_iter().filter(checks).collect()
            );
        }
    }
}

#[test]
fn see_agrees_with_playing_the_exchange_out() {
    const VALUES: [i32; PieceType::COUNT] =
        [0, 90, 315, 405, 495, 855, 990, 540, 0, 541, 542, 543, 544, 945, 1395, 0];
    fn exchange(setup: &Setup, mv: Move) -> i32 {
        let value = |piece: Option<Piece>| piece.map_or(0, |it| VALUES[it.piece_type().to_index()]);
        let after = setup.after(mv).unwrap();
        let gain = value(setup.piece_at(mv.to())) + value(after.piece_at(mv.to()))
            - value(setup.moved_piece(mv));
        let takers = after
            .pieces()
            .flat_map(|(from, _)| [true, false].map(|it| Move::new(from, mv.to(), it)));
        let is_king = |&it: &Move| after.moved_piece(it).unwrap().piece_type() == PieceType::KING;
        let reply = takers
            .flatten()
            .filter(|&it| after.is_legal(it))
            .min_by_key(|it| (is_king(it), value(after.moved_piece(*it))));
        gain - reply.map_or(0, |reply| exchange(&after, reply).max(0))
    }
    let mut losing = 0;
    for position in random_positions(94, 600) {
        for &mv in &position.legal_moves() {
            let expected = exchange(&position.to_setup(), mv);
            assert_eq!(position.see(mv, &VALUES), expected, "{mv} {position:#?}");
            losing += usize::from(expected < 0);
        }
    }
    assert!(losing > 1000);
}

#[test]
fn hand_arithmetic_goes_type_by_type() {
    let mut rng = Rng::with_seed(95);
    let mut random = |most: fn(PieceType) -> u8| {
        PieceType::IN_HAND
            .into_iter()
            .fold(Hand::EMPTY, |hand, it| hand.with(it, rng.u8(..=most(it))).unwrap())
    };
    for _ in 0..2000 {
        let (a, b, real) = (random(|_| 127), random(|_| 127), random(PieceType::count_in_set));
        for it in PieceType::IN_HAND {
            let (x, y) = (a.count(it), b.count(it));
            let results = [a.union(b), a.intersection(b), a.saturating_add(b), a.saturating_sub(b)];
            assert_eq!(
                results.map(|hand| hand.count(it)),
                [x.max(y), x.min(y), (x + y).min(127), x.saturating_sub(y)]
            );
            assert_eq!(a.without(it, y), x.checked_sub(y).and_then(|left| a.with_count(it, left)));
        }
        assert_eq!(Hand::from_raw(real.raw()), Some(real));
    }
    let hand: Hand = "2R B 3G 4S N 2L 18P".parse().unwrap();
    assert_eq!(hand.raw(), 18 | 2 << 8 | 1 << 12 | 4 << 16 | 1 << 20 | 2 << 24 | 3 << 28);
    assert_eq!(Hand::from_raw(1 << 5), None);
}

#[test]
fn flips_and_validation_agree_with_the_referee() {
    let mut rng = Rng::with_seed(96);
    for position in random_positions(96, 1000) {
        let mut setup = position.to_setup();
        for (flipped, expected) in [
            (position.inverse(), setup.inverse()),
            (position.horizontal_flip(), setup.horizontal_flip()),
        ] {
            assert_eq!(flipped, Position::try_from(expected).unwrap());
            let mut board = shogi_core::BitboardSet::new();
            expected
                .pieces()
                .for_each(|(square, it)| board.set_piece(square, it.piece_type(), it.color()));
            assert_eq!([*flipped.bitboards(), (&expected).into()], [board; 2]);
            assert_eq!(
                Color::ALL.map(|it| flipped.king_square(it)),
                Color::ALL.map(|it| board.pieces_for(PieceType::KING, it).lsb())
            );
            assert_bb_eq!(
                flipped.checkers(),
                expected.checkers_of(expected.side_to_move).collect()
            );
        }
        for _ in 0..3 {
            setup.board[Square::ALL[rng.usize(..81)]] = rng.choice(Piece::ALL);
            assert_eq!(Position::try_from(setup).map(drop), setup.validate());
        }
    }
}
