//! Every form that the macros take, as real calls: rustc's lexer is part of what is tested.

use shogi_core::{
    Bitboard, Color, Handicap, Move, PieceType, Position, Square, SquareTable, assert_bb_eq, bb,
    mv, pattern, pos, sq, steps,
};

#[test]
fn spellings_of_a_square() {
    assert_eq!(
        [sq!(5五), sq!(55), sq!(5 5), sq!("5e"), sq!("５五"), sq!(r"5五")],
        [Square::SQ_55; 6]
    );
    assert_eq!([sq!(7g), sq!(1b), sq!(2f)], [Square::SQ_77, Square::SQ_12, Square::SQ_26]);
}

#[test]
fn lists() {
    let set = |squares: &[Square]| squares.iter().copied().collect::<Bitboard>();
    assert_bb_eq!(
        bb!(5五, sq!(7g), 98, "5e", sq!("4e"),),
        set(&[sq!(5五), sq!(7七), sq!(9八), sq!(4五)])
    );
    assert_bb_eq!(bb!(2二..=4四), set(&[sq!(2二), sq!(3三), sq!(4四)]));
    assert_bb_eq!(bb!(31..=13), set(&[sq!(3一), sq!(2二), sq!(1三)]));
    assert_bb_eq!(bb!(1段..=3段), bb!(一段, 二段, 三段));
    assert_eq!([bb!(1筋..=9筋), bb!(""), bb!("1筋, 1段")].map(Bitboard::count), [81, 0, 17]);
}

#[test]
fn diagrams() {
    let bare = bb! {
        . . . . . . . . X
        . . . . . . . X .
        . . . . * . . . .
        .........
        .........
        .........
        .........
        .........
        XX.......
    };
    let labelled = bb! {
        9 8 7 6 5 4 3 2 1
        . . . . . . . . X  a
        . . . . . . . X .  b
        . . . . . . . . .  c
        . . . . . . . . .  d
        . . . . . . . . .  e
        . . . . . . . . .  f
        . . . . . . . . .  g
        . . . . . . . . .  h
        X X . . . . . . .  i
    };
    let parts = bb! {
        2 1
        . X 一
        X . 二
    } | bb!("９８ |XX|九");
    assert_eq!([bare, labelled, parts], [bb!(1一, 2二, 9九, 8九); 3]);
}

#[test]
fn constants_statics_and_match_patterns() {
    const EDGES: Bitboard = bb!(1筋, 9筋, 1段, 9段);
    static CENTRE: Square = sq!(5五);
    static FAR: SquareTable<Bitboard, 81> = steps! {
        X . . . .
        . . . . .
        . . * . .
        . . . . .
        . . . X .
    };
    let name = |it: (Square, Bitboard, Move)| match it {
        (sq!(5五), bb!(), _) => "empty",
        (sq!(5五), bb!(1筋, 9筋, 1段, 9段), mv!(7g7f) | mv!(G * 5二)) => "edges",
        _ => "other",
    };
    assert_eq!(
        [
            name((CENTRE, bb!(), mv!(1a1b))),
            name((CENTRE, EDGES, mv!(5二金打))),
            name((CENTRE, EDGES, mv!(1a1b)))
        ],
        ["empty", "edges", "other"]
    );
    assert_eq!([FAR[CENTRE], FAR[sq!(1三)], FAR[sq!(9八)]], [bb!(7三, 4七), bb!(3一), bb!()]);
}

#[test]
fn inside_a_users_macro() {
    macro_rules! three_ways {
        ($tree:tt, $literal:literal, $expr:expr) => {
            [bb!($tree), bb!($literal), bb!($expr)]
        };
    }
    macro_rules! nine_times {
        ($($cell:tt)*) => { bb! {
            $($cell)* $($cell)* $($cell)* $($cell)* $($cell)* $($cell)* $($cell)* $($cell)* $($cell)*
        } };
    }
    macro_rules! with_cell {
        ($cell:tt) => {
            steps! {
                . $cell .
                . *     .
                . .     .
            }
        };
    }
    assert_eq!(three_ways!(5五, "5e", sq!(55)), [bb!(5五); 3]);
    assert_bb_eq!(bb!((sq!(55)), (1一)..=(1二)), bb!(5五, 1一, 1二));
    assert_bb_eq!(nine_times!(X . . . . . . . .), bb!(9筋));
    assert_bb_eq!(with_cell!(X)[sq!(5五)], bb!(5四));
}

#[test]
fn spellings_of_a_move() {
    assert_eq!(
        [mv!(1e1d), mv!(1五1四), mv!(1514), mv!(1四歩(15)), mv!("1e1d")].map(|it| it.to_string()),
        ["1e1d"; 5]
    );
    assert_eq!(
        [mv!(G * 5二), mv!(G * 5b), mv!(5二金打), mv!("▲５二金打"), mv!(+0052KI)]
            .map(|it| it.to_string()),
        ["G*5b"; 5]
    );
    assert_eq!(mv!(2二角成(88)), mv!(8h2b+));
}

#[test]
fn positions_in_letters_kanji_and_strings() {
    let letters = pos! {
           3  2 1
        | +r  . k | a
        |  . +S . | b
        black: g 2P, white: B 10p, turn: white, move: 57
    };
    let kanji = pos! {
           3   2   1
        | v龍  .  v玉 | 一
        |  .  成銀 .  | 二
        move: 57 turn: white white: 角 歩十 black: 金 歩2
    };
    assert_eq!(
        [letters, kanji].map(|it| it.to_string()),
        ["6+r1k/7+S1/9/9/9/9/9/9/9 w G2Pb10p 57"; 2]
    );
    assert_eq!(
        [pos!(startpos), pos!("平手"), pos!("PI\n+"), Handicap::Even.into()],
        [Position::startpos(); 4]
    );
    assert_eq!(pos!(二枚落ち), Position::from(Handicap::TwoPieces));
    assert_eq!(pos!(6+r1k/7+S1/9/9/9/9/9/9/9 w G2Pb10p 57), letters);
}

#[test]
fn rest_is_every_unused_piece_but_kings() {
    let position = pos! {
           5
        | +P | 五
        white: rest, black: R 2P
    };
    assert_eq!(position.hand(Color::WHITE).to_string(), "R 2B 4G 4S 4N 4L 15P");
    assert_eq!(position.hand(Color::WHITE).count(PieceType::KING), 0);
}

/// Asserts that a macro call is, token for token, what `{:#?}` prints for its value.
macro_rules! assert_pastes_back {
    ($($call:tt)*) => {
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        assert_eq!(squeezed(&format!("{:#?}", $($call)*)), squeezed(stringify!($($call)*)));
    };
}

#[test]
fn debug_output_is_source() {
    assert_pastes_back!(sq!(5五));
    assert_pastes_back!(mv!(P * 5五));
    assert_pastes_back!(bb! {
          9 8 7 6 5 4 3 2 1
        | X . . . . . . . . | 一
        | . . . . . . . . . | 二
        | . . . . . . . . . | 三
        | . . . . . . . . . | 四
        | . . . . . . . . . | 五
        | . . . . . . . . . | 六
        | . . . . . . . . . | 七
        | . . . . . . . . . | 八
        | . . . . . . . X . | 九
    });
    assert_pastes_back!(pos! {
           9  8  7  6  5  4  3  2  1
        |  .  .  .  .  k  .  .  .  . | 一
        |  .  .  .  .  .  .  .  .  . | 二
        |  .  .  .  . +P  .  .  .  . | 三
        |  .  .  .  .  .  .  .  .  . | 四
        |  .  .  .  .  .  .  .  .  . | 五
        |  .  .  .  .  .  .  .  .  . | 六
        |  .  .  .  .  .  .  .  .  . | 七
        |  .  .  .  .  .  .  .  .  . | 八
        | +b  .  .  .  .  .  .  .  . | 九
        black: G 2P, white: 2R B, turn: white, move: 8
    });
    assert_pastes_back!(pattern! {
               3     2  1
        | [S G] !P  A | a
        |     ?  . +p | b
        black: 2P,
    });
}

#[test]
fn positions_as_people_type_them() {
    let expected = pos! { 5 | k | a black: G S 2P, white: rest, turn: white };
    let typed = [
        pos! { 5 | k | a 先手: 金 銀 歩二, 後手: 残り全部, 手番: 後手 },
        pos! { 5 | k | a sente: G, S, 2P, gote: rest, turn: gote },
        pos! { 5 | k | 1 black: G S P2, white: rest, turn: white },
        pos! {
            white: rest
              5
            | k | 一
            black: G S 2P, turn: white
        },
    ];
    assert_eq!(typed, [expected; 4]);
    assert_eq!(mv!(金 * 5二), mv!(G * 5b));
}

#[test]
fn a_pattern_may_ask_for_the_turn_or_a_lack_and_needs_no_board() {
    let short_of_pawns = pattern! { black: G !2P, turn: black };
    let positions = [
        pos! { 5 | k | a black: G P },
        pos! { 5 | k | a black: G 2P },
        pos! { 5 | k | a black: G, turn: white },
    ];
    assert_eq!(positions.map(|it| short_of_pawns.matches(&it)), [true, false, false]);
    assert_eq!(
        positions.map(|it| short_of_pawns.inverse().matches(&it.inverse())),
        [true, false, false]
    );
    assert_eq!(format!("{short_of_pawns:?}").parse(), Ok(short_of_pawns));
}
