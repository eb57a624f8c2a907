//! JKF, the JSON kifu format.

mod json;
mod read;
mod write;

pub(super) use read::read;
use shogi_notation::Handicap;
pub(super) use write::write;

/// The names of start positions, and whether every program knows them.
const PRESETS: [(&str, Handicap, bool); 16] = [
    ("HIRATE", Handicap::Even, true),
    ("KY", Handicap::Lance, true),
    ("KY_R", Handicap::RightLance, true),
    ("KA", Handicap::Bishop, true),
    ("HI", Handicap::Rook, true),
    ("HIKY", Handicap::RookAndLance, true),
    ("2", Handicap::TwoPieces, true),
    ("3", Handicap::ThreePieces, false),
    ("4", Handicap::FourPieces, true),
    ("5", Handicap::FivePieces, false),
    ("5_L", Handicap::LeftFivePieces, false),
    ("6", Handicap::SixPieces, true),
    ("7_L", Handicap::LeftSevenPieces, false),
    ("7_R", Handicap::RightSevenPieces, false),
    ("8", Handicap::EightPieces, true),
    ("10", Handicap::TenPieces, true),
];
