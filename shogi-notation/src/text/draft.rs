use super::{
    error::{ErrorKind, Fault},
    scanner::{Scanner, Span},
};
use crate::{
    rules::IllegalPosition,
    values::{Color, Piece, PieceType, Setup, Square, SquareTable},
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
    ) -> Result<(), Fault> {
        if !piece_type.is_droppable() {
            return Err(scanner.error_from(start, ErrorKind::NotDroppable(piece_type)));
        }
        if count == 0 {
            return Err(scanner.error_from(start, ErrorKind::ZeroCount));
        }
        let hand = &mut self.setup.hands[color.to_index()];
        *hand = (u8::try_from(count).ok())
            .and_then(|count| hand.with(piece_type, count))
            .ok_or_else(|| scanner.error_from(start, ErrorKind::CountTooLarge))?;
        self.hand_items[piece_type.to_index()] = scanner.span_from(start);
        Ok(())
    }

    /// Gives a side every piece but kings that is not yet on the board or in a hand.
    pub(super) fn give_rest(&mut self, color: Color) {
        self.setup.hands[color.to_index()] =
            self.setup.hand(color).saturating_add(self.setup.unused_pieces());
    }

    /// The set-up, if it could occur in a game.
    ///
    /// # Errors
    ///
    /// The broken rule, at the cell that breaks it.
    pub fn validated(&self) -> Result<Setup, Fault> {
        self.setup.validate().map(|()| self.setup).map_err(|reason| self.blame(reason))
    }

    /// The error for a broken rule, at the last of the cells and items that break it.
    #[cold]
    #[must_use]
    pub fn blame(&self, reason: IllegalPosition) -> Fault {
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
        span.error(ErrorKind::IllegalPosition(reason))
    }
}
