//! What a day returns for an input that it cannot solve.

use std::fmt;

/// The result of a generator or a solver. The macros recognise it by its name, and the code that
/// they expand to uses that name with a second parameter.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A fault in the input, and the line that shows it.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Fault>);

/// Behind a pointer, so that a small `Result` fits in registers.
#[derive(Clone, PartialEq, Eq)]
struct Fault {
    line: usize,
    message: Box<str>,
}

impl Error {
    /// A fault on `line`, counted from 1. A fault of the whole input names its last line, and
    /// one that is not in the input has line 0.
    #[cold]
    pub(crate) fn on_line(line: usize, message: &str) -> Self {
        Self(Box::new(Fault { line, message: message.into() }))
    }

    /// The byte at `offset` is not what the format allows there.
    #[cold]
    pub(crate) fn expected(text: &[u8], offset: usize, what: &str) -> Self {
        let (before, after) = text.split_at(offset.min(text.len()));
        let found = match after {
            [] => "the end of the input".to_owned(),
            [b'\n' | b'\r', ..] => "the end of the line".to_owned(),
            _ => {
                let rest = after.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).take(20);
                format!("{:?}", String::from_iter(rest.take_while(|&next| !"\r\n".contains(next))))
            }
        };
        // LF, CRLF and a lone CR each count once.
        let ends_line =
            |&at: &usize| b"\r\n".contains(&text[at]) && !text[at..].starts_with(b"\r\n");
        let line = 1 + (0..before.len()).filter(ends_line).count();
        Self::on_line(line, &format!("expected {what}, found {found}"))
    }

    /// The line of the fault, counted from 1. It is 0 if the fault is not in the input.
    pub fn line(&self) -> usize {
        self.0.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.line {
            0 => f.write_str(&self.0.message),
            line => write!(f, "line {line}: {}", self.0.message),
        }
    }
}

// `unwrap` and cargo-aoc print errors with `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
