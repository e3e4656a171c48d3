//! Builds the host: a generated program that links the user's library and runs any of its solvers.
//!
//! `narrow` decides which builds to make, and `compile` makes one: it writes the `host`'s workspace,
//! calls `cargo`, which calls `rustc` through us, and holds the result to its `freshness` records.

mod cargo;
mod compile;
mod config;
mod diagnostics;
mod environment;
mod folders;
mod freshness;
mod hints;
mod host;
mod invoke;
mod narrow;
mod options;
mod replay;
mod rustc;
mod toolchain;
mod waiting;

pub use folders::{claim_target_folder, files_read, home_folder, sleigh_folder};
pub use options::Options;
pub use rustc::intercept;

use crate::digest;
use crate::failure::{Exit, Failure, OnFile, Result, join};
use crate::os::files;
use crate::os::path::shown;
use crate::puzzle::{Day, SolverId, Year};
use crate::source::Outline;
use cargo_metadata::{Metadata, Package};
use config::Config;
use folders::Folders;
use narrow::Attempt;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use toolchain::Toolchain;

/// A host that is built.
#[derive(Clone)]
pub struct Host {
    /// This run's own copy.
    pub executable: PathBuf,
    /// Where cargo keeps it.
    pub lasting_path: PathBuf,
    pub year: Year,
    pub solvers: Vec<SolverId>,
    /// The compiler's warnings, if the library was compiled just now.
    pub warnings: Option<String>,
}

impl Host {
    pub fn days(&self) -> BTreeSet<Day> {
        self.solvers.iter().map(|solver| solver.day).collect()
    }

    fn was_compiled(&self) -> bool {
        self.warnings.is_some()
    }
}

/// The hosts for a whole year.
pub struct Hosts {
    pub year: Year,
    /// As for one [`Host`].
    pub warnings: Option<String>,
    /// Each day's host, or why it has none.
    pub by_day: BTreeMap<Day, Result<Host>>,
    /// Why the crate as a whole does not build.
    pub trouble: Option<Failure>,
}

/// What happens during a build.
pub enum Event<'a> {
    /// A line of cargo's progress.
    Status(&'a str),
    /// Something that the player should know.
    Note(&'a str),
}

pub type OnEvent<'a> = &'a (dyn Fn(Event) + Sync);

/// What to build.
pub struct Request<'a> {
    pub metadata: &'a Metadata,
    pub package: &'a Package,
    pub outline: &'a Outline,
    pub options: Options,
    /// A folder that lasts as long as the hosts are used.
    pub scratch: &'a Path,
}

pub struct Builder<'a> {
    metadata: &'a Metadata,
    package: &'a Package,
    outline: &'a Outline,
    options: Options,
    scratch: &'a Path,
    package_root: &'a Path,
    features: BTreeSet<String>,
    config: Config,
    folders: Folders,
    workspace: host::Workspace,
    toolchain: Cell<Toolchain>,
    /// A digest of the manifest and lock file that the workspace follows.
    origin: RefCell<String>,
    /// Where the hosts' shared libraries are.
    library_folders: RefCell<Vec<PathBuf>>,
}

/// The workspace around `manifest`. This resolves nothing, so it writes no lock file.
pub fn metadata(manifest: &Path) -> Result<Metadata> {
    replay::metadata(manifest, || {
        cargo::metadata(manifest, Toolchain::Callers).or_else(|failure| {
            let pin = manifest.parent().and_then(toolchain::unheeded_pin);
            pin.and_then(|_| cargo::metadata(manifest, Toolchain::Pinned).ok()).ok_or(failure)
        })
    })
}

impl<'a> Builder<'a> {
    pub fn new(request: Request<'a>) -> Result<Self> {
        let Request { metadata, package, outline, options, scratch } = request;
        let workspace_root = metadata.workspace_root.as_std_path();
        let package_root = package.manifest_path.as_std_path().parent().unwrap_or(workspace_root);
        let features = options.features_of(package)?;
        let (config, folders) = (Config::of(package_root), Folders::of(metadata, package));
        let moved_lock_file = config.path(&LOCK_FILE_SETTING).filter(|path| path.exists());
        let workspace = host::Workspace {
            folder: folders.home.join(format!("hosts-{}", digest::of(join(&features, " ")))),
            runtimes: folders.sleigh.clone(),
            inherited: host::manifest::inherited(metadata, package, &features, &config)?,
            users_lock_file: moved_lock_file.unwrap_or_else(|| workspace_root.join("Cargo.lock")),
            dependencies: format!("{:?}", package.dependencies),
        };
        Ok(Self {
            metadata,
            package,
            outline,
            options,
            scratch,
            package_root,
            features,
            config,
            folders,
            workspace,
            toolchain: Cell::new(Toolchain::Callers),
            origin: RefCell::default(),
            library_folders: RefCell::default(),
        })
    }

    /// A host that has every solver of `day`, or of the last day.
    pub fn for_day(&self, day: Option<Day>, on_event: OnEvent) -> Result<Host> {
        self.attempt(on_event, |attempt| attempt.day(day))
    }

    /// Hosts for all days. If the crate does not build, the days that build alone still get one.
    pub fn for_all_days(&self, on_event: OnEvent) -> Result<Hosts> {
        self.attempt(on_event, |attempt| attempt.all_days())
    }

    fn attempt<T>(
        &self,
        on_event: OnEvent,
        decide: impl Fn(&mut Attempt) -> Result<T>,
    ) -> Result<T> {
        // One for all packages, since they share path dependencies and their records.
        let path = self.folders.sleigh.join("build.lock");
        let _lock = match self.on_disk(files::try_lock(&path))? {
            Some(lock) => lock,
            None => {
                on_event(Event::Status("waiting for another build in this target directory"));
                self.on_disk(files::lock(&path))?
            }
        };
        self.folders.remove_mirrors();
        self.origin.replace(self.on_disk(self.workspace.follow_user())?);
        Attempt::make(self, on_event, &decide).or_else(|failure| {
            let Some(pin) = toolchain::unheeded_pin(self.package_root) else { return Err(failure) };
            self.toolchain.set(Toolchain::Pinned);
            let built = Attempt::make(self, on_event, &decide).or(Err(failure))?;
            let pin = shown(&pin);
            on_event(Event::Note(&format!(
                "this folder's toolchain cannot build it, so {pin} applies"
            )));
            Ok(built)
        })
    }

    /// Advice for a solver that is missing, if a feature that is off could hide it.
    pub fn feature_hint(&self) -> Option<String> {
        let is_off = |feature: &&String| !self.features.contains(*feature) && *feature != "default";
        let is_tested = |feature: &&String| {
            let quoted = format!("{feature:?}");
            self.outline.modules.iter().any(|module| module.text.contains(&quoted))
        };
        let features = join(self.package.features.keys().filter(is_off).filter(is_tested), ",");
        (!features.is_empty())
            .then(|| format!("if it is behind a feature, pass `--features {features}`"))
    }

    /// The `--config` values that keep cargo in our folders where the user has moved its own.
    fn own_paths(&self) -> Vec<String> {
        let own = [
            (LOCK_FILE_SETTING, self.workspace.lock_file()),
            (["build", "build-dir"], self.folders.artifacts()),
        ];
        let moved = own.into_iter().filter(|(keys, _)| self.config.path(keys).is_some());
        moved
            .map(|(keys, path)| format!("{}={}", keys.join("."), toml::Value::from(shown(&path))))
            .collect()
    }

    /// Tells this package, features and mode from all others in the target directory.
    fn key(&self) -> String {
        let Self { workspace, options, .. } = self;
        digest::of(format!("{:?} {} {}", workspace.folder, options.mode(), options.for_benchmark))
    }

    fn on_disk<T>(&self, result: std::io::Result<T>) -> Result<T> {
        result.on_file(Exit::Project, "write in", &self.folders.home)
    }
}

const LOCK_FILE_SETTING: [&str; 2] = ["resolver", "lockfile-path"];
