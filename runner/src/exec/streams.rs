//! Where a solver's standard output and standard error lead.

use crate::os::process;
use std::io::{self, Read};
use std::process::Command;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Out,
    Err,
}

/// Is told what happens while a solver runs.
pub trait Observer {
    /// An error ends the solver, as a closed pipe ends any program that writes to it.
    fn output(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()>;

    /// Called several times a second while the solver is silent.
    fn tick(&mut self, elapsed: Duration);

    /// Whether `stream` is shown on a terminal, so that the solver should see one too.
    fn is_terminal(&self, _stream: Stream) -> bool {
        false
    }

    /// Agrees that the solver writes to the terminal itself, unobserved, or else returns `false`.
    fn step_aside(&mut self) -> bool {
        false
    }
}

/// What one reader gets.
#[derive(Clone, Copy)]
pub struct Source {
    /// Where it is passed on to.
    pub stream: Stream,
    /// Whether standard error is part of it.
    pub has_errors: bool,
}

type Reader = Box<dyn Read + Send>;

/// Streams that are shown on a terminal share one reader, as only that keeps them in order.
pub fn connect(
    command: &mut Command,
    observer: &mut dyn Observer,
) -> io::Result<Vec<(Source, Reader)>> {
    let (shown, piped): (Vec<_>, Vec<_>) =
        [Stream::Out, Stream::Err].into_iter().partition(|&stream| observer.is_terminal(stream));
    let mut readers = Vec::new();
    for stream in piped {
        readers.push(through_pipe(command, &[stream])?);
    }
    if shown.is_empty() {
        return Ok(readers);
    }
    if let Some((reader, writer)) = process::pseudo_terminal() {
        readers.push((attach(command, &shown, || writer.try_clone())?, Box::new(reader)));
    } else if !observer.step_aside() {
        readers.push(through_pipe(command, &shown)?);
    }
    Ok(readers)
}

fn through_pipe(command: &mut Command, streams: &[Stream]) -> io::Result<(Source, Reader)> {
    let (reader, writer) = io::pipe()?;
    Ok((attach(command, streams, || writer.try_clone())?, Box::new(reader)))
}

fn attach<W: Into<std::process::Stdio>>(
    command: &mut Command,
    streams: &[Stream],
    writer: impl Fn() -> io::Result<W>,
) -> io::Result<Source> {
    for stream in streams {
        match stream {
            Stream::Out => command.stdout(writer()?),
            Stream::Err => command.stderr(writer()?),
        };
    }
    Ok(Source { stream: streams[0], has_errors: streams.contains(&Stream::Err) })
}
