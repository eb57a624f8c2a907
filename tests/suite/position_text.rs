//! Positions in every notation, clean and as people write them.

use shogi_core::{
    Color, ErrorKind, Handicap, IllegalPosition, Piece, PieceType, Position, Setup, pos, sq,
};

use crate::support::{as_people_save_it, error_of, random_positions};

const SAMPLE: Position = pos! {
       9  8  7  6  5  4  3  2  1
    |  l  .  .  .  .  .  .  .  k | 一
    |  .  .  .  .  .  . +R  .  . | 二
    |  .  .  .  .  .  .  .  .  . | 三
    |  .  .  .  .  .  .  .  .  . | 四
    |  .  .  .  . +s  .  .  .  . | 五
    |  .  .  .  .  .  .  .  .  . | 六
    |  .  .  .  .  .  .  .  .  . | 七
    |  .  .  .  .  .  .  .  .  . | 八
    |  .  K  .  .  .  .  .  .  . | 九
    black: R 2G, white: B 18P, turn: white
};

const SFEN: &str = "l7k/6+R2/9/9/4+s4/9/9/9/1K7 w R2Gb18p 1\n";

const BOD: &str = "\
後手の持駒：角　歩十八
  ９ ８ ７ ６ ５ ４ ３ ２ １
+---------------------------+
|v香 ・ ・ ・ ・ ・ ・ ・v玉|一
| ・ ・ ・ ・ ・ ・ 龍 ・ ・|二
| ・ ・ ・ ・ ・ ・ ・ ・ ・|三
| ・ ・ ・ ・ ・ ・ ・ ・ ・|四
| ・ ・ ・ ・v全 ・ ・ ・ ・|五
| ・ ・ ・ ・ ・ ・ ・ ・ ・|六
| ・ ・ ・ ・ ・ ・ ・ ・ ・|七
| ・ ・ ・ ・ ・ ・ ・ ・ ・|八
| ・ 玉 ・ ・ ・ ・ ・ ・ ・|九
+---------------------------+
先手の持駒：飛　金二
後手番
";

fn csa() -> String {
    SAMPLE.csa().to_string()
}

#[track_caller]
fn assert_same(text: &str) {
    assert_eq!(text.parse(), Ok(SAMPLE), "{text}");
}

/// Asserts that each replacement changes the text but not the position.
#[track_caller]
fn assert_variations(clean: &str, replacements: &[(&str, &str)]) {
    for (from, to) in replacements {
        assert!(clean.contains(from), "{from}");
        assert_same(&clean.replace(from, to));
    }
}

fn without_lines(text: &str, drop: impl Fn(&str) -> bool) -> String {
    text.lines().filter(|line| !drop(line)).map(|line| format!("{line}\n")).collect()
}

#[test]
fn what_is_written() {
    assert_eq!(SAMPLE.to_string(), SFEN.trim());
    assert_eq!(SAMPLE.bod().to_string(), BOD);
    assert!(csa().starts_with("P1-KY *  *  *  *  *  *  * -OU\nP2 *  *  *  *  *  * +RY *  * \n"));
    assert!(csa().ends_with(&format!("P+00HI00KI00KI\nP-00KA{}\n-\n", "00FU".repeat(18))));
}

pub fn check_round_trips(position: &Position) {
    for text in [
        position.to_string(),
        position.bod().to_string(),
        format!("{position:?}"),
        format!("{position:#?}"),
    ] {
        assert_eq!(text.parse(), Ok(position.to_setup()), "{text}");
    }
    assert_eq!(position.csa().to_string().parse(), Ok(*position));
}

#[test]
fn random_positions_round_trip() {
    random_positions(30, 400).iter().for_each(check_round_trips);
}

#[test]
fn every_notation_as_people_save_it() {
    for clean in [SFEN, BOD, &csa(), &format!("{SAMPLE:#?}\n")] {
        as_people_save_it(clean).iter().for_each(|text| assert_same(text));
    }
}

#[test]
fn sfen_variations() {
    let hands = ["18pb2GR", "1R2G1b18p", "GRG9pb9p"].map(|it| ("R2Gb18p", it));
    assert_variations(SFEN, &hands);
    assert_variations(
        SFEN,
        &[
            (" 1\n", ""),
            (" 1\n", " 0"),
            (" 1\n", " 1 moves"),
            ("l7k", "sfen l7k"),
            ("l7k", "position sfen l7k"),
        ],
    );
    assert_eq!(
        ["startpos", "position startpos"].map(Position::from_sfen),
        [Ok(Position::startpos()), Ok(Position::startpos())]
    );
    // These start as CSA statements do.
    for sfen in
        ["N+P7/9/9/9/9/9/9/9/9 b - 1", "P1p6/9/9/9/9/9/9/9/9 b - 1", "P+p7/9/9/9/9/9/9/9/9 b - 1"]
    {
        assert_eq!(sfen.parse::<Setup>().unwrap().to_string(), sfen);
    }
}

#[test]
fn bod_variations() {
    assert_variations(
        BOD,
        &[("玉", "王"), ("龍", "竜"), ("後手", "上手"), ("先手", "下手"), ("：", ":")],
    );
    assert_variations(
        BOD,
        &["飛 金二", "飛金二", "金二　飛　", "金2 飛", "金２飛", "金飛金"]
            .map(|it| ("飛　金二", it)),
    );
    assert_variations(BOD, &[("歩十八", "歩十　歩八"), ("歩十八", "歩18"), ("v全", "v成銀")]);
    for line in [
        "手合割：平手",
        "手合割：その他",
        "手合割：詰将棋",
        "手合割：二枚落ち",
        "先手：甲\n後手：乙",
        "盤面反転",
        "盤面回転",
    ] {
        assert_same(&format!("{line}\n{BOD}"));
        assert_same(&format!("{BOD}{line}"));
    }
    let no_ruler = without_lines(BOD, |line| line.contains('９'));
    let no_frame = without_lines(BOD, |line| line.starts_with('+')).replace('|', "");
    let nothing = without_lines(&no_frame, |line| line.contains('９'))
        .replace(['一', '三', '四', '五', '六', '七', '九'], "");
    [no_ruler, no_frame, nothing].iter().for_each(|text| assert_same(text));
}

#[test]
fn other_words_for_hands_and_turns_are_read_or_refused_but_never_dropped() {
    let hands =
        ["先手持駒", "持駒", "持ち駒", "攻方持駒", "攻方の持駒"].map(|it| ("先手の持駒", it));
    assert_variations(BOD, &hands);
    assert_variations(
        BOD,
        &[("後手の持駒", "玉方の持駒"), ("後手番", "手番：後手"), ("後手番", "手数＝0 後手番")],
    );
    assert_eq!("手合：二枚落ち".parse(), Ok(Position::from(Handicap::TwoPieces)));
    let rest = BOD.replace("角　歩十八", "残り全部").parse::<Position>().unwrap();
    assert_eq!(rest.hand(Color::WHITE).to_string(), "2B 2G 3S 4N 3L 18P");
    for text in [BOD.replace("先手の持駒", "私の持駒"), BOD.replace("後手番", "次の手番：後手")]
    {
        assert!(error_of::<Position>(&text).contains("no part of a position"));
    }
}

#[test]
fn only_a_turn_line_decides_the_turn_of_a_diagram() {
    let turn = |line| {
        BOD.replace("後手番", line)
            .replace("後手", "上手")
            .parse::<Position>()
            .unwrap()
            .side_to_move()
    };
    assert_eq!(
        ["", "先手番", "下手番", "手合割：香落ち", "上手番"].map(turn),
        [Color::BLACK, Color::BLACK, Color::BLACK, Color::BLACK, Color::WHITE]
    );
}

#[test]
fn bod_hands_may_be_empty_and_moves_played_give_the_number() {
    for empty in ["なし", ""] {
        assert!(
            BOD.replace("飛　金二", empty)
                .parse::<Position>()
                .unwrap()
                .hand(Color::BLACK)
                .is_empty()
        );
    }
    let numbered = BOD.replace("後手番", "手数＝171  ▲３二龍  まで\n後手番");
    assert_eq!(numbered.parse::<Position>().unwrap().move_number(), 172);
}

#[test]
fn csa_variations() {
    let clean = csa();
    assert_variations(
        &clean,
        &[
            ("  ", " "),
            ("\n", ","),
            ("P+00HI", "P+\nP+00HI\nP+"),
            ("P1", "' 図\nV3.0\nN+a,b\n$EVENT:x\nP1"),
        ],
    );
    assert_same(&format!("P-91KY11OU55NG00KA{}\nP+32RY89OU00HI00KI00KI\n-", "00FU".repeat(18)));
    assert_eq!("PI82HI22KA\n-".parse(), Ok(Position::from(Handicap::TwoPieces)));
    assert_eq!("P+\nP-\n$EVENT:Open,V2\nPI\n+\n/".parse(), Ok(Position::startpos()));
    assert_eq!("PI\nP-00AL\n+".parse(), Ok(Position::startpos()));
    assert_eq!("P-00AL\nP+00KI\nP-51OU\n+".parse(), Ok(pos! { 5 | k | a black: G, white: rest }));
}

#[test]
fn named_handicaps() {
    let back_ranks = [
        ("香落ち", "lnsgkgsn1/1r5b1"),
        ("右香落ち", "1nsgkgsnl/1r5b1"),
        ("角落ち", "lnsgkgsnl/1r7"),
        ("飛車落ち", "lnsgkgsnl/7b1"),
        ("飛香落ち", "lnsgkgsn1/7b1"),
        ("二枚落ち", "lnsgkgsnl/9"),
        ("三枚落ち", "lnsgkgsn1/9"),
        ("四枚落ち", "1nsgkgsn1/9"),
        ("五枚落ち", "2sgkgsn1/9"),
        ("左五枚落ち", "1nsgkgs2/9"),
        ("六枚落ち", "2sgkgs2/9"),
        ("左七枚落ち", "2sgkg3/9"),
        ("右七枚落ち", "3gkgs2/9"),
        ("八枚落ち", "3gkg3/9"),
        ("十枚落ち", "4k4/9"),
    ];
    for (name, ranks) in back_ranks {
        for text in [name.to_owned(), format!("手合割：{name}　")] {
            let sfen = text.parse::<Position>().unwrap().to_string();
            assert_eq!(sfen, format!("{ranks}/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"));
        }
    }
}

#[test]
fn errors_give_line_column_and_cause() {
    let cases = [
        (SFEN.replace("l7k", "l6k"), "line 1, column 1: rank 一 has 8 squares, expected 9"),
        (SFEN.replace("1K7", "1K8"), "line 1, column 25: rank 九 has 10 squares, expected 9"),
        (SFEN.replace("9/9/9/", "9/9/"), "line 1, column 1: the board has 8 ranks, expected 9"),
        (SFEN.replace("1K7", "1K7/9"), "line 1, column 1: the board has 10 ranks, expected 9"),
        (
            SFEN.replace("R2G", "+P"),
            "line 1, column 31: a tokin cannot be in hand or dropped; when captured it is a pawn again",
        ),
        (
            SFEN.replace("R2Gb18p ", ""),
            "line 1, column 32: expected pieces in hand such as `R2Pb`, or `-` for none, found nothing",
        ),
        (SFEN.replace("+s", "+g"), "line 1, column 16: a gold cannot be promoted"),
        (SFEN.replace(" w ", " x "), "line 1, column 29: expected the turn, `b` or `w`, found `x`"),
        (SFEN.replace("R2G", "K"), "line 1, column 31: a king cannot be in hand or dropped"),
        (
            SFEN.replace("R2G", "2R"),
            "line 1, column 31: 3 rooks on the board and in hand, but a set has 2",
        ),
        (SFEN.replace("18p", "999p"), "line 1, column 35: this is far more pieces than a set has"),
        (
            BOD.replace("v全", "v犬"),
            "line 8, column 10: expected a piece such as `歩` or `v歩`, or `・` at 5五, found `v`",
        ),
        (BOD.replace("v香 ・", "v香"), "line 4, column 1: rank 一 has 8 squares, expected 9"),
        (BOD.replace("v香", " 香"), "line 4, column 3: Black's lance on 9一 could never move"),
        (
            without_lines(BOD, |line| line.ends_with('九')),
            "line 11, column 1: the board has 8 ranks, expected 9",
        ),
        (
            BOD.replace("金二", "金二　犬"),
            "line 14, column 12: expected pieces such as `飛　歩二`, or `なし`, found `犬`",
        ),
        (csa().replace("-KY *", "-KY"), "line 1, column 1: rank 一 has 8 squares, expected 9"),
        ("PI82KA\n-".into(), "line 1, column 3: the start position has no such piece to remove"),
        (
            "PI".into(),
            "line 1, column 3: expected a line of `+` or `-` for the turn, found nothing",
        ),
    ];
    for (text, message) in cases {
        assert_eq!(error_of::<Position>(&text), message);
    }
    assert!(
        error_of::<Position>(&BOD.replace('v', "^")).contains("`^` marks White in some programs")
    );
}

#[test]
fn nothing_unreadable_becomes_the_start_position() {
    for text in [
        "",
        "hello",
        "note: hello",
        "手合割：その他",
        "手合割：百枚落ち",
        "先手の持駒：金\n手合割：平手",
        "V2.2\n+",
        "3 apples",
    ] {
        assert!(text.parse::<Position>().is_err(), "{text}");
    }
}

#[test]
fn text_with_moves_is_a_record() {
    for text in ["startpos moves 7g7f", "PI\n+\n+7776FU", "手合割：平手\n1 ７六歩(77)", "▲７六歩"]
    {
        assert_eq!(*text.parse::<Position>().unwrap_err().kind(), ErrorKind::HasMoves, "{text}");
    }
}

#[test]
fn a_broken_rule_is_the_same_typed_error_from_text_and_from_a_setup() {
    let (color, squares) = (Color::BLACK, [sq!(5三), sq!(5四)]);
    let cases = [
        ("5 |P|c |P|d", IllegalPosition::Nifu { color, squares }),
        ("5 |K|c |K|d", IllegalPosition::TwoKings { color, squares }),
        ("5 |n|h", IllegalPosition::DeadPiece { piece: Piece::WHITE_KNIGHT, square: sq!(5八) }),
        (
            "5 |+B|a white: 2B",
            IllegalPosition::TooManyPieces { piece_type: PieceType::BISHOP, count: 3 },
        ),
        (
            "5 |k|c |P|d",
            IllegalPosition::OpponentInCheck { color: !color, king: sq!(5三), checker: sq!(5四) },
        ),
    ];
    for (text, reason) in cases {
        assert_eq!(
            *text.parse::<Position>().unwrap_err().kind(),
            ErrorKind::IllegalPosition(reason)
        );
        assert_eq!(Position::try_from(text.parse::<Setup>().unwrap()), Err(reason));
    }
}

#[test]
fn a_quote_puts_carets_under_the_fault() {
    let text = BOD.replace("v香", " 香");
    let quote = text.parse::<Position>().unwrap_err().quote(&text).to_string();
    assert_eq!(quote, "| 香 ・ ・ ・ ・ ・ ・ ・v玉|一\n  ^^");
}
