//! Records one after another: in a stream, or in memory.

use core::marker::PhantomData;
use std::{
    io::{self, BufReader, BufWriter, Read, Write},
    vec::Vec,
};

use super::{
    error::{DataError, FileError},
    samples::Sample,
};
use crate::position::Position;

const BUFFER: usize = 1 << 16;

/// Reads records from a stream, with a buffer of its own. A faulty record is an error in its place,
/// and the rest follow.
#[derive(Debug)]
pub struct Reader<S, R> {
    /// `None` once reading has ended or failed.
    stream: Option<BufReader<R>>,
    bytes: Vec<u8>,
    number: u64,
    kind: PhantomData<S>,
}

impl<S: Sample, R: Read> Reader<S, R> {
    /// A reader at the start of a record.
    pub fn new(stream: R) -> Self {
        Self {
            stream: Some(BufReader::with_capacity(BUFFER, stream)),
            bytes: Vec::new(),
            number: 0,
            kind: PhantomData,
        }
    }

    /// Each record with its position, so that a fault in that has its record's number too.
    pub fn with_positions(self) -> impl Iterator<Item = Result<(S, Position), FileError>> {
        (self.number + 1..).zip(self).map(|(number, sample)| with_position(number, sample))
    }
}

#[inline]
fn with_position<S: Sample>(
    number: u64,
    sample: Result<S, FileError>,
) -> Result<(S, Position), FileError> {
    let sample = sample?;
    sample.position().map(|it| (sample, it)).map_err(|it| FileError::Data(number, it))
}

impl<S: Sample, R: Read> Iterator for Reader<S, R> {
    type Item = Result<S, FileError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let stream = self.stream.as_mut()?;
        self.number += 1;
        let sample = if let Some(bytes) = stream.buffer().get(..S::SIZE) {
            let sample = S::read(bytes);
            io::BufRead::consume(stream, S::SIZE);
            sample
        } else {
            self.bytes.clear();
            let read = stream.take(S::SIZE as u64).read_to_end(&mut self.bytes);
            self.stream.take_if(|_| read.is_err() || self.bytes.len() < S::SIZE);
            match read {
                Ok(0) => return None,
                Ok(_) => S::read(&self.bytes),
                Err(error) => return Some(Err(FileError::Io(self.number, error))),
            }
        };
        Some(sample.map_err(|it| FileError::Data(self.number, it)))
    }
}

/// Writes records to a stream, with a buffer of its own.
#[derive(Debug)]
pub struct Writer<S, W: Write>(BufWriter<W>, PhantomData<S>);

impl<S: Sample, W: Write> Writer<S, W> {
    /// A writer at the start of a record.
    pub fn new(stream: W) -> Self {
        Self(BufWriter::with_capacity(BUFFER, stream), PhantomData)
    }

    /// Adds a record.
    ///
    /// # Errors
    ///
    /// Those of the stream.
    #[inline]
    pub fn write(&mut self, sample: &S) -> io::Result<()> {
        self.0.write_all(sample.bytes().as_ref())
    }

    /// Writes what is left, and gives the stream back. Dropping the writer does so too, but cannot
    /// report a failure.
    ///
    /// # Errors
    ///
    /// Those of the stream.
    pub fn finish(mut self) -> io::Result<W> {
        self.0.flush()?;
        self.0.into_inner().map_err(io::IntoInnerError::into_error)
    }
}

/// Records in memory, such as a mapped file, read in place by index. It is `Copy` and `Sync`, so
/// threads can share it.
///
/// ```
/// # use shogi_core::{Position, training::{Psv, Slice}};
/// let bytes = Psv::new(&Position::startpos(), 0, None, None)?.to_bytes().repeat(3);
/// let samples = Slice::<Psv>::new(&bytes)?;
/// assert_eq!((samples.len(), samples.get(2).unwrap()?.ply), (3, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Slice<'a, S>(&'a [u8], PhantomData<S>);

impl<'a, S: Sample> Slice<'a, S> {
    /// The records of these bytes.
    ///
    /// # Errors
    ///
    /// If the bytes end inside a record.
    pub fn new(bytes: &'a [u8]) -> Result<Self, FileError> {
        match bytes.len() % S::SIZE {
            0 => Ok(Self(bytes, PhantomData)),
            spare => Err(FileError::Data(
                (bytes.len() / S::SIZE) as u64 + 1,
                DataError::Truncated(spare),
            )),
        }
    }

    /// How many records there are.
    #[must_use]
    pub fn len(self) -> usize {
        self.0.len() / S::SIZE
    }

    /// Whether there is none.
    #[must_use]
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// The record at an index from 0, or `None` past the end.
    #[inline]
    #[must_use]
    pub fn get(self, index: usize) -> Option<Result<S, FileError>> {
        let bytes = self.0.chunks_exact(S::SIZE).nth(index)?;
        Some(S::read(bytes).map_err(|it| FileError::Data(index as u64 + 1, it)))
    }

    /// [`get`](Self::get), with the record's position.
    #[inline]
    #[must_use]
    pub fn get_with_position(self, index: usize) -> Option<Result<(S, Position), FileError>> {
        self.get(index).map(|sample| with_position(index as u64 + 1, sample))
    }
}
