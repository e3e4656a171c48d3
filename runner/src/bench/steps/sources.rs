//! All that a benchmark asks of the project's source and packages.

use crate::bench::Wiring;
use crate::project::Project;
use crate::puzzle::{Day, Puzzle, Year};
use crate::session::context::Context;
use crate::source::Module;
use std::path::Path;

fn modules(project: &Project) -> impl Iterator<Item = &Module> + Clone {
    project.library.iter().flat_map(|library| &library.outline.modules)
}

pub fn wiring(project: &Project, year: Year) -> Wiring {
    let own_year = project.library.as_ref().and_then(|library| library.outline.year());
    let modules = modules(project).map(|module| (module.path.as_path(), module.text.as_str()));
    Wiring::of(year, own_year.unwrap_or(year), modules)
}

/// The file that is named for `day`.
pub fn file_of(project: &Project, day: Day) -> Option<&Path> {
    let by_layout = project.layout.sources(Puzzle { year: project.year?, day }).first();
    let by_name = || {
        modules(project).find(|module| !module.is_of_other_year && module.named_day() == Some(day))
    };
    by_layout.map(|source| source.path.as_path()).or_else(|| Some(&by_name()?.path))
}

/// The crates whose functions a flame graph of `day` shows as the player's.
pub fn own_crates(context: &Context, day: Day) -> Vec<String> {
    let by_layout = file_of(&context.project, day).filter(|_| context.project.library.is_none());
    let workspace =
        by_layout.and_then(|source| context.package_of(source).ok()).map(|found| found.0);
    let packages =
        workspace.as_ref().map_or(context.project.members(), |metadata| &metadata.packages);
    packages.iter().flat_map(|package| &package.targets).map(crate::build::crate_name).collect()
}
