//! Keeps a flood of output from burying the results in the watch. Output that fits the screen is
//! shown whole. Of more, the terminal gets the first and the last lines. A file gets all of it.

use super::relay::Relay;
use crate::exec::{Observer, Stream};
use crate::frames::Recorder;
use crate::os::path;
use crate::pass::screen::{self, Entry, Output};
use std::fs::{self, File};
use std::io::{self, Write};
use std::time::{Duration, Instant};

const FIRST_ROWS: usize = 12;
const LAST_LINES: usize = 5;

/// Of the last lines, as one of them may be endless.
const LAST_BYTES: usize = 1000;

/// How long what follows the first rows is held, to see whether it becomes a flood.
const PATIENCE: Duration = Duration::from_millis(250);

/// A solver that prints for ever must not fill the disk.
const LARGEST_FILE: usize = 1 << 30;

/// Looking further for a first frame would slow a solver that only logs.
const SEARCHED_FOR_FRAMES: usize = 16 << 20;

const HAS_FRAMES: &str = "the output that is cut has frames; the key f or --frames shows them";

pub struct Flood<'a> {
    relay: Relay<'a>,
    output: Output,
    /// Looks for a frame, until the player is told of one.
    recorder: Option<Recorder>,
    file: Option<File>,
    bytes: usize,
    start: Instant,
    rows: Rows,
    screen_rows: usize,
    /// When the first rows were full.
    held_since: Option<Instant>,
    /// What has not been shown, or in a flood its end.
    held: Vec<u8>,
    is_flood: bool,
}

/// How much of the screen some output has filled.
#[derive(Default)]
struct Rows {
    width: usize,
    full: usize,
    column: usize,
    is_in_escape: bool,
}

impl Rows {
    /// Adds as many of `bytes` as fit into `most` rows, and says how many that is.
    fn fill(&mut self, bytes: &[u8], most: usize) -> usize {
        let fits = |&&byte: &&u8| {
            if self.is_in_escape || byte == 0x1b {
                self.is_in_escape = !byte.is_ascii_alphabetic() && byte != b'\n';
                return true;
            }
            let is_letter = !matches!(byte, b'\n' | b'\r' | 0x80..0xC0);
            if is_letter && self.column == self.width {
                (self.full, self.column) = (self.full + 1, 0);
            }
            if self.full >= most {
                return false;
            }
            self.full += usize::from(byte == b'\n');
            self.column = if byte == b'\n' || byte == b'\r' { 0 } else { self.column };
            self.column += usize::from(is_letter);
            true
        };
        bytes.iter().take_while(fits).count()
    }
}

impl<'a> Flood<'a> {
    pub fn new(relay: Relay<'a>, output: Output) -> Self {
        let (rows, columns) = console::Term::stdout().size();
        Self {
            relay,
            output,
            recorder: Some(Recorder::default()),
            file: None,
            bytes: 0,
            start: Instant::now(),
            rows: Rows { width: columns.into(), ..Rows::default() },
            screen_rows: usize::from(rows).max(FIRST_ROWS + LAST_LINES),
            held_since: None,
            held: Vec::new(),
            is_flood: false,
        }
    }

    fn create_file(&self) -> io::Result<File> {
        let path = &self.output.path;
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        // Never write through a link that has taken the file's place.
        let _ = fs::remove_file(path);
        let file = File::create_new(path)?;
        screen::add(&Entry::Output(self.output.clone()));
        Ok(file)
    }

    /// A disk that takes no more is no reason to end the solver.
    fn keep(&mut self, bytes: &[u8]) {
        if self.bytes == 0 {
            self.file = self.create_file().ok();
        }
        let has_room = self.bytes < LARGEST_FILE;
        self.file.take_if(|file| has_room && file.write_all(bytes).is_err());
        self.bytes += bytes.len();
        if let Some(recorder) = &mut self.recorder
            && !recorder.has_frames()
            && self.bytes < SEARCHED_FOR_FRAMES
        {
            recorder.read(false, bytes);
        }
    }

    fn show_held(&mut self) -> io::Result<()> {
        let held = std::mem::take(&mut self.held);
        if held.is_empty() { Ok(()) } else { self.relay.output(Stream::Out, &held) }
    }

    fn is_overdue(&self) -> bool {
        !self.is_flood && self.held_since.is_some_and(|since| since.elapsed() > PATIENCE)
    }

    fn hide(&mut self) {
        if !std::mem::replace(&mut self.is_flood, true) {
            let name = path::from_here(&self.output.path);
            self.relay.note(format_args!("that is a lot of output, so all of it goes to {name}"));
        }
        if self.recorder.take_if(|recorder| recorder.has_frames()).is_some() {
            self.relay.note(HAS_FRAMES);
        }
        self.held.drain(..self.held.len() - last_lines(&self.held).len());
        // It is never silent, so nobody else would show that it is still running.
        self.relay.tick(self.start.elapsed());
    }
}

fn last_lines(bytes: &[u8]) -> &[u8] {
    let bytes = &bytes[bytes.len().saturating_sub(LAST_BYTES)..];
    let line_ends = memchr::memrchr_iter(b'\n', bytes.strip_suffix(b"\n").unwrap_or(bytes));
    &bytes[line_ends.map(|end| end + 1).nth(LAST_LINES - 1).unwrap_or(0)..]
}

impl Observer for Flood<'_> {
    fn output(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        self.keep(bytes);
        // What goes to a file buries nothing, and neither does an animation, which stays in place.
        if !self.is_terminal(stream) || self.relay.is_drawing() {
            return self.relay.output(stream, bytes);
        }
        let first = if self.held_since.is_some() { 0 } else { self.rows.fill(bytes, FIRST_ROWS) };
        let (shown, rest) = bytes.split_at(first);
        if !shown.is_empty() {
            self.relay.output(stream, shown)?;
        }
        if rest.is_empty() {
            return Ok(());
        }
        self.held.extend(rest);
        self.held_since.get_or_insert_with(Instant::now);
        if self.relay.is_drawing() {
            self.show_held()?;
        } else if self.is_flood || self.rows.fill(rest, self.screen_rows) < rest.len() {
            self.hide();
        } else if self.is_overdue() {
            self.show_held()?;
        }
        Ok(())
    }

    fn tick(&mut self, elapsed: Duration) {
        if self.is_overdue() {
            let _ = self.show_held();
        }
        self.relay.tick(elapsed);
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        self.relay.is_terminal(stream)
    }
}

impl Drop for Flood<'_> {
    fn drop(&mut self) {
        if self.is_flood {
            let recording =
                self.recorder.take().map(|recorder| recorder.finish(String::new(), &[]));
            if recording.is_some_and(|recording| recording.count() > 0) {
                self.relay.note(HAS_FRAMES);
            }
            if self.file.is_none() {
                self.relay.note("the file could not take all of the output");
            } else if self.bytes > LARGEST_FILE {
                self.relay.note("the file has only the first GiB of the output");
            }
            self.held = format!("…\n{}", String::from_utf8_lossy(&self.held)).into();
        }
        let _ = self.show_held();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_and_long_lines_fill_the_screen_but_colours_and_a_progress_line_do_not() {
        let fitting =
            |text: String| Rows { width: 80, ..Rows::default() }.fill(text.as_bytes(), 12);
        assert_eq!(fitting("ab\n".repeat(100)), 3 * 12);
        assert_eq!(fitting("x".repeat(100_000)), 80 * 12);
        assert_eq!(fitting("█".repeat(100_000)), 80 * 12 * "█".len());
        assert_eq!(fitting("\r50%".repeat(10_000)), 40_000);
        let grid = ("\x1b[31m█\x1b[0m".repeat(80) + "\n").repeat(12);
        assert_eq!(fitting(grid.clone() + "x"), grid.len());
    }

    #[test]
    fn the_end_is_whole_lines_and_never_long() {
        assert_eq!(last_lines(b"1\n2\n3\n4\n5\n6\n7\n"), b"3\n4\n5\n6\n7\n");
        assert_eq!(last_lines(b"1\n2"), b"1\n2");
        assert_eq!(last_lines(&[b'x'; 9999]).len(), LAST_BYTES);
    }
}
