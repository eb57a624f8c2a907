use rsshogi::{
    board::{
        CapturesAll, ChecksAll, GOLD_ATTACKS, KING_ATTACKS, KNIGHT_ATTACKS, Move32List, MoveList,
        PAWN_ATTACKS, Position, QuietsAll, SILVER_ATTACKS,
        attack_tables::{bishop_attacks, lance_attacks, rook_attacks},
        generate_legal_all_move32, generate_moves_move32, move_from_usi_expect,
        movegen::{generate_checks_all_move32, generate_legal_all, generate_legal_evasions_all},
    },
    mate::solve_mate_in_one_in_place,
    records::formats::{
        csa::{export_csa, parse_csa_str},
        kif::{export_kif, parse_kif_str},
    },
    types::{Bitboard, Color, Move, Move32, PieceType, Square},
};
use shogi_benches::{Job, Request, each, grouped, split_moves, used};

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
    each(grouped(all), move |all| {
        all.iter().fold(Bitboard::EMPTY, |sum, it| sum ^ attacks(it.0, it.1)).count().into()
    })
}

/// Makes each game's moves by `make`, which gives a count, and then takes them back.
fn replay(games: &[&str], make: impl Fn(&mut Position, Move32) -> u64 + 'static) -> Option<Job> {
    let games = games.iter().map(|line| split_moves(line)).map(|(sfen, moves)| {
        let start = Position::from_sfen(sfen).unwrap();
        let mut position = start.clone();
        let moves = moves.map(|text| {
            let mv = move_from_usi_expect(&position, text);
            position.apply_move32(mv);
            mv
        });
        (start, moves.collect::<Vec<_>>())
    });
    each(games.collect(), move |(position, moves)| {
        let count = moves.iter().map(|&mv| make(position, mv)).sum();
        moves.iter().rev().for_each(|&mv| position.undo_move32(mv).unwrap());
        count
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
    let with_moves = || {
        let read = |(it, moves): (Position, std::str::SplitWhitespace)| {
            (moves.map(|text| move_from_usi_expect(&it, text)).collect::<Vec<_>>(), it)
        };
        lines().map(read).collect()
    };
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
        "make" | "make_in_place" | "make_one" => replay(inputs, |it, mv| {
            it.apply_move32(mv);
            used(it, 1)
        }),
        "delta" => replay(inputs, |it, mv| {
            let checks = it.gives_check_move32(mv);
            used(&it.apply_move32_with_delta(mv, checks), 1)
        }),
        "pins" => replay(inputs, |it, mv| {
            it.apply_move32(mv);
            let sides = [Color::BLACK, Color::WHITE];
            let types = [
                PieceType::PAWN,
                PieceType::LANCE,
                PieceType::KNIGHT,
                PieceType::SILVER,
                PieceType::GOLD,
                PieceType::BISHOP,
                PieceType::ROOK,
            ];
            used(&(sides.map(|side| it.pinners(side)), types.map(|kind| it.check_square(kind))), 0)
                + used(&sides.map(|side| it.blockers_for_king(side)), 1)
        }),
        "repetition" => replay(inputs, |it, mv| {
            it.apply_move32(mv);
            it.repetition_state_with_distance(16).is_some().into()
        }),
        #[allow(deprecated, reason = "it has no other")]
        "key_after" => each(with_moves(), |(moves, it)| {
            moves.iter().map(|&mv| used(&it.board_key_after(mv), 1)).sum()
        }),
        "stages" => each(positions(), |it| {
            legal(it, generate_moves_move32::<CapturesAll>)
                + legal(it, generate_moves_move32::<QuietsAll>)
        }),
        "inverse" => each(positions(), |it| used(&it.to_flipped(), 1)),
        "write_kif" => each(inputs.iter().map(|it| parse_kif_str(it).unwrap()).collect(), |it| {
            used(&export_kif(it).unwrap(), 1)
        }),
        "write_csa" => each(inputs.iter().map(|it| parse_csa_str(it).unwrap()).collect(), |it| {
            used(&export_csa(it).unwrap(), 1)
        }),
        "is_legal" => {
            let lines = lines().map(|(it, moves)| {
                (it, moves.map(|it| Move::from_usi(it).unwrap()).collect::<Vec<_>>())
            });
            each(lines.collect(), |(it, moves)| {
                moves.iter().filter(|&&mv| it.is_legal_move(mv)).count() as u64
            })
        }
        "gives_check" => each(with_moves(), |(moves, it)| {
            moves.iter().filter(|&&mv| it.gives_check_move32(mv)).count() as u64
        }),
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
        "pack" => each(positions(), |it| used(&it.to_packed_sfen(), 1)),
        "unpack" => {
            let mut position = Position::empty();
            each(positions().iter().map(Position::to_packed_sfen).collect(), move |it| {
                position.set_packed_sfen(it, false, 0).unwrap();
                used(&position, 1)
            })
        }
        "unpack_hcp" => {
            let mut position = Position::empty();
            each(positions().iter().map(Position::to_huffman_coded_pos).collect(), move |it| {
                position.set_huffman_coded_pos(it, 0).unwrap();
                used(&position, 1)
            })
        }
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
