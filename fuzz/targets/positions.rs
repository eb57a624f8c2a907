//! Positions and single moves in every notation: what is accepted survives every other notation.

#![no_main]

mod common;

use shogi_core::{Position, Setup, pos};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(setup) = common::parse::<Setup>(text) {
        for written in [setup.to_string(), setup.bod().to_string(), format!("{setup:#?}")] {
            assert_eq!(written.parse(), Ok(setup), "{written}");
        }
    }
    if let Some(position) = common::parse::<Position>(text) {
        assert_eq!(position.csa().to_string().parse(), Ok(position));
        assert_eq!(position.legal_moves().len(), position.legal_move_count());
    }
    if let Ok(position) = Position::from_sfen(text) {
        assert_eq!(Position::from_sfen(&position.to_string()), Ok(position));
    }
    let busy = pos!("l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1");
    assert!(busy.parse_move(text).ok().is_none_or(|mv| busy.is_legal(mv)));
});
