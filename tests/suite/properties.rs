//! Seeded tests of positions and moves against the referee.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use shogi_core::{
    Bitboard, Color, Move, MoveFilter, MoveList, Piece, PieceType, Position, Rank, Setup,
    SimdLevel, Square, assert_bb_eq, assert_moves_eq, mv,
};

use crate::support::{
    on_every_level, random_game, random_position, random_positions, random_squares, sorted,
};

#[test]
fn moves_checks_and_mates_agree_with_the_referee() {
    let (mut mates, mut in_check, mut kings) = (0, 0, [0; 3]);
    for position in random_positions(10, 1500) {
        let setup = position.to_setup();
        let legal = sorted(setup.legal_moves());
        let such_that = |holds: fn(&Setup) -> bool| {
            sorted(legal.iter().copied().filter(|&mv| holds(&setup.after(mv).unwrap())))
        };
        let (checks, mating) = (such_that(Setup::in_check), such_that(Setup::is_checkmate));
        assert_eq!(
            sorted(legal.iter().copied().filter(|&mv| position.gives_check(mv))),
            checks,
            "{position:#?}"
        );
        on_every_level(|| {
            assert_eq!(sorted(position.legal_moves()), legal, "{position:#?}");
            assert_eq!(position.legal_move_count(), legal.len(), "{position:#?}");
            let (captures, quiets): (Vec<_>, Vec<_>) =
                legal.iter().partition(|mv| setup.piece_at(mv.to()).is_some());
            assert_moves_eq!(position.legal_captures(), captures, "{position:#?}");
            assert_moves_eq!(position.legal_quiets(), quiets, "{position:#?}");
            assert_eq!(sorted(position.legal_checks()), checks, "{position:#?}");
            assert!(
                position.mate_in_one().map_or(mating.is_empty(), |mv| mating.contains(&mv)),
                "{position:#?}"
            );
        });
        mates += usize::from(!mating.is_empty());
        in_check += usize::from(position.in_check());
        kings[position.bitboards().pieces(PieceType::KING).count() as usize] += 1;
    }
    assert!(
        mates > 50 && in_check > 100 && kings.iter().all(|&it| it > 10),
        "{mates} {in_check} {kings:?}"
    );
}

/// Every entry of the generator's tables: a lone piece's moves, and the drops that check a lone king.
#[test]
fn each_piece_alone_on_each_square_agrees_with_the_referee() {
    let full_hand = "RBGSNLP".parse().unwrap();
    for (piece, square) in Piece::ALL.into_iter().flat_map(|it| Square::ALL.map(|at| (it, at))) {
        let mut setup = Setup { side_to_move: piece.color(), ..Setup::EMPTY };
        setup.board[square] = Some(piece);
        let Ok(position) = Position::try_from(setup) else { continue };
        let expected = sorted(setup.legal_moves());
        on_every_level(|| assert_eq!(sorted(position.legal_moves()), expected, "{position:#?}"));

        if piece.piece_type() == PieceType::KING {
            setup.side_to_move = !piece.color();
            setup.hands[setup.side_to_move.to_index()] = full_hand;
            let checks =
                sorted(setup.legal_moves().filter(|&mv| setup.after(mv).unwrap().in_check()));
            let position = Position::try_from(setup).unwrap();
            on_every_level(|| assert_eq!(sorted(position.legal_checks()), checks, "{position:#?}"));
        }
    }
}

#[test]
fn mate_in_one_agrees_with_trying_every_move() {
    let mut rng = Rng::with_seed(11);
    for _ in 0..12_000 {
        let position = random_position(&mut rng);
        let mates = |mv: Move| position.after_unchecked(mv).is_checkmate();
        let none_mates = || !position.legal_moves().into_iter().any(mates);
        assert!(
            position.mate_in_one().map_or_else(none_mates, |mv| position.is_legal(mv) && mates(mv)),
            "{position:#?}"
        );
    }
}

#[test]
fn is_legal_is_right_for_every_raw_move() {
    let every_move: Vec<_> = (0..=u16::MAX).filter_map(Move::from_raw).collect();
    for position in random_positions(12, 600) {
        let accepted = sorted(every_move.iter().copied().filter(|&mv| position.is_legal(mv)));
        assert_eq!(accepted, sorted(position.to_setup().legal_moves()), "{position:#?}");
    }
}

fn is_useless(position: &Position, mv: Move) -> bool {
    let Some(from) = mv.from().filter(|_| !mv.is_promotion()) else { return false };
    position.is_legal(Move::new(from, mv.to(), true).unwrap())
        && match position.piece_at(from).unwrap().piece_type() {
            PieceType::PAWN | PieceType::BISHOP | PieceType::ROOK => true,
            PieceType::LANCE => mv.to().rank().relative(position.side_to_move()) == Rank::RANK_2,
            _ => false,
        }
}

#[test]
fn filters_alone_and_combined() {
    type Narrowing<'a> = (&'a dyn Fn(MoveFilter) -> MoveFilter, &'a dyn Fn(Move) -> bool);
    let mut rng = Rng::with_seed(13);
    for position in random_positions(13, 200) {
        let (squares, origins) = (random_squares(&mut rng), random_squares(&mut rng));
        let is_pawn_gain = |mv: Move| {
            position.piece_at(mv.to()).is_some()
                || mv.is_promotion()
                    && position.moved_piece(mv).unwrap().piece_type() == PieceType::PAWN
        };
        // Each narrowing alone, and a sample of the combinations.
        let subsets: Vec<_> =
            (0..12).map(|it| 1 << it).chain((0..60).map(|_| rng.u32(..) & rng.u32(..))).collect();
        let narrowings: [Narrowing; 12] = [
            (&MoveFilter::captures_or_promotions, &|mv| {
                mv.is_promotion() || position.piece_at(mv.to()).is_some()
            }),
            (&MoveFilter::quiets_without_promotions, &|mv| {
                !mv.is_promotion() && position.piece_at(mv.to()).is_none()
            }),
            (&MoveFilter::captures_or_pawn_promotions, &is_pawn_gain),
            (&MoveFilter::quiets_without_pawn_promotions, &|mv| !is_pawn_gain(mv)),
            (&MoveFilter::drops, &|mv| mv.from().is_none()),
            (&MoveFilter::board_moves, &|mv| mv.from().is_some()),
            (&|filter| filter.from_squares(origins), &|mv| origins.intersects(mv.from().into())),
            (&MoveFilter::captures, &|mv| position.piece_at(mv.to()).is_some()),
            (&MoveFilter::quiets, &|mv| position.piece_at(mv.to()).is_none()),
            (&MoveFilter::checks, &|mv| position.gives_check(mv)),
            (&|filter| filter.onto(squares), &|mv| squares.contains(mv.to())),
            (&MoveFilter::without_useless_non_promotions, &|mv| !is_useless(&position, mv)),
        ];
        let legal: MoveList = position.to_setup().legal_moves().collect();
        on_every_level(|| {
            let mut moves = MoveList::new();
            for subset in &subsets {
                let (mut filter, mut expected) = (MoveFilter::ALL, legal.clone());
                for (_, (narrow, passes)) in
                    narrowings.iter().enumerate().filter(|it| subset >> it.0 & 1 == 1)
                {
                    filter = narrow(filter);
                    expected.retain(|&mv| passes(mv));
                }
                position.generate(filter, &mut moves);
                assert_eq!(
                    position.count_moves(filter),
                    expected.len(),
                    "{filter:?} {position:#?}"
                );
                assert_eq!(sorted(moves.clone()), sorted(expected), "{filter:?} {position:#?}");
            }
        });
    }
}

#[test]
fn every_level_gives_the_same_order_and_the_same_mate() {
    let positions = random_positions(14, 2000);
    let mut results = Vec::new();
    on_every_level(|| {
        let all = |it: &Position| {
            (
                it.legal_moves(),
                it.legal_captures(),
                it.legal_quiets(),
                it.legal_checks(),
                it.mate_in_one(),
            )
        };
        results.push(positions.iter().map(all).collect::<Vec<_>>());
    });
    assert!(results.iter().all(|level| *level == results[0]));
}

#[test]
fn incremental_state_equals_state_rebuilt_from_sfen() {
    let mut rng = Rng::with_seed(15);
    for round in 0..120 {
        let start = if round % 4 == 0 { Position::startpos() } else { random_position(&mut rng) };
        let game = random_game(&mut rng, start, 120);
        for (pair, &mv) in game.positions().windows(2).zip(game.moves()) {
            let [before, after] = [&pair[0], &pair[1]];
            let state = |it: &Position| {
                (
                    it.to_setup(),
                    *it.bitboards(),
                    it.key(),
                    it.board_key(),
                    it.checkers(),
                    Color::ALL.map(|c| it.king_square(c)),
                )
            };
            assert_eq!(state(after), state(&Position::from_sfen(&after.to_string()).unwrap()));
            assert_eq!(after.to_setup(), before.to_setup().after(mv).unwrap());
            assert_eq!(before.key_after(mv), after.key());
            assert_bb_eq!(
                after.checkers(),
                after.to_setup().checkers_of(after.side_to_move()).collect()
            );
            let passed = Setup {
                side_to_move: !after.side_to_move(),
                move_number: after.move_number() + 1,
                ..after.to_setup()
            };
            assert_eq!(
                after.after_null_move().map(|it| state(&it)),
                Position::try_from(passed).ok().map(|it| state(&it))
            );
        }
    }
}

#[test]
fn a_list_is_edited_as_a_vector_is() {
    let position = Position::startpos();
    let (mut list, mut vector) = (position.legal_moves(), position.legal_moves().to_vec());
    assert_eq!(
        [list.swap_remove(3), list.swap_remove(28)],
        [vector.swap_remove(3), vector.swap_remove(28)]
    );
    list.push(vector[0]);
    vector.push(vector[0]);
    let is_pawn_move =
        |&mv: &Move| position.moved_piece(mv).unwrap().piece_type() == PieceType::PAWN;
    list.retain(is_pawn_move);
    vector.retain(is_pawn_move);
    assert!(list.len() > 6 && list.clone().into_iter().rev().eq(vector.into_iter().rev()));
    let mut ends = list.clone().into_iter();
    assert_eq!(
        (ends.next(), ends.next_back(), ends.len()),
        (list.first().copied(), list.last().copied(), list.len() - 2)
    );
    list.clear();
    assert!(list.is_empty());
}

#[test]
fn pinned_pieces_are_those_whose_removal_adds_a_checker() {
    for position in random_positions(16, 500) {
        for color in Color::ALL {
            let setup = position.to_setup();
            let is_pinned = |&square: &_| {
                let mut without = setup;
                without.board[square] = None;
                without.checkers_of(color).count() > setup.checkers_of(color).count()
            };
            let pinned: Bitboard =
                position.bitboards().color_pieces(color).iter().filter(is_pinned).collect();
            assert_bb_eq!(position.pinned(color), pinned, "{position:#?}");
        }
    }
}

#[test]
fn results_are_symmetric_under_both_flips() {
    for position in random_positions(17, 600) {
        let flips = [
            (position.inverse(), Move::inverse as fn(_) -> _),
            (position.horizontal_flip(), Move::horizontal_flip),
        ];
        for (flipped, flip) in flips {
            assert_eq!(
                sorted(flipped.legal_moves()),
                sorted(position.legal_moves().into_iter().map(flip))
            );
            assert_eq!(
                sorted(flipped.legal_checks()),
                sorted(position.legal_checks().into_iter().map(flip))
            );
            assert_eq!(flipped.mate_in_one().is_some(), position.mate_in_one().is_some());
        }
        assert_eq!(
            [position.inverse().inverse(), position.horizontal_flip().horizontal_flip()],
            [position; 2]
        );
    }
}

#[test]
fn illegal_unchecked_moves_never_put_a_non_move_in_a_list() {
    let mut rng = Rng::with_seed(18);
    let mut longest = 0;
    for _ in 0..20 {
        let mut position = Position::startpos();
        for _ in 0..300 {
            // Drops of pieces that are not in hand fill the board far past what a set has.
            let mv = std::iter::repeat_with(|| Move::from_raw(rng.u16(..))).flatten().find(|mv| {
                mv.dropped().is_some()
                    || !mv.is_promotion()
                        && mv.to().raw() % 8 == 0
                        && mv.from().is_some_and(|it| position.piece_at(it).is_some())
            });
            position.play_unchecked(mv.unwrap());
            on_every_level(|| {
                if let Ok(moves) = catch_unwind(AssertUnwindSafe(|| position.legal_moves())) {
                    assert!(moves.iter().all(|&mv| Move::from_raw(mv.raw()) == Some(mv)));
                    longest = longest.max(moves.len());
                }
            });
        }
    }
    assert!(longest > 200, "{longest}");
}

#[test]
fn a_list_collects_compares_and_prints_in_usi() {
    let moves = [mv!(7g7f), mv!(P * 5四), mv!(P * 5五)];
    let mut list: MoveList = moves[..1].iter().collect();
    list.extend([moves[1], moves[2]]);
    assert!(list == moves && moves[..] == list && list != moves[1..]);
    assert_eq!(format!("{list:?}"), r#"[mv!(7g7f), mv!(P*5d), mv!("P*5e")]"#);
}

#[test]
fn a_level_that_the_cpu_lacks_is_refused() {
    // No CPU has both.
    let lacking = [SimdLevel::Neon, SimdLevel::Avx2]
        .into_iter()
        .find(|&it| SimdLevel::available().all(|has| has != it))
        .unwrap();
    assert_eq!(
        lacking.force().unwrap_err().to_string(),
        format!("this CPU or build cannot run {lacking}")
    );
    assert_ne!(SimdLevel::current(), lacking);
}
