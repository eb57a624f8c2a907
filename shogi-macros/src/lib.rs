//! The procedural half of `shogi-core`'s macros, which documents them.
//!
//! Each turns its tokens into text (`source`), runs the parser that `FromStr` runs, and writes the
//! value as a constant (`expand`). The first token of every call is the path of `shogi-core`, which
//! its `macro_rules!` wrappers pass as `$crate` so that the dependency may have any name.

#![forbid(unsafe_code)]

mod expand;
mod source;

use proc_macro::TokenStream;
use shogi_notation::ParseError;

use crate::source::Source;

type Expander = fn(&proc_macro2::TokenStream, &str) -> Result<proc_macro2::TokenStream, ParseError>;

fn run(input: TokenStream, expand: Expander) -> TokenStream {
    let mut tokens = input.into_iter();
    let core = tokens.next().into_iter().collect::<TokenStream>().into();
    let source = Source::new(tokens);
    expand(&core, source.text()).unwrap_or_else(|error| source.report(&error)).into()
}

/// See `shogi_core::sq!`.
#[proc_macro]
pub fn sq(input: TokenStream) -> TokenStream {
    run(input, expand::square)
}

/// See `shogi_core::bb!`.
#[proc_macro]
pub fn bb(input: TokenStream) -> TokenStream {
    run(input, expand::bitboard)
}

/// See `shogi_core::steps!`.
#[proc_macro]
pub fn steps(input: TokenStream) -> TokenStream {
    run(input, expand::steps)
}

/// See `shogi_core::mv!`.
#[proc_macro]
pub fn mv(input: TokenStream) -> TokenStream {
    run(input, expand::mv)
}

/// See `shogi_core::pos!`.
#[proc_macro]
pub fn pos(input: TokenStream) -> TokenStream {
    run(input, expand::position)
}

/// See `shogi_core::pattern!`.
#[proc_macro]
pub fn pattern(input: TokenStream) -> TokenStream {
    run(input, expand::pattern)
}
