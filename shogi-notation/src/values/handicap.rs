use core::fmt;

use super::{Color, File, Hand, Piece, PieceType, Rank, Setup, Square};
use crate::const_for;

/// White's three ranks, from file 9 to file 1.
type Camp = [&'static [u8; File::COUNT]; 3];

macro_rules! handicaps {
    ($($variant:ident $name:literal $camp:expr,)+) => {
        /// A named start position: an even game, or one where White gives up pieces and moves first.
        ///
        /// Displays as its Japanese name, which `FromStr` reads.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[doc(alias = "手合割", alias = "駒落ち")]
        pub enum Handicap {
            $(#[doc = $name] $variant,)+
        }

        const HANDICAPS: &[(Handicap, &str, Camp)] = &[$((Handicap::$variant, $name, $camp)),+];
    };
}

handicaps! {
    Even                     "平手"         [b"lnsgkgsnl", b".r.....b.", b"ppppppppp"],
    Lance                    "香落ち"       [b"lnsgkgsn.", b".r.....b.", b"ppppppppp"],
    RightLance               "右香落ち"     [b".nsgkgsnl", b".r.....b.", b"ppppppppp"],
    Bishop                   "角落ち"       [b"lnsgkgsnl", b".r.......", b"ppppppppp"],
    Rook                     "飛車落ち"     [b"lnsgkgsnl", b".......b.", b"ppppppppp"],
    RookAndLance             "飛香落ち"     [b"lnsgkgsn.", b".......b.", b"ppppppppp"],
    TwoPieces                "二枚落ち"     [b"lnsgkgsnl", b".........", b"ppppppppp"],
    ThreePieces              "三枚落ち"     [b"lnsgkgsn.", b".........", b"ppppppppp"],
    FourPieces               "四枚落ち"     [b".nsgkgsn.", b".........", b"ppppppppp"],
    FivePieces               "五枚落ち"     [b"..sgkgsn.", b".........", b"ppppppppp"],
    LeftFivePieces           "左五枚落ち"   [b".nsgkgs..", b".........", b"ppppppppp"],
    SixPieces                "六枚落ち"     [b"..sgkgs..", b".........", b"ppppppppp"],
    LeftSevenPieces          "左七枚落ち"   [b"..sgkg...", b".........", b"ppppppppp"],
    RightSevenPieces         "右七枚落ち"   [b"...gkgs..", b".........", b"ppppppppp"],
    EightPieces              "八枚落ち"     [b"...gkg...", b".........", b"ppppppppp"],
    TenPieces                "十枚落ち"     [b"....k....", b".........", b"ppppppppp"],
    BothLances               "両香落ち"     [b".nsgkgsn.", b".r.....b.", b"ppppppppp"],
    NinePieces               "九枚落ち"     [b"....kg...", b".........", b"ppppppppp"],
    Dragonfly                "トンボ"       [b"....k....", b".r.....b.", b"ppppppppp"],
    DragonflyAndLances       "トンボ＋香"   [b"l...k...l", b".r.....b.", b"ppppppppp"],
    DragonflyAndMinorPieces  "トンボ＋桂香" [b"ln..k..nl", b".r.....b.", b"ppppppppp"],
    RookPawn                 "太閤落ち"     [b"lnsgkgsnl", b".r.....b.", b"p.ppppppp"],
    BareKing                 "裸玉"         [b"....k....", b".........", b"........."],
    ThreePawns               "歩三兵"       [b"....k....", b".........", b"........."],
}

/// The set-up with this camp for White. Black's is the even game's, turned round.
const fn facing(camp: Camp) -> Setup {
    let mut setup = Setup::EMPTY;
    const_for!(rank in [Rank::RANK_1, Rank::RANK_2, Rank::RANK_3] => {
        const_for!(file in File::ALL => {
            let (square, column) = (Square::new(file, rank), file.horizontal_flip().to_index());
            *setup.board.get_valid_mut(square) = Piece::from_letter(camp[rank.to_index()][column]);
            if let Some(piece) = Piece::from_letter(HANDICAPS[0].2[rank.to_index()][column]) {
                *setup.board.get_valid_mut(square.inverse()) = Some(piece.inverse());
            }
        });
    });
    setup
}

static SETUPS: [Setup; HANDICAPS.len()] = {
    let mut setups = [Setup::EMPTY; HANDICAPS.len()];
    const_for!((handicap, _, camp) in *HANDICAPS => {
        let setup = &mut setups[handicap as usize];
        *setup = facing(camp);
        if !matches!(handicap, Handicap::Even) {
            setup.side_to_move = Color::WHITE;
        }
        if matches!(handicap, Handicap::ThreePawns) {
            setup.hands[Color::WHITE.to_index()] = Hand::EMPTY.with(PieceType::PAWN, 3).unwrap();
        }
    });
    setups
};

impl Handicap {
    /// Every named start position, the even game first.
    pub fn all() -> impl Iterator<Item = Self> {
        HANDICAPS.iter().map(|it| it.0)
    }

    /// The name that KIF uses.
    #[must_use]
    pub const fn name(self) -> &'static str {
        HANDICAPS[self as usize].1
    }

    /// The handicap with this name, whose final `ち` may be left out.
    #[must_use]
    pub fn from_name(name: &str) -> Option<Self> {
        match name.strip_suffix('ち').unwrap_or(name) {
            "七枚落" => Some(Self::RightSevenPieces),
            "兩香落" => Some(Self::BothLances),
            "飛落" => Some(Self::Rook),
            "トンボ+香" => Some(Self::DragonflyAndLances),
            "トンボ+桂香" => Some(Self::DragonflyAndMinorPieces),
            _ => Self::all()
                .find(|it| it.name() == name || it.name().strip_suffix('ち') == Some(name)),
        }
    }

    /// The handicap that starts from exactly this set-up, whatever its move number.
    #[must_use]
    pub fn of(setup: &Setup) -> Option<Self> {
        Self::all().find(|it| Setup { move_number: setup.move_number, ..it.setup() } == *setup)
    }

    /// The start position.
    #[inline]
    #[must_use]
    pub const fn setup(self) -> Setup {
        SETUPS[self as usize]
    }

    /// The start position of any name, including those such as `角得` that give Black the pieces.
    pub(crate) fn setup_named(name: &str) -> Option<Setup> {
        let Some(given) = name.strip_suffix('得') else {
            return Self::from_name(name).map(Self::setup);
        };
        let mut setup =
            match Self::all().find(|it| it.name().strip_suffix("落ち") == Some(given))? {
                // The name comes from lishogi, which removes the other lance.
                Self::ThreePieces => Self::FourPieces.setup(),
                handicap => handicap.setup(),
            };
        if given == "三枚" {
            setup.board[Square::SQ_11] = Some(Piece::WHITE_LANCE);
        }
        setup.hands[Color::BLACK.to_index()] = setup.unused_pieces();
        Some(setup)
    }
}

impl fmt::Display for Handicap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
