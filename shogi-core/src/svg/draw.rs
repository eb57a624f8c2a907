//! Laying a picture out and writing its SVG. Coordinates count from the board's top left corner.

use core::fmt::{self, Formatter};
use std::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use shogi_notation::{Color, File, Move, Piece, Rank, Setup, Square};

use super::{
    HandStyle, Picture, Rgb,
    text::{draw_fitted, draw_text, tenths_of_em, wrap},
};

const CELL: i32 = 48;
const MARGIN: i32 = 30;
const STAND: i32 = 66;
/// The height of one piece on a stand.
const SLOT: i32 = 54;
const TEXT_SIZE: i32 = 15;
const TEXT_LINE: i32 = 22;
const FONTS: &str = "'Hiragino Mincho ProN','Yu Mincho','Noto Serif CJK JP','Noto Serif JP',serif";

struct Palette {
    ink: &'static str,
    promoted: &'static str,
    page: &'static str,
    board: &'static str,
    stand: &'static str,
}

const WOOD: Palette = Palette {
    ink: "#33261a",
    promoted: "#b3261e",
    page: "#f7f0e1",
    board: "#eccf94",
    stand: "#e6d9bd",
};
const PRINT: Palette =
    Palette { ink: "#000", promoted: "#000", page: "#fff", board: "#fff", stand: "#fff" };

type Point = (i32, i32);

pub(super) struct Canvas<'a> {
    picture: &'a Picture,
    palette: &'static Palette,
    /// The column and row, on the whole board as it is seen, of the top left square shown.
    origin: Point,
    /// The width and height of the part shown.
    board: Point,
    /// The height of the board or of the fuller stand.
    height: i32,
}

impl<'a> Canvas<'a> {
    pub fn new(picture: &'a Picture) -> Self {
        let palette = if picture.is_monochrome { &PRINT } else { &WOOD };
        let mut canvas = Self { picture, palette, origin: (0, 0), board: (0, 0), height: 0 };
        let [a, b] = picture.corners.unwrap_or([sq!(1一), sq!(9九)]).map(|it| canvas.cell(it));
        canvas.origin = (a.0.min(b.0), a.1.min(b.1));
        canvas.board = (((a.0 - b.0).abs() + 1) * CELL, ((a.1 - b.1).abs() + 1) * CELL);
        canvas.height =
            Color::ALL.into_iter().map(|it| canvas.slots(it) * SLOT).fold(canvas.board.1, i32::max);
        canvas
    }

    /// The column and row of a square among those shown.
    fn cell(&self, square: Square) -> Point {
        let square = if self.picture.is_turned { square.inverse() } else { square };
        let column = square.file().horizontal_flip().raw();
        (i32::from(column) - self.origin.0, i32::from(square.rank().raw()) - self.origin.1)
    }

    fn centre(&self, square: Square) -> Point {
        let (column, row) = self.cell(square);
        (column * CELL + CELL / 2, row * CELL + CELL / 2)
    }

    /// The centre of a square, unless it is cropped away.
    fn shown(&self, square: Square) -> Option<Point> {
        Some(self.centre(square))
            .filter(|&(x, y)| (0..self.board.0).contains(&x) && (0..self.board.1).contains(&y))
    }

    fn is_far_side(&self, color: Color) -> bool {
        (color == Color::WHITE) != self.picture.is_turned
    }

    /// How many places a side's stand needs, its mark's included; none if it is not shown.
    fn slots(&self, color: Color) -> i32 {
        match (&self.picture.setup, self.picture.hands[color.to_index()]) {
            (None, _) | (_, HandStyle::Hidden) => 0,
            (_, HandStyle::Rest) => 3,
            (Some(setup), HandStyle::Pieces) => 1 + setup.hand(color).iter().count() as i32,
        }
    }

    /// Each stand runs from its owner's edge.
    fn slot(&self, color: Color, slot: i32) -> Point {
        if self.is_far_side(color) {
            (-MARGIN / 2 - STAND / 2, 26 + slot * SLOT)
        } else {
            (self.board.0 + MARGIN + STAND / 2 - 6, self.height - 26 - slot * SLOT)
        }
    }

    fn tint(&self, color: Rgb, in_print: &str) -> String {
        if self.picture.is_monochrome { in_print.into() } else { color.to_string() }
    }

    pub fn draw(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (picture, Palette { ink, page, .. }) = (self.picture, self.palette);
        let near = if picture.is_turned { Color::WHITE } else { Color::BLACK };
        let [left, right] =
            [!near, near].map(|it| MARGIN + if self.slots(it) > 0 { STAND } else { 0 });
        let width = left + self.board.0 + right;
        let lines = |text: &str| wrap(text, TEXT_SIZE, width - MARGIN);
        let name = |color: Color| {
            let name = picture.players[color.to_index()].as_ref();
            name.map_or(Vec::new(), |name| {
                lines(&format!("{}{name}", ['☗', '☖'][color.to_index()]))
            })
        };
        let (above, below) = (
            name(!near),
            [name(near), picture.caption.as_deref().map_or(Vec::new(), lines)].concat(),
        );
        let depth = |lines: usize| TEXT_LINE.saturating_mul(lines.try_into().unwrap_or(i32::MAX));
        let top = MARGIN.saturating_add(depth(above.len()));
        let height = top.saturating_add(self.height + 18).saturating_add(depth(below.len()));

        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        write!(f, r#"viewBox="0 0 {width} {height}" role="img" font-family="{FONTS}" "#)?;
        writeln!(f, r#"text-anchor="middle" fill="{ink}">"#)?;
        match &picture.setup {
            Some(setup) => writeln!(f, "<title>{setup}</title>")?,
            None => writeln!(f, "<title>A shogi board</title>")?,
        }
        writeln!(f, r#"<rect width="{width}" height="{height}" rx="10" fill="{page}"/>"#)?;
        writeln!(f, r#"<g transform="translate({left} {top})">"#)?;
        self.draw_board(f)?;
        if let Some(setup) = &picture.setup {
            for (square, piece) in setup.pieces() {
                self.shown(square).map_or(Ok(()), |centre| self.draw_piece(f, piece, centre))?;
            }
            Color::ALL
                .into_iter()
                .filter(|&it| self.slots(it) > 0)
                .try_for_each(|it| self.draw_hand(f, setup, it))?;
        }
        self.draw_marks(f)?;
        for (first, lines) in [(18 - top, above), (self.height + TEXT_LINE, below)] {
            for (index, line) in lines.iter().enumerate() {
                draw_fitted(
                    f,
                    (width / 2 - left, first.saturating_add(depth(index))),
                    TEXT_SIZE,
                    width - 8,
                    line,
                )?;
            }
        }
        f.write_str("</g>\n</svg>\n")
    }

    fn draw_board(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ((width, height), Palette { ink, board, .. }) = (self.board, self.palette);
        writeln!(f, r#"<rect width="{width}" height="{height}" fill="{board}"/>"#)?;
        for &(squares, color) in &self.picture.highlights {
            write!(f, r#"<path fill="{}" fill-opacity=".42" d=""#, self.tint(color, "#777"))?;
            for (x, y) in squares.iter().filter_map(|square| self.shown(square)) {
                write!(f, "M{} {}h{CELL}v{CELL}h-{CELL}z", x - CELL / 2, y - CELL / 2)?;
            }
            writeln!(f, r#""/>"#)?;
        }
        // Only the board's own edges are bold, so that a crop looks like one.
        let across = |line| Some((line - self.origin.0) * CELL).filter(|x| (0..=width).contains(x));
        let down = |line| Some((line - self.origin.1) * CELL).filter(|y| (0..=height).contains(y));
        for (lines, stroke) in [
            (&[1, 2, 3, 4, 5, 6, 7, 8][..], r#"opacity=".7""#),
            (&[0, 9], r#"width="2" stroke-linecap="square""#),
        ] {
            write!(f, r#"<path stroke="{ink}" stroke-{stroke} d=""#)?;
            for &line in lines {
                across(line).map_or(Ok(()), |x| write!(f, "M{x} 0V{height}"))?;
                down(line).map_or(Ok(()), |y| write!(f, "M0 {y}H{width}"))?;
            }
            writeln!(f, r#""/>"#)?;
        }
        for (x, y) in [(3, 3), (3, 6), (6, 3), (6, 6)]
            .into_iter()
            .filter_map(|it| across(it.0).zip(down(it.1)))
        {
            writeln!(f, r#"<circle cx="{x}" cy="{y}" r="3"/>"#)?;
        }
        for (file, rank) in File::ALL.into_iter().zip(Rank::ALL) {
            let (x, y) = self.centre(Square::new(file, rank));
            if (0..width).contains(&x) {
                draw_text(f, (x, -13), TEXT_SIZE, file)?;
            }
            if (0..height).contains(&y) {
                draw_text(f, (width + 14, y), TEXT_SIZE, rank.kanji())?;
            }
        }
        Ok(())
    }

    fn draw_piece(&self, f: &mut Formatter<'_>, piece: Piece, (x, y): Point) -> fmt::Result {
        const WEDGE: &str = r##"<path d="M0-21L14-15L18 20H-18L-14-15z" fill="#fdf3d7" stroke="#7a5c30" stroke-linejoin="round"/>"##;
        let turn = if self.is_far_side(piece.color()) { " rotate(180)" } else { "" };
        let ink =
            if piece.piece_type().is_promoted() { self.palette.promoted } else { self.palette.ink };
        let (wedge, lowered, size) =
            if self.picture.is_monochrome { ("", 0, 34) } else { (WEDGE, 2, 25) };
        write!(
            f,
            r#"<g transform="translate({x} {y}){turn}" fill="{ink}" font-weight="bold">{wedge}"#
        )?;
        draw_text(f, (0, lowered), size, piece.piece_type().kanji())?;
        writeln!(f, "</g>")
    }

    /// A hand stands under its side's mark, which in colour is ringed on its turn.
    fn draw_hand(&self, f: &mut Formatter<'_>, setup: &Setup, color: Color) -> fmt::Result {
        let ((x, y), Palette { ink, stand, .. }) = (self.slot(color, 0), self.palette);
        writeln!(
            f,
            r#"<rect x="{}" width="58" height="{}" rx="6" fill="{stand}"/>"#,
            x - 29,
            self.height
        )?;
        let fill = if color == Color::BLACK { ink } else { "#fff" };
        let turn = if self.is_far_side(color) { 180 } else { 0 };
        write!(f, r#"<g transform="translate({x} {y}) rotate({turn})">"#)?;
        write!(f, r#"<path d="M0-11L7-8L9 10H-9L-7-8z" fill="{fill}" stroke="{ink}"/>"#)?;
        if setup.side_to_move == color && !self.picture.is_monochrome {
            write!(
                f,
                r#"<circle r="18" fill="none" stroke="{}" stroke-width="2.5"/>"#,
                Rgb::ORANGE
            )?;
        }
        writeln!(f, "</g>")?;
        if self.picture.hands[color.to_index()] == HandStyle::Rest {
            let top = self.slot(color, 1).1.min(self.slot(color, 2).1) - 12;
            return (0..)
                .zip("残り全部".chars())
                .try_for_each(|(row, c)| draw_text(f, (x, top + 26 * row), 22, c));
        }
        for (slot, (piece_type, count)) in (1..).zip(setup.hand(color).iter()) {
            let (x, y) = self.slot(color, slot);
            self.draw_piece(f, Piece::new(color, piece_type), (x, y))?;
            if count > 1 && self.picture.is_monochrome {
                draw_text(f, (x + 23, y + 16), 13, count)?;
            } else if count > 1 {
                self.draw_badge(f, (x + 17, y + 15), &count.to_string())?;
            }
        }
        Ok(())
    }

    /// Light text on a dark ground, which can be read over a piece.
    fn draw_badge(&self, f: &mut Formatter<'_>, (x, y): Point, text: &str) -> fmt::Result {
        let width = (tenths_of_em(text).min(CELL) * 12 / 10 + 6).clamp(18, CELL);
        let x = x - (width - 18) / 2;
        write!(
            f,
            r#"<rect x="{}" y="{}" width="{width}" height="18" rx="9"/>"#,
            x - width / 2,
            y - 9
        )?;
        f.write_str(r##"<g fill="#fff" font-family="sans-serif">"##)?;
        draw_fitted(f, (x, y), 12, width - 4, text)?;
        writeln!(f, "</g>")
    }

    /// Where a move's arrow starts. A drop may be drawn before it is made or after.
    fn tail(&self, mv: Move) -> Point {
        let (setup, Some(dropped)) = (self.picture.setup.unwrap_or_default(), mv.dropped()) else {
            return self.centre(mv.from().unwrap_or(mv.to()));
        };
        let color = setup.piece_at(mv.to()).map_or(setup.side_to_move, Piece::color);
        let is_listed = self.picture.hands[color.to_index()] == HandStyle::Pieces;
        let place = setup.hand(color).iter().position(|it| it.0 == dropped).filter(|_| is_listed);
        let (x, y) = self.slot(color, place.map_or(0, |it| it as i32 + 1));
        if self.slots(color) > 0 { (x, y) } else { (x.clamp(-MARGIN, self.board.0 + MARGIN), y) }
    }

    fn draw_marks(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for &(square, color) in &self.picture.circles {
            let (Some((x, y)), color) = (self.shown(square), self.tint(color, "#000")) else {
                continue;
            };
            writeln!(
                f,
                r#"<circle cx="{x}" cy="{y}" r="22" fill="none" stroke="{color}" stroke-width="3.5"/>"#
            )?;
        }
        for &(mv, color) in &self.picture.arrows {
            if mv.from().into_iter().chain([mv.to()]).all(|it| self.shown(it).is_none()) {
                continue;
            }
            let ((x, y), (to_x, to_y)) = (self.tail(mv), self.centre(mv.to()));
            let (dx, dy) = (f64::from(to_x - x), f64::from(to_y - y));
            let (angle, tip, color) =
                (dy.atan2(dx).to_degrees(), dx.hypot(dy) - 8.0, self.tint(color, "#777"));
            write!(
                f,
                r#"<path transform="translate({x} {y}) rotate({angle:.1})" fill="{color}" fill-opacity=".8" "#
            )?;
            writeln!(f, r#"d="M12-4H{0:.0}V-11L{tip:.0} 0L{0:.0} 11V4H12z"/>"#, tip - 17.0)?;
        }
        for (square, text) in &self.picture.labels {
            match (self.shown(*square), self.picture.setup.and_then(|it| it.piece_at(*square))) {
                (Some((x, y)), Some(_)) => self.draw_badge(f, (x + 15, y - 16), text)?,
                (Some(centre), None) => draw_fitted(f, centre, 17, CELL - 2, text)?,
                (None, _) => {}
            }
        }
        Ok(())
    }
}
