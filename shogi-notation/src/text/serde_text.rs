//! Serde support: every value is a string in its usual text form.

use core::{fmt, marker::PhantomData, str::FromStr};

pub use serde;

use crate::values::{Color, Hand, Handicap, Move, Piece, PieceType, Setup, Square};

/// Reads any type that has `FromStr` from a string.
#[derive(Debug)]
pub struct TextVisitor<T>(pub &'static str, pub PhantomData<T>);

impl<T: FromStr<Err: fmt::Display>> serde::de::Visitor<'_> for TextVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

/// Implements `Serialize` by `Display` and `Deserialize` by `FromStr`.
#[doc(hidden)]
#[macro_export]
macro_rules! serde_as_text {
    ($($name:ty: $expecting:literal),+ $(,)?) => {$(const _: () = {
        use $crate::internal::{TextVisitor, serde};

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(TextVisitor($expecting, core::marker::PhantomData))
            }
        }
    };)+};
}

serde_as_text! {
    Color: "a side such as Black",
    PieceType: "a type such as pawn",
    Piece: "a piece such as +p",
    Hand: "a hand such as G 2P",
    Handicap: "a handicap such as 二枚落ち",
    Square: "a square such as 7g",
    Move: "a USI move such as 7g7f",
    Setup: "an SFEN position",
}
