use std::str::FromStr;

use shogi_core::ParseError;

/// Parses `text`, and checks that an error points inside it and can be shown.
pub fn parse<T: FromStr<Err = ParseError>>(text: &str) -> Option<T> {
    let check = |error: &ParseError| {
        assert!(text.get(error.span()).is_some(), "{error:?}");
        assert!(format!("{error}\n{}", error.quote(text)).contains('^'));
    };
    text.parse().inspect_err(check).ok()
}
