//! Passes on what a solver prints, and shows how long it has been running.

use crate::exec::{Observer, Stream};
use crate::os::process;
use crate::pass;
use crate::term::listener::Progress;
use crate::term::{self, Audience};
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

pub struct Relay<'a> {
    status: &'a dyn Progress,
    title: String,
    /// Without one, all that the solver prints is dropped.
    audience: Option<Audience>,
    /// The streams whose last line the solver has left open.
    open_lines: Vec<Stream>,
    /// The terminal that the solver has sent escape codes to, which may have changed its state.
    styled: Option<Stream>,
    /// The solver moves the cursor about, so no line is safe to write on.
    is_drawing: bool,
    /// The solver writes to the terminal itself.
    is_aside: bool,
}

/// A timer for a quick solver would only flicker.
const TIMER_AFTER: Duration = Duration::from_millis(400);

/// Plain colours and a visible cursor, which a solver that is stopped cannot see to.
const RESET: &[u8] = b"\x1b[0m\x1b[?25h";

impl<'a> Relay<'a> {
    pub fn new(status: &'a dyn Progress, title: String, audience: Audience) -> Self {
        let mut relay = Self::silent(status, title);
        relay.audience = Some(audience);
        relay
    }

    pub fn silent(status: &'a dyn Progress, title: String) -> Self {
        Self {
            status,
            title,
            audience: None,
            open_lines: Vec::new(),
            styled: None,
            is_drawing: false,
            is_aside: false,
        }
    }

    pub fn is_drawing(&self) -> bool {
        self.is_drawing
    }

    /// Says something of our own, on a line of its own.
    pub fn note(&mut self, text: impl std::fmt::Display) {
        self.status.clear();
        self.tidy();
        term::note(text);
    }

    /// So that what follows is on a line of its own, and looks as it should.
    fn tidy(&mut self) {
        // On one terminal, a single line feed ends both.
        if io::stdout().is_terminal() && io::stderr().is_terminal() {
            self.open_lines.truncate(1);
        }
        if self.is_aside && process::is_line_open() {
            let out = self.is_terminal(Stream::Out);
            self.open_lines.push(if out { Stream::Out } else { Stream::Err });
        }
        let resets = self.styled.take().map(|stream| (stream, RESET));
        let line_ends = self.open_lines.drain(..).map(|stream| (stream, &b"\n"[..]));
        for (stream, bytes) in resets.into_iter().chain(line_ends) {
            let _ = write(stream, bytes);
        }
    }
}

fn write(stream: Stream, bytes: &[u8]) -> io::Result<()> {
    match stream {
        _ if !pass::may_print() => Ok(()),
        Stream::Out => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
        Stream::Err => io::stderr().write_all(bytes),
    }
}

/// Whether `bytes` take the cursor to another line, or clear the screen.
fn moves_cursor(bytes: &[u8]) -> bool {
    bytes.split(|&byte| byte == 0x1b).skip(1).any(|code| match code {
        [b'[', rest @ ..] => rest
            .iter()
            .find(|byte| byte.is_ascii_alphabetic())
            .is_some_and(|last| b"AFHJdfu".contains(last)),
        _ => matches!(code, [b'8' | b'M' | b'c', ..]),
    })
}

impl Observer for Relay<'_> {
    fn output(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        let Some(audience) = self.audience else { return Ok(()) };
        let stream = if audience == Audience::Json { Stream::Err } else { stream };
        self.status.clear();
        self.open_lines.retain(|&open| open != stream);
        self.open_lines.extend((!bytes.ends_with(b"\n")).then_some(stream));
        if bytes.contains(&0x1b) && self.is_terminal(stream) {
            self.styled = Some(stream);
            self.is_drawing |= moves_cursor(bytes);
        }
        write(stream, bytes)
    }

    fn tick(&mut self, elapsed: Duration) {
        // The timer would overwrite a prompt, or the solver's own progress.
        if elapsed > TIMER_AFTER && self.open_lines.is_empty() && !self.is_drawing && !self.is_aside
        {
            let can_be_kept = pass::options().is_some_and(|options| options.can_be_kept);
            let key = if can_be_kept { "; `k` keeps it through saves" } else { "" };
            let (title, seconds) = (&self.title, elapsed.as_secs_f64());
            self.status.say(&format!("{title}: running for {seconds:.1} s{key}"));
        }
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        match (self.audience, stream) {
            (None | Some(Audience::Json), _) => false,
            (Some(audience), Stream::Out) => audience == Audience::Person,
            (Some(_), Stream::Err) => io::stderr().is_terminal(),
        }
    }

    fn step_aside(&mut self) -> bool {
        self.status.clear();
        self.is_aside = true;
        true
    }
}

impl Drop for Relay<'_> {
    fn drop(&mut self) {
        self.tidy();
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_animation_is_told_from_colours_and_progress_lines() {
        for text in ["\x1b[2J", "a\x1b[H", "\x1b[12;1f", "\x1b[31m\x1b[3A", "\x1b8", "\x1bc"] {
            assert!(super::moves_cursor(text.as_bytes()), "{text:?}");
        }
        for text in ["A[H", "\x1b[1;31mHA\x1b[0m", "\r\x1b[2K50%", "\x1b[?25l", "\x1b", "\x1b["] {
            assert!(!super::moves_cursor(text.as_bytes()), "{text:?}");
        }
    }
}
