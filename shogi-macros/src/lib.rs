//! The procedural half of `shogi-core`'s macros, which documents them.
//!
//! Each turns its tokens into text (`source`), runs the parser that `FromStr` runs, and writes the
//! value as a constant (`expand`). The first token of every call is the path of `shogi-core`, which
//! its `macro_rules!` wrappers pass as `$crate` so that the dependency may have any name.

#![forbid(unsafe_code)]

mod expand;
mod include;
mod source;

use proc_macro::{Delimiter, Group, TokenStream, TokenTree};

use crate::{
    expand::Expansion,
    include::Include,
    source::{Lines, Source, compile_error},
};

fn run(input: TokenStream, lines: Lines, expand: fn(&str) -> Expansion) -> TokenStream {
    let input = Vec::from_iter(input);
    let Some((core, tokens)) = input.split_first() else { return TokenStream::new() };
    let Some(Include { path }) = Include::of(tokens) else {
        let source = Source::new(tokens, lines);
        return match expand(source.text()) {
            Ok(code) => with_core(parse(&code), core),
            Err(error) => source.report(&error),
        };
    };

    let code = match path.and_then(|path| Some((std::fs::read_to_string(&path).ok()?, path))) {
        None => parse("const { CORE::__private::unread() }"),
        Some((text, path)) => match expand(&text) {
            Ok(code) => parse(&code),
            Err(error) => {
                let message = format!("{}: {error}\n{}", path.display(), error.quote(&text));
                compile_error(&message, [tokens[0].span(), tokens[tokens.len() - 1].span()])
            }
        },
    };
    // The call itself stays, so that the crate is rebuilt when the file changes.
    let call = tokens.iter().cloned().collect();
    let block = [parse("const _: &str ="), call, parse(";"), with_core(code, core)];
    TokenTree::from(Group::new(Delimiter::Brace, block.into_iter().collect())).into()
}

fn parse(code: &str) -> TokenStream {
    code.parse().expect("the expansion is Rust")
}

/// Puts the path of `shogi-core` in the place of `CORE`.
fn with_core(code: TokenStream, core: &TokenTree) -> TokenStream {
    let replace = |token| match token {
        TokenTree::Ident(name) if name.to_string() == "CORE" => core.clone(),
        TokenTree::Group(group) => {
            let mut inner = Group::new(group.delimiter(), with_core(group.stream(), core));
            inner.set_span(group.span());
            inner.into()
        }
        other => other,
    };
    code.into_iter().map(replace).collect()
}

/// See `shogi_core::sq!`.
#[proc_macro]
pub fn sq(input: TokenStream) -> TokenStream {
    run(input, Lines::Kept, expand::square)
}

/// See `shogi_core::bb!`.
#[proc_macro]
pub fn bb(input: TokenStream) -> TokenStream {
    run(input, Lines::Kept, expand::bitboard)
}

/// See `shogi_core::steps!`.
#[proc_macro]
pub fn steps(input: TokenStream) -> TokenStream {
    run(input, Lines::Kept, expand::steps)
}

/// See `shogi_core::mv!`.
#[proc_macro]
pub fn mv(input: TokenStream) -> TokenStream {
    run(input, Lines::Kept, expand::mv)
}

/// See `shogi_core::pos!`.
#[proc_macro]
pub fn pos(input: TokenStream) -> TokenStream {
    run(input, Lines::Kept, expand::position)
}

/// See `shogi_core::pattern!`.
#[proc_macro]
pub fn pattern(input: TokenStream) -> TokenStream {
    run(input, Lines::Kept, expand::pattern)
}

/// See `shogi_core::game!`.
#[proc_macro]
pub fn game(input: TokenStream) -> TokenStream {
    run(input, Lines::Joined, expand::line)
}
