//! Writing a record, and what the formats share in that.

mod csa;
mod kif;

use core::{fmt, fmt::Write, time::Duration};
use std::{string::String, vec::Vec};

#[cfg(feature = "jkf")]
pub(super) use csa::ending_word as csa_ending_word;
pub(super) use csa::value as csa_value;
use shogi_notation::{
    Color, Ending, Handicap, MoveStyle, Square,
    internal::{MoveText, Verdict, resolve, spell},
};

use super::{Record, format::RecordFormat, node::Node};
use crate::position::Position;

/// The text, which states that it is in this encoding.
pub(super) fn text(record: &Record, format: RecordFormat, encoding: &str) -> String {
    let mut out = String::with_capacity(256 + 32 * record.tree.len());
    let written = match format {
        RecordFormat::Kif => kif::write(record, MoveStyle::Kif, encoding, &mut out),
        RecordFormat::Ki2 => kif::write(record, MoveStyle::Printed, encoding, &mut out),
        RecordFormat::Csa => csa::write(record, encoding, &mut out),
        RecordFormat::Usi => usi(record, &mut out),
        #[cfg(feature = "jkf")]
        RecordFormat::Jkf => super::jkf::write(record, &mut out),
    };
    written.expect("a string takes any text");
    out
}

fn usi(record: &Record, out: &mut String) -> fmt::Result {
    let (game, mover) = (record.game(), record.game().position().side_to_move());
    write!(out, "{game}")?;
    let Some(winner) = record.winner() else { return Ok(()) };
    let moves = if game.moves().is_empty() { " moves" } else { "" };
    write!(out, "{moves} {}", if winner == mover { "win" } else { "resign" })
}

/// The named start position, if a record can do without a board.
pub(super) fn handicap(record: &Record) -> Option<Handicap> {
    let start = record.game().start();
    Handicap::of(start.setup()).filter(|_| start.move_number() <= 1)
}

/// Whether every program takes this name for the same position, so that no board need be written.
pub(super) fn is_known_everywhere(handicap: Handicap) -> bool {
    use Handicap::*;
    [
        Even,
        Lance,
        RightLance,
        Bishop,
        Rook,
        RookAndLance,
        TwoPieces,
        FourPieces,
        SixPieces,
        EightPieces,
        TenPieces,
    ]
    .contains(&handicap)
}

/// Whether the players are 下手 and 上手.
pub(super) fn is_handicap_game(record: &Record) -> bool {
    handicap(record).is_some_and(|it| it != Handicap::Even)
}

/// Where a writer has come to in a line.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    /// The node to write next.
    pub node: Node<'a>,
    /// The position before it.
    pub position: Position,
    last: Option<Square>,
    /// What each side has spent before it.
    clocks: [Duration; Color::COUNT],
    trusts_totals: bool,
}

impl<'a> Cursor<'a> {
    /// The cursor on the first node after the root.
    pub fn first(record: &'a Record) -> Option<Self> {
        let (node, position) = (record.root().children().next()?, *record.game().start());
        let clocks = [Duration::ZERO; Color::COUNT];
        Some(Self { node, position, last: None, clocks, trusts_totals: record.trusts_totals })
    }

    /// The branch that replaces this node next.
    #[inline]
    pub fn alternative(&self) -> Option<Self> {
        self.node.next_sibling().map(|node| Self { node, ..*self })
    }

    /// Goes on in the line, unless it is over.
    #[inline]
    pub fn advance(&mut self) -> bool {
        let Some(next) = self.node.children().next() else { return false };
        self.clocks[self.spender().to_index()] = self.total();
        if let Some(mv) = self.node.mv() {
            self.position.play_unchecked(mv);
            self.last = Some(mv.to());
        }
        self.node = next;
        true
    }

    fn spender(&self) -> Color {
        let follows_foul =
            self.node.mv().is_none() && self.node.parent().is_some_and(|it| it.foul().is_some());
        if follows_foul { !self.position.side_to_move() } else { self.position.side_to_move() }
    }

    /// What the player has spent in all: as the file said, or else added up.
    #[inline]
    pub fn total(&self) -> Duration {
        let added = || {
            self.clocks[self.spender().to_index()]
                .saturating_add(self.node.time().unwrap_or_default())
        };
        self.node.slot().total().filter(|_| self.trusts_totals).unwrap_or_else(added)
    }

    /// The node's move, or its foul if that would be read back as one.
    #[inline]
    pub fn text(&self, style: MoveStyle) -> Option<MoveText> {
        if let Some(mv) = self.node.mv() {
            return Some(self.position.spell(mv, style, self.last));
        }
        let (foul, setup) = (self.node.foul()?, self.position.setup());
        let loses = Verdict::of(Ending::Foul { by: foul.by }, foul.by);
        self.node
            .children()
            .next()?
            .verdict()
            .filter(|&it| it == loses && foul.by == setup.side_to_move)?;
        let text = match foul.mv {
            Some(mv) => spell(setup, mv, style, self.last)?,
            None => Some(foul.written).filter(|_| style == MoveStyle::Printed)?,
        };
        (resolve(setup, text, self.last).ok() == foul.mv).then_some(text)
    }

    /// Calls `write` on the start of the main line, and then of each branch in KIF's order: each after
    /// those that leave its line later. `write` passes the branches that it meets to the stack.
    pub fn each_line(
        record: &'a Record,
        mut write: impl FnMut(Self, &mut Vec<Self>) -> fmt::Result,
    ) -> fmt::Result {
        let mut pending = Vec::from_iter(Self::first(record));
        while let Some(start) = pending.pop() {
            write(start, &mut pending)?;
        }
        Ok(())
    }
}

/// The ending to write on `mover`'s turn: the verdict's own if the format has it and it implies the
/// right winner, and otherwise one that does. `mover_wins` is the format's choice for that case.
fn stand_in(
    verdict: Verdict,
    mover: Color,
    has_word: impl Fn(Ending) -> bool,
    mover_wins: Ending,
) -> Ending {
    match (verdict.ending, verdict.winner) {
        (Some(ending), winner) if has_word(ending) && ending.winner(mover) == winner => ending,
        (_, Some(winner)) if winner == mover => mover_wins,
        (_, Some(_)) => Ending::Resignation,
        (Some(Ending::Draw | Ending::MoveLimit), None) => Ending::Impasse,
        (_, None) => Ending::Interrupted,
    }
}

/// Appends a number, padded on the left. It is several times as quick as `write!`.
#[inline]
fn push_number(out: &mut String, number: u64, width: usize, pad: char) {
    let digits = number.checked_ilog10().unwrap_or(0) + 1;
    (digits as usize..width).for_each(|_| out.push(pad));
    if digits > 1 {
        push_number(out, number / 10, 0, pad);
    }
    out.push(char::from(b'0' + (number % 10) as u8));
}

/// Appends each line of a node's comment after a mark.
#[inline]
fn push_comment(out: &mut String, mark: &str, node: Node<'_>) {
    for line in node.slot().comment.split_inclusive('\n') {
        out.extend([mark, line]);
    }
}
