//! The watch's way round cargo.
//!
//! The passes of one watch have one environment. So while nothing but the library's own sources
//! changes, cargo would give the same answers and call rustc the same way. A pass then does that
//! itself. In any doubt, it asks cargo.

use super::Builder;
use super::cargo::{Report, is_local};
use super::config::Config;
use super::freshness::Snapshot;
use super::inputs::{self, around};
use super::rustc::{self, Call, Orders, Role};
use crate::os::files;
use crate::puzzle::digest;
use cargo_metadata::diagnostic::Diagnostic;
use cargo_metadata::{Artifact, Metadata};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::{env, io};

/// Set by the watch to a folder that lasts as long as it does.
const WATCH_FOLDER: &str = "AOC_SLEIGH_WATCHED";

/// The errors for a crate that is missing, or was made by another compiler.
const BAD_CRATE: [&str; 7] = ["E0460", "E0461", "E0462", "E0463", "E0464", "E0514", "E0786"];

fn folder() -> Option<PathBuf> {
    env::var_os(WATCH_FOLDER).map(PathBuf::from).filter(|it| it.is_absolute() && it.is_dir())
}

/// What cargo said of the workspace around `manifest` in an earlier pass, or else what `ask` gives.
pub fn metadata<E>(manifest: &Path, ask: impl Fn() -> Result<Metadata, E>) -> Result<Metadata, E> {
    let Some(folder) = folder() else { return ask() };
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

/// One build that cargo made.
#[derive(Serialize, Deserialize)]
struct Known {
    /// All that cargo reads, but for sources.
    inputs: Snapshot,
    artifacts: Vec<Artifact>,
    library: Call,
    host: Call,
}

pub struct Replay<'a> {
    builder: &'a Builder<'a>,
    orders: &'a Orders,
    note: PathBuf,
}

impl<'a> Replay<'a> {
    pub fn is_on() -> bool {
        folder().is_some()
    }

    pub fn of(builder: &'a Builder<'a>, orders: &'a Orders) -> Option<Self> {
        let note =
            folder().filter(|_| !builder.options.is_final)?.join(format!("{}.json", orders.binary));
        Some(Self { builder, orders, note })
    }

    /// Keeps the build if cargo compiled both crates in it. `before` are its inputs at the start.
    pub fn learn(self, report: &Report, before: &Snapshot) -> io::Result<()> {
        let calls = self.orders.call_made(Role::Library).zip(self.orders.call_made(Role::Host));
        let known = calls.zip(inputs::after(report, before)).map(|((library, host), inputs)| {
            Known { inputs, artifacts: report.artifacts.clone(), library, host }
        });
        files::remember(&self.note, &known)
    }

    /// What cargo would report. `None` if only cargo can tell.
    pub fn run(&self) -> Option<Report> {
        let audit = self.orders.audit();
        let Known { inputs, artifacts, library, host } = files::recall(&self.note)?;
        let package = &self.builder.package.id;
        let is_ours = |it: &Artifact| it.package_id == *package || it.executable.is_some();
        let (mut ours, others): (Vec<_>, Vec<_>) = artifacts.into_iter().partition(is_ours);
        let is_current = |artifact: &Artifact| {
            let records = audit.records.all_of(artifact);
            let own = audit.records.path_of(artifact);
            own.map_or(!records.is_empty(), |own| records.contains(&own))
                && records.iter().all(|path| audit.current(path, false).is_some())
        };
        let dependencies: Vec<_> = others.iter().filter(|it| is_local(&it.package_id)).collect();
        (inputs.holds() && dependencies.iter().all(|it| is_current(it))).then_some(())?;

        let time = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
        let outputs = dependencies.iter().flat_map(|it| &it.filenames);
        // Another command may have compiled a dependency since.
        let mut newest_input = outputs.filter_map(|file| time(file.as_ref())).max();
        ours.sort_by_key(|it| it.executable.is_some());
        let mut report = Report { artifacts: others.clone(), ..Report::default() };
        for (mut artifact, call) in ours.into_iter().zip([library, host]) {
            let is_library = artifact.executable.is_none();
            let (prefix, suffix) =
                if is_library { ("lib", ".rlib") } else { ("", env::consts::EXE_SUFFIX) };
            let output = call.output(prefix, suffix);
            let record = audit.records.path(&call.package_root()?, &call.unit());
            artifact.fresh =
                audit.current(&record, is_library).is_some() && time(&output) > newest_input;
            if !artifact.fresh && !self.compile(call, &artifact, &mut report)? {
                return Some(report);
            }
            newest_input = time(&output);
            artifact.executable = (!is_library).then_some(output.try_into().ok()?);
            report.artifacts.push(artifact);
        }
        Some(Report { succeeded: true, ..report })
    }

    /// Whether it compiled. `None` if it failed otherwise than by an error in the source.
    fn compile(&self, call: Call, artifact: &Artifact, report: &mut Report) -> Option<bool> {
        let mut said = Vec::new();
        let status = rustc::compile(self.orders, call, Some(&mut said)).ok()?;
        let lines = said.split(|&byte| byte == b'\n');
        let diagnostics: Vec<Diagnostic> = lines.flat_map(serde_json::from_slice).collect();
        let mut codes = diagnostics.iter().filter_map(|it| it.code.as_ref());
        let is_in_source = status.code() == Some(1)
            && !codes.any(|it| BAD_CRATE.contains(&it.code.as_str()))
            && diagnostics
                .iter()
                .any(|it| super::diagnostics::is_error(it) && !it.spans.is_empty());
        report
            .diagnostics
            .extend(diagnostics.into_iter().map(|it| (artifact.package_id.clone(), it)));
        (status.success() || is_in_source).then_some(status.success())
    }
}
