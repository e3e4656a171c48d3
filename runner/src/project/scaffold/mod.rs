//! Adds a day or a year in the manner of those that the project has. Nothing is overwritten.
//!
//! The nearest day is the [`model`]. Its files are renumbered ([`numbers`]) and emptied
//! ([`skeleton`]), and its entries in other files are copied ([`lists`], [`manifest`]). All of that
//! is first a [`Plan`] in memory. A project on the macros differs only in how its days are found.

mod listing;
mod lists;
mod manifest;
mod model;
mod numbers;
mod package;
mod plan;
mod skeleton;
mod sources;
mod syntax;
mod template;
mod year;

pub use model::keeps_years_in_modules;
pub use package::join;
pub use plan::{Change, Plan};
pub use syntax::with_line_ends_of;
pub use year::NewYear;

use super::Project;
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::puzzle::Puzzle;
use crate::source::Outline;
use cargo_metadata::{Metadata, Package};
use model::Model;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Gives the package that a file is in, and its workspace.
pub type FindPackage<'a> = dyn Fn(&Path) -> Result<(Rc<Metadata>, Package)> + 'a;

pub struct NewDay<'a> {
    pub project: &'a Project,
    pub puzzle: Puzzle,
    pub is_finale: bool,
    /// Where its input will be.
    pub input: PathBuf,
    /// Rust that defines `Input` and `pub fn parse` for its input.
    pub parser: Option<&'a str>,
    pub package_of: &'a FindPackage<'a>,
}

impl NewDay<'_> {
    /// Writes what the day lacks.
    pub fn add(&self) -> Result<Vec<Change>> {
        let manifest = self.project.workspace_root().join("Cargo.toml");
        // Several days may be added at once, and each edits the same lists.
        let _lock = files::lock_for(&manifest).on_file(Exit::Project, "lock", &manifest)?;
        self.plan()?.write()
    }

    /// Puts the parser into the day, if that is still as it was written. Returns the changed files.
    pub fn put_parser(self) -> Result<Vec<PathBuf>> {
        let model = self.model()?.map(|(model, _)| model);
        let with = self.sources(model.as_ref())?;
        let without = Self { parser: None, ..self }.sources(model.as_ref())?;
        let is_untouched = |(path, text): &(PathBuf, String)| {
            std::fs::read(path).is_ok_and(|old| old == text.as_bytes())
        };
        if !without.iter().all(is_untouched) {
            return Ok(Vec::new());
        }
        let replace = |(path, text): (PathBuf, String)| {
            files::replace(&path, text).on_file(Exit::Project, "write", &path).map(|()| path)
        };
        with.into_iter().filter(|file| !without.contains(file)).map(replace).collect()
    }

    /// The model, and the name of the package that the new day is in.
    fn model(&self) -> Result<Option<(Model, String)>> {
        let model = match (&self.project.library, &self.project.layout.days) {
            (Some(library), _) => Model::on_macros(self, library),
            (None, Some(pattern)) => Model::in_layout(self, pattern)?,
            (None, None) => None,
        };
        Ok(model.map(|mut model| {
            let name = model.name_package();
            (model, name)
        }))
    }

    /// Part 2 may be a package of its own, beside the one that is called `first`.
    fn plan_second_package(&self, model: &Model, first: &str, plan: &mut Plan) -> Result<()> {
        let Some((source, _)) = model.sources.get(1) else { return Ok(()) };
        let (metadata, package) = (self.package_of)(source)?;
        if package.id != model.package.id && plan.has(&model.moved(source)) {
            let workspace_root = metadata.workspace_root.clone().into();
            let mut second = Model { package, workspace_root, ..model.clone() };
            let name = second.name_package();
            second.plan_manifests(&if name == first { name + "-part2" } else { name }, plan);
        }
        Ok(())
    }

    /// What the day lacks: all of it, or what an interrupted `new` has left undone.
    pub fn plan(&self) -> Result<Plan> {
        let (project, mut plan) = (self.project, Plan::default());
        let outline = project.library.as_ref().map(|library| {
            let mut outline = Outline::read(&library.outline.root().path);
            outline.keep_year(self.puzzle.year);
            outline
        });
        let modules = || outline.iter().flat_map(|outline| &outline.modules);
        if let Some(module) = modules().find(|module| module.facts.days.contains(&self.puzzle.day))
        {
            plan.remark(Change::Kept(module.path.clone()));
            return Ok(plan);
        }
        let present: Vec<_> =
            project.layout.sources(self.puzzle).iter().map(|source| &source.path).collect();
        present.iter().for_each(|&path| plan.remark(Change::Kept(path.clone())));
        // A day that is there must not fail over another day's manifest.
        let (model, name) = self
            .model()
            .or_else(|error| if present.is_empty() { Err(error) } else { Ok(None) })?
            .unzip();
        let files = self.sources(model.as_ref())?;
        let Some((main, main_text)) = files.last() else { return Ok(plan) };
        if present.is_empty() {
            if main.exists() {
                plan.remark(Change::Kept(main.clone()));
            }
            for (path, text) in &files {
                self.data_files(path, text)
                    .iter()
                    .for_each(|data| plan.create(data, String::new()));
                plan.create(path, text.clone());
            }
        } else if !present.contains(&main) {
            return Ok(plan);
        }

        // The player may have left a day of their own out of the lists on purpose.
        let is_ours = outline.is_some() || plan.read(main).is_some_and(|text| text == *main_text);
        let crates = model.iter().flat_map(Model::shared_crates).collect::<Vec<_>>();
        let mut is_declared = crates
            .iter()
            .chain(&outline)
            .any(|outline| outline.modules.iter().any(|module| module.path == *main));
        if let (Some(model), Some(name)) = (&model, name) {
            let is_member = outline.is_some() && model.root != model.new_root;
            if model.numbers.is_new_year() && is_ours && !is_member {
                model.plan_year(&mut plan);
            }
            if is_ours && !is_declared && !is_member {
                is_declared =
                    model.plan_lists(&mut plan, &|path, text| self.data_files(path, text));
            }
            if outline.is_none() {
                model.plan_manifests(&name, &mut plan);
                self.plan_second_package(model, &name, &mut plan)?;
                let settings =
                    (model.root != model.new_root).then(|| model.year_settings(&project.layout));
                settings.into_iter().for_each(|(path, text)| plan.create(&path, text));
            }
        }
        match &outline {
            Some(outline)
                if !is_declared && !outline.existing_days().contains(&self.puzzle.day) =>
            {
                self.plan_first_mod_line(outline, main, &mut plan)?;
            }
            None if model.is_none()
                && present.is_empty()
                && !main.with_file_name("").ends_with("src/bin") =>
            {
                let left = "no other day shows how it is built, so see to its `mod` line or its Cargo.toml";
                plan.remark(Change::Left(left.into()));
            }
            _ => {}
        }
        Ok(plan)
    }
}
