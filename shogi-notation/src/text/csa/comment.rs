//! What a line that starts with `'` can be.

use crate::{
    text::{
        error::Fault,
        kif::read_exact,
        moves::MoveText,
        record::event::{EndingWord, Event, Listener, Note, Summary, Verdict},
        scanner::{Scanner, Span},
    },
    values::{Color, Ending},
};

/// The comment that states a file's encoding, up to the name.
pub const ENCODING_LINE: &str = "'CSA encoding=";

pub(super) enum Comment<'a> {
    Encoding,
    Note(Note<'a>),
    /// floodgate's `'ILLEGAL_MOVE(+5953OU)`, and its text.
    Attempt(MoveText, &'a str),
    /// floodgate's `'summary:toryo:A win:B lose`, and its text.
    Summary(Summary<'static>, &'a str),
    Exact(Verdict),
}

impl<'a> Comment<'a> {
    #[inline]
    pub fn of(statement: Scanner<'a>) -> Self {
        Self::after_quote(statement.rest().get(1..).unwrap_or_default())
    }

    #[inline]
    fn after_quote(text: &'a str) -> Self {
        let attempt = || text.strip_prefix("ILLEGAL_MOVE(")?.trim_end().strip_suffix(')');
        if let Some(comment) = text.strip_prefix('*') {
            Self::Note(Note::Comment(comment))
        } else if let Some((key, value)) = text.strip_prefix('$').and_then(|it| it.split_once(':'))
        {
            Self::Note(Note::Header(key.trim(), value.trim()))
        } else if text.starts_with(&ENCODING_LINE[1..]) {
            Self::Encoding
        } else if let Some(written) = attempt().and_then(|it| MoveText::parse(it).ok()) {
            Self::Attempt(written, text)
        } else if let Some(summary) = read_summary(text) {
            Self::Summary(summary, text)
        } else if let Some(verdict) = read_exact(text).filter(|&it| it != Verdict::default()) {
            Self::Exact(verdict)
        } else {
            Self::Note(Note::Remark(text))
        }
    }

    /// Passes on the comment as a note, with no effect on the play.
    pub fn into_note(self) -> Option<Note<'a>> {
        match self {
            Self::Encoding | Self::Exact(_) => None,
            Self::Note(note) => Some(note),
            Self::Attempt(_, text) | Self::Summary(_, text) => Some(Note::Remark(text)),
        }
    }

    #[inline]
    pub fn pass_on(self, span: Span, on: Listener<'a, '_>) -> Result<(), Fault> {
        match self {
            Self::Summary(summary, _) => on(Event::Summary(summary), span)?,
            Self::Exact(verdict) => on(Event::Exact(verdict), span)?,
            _ => {}
        }
        self.into_note().map_or(Ok(()), |note| on(Event::Note(note), span))
    }
}

/// Whether this text after `'` reads back as just that remark. `verdict` is that of the ending which
/// it follows, if any: a summary that names the same winner changes nothing.
#[must_use]
pub fn comment_is_inert(text: &str, verdict: Option<Verdict>) -> bool {
    match Comment::after_quote(text) {
        Comment::Note(note) => matches!(note, Note::Remark(_)),
        Comment::Summary(summary, _) => verdict.is_some_and(|it| it.winner == summary.winner),
        _ => false,
    }
}

fn read_summary(text: &str) -> Option<Summary<'static>> {
    use EndingWord::{FoulByMover, Plain};
    let (reason, results) = text.strip_prefix("summary:")?.trim_end().split_once(':')?;
    let (before, white) = results.rsplit_once(' ')?;
    let winner = match white {
        "win" if before.contains(" lose:") => Some(Color::WHITE),
        "lose" if before.contains(" win:") => Some(Color::BLACK),
        "draw" => None,
        _ => return None,
    };
    let ending = match reason {
        "toryo" => Some(Plain(Ending::Resignation)),
        "time up" => Some(Plain(Ending::Timeout)),
        "kachi" => Some(Plain(Ending::Declaration)),
        "sennichite" => Some(Plain(Ending::Repetition)),
        "max_moves" => Some(Plain(Ending::MoveLimit)),
        "illegal move" | "illegal kachi" | "uchifuzume" | "oute_kaihimore" | "oute_sennichite" => {
            Some(FoulByMover)
        }
        _ if winner.is_none() => Some(Plain(Ending::Draw)),
        _ => Some(Plain(Ending::Error)),
    };
    // A reason that implies a winner contradicts a draw.
    let implies_winner = ending?.on_turn_of(Color::BLACK).winner(Color::BLACK).is_some();
    (winner.is_some() || !implies_winner).then_some(Summary {
        says_more: false,
        ending,
        winner,
        ..Summary::default()
    })
}
