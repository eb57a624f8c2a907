//! The endings that records write.

use core::fmt;

use crate::{Color, Move, ParseError};

/// How a record says that its game ended. Unless it names a side, it speaks of the side to move.
///
/// An ending that KIF or CSA has no word for is written there as the nearest that it has.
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
    /// 反則勝ち, 反則負け, `%ILLEGAL_MOVE`, `%+ILLEGAL_ACTION`.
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
}

/// Each ending's words in KIF and in CSA. Reading takes the first ending with a word, and writing
/// takes the first row of an ending. Fouls depend on the turn, so they are not here.
const WORDS: [(Ending, &str, &str); 17] = [
    (Ending::Resignation, "投了", "TORYO"),
    (Ending::Mate, "詰み", "TSUMI"),
    (Ending::NoMate, "不詰", "FUZUMI"),
    (Ending::Timeout, "切れ負け", "TIME_UP"),
    (Ending::Timeout, "時間切れ", "TIME_UP"),
    (Ending::Timeout, "Time-up", "TIME_UP"),
    (Ending::Repetition, "千日手", "SENNICHITE"),
    (Ending::Impasse, "持将棋", "JISHOGI"),
    (Ending::Declaration, "入玉勝ち", "KACHI"),
    (Ending::Interrupted, "中断", "CHUDAN"),
    (Ending::WinByDefault, "不戦勝", "CHUDAN"),
    (Ending::LossByDefault, "不戦敗", "CHUDAN"),
    (Ending::Adjourned, "封じ手", "CHUDAN"),
    (Ending::Draw, "持将棋", "HIKIWAKE"),
    (Ending::MoveLimit, "持将棋", "MAX_MOVES"),
    (Ending::TakeBack, "中断", "MATTA"),
    (Ending::Error, "中断", "ERROR"),
];

impl Ending {
    /// Every KIF word and its ending, when `mover` is to move.
    pub(super) fn kif_words(mover: Color) -> impl Iterator<Item = (Self, &'static str)> {
        let fouls =
            [(Self::Foul { by: !mover }, "反則勝ち"), (Self::Foul { by: mover }, "反則負け")];
        fouls.into_iter().chain(WORDS.into_iter().map(|(ending, kif, _)| (ending, kif)))
    }

    /// Every CSA word, without its `%`, and its ending, when `mover` is to move.
    pub(super) fn csa_words(mover: Color) -> impl Iterator<Item = (Self, &'static str)> {
        let fouls = [
            (Self::Foul { by: mover }, "ILLEGAL_MOVE"),
            (Self::Foul { by: Color::BLACK }, "+ILLEGAL_ACTION"),
            (Self::Foul { by: Color::WHITE }, "-ILLEGAL_ACTION"),
        ];
        fouls.into_iter().chain(WORDS.into_iter().map(|(ending, _, csa)| (ending, csa)))
    }

    /// This ending's word among `words`.
    pub(super) fn word(
        self,
        mut words: impl Iterator<Item = (Self, &'static str)>,
    ) -> &'static str {
        words.find(|it| it.0 == self).expect("every ending has a word").1
    }
}

/// The illegal move that ended a game. Displays its line and the rule that it breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Foul {
    pub(super) by: Color,
    pub(super) mv: Option<Move>,
    pub(super) error: ParseError,
}

impl Foul {
    /// The move, unless it was out of turn, or is in printed notation and no piece could have made it.
    #[must_use]
    pub fn attempted(&self) -> Option<Move> {
        self.mv
    }

    /// Where the move is written, and what is wrong with it.
    #[must_use]
    pub fn error(&self) -> &ParseError {
        &self.error
    }
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}
