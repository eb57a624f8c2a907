//! What a format cannot hold.

use core::fmt;
use std::vec::Vec;

use super::{Record, format::RecordFormat, headers::csa_key, node::Node, write::csa_value};

/// A part of a record that would not be read back as it is. Displays in a few words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// The lines other than the main one, with all that is on them.
    Branches,
    /// Some header field. The order of the fields and the spelling of a date do not count.
    Headers,
    /// Some comment.
    Comments,
    /// Some comment that programs do not show.
    Remarks,
    /// Some time, or its part of a second.
    Times,
    /// Some bookmark.
    Bookmarks,
    /// How some line ended, or a second ending after it.
    Ending,
    /// Some illegal move.
    Foul,
    /// The number of the first move.
    MoveNumber,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Branches => "branches",
            Self::Headers => "header fields",
            Self::Comments => "comments",
            Self::Remarks => "remarks",
            Self::Times => "times",
            Self::Bookmarks => "bookmarks",
            Self::Ending => "an ending",
            Self::Foul => "the illegal move",
            Self::MoveNumber => "the move number",
        })
    }
}

impl Record {
    /// What would be lost by writing the record in a format and reading it back, which is how this
    /// finds out. The main line's moves and its winner never are.
    ///
    /// ```
    /// # use shogi_core::{Loss, Record, RecordFormat};
    /// let record: Record = "1 ７六歩(77) (0:03/00:00:03)\n変化：1手\n1 ２六歩(27)".parse()?;
    /// assert_eq!(record.losses(RecordFormat::Kif)?, []);
    /// assert_eq!(record.losses(RecordFormat::Ki2)?, [Loss::Times]);
    /// assert_eq!(record.losses(RecordFormat::Csa)?, [Loss::Branches]);
    /// # Ok::<(), shogi_core::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text would be past a limit of the readers.
    pub fn losses(&self, format: RecordFormat) -> Result<Vec<Loss>, shogi_notation::ParseError> {
        let copy: Self = self.to_text(format).parse()?;
        let loses_branches = self.has_branches() && !copy.has_branches();
        let nodes = [self, &copy].map(|it| -> Vec<_> {
            if loses_branches { it.main_line().collect() } else { it.nodes().collect() }
        });
        fn differ<'a, I: IntoIterator<Item: PartialEq>>(
            nodes: &[Vec<Node<'a>>; 2],
            part: impl Fn(Node<'a>) -> I,
        ) -> bool {
            let [ours, theirs] = nodes.each_ref().map(|it| it.iter().flat_map(|&node| part(node)));
            !ours.eq(theirs)
        }
        let headers = [self, &copy].map(|record| {
            let fields = record.headers().map(|(key, value)| (csa_key(key), value));
            let mut fields: Vec<_> =
                fields.map(|it| (it.0, csa_value(it.0, it.1).unwrap_or(it.1.into()))).collect();
            fields.sort();
            fields
        });
        let losses = [
            (Loss::Branches, loses_branches),
            (Loss::Headers, headers[0] != headers[1]),
            (Loss::Comments, differ(&nodes, |it| it.slot().comment.lines())),
            (Loss::Remarks, differ(&nodes, |it| it.remarks().map(str::trim))),
            (Loss::Times, differ(&nodes, Node::time)),
            (Loss::Bookmarks, differ(&nodes, Node::bookmark)),
            (Loss::Ending, differ(&nodes, Node::verdict)),
            (Loss::Foul, differ(&nodes, Node::foul)),
            (Loss::MoveNumber, self.game.start().move_number() != copy.game.start().move_number()),
        ];
        Ok(losses.into_iter().filter(|it| it.1).map(|it| it.0).collect())
    }
}
