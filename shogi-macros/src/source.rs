//! Tokens to text, and errors in the text back to tokens.

use proc_macro::{Delimiter, Group, Literal, Span, TokenStream, TokenTree};
use shogi_notation::ParseError;

/// What becomes of the line breaks between tokens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lines {
    /// They stay, so that a row of the wrong length can be named.
    Kept,
    Joined,
}

/// No diagram has more tokens. Asking rustc for a token's line takes as long as the line is, so a
/// longer input is joined.
const MOST_TOKENS_WITH_LINES: usize = 1000;

/// A macro's input as text.
pub struct Source {
    text: String,
    /// Where each token starts in the text, and where it stands in the user's file.
    tokens: Vec<(usize, Span)>,
    /// Whether the text is the value of one string literal.
    is_string: bool,
    line: usize,
    lines: Lines,
}

impl Source {
    pub fn new(tokens: &[TokenTree], lines: Lines) -> Self {
        let mut source =
            Self { text: String::new(), tokens: Vec::new(), is_string: false, line: 0, lines };
        source.extend(tokens.iter().cloned());
        if source.tokens.len() == 1
            && let Ok(literal) = litrs::StringLit::parse(source.text.clone())
        {
            source.text = literal.value().to_owned();
            source.is_string = true;
        } else if source.lines == Lines::Joined {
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
        let line = if self.lines == Lines::Kept { span.line() } else { self.line };
        if !self.text.is_empty() {
            self.text.push(if line == self.line { ' ' } else { '\n' });
        }
        // A token stands above the one before it when a user's macro splices cells in.
        if line < self.line || self.tokens.len() == MOST_TOKENS_WITH_LINES {
            self.lines = Lines::Joined;
        }
        self.line = line;
        self.tokens.push((self.text.len(), span));
        &mut self.text
    }

    /// One `compile_error!` that underlines the tokens at fault.
    pub fn report(&self, error: &ParseError) -> TokenStream {
        let bytes = error.span();
        let span_at = |offset: usize| {
            let index =
                self.tokens.partition_point(|&(start, _)| start <= offset).saturating_sub(1);
            self.tokens.get(index).map_or_else(Span::call_site, |&(_, span)| span)
        };
        // rustc cannot underline a part of a string, so the message quotes the line.
        let message = if self.is_string && !self.text.trim().is_empty() {
            format!("{}\n{}", error.message(), error.quote(&self.text))
        } else {
            error.message().to_string()
        };
        compile_error(
            &message,
            [bytes.start, bytes.end.saturating_sub(1).max(bytes.start)].map(span_at),
        )
    }
}

/// rustc underlines from a call's first token to its last.
pub fn compile_error(message: &str, [first, last]: [Span; 2]) -> TokenStream {
    let at = |span, mut token: TokenTree| {
        token.set_span(span);
        token
    };
    let path: TokenStream = "::core::compile_error!".parse().expect("a path");
    let input = Group::new(Delimiter::Brace, at(last, Literal::string(message).into()).into());
    path.into_iter().map(|token| at(first, token)).chain([at(last, input.into())]).collect()
}
