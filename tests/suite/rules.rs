//! One test for each rule, drawn as a diagram. `assert_legality` tries a move for both sides,
//! mirrored too, on every level; `assert_mate` tries both sides on every level.

use shogi_core::{
    Bitboard, Color, Declaration, DeclarationFault, DeclarationRule, File, Hand, IllegalMove, Move,
    PieceType, Position, Square, assert_bb_eq, bb, game, mv, pos, sq,
};

use crate::support::{on_every_level, perft};

/// Checks that generation and `is_legal` agree with `expected` on a move, in all four symmetries.
#[track_caller]
fn assert_legality(position: Position, mv: Move, expected: Result<(), IllegalMove>) {
    let mut played = position;
    assert_eq!([played.play(mv), position.to_setup().after(mv).map(drop)], [expected; 2]);
    assert_eq!(played == position, expected.is_err());
    on_every_level(|| {
        for (position, mv) in [(position, mv), (position.horizontal_flip(), mv.horizontal_flip())] {
            for (position, mv) in [(position, mv), (position.inverse(), mv.inverse())] {
                assert_eq!(
                    [position.is_legal(mv), position.legal_moves().contains(&mv)],
                    [expected.is_ok(); 2]
                );
            }
        }
    });
}

#[track_caller]
fn assert_mate(position: Position, expected: Option<Move>) {
    on_every_level(|| {
        assert_eq!(position.mate_in_one(), expected);
        assert_eq!(position.inverse().mate_in_one(), expected.map(Move::inverse));
    });
}

fn destinations(position: &Position, from: Option<Square>) -> Bitboard {
    position.legal_moves().iter().filter(|mv| mv.from() == from).map(|mv| mv.to()).collect()
}

#[test]
fn published_perft_counts() {
    let matsuri = pos!("l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1");
    on_every_level(|| {
        assert_eq!(
            [1, 2, 3, 4].map(|depth| perft(&Position::startpos(), depth)),
            [30, 900, 25_470, 719_731]
        );
        assert_eq!([1, 2, 3].map(|depth| perft(&matsuri, depth)), [207, 28_684, 4_809_015]);
        assert_eq!([1, 2].map(|depth| perft(&MOST_MOVES, depth)), [593, 105_677]);
    });
}

const MOST_MOVES: Position = pos! {
    | R . . . . . . . . |
    | . . K . S . S S k |
    | . . . . B . . . . |
    | . . . . . . . . . |
    | . . . . . . . . . |
    | . . . . . . . . . |
    | . . . . . . . . . |
    | . . . . . . . . . |
    | . L . L . L . . . |
    black: R B G S N L P, white: rest
};

#[test]
fn without_the_other_king_there_are_599_moves() {
    let mut setup = MOST_MOVES.to_setup();
    setup.board[sq!(1二)] = None;
    on_every_level(|| assert_eq!(Position::try_from(setup).unwrap().legal_moves().len(), 599));
}

#[test]
fn a_piece_moves_only_its_own_way_and_not_through_others() {
    let start = Position::startpos();
    assert_legality(start, mv!(5e5d), Err(IllegalMove::NoPiece(sq!(5五))));
    assert_legality(start, mv!(3c3d), Err(IllegalMove::NoPiece(sq!(3三))));
    assert_legality(start, mv!(7g7e), Err(IllegalMove::Unreachable(PieceType::PAWN)));
    assert_legality(start, mv!(2h2f), Err(IllegalMove::Blocked(sq!(2七))));
    assert_legality(start, mv!(2h2g), Err(IllegalMove::Occupied(sq!(2七))));
    assert_legality(start, mv!(P * 5五), Err(IllegalMove::NotInHand(PieceType::PAWN)));
}

#[test]
fn promotion_needs_the_zone_at_either_end() {
    let position = pos! {
          5 4 3 2 1
        | S . . . . | 三
        | . . S . G | 四
    };
    assert_legality(position, mv!(5c4d+), Ok(()));
    assert_legality(position, mv!(3d3c+), Ok(()));
    assert_legality(position, mv!(3d3c), Ok(()));
    assert_legality(position, "3d2e+".parse().unwrap(), Err(IllegalMove::OutsidePromotionZone));
    assert_legality(position, mv!(1d1c+), Err(IllegalMove::CannotPromote(PieceType::GOLD)));
}

#[test]
fn no_piece_may_end_where_it_could_never_move() {
    let position = pos! {
          5 4 3 2 1
        | . . . . . | 一
        | P . . . . | 二
        | . . . . L | 三
        | . . N . . | 四
        black: N L P
    };
    assert_legality(position, mv!(5b5a), Err(IllegalMove::DeadPiece(PieceType::PAWN)));
    assert_legality(position, mv!(1c1a), Err(IllegalMove::DeadPiece(PieceType::LANCE)));
    assert_legality(
        position,
        "3d2b".parse().unwrap(),
        Err(IllegalMove::DeadPiece(PieceType::KNIGHT)),
    );
    assert_legality(position, mv!(N * 4二), Err(IllegalMove::DeadPiece(PieceType::KNIGHT)));
    assert_legality(position, mv!(L * 4一), Err(IllegalMove::DeadPiece(PieceType::LANCE)));
    assert_legality(position, mv!(P * 4一), Err(IllegalMove::DeadPiece(PieceType::PAWN)));
    for mv in [mv!(5b5a+), mv!(1c1b), mv!(3d2b+), mv!(N * 4三), mv!(L * 4二)] {
        assert_legality(position, mv, Ok(()));
    }
}

#[test]
fn nifu_counts_only_ones_own_unpromoted_pawns() {
    let position = pos! {
          3  2 1
        | P +P p | 五
        black: P
    };
    assert_legality(position, mv!(P * 3七), Err(IllegalMove::Nifu(File::FILE_3)));
    assert_legality(position, mv!(P * 2七), Ok(()));
    assert_legality(position, mv!(P * 1七), Ok(()));
    assert_legality(position, mv!(P * 1五), Err(IllegalMove::Occupied(sq!(1五))));
}

#[test]
fn a_pinned_piece_stays_on_its_line() {
    let position = pos! {
          5 4 3 2 1
        | l . . . b | 五
        | . . . . . | 六
        | R . N . . | 七
        | . . . . . | 八
        | K . . . . | 九
    };
    assert_bb_eq!(position.pinned(Color::BLACK), bb!(5七, 3七));
    assert_bb_eq!(destinations(&position, Some(sq!(5七))), bb!(5五, 5六, 5八));
    assert_legality(position, mv!(3g2e), Err(IllegalMove::KingInCheck(sq!(1五))));
}

#[test]
fn a_check_is_answered_by_capture_block_or_flight_but_not_along_its_line() {
    let position = pos! {
          6 5 4
        | . r . | 五
        | . . G | 六
        | . . . | 七
        | . K . | 八
        | . . . | 九
        black: P
    };
    assert_bb_eq!(destinations(&position, Some(sq!(4六))), bb!(5五, 5六));
    assert_bb_eq!(destinations(&position, None), bb!(5六, 5七));
    assert_legality(position, mv!(5h5i), Err(IllegalMove::KingInCheck(sq!(5五))));
    assert_eq!(position.after_null_move(), None);
}

#[test]
fn only_the_king_answers_a_double_check() {
    let position = pos! {
          6 5 4
        | R r . | 六
        | . . n | 七
        | . . . | 八
        | . K . | 九
        black: G
    };
    assert_bb_eq!(position.checkers(), bb!(5六, 4七));
    assert_legality(position, mv!(6f5f), Err(IllegalMove::KingInCheck(sq!(4七))));
    assert!(position.legal_moves().iter().all(|mv| mv.from() == Some(sq!(5九))));
}

#[test]
fn pawn_drop_mate_is_illegal_when_the_attacker_has_no_king() {
    let position = pos! {
          2 1
        | l k | 一
        | p . | 二
        | . G | 三
        black: P
    };
    assert_legality(position, mv!(P * 1二), Err(IllegalMove::PawnDropMate));
}

#[test]
fn pawn_drop_mate_when_the_only_defender_is_pinned() {
    let position = pos! {
          4 3 2 1
        | R . g k | 一
        | . . . . | 二
        | . . G . | 三
        black: P
    };
    assert_legality(position, mv!(P * 1二), Err(IllegalMove::PawnDropMate));
    let mut unpinned = position.to_setup();
    unpinned.board[sq!(4一)] = None;
    assert_legality(unpinned.try_into().unwrap(), mv!(P * 1二), Ok(()));
}

#[test]
fn no_pawn_drop_mate_when_a_defender_pinned_along_the_file_may_capture() {
    let position = pos! {
          2 1
        | l k | 一
        | p . | 二
        | G r | 三
        | . L | 四
        black: P
    };
    assert_bb_eq!(position.pinned(Color::WHITE), bb!(1三));
    assert_legality(position, mv!(P * 1二), Ok(()));
}

#[test]
fn no_pawn_drop_mate_when_the_pawn_blocks_its_own_bishop() {
    let position = pos! {
          4 3 2 1
        | . . k l | 一
        | . p . p | 二
        | . . G B | 三
        black: P
    };
    assert_legality(position, mv!(P * 2二), Ok(()));
    assert_eq!(*position.after(mv!(P * 2二)).unwrap().legal_moves(), [mv!(2a3a)]);
}

#[test]
fn a_pawn_may_mate_by_moving() {
    let line = game! {
          2 1
        | l k | 一
        | p . | 二
        | G P | 三
        moves: 1二歩不成 詰み
    };
    assert_legality(line.start(), line.moves()[0], Ok(()));
    assert!(line.end().is_checkmate());
}

#[test]
fn mate_by_a_distant_check_needs_that_no_block_is_possible() {
    let position = pos! {
          5 4 3 2 1
        | . . . . k | 一
        | . . . p p | 二
        | R . . . . | 三
    };
    assert!(matches!(position.mate_in_one(), Some(mv!(5c5a) | mv!(5c5a+))));
    let mut with_gold = position.to_setup();
    with_gold.hands[1] = Hand::EMPTY.with(PieceType::GOLD, 1).unwrap();
    assert_mate(with_gold.try_into().unwrap(), None);
}

#[test]
fn mate_by_a_discovered_check_of_the_king() {
    let position = pos! {
          3 2 1
        | . n k | 一
        | . p . | 二
        | . . . | 三
        | . . K | 四
        | . . L | 五
    };
    // The knight could block on 1三, until it is gone.
    assert_mate(position, None);
    let mut walled = position.to_setup();
    walled.board[sq!(2一)] = Some(shogi_core::Piece::WHITE_LANCE);
    let walled = Position::try_from(walled).unwrap();
    assert_eq!(walled.mate_in_one().and_then(Move::from), Some(sq!(1四)));
}

#[test]
fn mate_by_an_answer_to_check() {
    let position = pos! {
          3 2 1
        | . l k | 一
        | . n n | 二
        | . b . | 三
        | K . . | 四
        | N . . | 五
    };
    assert_bb_eq!(position.checkers(), bb!(2二, 2三));
    assert_mate(position, None);
    let position = pos! {
          3 2 1
        | . l k | 一
        | . b p | 二
        | . s . | 三
        | . K . | 四
        | N . . | 五
    };
    assert_bb_eq!(position.checkers(), bb!(2三));
    assert_mate(position, Some(mv!(3e2c)));
}

const ENTERED: Position = pos! {
       9  8  7  6  5  4  3  2  1
    | +R +B +P +P +P +P +P +P +P | 一
    |  K +P  .  .  .  .  .  .  . | 二
    |  .  .  .  .  .  .  .  .  . | 三
};

fn declare(
    position: Position,
    hand: &[(PieceType, u8)],
    rule: DeclarationRule,
) -> [Declaration; 2] {
    let mut setup = position.to_setup();
    setup.hands[0] =
        hand.iter().fold(Hand::EMPTY, |hand, &(it, count)| hand.with(it, count).unwrap());
    [setup, setup.inverse()]
        .map(|it| Position::try_from(it).unwrap().declaration(rule, Hand::EMPTY))
}

#[test]
fn declaration_counts_points_by_rule_and_side() {
    use Declaration::{Draw, Loss, Win};
    use DeclarationRule::{Points24, Points27};
    // The board scores 18, and a rook in hand makes 23.
    let with = |points: u8, rule| {
        declare(ENTERED, &[(PieceType::ROOK, 1), (PieceType::PAWN, points - 23)], rule)
    };
    let short = |points| Loss(DeclarationFault::TooFewPoints(points));
    assert_eq!(
        [28, 27, 26].map(|it| with(it, Points27)),
        [[Win; 2], [short(27), Win], [short(26); 2]]
    );
    assert_eq!(
        [31, 30, 24, 23].map(|it| with(it, Points24)),
        [[Win; 2], [Draw; 2], [Draw; 2], [short(23); 2]]
    );
}

#[test]
fn declaration_needs_the_king_ten_pieces_and_no_check() {
    let fault = |square, piece| {
        let mut setup = ENTERED.to_setup();
        setup.board[square] = piece;
        declare(
            setup.try_into().unwrap(),
            &[(PieceType::ROOK, 1), (PieceType::PAWN, 9)],
            DeclarationRule::Points27,
        )
    };
    assert_eq!(fault(sq!(9二), None), [Declaration::Loss(DeclarationFault::KingOutsideZone); 2]);
    assert_eq!(fault(sq!(1一), None), [Declaration::Loss(DeclarationFault::TooFewPieces(9)); 2]);
    assert_eq!(
        fault(sq!(9三), Some(shogi_core::Piece::WHITE_GOLD)),
        [Declaration::Loss(DeclarationFault::InCheck); 2]
    );
}
