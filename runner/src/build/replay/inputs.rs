//! What cargo reads for a build, apart from sources. While it holds, cargo would decide as before.

use crate::build::Builder;
use crate::build::cargo::{CargoOutput, is_local};
use crate::build::freshness::Snapshot;
use std::path::{Path, PathBuf};

/// A manifest, with the file that changes what cargo makes of it merely by being there.
pub fn around(manifest: &Path) -> [PathBuf; 2] {
    [manifest.to_owned(), manifest.with_file_name("build.rs")]
}

impl Builder<'_> {
    /// Those that are known before cargo runs.
    pub(in crate::build) fn inputs_before(&self) -> Snapshot {
        let Self { workspace, package, config, metadata, .. } = self;
        let root = metadata.workspace_root.join("Cargo.toml").into();
        let own = around(package.manifest_path.as_ref()).into_iter().chain(config.paths());
        Snapshot::of(own.chain([root, workspace.users_lock_file.clone(), workspace.manifest()]))
    }
}

/// All of them, once cargo has given its `report`. `None` if the build failed, or if it has a local
/// build script, which may read anything.
pub fn after(report: &CargoOutput, before: &Snapshot) -> Option<Snapshot> {
    let has_script = report.scripts.iter().any(|run| is_local(&run.package_id));
    let local = report.artifacts.iter().filter(|it| is_local(&it.package_id));
    let manifests = local.flat_map(|it| {
        // A path dependency may inherit from a workspace of its own, in any folder above it.
        let above = it.manifest_path.as_std_path().ancestors().skip(2);
        above.map(|folder| folder.join("Cargo.toml")).chain(around(it.manifest_path.as_ref()))
    });
    (report.succeeded && !has_script)
        .then(|| Snapshot::of(manifests.chain(before.files.keys().cloned())).torn_since(before))
}
