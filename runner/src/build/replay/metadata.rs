//! Spares the passes of a watch `cargo metadata`.

use super::circumstances::watch_folder;
use super::inputs::around;
use crate::build::config::Config;
use crate::build::freshness::Snapshot;
use crate::digest;
use crate::os::files;
use cargo_metadata::Metadata;
use std::path::Path;

/// What cargo said of the workspace around `manifest` in an earlier pass, or else what `ask` gives.
pub fn metadata<E>(manifest: &Path, ask: impl Fn() -> Result<Metadata, E>) -> Result<Metadata, E> {
    let Some(folder) = watch_folder() else { return ask() };
    let path =
        folder.join(format!("metadata-{}.json", digest::of(manifest.to_string_lossy().as_bytes())));
    let earlier = files::recall::<(Snapshot, Metadata)>(&path);
    let has_library = |metadata: &Metadata| {
        let mut members = metadata.packages.iter();
        members.all(|it| it.targets.iter().all(|target| target.src_path.exists()))
            && metadata.root_package().is_none_or(|it| it.targets.iter().any(|it| !it.is_bin()))
    };
    if let Some((_, metadata)) = earlier.filter(|it| it.0.holds() && has_library(&it.1)) {
        return Ok(metadata);
    }
    let inputs = |metadata: &Metadata| {
        let members = metadata.packages.iter().map(|it| it.manifest_path.clone());
        let manifests = members.chain([metadata.workspace_root.join("Cargo.toml")]);
        let config = Config::of(manifest.parent().unwrap_or(manifest));
        Snapshot::of(manifests.flat_map(|it| around(it.as_ref())).chain(config.paths()))
    };
    let metadata = ask()?;
    // Without this note, the next pass only asks again.
    let _ = files::remember(&path, &(inputs(&metadata), &metadata));
    Ok(metadata)
}
