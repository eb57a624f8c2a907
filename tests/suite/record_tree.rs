//! Walking and editing a record's tree.

use std::{fmt::Write, time::Duration};

use fastrand::Rng;
use shogi_core::{Color, Ending, ErrorKind, Game, Node, Record, RecordFormat, game, mv};

use crate::{record_writing::random_record, records::read, support::error_of};

const ANNOTATED: &str = "\
先手：甲
備考：一
備考：二
*はじめに
1 ７六歩(77) ( 1:23/00:01:23)
*一行目
*
* 三行目
&栞
2 ３四歩(33)
3 ２六歩(27)
4 投了
*終局
変化：3手
3 ２二角成(88)
4 同　銀(31)
変化：4手
4 同　飛(82)
変化：2手
2 ８四歩(83)
";

/// The moves below a node, with branches in brackets.
fn shape(node: Node) -> String {
    let name = |it: Node| it.mv().map_or("end".into(), |mv| mv.to_string());
    let lines: Vec<_> =
        node.children().map(|it| format!("{} {}", name(it), shape(it)).trim().to_owned()).collect();
    if lines.len() > 1 { format!("[{}]", lines.join(" | ")) } else { lines.concat() }
}

#[test]
fn a_file_keeps_its_comments_times_bookmarks_and_branches() {
    let record = read(ANNOTATED);
    assert_eq!(shape(record.root()), "7g7f [3c3d [2g2f end | 8h2b+ [3a2b | 8b2b]] | 8c8d]");
    assert!(record.headers().eq([("先手", "甲"), ("備考", "一"), ("備考", "二")]));
    let main: Vec<_> = record.main_line().collect();
    assert!(main.iter().map(|it| it.comment()).eq([
        "はじめに",
        "一行目\n\n 三行目",
        "",
        "",
        "終局"
    ]));
    assert_eq!((main[1].time(), main[1].bookmark()), (Some(Duration::from_secs(83)), Some("栞")));
    assert_eq!(
        (main[4].ending(), main[4].winner()),
        (Some(Ending::Resignation), Some(Color::BLACK))
    );

    let leaf = main[2].children().nth(1).unwrap().children().nth(1).unwrap();
    let line = game!(7六歩 3四歩 2二角成 同飛);
    assert_eq!((leaf.game(), leaf.position(), leaf.ply()), (line.into(), line.end(), 4));
}

#[test]
fn a_branch_leaves_the_latest_line_that_has_its_move() {
    let record = read("▲７六歩△３四歩▲２六歩\n変化：1手\n▲５六歩\n変化：3手\n▲６六歩");
    assert_eq!(shape(record.root()), "[7g7f 3c3d [2g2f | 6g6f] | 5g5f]");
    let fault = |text: &str| *text.parse::<Record>().unwrap_err().kind();
    assert_eq!(fault("▲７六歩\n変化：5手\n▲５六歩"), ErrorKind::NoSuchBranch);
    assert!(
        error_of::<Record>(&ANNOTATED.replace("８四歩", "８五歩"))
            .starts_with("line 20, column 3: illegal move")
    );
}

#[test]
fn the_game_follows_every_edit() {
    let mut record = read(ANNOTATED);
    let leaf = record
        .root_mut()
        .play(mv!(7g7f))
        .unwrap()
        .play(mv!(3c3d))
        .unwrap()
        .play(mv!(8h2b+))
        .unwrap()
        .play(mv!(8b2b))
        .unwrap()
        .promote()
        .node()
        .id();
    assert_eq!(shape(record.root()), "7g7f [3c3d [8h2b+ [8b2b | 3a2b] | 2g2f end] | 8c8d]");
    assert_eq!((record.game(), record.winner()), (&game!(7六歩 3四歩 2二角成 同飛).into(), None));
    record.node_mut(leaf).unwrap().remove();
    assert!(record.node(leaf).is_none() && record.game().moves()[3] == mv!(3a2b));
    assert!(record.root_mut().play(mv!(7g7e)).is_err());
    record.truncate(2);
    assert_eq!(shape(record.root()), "7g7f [3c3d | 8c8d]");

    let mut rng = Rng::with_seed(70);
    for _ in 0..200 {
        let record = random_record(&mut rng);
        assert!(record.main_line().filter_map(Node::mv).eq(record.game().moves().iter().copied()));
    }
}

#[test]
fn changing_the_ending_never_changes_the_moves() {
    let mut record = read("1 ７六歩(77)\n2 投了\n*早い\n変化：2手\n2 ３四歩(33)");
    record.set_ending(Some(Ending::Timeout));
    assert_eq!(
        (record.ending(), record.main_line().last().unwrap().comment()),
        (Some(Ending::Timeout), "早い")
    );
    record.set_ending(None);
    assert_eq!((record.ending(), record.game().moves()), (None, &[mv!(7g7f)][..]));
    assert_eq!(read(&record.kif().to_string()).game(), record.game());
}

#[test]
fn totals_are_the_files_until_a_time_is_set() {
    let mut record =
        read("1 ７六歩(77) (0:01/00:10:00)\n2 ３四歩(33)\n3 ２六歩(27) (0:02/00:10:02)");
    assert!(record.kif().to_string().ends_with("( 0:02/00:10:02)\n"));
    record.root_mut().play(mv!(7g7f)).unwrap().set_time(Some(Duration::from_secs(60)));
    assert!(record.kif().to_string().ends_with("( 0:02/00:01:02)\n"));
}

#[test]
fn evaluations_and_ratings_are_numbers() {
    let record = read(
        "N+a\n'black_rate:a+01:3120.5\nPI\n+\n+7776FU\nT1.25\n'** -52 -8384FU\n-3334FU\n'*52手目",
    );
    assert_eq!(Color::ALL.map(|it| record.rating(it)), [Some(3120.5), None]);
    assert!(record.main_line().map(Node::evaluation).eq([None, Some(-52), None]));
    assert_eq!(record.main_line().nth(1).unwrap().time(), Some(Duration::from_millis(1250)));
}

#[test]
fn equal_records_are_equal_wherever_their_foul_stands() {
    let text = "1 ７四歩(77)\n2 反則勝ち";
    assert_eq!(read(text), read(&format!("\n\n{text}")));
    assert_ne!(read(text), read(&text.replace('四', "五")));
}

#[test]
fn branches_nested_deeply_need_no_stack() {
    const DEPTH: usize = 20_000;
    let cycle = ["３八飛(28)", "７二飛(82)", "２八飛(38)", "８二飛(72)"];
    let mut text = String::from("1 中断\n");
    for ply in 1..=DEPTH {
        writeln!(text, "変化：{ply}手\n{ply} {}\n{} 中断", cycle[(ply - 1) % 4], ply + 1).unwrap();
    }
    let on_a_small_stack = move || {
        let record = read(&text);
        for format in [RecordFormat::Kif, RecordFormat::Ki2, RecordFormat::Jkf] {
            assert!(read(&record.to_text(format)) == record.clone(), "{format}");
        }
        let deepest = std::iter::successors(Some(record.root()), |it| it.children().last()).last();
        assert_eq!(
            (record.game(), deepest.unwrap().game().moves().len()),
            (&Game::default(), DEPTH)
        );
    };
    std::thread::Builder::new()
        .stack_size(256 << 10)
        .spawn(on_a_small_stack)
        .unwrap()
        .join()
        .unwrap();
}
