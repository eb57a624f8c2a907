//! What the library's other two crates need and users do not. It may change in any release.

#[cfg(feature = "serde")]
pub use crate::text::serde_text::{TextVisitor, serde};
pub use crate::{
    text::{
        MAX_TEXT_BYTES,
        diagram::write_diagram,
        draft::Draft,
        error::{Fault, Locator},
        grid::{Area, write_grid},
        moves::{MoveText, parse_move, resolve, spell},
        pattern::{Cell, Shape, read_pattern},
        position::{read_position, read_sfen},
        record::{
            event::{EndingWord, Event, Note, Verdict},
            extent::{Boundary, Extent},
            line::read_line,
            read_record,
            replay::{Attempt, BranchPoint, Recorder, Replay},
        },
        scanner::{Scanner, Span},
        square_set::read_square_set,
        steps::read_steps,
    },
    values::{Family, HandChange, HeldTypes, placed_by, vacated_by},
};

/// The words and tests that a writer of CSA or JKF shares with the reader.
pub mod csa {
    pub use crate::text::csa::{
        ENCODING_LINE, comment_is_inert, endings, piece_code, starts_statement,
    };
}

/// The words and tests that a writer of KIF or KI2 shares with the reader.
pub mod kif {
    pub use crate::text::kif::{
        BOARD_TURNED, SIDES, comment_ending, endings, exact_verdict, is_field, read_exact,
        remark_is_inert,
    };
}
