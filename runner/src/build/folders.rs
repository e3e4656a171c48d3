//! What we keep under the target directory.
//!
//! ```text
//! sleigh/cargo/                    cargo's artifacts for every host
//! sleigh/records/                  what each local artifact was made from
//! sleigh/overlays/                 copies of sources, while rustc runs
//! sleigh/runs/                     each running command's temporary files
//! sleigh/macros-HASH/              our macros, for the days that are plain functions
//! sleigh/runtime-HASH/             the host's own code, for one version of aoc-runner
//! sleigh/PACKAGE-HASH/             baselines, and what earlier builds showed
//! sleigh/PACKAGE-HASH/copies/      the hosts that are run
//! sleigh/PACKAGE-HASH/stand-ins/   a package for each crate whose functions are called
//! sleigh/PACKAGE-HASH/hosts-HASH/  a workspace for one set of features, a binary for each build
//! ```

use crate::digest;
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::puzzle::Day;
use cargo_metadata::{Metadata, Package};
use std::io;
use std::path::{Path, PathBuf};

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

pub fn home_folder(metadata: &Metadata, package: &Package) -> PathBuf {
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
    Ok(())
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

    /// Version 0.1 kept folders of links here, among them one to `.env`. The links go, and what
    /// they lead to stays.
    pub fn remove_mirrors(&self) {
        let marker = self.home.join("units");
        if marker.is_dir() {
            let days = std::iter::successors(Some(Day::FIRST), |day| day.next());
            for folder in days.map(|day| self.home.join(format!("day{day}"))).chain([marker]) {
                // They are only in the way, so one that stays does not stop a build.
                let _ = std::fs::remove_dir_all(folder);
            }
        }
    }
}
