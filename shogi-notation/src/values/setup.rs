use super::{Color, File, Hand, Piece, PieceType, Rank, Square, SquareTable};
use crate::const_for;

/// Any arrangement of pieces, with hands, a turn and a move number. Nothing about it is checked: a
/// `Position` is a set-up that obeys the rules.
///
/// Its methods on moves are the referee: the rules taken square by square, slow and plain.
///
/// Displays as SFEN, and `{:#?}` draws it. `FromStr` reads every notation that `pos!` reads.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Setup {
    /// What stands on each square.
    pub board: SquareTable<Option<Piece>>,
    /// The hands, by [`Color::to_index`].
    pub hands: [Hand; Color::COUNT],
    /// Whose turn it is.
    pub side_to_move: Color,
    /// The number of the move about to be played. A game starts at 1.
    pub move_number: u32,
}

impl Setup {
    /// No pieces, with Black to play move 1.
    pub const EMPTY: Self = Self {
        board: SquareTable::new([None; Square::COUNT]),
        hands: [Hand::EMPTY; Color::COUNT],
        side_to_move: Color::BLACK,
        move_number: 1,
    };

    /// What stands on a square.
    #[inline]
    #[must_use]
    pub const fn piece_at(&self, square: Square) -> Option<Piece> {
        *self.board.get_valid(square)
    }

    /// One side's hand.
    #[inline]
    #[must_use]
    pub const fn hand(&self, color: Color) -> Hand {
        self.hands[color.to_index()]
    }

    /// The same set-up for the other side: the board turned round, and the colours, hands and turn
    /// swapped.
    #[inline]
    #[must_use]
    pub const fn inverse(&self) -> Self {
        let (mut board, mut index) = ([None; Square::COUNT], 0);
        let ((_, groups), (turned, last)) =
            (self.board.as_array().as_rchunks(), board.as_chunks_mut());
        while index < groups.len() {
            turned[index] = Piece::inverse_of_eight(groups[groups.len() - 1 - index]);
            index += 1;
        }
        last[0] = Piece::inverse_of_eight([self.board.as_array()[0]; 8])[0];
        let (hands, side_to_move) = ([self.hands[1], self.hands[0]], self.side_to_move.flip());
        Self { board: SquareTable::new(board), hands, side_to_move, ..*self }
    }

    /// The set-up mirrored left to right.
    #[inline]
    #[must_use]
    pub const fn horizontal_flip(&self) -> Self {
        let mut board = *self.board.as_array();
        let (files, flipped) =
            (self.board.as_array().as_chunks::<{ Rank::COUNT }>().0, board.as_chunks_mut().0);
        const_for!(file in File::ALL => { flipped[file.horizontal_flip().to_index()] = files[file.to_index()]; });
        Self { board: SquareTable::new(board), ..*self }
    }

    /// The pieces of a set, kings aside, that are neither on the board nor in a hand.
    #[must_use]
    pub fn unused_pieces(&self) -> Hand {
        PieceType::IN_HAND.into_iter().fold(Hand::EMPTY, |unused, piece_type| {
            let on_board = self.board.as_array().iter().flatten();
            let on_board = on_board.filter(|it| it.piece_type().unpromoted() == piece_type).count();
            let left = (piece_type.count_in_set().saturating_sub(on_board as u8))
                .saturating_sub(self.hands[0].count(piece_type))
                .saturating_sub(self.hands[1].count(piece_type));
            unused.with(piece_type, left).unwrap_or(unused)
        })
    }

    /// The pieces on the board, in the order of their squares.
    #[inline]
    pub const fn pieces(&self) -> Pieces<'_> {
        const LOW_BITS: u64 = u64::from_ne_bytes([1; 8]);
        /// Multiplying bit 0 of each byte by this lines them up in the top byte.
        const GATHER: u64 = u64::from_be_bytes([1, 2, 4, 8, 16, 32, 64, 128]);

        let (groups, _) = self.board.as_array().as_chunks::<8>();
        let mut remaining = (self.piece_at(Square::SQ_99).is_some() as u128) << 80;
        let mut group = 0;
        while group < groups.len() {
            let (mut numbers, mut byte) = ([0; 8], 0);
            while byte < numbers.len() {
                numbers[byte] = Piece::index_of(groups[group][byte]) as u8;
                byte += 1;
            }
            let is_piece = (u64::from_le_bytes(numbers) + 127 * LOW_BITS) >> 7 & LOW_BITS;
            remaining |= ((is_piece.wrapping_mul(GATHER) >> 56) as u128) << (8 * group);
            group += 1;
        }
        Pieces { setup: self, remaining }
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// The pieces of a [`Setup`] with their squares. It takes no step for an empty square.
#[derive(Clone, Debug)]
#[must_use]
pub struct Pieces<'a> {
    setup: &'a Setup,
    remaining: u128,
}

impl Pieces<'_> {
    /// `next`, but also in a `const`.
    #[inline]
    pub const fn pop(&mut self) -> Option<(Square, Piece)> {
        let Some(square) = Square::from_index(self.remaining.trailing_zeros() as usize) else {
            return None;
        };
        self.remaining &= self.remaining - 1;
        Some((square, self.setup.piece_at(square).expect("the square is occupied")))
    }
}

impl Iterator for Pieces<'_> {
    type Item = (Square, Piece);

    #[inline]
    fn next(&mut self) -> Option<(Square, Piece)> {
        self.pop()
    }
}
