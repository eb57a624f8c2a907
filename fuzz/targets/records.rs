//! Records as bytes and as text: what is accepted survives KIF and CSA.

#![no_main]

mod common;

use shogi_core::{Game, Record};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    if let Some(game) = common::parse::<Game>(&text) {
        assert_eq!(game.to_string().parse(), Ok(game));
    }
    for record in Record::read_all(bytes).flatten().chain(common::parse(&text)) {
        for written in [record.kif().to_string(), record.csa().to_string()] {
            let again: Record =
                written.parse().unwrap_or_else(|error| panic!("{error}\n{written}"));
            assert_eq!(again.game(), record.game());
            assert_eq!(again.ending().is_some(), record.ending().is_some());
        }
    }
});
