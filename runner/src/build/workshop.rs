//! The generated files under the target directory.
//!
//! ```text
//! sleigh/target/                      cargo's artifacts for every host
//! sleigh/runtime-HASH/                the host's own code, for one version of aoc-runner
//! sleigh/PACKAGE-HASH/host-HASH/      a workspace for one set of features, a binary for each build
//! sleigh/PACKAGE-HASH/dayN/           the mirror that day's narrow build compiles
//! sleigh/PACKAGE-HASH/units/          rustc's working directories, with the lists of solvers
//! ```

use super::manifest;
use crate::os::files;
use crate::puzzle::SolverId;
use crate::puzzle::digest;
use std::io;
use std::path::PathBuf;
use toml::Table;

/// Builds the user's library before we know its solvers, or its `aoc-runner`.
const PROBE: &str = "fn main() {}\n";

/// The host's workspace.
pub struct Workshop {
    /// Shared by all packages.
    pub shared: PathBuf,
    pub folder: PathBuf,
    /// The manifest, without the runtime.
    pub inherited: Table,
    pub users_lock_file: PathBuf,
    /// Changes with the package's own dependencies.
    pub dependencies: String,
}

impl Workshop {
    pub fn manifest(&self) -> PathBuf {
        self.folder.join("Cargo.toml")
    }

    fn runtime_note(&self) -> PathBuf {
        self.folder.join("runtime.toml")
    }

    fn source_of(&self, binary: &str) -> PathBuf {
        self.folder.join("src/bin").join(format!("{binary}.rs"))
    }

    /// Starts over from the user's lock file if that, or what it locks, has changed.
    pub fn follow_user(&self) -> io::Result<()> {
        let lock_file = files::read_if_present(&self.users_lock_file)?;
        let origin = digest::of(format!(
            "{}{}{:?}",
            self.inherited,
            self.dependencies,
            lock_file.as_ref().map(digest::of)
        ));
        let (origin_note, copy) = (self.folder.join("origin"), self.folder.join("Cargo.lock"));
        if std::fs::read_to_string(&origin_note).is_ok_and(|old| old == origin) && copy.exists() {
            return Ok(());
        }
        if let Some(lock_file) = lock_file {
            files::refresh(&copy, lock_file)?;
        }
        self.forget_runtime()?;
        // Written last, so that a run that is killed on the way starts over.
        files::refresh(&origin_note, origin).map(drop)
    }

    /// The runtime's manifest, once a build has shown which `aoc-runner` the user has.
    pub fn runtime(&self) -> Option<String> {
        std::fs::read_to_string(self.runtime_note()).ok().filter(|manifest| !manifest.is_empty())
    }

    pub fn learn_runtime(&self, manifest: &str) -> io::Result<()> {
        files::refresh(&self.runtime_note(), manifest).map(drop)
    }

    pub fn forget_runtime(&self) -> io::Result<()> {
        self.learn_runtime("")
    }

    /// Writes what cargo needs to build `binary`. A new one starts with the solvers in `guess`.
    pub fn prepare(&self, binary: &str, guess: &[SolverId]) -> io::Result<()> {
        let runtime = self.runtime().map(|manifest| self.write_runtime(&manifest)).transpose()?;
        files::refresh(&self.manifest(), manifest::host(&self.inherited, runtime.as_deref()))?;
        if runtime.is_none() {
            files::refresh(&self.source_of(binary), PROBE)?;
        } else if !self.source_of(binary).exists() {
            self.set_solvers(binary, guess)?;
        }
        Ok(())
    }

    /// It is a package of its own, so that an edit recompiles only the table of solvers.
    fn write_runtime(&self, manifest: &str) -> io::Result<PathBuf> {
        let files = super::sources::SOURCES.iter().copied().chain([("Cargo.toml", manifest)]);
        let content: String = files.clone().map(|(_, text)| text).collect();
        let folder = self.shared.join(format!("runtime-{}", digest::of(content)));
        for (name, text) in files {
            files::refresh(&folder.join(name), text)?;
        }
        Ok(folder)
    }

    /// Returns whether `binary` had other solvers, and so must be built again.
    pub fn set_solvers(&self, binary: &str, solvers: &[SolverId]) -> io::Result<bool> {
        let mut symbols: Vec<_> = solvers.iter().map(SolverId::symbol).collect();
        symbols.retain(|symbol| symbol.chars().all(|c| c == '_' || c.is_alphanumeric()));
        symbols.sort();
        let rows =
            symbols.iter().map(|symbol| format!("        ({symbol:?}, &(Factory::{symbol} as ::aoc_host_runtime::solver::Generate)),\n"));
        let source = format!(
            "#![allow(warnings)]\nuse ::solutions::*;\n\n\
             fn main() {{\n    ::aoc_host_runtime::main(&[\n{}    ]);\n}}\n",
            rows.collect::<String>()
        );
        files::refresh(&self.source_of(binary), source)
    }
}
