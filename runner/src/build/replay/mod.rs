//! The way round cargo.
//!
//! While nothing but the library's own sources changes, cargo would give the same answers and call
//! rustc the same way. So we keep a note of its last build, and make those calls ourselves. In any
//! doubt, and for what cannot be taken back, we ask cargo.

mod circumstances;
mod inputs;
mod metadata;
mod note;

pub use metadata::metadata;

use super::cargo::CargoOutput;
use super::diagnostics::is_error;
use super::freshness::{BuildRecord, Snapshot};
use super::rustc::{self, Role, WrapperConfig};
use super::{Builder, Event, OnEvent};
use crate::os::files;
use cargo_metadata::Artifact;
use cargo_metadata::diagnostic::Diagnostic;
use note::{Made, Note};
use std::path::PathBuf;
use std::{env, io};

/// The errors for a crate that is missing, or was made by another compiler.
const BAD_CRATE: [&str; 7] = ["E0460", "E0461", "E0462", "E0463", "E0464", "E0514", "E0786"];

pub struct Replay<'a> {
    builder: &'a Builder<'a>,
    orders: &'a WrapperConfig,
    circumstances: String,
    path: PathBuf,
}

impl<'a> Replay<'a> {
    pub fn of(builder: &'a Builder<'a>, orders: &'a WrapperConfig) -> Option<Self> {
        let path = builder.folders.home.join(format!("replay-{}.json", orders.binary));
        Some(Self { builder, orders, circumstances: circumstances::of(builder)?, path })
    }

    /// Keeps the build that cargo has made. `before` are its inputs at the start.
    pub fn learn(self, report: &CargoOutput, before: &Snapshot) -> io::Result<()> {
        let Self { builder, orders, circumstances, path } = self;
        let library = report.library_of(&builder.package.id);
        let host = report.binary(&orders.binary);
        let Some(((library, host), inputs)) = library.zip(host).zip(inputs::after(report, before))
        else {
            return Ok(());
        };
        let made = |artifact: &Artifact, role: Option<Role>| {
            let call = role.and_then(|role| orders.call_made(role));
            Made::of(artifact.clone(), role == Some(Role::Library), call, &orders.records)
        };
        let dependencies = report.artifacts.iter().filter(|it| ![library, host].contains(it));
        let note = Note {
            circumstances,
            inputs,
            scripts: report.scripts.clone(),
            dependencies: dependencies.map(|it| made(it, None)).collect(),
            library: made(library, Some(Role::Library)),
            host: made(host, Some(Role::Host)),
        };
        files::remember(&path, &note)
    }

    /// What cargo would report. `None` if only cargo can tell.
    pub fn run(&self, on_event: OnEvent) -> Option<CargoOutput> {
        let audit = self.orders.audit();
        let mut note: Note = files::recall(&self.path)?;
        let holds = note.circumstances == self.circumstances
            && note.inputs.holds()
            && note.dependencies.iter().all(|it| it.is_current(&audit));
        holds.then_some(())?;

        let mut report = CargoOutput {
            succeeded: true,
            artifacts: note.dependencies.iter().map(|it| it.artifact.clone()).collect(),
            scripts: note.scripts.clone(),
            ..CargoOutput::default()
        };
        let (host_records, mut has_compiled) = (note.host.records.clone(), false);
        for made in [&mut note.library, &mut note.host] {
            let fresh = made.is_current(&audit);
            if !fresh {
                made.call.as_ref()?;
                // First, so that no host outlasts its library, even if we are killed in between.
                host_records.iter().try_for_each(|path| BuildRecord::discard(path)).ok()?;
                on_event(Event::Status(&format!("Compiling {}", self.builder.package.name)));
                self.compile(made, &mut report)?;
                if !report.succeeded {
                    break;
                }
                has_compiled = true;
            }
            made.artifact.fresh = fresh;
            report.artifacts.push(made.artifact.clone());
        }
        has_compiled.then(|| files::remember(&self.path, &note)).transpose().ok()?;
        Some(report)
    }

    /// `None` if it failed otherwise than by an error in the source.
    fn compile(&self, made: &mut Made, report: &mut CargoOutput) -> Option<()> {
        let (call, mut artifact) = (made.call.clone()?, made.artifact.clone());
        let mut said = Vec::new();
        let status = rustc::compile(self.orders, call.clone(), Some(&mut said)).ok()?;
        let lines = said.split(|&byte| byte == b'\n');
        let diagnostics: Vec<Diagnostic> = lines.flat_map(serde_json::from_slice).collect();
        let mut codes = diagnostics.iter().filter_map(|it| it.code.as_ref());
        let is_in_source = status.code() == Some(1)
            && !codes.any(|it| BAD_CRATE.contains(&it.code.as_str()))
            && diagnostics.iter().any(|it| is_error(it) && !it.spans.is_empty());
        let package = &artifact.package_id;
        report.diagnostics.extend(diagnostics.into_iter().map(|it| (package.clone(), it)));
        report.succeeded = status.success();
        if !report.succeeded {
            return is_in_source.then_some(());
        }
        if !made.is_library {
            // Cargo names its own copy of the executable, which is now the old one.
            artifact.executable = Some(call.output(env::consts::EXE_SUFFIX).try_into().ok()?);
            artifact.filenames = Vec::from_iter(artifact.executable.clone());
        }
        *made = Made::of(artifact, made.is_library, Some(call), &self.orders.records);
        Some(())
    }
}
