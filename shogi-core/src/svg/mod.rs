//! Pictures of positions and bitboards. Needs the `svg` feature.
//!
//! ```
//! use shogi_core::svg::{Picture, Rgb};
//! # use shogi_core::{Color, Position, sq};
//! let position = Position::startpos();
//! let svg = Picture::from(&position)
//!     .highlight(position.bitboards().attacks_by(Color::BLACK), Rgb::GREEN)
//!     .circle(sq!(5九), Rgb::BLUE)
//!     .arrow(sq!(7七), sq!(7六), Rgb::RED)
//!     .caption("Black opens the bishop's diagonal")
//!     .to_string();
//! assert!(svg.starts_with("<svg"));
//! ```

mod draw;
mod text;

use core::fmt::{self, Formatter};
use std::{string::String, vec::Vec};

use shogi_notation::{Color, Move, Setup, Square};

use crate::{bitboard::Bitboard, position::Position};

/// A colour by its red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    /// A red that shows well on the board.
    pub const RED: Self = Self(214, 48, 49);
    /// A green that shows well on the board.
    pub const GREEN: Self = Self(0, 148, 94);
    /// A blue that shows well on the board.
    pub const BLUE: Self = Self(9, 105, 218);
    /// An orange that shows well on the board.
    pub const ORANGE: Self = Self(230, 110, 0);
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}

/// How a picture shows a hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HandStyle {
    /// Each piece, with its count.
    #[default]
    Pieces,
    /// The words 残り全部, as for the defender in a mate problem.
    Rest,
    /// Not at all.
    Hidden,
}

/// A board with marks on it, which displays as an SVG document.
///
/// Needs the `svg` feature.
///
/// It has its own background, so it reads the same on light and dark pages. It has no ids or style
/// sheet, so many can be inlined in one page. Kanji come from the viewer's fonts.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Picture {
    setup: Option<Setup>,
    is_turned: bool,
    is_monochrome: bool,
    corners: Option<[Square; 2]>,
    hands: [HandStyle; Color::COUNT],
    players: [Option<String>; Color::COUNT],
    highlights: Vec<(Bitboard, Rgb)>,
    circles: Vec<(Square, Rgb)>,
    arrows: Vec<(Move, Rgb)>,
    labels: Vec<(Square, String)>,
    caption: Option<String>,
}

impl From<&Setup> for Picture {
    fn from(setup: &Setup) -> Self {
        Self { setup: Some(*setup), ..Self::default() }
    }
}

impl From<&Position> for Picture {
    fn from(position: &Position) -> Self {
        Self::from(&position.to_setup())
    }
}

impl From<Bitboard> for Picture {
    fn from(squares: Bitboard) -> Self {
        Self::default().highlight(squares, Rgb::BLUE)
    }
}

impl Picture {
    /// Draws the board as this side sees it. The default is Black.
    pub fn seen_from(self, color: Color) -> Self {
        Self { is_turned: color == Color::WHITE, ..self }
    }

    /// Tints these squares.
    pub fn highlight(mut self, squares: Bitboard, color: Rgb) -> Self {
        self.highlights.push((squares, color));
        self
    }

    /// Rings a square.
    pub fn circle(mut self, square: Square, color: Rgb) -> Self {
        self.circles.push((square, color));
        self
    }

    /// Points from one square to another. An arrow to its own square is a circle.
    pub fn arrow(self, from: Square, to: Square, color: Rgb) -> Self {
        match Move::new(from, to, false) {
            Some(mv) => self.move_arrow(mv, color),
            None => self.circle(to, color),
        }
    }

    /// Writes a few characters on a square: in its corner, if a piece stands there.
    pub fn label(mut self, square: Square, text: &str) -> Self {
        self.labels.push((square, text.into()));
        self
    }

    /// Writes text under the board, with a line for each of its lines. Long ones are wrapped.
    pub fn caption(self, text: &str) -> Self {
        Self { caption: Some(text.into()), ..self }
    }

    /// Points along a move. A drop's arrow starts from the hand.
    pub fn move_arrow(mut self, mv: Move, color: Rgb) -> Self {
        self.arrows.push((mv, color));
        self
    }

    /// Draws in black on white with bare kanji, as books do. Highlights become grey.
    pub fn monochrome(self) -> Self {
        Self { is_monochrome: true, ..self }
    }

    /// Shows only the rectangle with these two opposite corners.
    pub fn crop(self, corner: Square, opposite: Square) -> Self {
        Self { corners: Some([corner, opposite]), ..self }
    }

    /// Chooses how one side's hand is shown.
    pub fn hand(mut self, color: Color, style: HandStyle) -> Self {
        self.hands[color.to_index()] = style;
        self
    }

    /// Writes a player's name at that side's edge.
    pub fn player(mut self, color: Color, name: &str) -> Self {
        self.players[color.to_index()] = Some(name.into());
        self
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        draw::Canvas::new(self).draw(f)
    }
}
