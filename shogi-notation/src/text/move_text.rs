//! A move as it is written in any notation, before a position says which move that is.

use core::{fmt, str::FromStr};

use super::{Scanner, csa};
use crate::{Color, ErrorKind, File, Move, ParseError, PieceType, Square};

/// A written move. Each form displays as it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveText {
    /// `7g7f`, `8h2b+` or `P*5e`, with any spelling of the squares.
    Usi(Move),
    /// `+7776FU`.
    Csa {
        /// Who moves.
        color: Color,
        /// The origin, or `None` for a drop.
        from: Option<Square>,
        /// The destination.
        to: Square,
        /// The piece after the move.
        piece_type: PieceType,
    },
    /// `７六歩(77)` or `▲５八金右`.
    Japanese(JapaneseMove),
}

/// A move in KIF or printed notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JapaneseMove {
    /// `▲` or `△`.
    pub color: Option<Color>,
    /// The destination, or `None` for `同`.
    pub to: Option<Square>,
    /// The piece before the move.
    pub piece_type: PieceType,
    /// Which of several pieces moves, by where it stands.
    pub side: Option<Side>,
    /// Which of several pieces moves, by how it moves.
    pub motion: Option<Motion>,
    /// What else happens.
    pub action: Option<Action>,
    /// The origin, which KIF gives.
    pub from: Option<Square>,
}

/// Where a piece stands, as its owner sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// `左`
    Left,
    /// `直`: straight behind the destination.
    Straight,
    /// `右`
    Right,
}

/// How a piece moves, as its owner sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// `上`
    Forward,
    /// `寄`
    Sideways,
    /// `引`
    Back,
}

/// The last word of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// `成`
    Promote,
    /// `不成`
    Decline,
    /// `打`
    Drop,
}

// The first word for each value is the one that is written.
const MARKS: [(Color, char); 6] = [
    (Color::BLACK, '▲'),
    (Color::WHITE, '△'),
    (Color::BLACK, '☗'),
    (Color::WHITE, '☖'),
    (Color::BLACK, '▼'),
    (Color::WHITE, '▽'),
];
const SIDES: [(Side, char); 3] = [(Side::Left, '左'), (Side::Straight, '直'), (Side::Right, '右')];
const MOTIONS: [(Motion, char); 5] = [
    (Motion::Forward, '上'),
    (Motion::Sideways, '寄'),
    (Motion::Back, '引'),
    (Motion::Forward, '行'),
    (Motion::Forward, '入'),
];
const ACTIONS: [(Action, char); 3] =
    [(Action::Promote, '成'), (Action::Drop, '打'), (Action::Decline, '生')];

#[inline]
fn meaning<T: Copy>(words: &[(T, char)], word: char) -> Option<T> {
    words.iter().find(|it| it.1 == word).map(|it| it.0)
}

fn write_word<T: PartialEq>(
    f: &mut fmt::Formatter<'_>,
    words: &[(T, char)],
    value: Option<T>,
) -> fmt::Result {
    words.iter().find(|it| Some(&it.0) == value.as_ref()).map_or(Ok(()), |it| write!(f, "{}", it.1))
}

impl Scanner<'_> {
    /// Reads `▲`, `△` or another mark of a side.
    #[inline]
    pub fn color_mark(&mut self) -> Option<Color> {
        self.take(|c| meaning(&MARKS, c))
    }
}

impl MoveText {
    /// Reads a move in any notation.
    pub fn read(scanner: &mut Scanner<'_>) -> Result<Self, ParseError> {
        let mut ahead = *scanner;
        match scanner.peek() {
            None => Err(scanner.expected("a move such as `7g7f`, `8h2b+` or `G*5二`")),
            Some('+' | '-') if ahead.csa_color().is_some() && ahead.digit().is_some() => {
                Self::read_csa(scanner)
            }
            Some(c) if c == '同' || { ahead }.color_mark().is_some() => {
                JapaneseMove::read(scanner).map(Self::Japanese)
            }
            _ if ahead.square().is_ok()
                && (ahead.eat('同') || !matches!(ahead.kanji_piece_type(), Ok(None))) =>
            {
                JapaneseMove::read(scanner).map(Self::Japanese)
            }
            _ => Self::read_usi(scanner).map(Self::Usi),
        }
    }

    /// Reads a move in USI form.
    #[inline]
    pub fn read_usi(scanner: &mut Scanner<'_>) -> Result<Move, ParseError> {
        let start = scanner.start();
        if let Some(piece) = scanner.letter_piece()? {
            scanner.expect('*', "`*` after the piece of a drop")?;
            let (piece_type, to) = (piece.piece_type(), scanner.square()?);
            if piece.color() == Color::WHITE {
                return Err(
                    scanner.malformed(start, "the letter of a drop is upper case for both sides")
                );
            } else if scanner.eat('+') {
                return Err(scanner.malformed(start, "a drop cannot promote"));
            }
            return new_move(None, to, piece_type, false)
                .map_err(|kind| scanner.error_from(start, kind));
        }
        let (from, to) = (scanner.square()?, scanner.square()?);
        let promotes = scanner.eat('+');
        Move::new(from, to, promotes).ok_or_else(|| scanner.error_from(start, GOES_NOWHERE))
    }

    /// Reads a move in CSA form.
    #[inline]
    pub fn read_csa(scanner: &mut Scanner<'_>) -> Result<Self, ParseError> {
        let color =
            scanner.csa_color().ok_or_else(|| scanner.expected("a move such as `+7776FU`"))?;
        let (from, to) = (scanner.csa_square()?, scanner.square()?);
        Ok(Self::Csa { color, from, to, piece_type: scanner.csa_piece_type()? })
    }

    /// The move, if the text leaves nothing for a position to decide.
    fn standalone(self) -> Result<Move, ErrorKind> {
        match self {
            Self::Usi(mv) => Ok(mv),
            Self::Csa { from: None, to, piece_type, .. } => new_move(None, to, piece_type, false),
            Self::Japanese(JapaneseMove { to: Some(to), piece_type, action, from, .. })
                if from.is_some() || action == Some(Action::Drop) =>
            {
                let promotes = action == Some(Action::Promote);
                if promotes && piece_type.promoted().is_none() {
                    return Err(ErrorKind::CannotPromote(piece_type));
                }
                new_move(from, to, piece_type, promotes)
            }
            _ => Err(ErrorKind::Malformed(
                "only a position can tell which move this is; write its origin, as in `7g7f` or \
                 `7六歩(77)`, or use `Position::parse_move`",
            )),
        }
    }
}

const GOES_NOWHERE: ErrorKind =
    ErrorKind::Malformed("a move must end on another square than it starts");

/// A move from `from`, or without that a drop of `piece_type`.
#[inline]
pub fn new_move(
    from: Option<Square>,
    to: Square,
    piece_type: PieceType,
    promotes: bool,
) -> Result<Move, ErrorKind> {
    match from {
        Some(from) => Move::new(from, to, promotes).ok_or(GOES_NOWHERE),
        None => Move::new_drop(piece_type, to).ok_or(ErrorKind::NotDroppable(piece_type)),
    }
}

impl JapaneseMove {
    /// Reads a move in KIF or printed notation.
    #[inline]
    pub fn read(scanner: &mut Scanner<'_>) -> Result<Self, ParseError> {
        let color = scanner.color_mark();
        let to = if scanner.eat('同') { None } else { Some(scanner.square()?) };
        // Commentaries write `４四同歩`.
        scanner.eat('同');
        let piece_type = scanner.kanji_piece_type()?;
        let piece_type =
            piece_type.ok_or_else(|| scanner.expected("a piece such as `歩` or `成銀`"))?;
        let side = scanner.take(|c| meaning(&SIDES, c));
        let motion = scanner.take(|c| meaning(&MOTIONS, c));
        let action = if scanner.eat_str("不成") {
            Some(Action::Decline)
        } else {
            scanner.take(|c| meaning(&ACTIONS, c))
        };

        // Anything else in brackets is a time.
        let mut origin = *scanner;
        let mut ahead = *scanner;
        let has_origin =
            ahead.eat('(') && ahead.digit().is_some() && ahead.digit().is_some() && ahead.eat(')');
        let mut from = None;
        if has_origin {
            let start = origin.start();
            origin.eat('(');
            from = origin.csa_square()?;
            *scanner = ahead;
            if from.is_some() == (action == Some(Action::Drop)) && action.is_some() {
                return Err(scanner.malformed(
                    start,
                    "a drop has the origin `(00)` or none, and no other move has",
                ));
            }
        }
        let action = if has_origin && from.is_none() { Some(Action::Drop) } else { action };
        Ok(Self { color, to, piece_type, side, motion, action, from })
    }
}

impl fmt::Display for MoveText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Usi(mv) => mv.fmt(f),
            Self::Japanese(mv) => mv.fmt(f),
            Self::Csa { color, from, to, piece_type } => {
                let from = from.map_or(0, two_digits);
                write!(f, "{}{from:02}{}{}", csa::sign(color), two_digits(to), piece_type.csa())
            }
        }
    }
}

/// The full-width digit that KIF writes for a file.
fn wide_digit(file: File) -> char {
    ['１', '２', '３', '４', '５', '６', '７', '８', '９'][file.to_index()]
}

fn two_digits(square: Square) -> i8 {
    (square.file().raw() + 1) * 10 + square.rank().raw() + 1
}

impl fmt::Display for JapaneseMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_long_name = matches!(
            self.piece_type,
            PieceType::PRO_LANCE | PieceType::PRO_KNIGHT | PieceType::PRO_SILVER
        );
        let has_more =
            has_long_name || self.side.is_some() || self.motion.is_some() || self.action.is_some();
        write_word(f, &MARKS, self.color)?;
        match self.to {
            Some(to) => write!(f, "{}{:#}", wide_digit(to.file()), to.rank())?,
            // KIF always pads `同` to the width of a square; print does so before a single character.
            None if self.from.is_some() || !has_more => f.write_str("同　")?,
            None => f.write_str("同")?,
        }
        if has_long_name {
            write!(f, "成{}", self.piece_type.unpromoted().kanji())?;
        } else {
            write!(f, "{}", self.piece_type.kanji())?;
        }
        write_word(f, &SIDES, self.side)?;
        write_word(f, &MOTIONS, self.motion)?;
        match self.action {
            Some(Action::Decline) => f.write_str("不成")?,
            action => write_word(f, &ACTIONS, action)?,
        }
        self.from.map_or(Ok(()), |from| write!(f, "({})", two_digits(from)))
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Scanner::read_whole(text, |scanner| {
            scanner.enter_macro_call("mv");
            let start = { *scanner }.start();
            MoveText::read(scanner)?.standalone().map_err(|kind| scanner.error_from(start, kind))
        })
    }
}

/// The moves that an ambiguous text could mean. Displays each in printed notation and in USI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidates([Option<(Move, JapaneseMove)>; 6]); // A gold has six ways to reach a square.

impl Candidates {
    /// These moves, each with its full spelling.
    #[doc(hidden)]
    pub fn new(mut moves: impl Iterator<Item = (Move, JapaneseMove)>) -> Self {
        Self(core::array::from_fn(|_| moves.next()))
    }

    /// The moves.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.0.into_iter().flatten().map(|(mv, _)| mv)
    }
}

impl fmt::Display for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (mv, printed)) in self.0.iter().flatten().enumerate() {
            write!(f, "{}{printed} ({mv})", if index == 0 { "" } else { " or " })?;
        }
        Ok(())
    }
}
