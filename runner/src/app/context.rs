//! The project that a command works in.

use super::Listener;
use super::account::Account;
use crate::build;
use crate::failure::{Exit, OnFile, Result};
use crate::os::scratch::Scratch;
use crate::project::{self, Project};
use crate::puzzle::{Day, Year};
use crate::source::Outline;
use crate::store::Store;
use crate::store::input::Reader;
use crate::watch::pass;
use std::cell::OnceCell;
use std::path::{Path, PathBuf};

/// Which project is meant, and whether it may use the network.
#[derive(Clone, Default)]
pub struct ProjectChoice {
    pub year: Option<Year>,
    pub package: Option<String>,
    pub manifest_path: Option<PathBuf>,
    pub offline: bool,
}

pub struct Context {
    pub scope: ProjectChoice,
    pub project: Project,
    pub account: Account,
    pub listener: &'static dyn Listener,
    scratch: OnceCell<Scratch>,
}

impl Context {
    pub fn open(scope: &ProjectChoice, listener: &'static dyn Listener) -> Result<Self> {
        let manifest = project::find_manifest(scope.manifest_path.as_deref())?;
        // Cargo takes longer to start than we take to read a year's source, so both happen at once.
        let (metadata, likely) = std::thread::scope(|scope| {
            let reading = scope.spawn(|| Outline::read(&manifest.with_file_name("src/lib.rs")));
            (build::metadata(&manifest), reading.join())
        });
        let likely = likely.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        let project =
            Project::select(metadata?, &manifest, scope.package.as_deref(), scope.year, likely)?;
        Ok(Self {
            scope: scope.clone(),
            account: Account::new(scope.offline, listener, &pass::readable(&project.folders())),
            listener,
            project,
            scratch: OnceCell::new(),
        })
    }

    /// One for each year of the workspace, the earliest first.
    pub fn each_year(&self) -> Result<Vec<Self>> {
        let years = project::years(&self.project.metadata);
        let open = |name: &str| {
            let scope = ProjectChoice { package: Some(name.to_owned()), ..self.scope.clone() };
            Self::open(&scope, self.listener)
        };
        if years.is_empty() {
            return Ok(vec![open(&self.project.package.name)?]);
        }
        years.iter().map(|(_, package)| open(&package.name)).collect()
    }

    /// For commands that also work without a project, or in one that cargo cannot read.
    pub fn account_and_year(
        scope: &ProjectChoice,
        listener: &'static dyn Listener,
    ) -> (Account, Option<Year>) {
        if let Ok(context) = Self::open(scope, listener) {
            return (context.account, context.project.outline.year());
        }
        let manifest = project::find_manifest(scope.manifest_path.as_deref()).unwrap_or_default();
        (Account::new(scope.offline, listener, &[&manifest.with_file_name("")]), None)
    }

    /// The files of the year that was asked for, which like cargo-aoc we let differ from the
    /// package's.
    pub fn store(&self) -> Result<Store> {
        let year = self.scope.year.or(self.project.outline.year()).ok_or_else(|| {
            let message = format!(
                "the source of {} does not say which year it is for",
                self.project.package.name
            );
            Exit::Project.because(
                message,
                "pass -y YEAR, or end lib.rs with `aoc_runner_derive::aoc_lib! { year = YEAR }`",
            )
        })?;
        Ok(self.store_of(year))
    }

    /// As [`Self::store`], where the package's code is involved, so that the years must agree.
    pub fn own_store(&self) -> Result<Store> {
        self.require_asked_year(self.project.outline.year())?;
        self.store()
    }

    pub fn store_of(&self, year: Year) -> Store {
        Store::new(self.project.root(), year)
    }

    pub fn require_asked_year(&self, own: Option<Year>) -> Result<()> {
        own.map_or(Ok(()), |own| self.project.require_year(self.scope.year, own))
    }

    /// The day that the player is at, going by the source.
    pub fn latest_day(&self) -> Option<Day> {
        let outline = &self.project.outline;
        outline.days().last().copied().or(project::scaffold::existing_days(outline).last().copied())
    }

    /// This package's folder under the target directory.
    pub fn home(&self) -> PathBuf {
        build::home_folder(&self.project.metadata, &self.project.package)
    }

    pub fn scratch(&self) -> Result<&Path> {
        if let Some(scratch) = self.scratch.get() {
            return Ok(scratch.path());
        }
        let parent = build::sleigh_folder(&self.project.metadata).join("runs");
        let scratch =
            build::claim_target_folder(&self.project.metadata).and_then(|()| Scratch::new(&parent));
        let scratch = scratch.on_file(Exit::Project, "write in", &parent)?;
        Ok(self.scratch.get_or_init(|| scratch).path())
    }

    pub fn reader(&self, raw: bool) -> Result<Reader<'_>> {
        Ok(Reader::new(raw, self.scratch()?))
    }
}
