//! All that a benchmark asks of the project's source and packages.

use crate::bench::Wiring;
use crate::project::Project;
use crate::puzzle::{Day, Year};
use crate::source::Outline;
use std::path::Path;

fn outline(project: &Project) -> &Outline {
    &project.outline
}

pub fn wiring(project: &Project, year: Year) -> Wiring {
    let outline = outline(project);
    let modules = outline.modules.iter().map(|it| (it.path.as_path(), it.text.as_str()));
    Wiring::of(year, outline.year().unwrap_or(year), modules)
}

/// The file that is named for `day`.
pub fn file_of(project: &Project, day: Day) -> Option<&Path> {
    Some(&outline(project).modules.iter().find(|it| it.named_day() == Some(day))?.path)
}

/// The crates whose functions a flame graph shows as the player's.
pub fn own_crates(project: &Project) -> Vec<String> {
    let targets = project.metadata.packages.iter().flat_map(|package| &package.targets);
    targets.map(|target| target.name.replace('-', "_")).collect()
}
