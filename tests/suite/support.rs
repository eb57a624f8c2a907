//! Helpers that several tests share.

use std::sync::{Mutex, PoisonError};

use fastrand::Rng;
use shogi_core::{
    Bitboard, Color, Game, Move, Piece, PieceType, Position, Setup, SimdLevel, Square,
};

/// Runs a test once on each level that the CPU has.
pub fn on_every_level(mut test: impl FnMut()) {
    static LEVEL: Mutex<()> = Mutex::new(());
    let _only_one_test_sets_it = LEVEL.lock().unwrap_or_else(PoisonError::into_inner);
    for level in SimdLevel::available() {
        level.force().unwrap();
        assert_eq!(SimdLevel::current(), level);
        test();
    }
}

pub fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut moves: Vec<_> = moves.into_iter().collect();
    moves.sort();
    moves
}

pub fn perft(position: &Position, depth: u32) -> u64 {
    match depth {
        1 => position.legal_moves().len() as u64,
        _ => position
            .legal_moves()
            .iter()
            .map(|&mv| perft(&position.after_unchecked(mv), depth - 1))
            .sum(),
    }
}

pub fn random_squares(rng: &mut Rng) -> Bitboard {
    let bits = (0..rng.u32(1..4)).fold(u128::MAX, |bits, _| bits & rng.u128(..));
    Bitboard::from_packed_bits(bits)
}

pub fn random_game(rng: &mut Rng, start: Position, moves: usize) -> Game {
    let mut game = Game::new(start);
    for _ in 0..moves {
        // Sorted, so that the samples stay the same when the generator's order changes.
        let Some(mv) = rng.choice(sorted(game.position().legal_moves())) else { break };
        game.play(mv).unwrap();
    }
    game
}

/// A legal position with two, one or no kings, whose pieces crowd round one spot so that checks, pins
/// and mates are common.
pub fn random_position(rng: &mut Rng) -> Position {
    let mut setup = Setup { side_to_move: Color::ALL[rng.usize(..2)], ..Setup::EMPTY };
    let (centre, spread) = (Square::ALL[rng.usize(..81)], rng.i8(2..9));
    let kings = Color::ALL
        .into_iter()
        .filter(|_| rng.u8(..6) > 0)
        .map(|it| Piece::new(it, PieceType::KING));
    let mut pieces: Vec<_> = kings.collect();
    pieces.extend(
        (0..rng.usize(..90))
            .filter_map(|_| rng.choice(Piece::ALL))
            .filter(|it| it.piece_type() != PieceType::KING),
    );
    for piece in pieces {
        let mut next = setup;
        let hand = &mut next.hands[piece.color().to_index()];
        match (
            hand.with(piece.piece_type(), 1),
            centre.offset(rng.i8(-spread..=spread), rng.i8(-spread..=spread)),
        ) {
            (Some(more), _) if rng.u8(..5) == 0 => *hand = more,
            (_, Some(square)) if next.board[square].is_none() => next.board[square] = Some(piece),
            _ if piece.piece_type() == PieceType::KING => next.board[centre] = Some(piece),
            _ => {}
        }
        if Position::try_from(next).is_ok() {
            setup = next;
        }
    }
    Position::try_from(setup).unwrap()
}

/// Positions from playouts and from crowded set-ups, half of each.
pub fn random_positions(seed: u64, count: usize) -> Vec<Position> {
    let mut rng = Rng::with_seed(seed);
    let mut positions: Vec<_> = (0..count / 2).map(|_| random_position(&mut rng)).collect();
    while positions.len() < count {
        positions
            .extend(random_game(&mut rng, Position::startpos(), 240).positions().iter().step_by(5));
    }
    positions.truncate(count);
    positions
}

/// The message of the error that parsing `text` as a `T` gives.
#[track_caller]
pub fn error_of<T: std::str::FromStr<Err = shogi_core::ParseError> + std::fmt::Debug>(
    text: &str,
) -> String {
    text.parse::<T>().unwrap_err().to_string()
}

/// The same text as people and programs really save it.
pub fn as_people_save_it(text: &str) -> Vec<String> {
    let each_line =
        |change: &dyn Fn(&str) -> String| text.lines().map(|it| change(it) + "\n").collect();
    let wide =
        |c: char| c.to_digit(10).and_then(|digit| char::from_u32('０' as u32 + digit)).unwrap_or(c);
    vec![
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{feff}{text}"),
        text.trim_end().into(),
        text.replace(' ', "\t"),
        text.replace(' ', "\u{a0}"),
        text.replace(' ', "  "),
        text.chars().map(wide).collect(),
        each_line(&|line| line.trim_end().into()),
        each_line(&|line| format!("{line} \t")),
        each_line(&|line| format!("    {line}")),
        each_line(&|line| format!("\n{line}\n")),
    ]
}
