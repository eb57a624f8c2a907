//! Reading a record's tree.

use core::{fmt, time::Duration};
use std::vec::Vec;

use shogi_notation::{Color, Ending, Move, internal::Verdict};

use super::{
    Record,
    foul::Foul,
    tree::{NodeId, Slot, Step},
};
use crate::{game::Game, position::Position};

/// A place in a [`Record`]: the start, a move, a foul or an ending.
///
/// An ending is a node of its own after the last move, as it is a line of its own in KIF, because it
/// has its own time and comment, and a branch may play on in its place.
///
/// ```
/// # use shogi_core::{Record, mv};
/// let record: Record = "1 ７六歩(77)\n*居飛車も振り飛車も\n変化：1手\n1 ２六歩(27)".parse()?;
/// let [main, branch] = record.root().children().collect::<Vec<_>>()[..] else { panic!() };
/// assert_eq!((main.mv(), main.comment()), (Some(mv!(7g7f)), "居飛車も振り飛車も"));
/// assert_eq!(branch.game().to_string(), "position startpos moves 2g2f");
/// # Ok::<(), shogi_core::ParseError>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Node<'a> {
    record: &'a Record,
    id: NodeId,
}

/// All that makes two nodes equal, given that those before them are.
pub(super) type Content<'a> =
    (usize, Step, Option<&'a Foul>, &'a str, Option<Duration>, Option<&'a str>);

impl<'a> Node<'a> {
    pub(super) fn new(record: &'a Record, id: NodeId) -> Self {
        Self { record, id }
    }

    #[inline]
    pub(super) fn slot(self) -> &'a Slot {
        &self.record.tree[self.id]
    }

    fn at(self, id: NodeId) -> Self {
        Self { id, ..self }
    }

    /// The name by which [`Record::node`] and [`Record::node_mut`] find it again.
    #[must_use]
    pub fn id(self) -> NodeId {
        self.id
    }

    /// How many nodes lie between the root and it, itself included.
    #[must_use]
    pub fn ply(self) -> usize {
        self.slot().ply as usize
    }

    /// The node before, or `None` for the root.
    #[must_use]
    pub fn parent(self) -> Option<Self> {
        self.slot().parent.map(|id| self.at(id))
    }

    /// What may come next: the main line first, and then each branch.
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        self.record.tree.children(self.id).map(move |id| self.at(id))
    }

    /// This node, its first child, that one's first child, and so on.
    pub fn line(self) -> impl Iterator<Item = Self> {
        core::iter::successors(Some(self), |node| node.children().next())
    }

    pub(super) fn next_sibling(self) -> Option<Self> {
        self.slot().next_sibling.map(|id| self.at(id))
    }

    /// The legal move that leads here; `None` for the root, a foul and an ending.
    #[inline]
    #[must_use]
    pub fn mv(self) -> Option<Move> {
        if let Step::Move(mv) = self.slot().step { Some(mv) } else { None }
    }

    /// The comment, with a line break between its lines.
    #[must_use]
    pub fn comment(self) -> &'a str {
        self.slot().comment.strip_suffix('\n').unwrap_or_default()
    }

    /// The lines that are comments on the file and that programs do not show: `#` in KIF, `'` in CSA.
    pub fn remarks(self) -> impl Iterator<Item = &'a str> {
        self.slot().rare.as_ref().map_or("", |it| &it.remarks).lines()
    }

    /// The name of its bookmark (しおり).
    #[must_use]
    pub fn bookmark(self) -> Option<&'a str> {
        self.slot().rare.as_ref()?.bookmark.as_deref()
    }

    /// How long the player took.
    #[must_use]
    pub fn time(self) -> Option<Duration> {
        self.slot().time()
    }

    /// An engine's score from Black's side, from a comment such as CSA's `'** 52 +2726FU`.
    #[must_use]
    pub fn evaluation(self) -> Option<i32> {
        self.comment()
            .lines()
            .find_map(|it| it.strip_prefix('*')?.split_whitespace().next()?.parse().ok())
    }

    pub(super) fn verdict(self) -> Option<Verdict> {
        if let Step::End(verdict) = self.slot().step { Some(verdict) } else { None }
    }

    /// How the line ends, if this node is its ending.
    #[must_use]
    pub fn ending(self) -> Option<Ending> {
        self.verdict()?.ending
    }

    /// Who wins the line, if this node is its ending.
    #[must_use]
    pub fn winner(self) -> Option<Color> {
        self.verdict()?.winner
    }

    /// The illegal move, if this node is one. Its child is the ending.
    #[must_use]
    pub fn foul(self) -> Option<&'a Foul> {
        self.slot().rare.as_ref()?.foul.as_deref()
    }

    pub(super) fn is_in_game(self) -> bool {
        self.record.main.get(self.ply()) == Some(&self.id)
    }

    /// How many moves of the main line lead here, and the moves after those, last first.
    fn path(self) -> (usize, Vec<Move>) {
        let (mut node, mut moves) = (self, Vec::new());
        while !node.is_in_game()
            && let Some(parent) = node.parent()
        {
            moves.extend(node.mv());
            node = parent;
        }
        (node.ply(), moves)
    }

    /// The position here. It takes a step for each move since the main line.
    pub fn position(self) -> Position {
        let (shared, moves) = self.path();
        let mut position = self.record.game.positions()[shared];
        moves.into_iter().rev().for_each(|mv| position.play_unchecked(mv));
        position
    }

    /// The game from the start to here.
    #[must_use]
    pub fn game(self) -> Game {
        let ((shared, moves), main) = (self.path(), &self.record.game);
        let mut game = Game::new(*main.start());
        for &mv in main.moves()[..shared].iter().chain(moves.iter().rev()) {
            game.play(mv).expect("every move of a record is legal");
        }
        game
    }

    pub(super) fn content(self) -> Content<'a> {
        (
            self.ply(),
            self.slot().step,
            self.foul(),
            &self.slot().comment,
            self.time(),
            self.bookmark(),
        )
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Node({}: {:?})", self.ply(), self.slot().step)
    }
}
