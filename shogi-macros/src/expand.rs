//! Text to a constant. `core` is the path of `shogi-core`.
//!
//! `sq!`, `bb!` and `mv!` expand to paths, which also work as `match` patterns.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use shogi_notation::{
    Hand, Move, ParseError, Piece, PieceType, Square,
    text::{pattern::read_pattern, read_position, read_square_set, read_steps},
};

type Expansion = Result<TokenStream, ParseError>;

pub fn square(core: &TokenStream, text: &str) -> Expansion {
    let square: Square = text.parse()?;
    let name = format_ident!("SQ_{}{}", square.file().to_index() + 1, square.rank().to_index() + 1);
    Ok(quote!(#core::Square::#name))
}

pub fn bitboard(core: &TokenStream, text: &str) -> Expansion {
    let bits = read_square_set(text)?;
    Ok(quote!(#core::__private::Squares::<#bits>::BITBOARD))
}

pub fn steps(core: &TokenStream, text: &str) -> Expansion {
    let table = read_steps(text)?;
    Ok(quote!(const { #core::__private::steps([#(#table),*]) }))
}

pub fn mv(core: &TokenStream, text: &str) -> Expansion {
    let raw = text.parse::<Move>()?.raw();
    Ok(quote!(#core::__private::RawMove::<#raw>::MOVE))
}

pub fn position(core: &TokenStream, text: &str) -> Expansion {
    let draft = read_position(text)?;
    let setup = draft.setup;
    setup.check_placement().map_err(|reason| draft.blame(reason, text))?;
    let board = Literal::byte_string(&setup.board.as_array().map(|it| it.map_or(0, Piece::raw)));
    let hands = hands(setup.hands);
    let turn = format_ident!("{}", setup.side_to_move.name().to_uppercase());
    let number = setup.move_number;
    // Only a named `const` is evaluated by `cargo check`, which has to see a king left in check.
    Ok(quote!({
        const POSITION: #core::Position =
            #core::__private::position(#board, #hands, #core::Color::#turn, #number);
        POSITION
    }))
}

pub fn pattern(core: &TokenStream, text: &str) -> Expansion {
    let shape = read_pattern(text)?;
    let cells = shape.cells.as_array().map(|cell| cell.bits());
    let hands = hands(shape.hands);
    Ok(quote!(const { #core::__private::pattern([#(#cells),*], #hands) }))
}

fn hands(hands: [Hand; 2]) -> TokenStream {
    let counts =
        hands.map(|hand| Literal::byte_string(&PieceType::IN_HAND.map(|it| hand.count(it))));
    quote!([#(#counts),*])
}
