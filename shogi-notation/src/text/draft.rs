use super::{Scanner, Span};
use crate::{
    Color, ErrorKind, Hand, IllegalPosition, ParseError, Piece, PieceType, Setup, Square,
    SquareTable,
};

/// A set-up being read, with the place in the text of each piece, so that a broken rule can be
/// blamed on a cell.
#[derive(Clone, Debug)]
pub struct Draft {
    /// What has been read.
    pub setup: Setup,
    /// Where the move before the position ended, if the text says: what a first `同` means.
    pub last_destination: Option<Square>,
    cells: SquareTable<Span>,
    /// The last item in either hand of each droppable type.
    hand_items: [Span; PieceType::KING.to_index()],
}

impl Draft {
    /// A draft that starts from `setup`.
    #[inline]
    #[must_use]
    pub fn new(setup: Setup) -> Self {
        let nowhere = Span::default();
        Self {
            setup,
            last_destination: None,
            cells: SquareTable::new([nowhere; _]),
            hand_items: [nowhere; _],
        }
    }

    #[inline]
    pub(super) fn place(&mut self, square: Square, piece: Option<Piece>, span: Span) {
        self.setup.board[square] = piece;
        self.cells[square] = span;
    }

    /// Adds to a hand the item that `scanner` has read since `start`.
    #[inline]
    pub(super) fn add_to_hand(
        &mut self,
        color: Color,
        (piece_type, count): (PieceType, u32),
        scanner: &Scanner<'_>,
        start: usize,
    ) -> Result<(), ParseError> {
        if !piece_type.is_droppable() {
            return Err(scanner.error_from(start, ErrorKind::NotDroppable(piece_type)));
        }
        if count == 0 {
            return Err(scanner.malformed(start, "a count in a hand is at least 1"));
        }
        let hand = &mut self.setup.hands[color.to_index()];
        *hand = (u8::try_from(count).ok())
            .and_then(|count| hand.with(piece_type, count))
            .ok_or_else(|| scanner.malformed(start, "this is far more pieces than a set has"))?;
        self.hand_items[piece_type.to_index()] = scanner.span_from(start);
        Ok(())
    }

    /// Reads items such as `G 2P` or `金 歩二` into a hand until `ends` is true or none comes.
    pub(super) fn read_hand(
        &mut self,
        color: Color,
        scanner: &mut Scanner<'_>,
        ends: impl Fn(Scanner<'_>) -> bool,
    ) -> Result<(), ParseError> {
        if scanner.eat('-') || scanner.eat_str("なし") {
            return Ok(());
        }
        while !ends(*scanner) {
            let start = { *scanner }.start();
            let Some(item) = scanner.hand_item()? else { break };
            self.add_to_hand(color, item, scanner, start)?;
        }
        Ok(())
    }

    /// Gives a side every piece but kings that is not yet on the board or in a hand.
    pub(super) fn give_rest(&mut self, color: Color) {
        let held = self.setup.hand(color);
        let add = |hand: Hand, (piece_type, count)| hand.with(piece_type, count).unwrap_or(hand);
        self.setup.hands[color.to_index()] = self.setup.unused_pieces().iter().fold(held, add);
    }

    /// The error for a broken rule, at the last of the cells and items of `text` that break it.
    #[cold]
    #[must_use]
    pub fn blame(&self, reason: IllegalPosition, text: &str) -> ParseError {
        let span = match reason {
            IllegalPosition::Nifu { squares: [a, b], .. }
            | IllegalPosition::TwoKings { squares: [a, b], .. } => self.cells[a].max(self.cells[b]),
            IllegalPosition::DeadPiece { square, .. }
            | IllegalPosition::OpponentInCheck { king: square, .. } => self.cells[square],
            IllegalPosition::TooManyPieces { piece_type, .. } => {
                let holds_type = |&square: &Square| {
                    self.setup.board[square]
                        .is_some_and(|it| it.piece_type().unpromoted() == piece_type)
                };
                let cells = Square::ALL.into_iter().filter(holds_type).map(|it| self.cells[it]);
                let in_hand = self.hand_items.get(piece_type.to_index()).copied();
                cells.chain(in_hand).max().unwrap_or_default()
            }
        };
        span.error(ErrorKind::IllegalPosition(reason), text)
    }
}
