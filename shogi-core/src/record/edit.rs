//! Changing a record's tree.

use core::time::Duration;
use std::vec::Vec;

use shogi_notation::{Ending, IllegalMove, Move, internal::Verdict};

use super::{
    Record,
    lines::{one_line, push_line},
    node::Node,
    tree::{NodeId, Step},
};
use crate::position::Position;

/// A cursor that edits a [`Record`]. [`Record::game`] follows every change to the main line.
///
/// ```
/// # use shogi_core::{Ending, Record, game, mv};
/// let mut record = Record::from(game!(7六歩 3四歩));
/// record.root_mut().play(mv!(2g2f))?.set_comment("居飛車").end(Ending::Resignation).promote();
/// assert_eq!(record.game().moves(), [mv!(2g2f)]);
/// assert!(record.kif().to_string().contains("変化：1手\n   1 ７六歩(77)\n"));
/// # Ok::<(), shogi_core::IllegalMove>(())
/// ```
#[must_use]
pub struct NodeMut<'a> {
    record: &'a mut Record,
    id: NodeId,
    /// The position here, once it has been needed.
    position: Option<Position>,
}

impl NodeMut<'_> {
    /// The node that the cursor is on.
    pub fn node(&self) -> Node<'_> {
        Node::new(self.record, self.id)
    }

    /// Goes back from a foul or an ending to the move before, and gives the position there.
    fn leave_ending(&mut self) -> Position {
        while self.node().mv().is_none()
            && let Some(parent) = self.node().parent()
        {
            self.id = parent.id();
        }
        *self.position.get_or_insert_with(|| Node::new(self.record, self.id).position())
    }

    /// Goes to the child with this step, which is added last if there is none.
    fn descend(&mut self, step: Step) -> &mut Self {
        let tree = &mut self.record.tree;
        let known = tree.children(self.id).find(|&child| tree[child].step == step);
        self.id = known.unwrap_or_else(|| tree.add(self.id, step));
        self
    }

    /// Goes on by a move, which starts a branch if another comes next. From a foul or an ending, it
    /// starts a branch beside that.
    ///
    /// # Errors
    ///
    /// The rule that the move breaks. The record is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<&mut Self, IllegalMove> {
        self.position = Some(self.leave_ending().after(mv)?);
        self.descend(Step::Move(mv)).record.extend_game();
        Ok(self)
    }

    /// Goes on by an ending, as [`play`](Self::play) does by a move.
    pub fn end(&mut self, ending: Ending) -> &mut Self {
        let mover = self.leave_ending().side_to_move();
        self.descend(Step::End(Verdict::of(ending, mover)))
    }

    /// Replaces the comment, which may have many lines. Other control characters become spaces.
    pub fn set_comment(&mut self, comment: &str) -> &mut Self {
        let stored = &mut self.record.tree[self.id].comment;
        stored.clear();
        if !comment.is_empty() {
            comment
                .replace("\r\n", "\n")
                .split(['\n', '\r'])
                .for_each(|line| push_line(stored, line));
        }
        self
    }

    /// Sets or removes the bookmark.
    pub fn set_bookmark(&mut self, name: Option<&str>) -> &mut Self {
        self.record.tree[self.id].rare().bookmark = name.map(one_line);
        self
    }

    /// Sets how long the player took. The root takes no time.
    pub fn set_time(&mut self, time: Option<Duration>) -> &mut Self {
        if self.id != NodeId::ROOT {
            self.record.tree[self.id].set_times(time, None);
            self.record.trusts_totals = false;
        }
        self
    }

    /// Makes the line through this node the main line.
    pub fn promote(&mut self) -> &mut Self {
        let mut id = self.id;
        while !Node::new(self.record, id).is_in_game()
            && let Some(parent) = self.record.tree[id].parent
        {
            self.record.tree.move_to_front(id);
            id = parent;
        }
        self.record.replay_from(id);
        self
    }

    /// Removes this node and all that follows it, and goes to its parent; a foul goes with its
    /// ending. If it was on the main line, the next branch takes its place. The root only loses its
    /// children.
    pub fn remove(&mut self) -> &mut Self {
        if let Some(foul) = self.node().parent().filter(|it| it.foul().is_some()) {
            self.id = foul.id();
        }
        match self.node().parent().map(|it| (it.id(), it.is_in_game())) {
            None => self.record.truncate(0),
            Some((parent, is_in_game)) => {
                let was_first = self.record.tree[parent].first_child == Some(self.id);
                self.record.tree.remove(self.id);
                (self.id, self.position) = (parent, None);
                if is_in_game && was_first {
                    self.record.replay_from(parent);
                }
            }
        }
        self
    }
}

impl Record {
    /// A cursor on the root.
    pub fn root_mut(&mut self) -> NodeMut<'_> {
        NodeMut { record: self, id: NodeId::ROOT, position: None }
    }

    /// A cursor on the node with this id, unless it has been removed.
    #[must_use]
    pub fn node_mut(&mut self, id: NodeId) -> Option<NodeMut<'_>> {
        self.tree.holds(id).then_some(NodeMut { record: self, id, position: None })
    }

    /// Sets how the game ended, and forgets any [`foul`](Self::foul). The old ending's comment and
    /// time stay with the new one.
    pub fn set_ending(&mut self, ending: Option<Ending>) {
        let (last, mover) = (self.last_move(), self.game.position().side_to_move());
        let old: Vec<_> = self.close().map(Node::id).collect();
        // With nothing in the ending's place, a branch that plays on would become the main line.
        let holds_place = self.tree.children(last).nth(1).is_some().then(Verdict::default);
        if let Some(verdict) = ending.map(|it| Verdict::of(it, mover)).or(holds_place) {
            let new = self.tree.add(last, Step::End(verdict));
            self.tree.move_to_front(new);
            for &id in &old {
                let (old, comment) = (self.tree[id].clone(), &mut self.tree[new].comment);
                comment.push_str(&old.comment);
                self.tree[new].set_times(old.time(), old.total());
            }
        }
        old.into_iter().take(1).for_each(|id| self.tree.remove(id));
    }

    /// Removes all that follows the main line's first `ply` moves, and with it any field `結果`.
    /// Branches that leave earlier stay.
    pub fn truncate(&mut self, ply: usize) {
        let Some(&last) = self.main.get(ply) else { return };
        if self.tree[last].first_child.is_some() {
            self.remove_header("結果");
        }
        while let Some(child) = self.tree[last].first_child {
            self.tree.remove(child);
        }
        self.replay_from(last);
    }

    /// Brings the game into step with a main line that has changed after this node of it.
    fn replay_from(&mut self, id: NodeId) {
        while self.last_move() != id {
            self.main.pop();
            self.game.undo();
        }
        self.extend_game();
    }

    fn extend_game(&mut self) {
        while let Some(child) = self.tree[self.last_move()].first_child
            && let Step::Move(mv) = self.tree[child].step
        {
            self.game.play(mv).expect("every move of a record is legal");
            self.main.push(child);
        }
    }
}
