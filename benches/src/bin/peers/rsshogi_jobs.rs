use rsshogi::{
    board::{
        CapturesAll, ChecksAll, GOLD_ATTACKS, KING_ATTACKS, KNIGHT_ATTACKS, Move32List, MoveList,
        PAWN_ATTACKS, Position, SILVER_ATTACKS,
        attack_tables::{bishop_attacks, lance_attacks, rook_attacks},
        generate_legal_all_move32, generate_moves_move32, move_from_usi_expect,
        movegen::{generate_checks_all_move32, generate_legal_all, generate_legal_evasions_all},
    },
    mate::solve_mate_in_one_in_place,
    records::formats::{csa::parse_csa_str, kif::parse_kif_str},
    types::{Bitboard, Color, Move, PieceType, Square},
};
use shogi_benches::{Job, Request, each, split_moves, used};

fn perft(position: &mut Position, depth: usize) -> u64 {
    if depth == 1 {
        let mut moves = MoveList::new();
        generate_legal_all(position, &mut moves);
        return used(&moves, moves.len());
    }
    let mut moves = Move32List::new();
    generate_legal_all_move32(position, &mut moves);
    let mut nodes = 0;
    for &mv in moves.iter() {
        position.apply_move32(mv);
        nodes += perft(position, depth - 1);
        position.undo_move32(mv).unwrap();
    }
    nodes
}

/// Its checks and captures are pseudo-legal, so each is tested.
fn legal(position: &Position, generate: impl Fn(&Position, &mut Move32List)) -> u64 {
    let mut moves = Move32List::new();
    generate(position, &mut moves);
    if position.checkers().any() {
        moves.retain(|&mv| position.is_legal_move32(mv));
    } else {
        moves.retain(|&mv| position.is_legal_after_pseudo_move32(mv));
    }
    used(&moves, moves.len())
}

fn attack_map(board: &rsshogi::board::BitboardSet, color: Color) -> Bitboard {
    let (ours, occupied, side) = (board.color_pieces(color), board.occupied(), color.to_index());
    let mut map = Bitboard::EMPTY;
    macro_rules! add {
        ($($pieces:expr, $square:ident => $attacks:expr;)+) => {$(
            let mut pieces = $pieces & ours;
            while let Some($square) = pieces.pop_lsb() {
                map |= $attacks;
            }
        )+};
    }
    add! {
        board.pieces(PieceType::PAWN), it => PAWN_ATTACKS[it][side];
        board.pieces(PieceType::LANCE), it => lance_attacks(it, occupied, color);
        board.pieces(PieceType::KNIGHT), it => KNIGHT_ATTACKS[it][side];
        board.pieces(PieceType::SILVER), it => SILVER_ATTACKS[it][side];
        board.golds(), it => GOLD_ATTACKS[it][side];
        board.horse_dragon_king(), it => KING_ATTACKS[it];
        board.bishop_horse(), it => bishop_attacks(it, occupied);
        board.rook_dragon(), it => rook_attacks(it, occupied);
    }
    map
}

fn lookups(
    positions: &[Position],
    sliders: fn(&Position) -> Bitboard,
    attacks: impl Fn(Square, Bitboard) -> Bitboard + 'static,
) -> Option<Job> {
    let all =
        positions.iter().flat_map(|it| sliders(it).iter().map(|square| (square, it.pieces())));
    each(vec![all.collect::<Vec<_>>()], move |all| {
        all.iter().fold(Bitboard::EMPTY, |sum, it| sum ^ attacks(it.0, it.1)).count().into()
    })
}

pub fn prepare(&Request { work, depth, ref inputs, .. }: &Request) -> Option<Job> {
    let texts = || inputs.iter().map(|&text| text.to_owned()).collect::<Vec<_>>();
    let lines = || {
        inputs
            .iter()
            .map(|line| split_moves(line))
            .map(|it| (Position::from_sfen(it.0).unwrap(), it.1))
    };
    let positions = || lines().map(|line| line.0).collect::<Vec<_>>();
    match work {
        "list" if depth == 1 => each(positions(), |it| {
            let mut moves = MoveList::new();
            if it.checkers().any() {
                generate_legal_evasions_all(it, &mut moves)
            } else {
                generate_legal_all(it, &mut moves)
            }
            used(&moves, moves.len())
        }),
        "list" | "count" => each(positions(), move |it| perft(it, depth)),
        "checks" => each(positions(), |it| {
            legal(
                it,
                if it.checkers().any() {
                    generate_moves_move32::<ChecksAll>
                } else {
                    generate_checks_all_move32
                },
            )
        }),
        "captures" => each(positions(), |it| legal(it, generate_moves_move32::<CapturesAll>)),
        "mate" => each(positions(), |it| solve_mate_in_one_in_place(it).is_some().into()),
        "make" | "make_one" => {
            let games = lines().map(|(start, moves)| {
                let mut position = start.clone();
                let moves = moves.map(|text| {
                    let mv = move_from_usi_expect(&position, text);
                    position.apply_move32(mv);
                    mv
                });
                (start, moves.collect::<Vec<_>>())
            });
            each(games.collect(), |(position, moves)| {
                for &mv in moves.iter() {
                    position.apply_move32(mv);
                    used(position, 0);
                }
                moves.iter().rev().for_each(|&mv| position.undo_move32(mv).unwrap());
                moves.len() as u64
            })
        }
        "is_legal" => {
            let lines = lines().map(|(it, moves)| {
                (it, moves.map(|it| Move::from_usi(it).unwrap()).collect::<Vec<_>>())
            });
            each(lines.collect(), |(it, moves)| {
                moves.iter().filter(|&&mv| it.is_legal_move(mv)).count() as u64
            })
        }
        "gives_check" => {
            let lines = lines().map(|(it, moves)| {
                (moves.map(|text| move_from_usi_expect(&it, text)).collect::<Vec<_>>(), it)
            });
            each(lines.collect(), |(moves, it)| {
                moves.iter().filter(|&&mv| it.gives_check_move32(mv)).count() as u64
            })
        }
        "read" => {
            let mut position = Position::empty();
            each(texts(), move |text| {
                position.set_sfen(text).unwrap();
                used(&position, 1)
            })
        }
        "write" => each(positions(), |it| {
            let text = it.to_sfen(None);
            used(&text, text.len())
        }),
        "attack_map" => each(positions().iter().map(|it| *it.bitboards()).collect(), |it| {
            [Color::BLACK, Color::WHITE]
                .into_iter()
                .map(|color| u64::from(attack_map(it, color).count()))
                .sum()
        }),
        "rook" => lookups(
            &positions(),
            if depth == 1 { Position::rook_dragon } else { Position::pieces },
            rook_attacks,
        ),
        "bishop" => lookups(
            &positions(),
            if depth == 1 { Position::bishop_horse } else { Position::pieces },
            bishop_attacks,
        ),
        "kif" => each(texts(), |text| parse_kif_str(text).unwrap().move_count() as u64),
        "csa" => each(texts(), |text| parse_csa_str(text).unwrap().move_count() as u64),
        _ => None,
    }
}
