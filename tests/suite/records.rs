//! Whole games in every notation.

use fastrand::Rng;
use shogi_core::{
    Color, Ending, ErrorKind, Game, Handicap, IllegalMove, MoveStyle, Position, Record, mv,
};

use crate::{
    position_text,
    support::{as_people_save_it, error_of, random_game, random_position},
};

pub const USI: &str = "position startpos moves 7g7f 3c3d 8h2b 3a2b B*4e 2b3c 4e6c+ resign\n";

const KIF: &str = "\
先手：甲
後手：乙
手合割：平手
手数----指手---------消費時間--
   1 ７六歩(77)   ( 0:01/00:00:01)
   2 ３四歩(33)   ( 0:01/00:00:01)
   3 ２二角(88)   ( 0:01/00:00:02)
   4 同　銀(31)   ( 0:01/00:00:02)
   5 ４五角打     ( 0:01/00:00:03)
   6 ３三銀(22)   ( 0:01/00:00:03)
   7 ６三角成(45) ( 0:01/00:00:04)
   8 投了         ( 0:01/00:00:04)
まで7手で先手の勝ち
";

const KI2: &str = "\
先手：甲
▲７六歩 △３四歩 ▲２二角不成 △同　銀
▲４五角 △３三銀 ▲６三角成
まで7手で先手の勝ち
";

const CSA: &str = "\
V2.2
N+甲
N-乙
PI
+
+7776FU
T1
-3334FU
+8822KA
-3122GI
+0045KA
-2233GI
+4563UM
%TORYO
";

#[track_caller]
pub fn read(text: &str) -> Record {
    text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[track_caller]
fn assert_same_game(text: &str) {
    let record = read(text);
    assert_eq!(format!("{} resign\n", record.game()), USI, "{text}");
    assert_eq!(record.ending(), Some(Ending::Resignation), "{text}");
}

#[track_caller]
fn assert_variations(clean: &str, replacements: &[(&str, &str)]) {
    for (from, to) in replacements {
        assert!(clean.contains(from), "{from}");
        assert_same_game(&clean.replace(from, to));
    }
}

pub fn check_round_trips(game: &Game) {
    let record = Record::new(game.clone());
    let printed: String =
        game.format_moves(MoveStyle::Printed).map(|mv| format!("{mv} ")).collect();
    for text in [
        record.kif().to_string(),
        record.csa().to_string(),
        format!("{}{printed}", game.start().bod()),
    ] {
        assert_eq!(read(&text), record, "{text}");
    }
    assert_eq!(
        read(&record.kif().to_string()).game().position().move_number(),
        game.position().move_number()
    );
    for (position, &mv) in game.positions().iter().zip(game.moves()) {
        position_text::check_round_trips(position);
        for style in [MoveStyle::Usi, MoveStyle::Csa, MoveStyle::Kif, MoveStyle::Printed] {
            assert_eq!(
                position.parse_move(&position.format_move(mv, style).unwrap().to_string()),
                Ok(mv)
            );
        }
    }
}

#[test]
fn random_games_survive_every_notation() {
    let mut rng = Rng::with_seed(40);
    let mut starts: Vec<_> = Handicap::all().map(Position::from).collect();
    starts.extend((0..60).map(|_| random_position(&mut rng)));
    starts.into_iter().for_each(|start| check_round_trips(&random_game(&mut rng, start, 80)));
}

#[test]
fn every_notation_as_people_save_it() {
    for clean in [USI, KIF, KI2, CSA] {
        assert_same_game(clean);
        as_people_save_it(clean).iter().for_each(|text| assert_same_game(text));
    }
}

#[test]
fn kif_variations() {
    assert_variations(
        KIF,
        &[
            ("同　銀", "同銀"),
            ("角(88)", "角不成(88)"),
            ("角打", "角打(00)"),
            ("７六", "7六"),
            ("７六", "76"),
        ],
    );
    assert_variations(
        KIF,
        &[("1 ７", "1 ▲７"), ("2 ３", "2 ☖３"), ("8 投了", "8 △投了"), ("手合割：平手\n", "")],
    );
    assert_variations(
        KIF,
        &["", "(00:01 / 00:00:01)", "( 0:01/)", "( 0:01/00:00:01)+", "+", "0:01"]
            .map(|it| ("( 0:01/00:00:01)", it)),
    );
    assert_variations(
        KIF,
        &[("手数----指手---------消費時間--\n", ""), ("   4", "# 1\n*２六歩：も有力\n&栞\n   4")],
    );
    assert_variations(KI2, &[(" ", ""), ("▲", "☗"), ("△", "☖"), ("４五角", "４五角打")]);
}

#[test]
fn kif_numbering_may_start_above_1_and_the_diagram_gives_the_last_move() {
    let start = read("startpos moves 7g7f 3c3d 8h2b+").game().position().bod().to_string();
    let game = read(&format!("{}4 ２二銀(31)", start.replace("手数＝3\n", ""))).into_game();
    assert_eq!((game.start().move_number(), game.moves()), (4, &[mv!(3a2b)][..]));
    assert_eq!(
        read(&format!("{}△同銀", start.replace("手数＝3", "手数＝3  ▲２二角成  まで"))).into_game(),
        game
    );
}

#[test]
fn csa_variations() {
    assert_variations(
        CSA,
        &[
            ("V2.2\n", ""),
            ("V2.2", "V2"),
            ("V2.2", "'CSA encoding=UTF-8\nV3.0"),
            ("\nT1", ",T1"),
            ("T1", "T1.5"),
        ],
    );
    assert_variations(
        CSA,
        &[("T1", "'* 30 +2726FU,x"), ("\n+\n", "\n"), ("%TORYO", "%TORYO,T3\n/"), ("\nN-", ",N-")],
    );
}

#[test]
fn headers_are_kept_under_either_formats_key() {
    assert!(read(KIF).headers().eq([("先手", "甲"), ("後手", "乙")]));
    assert_eq!(read(CSA).header("後手"), Some("乙"));
    let record = read("棋戦：大会\n上手：師匠\n備考：10：30\n手合割：角落ち\n");
    let converted = read(&read(&record.csa().to_string()).kif().to_string());
    assert!(converted.headers().eq([("上手", "師匠"), ("棋戦", "大会"), ("備考", "10：30")]));
    assert_eq!(converted.player(Color::WHITE), Some("師匠"));
}

#[test]
fn endings() {
    let by = |by| Ending::Foul { by };
    let endings = [
        ("中断", Ending::Interrupted),
        ("持将棋", Ending::Impasse),
        ("千日手", Ending::Repetition),
        ("詰み", Ending::Mate),
        ("不詰", Ending::NoMate),
        ("切れ負け", Ending::Timeout),
        ("時間切れ", Ending::Timeout),
        ("Time-up", Ending::Timeout),
        ("反則勝ち", by(Color::BLACK)),
        ("反則負け", by(Color::WHITE)),
        ("入玉勝ち", Ending::Declaration),
        ("不戦勝", Ending::WinByDefault),
        ("不戦敗", Ending::LossByDefault),
        ("封じ手", Ending::Adjourned),
    ];
    for (word, ending) in endings {
        let record = read(&KIF.replace("投了", word).replace("まで7手で先手の勝ち", ""));
        assert_eq!(record.ending(), Some(ending));
        assert_eq!(read(&record.kif().to_string()), record);
        assert_eq!(read(&record.csa().to_string()).ending(), Some(ending));
    }
    assert_eq!(read("startpos moves 7g7f win").ending(), Some(Ending::Declaration));
}

#[test]
fn a_ki2_summary_gives_the_ending_for_the_side_that_it_names() {
    let with = |summary: &str| read(&format!("▲７六歩 △３四歩 まで2手で{summary}"));
    let by = |by| Some(Ending::Foul { by });
    let cases = [
        ("後手の勝ち", Some(Ending::Resignation)),
        ("後手の不戦勝", Some(Ending::LossByDefault)),
        ("先手の宣言勝ち", Some(Ending::Declaration)),
        ("時間切れにより後手の勝ち", Some(Ending::Timeout)),
        ("反則により後手の勝ち", by(Color::BLACK)),
        ("先手の反則", by(Color::BLACK)),
        ("連続王手の千日手により先手の勝ち", by(Color::WHITE)),
        ("千日手", Some(Ending::Repetition)),
        ("引き分け", Some(Ending::Draw)),
    ];
    assert_eq!(cases.map(|it| (it.0, with(it.0).ending())), cases);
    // An `Ending` would name the other winner, so the words are kept instead.
    for summary in ["先手の勝ち", "後手の切れ負け", "後手の入玉勝ち"] {
        assert_eq!((with(summary).ending(), with(summary).header("結果")), (None, Some(summary)));
    }
    assert!(
        error_of::<Record>("▲７六歩\nまで64手で後手の勝ち").contains("not the number of moves")
    );
    assert_eq!(read("▲７六歩 △投了").ending(), Some(Ending::Resignation));
}

#[test]
fn a_game_may_have_no_moves_and_an_ending_may_be_set() {
    let mut record = read("先手：甲\n1 投了");
    assert_eq!((record.game(), record.ending()), (&Game::default(), Some(Ending::Resignation)));
    record.set_ending(Some(Ending::Interrupted));
    assert_eq!(record, read("先手：甲\nまで0手で中断"));
    assert_eq!(read(&format!("{:?}", Position::startpos())).game(), record.game());
}

#[test]
fn moving_twice_is_a_foul() {
    for text in
        ["PI,+,+7776FU,+2726FU,%+ILLEGAL_ACTION", "1 ▲７六歩(77)\n2 ▲２六歩(27)\n3 反則勝ち"]
    {
        let record = read(text);
        assert_eq!(
            (record.game().moves().len(), record.ending()),
            (1, Some(Ending::Foul { by: Color::BLACK }))
        );
    }
}

#[test]
fn branches_leave_the_main_line_as_it_is() {
    let branched = format!("{KIF}\n変化：2手\n   2 ８四歩(83)\n   3 中断\nまで2手で中断\n");
    assert_same_game(&branched);
    assert!(read(&branched).has_branches() && !read(KIF).has_branches());
}

#[test]
fn a_foul_loads_up_to_the_foul() {
    let texts = ["1 ７六歩(77)\n2 ３五歩(33)\n3 反則勝ち", "PI,+,+7776FU\n-3335FU\n%ILLEGAL_MOVE"];
    for record in texts.map(read) {
        for record in
            [read(&record.kif().to_string()), read(&record.csa().to_string()), record.clone()]
        {
            assert_eq!(
                (record.game().moves(), record.ending()),
                (&[mv!(7g7f)][..], Some(Ending::Foul { by: Color::WHITE }))
            );
            assert_eq!(record.foul().unwrap().attempted(), Some(mv!(3c3e)));
        }
        let error = record.foul().unwrap().error();
        assert!(
            error.line() == 2
                && matches!(error.kind(), ErrorKind::IllegalMove(_, IllegalMove::Unreachable(_)))
        );
    }
    assert_eq!(
        read("▲７六歩△３五歩\nまで2手で先手の反則勝ち").foul().map(|it| it.attempted()),
        Some(None)
    );
}

#[test]
fn nothing_is_skipped_in_silence() {
    let cases = [
        (
            KIF.replace("３四歩", "３五歩"),
            "line 6, column 6: illegal move 3c3e: a pawn does not move that way",
        ),
        (
            KIF.replace("６三角成", "７二角成"),
            "line 11, column 6: illegal move 4e7b+: the piece on 6三 is in the way",
        ),
        (
            KIF.replace("   6 ３三銀(22)   ( 0:01/00:00:03)\n", ""),
            "line 10, column 4: expected move 6, found move 7",
        ),
        (
            KIF.replace("３三銀(22)", "３三犬(22)"),
            "line 10, column 8: expected a piece such as `歩` or `成銀`, found `犬`",
        ),
        (
            KIF.replace("３三銀(22)", "３三銀(22)成"),
            "line 10, column 13: expected a time, or the end of the line, found `成`",
        ),
        (
            KIF.replace("まで", "9 ５二金(41)\nまで"),
            "line 13, column 3: this move comes after the end of the game",
        ),
        (
            CSA.replace("-2233GI", "+2233GI"),
            "line 12, column 1: the move is marked as Black's, but it is White's turn",
        ),
        (CSA.replace("%TORYO", "%TOYRO"), "line 14, column 1: expected an ending such as `%TORYO`"),
        (
            USI.replace("B*4e", "b*4e"),
            "line 1, column 45: the letter of a drop is upper case for both sides",
        ),
        ("手数＝10\n15 ７六歩(77)".into(), "line 2, column 1: expected move 11, found move 15"),
        (
            "position moves 7g7f".into(),
            "line 1, column 10: expected `startpos` or `sfen` after `position`, found `moves`",
        ),
        (
            "startpos moves 7g7e".into(),
            "line 1, column 16: illegal move 7g7e: a pawn does not move that way",
        ),
    ];
    for (text, message) in cases {
        assert_eq!(error_of::<Record>(&text), message);
    }
    assert!(error_of::<Record>(&KIF.replace("   6", "あ 6")).starts_with("line 10"));
}

#[test]
fn many_games_are_read_one_by_one_and_never_as_one() {
    for text in [
        format!("{USI}\n# next\n{USI}"),
        format!("{CSA}/\n{CSA}/\n"),
        format!("{}\n{USI}", USI.replace(" 3a2b", "\n3a2b")),
    ] {
        assert_eq!(*text.parse::<Record>().unwrap_err().kind(), ErrorKind::ManyGames);
        let games: Vec<_> =
            Record::read_all(text.as_bytes()).map(|it| it.unwrap().into_game()).collect();
        assert_eq!(games, [USI.parse::<Game>().unwrap(), USI.parse().unwrap()]);
    }
    for text in [
        "先手：甲\n▲７六歩△３四歩\n先手：乙\n▲２六歩".into(),
        format!("{KI2}変化：2手\n△８四歩\n{KI2}"),
        KIF.repeat(2),
        CSA.repeat(2),
        "startpos\nstartpos".into(),
    ] {
        assert_eq!(*text.parse::<Record>().unwrap_err().kind(), ErrorKind::ManyGames);
    }
}

#[test]
fn a_bad_game_has_its_line_in_the_file_and_the_rest_go_on() {
    let lines = |text: String| -> Vec<_> {
        Record::read_all(text.as_bytes())
            .map(|it| it.err().map(|it| it.to_string().split(',').next().unwrap().to_owned()))
            .collect()
    };
    assert_eq!(
        lines(format!("oops\n{USI}\noops\n{USI}")),
        [Some("line 1".into()), None, Some("line 4".into()), None]
    );
    assert_eq!(
        lines(format!("{CSA}/\n{}/\n{CSA}", CSA.replace("3334", "3335"))),
        [None, Some("line 23".into()), None]
    );
}

#[test]
fn no_kind_of_bad_line_takes_later_games_down() {
    let loaded =
        |text: String| Record::read_all(text.as_bytes()).map(|it| it.is_ok()).collect::<Vec<_>>();
    for bad in ["score 0.5", "N+x", "題：一", "| k |"] {
        assert_eq!(loaded(format!("{USI}{bad}\n{USI}{USI}")), [true, false, true, true], "{bad}");
    }
    assert_eq!(loaded([CSA, &CSA.replace("V2", "v2"), CSA].join("/\n")), [true, false, true]);
    let fouled =
        Record::read_all(&b"PI\n+\n/\nPI\n+\n+7775FU\n%ILLEGAL_MOVE"[..]).last().unwrap().unwrap();
    assert_eq!(fouled.foul().unwrap().error().line(), 6);
}

#[test]
fn a_file_of_many_games_as_people_save_it() {
    for clean in [USI.repeat(2), format!("' first\n{CSA}/\n{CSA}")] {
        for text in as_people_save_it(&clean) {
            let games = Record::read_all(text.as_bytes()).map(|it| it.unwrap().into_game());
            assert!(games.eq([USI.parse().unwrap(), USI.parse().unwrap()]), "{text}");
        }
    }
    for end in ["\n", "\r\n", "\r"] {
        let text = ["startpos", "", "startpos", "oops"].join(end);
        assert!(
            Record::read_all(text.as_bytes())
                .last()
                .unwrap()
                .unwrap_err()
                .to_string()
                .starts_with("line 4")
        );
    }
    for empty in ["", "\n# nothing\n"] {
        assert!(Record::read_all(empty.as_bytes()).map(|it| it.is_err()).eq([true]));
    }
}

#[test]
fn encodings_are_detected() {
    let utf16 = format!("\u{feff}{KIF}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mislabelled = format!("#KIF version=2.0 encoding=UTF-8\n{KIF}");
    let encoded = [encoding_rs::SHIFT_JIS, encoding_rs::EUC_JP]
        .map(|it| it.encode(&mislabelled).0.into_owned());
    for bytes in encoded.into_iter().chain([KIF.into(), format!("\u{feff}{KIF}").into(), utf16]) {
        assert_eq!(Record::from_bytes(&bytes), Ok(read(KIF)));
        assert_eq!(
            Record::read_all(&bytes[..]).map(Result::unwrap).collect::<Vec<_>>(),
            [read(KIF)]
        );
    }
    let broken = Record::from_bytes(b"\xef\xbb\xbfPI\n+\n'\xff").unwrap_err();
    assert_eq!(broken.to_string(), "line 3, column 2: the bytes here are not valid UTF-8");
}

#[test]
fn header_text_stays_text() {
    let texts = [
        "a\n   1 ２六歩(27)",
        "a\r+2726FU",
        "a,+2726FU",
        "a,%TORYO",
        "手合割",
        "先手の持駒",
        "変化",
        "まで",
        "'a",
        "$EVENT",
        "N+a",
        "sfen",
        "pos!",
        "1",
        "a:b",
        "",
        "▲",
    ];
    for (key, value) in texts.into_iter().flat_map(|key| texts.map(|value| (key, value))) {
        let mut record = read(USI);
        record.set_header(key, value);
        record.set_header("先手", value);
        for text in [record.kif().to_string(), record.csa().to_string()] {
            assert_same_game(&text);
        }
    }
}

#[test]
fn limits() {
    let moves =
        |count: usize| format!("startpos moves{}", " 2h3h 8b7b 3h2h 7b8b".repeat(count / 4));
    assert_eq!(read(&moves(100_000)).game().repetitions(), 25_001);
    assert_eq!(*moves(100_004).parse::<Record>().unwrap_err().kind(), ErrorKind::GameTooLong);
    let huge = " ".repeat((16 << 20) + 1);
    assert_eq!(*huge.parse::<Record>().unwrap_err().kind(), ErrorKind::TextTooLong);
    assert_eq!(*Record::from_bytes(huge.as_bytes()).unwrap_err().kind(), ErrorKind::TextTooLong);
    let endless: Vec<_> =
        Record::read_all(std::io::repeat(b'x')).map(|it| it.unwrap_err().to_string()).collect();
    assert_eq!(endless, ["line 1, column 1: the text of one game may be at most 16 MiB"]);
}

#[test]
fn every_csa_ending() {
    use Ending::*;
    let (black, white) = (Some(Color::BLACK), Some(Color::WHITE));
    let by = |by| Foul { by };
    let cases = [
        ("TORYO", Resignation, black),
        ("TSUMI", Mate, black),
        ("TIME_UP", Timeout, black),
        ("KACHI", Declaration, white),
        ("ILLEGAL_MOVE", by(Color::WHITE), black),
        ("+ILLEGAL_ACTION", by(Color::BLACK), white),
        ("-ILLEGAL_ACTION", by(Color::WHITE), black),
        ("FUZUMI", NoMate, None),
        ("SENNICHITE", Repetition, None),
        ("JISHOGI", Impasse, None),
        ("CHUDAN", Interrupted, None),
        ("HIKIWAKE", Draw, None),
        ("MAX_MOVES", MoveLimit, None),
        ("MATTA", TakeBack, None),
        ("ERROR", Error, None),
    ];
    for (word, ending, winner) in cases {
        let record = read(&CSA.replace("TORYO", word));
        assert_eq!((record.ending(), record.winner()), (Some(ending), winner), "{word}");
    }
    let checking = read("PI,+,+7776FU,-3334FU,+8833UM,%OUTE_SENNICHITE");
    assert_eq!(checking.winner(), white);
}
