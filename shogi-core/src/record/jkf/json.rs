//! Stepping through JSON's arrays and objects. `serde_json` reads the values inside them, but on its
//! own it would recurse into branches, refuse deep ones, and forget the order of header fields.

use serde_json::Value;
use shogi_notation::{
    ErrorKind,
    internal::{Fault, Scanner, Span},
};

pub(super) struct Json<'a> {
    scanner: Scanner<'a>,
    /// Whether the innermost array or object has had no item yet.
    is_fresh: bool,
}

impl<'a> Json<'a> {
    pub fn new(text: &'a str) -> Result<Self, Fault> {
        Ok(Self { scanner: Scanner::new(text)?, is_fresh: false })
    }

    /// The next symbol's place.
    pub fn here(&mut self) -> Span {
        let start = self.scanner.start();
        Span::new(start, start)
    }

    /// Enters an array by `[` or an object by `{`.
    pub fn open(&mut self, bracket: char) -> Result<(), Fault> {
        self.is_fresh = true;
        self.scanner.expect(bracket, if bracket == '[' { "`[`" } else { "`{`" })
    }

    /// Whether another item comes before this closing bracket.
    pub fn has_item(&mut self, bracket: char) -> Result<bool, Fault> {
        let is_first = core::mem::take(&mut self.is_fresh);
        if self.scanner.eat(bracket) {
            return Ok(false);
        } else if !is_first {
            self.scanner.expect(',', "`,` or a closing bracket")?;
        }
        Ok(true)
    }

    /// The object's next key, with its colon read.
    pub fn key(&mut self) -> Result<Option<std::string::String>, Fault> {
        if !self.has_item('}')? {
            return Ok(None);
        }
        let before = self.scanner;
        let Value::String(key) = self.value()? else { return Err(before.expected("a key")) };
        self.scanner.expect(':', "`:`").map(|()| Some(key))
    }

    pub fn value(&mut self) -> Result<Value, Fault> {
        let start = self.scanner.start();
        let mut values = serde_json::Deserializer::from_str(self.scanner.rest()).into_iter();
        let value = values.next().and_then(Result::ok);
        self.scanner.seek(start + values.byte_offset());
        value.ok_or(Span::new(start, start).error(ErrorKind::NotJson))
    }

    pub fn finish(self) -> Result<(), Fault> {
        self.scanner.finish()
    }
}
