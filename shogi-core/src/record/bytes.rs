//! From the bytes of a file to text.

use std::borrow::Cow;

use shogi_notation::{
    ErrorKind,
    internal::{Fault, MAX_TEXT_BYTES, Span},
};

/// Turns the games of one file into text.
#[derive(Default)]
pub(super) struct Decoder {
    #[cfg(feature = "encoding")]
    pub declares_shift_jis: bool,
    /// Whether the bytes were UTF-16, in which the reader has marked what is not valid.
    #[cfg(feature = "encoding")]
    pub was_utf16: bool,
}

impl Decoder {
    /// The text, and the first fault in it.
    pub fn decode<'a>(&mut self, bytes: &'a [u8]) -> (Cow<'a, str>, Option<Fault>) {
        if bytes.len() > MAX_TEXT_BYTES {
            return ("".into(), Some(Span::default().error(ErrorKind::TextTooLong)));
        }
        let (text, faulty_encoding) = self.decode_lossily(bytes);
        let fault = faulty_encoding.and_then(|name| {
            let at = text.find(char::REPLACEMENT_CHARACTER)?;
            Some(Span::new(at, at).error(ErrorKind::Encoding(name)))
        });
        (text, fault)
    }

    #[cfg(not(feature = "encoding"))]
    fn decode_lossily<'a>(&mut self, bytes: &'a [u8]) -> (Cow<'a, str>, Option<&'static str>) {
        let text = std::string::String::from_utf8_lossy(bytes);
        let is_malformed = matches!(text, Cow::Owned(_));
        (text, is_malformed.then_some("UTF-8; the `encoding` feature reads Shift_JIS"))
    }
}
