//! The Huffman codes of the two packed formats, and the tables that follow from them.

use shogi_notation::{Color, Piece, PieceType, const_for};

/// The order in which hands are packed, and that of the columns below.
pub(super) const TYPES: [PieceType; 7] = [
    PieceType::PAWN,
    PieceType::LANCE,
    PieceType::KNIGHT,
    PieceType::SILVER,
    PieceType::GOLD,
    PieceType::BISHOP,
    PieceType::ROOK,
];

/// Each code is written with its first bit last. On the board, an empty square is `0`, and a piece's
/// code is followed by a bit for its colour and one for its promotion, in the format's order.
/// In a hand, its colour follows.
struct Scheme {
    board: [&'static str; 7],
    hand: [&'static str; 7],
    unused: [&'static str; 7],
    has_color_first: bool,
}

#[rustfmt::skip]
pub(super) static PACKED_SFEN: Tables = Tables::new(&Scheme {
    //       P      L        N        S        G        B          R
    board:  ["01",  "0011",  "1011",  "0111",  "01111", "011111",  "111111"],
    hand:   ["00",  "0001",  "0101",  "0011",  "0111",  "001111",  "011111"],
    unused: ["010", "01001", "01101", "01011", "11011", "0101111", "0111111"],
    has_color_first: false,
});

#[rustfmt::skip]
pub(super) static HCP: Tables = Tables::new(&Scheme {
    //       P      L        N        S        G        B          R
    board:  ["01",  "0011",  "0111",  "1011",  "01111", "011111",  "111111"],
    hand:   ["00",  "0001",  "0011",  "0101",  "0111",  "011111",  "111111"],
    unused: ["010", "01001", "01011", "01101", "11101", "0001111", "0101111"],
    has_color_first: true,
});

#[derive(Clone, Copy)]
pub(super) struct Code {
    pub bits: u64,
    pub length: u32,
}

impl Code {
    const NONE: Self = Self { bits: 0, length: 0 };

    const fn parse(digits: &str) -> Self {
        let Ok(bits) = u64::from_str_radix(digits, 2) else { panic!("a code is binary") };
        Self { bits, length: digits.len() as u32 }
    }

    const fn then(self, bit: bool) -> Self {
        Self { bits: self.bits | (bit as u64) << self.length, length: self.length + 1 }
    }

    /// The same code over and over, for as long as fits.
    const fn repeated(self) -> Self {
        let (mut bits, mut at) = (0, 0);
        while at < u64::BITS {
            bits |= self.bits << at;
            at += self.length;
        }
        Self { bits, ..self }
    }
}

/// Where a piece that is not on the board is: in Black's hand, in White's, or unused.
pub(super) const PLACES: usize = 3;

/// How many bits of the board one look-up reads. Its table has to fit the nearest cache.
pub(super) const WINDOW: u32 = 10;

pub(super) struct Tables {
    /// By a piece's number. A king takes no bits.
    pub board: [Code; Piece::COUNT],
    /// By place and column, each [`repeated`](Code::repeated).
    pub off_board: [[Code; TYPES.len()]; PLACES],
    /// For each window, the squares whose codes lie wholly in it, up to eight.
    pub squares: [[Option<Piece>; 8]; 1 << WINDOW],
    /// How many bits those take, and how many they are.
    pub steps: [[u8; 2]; 1 << WINDOW],
    /// For each seven bits, the type and place that they start with, and its code's length.
    pub off_board_pieces: [Option<(PieceType, u8, u8)>; 128],
}

impl Tables {
    const fn new(scheme: &Scheme) -> Self {
        let mut tables = Self {
            board: [Code::NONE; _],
            off_board: [[Code::NONE; _]; _],
            squares: [[None; 8]; _],
            steps: [[0; 2]; _],
            off_board_pieces: [None; _],
        };
        // What each eight bits start with.
        let mut first_square = [None; 256];
        tables.board[Piece::index_of(None)] = Code::parse("0");
        let mut column = 0;
        while column < TYPES.len() {
            const_for!(piece in Piece::ALL => {
                if piece.piece_type().unpromoted().raw() == TYPES[column].raw() {
                    let (code, is_white) = (Code::parse(scheme.board[column]), matches!(piece.color(), Color::WHITE));
                    let is_promoted = piece.piece_type().is_promoted();
                    let code = match (TYPES[column], scheme.has_color_first) {
                        (PieceType::GOLD, _) => code.then(is_white),
                        (_, true) => code.then(is_white).then(is_promoted),
                        (_, false) => code.then(is_promoted).then(is_white),
                    };
                    tables.board[piece.to_index()] = code;
                    fill(&mut first_square, code, piece);
                }
            });
            let hand = Code::parse(scheme.hand[column]);
            const_for!((place, code) in [(0, hand.then(false)), (1, hand.then(true)), (2, Code::parse(scheme.unused[column]))] => {
                tables.off_board[place as usize][column] = code.repeated();
                fill(&mut tables.off_board_pieces, code, (TYPES[column], place, code.length as u8));
            });
            column += 1;
        }

        let mut window = 0;
        while window < tables.squares.len() {
            let (mut bits, mut count) = (0, 0);
            while count < 8 {
                let square = first_square[(window >> bits) % first_square.len()];
                let length = tables.board[Piece::index_of(square)].length;
                if bits + length > WINDOW {
                    break;
                }
                tables.squares[window][count] = square;
                (bits, count) = (bits + length, count + 1);
            }
            tables.steps[window] = [bits as u8, count as u8];
            window += 1;
        }
        tables
    }
}

/// Gives a meaning to every index that starts with a code.
const fn fill<T: Copy>(table: &mut [Option<T>], code: Code, meaning: T) {
    let mut index = code.bits as usize;
    while index < table.len() {
        assert!(table[index].replace(meaning).is_none(), "no code starts another");
        index += 1 << code.length;
    }
}
