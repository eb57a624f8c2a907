//! An input that is a call of `include_str!`. A macro sees it unexpanded, so it opens the file itself.

use std::path::PathBuf;

use proc_macro::{Delimiter, TokenStream, TokenTree};

/// The tokens inside any invisible delimiters that a user's macro has put round them.
fn unwrapped(tokens: &[TokenTree]) -> Vec<TokenTree> {
    match tokens {
        [TokenTree::Group(group)]
            if matches!(group.delimiter(), Delimiter::None | Delimiter::Parenthesis) =>
        {
            unwrapped(&Vec::from_iter(group.stream()))
        }
        _ => tokens.to_vec(),
    }
}

/// The macro that these tokens call, with any path before it, and its input.
fn macro_call(tokens: &[TokenTree]) -> Option<(proc_macro::Ident, TokenStream)> {
    match &unwrapped(tokens)[..] {
        [.., TokenTree::Ident(name), TokenTree::Punct(bang), TokenTree::Group(input)]
            if *bang == '!' =>
        {
            Some((name.clone(), input.stream()))
        }
        _ => None,
    }
}

/// The value of string literals, `env!` and `concat!`, joined.
fn evaluate(input: TokenStream) -> Option<String> {
    let tokens = Vec::from_iter(input);
    let items = tokens.split(|it| matches!(it, TokenTree::Punct(comma) if *comma == ','));
    let value = |item: &[TokenTree]| match macro_call(item) {
        Some((name, input)) if name.to_string() == "concat" => evaluate(input),
        Some((name, input)) if name.to_string() == "env" => {
            std::env::var(evaluate(input.into_iter().take(1).collect())?).ok()
        }
        _ => match &unwrapped(item)[..] {
            [literal] => {
                Some(litrs::StringLit::parse(literal.to_string()).ok()?.value().to_owned())
            }
            _ => None,
        },
    };
    items.filter(|item| !item.is_empty()).map(value).collect()
}

/// A call of `include_str!`.
pub struct Include {
    /// The file, unless the path or that of the source cannot be told.
    pub path: Option<PathBuf>,
}

impl Include {
    pub fn of(tokens: &[TokenTree]) -> Option<Self> {
        let (name, input) = macro_call(tokens).filter(|it| it.0.to_string() == "include_str")?;
        let folder = name.span().local_file().and_then(|it| Some(it.parent()?.to_owned()));
        let path = evaluate(input).map(PathBuf::from);
        Some(Self {
            path: path
                .and_then(|it| if it.is_absolute() { Some(it) } else { Some(folder?.join(it)) }),
        })
    }
}
