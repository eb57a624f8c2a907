//! Building a worker and talking to it.

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
};

use anyhow::{Context, Result, ensure};

/// How a worker is compiled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Build {
    /// `cargo build --release`.
    Plain,
    /// With fat LTO.
    Fat,
    /// With fat LTO and `target-cpu=native`.
    Native,
}

pub struct Worker {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Worker {
    /// Builds and starts the binary `name`, whose cargo feature has the same name.
    pub fn start(name: &str, build: Build, scratch: &Path) -> Result<Self> {
        let profile = if build == Build::Plain { "release" } else { "fat" };
        let target = scratch.join(if build == Build::Native { "native" } else { "default" });
        let status = Command::new(env!("CARGO"))
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .args([
                "build",
                "--no-default-features",
                "--features",
                name,
                "--bin",
                name,
                "--profile",
                profile,
            ])
            .arg("--target-dir")
            .arg(&target)
            .env("RUSTFLAGS", if build == Build::Native { "-C target-cpu=native" } else { "" })
            .status()?;
        ensure!(status.success(), "could not build `{name}`");
        let mut child = Command::new(target.join(profile).join(name))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let replies = BufReader::new(child.stdout.take().context("no pipe")?);
        Ok(Self { child, replies })
    }

    /// The count and the nanoseconds of one sample, if the library can do the work.
    pub fn time(&mut self, library: &str, request: &str) -> Result<Option<(u64, f64)>> {
        writeln!(self.child.stdin.as_mut().context("no pipe")?, "{library} {request}")?;
        let mut reply = String::new();
        ensure!(self.replies.read_line(&mut reply)? > 0, "{library} crashed on `{request}`");
        reply
            .trim()
            .split_once(' ')
            .map(|(count, time)| Ok((count.parse()?, time.parse()?)))
            .transpose()
    }
}
