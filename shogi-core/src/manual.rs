//! The manual, a page for each topic. Start with [`diagrams`], and then [`positions`].

/// The pages link to each other's files. A link's first definition wins, so these come before a page.
macro_rules! links {
    () => {
        "
[English]: crate
[日本語]: crate::manual::japanese
[Diagrams]: crate::manual::diagrams
[Positions and rules]: crate::manual::positions
[Notations]: crate::manual::notations
[Records]: crate::manual::records
[Patterns]: crate::manual::patterns
[Mate search]: crate::manual::mate
[Training data]: crate::manual::training
[Bit layout]: crate::manual::layout
[Interop]: crate::manual::interop
[Performance]: crate::manual::performance
[Architecture]: crate::manual::architecture

"
    };
}
pub(crate) use links;

macro_rules! pages {
    ($($(#[$after:meta])* $name:ident: $path:literal,)+) => {$(
        #[doc = concat!(links!(), include_str!($path))]
        $(#[$after])*
        pub mod $name {}
    )+};
}

pages! {
    architecture: "../docs/architecture.md",
    diagrams: "../docs/diagrams.md",
    interop: "../docs/interop.md",
    japanese: "../README.ja.md",
    // rustdoc copies no image files, so the pictures go into the page.
    #[doc = concat!(
        "\n<style>.docblock img { display: none }</style>\n\n<div>\n",
        include_str!("../docs/images/lanes.svg"),
        include_str!("../docs/images/slider.svg"),
        "</div>",
    )]
    layout: "../docs/layout.md",
    mate: "../docs/mate.md",
    notations: "../docs/notations.md",
    patterns: "../docs/patterns.md",
    performance: "../docs/performance.md",
    positions: "../docs/positions.md",
    records: "../docs/records.md",
    training: "../docs/training.md",
}
