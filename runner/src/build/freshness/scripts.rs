//! The files that a local build script reads, which cargo also judges by their times.

use super::record::{BuildRecord, BuildRecords};
use super::snapshot::Snapshot;
use crate::build::cargo::{CargoOutput, is_local};
use crate::digest;
use crate::os::{files, system, walk};
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Where cargo keeps what the script printed, beside its `OUT_DIR`, in the old and the new layout.
const OUTPUTS: [&str; 2] = ["output", "run/stdout"];

/// A script whose files changed unseen loses its record, so that it is compiled and run again.
/// Returns whether one such ran before cargo `began`, and adds the files named to `watched`.
pub fn check(
    records: &BuildRecords,
    report: &CargoOutput,
    began: SystemTime,
    watched: &mut BTreeSet<PathBuf>,
) -> io::Result<bool> {
    let mut is_stale = false;
    for run in report.scripts.iter().filter(|run| is_local(&run.package_id)) {
        let mut own = report.artifacts.iter().filter(|it| it.package_id == run.package_id);
        let Some(script) = own.find(|it| it.target.is_custom_build()) else { continue };
        let Some(root) = script.manifest_path.as_std_path().parent() else { continue };
        let outputs = OUTPUTS.map(|name| run.out_dir.as_std_path().with_file_name(name));
        let Some(output) = outputs.iter().find(|path| path.is_file()) else { continue };

        let named = files_named(&String::from_utf8_lossy(&std::fs::read(output)?), root);
        watched.extend(named.iter().flatten().cloned());
        let now = (files::stamp(output), Snapshot::of(named.unwrap_or_else(|| walk::files(root))));
        let path = records.path(root, &format!("run-{}", digest::of(run.out_dir.as_str())));
        // Cargo gives the output the time at which the script started.
        let started = output.metadata()?.modified()?;
        let earlier = files::recall::<(Option<String>, Snapshot)>(&path);
        let earlier = earlier.filter(|it| it.0 == now.0).map(|it| it.1.files);
        let has_changed = |file: &&PathBuf| match &earlier {
            Some(earlier) => earlier.get(*file) != now.1.files.get(*file),
            None => system::has_changed_since(file, started),
        };
        // Cargo sees a file that is newer than the run.
        let is_unseen =
            |it: &PathBuf| it.metadata().and_then(|it| it.modified()).ok() <= Some(started);
        let all = now.1.files.keys().chain(earlier.iter().flat_map(|it| it.keys()));
        if all.filter(has_changed).any(is_unseen) {
            records.all_of(script).iter().try_for_each(|path| BuildRecord::discard(path))?;
            is_stale |= started < began;
        } else {
            files::remember(&path, &now)?;
        }
    }
    Ok(is_stale)
}

/// `None` if the script names nothing, which makes it depend on its whole package.
fn files_named(output: &str, root: &Path) -> Option<Vec<PathBuf>> {
    let orders = output.lines().filter_map(|line| line.strip_prefix("cargo:"));
    let mut triggers =
        orders.filter_map(|it| it.trim_start_matches(':').strip_prefix("rerun-if-")).peekable();
    triggers.peek()?;
    let paths = triggers.filter_map(|it| it.strip_prefix("changed="));
    Some(paths.flat_map(|path| walk::files(&root.join(path.trim()))).collect())
}
