//! Days without the macros: a player's own functions, or a program of their own.

mod calls;
mod functions;
pub mod names;
mod program;

pub use functions::Functions;
pub use program::Invocation;

use super::layout::settings::{RunAs, Settings};
use super::layout::{DaySource, Layout, template};
use crate::failure::{Exit, Failure, Result};
use crate::puzzle::{Part, Puzzle};
use crate::source::{Function, Outline};
use cargo_metadata::{Package, Target};
use functions::{Candidates, Located};
use std::path::Path;

/// How the code in one of a day's files is run.
#[derive(Clone)]
pub enum Way {
    Functions { functions: Box<Functions>, is_template: bool },
    Program,
}

/// One of a day's files, in its package.
pub struct DayFile<'a> {
    pub layout: &'a Layout,
    pub puzzle: Puzzle,
    pub source: &'a DaySource,
    pub package: &'a Package,
    pub settings: &'a Settings,
}

impl<'a> DayFile<'a> {
    /// The crate to build, and how it is run.
    pub fn way(&self) -> Result<(&'a Target, Way)> {
        let path = &self.source.path;
        let template = template::parts(&std::fs::read_to_string(path).unwrap_or_default());
        let own_program = self.programs().find(|it| it.src_path == *path);
        let is_program = match self.settings.run {
            Some(run) => run == RunAs::Program,
            None => own_program.is_some() && template.is_none(),
        };
        if is_program {
            let target = own_program.or_else(|| self.dispatcher());
            return target.map(|it| (it, Way::Program)).ok_or_else(|| self.no_program());
        }
        // A day that is a package of its own may have its functions in the library.
        let is_own_package =
            self.layout.days_around(self.package.manifest_path.as_ref()).len() == 1;
        let library = self.library().filter(|it| is_own_package && it.src_path != *path);
        let homes = [(self.crate_of_source()?, path.as_path())].into_iter();
        for (target, root) in homes.chain(library.map(|it| (it, it.src_path.as_std_path()))) {
            let parts = self.source.part.map(|part| vec![part]).or(template.clone());
            let candidates = Candidates {
                day: self.puzzle.day,
                table: format!("[day.{}]", self.layout.key_of(self.puzzle)),
                settings: self.settings,
                all: self.functions_below(root),
                parts: parts.unwrap_or(Part::BOTH.into()),
                is_for_one_part: self.source.part.is_some() && root == path,
            };
            if let Some(functions) = candidates.choose()?.map(Box::new) {
                return Ok((target, Way::Functions { functions, is_template: template.is_some() }));
            }
        }
        Err(self.no_functions())
    }

    /// Those in `file` and in its modules.
    fn functions_below(&self, file: &Path) -> Vec<Located> {
        let outline = Outline::of_day(file);
        let of_module = outline.modules.iter().flat_map(|module| {
            Function::all_in(&module.text).into_iter().map(|function| Located {
                file: module.path.clone(),
                name: self.layout.name_of(&module.path),
                function,
            })
        });
        of_module.collect()
    }

    fn programs(&self) -> impl Iterator<Item = &'a Target> + use<'a> {
        self.package.targets.iter().filter(|it| it.is_bin())
    }

    fn library(&self) -> Option<&'a Target> {
        self.package.targets.iter().find(|it| it.is_lib() || it.is_rlib())
    }

    /// The program that runs the days which are modules.
    fn dispatcher(&self) -> Option<&'a Target> {
        let is_default = |it: &&Target| Some(&it.name) == self.package.default_run.as_ref();
        (self.programs().find(is_default))
            .or_else(|| self.programs().find(|it| it.src_path.ends_with("src/main.rs")))
            .or_else(|| self.programs().next().filter(|_| self.programs().count() == 1))
    }

    /// The crate that has the day's file as its root or as a module.
    pub fn crate_of_source(&self) -> Result<&'a Target> {
        let file = &self.source.path;
        let crates = || self.library().into_iter().chain(self.programs());
        let has_it = |it: &&Target| Outline::read(it.src_path.as_ref()).module_of(file).is_some();
        crates().find(|it| it.src_path == *file).or_else(|| crates().find(has_it)).ok_or_else(
            || {
                Exit::Project.because(
                    format!("{} is no module of {}", self.layout.name_of(file), self.package.name),
                    "add its `mod` line",
                )
            },
        )
    }

    fn no_program(&self) -> Failure {
        Exit::Project.because(
            format!("{} has no program that could run day {}", self.package.name, self.puzzle.day),
            "give the day a `main`, or set run = \"functions\" in aoc.toml",
        )
    }

    fn no_functions(&self) -> Failure {
        let wanted = match self.settings.parts() {
            Some(names) => format!("no function called {}", names.join(" or ")),
            None => "no function that is named for a part".to_owned(),
        };
        let dispatched = self.dispatcher().filter(|it| it.src_path != self.source.path).map(
            |_| ", or have your own program run it with run = \"program\" and args = [\"{day}\"]",
        );
        Exit::Project.because(
            format!("{} has {wanted}", self.layout.name_of(&self.source.path)),
            format!(
                "in aoc.toml, name them with parts = [\"one\", \"two\"]{}",
                dispatched.unwrap_or_default()
            ),
        )
    }
}
