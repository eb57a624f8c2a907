//! Attacks, lines and `BitboardSet` against the referee.

use fastrand::Rng;
use shogi_core::{
    Bitboard, BitboardSet, Color, Piece, PieceType, Position, Setup, Square, assert_bb_eq,
    attacks::*, bb, sq,
};

use crate::support::{random_positions, random_squares};

fn expected(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    let mut setup = Setup::EMPTY;
    occupied.iter().for_each(|square| setup.board[square] = Some(Piece::WHITE_GOLD));
    setup.board[from] = Some(piece);
    attacked_from(&setup, from).collect()
}

fn attacked_from(setup: &Setup, from: Square) -> impl Iterator<Item = Square> {
    Square::ALL.into_iter().filter(move |&to| setup.attacks(from, to))
}

/// The file, the rank and the two diagonals through a square.
fn lines_through(square: Square) -> [Bitboard; 4] {
    [(0, 1), (1, 0), (1, 1), (1, -1)]
        .map(|(x, y)| (-8..=8).filter_map(|n| square.offset(n * x, n * y)).collect())
}

#[test]
fn sliders_for_every_square_and_every_occupancy_of_each_line() {
    let mut rng = Rng::with_seed(2);
    for from in Square::ALL {
        for line in lines_through(from) {
            for subset in 0..1 << line.count() {
                let on_line: Bitboard = line
                    .iter()
                    .zip(0..)
                    .filter(|it| subset >> it.1 & 1 == 1)
                    .map(|it| it.0)
                    .collect();
                let occupied = on_line | random_squares(&mut rng) & !line;
                assert_bb_eq!(
                    rook_attacks(from, occupied),
                    expected(Piece::BLACK_ROOK, from, occupied)
                );
                assert_bb_eq!(
                    bishop_attacks(from, occupied),
                    expected(Piece::BLACK_BISHOP, from, occupied)
                );
                for color in Color::ALL {
                    let lance = Piece::new(color, PieceType::LANCE);
                    assert_bb_eq!(
                        lance_attacks(from, occupied, color),
                        expected(lance, from, occupied)
                    );
                }
            }
        }
    }
}

#[test]
fn every_piece_on_every_square() {
    let mut rng = Rng::with_seed(3);
    for (piece, from) in
        Piece::ALL.into_iter().flat_map(|piece| Square::ALL.map(|from| (piece, from)))
    {
        let (occupied, color) = (random_squares(&mut rng), piece.color());
        let by_name = match piece.piece_type() {
            PieceType::PAWN => pawn_attacks(from, color),
            PieceType::LANCE => lance_attacks(from, occupied, color),
            PieceType::KNIGHT => knight_attacks(from, color),
            PieceType::SILVER => silver_attacks(from, color),
            PieceType::BISHOP => bishop_attacks(from, occupied),
            PieceType::ROOK => rook_attacks(from, occupied),
            PieceType::KING => king_attacks(from),
            PieceType::HORSE => horse_attacks(from, occupied),
            PieceType::DRAGON => dragon_attacks(from, occupied),
            _ => gold_attacks(from, color),
        };
        assert_eq!(
            [piece_attacks(piece, from, occupied), by_name],
            [expected(piece, from, occupied); 2]
        );
    }
}

#[test]
fn a_white_knight_jumps_down() {
    assert_bb_eq!(
        knight_attacks(sq!(8一), Color::WHITE),
        bb! {
              9 8 7
            | . * . | 一
            | . . . | 二
            | X . X | 三
        }
    );
    let beams = LANCE_BEAMS[sq!(8三).to_index()];
    assert_eq!((beams.black, beams.white), (bb!(8一, 8二), bb!(8四..=8九)));
}

#[test]
fn between_and_line_for_every_pair() {
    for (a, b) in Square::ALL.into_iter().flat_map(|a| Square::ALL.map(|b| (a, b))) {
        let whole =
            lines_through(a).into_iter().find(|it| a != b && it.contains(b)).unwrap_or_default();
        assert_bb_eq!(line(a, b), whole, "{a} {b}");
        assert_bb_eq!(
            between(a, b),
            whole.iter().filter(|&it| a.min(b) < it && it < a.max(b)).collect()
        );
    }
}

pub fn check_attack_maps(setup: &Setup) {
    let board = BitboardSet::from(setup);
    let mut maps = [bb!(); 2];
    let mut attackers = [bb!(); Square::COUNT];
    for (from, piece) in setup.pieces() {
        for to in attacked_from(setup, from) {
            maps[piece.color().to_index()] |= to;
            attackers[to.to_index()] |= from;
        }
    }
    assert_eq!(Color::ALL.map(|color| board.attacks_by(color)), maps, "{setup:#?}");
    assert_eq!(
        Square::ALL.map(|to| board.attackers_to(to, board.occupied())),
        attackers,
        "{setup:#?}"
    );
}

#[test]
fn attack_maps_of_legal_and_illegal_boards() {
    let mut rng = Rng::with_seed(4);
    for position in random_positions(4, 300) {
        check_attack_maps(&position.to_setup());
        let mut anything = Setup::EMPTY;
        random_squares(&mut rng)
            .iter()
            .for_each(|square| anything.board[square] = rng.choice(Piece::ALL));
        check_attack_maps(&anything);
    }
}

#[test]
fn the_six_unions() {
    use PieceType as T;
    for position in random_positions(5, 100) {
        let board = position.bitboards();
        let all = |types: &[T]| -> Bitboard {
            Square::ALL
                .into_iter()
                .filter(|&it| {
                    position.piece_at(it).is_some_and(|it| types.contains(&it.piece_type()))
                })
                .collect()
        };
        let golds = all(&[T::GOLD, T::PRO_PAWN, T::PRO_LANCE, T::PRO_KNIGHT, T::PRO_SILVER]);
        let hdk = all(&[T::HORSE, T::DRAGON, T::KING]);
        assert_eq!([board.golds(), board.hdk(), board.golds_hdk()], [golds, hdk, golds | hdk]);
        assert_bb_eq!(board.silver_hdk(), all(&[T::SILVER]) | hdk);
        assert_bb_eq!(board.bishop_horse(), all(&[T::BISHOP, T::HORSE]));
        assert_bb_eq!(board.rook_dragon(), all(&[T::ROOK, T::DRAGON]));
        assert_eq!(T::ALL.map(|it| board.pieces(it)), T::ALL.map(|it| all(&[it])));
    }
}

#[test]
fn a_capture_may_clear_before_or_after_the_move() {
    let [mut before, mut after] = [*Position::startpos().bitboards(); 2];
    before.clear_piece(sq!(2二), PieceType::BISHOP, Color::WHITE);
    before.move_piece(sq!(8八), sq!(2二), PieceType::BISHOP, Color::BLACK);
    after.move_piece(sq!(8八), sq!(2二), PieceType::BISHOP, Color::BLACK);
    after.clear_piece(sq!(2二), PieceType::BISHOP, Color::WHITE);
    assert_eq!(before, after);
    assert_eq!((after.bishop_horse(), after.occupied().count()), (bb!(2二), 39));
}

#[test]
fn every_attack_function_is_const() {
    const BLOCKERS: Bitboard = bb!(2二, 1三);
    const ATTACKS: [Bitboard; 3] = [
        horse_attacks(sq!(1一), BLOCKERS),
        dragon_attacks(sq!(1一), BLOCKERS),
        piece_attacks(Piece::WHITE_LANCE, sq!(1一), BLOCKERS),
    ];
    assert_eq!(ATTACKS, [bb!(2一, 2二, 1二), bb!(2一..=9一, 2二, 1二, 1三), bb!(1二, 1三)]);
}
