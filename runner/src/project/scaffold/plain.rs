//! Adds a day to a project with a layout of its own, after the day nearest to it.

use super::changes::Change;
use super::{mod_line, package, stubs, template};
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::os::path::shown;
use crate::project::layout::{self, Captures, DaySource, Layout, Pattern};
use crate::project::macros::relative;
use crate::project::plain::{Code, DayFile, Invocation, Way, names};
use crate::puzzle::{Part, Puzzle};
use crate::source::{Function, Outline};
use cargo_metadata::Package;
use std::fs;
use std::path::{Path, PathBuf};

/// A file of the day that the new one is made after.
pub struct Neighbour<'a> {
    pub puzzle: Puzzle,
    pub source: &'a DaySource,
    pub package: Package,
    pub workspace_root: PathBuf,
}

pub struct NewDay<'a> {
    pub layout: &'a Layout,
    pub pattern: &'a Pattern,
    pub puzzle: Puzzle,
    pub is_finale: bool,
    /// Where its input will be.
    pub input: PathBuf,
}

/// Where a new file goes, and the package that it will be in.
struct Place {
    path: PathBuf,
    package: PathBuf,
}

impl Neighbour<'_> {
    fn package_root(&self) -> PathBuf {
        self.package.manifest_path.as_std_path().with_file_name("")
    }

    fn is_crate_root(&self) -> bool {
        self.package.targets.iter().any(|it| it.src_path == self.source.path)
    }

    fn is_program(&self) -> bool {
        self.package.targets.iter().any(|it| it.is_bin() && it.src_path == self.source.path)
    }
}

impl NewDay<'_> {
    /// The first day of a project whose `aoc.toml` says where days go.
    pub fn add_first(&self) -> Result<Vec<Change>> {
        let captures = Captures { part: "1".into(), ..Captures::default() };
        let path = self.layout.root.join(self.pattern.fill(self.puzzle, &captures));
        let parts = self.named_parts(None, &[]);
        let mut text = stubs::functions(&parts, None);
        if path.ends_with("main.rs") || path.parent().is_some_and(|it| it.ends_with("bin")) {
            let read = self.read_file(self.layout.package_of(&path).unwrap_or(&self.layout.root));
            text = format!("{}\n{text}", stubs::main(&parts, None, &read));
        }
        let left = "no other day shows how it is built, so see to its `mod` line or its Cargo.toml";
        Ok(vec![Change::create(&path, &text)?, Change::Left(left.into())])
    }

    /// Adds the file that is to this day what the `neighbour` is to its own.
    pub fn add_after(&self, neighbour: &Neighbour) -> Result<Vec<Change>> {
        let (model, old_package) = (neighbour.source, neighbour.package_root());
        // A title is the other day's own.
        let wildcard = model.part.map(|_| model.captures.wildcard.clone()).unwrap_or_default();
        let path = self.pattern.fill(self.puzzle, &Captures { wildcard, ..model.captures.clone() });
        let path: PathBuf = self.layout.root.join(path).components().collect();
        let depth = model.path.strip_prefix(&old_package).map_or(0, |it| it.iter().count());
        let package = path.ancestors().nth(depth).unwrap_or(&old_package).to_owned();
        let place = Place { path, package };

        let mut changes = vec![Change::create(&place.path, &self.source(neighbour, &place)?)?];
        if !place.package.join("Cargo.toml").exists() {
            changes.push(package::create(
                &place.package,
                &self.package_name(neighbour, &place),
                &old_package,
            )?);
            if neighbour.workspace_root != old_package {
                changes.extend(package::join(&place.package, &neighbour.workspace_root)?);
            }
        }
        if !neighbour.is_crate_root() {
            changes.extend(self.declare(neighbour, &place)?);
        } else if place.package == old_package
            && !place.path.starts_with(old_package.join("src/bin"))
        {
            changes.push(Change::Left(
                "give it a [[bin]] in Cargo.toml, as the other days have".into(),
            ));
        }
        Ok(changes)
    }

    /// The neighbour's name with this day's numbers, or else the folder's.
    fn package_name(&self, neighbour: &Neighbour, place: &Place) -> String {
        let folder = place.package.file_name().unwrap_or_default().to_string_lossy();
        let is_padded = self.pattern.to_string().contains(":02");
        let renumbered = Pattern::around(&neighbour.package.name, neighbour.puzzle.day, is_padded);
        match renumbered.filter(|_| neighbour.source.captures.wildcard.len() <= 2) {
            Some(pattern) => pattern.fill(self.puzzle, &Captures::default()),
            None if folder.starts_with(char::is_alphabetic) => folder.into(),
            None => format!("day{folder}"),
        }
    }

    /// Its `mod` line, and word of a dispatcher that names each day.
    fn declare(&self, neighbour: &Neighbour, place: &Place) -> Result<Vec<Change>> {
        let home = |path: &Path| {
            if path.ends_with("mod.rs") { path.with_file_name("") } else { path.with_extension("") }
        };
        let name = home(&place.path).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_beside = home(&place.path).parent() == home(&neighbour.source.path).parent();
        let _lock = files::lock_for(&place.package.join("Cargo.toml")).on_file(
            Exit::Project,
            "lock",
            &place.package,
        )?;
        for target in neighbour.package.targets.iter().filter(|_| is_beside) {
            let outline = Outline::read(target.src_path.as_ref());
            let module = outline.module_of(&neighbour.source.path);
            let Some((parent, line)) = module.and_then(|it| it.declared.as_ref()) else { continue };
            let mut changes = Vec::new();
            if outline.module_of(&place.path).is_none() && line.path.is_none() {
                let (parent, is_later) =
                    (&outline.modules[*parent], neighbour.puzzle.day < self.puzzle.day);
                let text = mod_line::beside(&parent.text, line, is_later, &name);
                changes.push(Change::add("its `mod` line to", &parent.path, &text)?);
            }
            let all = neighbour
                .package
                .targets
                .iter()
                .flat_map(|it| Outline::read(it.src_path.as_ref()).modules);
            let user = all
                .into_iter()
                .find(|it| it.facts.words.contains(&line.name) && it.named_day().is_none());
            changes.extend(user.map(|user| {
                let file = self.layout.name_of(&user.path);
                Change::Left(format!(
                    "{file} uses `{}`; add `{name}` there too, if your own program is to run it",
                    line.name
                ))
            }));
            return Ok(changes);
        }
        Ok(vec![Change::Left(format!(
            "add the `mod` lines that lead to {}",
            self.layout.name_of(&place.path)
        ))])
    }

    fn source(&self, neighbour: &Neighbour, place: &Place) -> Result<String> {
        if let Some(own) = template::own(&[&self.layout.root], self.puzzle)? {
            return Ok(own);
        }
        let model = fs::read_to_string(&neighbour.source.path).unwrap_or_default();
        if layout::template::parts(&model).is_some() {
            let day = self.puzzle.day;
            let theirs = fs::read_to_string(place.package.join("src/template.txt")).ok();
            let theirs = theirs.map(|it| {
                it.replace("%DAY_NUMBER%", "DAY_NUMBER").replace("DAY_NUMBER", &day.to_string())
            });
            return Ok(
                theirs.unwrap_or_else(|| stubs::of_template(&model, neighbour.puzzle.day, day))
            );
        }
        let settings = &self.layout.settings_for(neighbour.puzzle);
        let Neighbour { puzzle, source, ref package, .. } = *neighbour;
        let way = DayFile { layout: self.layout, puzzle, source, package, settings }.way();
        let (parser, code) = match way {
            Ok((_, Way::Functions { functions, .. })) => {
                (functions.parser.map(|it| it.function.name), None)
            }
            Ok((_, Way::Program(code))) => (None, Some(code)),
            Err(_) => (None, None),
        };
        let parts = self.named_parts(source.part, &Function::all_in(&model));
        let functions = stubs::functions(&parts, parser.as_deref());
        if !neighbour.is_program() {
            return Ok(functions);
        }
        let read =
            self.read_as(neighbour, place, &code.unwrap_or_else(|| Code::in_one_file(model)));
        Ok(format!("{}\n{functions}", stubs::main(&parts, parser.as_deref(), &read)))
    }

    /// The parts to write, named as the settings or the `others` name them.
    fn named_parts(&self, only: Option<Part>, others: &[Function]) -> Vec<(Part, String)> {
        let settings = self.layout.settings_for(self.puzzle);
        let name = |part: Part| {
            let stated =
                settings.parts().and_then(|it| it.get(part as usize - 1)?.rsplit("::").next());
            let seen = others
                .iter()
                .map(|it| it.name.as_str())
                .find(|it| names::part_of(it) == Some(part) && !it.contains("day"));
            (part, stated.or(seen).unwrap_or(part.key()).to_owned())
        };
        let is_wanted =
            |&part: &Part| only.map_or(part == Part::One || !self.is_finale, |it| it == part);
        Part::BOTH.into_iter().filter(is_wanted).map(name).collect()
    }

    /// The expression that comes by the input as the neighbour's `code` does.
    fn read_as(&self, neighbour: &Neighbour, place: &Place, code: &Code) -> String {
        let theirs = self.layout.input(neighbour.puzzle).unwrap_or_default();
        let invocation =
            Invocation::of(self.layout, neighbour.puzzle, neighbour.source, code, &theirs);
        if invocation.embeds_input {
            format!(
                "include_str!({:?})",
                shown(&relative(&self.input, &place.path.with_file_name("")))
            )
        } else if code.reads_stdin() {
            "std::io::read_to_string(std::io::stdin())?".into()
        } else if invocation.arguments == ["{input}"] {
            "std::fs::read_to_string(std::env::args().nth(1).ok_or(\"name the input\")?)?".into()
        } else {
            let below = invocation.folder.strip_prefix(neighbour.package_root());
            self.read_file(&below.map_or(invocation.folder.clone(), |it| place.package.join(it)))
        }
    }

    fn read_file(&self, folder: &Path) -> String {
        format!("std::fs::read_to_string({:?})?", shown(&relative(&self.input, folder)))
    }
}
