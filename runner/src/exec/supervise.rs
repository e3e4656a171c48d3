//! Watches one host process: passes on what it prints, and ends it at a limit.

use super::limits::{Excess, Limits};
use super::streams::{self, Observer, Source};
use crate::os::interrupts;
use crate::os::process::{End, Family, Role};
use std::io::{self, Read};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

/// Why the process is gone.
pub enum Ending {
    Exited { status: ExitStatus, last_words: String },
    Stopped(Excess),
    OutputRefused(io::Error),
}

enum News {
    Output { source: Source, bytes: Vec<u8> },
    End(io::Result<End>),
}

const TICK: Duration = Duration::from_millis(100);

/// Enough of standard error to hold the runtime's report of a fatal error, with a backtrace.
const LAST_WORDS: usize = 8 << 10;

/// How long we wait for more output once the solver is gone, and how much more there can be of its
/// own. Only a process that has left the solver's family keeps the streams open beyond that.
const AFTERMATH: (Duration, usize) = (Duration::from_millis(500), 2 << 20);

pub fn supervise(
    mut command: Command,
    limits: Limits,
    observer: &mut dyn Observer,
) -> io::Result<Ending> {
    // Bounded, so that a solver that prints in bulk waits for the reader.
    let (sender, news) = mpsc::sync_channel(8);
    for (source, reader) in streams::connect(&mut command, observer)? {
        relay(source, reader, sender.clone())?;
    }
    let family =
        Family::spawn(command, Role::Solver, move |end| drop(sender.send(News::End(end))))?;
    // The follower is dropped first, so that no reader waits for it while the family is ended.
    Follower { news, observer, last_words: Vec::new() }.follow(&family, limits)
}

struct Follower<'a> {
    news: Receiver<News>,
    observer: &'a mut dyn Observer,
    last_words: Vec<u8>,
}

impl Follower<'_> {
    fn follow(mut self, family: &Family, mut limits: Limits) -> io::Result<Ending> {
        let start = Instant::now();
        let mut next_tick = TICK;
        let end = loop {
            let now = start.elapsed();
            let next_check = match limits.check(now, || family.memory()) {
                Ok(next_check) => next_check,
                Err(excess) => return Ok(Ending::Stopped(excess)),
            };
            if interrupts::is_caught() {
                return Ok(Ending::Stopped(Excess::Time));
            }
            if now >= next_tick {
                self.observer.tick(now);
                next_tick = now + TICK;
            }
            match self.news.recv_timeout(next_check.min(next_tick).saturating_sub(now)) {
                Ok(News::Output { source, bytes }) => match self.pass_on(source, &bytes) {
                    Ok(()) => next_tick = start.elapsed() + TICK,
                    Err(error) => return Ok(Ending::OutputRefused(error)),
                },
                Ok(News::End(end)) => break end?,
                Err(_) => {}
            }
        };
        Ok(match (self.drain(), limits.check_peak(end.peak_memory)) {
            (Err(error), _) => Ending::OutputRefused(error),
            (_, Err(excess)) => Ending::Stopped(excess),
            _ => Ending::Exited {
                status: end.status,
                last_words: String::from_utf8_lossy(&self.last_words).into(),
            },
        })
    }

    /// Passes on what was still on its way when the solver ended.
    fn drain(&mut self) -> io::Result<()> {
        let (mut patience, mut room) = AFTERMATH;
        while !patience.is_zero() && room > 0 {
            let start = Instant::now();
            let Ok(News::Output { source, bytes }) = self.news.recv_timeout(patience) else {
                break;
            };
            patience = patience.saturating_sub(start.elapsed());
            room = room.saturating_sub(bytes.len());
            self.pass_on(source, &bytes)?;
        }
        Ok(())
    }

    fn pass_on(&mut self, source: Source, bytes: &[u8]) -> io::Result<()> {
        if source.has_errors {
            self.last_words.extend(bytes);
            self.last_words.drain(..self.last_words.len().saturating_sub(LAST_WORDS));
        }
        self.observer.output(source.stream, bytes)
    }
}

fn relay(
    source: Source,
    mut reader: impl Read + Send + 'static,
    sender: SyncSender<News>,
) -> io::Result<()> {
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        // A terminal's end is an error, and a pipe's an empty read.
        while let Ok(length @ 1..) = reader.read(&mut buffer)
            && sender.send(News::Output { source, bytes: buffer[..length].to_vec() }).is_ok()
        {
        }
    })?;
    Ok(())
}
