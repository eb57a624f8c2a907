//! Pictures of positions and bitboards.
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

use core::fmt::{self, Formatter};
use std::{string::String, vec::Vec};

use crate::{Bitboard, Color, File, Piece, Position, Rank, Setup, Square};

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

/// A board with marks on it, which displays as an SVG document.
///
/// It has its own background, so it reads the same on light and dark pages. It has no ids or style
/// sheet, so many can be inlined in one page. Kanji come from the viewer's fonts.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Picture {
    setup: Option<Setup>,
    is_turned: bool,
    highlights: Vec<(Bitboard, Rgb)>,
    circles: Vec<(Square, Rgb)>,
    arrows: Vec<(Square, Square, Rgb)>,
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

const CELL: i32 = 48;
const BOARD: i32 = 9 * CELL;
const MARGIN: i32 = 30;
const STAND: i32 = 66;
const CAPTION_LINE: i32 = 22;
const INK: &str = "#33261a";
const FONTS: &str = "'Hiragino Mincho ProN','Yu Mincho','Noto Serif CJK JP','Noto Serif JP',serif";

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
    pub fn arrow(mut self, from: Square, to: Square, color: Rgb) -> Self {
        if from == to {
            return self.circle(to, color);
        }
        self.arrows.push((from, to, color));
        self
    }

    /// Writes a few characters on a square.
    pub fn label(mut self, square: Square, text: &str) -> Self {
        self.labels.push((square, text.into()));
        self
    }

    /// Writes text under the board, with a line for each of its lines.
    pub fn caption(self, text: &str) -> Self {
        Self { caption: Some(text.into()), ..self }
    }

    /// The centre of a square, from the board's top left corner.
    fn centre(&self, square: Square) -> (i32, i32) {
        let square = if self.is_turned { square.inverse() } else { square };
        let (column, row) = (8 - i32::from(square.file().raw()), i32::from(square.rank().raw()));
        (column * CELL + CELL / 2, row * CELL + CELL / 2)
    }

    fn is_far_side(&self, color: Color) -> bool {
        (color == Color::WHITE) != self.is_turned
    }

    fn draw_board(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, r##"<rect width="{BOARD}" height="{BOARD}" fill="#eccf94"/>"##)?;
        for &(squares, color) in &self.highlights {
            write!(f, r#"<path fill="{color}" fill-opacity=".42" d=""#)?;
            for (x, y) in squares.iter().map(|square| self.centre(square)) {
                write!(f, "M{} {}h{CELL}v{CELL}h-{CELL}z", x - CELL / 2, y - CELL / 2)?;
            }
            writeln!(f, r#""/>"#)?;
        }
        write!(f, r#"<path stroke="{INK}" stroke-opacity=".7" d=""#)?;
        (1..9).try_for_each(|line| write!(f, "M{0} 0V{BOARD}M0 {0}H{BOARD}", line * CELL))?;
        writeln!(
            f,
            r#""/><rect width="{BOARD}" height="{BOARD}" fill="none" stroke="{INK}" stroke-width="2"/>"#
        )?;
        for (x, y) in [(3, 3), (3, 6), (6, 3), (6, 6)] {
            writeln!(f, r#"<circle cx="{}" cy="{}" r="3"/>"#, x * CELL, y * CELL)?;
        }
        for (file, rank) in File::ALL.into_iter().zip(Rank::ALL) {
            let (x, y) = self.centre(Square::new(file, rank));
            draw_text(f, (x, -13), 15, file)?;
            draw_text(f, (BOARD + 14, y), 15, rank.kanji())?;
        }
        Ok(())
    }

    fn draw_piece(&self, f: &mut Formatter<'_>, piece: Piece, (x, y): (i32, i32)) -> fmt::Result {
        let turn = if self.is_far_side(piece.color()) { " rotate(180)" } else { "" };
        let ink = if piece.piece_type().is_promoted() { "#b3261e" } else { INK };
        write!(f, r#"<g transform="translate({x} {y}){turn}" fill="{ink}" font-weight="bold">"#)?;
        write!(
            f,
            r##"<path d="M0-21L14-15L18 20H-18L-14-15z" fill="#fdf3d7" stroke="#7a5c30" stroke-linejoin="round"/>"##
        )?;
        draw_text(f, (0, 2), 25, piece.piece_type().kanji())?;
        writeln!(f, "</g>")
    }

    /// Each hand runs from its owner's edge of the board, under a mark that is ringed on its turn.
    fn draw_hand(&self, f: &mut Formatter<'_>, setup: &Setup, color: Color) -> fmt::Result {
        let is_far = self.is_far_side(color);
        let x = if is_far { -MARGIN / 2 - STAND / 2 } else { BOARD + MARGIN + STAND / 2 - 6 };
        let y = |slot: i32| if is_far { 26 + slot * 54 } else { BOARD - 26 - slot * 54 };
        writeln!(
            f,
            r##"<rect x="{}" width="58" height="{BOARD}" rx="6" fill="#e6d9bd"/>"##,
            x - 29
        )?;
        let (fill, turn) =
            (if color == Color::BLACK { INK } else { "#fff" }, if is_far { 180 } else { 0 });
        write!(f, r#"<g transform="translate({x} {}) rotate({turn})">"#, y(0))?;
        write!(f, r#"<path d="M0-11L7-8L9 10H-9L-7-8z" fill="{fill}" stroke="{INK}"/>"#)?;
        if setup.side_to_move == color {
            write!(
                f,
                r#"<circle r="18" fill="none" stroke="{}" stroke-width="2.5"/>"#,
                Rgb::ORANGE
            )?;
        }
        writeln!(f, "</g>")?;
        for (slot, (piece_type, count)) in (1..).zip(setup.hand(color).iter()) {
            self.draw_piece(f, Piece::new(color, piece_type), (x, y(slot)))?;
            if count > 1 {
                let (x, y) = (x + 17, y(slot) + 15);
                write!(
                    f,
                    r##"<circle cx="{x}" cy="{y}" r="10"/><g fill="#fff" font-family="sans-serif">"##
                )?;
                draw_text(f, (x, y), 12, count)?;
                writeln!(f, "</g>")?;
            }
        }
        Ok(())
    }

    fn draw_marks(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for &(square, color) in &self.circles {
            let (x, y) = self.centre(square);
            writeln!(
                f,
                r#"<circle cx="{x}" cy="{y}" r="22" fill="none" stroke="{color}" stroke-width="3.5"/>"#
            )?;
        }
        for &(from, to, color) in &self.arrows {
            let ((x, y), (to_x, to_y)) = (self.centre(from), self.centre(to));
            let (dx, dy) = (f64::from(to_x - x), f64::from(to_y - y));
            let (angle, tip) = (dy.atan2(dx).to_degrees(), dx.hypot(dy) - 8.0);
            write!(
                f,
                r#"<path transform="translate({x} {y}) rotate({angle:.1})" fill="{color}" fill-opacity=".8" "#
            )?;
            writeln!(f, r#"d="M12-4H{0:.0}V-11L{tip:.0} 0L{0:.0} 11V4H12z"/>"#, tip - 17.0)?;
        }
        self.labels
            .iter()
            .try_for_each(|(square, text)| draw_text(f, self.centre(*square), 17, escaped(text)))
    }
}

/// Centres text on a point. Not every renderer knows `dominant-baseline`, so the offset is by hand.
fn draw_text(
    f: &mut Formatter<'_>,
    (x, y): (i32, i32),
    size: i32,
    text: impl fmt::Display,
) -> fmt::Result {
    writeln!(f, r#"<text x="{x}" y="{}" font-size="{size}">{text}</text>"#, y + size * 3 / 8)
}

/// XML has no way to write most control characters, even escaped.
fn escaped(text: &str) -> String {
    let printable =
        text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    html_escape::encode_text(&printable).into_owned()
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let side = MARGIN + if self.setup.is_some() { STAND } else { 0 };
        let caption = || self.caption.iter().flat_map(|text| text.lines());
        let width = BOARD + 2 * side;
        let height =
            i64::from(BOARD + MARGIN + 18) + i64::from(CAPTION_LINE) * caption().count() as i64;
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        writeln!(
            f,
            r#"viewBox="0 0 {width} {height}" role="img" font-family="{FONTS}" text-anchor="middle" fill="{INK}">"#
        )?;
        match &self.setup {
            Some(setup) => writeln!(f, "<title>{setup}</title>")?,
            None => writeln!(f, "<title>A shogi board</title>")?,
        }
        writeln!(f, r##"<rect width="{width}" height="{height}" rx="10" fill="#f7f0e1"/>"##)?;
        writeln!(f, r#"<g transform="translate({side} {MARGIN})">"#)?;
        self.draw_board(f)?;
        if let Some(setup) = &self.setup {
            let mut pieces = setup.pieces();
            while let Some((square, piece)) = pieces.pop() {
                self.draw_piece(f, piece, self.centre(square))?;
            }
            Color::ALL.into_iter().try_for_each(|color| self.draw_hand(f, setup, color))?;
        }
        self.draw_marks(f)?;
        for (line, text) in (1..).zip(caption()) {
            draw_text(
                f,
                (BOARD / 2, BOARD.saturating_add(CAPTION_LINE.saturating_mul(line))),
                15,
                escaped(text),
            )?;
        }
        f.write_str("</g>\n</svg>\n")
    }
}
