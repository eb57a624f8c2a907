//! Draws the pictures of `docs/layout.md`: `cargo run --example layout`.

use shogi_core::{
    Square,
    attacks::bishop_attacks,
    bb, sq,
    svg::{Picture, Rgb},
};

fn pictures() -> [(&'static str, Picture); 2] {
    let lanes = Picture::default()
        .highlight(bb!(1筋..=7筋), Rgb::GREEN)
        .highlight(bb!(8筋..=9筋), Rgb::BLUE);
    let lanes = Square::ALL
        .into_iter()
        .fold(lanes, |picture, it| picture.label(it, &it.to_index().to_string()));

    let (bishop, blockers) = (sq!(6六), bb!(3三, 8四, 9三, 4八));
    let slider = Picture::from(bishop_attacks(bishop, blockers)).label(bishop, "角");
    let slider = blockers.iter().fold(slider, |picture, it| picture.circle(it, Rgb::RED));
    [
        ("lanes", lanes.caption("Square indices: low lane green, high lane blue")),
        ("slider", slider.caption("Each diagonal has one square on each rank")),
    ]
}

fn path(name: &str) -> String {
    format!("{}/docs/images/{name}.svg", env!("CARGO_MANIFEST_DIR"))
}

fn main() -> std::io::Result<()> {
    pictures()
        .into_iter()
        .try_for_each(|(name, picture)| std::fs::write(path(name), picture.to_string()))
}

#[test]
fn the_committed_pictures_are_current() {
    for (name, picture) in pictures() {
        let committed = std::fs::read_to_string(path(name)).unwrap();
        assert!(
            committed.lines().eq(picture.to_string().lines()),
            "run `cargo run --example layout`"
        );
    }
}
