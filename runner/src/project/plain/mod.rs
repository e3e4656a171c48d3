//! Days without the macros: a player's own functions, or a program of their own.

mod arguments;
mod calls;
mod code;
mod functions;
pub mod names;
mod program;

pub use code::Code;
pub use functions::Functions;
pub use program::Invocation;

use super::layout::settings::{RunAs, Settings};
use super::layout::{DaySource, Layout, template};
use crate::failure::{Exit, Failure, Result, join};
use crate::puzzle::{Part, Puzzle};
use crate::source::{Function, Outline};
use cargo_metadata::{Package, Target};
use functions::{Candidates, Located};
use std::path::Path;

/// How the code in one of a day's files is run.
#[derive(Clone)]
pub enum Way {
    Functions { functions: Box<Functions>, is_template: bool },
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
    pub fn way(&self) -> Result<(&'a Target, Way)> {
        let path = &self.source.path;
        let template = template::parts(&std::fs::read_to_string(path).unwrap_or_default());
        let own_program = self.programs().find(|it| it.src_path == *path);
        let is_program = match self.settings.run {
            Some(run) => run == RunAs::Program,
            None => own_program.is_some() && template.is_none(),
        };
        if is_program {
            let own = own_program.map(|it| (it, Way::Program(Code::of(self.package, it))));
            return own.or_else(|| self.dispatched()).ok_or_else(|| self.no_program());
        }
        // A day that is a package of its own may have its functions in the library.
        let library = self.library().filter(|it| self.is_own_package() && it.src_path != *path);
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
        let is_open = self.settings.run.is_none() && self.settings.parts().is_none();
        is_open.then(|| self.dispatched()).flatten().ok_or_else(|| self.no_functions())
    }

    fn is_own_package(&self) -> bool {
        self.layout.days_around(self.package.manifest_path.as_ref()).len() == 1
    }

    /// What tells the day from the others in its package.
    fn placeholders(&self) -> &'static [&'static str] {
        let days = self.layout.days_around(self.package.manifest_path.as_ref());
        if days.iter().all(|it| it.0 == days[0].0) { &["{day}"] } else { &["{year}", "{day}"] }
    }

    /// The program that the days share, if it can be told to run this one, or says which it ran.
    /// Any other would give the answers of whichever day its `main` calls.
    fn dispatched(&self) -> Option<(&'a Target, Way)> {
        let target = self.dispatcher()?;
        let code = Code::of(self.package, target);
        let stated = self.settings.args.as_ref();
        let is_day_s_own = stated != self.layout.settings.as_ref().and_then(|it| it.args.as_ref());
        let arguments = stated
            .cloned()
            .or_else(|| code.arguments(self.puzzle.day))
            .unwrap_or_default()
            .concat();
        let is_named = |placeholder: &&str| arguments.contains(placeholder.trim_end_matches('}'));
        let is_told =
            code.reads_arguments() && (is_day_s_own || self.placeholders().iter().all(is_named));
        let says_day = self.settings.answer.as_ref().is_some_and(|it| it.has_day());
        (is_told || says_day || self.is_own_package()).then_some((target, Way::Program(code)))
    }

    /// Those in `file` and in its modules.
    fn functions_below(&self, file: &Path) -> Vec<Located> {
        let outline = Outline::of_day(file);
        let of_module = outline.modules.iter().flat_map(|module| {
            Function::all_in(&module.text).into_iter().map(|function| Located {
                file: module.path.clone(),
                name: self.layout.name_of(&module.path),
                text: module.text[function.span.clone()].to_owned(),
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
        let (name, day) = (&self.package.name, self.puzzle.day);
        let functions = "set run = \"functions\" in aoc.toml";
        match self.dispatcher() {
            Some(_) => Exit::Project.because(
                format!("the program of {name} is not told to run day {day}, and may run another"),
                format!(
                    "have it read args = {:?}, or put {{day}} in `answer` if it prints that; or \
                     {functions}",
                    self.placeholders()
                ),
            ),
            None => Exit::Project.because(
                format!("{name} has no program that could run day {day}"),
                format!("give the day a `main`, or {functions}"),
            ),
        }
    }

    fn no_functions(&self) -> Failure {
        let wanted = match self.settings.parts() {
            Some(names) => format!("no function called {}", names.join(" or ")),
            None => "no free function that is named for a part".to_owned(),
        };
        let all = self.functions_below(&self.source.path);
        let fitting = all.iter().filter(|it| it.takes_text()).map(|it| &it.function.name);
        let mut hint =
            "in aoc.toml, below `version = 1`, set parts = [\"NAME\", \"NAME\"]".to_owned();
        let fitting = Some(join(fitting.take(6), ", ")).filter(|it| !it.is_empty());
        hint.extend(fitting.map(|names| format!(" (these take a text: {names})")));
        let dispatcher = self.dispatcher().filter(|it| it.src_path != self.source.path);
        if dispatcher.is_some_and(|it| Code::of(self.package, it).reads_arguments()) {
            hint += &format!(
                ", or have your own program run the day with args = {:?}",
                self.placeholders()
            );
        }
        let message = format!("{} has {wanted}", self.layout.name_of(&self.source.path));
        Exit::Project.because(message, hint)
    }
}
