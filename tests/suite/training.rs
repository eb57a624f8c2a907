//! Packed positions, their files, labels and planes.

use std::io::Read;

use fastrand::Rng;
use shogi_core::{
    Bitboard, Color, Handicap, Move, PieceType, Position, Square, bb, game, mv, pos, training::*,
};

use crate::support::random_positions;

fn with_both_kings(seed: u64, count: usize) -> Vec<Position> {
    let all = random_positions(seed, count).into_iter().chain(Handicap::all().map(Position::from));
    all.filter(|it| it.bitboards().pieces(PieceType::KING).count() == 2).collect()
}

#[test]
fn any_position_with_both_kings_survives_both_codes() {
    let bare = [
        pos! { 3 2 1 | k . K | a },
        pos! { 3 2 1 | k . K | a black: rest },
        pos! { 9 8 7 | k . K | i white: rest },
    ];
    for position in with_both_kings(100, 2000).into_iter().chain(bare) {
        assert_eq!(PackedSfen::new(&position).unwrap().position(), Ok(position));
        assert_eq!(Hcp::new(&position).unwrap().position(), Ok(position));
    }
    assert_eq!(Hcp::new(&pos! { 5 | k | a }), Err(DataError::MissingKing(Color::BLACK)));
}

#[test]
fn the_bits_start_with_the_turn_the_kings_and_the_first_squares() {
    let position = pos! {
           1
        |  K | 一
        | +n | 二
        |  k | 三
    };
    let first_bits = |bytes: [u8; 32]| u32::from_le_bytes([bytes[0], bytes[1], bytes[2], 0]);
    let head = 2 << 8;
    assert_eq!(first_bits(PackedSfen::new(&position).unwrap().to_bytes()), head | 0b11_1011 << 15);
    assert_eq!(first_bits(Hcp::new(&position).unwrap().to_bytes()), head | 0b11_0111 << 15);
}

#[test]
fn damaged_bytes_give_a_valid_position_or_an_error() {
    let (mut rng, mut accepted) = (Rng::with_seed(101), 0);
    for position in with_both_kings(101, 400) {
        for flips in [1, 1, 1, 2, 3, 200] {
            let mut bytes = Hcp::new(&position).unwrap().to_bytes();
            (0..flips).for_each(|_| bytes[rng.usize(..32)] ^= 1 << rng.u8(..8));
            for read in
                [Hcp::from_bytes(bytes).position(), PackedSfen::from_bytes(bytes).position()]
                    .into_iter()
                    .flatten()
            {
                assert_eq!(read.to_setup().validate(), Ok(()));
                accepted += 1;
            }
        }
    }
    assert!(accepted > 100);
    assert_eq!(
        [0, 255].map(|it| Hcp::from_bytes([it; 32]).position()),
        Color::ALL.map(|it| Err(DataError::KingSquare(!it)))
    );
}

#[test]
fn every_record_that_reads_is_written_as_the_same_bytes() {
    let position = game!(7六歩).end();
    let (mut psv, mut hcpe) = (
        Psv::new(&position, -5, None, None).unwrap().to_bytes(),
        Hcpe::new(&position, -5, None, None).unwrap().to_bytes(),
    );
    let mut moves = [0, 0];
    for number in 0..=u16::MAX {
        let ([low, high], result) = (number.to_le_bytes(), (number % 3) as u8);
        psv[34..].copy_from_slice(&[low, high, 0, 0, result.wrapping_sub(1), low]);
        hcpe[34..].copy_from_slice(&[low, high, result, low]);
        let read = (Psv::from_bytes(psv), Hcpe::from_bytes(hcpe));
        assert!(
            read.0.iter().all(|it| it.to_bytes() == psv)
                && read.1.iter().all(|it| it.to_bytes() == hcpe)
        );
        moves = [
            moves[0] + usize::from(read.0.is_ok_and(|it| it.mv.is_some())),
            moves[1] + usize::from(read.1.is_ok_and(|it| it.mv.is_some())),
        ];
    }
    assert_eq!(moves, [81 * 80 * 2 + 7 * 81; 2]);
}

#[test]
fn each_format_has_its_own_numbers_for_moves_and_winners() {
    let (position, mv, winner) = (game!(7六歩).end(), Some(mv!(G * 5五)), Some(Color::BLACK));
    let tail = |number: u16, rest: &[u8]| [&[7, 0], &number.to_le_bytes()[..], rest].concat();
    assert_eq!(
        Psv::new(&position, 7, mv, winner).unwrap().to_bytes()[32..],
        tail(1 << 14 | 7 << 7 | 40, &[2, 0, 255, 0])
    );
    assert_eq!(
        Hcpe::new(&position, 7, mv, winner).unwrap().to_bytes()[32..],
        tail(87 << 7 | 40, &[1, 0])
    );
}

#[test]
fn a_fault_in_a_file_has_its_records_number() {
    let sample = Psv::new(&Position::startpos(), 0, Some(mv!(7g7f)), None).unwrap();
    let mut writer = Writer::new(Vec::new());
    (0..4).for_each(|_| writer.write(&sample).unwrap());
    let mut bytes = writer.finish().unwrap();
    (bytes[40 + 38], bytes[80]) = (5, 255);
    bytes.push(0);
    // The first read of a chain gives only a part of a record.
    let stream = Reader::<Psv, _>::new(bytes[..7].chain(&bytes[7..])).with_positions();
    let results: Vec<_> = stream
        .map(|it| it.map_or_else(|it| it.to_string(), |it| (it.0 == sample).to_string()))
        .collect();
    assert_eq!(
        results,
        [
            "true",
            "record 2: 5 is not the number of a result",
            "record 3: Black's king is off the board or on the other king",
            "true",
            "record 5: the data ends inside this record, after 1 of its bytes"
        ]
    );

    assert_eq!(Slice::<Psv>::new(&bytes).unwrap_err().number(), 5);
    let slice = Slice::<Psv>::new(&bytes[..160]).unwrap();
    assert_eq!(
        [2, 3, 4, usize::MAX]
            .map(|it| slice.get_with_position(it).map(|it| it.err().map(|it| it.number()))),
        [Some(Some(3)), Some(None), None, None]
    );
}

#[test]
fn labels_and_legal_moves_correspond() {
    for position in random_positions(102, 200) {
        let mut expected = vec![None; POLICY_LABELS + 100];
        for mv in position.to_setup().legal_moves() {
            assert_eq!(expected[policy_label(mv, position.side_to_move())].replace(mv), None);
        }
        assert!(
            (0..expected.len()).map(|it| move_for_label(&position, it)).eq(expected),
            "{position:#?}"
        );
    }
    let direction = |mv: Move| {
        [policy_label(mv, Color::BLACK), policy_label(mv.inverse(), Color::WHITE)].map(|it| it / 81)
    };
    assert_eq!(
        [mv!(5e7c), mv!(5e6c), mv!(5e4c+), mv!(5e1e), mv!(G * 5五)].map(direction),
        [1, 8, 19, 4, 26].map(|it| [it; 2])
    );
}

#[test]
fn planes_agree_with_the_referee() {
    for position in random_positions(103, 100) {
        let setup =
            if position.side_to_move() == Color::BLACK { position } else { position.inverse() }
                .to_setup();
        let planes = input_planes(&position);
        for (color, planes) in Color::ALL.into_iter().zip(planes.chunks(31)) {
            let mut expected = [bb!(); 31];
            for (from, piece) in setup.pieces().filter(|it| it.1.color() == color) {
                let index = piece.piece_type().to_index() - 1;
                expected[index] |= from;
                for to in Square::ALL.into_iter().filter(|&to| setup.attacks(from, to)) {
                    expected[14 + index] |= to;
                    expected[(28..30).find(|&it| !expected[it].contains(to)).unwrap_or(30)] |= to;
                }
            }
            assert_eq!(planes, expected);
        }
        let mut values = vec![0.5_f32; INPUT_PLANES * 81];
        write_input_planes(&position, &mut values);
        assert!(
            planes
                .iter()
                .flat_map(|plane| Square::ALL.map(|it| f32::from(plane.contains(it))))
                .eq(values)
        );
    }
    let planes = input_planes(&pos! { 5 | k | a | G | b black: G 9P, white: B, turn: white });
    assert!(
        (62..119)
            .filter(|&it| planes[it] == Bitboard::ALL_SQUARES)
            .eq([86].into_iter().chain(90..98).chain([110, 118]))
    );
}
