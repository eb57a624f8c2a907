//! The head of a record: its version, fields, position and turn.

use super::{comment::Comment, header_field};
use crate::{
    text::{
        draft::Draft,
        error::{ErrorKind, Fault},
        record::event::{Event, Listener},
        scanner::Scanner,
    },
    values::{Color, File, Handicap, Piece, Rank, Setup, Square},
};

/// What the `P` statements have said so far.
struct Placement {
    draft: Draft,
    has_statements: bool,
    has_initial: bool,
    rows: [bool; Rank::COUNT],
    takes_rest: Option<Color>,
}

/// Reads up to the first move.
pub(super) fn read<'a>(scanner: &mut Scanner<'a>, on: Listener<'a, '_>) -> Result<(), Fault> {
    let start = scanner.start();
    let mut placement = Placement {
        draft: Draft::new(Setup::EMPTY),
        has_statements: false,
        has_initial: false,
        rows: [false; Rank::COUNT],
        takes_rest: None,
    };
    let mut turn = None;
    loop {
        let mut ahead = *scanner;
        let Some(mut statement) = ahead.csa_statement() else {
            *scanner = ahead;
            break;
        };
        let whole = statement;
        if statement.peek() == Some('\'') {
            let note = match Comment::of(statement) {
                // After the position, these speak of a game with no moves.
                Comment::Attempt(..) | Comment::Summary(..) | Comment::Exact(_)
                    if turn.is_some() =>
                {
                    break;
                }
                comment => comment.into_note(),
            };
            note.map_or(Ok(()), |note| on(Event::Note(note), whole.span()))?;
        } else if let Some(field) = header_field(statement)? {
            on(Event::Note(field), whole.span())?;
        } else if let Some(color) = statement.csa_color() {
            if !statement.is_done() {
                // Where the turn's line is missing, the first move shows it.
                turn.get_or_insert(color);
                if whole.offset() == start {
                    // Bare moves are those of an even game.
                    (placement.draft.setup, placement.has_statements) =
                        (Handicap::Even.setup(), true);
                    turn = Some(Color::BLACK);
                }
                break;
            } else if turn.replace(color).is_some() {
                return Err(whole.error(ErrorKind::Repeated("the turn")));
            }
        } else if statement.eat('P') {
            placement.read_statement(statement, whole)?;
        } else if statement.eat('V') {
            if !statement.rest().trim().chars().all(|c| c.is_numeric() || c == '.') {
                return Err(statement.expected("a version such as `V2.2`"));
            }
        } else if matches!(statement.peek(), Some('%' | '/' | 'T')) {
            break;
        } else {
            return Err(statement.expected("a CSA statement"));
        }
        *scanner = ahead;
    }

    let Placement { mut draft, has_statements, rows, takes_rest, .. } = placement;
    let rows = rows.into_iter().filter(|&seen| seen).count();
    if !has_statements {
        return Err(scanner.expected("a position: `PI`, `P1` to `P9`, or `P+` and `P-`"));
    } else if rows % Rank::COUNT != 0 {
        return Err(scanner.error_from(scanner.offset(), ErrorKind::RowCount(rows)));
    }
    draft.setup.side_to_move =
        turn.ok_or_else(|| scanner.expected("a line of `+` or `-` for the turn"))?;
    if let Some(color) = takes_rest {
        draft.give_rest(color);
    }
    on(Event::Start(&draft), scanner.span_from(start))
}

impl Placement {
    /// Reads what follows a `P`.
    fn read_statement(
        &mut self,
        mut statement: Scanner<'_>,
        whole: Scanner<'_>,
    ) -> Result<(), Fault> {
        self.has_statements = true;
        if let Some(color) = statement.csa_color() {
            self.read_pieces(statement, color)
        } else if statement.eat('I') {
            if self.has_initial || self.draft.setup.board != Setup::EMPTY.board {
                return Err(whole.error(ErrorKind::Repeated("the board")));
            }
            self.has_initial = true;
            self.read_removals(statement)
        } else if let Some(rank) =
            statement.digit().and_then(|n| Rank::from_index(usize::from(n).wrapping_sub(1)))
        {
            if self.has_initial || core::mem::replace(&mut self.rows[rank.to_index()], true) {
                return Err(whole.error(ErrorKind::Repeated("this rank")));
            }
            self.read_row(statement, rank, whole)
        } else {
            Err(whole.expected("`PI`, `P1` to `P9`, `P+` or `P-`"))
        }
    }

    fn read_removals(&mut self, mut statement: Scanner<'_>) -> Result<(), Fault> {
        let board = &mut self.draft.setup.board;
        *board = Handicap::Even.setup().board;
        while !statement.is_done() {
            let start = statement.start();
            let (square, piece_type) = (statement.square()?, statement.csa_piece_type()?);
            if board[square].take().map(Piece::piece_type) != Some(piece_type) {
                return Err(statement.error_from(start, ErrorKind::NothingToRemove));
            }
        }
        Ok(())
    }

    fn read_row(
        &mut self,
        mut statement: Scanner<'_>,
        rank: Rank,
        whole: Scanner<'_>,
    ) -> Result<(), Fault> {
        let mut found = 0;
        while !statement.is_done() {
            let start = statement.start();
            if !statement.eat('*') {
                let color = statement
                    .csa_color()
                    .ok_or_else(|| statement.expected("`+FU`, `-FU` or `*`"))?;
                let piece = Piece::new(color, statement.csa_piece_type()?);
                if let Some(file) = File::from_index(found) {
                    self.place(
                        Square::new(file.horizontal_flip(), rank),
                        piece,
                        &statement,
                        start,
                    )?;
                }
            }
            found += 1;
        }
        if found != File::COUNT {
            return Err(whole.error(ErrorKind::RowLength { rank, found, expected: File::COUNT }));
        }
        Ok(())
    }

    fn read_pieces(&mut self, mut statement: Scanner<'_>, color: Color) -> Result<(), Fault> {
        while !statement.is_done() {
            let start = statement.start();
            if statement.eat_str("00AL") {
                if self.takes_rest.replace(color) == Some(!color) {
                    return Err(statement.error_from(start, ErrorKind::RestForBoth));
                }
                continue;
            }
            match (statement.csa_square()?, statement.csa_piece_type()?) {
                (Some(square), piece_type) => {
                    self.place(square, Piece::new(color, piece_type), &statement, start)?
                }
                (None, piece_type) => {
                    self.draft.add_to_hand(color, (piece_type, 1), &statement, start)?
                }
            }
        }
        Ok(())
    }

    fn place(
        &mut self,
        square: Square,
        piece: Piece,
        read: &Scanner<'_>,
        start: usize,
    ) -> Result<(), Fault> {
        if self.draft.setup.board[square].is_some() {
            return Err(read.error_from(start, ErrorKind::Repeated("this square")));
        }
        self.draft.place(square, Some(piece), read.span_from(start));
        Ok(())
    }
}
