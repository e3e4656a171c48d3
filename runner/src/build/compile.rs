//! One build of the host, whole or narrow, and the discovery of its solvers.

use super::cargo::{Build, Report};
use super::diagnostics::{self, BuildError};
use super::mirror::Mirror;
use super::wrapper::Orders;
use super::{Builder, Host, OnStatus, hints, profiles, runtime};
use crate::os::files;
use crate::puzzle::digest;
use crate::puzzle::failure::{Exit, Failure, OnFile, Result, join};
use crate::puzzle::{SolverId, Year};
use crate::source::Narrowing;
use cargo_metadata::Artifact;
use std::path::Path;

/// What `aoc_lib!` writes.
#[derive(serde::Deserialize)]
struct Listing {
    year: Year,
    parts: Vec<SolverId>,
}

/// Enough to start over once: a stale build, a probe, a probe that recompiles, and the host.
const MOST_BUILDS: usize = 6;

impl Builder<'_> {
    /// Builds until the host's table is the list that the compiler gave for the library in it.
    /// With an unchanged list, that is one call of cargo.
    pub(super) fn compile(
        &self,
        narrowing: Option<&Narrowing>,
        on_status: OnStatus,
    ) -> Result<Host, Box<BuildError>> {
        let workshop = &self.workshop;
        let scope = narrowing.map_or("all".to_owned(), |narrowing| format!("day{}", narrowing.day));
        let binary = format!("host-{scope}-{}", self.key());
        let orders = self.orders(narrowing, &scope)?;
        let guess =
            narrowing.map_or_else(|| Vec::from_iter(self.outline.solvers()), Narrowing::solvers);
        let mut warnings = None;
        let mut may_start_over = true;

        for _ in 0..MOST_BUILDS {
            self.on_disk(workshop.prepare(&binary, &guess))?;
            let is_probe = workshop.runtime().is_none();
            let report = self.call_cargo(&binary, &orders, narrowing, on_status)?;
            if let Some(library) = self.library_in(&report) {
                if !library.fresh {
                    warnings = Some(diagnostics::warnings(&report, &self.package.id, narrowing));
                }
                let Some(listing) = self.listing(library, &orders)? else { continue };
                if is_probe {
                    let runtime = runtime::manifest(self.package, &report.artifacts);
                    self.on_disk(workshop.learn_runtime(&runtime.ok_or_else(no_aoc_runner)?))?;
                    may_start_over = false;
                }
                if self.on_disk(workshop.set_solvers(&binary, &listing.parts))? {
                    continue;
                }
                let executable = report.artifacts.iter().rev().find(|it| it.target.name == binary);
                if let Some(executable) = executable.and_then(|it| it.executable.as_ref()) {
                    return Ok(self.host(executable.as_ref(), listing, warnings)?);
                }
            }
            let broken = BuildError::from_report(&report, &self.package.name);
            // A path dependency may have moved to another `aoc-runner` without our seeing it.
            if !(broken.errors.is_empty() && !is_probe && std::mem::take(&mut may_start_over)) {
                return Err(Box::new(broken));
            }
            self.on_disk(workshop.forget_runtime())?;
        }
        let message = "the list of solvers changed on every build";
        Err(Exit::Project.because(message, "run again once the files are at rest").into())
    }

    pub(super) fn on_disk<T>(&self, result: std::io::Result<T>) -> Result<T> {
        result.on_file(Exit::Project, "write in", &self.home)
    }

    /// Tells this package, features and mode from all others in the target directory.
    pub(super) fn key(&self) -> String {
        let Self { workshop, options, .. } = self;
        digest::of(format!("{:?} {} {}", workshop.folder, options.mode(), options.for_benchmark))
    }

    fn orders(&self, narrowing: Option<&Narrowing>, scope: &str) -> Result<Orders> {
        let narrowed = narrowing.map(|narrowing| {
            let mirror =
                Mirror::new(self.workspace_root, self.package_root, &self.home.join(scope));
            self.on_disk(mirror.update(&narrowing.edits(), &[])).map(|()| mirror)
        });
        Ok(Orders {
            workspace_root: self.workspace_root.to_owned(),
            package_root: self.package_root.to_owned(),
            library_root: self.outline.root().path.clone(),
            units: self.home.join("units"),
            narrowed: narrowed.transpose()?,
            for_benchmark: self.options.for_benchmark,
            users_wrapper: self
                .config
                .as_ref()
                .and_then(|config| config.build.rustc_wrapper.clone()),
        })
    }

    fn call_cargo(
        &self,
        binary: &str,
        orders: &Orders,
        narrowing: Option<&Narrowing>,
        on_status: OnStatus,
    ) -> Result<Report> {
        let mut environment = self.on_disk(orders.environment())?;
        if self.options.for_benchmark {
            environment.push(("CARGO_INCREMENTAL", "0".into()));
        }
        let profiles = self.workshop.inherited.get("profile").and_then(toml::Value::as_table);
        let day = narrowing.map(|narrowing| narrowing.day);
        let build = Build {
            options: &self.options,
            package_root: self.package_root,
            manifest: &self.workshop.manifest(),
            target_folder: &self.workshop.shared.join("target"),
            binary,
            settings: &profiles::settings(
                profiles.unwrap_or(&toml::Table::new()),
                &self.options,
                &self.package.name,
                day,
            ),
            environment: &environment,
        };
        let report = build.run(on_status)?;
        // Our settings name the profile, so cargo takes it for one that is half defined.
        let profile = self.options.profile();
        if report.complaints.contains(&format!("profile `{profile}` is missing an `inherits`")) {
            let hint =
                format!("use dev, release or bench, or add [profile.{profile}] with `inherits`");
            return Err(
                Exit::Usage.because(format!("the profile `{profile}` is not defined"), hint)
            );
        }
        Ok(report)
    }

    fn library_in<'r>(&self, report: &'r Report) -> Option<&'r Artifact> {
        let mut own =
            report.artifacts.iter().filter(|artifact| artifact.package_id == self.package.id);
        own.find(|artifact| !artifact.target.is_custom_build())
    }

    /// `None` if the list was lost. The library is then removed, so that cargo compiles it again.
    fn listing(&self, library: &Artifact, orders: &Orders) -> Result<Option<Listing>> {
        let rlib = library.filenames.iter().find(|file| file.extension() == Some("rlib"));
        let rlib = rlib.map(|file| file.as_std_path()).ok_or_else(|| {
            let hint = "add \"rlib\" to `crate-type` under [lib] in Cargo.toml";
            Exit::Project.because("Rust programs cannot link this library", hint)
        })?;
        let (folder, path) =
            orders.listing_of(rlib).on_file(Exit::Project, "find the solvers of", rlib)?;
        match files::recall::<Listing>(&path) {
            Some(listing) if listing.parts.is_empty() => Err(self.nothing_to_run(
                "has no solver",
                "run `cargo aoc new`, or put `#[aoc(day1, part1)]` on a function above `aoc_lib!`",
            )),
            Some(listing) => Ok(Some(listing)),
            None if folder.exists() && !path.exists() => {
                Err(self.nothing_to_run("does not call `aoc_lib!`", hints::ADD_AOC_LIB))
            }
            None => {
                std::fs::remove_file(rlib).on_file(Exit::Project, "remove", rlib).map(|()| None)
            }
        }
    }

    fn nothing_to_run(&self, lack: &str, hint: &str) -> Failure {
        let hint = join([hint.to_owned()].into_iter().chain(self.feature_hint()), "; ");
        Exit::Project.because(format!("the library of {} {lack}", self.package.name), hint)
    }

    /// Runs use a copy, which another run's build cannot replace under them.
    fn host(&self, built: &Path, listing: Listing, warnings: Option<String>) -> Result<Host> {
        let executable = self.scratch.join(built.file_name().unwrap_or_default());
        std::fs::copy(built, &executable).on_file(Exit::Project, "write", &executable)?;
        let mut solvers = listing.parts;
        solvers.sort();
        Ok(Host {
            executable,
            lasting_path: built.to_owned(),
            year: listing.year,
            solvers,
            warnings,
        })
    }
}

fn no_aoc_runner() -> Failure {
    let hint = "add `aoc-runner = \"0.3\"` under [dependencies] in Cargo.toml";
    Exit::Project.because("the project does not depend on aoc-runner", hint)
}
