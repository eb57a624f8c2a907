use haitaka::{
    BitBoard, Board, Color, Move, Piece, PieceMoves, Square, get_bishop_moves, get_lance_moves,
    get_rook_moves, gold_attacks, king_attacks, knight_attacks, pawn_attacks, silver_attacks,
};
use shogi_benches::{Job, Request, each, grouped, split_moves, used};

fn push(moves: &mut Vec<Move>, set: PieceMoves) -> bool {
    moves.extend(set);
    false
}

fn perft<const LIST: bool>(board: &Board, depth: usize, moves: &mut Vec<Move>) -> u64 {
    let mut nodes = 0;
    if depth > 1 {
        board.generate_moves(|set| {
            for mv in set {
                let mut child = board.clone();
                child.play_unchecked(mv);
                nodes += perft::<LIST>(&child, depth - 1, moves);
            }
            false
        });
    } else if LIST {
        moves.clear();
        board.generate_moves(|set| push(moves, set));
        nodes = used(moves, moves.len());
    } else {
        board.generate_moves(|set| {
            nodes += set.into_iter().len() as u64;
            false
        });
    }
    nodes
}

fn captures(board: &Board, moves: &mut Vec<Move>) -> u64 {
    let theirs = board.colors(!board.side_to_move());
    moves.clear();
    board.generate_board_moves(|mut set| {
        if let PieceMoves::BoardMoves { to, .. } = &mut set {
            *to &= theirs;
        }
        push(moves, set)
    });
    used(moves, moves.len())
}

fn attack_map(board: &Board, color: Color) -> BitBoard {
    let (ours, occupied) = (board.colors(color), board.occupied());
    let mut map = BitBoard::EMPTY;
    macro_rules! add {
        ($($($piece:ident)|+, $square:ident => $attacks:expr;)+) => {$(
            for $square in ($(board.pieces(Piece::$piece))|+) & ours {
                map |= $attacks;
            }
        )+};
    }
    add! {
        Pawn, it => pawn_attacks(color, it);
        Lance, it => get_lance_moves(color, it, occupied);
        Knight, it => knight_attacks(color, it);
        Silver, it => silver_attacks(color, it);
        Gold | Tokin | PLance | PKnight | PSilver, it => gold_attacks(color, it);
        King | PBishop | PRook, it => king_attacks(color, it);
        Bishop | PBishop, it => get_bishop_moves(color, it, occupied);
        Rook | PRook, it => get_rook_moves(color, it, occupied);
    }
    map
}

fn lookups(
    boards: &[Board],
    origins: &[Piece],
    attacks: impl Fn(Color, Square, BitBoard) -> BitBoard + 'static,
) -> Option<Job> {
    let all = boards.iter().flat_map(|it| {
        origins
            .iter()
            .fold(BitBoard::EMPTY, |all, &piece| all | it.pieces(piece))
            .iter()
            .map(|square| (square, it.occupied()))
    });
    each(grouped(all), move |all| {
        all.iter()
            .fold(BitBoard::EMPTY, |sum, it| sum ^ attacks(Color::Black, it.0, it.1))
            .len()
            .into()
    })
}

pub fn prepare(&Request { work, depth, ref inputs, .. }: &Request) -> Option<Job> {
    let read = |line| {
        let (sfen, moves) = split_moves(line);
        Some((
            Board::from_sfen(sfen).ok()?,
            moves.map(|it| it.parse().ok()).collect::<Option<Vec<Move>>>()?,
        ))
    };
    let lines = inputs.iter().copied().map(read).collect::<Option<Vec<_>>>()?;
    let boards: Vec<_> = lines.iter().map(|line| line.0.clone()).collect();
    let mut moves = Vec::with_capacity(600);
    match work {
        "list" => each(boards, move |it| perft::<true>(it, depth, &mut moves)),
        "count" => each(boards, move |it| perft::<false>(it, depth, &mut moves)),
        "checks" => each(boards, move |it| {
            moves.clear();
            it.generate_checks(|set| push(&mut moves, set));
            used(&moves, moves.len())
        }),
        "captures" => each(boards, move |it| captures(it, &mut moves)),
        "make_one" => each(lines.into_iter().map(|it| (it.0, it.1[0])).collect(), |(board, mv)| {
            let mut child = board.clone();
            child.play_unchecked(*mv);
            used(&child, 1)
        }),
        "make" | "make_in_place" => {
            let mut stack = vec![Board::startpos(); 1000];
            each(lines, move |(start, moves)| {
                stack[0] = start.clone();
                for (ply, &mv) in moves.iter().enumerate() {
                    stack[ply + 1] = stack[ply].clone();
                    stack[ply + 1].play_unchecked(mv);
                    used(&stack[ply + 1], 0);
                }
                moves.len() as u64
            })
        }
        "is_legal" => {
            each(lines, |(it, moves)| moves.iter().filter(|&&mv| it.is_legal(mv)).count() as u64)
        }
        "read" => each(inputs.iter().map(|&it| it.to_owned()).collect(), |text| {
            used(&Board::from_sfen(text), 1)
        }),
        "write" => each(boards, |it| {
            let text = it.to_string();
            used(&text, text.len())
        }),
        "attack_map" => each(boards, |it| {
            Color::ALL.into_iter().map(|color| u64::from(attack_map(it, color).len())).sum()
        }),
        "rook" => lookups(
            &boards,
            if depth == 1 { &[Piece::Rook, Piece::PRook] } else { &Piece::ALL },
            get_rook_moves,
        ),
        "bishop" => lookups(
            &boards,
            if depth == 1 { &[Piece::Bishop, Piece::PBishop] } else { &Piece::ALL },
            get_bishop_moves,
        ),
        _ => None,
    }
}
