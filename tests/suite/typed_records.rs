//! Records as people type them and as other programs write them.

use shogi_core::{Color, Ending, ErrorKind, Game, Handicap, PieceType, Position, Record, game, mv};

use crate::{
    records::{USI, read},
    support::error_of,
};

const TWO_MOVES: &str = "1 ７六歩(77)\n2 ３四歩(33)\n";

#[test]
fn a_name_in_a_summary_is_read_whole() {
    let (black, white) = (Some(Color::BLACK), Some(Color::WHITE));
    for (names, summary, winner) in [
        (["森下卓", "森"], "森下の勝ち", None),
        (["羽生", "森"], "森内の勝ち", None),
        (["羽生", "森"], "森九段の勝ち", white),
        (["羽生 善治", "森"], "羽生名人の勝ち", black),
        (["a", "o"], "Satoの勝ち", None),
        (["の", "森"], "後手の勝ち", white),
    ] {
        let text = format!("先手：{}\n後手：{}\n{TWO_MOVES}まで2手で{summary}", names[0], names[1]);
        assert_eq!(read(&text).winner(), winner, "{text}");
    }
}

#[test]
fn what_a_summary_says_beyond_the_result_is_kept() {
    for (words, winner, is_kept) in [
        ("先手の勝ち。通算2勝", Color::BLACK, true),
        ("先手の勝ち（後手の接続切れ）", Color::BLACK, true),
        ("先手の切れ勝ち", Color::BLACK, false),
        ("後手の勝ちとなりました", Color::WHITE, false),
        ("千日手", Color::WHITE, true),
    ] {
        let mut record = read(&format!("{TWO_MOVES}3 投了\nまで2手で{words}"));
        assert_eq!(
            (record.winner(), record.header("結果")),
            (Some(winner), is_kept.then_some(words))
        );
        record.truncate(1);
        assert_eq!(record.header("結果"), None);
    }
    assert_eq!(read(&format!("{TWO_MOVES}まで2手で先手の勝ち。後に無効")).winner(), None);
}

#[test]
fn a_count_shows_a_missing_move() {
    for end in ["3 投了\nまで3手で先手の勝ち", "まで四手で後手の勝ち", "まで百二手で後手の勝ち"]
    {
        let error = format!("{TWO_MOVES}{end}").parse::<Record>().unwrap_err();
        assert_eq!(*error.kind(), ErrorKind::WrongMoveCount, "{end}");
    }
    for end in ["3 投了\nまで3手で後手の勝ち", "まで二手で後手の勝ち"] {
        assert_eq!(read(&format!("{TWO_MOVES}{end}")).winner(), Some(Color::WHITE));
    }
}

#[test]
fn a_colon_makes_no_move_a_field_and_no_field_a_move() {
    for line in ["3：２六歩(27)", "3:２六歩(27) ( 0:01/00:00:01)", "3手目：２六歩(27)"]
    {
        assert_eq!(
            read(&format!("{TWO_MOVES}{line}")).game().moves(),
            game!(7六歩 3四歩 2六歩).moves()
        );
    }
    assert_eq!(read(&format!("{TWO_MOVES}3：投了")).winner(), Some(Color::WHITE));
    for (key, value) in [("７六歩戦法", "a"), ("持駒制限", "なし"), ("3", "三")] {
        assert_eq!(read(&format!("{key}：{value}\n{TWO_MOVES}")).header(key), Some(value));
    }
}

#[test]
fn a_closing_comment_need_not_be_the_last() {
    assert_eq!(
        read(&format!("{TWO_MOVES}*時間切れにて終局\n*ありがとう")).ending(),
        Some(Ending::Timeout)
    );
}

#[test]
fn underscores_may_part_every_word_of_usi() {
    let line = game!(7六歩 3四歩);
    for start in [
        format!("{}", line.start()),
        format!("position sfen {}", line.start()),
        "position startpos".into(),
    ] {
        assert_eq!(
            read(&format!("{start} moves 7g7f 3c3d").replace(' ', "_")).game().moves(),
            line.moves()
        );
    }
}

#[test]
fn a_problem_as_a_book_prints_it() {
    let line = game! {
          6 5 4
        | . k . | 一
        | . . . | 二
        | . P . | 三
        先手: 金, 後手: 残り全部
        手順: 1. 5二金 まで1手詰
    };
    let board = "後手の持駒：残り全部\n  ６ ５ ４\n+---------+\n| ・v玉 ・|一\n| ・ ・ ・|二\n| ・ 歩 ・|三\n+---------+\n先手の持駒：金\n";
    for moves in ["▲５二金\nまで1手詰", "1 ５二金打\n2 詰み"] {
        assert_eq!(read(&format!("{board}{moves}")), Record::from(line));
    }
    assert_eq!(Record::from(line).winner(), Some(Color::BLACK));
}

#[test]
fn a_handicap_may_leave_pieces_in_hand() {
    assert_eq!(Game::new(Handicap::ThreePawns.into()).handicap().count(PieceType::PAWN), 6);
}

#[test]
fn the_winner_is_what_the_file_says() {
    let (black, white) = (Some(Color::BLACK), Some(Color::WHITE));
    let summaries = [
        ("先手の反則により後手の勝ち", white),
        ("後手の時間切れにより先手の勝ち", black),
        ("勝又の負け", white),
        ("乙の勝ち", white),
        ("先手の勝ち", black),
        ("相入玉により持将棋", None),
        ("先手の勝ちとはいえない", None),
        ("丙の勝ち", None),
    ];
    for (words, winner) in summaries {
        let record = read(&format!("先手：勝又\n後手：乙\n▲７六歩△３四歩\nまで2手で{words}"));
        assert_eq!(record.winner(), winner, "{words}");
        assert!(record.ending().is_some() || record.header("結果") == Some(words), "{words}");
        crate::record_writing::check_every_format(&record);
    }
    let others = [
        ("1 ７六歩(77)\n2 投了\n3 中断", black),
        ("1 ７六歩(77)\n2 投了\nまで1手で後手の勝ち", white),
        ("1 ７六歩(77)\n*時間切れにて終局", black),
        ("PI,+,+7776FU,%KACHI\n'summary:illegal kachi:a win:b lose", black),
        ("PI,+,+7776FU\n'summary:time up:a win:b lose", black),
    ];
    for (text, winner) in others {
        assert_eq!(read(text).winner(), winner, "{text}");
        crate::record_writing::check_every_format(&read(text));
    }
}

#[test]
fn missing_moves_are_an_error_from_a_stream_too() {
    let cases = [
        ("3 ２六歩(27)", ErrorKind::MissingFirstMoves),
        ("1 ７六歩(77)\nまで9手で先手の勝ち", ErrorKind::WrongMoveCount),
        ("1 ７六歩(77)\n2 ３四歩", ErrorKind::CutMove),
        ("startpos moves 7g7f pass", ErrorKind::Pass),
        ("手合割：平手\n先手の持駒：金", ErrorKind::HandWithoutBoard),
    ];
    for (text, kind) in cases {
        assert_eq!(*text.parse::<Record>().unwrap_err().kind(), kind);
        assert!(Record::read_all(text.as_bytes()).all(|it| it.is_err()));
    }
    let interrupted = format!("PI\n+\n+7776FU\n{USI}-3334FU\n");
    assert!(Record::read_all(interrupted.as_bytes()).map(|it| it.is_ok()).eq([false, true, false]));
    assert!(
        error_of::<Record>("手合割：三枚落ち\n1 １二香(11)")
            .contains("programs differ on the lance")
    );
}

#[test]
fn moves_may_be_pasted_bare() {
    let start = Position::startpos().to_string().replace(' ', "_");
    for text in [
        "7g7f 3c3d",
        "moves 7g7f 3c3d",
        "76歩34歩",
        "▲７六歩、△３四歩",
        "+7776FU\n-3334FU",
        &format!("{start} moves 7g7f 3c3d"),
    ] {
        assert_eq!(text.parse::<Game>().unwrap().moves(), [mv!(7g7f), mv!(3c3d)], "{text}");
    }
}

#[test]
fn names_are_not_garbled() {
    let cut = "N+甲\nPI\n+\n'手".as_bytes().split_last().unwrap().1;
    assert_eq!(*Record::from_bytes(cut).unwrap_err().kind(), ErrorKind::Encoding("UTF-8"));
    let declared =
        encoding_rs::SHIFT_JIS.encode("'CSA encoding=SHIFT_JIS\nN+ｱｲ\nPI\n+\n/\nN+ｱｲ\nPI\n+\n").0;
    let names = Record::read_all(&declared[..])
        .map(|it| it.unwrap().player(Color::BLACK).unwrap().to_owned());
    assert!(names.eq(["ｱｲ", "ｱｲ"]));
}

#[test]
fn a_failed_read_ends_the_stream_with_its_cause() {
    use std::{
        error::Error,
        io::{self, Read},
    };
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    for (before, whole_games) in [("", 0), ("startpos\nstartpos moves 7g7f\n", 1)] {
        let results: Vec<_> = Record::read_all(before.as_bytes().chain(Broken)).collect();
        let [.., Err(error @ shogi_core::ReadError::Io(_))] = &results[..] else {
            panic!("{results:?}")
        };
        assert_eq!(
            (results.len(), error.source().unwrap().to_string()),
            (whole_games + 1, "unplugged".into())
        );
    }
}
