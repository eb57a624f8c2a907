//! Finding what would be right, once a move has been refused.

use super::meaning::printed;
use crate::{
    rules::IllegalMove,
    text::error::{Advice, ErrorKind},
    values::{Move, Piece, PieceType, Setup, Square},
};

fn distance(a: Square, b: Square) -> u8 {
    // Of two pieces equally far, that on the same file is likelier to be meant.
    3 * a.file().raw().abs_diff(b.file().raw()) + a.rank().raw().abs_diff(b.rank().raw())
}

/// What to tell someone whose move in this set-up has this fault.
#[cold]
pub(crate) fn advise(setup: &Setup, fault: ErrorKind) -> Advice {
    let type_of = |mv| setup.moved_piece(mv).map_or(PieceType::PAWN, Piece::piece_type);
    let spelled = |mv| printed(setup, mv, type_of(mv), None);
    let Some(any_legal) = setup.legal_moves().next() else { return Advice::NoLegalMove };
    let (piece_type, from, to) = match fault {
        ErrorKind::NotMate(_) => {
            let flight = setup.legal_moves().find(|&mv| type_of(mv) == PieceType::KING);
            return match flight.map(Move::to) {
                Some(to) if setup.piece_at(to).is_some() => Advice::KingTakes(to),
                Some(to) => Advice::Flight(to),
                None => Advice::Answer(spelled(any_legal)),
            };
        }
        ErrorKind::IllegalMove(mv, IllegalMove::NoPiece(_)) => {
            let onto = setup.legal_moves().find(|it| it.to() == mv.to());
            let from = onto.unwrap_or(any_legal).from();
            (type_of(onto.unwrap_or(any_legal)), from, mv.to())
        }
        ErrorKind::IllegalMove(mv, _) => (type_of(mv), mv.from(), mv.to()),
        ErrorKind::NoSuchMove(piece_type, to) => (piece_type, None, to),
        ErrorKind::WrongPiece { square, actual, .. } => (actual, Some(square), square),
        _ => return Advice::None,
    };

    let of_type = || setup.legal_moves().filter(move |&mv| type_of(mv) == piece_type);
    let is_nifu = matches!(fault, ErrorKind::IllegalMove(_, IllegalMove::Nifu(_)));
    if let Some(meant) = of_type().find(|mv| mv.to() == to && !is_nifu) {
        return Advice::Write(spelled(meant));
    } else if setup.in_check() {
        return Advice::Answer(spelled(any_legal));
    }
    let is_drop = matches!(fault, ErrorKind::IllegalMove(mv, _) if mv.from().is_none());
    let can_drop = of_type().any(|mv| mv.from().is_none());
    let nearest = setup.squares_of(Piece::new(setup.side_to_move, piece_type));
    let from =
        from.or(nearest.min_by_key(|&it| distance(it, to))).filter(|_| !(is_drop && can_drop));
    if from.is_none() && !can_drop {
        let is_said = matches!(fault, ErrorKind::IllegalMove(_, IllegalMove::NotInHand(_)));
        return if is_said { Advice::None } else { Advice::Lacks(piece_type) };
    }
    let is_destination =
        |&to: &Square| of_type().any(|mv: Move| mv.from() == from && mv.to() == to);
    let mut squares = Square::ALL;
    squares.sort_unstable_by_key(|&square| (distance(square, to), square));
    let mut destinations = squares.into_iter().filter(is_destination);
    Advice::Reaches(piece_type, from, core::array::from_fn(|_| destinations.next()))
}
