//! The source of a new day.

use super::{Project, macros};
use crate::failure::{Exit, OnFile, Result};
use crate::puzzle::Puzzle;
use crate::source::Outline;
use crate::text;

/// A project's own template, beside its `Cargo.toml`.
const TEMPLATE_FILE: &str = "day.rs.tpl";

pub fn render(
    project: &Project,
    outline: &Outline,
    puzzle: Puzzle,
    is_finale: bool,
) -> Result<String> {
    let own = project
        .folders()
        .map(|folder| folder.join(TEMPLATE_FILE))
        .into_iter()
        .find(|path| path.exists());
    let template = match own {
        Some(path) => {
            text::repair_lossily(std::fs::read(&path).on_file(Exit::Project, "read", &path)?)
        }
        None => built_in(project, outline, is_finale),
    };
    Ok(template
        .replace("{DAY}", &format!("day{}", puzzle.day))
        .replace("{DAY_NUMBER}", &puzzle.day.to_string())
        .replace("{YEAR}", &puzzle.year.to_string()))
}

fn built_in(project: &Project, outline: &Outline, is_finale: bool) -> String {
    let part2 = if is_finale { "" } else { include_str!("../../templates/part2.rs.tpl") };
    let body = [include_str!("../../templates/day.rs.tpl"), part2].concat();
    let body = with_lines(&body, project);
    match macros_path(project, outline) {
        // In a module that a macro makes, imported macros expand late, after `aoc_lib!`.
        Some(path) if outline.automod_folder().is_some() => {
            body.replace("#[aoc", &format!("#[{path}::aoc"))
        }
        Some(path) => format!("use {path}::{{aoc, aoc_generator}};\n\n{body}"),
        None => body,
    }
}

/// Only with our macros can a generator's lines borrow the input.
fn with_lines(template: &str, project: &Project) -> String {
    let borrows = project.package.dependencies.iter().any(|it| it.name == macros::DERIVE);
    let (line, to_line) = if borrows { ("&str", "") } else { ("String", ".map(str::to_owned)") };
    template.replace("{LINE}", line).replace("{TO_LINE}", to_line)
}

/// Where the macros come from: their crate, or wherever another day has them from.
fn macros_path(project: &Project, outline: &Outline) -> Option<String> {
    let is_derive = |name: &str| name == "aoc-runner-derive" || name == macros::DERIVE;
    let derive = project.package.dependencies.iter().find(|it| is_derive(&it.name));
    let own = derive.map(|it| it.rename.as_ref().unwrap_or(&it.name).replace('-', "_"));
    let days = outline.modules.iter().filter(|module| !module.facts.solvers.is_empty());
    own.or_else(|| {
        days.flat_map(|module| module.text.lines()).find_map(|line| {
            let (path, names) = line.strip_prefix("use ")?.rsplit_once("::")?;
            let mut names = names.split(|c: char| c != '_' && !c.is_alphanumeric());
            names.any(|name| name == "aoc").then(|| path.to_owned())
        })
    })
}
