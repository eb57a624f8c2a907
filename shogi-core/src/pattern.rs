//! Shapes to find in positions.

use core::{fmt, str::FromStr};

use shogi_notation::{
    Color, ParseError, Piece, Rank, Square, const_for,
    internal::{Area, Cell, Shape, read_pattern},
};

use crate::{bitboard::Bitboard, board::BitboardSet, position::Position};

/// A shape to look for: what some squares must hold, and what the hands and turn must be.
///
/// Draw one with [`pattern!`], or read the same text at run time with `FromStr`. `{:?}` prints a
/// diagram that pastes back.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[must_use]
pub struct Pattern {
    /// The cells that name one piece.
    pieces: BitboardSet,
    /// The cells that must be empty.
    empty: Bitboard,
    /// The other cells that are not free.
    choices: Bitboard,
    shape: Shape,
}

impl Pattern {
    pub(crate) const fn new(shape: &Shape) -> Self {
        let none = Bitboard::EMPTY;
        let mut pattern =
            Self { pieces: BitboardSet::new(), empty: none, choices: none, shape: *shape };
        const_for!(square in Square::ALL => {
            let cell = *shape.cells.get_valid(square);
            match (cell, cell.piece()) {
                (_, Some(piece)) => pattern.pieces.set_piece(square, piece.piece_type(), piece.color()),
                (Cell::EMPTY, _) => pattern.empty.set(square),
                (Cell::FREE, _) => {}
                _ => pattern.choices.set(square),
            }
        });
        pattern
    }

    /// Whether the position has the shape where it is drawn.
    #[inline]
    #[must_use]
    pub fn matches(&self, position: &Position) -> bool {
        let board = position.bitboards();
        let wrong = self.pieces.missing_from(board) | self.empty & board.occupied();
        wrong.is_empty()
            && self.choices.iter().all(|square| self.allows(square, position.piece_at(square)))
            && self.hands_and_turn_match(position)
    }

    /// Whether a square's cell allows this piece, or with `None`, being empty.
    #[inline]
    #[must_use]
    pub fn allows(&self, square: Square, content: Option<Piece>) -> bool {
        self.shape.cells[square].allows(content)
    }

    #[inline]
    fn hands_and_turn_match(&self, position: &Position) -> bool {
        let hand_matches = |color: Color| {
            let (hand, lacked) = (position.hand(color), self.shape.lacks[color.to_index()]);
            hand.dominates(self.shape.hands[color.to_index()])
                && (lacked.is_empty() || lacked.iter().all(|(it, count)| hand.count(it) < count))
        };
        self.shape.turn.is_none_or(|turn| turn == position.side_to_move())
            && Color::ALL.into_iter().all(hand_matches)
    }

    /// Every place where the shape fits when it is slid over the board without leaving it, each given
    /// as the square that the [`anchor`](Self::anchor) lands on.
    ///
    /// ```
    /// # use shogi_core::{Position, bb, pattern};
    /// let pawn_before_a_gap = pattern! {
    ///       5
    ///     | P | d
    ///     | . | e
    /// };
    /// assert_eq!(pawn_before_a_gap.find(&Position::startpos()), bb!(9七, 7七..=3七, 1七));
    /// ```
    pub fn find(&self, position: &Position) -> Bitboard {
        if !self.hands_and_turn_match(position) {
            return Bitboard::EMPTY;
        }
        let (anchor, board) = (self.anchor(), position.bitboards());
        let mut places = Bitboard::ALL_SQUARES;
        for square in self.squares() {
            let cell = self.shape.cells[square];
            let empty = if cell.allows(None) { !board.occupied() } else { Bitboard::EMPTY };
            let fits = cell
                .pieces()
                .fold(empty, |fits, it| fits | board.pieces_for(it.piece_type(), it.color()));
            let (files, ranks) = (
                anchor.file().raw() - square.file().raw(),
                square.rank().raw() - anchor.rank().raw(),
            );
            // A square too near the top has no room above it for the anchor, and would wrap.
            let too_high =
                Rank::ALL[..ranks as usize].iter().map(|&rank| Bitboard::rank_mask(rank));
            places &=
                too_high.fold(fits, Bitboard::and_not) >> (ranks as u32) << (9 * files as u32);
            if places.is_empty() {
                break;
            }
        }
        places
    }

    /// The squares whose cells are not free.
    #[inline]
    pub const fn squares(&self) -> Bitboard {
        self.pieces.occupied().or(self.empty).or(self.choices)
    }

    /// The top left corner of the smallest rectangle that holds every cell that is not free.
    #[must_use]
    pub fn anchor(&self) -> Square {
        self.bounds().top_left
    }

    fn bounds(&self) -> Area {
        let squares = self.squares();
        let (Some(first), Some(last)) = (squares.lsb(), squares.msb()) else { return Area::BOARD };
        let mut ranks =
            Rank::ALL.into_iter().filter(|&rank| squares.intersects(Bitboard::rank_mask(rank)));
        let top = ranks.next().unwrap_or(first.rank());
        Area {
            top_left: Square::new(last.file(), top),
            bottom_right: Square::new(first.file(), ranks.next_back().unwrap_or(top)),
        }
    }

    /// The cells that name one piece.
    #[cfg(feature = "castles")]
    pub(crate) const fn pieces(&self) -> &BitboardSet {
        &self.pieces
    }

    /// The same shape for the other side: turned round, with the colours, hands and turn swapped.
    pub const fn inverse(&self) -> Self {
        let mut shape = self.shape;
        shape.hands.swap(0, 1);
        shape.lacks.swap(0, 1);
        if let Some(turn) = &mut shape.turn {
            *turn = turn.flip();
        }
        const_for!(square in Square::ALL => {
            *shape.cells.get_valid_mut(square.inverse()) = self.shape.cells.get_valid(square).inverse();
        });
        Self::new(&shape)
    }

    /// The shape mirrored left to right.
    pub const fn horizontal_flip(&self) -> Self {
        let mut shape = self.shape;
        const_for!(square in Square::ALL => {
            *shape.cells.get_valid_mut(square.horizontal_flip()) = *self.shape.cells.get_valid(square);
        });
        Self::new(&shape)
    }
}

impl FromStr for Pattern {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read_pattern(text).map(|shape| Self::new(&shape))
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shape.draw(f, self.bounds())
    }
}
