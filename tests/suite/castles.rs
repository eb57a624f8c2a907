//! Each castle, built move by move from the start.

use shogi_core::{Castle, Color, Line, Position, game};

use crate::support::random_positions;

/// Black builds each castle while White shuffles its rook.
#[rustfmt::skip]
static BUILDS: [(&str, Line); 27] = [
    ("Mino", game! { 2h6h 8b7b 5i4h 7b8b 4h3h 8b7b 3h2h 7b8b 3i3h 8b7b 6i5h }),
    ("Diamond Mino", game! {
        2h7h 8b7b 5i4h 7b8b 4h3h 8b7b 3h2h 7b8b 3i3h 8b7b 4g4f 7b8b 6g6f 8b7b 7i6h 7b8b
        6h6g 8b7b 6g5f 7b8b 5f4g 8b7b 6i5h
    }),
    ("High Mino", game! {
        2h6h 8b7b 5i4h 7b8b 4h3h 8b7b 3h2h 7b8b 3i3h 8b7b 4g4f 7b8b 6i5h 8b7b 5h4g
    }),
    ("Silver Mino", game! {
        2h7h 8b7b 5i4h 7b8b 4h3h 8b7b 3h2h 7b8b 3i3h 8b7b 6g6f 7b8b 7i6h 8b7b 6h6g 7b8b
        6g5h
    }),
    ("Half Mino", game! { 2h6h 8b7b 5i4h 7b8b 4h3h 8b7b 3h2h 7b8b 3i3h }),
    ("Kimura Mino", game! {
        2h6h 8b7b 5i4h 7b8b 4h3h 8b7b 3h2h 7b8b 4g4f 8b7b 3i3h 7b8b 3h4g 8b7b 4i3h
    }),
    ("Silver Crown", game! {
        2h6h 8b7b 5i4h 7b8b 4h3h 8b7b 3h2h 7b8b 3i3h 8b7b 2g2f 7b8b 3h2g 8b7b 4i3h 7b8b
        4g4f 8b7b 6i5h 7b8b 5h4g
    }),
    ("Left Mino", game! { 7g7f 8b7b 8h7g 7b8b 5i6h 8b7b 6h7h 7b8b 7h8h 8b7b 7i7h }),
    ("Tenshukaku Mino", game! { 8g8f 8b7b 5i6h 7b8b 6h7h 8b7b 7h8g 7b8b 7i7h }),
    ("Gold Yagura", game! {
        7g7f 8b7b 6g6f 7b8b 7i6h 8b7b 6h7g 7b8b 5g5f 8b7b 8h7i 7b8b 7i4f 8b7b 6i7h 7b8b
        4i5h 8b7b 5h6g 7b8b 5i6h 8b7b 6h7i 7b8b 7i8h
    }),
    ("Silver Yagura", game! {
        7g7f 8b7b 6g6f 7b8b 7i6h 8b7b 6h7g 7b8b 5g5f 8b7b 8h7i 7b8b 7i4f 8b7b 6i7h 7b8b
        3i4h 8b7b 4h5g 7b8b 5g6h 8b7b 6h6g 7b8b 5i6h 8b7b 6h7i 7b8b 7i8h
    }),
    ("Half Yagura", game! {
        7g7f 8b7b 6g6f 7b8b 7i6h 8b7b 6h7g 7b8b 5g5f 8b7b 8h7i 7b8b 7i4f 8b7b 4i5h 7b8b
        5h6g 8b7b 5i6h 7b8b 6h7h 8b7b 6i6h
    }),
    ("Complete Yagura", game! {
        7g7f 8b7b 6g6f 7b8b 7i6h 8b7b 6h7g 7b8b 5g5f 8b7b 8h7i 7b8b 7i4f 8b7b 6i7h 7b8b
        4i5h 8b7b 5h6g 7b8b 5i6h 8b7b 6h7i 7b8b 7i8h 8b7b 3i4h 7b8b 4h5g
    }),
    ("Diamond Yagura", game! {
        7g7f 8b7b 6g6f 7b8b 7i6h 8b7b 6h7g 7b8b 5g5f 8b7b 8h7i 7b8b 7i4f 8b7b 6i7h 7b8b
        4i5h 8b7b 5h6g 7b8b 5i6h 8b7b 6h7i 7b8b 7i8h 8b7b 3i4h 7b8b 4h5g 8b7b 6f6e 7b8b
        5g6f
    }),
    ("Static Rook Anaguma", game! {
        7g7f 8b7b 8h6f 7b8b 9i9h 8b7b 5i6h 7b8b 6h7h 8b7b 7h8h 7b8b 8h9i 8b7b 7i8h
    }),
    ("Ranging Rook Anaguma", game! {
        2h6h 8b7b 5i4h 7b8b 4h3h 8b7b 3h2h 7b8b 1i1h 8b7b 2h1i 7b8b 3i2h
    }),
    ("Matsuo Anaguma", game! {
        7g7f 8b7b 8h7g 7b8b 6g6f 8b7b 9i9h 7b8b 5i6h 8b7b 6h7h 7b8b 7h8h 8b7b 8h9i 7b8b
        7i8h 8b7b 6i7h 7b8b 4i5h 8b7b 5h6g 7b8b 5g5f 8b7b 3i4h 7b8b 4h5g 8b7b 5g6h 7b8b
        6h7i
    }),
    ("Silver Crown Anaguma", game! {
        7g7f 8b7b 8h6f 7b8b 9i9h 8b7b 5i6h 7b8b 6h7h 8b7b 7h8h 7b8b 8h9i 8b7b 8g8f 7b8b
        7i8h 8b7b 8h8g 7b8b 6i7h
    }),
    ("Big Four", game! {
        7g7f 8b7b 8h6f 7b8b 9i9h 8b7b 5i6h 7b8b 6h7h 8b7b 7h8h 7b8b 8h9i 8b7b 8g8f 7b8b
        7i8h 8b7b 8h8g 7b8b 6i7h 8b7b 7h8h 7b8b 4i5h 8b7b 5h6h 7b8b 6h7h 8b7b 5g5f 7b8b
        3i4h 8b7b 4h5g 7b8b 5g6h 8b7b 6h7g
    }),
    ("Boat", game! { 5i6h 8b7b 6h7h 7b8b 3i4h 8b7b 4i5h }),
    ("Elmo", game! { 5i6h 8b7b 6h7h 7b8b 7i6h 8b7b 6i7i }),
    ("Gangi", game! {
        6g6f 8b7b 5g5f 7b8b 7i6h 8b7b 6h6g 7b8b 3i4h 8b7b 4h5g 7b8b 6i7h 8b7b 4i5h 7b8b
        5i6i
    }),
    ("Kinmusou", game! { 2h6h 8b7b 5i4h 7b8b 4h3h 8b7b 4i4h 7b8b 6i5h }),
    ("Nakazumai", game! { 5i5h 8b7b 6i7h 7b8b 4i3h }),
    ("Millennium", game! {
        7g7f 8b7b 8h6f 7b8b 8i7g 8b7b 7i8h 7b8b 5i6h 8b7b 6h7h 7b8b 7h8i 8b7b 6i7i
    }),
    ("Crab", game! { 6i7h 8b7b 7i6h 7b8b 4i5h 8b7b 5i6i }),
    ("Bonanza", game! {
        7g7f 8b7b 7i6h 7b8b 6h7g 8b7b 5i6h 7b8b 6h7h 8b7b 6i6h 7b8b 4i5h
    }),
];

#[test]
fn each_castle_is_recognised_for_both_sides_once_it_is_built() {
    assert!(Castle::all().iter().map(Castle::name).eq(BUILDS.map(|it| it.0)));
    for (name, line) in &BUILDS {
        for (color, position) in [(Color::BLACK, line.end()), (Color::WHITE, line.end().inverse())]
        {
            assert_eq!(
                Castle::of(&position, color).map(Castle::name),
                Some(*name),
                "{position:#?}"
            );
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
    let built = BUILDS.map(|it| it.1.end());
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
