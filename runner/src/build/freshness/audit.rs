//! Holds what cargo took for fresh to its records.

use super::record::{BuildRecord, BuildRecords};
use super::scripts;
use crate::build::cargo::{CargoOutput, is_local};
use crate::os::files;
use cargo_metadata::Artifact;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// What the artifacts of one call of cargo must have been made with. See [`BuildRecord`].
#[derive(Serialize, Deserialize)]
pub struct Audit {
    pub records: BuildRecords,
    pub began: SystemTime,
    pub mode: String,
    pub identity: String,
    pub workspace_wrapper: Option<PathBuf>,
}

#[derive(Default)]
pub struct Findings {
    /// A record was discarded, so cargo must be asked again.
    pub is_stale: bool,
    /// What the artifacts were made from.
    pub files: BTreeSet<PathBuf>,
}

impl Audit {
    pub fn start_round(&mut self) {
        self.began = SystemTime::now();
    }

    /// Tells this call of cargo from all others.
    pub fn round(&self) -> String {
        crate::digest::of(format!("{:?}{}", self.began, self.identity))
    }

    /// Holds each local artifact to its record. `library` is the user's, if it is among them.
    pub fn check(&self, report: &CargoOutput, library: Option<&Artifact>) -> io::Result<Findings> {
        let mut findings = Findings::default();
        for artifact in report.artifacts.iter().filter(|it| is_local(&it.package_id)) {
            let is_library = library.is_some_and(|library| std::ptr::eq(library, artifact));
            let paths = match is_library {
                true => Vec::from_iter(self.records.path_of(artifact)),
                false => self.records.all_of(artifact),
            };
            for path in paths {
                match self.current(&path, is_library) {
                    Some(record) => findings.files.extend(record.read.files.into_keys()),
                    None => {
                        BuildRecord::discard(&path)?;
                        findings.is_stale = true;
                    }
                }
            }
        }
        findings.is_stale |=
            scripts::check(&self.records, report, self.began, &mut findings.files)?;
        Ok(findings)
    }

    /// The record at `path`, if it still holds. One from this very round is as new as can be.
    fn current(&self, path: &Path, is_library: bool) -> Option<BuildRecord> {
        let record: BuildRecord = files::recall(path)?;
        // Cargo puts no hash in the names of a `cdylib` crate's files, so its builds share them.
        let is_shared = !path.file_stem()?.to_string_lossy().contains('-');
        let is_meant = record.workspace_wrapper == self.workspace_wrapper
            && (!is_shared || record.mode == self.mode)
            && match is_library {
                true => record.identity.as_ref() == Some(&self.identity),
                false => !is_shared || record.identity.is_none(),
            };
        (record.round == self.round() || (is_meant && record.read.holds())).then_some(record)
    }
}
