//! Coordinates, pieces, hands and moves.

use std::{
    fmt::{Debug, Display},
    str::FromStr,
};

use shogi_core::{
    Color, File, Hand, Handicap, Move, ParseError, Piece, PieceType, Position, Rank, SQ_NONE,
    Square, SquareTable, mv, sq,
};

use crate::support::error_of;

#[test]
fn squares_are_numbered_file_by_file() {
    assert_eq!(
        [sq!(1一), sq!(1九), sq!(5五), sq!(5六), sq!(9九)].map(Square::raw),
        [0, 8, 40, 41, 80]
    );
    for (index, square) in Square::ALL.into_iter().enumerate() {
        assert_eq!(Square::from_index(index), Some(square));
        assert_eq!((square.file().to_index(), square.rank().to_index()), (index / 9, index % 9));
        assert_eq!(Square::new(square.file(), square.rank()), square);
        for text in [format!("{square}"), format!("{square:#}"), format!("{square:?}")] {
            assert_eq!(text.parse(), Ok(square));
        }
    }
    assert_eq!([81, 256, usize::MAX].map(Square::from_index), [None; 3]);
}

#[test]
fn flips_and_relative_ranks() {
    assert_eq!(sq!(7七).inverse(), sq!(3三));
    assert_eq!(sq!(7七).horizontal_flip(), sq!(3七));
    assert_eq!(Rank::RANK_7.relative(Color::BLACK), Rank::RANK_7);
    assert_eq!(Rank::RANK_7.relative(Color::WHITE), Rank::RANK_3);
    assert_eq!((Color::BLACK.flip(), !Color::WHITE), (Color::WHITE, Color::BLACK));
    assert_eq!(
        (sq!(1一).offset(-1, 0), sq!(1九).offset(0, 1), sq!(1一).offset(8, 8)),
        (None, None, Some(sq!(9九)))
    );
}

#[test]
fn values_are_small() {
    assert_eq!(
        [size_of::<Option<Square>>(), size_of::<Option<Piece>>(), size_of::<File>()],
        [1; 3]
    );
    assert_eq!(size_of::<Option<Move>>(), 2);
    assert!(size_of::<Position>() <= 320);
}

#[test]
fn the_sentinel_has_the_last_slot() {
    let mut table = SquareTable::new([0; Square::COUNT_WITH_NONE]);
    table[SQ_NONE] = 1;
    table[Some(sq!(9九))] = 2;
    assert_eq!(table.as_array()[79..], [0, 2, 1]);
    assert_eq!(*table.get_valid(sq!(9九)), 2);
}

#[test]
fn promotion_and_back() {
    let promoted: Vec<_> = PieceType::ALL.into_iter().filter_map(PieceType::promoted).collect();
    assert_eq!(promoted, PieceType::ALL[8..]);
    assert_eq!(
        PieceType::ALL.map(|it| it.unpromoted().raw()),
        [1, 2, 3, 4, 5, 6, 7, 8, 1, 2, 3, 4, 5, 6]
    );
    assert_eq!(Piece::new(Color::WHITE, PieceType::HORSE).to_string(), "+b");
}

#[test]
fn a_hand_dominates_only_with_as_many_of_every_type() {
    let hand = |pawns, rooks| {
        Hand::EMPTY.with(PieceType::PAWN, pawns).unwrap().with(PieceType::ROOK, rooks).unwrap()
    };
    assert!(hand(18, 1).dominates(hand(18, 1)) && hand(2, 1).dominates(hand(1, 0)));
    assert!(!hand(18, 0).dominates(hand(0, 1)) && !hand(0, 2).dominates(hand(1, 0)));
    assert_eq!(
        (hand(3, 0).count(PieceType::PRO_PAWN), hand(127, 0).with(PieceType::PAWN, 1)),
        (0, None)
    );
    assert_eq!(Hand::EMPTY.with(PieceType::KING, 1), None);
}

#[test]
fn every_raw_move_survives_text() {
    let moves: Vec<_> = (0..=u16::MAX).filter_map(Move::from_raw).collect();
    assert_eq!(moves.len(), 81 * 80 * 2 + 7 * 81);
    for mv in moves {
        assert_eq!((mv.to_string().parse(), format!("{mv:?}").parse()), (Ok(mv), Ok(mv)));
        assert_ne!(mv.from().is_some(), mv.dropped().is_some());
    }
    assert_eq!((mv!(8h2b+).inverse(), mv!(P * 7七).horizontal_flip()), (mv!(2b8h+), mv!(P * 3七)));
}

#[test]
fn squares_off_the_board_are_refused() {
    for text in ["05", "50", "510", "10一", "5十", "5j"] {
        assert!(error_of::<Square>(text).contains("off the board"), "{text}");
    }
}

#[test]
fn serde_uses_the_usual_text() {
    let values = (sq!(7七), mv!(8h2b+), shogi_core::bb!(1一, 5五), Position::startpos());
    let json = serde_json::to_string(&values).unwrap();
    assert_eq!(json, format!(r#"["7g","8h2b+","1a, 5e","{}"]"#, Position::startpos()));
    assert_eq!(serde_json::from_reader(json.as_bytes()).ok(), Some(values));
    let error = serde_json::from_str::<Position>(r#""P8/9/9/9/9/9/9/9/9 b - 1""#).unwrap_err();
    assert!(error.to_string().contains("could never move"));
}

#[test]
fn small_types_have_text_serde_and_a_width() {
    fn check<T>(values: impl IntoIterator<Item = T>)
    where
        T: Display
            + Debug
            + PartialEq
            + FromStr<Err = ParseError>
            + serde::Serialize
            + serde::de::DeserializeOwned,
    {
        for value in values {
            let text = value.to_string();
            assert_eq!(text.parse().as_ref(), Ok(&value));
            assert_eq!(format!("{value:*>20}|{value:20}"), format!("{text:*>20}|{text:20}"));
            assert_eq!(serde_json::to_value(&value).unwrap(), text);
            assert_eq!(serde_json::from_value::<T>(text.into()).unwrap(), value);
        }
    }
    check(Color::ALL);
    check(Piece::ALL);
    check(PieceType::ALL);
    check(Square::ALL);
    check(Handicap::all());
    check([mv!(8h2b+), mv!(P * 5五)]);
    check([Hand::EMPTY, "R 2G 18P".parse().unwrap()]);
    assert_eq!(format!("{:>2}{:>2}{:>#3}", File::FILE_7, Rank::RANK_7, sq!(7七)), " 7 g 7七");
}

#[test]
fn unwrapping_an_error_shows_its_message() {
    let error = "5j".parse::<Square>().unwrap_err();
    assert!(format!("{error:?}").contains(&error.to_string()));
}
