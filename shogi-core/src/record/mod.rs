//! What a game file holds.

mod bytes;
mod edit;
#[cfg(feature = "encoding")]
mod encoding;
mod format;
mod foul;
mod headers;
#[cfg(feature = "jkf")]
mod jkf;
mod lines;
mod loss;
mod node;
mod read;
mod stream;
mod tree;
mod write;

use std::{string::String, vec, vec::Vec};

pub use edit::NodeMut;
#[cfg(feature = "encoding")]
pub use encoding::WriteError;
pub use format::RecordFormat;
pub use foul::Foul;
pub use loss::Loss;
pub use node::Node;
use shogi_notation::{Color, Ending, internal::MAX_TEXT_BYTES};
pub use stream::ReadError;
pub use tree::NodeId;

use self::tree::Tree;
use crate::{game::Game, line::Line};

/// A game as a file holds it: header fields, and a tree of moves with their comments and times.
///
/// Needs the `std` feature.
///
/// `FromStr` reads USI, KIF, KI2, CSA, with the `jkf` feature JKF, and also a position alone in any
/// notation. The text of a record may be at most 16 MiB, and a line of play at most 100,000 moves.
///
/// ```
/// # use shogi_core::{Color, Ending, Record};
/// let record: Record = "先手：Aoi\n▲７六歩 △３四歩 ▲２二角成\n*角換わり\n△同　銀\nまで4手で中断".parse()?;
/// assert_eq!(record.game().to_string(), "position startpos moves 7g7f 3c3d 8h2b+ 3a2b");
/// assert_eq!(record.player(Color::BLACK), Some("Aoi"));
/// assert_eq!((record.ending(), record.winner()), (Some(Ending::Interrupted), None));
/// assert!(record.csa().to_string().ends_with("+8822UM\n'*角換わり\n-3122GI\n%CHUDAN\n"));
/// # Ok::<(), shogi_core::ParseError>(())
/// ```
#[derive(Clone)]
#[doc(alias = "棋譜", alias = "kifu")]
pub struct Record {
    headers: Vec<(String, String)>,
    tree: Tree,
    /// The main line, kept in step with the tree.
    game: Game,
    /// The node of each of the game's positions.
    main: Vec<NodeId>,
    /// Whether the players' totals that a file gave still hold, as they do until a time is set.
    trusts_totals: bool,
}

impl Record {
    /// The most bytes that are read as one game: 16 MiB.
    pub const MAX_BYTES: usize = MAX_TEXT_BYTES;

    /// A record of a game, with no header and no ending.
    #[must_use]
    pub fn new(game: Game) -> Self {
        let (mut tree, mut main) = (Tree::new(), vec![NodeId::ROOT]);
        for (ply, &mv) in game.moves().iter().enumerate() {
            main.push(tree.add(main[ply], tree::Step::Move(mv)));
        }
        Self { headers: Vec::new(), tree, game, main, trusts_totals: true }
    }

    /// The main line, up to any foul.
    #[must_use]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The main line, to play on from.
    #[must_use]
    pub fn into_game(self) -> Game {
        self.game
    }

    /// The start position's node.
    pub fn root(&self) -> Node<'_> {
        Node::new(self, NodeId::ROOT)
    }

    /// The node with this id, unless it has been removed.
    #[must_use]
    pub fn node(&self, id: NodeId) -> Option<Node<'_>> {
        self.tree.holds(id).then(|| Node::new(self, id))
    }

    /// The root, the node of each move of [`game`](Self::game), and then those of any foul and ending.
    pub fn main_line(&self) -> impl Iterator<Item = Node<'_>> {
        self.root().line()
    }

    fn last_move(&self) -> NodeId {
        self.main[self.main.len() - 1]
    }

    /// The main line's foul and endings.
    fn close(&self) -> impl Iterator<Item = Node<'_>> {
        Node::new(self, self.last_move()).line().skip(1)
    }

    /// How the file says that the game ended, which the moves alone may not show.
    #[must_use]
    pub fn ending(&self) -> Option<Ending> {
        self.close().find_map(Node::verdict)?.ending
    }

    /// Who the file says won: `None` for a draw, an unfinished game, or words that are not understood.
    #[must_use]
    pub fn winner(&self) -> Option<Color> {
        self.close().find_map(Node::verdict)?.winner
    }

    /// The illegal move that ended the game, if the file has one. It is not in [`game`](Self::game).
    #[must_use]
    pub fn foul(&self) -> Option<&Foul> {
        self.close().next()?.foul()
    }

    /// Whether any node has more than one child.
    #[must_use]
    pub fn has_branches(&self) -> bool {
        self.main_line().any(|node| node.children().nth(1).is_some())
    }

    /// Every node, each before its children.
    fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.tree.descendants(NodeId::ROOT).map(|id| Node::new(self, id))
    }
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self::new(game)
    }
}

/// A line that ends in checkmate gives a record that ends in 詰み.
impl From<Line> for Record {
    fn from(line: Line) -> Self {
        let mut record = Self::new(line.into());
        record.set_ending(line.end().is_checkmate().then_some(Ending::Mate));
        record
    }
}

/// Compares what the records say of the game: not their remarks, nor where in a file a foul stood.
impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.game == other.game
            && self.headers == other.headers
            && self.nodes().map(Node::content).eq(other.nodes().map(Node::content))
    }
}

impl Eq for Record {}

impl core::fmt::Debug for Record {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Record(\n{})", self.kif())
    }
}
