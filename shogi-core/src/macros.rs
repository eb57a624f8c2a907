//! The macros that users call. Each passes `$crate` on, so that it works under a renamed dependency
//! and through a re-export.

/// A constant [`Square`](crate::Square), which also works as a `match` pattern.
///
/// The file is a digit, and the rank is a kanji, a digit or a letter.
///
/// ```
/// # use shogi_core::{Square, sq};
/// const CENTRE: Square = sq!(5五);
/// assert_eq!([sq!(55), sq!("5e"), sq!("５五")], [CENTRE; 3]);
/// assert!(matches!(sq!(7g), sq!(7七) | sq!(3三)));
/// ```
///
/// rustc takes `5e` for the start of a number ("expected at least one digit in exponent"), so write
/// `5五`, `55` or `"5e"` for that rank.
#[macro_export]
macro_rules! sq {
    ($($input:tt)*) => { $crate::__private::sq! { $crate $($input)* } };
}

/// A constant [`Bitboard`](crate::Bitboard) from a diagram or a list. It also works as a `match`
/// pattern.
///
/// A diagram is drawn from Black's side. `X` is set, `.` is clear, and `*` is a clear landmark. With
/// a file header and rank labels it may show just a rectangle.
///
/// ```
/// # use shogi_core::{Bitboard, bb};
/// const LANCE_FROM_5I: Bitboard = bb! {
///     . . . . . . . . .
///     . . . . . . . . .
///     . . . . . . . . .
///     . . . . . . . . .
///     . . . . X . . . .
///     . . . . X . . . .
///     . . . . X . . . .
///     . . . . X . . . .
///     . . . . * . . . .
/// };
/// assert_eq!(LANCE_FROM_5I, bb!(5五..=5八));
///
/// let corner = bb! {
///       2 1
///     | X X | a
///     | . X | b
/// };
/// assert_eq!(corner, bb!(2一, 1一, 1二));
/// assert_eq!(bb!(1筋, 9筋, 1段, 9段).count(), 32);
/// assert_eq!(bb!(), Bitboard::EMPTY);
/// ```
#[macro_export]
macro_rules! bb {
    ($($input:tt)*) => { $crate::__private::bb! { $crate $($input)* } };
}

/// A constant [`SquareTable`](crate::SquareTable) of bitboards: an odd square drawn around `*`,
/// moved to every square and clipped at the edges.
///
/// ```
/// # use shogi_core::{Bitboard, SquareTable, bb, sq, steps};
/// static GOLD: SquareTable<Bitboard, 81> = steps! {
///     X X X
///     X * X
///     . X .
/// };
/// assert_eq!(GOLD[sq!(1一)], bb!(2一, 1二));
/// ```
#[macro_export]
macro_rules! steps {
    ($($input:tt)*) => { $crate::__private::steps! { $crate $($input)* } };
}

/// A constant [`Move`](crate::Move), which also works as a `match` pattern. A move that no game could
/// contain does not compile.
///
/// ```
/// # use shogi_core::mv;
/// assert_eq!(mv!(7g7f), mv!(7六歩(77)));
/// assert_eq!(mv!(G*5二), mv!(5二金打));
/// assert_eq!(mv!("P*5e").to_string(), "P*5e");
/// assert!(matches!(mv!(8八2二+), mv!(8h2b+)));
/// ```
#[macro_export]
macro_rules! mv {
    ($($input:tt)*) => { $crate::__private::mv! { $crate $($input)* } };
}

/// A constant [`Position`](crate::Position) from a framed diagram, or from a string in any notation.
/// A position that breaks a rule fails `cargo check`.
///
/// Cells are SFEN letters (`P`, `+p`), kanji (`歩`, `vと`) or `.`. After the board come any of
/// `black:` and `white:` with a hand (`G 2P`, `金 歩二`, or `rest` for every unused piece but kings),
/// `turn:` and `move:`.
///
/// ```
/// # use shogi_core::{Position, mv, pos};
/// const HEAD_GOLD: Position = pos! {
///       6 5 4
///     | . k . | 一
///     | . . . | 二
///     | . P . | 三
///     black: G, white: rest, turn: black
/// };
/// assert_eq!(HEAD_GOLD.mate_in_one(), Some(mv!(G*5二)));
/// assert_eq!(HEAD_GOLD, pos!("4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1"));
/// ```
#[macro_export]
macro_rules! pos {
    ($($input:tt)*) => { $crate::__private::pos! { $crate $($input)* } };
}

/// A constant [`Line`](crate::Line): moves that the compiler checks.
///
/// The moves may be in any spelling, and may follow a start: a diagram, a handicap's name or SFEN. A
/// closing `詰み` or `mate` is checked too. A string, or `include_str!`, may hold any record.
///
/// ```
/// # use shogi_core::{Line, Position, game, mv};
/// const YAGURA: Line = game!(7六歩 8四歩 6八銀 3四歩 7七銀);
/// const AFTER: Position = YAGURA.end();
/// assert_eq!(YAGURA, game!(7g7f, 8c8d, 7i6h, 3c3d, 6h7g));
///
/// const HEAD_GOLD: Line = game! {
///       6 5 4
///     | . k . | 一
///     | . . . | 二
///     | . P . | 三
///     black: G, white: rest,
///     moves: 5二金 詰み
/// };
/// assert_eq!(HEAD_GOLD.moves(), [mv!(G*5二)]);
/// assert_eq!(game!("▲７六歩△３四歩▲２二角成△同　銀").moves()[3], mv!(3a2b));
/// ```
#[macro_export]
macro_rules! game {
    ($($input:tt)*) => { $crate::__private::game! { $crate $($input)* } };
}

/// A constant [`Pattern`](crate::Pattern) from a framed diagram.
///
/// | Cell | Matches |
/// |---|---|
/// | `G`, `+p`, `v金` | that piece |
/// | `.` | an empty square |
/// | `?`, and all that is not drawn | anything |
/// | `A`, `a` | any piece of Black's, of White's |
/// | `[G S]`, `[P .]` | one of these |
/// | `!P`, `![G S]` | anything but these, an empty square included |
///
/// `black:` and `white:` give pieces that a hand must hold at least or, after `!`, must lack. `turn:`
/// gives the side to move.
///
/// ```
/// # use shogi_core::{Pattern, pattern, pos};
/// const MINO: Pattern = pattern! {
///       5 4 3 2
///     | G ? S K | 八
///     | ? G ? ? | 九
/// };
/// assert!(MINO.matches(&pos!("9/9/9/9/9/9/9/4G1SK1/5G1NL b - 1")));
/// ```
#[macro_export]
macro_rules! pattern {
    ($($input:tt)*) => { $crate::__private::pattern! { $crate $($input)* } };
}

/// Asserts that two bitboards are equal. If they are not, the message draws them side by side and
/// marks the differences. A format string and its arguments may follow.
///
/// ```
/// # use shogi_core::{assert_bb_eq, attacks::king_attacks, bb, sq};
/// assert_bb_eq!(king_attacks(sq!(1一)), bb!(2一, 2二, 1二), "in the corner");
/// ```
#[macro_export]
macro_rules! assert_bb_eq {
    ($left:expr, $right:expr $(, $($message:tt)*)?) => {
        $crate::__assert_same!(bitboards, $left, $right, $($($message)*)?)
    };
}

/// Asserts that two positions are equal. If they are not, the message draws them side by side and
/// marks the cells, hands and turn that differ. A format string and its arguments may follow.
///
/// ```
/// # use shogi_core::{assert_pos_eq, game};
/// assert_pos_eq!(game!(7六歩 3四歩 2六歩).end(), game!(2六歩 3四歩 7六歩).end());
/// ```
#[macro_export]
macro_rules! assert_pos_eq {
    ($left:expr, $right:expr $(, $($message:tt)*)?) => {
        $crate::__assert_same!(positions, &$left, &$right, $($($message)*)?)
    };
}

/// Asserts that two lists, arrays or slices hold the same moves, in any order. If they do not, the
/// message lists what the left one is missing and what it has extra. A format string and its
/// arguments may follow.
///
/// ```
/// # use shogi_core::{assert_moves_eq, game, mv};
/// assert_moves_eq!(game!(7六歩 3四歩).end().legal_captures(), [mv!(8h2b+), mv!(8h2b)]);
/// ```
#[macro_export]
macro_rules! assert_moves_eq {
    ($left:expr, $right:expr $(, $($message:tt)*)?) => {
        $crate::__assert_same!(moves, &$left[..], &$right[..], $($($message)*)?)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __assert_same {
    ($kind:ident, $left:expr, $right:expr, $($($message:tt)+)?) => {
        match $crate::__private::differences::$kind($left, $right) {
            ::core::option::Option::None => {}
            ::core::option::Option::Some(difference) => ::core::panic!(
                "assertion `left == right` failed{}\n{}",
                $crate::__assert_same!(@message $($($message)+)?),
                difference
            ),
        }
    };
    (@message) => { "" };
    (@message $($message:tt)+) => { ::core::format_args!(": {}", ::core::format_args!($($message)+)) };
}
