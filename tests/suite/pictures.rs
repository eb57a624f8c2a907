//! SVG output.

use shogi_core::{
    Color, Position, bb, mv, pos, sq,
    svg::{HandStyle, Picture, Rgb},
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
    let svg = Picture::from(bb!(5五))
        .caption(text)
        .label(sq!(1一), text)
        .player(Color::BLACK, text)
        .to_string();
    assert_eq!(svg.matches("&lt;/text&gt;&lt;script&gt;&amp;").count(), 3);
    assert!(!svg.contains("<script") && !svg.contains('\0'));
}

#[test]
fn a_crop_leaves_out_what_lies_outside_and_a_hand_may_be_words_or_hidden() {
    let problem = Picture::from(&pos! { 2 1 | . k | a | P . | b black: G, white: rest })
        .crop(sq!(1一), sq!(3一));
    let count = |picture: &Picture, text| picture.to_string().matches(&format!(">{text}<")).count();
    let counts = |style| {
        ["玉", "歩", "残", "3", "二"]
            .map(|it| count(&problem.clone().hand(Color::WHITE, style), it))
    };
    assert_eq!(
        [HandStyle::Rest, HandStyle::Hidden].map(counts),
        [[1, 0, 1, 1, 0], [1, 0, 0, 1, 0]]
    );
    assert_eq!(count(&problem, "歩"), 1);
}

#[test]
fn monochrome_has_no_colour() {
    let picture = Picture::from(&pos! { 2 1 | +R . | a black: 2G })
        .highlight(bb!(1一), Rgb::GREEN)
        .circle(sq!(1一), Rgb::RED);
    let svg =
        picture.move_arrow(mv!(G * 1二), Rgb::BLUE).label(sq!(2一), "1").monochrome().to_string();
    let colours: Vec<_> =
        svg.split("\"#").skip(1).map(|it| it.split('"').next().unwrap()).collect();
    assert!(
        colours.len() > 5 && colours.iter().all(|it| ["000", "fff", "777"].contains(it)),
        "{colours:?}"
    );
}

#[test]
fn a_long_caption_is_wrapped_and_loses_nothing() {
    let svg = Picture::default().caption(&"長".repeat(100)).to_string();
    let lengths: Vec<_> =
        svg.lines().map(|it| it.matches('長').count()).filter(|&it| it > 0).collect();
    assert!(
        lengths.iter().sum::<usize>() == 100 && lengths.iter().all(|it| it * 15 < 492),
        "{lengths:?}"
    );
}
