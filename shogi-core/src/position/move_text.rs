//! Moves in the notations that need a position: CSA, KIF and printed.

use core::{cmp::Ordering, fmt};

use shogi_notation::text::{Action, JapaneseMove, Motion, MoveText, Scanner, Side, new_move};

use super::Position;
use crate::{
    Bitboard, Candidates, Color, ErrorKind, IllegalMove, Move, ParseError, Piece, PieceType,
    Square, attacks::piece_attacks, movegen::may_arrive,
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

impl Position {
    /// Reads a legal move in USI, CSA, KIF or printed notation. `同` needs the move before, so it
    /// works on a `Game`.
    ///
    /// ```
    /// # use shogi_core::{Position, mv};
    /// let start = Position::startpos();
    /// for text in ["4i5h", "+4958KI", "５八金(49)", "▲5八金右"] {
    ///     assert_eq!(start.parse_move(text), Ok(mv!(4i5h)));
    /// }
    /// assert_eq!(
    ///     start.parse_move("5八金").unwrap_err().kind().to_string(),
    ///     "ambiguous move: it could be ▲５八金右 (4i5h) or ▲５八金左 (6i5h)",
    /// );
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is no move, fits several moves, or names an illegal one.
    pub fn parse_move(&self, text: &str) -> Result<Move, ParseError> {
        self.parse_move_after(text, None)
    }

    pub(crate) fn parse_move_after(
        &self,
        text: &str,
        last: Option<Square>,
    ) -> Result<Move, ParseError> {
        let written = Scanner::read_whole(text, MoveText::read)?;
        let legal =
            |mv| self.check_move(mv).map(|()| mv).map_err(|rule| ErrorKind::IllegalMove(mv, rule));
        let whole = Scanner::new(text)?;
        self.resolve(written, last).and_then(legal).map_err(|kind| whole.error(kind))
    }

    /// The move that a text means here, legal or not. `last` is where the move before ended.
    #[inline]
    pub(crate) fn resolve(
        &self,
        written: MoveText,
        last: Option<Square>,
    ) -> Result<Move, ErrorKind> {
        match written {
            MoveText::Usi(mv) => Ok(mv),
            MoveText::Csa { color, from, to, piece_type } => {
                self.check_turn(Some(color))?;
                let before = from.and_then(|from| self.piece_at(from)).map(Piece::piece_type);
                let promotes = before.and_then(PieceType::promoted) == Some(piece_type);
                self.named_move(
                    from,
                    to,
                    if promotes { piece_type.unpromoted() } else { piece_type },
                    promotes,
                )
            }
            MoveText::Japanese(written) => {
                self.check_turn(written.color)?;
                let no_last =
                    ErrorKind::Malformed("`同` needs the move before, which is not known here");
                let to = written.to.or(last).ok_or(no_last)?;
                let promotes = written.action == Some(Action::Promote);
                if written.from.is_some() || written.action == Some(Action::Drop) {
                    self.named_move(written.from, to, written.piece_type, promotes)
                } else {
                    self.described_move(&written, to, promotes)
                }
            }
        }
    }

    #[inline]
    fn check_turn(&self, marked: Option<Color>) -> Result<(), ErrorKind> {
        marked
            .filter(|&color| color != self.side_to_move())
            .map_or(Ok(()), |it| Err(ErrorKind::WrongSide(it)))
    }

    /// A move whose origin is written, along with the piece that should stand there.
    #[inline]
    fn named_move(
        &self,
        from: Option<Square>,
        to: Square,
        written: PieceType,
        promotes: bool,
    ) -> Result<Move, ErrorKind> {
        if let Some(square) = from
            && let Some(actual) = self.piece_at(square).map(Piece::piece_type)
            && actual != written
        {
            return Err(ErrorKind::WrongPiece { square, written, actual });
        }
        new_move(from, to, written, promotes)
    }

    /// A move in printed notation, whose origin has to be found.
    fn described_move(
        &self,
        written: &JapaneseMove,
        to: Square,
        promotes: bool,
    ) -> Result<Move, ErrorKind> {
        let view = View { color: self.side_to_move(), to };
        let origins =
            view.narrow(self.origins(written.piece_type, to), written.side, written.motion);
        let moves = origins.iter().filter_map(|from| Move::new(from, to, promotes));
        let mut legal = moves.clone().filter(|&mv| self.is_legal(mv));
        let is_bare =
            written.side.is_none() && written.motion.is_none() && written.action.is_none();
        let drop = Move::new_drop(written.piece_type, to).filter(|_| is_bare);
        let in_hand = self.hand(view.color).count(written.piece_type) > 0;
        match (legal.clone().next(), legal.clone().nth(1)) {
            (Some(only), None) => Ok(only),
            (Some(_), Some(_)) => {
                let spelled =
                    legal.by_ref().map(|mv| (mv, self.printed(mv, written.piece_type, None)));
                Err(ErrorKind::AmbiguousMove(Candidates::new(spelled)))
            }
            // With no legal reading, pick the likeliest, so that the error can name its fault.
            (None, _) => (drop.filter(|&mv| self.is_legal(mv)))
                .or(moves.clone().next())
                .or(drop.filter(|_| in_hand))
                .ok_or(ErrorKind::NoSuchMove(written.piece_type, to)),
        }
    }

    /// The mover's pieces of a type that attack `to`. Print tells them apart even if one is pinned.
    fn origins(&self, piece_type: PieceType, to: Square) -> Bitboard {
        let us = self.side_to_move();
        piece_attacks(Piece::new(!us, piece_type), to, self.bitboards.occupied())
            & self.bitboards.pieces_for(piece_type, us)
    }

    /// A legal move, written in this style. `同` needs the move before, so only a `Game` writes it.
    ///
    /// ```
    /// # use shogi_core::{MoveStyle, Position, mv};
    /// let text = Position::startpos().format_move(mv!(6i5h), MoveStyle::Printed)?;
    /// assert_eq!(text.to_string(), "▲５八金左");
    /// # Ok::<(), shogi_core::IllegalMove>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The rule that the move breaks.
    pub fn format_move(
        &self,
        mv: Move,
        style: MoveStyle,
    ) -> Result<impl fmt::Display + use<>, IllegalMove> {
        self.format_move_after(mv, style, None)
    }

    pub(crate) fn format_move_after(
        &self,
        mv: Move,
        style: MoveStyle,
        last: Option<Square>,
    ) -> Result<MoveText, IllegalMove> {
        self.check_move(mv).map(|()| self.spell(mv, style, last).expect("a legal move has a piece"))
    }

    /// Any move written in this style, or `None` if there is no piece to name.
    pub(crate) fn spell(
        &self,
        mv: Move,
        style: MoveStyle,
        last: Option<Square>,
    ) -> Option<MoveText> {
        let (from, to) = (mv.from(), mv.to());
        let piece_type = self.moved_piece(mv)?.piece_type();
        Some(match style {
            MoveStyle::Usi => MoveText::Usi(mv),
            MoveStyle::Csa => {
                let piece_type =
                    if mv.is_promotion() { piece_type.promoted()? } else { piece_type };
                MoveText::Csa { color: self.side_to_move(), from, to, piece_type }
            }
            MoveStyle::Kif => MoveText::Japanese(JapaneseMove {
                color: None,
                to: (last != Some(to)).then_some(to),
                piece_type,
                side: None,
                motion: None,
                action: if from.is_none() {
                    Some(Action::Drop)
                } else {
                    mv.is_promotion().then_some(Action::Promote)
                },
                from,
            }),
            MoveStyle::Printed => MoveText::Japanese(self.printed(mv, piece_type, last)),
        })
    }

    fn printed(&self, mv: Move, piece_type: PieceType, last: Option<Square>) -> JapaneseMove {
        let (color, to) = (self.side_to_move(), mv.to());
        let origins = self.origins(piece_type, to);
        let (side, motion) = mv
            .from()
            .map_or((None, None), |from| View { color, to }.tell_apart(from, origins, piece_type));
        let action = match mv.from() {
            None => origins.any().then_some(Action::Drop),
            Some(_) if mv.is_promotion() => Some(Action::Promote),
            Some(from) => may_arrive(Piece::new(color, piece_type), from, true)
                .contains(to)
                .then_some(Action::Decline),
        };
        JapaneseMove {
            color: Some(color),
            to: (last != Some(to)).then_some(to),
            piece_type,
            side,
            motion,
            action,
            from: None,
        }
    }
}

/// The pieces that can reach one square, as their owner sees them.
#[derive(Clone, Copy)]
struct View {
    color: Color,
    to: Square,
}

impl View {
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
    fn narrow(self, origins: Bitboard, side: Option<Side>, motion: Option<Motion>) -> Bitboard {
        let moving = origins.iter().filter(|&from| motion.is_none_or(|it| it == self.motion(from)));
        let leftness = moving.clone().map(|from| self.leftness(from));
        let fits = |&from: &Square| match side {
            None => true,
            Some(Side::Straight) => {
                self.leftness(from) == 0 && self.motion(from) == Motion::Forward
            }
            Some(Side::Left) => leftness.clone().max() == Some(self.leftness(from)),
            Some(Side::Right) => leftness.clone().min() == Some(self.leftness(from)),
        };
        moving.filter(fits).collect()
    }

    /// The fewest words that single `from` out, preferring its motion to its side.
    fn tell_apart(
        self,
        from: Square,
        origins: Bitboard,
        piece_type: PieceType,
    ) -> (Option<Side>, Option<Motion>) {
        let motion = Some(self.motion(from));
        // Horses and dragons are never 直.
        let straight =
            (!matches!(piece_type, PieceType::HORSE | PieceType::DRAGON)).then_some(Side::Straight);
        let (left, right) = (Some(Side::Left), Some(Side::Right));
        [
            (None, None),
            (None, motion),
            (straight, None),
            (left, None),
            (right, None),
            (left, motion),
            (right, motion),
        ]
        .into_iter()
        .find(|&(side, motion)| self.narrow(origins, side, motion) == Bitboard::from_square(from))
        .unwrap_or_default()
    }
}
