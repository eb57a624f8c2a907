//! Patterns against a square-by-square check.

use fastrand::Rng;
use shogi_core::{Bitboard, Color, Pattern, Piece, Square, assert_bb_eq, bb, pattern, pos, sq};

use crate::support::{as_people_save_it, error_of, random_positions};

/// A cell's text, and what it allows.
type Cell = (String, Box<dyn Fn(Option<Piece>) -> bool>);

/// A random cell, which usually allows `content` so that patterns often match.
fn random_cell(rng: &mut Rng, content: Option<Piece>) -> Cell {
    let text = |content: Option<Piece>| content.map_or(".".into(), |piece| piece.to_string());
    let other = rng.choice(Piece::ALL);
    let color = content.or(other).unwrap().color();
    match rng.u8(..8) {
        0 | 1 => ("?".into(), Box::new(|_| true)),
        2 => (
            format!("[{} {}]", text(content), text(other)),
            Box::new(move |it| it == content || it == other),
        ),
        3 => (format!("!{}", text(other)), Box::new(move |it| it != other)),
        4 => (
            ["A", "a"][color.to_index()].into(),
            Box::new(move |it| it.is_some_and(|it| it.color() == color)),
        ),
        _ => (text(content), Box::new(move |it| it == content)),
    }
}

#[test]
fn matching_and_searching_agree_with_a_square_by_square_check() {
    let mut rng = Rng::with_seed(50);
    let positions = random_positions(50, 600);
    let (mut matched, mut elsewhere) = (0, 0);
    for source in &positions {
        let (left, top) = (rng.i8(0..9), rng.i8(0..9));
        let files: Vec<_> = ((left - rng.i8(0..3)).max(0)..=left).rev().collect();
        let mut text: String = files.iter().map(|file| format!("{} ", file + 1)).collect();
        let mut cells = Vec::new();
        for rank in top..=(top + rng.i8(0..3)).min(8) {
            text += "\n|";
            for &file in &files {
                let square = sq!(1一).offset(file, rank).unwrap();
                let (mark, allows) = random_cell(&mut rng, source.piece_at(square));
                text += &format!(" {mark}");
                cells.extend((mark != "?").then_some((square, allows)));
            }
            text += &format!(" | {}", char::from(b'a' + rank as u8));
        }
        let pattern: Pattern = text.parse().unwrap();
        assert_eq!(format!("{pattern:#?}").parse(), Ok(pattern), "{text}");

        for position in [source, &positions[rng.usize(..positions.len())]] {
            let fits = |files, ranks| {
                cells.iter().all(|(square, allows)| {
                    square.offset(files, ranks).is_some_and(|it| allows(position.piece_at(it)))
                })
            };
            let anchor = pattern.anchor();
            let at = |it: &Square| {
                fits(it.file().raw() - anchor.file().raw(), it.rank().raw() - anchor.rank().raw())
            };
            let places: Bitboard = Square::ALL.into_iter().filter(at).collect();
            assert_bb_eq!(pattern.find(position), places, "{text}\n{position:#?}");
            for (pattern, position) in [
                (pattern, *position),
                (pattern.inverse(), position.inverse()),
                (pattern.horizontal_flip(), position.horizontal_flip()),
            ] {
                assert_eq!(pattern.matches(&position), fits(0, 0), "{text}\n{position:#?}");
                assert_eq!(pattern.find(&position).count(), places.count());
            }
            matched += usize::from(fits(0, 0));
            elsewhere += usize::from(places.more_than_one());
        }
    }
    assert!(matched > 300 && elsewhere > 300, "{matched} {elsewhere}");
}

#[test]
fn the_search_does_not_wrap_round_an_edge() {
    let stacked = pattern! {
          5
        | G | d
        | g | e
    };
    let position = pos! {
        | . . . . . . . g . |
        | . . . . . . . . . |
        | . . . . . . . . . |
        | . . . . . . . . . |
        | . . . . . . . . . |
        | . . . . . . . . . |
        | . . . . . . . . . |
        | G . . . . . . . . |
        | g . . . . . . . G |
    };
    assert_bb_eq!(stacked.find(&position), bb!(9八));
}

#[test]
fn hands_are_a_minimum_and_swap_with_the_sides() {
    const ARMED: Pattern = pattern! { 5 | k | a black: G 2P };
    const FOR_WHITE: Pattern = ARMED.inverse();
    let (rich, poor) =
        (pos! { 5 | k | a black: R G 3P }, pos! { 5 | k | a black: G P, white: G 2P });
    assert!(ARMED.matches(&rich) && FOR_WHITE.matches(&rich.inverse()) && !ARMED.matches(&poor));
    assert_eq!([ARMED.find(&rich), ARMED.find(&poor)], [bb!(5一), bb!()]);
    assert_eq!(rich.inverse().side_to_move(), Color::WHITE);
}

#[test]
fn a_pattern_file_as_people_save_it() {
    let expected = pattern! {
          3 2
        | [S G] K | 八
        | !. ? | 九
    };
    for text in as_people_save_it("# a wall\n  3 2\n| [銀 金] 玉 | 八\n| ![.] ? | 九\n") {
        assert_eq!(text.parse(), Ok(expected), "{text}");
    }
}

#[test]
fn a_pattern_that_could_never_match_is_refused() {
    assert!(error_of::<Pattern>("5 |[P L]|a").contains("could never move"));
    assert!(error_of::<Pattern>("5 |[P N]|b |P|c").contains("nifu"));
    assert!(error_of::<Pattern>("5 |R|a black: 2R").contains("3 rooks"));
    for text in
        ["5 |[]|a", "5 |![A a .]|a", "5 4 3 |[R r] [+R r] [R +r]|e", "5 4 3 |[K k] [K k] [K k]|e"]
    {
        assert!(error_of::<Pattern>(text).contains("no legal position has"), "{text}");
    }
    assert!("5 4 3 |[R r] [+R r] [R B]|e".parse::<Pattern>().is_ok());
}
