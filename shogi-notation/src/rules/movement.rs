//! How the pieces move, and so what they attack.

use crate::values::{Color, Piece, PieceType, Setup, Square};

/// How a type moves when it is Black's: the two ranks ahead of `*`, its own, and the one behind.
/// `o` is one step or jump, and a line is a slide in that direction.
#[rustfmt::skip]
const fn picture(piece_type: PieceType) -> [&'static [u8; 3]; 4] {
    match piece_type {
        PieceType::PAWN   => [br"...",
                              br".o.",
                              br".*.",
                              br"..."],
        PieceType::LANCE  => [br"...",
                              br".|.",
                              br".*.",
                              br"..."],
        PieceType::KNIGHT => [br"o.o",
                              br"...",
                              br".*.",
                              br"..."],
        PieceType::SILVER => [br"...",
                              br"ooo",
                              br".*.",
                              br"o.o"],
        PieceType::BISHOP => [br"...",
                              br"\./",
                              br".*.",
                              br"/.\"],
        PieceType::ROOK   => [br"...",
                              br".|.",
                              br"-*-",
                              br".|."],
        PieceType::KING   => [br"...",
                              br"ooo",
                              br"o*o",
                              br"ooo"],
        PieceType::HORSE  => [br"...",
                              br"\o/",
                              br"o*o",
                              br"/o\"],
        PieceType::DRAGON => [br"...",
                              br"o|o",
                              br"-*-",
                              br"o|o"],
        // A gold, and the four small pieces once promoted.
        _                 => [br"...",
                              br"ooo",
                              br"o*o",
                              br".o."],
    }
}

/// How many files to the left and ranks down `to` lies from `from`.
fn distance(from: Square, to: Square) -> (i8, i8) {
    (to.file().raw() - from.file().raw(), to.rank().raw() - from.rank().raw())
}

/// Whether a piece could go from one square to another on an empty board.
pub(super) fn reaches(piece: Piece, from: Square, to: Square) -> bool {
    let (left, down) = match piece.color() {
        Color::BLACK => distance(from, to),
        Color::WHITE => distance(to, from),
    };
    let mark = |left: i8, down: i8| match (left, down) {
        (-1..=1, -2..=1) => picture(piece.piece_type())[(2 + down) as usize][(1 - left) as usize],
        _ => b'.',
    };
    let is_straight = left == 0 || down == 0 || left == down || left == -down;
    mark(left, down) == b'o'
        || is_straight && matches!(mark(left.signum(), down.signum()), b'|' | b'-' | b'/' | b'\\')
}

impl Setup {
    /// The first piece in the way of a move. Nothing is in the way of a knight.
    pub(super) fn obstacle(&self, from: Square, to: Square) -> Option<Square> {
        let (left, down) = distance(from, to);
        let is_jump = left != 0 && down != 0 && left.abs() != down.abs();
        let steps = if is_jump { 1 } else { left.abs().max(down.abs()) };
        let mut path = (1..steps).filter_map(|n| from.offset(n * left.signum(), n * down.signum()));
        path.find(|&square| self.piece_at(square).is_some())
    }

    /// Whether the piece on `from` attacks `to`, whatever stands there.
    #[must_use]
    pub fn attacks(&self, from: Square, to: Square) -> bool {
        self.piece_at(from).is_some_and(|piece| reaches(piece, from, to))
            && self.obstacle(from, to).is_none()
    }

    /// The squares on which this piece stands.
    pub(crate) fn squares_of(&self, piece: Piece) -> impl Iterator<Item = Square> + Clone {
        self.pieces().filter(move |it| it.1 == piece).map(|it| it.0)
    }

    /// The pieces that check this side's king. With no king there are none.
    pub fn checkers_of(&self, color: Color) -> impl Iterator<Item = Square> {
        let king = self.squares_of(Piece::new(color, PieceType::KING)).next();
        self.pieces().filter_map(move |(from, piece)| {
            (piece.color() != color && self.attacks(from, king?)).then_some(from)
        })
    }

    /// Whether the side to move is in check.
    #[must_use]
    pub fn in_check(&self) -> bool {
        self.checkers_of(self.side_to_move).next().is_some()
    }
}
