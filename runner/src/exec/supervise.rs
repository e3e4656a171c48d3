//! Watches one host process: passes on what it prints, and ends it at the deadline.

use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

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
}

/// Why the process is gone.
pub enum Ending {
    Exited { status: ExitStatus, last_words: String },
    TimedOut,
    OutputRefused(io::Error),
}

const TICK: Duration = Duration::from_millis(100);

/// Enough of standard error to hold the runtime's report of a stack overflow.
const LAST_WORDS: usize = 512;

pub fn supervise(
    command: &mut Command,
    timeout: Option<Duration>,
    observer: &mut dyn Observer,
) -> io::Result<Ending> {
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let ending = follow(&mut child, timeout, observer);
    // Neither does anything to a child that has been waited for.
    child.kill()?;
    child.wait()?;
    ending
}

fn follow(
    child: &mut Child,
    timeout: Option<Duration>,
    observer: &mut dyn Observer,
) -> io::Result<Ending> {
    let start = Instant::now();
    // Bounded, so that a solver that prints in bulk waits for the reader.
    let (sender, chunks) = mpsc::sync_channel(8);
    relay(child.stdout.take(), Stream::Out, sender.clone())?;
    relay(child.stderr.take(), Stream::Err, sender)?;

    let mut last_words = Vec::new();
    let mut has_exited = false;
    let mut pause = Duration::from_micros(20);
    loop {
        let left = timeout.map_or(TICK, |timeout| timeout.saturating_sub(start.elapsed()));
        if left.is_zero() {
            return Ok(Ending::TimedOut);
        }
        match chunks.recv_timeout(left.min(TICK)) {
            Ok((stream, bytes)) => {
                if let Err(error) = observer.output(stream, &bytes) {
                    return Ok(Ending::OutputRefused(error));
                }
                if stream == Stream::Err {
                    last_words.extend(bytes);
                    last_words.drain(..last_words.len().saturating_sub(LAST_WORDS));
                }
                continue;
            }
            // A process that the solver started may hold the pipes open, so one quiet tick ends it.
            Err(RecvTimeoutError::Timeout) if has_exited => break,
            Err(RecvTimeoutError::Timeout) => has_exited = child.try_wait()?.is_some(),
            Err(RecvTimeoutError::Disconnected) if child.try_wait()?.is_some() => break,
            // The pipes close a moment before the process is gone.
            Err(RecvTimeoutError::Disconnected) => {
                thread::sleep(pause);
                pause = (pause * 2).min(TICK);
            }
        }
        observer.tick(start.elapsed());
    }
    Ok(Ending::Exited {
        status: child.wait()?,
        last_words: String::from_utf8_lossy(&last_words).into(),
    })
}

fn relay(
    pipe: Option<impl Read + Send + 'static>,
    stream: Stream,
    sender: SyncSender<(Stream, Vec<u8>)>,
) -> io::Result<()> {
    let Some(mut pipe) = pipe else { return Ok(()) };
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send((stream, buffer[..length].to_vec())).is_ok()
        {}
    })?;
    Ok(())
}
