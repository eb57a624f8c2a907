//! Runs the Rust blocks of the manual as tests. `README.md` is `shogi-core`'s own documentation.

macro_rules! pages {
    ($($name:ident: $path:literal,)+) => {$(
        #[cfg(doctest)]
        #[doc = include_str!($path)]
        mod $name {}
    )+};
}

pages! {
    architecture: "architecture.md",
    diagrams: "diagrams.md",
    interop: "interop.md",
    japanese_readme: "../README.ja.md",
    layout: "layout.md",
    mate: "mate.md",
    notations: "notations.md",
    patterns: "patterns.md",
    performance: "performance.md",
    positions: "positions.md",
    records: "records.md",
    training: "training.md",
}
