//! Every macro, under a renamed dependency and through a re-export.

use pictures::{Bitboard, Pattern, Position, SquareTable};

const HEAD_GOLD: Position = pictures::pos! {
      6 5 4
    | . k . | 一
    | . . . | 二
    | . P . | 三
    black: G, white: rest
};

const PAWN_BEHIND_A_GAP: Pattern = facade::pattern! {
      5
    | . | 二
    | P | 三
};

static PAWN: SquareTable<Bitboard, 81> = facade::steps! {
    . X .
    . * .
    . . .
};

fn main() {
    assert_eq!(HEAD_GOLD.mate_in_one(), Some(pictures::mv!(G*5二)));
    assert!(PAWN_BEHIND_A_GAP.matches(&HEAD_GOLD));
    assert_eq!(facade::pos!("startpos").legal_move_count(), 30);
    facade::assert_bb_eq!(PAWN[pictures::sq!(5三)], facade::bb!(5二), "one step");
    assert!(matches!(
        (HEAD_GOLD.bitboards().occupied(), HEAD_GOLD.mate_in_one()),
        (pictures::bb!(5一, 5三), Some(facade::mv!(5二金打)))
    ));
    assert_eq!(shogi_core::Square::SQ_5E.array_index(), facade::sq!(5五).to_index());
    let opening = facade::game!(7六歩 3四歩);
    facade::assert_pos_eq!(opening.end(), pictures::game!(7g7f 3c3d).end());
    pictures::assert_moves_eq!(opening.end().legal_captures(), [facade::mv!(8h2b), facade::mv!(8h2b+)]);

    // Without the `encoding` feature, Shift_JIS is an error and not garbled names.
    let games: Vec<_> = pictures::Record::read_all(&b"N+\x89\x48\nPI\n+\n/\nN+\xe7\xbe\xbd\nPI\n+\n"[..]).collect();
    assert!(games[0].as_ref().unwrap_err().to_string().contains("encoding"));
    assert_eq!(games[1].as_ref().unwrap().player(pictures::Color::BLACK), Some("羽"));
    println!("downstream: ok");
}
