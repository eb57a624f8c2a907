//! Playing a record's moves as they are read, whatever their notation.

use std::vec::Vec;

use shogi_notation::text::{MAX_GAME_MOVES, MoveText, Notation, Scanner};

use super::{Ending, Foul, Record, one_line};
use crate::{Color, ErrorKind, Game, MoveStyle, ParseError, Position, Square};

pub(super) struct Replay {
    /// Its `foul` is an error until an ending confirms it.
    pub record: Record,
    /// Where the move before the start position ended, if the file says.
    destination_before_start: Option<Square>,
}

impl Replay {
    /// Reads the header fields and the start position.
    pub fn start(scanner: &mut Scanner<'_>, notation: Notation) -> Result<Self, ParseError> {
        let mut headers = Vec::new();
        let draft = scanner.start_position(notation, &mut |key, value| {
            headers.push((one_line(key), one_line(value)));
        })?;
        let mut game = Game::new(Position::from_draft(&draft, scanner.text())?);
        let usual_bytes_per_move = match notation {
            Notation::Usi | Notation::Diagram => 5,
            Notation::Csa => 8,
            Notation::Kif => 24,
        };
        game.reserve((scanner.rest().len() / usual_bytes_per_move).min(160));
        Ok(Self {
            record: Record { headers, ..Record::new(game) },
            destination_before_start: draft.last_destination,
        })
    }

    pub fn add_header(&mut self, key: &str, value: &str) {
        self.record.headers.push((one_line(key), one_line(value)));
    }

    /// Whose turn the file takes it to be, which counts a foul as a move.
    pub fn mover(&self) -> Color {
        self.record
            .foul
            .as_ref()
            .map_or(self.record.game.position().side_to_move(), |foul| !foul.by)
    }

    /// Plays the move that `scanner` has read since `start`.
    #[inline]
    pub fn play(
        &mut self,
        written: MoveText,
        scanner: &Scanner<'_>,
        start: usize,
    ) -> Result<(), ParseError> {
        let Record { game, ending, foul, .. } = &mut self.record;
        if ending.is_some() {
            return Err(scanner.malformed(start, "this move comes after the end of the game"));
        } else if let Some(foul) = foul.take() {
            return Err(foul.error);
        } else if game.moves().len() == MAX_GAME_MOVES {
            return Err(scanner.error_from(start, ErrorKind::GameTooLong));
        }
        let last = game.last_destination().or(self.destination_before_start);
        let resolved = game.position().resolve(written, last);
        let played =
            resolved.and_then(|mv| game.play(mv).map_err(|rule| ErrorKind::IllegalMove(mv, rule)));
        let Err(kind) = played else {
            return Ok(());
        };
        let error = scanner.error_from(start, kind);
        let by = match kind {
            ErrorKind::WrongSide(color) => color,
            ErrorKind::IllegalMove(..) | ErrorKind::NoSuchMove(..) => {
                game.position().side_to_move()
            }
            _ => return Err(error),
        };
        *foul = Some(Foul { by, mv: resolved.ok(), error });
        Ok(())
    }

    /// Ends the game with the ending written at `place`.
    pub fn end(&mut self, mut ending: Ending, place: Scanner<'_>) -> Result<(), ParseError> {
        match (&self.record.foul, &mut ending) {
            // Programs differ on whose view the word takes, but the culprit is plain.
            (Some(foul), Ending::Foul { by }) => *by = foul.by,
            (Some(foul), _) => return Err(foul.error.clone()),
            (None, _) => {}
        }
        match self.record.ending.replace(ending) {
            Some(earlier) if earlier != ending => {
                Err(place.error(ErrorKind::Repeated("the ending")))
            }
            _ => Ok(()),
        }
    }

    pub fn finish(self) -> Result<Record, ParseError> {
        match self.record {
            Record { foul: Some(foul), ending: None, .. } => Err(foul.error),
            record => Ok(record),
        }
    }
}

impl Record {
    /// The foul's move in this style, if there is one that the style can name.
    pub(super) fn spell_foul(&self, style: MoveStyle) -> Option<MoveText> {
        self.game.position().spell(self.foul.as_ref()?.mv?, style, self.game.last_destination())
    }
}
