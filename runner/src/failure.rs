//! An expected failure: what went wrong, what to do next, and the exit code.

use std::fmt::Display;
use std::path::{MAIN_SEPARATOR, Path};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// The exit codes. Scripts rely on them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Done = 0,
    /// A solver failed, variants disagree, or an answer is wrong.
    Answer = 1,
    /// Wrong usage, or no such day, part or solver.
    Usage = 2,
    /// No project, or it does not build.
    Project = 3,
    /// Trouble with an input, the token or the website.
    Input = 4,
    /// An answer was not judged.
    NotJudged = 5,
}

impl Exit {
    /// A failure with this code. `hint` is the user's next step.
    pub fn because(self, message: impl Into<String>, hint: impl Into<String>) -> Failure {
        let (message, hint) = (message.into(), hint.into());
        Failure { exit: self, kind: Kind::Other, message, hint, details: String::new() }
    }

    /// The code for a command that met both: the lower one, so that a wrong answer is never hidden.
    pub fn and(self, other: Self) -> Self {
        [self, other].into_iter().filter(|&exit| exit != Self::Done).min().unwrap_or_default()
    }
}

/// What callers tell failures apart by. A message is only for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Nothing of the player's own can be fetched: there is no token, or we are offline.
    NoAccess,
    /// The key to the sealed files is missing, wrong or cannot be stored.
    NoKey,
    /// A player's own functions cannot be called as we tried to. Each row of the details has a
    /// line that we added, a tab, and the compiler's message about it.
    Misfit,
    /// A day's own program would not read another input than its own.
    FixedInput,
    Other,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub exit: Exit,
    pub kind: Kind,
    pub message: String,
    pub hint: String,
    /// Cargo's own words, shown above the message.
    pub details: String,
}

impl Failure {
    pub fn of_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    pub fn with_details(self, details: impl Into<String>) -> Self {
        Self { details: details.into(), ..self }
    }
}

/// Turns an I/O error into a failure that names the file.
pub trait OnFile<T> {
    /// `verb` completes "could not … the file".
    fn on_file(self, exit: Exit, verb: &str, path: &Path) -> Result<T>;
}

impl<T> OnFile<T> for std::io::Result<T> {
    fn on_file(self, exit: Exit, verb: &str, path: &Path) -> Result<T> {
        use std::io::ErrorKind::*;
        self.map_err(|error| {
            let hint = match error.kind() {
                StorageFull | QuotaExceeded => "free some disk space and try again",
                NotFound => "check the path, which is relative to the current folder",
                IsADirectory => "a file is needed here, not a folder",
                _ => "check that path and its permissions, and try again",
            };
            exit.because(
                format!(
                    "could not {verb} {}: {error}",
                    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
                ),
                hint,
            )
        })
    }
}

/// An error followed by its causes.
pub fn with_causes(error: &dyn std::error::Error) -> String {
    let chain = std::iter::successors(Some(error), |error| error.source());
    let mut causes: Vec<_> = chain.map(ToString::to_string).collect();
    causes.dedup();
    causes.join(": ")
}

/// Lists things in a message.
pub fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
