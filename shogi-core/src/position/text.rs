//! Positions and their moves, to and from text.

use core::{fmt, str::FromStr};

use shogi_notation::{
    IllegalMove, Move, MoveStyle, ParseError, Setup, Square,
    internal::{Draft, Fault, MoveText, parse_move, read_position, read_sfen, spell},
};

use super::Position;

impl Position {
    /// Reads SFEN, with or without a prefix such as `position sfen`, or `startpos`. `FromStr` also
    /// reads the other notations.
    ///
    /// # Errors
    ///
    /// If the text is not SFEN, the position breaks a rule, or moves follow it.
    #[doc(alias = "set_sfen")]
    pub fn from_sfen(text: &str) -> Result<Self, ParseError> {
        Self::read_sfen(text, |fault| fault.locate(text))
    }

    /// Makes the caller's kind of error at once, since turning one result into another copies the position.
    #[inline(always)]
    fn read_sfen<E>(text: &str, error: impl Fn(Fault) -> E) -> Result<Self, E> {
        let mut draft = Draft::new(Setup::EMPTY);
        read_sfen(text, &mut draft).map_err(&error)?;
        Self::validated(&draft.setup, |reason| error(draft.blame(reason)))
    }

    #[inline]
    pub(crate) fn from_draft(draft: &Draft) -> Result<Self, Fault> {
        Self::validated(&draft.setup, |reason| draft.blame(reason))
    }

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
    #[doc(alias = "move_from_usi", alias = "move_from_csa", alias = "to_move")]
    pub fn parse_move(&self, text: &str) -> Result<Move, ParseError> {
        self.parse_move_after(text, None)
    }

    /// `last` is where the move before ended.
    pub(crate) fn parse_move_after(
        &self,
        text: &str,
        last: Option<Square>,
    ) -> Result<Move, ParseError> {
        parse_move(&self.setup, text, last, |mv| self.check_move(mv))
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
        self.check_move(mv).map(|()| self.spell(mv, style, None))
    }

    /// A legal move's text.
    #[inline]
    pub(crate) fn spell(&self, mv: Move, style: MoveStyle, last: Option<Square>) -> MoveText {
        spell(&self.setup, mv, style, last).expect("a legal move has a piece")
    }

    /// The position as a BOD diagram, the board of a KIF file.
    #[must_use]
    pub fn bod(&self) -> impl fmt::Display + use<> {
        self.setup.bod()
    }

    /// The position in CSA form, which has no move number.
    #[must_use]
    pub fn csa(&self) -> impl fmt::Display + use<> {
        self.setup.csa()
    }
}

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        // Reading SFEN, the usual case, takes hardly longer than telling the notations apart.
        Self::read_sfen(text, drop).or_else(|()| {
            read_position(text)
                .and_then(|it| Self::from_draft(&it))
                .map_err(|fault| fault.locate(text))
        })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.setup.fmt(f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.setup, f)
    }
}
