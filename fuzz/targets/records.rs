//! Records as bytes and as text: what is accepted survives every format.

#![no_main]

mod common;

use shogi_core::{
    Game, Loss, Record,
    RecordFormat::{Csa, Jkf, Ki2, Kif, Usi},
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    if let Some(game) = common::parse::<Game>(&text) {
        assert_eq!(game.to_string().parse(), Ok(game));
    }
    for record in Record::read_all(bytes).flatten().chain(common::parse(&text)) {
        for format in [Kif, Ki2, Csa, Usi, Jkf] {
            let written = record.to_text(format);
            let again: Record =
                written.parse().unwrap_or_else(|error| panic!("{error}\n{written}"));
            assert_eq!(
                (again.game(), again.winner()),
                (record.game(), record.winner()),
                "{written}"
            );
            if format != Usi {
                assert_eq!(again.ending(), record.ending(), "{written}");
                assert!(!record.losses(format).unwrap().contains(&Loss::Comments), "{written}");
            }
        }
    }
    // One game is the same from a stream. A stream also passes over a stray `/` before it.
    if let Ok(whole) = Record::from_bytes(bytes)
        && !bytes.contains(&b'/')
    {
        let streamed: Vec<_> = Record::read_all(bytes).map(Result::ok).collect();
        assert_eq!(streamed, [Some(whole)]);
    }
});
