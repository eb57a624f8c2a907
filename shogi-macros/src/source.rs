//! Tokens to text, and errors in the text back to tokens.

// The compiler's own token types are used here because macros run unoptimised, and a crate of many
// diagrams would pay for wrapping each cell.
use proc_macro::{Delimiter, Span, TokenStream, TokenTree};
use shogi_notation::ParseError;

/// A macro's input as text.
pub struct Source {
    text: String,
    /// Where each token starts in the text, and where it stands in the user's file.
    tokens: Vec<(usize, Span)>,
    /// Whether the text is the value of one string literal.
    is_string: bool,
    line: usize,
    /// Whether some token stands above the one before it, as when a user's macro splices cells in.
    is_spliced: bool,
}

impl Source {
    pub fn new(tokens: impl Iterator<Item = TokenTree>) -> Self {
        let mut source = Self {
            text: String::new(),
            tokens: Vec::new(),
            is_string: false,
            line: 0,
            is_spliced: false,
        };
        source.extend(tokens);
        if source.tokens.len() == 1
            && source.text.contains('"')
            && let Ok(literal) = syn::parse_str::<syn::LitStr>(&source.text)
        {
            source.text = literal.value();
            source.is_string = true;
        } else if source.is_spliced {
            source.text = source.text.replace('\n', " ");
        }
        source
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn extend(&mut self, tokens: impl Iterator<Item = TokenTree>) {
        for token in tokens {
            match token {
                TokenTree::Punct(punct) => self.start_token(punct.span()).push(punct.as_char()),
                TokenTree::Ident(ident) => {
                    self.start_token(ident.span()).push_str(&ident.to_string())
                }
                TokenTree::Literal(literal) => {
                    self.start_token(literal.span()).push_str(&literal.to_string());
                }
                TokenTree::Group(group) => {
                    // What a user's macro passes on as `$x:expr` has invisible delimiters in rustc,
                    // and parentheses in rust-analyzer.
                    let starts_item = self.text.is_empty() || self.text.ends_with([',', '=']);
                    let [open, close] = match group.delimiter() {
                        Delimiter::Parenthesis if !starts_item => ['(', ')'],
                        Delimiter::Bracket => ['[', ']'],
                        Delimiter::Brace => ['{', '}'],
                        Delimiter::Parenthesis | Delimiter::None => {
                            self.extend(group.stream().into_iter());
                            continue;
                        }
                    };
                    self.start_token(group.span_open()).push(open);
                    self.extend(group.stream().into_iter());
                    self.start_token(group.span_close()).push(close);
                }
            }
        }
    }

    /// Separates the next token from the last, and returns the text to append it to.
    fn start_token(&mut self, span: Span) -> &mut String {
        let line = span.line();
        if !self.text.is_empty() {
            self.text.push(if line == self.line { ' ' } else { '\n' });
        }
        self.is_spliced |= line < self.line;
        self.line = line;
        self.tokens.push((self.text.len(), span));
        &mut self.text
    }

    /// One `compile_error!` that underlines the tokens at fault.
    pub fn report(&self, error: &ParseError) -> proc_macro2::TokenStream {
        let bytes = error.span();
        let marker = |offset: usize| {
            let index =
                self.tokens.partition_point(|&(start, _)| start <= offset).saturating_sub(1);
            let mut marker = proc_macro::Punct::new('.', proc_macro::Spacing::Alone);
            marker.set_span(self.tokens.get(index).map_or_else(Span::call_site, |&(_, span)| span));
            TokenTree::Punct(marker)
        };
        let ends = [marker(bytes.start), marker(bytes.end.saturating_sub(1).max(bytes.start))];
        let ends = proc_macro2::TokenStream::from(TokenStream::from_iter(ends));
        // rustc cannot underline a part of a string, so the message quotes the line.
        let message = if self.is_string && !self.text.trim().is_empty() {
            format!("{}\n{}", error.kind(), error.quote(&self.text))
        } else {
            error.kind().to_string()
        };
        syn::Error::new_spanned(ends, message).into_compile_error()
    }
}
