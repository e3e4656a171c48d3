//! The files that a local build script reads, which cargo also judges by their times.

use super::{BuildRecord, BuildRecords, Findings, Snapshot};
use crate::build::cargo::{CargoOutput, is_local};
use crate::digest;
use crate::os::{files, walk};
use std::io;
use std::path::{Path, PathBuf};

/// Where cargo keeps what the script printed, beside its `OUT_DIR`, in the old and the new layout.
const OUTPUTS: [&str; 2] = ["output", "run/stdout"];

/// A script whose files changed unseen loses its record, so that it is compiled and run again.
pub fn check(
    records: &BuildRecords,
    report: &CargoOutput,
    findings: &mut Findings,
) -> io::Result<()> {
    for run in report.scripts.iter().filter(|run| is_local(&run.package_id)) {
        let mut own = report.artifacts.iter().filter(|it| it.package_id == run.package_id);
        let Some(script) = own.find(|it| it.target.is_custom_build()) else { continue };
        let Some(root) = script.manifest_path.as_std_path().parent() else { continue };
        let outputs = OUTPUTS.map(|name| run.out_dir.as_std_path().with_file_name(name));
        let Some(output) = outputs.iter().find(|path| path.is_file()) else { continue };

        let named = files_named(&String::from_utf8_lossy(&std::fs::read(output)?), root);
        findings.files.extend(named.iter().flatten().cloned());
        let now = (files::stamp(output), Snapshot::of(named.unwrap_or_else(|| walk::files(root))));
        let path = records.path(root, &format!("run-{}", digest::of(run.out_dir.as_str())));
        let earlier = files::recall::<(Option<String>, Snapshot)>(&path);
        if earlier
            .is_some_and(|(ran, read)| ran == now.0 && has_unseen_change(&read, &now.1, output))
        {
            records.all_of(script).iter().try_for_each(|path| BuildRecord::discard(path))?;
            findings.is_stale = true;
        } else {
            files::remember(&path, &now)?;
        }
    }
    Ok(())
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

/// Cargo has seen a file that is newer than the script's run, and had its reason to ignore it.
fn has_unseen_change(before: &Snapshot, now: &Snapshot, output: &Path) -> bool {
    let time = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    let is_changed = |file: &&PathBuf| before.files.get(*file) != now.files.get(*file);
    let mut changed = before.files.keys().chain(now.files.keys()).filter(is_changed);
    changed.any(|file| time(file) <= time(output))
}
