//! The rules, square by square, with no bitboard and no table. Slow, and plain enough to trust.

use shogi_core::{Color, Hand, Move, Piece, PieceType, Setup, Square};

/// Files to the left and ranks down, for Black.
type Step = (i8, i8);

const STRAIGHT: [Step; 4] = [(0, -1), (0, 1), (1, 0), (-1, 0)];
const DIAGONAL: [Step; 4] = [(1, -1), (-1, -1), (1, 1), (-1, 1)];

/// A type's single steps, and the directions in which it slides.
fn movement(piece_type: PieceType) -> (&'static [Step], &'static [Step]) {
    match piece_type {
        PieceType::PAWN => (&[(0, -1)], &[]),
        PieceType::LANCE => (&[], &[(0, -1)]),
        PieceType::KNIGHT => (&[(1, -2), (-1, -2)], &[]),
        PieceType::SILVER => (&[(0, -1), (1, -1), (-1, -1), (1, 1), (-1, 1)], &[]),
        PieceType::BISHOP => (&[], &DIAGONAL),
        PieceType::ROOK => (&[], &STRAIGHT),
        PieceType::HORSE => (&STRAIGHT, &DIAGONAL),
        PieceType::DRAGON => (&DIAGONAL, &STRAIGHT),
        PieceType::KING => {
            (&[(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)], &[])
        }
        _ => (&[(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1)], &[]),
    }
}

pub fn attacks(piece: Piece, from: Square, is_occupied: impl Fn(Square) -> bool) -> Vec<Square> {
    let sign = if piece.color() == Color::BLACK { 1 } else { -1 };
    let (steps, slides) = movement(piece.piece_type());
    let mut squares: Vec<_> =
        steps.iter().filter_map(|&(x, y)| from.offset(x * sign, y * sign)).collect();
    for &(x, y) in slides {
        let mut at = from;
        while let Some(next) = at.offset(x * sign, y * sign) {
            squares.push(next);
            if is_occupied(next) {
                break;
            }
            at = next;
        }
    }
    squares
}

pub fn pieces(setup: &Setup) -> impl Iterator<Item = (Square, Piece)> {
    Square::ALL.into_iter().filter_map(|square| Some((square, setup.board[square]?)))
}

pub fn attacks_from(setup: &Setup, from: Square) -> Vec<Square> {
    setup.board[from]
        .map_or(Vec::new(), |piece| attacks(piece, from, |it| setup.board[it].is_some()))
}

/// The pieces that check `color`'s king.
pub fn checkers(setup: &Setup, color: Color) -> Vec<Square> {
    let king = pieces(setup).find(|it| it.1 == Piece::new(color, PieceType::KING));
    let Some((king, _)) = king else { return Vec::new() };
    let enemies = pieces(setup).filter(|it| it.1.color() != color).map(|it| it.0);
    enemies.filter(|&from| attacks_from(setup, from).contains(&king)).collect()
}

pub fn in_check(setup: &Setup) -> bool {
    !checkers(setup, setup.side_to_move).is_empty()
}

pub fn after(setup: &Setup, mv: Move) -> Setup {
    let us = setup.side_to_move;
    let mut next =
        Setup { side_to_move: !us, move_number: setup.move_number.saturating_add(1), ..*setup };
    let piece = match mv.from() {
        Some(from) => next.board[from].take().unwrap(),
        None => Piece::new(us, mv.dropped().unwrap()),
    };
    let captured = next.board[mv.to()].replace(if mv.is_promotion() {
        piece.promoted().unwrap()
    } else {
        piece
    });
    next.hands[us.to_index()] =
        PieceType::IN_HAND.into_iter().fold(Hand::EMPTY, |hand, piece_type| {
            let gained = captured.is_some_and(|it| it.piece_type().unpromoted() == piece_type);
            let count = setup.hand(us).count(piece_type) + u8::from(gained)
                - u8::from(mv.dropped() == Some(piece_type));
            hand.with(piece_type, count).unwrap()
        });
    next
}

/// The legal moves, sorted.
pub fn legal_moves(setup: &Setup) -> Vec<Move> {
    let us = setup.side_to_move;
    let can_move_from = |piece, square| !attacks(piece, square, |_| false).is_empty();
    let in_zone = |square: Square| {
        if us == Color::BLACK { square.rank().raw() < 3 } else { square.rank().raw() > 5 }
    };
    let mut moves = Vec::new();
    for (from, piece) in pieces(setup).filter(|it| it.1.color() == us) {
        for to in attacks_from(setup, from) {
            if setup.board[to].is_none_or(|it| it.color() != us) {
                moves.extend(Move::new(from, to, false).filter(|_| can_move_from(piece, to)));
                let may_promote = piece.promoted().is_some() && (in_zone(from) || in_zone(to));
                moves.extend(Move::new(from, to, true).filter(|_| may_promote));
            }
        }
    }
    for (piece_type, _) in setup.hand(us).iter() {
        let piece = Piece::new(us, piece_type);
        for to in Square::ALL
            .into_iter()
            .filter(|&to| setup.board[to].is_none() && can_move_from(piece, to))
        {
            let is_nifu = piece_type == PieceType::PAWN
                && pieces(setup).any(|it| it.1 == piece && it.0.file() == to.file());
            moves.extend(Move::new_drop(piece_type, to).filter(|_| !is_nifu));
        }
    }
    moves.retain(|&mv| {
        let next = after(setup, mv);
        checkers(&next, us).is_empty()
            && !(mv.dropped() == Some(PieceType::PAWN) && is_checkmate(&next))
    });
    moves.sort();
    moves
}

pub fn is_checkmate(setup: &Setup) -> bool {
    in_check(setup) && legal_moves(setup).is_empty()
}
