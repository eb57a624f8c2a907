//! From events to play: which move each is, which was a foul, how a line ends and who won.

use core::num::NonZeroU32;

use super::event::{EndingWord, Event, Note, Summary, Verdict};
use crate::{
    rules::IllegalMove,
    text::{
        MAX_GAME_MOVES,
        draft::Draft,
        error::{Advice, ErrorKind, Fault},
        moves::{MoveText, advise, resolve},
        scanner::Span,
    },
    values::{Color, Ending, Handicap, Move, Piece, PieceType, Setup, Square},
};

/// An illegal move. It is an error unless the line then ends in a foul.
#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    /// Who made it.
    pub by: Color,
    /// The move, if the text names one in turn.
    pub mv: Option<Move>,
    /// The text.
    pub written: MoveText,
    /// What is wrong with it.
    pub fault: Fault,
}

/// Where a branch starts.
#[derive(Clone, Copy, Debug)]
pub struct BranchPoint {
    /// The move before it, unless it starts from the start position.
    pub last: Option<Move>,
}

/// What keeps the position, and as much of a record as it wants.
pub trait Recorder {
    /// Takes the start position, or refuses it.
    fn start(&mut self, draft: &Draft) -> Result<(), Fault>;

    /// The current position.
    fn setup(&self) -> &Setup;

    /// Plays a move, or refuses it.
    fn play(&mut self, mv: Move) -> Result<(), IllegalMove>;

    /// Adds a foul.
    fn foul(&mut self, _: &Attempt) {}

    /// Adds an ending.
    fn end(&mut self, _: Verdict) {}

    /// Changes the line's first ending.
    fn amend(&mut self, _: Verdict) {}

    /// Takes a note.
    fn note(&mut self, _: Note<'_>) {}

    /// Goes back to the position after `ply` moves. With `None`, all later play is skipped.
    fn branch(&mut self, _ply: usize) -> Result<Option<BranchPoint>, ErrorKind> {
        Ok(None)
    }
}

/// How far one line has come.
#[derive(Debug, Default)]
struct Progress {
    plies: usize,
    last_destination: Option<Square>,
    foul: Option<Attempt>,
    verdict: Option<Verdict>,
    endings: usize,
}

/// Follows events, and tells a [`Recorder`] what they mean.
#[derive(Debug)]
pub struct Replay<R> {
    recorder: R,
    line: Progress,
    /// The number of the first move, and where the move before it ended if the file says.
    start: (u32, Option<Square>),
    is_three_pieces: bool,
    is_skipping: bool,
    /// Whether this is a line that someone is writing, who wants advice and has mate checked.
    is_strict: bool,
}

impl<R: Recorder> Replay<R> {
    /// A replay that has seen no event.
    pub fn new(recorder: R) -> Self {
        let (line, start) = (Progress::default(), (1, None));
        Self { recorder, line, start, is_three_pieces: false, is_skipping: false, is_strict: false }
    }

    pub(super) fn strict(self) -> Self {
        Self { is_strict: true, ..self }
    }

    /// Takes the next event.
    ///
    /// # Errors
    ///
    /// If it cannot follow those before.
    #[inline]
    pub fn on(&mut self, event: Event<'_, '_>, span: Span) -> Result<(), Fault> {
        match event {
            Event::Note(note) => self.recorder.note(note),
            _ if self.is_skipping => {}
            Event::Start(draft) => {
                self.recorder.start(draft)?;
                self.start = (draft.setup.move_number, draft.last_destination);
                self.line.last_destination = draft.last_destination;
                self.is_three_pieces = draft.setup.board == Handicap::ThreePieces.setup().board;
            }
            Event::Move(written) => self.play(written, span)?,
            Event::MoveWithoutOrigin(written) => match self.resolve(written) {
                Ok(mv) if mv.from().is_none() => self.play(written, span)?,
                _ => return Err(span.error(ErrorKind::CutMove)),
            },
            Event::Attempt(written) => {
                let is_legal = self.resolve(written).is_ok_and(|it| self.setup().is_legal(it));
                if !is_legal && self.line.foul.is_none() {
                    self.play(written, span).ok();
                }
            }
            Event::Ending(word) => self.end_by(word, span)?,
            Event::Summary(summary) => self.summarise(summary, span)?,
            Event::Exact(verdict) if self.line.verdict.is_some() => self.amend(verdict),
            Event::Exact(verdict) => self.end(verdict, span)?,
            Event::Branch(ply) => {
                self.finish_line()?;
                let point = self.recorder.branch(ply).map_err(|kind| span.error(kind))?;
                let last = point.and_then(|it| it.last).map(Move::to).or(self.start.1);
                self.line = Progress { plies: ply, last_destination: last, ..Progress::default() };
                self.is_skipping = point.is_none();
            }
        }
        Ok(())
    }

    /// The recorder, once there are no more events.
    ///
    /// # Errors
    ///
    /// If the last move is illegal and the record does not call it a foul.
    pub fn finish(self) -> Result<R, Fault> {
        self.finish_line().map(|()| self.recorder)
    }

    fn finish_line(&self) -> Result<(), Fault> {
        self.line.foul.filter(|_| self.line.verdict.is_none()).map_or(Ok(()), |it| Err(it.fault))
    }

    #[inline]
    fn setup(&self) -> &Setup {
        self.recorder.setup()
    }

    #[inline]
    fn resolve(&self, written: MoveText) -> Result<Move, ErrorKind> {
        resolve(self.setup(), written, self.line.last_destination)
    }

    /// Whose turn the file takes it to be, which counts a foul as a move.
    fn mover(&self) -> Color {
        self.line.foul.map_or(self.setup().side_to_move, |foul| !foul.by)
    }

    #[inline]
    fn play(&mut self, written: MoveText, span: Span) -> Result<(), Fault> {
        if self.line.verdict.is_some() {
            return Err(span.error(ErrorKind::MoveAfterEnd));
        } else if let Some(foul) = &self.line.foul {
            return Err(foul.fault);
        } else if self.line.plies == MAX_GAME_MOVES {
            return Err(span.error(ErrorKind::GameTooLong));
        }
        let mv = match self.resolve(written) {
            Ok(mv) => mv,
            Err(kind) => return self.refuse(written, None, span.error(kind)),
        };
        if let Err(rule) = self.recorder.play(mv) {
            return self.refuse(written, Some(mv), span.error(ErrorKind::IllegalMove(mv, rule)));
        }
        self.line.plies += 1;
        self.line.last_destination = Some(mv.to());
        Ok(())
    }

    #[cold]
    fn refuse(
        &mut self,
        written: MoveText,
        mv: Option<Move>,
        mut fault: Fault,
    ) -> Result<(), Fault> {
        if self.is_strict {
            fault.advice = advise(self.setup(), fault.kind);
            fault.move_number =
                NonZeroU32::new(self.start.0.saturating_add(self.line.plies as u32));
        } else if self.is_three_pieces {
            fault.advice = Advice::OtherLance;
        }
        let by = match fault.kind {
            ErrorKind::WrongSide(color) => color,
            ErrorKind::IllegalMove(..) | ErrorKind::NoSuchMove(..) => self.setup().side_to_move,
            _ => return Err(fault),
        };
        self.recorder.foul(self.line.foul.insert(Attempt { by, mv, written, fault }));
        Ok(())
    }

    /// The ending that a word means here, if any.
    fn meaning(&self, word: EndingWord) -> Option<Ending> {
        let (ending, mover) = (word.on_turn_of(self.mover()), self.mover());
        Some(match (word, ending, self.line.foul) {
            // Programs differ on whose view the word takes, but the culprit is plain.
            (_, Ending::Foul { .. }, Some(foul)) => Ending::Foul { by: foul.by },
            (EndingWord::PerpetualCheck, ..) if self.setup().in_check() => {
                Ending::Foul { by: !mover }
            }
            (EndingWord::LastMoveWasFoul, ..) if !self.setup().in_check() => return None,
            _ => ending,
        })
    }

    fn end_by(&mut self, word: EndingWord, span: Span) -> Result<(), Fault> {
        self.meaning(word).map_or(Ok(()), |it| self.end(Verdict::of(it, self.mover()), span))
    }

    fn end(&mut self, verdict: Verdict, span: Span) -> Result<(), Fault> {
        if let Some(first) = self.line.verdict {
            // Files do add 中断 after 投了, but two different results leave the winner open.
            if verdict.winner.is_some() && verdict.winner != first.winner {
                return Err(span.error(ErrorKind::Repeated("the ending")));
            }
        } else if !matches!(verdict.ending, Some(Ending::Foul { .. })) {
            self.finish_line()?;
        }
        if self.is_strict && verdict.ending == Some(Ending::Mate) {
            self.check_mate(span)?;
        }
        self.line.verdict.get_or_insert(verdict);
        self.line.endings += 1;
        self.recorder.end(verdict);
        Ok(())
    }

    fn check_mate(&self, span: Span) -> Result<(), Fault> {
        if !self.setup().in_check() {
            let mover = self.setup().side_to_move;
            let has_king =
                self.setup().squares_of(Piece::new(mover, PieceType::KING)).next().is_some();
            return Err(span.error(ErrorKind::NoCheck).advising(if has_king {
                Advice::None
            } else {
                Advice::NoKing(mover)
            }));
        }
        let Some(answer) = self.setup().legal_moves().next() else { return Ok(()) };
        let kind = ErrorKind::NotMate(answer);
        Err(span.error(kind).advising(advise(self.setup(), kind)))
    }

    fn amend(&mut self, verdict: Verdict) {
        self.line.verdict = Some(verdict);
        self.recorder.amend(verdict);
    }

    fn summarise(&mut self, summary: Summary<'_>, span: Span) -> Result<(), Fault> {
        if !self.is_count_right(&summary) {
            return Err(span.error(ErrorKind::WrongMoveCount));
        }
        let mover = self.mover();
        let written = summary.ending.and_then(|word| self.meaning(word));
        let winner = summary.winner.or(written.and_then(|it| it.winner(mover)));
        let keep_words = |recorder: &mut R| {
            if !summary.words.is_empty() {
                recorder.note(Note::Result(summary.words));
            }
        };
        if written.is_none() && winner.is_none() {
            keep_words(&mut self.recorder);
            return Ok(());
        } else if let Some(first) = self.line.verdict {
            // A side that is named settles it: a player may resign out of turn.
            self.amend(Verdict { winner: summary.winner.or(first.winner).or(winner), ..first });
            let disagrees = winner.is_none() && first.winner.is_some() && written != first.ending;
            if summary.says_more || disagrees {
                keep_words(&mut self.recorder);
            }
            return Ok(());
        }
        let ending = match (written, winner, self.line.foul) {
            (Some(Ending::Foul { .. }), Some(winner), None) => Ending::Foul { by: !winner },
            (Some(Ending::WinByDefault | Ending::LossByDefault), Some(winner), _) => {
                if winner == mover { Ending::WinByDefault } else { Ending::LossByDefault }
            }
            _ => written.unwrap_or(Ending::Resignation),
        };
        let says_the_same = self.line.foul.is_some()
            || ending.winner(mover).is_none_or(|implied| Some(implied) == winner);
        self.end(Verdict { ending: says_the_same.then_some(ending), winner }, span)?;
        if summary.says_more || !says_the_same {
            keep_words(&mut self.recorder);
        }
        Ok(())
    }

    /// A count runs from the diagram or from the start of the game, and may include a foul or ending.
    fn is_count_right(&self, summary: &Summary<'_>) -> bool {
        let Some(count) = summary.count.map(u64::from) else { return true };
        // One more move and the other winner are just what a missing move looks like.
        let first_winner = self.line.verdict.and_then(|it| it.winner);
        let endings = if first_winner.zip(summary.winner).is_some_and(|it| it.0 != it.1) {
            0
        } else {
            self.line.endings
        };
        let uncertain = (endings + usize::from(self.line.foul.is_some())) as u64;
        [0, self.start.0.saturating_sub(1)].into_iter().any(|before| {
            let least = u64::from(before) + self.line.plies as u64;
            count <= least + uncertain && (count >= least || !summary.count_is_exact)
        })
    }
}
