//! What each local artifact was made from, and where that is kept.

use super::snapshot::Snapshot;
use crate::digest;
use cargo_metadata::Artifact;
use serde::{Deserialize, Serialize};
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
    /// For the user's library, what cargo does not know: our flags, and what we add or leave out.
    pub identity: Option<String>,
    /// Cargo knows nothing of it, since we call it.
    pub workspace_wrapper: Option<PathBuf>,
    pub read: Snapshot,
    /// The list of solvers that the published macros wrote.
    pub listing: Option<String>,
    /// It links the standard library as a shared one.
    pub is_dynamic: bool,
}

/// The records of all packages.
#[derive(Serialize, Deserialize)]
pub struct BuildRecords(pub PathBuf);

/// Earlier than any build, and within what every file system can store.
const LONG_AGO: Duration = Duration::from_secs(1_000_000_000);

impl BuildRecords {
    fn folder_of(&self, package_root: &Path) -> PathBuf {
        self.0.join(digest::of(package_root.as_os_str().as_encoded_bytes()))
    }

    /// `unit` tells a compilation from the package's others.
    pub fn path(&self, package_root: &Path, unit: &str) -> PathBuf {
        self.folder_of(package_root).join(format!("{unit}.json"))
    }

    /// That of a library, whose file is named for its unit.
    pub fn path_of(&self, library: &Artifact) -> Option<PathBuf> {
        let rlib = library.filenames.iter().find(|file| file.extension() == Some("rlib"))?;
        let unit = rlib.file_stem()?.strip_prefix("lib")?;
        Some(self.path(library.manifest_path.parent()?.as_ref(), unit))
    }

    /// Those of every unit of the artifact's crate, as other artifacts' names do not tell which.
    pub fn all_of(&self, artifact: &Artifact) -> Vec<PathBuf> {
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
