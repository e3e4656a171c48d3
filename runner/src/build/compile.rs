//! One build of the host, whole or narrow, and the discovery of its solvers.

use super::cargo::diagnostics::{self, BuildError};
use super::cargo::{Build, BuildHistory, CargoOutput, Toolchain, hints};
use super::event::{Event, OnEvent};
use super::freshness::BuildRecord;
use super::host::program::{self, Listing, Macros};
use super::host::{Host, RunEnvironment, Runtime, Workspace, copies};
use super::narrow::{Selection, is_spurious_warning};
use super::request::UserPackage;
use super::wrapper::WrapperConfig;
use crate::failure::{Exit, Failure, OnFile, Result, join};
use crate::os::files;
use crate::puzzle::{Day, SolverId};
use cargo_metadata::Artifact;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Once;

/// Makes builds with one toolchain, while the build lock is held.
pub struct Compiler<'a> {
    pub user: &'a UserPackage<'a>,
    pub workspace: &'a Workspace,
    pub environment: &'a RunEnvironment,
    pub history: &'a BuildHistory<'a>,
    pub toolchain: Toolchain,
    pub on_event: OnEvent<'a>,
}

/// What one call of cargo came to.
enum Round {
    Done(Host),
    Again(Reason),
}

/// Why cargo is called once more. Usually it is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reason {
    /// Cargo took an artifact for fresh that was made from other sources.
    StaleArtifact,
    /// The library's build showed which crates the host must link.
    RuntimeLearned,
    /// The host did not compile, so a path dependency may have moved to another `aoc-runner`.
    RuntimeDoubted,
    /// The compiler listed other solvers than the host's table has.
    SolversChanged,
}

/// A reason that comes up more often means that something keeps changing.
pub const MOST_REPEATS: usize = 3;

struct Compilation<'a> {
    compiler: &'a Compiler<'a>,
    selection: Option<&'a Selection<'a>>,
    wrapper: WrapperConfig,
    reasons: Vec<Reason>,
    /// The compiler's, if the library was compiled.
    warnings: Option<String>,
}

impl Compiler<'_> {
    pub fn compile(&self, selection: Option<&Selection>) -> Result<Host, Box<BuildError>> {
        let wrapper = WrapperConfig::new(self.user, &self.workspace.inherited, selection);
        let mut compilation =
            Compilation { compiler: self, selection, wrapper, reasons: Vec::new(), warnings: None };
        loop {
            let reason = match compilation.round().map_err(|error| self.explained(error))? {
                Round::Done(host) => return Ok(host),
                Round::Again(reason) => reason,
            };
            compilation.reasons.push(reason);
            if compilation.reasons.iter().filter(|&&it| it == reason).count() > MOST_REPEATS {
                return Err(restless().into());
            }
        }
    }

    fn explained(&self, mut error: Box<BuildError>) -> Box<BuildError> {
        if self.user.subject.original().is_some() {
            super::stand_in::explain(&mut error, self.user.outline);
        }
        error
    }

    pub fn call_cargo(&self, wrapper: &WrapperConfig, day: Option<Day>) -> Result<CargoOutput> {
        let Self { user, workspace, history, on_event, .. } = *self;
        let build = Build {
            options: &user.options,
            toolchain: self.toolchain,
            package_root: user.root,
            manifest: &workspace.manifest(),
            target_folder: &user.folders.artifacts(),
            binary: user.subject.program().unwrap_or(&wrapper.binary),
            package: user.subject.program().map(|_| user.package),
            settings: &workspace.settings(user, day),
            environment: &user.folders.on_disk(wrapper.environment())?,
        };
        let told = Once::new();
        let report = build.run(&|line| {
            // The line for a crate that is not downloaded ends with its folder.
            if line.starts_with("Compiling") && (!line.ends_with(')') || line.contains("://")) {
                told.call_once(|| on_event(Event::Note(&history.reason_to_wait())));
            }
            on_event(Event::Status(line));
        })?;
        if report.succeeded {
            user.folders.on_disk(history.add_this_build())?;
        }
        Ok(report)
    }

    pub fn note_files_read(&self, mut read: BTreeSet<PathBuf>) -> Result<()> {
        let folders = &self.user.folders;
        read.extend(files::recall::<Vec<PathBuf>>(&folders.files_read()).unwrap_or_default());
        read.retain(|file| !file.starts_with(&folders.sleigh));
        folders.on_disk(files::remember(&folders.files_read(), &read))
    }

    /// Runs use a copy of what was `built`, which is kept under `name`.
    pub fn copy_of(&self, built: &Path, name: &str, wrapper: &WrapperConfig) -> Result<PathBuf> {
        let folders = &self.user.folders;
        let folder = folders.home.join("copies").join(name);
        folders.on_disk(copies::take(built, &folder, &wrapper.audit.round(), self.user.scratch))
    }

    pub fn ask_rustc(&self, flag: &str) -> String {
        self.toolchain.ask_rustc(&self.user.config, self.user.root, flag)
    }
}

impl Compilation<'_> {
    fn round(&mut self) -> Result<Round, Box<BuildError>> {
        let Compiler { user, workspace, environment, .. } = self.compiler;
        let UserPackage { package, folders, .. } = user;
        self.wrapper.audit.start_round();
        let runtime = self.runtime()?;
        folders.on_disk(workspace.prepare(
            &self.wrapper.binary,
            &self.spelled_out(),
            user.subject.other_year(),
        ))?;
        let report = self.compiler.call_cargo(&self.wrapper, self.selection.map(|it| it.day))?;
        let library = report.library_of(&package.id);
        if library.is_some_and(|library| !library.fresh) {
            let is_true =
                |it: &_| !self.selection.is_some_and(|left| is_spurious_warning(it, left));
            self.warnings = Some(diagnostics::warnings(&report, &package.id, is_true));
        }
        let findings = folders.on_disk(self.wrapper.audit.check(&report, library))?;
        if findings.is_stale {
            return Ok(Round::Again(Reason::StaleArtifact));
        }
        self.compiler.note_files_read(findings.files)?;
        let failed = || BuildError::from_report(&report, &package.name, program::PACKAGE);
        let Some(library) = library else { return self.after_failure(failed(), runtime.as_ref()) };
        let record = self.record_of(library)?;

        let found = Runtime::after(runtime.as_ref(), package, &report.artifacts);
        let is_published = found.as_ref().is_none_or(|it| it.macros == Macros::Published);
        let listing = is_published.then(|| self.listing(record.listing.as_deref())).transpose()?;
        let found = found.ok_or_else(no_aoc_runner)?;
        let has_new_table = match &listing {
            Some(listing) => {
                folders.on_disk(workspace.set_table(&self.wrapper.binary, &listing.parts))?
            }
            None => false,
        };
        if runtime.as_ref() != Some(&found) {
            folders.on_disk(workspace.set_runtime(Some(&found)))?;
            return Ok(Round::Again(Reason::RuntimeLearned));
        }
        match report.executable(&self.wrapper.binary) {
            _ if has_new_table => Ok(Round::Again(Reason::SolversChanged)),
            Some(built) => {
                let standard_library = || self.compiler.ask_rustc("--print=target-libdir");
                environment.add_libraries(&report, built, record.is_dynamic, standard_library);
                Ok(Round::Done(self.host(built, listing)?))
            }
            None => self.after_failure(failed(), runtime.as_ref()),
        }
    }

    /// What is known of it, or can be told without a build.
    fn runtime(&self) -> Result<Option<Runtime>> {
        let Compiler { user, workspace, .. } = self.compiler;
        let known = workspace.runtime();
        if known.is_some() || self.reasons.contains(&Reason::RuntimeDoubted) {
            return Ok(known);
        }
        let evident = Runtime::evident(user.package);
        user.folders.on_disk(workspace.set_runtime(evident.as_ref())).map(|()| evident)
    }

    fn spelled_out(&self) -> Vec<SolverId> {
        let all = || Vec::from_iter(self.compiler.user.outline.solvers());
        self.selection.map_or_else(all, Selection::solvers)
    }

    /// Errors in the user's code are final. One in the host may be ours to mend.
    fn after_failure(
        &self,
        mut error: BuildError,
        runtime: Option<&Runtime>,
    ) -> Result<Round, Box<BuildError>> {
        let Some(runtime) = runtime.filter(|_| error.errors.is_empty()) else {
            return Err(error.into());
        };
        if runtime.macros == Macros::Sleigh && error.failure.details.contains("__aoc_lib") {
            return Err(self.nothing_to_run("does not call `aoc_lib!`", hints::ADD_AOC_LIB).into());
        }
        if self
            .reasons
            .iter()
            .all(|it| ![Reason::RuntimeDoubted, Reason::RuntimeLearned].contains(it))
        {
            self.compiler.user.folders.on_disk(self.compiler.workspace.set_runtime(None))?;
            return Ok(Round::Again(Reason::RuntimeDoubted));
        }
        if error.is_in_host {
            let details = std::mem::take(&mut error.failure.details);
            let misfit = runtime.misfit(&self.compiler.ask_rustc("--version"), &details);
            error.failure = misfit.unwrap_or(error.failure).with_details(details);
        }
        Err(error.into())
    }

    fn record_of(&self, library: &Artifact) -> Result<BuildRecord> {
        let record =
            self.wrapper.audit.records.path_of(library).and_then(|path| files::recall(&path));
        record.ok_or_else(|| {
            let hint = "add \"rlib\" to `crate-type` under [lib] in Cargo.toml";
            Exit::Project.because("Rust programs cannot link this library", hint)
        })
    }

    fn listing(&self, text: Option<&str>) -> Result<Listing> {
        match text.and_then(|text| serde_json::from_str::<Listing>(text).ok()) {
            Some(listing) if listing.parts.is_empty() => Err(self.nothing_to_run(
                "has no solver",
                "run `cargo aoc new`, or put `#[aoc(day1, part1)]` on a function above `aoc_lib!`",
            )),
            Some(listing) => Ok(listing),
            None if text.is_some() => Err(Exit::Project.because(
                "a solver is for a day or part that no event has",
                "use day1 to day25, and part1 or part2, in each `#[aoc(…)]`",
            )),
            None => Err(self.nothing_to_run("does not call `aoc_lib!`", hints::ADD_AOC_LIB)),
        }
    }

    fn nothing_to_run(&self, lack: &str, hint: &str) -> Failure {
        let hint =
            join([hint.to_owned()].into_iter().chain(self.compiler.user.feature_hint()), "; ");
        Exit::Project
            .because(format!("the library of {} {lack}", self.compiler.user.package.name), hint)
    }

    fn host(&mut self, built: &Path, listing: Option<Listing>) -> Result<Host> {
        let Compiler { user, environment, .. } = self.compiler;
        let executable = self.compiler.copy_of(built, &self.wrapper.binary, &self.wrapper)?;
        let ask = || {
            let text =
                program::ask(&executable, &user.scratch.join("solvers"), environment.variables());
            self.listing(Some(&text.on_file(Exit::Project, "list the solvers of", built)?))
        };
        let Listing { year, parts: mut solvers } = listing.map_or_else(ask, Ok)?;
        solvers.sort();
        Ok(Host {
            executable,
            lasting_path: built.to_owned(),
            year,
            solvers,
            warnings: self.warnings.take(),
        })
    }
}

fn no_aoc_runner() -> Failure {
    let hint = "add `aoc-runner = \"0.3\"` under [dependencies] in Cargo.toml";
    Exit::Project.because("the project does not depend on aoc-runner", hint)
}

pub fn restless() -> Failure {
    Exit::Project
        .because("the project changed during every build", "run again once the files are at rest")
}
