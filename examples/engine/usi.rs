//! The limits of USI's `go`, and writing to the GUI.

use std::{
    io::{self, Write},
    time::Duration,
};

use shogi_core::Color;

use crate::search::MAX_PLY;

/// Unlike `println!`, this does not panic once the GUI has gone.
pub fn say(text: &str) {
    let _ = writeln!(io::stdout(), "{text}");
}

pub fn report(fault: impl std::fmt::Display) {
    say(&format!("info string {fault}"));
}

#[derive(Default)]
pub struct Limits {
    pub depth: Option<i32>,
    pub time: Option<Duration>,
    pub infinite: bool,
}

impl Limits {
    pub fn parse<'a>(mut words: impl Iterator<Item = &'a str>, side: Color) -> Self {
        let mut limits = Self::default();
        let [mut clock, mut increment, mut byoyomi, mut movetime] = [Duration::ZERO; 4];
        while let Some(word) = words.next() {
            let mut number = || {
                let number = words.next().and_then(|text| text.parse::<u32>().ok());
                number.ok_or_else(|| report(format!("{word} needs a whole number"))).unwrap_or(0)
            };
            let millis = |number: u32| Duration::from_millis(number.into());
            match (word, side) {
                ("infinite" | "ponder", _) => limits.infinite = true,
                ("depth", _) => limits.depth = Some(number().clamp(1, MAX_PLY as u32) as i32),
                ("movetime", _) => movetime = millis(number()),
                ("byoyomi", _) => byoyomi = millis(number()),
                ("btime", Color::BLACK) | ("wtime", Color::WHITE) => clock = millis(number()),
                ("binc", Color::BLACK) | ("winc", Color::WHITE) => increment = millis(number()),
                ("btime" | "wtime" | "binc" | "winc", _) => _ = number(),
                _ => report(format!("unknown limit {word:?}")),
            }
        }
        // USI lets the increment be spent on this move.
        let share = clock / 40 + increment + byoyomi;
        let budget = if movetime.is_zero() { share } else { movetime };
        if !limits.infinite && (limits.depth.is_none() || !budget.is_zero()) {
            // Leave time for the answer to arrive.
            limits.time = Some(budget - (budget / 5).min(Duration::from_millis(200)));
        }
        limits
    }
}
