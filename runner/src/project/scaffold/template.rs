//! The source of a new day.

use crate::failure::{Exit, OnFile, Result};
use crate::project::library::Library;
use crate::project::macros;
use crate::puzzle::Puzzle;
use crate::source::Outline;
use crate::text;
use std::path::Path;

/// A project's own template, beside its `Cargo.toml`.
const TEMPLATE_FILE: &str = "day.rs.tpl";

pub fn render(
    library: &Library,
    outline: &Outline,
    puzzle: Puzzle,
    is_finale: bool,
) -> Result<String> {
    let own = own(&[library.root(), library.metadata.workspace_root.as_ref()], puzzle)?;
    let text = own.unwrap_or_else(|| fill(&built_in(library, outline, is_finale), puzzle));
    let (day, dated) =
        (format!("(day{}", puzzle.day), format!("({}, day{}", puzzle.year, puzzle.day));
    Ok(if library.other_year().is_some() { text.replace(&day, &dated) } else { text })
}

/// From the template in the first of the `folders` that has one.
pub fn own(folders: &[&Path], puzzle: Puzzle) -> Result<Option<String>> {
    let path = folders.iter().map(|folder| folder.join(TEMPLATE_FILE)).find(|path| path.exists());
    let bytes = path.map(|path| std::fs::read(&path).on_file(Exit::Project, "read", &path));
    Ok(bytes.transpose()?.map(|bytes| fill(&text::repair_lossily(bytes), puzzle)))
}

fn fill(template: &str, puzzle: Puzzle) -> String {
    template
        .replace("{DAY}", &format!("day{}", puzzle.day))
        .replace("{DAY_NUMBER}", &puzzle.day.to_string())
        .replace("{YEAR}", &puzzle.year.to_string())
}

fn built_in(library: &Library, outline: &Outline, is_finale: bool) -> String {
    let part2 = if is_finale { "" } else { include_str!("../../../templates/part2.rs.tpl") };
    let body = [include_str!("../../../templates/day.rs.tpl"), part2].concat();
    let body = with_lines(&body, library);
    match macros_path(library, outline) {
        // In a module that a macro makes, imported macros expand late, after `aoc_lib!`.
        Some(path) if outline.automod_folder().is_some() => {
            body.replace("#[aoc", &format!("#[{path}::aoc"))
        }
        Some(path) => format!("use {path}::{{aoc, aoc_generator}};\n\n{body}"),
        None => body,
    }
}

/// Only with our macros can a generator's lines borrow the input.
fn with_lines(template: &str, library: &Library) -> String {
    let borrows = library.package.dependencies.iter().any(|it| it.name == macros::DERIVE);
    let (line, to_line) = if borrows { ("&str", "") } else { ("String", ".map(str::to_owned)") };
    template.replace("{LINE}", line).replace("{TO_LINE}", to_line)
}

/// Where the macros come from: their crate, or wherever another day has them from.
fn macros_path(library: &Library, outline: &Outline) -> Option<String> {
    let is_derive = |name: &str| name == "aoc-runner-derive" || name == macros::DERIVE;
    let derive = library.package.dependencies.iter().find(|it| is_derive(&it.name));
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
