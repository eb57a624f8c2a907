//! Values that users store. If one of these changes, their files and tables no longer open.

use std::hash::BuildHasher;

use shogi_core::{Color, Ending, Piece, PieceType, Position, Record, bb, mv, pos};

#[test]
fn raw_moves() {
    assert_eq!(
        [mv!(7g7f), mv!(8h2b+), mv!(P * 5五), mv!(G * 9九)].map(|mv| mv.raw()),
        [7739, 41_738, 16_552, 17_360]
    );
    assert_eq!(
        [PieceType::BISHOP, PieceType::GOLD, PieceType::DRAGON].map(PieceType::raw),
        [5, 7, 14]
    );
    assert_eq!([Piece::BLACK_KING, Piece::WHITE_PAWN].map(Piece::raw), [8, 17]);
}

#[test]
fn packed_bits() {
    assert_eq!(
        bb!(1一, 5五, 7九, 8一, 9九).packed_bits(),
        1 | 1 << 40 | 1 << 62 | 1 << 63 | 1 << 80
    );
}

#[test]
fn keys() {
    let matsuri = pos!("l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1");
    assert_eq!(Position::startpos().key(), 9_048_585_552_367_484_230);
    assert_eq!(
        (matsuri.key(), matsuri.board_key()),
        (4_776_170_841_313_319_712, 17_418_228_301_336_385_220)
    );
}

#[test]
fn the_board_key_sees_the_turn_but_not_the_hands_and_equality_ignores_the_move_number() {
    let [bare, rich, waiting, later] = [
        pos! { 5 | k | a },
        pos! { 5 | k | a black: G },
        pos! { 5 | k | a turn: white },
        pos! { 5 | k | a move: 9 },
    ];
    assert!(bare.board_key() == rich.board_key() && bare.key() != rich.key() && bare != rich);
    assert_ne!(bare.board_key(), waiting.board_key());
    assert_eq!((bare, bare.key()), (later, later.key()));
    let hasher = std::hash::RandomState::new();
    let [bare, rich, waiting, later] = [bare, rich, waiting, later].map(|it| hasher.hash_one(it));
    assert!(bare == later && bare != rich && bare != waiting);
}

#[test]
fn records_as_format_version_1_wrote_them() {
    let csa = "'CSA encoding=UTF-8\nV2.2\nN+甲\n$備考:一\nPI\n+\n+7776FU\n-3335FU\n%ILLEGAL_MOVE\n";
    let kif = "#KIF version=2.0 encoding=UTF-8\n先手：甲\n備考：一\n# 手合割：香落ち\n手合割：平手\n\
               手数----指手---------消費時間--\n   1 ７六歩(77)\n   2 ３五歩(33)\n   3 反則勝ち\n";
    for record in [csa, kif].map(|text| text.parse::<Record>().unwrap()) {
        assert_eq!((record.game().moves(), record.headers().count()), (&[mv!(7g7f)][..], 2));
        assert_eq!((record.player(Color::BLACK), record.header("備考")), (Some("甲"), Some("一")));
        assert_eq!(record.ending(), Some(Ending::Foul { by: Color::WHITE }));
        assert_eq!(record.foul().unwrap().attempted(), Some(mv!(3c3e)));
    }
}
