//! What to build, and what follows from that before cargo is called.

use super::cargo::Config;
use super::folders::Folders;
use super::mirror::{Manifest, Mirror, OwnMacros, Packages};
use super::options::Options;
use crate::failure::Result;
use crate::puzzle::Year;
use crate::source::Outline;
use cargo_metadata::{Metadata, Package, Target};
use std::collections::BTreeSet;
use std::path::PathBuf;

/// What a crate is built as.
#[derive(Clone, Copy, Debug)]
pub enum Subject {
    /// The host of a library on the macros, with the year if it is another than that of `aoc_lib!`.
    Macros {
        other_year: Option<Year>,
    },
    /// The host of plain functions, whose calls have been appended in the outline.
    Functions {
        year: Year,
        is_one_day: bool,
    },
    /// The player's own program, as it is.
    Program {
        year: Year,
    },
    Tests {
        year: Year,
    },
}

impl Subject {
    pub fn is_host(self) -> bool {
        matches!(self, Self::Macros { .. } | Self::Functions { .. })
    }
}

pub struct Request<'a> {
    pub subject: Subject,
    pub metadata: &'a Metadata,
    pub package: &'a Package,
    pub target: &'a Target,
    pub outline: &'a Outline,
    pub options: Options,
    pub macros: OwnMacros,
    /// Inputs that are missing. The compiler finds them empty, so that examples can still run.
    pub missing_inputs: Vec<PathBuf>,
    /// A folder that lasts as long as the hosts are used, beside those of other runs.
    pub scratch: PathBuf,
}

/// The crate to build, with the player's settings for it. No build changes this.
#[derive(Clone)]
pub struct UserCrate {
    pub subject: Subject,
    pub package: Package,
    pub target: Target,
    pub options: Options,
    pub macros: PathBuf,
    pub missing_inputs: Vec<PathBuf>,
    pub scratch: PathBuf,
    /// The package's folder.
    pub root: PathBuf,
    pub features: BTreeSet<String>,
    pub config: Config,
    pub folders: Folders,
    pub packages: Packages,
    pub mirror: Mirror,
}

impl UserCrate {
    pub fn new(request: Request) -> Result<Self> {
        let Request { subject, metadata, package, target, options, macros, .. } = request;
        let root = package.manifest_path.parent().unwrap_or(&metadata.workspace_root).as_std_path();
        let folders = Folders::of(metadata, package);
        Ok(Self {
            subject,
            package: package.clone(),
            target: target.clone(),
            features: options.features_of(package)?,
            options,
            missing_inputs: request.missing_inputs,
            scratch: request.scratch,
            root: root.to_owned(),
            config: Config::of(root),
            packages: Packages::find(metadata, &macros),
            macros: macros.folder,
            mirror: Mirror::of(&folders.sleigh, metadata.workspace_root.as_ref()),
            folders,
        })
    }

    /// Tells this crate, with its features and mode, from all others in the target directory.
    pub fn key(&self) -> String {
        let Self { subject, target, features, options, .. } = self;
        let mode = (options.mode(), options.for_benchmark);
        crate::digest::of(format!("{:?}", (&self.root, &target.src_path, subject, features, mode)))
    }

    pub fn is_library(&self) -> bool {
        !(self.target.is_bin() || self.target.is_example() || self.target.is_test())
    }

    /// Its own package, and then the local ones that it is built with.
    pub fn local_packages(&self) -> Vec<&Manifest> {
        let with_tests = matches!(self.subject, Subject::Tests { .. }) || self.target.is_example();
        self.packages.used_by(&self.root, with_tests)
    }

    /// The names of all that those link directly, the nearest first.
    pub fn linked(&self) -> Vec<&str> {
        self.local_packages().into_iter().flat_map(|own| self.packages.linked_by(own)).collect()
    }
}

/// What `target` is called in paths and symbols.
pub fn crate_name(target: &Target) -> String {
    target.name.replace('-', "_")
}
