//! Spares the call of cargo when nothing at all has changed since the last one.
//!
//! That means the environment, the toolchain, cargo's inputs, every local source by time and by
//! content, and every local artifact. What cannot be taken back asks cargo all the same.

use super::cargo::{Report, is_local};
use super::freshness::{Record, Snapshot};
use super::rustc::Orders;
use super::{Builder, inputs};
use crate::os::files;
use crate::puzzle::digest;
use cargo_metadata::{Artifact, BuildScript};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, io};

/// What cargo reported, and all that it went by.
#[derive(Serialize, Deserialize)]
struct Note {
    circumstances: String,
    inputs: Snapshot,
    stamps: BTreeMap<PathBuf, Option<String>>,
    /// Each says whether it is the library's.
    records: Vec<(PathBuf, bool)>,
    artifacts: Vec<Artifact>,
    scripts: Vec<BuildScript>,
}

pub struct Settled<'a> {
    builder: &'a Builder<'a>,
    orders: &'a Orders,
    path: PathBuf,
    circumstances: String,
}

impl<'a> Settled<'a> {
    /// `None` unless cargo started us, as only then is the toolchain known without asking.
    pub fn of(builder: &'a Builder<'a>, orders: &'a Orders) -> Option<Self> {
        let cargo = PathBuf::from(env::var_os("CARGO")?);
        let is_toolchain = cargo.parent()?.with_file_name("lib").join("rustlib").is_dir();
        let rustc = cargo.with_file_name(format!("rustc{}", env::consts::EXE_SUFFIX));
        let tools =
            [Some(cargo), Some(rustc), builder.config.tool("rustc"), env::current_exe().ok()];
        let tools: Vec<_> = tools.iter().flatten().map(|tool| files::stamp(tool)).collect();
        let variables: BTreeMap<_, _> = env::vars_os().collect();
        let (toolchain, here) = (builder.toolchain.get(), env::current_dir().ok());
        let circumstances = digest::of(format!("{variables:?}{tools:?}{toolchain:?}{here:?}"));
        let path = builder.folders.home.join(format!("settled-{}.json", orders.binary));
        is_toolchain.then_some(Self { builder, orders, path, circumstances })
    }

    /// What cargo would report, if it would compile nothing.
    pub fn report(&self) -> Option<Report> {
        let note: Note = files::recall(&self.path).filter(|_| !self.builder.options.is_final)?;
        let audit = self.orders.audit();
        let holds = note.circumstances == self.circumstances
            && note.stamps.iter().all(|(file, stamp)| files::stamp(file) == *stamp)
            && note.inputs.holds()
            && note
                .records
                .iter()
                .all(|(path, is_library)| audit.current(path, *is_library).is_some());
        let mut artifacts = note.artifacts;
        artifacts.iter_mut().for_each(|artifact| artifact.fresh = true);
        holds.then(|| Report {
            succeeded: true,
            artifacts,
            scripts: note.scripts,
            ..Report::default()
        })
    }

    /// `before` are cargo's inputs as they were when it started.
    pub fn learn(self, report: &Report, before: &Snapshot) -> io::Result<()> {
        let note = inputs::after(report, before).map(|inputs| {
            let (mut records, mut watched) = (Vec::new(), Vec::<PathBuf>::new());
            for artifact in report.artifacts.iter().filter(|it| is_local(&it.package_id)) {
                let is_library = artifact.package_id == self.builder.package.id;
                let paths = self.orders.records.to_check(artifact, is_library);
                let known = paths.iter().filter_map(|path| files::recall::<Record>(path));
                watched.extend(known.flat_map(|record| record.read.files.into_keys()));
                watched.extend(artifact.filenames.iter().map(Into::into));
                records.extend(paths.into_iter().map(|path| (path, is_library)));
            }
            let stamps =
                watched.into_iter().map(|file| (file.clone(), files::stamp(&file))).collect();
            let (artifacts, scripts) = (report.artifacts.clone(), report.scripts.clone());
            Note { circumstances: self.circumstances, inputs, stamps, records, artifacts, scripts }
        });
        files::remember(&self.path, &note)
    }
}
