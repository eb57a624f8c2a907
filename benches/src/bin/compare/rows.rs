//! The rows of the table, and their inputs.

use std::time::Duration;

use shogi_benches::inputs::Inputs;
use shogi_core::{Bitboard, BitboardSet, Game, Move, Position, Record, RecordFormat};

pub struct Row {
    pub name: String,
    pub work: &'static str,
    pub depth: usize,
    pub inputs: Vec<String>,
    /// How many operations a pass makes, which the time is divided by.
    pub operations: usize,
}

impl Row {
    /// A row of one operation for each input.
    fn new(
        name: impl Into<String>,
        work: &'static str,
        inputs: impl IntoIterator<Item: ToString>,
    ) -> Self {
        let inputs: Vec<_> = inputs.into_iter().map(|it| it.to_string()).collect();
        Self { name: name.into(), work, depth: 1, operations: inputs.len(), inputs }
    }

    /// A row of one operation for each move.
    fn of_moves<'a>(
        name: &str,
        work: &'static str,
        lines: impl Iterator<Item = (&'a Position, Vec<Move>)>,
    ) -> Self {
        let mut operations = 0;
        let texts = lines.filter(|line| !line.1.is_empty()).map(|(position, moves)| {
            operations += moves.len();
            moves.into_iter().fold(format!("{position} moves"), |line, mv| format!("{line} {mv}"))
        });
        let row = Self::new(name, work, texts);
        Self { operations, ..row }
    }
}

const MATSURI: &str = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";
const MOST_MOVES: &str = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1";

pub fn rows(inputs: &Inputs) -> Vec<Row> {
    [generation(inputs), single_moves(inputs), boards(&inputs.positions), records(&inputs.games)]
        .into_iter()
        .flatten()
        .collect()
}

fn generation(inputs: &Inputs) -> Vec<Row> {
    let tables = [("games", &inputs.positions), ("endgames", &inputs.endgames)];
    let (mut rows, start) = (Vec::new(), Position::startpos().to_string());
    for work in ["list", "count"] {
        for (name, sfen, depth) in
            [("start", &*start, 5), ("matsuri", MATSURI, 3), ("most moves", MOST_MOVES, 3)]
        {
            rows.push(Row {
                depth,
                ..Row::new(format!("{work}: {name}, perft {depth}"), work, [sfen])
            });
        }
        for (name, positions) in tables {
            rows.push(Row::new(format!("{work}: {name}"), work, positions));
            // Each root has some fifty children.
            let roots = &positions[..positions.len() / 40];
            rows.push(Row {
                depth: 2,
                ..Row::new(format!("{work}: {name}, perft 2"), work, roots)
            });
        }
    }
    for (name, positions) in tables {
        rows.extend(
            ["checks", "captures"].map(|work| Row::new(format!("{work}: {name}"), work, positions)),
        );
    }
    rows.push(Row::new("in check", "list", &inputs.in_check));
    for (name, positions) in tables.into_iter().chain([("mates", &inputs.mates)]) {
        rows.push(Row::new(format!("mate in one: {name}"), "mate", positions));
    }
    rows
}

fn single_moves(inputs: &Inputs) -> Vec<Row> {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut some_legal = |position: &Position, count| {
        let mut moves = position.legal_moves().to_vec();
        rng.shuffle(&mut moves);
        moves.into_iter().take(count).collect::<Vec<_>>()
    };
    let mut with_legal =
        |count| inputs.positions.iter().map(|it| (it, some_legal(it, count))).collect::<Vec<_>>();
    let (one, four) = (with_legal(1), with_legal(4));
    let plies = inputs.games.iter().flat_map(|game| {
        (0..game.moves().len()).map(move |ply| (&game.positions()[ply], &game.moves()[ply..]))
    });
    let mut plies: Vec<_> = plies.collect();
    rng.shuffle(&mut plies);
    let mut seen = std::collections::HashSet::new();
    plies.retain(|it| seen.insert(it.0.key()));
    let whole_games = || inputs.games.iter().map(|game| (game.start(), game.moves().to_vec()));
    // The move played and that side's next three, of which some are legal here, as hash moves are.
    let probes = plies
        .iter()
        .map(|&(position, moves)| (position, moves.iter().copied().step_by(2).take(4).collect()));
    let every_legal = inputs.positions[..inputs.positions.len() / 10]
        .iter()
        .map(|it| (it, it.legal_moves().to_vec()));
    let captures = inputs.positions.iter().map(|it| (it, it.legal_captures().to_vec()));
    vec![
        Row::of_moves(
            "make and take back: each move",
            "make_one",
            plies.iter().map(|it| (it.0, vec![it.1[0]])),
        ),
        Row::of_moves("make and take back: whole games", "make", whole_games()),
        Row::of_moves("make and take back: whole games, in place", "make_in_place", whole_games()),
        Row::of_moves("is_legal", "is_legal", probes),
        Row::of_moves("gives_check", "gives_check", every_legal),
        Row::of_moves("board_key_after", "key_after", four.into_iter()),
        Row::of_moves("make with its delta", "delta", one.into_iter()),
        Row::of_moves("make, then pinners, blockers and check squares", "pins", whole_games()),
        Row::of_moves("make, then repetition", "repetition", whole_games()),
        Row::of_moves("see of a capture", "see", captures),
    ]
}

fn boards(positions: &[Position]) -> Vec<Row> {
    let mut rows = vec![
        Row::new("two stages of moves", "stages", positions),
        Row::new("inverse", "inverse", positions),
        Row::new("horizontal_flip", "flip", positions),
        Row::new("SFEN read", "read", positions),
        Row::new("SFEN write", "write", positions),
        Row::new("PackedSfen: pack", "pack", positions),
        Row::new("PackedSfen: unpack", "unpack", positions),
        Row::new("Hcp: unpack", "unpack_hcp", positions),
        Row {
            operations: 2 * positions.len(),
            ..Row::new("attack map of a side", "attack_map", positions)
        },
    ];
    let count = |positions: &[Position], origins: fn(&BitboardSet) -> Bitboard| {
        positions.iter().map(|it| origins(it.bitboards()).count() as usize).sum()
    };
    for (work, sliders) in
        [("rook", BitboardSet::rook_dragon as fn(&_) -> _), ("bishop", BitboardSet::bishop_horse)]
    {
        let row = Row::new(format!("{work} look-up"), work, positions);
        rows.push(Row { operations: count(positions, sliders), ..row });
        let fewer = &positions[..positions.len() / 10];
        let row = Row::new(format!("{work} look-up, from every piece"), work, fewer);
        rows.push(Row { depth: 2, operations: count(fewer, BitboardSet::occupied), ..row });
    }
    rows
}

/// A record with a time on every move and a comment on every other, as a title game has.
fn annotated(game: &Game) -> Record {
    let mut record = Record::new(Game::new(*game.start()));
    record.set_header("棋戦", "第1期 測定戦");
    let mut cursor = record.root_mut();
    for (ply, &mv) in game.moves().iter().enumerate() {
        let remark = "ここで長考に入った。控室では別の手も検討されていたが、本譜が自然だろう。\n";
        let time = Duration::from_secs(u64::from(mv.raw() % 700));
        cursor
            .play(mv)
            .expect("a legal move")
            .set_time(Some(time))
            .set_comment(remark.repeat(ply % 2 * (1 + ply % 3)).trim());
    }
    record
}

fn records(games: &[Game]) -> Vec<Row> {
    let mut rows = Vec::new();
    for (kind, record) in
        [("", (|game| Record::new(game.clone())) as fn(&Game) -> _), (", annotated", annotated)]
    {
        for (format, works) in
            [(RecordFormat::Kif, ["kif", "write_kif"]), (RecordFormat::Csa, ["csa", "write_csa"])]
        {
            let texts: Vec<_> = games.iter().map(|game| record(game).to_text(format)).collect();
            for (verb, work) in ["read", "write"].into_iter().zip(works) {
                rows.push(Row::new(format!("{format} game {verb}{kind}"), work, &texts));
            }
        }
    }
    rows
}
