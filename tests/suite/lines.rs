//! `game!`, `Line`, and the assertions that draw their failures.

use std::panic::{UnwindSafe, catch_unwind};

use fastrand::Rng;
use shogi_core::{
    ErrorKind, Game, Handicap, Line, Move, Position, assert_moves_eq, assert_pos_eq, game, mv,
    pattern, pos,
};

use crate::support::{random_game, random_position};

#[test]
fn every_spelling_gives_the_same_constant() {
    const LINE: Line = game!(7六歩 3四歩 2二角成 同銀 5八金右 4五角);
    const MOVES: &[Move] = LINE.moves();
    const END: Position = LINE.end();
    assert_eq!(MOVES, [mv!(7g7f), mv!(3c3d), mv!(8h2b+), mv!(3a2b), mv!(4i5h), mv!(B * 4五)]);
    assert_pos_eq!(END, Game::from(LINE).position());
    let others = [
        game!(7g7f, 3c3d, 8h2b+, 3a2b, 4i5h, B*4五,),
        game!(76歩(77) 34歩(33) 22角成(88) 同銀(31) 58金(49) 45角打),
        game!(+7776FU -3334FU +8822UM -3122GI +4958KI -0045KA),
        game!(startpos moves 7g7f 3c3d 8h2b+ 3a2b 4i5h 角*45),
        game!(平手 moves: 7六歩 3四歩 2二角成 同銀 5八金右 4五角),
        game!("▲７六歩△３四歩▲２二角成△同　銀▲５八金右△４五角"),
    ];
    assert_eq!(others, [LINE; 6]);
}

#[test]
fn a_start_is_a_diagram_a_handicap_or_sfen() {
    let drawn = game! {
          6 5 4
        | . k . | 一
        | . . . | 二
        | . P . | 三
        black: G,
        moves: 5二金 詰み
    };
    assert_eq!(
        [
            game!(4k4/9/4P4/9/9/9/9/9/9 b G 1 moves G*5b mate),
            game!("4k4/9/4P4/9/9/9/9/9/9 b G 1 moves: 5二金")
        ],
        [drawn; 2]
    );
    assert_eq!(
        [game!(二枚落ち 6二銀), game!(二枚落ち, moves: 7a6b)].map(|it| it.start()),
        [Handicap::TwoPieces.into(); 2]
    );
    assert_eq!((game!().end(), game!(香落ち).moves()), (Position::startpos(), &[][..]));
}

#[test]
fn files_are_included() {
    macro_rules! through_a_macro {
        ($text:expr) => {
            game!($text)
        };
    }
    let included = [
        game!(include_str!("files/opening.kifu")),
        game!(std::include_str!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/tests/suite/files/opening.kifu"
        ))),
        through_a_macro!(include_str!("files/opening.kifu")),
    ];
    assert_eq!(included, [game!(7六歩 3四歩); 3]);
    assert!(
        pattern!(include_str!("files/king.txt")).matches(&pos!(include_str!("files/king.txt")))
    );
}

#[test]
fn text_reads_back() {
    assert_eq!(
        format!("{:?}", game!(7g7f 3c3d 8h2b 3a2b 4i5h)),
        "game!(7六歩 3四歩 2二角不成 同銀 5八金右)"
    );
    let mut rng = Rng::with_seed(80);
    for round in 0..60 {
        let start = if round % 3 == 0 { Position::startpos() } else { random_position(&mut rng) };
        let game = random_game(&mut rng, start, round);
        let line: Line = game.to_string().parse().unwrap();
        assert_eq!(
            (Game::from(line), line.end().to_setup()),
            (game.clone(), game.position().to_setup())
        );
        for text in [format!("{line}"), format!("{line:?}"), format!("{line:#?}")] {
            assert_eq!(text.parse(), Ok(line), "{text}");
        }
    }
    let shuffle = |cycles| "2h3h 8b7b 3h2h 7b8b ".repeat(cycles).parse::<Line>();
    assert_eq!(
        (shuffle(400).unwrap().moves().len(), *shuffle(401).unwrap_err().kind()),
        (1600, ErrorKind::LineTooLong)
    );
}

#[test]
fn a_wrong_move_is_told_what_would_be_right() {
    let cases = [
        ("7六歩 3四歩 2五歩", "move 3: no pawn can reach 2五; the pawn on 2七 reaches 2六"),
        ("5八金", "move 1: 5八金 fits two golds: write 5八金右 or 5八金左"),
        ("7六歩 詰み", "not mate: the king is not in check"),
        ("5 |k|a black: G, moves: 5二金 mate", "not mate: the king escapes to 5二 by a capture"),
    ];
    assert_eq!(
        cases.map(|it| it.0.parse::<Line>().unwrap_err().message().to_string()),
        cases.map(|it| it.1)
    );
}

#[test]
fn an_error_after_a_diagram_names_its_cause() {
    for (text, message) in [
        ("5 | k | a black: G 5二金", "expected `moves:` before the moves, found `5`"),
        ("5 | k | a black: P, moves: G*5b", "move 1: the side to move has no gold in hand"),
        (
            "5 | K | a black: G, moves: 5二金打 詰み",
            "not mate: White has no king, which is drawn as `k` or `v玉`",
        ),
        ("1 | k | a black: G, moves: 2二金 詰み", "not mate: the king escapes to 2二 by a capture"),
    ] {
        assert_eq!(text.parse::<Line>().unwrap_err().message().to_string(), message);
    }
}

fn failure(assertion: impl FnOnce() + UnwindSafe) -> String {
    *catch_unwind(assertion).unwrap_err().downcast().unwrap()
}

#[test]
fn unequal_positions_are_drawn_side_by_side() {
    let message = failure(|| {
        assert_pos_eq!(pos!(9 | k | a black: G), pos!(9 | +r | a turn: white), "move {}", 3)
    });
    let lines: Vec<_> = message.lines().collect();
    assert_eq!(lines[0], "assertion `left == right` failed: move 3");
    assert_eq!(
        lines[3],
        "  k  .  .  .  .  .  .  .  .    +r  .  .  .  .  .  .  .  .     X  .  .  .  .  .  .  .  .   一"
    );
    assert!(
        lines[12..15].iter().map(|it| it.ends_with("<- differs")).eq([true, false, true]),
        "{message}"
    );
}

#[test]
fn moves_are_compared_in_any_order_but_not_as_sets() {
    assert_moves_eq!(vec![mv!(7g7f), mv!(2g2f)], [mv!(2g2f), mv!(7g7f)]);
    assert_moves_eq!(Position::startpos().legal_checks(), []);
    let message = failure(|| assert_moves_eq!([mv!(7g7f), mv!(7g7f)], [mv!(7g7f), mv!(G * 5二)]));
    assert!(
        message.ends_with("missing from left: [mv!(G*5b)]\n    extra in left: [mv!(7g7f)]"),
        "{message}"
    );
}
