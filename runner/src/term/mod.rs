//! Everything is printed through this module. Results go to standard output, and all else to standard error.

pub mod json;
pub mod keyboard;
mod listener;
pub mod markdown;
pub mod progress;
pub mod run;
pub mod table;
mod terminal;
pub mod units;

pub use listener::{Listener, Progress};
pub use terminal::Terminal;

use crate::failure::{Exit, Failure, OnFile, Result};
use crate::pass;
use anstyle::{AnsiColor, Style};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default().bold();
pub const ASIDE: Style = AnsiColor::Cyan.on_default().bold();

/// Who reads standard output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Person,
    /// Expects cargo-aoc's format.
    Pipe,
    Json,
}

impl Audience {
    pub fn detect(json: bool) -> Self {
        match (json, io::stdout().is_terminal()) {
            (true, _) => Self::Json,
            (false, true) => Self::Person,
            (false, false) => Self::Pipe,
        }
    }
}

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// The first error in writing results, other than that of a reader who has left.
static LOST_OUTPUT: Mutex<Option<io::Error>> = Mutex::new(None);

fn write_results(mut stream: impl Write, text: &str) {
    if pass::may_print()
        && let Err(error) = stream.write_all(text.as_bytes()).and_then(|()| stream.flush())
        && error.kind() != io::ErrorKind::BrokenPipe
        && let Ok(mut lost) = LOST_OUTPUT.lock()
    {
        lost.get_or_insert(error);
    }
}

/// Fails if results could not be written, as to a full disk.
pub fn finish() -> Result<()> {
    let lost = LOST_OUTPUT.lock().ok().and_then(|mut lost| lost.take());
    lost.map_or(Ok(()), Err).on_file(Exit::Input, "write to", "standard output".as_ref())
}

/// Prints a result. Its colours are dropped where they are not wanted.
pub fn line(text: impl Display) {
    write_results(anstream::stdout(), &format!("{text}\n"));
}

/// Prints a result byte for byte.
pub fn verbatim(text: &str) {
    write_results(io::stdout(), text);
}

/// Prints to standard error. If that fails there is nowhere left to say so.
pub fn aside(text: impl Display) {
    if pass::may_print() {
        let _ = anstream::stderr().write_all(text.to_string().as_bytes());
    }
}

pub fn note(text: impl Display) {
    aside(format_args!("{} {text}\n", paint(ASIDE, "note:")));
}

pub fn warn(text: impl Display) {
    aside(format_args!("{} {text}\n", paint(NOTABLE, "warning:")));
}

/// Asks for a yes or a no. Without a terminal to ask on, it is a no.
pub fn agrees(question: &str) -> bool {
    if !(io::stdin().is_terminal() && io::stderr().is_terminal()) {
        return false;
    }
    let prompt = format!("{} [y/N] ", paint(BOLD, question));
    if keyboard::is_listening() {
        return matches!(keyboard::reply(&(prompt + "\n")), Some('y' | 'Y'));
    }
    aside(prompt);
    let mut reply = String::new();
    io::stdin().read_line(&mut reply).is_ok()
        && ["y", "yes"].contains(&reply.trim().to_lowercase().as_str())
}

/// Asks for one of up to nine `options`, by its number.
pub fn picks(question: &str, options: &[String]) -> Option<usize> {
    if !(io::stdin().is_terminal() && io::stderr().is_terminal()) {
        return None;
    }
    aside(format_args!("{}\n", paint(BOLD, question)));
    for (number, option) in (1..=9).zip(options) {
        aside(format_args!("  {}  {}\n", paint(BOLD, number), crate::text::one_line(option)));
    }
    let number = keyboard::reply("Press its number, or Esc for none.\n")?.to_digit(10)? as usize;
    number.checked_sub(1).filter(|&index| index < options.len())
}

/// Says what was done, as cargo does: `Created src/day2.rs`.
pub fn did(verb: &str, object: impl Display) {
    aside(format_args!("{} {object}\n", paint(GOOD, format_args!("{verb:>10}"))));
}

/// Shows a failure, and hands back its exit code.
pub fn failure(failure: &Failure) -> Exit {
    let Failure { exit, message, hint, details, .. } = failure;
    aside(format_args!(
        "{details}{} {message}\n {} {hint}\n",
        paint(BAD, "error:"),
        paint(ASIDE, "hint:")
    ));
    *exit
}

/// Asks for a secret without showing what is typed.
pub fn ask_hidden(question: &str) -> io::Result<String> {
    rpassword::prompt_password(question)
}

/// What fits on a line of the terminal beside `taken` columns.
pub fn shortened(text: &str, taken: usize) -> String {
    let width =
        console::Term::stdout().size_checked().map_or(100, |(_, columns)| usize::from(columns));
    console::truncate_str(text, width.saturating_sub(taken).max(20), "…").into_owned()
}
