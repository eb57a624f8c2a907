//! Each castle, built move by move from the start.

use shogi_core::{Castle, Color, Move, Position, mv};

use crate::support::random_positions;

/// Black's moves for each castle.
const BUILDS: [(&str, &str); 27] = [
    ("Mino", "2h6h 5i4h 4h3h 3h2h 3i3h 6i5h"),
    ("Diamond Mino", "2h7h 5i4h 4h3h 3h2h 3i3h 4g4f 6g6f 7i6h 6h6g 6g5f 5f4g 6i5h"),
    ("High Mino", "2h6h 5i4h 4h3h 3h2h 3i3h 4g4f 6i5h 5h4g"),
    ("Silver Mino", "2h7h 5i4h 4h3h 3h2h 3i3h 6g6f 7i6h 6h6g 6g5h"),
    ("Half Mino", "2h6h 5i4h 4h3h 3h2h 3i3h"),
    ("Kimura Mino", "2h6h 5i4h 4h3h 3h2h 4g4f 3i3h 3h4g 4i3h"),
    ("Silver Crown", "2h6h 5i4h 4h3h 3h2h 3i3h 2g2f 3h2g 4i3h 4g4f 6i5h 5h4g"),
    ("Left Mino", "7g7f 8h7g 5i6h 6h7h 7h8h 7i7h"),
    ("Tenshukaku Mino", "8g8f 5i6h 6h7h 7h8g 7i7h"),
    ("Gold Yagura", "7g7f 6g6f 7i6h 6h7g 5g5f 8h7i 7i4f 6i7h 4i5h 5h6g 5i6h 6h7i 7i8h"),
    ("Silver Yagura", "7g7f 6g6f 7i6h 6h7g 5g5f 8h7i 7i4f 6i7h 3i4h 4h5g 5g6h 6h6g 5i6h 6h7i 7i8h"),
    ("Half Yagura", "7g7f 6g6f 7i6h 6h7g 5g5f 8h7i 7i4f 4i5h 5h6g 5i6h 6h7h 6i6h"),
    (
        "Complete Yagura",
        "7g7f 6g6f 7i6h 6h7g 5g5f 8h7i 7i4f 6i7h 4i5h 5h6g 5i6h 6h7i 7i8h 3i4h 4h5g",
    ),
    (
        "Diamond Yagura",
        "7g7f 6g6f 7i6h 6h7g 5g5f 8h7i 7i4f 6i7h 4i5h 5h6g 5i6h 6h7i 7i8h 3i4h 4h5g 6f6e 5g6f",
    ),
    ("Static Rook Anaguma", "7g7f 8h6f 9i9h 5i6h 6h7h 7h8h 8h9i 7i8h"),
    ("Ranging Rook Anaguma", "2h6h 5i4h 4h3h 3h2h 1i1h 2h1i 3i2h"),
    (
        "Matsuo Anaguma",
        "7g7f 8h7g 6g6f 9i9h 5i6h 6h7h 7h8h 8h9i 7i8h 6i7h 4i5h 5h6g 5g5f 3i4h 4h5g 5g6h 6h7i",
    ),
    ("Silver Crown Anaguma", "7g7f 8h6f 9i9h 5i6h 6h7h 7h8h 8h9i 8g8f 7i8h 8h8g 6i7h"),
    (
        "Big Four",
        "7g7f 8h6f 9i9h 5i6h 6h7h 7h8h 8h9i 8g8f 7i8h 8h8g 6i7h 7h8h 4i5h 5h6h 6h7h 5g5f 3i4h 4h5g 5g6h 6h7g",
    ),
    ("Boat", "5i6h 6h7h 3i4h 4i5h"),
    ("Elmo", "5i6h 6h7h 7i6h 6i7i"),
    ("Gangi", "6g6f 5g5f 7i6h 6h6g 3i4h 4h5g 6i7h 4i5h 5i6i"),
    ("Kinmusou", "2h6h 5i4h 4h3h 4i4h 6i5h"),
    ("Nakazumai", "5i5h 6i7h 4i3h"),
    ("Millennium", "7g7f 8h6f 8i7g 7i8h 5i6h 6h7h 7h8i 6i7i"),
    ("Crab", "6i7h 7i6h 4i5h 5i6i"),
    ("Bonanza", "7g7f 7i6h 6h7g 5i6h 6h7h 6i6h 4i5h"),
];

/// Plays one side's moves from the start, while the other side shuffles its rook.
fn build(moves: &str, color: Color) -> Position {
    let for_side = |mv: Move, side| if side == Color::BLACK { mv } else { mv.inverse() };
    let mut waiting = [mv!(2h3h), mv!(3h2h)].into_iter().cycle().map(|mv| for_side(mv, !color));
    let mut position = Position::startpos();
    for text in moves.split(' ') {
        if position.side_to_move() != color {
            position.play(waiting.next().unwrap()).unwrap();
        }
        position
            .play(for_side(text.parse().unwrap(), color))
            .unwrap_or_else(|it| panic!("{text} in {moves}: {it}"));
    }
    position
}

#[test]
fn each_castle_is_recognised_for_both_sides_once_it_is_built() {
    assert!(Castle::all().iter().map(Castle::name).eq(BUILDS.map(|it| it.0)));
    for (name, moves) in BUILDS {
        for color in Color::ALL {
            let position = build(moves, color);
            assert_eq!(Castle::of(&position, color).map(Castle::name), Some(name), "{position:#?}");
            assert_eq!(Castle::of(&position, !color), None);
        }
    }
}

#[test]
fn none_matches_the_start() {
    let start = Position::startpos();
    assert!(
        Castle::all()
            .iter()
            .all(|castle| Color::ALL.iter().all(|&it| !castle.pattern(it).matches(&start)))
    );
}

#[test]
fn the_answer_is_the_largest_castle_that_matches() {
    let built = BUILDS.map(|it| build(it.1, Color::BLACK));
    for position in random_positions(60, 300).iter().chain(&built) {
        for color in Color::ALL {
            let matching =
                Castle::all().iter().rev().filter(|it| it.pattern(color).matches(position));
            assert_eq!(
                Castle::of(position, color),
                matching.max_by_key(|it| it.pattern(color).squares().count())
            );
        }
    }
}
