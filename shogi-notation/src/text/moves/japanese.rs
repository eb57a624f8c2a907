//! The grammar of a move in KIF and in print.

use core::fmt;

use super::write_digits;
use crate::{
    text::{
        error::{ErrorKind, Fault},
        scanner::Scanner,
    },
    values::{Color, PieceType, Square},
};

/// A move in KIF or printed notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JapaneseMove {
    /// `▲` or `△`.
    pub color: Option<Color>,
    /// The destination, or `None` for `同`.
    pub to: Option<Square>,
    /// Whether `同` follows a destination that is written too, as in `４四同歩`.
    pub is_same: bool,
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

#[inline]
fn write_word<T: PartialEq>(
    out: &mut impl fmt::Write,
    words: &[(T, char)],
    value: Option<T>,
) -> fmt::Result {
    let Some(value) = value else { return Ok(()) };
    words.iter().find(|it| it.0 == value).map_or(Ok(()), |it| out.write_char(it.1))
}

impl Scanner<'_> {
    /// Reads `▲`, `△` or another mark of a side.
    #[inline]
    pub(crate) fn color_mark(&mut self) -> Option<Color> {
        self.take(|c| meaning(&MARKS, c))
    }
}

impl JapaneseMove {
    /// A move with nothing but its destination and its piece.
    #[inline]
    pub(crate) fn bare(to: Option<Square>, piece_type: PieceType) -> Self {
        let (color, side, motion, action, from) = (None, None, None, None, None);
        Self { color, to, is_same: false, piece_type, side, motion, action, from }
    }

    #[inline]
    pub(crate) fn read(scanner: &mut Scanner<'_>) -> Result<Self, Fault> {
        let color = scanner.color_mark();
        let to = if scanner.eat('同') { None } else { Some(scanner.square()?) };
        let is_same = scanner.eat('同');
        let piece_type = scanner.kanji_piece_type()?;
        let piece_type =
            piece_type.ok_or_else(|| scanner.expected("a piece such as `歩` or `成銀`"))?;
        let mut written = Self { color, is_same, ..Self::bare(to, piece_type) };
        if scanner.peek().is_some_and(|c| !c.is_ascii()) {
            written.side = scanner.take(|c| meaning(&SIDES, c));
            if !scanner.starts_with("入玉") && !scanner.starts_with("引き分") {
                written.motion = scanner.take(|c| meaning(&MOTIONS, c));
            }
            written.action = if scanner.eat_str("不成") {
                Some(Action::Decline)
            } else {
                scanner.take(|c| meaning(&ACTIONS, c))
            };
        }

        // Anything else in brackets is a time.
        let (mut origin, mut ahead) = (*scanner, *scanner);
        if ahead.eat('(') && ahead.digit().is_some() && ahead.digit().is_some() && ahead.eat(')') {
            let start = origin.start();
            origin.eat('(');
            written.from = origin.csa_square()?;
            *scanner = ahead;
            let is_drop = written.from.is_none();
            if written.action.is_some_and(|action| is_drop != (action == Action::Drop)) {
                return Err(scanner.error_from(start, ErrorKind::DropWithOrigin));
            } else if is_drop {
                written.action = Some(Action::Drop);
            }
        }
        Ok(written)
    }

    #[inline]
    pub(super) fn write_to(self, out: &mut impl fmt::Write) -> fmt::Result {
        const WIDE_DIGITS: [&str; 9] = ["１", "２", "３", "４", "５", "６", "７", "８", "９"];
        let has_more = self.has_long_name()
            || self.side.is_some()
            || self.motion.is_some()
            || self.action.is_some();
        write_word(out, &MARKS, self.color)?;
        match self.to {
            Some(to) => {
                out.write_str(WIDE_DIGITS[to.file().to_index()])?;
                out.write_str(to.rank().kanji())?;
            }
            // KIF always pads `同` to the width of a square; print does so before a single character.
            None if self.from.is_some() || !has_more => out.write_str("同　")?,
            None => out.write_str("同")?,
        }
        self.write_from_piece(out)
    }

    fn has_long_name(self) -> bool {
        matches!(
            self.piece_type,
            PieceType::PRO_LANCE | PieceType::PRO_KNIGHT | PieceType::PRO_SILVER
        )
    }

    /// Writes all that follows the destination.
    #[inline]
    fn write_from_piece(self, out: &mut impl fmt::Write) -> fmt::Result {
        if self.has_long_name() {
            out.write_str("成")?;
            out.write_char(self.piece_type.unpromoted().kanji())?;
        } else {
            out.write_char(self.piece_type.kanji())?;
        }
        write_word(out, &SIDES, self.side)?;
        write_word(out, &MOTIONS, self.motion)?;
        match self.action {
            Some(Action::Decline) => out.write_str("不成")?,
            action => write_word(out, &ACTIONS, action)?,
        }
        if self.from.is_some() {
            out.write_char('(')?;
            write_digits(out, self.from)?;
            out.write_char(')')?;
        }
        Ok(())
    }
}

/// `{:#}` keeps to what rustc can lex: `5八金右`, with no mark and no full-width form.
impl fmt::Display for JapaneseMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !f.alternate() {
            return self.write_to(f);
        }
        match self.to {
            Some(to) => write!(f, "{to:#}")?,
            None => f.write_str("同")?,
        }
        self.write_from_piece(f)
    }
}
