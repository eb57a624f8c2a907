//! The frame, header and labels that every board diagram shares, whatever its cells hold.

use core::fmt;

use super::{
    error::{ErrorKind, Fault},
    scanner::{Scanner, Span},
    symbols,
};
use crate::values::{File, Padded, Rank, Square};

/// What one kind of diagram allows.
pub(super) struct Syntax<T> {
    /// Reads a cell, or reads nothing and returns `None`.
    pub read_cell: fn(&mut Scanner<'_>) -> Result<Option<T>, Fault>,
    /// The cells, in words, for errors.
    pub cells: &'static str,
    pub needs_frame: bool,
    /// Whether a labelled rectangle may stand for the board.
    pub allows_part: bool,
}

/// One row as it is written, right or wrong.
struct Row<T> {
    cells: [Option<(T, Span)>; File::COUNT],
    length: usize,
    span: Span,
    /// The first symbol that is no cell, and its column.
    stray: Option<(usize, char, Span)>,
    label: Option<(Rank, Span)>,
    /// Whether the next row, if any, starts on this row's line.
    runs_on: bool,
}

struct Grid<'s, T> {
    syntax: &'s Syntax<T>,
    left: File,
    width: usize,
    has_header: bool,
    framed: bool,
}

/// Reads a board and passes each cell to `place`.
pub(super) fn read_grid<T: Copy>(
    scanner: &mut Scanner<'_>,
    syntax: &Syntax<T>,
    mut place: impl FnMut(Square, T, Span),
) -> Result<(), Fault> {
    let start = scanner.start();
    let header = read_header(scanner)?;
    skip_border(scanner);
    let framed = scanner.peek() == Some('|');
    if syntax.needs_frame && !framed {
        return Err(scanner.expected("`|` to open a rank, as in `| . k . |`"));
    }
    let (left, width) = header.unwrap_or((File::FILE_9, File::COUNT));
    let grid = Grid { syntax, left, width, has_header: header.is_some(), framed };

    grid.refuse_narrow_rows(*scanner)?;
    let top = grid.top_rank(*scanner)?;
    let (mut rows, mut all_labelled) = (0, true);
    let mut shared_line = None;
    let mut last_row = scanner.span_from(start);
    for &rank in &Rank::ALL[top.to_index()..] {
        let Some(row) = grid.read_row(scanner)? else { break };
        grid.check_row(&row, rank, shared_line)?;
        for (column, &(cell, span)) in row.cells.iter().flatten().enumerate() {
            place(grid.square(column, rank), cell, span);
        }
        shared_line = row.runs_on.then_some(row.span);
        all_labelled &= row.label.is_some();
        last_row = row.span;
        rows += 1;
    }

    grid.refuse_more_rows(*scanner, top, shared_line)?;
    let is_labelled_part = grid.has_header && all_labelled && rows > 0;
    if rows < Rank::COUNT && !(syntax.allows_part && is_labelled_part) {
        let may_be_part = syntax.allows_part && rows > 0;
        let kind = if may_be_part { ErrorKind::UnlabelledPart } else { ErrorKind::RowCount };
        return Err(last_row.error(kind(rows)));
    }
    skip_border(scanner);
    Ok(())
}

/// Reads the file numbers, if there are any, as the leftmost file and how many there are.
fn read_header(scanner: &mut Scanner<'_>) -> Result<Option<(File, usize)>, Fault> {
    let start = scanner.start();
    let mut ahead = *scanner;
    let (first, second) = (ahead.digit(), ahead.digit());
    let Some(first) = first else { return Ok(None) };
    if second == Some(first + 1) {
        while ahead.digit().is_some() {}
        return Err(ahead.error_from(start, ErrorKind::ReversedHeader));
    }
    let left = File::from_index(usize::from(first).wrapping_sub(1));
    let left = left.ok_or_else(|| scanner.expected("a file from 1 to 9"))?;
    let mut width = 0;
    loop {
        let at = { *scanner }.start();
        let Some(found) = scanner.digit() else { return Ok(Some((left, width))) };
        let Some(expected) = File::from_index(left.to_index().wrapping_sub(width)) else {
            return Err(scanner.error_from(at, ErrorKind::HeaderTooLong));
        };
        if usize::from(found) != expected.to_index() + 1 {
            return Err(scanner.error_from(at, ErrorKind::Header { expected, found }));
        }
        width += 1;
    }
}

/// Whether a framed board comes next, with or without a header.
pub(super) fn at_board(mut scanner: Scanner<'_>) -> bool {
    for _ in File::ALL {
        scanner.digit();
    }
    scanner.peek() == Some('|') || scanner.starts_with("+-")
}

/// Skips a line such as `+-----+`.
fn skip_border(scanner: &mut Scanner<'_>) {
    if scanner.eat_str("+-") {
        while scanner.eat('-') {}
        scanner.eat('+');
    }
}

fn read_label(scanner: &mut Scanner<'_>) -> Option<(Rank, Span)> {
    scanner.attempt(|ahead| {
        let on_next_line = ahead.skip_space();
        let start = ahead.offset();
        // A digit on the next line is the number of a move.
        let rank =
            ahead.take(|c| symbols::rank(c).filter(|_| !(on_next_line && c.is_ascii_digit())))?;
        // `b` is a label, but `black` is not.
        let starts_word = ahead.peek_raw().is_some_and(char::is_alphanumeric);
        (!starts_word).then(|| (rank, ahead.span_from(start)))
    })
}

impl<T: Copy> Grid<'_, T> {
    fn square(&self, column: usize, rank: Rank) -> Square {
        Square::new(File::ALL[self.left.to_index() - column], rank)
    }

    /// The first row's rank. Its label decides that only for a part of the board, so that a wrong
    /// label on a whole board is blamed on its own row.
    fn top_rank(&self, mut scanner: Scanner<'_>) -> Result<Rank, Fault> {
        if self.has_header
            && self.syntax.allows_part
            && let Some(Row { label: Some((label, _)), .. }) = self.read_row(&mut scanner)?
            && label != Rank::RANK_1
            && 1 + self.count_rows(&mut scanner)? < Rank::COUNT
        {
            return Ok(label);
        }
        Ok(Rank::RANK_1)
    }

    /// Rows that are all equally short were meant as a part of the board.
    fn refuse_narrow_rows(&self, mut scanner: Scanner<'_>) -> Result<(), Fault> {
        if self.has_header || !self.syntax.allows_part {
            return Ok(());
        }
        let first = self.read_row(&mut scanner)?;
        let Some(first) = first.filter(|row| row.stray.is_none()) else { return Ok(()) };
        if !(1..File::COUNT).contains(&first.length) {
            return Ok(());
        }
        while let Some(row) = self.read_row(&mut scanner)? {
            if row.length != first.length {
                return Ok(());
            }
        }
        Err(first.span.error(ErrorKind::NoFileHeader(first.length)))
    }

    fn count_rows(&self, scanner: &mut Scanner<'_>) -> Result<usize, Fault> {
        let mut rows = 0;
        while self.read_row(scanner)?.is_some() {
            rows += 1;
        }
        Ok(rows)
    }

    /// Reads a row. Without a frame it ends when it is full, so line breaks can only make it short.
    fn read_row(&self, scanner: &mut Scanner<'_>) -> Result<Option<Row<T>>, Fault> {
        let start = { *scanner }.start();
        let opens = if self.framed { scanner.eat('|') } else { !scanner.is_done() };
        if !opens {
            return Ok(None);
        }
        let mut row = Row {
            cells: [None; File::COUNT],
            length: 0,
            span: Span::default(),
            stray: None,
            label: None,
            runs_on: false,
        };
        loop {
            let mut ahead = *scanner;
            let line_ended = ahead.skip_space() && row.length > 0;
            if !self.framed && (line_ended || row.length == self.width) {
                row.runs_on = !line_ended;
                break;
            }
            let at = ahead.offset();
            if let Some(cell) = (self.syntax.read_cell)(&mut ahead)? {
                if row.length < File::COUNT {
                    row.cells[row.length] = Some((cell, ahead.span_from(at)));
                }
            } else if self.framed && scanner.eat('|') {
                break;
            } else {
                let at_label = row.length > 0 && read_label(&mut { ahead }).is_some();
                let row_is_over = ahead.is_done() || at_label;
                if self.framed && (ahead.is_done() || at_label && row.length >= self.width) {
                    return Err(ahead.expected("`|` to close the rank"));
                } else if !self.framed && row_is_over {
                    break;
                }
                let found = ahead.take(Some).unwrap_or_default();
                row.stray.get_or_insert((row.length, found, ahead.span_from(at)));
            }
            *scanner = ahead;
            row.length += 1;
        }
        row.span = scanner.span_from(start);
        row.label = read_label(scanner);
        row.runs_on &= row.label.is_none();
        Ok(Some(row))
    }

    /// `shared_line` is the row before, if this one starts on the same line.
    fn check_row(&self, row: &Row<T>, rank: Rank, shared_line: Option<Span>) -> Result<(), Fault> {
        if let Some(before) = shared_line
            && row.length < self.width
        {
            return Err(self.overlong(Rank::ALL[rank.to_index() - 1], before, row));
        }
        if let Some((column, found, span)) = row.stray
            && column < self.width
        {
            let (square, expected) = (self.square(column, rank), self.syntax.cells);
            return Err(span.error(ErrorKind::BadCell { square, expected, found }));
        }
        if row.length != self.width {
            let kind = ErrorKind::RowLength { rank, found: row.length, expected: self.width };
            return Err(row.span.error(kind));
        }
        match row.label {
            Some((found, span)) if found != rank => {
                Err(span.error(ErrorKind::RankLabel { expected: rank, found }))
            }
            _ => Ok(()),
        }
    }

    /// The error for a line that holds the full row of `rank` and then a part of one.
    fn overlong(&self, rank: Rank, full: Span, part: &Row<T>) -> Fault {
        if let Some((0, found, span)) = part.stray {
            let expected = "the end of the rank, or its label";
            return span.error(ErrorKind::Expected { expected, found: Some(found) });
        }
        let kind =
            ErrorKind::RowLength { rank, found: self.width + part.length, expected: self.width };
        full.to(part.span).error(kind)
    }

    fn refuse_more_rows(
        &self,
        mut scanner: Scanner<'_>,
        top: Rank,
        shared_line: Option<Span>,
    ) -> Result<(), Fault> {
        if !self.framed && (self.syntax.read_cell)(&mut { scanner })?.is_none() {
            return Ok(());
        }
        let Some(row) = self.read_row(&mut scanner)? else { return Ok(()) };
        Err(match shared_line {
            Some(before) if row.length < self.width => self.overlong(Rank::RANK_9, before, &row),
            _ if top == Rank::RANK_1 => {
                let rows = Rank::COUNT + 1 + self.count_rows(&mut scanner)?;
                row.span.error(ErrorKind::RowCount(rows))
            }
            _ => row.span.error(ErrorKind::PastLastRank),
        })
    }
}

/// A rectangle of the board, by its corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The corner with the highest file and the first rank.
    pub top_left: Square,
    /// The corner with the lowest file and the last rank.
    pub bottom_right: Square,
}

impl Area {
    /// The whole board.
    pub const BOARD: Self = Self { top_left: Square::SQ_91, bottom_right: Square::SQ_19 };

    fn files(self) -> impl Iterator<Item = File> + Clone {
        let files = self.bottom_right.file()..=self.top_left.file();
        File::ALL.into_iter().rev().filter(move |file| files.contains(file))
    }

    fn ranks(self) -> impl Iterator<Item = Rank> {
        let ranks = self.top_left.rank()..=self.bottom_right.rank();
        Rank::ALL.into_iter().filter(move |rank| ranks.contains(rank))
    }
}

/// Draws an area with its header, frame and labels, as the macros read it. Each line is indented,
/// and each cell is right-aligned in `width` columns.
pub fn write_grid<C: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    area: Area,
    width: usize,
    cell: impl Fn(Square) -> C,
) -> fmt::Result {
    f.write_str("     ")?;
    area.files().try_for_each(|file| write!(f, "{:>width$}", file.to_index() + 1))?;
    // rustc warns about a crate whose only kanji are ones like `一` and `二`.
    let kanji_labels = area.ranks().count() > 2;
    for rank in area.ranks() {
        f.write_str("\n    |")?;
        for file in area.files() {
            write!(f, "{:>width$}", Padded(cell(Square::new(file, rank))))?;
        }
        if kanji_labels { write!(f, " | {rank:#}") } else { write!(f, " | {rank}") }?;
    }
    f.write_str("\n")
}
