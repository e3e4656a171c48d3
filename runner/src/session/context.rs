//! The project that a command works in.

pub use super::opening::ProjectChoice;

use super::account::Account;
use super::opening;
use crate::failure::{Exit, OnFile, Result};
use crate::os::path::shown;
use crate::os::scratch::Scratch;
use crate::project::{self, Project};
use crate::puzzle::{Day, Puzzle, Year};
use crate::store::input::InputReader;
use crate::store::{Store, sweep};
use crate::term::Listener;
use crate::{build, pass};
use cargo_metadata::{Metadata, Package};
use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

pub struct Context {
    pub scope: ProjectChoice,
    pub project: Project,
    pub account: Account,
    pub listener: &'static dyn Listener,
    scratch: OnceCell<Scratch>,
    /// Those of a project with its own layout, as far as cargo has been asked.
    workspaces: RefCell<Vec<Rc<Metadata>>>,
}

impl Context {
    pub fn open(scope: &ProjectChoice, listener: &'static dyn Listener) -> Result<Self> {
        let opened = opening::open(scope);
        let unhidden = match &opened {
            Ok((project, _)) => {
                let members = project.members().iter();
                let members = members.filter_map(|package| package.manifest_path.parent());
                let folders = members.map(AsRef::as_ref).chain(project.folders());
                sweep::hide_private_files(project.root(), &Vec::from_iter(folders))
            }
            Err(_) => sweep::hide_private_files(&folder_without_project(scope), &[]),
        };
        for failure in unhidden {
            listener.warn(&format!("{}: {}", failure.message, failure.hint));
        }
        let (project, workspace) = opened?;
        let context = Self {
            scope: scope.clone(),
            account: Account::new(scope, listener, &pass::readable(&project.folders())),
            listener,
            project,
            scratch: OnceCell::new(),
            workspaces: RefCell::default(),
        };
        workspace.into_iter().for_each(|metadata| _ = context.keep_workspace(metadata));
        Ok(context)
    }

    /// The same package and year, as they are now.
    pub fn reopen(&self) -> Result<Self> {
        self.open_year(self.scope.year.or(self.project.year), &self.project.name)
    }

    /// Another year of the project, in whichever package or folder has it.
    pub fn in_year(&self, year: Year) -> Result<Self> {
        Self::open(
            &ProjectChoice { year: Some(year), package: None, ..self.scope.clone() },
            self.listener,
        )
    }

    /// Whether the project has days or a package for other years, but not for this one.
    pub fn lacks_year(&self, year: Year) -> bool {
        let years = self.project.years();
        self.scope.package.is_none()
            && !years.is_empty()
            && years.iter().all(|(own, _)| *own != year)
    }

    fn open_year(&self, year: Option<Year>, package: &str) -> Result<Self> {
        let package = self.project.library.as_ref().map(|_| package.to_owned());
        Self::open(&ProjectChoice { year, package, ..self.scope.clone() }, self.listener)
    }

    /// One for each year of the workspace, the earliest first.
    pub fn each_year(&self) -> Result<Vec<Self>> {
        let years = self.project.years();
        if years.is_empty() {
            return Ok(vec![self.reopen()?]);
        }
        years.iter().map(|(year, package)| self.open_year(Some(*year), package)).collect()
    }

    /// For commands that also work without a project, or in one that cargo cannot read.
    pub fn for_account(
        scope: &ProjectChoice,
        listener: &'static dyn Listener,
    ) -> (Account, Option<Self>) {
        let (context, fallback) = (Self::open(scope, listener).ok(), folder_without_project(scope));
        let folders = context.as_ref().map_or([&*fallback; 2], |context| context.project.folders());
        (Account::new(scope, listener, &folders), context)
    }

    /// The files of the year that was asked for, which like cargo-aoc we let differ from the
    /// package's.
    pub fn store(&self) -> Result<Store> {
        let year = self.scope.year.or(self.project.year).ok_or_else(|| {
            let hint = match self.project.library {
                Some(_) => {
                    "pass -y YEAR, or end lib.rs with `aoc_runner_derive::aoc_lib! { year = YEAR }`"
                }
                None => "pass -y YEAR; `cargo aoc adopt -y YEAR` writes it to aoc.toml",
            };
            let name = &self.project.name;
            Exit::Project
                .because(format!("the source of {name} does not say which year it is for"), hint)
        })?;
        Ok(self.store_of(year))
    }

    /// As [`Self::store`], where the package's code is involved, so that the years must agree.
    pub fn own_store(&self) -> Result<Store> {
        self.require_asked_year(self.project.year)?;
        self.store()
    }

    pub fn store_of(&self, year: Year) -> Store {
        let (mut store, layout) =
            (Store::new(self.project.root(), year), self.project.layout.clone());
        store.inputs.place_by(Arc::new(move |day| layout.input(Puzzle { year, day })));
        store
    }

    pub fn require_asked_year(&self, own: Option<Year>) -> Result<()> {
        own.map_or(Ok(()), |own| self.project.require_year(self.scope.year, own))
    }

    /// The day that the player is at, going by the source.
    pub fn latest_day(&self) -> Option<Day> {
        let project = &self.project;
        project
            .standing
            .or(project.days().pop_last())
            .or_else(|| project.existing_days().pop_last())
    }

    /// The package that `source` is in, and its workspace.
    pub fn package_of(&self, source: &Path) -> Result<(Rc<Metadata>, Package)> {
        let no_package = || {
            let message = format!("{} is in no package", shown(source));
            Exit::Project.because(message, "give its folder a Cargo.toml")
        };
        let manifest = project::nearest_manifest(source).ok_or_else(no_package)?;
        let find = |metadata: &Rc<Metadata>| {
            let package =
                metadata.packages.iter().find(|package| package.manifest_path == manifest)?;
            Some((metadata.clone(), package.clone()))
        };
        let known = self.workspaces.borrow().iter().find_map(find);
        let ask = || {
            let metadata = self.scope.outside.metadata(&manifest)?;
            find(&self.keep_workspace(metadata)).ok_or_else(no_package)
        };
        known.map_or_else(ask, Ok)
    }

    fn keep_workspace(&self, mut metadata: Metadata) -> Rc<Metadata> {
        if let Ok(shared) = self.project.target_folder.clone().try_into() {
            metadata.target_directory = shared;
        }
        let metadata = Rc::new(metadata);
        self.workspaces.borrow_mut().push(metadata.clone());
        metadata
    }

    /// This project's folder under the target directory.
    pub fn home(&self) -> PathBuf {
        let Project { name, target_folder, layout, year, library, .. } = &self.project;
        let home =
            build::project_folder(target_folder, name, &self.project.root().join("Cargo.toml"));
        // Baselines do not know their year.
        let is_one_of_many = library
            .as_ref()
            .map_or(!layout.years().is_empty(), |library| library.other_year().is_some());
        year.filter(|_| is_one_of_many).map_or(home.clone(), |year| home.join(year.to_string()))
    }

    pub fn scratch(&self) -> Result<&Path> {
        if let Some(scratch) = self.scratch.get() {
            return Ok(scratch.path());
        }
        let target = &self.project.target_folder;
        let parent = build::sleigh_folder(target).join("runs");
        let has_manifest = self.project.workspace_root().join("Cargo.toml").exists();
        let scratch =
            build::claim_target_folder(target, !has_manifest).and_then(|()| Scratch::new(&parent));
        let scratch = scratch.on_file(Exit::Project, "write in", &parent)?;
        Ok(self.scratch.get_or_init(|| scratch).path())
    }

    pub fn reader(&self, raw: bool) -> Result<InputReader<'_>> {
        Ok(InputReader::new(raw, self.scratch()?))
    }
}

fn folder_without_project(scope: &ProjectChoice) -> PathBuf {
    let manifest = project::find_manifest(scope.manifest_path.as_deref());
    manifest.map_or(".".into(), |manifest| manifest.with_file_name(""))
}
