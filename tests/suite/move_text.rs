//! Single moves in every notation.

use shogi_core::{
    ErrorKind, Game, IllegalMove, Move, MoveStyle, PieceType, Position, game, mv, pos,
};

/// Checks the printed form of moves both ways, and that White's are the same from its side.
#[track_caller]
fn assert_printed(position: Position, cases: &[(Move, &str)]) {
    for &(mv, text) in cases {
        assert_eq!(
            position.format_move(mv, MoveStyle::Printed).unwrap().to_string(),
            format!("▲{text}")
        );
        assert_eq!(position.parse_move(text), Ok(mv));
        let white =
            position.inverse().format_move(mv.inverse(), MoveStyle::Printed).unwrap().to_string();
        assert!(white.chars().skip(3).eq(text.chars().skip(2)), "{white}");
    }
}

#[test]
fn motion_is_preferred_to_side() {
    let position = pos! {
          6 5 4
        | . G . | 一
        | G . . | 二
        | . . G | 三
    };
    assert_printed(
        position,
        &[(mv!(5a5b), "５二金引"), (mv!(6b5b), "５二金寄"), (mv!(4c5b), "５二金上")],
    );
}

#[test]
fn left_straight_and_right() {
    let position = pos! {
          6 5 4
        | . . . | 八
        | G G G | 九
    };
    assert_printed(
        position,
        &[(mv!(6i5h), "５八金左"), (mv!(5i5h), "５八金直"), (mv!(4i5h), "５八金右")],
    );
}

#[test]
fn side_and_motion_together() {
    let position = pos! {
          6 5 4
        | S . S | 五
        | . . . | 六
        | S . . | 七
    };
    assert_printed(
        position,
        &[(mv!(6e5f), "５六銀左引"), (mv!(4e5f), "５六銀右"), (mv!(6g5f), "５六銀上")],
    );
}

#[test]
fn dragons_are_left_or_right_but_never_straight() {
    let position = pos! {
           5  4
        |  .  . | 五
        | +R +R | 六
    };
    assert_printed(position, &[(mv!(5f5e), "５五龍左"), (mv!(4f5e), "５五龍右")]);
    assert_eq!(position.parse_move("55竜直"), Ok(mv!(5f5e)));
}

#[test]
fn drop_and_non_promotion_are_written_only_where_there_is_a_choice() {
    let position = pos! {
           3 2 1
        |  . . . | 三
        | +N . S | 四
        black: S
    };
    let cases = [
        (mv!(S * 1三), "１三銀打"),
        (mv!(S * 3三), "３三銀"),
        (mv!(1d1c), "１三銀不成"),
        (mv!(1d1c+), "１三銀成"),
        (mv!(1d2e), "２五銀"),
        (mv!(3d3c), "３三成桂"),
    ];
    assert_printed(position, &cases);
    assert_eq!(
        ["3三銀打", "13銀", "13銀生", "33圭"].map(|it| position.parse_move(it).unwrap()),
        [mv!(S * 3三), mv!(1d1c), mv!(1d1c), mv!(3d3c)]
    );
}

#[test]
fn a_pinned_piece_is_told_apart_in_writing_but_need_not_be_in_reading() {
    let position = pos! {
          6 5 4
        | l . . | 六
        | . . . | 七
        | G . G | 八
        | K . . | 九
    };
    assert_printed(position, &[(mv!(4h5g), "５七金右")]);
    assert_eq!(position.parse_move("5七金"), Ok(mv!(4h5g)));
}

#[test]
fn an_ambiguous_move_lists_the_candidates() {
    let error = Position::startpos().parse_move("5八金").unwrap_err();
    let ErrorKind::AmbiguousMove(candidates) = error.kind() else { panic!("{error}") };
    assert!(candidates.moves().eq([mv!(4i5h), mv!(6i5h)]));
}

#[test]
fn same_square_works_on_a_game() {
    let game = Game::from(game!(7六歩 3四歩 2二角成));
    for text in ["同銀", "△同　銀", "☖同 銀(31)", "２二同銀", "-3122GI", "3a2b"] {
        assert_eq!(game.parse_move(text), Ok(mv!(3a2b)), "{text}");
    }
    let styles = [MoveStyle::Usi, MoveStyle::Csa, MoveStyle::Kif, MoveStyle::Printed];
    let written = styles.map(|style| game.format_move(mv!(3a2b), style).unwrap().to_string());
    assert_eq!(written, ["3a2b", "-3122GI", "同　銀(31)", "△同　銀"]);
    assert!(
        game.position()
            .parse_move("同銀")
            .unwrap_err()
            .to_string()
            .contains("needs the move before")
    );
}

#[test]
fn wrong_moves_say_why() {
    let start = Position::startpos();
    let error = |text| start.parse_move(text).unwrap_err().kind().to_string();
    assert_eq!(error("△３四歩"), "the move is marked as White's, but it is Black's turn");
    assert_eq!(error("７六銀(77)"), "the move names a silver, but the piece on 7七 is a pawn");
    assert_eq!(error("５五角"), "the side to move has no bishop that can go to 5五 that way");
    assert_eq!(
        error("+7776TO"),
        "illegal move 7g7f+: a move promotes only if it starts or ends in the far three ranks"
    );
    assert_eq!(error("7g7f!"), "expected nothing more, found `!`");
    assert_eq!(
        start.format_move(mv!(G * 5五), MoveStyle::Kif).err(),
        Some(IllegalMove::NotInHand(PieceType::GOLD))
    );
}
