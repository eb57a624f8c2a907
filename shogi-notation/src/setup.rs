use crate::{Color, Hand, Piece, Square, SquareTable, const_for};

/// Any arrangement of pieces, with hands, a turn and a move number. Nothing about it is checked: a
/// `Position` is a set-up that obeys the rules.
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
    #[must_use]
    pub const fn inverse(&self) -> Self {
        let mut inverse = Self {
            hands: [self.hands[1], self.hands[0]],
            side_to_move: self.side_to_move.flip(),
            move_number: self.move_number,
            ..Self::EMPTY
        };
        const_for!(square in Square::ALL => {
            if let Some(piece) = self.piece_at(square) {
                *inverse.board.get_valid_mut(square.inverse()) = Some(piece.inverse());
            }
        });
        inverse
    }

    /// The set-up mirrored left to right.
    #[must_use]
    pub const fn horizontal_flip(&self) -> Self {
        let mut flipped = *self;
        const_for!(square in Square::ALL => {
            *flipped.board.get_valid_mut(square.horizontal_flip()) = self.piece_at(square);
        });
        flipped
    }

    /// The pieces on the board in the order of their squares, for loops that must be `const` and
    /// should not branch on every empty square.
    #[doc(hidden)]
    #[inline]
    #[must_use]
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

/// See [`Setup::pieces`].
#[derive(Debug)]
pub struct Pieces<'a> {
    setup: &'a Setup,
    remaining: u128,
}

impl Pieces<'_> {
    /// The next piece and its square.
    #[inline]
    pub const fn pop(&mut self) -> Option<(Square, Piece)> {
        let Some(square) = Square::from_index(self.remaining.trailing_zeros() as usize) else {
            return None;
        };
        self.remaining &= self.remaining - 1;
        Some((square, self.setup.piece_at(square).expect("the square is occupied")))
    }
}
