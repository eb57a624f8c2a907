//! CSA: its statements, and the position at the head of a record.

use super::{Draft, Scanner, scanner::narrow};
use crate::{Color, ErrorKind, File, Handicap, ParseError, Piece, PieceType, Rank, Setup, Square};

/// Whether a line can be the first of a CSA text.
pub(super) fn starts_record(line: Scanner<'_>) -> bool {
    line.starts_with("'") || line.rest() == "/" || is_version(line) || starts_statement(line.rest())
}

fn is_version(mut line: Scanner<'_>) -> bool {
    line.eat('V') && line.digit().is_some()
}

/// Whether this text would be read as a statement of its own after a comma in a name or a field.
#[must_use]
pub fn starts_statement(text: &str) -> bool {
    let mut symbols = text.chars().map(|c| u8::try_from(narrow(c)).unwrap_or(0));
    matches!(
        core::array::from_fn::<u8, 6, _>(|_| symbols.next().unwrap_or(0)),
        [b'N', b'+' | b'-', ..]
            | [b'$', b'A'..=b'Z', ..]
            | [b'P', b'I' | b'+' | b'-' | b'1'..=b'9', ..]
            | [b'%', b'A'..=b'Z' | b'+' | b'-', ..]
            | [b'+' | b'-', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'A'..=b'Z']
    )
}

impl<'a> Scanner<'a> {
    /// Splits off the next CSA statement that is not a comment.
    #[inline]
    pub fn csa_statement(&mut self) -> Option<Scanner<'a>> {
        loop {
            self.skip_space();
            let rest = self.rest();
            let is_free_text = match rest.bytes().next()? {
                b',' => {
                    self.next_raw();
                    continue;
                }
                b'\'' => {
                    self.line();
                    continue;
                }
                first => matches!(first, b'N' | b'$'),
            };
            let ends = |&(at, byte): &(usize, u8)| match byte {
                b'\n' | b'\r' => true,
                b',' => !is_free_text || starts_statement(&rest[at + 1..]),
                b'\'' => !is_free_text,
                _ => false,
            };
            let length = rest.bytes().enumerate().find(ends).map_or(rest.len(), |(at, _)| at);
            return Some(self.split_off(length));
        }
    }

    /// Reads `+` or `-`.
    #[inline]
    pub fn csa_color(&mut self) -> Option<Color> {
        self.take(|c| Color::ALL.into_iter().find(|&color| sign(color) == c))
    }

    /// Reads a square, or `00` for the hand.
    #[inline]
    pub(super) fn csa_square(&mut self) -> Result<Option<Square>, ParseError> {
        if self.eat_str("00") { Ok(None) } else { self.square().map(Some) }
    }

    #[inline]
    pub(super) fn csa_piece_type(&mut self) -> Result<PieceType, ParseError> {
        self.attempt(|ahead| {
            let letters =
                [ahead.take(|c| u8::try_from(c).ok())?, ahead.take(|c| u8::try_from(c).ok())?];
            PieceType::ALL.into_iter().find(|it| it.csa().as_bytes() == letters)
        })
        .ok_or_else(|| self.expected("a piece: FU KY KE GI KI KA HI OU TO NY NK NG UM or RY"))
    }
}

/// `+` for Black and `-` for White.
#[inline]
#[must_use]
pub fn sign(color: Color) -> char {
    ['+', '-'][color.to_index()]
}

/// What the `P` statements have said so far.
struct Placement {
    draft: Draft,
    has_statements: bool,
    has_initial: bool,
    rows: [bool; Rank::COUNT],
    takes_rest: Option<Color>,
}

/// Reads the version, header fields, position and turn.
pub(super) fn read_start(
    scanner: &mut Scanner<'_>,
    on_header: &mut dyn FnMut(&str, &str),
) -> Result<Draft, ParseError> {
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
        if let Some((key, value)) = header_field(statement)? {
            on_header(key, value);
        } else if let Some(color) = statement.csa_color() {
            if !statement.is_done() {
                // Where the turn's line is missing, the first move shows it.
                turn.get_or_insert(color);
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
    Ok(draft)
}

/// The key and value of a name (`N+`, `N-`) or of a `$` field, whose key is given without the `$`.
pub fn header_field(statement: Scanner<'_>) -> Result<Option<(&str, &str)>, ParseError> {
    let text = statement.rest();
    let field = match text.as_bytes() {
        [b'N', b'+' | b'-', ..] => text.split_at(2),
        [b'$', ..] => text[1..].split_once([':', '：']).ok_or_else(|| {
            statement.error(ErrorKind::Malformed("a field is written `$KEY:value`"))
        })?,
        _ => return Ok(None),
    };
    Ok(Some((field.0.trim(), field.1.trim())))
}

impl Placement {
    /// Reads what follows a `P`.
    fn read_statement(
        &mut self,
        mut statement: Scanner<'_>,
        whole: Scanner<'_>,
    ) -> Result<(), ParseError> {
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
            Err(whole.error(ErrorKind::Malformed("expected `PI`, `P1` to `P9`, `P+` or `P-`")))
        }
    }

    fn read_removals(&mut self, mut statement: Scanner<'_>) -> Result<(), ParseError> {
        let board = &mut self.draft.setup.board;
        *board = Handicap::Even.setup().board;
        while !statement.is_done() {
            let start = statement.start();
            let (square, piece_type) = (statement.square()?, statement.csa_piece_type()?);
            if board[square].take().map(Piece::piece_type) != Some(piece_type) {
                return Err(
                    statement.malformed(start, "the start position has no such piece to remove")
                );
            }
        }
        Ok(())
    }

    fn read_row(
        &mut self,
        mut statement: Scanner<'_>,
        rank: Rank,
        whole: Scanner<'_>,
    ) -> Result<(), ParseError> {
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

    fn read_pieces(&mut self, mut statement: Scanner<'_>, color: Color) -> Result<(), ParseError> {
        while !statement.is_done() {
            let start = statement.start();
            if statement.eat_str("00AL") {
                if self.takes_rest.replace(color) == Some(!color) {
                    return Err(statement.malformed(start, "only one side can hold `00AL`"));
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
    ) -> Result<(), ParseError> {
        if self.draft.setup.board[square].is_some() {
            return Err(read.error_from(start, ErrorKind::Repeated("this square")));
        }
        self.draft.place(square, Some(piece), read.span_from(start));
        Ok(())
    }
}
