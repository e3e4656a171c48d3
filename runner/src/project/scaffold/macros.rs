//! Adds a day's module, in the manner of the days that the project has.

use super::changes::Change;
use super::mod_line::{beside, line_end, start_with_comments};
use super::template;
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::project::library::Library;
use crate::puzzle::{Day, Puzzle};
use crate::source::{ModLine, Module, Outline};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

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
            day: module.named_day().filter(|_| !module.is_of_other_year)?,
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
pub fn add_day(library: &Library, puzzle: Puzzle, is_finale: bool) -> Result<Vec<Change>> {
    let root = &library.outline.root().path;
    let _lock = files::lock_for(root).on_file(Exit::Project, "lock", root)?;
    // Read again under the lock, as this may be one of many days.
    let mut outline = Outline::read(root);
    outline.keep_year(puzzle.year);
    let day = puzzle.day;
    if let Some(module) = outline.modules.iter().find(|module| module.facts.days.contains(&day)) {
        return Ok(vec![Change::Kept(module.path.clone())]);
    }
    let source = template::render(library, &outline, puzzle, is_finale)?;
    let create = |path: &Path| Change::create(path, &source);
    let mut files = day_files(&outline);
    if let Some(file) = files.iter().find(|file| file.day == day) {
        return Ok(vec![create(&file.path)?]);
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
    let line = edit.map(|(parent, text)| Change::add("its `mod` line to", &parent.path, &text));
    Ok([file].into_iter().chain(line.transpose()?).collect())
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
