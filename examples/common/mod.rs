//! How every example takes its input, saves its output and ends.

#![allow(dead_code, reason = "each example uses a part")]

use std::{
    fmt, fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use atomic_write_file::AtomicWriteFile;
use indicatif::{ProgressBar, ProgressStyle};
use shogi_core::{ParseError, Pattern, ReadError, Record};
use walkdir::WalkDir;

/// The help on an example's input.
pub const INPUT_HELP: &str = "Files, folders, `-` for standard input, or the text itself: SFEN, USI, KIF, \
    KI2, BOD, CSA, JKF, a diagram or a handicap's name. A USI or CSA file may hold many games";

/// Where positions or games come from.
pub enum Source {
    Text(String),
    File(PathBuf),
    Stdin,
}

/// What the arguments name: each a file, a folder or `-`, or all together one text.
pub fn sources(arguments: &[String]) -> Result<Vec<Source>> {
    let names_file = |argument: &String| {
        let extension = Path::new(argument).extension().unwrap_or_default().to_string_lossy();
        let has_extension = extension.starts_with(|c: char| c.is_ascii_alphabetic())
            && extension.chars().all(|c| c.is_ascii_alphanumeric());
        argument == "-" && arguments.len() == 1
            || Path::new(argument).exists() && argument != "."
            || has_extension && !argument.contains(['\n', '|'])
    };
    // In SFEN and in diagrams, `-` and `.` are words too.
    if !arguments.iter().any(names_file) && arguments != ["."] {
        return Ok(vec![Source::Text(arguments.join(" "))]);
    }
    let mut sources = Vec::new();
    for argument in arguments {
        if argument == "-" {
            sources.push(Source::Stdin);
            continue;
        }
        ensure!(Path::new(argument).exists(), "{argument}: no such file");
        let walk = WalkDir::new(argument).follow_links(true).sort_by_file_name().into_iter();
        let count = sources.len();
        for entry in walk.filter_entry(|it| {
            it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b".")
        }) {
            let entry = entry?;
            sources.extend((!entry.file_type().is_dir()).then(|| Source::File(entry.into_path())));
        }
        ensure!(sources.len() > count, "{argument}: the folder has no files");
    }
    Ok(sources)
}

impl Source {
    /// How many bytes it has, if that is known.
    pub fn size(&self) -> u64 {
        match self {
            Self::File(path) => path.metadata().map_or(0, |it| it.len()),
            _ => 0,
        }
    }

    pub fn open(&self) -> Result<Box<dyn Read + Send>> {
        Ok(match self {
            Self::Text(text) => Box::new(io::Cursor::new(text.clone())),
            Self::File(path) => Box::new(fs::File::open(path).with_context(|| self.to_string())?),
            Self::Stdin => Box::new(io::stdin()),
        })
    }

    /// Each game or position, or what is wrong with it. The bar counts the bytes.
    pub fn records<'a>(
        &'a self,
        bar: &ProgressBar,
    ) -> Box<dyn Iterator<Item = Result<Record>> + Send + 'a> {
        /// Enough of the start to quote a fault in the first game.
        const QUOTED: u64 = 1 << 20;
        let mut head = Vec::new();
        let opened = self.open().and_then(|mut reader| {
            reader
                .by_ref()
                .take(QUOTED)
                .read_to_end(&mut head)
                .with_context(|| self.to_string())?;
            ensure!(!head.trim_ascii().is_empty(), "{self} is empty");
            Ok(bar.wrap_read(io::Cursor::new(head.clone()).chain(reader)))
        });
        match opened {
            Err(error) => Box::new([Err(error)].into_iter()),
            Ok(reader) => Box::new(Record::read_all(reader).map(move |record| {
                let head = std::mem::take(&mut head);
                record.map_err(|error| self.explain(&error, &head))
            })),
        }
    }

    fn explain(&self, error: &ReadError, head: &[u8]) -> anyhow::Error {
        let quote = match (error, Record::decode(head)) {
            (ReadError::Parse(error), Ok(text)) if !head.is_empty() => {
                format!("\n{}", error.quote(&text))
            }
            _ => String::new(),
        };
        match self {
            Self::Text(text) if !text.contains(char::is_whitespace) => {
                anyhow!("no such file, and as text: {error}{quote}")
            }
            Self::Text(_) => anyhow!("{error}{quote}"),
            _ => anyhow!("{self}: {error}{quote}"),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(_) => f.write_str("the text"),
            Self::File(path) => path.display().fmt(f),
            Self::Stdin => f.write_str("standard input"),
        }
    }
}

/// The record of arguments that must name just one.
pub fn one_record(arguments: &[String]) -> Result<Record> {
    let sources = sources(arguments)?;
    let mut records = sources.iter().flat_map(|it| it.records(&ProgressBar::hidden()));
    match (records.next().context("there is no input")??, records.next().transpose()?) {
        (record, None) => Ok(record),
        _ => bail!("the input holds more than one game or position"),
    }
}

/// The diagram in a file.
pub fn read_pattern(path: &Path) -> Result<Pattern> {
    ensure!(path.exists(), "{}: no such file", path.display());
    let read = || {
        let bytes = fs::read(path)?;
        let text = Record::decode(&bytes)?;
        text.parse().map_err(|error: ParseError| anyhow!("{error}\n{}", error.quote(&text)))
    };
    read().with_context(|| path.display().to_string())
}

/// A bar for reading all of these.
pub fn byte_bar(sources: &[Source]) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}")?;
    Ok(ProgressBar::new(sources.iter().map(Source::size).sum()).with_style(style))
}

/// Lets `write` fill a new file, which takes the place of any old one only once all is well.
pub fn save<T>(path: &Path, write: impl FnOnce(&mut (dyn Write + Send)) -> Result<T>) -> Result<T> {
    let context = || format!("writing {}", path.display());
    if path.metadata().is_ok_and(|it| !it.is_file()) {
        // A device or a pipe must be written to, not replaced.
        return write(&mut fs::File::create(path).with_context(context)?);
    }
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let mut file = io::BufWriter::new(AtomicWriteFile::open(target).with_context(context)?);
    let value = write(&mut file)?;
    file.into_inner()
        .map_err(|it| it.into_error())
        .and_then(AtomicWriteFile::commit)
        .with_context(context)?;
    Ok(value)
}

/// Counts the faults that a run reports and goes on from.
#[derive(Default)]
pub struct Faults(pub u64);

impl Faults {
    /// The value, or nothing once the error has been shown.
    pub fn check<T>(&mut self, bar: &ProgressBar, result: Result<T>) -> Option<T> {
        self.0 += u64::from(result.is_err());
        result.map_err(|error| bar.suspend(|| note(format_args!("error: {error:#}")))).ok()
    }

    pub fn exit_code(&self) -> ExitCode {
        if self.0 == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

/// Unlike `eprintln!`, this does not panic on a closed pipe.
pub fn note(text: impl fmt::Display) {
    writeln!(io::stderr(), "{text}").ok();
}

/// How a run ends. A reader that has closed its pipe has all that it wants.
pub fn exit(result: Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| match error.downcast_ref::<io::Error>().map(io::Error::kind) {
        Some(io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        _ => {
            note(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    })
}
