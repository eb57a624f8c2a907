use core::fmt;

use super::READING_ORDER;
use crate::{
    const_for,
    values::{Color, Piece, PieceType, Setup},
};

/// SFEN text on the stack. Each write stores a byte and then decides whether to keep it, which
/// needs no branch.
struct Buffer {
    /// Enough for 81 promoted pieces, 14 counts of three digits and a ten-digit move number.
    bytes: [u8; 256],
    length: u8,
}

impl Buffer {
    #[inline]
    fn push_if(&mut self, keep: bool, byte: u8) {
        self.bytes[usize::from(self.length)] = byte;
        self.length += u8::from(keep);
    }

    #[inline]
    fn push(&mut self, byte: u8) {
        self.push_if(true, byte);
    }

    #[inline]
    fn push_board(&mut self, setup: &Setup) {
        /// Each piece's letter by its number, and whether a `+` comes before it.
        const LETTERS: [(u8, bool); Piece::COUNT] = {
            let mut letters = [(0, false); Piece::COUNT];
            const_for!(piece in Piece::ALL => {
                letters[piece.to_index()] = (piece.letter(), piece.piece_type().is_promoted());
            });
            letters
        };
        for row in READING_ORDER.as_chunks::<9>().0 {
            let mut empty = 0;
            for &square in row {
                let (letter, is_promoted) = LETTERS[Piece::index_of(setup.board[square])];
                let is_piece = letter != 0;
                self.push_if(is_piece & (empty > 0), b'0' + empty);
                self.push_if(is_promoted, b'+');
                self.push_if(is_piece, letter);
                empty = core::hint::select_unpredictable(is_piece, 0, empty + 1);
            }
            self.push_if(empty > 0, b'0' + empty);
            self.push(b'/');
        }
        self.length -= 1;
    }

    #[inline]
    fn push_hands(&mut self, setup: &Setup) {
        for color in Color::ALL {
            for piece_type in PieceType::IN_HAND {
                let count = setup.hand(color).count(piece_type);
                self.push_if(count >= 100, b'0' + count / 100);
                self.push_if(count >= 10, b'0' + count / 10 % 10);
                self.push_if(count >= 2, b'0' + count % 10);
                self.push_if(count >= 1, Piece::new(color, piece_type).letter());
            }
        }
        self.push_if(setup.hands.iter().all(|hand| hand.is_empty()), b'-');
    }
}

/// Writes SFEN.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut buffer = Buffer { bytes: [0; 256], length: 0 };
        buffer.push_board(self);
        [b' ', b"bw"[self.side_to_move.to_index()], b' ']
            .into_iter()
            .for_each(|it| buffer.push(it));
        buffer.push_hands(self);
        buffer.push(b' ');
        // One write for the whole text lets `to_string` allocate once.
        let digits = self.move_number.checked_ilog10().unwrap_or(0) as usize + 1;
        let text = &mut buffer.bytes[..usize::from(buffer.length) + digits];
        let mut number = self.move_number;
        for digit in text.iter_mut().rev().take(digits) {
            *digit = b'0' + (number % 10) as u8;
            number /= 10;
        }
        f.pad(str::from_utf8(text).map_err(|_| fmt::Error)?)
    }
}
