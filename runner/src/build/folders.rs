//! What we keep under the target directory.
//!
//! ```text
//! sleigh/cargo/                  cargo's artifacts for every build
//! sleigh/mirrors/HASH/tree/      the copy of a workspace
//! sleigh/mirrors/HASH/mains/     the generated files that its crates include
//! sleigh/mirrors/HASH/stages/    its further mirrors, in which a day is given another input
//! sleigh/runs/                   each running command's temporary files
//! sleigh/host-HASH/              the host's own code
//! sleigh/macros-HASH/            Sleigh's macros
//! sleigh/PACKAGE-HASH/           baselines, and what earlier builds showed
//! sleigh/PACKAGE-HASH/copies/    the programs that are run
//! ```

use crate::digest;
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use cargo_metadata::{Metadata, Package};
use std::io;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Folders {
    /// For all packages.
    pub sleigh: PathBuf,
    /// For one package.
    pub home: PathBuf,
}

pub fn sleigh_folder(target: &Path) -> PathBuf {
    target.join("sleigh")
}

/// A target directory can serve many projects, and their names can be the same.
pub fn project_folder(target: &Path, name: &str, manifest: &Path) -> PathBuf {
    sleigh_folder(target).join(format!("{name}-{}", digest::of(&*manifest.to_string_lossy())))
}

fn home_folder(metadata: &Metadata, package: &Package) -> PathBuf {
    project_folder(
        metadata.target_directory.as_ref(),
        &package.name,
        package.manifest_path.as_ref(),
    )
}

/// Cargo tags a target directory as a cache only if it creates it, so if we come first, we do. One
/// that cargo would never have made `is_unexpected`, and keeps itself out of git.
pub fn claim_target_folder(target: &Path, is_unexpected: bool) -> io::Result<()> {
    if !target.exists() {
        files::refresh(
            &target.join("CACHEDIR.TAG"),
            "Signature: 8a477f597d28d172789f06886806bc55\n",
        )?;
        is_unexpected.then(|| files::refresh(&target.join(".gitignore"), "*\n")).transpose()?;
    }
    // Ours holds copies of inputs, and a repository may not ignore its target directory.
    files::refresh(&sleigh_folder(target).join(".gitignore"), "*\n").map(drop)
}

/// The files that the package's builds have read, those of path dependencies too.
pub fn files_read(metadata: &Metadata, package: &Package) -> Vec<PathBuf> {
    files::recall(&Folders::of(metadata, package).files_read()).unwrap_or_default()
}

impl Folders {
    pub fn of(metadata: &Metadata, package: &Package) -> Self {
        Self {
            sleigh: sleigh_folder(metadata.target_directory.as_ref()),
            home: home_folder(metadata, package),
        }
    }

    pub fn on_disk<T>(&self, result: io::Result<T>) -> Result<T> {
        result.on_file(Exit::Project, "write in", &self.home)
    }

    pub fn artifacts(&self) -> PathBuf {
        self.sleigh.join("cargo")
    }

    pub fn files_read(&self) -> PathBuf {
        self.home.join("files-read.json")
    }

    /// One for all packages, since they share mirrors and artifacts. `on_wait` is called if it is
    /// taken.
    pub fn lock(&self, on_wait: impl FnOnce()) -> Result<files::Lock> {
        let path = self.sleigh.join("build.lock");
        self.on_disk(files::try_lock(&path))?.map(Ok).unwrap_or_else(|| {
            on_wait();
            self.on_disk(files::lock(&path))
        })
    }
}
