//! Adds a day's module, in the manner of the days that the project has.

use super::{Project, template};
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::puzzle::{Day, Puzzle};
use crate::source::{ModLine, Module, Outline};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// What scaffolding did.
#[derive(Default)]
pub struct Scaffolded {
    /// The day's file, and whether it is new.
    pub file: (PathBuf, bool),
    /// The file that gained a `mod` line.
    pub declared_in: Option<PathBuf>,
}

/// A file that is named for a day.
struct DayFile<'a> {
    day: Day,
    name: String,
    path: PathBuf,
    /// `None` if a macro makes the module.
    declared: Option<(&'a Module, &'a ModLine)>,
}

/// The days that have a module or a solver.
pub fn existing_days(outline: &Outline) -> BTreeSet<Day> {
    day_files(outline).iter().map(|file| file.day).chain(outline.days()).collect()
}

fn day_files<'a>(outline: &'a Outline) -> Vec<DayFile<'a>> {
    let declared = |module: &'a Module| {
        let (parent, line) = module.declared.as_ref()?;
        let declared = Some((&outline.modules[*parent], line)).filter(|_| !line.is_generated);
        Some(DayFile {
            day: module.named_day()?,
            name: line.name.clone(),
            path: module.path.clone(),
            declared,
        })
    };
    let mut files: Vec<_> = outline.modules.iter().filter_map(declared).collect();
    let facts = &outline.root().facts;
    for entry in std::fs::read_dir(default_folder(outline)).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().trim_end_matches(".rs").to_owned();
        if let Some(day) = Day::named(&name)
            && facts.words.contains(&name)
            && files.iter().all(|file| file.day != day)
        {
            files.push(DayFile { day, name, path: entry.path(), declared: None });
        }
    }
    files.sort_by_key(|file| file.day);
    files
}

fn default_folder(outline: &Outline) -> PathBuf {
    outline.automod_folder().unwrap_or_else(|| outline.root().path.with_file_name(""))
}

/// Creates what is missing of the day's file and its `mod` line. Nothing is overwritten.
pub fn add_day(project: &Project, puzzle: Puzzle, is_finale: bool) -> Result<Scaffolded> {
    let root = &project.outline.root().path;
    let _lock = files::lock_for(root).on_file(Exit::Project, "lock", root)?;
    // Read again under the lock, as this may be one of many days.
    let outline = Outline::read(root);
    let day = puzzle.day;
    if let Some(module) = outline.modules.iter().find(|module| module.facts.days.contains(&day)) {
        return Ok(Scaffolded { file: (module.path.clone(), false), declared_in: None });
    }
    let source = template::render(project, &outline, puzzle, is_finale)?;
    let create = |path: &Path| {
        let is_new =
            !path.exists() && files::create(path, &source).on_file(Exit::Project, "write", path)?;
        Ok((path.to_owned(), is_new))
    };
    let mut files = day_files(&outline);
    if let Some(file) = files.iter().find(|file| file.day == day) {
        return Ok(Scaffolded { file: create(&file.path)?, declared_in: None });
    }

    files.retain(|file| file.declared.is_none_or(|(_, line)| line.path.is_none()));
    let neighbour = files.iter().rfind(|file| file.day < day).or(files.first());
    let name = module_name(day, &files);
    let path = module_path(&name, neighbour, &outline);
    let declared = neighbour.and_then(|file| Some((file.declared?, file.day < day)));
    let edit = match declared {
        Some(((parent, line), is_earlier)) => {
            Some((parent, beside(&parent.text, line, is_earlier, &name)))
        }
        None if outline.automod_folder().is_some() => None,
        None => Some((outline.root(), above_aoc_lib(outline.root(), &name)?)),
    };
    // The file first: a `mod` line without it would break the build.
    let file = create(&path)?;
    if let Some((parent, text)) = &edit {
        files::replace(&parent.path, text).on_file(Exit::Project, "write", &parent.path)?;
    }
    Ok(Scaffolded { file, declared_in: edit.map(|(parent, _)| parent.path.clone()) })
}

fn module_name(day: Day, others: &[DayFile]) -> String {
    let any = |pattern: &str| others.iter().any(|file| file.name.contains(pattern));
    let separator = if any("day_") { "_" } else { "" };
    let width = if any("day0") || any("day_0") { 2 } else { 1 };
    format!("day{separator}{:0width$}", day.number())
}

fn module_path(name: &str, neighbour: Option<&DayFile>, outline: &Outline) -> PathBuf {
    let in_folder =
        neighbour.and_then(|file| file.path.parent().filter(|_| file.path.ends_with("mod.rs")));
    let place = in_folder.or(neighbour.map(|file| file.path.as_path()));
    let folder =
        place.and_then(Path::parent).map_or_else(|| default_folder(outline), Path::to_owned);
    let (plain, nested) = (folder.join(format!("{name}.rs")), folder.join(name).join("mod.rs"));
    // A file that is there already wins, since a module with both does not compile.
    if nested.exists() || (in_folder.is_some() && !plain.exists()) { nested } else { plain }
}

/// `text` with a `mod` line like `neighbour`, below or above it.
fn beside(text: &str, neighbour: &ModLine, below: bool, name: &str) -> String {
    let line_start = text[..neighbour.span.start].rfind('\n').map_or(0, |at| at + 1);
    let indent: String =
        text[line_start..].chars().take_while(|c| [' ', '\t'].contains(c)).collect();
    let line = format!("{indent}{}mod {name};", neighbour.visibility);
    let rest = text[neighbour.span.end..].lines().next().unwrap_or_default();
    let ends_its_line = rest.trim().is_empty() || rest.trim_start().starts_with("//");
    let end = neighbour.span.end + if ends_its_line { rest.len() } else { 0 };
    match start_with_comments(text, neighbour.attributes_start).filter(|_| !below) {
        Some(start) => [&text[..start], &line, line_end(text), &text[start..]].concat(),
        None => [&text[..end], line_end(text), &line, &text[end..]].concat(),
    }
}

/// Inner attributes and docs must stay first, and `aoc_lib!` last.
fn above_aoc_lib(root: &Module, name: &str) -> Result<String> {
    let at = root.facts.aoc_lib.ok_or_else(|| {
        let hint =
            "end it with the line `aoc_runner_derive::aoc_lib! { year = YEAR }`, with your year";
        Exit::Project.because(
            format!("{} does not call `aoc_lib!`", crate::os::path::shown(&root.path)),
            hint,
        )
    })?;
    let text = &root.text;
    let start = start_with_comments(text, at).unwrap_or(at);
    Ok([&text[..start], "pub mod ", name, ";", line_end(text), line_end(text), &text[start..]]
        .concat())
}

/// Where the line of the item at `at` starts, with the comments above it. `None` if it shares it.
fn start_with_comments(text: &str, at: usize) -> Option<usize> {
    let before = text[..at].trim_end_matches([' ', '\t']);
    let comments = before.split_inclusive('\n').rev().take_while(|line| {
        line.trim_start().starts_with("//") && !line.trim_start().starts_with("//!")
    });
    (before.is_empty() || before.ends_with('\n'))
        .then(|| before.len() - comments.map(str::len).sum::<usize>())
}

fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{day, folder_with};

    fn outline(lib: &str) -> Outline {
        Outline::read(&folder_with(&[("lib.rs", lib)]).path().join("lib.rs"))
    }

    #[test]
    fn a_mod_line_goes_beside_its_neighbour() {
        for (lib, below, expected) in [
            ("pub mod day1; // a\r\nx", true, "pub mod day1; // a\r\npub mod new;\r\nx"),
            ("mod day1; aoc_lib!{}", true, "mod day1;\nmod new; aoc_lib!{}"),
            (
                "//! A\n/// B\n#[cfg(x)]\nmod day3;",
                false,
                "//! A\nmod new;\n/// B\n#[cfg(x)]\nmod day3;",
            ),
            (
                "mod days {\n  pub mod day1;\n}",
                true,
                "mod days {\n  pub mod day1;\n  pub mod new;\n}",
            ),
        ] {
            assert_eq!(
                beside(lib, &outline(lib).root().facts.mod_lines[0], below, "new"),
                expected
            );
        }
    }

    #[test]
    fn the_first_day_goes_between_inner_attributes_and_aoc_lib() {
        let outline =
            outline("//! A\n#![allow(unused)]\n// Last.\n#[cfg(x)]\na::aoc_lib! { year = 2022 }\n");
        let expected = "//! A\n#![allow(unused)]\npub mod day1;\n\n// Last.\n#[cfg(x)]\na::aoc_lib! { year = 2022 }\n";
        assert_eq!(above_aoc_lib(outline.root(), "day1").unwrap(), expected);
    }

    #[test]
    fn names_follow_the_other_days() {
        for (lib, name) in
            [("mod day10;", "day3"), ("mod day01;", "day03"), ("mod day_01;", "day_03")]
        {
            assert_eq!(module_name(day(3), &day_files(&outline(lib))), name);
        }
    }
}
