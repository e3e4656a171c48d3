//! Reads an input and repairs its encoding. A file that is not a puzzle input is refused.

use super::backup;
use super::private::Private;
use super::root::Root;
use crate::digest;
use crate::failure::{Exit, Failure, OnFile, Result};
use crate::os::files;
use crate::os::path::real;
use crate::puzzle::Day;
use crate::text;
use crate::text::non_input::NonInput;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

const MOST_BYTES: u64 = 1 << 30;

/// An input that is ready for solvers. Its text is not held: it can be huge.
#[derive(Clone, Debug)]
pub struct Input {
    /// What users are shown.
    pub name: String,
    /// The file that the host reads. A repaired copy lasts only for this run.
    pub path: PathBuf,
    /// Names its content in stored answers and baselines.
    pub key: String,
    pub repairs: Vec<&'static str>,
}

/// What a file turned out to hold.
pub enum Found {
    Input(Input),
    NonInput(NonInput),
}

#[derive(Clone, Copy)]
pub struct InputReader<'a> {
    /// No repairs.
    raw: bool,
    accepts_any_text: bool,
    scratch: &'a Path,
}

impl<'a> InputReader<'a> {
    pub fn new(raw: bool, scratch: &'a Path) -> Self {
        Self { raw, accepts_any_text: false, scratch }
    }

    /// The file that the user named, or standard input for `-`.
    pub fn given(mut self, path: &Path, name: &str) -> Result<Input> {
        self.accepts_any_text = self.raw;
        let found = if name == "-" {
            self.read(std::io::stdin().lock(), 0, None, name)?
        } else {
            self.file(path, name)?
        };
        match found {
            Found::Input(input) => Ok(input),
            Found::NonInput(kind) => Err(refusal(
                name,
                kind,
                "pass the puzzle input, or add --raw to run on it as it is",
            )),
        }
    }

    fn file(self, path: &Path, name: &str) -> Result<Found> {
        let file = File::open(path).on_file(Exit::Input, "read", path)?;
        let metadata = file.metadata().on_file(Exit::Input, "read", path)?;
        // A pipe can be read only once, and the host runs in another folder.
        let for_host = real(path).ok().filter(|_| metadata.is_file());
        self.read(file, metadata.len(), for_host, name)
    }

    fn read(
        self,
        source: impl Read,
        size: u64,
        for_host: Option<PathBuf>,
        name: &str,
    ) -> Result<Found> {
        let mut bytes = Vec::new();
        if size <= MOST_BYTES {
            bytes.reserve_exact(size as usize);
            source.take(MOST_BYTES + 1).read_to_end(&mut bytes).on_file(
                Exit::Input,
                "read",
                name.as_ref(),
            )?;
        }
        if size.max(bytes.len() as u64) > MOST_BYTES {
            let message = format!("{} is larger than the limit of 1 GiB", display_name(name));
            return Err(Exit::Input.because(message, "pass a smaller input, or a stream that ends"));
        }
        let decoded = match self.raw {
            true => text::utf8(bytes).map(|text| text::Repaired { text, repairs: Vec::new() }),
            false => text::repair(bytes),
        };
        let text::Repaired { text, repairs } = match decoded {
            Ok(repaired) => repaired,
            Err(bad) => {
                let kind = NonInput::detect(&bad.bytes).filter(|_| !self.raw);
                return kind.map(Found::NonInput).ok_or_else(|| not_text(name, bad.line));
            }
        };
        if let Some(kind) = NonInput::detect(text.as_bytes()).filter(|_| !self.accepts_any_text) {
            return Ok(Found::NonInput(kind));
        }

        let key = key_of(&text);
        let original = for_host.filter(|_| repairs.is_empty());
        let is_copy = original.is_none();
        let path = original.unwrap_or_else(|| self.scratch.join(format!("input-{key}.txt")));
        if is_copy {
            std::fs::write(&path, text).on_file(Exit::Input, "write", &path)?;
        }
        Ok(Found::Input(Input { name: name.to_owned(), path, key, repairs }))
    }
}

/// Solvers never see the last line feeds, so those do not make it another input.
pub fn key_of(repaired: &str) -> String {
    digest::of(repaired.trim_end_matches('\n'))
}

fn display_name(name: &str) -> &str {
    if name == "-" { "standard input" } else { name }
}

fn not_text(name: &str, line: usize) -> Failure {
    let message = format!(
        "{} is not UTF-8 text at line {line}: it is encrypted, binary or in another encoding",
        display_name(name)
    );
    Exit::Input.because(message, "decrypt it, or save it as UTF-8")
}

/// The failure for a file that is no input. `remedy` is for one that is not encrypted or the like.
pub fn refusal(name: &str, kind: NonInput, remedy: &str) -> Failure {
    let hint = match kind {
        NonInput::Encrypted => "decrypt it first, for instance with `git-crypt unlock`",
        NonInput::LfsPointer => "fetch its content with `git lfs pull`",
        NonInput::Binary => "decrypt it, or save it as UTF-8",
        _ => remedy,
    };
    Exit::Input.because(
        format!("{} is not a puzzle input: it is {}", display_name(name), kind.describe()),
        hint,
    )
}

/// The real inputs of one year.
#[derive(Clone)]
pub struct Inputs {
    root: Root,
    folder: PathBuf,
    own_place: OwnPlace,
}

/// Where the project itself keeps a day's input, if it has such a place.
type OwnPlace = std::sync::Arc<dyn Fn(Day) -> Option<PathBuf> + Send + Sync>;

impl Inputs {
    pub(super) fn new(root: &Root, folder: &Path) -> Self {
        Self {
            root: root.clone(),
            folder: folder.to_owned(),
            own_place: std::sync::Arc::new(|_| None),
        }
    }

    pub fn place_by(&mut self, own_place: OwnPlace) {
        self.own_place = own_place;
    }

    pub fn path(&self, day: Day) -> PathBuf {
        (self.own_place)(day).unwrap_or_else(|| self.folder.join(format!("day{day}.txt")))
    }

    /// What users are shown.
    pub fn name(&self, day: Day) -> String {
        self.root.name_of(&self.path(day))
    }

    /// What the cache holds for `day`.
    pub fn cached(&self, day: Day, reader: InputReader) -> Result<Option<Found>> {
        let path = self.path(day);
        self.root.require_reachable(&path)?;
        let exists = path.try_exists().on_file(Exit::Input, "read", &path)?;
        let found = exists.then(|| reader.file(&path, &self.root.name_of(&path))).transpose()?;
        // Scaffolds leave an empty file where the input is to go.
        let is_placeholder = |found: &Found| {
            matches!(found, Found::NonInput(NonInput::Empty)) && (self.own_place)(day).is_some()
        };
        Ok(found.filter(|found| !is_placeholder(found)))
    }

    /// Keeps others from downloading the same input meanwhile.
    pub fn lock(&self, day: Day) -> Result<files::Lock> {
        let path = self.path(day);
        files::lock_for(&path).on_file(Exit::Input, "lock", &path)
    }

    /// Caches a download in the place of `old`, which is what a failed one has left. Returns the
    /// copy of any other file that was there.
    pub fn save(&self, day: Day, content: &[u8], old: Option<NonInput>) -> Result<Option<PathBuf>> {
        let path = self.path(day);
        if old == Some(NonInput::HtmlPage) {
            let page = std::fs::read(&path).on_file(Exit::Input, "read", &path)?;
            Private::Puzzle.write(&path.with_extension("rejected.html"), page)?;
        }
        let copy = if old.is_none() { backup::before_writing(&path, content)? } else { None };
        Private::Input.write(&path, content).map(|()| copy)
    }
}
