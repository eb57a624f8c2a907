//! A line of play as a constant.

use core::{
    fmt,
    hash::{Hash, Hasher},
    str::FromStr,
};

use shogi_notation::{
    Handicap, Move, MoveStyle, ParseError, Setup,
    internal::{read_line, write_diagram},
};

use crate::position::Position;

/// A start position and legal moves from it, which [`game!`] checks at compile time.
///
/// It is `Copy`, needs no `std`, and becomes a `Game` by `From`. `{}` is USI's `position … moves …`,
/// and `{:?}` and `{:#?}` are `game!` calls that paste back into source. `FromStr` reads what `game!`
/// reads, up to 1,600 moves, since it has no heap to put more in; the macro has no such limit.
#[derive(Clone, Copy)]
#[must_use]
pub struct Line {
    start: Setup,
    end: Setup,
    moves: Storage,
}

const MOST_PARSED: usize = 1600;

#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "there may be no heap")]
enum Storage {
    Compiled(&'static [Move]),
    Parsed([Move; MOST_PARSED], usize),
}

impl Line {
    pub(crate) const fn from_checked(start: Setup, end: Setup, moves: &'static [Move]) -> Self {
        Self { start, end, moves: Storage::Compiled(moves) }
    }

    /// The position before the first move.
    pub const fn start(&self) -> Position {
        Position::from_setup_unchecked(&self.start)
    }

    /// The moves.
    #[must_use]
    pub const fn moves(&self) -> &[Move] {
        match &self.moves {
            Storage::Compiled(moves) => moves,
            Storage::Parsed(moves, length) => moves.split_at(*length).0,
        }
    }

    /// The position after the last move.
    pub const fn end(&self) -> Position {
        Position::from_setup_unchecked(&self.end)
    }
}

impl FromStr for Line {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (mut moves, mut length) = ([mv!(1a1b); MOST_PARSED], 0);
        let [start, end] = read_line(text, &mut |mv| {
            length += 1;
            moves.get_mut(length - 1).map(|slot| *slot = mv).is_some()
        })?;
        Ok(Self { start, end, moves: Storage::Parsed(moves, length) })
    }
}

/// As for positions, the move number is ignored.
impl PartialEq for Line {
    fn eq(&self, other: &Self) -> bool {
        self.moves() == other.moves() && self.start() == other.start()
    }
}

impl Eq for Line {}

impl Hash for Line {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.start(), self.moves()).hash(state);
    }
}

/// Writes USI's `position` command.
pub(crate) fn write_usi(f: &mut fmt::Formatter<'_>, start: &Setup, moves: &[Move]) -> fmt::Result {
    if *start == Handicap::Even.setup() {
        f.write_str("position startpos")?;
    } else {
        write!(f, "position sfen {start}")?;
    }
    if !moves.is_empty() {
        f.write_str(" moves")?;
    }
    moves.iter().try_for_each(|mv| f.write_str(" ").and_then(|()| fmt::Display::fmt(mv, f)))
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_usi(f, &self.start, self.moves())
    }
}

impl fmt::Debug for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = fmt::from_fn(|f| {
            let (mut position, mut last) = (self.start(), None);
            for &mv in self.moves() {
                let space = if last.is_some() { " " } else { "" };
                write!(f, "{space}{:#}", position.spell(mv, MoveStyle::Printed, last))?;
                position.play_unchecked(mv);
                last = Some(mv.to());
            }
            Ok(())
        });
        if self.start == Handicap::Even.setup() {
            write!(f, "game!({moves})")
        } else if f.alternate() {
            f.write_str("game! {\n")?;
            write_diagram(f, &self.start)?;
            write!(f, ",\n    moves: {moves}\n}}")
        } else {
            write!(f, "game!(\"{} moves {moves}\")", self.start)
        }
    }
}
