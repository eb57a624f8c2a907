//! The parsers behind `sq!`, `bb!`, `steps!`, `mv!`, `game!` and `pattern!`: what they accept reads back.

#![no_main]

mod common;

use shogi_core::{Bitboard, Line, Move, Pattern, Position, Square};

libfuzzer_sys::fuzz_target!(|text: &str| {
    macro_rules! read_back {
        ($($type:ty),+) => {$(
            if let Some(value) = common::parse::<$type>(text) {
                assert_eq!(format!("{value:#?}").parse(), Ok(value));
            }
        )+};
    }
    read_back!(Square, Bitboard, Line, Move, Pattern, Line);
    if let Ok(table) = shogi_notation::internal::read_steps(text) {
        assert!(table.iter().all(|bits| bits >> Square::COUNT == 0));
    }
    if let Ok(pattern) = text.parse::<Pattern>() {
        let start = Position::startpos();
        assert_eq!(pattern.find(&start).contains(pattern.anchor()), pattern.matches(&start));
    }
});
