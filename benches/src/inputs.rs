//! What the benchmarks run on: positions too many, and too mixed, for a branch predictor to learn.

use std::{collections::HashSet, fs, path::Path};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use shogi_core::{Game, Move, MoveFilter, Position};

/// How many distinct inputs a row has, unless the caller says.
pub const USUAL_COUNT: usize = 60_000;

/// Distinct positions in a shuffled order, and games.
pub struct Inputs {
    /// Games with at least as many moves in all as there are positions in each set.
    pub games: Vec<Game>,
    /// The games' positions, and those a random move or two on.
    pub positions: Vec<Position>,
    /// The same from move 80 on.
    pub endgames: Vec<Position>,
    /// Positions after a check.
    pub in_check: Vec<Position>,
    /// Positions near a mate.
    pub mates: Vec<Position>,
}

/// The columns of a corpus file's even (`half` 0) or odd lines.
pub fn table(corpus: &Path, name: &str, half: usize) -> Result<Vec<Vec<String>>> {
    let text = fs::read_to_string(corpus.join(name)).with_context(|| format!("reading {name}"))?;
    let lines = text.lines().filter(|line| !line.starts_with('#')).skip(half).step_by(2);
    Ok(lines.map(|line| line.split('\t').map(String::from).collect()).collect())
}

impl Inputs {
    /// `count` of each kind, from one half of a corpus, or else from games that a seed gives.
    pub fn new(corpus: Option<&Path>, half: usize, count: usize) -> Result<Self> {
        let mut rng = Rng::with_seed(half as u64);
        let mut games: Vec<Game> = match corpus {
            Some(corpus) => table(corpus, "games.usi", half)?
                .iter()
                .map(|it| it[0].parse())
                .collect::<Result<_, _>>()?,
            None => (0..250).map(|_| play_on(Game::default(), &mut rng)).collect(),
        };
        let played: Vec<_> = games.iter().flat_map(Game::positions).copied().collect();
        let late: Vec<_> = played.iter().copied().filter(|it| it.move_number() > 80).collect();
        let near_mate: Vec<Position> = match corpus {
            Some(corpus) => table(corpus, "mates.tsv", half)?
                .iter()
                .map(|it| it[0].parse())
                .collect::<Result<_, _>>()?,
            None => late.iter().copied().filter(|it| it.mate_in_one().is_some()).collect(),
        };
        let originals = games.len();
        while games.iter().map(|it| it.moves().len()).sum::<usize>() < count {
            let mut game = games[rng.usize(..originals)].clone();
            (0..game.moves().len().saturating_sub(rng.usize(..60))).for_each(|_| _ = game.undo());
            games.push(play_on(game, &mut rng));
        }
        rng.shuffle(&mut games);

        let (any, check) = (MoveFilter::ALL, MoveFilter::ALL.checks());
        let checked: Vec<_> = played.iter().copied().filter(Position::in_check).collect();
        Ok(Self {
            games,
            positions: spread(&played, &played, &[&[any], &[any, any]], count, &mut rng)?,
            endgames: spread(&late, &late, &[&[any], &[any, any]], count, &mut rng)?,
            in_check: spread(&checked, &played, &[&[check], &[any, check]], count, &mut rng)?,
            mates: spread(&near_mate, &near_mate, &[&[any, any]], count, &mut rng)?,
        })
    }
}

/// `count` distinct positions: those of `first`, and those that random moves of one of the `routes`
/// lead to from `sources`.
fn spread(
    first: &[Position],
    sources: &[Position],
    routes: &[&[MoveFilter]],
    count: usize,
    rng: &mut Rng,
) -> Result<Vec<Position>> {
    ensure!(!sources.is_empty(), "the games are too few or too short");
    // The share of `first` is the same at any count up to twice the usual, so that counts compare.
    let mut first = first.to_vec();
    rng.shuffle(&mut first);
    first.truncate(first.len() * count / (2 * USUAL_COUNT));
    let further = (0..100 * count).filter_map(|_| {
        let (start, route) =
            (sources[rng.usize(..sources.len())], routes[rng.usize(..routes.len())]);
        route.iter().try_fold(start, |it, &filter| {
            Some(it.after_unchecked(rng.choice(it.filtered_moves(filter))?))
        })
    });
    let mut seen = HashSet::new();
    let mut positions: Vec<_> =
        first.into_iter().chain(further).filter(|it| seen.insert(it.key())).take(count).collect();
    ensure!(positions.len() == count, "the games lead to too few positions");
    rng.shuffle(&mut positions);
    Ok(positions)
}

/// Plays on as a beginner would: the best of a few moves, by what it takes and whether it hangs.
fn play_on(mut game: Game, rng: &mut Rng) -> Game {
    while game.moves().len() < 140 {
        let (position, moves) = (*game.position(), game.position().legal_moves());
        let attacked = position.bitboards().attacks_by(!position.side_to_move());
        let merit = |mv: &Move| {
            3 * i32::from(position.piece_at(mv.to()).is_some()) + i32::from(mv.from().is_some())
                - 2 * i32::from(attacked.contains(mv.to()))
        };
        let Some(mv) = (0..8).filter_map(|_| rng.choice(&moves[..]).copied()).max_by_key(merit)
        else {
            break;
        };
        game.play(mv).expect("a legal move");
    }
    game
}
