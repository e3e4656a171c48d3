//! What is kept of a build that cargo made.

use crate::build::cargo::is_local;
use crate::build::freshness::{Audit, BuildRecord, BuildRecords, Snapshot};
use crate::build::rustc::Call;
use crate::os::files;
use cargo_metadata::{Artifact, BuildScript};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Serialize, Deserialize)]
pub struct Note {
    pub circumstances: String,
    /// All that cargo reads, but for sources.
    pub inputs: Snapshot,
    pub scripts: Vec<BuildScript>,
    pub dependencies: Vec<Made>,
    pub library: Made,
    pub host: Made,
}

/// One crate, as its last compilation left it.
#[derive(Serialize, Deserialize)]
pub struct Made {
    pub artifact: Artifact,
    pub is_library: bool,
    /// How cargo compiled it, if that was seen.
    pub call: Option<Call>,
    /// Empty for a downloaded crate.
    pub records: Vec<PathBuf>,
    /// Of its sources, so that `touch` counts as it does with cargo, and of what it became.
    stamps: BTreeMap<PathBuf, Option<String>>,
}

impl Made {
    pub fn of(
        artifact: Artifact,
        is_library: bool,
        call: Option<Call>,
        all: &BuildRecords,
    ) -> Self {
        let records = match is_local(&artifact.package_id) {
            true => all.to_check(&artifact, is_library),
            false => Vec::new(),
        };
        let known = records.iter().filter_map(|path| files::recall::<BuildRecord>(path));
        let sources = known.flat_map(|record| record.read.files.into_keys());
        let watched = sources.chain(artifact.filenames.iter().map(Into::into));
        let stamps = watched.map(|file| (file.clone(), files::stamp(&file))).collect();
        Self { artifact, is_library, call, records, stamps }
    }

    pub fn is_current(&self, audit: &Audit) -> bool {
        is_local(&self.artifact.package_id) != self.records.is_empty()
            && self.stamps.iter().all(|(file, stamp)| files::stamp(file) == *stamp)
            && self.records.iter().all(|path| audit.current(path, self.is_library).is_some())
    }
}
