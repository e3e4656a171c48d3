//! The workspace in which hosts are built.

use super::runtime::Runtime;
use super::{manifest, profiles, program, sources};
use crate::build::request::UserPackage;
use crate::digest;
use crate::failure::{Result, join};
use crate::os::files;
use crate::os::path::shown;
use crate::puzzle::{Day, SolverId, Year};
use std::path::PathBuf;
use std::{fs, io};
use toml::{Table, Value};

const LOCK_FILE_SETTING: [&str; 2] = ["resolver", "lockfile-path"];

pub struct Workspace {
    folder: PathBuf,
    /// Where runtimes are kept, for all packages.
    runtimes: PathBuf,
    /// The manifest, without the runtime.
    pub inherited: Table,
    users_lock_file: PathBuf,
    /// Changes with the package's own dependencies.
    dependencies: String,
}

impl Workspace {
    pub fn new(user: &UserPackage) -> Result<Self> {
        let moved = user.config.path(&LOCK_FILE_SETTING).filter(|path| path.exists());
        let features = digest::of(join(&user.features, " "));
        Ok(Self {
            folder: user.folders.home.join(format!("hosts-{features}")),
            runtimes: user.folders.sleigh.clone(),
            inherited: manifest::inherited(user)?,
            users_lock_file: moved
                .unwrap_or(user.metadata.workspace_root.join("Cargo.lock").into()),
            dependencies: format!("{:?}", user.package.dependencies),
        })
    }

    /// The `--config` values for one build, narrowed to `day` or whole.
    pub fn settings(&self, user: &UserPackage, day: Option<Day>) -> Vec<String> {
        // Cargo stays in our folders where the user has moved its own.
        let own = [
            (LOCK_FILE_SETTING, self.lock_file()),
            (["build", "build-dir"], user.folders.artifacts()),
        ];
        let moved = own.into_iter().filter(|(keys, _)| user.config.path(keys).is_some());
        let moved =
            moved.map(|(keys, to)| format!("{}={}", keys.join("."), Value::from(shown(&to))));
        profiles::settings(user, &self.inherited, day).into_iter().chain(moved).collect()
    }

    pub fn manifest(&self) -> PathBuf {
        self.folder.join("Cargo.toml")
    }

    fn lock_file(&self) -> PathBuf {
        self.folder.join("Cargo.lock")
    }

    fn runtime_note(&self) -> PathBuf {
        self.folder.join("runtime.json")
    }

    fn source_of(&self, binary: &str) -> PathBuf {
        self.folder.join("src/bin").join(format!("{binary}.rs"))
    }

    /// Starts over from the user's lock file if that, or what it locks, has changed, or if ours is
    /// damaged. Gives a digest of what it follows.
    pub fn follow_user(&self) -> io::Result<String> {
        let lock_file = files::read_if_present(&self.users_lock_file)?;
        let Self { inherited, dependencies, .. } = self;
        let origin = digest::of(format!(
            "{inherited}{dependencies}{:?}",
            lock_file.as_ref().map(digest::of)
        ));
        let note = self.folder.join("origin");
        let own = fs::read_to_string(self.lock_file()).ok().and_then(|it| it.parse::<Table>().ok());
        let is_sound = own.is_some_and(|own| own.contains_key("package"));
        if is_sound && fs::read_to_string(&note).is_ok_and(|old| old == origin) {
            return Ok(origin);
        }
        match lock_file {
            Some(lock_file) => drop(files::refresh(&self.lock_file(), lock_file)?),
            None if !is_sound && self.lock_file().exists() => fs::remove_file(self.lock_file())?,
            None => {}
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
    pub fn prepare(
        &self,
        binary: &str,
        guess: &[SolverId],
        other_year: Option<Year>,
    ) -> io::Result<()> {
        let runtime = self.runtime();
        let folder = runtime.as_ref().map(|it| self.write_runtime(&it.manifest())).transpose()?;
        files::refresh(&self.manifest(), manifest::host(&self.inherited, folder.as_deref()))?;
        let source = self.source_of(binary);
        let Some(Runtime { macros, .. }) = runtime else {
            return files::refresh(&source, program::PROBE).map(drop);
        };
        let has_table = fs::read_to_string(&source).is_ok_and(|it| it.contains("Factory::"));
        if !has_table || macros == program::Macros::Sleigh {
            files::refresh(&source, macros.main(guess, other_year))?;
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
        files::refresh(&self.source_of(binary), program::Macros::Published.main(solvers, None))
    }
}
