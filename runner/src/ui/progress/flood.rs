//! Keeps a flood of output from burying the results in the watch. The terminal gets its first and
//! its last lines, and a file gets all of it.

use super::relay::Relay;
use crate::exec::{Observer, Stream};
use crate::os::path;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

const FIRST_ROWS: usize = 12;
const LAST_LINES: usize = 5;

/// So many bytes count as a row, or one endless line would never be a flood.
const ROW_BYTES: usize = 200;

/// A solver that prints for ever must not fill the disk.
const LARGEST_FILE: usize = 1 << 30;

pub struct Flood<'a> {
    relay: Relay<'a>,
    path: PathBuf,
    start: Instant,
    rows: Rows,
    /// All of the output until it is a flood, and from then on the end of what was not shown.
    kept: Vec<u8>,
    /// There is one once it is a flood.
    file: Option<File>,
    bytes: usize,
    /// Whether `kept` has all that was not shown.
    is_rest_whole: bool,
}

/// How much of the screen some output has filled.
#[derive(Default)]
struct Rows {
    full: usize,
    column: usize,
}

impl Rows {
    /// Adds as many of `bytes` as fit into the first rows, and says how many that is.
    fn fill(&mut self, bytes: &[u8]) -> usize {
        let fits = |byte: &&u8| {
            let is_inside_letter = **byte & 0xC0 == 0x80;
            let has_room = self.full < FIRST_ROWS || is_inside_letter;
            self.column = if matches!(byte, b'\n' | b'\r') { 0 } else { self.column + 1 };
            if **byte == b'\n' || self.column == ROW_BYTES {
                (self.full, self.column) = (self.full + 1, 0);
            }
            has_room
        };
        bytes.iter().take_while(fits).count()
    }
}

impl<'a> Flood<'a> {
    pub fn new(relay: Relay<'a>, path: PathBuf) -> Self {
        let (start, rows, kept) = (Instant::now(), Rows::default(), Vec::new());
        Self { relay, path, start, rows, kept, file: None, bytes: 0, is_rest_whole: true }
    }

    /// Starts the file with what was shown.
    fn overflow(&mut self) -> io::Result<File> {
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        // Never write through a link that has taken the file's place.
        let _ = fs::remove_file(&self.path);
        let mut file = File::create_new(&self.path)?;
        file.write_all(&std::mem::take(&mut self.kept))?;
        let name = path::from_here(&self.path);
        self.relay.note(format_args!("that is a lot of output, so all of it goes to {name}"));
        Ok(file)
    }

    fn hide(&mut self, bytes: &[u8]) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                let file = self.overflow()?;
                self.file.insert(file)
            }
        };
        if self.bytes < LARGEST_FILE {
            file.write_all(bytes)?;
        }
        self.bytes += bytes.len();
        self.kept.extend(bytes);
        let cut = self.kept.len() - last_lines(&self.kept).len();
        self.kept.drain(..cut);
        self.is_rest_whole &= cut == 0;
        // It is never silent, so nobody else would show that it is still running.
        self.relay.tick(self.start.elapsed());
        Ok(())
    }
}

fn last_lines(bytes: &[u8]) -> &[u8] {
    let bytes = &bytes[bytes.len().saturating_sub(LAST_LINES * ROW_BYTES)..];
    let line_ends = memchr::memrchr_iter(b'\n', bytes.strip_suffix(b"\n").unwrap_or(bytes));
    &bytes[line_ends.map(|end| end + 1).nth(LAST_LINES - 1).unwrap_or(0)..]
}

impl Observer for Flood<'_> {
    fn output(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        // What goes to a file buries nothing, and neither does an animation, which stays in place.
        if !self.is_terminal(stream) || self.relay.is_drawing() {
            return self.relay.output(stream, bytes);
        }
        let fitting = if self.file.is_some() { 0 } else { self.rows.fill(bytes) };
        let (shown, rest) = bytes.split_at(fitting);
        if !shown.is_empty() {
            self.relay.output(stream, shown)?;
            // A line that is written over and over stays in place too.
            if self.kept.len() < 1 << 20 {
                self.kept.extend(shown);
            }
        }
        match rest {
            [] => Ok(()),
            _ if self.relay.is_drawing() => self.relay.output(stream, rest),
            _ => self.hide(rest),
        }
    }

    fn tick(&mut self, elapsed: Duration) {
        self.relay.tick(elapsed);
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        self.relay.is_terminal(stream)
    }

    fn step_aside(&mut self) -> bool {
        false
    }
}

impl Drop for Flood<'_> {
    fn drop(&mut self) {
        if self.file.is_none() {
            return;
        }
        if self.bytes > LARGEST_FILE {
            self.relay.note("the file has only the first GiB of the output");
        }
        let gap: &[u8] = if self.is_rest_whole { b"" } else { "…\n".as_bytes() };
        let rest = String::from_utf8_lossy(&[gap, &self.kept].concat()).into_owned();
        let _ = self.relay.output(Stream::Out, rest.as_bytes());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_and_long_lines_fill_the_screen_but_a_progress_line_does_not() {
        let fitting = |text: String| Rows::default().fill(text.as_bytes());
        assert_eq!(fitting("ab\n".repeat(100)), 3 * FIRST_ROWS);
        assert_eq!(fitting("x".repeat(100_000)), ROW_BYTES * FIRST_ROWS);
        assert_eq!(fitting("█".repeat(100_000)) % "█".len(), 0);
        assert_eq!(fitting("\r50%".repeat(10_000)), 40_000);
    }

    #[test]
    fn the_end_is_whole_lines_and_never_long() {
        assert_eq!(last_lines(b"1\n2\n3\n4\n5\n6\n7\n"), b"3\n4\n5\n6\n7\n");
        assert_eq!(last_lines(b"1\n2"), b"1\n2");
        assert_eq!(last_lines(&[b'x'; 9999]).len(), LAST_LINES * ROW_BYTES);
    }
}
