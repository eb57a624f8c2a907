//! What a failed assertion shows. Each function gives `None` for equal values.

use core::fmt::{self, Display, Formatter};

use shogi_notation::{Color, File, Move, Rank, Square};

use crate::{bitboard::Bitboard, movegen::debug_in_usi, position::Position};

/// Draws `left`, `right` and `difference`, whose cells are so many columns wide.
fn side_by_side(
    f: &mut Formatter<'_>,
    width: usize,
    cell: impl Fn(&mut Formatter<'_>, usize, Square) -> fmt::Result,
) -> fmt::Result {
    const GAP: &str = "   ";
    let files = || File::ALL.into_iter().rev();
    let (indent, board) = (width - 1, width * File::COUNT + GAP.len());
    writeln!(f, "{:indent$}{:board$}{:board$}difference", "", "left", "right")?;
    for gap in [GAP, GAP, "\n"] {
        files().try_for_each(|file| write!(f, "{file:>width$}"))?;
        f.write_str(gap)?;
    }
    for rank in Rank::ALL {
        for board in 0..3 {
            files().try_for_each(|file| cell(f, board, Square::new(file, rank)))?;
            f.write_str(GAP)?;
        }
        writeln!(f, "{rank:#}")?;
    }
    Ok(())
}

pub fn bitboards(left: Bitboard, right: Bitboard) -> Option<impl Display> {
    (left != right).then_some(fmt::from_fn(move |f| {
        side_by_side(f, 2, |f, board, square| {
            let difference = match (left.contains(square), right.contains(square)) {
                (true, false) => '<',
                (false, true) => '>',
                _ => '.',
            };
            write!(f, " {}", [left.mark(square), right.mark(square), difference][board])
        })?;
        writeln!(f, "< only in left:  {:?}", left & !right)?;
        write!(f, "> only in right: {:?}", right & !left)
    }))
}

pub fn positions<'a>(left: &'a Position, right: &'a Position) -> Option<impl Display> {
    fn field<T: Display + PartialEq>(
        f: &mut Formatter<'_>,
        name: &str,
        [left, right]: [T; 2],
    ) -> fmt::Result {
        let mark = if left == right { "" } else { "<- differs" };
        writeln!(f, "  {name:7}{left:23}{name:7}{right:23}{mark}")
    }
    let both = [left, right];
    (left != right).then_some(fmt::from_fn(move |f| {
        let differs = |&square: &Square| left.piece_at(square) != right.piece_at(square);
        side_by_side(f, 3, |f, board, square| {
            match both.get(board).map(|it| it.piece_at(square)) {
                Some(Some(piece)) => write!(f, "{piece:>3}"),
                None if differs(&square) => f.write_str("  X"),
                _ => f.write_str("  ."),
            }
        })?;
        field(f, "black:", both.map(|it| it.hand(Color::BLACK)))?;
        field(f, "white:", both.map(|it| it.hand(Color::WHITE)))?;
        field(f, "turn:", both.map(Position::side_to_move))?;
        let cells: Bitboard = Square::ALL.into_iter().filter(differs).collect();
        write!(f, "cells that differ: {cells:?}\n left: {left:?}\nright: {right:?}")
    }))
}

/// The moves of `some` that are left once each of `others` has cancelled one.
fn beyond(some: &[Move], others: &[Move]) -> impl Iterator<Item = Move> {
    let count = |moves: &[Move], mv| moves.iter().filter(|&&it| it == mv).count();
    let is_left =
        move |&(index, &mv): &(usize, &Move)| count(&some[..=index], mv) > count(others, mv);
    some.iter().enumerate().filter(is_left).map(|it| *it.1)
}

pub fn moves(left: &[Move], right: &[Move]) -> Option<impl Display> {
    let differs = left.len() != right.len() || beyond(left, right).next().is_some();
    differs.then_some(fmt::from_fn(move |f| {
        f.write_str("missing from left: ")?;
        debug_in_usi(f, beyond(right, left))?;
        f.write_str("\n    extra in left: ")?;
        debug_in_usi(f, beyond(left, right))
    }))
}
