//! A record's header fields.

use shogi_notation::Color;

use super::{Record, lines::one_line};

/// The fields that KIF and CSA both have, by their keys in each.
const SHARED_KEYS: [(&str, &str); 9] = [
    ("先手", "N+"),
    ("後手", "N-"),
    ("下手", "N+"),
    ("上手", "N-"),
    ("棋戦", "EVENT"),
    ("場所", "SITE"),
    ("開始日時", "START_TIME"),
    ("終了日時", "END_TIME"),
    ("戦型", "OPENING"),
];

pub(super) fn csa_key(key: &str) -> &str {
    SHARED_KEYS.iter().find(|it| it.0 == key).map_or(key, |it| it.1)
}

pub(super) fn kif_key(key: &str, is_handicap: bool) -> &str {
    let mut keys = SHARED_KEYS.iter().filter(|it| it.1 == key);
    if is_handicap { keys.next_back() } else { keys.next() }.map_or(key, |it| it.0)
}

impl Record {
    /// The header fields in the file's order, with its keys: `棋戦` in KIF, and `N+` or `EVENT` in CSA.
    pub fn headers(&self) -> impl Iterator<Item = (&str, &str)> {
        self.headers.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// The first value of a header field. Where KIF and CSA have the same field, either key finds it.
    #[must_use]
    pub fn header(&self, key: &str) -> Option<&str> {
        self.headers().find(|it| csa_key(it.0) == csa_key(key)).map(|it| it.1)
    }

    /// Sets the first value of a header field. A field is one line, so line breaks become spaces.
    pub fn set_header(&mut self, key: &str, value: &str) {
        let key = one_line(key);
        match self.headers.iter_mut().find(|it| csa_key(&it.0) == csa_key(&key)) {
            Some(field) => field.1 = one_line(value),
            None => self.add_header(&key, value),
        }
    }

    /// Adds a header field at the end, even if its key is there already.
    pub fn add_header(&mut self, key: &str, value: &str) {
        self.headers.push((one_line(key), one_line(value)));
    }

    /// Removes every header field with this key.
    pub fn remove_header(&mut self, key: &str) {
        self.headers.retain(|it| csa_key(&it.0) != csa_key(key));
    }

    /// A player's name, if the file gives one.
    #[must_use]
    pub fn player(&self, color: Color) -> Option<&str> {
        self.header(["N+", "N-"][color.to_index()]).filter(|name| !name.is_empty())
    }

    /// A player's rating, from floodgate's `'black_rate:` and `'white_rate:` lines.
    #[must_use]
    pub fn rating(&self, color: Color) -> Option<f64> {
        let prefix = ["black_rate:", "white_rate:"][color.to_index()];
        let mut lines = self.root().remarks().filter_map(|remark| remark.strip_prefix(prefix));
        lines.find_map(|line| {
            line.rsplit(':').next()?.trim().parse().ok().filter(|it: &f64| it.is_finite())
        })
    }
}
