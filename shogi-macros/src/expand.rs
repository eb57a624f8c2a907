//! Text to the source of a constant, in which `CORE` stands for the path of `shogi-core`.
//!
//! `sq!`, `bb!` and `mv!` expand to paths, which also work as `match` patterns.

use proc_macro::Literal;
use shogi_notation::{
    Color, Hand, ParseError, Piece, PieceType, Setup, Square,
    internal::{MoveText, read_line, read_pattern, read_position, read_square_set, read_steps},
};

pub type Expansion = Result<String, ParseError>;

pub fn square(text: &str) -> Expansion {
    let square: Square = text.parse()?;
    Ok(format!("CORE::Square::SQ_{}{}", square.file(), square.rank().to_index() + 1))
}

pub fn bitboard(text: &str) -> Expansion {
    Ok(format!("CORE::__private::Squares::<{}>::BITBOARD", read_square_set(text)?))
}

pub fn steps(text: &str) -> Expansion {
    Ok(format!("const {{ CORE::__private::steps({:?}) }}", read_steps(text)?))
}

pub fn mv(text: &str) -> Expansion {
    Ok(format!("CORE::__private::RawMove::<{}>::MOVE", MoveText::parse_possible(text)?.raw()))
}

pub fn position(text: &str) -> Expansion {
    let checked = read_position(text).and_then(|draft| draft.validated());
    let setup = setup(&checked.map_err(|fault| fault.locate(text))?);
    Ok(format!("const {{ CORE::__private::position({setup}) }}"))
}

pub fn line(text: &str) -> Expansion {
    let mut bytes = Vec::new();
    let ends = read_line(text, &mut |mv| {
        bytes.extend(mv.raw().to_le_bytes());
        true
    })?;
    let ([start, end], count) = (ends.each_ref().map(setup), bytes.len() / size_of::<u16>());
    let moves = format!("CORE::__private::moves::<{count}>({})", Literal::byte_string(&bytes));
    Ok(format!("const {{ CORE::__private::line({start}, {end}, &const {{ {moves} }}) }}"))
}

pub fn pattern(text: &str) -> Expansion {
    let shape = read_pattern(text)?;
    let cells = shape.cells.as_array().map(|cell| cell.bits());
    let (held, lacked) = (hands(shape.hands), hands(shape.lacks));
    let turn = shape.turn.map_or("None".into(), |it| format!("Some({})", color(it)));
    let turn = format!("::core::option::Option::{turn}");
    Ok(format!("const {{ CORE::__private::pattern({cells:?}, {held}, {lacked}, {turn}) }}"))
}

fn setup(setup: &Setup) -> String {
    let board = Literal::byte_string(&setup.board.as_array().map(|it| it.map_or(0, Piece::raw)));
    let (hands, turn) = (hands(setup.hands), color(setup.side_to_move));
    format!("CORE::__private::setup({board}, {hands}, {turn}, {})", setup.move_number)
}

fn color(color: Color) -> String {
    format!("CORE::Color::{}", color.name().to_uppercase())
}

fn hands(hands: [Hand; Color::COUNT]) -> Literal {
    Literal::byte_string(
        hands.map(|hand| PieceType::IN_HAND.map(|it| hand.count(it))).as_flattened(),
    )
}
