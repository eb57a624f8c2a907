//! Single operations beside rsshogi and haitaka: `cargo bench -p shogi-benches`.
//!
//! The positions come from the games in the folder that `SHOGI_CORPUS` names, or else from a seed.
//! Each benchmark goes over all of them once.

use std::{hint::black_box, time::Duration};

use criterion::{
    BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main, measurement::WallTime,
};
use rsshogi::board::attack_tables as rs_attacks;
use shogi_benches::{
    inputs::{Inputs, USUAL_COUNT},
    qugiy::Qugiy,
};
use shogi_core::{Bitboard, Castle, Color, Hand, Piece, PieceType, Position, Square, attacks};
use shogi_usi_parser::FromUsi;

fn positions() -> Vec<Position> {
    let corpus = std::env::var_os("SHOGI_CORPUS").map(std::path::PathBuf::from);
    Inputs::new(corpus.as_deref(), 1, USUAL_COUNT).unwrap().positions
}

fn rs_board(squares: Bitboard) -> rsshogi::types::Bitboard {
    rsshogi::types::Bitboard::from_packed_bits(squares.packed_bits())
}

fn rs_square(square: Square) -> rsshogi::types::Square {
    rsshogi::types::Square::new(square.raw())
}

fn ha_board(squares: Bitboard) -> haitaka::BitBoard {
    haitaka::BitBoard::new(squares.packed_bits())
}

fn ha_square(square: Square) -> haitaka::Square {
    haitaka::Square::index(square.to_index())
}

/// One operation on one list of inputs, in several libraries.
struct Race<'a, I> {
    group: BenchmarkGroup<'a, WallTime>,
    inputs: &'a [I],
}

impl<'a, I> Race<'a, I> {
    fn new(criterion: &'a mut Criterion, name: &str, inputs: &'a [I]) -> Self {
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(inputs.len() as u64));
        Self { group, inputs }
    }

    /// Times `work` on the inputs, once `convert` has put them in the library's types.
    fn enter<T, R>(
        mut self,
        library: &str,
        convert: impl Fn(&I) -> T,
        work: impl Fn(&mut T) -> R,
    ) -> Self {
        let mut inputs: Vec<_> = self.inputs.iter().map(convert).collect();
        self.group.bench_function(library, |bencher| {
            bencher.iter(|| {
                black_box(&mut inputs).iter_mut().for_each(|input| drop(black_box(work(input))))
            });
        });
        self
    }
}

fn sliders(criterion: &mut Criterion) {
    let positions = positions();
    macro_rules! race {
        ($name:literal, $pieces:expr, $ours:expr, $rsshogi:expr, $haitaka:expr) => {
            let boards = positions.iter().map(Position::bitboards);
            let inputs: Vec<_> = boards
                .flat_map(|it| $pieces(it).iter().map(|square| (square, it.occupied())))
                .collect();
            Race::new(criterion, $name, &inputs)
                .enter("shogi-core", |&it| it, |it| $ours(it.0, it.1))
                .enter("rsshogi", |it| (rs_square(it.0), rs_board(it.1)), |it| $rsshogi(it.0, it.1))
                .enter(
                    "haitaka",
                    |it| (ha_square(it.0), ha_board(it.1)),
                    |it| $haitaka(haitaka::Color::Black, it.0, it.1),
                );
        };
    }
    race!(
        "rook",
        shogi_core::BitboardSet::rook_dragon,
        attacks::rook_attacks,
        rs_attacks::rook_attacks,
        haitaka::get_rook_moves
    );
    race!(
        "bishop",
        shogi_core::BitboardSet::bishop_horse,
        attacks::bishop_attacks,
        rs_attacks::bishop_attacks,
        haitaka::get_bishop_moves
    );
    race!(
        "lance",
        |it: &shogi_core::BitboardSet| it.pieces_for(PieceType::LANCE, Color::BLACK),
        |square, occupied| attacks::lance_attacks(square, occupied, Color::BLACK),
        |square, occupied| rs_attacks::lance_attacks(
            square,
            occupied,
            rsshogi::types::Color::BLACK
        ),
        haitaka::get_lance_moves
    );
}

/// All eight rays of each king, which is the most that can share a wide register.
fn rays(criterion: &mut Criterion) {
    let kings = |it: &Position| {
        Color::ALL.map(|color| Some((it.king_square(color)?, it.bitboards().occupied())))
    };
    let (inputs, qugiy): (Vec<_>, _) =
        (positions().iter().flat_map(kings).flatten().collect(), Qugiy::default());
    Race::new(criterion, "eight rays of a king", &inputs)
        .enter(
            "shogi-core",
            |&it| it,
            |it| [attacks::rook_attacks(it.0, it.1), attacks::bishop_attacks(it.0, it.1)],
        )
        .enter("Qugiy", |&it| it, |it| qugiy.attacks(it.0, it.1));
}

fn hands(criterion: &mut Criterion) {
    use rsshogi::types::{Hand as RsHand, HandPiece};
    let inputs: Vec<_> =
        positions().iter().map(|it| Color::ALL.map(|color| it.hand(color))).collect();
    let pawn = HandPiece::from_piece_type(rsshogi::types::PieceType::PAWN).unwrap();
    let for_rsshogi = |it: &[Hand; 2]| it.map(|hand| RsHand::from_raw(hand.raw()));
    Race::new(criterion, "hand without a pawn", &inputs)
        .enter("shogi-core", |&it| it, |it| it[0].without(PieceType::PAWN, 1))
        .enter("rsshogi", for_rsshogi, |it| it[0].checked_sub(pawn, 1));
    Race::new(criterion, "union of hands", &inputs).enter(
        "shogi-core",
        |&it| it,
        |it| it[0].union(it[1]),
    );
}

fn sets(criterion: &mut Criterion) {
    let sets = |it: &Position| {
        [
            it.bitboards().color_pieces(Color::BLACK),
            it.bitboards().golds(),
            it.bitboards().attacks_by(Color::WHITE),
        ]
    };
    let inputs: Vec<_> = positions().iter().map(sets).collect();
    Race::new(criterion, "and, or, xor, not", &inputs)
        .enter("shogi-core", |&it| it, |&mut [a, b, c]| (a & c | b) ^ !c)
        .enter("rsshogi", |it| it.map(rs_board), |&mut [a, b, c]| (a & c | b) ^ !c)
        .enter("haitaka", |it| it.map(ha_board), |&mut [a, b, c]| (a & c | b) ^ !c);
    Race::new(criterion, "intersects", &inputs)
        .enter("shogi-core", |&it| it, |it| it[0].intersects(it[2]))
        .enter("rsshogi", |it| it.map(rs_board), |it| it[0].intersects(it[2]))
        .enter("haitaka", |it| it.map(ha_board), |it| !it[0].is_disjoint(it[2]));
    Race::new(criterion, "count", &inputs)
        .enter("shogi-core", |it| it[0], |it| it.count())
        .enter("rsshogi", |it| rs_board(it[0]), |it| rsshogi::types::Bitboard::count(it))
        .enter("haitaka", |it| ha_board(it[0]), |it| it.len());
    Race::new(criterion, "iterate with sum", &inputs)
        .enter("shogi-core", |it| it[0], |it| it.iter().map(|it| it.to_index()).sum::<usize>())
        .enter(
            "rsshogi",
            |it| rs_board(it[0]),
            |it| it.iter().map(|it| it.to_index()).sum::<usize>(),
        )
        .enter(
            "haitaka",
            |it| ha_board(it[0]),
            |it| it.iter().map(|it| it as usize).sum::<usize>(),
        );
    macro_rules! for_loop {
        ($index:expr) => {
            |squares| {
                let mut mixed = 0_usize;
                for square in squares.iter() {
                    mixed = mixed.rotate_left(7) ^ $index(square);
                }
                mixed
            }
        };
    }
    Race::new(criterion, "iterate with for", &inputs)
        .enter("shogi-core", |it| it[0], for_loop!(Square::to_index))
        .enter("rsshogi", |it| rs_board(it[0]), for_loop!(rsshogi::types::Square::to_index))
        .enter("haitaka", |it| ha_board(it[0]), for_loop!(|it| it as usize));
}

/// haitaka has no set of bitboards apart from its whole position.
fn updates(criterion: &mut Criterion) {
    let quiet_move = |position: &Position| {
        let mv = *position.legal_quiets().iter().rfind(|mv| mv.from().is_some())?;
        Some((*position, mv.from()?, mv.to(), position.piece_at(mv.from()?)?))
    };
    let inputs: Vec<_> = positions().iter().filter_map(quiet_move).collect();
    let for_rsshogi = |(position, from, to, _): &(Position, Square, Square, Piece)| {
        let position = rsshogi::board::Position::from_sfen(&position.to_string()).unwrap();
        (
            *position.bitboards(),
            rs_square(*from),
            rs_square(*to),
            position.piece_on(rs_square(*from)),
        )
    };
    macro_rules! there_and_back {
        () => {
            |(board, from, to, piece)| {
                board.move_piece(*from, *to, piece.piece_type(), piece.color());
                black_box(&mut *board).clear_piece(*to, piece.piece_type(), piece.color());
                black_box(&mut *board).set_piece(*from, piece.piece_type(), piece.color());
            }
        };
    }
    Race::new(criterion, "move, clear and set a piece", &inputs)
        .enter("shogi-core", |it| (*it.0.bitboards(), it.1, it.2, it.3), there_and_back!())
        .enter("rsshogi", for_rsshogi, there_and_back!());
}

fn castles(criterion: &mut Criterion) {
    // Each castle's squares and pieces, for the plain way of looking: one by one, until one differs.
    let cells = |castle: &Castle, color| -> Vec<(Square, Option<Piece>)> {
        let pattern = castle.pattern(color);
        let allowed =
            |square| Piece::ALL.into_iter().find(|&piece| pattern.allows(square, Some(piece)));
        pattern.squares().iter().map(|square| (square, allowed(square))).collect()
    };
    let lists =
        Color::ALL.map(|color| Castle::all().iter().map(|it| cells(it, color)).collect::<Vec<_>>());
    let one_by_one = |position: &mut Position| {
        let matches = |cells: &&Vec<(Square, _)>| {
            cells.iter().all(|cell| position.piece_at(cell.0) == cell.1)
        };
        lists.each_ref().map(|castles| castles.iter().filter(matches).map(Vec::len).max())
    };
    let for_shunsai = |it: &Position| {
        shunsai::Position::new(
            shunsai::shogi_core::PartialPosition::from_usi(&format!("sfen {it}")).unwrap(),
        )
    };
    Race::new(criterion, "castles of both sides", &positions())
        .enter("shogi-core", |&it| it, |it| Color::ALL.map(|color| Castle::of(it, color)))
        .enter("square by square", |&it| it, one_by_one)
        .enter("one legal_moves() by shunsai", for_shunsai, |it| it.legal_moves());
}

criterion_group! {
    name = operations;
    config = Criterion::default().warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1)).sample_size(30);
    targets = sliders, rays, hands, sets, updates, castles
}
criterion_main!(operations);
