use core::fmt;

use super::{Color, Padded};

/// How a record says that its game ended. Unless it names a side, it speaks of the side to move.
///
/// A file can name another winner than this implies, as when a player resigns out of turn, so ask
/// the record who won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// 投了, `%TORYO`, `resign`.
    Resignation,
    /// 詰み, `%TSUMI`.
    Mate,
    /// 不詰, `%FUZUMI`: a problem has no mate.
    NoMate,
    /// 切れ負け, `%TIME_UP`.
    Timeout,
    /// 千日手, `%SENNICHITE`.
    Repetition,
    /// 持将棋, `%JISHOGI`.
    Impasse,
    /// 入玉勝ち, `%KACHI`, `win`.
    Declaration,
    /// 反則勝ち, 反則負け, `%ILLEGAL_MOVE`, `%+ILLEGAL_ACTION`, `%OUTE_SENNICHITE`.
    Foul {
        /// The side that broke a rule, and lost.
        by: Color,
    },
    /// 中断, `%CHUDAN`.
    Interrupted,
    /// 不戦勝.
    WinByDefault,
    /// 不戦敗.
    LossByDefault,
    /// 封じ手: adjourned with a sealed move.
    Adjourned,
    /// `%HIKIWAKE`: a draw by declaration.
    Draw,
    /// `%MAX_MOVES`.
    MoveLimit,
    /// `%MATTA`: a move was taken back.
    TakeBack,
    /// `%ERROR`.
    Error,
    /// トライ: the last move took the king to the square where the other king started.
    Try,
}

impl Ending {
    /// Who wins when a game ends this way on `mover`'s turn.
    #[must_use]
    pub const fn winner(self, mover: Color) -> Option<Color> {
        match self {
            Self::Declaration | Self::WinByDefault => Some(mover),
            Self::Resignation | Self::Mate | Self::Timeout | Self::LossByDefault | Self::Try => {
                Some(mover.flip())
            }
            Self::Foul { by } => Some(by.flip()),
            _ => None,
        }
    }
}

/// In English: `resignation`, `a foul by Black`.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Foul { by } => return Padded(format_args!("a foul by {by}")).fmt(f),
            Self::Resignation => "resignation",
            Self::Mate => "mate",
            Self::NoMate => "no mate",
            Self::Timeout => "timeout",
            Self::Repetition => "repetition",
            Self::Impasse => "impasse",
            Self::Declaration => "declaration",
            Self::Interrupted => "interruption",
            Self::WinByDefault => "a win by default",
            Self::LossByDefault => "a loss by default",
            Self::Adjourned => "adjournment",
            Self::Draw => "a draw",
            Self::MoveLimit => "the move limit",
            Self::TakeBack => "a take-back",
            Self::Error => "an error",
            Self::Try => "a try",
        })
    }
}
