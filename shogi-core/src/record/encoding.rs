//! Shift_JIS and the other encodings of record files.

use core::fmt;
use std::{borrow::Cow, path::Path, vec::Vec};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_JP, Encoding, ISO_2022_JP, SHIFT_JIS, UTF_8};
use shogi_notation::ParseError;

use super::{Record, bytes::Decoder, format::RecordFormat, write};

/// The encoding that the first line states, as in `#KIF version=2.0 encoding=Shift_JIS`.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let line = bytes.trim_ascii_start().split(|byte| matches!(byte, b'\n' | b'\r')).next()?;
    Encoding::for_label(str::from_utf8(line).ok()?.split_once("encoding=")?.1.as_bytes())
}

impl Decoder {
    pub(super) fn decode_lossily<'a>(
        &mut self,
        bytes: &'a [u8],
    ) -> (Cow<'a, str>, Option<&'static str>) {
        self.declares_shift_jis |= declared(bytes) == Some(SHIFT_JIS);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
        // Not as the last bytes, so that a file cut inside a character is still taken for what it is.
        detector.feed(bytes, false);
        let guess = detector.guess(Some(b"jp"), Utf8Detection::Allow);
        let is_trusted =
            [UTF_8, ISO_2022_JP].contains(&guess) || guess == EUC_JP && !self.declares_shift_jis;
        let (text, encoding, is_malformed) =
            if is_trusted { guess } else { SHIFT_JIS }.decode(bytes);
        (text, self.was_utf16.then_some("UTF-16").or(is_malformed.then(|| encoding.name())))
    }
}

/// Why a record has no bytes for a file.
///
/// Needs the `encoding` feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WriteError {
    /// The file's extension names no format.
    UnknownExtension,
    /// The extension means Shift_JIS, which lacks this character.
    NotInShiftJis(char),
}

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::UnknownExtension => f.write_str("the extension is not .kif, .kifu, .ki2, .ki2u, .csa, .usi or, with the `jkf` feature, .jkf"),
            Self::NotInShiftJis(c @ ('〜' | '−')) => {
let twin = if c == '〜' { '～' } else { '－' };
write!(f, "`{c}` (U+{:04X}) would come back from Shift_JIS as `{twin}`: write that, or save as .kifu or .ki2u", u32::from(c))
}
Self::NotInShiftJis(c) => write!(f, "Shift_JIS has no `{c}` (U+{:04X}); .kifu and .ki2u are UTF-8", u32::from(c)),
        }
    }
}

impl core::error::Error for WriteError {}

/// The bytes, if they give the text back. The encoder turns `¥` into `\` without a word.
fn exactly_in_shift_jis(text: &str) -> Option<Cow<'_, [u8]>> {
    Some(SHIFT_JIS.encode(text).0).filter(|it| SHIFT_JIS.decode_without_bom_handling(it).0 == text)
}

impl Record {
    /// Reads the bytes of a file in Shift_JIS, EUC-JP, UTF-8, or UTF-16 with a byte order mark. The
    /// encoding is detected, since extensions and `encoding=` lines are often wrong; but bytes
    /// that are not UTF-8 are Shift_JIS if the file says so.
    ///
    /// Needs the `encoding` feature.
    ///
    /// # Errors
    ///
    /// Those of `FromStr`, or bytes that are not valid in the detected encoding.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ParseError> {
        Self::decode(bytes)?.parse()
    }

    /// The text that [`from_bytes`](Self::from_bytes) parses, for [`ParseError::quote`].
    ///
    /// Needs the `encoding` feature.
    ///
    /// # Errors
    ///
    /// If there are too many bytes, or they are not valid in the detected encoding.
    pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
        match Decoder::default().decode(bytes) {
            (text, Some(fault)) => Err(fault.locate(&text)),
            (text, None) => Ok(text),
        }
    }

    /// The bytes to save at a path, in the format that its extension names: Shift_JIS for `.kif`
    /// and `.ki2`, and UTF-8 for the others. It does not touch the file.
    ///
    /// Needs the `encoding` feature.
    ///
    /// ```
    /// # use shogi_core::{Record, WriteError, game};
    /// let mut record = Record::from(game!(7六歩));
    /// record.set_header("先手", "𠮷田");
    /// assert_eq!(record.to_bytes("game.kif"), Err(WriteError::NotInShiftJis('𠮷')));
    /// assert_eq!(Record::from_bytes(&record.to_bytes("game.kifu")?)?, record);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the extension is unknown, or the encoding lacks a character.
    pub fn to_bytes(&self, path: impl AsRef<Path>) -> Result<Vec<u8>, WriteError> {
        let format = RecordFormat::of_path(&path).ok_or(WriteError::UnknownExtension)?;
        let is_named =
            |name| path.as_ref().extension().is_some_and(|it| it.eq_ignore_ascii_case(name));
        if !is_named("kif") && !is_named("ki2") {
            return Ok(self.to_text(format).into_bytes());
        }
        let text = write::text(self, format, SHIFT_JIS.name());
        exactly_in_shift_jis(&text).map(Cow::into_owned).ok_or_else(|| {
            let is_lacking = |c: &char| exactly_in_shift_jis(c.encode_utf8(&mut [0; 4])).is_none();
            WriteError::NotInShiftJis(text.chars().find(is_lacking).unwrap_or_default())
        })
    }
}
