//! A position to and from 256 bits: the turn, each king's square, every other square, Black's hand,
//! White's hand, and the unused pieces.

use shogi_notation::{Color, Hand, Piece, PieceType, Setup, Square, SquareTable};

use super::{
    codes::{Code, PLACES, TYPES, Tables, WINDOW},
    error::DataError,
};
use crate::position::Position;

pub(super) const BYTES: usize = 32;
const BITS: usize = 8 * BYTES;
const SQUARE_BITS: u32 = 7;
const HEAD_BITS: u32 = 1 + 2 * SQUARE_BITS;
const OTHER_SQUARES: usize = Square::COUNT - 2;

/// Room for a board of the longest codes, so that no bits can lead a read or a write outside.
type Padded = [u8; 128 + 8];

struct BitWriter {
    bytes: Padded,
    whole_bytes: usize,
    /// The bits after the whole bytes.
    pending: Code,
}

impl BitWriter {
    /// At most 56 bits may be put between two flushes.
    #[inline(always)]
    fn put(&mut self, code: Code) {
        self.pending.bits |= code.bits.wrapping_shl(self.pending.length);
        self.pending.length += code.length;
    }

    #[inline(always)]
    fn flush(&mut self) {
        let Code { bits, length } = self.pending;
        self.bytes[self.whole_bytes % 128..][..8].copy_from_slice(&bits.to_le_bytes());
        self.whole_bytes += length as usize / 8;
        self.pending = Code { bits: bits.wrapping_shr(length / 8 * 8), length: length % 8 };
    }

    #[inline(always)]
    fn put_hand(&mut self, hand: Hand, codes: &[Code; TYPES.len()]) {
        for (column, (piece_type, code)) in TYPES.into_iter().zip(codes).enumerate() {
            let length = code.length * u32::from(hand.count(piece_type));
            self.put(Code { bits: code.bits & !u64::MAX.wrapping_shl(length), length });
            // The pawns take up to 54 bits, and any two other types 40.
            if column % 2 == 0 {
                self.flush();
            }
        }
    }
}

#[inline]
pub(super) fn pack(position: &Position, tables: &Tables) -> Result<[u8; BYTES], DataError> {
    let king = |color| {
        position.king_square(color).map(|it| it.raw() as u64).ok_or(DataError::MissingKing(color))
    };
    let head = u64::from(position.side_to_move().raw())
        | king(Color::BLACK)? << 1
        | king(Color::WHITE)? << (1 + SQUARE_BITS);
    let mut writer = BitWriter {
        bytes: [0; _],
        whole_bytes: 0,
        pending: Code { bits: head, length: HEAD_BITS },
    };
    let (setup, (groups, last)) =
        (position.setup(), position.setup().board.as_array().as_chunks::<7>());
    let mut put_squares = |squares: &[Option<Piece>]| {
        writer.flush();
        squares.iter().for_each(|&it| writer.put(tables.board[Piece::index_of(it)]));
    };
    groups.iter().for_each(|group| put_squares(group));
    put_squares(last);
    writer.flush();
    writer.put_hand(setup.hands[0], &tables.off_board[0]);
    writer.put_hand(setup.hands[1], &tables.off_board[1]);
    if writer.whole_bytes < BYTES {
        writer.put_hand(setup.unused_pieces(), &tables.off_board[2]);
    }
    Ok(*writer.bytes.first_chunk().expect("the padding is longer"))
}

#[inline]
pub(super) fn side_to_move(bytes: &[u8; BYTES]) -> Color {
    Color::ALL[usize::from(bytes[0] & 1)]
}

#[inline]
pub(super) fn unpack(
    bytes: &[u8; BYTES],
    tables: &Tables,
    move_number: u32,
) -> Result<Position, DataError> {
    let mut padded: Padded = [0; _];
    padded[..BYTES].copy_from_slice(bytes);
    let bits_from = |at: usize| {
        u64::from_le_bytes(*padded[at / 8 % 128..].first_chunk().expect("padding")) >> (at % 8)
    };
    let king = |color: Color| match (bits_from(1 + SQUARE_BITS as usize * color.to_index())
        % (1 << SQUARE_BITS)) as usize
    {
        Square::COUNT => Err(DataError::MissingKing(color)),
        index => Square::from_index(index).ok_or(DataError::KingSquare(color)),
    };
    let kings = [king(Color::BLACK)?, king(Color::WHITE)?];
    if kings[0] == kings[1] {
        return Err(DataError::KingSquare(Color::WHITE));
    }

    let (mut squares, mut count, mut at) = ([None; 256], 0, HEAD_BITS as usize);
    'board: loop {
        let mut bits = bits_from(at);
        for _ in 0..(u64::BITS - 7) / WINDOW {
            let window = (bits % (1 << WINDOW)) as usize;
            let [length, more] = tables.steps[window];
            squares[count % 128..][..8].copy_from_slice(&tables.squares[window]);
            (bits, at, count) =
                (bits >> length, at + usize::from(length), count + usize::from(more));
            if count >= OTHER_SQUARES {
                break 'board;
            }
        }
    }
    // The last window may have taken some of the hands for squares.
    for (extra, &piece) in (OTHER_SQUARES..).zip(&squares[OTHER_SQUARES..][..7]) {
        at -= usize::from(extra < count) * tables.board[Piece::index_of(piece)].length as usize;
    }
    for index in [kings[0].min(kings[1]), kings[0].max(kings[1])].map(Square::to_index) {
        let later: [_; Square::COUNT - 1] = *squares[index..].first_chunk().expect("there is room");
        squares[index + 1..][..later.len()].copy_from_slice(&later);
    }
    let mut board = SquareTable::new(*squares.first_chunk().expect("there is room"));
    for (color, king) in Color::ALL.into_iter().zip(kings) {
        board[king] = Some(Piece::new(color, PieceType::KING));
    }

    let mut places = [Hand::EMPTY; PLACES];
    while at < BITS {
        let (piece_type, place, length) =
            tables.off_board_pieces[bits_from(at) as usize % 128].ok_or(DataError::Pieces)?;
        let hand = &mut places[usize::from(place)];
        *hand = hand.with(piece_type, 1).ok_or(DataError::Pieces)?;
        at += usize::from(length);
    }
    let [black, white, unused] = places;
    let setup =
        Setup { board, hands: [black, white], side_to_move: side_to_move(bytes), move_number };
    // With none unused, 256 bits and no type in excess are a whole set.
    if at > BITS || !unused.is_empty() && unused != setup.unused_pieces() {
        return Err(DataError::Pieces);
    }
    Position::validated(&setup, DataError::Position)
}
