//! The workspace in which hosts are built.

mod local;
pub mod manifest;
pub mod profiles;
pub mod program;
mod runtime;
#[path = "../../../host/sources.rs"]
mod sources;

pub use runtime::Runtime;

use crate::digest;
use crate::os::files;
use crate::puzzle::SolverId;
use std::io;
use std::path::PathBuf;
use toml::Table;

/// The host's package, and the start of its runtime's name. No player's package is called that.
pub const PACKAGE: &str = "sleigh-generated-host";

pub struct Workspace {
    pub folder: PathBuf,
    /// Where runtimes are kept, for all packages.
    pub runtimes: PathBuf,
    /// The manifest, without the runtime.
    pub inherited: Table,
    pub users_lock_file: PathBuf,
    /// Changes with the package's own dependencies.
    pub dependencies: String,
}

impl Workspace {
    pub fn manifest(&self) -> PathBuf {
        self.folder.join("Cargo.toml")
    }

    pub fn lock_file(&self) -> PathBuf {
        self.folder.join("Cargo.lock")
    }

    fn runtime_note(&self) -> PathBuf {
        self.folder.join("runtime.json")
    }

    fn source_of(&self, binary: &str) -> PathBuf {
        self.folder.join("src/bin").join(format!("{binary}.rs"))
    }

    /// Starts over from the user's lock file if that, or what it locks, has changed. Gives a digest
    /// of all that.
    pub fn follow_user(&self) -> io::Result<String> {
        let lock_file = files::read_if_present(&self.users_lock_file)?;
        let Self { inherited, dependencies, .. } = self;
        let origin = digest::of(format!(
            "{inherited}{dependencies}{:?}",
            lock_file.as_ref().map(digest::of)
        ));
        let note = self.folder.join("origin");
        if std::fs::read_to_string(&note).is_ok_and(|old| old == origin)
            && self.lock_file().exists()
        {
            return Ok(origin);
        }
        if let Some(lock_file) = lock_file {
            files::refresh(&self.lock_file(), lock_file)?;
        }
        self.set_runtime(None)?;
        // Written last, so that a run that is killed on the way starts over.
        files::refresh(&note, &origin).map(|_| origin)
    }

    /// `None` until a build has shown which `aoc-runner` the user has.
    pub fn runtime(&self) -> Option<Runtime> {
        files::recall(&self.runtime_note())
    }

    pub fn set_runtime(&self, runtime: Option<&Runtime>) -> io::Result<()> {
        files::remember(&self.runtime_note(), &runtime)
    }

    /// Writes what cargo needs to build `binary`. A new one starts with the solvers in `guess`.
    pub fn prepare(&self, binary: &str, guess: &[SolverId]) -> io::Result<()> {
        let runtime = self.runtime();
        let folder = runtime.as_ref().map(|it| self.write_runtime(&it.manifest())).transpose()?;
        files::refresh(&self.manifest(), manifest::host(&self.inherited, folder.as_deref()))?;
        let source = self.source_of(binary);
        let Some(Runtime { macros, .. }) = runtime else {
            return files::refresh(&source, program::PROBE).map(drop);
        };
        let has_table = std::fs::read_to_string(&source).is_ok_and(|it| it.contains("Factory::"));
        if !has_table || macros == program::Macros::Sleigh {
            files::refresh(&source, macros.main(guess))?;
        }
        Ok(())
    }

    /// It is a package of its own, so that an edit recompiles only the table of solvers.
    fn write_runtime(&self, manifest: &str) -> io::Result<PathBuf> {
        let sources = sources::SOURCES.iter().copied().chain([("Cargo.toml", manifest)]);
        let content: String = sources.clone().map(|(_, text)| text).collect();
        let folder = self.runtimes.join(format!("runtime-{}", digest::of(content)));
        for (name, text) in sources {
            files::refresh(&folder.join(name), text)?;
        }
        Ok(folder)
    }

    /// Returns whether `binary` had other solvers, and so must be built again.
    pub fn set_table(&self, binary: &str, solvers: &[SolverId]) -> io::Result<bool> {
        files::refresh(&self.source_of(binary), program::Macros::Published.main(solvers))
    }
}
