//! Cutting the input into pieces that threads can work on.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use shogi_core::{
    Record,
    training::{Hcpe, Psv, Sample},
};

use crate::{common::Source, formats::Format};

/// About how many bytes of a file a batch has.
const BATCH_BYTES: usize = 40_000;

pub struct Batch<'a> {
    pub source: &'a Source,
    /// The number of its first record, line or game, from 1.
    pub first: u64,
    pub content: Content,
}

pub enum Content {
    /// Records of this format and size. The file's last may be cut short.
    Packed(Format, usize, Vec<u8>),
    Lines(Vec<u8>),
    Game(Box<Result<Record>>),
}

/// An error here is no bad record but a file that cannot be read, and ends the run.
pub fn batches<'a>(
    source: &'a Source,
    format: Format,
    bar: &ProgressBar,
) -> Box<dyn Iterator<Item = Result<Batch<'a>>> + Send + 'a> {
    if format == Format::Games {
        let games = (1..).zip(source.records(bar));
        return Box::new(games.map(move |(first, game)| {
            Ok(Batch { source, first, content: Content::Game(game.into()) })
        }));
    }
    let mut reader = match source.open() {
        Ok(reader) => BufReader::new(bar.wrap_read(reader)),
        Err(error) => return Box::new([Err(error)].into_iter()),
    };
    let size = match format {
        Format::Psv => Psv::SIZE,
        Format::Hcpe => Hcpe::SIZE,
        Format::Sfen | Format::Games => 1,
    };
    let (mut next_number, mut is_untouched) = (1, true);
    let mut next = move || {
        let (first, mut bytes) = (next_number, Vec::with_capacity(BATCH_BYTES + 256));
        reader.by_ref().take((BATCH_BYTES / size * size) as u64).read_to_end(&mut bytes)?;
        if bytes.is_empty() {
            ensure!(!is_untouched, "it is empty");
            return Ok(None);
        }
        is_untouched = false;
        let content = if format == Format::Sfen {
            let more = reader.by_ref().take(BATCH_BYTES as u64).read_until(b'\n', &mut bytes)?;
            next_number += bytes.iter().filter(|&&it| it == b'\n').count() as u64;
            ensure!(more < BATCH_BYTES, "line {next_number} is far too long for SFEN");
            Content::Lines(bytes)
        } else {
            next_number += (bytes.len() / size) as u64;
            Content::Packed(format, size, bytes)
        };
        Ok(Some(Batch { source, first, content }))
    };
    Box::new(std::iter::from_fn(move || next().with_context(|| source.to_string()).transpose()))
}
