//! Sequences of moves: legal ones against the referee, then any at all for the sanitizer to watch.

#![no_main]

use std::panic::{self, AssertUnwindSafe};

use shogi_core::{Hand, Move, MoveFilter, Piece, Position, Setup, SimdLevel, Square};

/// Pieces to place as a number and a square, choices among the legal moves, and raw moves.
type Input = (Vec<(u8, u8)>, Vec<u16>, Vec<u16>);

fn set_up(pieces: &[(u8, u8)]) -> Position {
    let mut position = Position::try_from(Setup::EMPTY).unwrap();
    for &(piece, place) in pieces {
        let (piece, mut setup) =
            (Piece::ALL[usize::from(piece) % Piece::ALL.len()], position.to_setup());
        let hand: &mut Hand = &mut setup.hands[piece.color().to_index()];
        match Square::from_index(usize::from(place) % 96) {
            Some(square) => setup.board[square] = Some(piece),
            None => *hand = hand.with(piece.piece_type(), 1).unwrap_or(*hand),
        }
        position = setup.try_into().unwrap_or(position);
    }
    if pieces.is_empty() { Position::startpos() } else { position }
}

fn check(position: &Position, probes: &[Move]) -> Vec<Move> {
    let setup = position.to_setup();
    let mut legal: Vec<_> = setup.legal_moves().collect();
    legal.sort();
    let checks: Vec<_> =
        legal.iter().copied().filter(|&mv| setup.after(mv).unwrap().in_check()).collect();
    let mates: Vec<_> =
        checks.iter().filter(|&&mv| setup.after(mv).unwrap().is_checkmate()).collect();
    for level in SimdLevel::available() {
        level.force().unwrap();
        for (mut moves, expected) in
            [(position.legal_moves(), &legal), (position.legal_checks(), &checks)]
        {
            moves.sort();
            assert_eq!(*moves, **expected, "{position:#?}");
        }
        assert!(
            position.mate_in_one().map_or(mates.is_empty(), |mv| mates.contains(&&mv)),
            "{position:#?}"
        );
    }
    assert!(legal.iter().all(|mv| position.gives_check(*mv) == checks.contains(mv)));
    assert!(probes.iter().chain(&legal).all(|mv| position.is_legal(*mv) == legal.contains(mv)));
    legal
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let (pieces, choices, raw) = input;
    let anything: Vec<_> = raw.into_iter().filter_map(Move::from_raw).collect();
    let mut position = set_up(&pieces);
    for choice in choices.into_iter().take(12) {
        let legal = check(&position, &anything);
        let Some(&mv) = usize::from(choice).checked_rem(legal.len()).map(|index| &legal[index])
        else {
            break;
        };
        let expected = position.to_setup().after(mv).unwrap();
        position.play(mv).unwrap();
        assert_eq!(
            (position.to_setup(), position.key()),
            (expected, Position::try_from(expected).unwrap().key())
        );
    }

    // From here a panic is allowed, and only a bad read or write is a fault.
    let abort_on_panic = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    for (mv, level) in
        anything.into_iter().zip(SimdLevel::available().collect::<Vec<_>>().into_iter().cycle())
    {
        level.force().unwrap();
        let _ = panic::catch_unwind(AssertUnwindSafe(|| {
            position.play_unchecked(mv);
            let lists = [
                position.legal_moves(),
                position.legal_checks(),
                position.filtered_moves(MoveFilter::ALL.quiets()),
            ];
            let legal = lists
                .iter()
                .flatten()
                .filter(|&&mv| position.is_legal(mv) || position.gives_check(mv));
            std::hint::black_box((legal.count(), position.mate_in_one(), position.to_string()));
        }));
    }
    panic::set_hook(abort_on_panic);
});
