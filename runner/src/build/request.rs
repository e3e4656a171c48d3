//! What to build, and what follows from that before cargo is called.

use super::cargo::Config;
use super::folders::Folders;
use super::options::Options;
use crate::failure::{Result, join};
use crate::puzzle::Year;
use crate::source::Outline;
use cargo_metadata::{Metadata, Package};
use std::collections::BTreeSet;
use std::path::Path;

/// What the package is built as.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// A library on the macros, with the year if it is another than that of `aoc_lib!`.
    Library {
        other_year: Option<Year>,
    },
    /// The package stands in for a crate of the `original`.
    StandIn {
        original: &'a Package,
        is_one_day: bool,
    },
    Program {
        binary: &'a str,
    },
}

impl<'a> Subject<'a> {
    pub fn other_year(self) -> Option<Year> {
        if let Self::Library { other_year } = self { other_year } else { None }
    }

    pub fn original(self) -> Option<&'a Package> {
        if let Self::StandIn { original, .. } = self { Some(original) } else { None }
    }

    pub fn program(self) -> Option<&'a str> {
        if let Self::Program { binary } = self { Some(binary) } else { None }
    }
}

pub struct Request<'a> {
    pub subject: Subject<'a>,
    pub metadata: &'a Metadata,
    pub package: &'a Package,
    pub outline: &'a Outline,
    pub options: Options,
    /// A folder that lasts as long as the hosts are used, beside those of other runs.
    pub scratch: &'a Path,
}

/// The package to build, with the user's settings for it. No build changes this.
pub struct UserPackage<'a> {
    pub subject: Subject<'a>,
    pub metadata: &'a Metadata,
    pub package: &'a Package,
    pub outline: &'a Outline,
    pub options: Options,
    pub scratch: &'a Path,
    pub root: &'a Path,
    pub features: BTreeSet<String>,
    pub config: Config,
    pub folders: Folders,
}

impl<'a> UserPackage<'a> {
    pub fn new(request: Request<'a>) -> Result<Self> {
        let Request { subject, metadata, package, outline, options, scratch } = request;
        let own = subject.original().unwrap_or(package);
        let root = own.manifest_path.parent().unwrap_or(&metadata.workspace_root).as_std_path();
        let features = options.features_of(package)?;
        let (config, folders) = (Config::of(root), Folders::of(metadata, package));
        Ok(Self {
            subject,
            metadata,
            package,
            outline,
            options,
            scratch,
            root,
            features,
            config,
            folders,
        })
    }

    /// Tells this package, features and mode from all others in the target directory.
    pub fn key(&self) -> String {
        let Self { folders: Folders { home, .. }, features, options, .. } = self;
        crate::digest::of(format!(
            "{home:?}{features:?}{:?}{}{}",
            self.subject.other_year(),
            options.mode(),
            options.for_benchmark
        ))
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
}
