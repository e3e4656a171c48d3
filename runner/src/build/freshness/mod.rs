//! Freshness by content.
//!
//! Cargo trusts modification times, which `mv`, `cp -p` and an unpacked archive defeat. So each
//! compilation of a local crate leaves a [`BuildRecord`] of what it read. Cargo is told that the crate
//! depends on that file, so removing a record that no longer holds has the crate compiled again.

mod scripts;
mod snapshot;

pub use snapshot::Snapshot;

use super::cargo::{CargoOutput, is_local};
use crate::digest;
use crate::os::files;
use cargo_metadata::Artifact;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};
use std::{fs, io};

/// What one artifact was made from.
#[derive(Serialize, Deserialize)]
pub struct BuildRecord {
    /// The call of cargo that wrote it.
    pub round: String,
    /// The settings, where the artifact's name does not tell them apart.
    pub mode: String,
    /// For the user's library, also which modules were left out.
    pub identity: Option<String>,
    pub read: Snapshot,
    /// The list of solvers that the published macros wrote.
    pub listing: Option<String>,
    /// It links the standard library as a shared one.
    pub is_dynamic: bool,
}

/// The records of all packages.
#[derive(Clone, Serialize, Deserialize)]
pub struct BuildRecords(pub PathBuf);

/// Earlier than any build, and within what every file system can store.
const LONG_AGO: Duration = Duration::from_secs(1_000_000_000);

impl BuildRecords {
    fn folder_of(&self, package_root: &Path) -> PathBuf {
        self.0.join(digest::of(package_root.as_os_str().as_encoded_bytes()))
    }

    /// `unit` is the name that cargo gives a compilation's files.
    pub fn path(&self, package_root: &Path, unit: &str) -> PathBuf {
        self.folder_of(package_root).join(format!("{unit}.json"))
    }

    /// That of a library, whose file is named for its unit.
    pub fn path_of(&self, library: &Artifact) -> Option<PathBuf> {
        let rlib = library.filenames.iter().find(|file| file.extension() == Some("rlib"))?;
        let unit = rlib.file_stem()?.strip_prefix("lib")?;
        Some(self.path(library.manifest_path.parent()?.as_ref(), unit))
    }

    /// Those that must hold for the artifact to be fresh.
    pub fn to_check(&self, artifact: &Artifact, is_library: bool) -> Vec<PathBuf> {
        if is_library { Vec::from_iter(self.path_of(artifact)) } else { self.all_of(artifact) }
    }

    /// Those of every unit of the artifact's crate, as other artifacts' names do not tell which.
    fn all_of(&self, artifact: &Artifact) -> Vec<PathBuf> {
        let name = artifact.target.name.replace('-', "_");
        let package_root = artifact.manifest_path.as_std_path().with_file_name("");
        let folder = self.folder_of(package_root.components().as_path());
        let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let is_its = |path: &PathBuf| {
            let unit = path.file_stem().unwrap_or_default().to_string_lossy();
            unit.split('-').next() == Some(&name)
        };
        paths.filter(is_its).collect()
    }
}

impl BuildRecord {
    /// Keeps cargo from taking the record for a source that changed during the build.
    pub fn date_back(path: &Path) -> io::Result<()> {
        fs::File::options().write(true).open(path)?.set_modified(UNIX_EPOCH + LONG_AGO)
    }

    pub fn discard(path: &Path) -> io::Result<()> {
        match fs::remove_file(path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Ok(()),
        }
    }
}

/// What the artifacts of one build must have been made with.
pub struct Audit<'a> {
    pub records: &'a BuildRecords,
    pub round: &'a str,
    pub mode: &'a str,
    pub identity: &'a str,
}

#[derive(Default)]
pub struct Findings {
    /// A record was discarded, so cargo must be asked again.
    pub is_stale: bool,
    /// What the artifacts were made from.
    pub files: BTreeSet<PathBuf>,
}

impl Audit<'_> {
    /// Holds each local artifact to its record. `library` is the user's, if it is among them.
    pub fn check(&self, report: &CargoOutput, library: Option<&Artifact>) -> io::Result<Findings> {
        let mut findings = Findings::default();
        for artifact in report.artifacts.iter().filter(|it| is_local(&it.package_id)) {
            let is_library = library.is_some_and(|library| std::ptr::eq(library, artifact));
            for path in self.records.to_check(artifact, is_library) {
                match self.current(&path, is_library) {
                    Some(record) => findings.files.extend(record.read.files.into_keys()),
                    None => {
                        BuildRecord::discard(&path)?;
                        findings.is_stale = true;
                    }
                }
            }
        }
        scripts::check(self.records, report, &mut findings)?;
        Ok(findings)
    }

    /// The record at `path`, if it still holds. One from this very round is as new as can be.
    pub fn current(&self, path: &Path, is_library: bool) -> Option<BuildRecord> {
        let record: BuildRecord = files::recall(path)?;
        // Cargo puts no hash in the names of a `cdylib` crate's files, so its builds share them.
        let is_shared = !path.file_stem()?.to_string_lossy().contains('-');
        let is_meant = match is_library {
            true => record.identity.as_deref() == Some(self.identity),
            false => !is_shared || (record.mode == self.mode && record.identity.is_none()),
        };
        (record.round == self.round || (is_meant && record.read.holds())).then_some(record)
    }
}
