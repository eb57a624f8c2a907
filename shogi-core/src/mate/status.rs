//! What is known of a position. Every hand here is the attacker's, which decides the defender's.

use shogi_notation::{Hand, PieceType, const_for};

/// The plies that a search with no limit on the length has left, however deep it is.
pub(super) const ANY_LENGTH: u16 = u16::MAX - 1;

/// As `at_least`: there is no mate at all.
pub(super) const NEVER: u16 = u16::MAX;

/// As `repeats`: the result holds on every path.
pub(super) const NO_REPETITION: u16 = u16::MAX;

/// More than any game has of each type.
pub(super) const EVERYTHING: Hand = {
    let mut hand = Hand::EMPTY;
    const_for!(piece_type in PieceType::IN_HAND => { hand = hand.with(piece_type, 64).unwrap(); });
    hand
};

/// Guesses at the work left to prove a mate, and to disprove it. Neither is 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Numbers {
    pub proof: u32,
    pub disproof: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Status {
    Open(Numbers),
    /// With at least this hand (the proof hand), there is a mate within so many plies.
    Mate {
        hand: Hand,
        plies: u16,
    },
    /// With at most this hand (the disproof hand), any mate takes at least so many plies. If that
    /// relies on a repetition, `repeats` is the least depth of a position on the path that is repeated.
    NoMate {
        hand: Hand,
        at_least: u16,
        repeats: u16,
    },
}

/// A position as the table knows it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub board_key: u64,
    pub hand: Hand,
    /// How many plies the mate may still take.
    pub remaining: u16,
    pub depth: u16,
}

impl Node {
    /// The plies that its children have left.
    pub fn remaining_after(self) -> u16 {
        if self.remaining == ANY_LENGTH { ANY_LENGTH } else { self.remaining.saturating_sub(1) }
    }
}
