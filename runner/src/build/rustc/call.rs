//! One call of rustc, as cargo made it.

use crate::os::path::real;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

#[derive(Clone, Serialize, Deserialize)]
pub struct Call {
    pub program: String,
    pub arguments: Vec<String>,
    pub folder: PathBuf,
    /// The variables to set beyond our own environment.
    pub environment: BTreeMap<String, String>,
}

impl Call {
    /// The call that this process stands in for. `None` if it was started for its own sake, as by a
    /// build script, which inherits the wrapper's environment.
    pub fn intercepted() -> Option<io::Result<Self>> {
        let mut words = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        let program = words.next().filter(|word| names_a_compiler(word))?;
        let call = || {
            let mut arguments: Vec<_> = words.collect();
            // Cargo puts them in a file when they are too long for the system.
            if let [only] = &arguments[..]
                && let Some(file) = only.strip_prefix('@')
            {
                arguments = fs::read_to_string(file)?.lines().map(Into::into).collect();
            }
            Ok(Self {
                program,
                arguments,
                folder: env::current_dir()?,
                environment: BTreeMap::new(),
            })
        };
        Some(call())
    }

    pub fn variable(&self, name: &str) -> Option<String> {
        self.environment.get(name).cloned().or_else(|| env::var(name).ok())
    }

    /// Each value of a flag such as `--extern`.
    pub fn values<'a>(&'a self, flag: &'a str) -> impl Iterator<Item = &'a str> {
        self.arguments.windows(2).filter(move |pair| pair[0] == flag).map(|pair| pair[1].as_str())
    }

    pub fn value<'a>(&'a self, flag: &'a str) -> &'a str {
        self.values(flag).next().unwrap_or_default()
    }

    /// The name that cargo gives this compilation's files.
    pub fn unit(&self) -> String {
        let suffix = self.values("-C").find_map(|it| it.strip_prefix("extra-filename="));
        [self.value("--crate-name"), suffix.unwrap_or_default()].concat()
    }

    /// One of this compilation's files, named by its unit and a suffix such as `.d`.
    pub fn output(&self, suffix: &str) -> PathBuf {
        self.folder.join(self.value("--out-dir")).join(self.unit() + suffix)
    }

    /// The folder of the package, if cargo is compiling one, and no build script is probing.
    pub fn package_root(&self) -> Option<PathBuf> {
        let name = self.variable("CARGO_CRATE_NAME")?;
        (name == self.value("--crate-name")).then_some(self.variable("CARGO_MANIFEST_DIR")?.into())
    }

    /// Which argument is the file `root`.
    pub fn position_of(&self, root: &Path) -> Option<usize> {
        let root = real(root).ok()?;
        let is_it = |word: &String| {
            word.ends_with(".rs") && real(&self.folder.join(word)).is_ok_and(|path| path == root)
        };
        self.arguments.iter().position(is_it)
    }

    /// Long arguments go through a file in `scratch`, as they do with cargo.
    pub fn command(&self, wrapper: Option<&Path>, scratch: &Path) -> io::Result<Command> {
        /// Windows allows 32,767 characters in all, and less through a batch file.
        const LONGEST_LINE: usize = 30_000;
        let mut command = Command::new(wrapper.unwrap_or(self.program.as_ref()));
        command.args(wrapper.map(|_| &self.program));
        command.current_dir(&self.folder).envs(&self.environment);
        if self.arguments.iter().map(|word| word.len() + 3).sum::<usize>() < LONGEST_LINE {
            command.args(&self.arguments);
        } else {
            let (_, file) = tempfile::NamedTempFile::new_in(scratch)?.keep()?;
            fs::write(&file, self.arguments.join("\n"))?;
            command.arg(format!("@{}", file.display()));
        }
        Ok(command)
    }
}

/// None of our own first arguments is a path or has such a name.
fn names_a_compiler(word: &str) -> bool {
    let is_path = word.contains(std::path::is_separator);
    !word.starts_with('-') && (is_path || word.contains("rustc") || word.contains("clippy"))
}
