//! Alpha-beta with a null move, staged moves and exchange pruning.

use std::{
    cmp::Reverse,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Instant,
};

use shogi_core::{
    Declaration, DeclarationRule, Game, Hand, History, Move, MoveFilter, MoveList, Position,
    Repetition,
};

use crate::{
    evaluation::{Score, VALUES, activity, gain, material},
    usi::{Limits, say},
};

/// `WIN - n` is a win `n` plies from the root.
const WIN: Score = 1_000_000;
const DECIDED: Score = WIN - MAX_PLY;
pub const MAX_PLY: i32 = 64;
/// Captured pieces come back, so exchanges need a limit: plies beyond the full-width search.
const QUIESCENCE_PLIES: i32 = 6;
const TABLE_SLOTS: usize = 1 << 17;

/// What an earlier visit proved: the position's score at `depth` lies in `lower..=upper`.
#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    best: Option<Move>,
    depth: i32,
    lower: Score,
    upper: Score,
}

/// A position in the tree.
#[derive(Clone, Copy)]
struct Node<'a> {
    position: &'a Position,
    material: Score,
    ply: i32,
    /// From 0 down it is quiescence.
    depth: i32,
    may_pass: bool,
}

pub struct Search<'a> {
    root: Position,
    handicap: Hand,
    /// The real game followed by the line being searched, so that repetitions span both.
    history: History,
    /// New for each move, since a score may rest on a repetition in this game's history.
    table: Vec<Option<Entry>>,
    /// How often each quiet move has cut off, by its side and dense index.
    cutoffs: Vec<[u32; 2]>,
    limits: &'a Limits,
    stop: &'a AtomicBool,
    started: Instant,
    nodes: u64,
    best: Option<Move>,
}

impl<'a> Search<'a> {
    pub fn new(game: &Game, limits: &'a Limits, stop: &'a AtomicBool) -> Self {
        Self {
            started: Instant::now(),
            root: *game.position(),
            handicap: game.handicap(),
            history: game.into(),
            table: vec![None; TABLE_SLOTS],
            cutoffs: vec![[0; 2]; Move::DENSE_COUNT],
            limits,
            stop,
            nodes: 0,
            best: None,
        }
    }

    /// A move in USI form, `win` or `resign`.
    pub fn choose(&mut self) -> String {
        if self.can_declare(&self.root) {
            return "win".into();
        }
        // There must be an answer even if the first iteration is cut short.
        self.best = self.root.legal_moves().first().copied();
        for depth in 1..=self.limits.depth.unwrap_or(MAX_PLY) {
            let (Some(score), Some(best)) = (self.search_root(depth), self.best) else { break };
            let shown = match score.abs() {
                ..DECIDED => format!("cp {score}"),
                size => format!("mate {}", (WIN - size) * score.signum()),
            };
            let (nodes, time) = (self.nodes, self.started.elapsed().as_millis());
            say(&format!("info depth {depth} time {time} nodes {nodes} score {shown} pv {best}"));
            if WIN - score.abs() <= depth {
                break;
            }
        }
        self.best.map_or("resign".into(), |best| best.to_string())
    }

    fn search_root(&mut self, depth: i32) -> Option<Score> {
        let position = &{ self.root };
        self.alpha_beta(
            Node { position, material: material(position), ply: 0, depth, may_pass: false },
            -WIN,
            WIN,
        )
    }

    fn can_declare(&self, position: &Position) -> bool {
        position.declaration(DeclarationRule::Points27, self.handicap) == Declaration::Win
    }

    /// The score of a child for its parent's side.
    fn child(&mut self, node: Node, alpha: Score, beta: Score) -> Option<Score> {
        self.history.push(node.position);
        let score = match self.history.repetition(32) {
            Some(Repetition::Win) => Some(WIN - node.ply),
            Some(Repetition::Loss) => Some(node.ply - WIN),
            Some(Repetition::Superior) if node.ply > 2 => Some(DECIDED / 2),
            Some(Repetition::Inferior) if node.ply > 2 => Some(-DECIDED / 2),
            // The root's side dislikes a draw, or with level material it would just shuffle.
            Some(Repetition::Draw) => Some(if node.ply % 2 == 0 { -150 } else { 150 }),
            _ => self.alpha_beta(node, -beta, -alpha),
        };
        self.history.pop();
        score.map(|it| -it)
    }

    /// The score, or `None` once the search must stop.
    fn alpha_beta(&mut self, node: Node, alpha: Score, beta: Score) -> Option<Score> {
        let Node { position, ply, depth, .. } = node;
        self.nodes += 1;
        let late = || self.limits.time.is_some_and(|time| self.started.elapsed() >= time);
        if self.nodes.is_multiple_of(256) && (self.stop.load(Relaxed) || late()) {
            return None;
        } else if self.can_declare(position) {
            return Some(WIN - ply);
        }
        let (standing, in_check) = (node.material + activity(position), position.in_check());
        if depth <= -QUIESCENCE_PLIES || ply >= MAX_PLY - 1 {
            return Some(standing);
        }

        let (key, slot) = (position.key(), position.key() as usize % TABLE_SLOTS);
        let entry = self.table[slot].filter(|entry| entry.key == key);
        match entry.filter(|entry| ply > 0 && entry.depth >= depth) {
            Some(entry) if entry.lower >= beta => return Some(entry.lower),
            Some(entry) if entry.upper <= alpha => return Some(entry.upper),
            _ => {}
        }
        if ply > 0 && !in_check {
            // Nobody has to capture, so in quiescence the present worth is a floor.
            if depth <= 2 && standing - 300 * depth.max(0) >= beta {
                return Some(standing);
            } else if position.mate_in_one().is_some() {
                return Some(WIN - ply - 1);
            } else if node.may_pass
                && depth >= 2
                && standing >= beta
                && let Some(passed) = position.after_null_move()
            {
                let child = Node {
                    position: &passed,
                    material: -node.material,
                    ply: ply + 1,
                    depth: (depth - 3 - depth / 4).max(0),
                    may_pass: false,
                };
                if self.child(child, beta - 1, beta)? >= beta {
                    return Some(beta);
                }
            }
        }

        // Two positions can share a key, so the stored move may belong to another. At the root the
        // last iteration's choice goes first, so that an unfinished one can only improve on it.
        let stored = entry.and_then(|entry| entry.best).filter(|&mv| position.is_legal(mv));
        let (score, best) =
            self.try_moves(node, if ply == 0 { self.best } else { stored }, standing, alpha, beta)?;
        if depth > 0 {
            // A win counts plies from the root, so it would be wrong on another path: keep its move.
            let reusable = score.abs() < DECIDED;
            let lower = if reusable && score > alpha { score } else { -WIN };
            let upper = if reusable && score < beta { score } else { WIN };
            self.table[slot] = Some(Entry { key, best, depth, lower, upper });
        }
        Some(score)
    }

    /// The moves of one stage, best first. A later stage is not generated if an earlier one cuts off.
    fn stage(&self, position: &Position, stage: usize, hint: Option<Move>) -> MoveList {
        const USEFUL: MoveFilter = MoveFilter::ALL.without_useless_non_promotions();
        let Some(filter) = [
            None,
            Some(USEFUL.captures_or_pawn_promotions()),
            Some(USEFUL.quiets_without_pawn_promotions()),
        ][stage] else {
            return hint.into_iter().collect();
        };
        let (mut moves, side) =
            (position.filtered_moves(filter), position.side_to_move().to_index());
        moves.retain(|&mv| Some(mv) != hint);
        match stage {
            1 => moves.sort_unstable_by_key(|&mv| {
                let delta = position.delta(mv);
                VALUES[delta.lifted.piece_type().to_index()] - 16 * gain(delta)
            }),
            _ => moves.sort_unstable_by_key(|mv| {
                Reverse(self.cutoffs[mv.dense_index()][side] + 8 * u32::from(mv.is_promotion()))
            }),
        }
        moves
    }

    fn try_moves(
        &mut self,
        node: Node,
        hint: Option<Move>,
        standing: Score,
        alpha: Score,
        beta: Score,
    ) -> Option<(Score, Option<Move>)> {
        let Node { position, ply, depth, .. } = node;
        let may_stand = depth <= 0 && !position.in_check();
        // Having no move loses, in check or not.
        let (mut score, mut best, mut tried) =
            (if may_stand { standing } else { ply - WIN }, None, 0);
        for stage in 0..if may_stand { 2 } else { 3 } {
            for &mv in &self.stage(position, stage, hint) {
                let (floor, is_dull) = (alpha.max(score), stage == 2 && !position.gives_check(mv));
                let is_hopeless = || {
                    is_dull
                        && depth <= 3
                        && (tried > 6 + 5 * depth * depth || standing + 250 * depth.max(1) <= floor)
                        || position.see(mv, &VALUES) < -60 * depth.max(0).pow(2)
                };
                if ply > 0 && stage > 0 && score > -DECIDED && is_hopeless() {
                    continue;
                }
                let next = position.after_unchecked(mv);
                let child = Node {
                    position: &next,
                    material: -node.material - gain(position.delta(mv)),
                    ply: ply + 1,
                    depth: depth - 1,
                    may_pass: true,
                };
                // A late move first gets a shallow search that only asks whether it is better.
                let reduction = if is_dull && depth >= 3 { (tried / 6).min(depth / 2) } else { 0 };
                let mut result = floor + 1;
                if tried > 0 && depth > 0 {
                    result = self.child(
                        Node { depth: child.depth - reduction, ..child },
                        floor,
                        floor + 1,
                    )?;
                }
                if result > floor && (tried == 0 || depth <= 0 || reduction > 0 || result < beta) {
                    result = self.child(child, floor, beta)?;
                }
                tried += 1;
                if result > score {
                    (score, best) = (result, Some(mv));
                    if ply == 0 {
                        self.best = best;
                    }
                }
                if score >= beta {
                    let count =
                        &mut self.cutoffs[mv.dense_index()][position.side_to_move().to_index()];
                    *count = (*count + depth.max(0).pow(2) as u32).min(u32::MAX / 2);
                    return Some((score, best));
                }
            }
        }
        Some((score, best))
    }
}

#[cfg(test)]
mod tests {
    use shogi_core::{game, pos};

    use super::*;

    fn choice(game: Game) -> String {
        Search::new(&game, &Limits { depth: Some(3), ..Limits::default() }, &false.into()).choose()
    }

    #[test]
    fn mates_and_resigns_when_mated() {
        let line = game! {
              6 5 4
            | . k . | a
            | . . . | b
            | . P . | c
            black: G, moves: G*5b mate
        };
        assert_eq!([Game::new(line.start()), line.into()].map(choice), ["G*5b", "resign"]);
    }

    #[test]
    fn sees_a_perpetual_check_in_the_history() {
        let line = game! {
               2  1
            |  .  k | a
            |  .  . | b
            |  . +R | c
            turn: white, moves: 1a2a 1c2c 2a1a 2c1c
        };
        assert_eq!(
            Search::new(&line.into(), &Limits::default(), &false.into()).search_root(1),
            Some(WIN - 1)
        );
    }

    #[test]
    fn declares_with_28_points() {
        let position = pos! {
              9 8 7 6 5 4 3 2 1
            | R R B B K G G G G | a
            | S S . . . . . . . | b
            black: 2P
        };
        assert_eq!(choice(Game::new(position)), "win");
    }
}
