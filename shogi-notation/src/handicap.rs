use crate::{Color, Setup, Square, text::piece_from_letter};

/// A named start position: an even game, or one where White gives up pieces and moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Handicap {
    /// 平手, no handicap.
    Even,
    /// 香落ち
    Lance,
    /// 右香落ち
    RightLance,
    /// 角落ち
    Bishop,
    /// 飛車落ち
    Rook,
    /// 飛香落ち
    RookAndLance,
    /// 二枚落ち
    TwoPieces,
    /// 三枚落ち
    ThreePieces,
    /// 四枚落ち
    FourPieces,
    /// 五枚落ち
    FivePieces,
    /// 左五枚落ち
    LeftFivePieces,
    /// 六枚落ち
    SixPieces,
    /// 左七枚落ち
    LeftSevenPieces,
    /// 右七枚落ち
    RightSevenPieces,
    /// 八枚落ち
    EightPieces,
    /// 十枚落ち
    TenPieces,
}

/// Each handicap's name and White's two back ranks, in the order of the enum.
#[rustfmt::skip]
const HANDICAPS: [(Handicap, &str, [&[u8; 9]; 2]); 16] = [
    (Handicap::Even,             "平手",       [b"lnsgkgsnl", b".r.....b."]),
    (Handicap::Lance,            "香落ち",     [b"lnsgkgsn.", b".r.....b."]),
    (Handicap::RightLance,       "右香落ち",   [b".nsgkgsnl", b".r.....b."]),
    (Handicap::Bishop,           "角落ち",     [b"lnsgkgsnl", b".r......."]),
    (Handicap::Rook,             "飛車落ち",   [b"lnsgkgsnl", b".......b."]),
    (Handicap::RookAndLance,     "飛香落ち",   [b"lnsgkgsn.", b".......b."]),
    (Handicap::TwoPieces,        "二枚落ち",   [b"lnsgkgsnl", b"........."]),
    (Handicap::ThreePieces,      "三枚落ち",   [b"lnsgkgsn.", b"........."]),
    (Handicap::FourPieces,       "四枚落ち",   [b".nsgkgsn.", b"........."]),
    (Handicap::FivePieces,       "五枚落ち",   [b"..sgkgsn.", b"........."]),
    (Handicap::LeftFivePieces,   "左五枚落ち", [b".nsgkgs..", b"........."]),
    (Handicap::SixPieces,        "六枚落ち",   [b"..sgkgs..", b"........."]),
    (Handicap::LeftSevenPieces,  "左七枚落ち", [b"..sgkg...", b"........."]),
    (Handicap::RightSevenPieces, "右七枚落ち", [b"...gkgs..", b"........."]),
    (Handicap::EightPieces,      "八枚落ち",   [b"...gkg...", b"........."]),
    (Handicap::TenPieces,        "十枚落ち",   [b"....k....", b"........."]),
];

/// Ranks 三 to 九, which no handicap changes.
#[rustfmt::skip]
const OTHER_RANKS: [&[u8; 9]; 7] = [
    b"ppppppppp",
    b".........",
    b".........",
    b".........",
    b"PPPPPPPPP",
    b".B.....R.",
    b"LNSGKGSNL",
];

impl Handicap {
    /// Every named start position, the even game first.
    pub fn all() -> impl Iterator<Item = Self> {
        HANDICAPS.into_iter().map(|(handicap, ..)| handicap)
    }

    /// The name that KIF uses.
    #[must_use]
    pub const fn name(self) -> &'static str {
        HANDICAPS[self as usize].1
    }

    /// The handicap with this name, whose final `ち` may be left out.
    #[must_use]
    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|it| it.name() == name || it.name().strip_suffix('ち') == Some(name))
    }

    /// The handicap that starts from exactly this set-up, whatever its move number.
    #[must_use]
    pub fn of(setup: &Setup) -> Option<Self> {
        Self::all().find(|it| Setup { move_number: setup.move_number, ..it.setup() } == *setup)
    }

    /// The start position.
    #[must_use]
    pub fn setup(self) -> Setup {
        let mut setup = Setup::EMPTY;
        if self != Self::Even {
            setup.side_to_move = Color::WHITE;
        }
        for (rank, row) in HANDICAPS[self as usize].2.into_iter().chain(OTHER_RANKS).enumerate() {
            for (file, &letter) in row.iter().rev().enumerate() {
                setup.board[Square::ALL[file * 9 + rank]] = piece_from_letter(letter);
            }
        }
        setup
    }
}
