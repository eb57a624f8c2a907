//! A game: a start position, its moves, and how it stands.

use core::fmt;
use std::{collections::HashMap, vec::Vec};

use shogi_notation::{Color, Hand, Handicap, IllegalMove, Move, MoveStyle, ParseError, Square};

use crate::{
    history::{CheckRuns, History, Repetition},
    line::{Line, write_usi},
    position::{Declaration, DeclarationFault, DeclarationRule, Position},
};

/// How the rules end a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The side to move is in check and has no legal move.
    Checkmate {
        /// The other side.
        winner: Color,
    },
    /// The side to move has no legal move, though it is not in check.
    NoLegalMove {
        /// The other side.
        winner: Color,
    },
    /// The position has occurred four times (千日手), which is a draw.
    Repetition,
    /// The position has occurred four times, and just one side checked with every move in between.
    PerpetualCheck {
        /// The side that was checked.
        winner: Color,
    },
}

impl Outcome {
    /// Who won, or `None` for a draw.
    #[must_use]
    pub const fn winner(self) -> Option<Color> {
        match self {
            Self::Checkmate { winner }
            | Self::NoLegalMove { winner }
            | Self::PerpetualCheck { winner } => Some(winner),
            Self::Repetition => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Checkmate { winner } => write!(f, "{winner} wins by checkmate"),
            Self::NoLegalMove { winner } => {
                write!(f, "{winner} wins, as {} has no legal move", !winner)
            }
            Self::Repetition => f.write_str("draw by repetition"),
            Self::PerpetualCheck { winner } => {
                write!(f, "{winner} wins, as {} gave perpetual check", !winner)
            }
        }
    }
}

/// A start position and the legal moves played from it.
///
/// Needs the `std` feature.
///
/// Playing, undoing and asking for the outcome take the same time however long the game is. Play may
/// go on after a repetition, as it does in real records. `Display` writes USI's
/// `position … moves …`. `FromStr` reads the main line of whatever a `Record` reads.
///
/// ```
/// # use shogi_core::{Game, Outcome, mv};
/// let mut game: Game = "position startpos".parse()?;
/// for _ in 0..3 {
///     for mv in [mv!(2h3h), mv!(8b7b), mv!(3h2h), mv!(7b8b)] {
///         game.play(mv)?;
///     }
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Repetition));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game {
    /// The start, and the position after each move.
    positions: Vec<Position>,
    /// One for each position.
    links: Vec<Link>,
    moves: Vec<Move>,
    /// The last ply with each key.
    latest: HashMap<u64, usize, foldhash::fast::RandomState>,
}

/// What a position's past says about it.
#[derive(Clone, Copy)]
struct Link {
    /// The last earlier ply with the same key, which is nearly always the same position.
    same_key: Option<usize>,
    occurrences: u32,
    checks: CheckRuns,
}

impl Game {
    /// A game with no moves yet.
    #[must_use]
    pub fn new(start: Position) -> Self {
        Self::with_capacity(start, 0)
    }

    /// A game with room for so many moves.
    pub(crate) fn with_capacity(start: Position, moves: usize) -> Self {
        let mut game = Self {
            positions: Vec::with_capacity(moves + 1),
            links: Vec::with_capacity(moves + 1),
            moves: Vec::with_capacity(moves),
            latest: HashMap::with_capacity_and_hasher(moves + 1, Default::default()),
        };
        game.positions.push(start);
        game.links.push(Link { same_key: None, occurrences: 1, checks: CheckRuns::default() });
        game.latest.insert(start.key(), 0);
        game
    }

    /// The position before the first move.
    #[inline]
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The position now.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// Every position so far: the one at index `n` is that after `n` moves.
    #[inline]
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves played.
    #[inline]
    #[must_use]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a move.
    ///
    /// # Errors
    ///
    /// The rule that the move breaks. The game is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.position().check_move(mv)?;
        let ply = self.positions.len();
        self.positions.push(self.position().after_unchecked(mv));
        let next = &self.positions[ply];
        let same_key = self.latest.insert(next.key(), ply);
        let occurrences =
            self.occurrence_from(same_key, next).map_or(0, |it| self.links[it].occurrences);
        let checks = self.links[ply - 1].checks.after_move_to(next);
        self.links.push(Link { same_key, occurrences: occurrences + 1, checks });
        self.moves.push(mv);
        Ok(())
    }

    /// Takes the last move back and returns it, or `None` at the start.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        let key = self.positions.pop()?.key();
        match self.links.pop()?.same_key {
            Some(ply) => self.latest.insert(key, ply),
            None => self.latest.remove(&key),
        };
        Some(mv)
    }

    /// The last ply, from `ply` back through those with its key, that holds `position`.
    fn occurrence_from(&self, ply: Option<usize>, position: &Position) -> Option<usize> {
        core::iter::successors(ply, |&it| self.links[it].same_key)
            .find(|&it| self.positions[it] == *position)
    }

    /// How many times the current board, hands and turn have occurred, this time included. The
    /// fourth is 千日手.
    #[inline]
    #[must_use]
    pub fn repetitions(&self) -> u32 {
        self.links[self.moves.len()].occurrences
    }

    /// How the rules end the game in the current position, if they do.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        let (position, winner) = (self.position(), !self.position().side_to_move());
        match position.legal_move_count() {
            0 if position.in_check() => Some(Outcome::Checkmate { winner }),
            0 => Some(Outcome::NoLegalMove { winner }),
            _ => self.judge_cycles(3),
        }
    }

    /// If the current position has occurred before, the outcome of repeating the moves since then
    /// until the rules end the game. A search uses it to judge a repetition at its first return.
    #[must_use]
    pub fn outcome_if_repeated(&self) -> Option<Outcome> {
        self.judge_cycles(1)
    }

    /// The verdict on the moves since the current position occurred `cycles` times ago.
    fn judge_cycles(&self, cycles: usize) -> Option<Outcome> {
        let (position, now) = (self.position(), self.moves.len());
        let earlier = |&ply: &usize| self.occurrence_from(self.links[ply].same_key, position);
        let first = core::iter::successors(Some(now), earlier).nth(cycles)?;
        Some(match self.links[now].checks.judge(now - first) {
            Repetition::Win => Outcome::PerpetualCheck { winner: position.side_to_move() },
            Repetition::Loss => Outcome::PerpetualCheck { winner: !position.side_to_move() },
            _ => Outcome::Repetition,
        })
    }

    /// What a declaration (入玉宣言) by the side to move would give it, with White credited with the
    /// [`handicap`](Self::handicap).
    #[must_use]
    pub fn declaration(&self, rule: DeclarationRule) -> Declaration {
        // The credit takes some finding, and matters only to the count of points.
        match self.position().declaration(rule, Hand::EMPTY) {
            Declaration::Draw | Declaration::Loss(DeclarationFault::TooFewPoints(_)) => {
                self.position().declaration(rule, self.handicap())
            }
            settled => settled,
        }
    }

    /// The pieces that White gave up, if the game began from the even position less some of them.
    #[must_use]
    pub fn handicap(&self) -> Hand {
        let (start, even) = (self.start().to_setup(), Handicap::Even.setup());
        let is_handicap = (start.hands == even.hands || Handicap::of(&start).is_some())
            && Square::ALL.into_iter().all(|square| match start.board[square] {
                None => even.board[square].is_none_or(|piece| piece.color() == Color::WHITE),
                piece => piece == even.board[square],
            });
        if is_handicap { start.unused_pieces() } else { Hand::EMPTY }
    }

    /// Where the last move ended.
    fn last_destination(&self) -> Option<Square> {
        self.moves.last().map(|mv| mv.to())
    }

    /// [`Position::parse_move`] in the current position, where `同` also works.
    ///
    /// # Errors
    ///
    /// If the text is no move, fits several moves, or names an illegal one.
    pub fn parse_move(&self, text: &str) -> Result<Move, ParseError> {
        self.position().parse_move_after(text, self.last_destination())
    }

    /// [`Position::format_move`] in the current position, with `同` where it applies.
    ///
    /// # Errors
    ///
    /// The rule that the move breaks.
    pub fn format_move(
        &self,
        mv: Move,
        style: MoveStyle,
    ) -> Result<impl fmt::Display + use<>, IllegalMove> {
        self.position().check_move(mv)?;
        Ok(self.position().spell(mv, style, self.last_destination()))
    }

    /// The moves played, each written in this style.
    pub fn format_moves(
        &self,
        style: MoveStyle,
    ) -> impl Iterator<Item = impl fmt::Display + use<>> {
        (0..self.moves.len()).map(move |ply| {
            let last = ply.checked_sub(1).map(|before| self.moves[before].to());
            self.positions[ply].spell(self.moves[ply], style, last)
        })
    }
}

/// An even game with no moves yet.
impl Default for Game {
    fn default() -> Self {
        Self::new(Position::startpos())
    }
}

impl From<Line> for Game {
    fn from(line: Line) -> Self {
        let mut game = Self::new(line.start());
        line.moves().iter().for_each(|&mv| game.play(mv).expect("a line is legal"));
        game
    }
}

/// Every position of the game, the current one included.
impl From<&Game> for History {
    fn from(game: &Game) -> Self {
        let mut history = Self::new();
        game.positions.iter().for_each(|position| history.push(position));
        history
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.start() == other.start() && self.moves == other.moves
    }
}

impl Eq for Game {}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_usi(f, self.start().setup(), &self.moves)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({self})")
    }
}
