//! The input of `pattern!`: a framed board whose cells each allow a set of contents.

use core::fmt;

use super::{
    diagram::{Key, Part, read_parts, read_turn, turn_word},
    draft::Draft,
    error::{ErrorKind, Fault, ParseError},
    grid::{Area, Syntax, read_grid, write_grid},
    hands::read_hand,
    scanner::{Scanner, Span},
};
use crate::{
    const_for,
    values::{Color, Hand, Padded, Piece, PieceType, Setup, Square, SquareTable},
};

/// What a square may hold: bit 0 for nothing, and a bit for each piece at its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell(u32);

impl Cell {
    /// `?`: anything.
    pub const FREE: Self =
        Self(Self::EMPTY.0 | Self::side(Color::BLACK).0 | Self::side(Color::WHITE).0);
    /// `.`: nothing.
    pub const EMPTY: Self = Self::only(None);

    /// Exactly this content.
    #[inline]
    #[must_use]
    pub const fn only(content: Option<Piece>) -> Self {
        Self(match content {
            Some(piece) => 1 << piece.raw(),
            None => 1,
        })
    }

    /// `A` or `a`: any piece of one side.
    #[must_use]
    pub const fn side(color: Color) -> Self {
        let mut bits = 0;
        const_for!(piece_type in PieceType::ALL => {
            bits |= Self::only(Some(Piece::new(color, piece_type))).0;
        });
        Self(bits)
    }

    /// The cell with these bits, less any that stand for nothing.
    #[must_use]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits & Self::FREE.0)
    }

    /// The bits.
    #[inline]
    #[must_use]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Whether the cell allows this content.
    #[inline]
    #[must_use]
    pub const fn allows(self, content: Option<Piece>) -> bool {
        self.0 & Self::only(content).0 != 0
    }

    /// The piece, if the cell allows that and nothing else.
    #[must_use]
    pub const fn piece(self) -> Option<Piece> {
        if self.0.is_power_of_two() {
            Piece::from_index(self.0.trailing_zeros() as usize)
        } else {
            None
        }
    }

    /// The cell with the sides swapped.
    #[must_use]
    pub const fn inverse(self) -> Self {
        Self(self.0 & Self::EMPTY.0 | (self.0 & !Self::EMPTY.0).rotate_left(16))
    }

    /// The pieces that the cell allows.
    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        Piece::ALL.into_iter().filter(move |&piece| self.allows(Some(piece)))
    }

    const fn complement(self) -> Self {
        Self::from_bits(!self.0)
    }

    /// Writes the contents as one mark, or as several in brackets.
    fn write_choices(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_side = |color| self.0 & Self::side(color).0 == Self::side(color).0;
        let sides = Color::ALL.into_iter().filter(|&color| has_side(color));
        let pieces = self.pieces().filter(|piece| !has_side(piece.color()));
        let marks = (sides.map(|color| Err(['A', 'a'][color.to_index()])))
            .chain(pieces.map(Ok))
            .chain(self.allows(None).then_some(Err('.')));
        let is_single = self.0.is_power_of_two() || Color::ALL.map(Self::side).contains(&self);
        f.write_str(if is_single { "" } else { "[" })?;
        for (index, mark) in marks.enumerate() {
            f.write_str(if index == 0 { "" } else { " " })?;
            match mark {
                Ok(piece) => write!(f, "{piece}")?,
                Err(symbol) => write!(f, "{symbol}")?,
            }
        }
        f.write_str(if is_single { "" } else { "]" })
    }
}

/// The shorter of the cell's two spellings: what it allows, or `!` and what it does not.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::FREE {
            return f.write_str("?");
        }
        let [allowed, refused] =
            [*self, self.complement()].map(|it| fmt::from_fn(move |f| it.write_choices(f)));
        if Padded(&refused).length() < Padded(&allowed).length() {
            write!(f, "!{refused}")
        } else {
            allowed.fmt(f)
        }
    }
}

/// A pattern as it is written: what each square allows, and what the hands and turn must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// What each square allows.
    pub cells: SquareTable<Cell>,
    /// What each hand must hold at least.
    pub hands: [Hand; Color::COUNT],
    /// For each type here, a count that the hand must stay below.
    pub lacks: [Hand; Color::COUNT],
    /// Whose turn it must be.
    pub turn: Option<Color>,
}

const CELLS: &str = "a piece, `.`, `?`, `A`, `a`, `[G S]` or `!P`";

fn read_choice(scanner: &mut Scanner<'_>) -> Result<Option<Cell>, Fault> {
    match scanner
        .take(|c| [('A', Color::BLACK), ('a', Color::WHITE)].into_iter().find(|it| it.0 == c))
    {
        Some((_, color)) => Ok(Some(Cell::side(color))),
        None => Ok(scanner.board_cell()?.map(Cell::only)),
    }
}

fn read_cell(scanner: &mut Scanner<'_>) -> Result<Option<Cell>, Fault> {
    if scanner.eat('?') {
        return Ok(Some(Cell::FREE));
    }
    let negated = scanner.eat('!');
    let mut cell = read_choice(scanner)?;
    if cell.is_none() && scanner.eat('[') {
        let mut bits = 0;
        while !scanner.eat(']') {
            bits |= read_choice(scanner)?
                .ok_or_else(|| scanner.expected("a piece, `.`, `A`, `a` or `]`"))?
                .0;
        }
        cell = Some(Cell(bits));
    }
    match cell {
        None if negated => Err(scanner.expected("a piece, `.`, `A`, `a` or `[…]` after `!`")),
        _ => Ok(cell.map(|cell| if negated { cell.complement() } else { cell })),
    }
}

/// Reads a pattern, and checks that the rules of placement let some position match it.
pub fn read_pattern(text: &str) -> Result<Shape, ParseError> {
    Scanner::read_whole(text, read_shape)
}

fn read_shape(scanner: &mut Scanner<'_>) -> Result<Shape, Fault> {
    const SYNTAX: Syntax<Cell> =
        Syntax { read_cell, cells: CELLS, needs_frame: true, allows_part: true };
    scanner.skip_hash_comments();
    scanner.enter_macro_call("pattern");

    let mut cells = SquareTable::new([(Cell::FREE, Span::default()); Square::COUNT]);
    let (mut held, mut lacked, mut turn) =
        (Draft::new(Setup::EMPTY), Draft::new(Setup::EMPTY), None);
    read_parts(scanner, false, |part, scanner| match part {
        Part::Board => {
            read_grid(scanner, &SYNTAX, |square, cell, span| cells[square] = (cell, span))
        }
        Part::Field(Key::Turn, _) => read_turn(scanner).map(|color| turn = Some(color)),
        Part::Field(Key::Hand(color), start) if !scanner.starts_with("rest") => {
            read_hand(scanner, &mut held, Some(&mut lacked), color)?;
            let (held, lacked) = (held.setup.hand(color), lacked.setup.hand(color));
            if lacked.iter().any(|(piece_type, count)| held.count(piece_type) >= count) {
                return Err(scanner.error_from(start, ErrorKind::HeldAndLacked));
            }
            Ok(())
        }
        Part::Field(_, start) => Err(scanner.error_from(start, ErrorKind::NotInPattern)),
    })?;
    check_matchable(&cells, &mut held)?;
    let cells = SquareTable::new(cells.as_array().map(|(cell, _)| cell));
    Ok(Shape { cells, hands: held.setup.hands, lacks: lacked.setup.hands, turn })
}

/// The bits on either side of those of the droppable types.
const KING_SUPPLIES: [u16; Color::COUNT] = [1, 1 << PieceType::KING.to_index()];

/// Which supply a piece is drawn from, as a bit: one for each type in a hand, and one for each king.
fn supply_of(piece: Piece) -> u16 {
    match piece.piece_type().unpromoted() {
        PieceType::KING => KING_SUPPLIES[piece.color().to_index()],
        piece_type => 1 << piece_type.to_index(),
    }
}

fn check_matchable(cells: &SquareTable<(Cell, Span)>, draft: &mut Draft) -> Result<(), Fault> {
    // First the cells that leave no choice, whose faults have the names that `pos!` gives them.
    let mut supplies = SquareTable::new([0_u16; Square::COUNT]);
    for square in Square::ALL {
        let (cell, span) = cells[square];
        if cell.allows(None) {
            continue;
        }
        let alive = || cell.pieces().filter(|piece| !piece.is_dead_on(square.rank()));
        supplies[square] = alive().fold(0, |bits, piece| bits | supply_of(piece));
        match alive().count() {
            0 | 1 => {
                let piece = alive().chain(cell.pieces()).next();
                let piece = piece.ok_or_else(|| span.error(ErrorKind::Unmatchable(square)))?;
                draft.place(square, Some(piece), span);
            }
            _ => {}
        }
    }
    draft.setup.validate_placement().map_err(|reason| draft.blame(reason))?;

    // Then the choices: no group of supplies may be the only source for more cells than it can fill.
    for group in 1..1 << 9 {
        let spare =
            PieceType::IN_HAND.into_iter().filter(|it| group & 1 << it.to_index() != 0).map(|it| {
                it.count_in_set() - draft.setup.hands[0].count(it) - draft.setup.hands[1].count(it)
            });
        let kings = KING_SUPPLIES.iter().filter(|&&supply| group & supply != 0).count();
        let mut needy =
            Square::ALL.into_iter().filter(|&it| supplies[it] != 0 && supplies[it] & !group == 0);
        if let Some(square) = needy.nth(usize::from(spare.sum::<u8>()) + kings) {
            return Err(cells[square].1.error(ErrorKind::Unmatchable(square)));
        }
    }
    Ok(())
}

impl Shape {
    /// Draws `area` as a `pattern!` call.
    pub fn draw(&self, f: &mut fmt::Formatter<'_>, area: Area) -> fmt::Result {
        f.write_str("pattern! {\n")?;
        let has_fields = self.turn.is_some() || [self.hands, self.lacks] != [[Hand::EMPTY; 2]; 2];
        if !has_fields || self.cells.as_array().iter().any(|&cell| cell != Cell::FREE) {
            let widest = self.cells.as_array().iter().map(|it| Padded(it).length()).max();
            write_grid(f, area, widest.unwrap_or(1) + 1, |square| self.cells[square])?;
        }
        if has_fields {
            f.write_str("   ")?;
            for color in Color::ALL {
                let (held, lacked) = (self.hands[color.to_index()], self.lacks[color.to_index()]);
                if held.is_empty() && lacked.is_empty() {
                    continue;
                }
                write!(f, " {}:", turn_word(color))?;
                if !held.is_empty() {
                    write!(f, " {held}")?;
                }
                let alone = |(piece_type, count)| Hand::EMPTY.with(piece_type, count);
                lacked.iter().filter_map(alone).try_for_each(|item| write!(f, " !{item}"))?;
                f.write_str(",")?;
            }
            self.turn.map_or(Ok(()), |color| write!(f, " turn: {}", turn_word(color)))?;
            f.write_str("\n")?;
        }
        f.write_str("}")
    }
}
