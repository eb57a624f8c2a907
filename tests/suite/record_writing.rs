//! Writing records, and what each format keeps.

use std::time::Duration;

use fastrand::Rng;
use shogi_core::{
    Color, Ending, Game, Handicap, Loss, Position, Record, RecordFormat, Setup, WriteError, game,
};

use crate::{
    records::read,
    support::{error_of, random_position},
};

const FORMATS: [RecordFormat; 5] =
    [RecordFormat::Kif, RecordFormat::Ki2, RecordFormat::Csa, RecordFormat::Usi, RecordFormat::Jkf];

const ENDINGS: [Ending; 18] = {
    use Ending::*;
    [
        Resignation,
        Mate,
        NoMate,
        Timeout,
        Repetition,
        Impasse,
        Declaration,
        Foul { by: Color::BLACK },
        Foul { by: Color::WHITE },
        Interrupted,
        WinByDefault,
        LossByDefault,
        Adjourned,
        Draw,
        MoveLimit,
        TakeBack,
        Error,
        Try,
    ]
};

#[rustfmt::skip]
const AWKWARD: [&str; 26] = [
    "", " ", "\n", "\r", "\r\n", "\u{2028}", "\u{85}", "\0", "\u{1a}", "*", "#", "&", "'", "\"", "\\", ",", "/",
    "   1 ７六歩(77)", "+7776FU", "%TORYO", "変化：1手", "まで2手で先手の勝ち", "手合割：香落ち", "反則手にて終局",
    "終局：投了", "summary:toryo:a win:b lose",
];

fn awkward_text(rng: &mut Rng) -> String {
    (0..rng.usize(..4)).filter_map(|_| rng.choice(AWKWARD)).collect()
}

/// A tree that random edits have made.
pub fn random_record(rng: &mut Rng) -> Record {
    let handicap = rng.choice(Handicap::all().collect::<Vec<_>>()).unwrap();
    let start = [Position::startpos(), handicap.into(), random_position(rng)][rng.usize(..3)];
    let mut record = Record::new(Game::new(start));
    record.set_header("先手", &awkward_text(rng));
    record.add_header("備考", &awkward_text(rng));
    let mut ids = vec![record.root().id()];
    for _ in 0..rng.usize(..30) {
        let Some(mut cursor) = record.node_mut(ids[rng.usize(..ids.len())]) else { continue };
        match rng.u8(..16) {
            0 => cursor.remove(),
            1 | 2 => cursor.promote(),
            3 | 4 => cursor.end(rng.choice(ENDINGS).unwrap()),
            5..=7 => cursor.set_comment(&awkward_text(rng)),
            8 => cursor.set_bookmark(Some(&awkward_text(rng))),
            9 | 10 => cursor.set_time(Some(Duration::from_secs(rng.u64(..10_000)))),
            _ => (0..rng.usize(..8)).fold(&mut cursor, |cursor, _| {
                ids.push(cursor.node().id());
                match rng.choice(cursor.node().position().legal_moves()) {
                    Some(mv) => cursor.play(mv).unwrap(),
                    None => cursor,
                }
            }),
        };
        ids.push(cursor.node().id());
    }
    record
}

/// Checks that each format keeps the game and the winner, and loses only what it has no place for.
pub fn check_every_format(record: &Record) {
    use Loss::*;
    for format in FORMATS {
        let text = record.to_text(format);
        let copy = read(&text);
        assert_eq!((copy.game(), copy.winner()), (record.game(), record.winner()), "{text}");
        let may_lose: &[Loss] = match format {
            RecordFormat::Kif => &[Remarks],
            RecordFormat::Ki2 => &[Remarks, Times, Ending, Foul],
            RecordFormat::Csa => {
                &[Remarks, Branches, Bookmarks, MoveNumber, Ending, Headers, Times]
            }
            RecordFormat::Jkf => &[Remarks, Bookmarks, MoveNumber, Headers, Times],
            _ => continue,
        };
        let losses = record.losses(format).unwrap();
        assert!(losses.iter().all(|it| may_lose.contains(it)), "{losses:?}\n{text}");
        assert_eq!(copy.ending(), record.ending(), "{text}");
    }
}

#[test]
fn random_trees_with_awkward_text_survive_every_format() {
    let mut rng = Rng::with_seed(71);
    for _ in 0..600 {
        let record = random_record(&mut rng);
        check_every_format(&record);
        assert_eq!(read(&record.kif().to_string()), record);
        let times = |record: &Record| record.main_line().map(|it| it.time()).collect::<Vec<_>>();
        for format in [RecordFormat::Csa, RecordFormat::Jkf] {
            assert_eq!(times(&read(&record.to_text(format))), times(&record));
        }
    }
}

#[test]
fn every_ending_survives_on_either_turn() {
    for (ending, line) in ENDINGS.into_iter().flat_map(|it| [(it, game!()), (it, game!(7六歩))]) {
        let mut record = Record::from(line);
        record.set_ending(Some(ending));
        assert_eq!(record.winner(), ending.winner(line.end().side_to_move()));
        check_every_format(&record);
        assert!(record.kif().to_string().lines().last().unwrap().starts_with("まで"));
    }
}

#[test]
fn what_is_written() {
    let record = read(
        "下手：甲\n開始日時：2021/6/29(火) 9:05\n持ち時間：各1分\n手合割：香落ち\n1 ３四歩(33) (0:02/0:0:2)\n*初手\n2 ７五歩(77)\n3 反則勝ち\n変化：1手\n1 ８四歩(83)",
    );
    let kif = "\
#KIF version=2.0 encoding=UTF-8
下手：甲
開始日時：2021/6/29(火) 9:05
持ち時間：各1分
手合割：香落ち
手数----指手---------消費時間--
   1 ３四歩(33)   ( 0:02/00:00:02)+
*初手
   2 ７五歩(77)
   3 反則勝ち
まで2手で上手の勝ち

変化：1手
   1 ８四歩(83)
";
    assert_eq!(record.kif().to_string(), kif);
    assert!(
        record
            .ki2()
            .to_string()
            .ends_with("△３四歩\n*初手\nまで1手で下手の反則負け\n\n変化：1手\n△８四歩\n")
    );
    let csa = record.csa().to_string();
    assert!(csa.starts_with(
        "'CSA encoding=UTF-8\nV3.0\nN+甲\n$START_TIME:2021/06/29 09:05:00\n'$持ち時間:各1分\nP1"
    ));
    assert!(csa.ends_with("-\n-3334FU\nT2\n'*初手\n'ILLEGAL_MOVE(+7775FU)\n%ILLEGAL_MOVE\n"));
    assert!(record.usi().to_string().ends_with(" w - 1 moves 3c3d resign"));
    let jkf: serde_json::Value = serde_json::from_str(&record.jkf().to_string()).unwrap();
    assert_eq!(
        [
            &jkf["initial"]["preset"],
            &jkf["moves"][2]["special"],
            &jkf["moves"][1]["forks"][0][0]["move"]["piece"]
        ],
        ["KY", "ILLEGAL_MOVE", "FU"]
    );
    assert_eq!(
        record.losses(RecordFormat::Usi).unwrap(),
        [Loss::Branches, Loss::Headers, Loss::Comments, Loss::Times, Loss::Ending, Loss::Foul]
    );
}

#[test]
fn jkf_may_have_its_keys_in_any_order_and_leave_origins_out() {
    let text = r#"{"moves": [{}, {"forks": [[{"move": {"to": {"x": 5, "y": 8}, "piece": "KI", "relative": "L"}}]],
        "move": {"to": {"x": 7, "y": 6}, "piece": "FU"}}, {"special": "TORYO"}], "header": {"後手": "乙", "先手": "甲"}}"#;
    assert_eq!(read(text), read("後手：乙\n先手：甲\n▲７六歩△投了\n変化：1手\n▲５八金左"));
    assert_eq!(
        error_of::<Record>(&text.replace("TORYO", "TOYRO")),
        "line 2, column 59: JKF needs a `special` such as `TORYO` here"
    );
    assert!((1..text.find('後').unwrap()).all(|end| text[..end].parse::<Record>().is_err()));
}

#[test]
fn the_extension_decides_format_and_encoding() {
    let mut record = Record::from(game!(7六歩));
    record.set_header("先手", "髙橋");
    for (name, is_utf8) in [
        ("a.kif", false),
        ("a.KI2", false),
        ("a.kifu", true),
        ("a.ki2u", true),
        ("a.csa", true),
        ("a.jkf", true),
    ] {
        let bytes = record.to_bytes(name).unwrap();
        assert_eq!(str::from_utf8(&bytes).is_ok(), is_utf8);
        assert_eq!(Record::from_bytes(&bytes).unwrap().player(Color::BLACK), Some("髙橋"));
    }
    assert_eq!(record.to_bytes("a.txt"), Err(WriteError::UnknownExtension));
    for lacking in ['¥', '☗', 'é'] {
        record.root_mut().set_comment(&lacking.to_string());
        assert_eq!(record.to_bytes("a.kif"), Err(WriteError::NotInShiftJis(lacking)));
    }
}

#[test]
fn any_move_number_is_written_so_that_it_reads_back() {
    for move_number in [0, 2, u32::MAX - 1, u32::MAX] {
        let start = Setup { move_number, ..Handicap::Even.setup() };
        let mut record = Record::new(Game::new(start.try_into().unwrap()));
        let mut cursor = record.root_mut();
        for &mv in game!(7六歩 3四歩 2六歩).moves() {
            cursor.play(mv).unwrap();
        }
        cursor.end(Ending::Resignation);
        for format in FORMATS {
            assert_eq!(read(&record.to_text(format)).game(), record.game());
        }
    }
}
