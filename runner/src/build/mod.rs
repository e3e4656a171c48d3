//! Builds the host: a generated program that links the user's library and runs any of its solvers.

mod cargo;
mod compile;
mod diagnostics;
mod hints;
mod incremental;
mod manifest;
mod mirror;
mod options;
mod profiles;
mod runtime;
#[path = "../../host/sources.rs"]
mod sources;
mod strategy;
mod workshop;
mod wrapper;

pub use cargo::metadata;
pub use options::Options;
pub use wrapper::intercept;

use crate::os::process;
use crate::puzzle::digest;
use crate::puzzle::failure::{Result, join};
use crate::puzzle::{Day, SolverId, Year};
use crate::source::Outline;
use cargo_metadata::{Metadata, Package};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use workshop::Workshop;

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

/// Is told each line of cargo's progress.
pub type OnStatus<'a> = &'a (dyn Fn(&str) + Sync);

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
    package: &'a Package,
    outline: &'a Outline,
    options: Options,
    scratch: &'a Path,
    workspace_root: &'a Path,
    package_root: &'a Path,
    features: BTreeSet<String>,
    /// Cargo's configuration. If it cannot be read, cargo will say why.
    config: Option<cargo_config2::Config>,
    /// This package's folder under the target directory.
    home: PathBuf,
    workshop: Workshop,
}

/// Where we keep what we generate for any package.
pub fn shared_folder(metadata: &Metadata) -> PathBuf {
    metadata.target_directory.join("sleigh").into()
}

/// Cargo tags a target directory as a cache only if it creates it, so if we come first, we do.
pub fn claim_target_folder(metadata: &Metadata) -> std::io::Result<()> {
    if !metadata.target_directory.exists() {
        let tag = metadata.target_directory.join("CACHEDIR.TAG");
        crate::os::files::refresh(tag.as_ref(), "Signature: 8a477f597d28d172789f06886806bc55\n")?;
    }
    Ok(())
}

/// Where we keep what we generate for `package`.
pub fn home_folder(metadata: &Metadata, package: &Package) -> PathBuf {
    // A target directory can serve many projects, and their names can be the same.
    shared_folder(metadata).join(format!(
        "{}-{}",
        package.name,
        digest::of(package.manifest_path.as_str())
    ))
}

impl<'a> Builder<'a> {
    pub fn new(request: Request<'a>) -> Result<Self> {
        let Request { metadata, package, outline, options, scratch } = request;
        let workspace_root = metadata.workspace_root.as_std_path();
        let package_root = package.manifest_path.as_std_path().parent().unwrap_or(workspace_root);
        let features = options.features_of(package)?;
        let home = home_folder(metadata, package);
        let workshop = Workshop {
            shared: shared_folder(metadata),
            folder: home.join(format!("host-{}", digest::of(join(&features, " ")))),
            inherited: manifest::inherited(metadata, package, &features)?,
            users_lock_file: workspace_root.join("Cargo.lock"),
            dependencies: format!("{:?}", package.dependencies),
        };
        let config = cargo_config2::Config::load_with_cwd(package_root).ok();
        Ok(Self {
            package,
            outline,
            options,
            scratch,
            workspace_root,
            package_root,
            features,
            config,
            home,
            workshop,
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

    /// The variables that `cargo run` would give the user's program.
    pub fn run_environment(&self) -> Vec<(String, OsString)> {
        let configured = self.config.iter().flat_map(|config| &config.env);
        let applies = configured.filter(|(name, setting)| {
            !process::TOKEN_VARIABLES.contains(&name.as_str())
                && (setting.force || std::env::var_os(name).is_none())
        });
        let own = ("CARGO_MANIFEST_DIR".to_owned(), self.package_root.into());
        applies.map(|(name, setting)| (name.clone(), setting.value.clone())).chain([own]).collect()
    }

    /// The compiler's version, the profile and the features, in words.
    pub fn describe(&self) -> (String, String, String) {
        let rustc =
            self.config.as_ref().map_or("rustc".as_ref(), |config| config.rustc().path.as_os_str());
        let mut rustc = process::untrusted(rustc);
        let version = rustc.arg("--version").current_dir(self.package_root).output();
        let version = version.map(|output| output.stdout).unwrap_or_default();
        (
            String::from_utf8_lossy(&version).trim().to_owned(),
            self.options.mode(),
            join(&self.features, ","),
        )
    }
}
