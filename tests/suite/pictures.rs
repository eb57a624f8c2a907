//! SVG output.

use shogi_core::{
    Color, Position, bb, sq,
    svg::{Picture, Rgb},
};

#[test]
fn every_piece_is_drawn_and_the_far_side_is_turned() {
    let svg = Picture::from(&Position::startpos()).to_string();
    assert_eq!(
        (svg.matches(">歩<").count(), svg.matches(r#"rotate(180)" fill"#).count()),
        (18, 20)
    );
}

#[test]
fn from_whites_side_the_marks_turn_with_the_board() {
    let marks = |picture: Picture| -> Vec<String> {
        picture
            .to_string()
            .lines()
            .filter(|line| line.contains("#d63031"))
            .map(String::from)
            .collect()
    };
    let red = |a, b| {
        Picture::default().highlight(bb!() | a, Rgb::RED).circle(b, Rgb::RED).arrow(a, b, Rgb::RED)
    };
    let turned = marks(red(sq!(7七), sq!(7六)).seen_from(Color::WHITE));
    assert_eq!((turned.len(), &turned), (3, &marks(red(sq!(3三), sq!(3四)))));
    assert_ne!(turned, marks(red(sq!(7七), sq!(7六))));
}

#[test]
fn text_stays_text() {
    let text = "</text><script>&\0";
    let svg = Picture::from(bb!(5五)).caption(text).label(sq!(1一), text).to_string();
    assert_eq!(svg.matches("&lt;/text&gt;&lt;script&gt;&amp; </text>").count(), 2);
    assert!(!svg.contains("<script") && !svg.contains('\0'));
}
