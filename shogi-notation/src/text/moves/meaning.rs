//! Which move a text means in a set-up, and how a move is written there.

use core::{cmp::Ordering, fmt};

use super::{Action, JapaneseMove, Motion, MoveText, Side, new_move};
use crate::{
    rules::{IllegalMove, may_promote},
    text::{
        error::{Candidates, ErrorKind, ParseError},
        scanner::Scanner,
    },
    values::{Color, Move, Piece, PieceType, Setup, Square},
};

/// A way to write a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveStyle {
    /// `6i5h`
    Usi,
    /// `+6958KI`
    Csa,
    /// `５八金(69)`
    Kif,
    /// `▲５八金左`, as in books and KI2 files.
    Printed,
}

impl Setup {
    /// Reads a legal move in USI, CSA, KIF or printed notation. `last` is where the move before
    /// ended, which `同` needs.
    ///
    /// # Errors
    ///
    /// If the text is no move, fits several moves, or names an illegal one.
    pub fn parse_move(&self, text: &str, last: Option<Square>) -> Result<Move, ParseError> {
        parse_move(self, text, last, |mv| self.after(mv).map(drop))
    }

    /// A legal move, written in this style, with `同` if it ends on `last`.
    ///
    /// # Errors
    ///
    /// The rule that the move breaks.
    pub fn format_move(
        &self,
        mv: Move,
        style: MoveStyle,
        last: Option<Square>,
    ) -> Result<impl fmt::Display + use<>, IllegalMove> {
        self.after(mv).map(|_| spell(self, mv, style, last).expect("a legal move has a piece"))
    }
}

/// [`Setup::parse_move`], with the caller's test of legality.
///
/// # Errors
///
/// If the text is no move, fits several moves, or names an illegal one.
pub fn parse_move(
    setup: &Setup,
    text: &str,
    last: Option<Square>,
    check: impl Fn(Move) -> Result<(), IllegalMove>,
) -> Result<Move, ParseError> {
    Scanner::read_whole(text, |scanner| {
        let start = { *scanner }.start();
        let written = MoveText::read(scanner)?;
        scanner.finish()?;
        let legal = |mv| check(mv).map(|()| mv).map_err(|it| ErrorKind::IllegalMove(mv, it));
        resolve(setup, written, last).and_then(legal).map_err(|it| scanner.error_from(start, it))
    })
}

/// The move that a text means here, legal or not. `last` is where the move before ended.
///
/// # Errors
///
/// If the text fits no move, or several.
#[inline]
pub fn resolve(setup: &Setup, written: MoveText, last: Option<Square>) -> Result<Move, ErrorKind> {
    let check_turn = |marked: Option<Color>| match marked {
        Some(color) if color != setup.side_to_move => Err(ErrorKind::WrongSide(color)),
        _ => Ok(()),
    };
    match written {
        MoveText::Usi(mv) => Ok(mv),
        MoveText::Csa { color, from, to, piece_type } => {
            check_turn(Some(color))?;
            let before = from.and_then(|from| setup.piece_at(from)).map(Piece::piece_type);
            let promotes = before.and_then(PieceType::promoted) == Some(piece_type);
            let piece_type = if promotes { piece_type.unpromoted() } else { piece_type };
            named_move(setup, from, to, piece_type, promotes)
        }
        MoveText::Japanese(written) => {
            check_turn(written.color)?;
            let to = written.to.or(last).ok_or(ErrorKind::NoLastMove)?;
            if let Some(last) = last.filter(|&last| written.is_same && last != to) {
                return Err(ErrorKind::NotSameSquare(last));
            }
            let promotes = written.action == Some(Action::Promote);
            if written.from.is_some() || written.action == Some(Action::Drop) {
                named_move(setup, written.from, to, written.piece_type, promotes)
            } else {
                described_move(setup, &written, to, promotes)
            }
        }
    }
}

/// A move whose origin is written, along with the piece that should stand there.
#[inline]
fn named_move(
    setup: &Setup,
    from: Option<Square>,
    to: Square,
    written: PieceType,
    promotes: bool,
) -> Result<Move, ErrorKind> {
    if let Some(square) = from
        && let Some(actual) = setup.piece_at(square).map(Piece::piece_type)
        && actual != written
    {
        return Err(ErrorKind::WrongPiece { square, written, actual });
    }
    new_move(from, to, written, promotes)
}

/// A move in printed notation, whose origin has to be found.
fn described_move(
    setup: &Setup,
    written: &JapaneseMove,
    to: Square,
    promotes: bool,
) -> Result<Move, ErrorKind> {
    let piece_type = written.piece_type;
    let view = View::new(setup, piece_type, to);
    let origins = view.narrow(written.side, written.motion);
    let moves = origins.filter_map(|from| Move::new(from, to, promotes));
    let is_bare = written.side.is_none() && written.motion.is_none() && written.action.is_none();
    let in_hand = setup.hand(view.color).count(piece_type) > 0;
    let drop = Move::new_drop(piece_type, to).filter(|_| is_bare && in_hand);

    // Legality only chooses among readings. With none legal, the likeliest lets the error name a rule.
    let mut readings = moves.clone().chain(drop);
    let likeliest = readings.next().ok_or(ErrorKind::NoSuchMove(piece_type, to))?;
    if readings.next().is_none() {
        return Ok(likeliest);
    }
    let legal = moves.filter(|&mv| setup.is_legal(mv));
    let mut first_two = legal.clone();
    match (first_two.next(), first_two.next()) {
        (Some(only), None) => Ok(only),
        (Some(_), Some(_)) => Err(ErrorKind::AmbiguousMove(Candidates::new(
            legal.map(|mv| (mv, printed(setup, mv, piece_type, None))),
        ))),
        (None, _) => Ok(drop.filter(|&mv| setup.is_legal(mv)).unwrap_or(likeliest)),
    }
}

/// Any move written in this style, or `None` if there is no piece to name.
#[inline]
#[must_use]
pub fn spell(setup: &Setup, mv: Move, style: MoveStyle, last: Option<Square>) -> Option<MoveText> {
    let (from, to) = (mv.from(), mv.to());
    let piece_type = setup.moved_piece(mv)?.piece_type();
    Some(match style {
        MoveStyle::Usi => MoveText::Usi(mv),
        MoveStyle::Csa => {
            let piece_type = if mv.is_promotion() { piece_type.promoted()? } else { piece_type };
            MoveText::Csa { color: setup.side_to_move, from, to, piece_type }
        }
        MoveStyle::Kif => MoveText::Japanese(JapaneseMove {
            action: match from {
                None => Some(Action::Drop),
                Some(_) => mv.is_promotion().then_some(Action::Promote),
            },
            from,
            ..JapaneseMove::bare((last != Some(to)).then_some(to), piece_type)
        }),
        MoveStyle::Printed => MoveText::Japanese(printed(setup, mv, piece_type, last)),
    })
}

pub(super) fn printed(
    setup: &Setup,
    mv: Move,
    piece_type: PieceType,
    last: Option<Square>,
) -> JapaneseMove {
    let (color, to) = (setup.side_to_move, mv.to());
    let view = View::new(setup, piece_type, to);
    let (side, motion) = mv.from().map_or((None, None), |from| view.tell_apart(from, piece_type));
    let action = match mv.from() {
        None => view.origins[0].map(|_| Action::Drop),
        Some(_) if mv.is_promotion() => Some(Action::Promote),
        Some(from) => {
            may_promote(Piece::new(color, piece_type), from, to).then_some(Action::Decline)
        }
    };
    let bare = JapaneseMove::bare((last != Some(to)).then_some(to), piece_type);
    JapaneseMove { color: Some(color), side, motion, action, ..bare }
}

/// The pieces that can reach one square, as their owner sees them.
#[derive(Clone, Copy)]
struct View {
    color: Color,
    to: Square,
    /// Print tells them apart even if one is pinned.
    origins: [Option<Square>; 8],
}

impl View {
    fn new(setup: &Setup, piece_type: PieceType, to: Square) -> Self {
        let color = setup.side_to_move;
        let mut origins =
            setup.squares_of(Piece::new(color, piece_type)).filter(|&from| setup.attacks(from, to));
        Self { color, to, origins: core::array::from_fn(|_| origins.next()) }
    }

    /// How many files to the left of the destination a square is.
    fn leftness(self, from: Square) -> i8 {
        let files = from.file().raw() - self.to.file().raw();
        if self.color == Color::BLACK { files } else { -files }
    }

    fn motion(self, from: Square) -> Motion {
        match self.to.rank().relative(self.color).cmp(&from.rank().relative(self.color)) {
            Ordering::Less => Motion::Forward,
            Ordering::Equal => Motion::Sideways,
            Ordering::Greater => Motion::Back,
        }
    }

    /// The origins that fit these words. `左` and `右` pick the outermost of those that move that way.
    fn narrow(
        self,
        side: Option<Side>,
        motion: Option<Motion>,
    ) -> impl Iterator<Item = Square> + Clone {
        let origins = self.origins.into_iter().map_while(|from| from);
        let moving = origins.filter(move |&from| motion.is_none_or(|it| it == self.motion(from)));
        let leftness = moving.clone().map(move |from| self.leftness(from));
        moving.filter(move |&from| match side {
            None => true,
            Some(Side::Straight) => {
                self.leftness(from) == 0 && self.motion(from) == Motion::Forward
            }
            Some(Side::Left) => leftness.clone().max() == Some(self.leftness(from)),
            Some(Side::Right) => leftness.clone().min() == Some(self.leftness(from)),
        })
    }

    /// The fewest words that single `from` out, preferring its motion to its side.
    fn tell_apart(self, from: Square, piece_type: PieceType) -> (Option<Side>, Option<Motion>) {
        let motion = Some(self.motion(from));
        // Horses and dragons are never 直.
        let straight =
            (!matches!(piece_type, PieceType::HORSE | PieceType::DRAGON)).then_some(Side::Straight);
        let (left, right) = (Some(Side::Left), Some(Side::Right));
        let sides =
            [(straight, None), (left, None), (right, None), (left, motion), (right, motion)];
        let mut words = [(None, None), (None, motion)].into_iter().chain(sides);
        words.find(|&(side, motion)| self.narrow(side, motion).eq([from])).unwrap_or_default()
    }
}
