//! Declaring a win with an entered king.

use core::fmt;

use shogi_notation::{Color, Hand, PieceType};

use super::Position;
use crate::bitboard::Bitboard;

/// How many points a declaration needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DeclarationRule {
    /// Black wins with 28 points and White with 27. Computer and amateur events use it.
    Points27,
    /// 31 points win, and 24 to 30 draw. Professional games use it.
    Points24,
}

/// What a declaration by the side to move would give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declaration {
    /// It wins.
    Win,
    /// The game is drawn.
    Draw,
    /// It loses, for this reason.
    Loss(DeclarationFault),
}

/// The condition of a declaration that is not met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeclarationFault {
    /// The king is not in the far three ranks.
    KingOutsideZone,
    /// Only this many other pieces are in the far three ranks, not ten.
    TooFewPieces(u32),
    /// The king is in check.
    InCheck,
    /// Those pieces and the hand score only this many points.
    TooFewPoints(u32),
}

impl fmt::Display for DeclarationFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::KingOutsideZone => f.write_str("the king is not in the far three ranks"),
            Self::TooFewPieces(count) => {
                write!(f, "{count} other pieces are in the far three ranks, not 10")
            }
            Self::InCheck => f.write_str("the king is in check"),
            Self::TooFewPoints(points) => write!(f, "{points} points are too few"),
        }
    }
}

fn points(piece_type: PieceType) -> u32 {
    if matches!(piece_type.unpromoted(), PieceType::ROOK | PieceType::BISHOP) { 5 } else { 1 }
}

fn hand_points(hand: Hand) -> u32 {
    hand.iter().map(|(piece_type, count)| points(piece_type) * u32::from(count)).sum()
}

impl Position {
    /// What a declaration (入玉宣言) by the side to move would give it.
    ///
    /// `handicap` is the pieces that White gave up at the start, which count for White: in an even
    /// game, [`Hand::EMPTY`]. `Game::handicap` works that out from the start position.
    #[must_use]
    #[doc(alias = "DeclarationWin", alias = "is_nyugyoku", alias = "入玉宣言")]
    pub fn declaration(&self, rule: DeclarationRule, handicap: Hand) -> Declaration {
        let us = self.side_to_move();
        let entered = self.bitboards.color_pieces(us) & Bitboard::promotion_zone(us);
        let others = entered.without(self.king_square(us));
        if others == entered {
            return Declaration::Loss(DeclarationFault::KingOutsideZone);
        } else if others.count() < 10 {
            return Declaration::Loss(DeclarationFault::TooFewPieces(others.count()));
        } else if self.in_check() {
            return Declaration::Loss(DeclarationFault::InCheck);
        }
        let on_board =
            others.iter().filter_map(|it| self.piece_at(it)).map(|it| points(it.piece_type()));
        let credit = if us == Color::WHITE { hand_points(handicap) } else { 0 };
        match (rule, us, on_board.sum::<u32>() + hand_points(self.hand(us)) + credit) {
            (DeclarationRule::Points27, Color::BLACK, 28..)
            | (DeclarationRule::Points27, Color::WHITE, 27..)
            | (DeclarationRule::Points24, _, 31..) => Declaration::Win,
            (DeclarationRule::Points24, _, 24..) => Declaration::Draw,
            (_, _, points) => Declaration::Loss(DeclarationFault::TooFewPoints(points)),
        }
    }
}
