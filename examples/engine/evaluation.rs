//! What a position is worth to the side to move, in hundredths of a pawn.

use shogi_core::{Color, MoveDelta, PieceType, Position, attacks::king_attacks};

pub type Score = i32;

/// By [`PieceType::to_index`].
#[rustfmt::skip]
pub const VALUES: [Score; PieceType::COUNT] = [
    0,
    // 歩 香   桂   銀   角    飛    金   玉
    100, 350, 400, 550, 900,  1050, 600, 0,
    // と 杏   圭   全   馬    龍
    600, 600, 600, 600, 1100, 1400,
    0,
];

pub fn value(piece_type: PieceType) -> Score {
    VALUES[piece_type.to_index()]
}

pub fn material(position: &Position) -> Score {
    let total = |color| -> Score {
        let on_board = |kind| position.bitboards().pieces_for(kind, color).count() as Score;
        let in_hand = |kind| Score::from(position.hand(color).count(kind));
        PieceType::ALL.iter().map(|&kind| value(kind) * (on_board(kind) + in_hand(kind))).sum()
    };
    total(position.side_to_move()) - total(!position.side_to_move())
}

/// What a move adds to its side's [`material`].
pub fn gain(delta: MoveDelta) -> Score {
    let taken =
        delta.captured.map_or(0, |it| value(it.piece_type()) + value(it.piece_type().unpromoted()));
    taken + value(delta.placed.piece_type()) - value(delta.lifted.piece_type())
}

/// Squares covered, those round the other king above all, and generals beside one's own.
pub fn activity(position: &Position) -> Score {
    let board = position.bitboards();
    let total = |color: Color| {
        let around = |color| position.king_square(color).map(king_attacks).unwrap_or_default();
        let (covered, generals) =
            (board.attacks_by(color), board.golds() | board.pieces(PieceType::SILVER));
        let guards = around(color) & generals & board.color_pieces(color);
        (4 * covered.count() + 40 * (covered & around(!color)).count() + 25 * guards.count())
            as Score
    };
    total(position.side_to_move()) - total(!position.side_to_move())
}
