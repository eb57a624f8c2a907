//! Samples to and from each format.

use std::{io::Write, path::Path};

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use shogi_core::{
    Color, Move, Position, Record,
    training::{Hcpe, Psv},
};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// YaneuraOu's PackedSfenValue: .psv or .bin.
    Psv,
    /// dlshogi's HuffmanCodedPosAndEval: .hcpe.
    Hcpe,
    /// Lines of SFEN, and after tabs any of the move, the score and the winner (b, w or -): .sfen.
    Sfen,
    /// Game records in any notation, which can only be read: any other extension.
    Games,
}

impl Format {
    pub fn of(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("psv" | "bin") => Self::Psv,
            Some("hcpe") => Self::Hcpe,
            Some("sfen") => Self::Sfen,
            _ => Self::Games,
        }
    }
}

pub struct Sample {
    pub position: Position,
    pub mv: Option<Move>,
    /// For the side to move.
    pub score: i16,
    pub winner: Option<Color>,
}

impl Sample {
    /// Reads one record or line, and checks its position and its move.
    #[inline]
    pub fn read(format: Format, bytes: &[u8]) -> Result<Self> {
        let cut = |_| shogi_core::training::DataError::Truncated(bytes.len());
        let sample = match format {
            Format::Psv => {
                let psv = Psv::from_bytes(bytes.try_into().map_err(cut)?)?;
                Self { position: psv.position()?, mv: psv.mv, score: psv.score, winner: psv.winner }
            }
            Format::Hcpe => {
                let hcpe = Hcpe::from_bytes(bytes.try_into().map_err(cut)?)?;
                Self {
                    position: hcpe.position()?,
                    mv: hcpe.mv,
                    score: hcpe.score,
                    winner: hcpe.winner,
                }
            }
            Format::Sfen | Format::Games => {
                Self::from_line(str::from_utf8(bytes).context("the line is not UTF-8")?)?
            }
        };
        if let Some(mv) = sample.mv.filter(|&mv| !sample.position.is_legal(mv)) {
            sample.position.after(mv).map(drop).with_context(|| format!("illegal move {mv}"))?;
        }
        Ok(sample)
    }

    fn from_line(line: &str) -> Result<Self> {
        let mut columns = line.trim().split('\t').map(str::trim);
        let sfen = columns.next().unwrap_or_default();
        let position = Position::from_sfen(sfen).map_err(|error| match error.kind() {
            shogi_core::ErrorKind::HasMoves => anyhow!("the line is a game; give --from games"),
            _ => anyhow!("column {}: {}", error.column(), error.message()),
        })?;
        let mut next = || columns.next().filter(|it| !matches!(*it, "" | "-"));
        let mv = next()
            .map(str::parse)
            .transpose()
            .map_err(|it: shogi_core::ParseError| anyhow!("the move: {}", it.message()))?;
        let score = next().map_or(Ok(0), str::parse).context("the score")?;
        let winner = next().map(str::parse).transpose().ok().context("the winner is b, w or -")?;
        ensure!(columns.next().is_none(), "there are more than four columns");
        Ok(Self { position, mv, score, winner })
    }

    /// A sample for each move of the main line. An evaluation is that of the move's own player.
    pub fn of_game(record: &Record) -> impl Iterator<Item = Self> {
        let winner = match record.ending() {
            None => record.winner().or_else(|| record.game().outcome()?.winner()),
            Some(_) => record.winner(),
        };
        let moves = record.main_line().filter(|node| node.mv().is_some());
        moves.zip(record.game().positions()).map(move |(node, &position)| {
            let for_black = node.evaluation().unwrap_or(0).clamp(-32_000, 32_000) as i16;
            let score =
                if position.side_to_move() == Color::BLACK { for_black } else { -for_black };
            Self { position, mv: node.mv(), score, winner }
        })
    }

    #[inline]
    pub fn write(&self, format: Format, out: &mut Vec<u8>) -> Result<()> {
        let &Self { ref position, mv, score, winner } = self;
        match format {
            Format::Psv => out.extend(Psv::new(position, score, mv, winner)?.to_bytes()),
            Format::Hcpe => out.extend(Hcpe::new(position, score, mv, winner)?.to_bytes()),
            Format::Sfen | Format::Games => {
                let winner = winner.map_or("-", |it| ["b", "w"][it.to_index()]);
                match mv {
                    Some(mv) => writeln!(out, "{position}\t{mv}\t{score}\t{winner}")?,
                    None => writeln!(out, "{position}\t-\t{score}\t{winner}")?,
                }
            }
        }
        Ok(())
    }
}

#[test]
fn a_games_samples_survive_every_format() {
    let record: Record =
        "PI\n+\n+7776FU\n'** 30\n-3334FU\n'** 50\n+2726FU\n%TORYO".parse().unwrap();
    assert!(
        Sample::of_game(&record)
            .map(|it| (it.score, it.winner))
            .eq([30, -50, 0].map(|it| (it, Some(Color::BLACK))))
    );
    for (sample, format) in Sample::of_game(&record).zip([Format::Psv, Format::Hcpe, Format::Sfen])
    {
        let mut bytes = Vec::new();
        sample.write(format, &mut bytes).unwrap();
        let parts = |it: &Sample| (it.position, it.mv, it.score, it.winner);
        assert_eq!(parts(&Sample::read(format, &bytes).unwrap()), parts(&sample));
    }
    assert!(Sample::read(Format::Sfen, b"startpos\t7g7e").is_err());
}
