//! Days without the macros: a player's own functions, or a program of their own.
//!
//! `entries` finds the functions that start a day. `own_call` and `proposals` make Rust expressions
//! that might call them, and `functions` picks among those that the compiler has not rejected.

mod code;
mod crates;
mod entries;
mod expression;
mod functions;
pub mod names;
mod own_call;
mod program;
mod proposals;
mod scope;
#[cfg(test)]
mod tests;

pub use code::Code;
pub use crates::Crates;
pub use functions::{Call, Functions, Line, Reading, Rejections, TRIM};
pub use program::Invocation;

use super::layout::settings::{RunAs, Settings};
use super::layout::{DaySource, Layout, template};
use crate::failure::{Exit, Failure, Result, join};
use crate::puzzle::Puzzle;
use crate::source::Outline;
use cargo_metadata::{Package, Target};
use crates::Home;
use scope::{Located, Scope};
use std::path::{Path, PathBuf};

/// How the code in one of a day's files is run.
#[derive(Clone)]
pub enum RunMode {
    Functions {
        functions: Box<Functions>,
        is_template: bool,
        /// The `mod` line that the file lacks, and the file that gets it.
        mod_line: Option<(PathBuf, String)>,
    },
    Program(Code),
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
    pub fn mode(&self, crates: &Crates) -> Result<(&'a Target, RunMode)> {
        let (path, settings) = (&self.source.path, self.settings);
        let template = template::parts(&std::fs::read_to_string(path).unwrap_or_default());
        let is_own_program =
            |target: &&Target| (target.is_bin() || target.is_example()) && target.src_path == *path;
        let program = |target| (target, RunMode::Program(Code::of(self.package, target)));
        let stated_parts = settings.parts(self.puzzle);
        let may_be_program = match settings.run {
            Some(run) => run == RunAs::Program,
            None => template.is_none(),
        };
        let own_program = self.package.targets.iter().find(is_own_program);
        let told = || self.dispatcher().filter(|_| self.is_dispatcher_told());
        let wants_dispatcher =
            settings.run.is_some() || (stated_parts.is_none() && !self.is_own_package());
        if let Some(target) =
            own_program.or_else(|| told().filter(|_| wants_dispatcher)).filter(|_| may_be_program)
        {
            return Ok(program(target));
        }

        // A day that is a package of its own may have its functions in the library.
        let library =
            self.library().filter(|target| self.is_own_package() && target.src_path != *path);
        let library = library.map(|target| {
            (Home { target, modules: Vec::new(), mod_line: None }, target.src_path.as_std_path())
        });
        let mut found = None;
        for (Home { target, modules, mod_line }, file) in
            [(self.home(crates)?, path.as_path())].into_iter().chain(library)
        {
            let scope = Scope {
                puzzle: self.puzzle,
                settings,
                file,
                modules,
                has_unique_name: self.layout.years().len() < 2,
                functions: self.functions_below(file),
                shared: &self.shared_files(target, crates),
                only_part: self.source.part,
                template: template.clone(),
            };
            let Some(functions) = Functions::of(&scope, self.table()).map(Box::new) else {
                continue;
            };
            let has_parts = functions.has_parts();
            let mode = RunMode::Functions { functions, is_template: template.is_some(), mod_line };
            if has_parts {
                return Ok((target, mode));
            }
            found = found.or(Some((target, mode)));
        }
        let is_open = settings.run.is_none() && stated_parts.is_none();
        (told().filter(|_| is_open).map(program)).or(found).ok_or_else(|| self.no_entry_point())
    }

    fn table(&self) -> String {
        format!("[day.{}]", self.layout.key_of(self.puzzle))
    }

    fn is_own_package(&self) -> bool {
        let manifest = self.package.manifest_path.as_std_path();
        self.layout.days_around(manifest).len() == 1 && manifest.parent() != Some(&self.layout.root)
    }

    /// Whether the program that the days share is told to run this one, or says which it ran. Any
    /// other would give the answers of whichever day its `main` calls.
    fn is_dispatcher_told(&self) -> bool {
        let (stated, for_all) = (self.settings.args.as_ref(), self.layout.settings.as_ref());
        let is_for_this_day = stated != for_all.and_then(|settings| settings.args.as_ref());
        let names_day = stated.is_some_and(|arguments| arguments.concat().contains("{day"));
        let says_day = self.settings.answer.as_ref().is_some_and(|answer| answer.has_day());
        is_for_this_day || names_day || says_day || self.is_own_package()
    }

    /// Those in `file` and in its modules.
    fn functions_below(&self, file: &Path) -> Vec<Located> {
        let outline = Outline::of_day(file);
        let of_module =
            outline.modules.iter().zip(outline.module_paths()).flat_map(|(module, path)| {
                let modules: Vec<_> = path.split_terminator("::").map(String::from).collect();
                Located::all_in(
                    &module.path,
                    &self.layout.name_of(&module.path),
                    &modules,
                    &module.text,
                )
            });
        of_module.collect()
    }

    fn no_entry_point(&self) -> Failure {
        let (file, all) =
            (self.layout.name_of(&self.source.path), self.functions_below(&self.source.path));
        let message = match self.settings.parts(self.puzzle) {
            Some(names) => format!("{file} has no function called {}", names.join(" or ")),
            None => format!("{file} has no function that could start the day"),
        };
        let names = join(all.iter().take(8).map(|located| located.path_from(&[])), ", ");
        let hint = match names.is_empty() {
            true => "write one, such as `fn part1(input: &str) -> u64`".to_owned(),
            false => format!(
                "under {} in aoc.toml, set parts = [\"NAME\", \"NAME\"]; the day has {names}",
                self.table()
            ),
        };
        Exit::Project.because(message, hint)
    }
}
