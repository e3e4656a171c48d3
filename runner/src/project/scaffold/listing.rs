//! Enters a new day in the files that list the others.

use super::model::Model;
use super::plan::{Change, Plan};
use super::syntax::{self, Source};
use super::{NewDay, lists};
use crate::failure::{Exit, Result};
use crate::os::path::{from_here, shown};
use crate::source::{Facts, Module, Outline};
use std::path::{Path, PathBuf};

/// A longer piece of code is no line to add.
const MOST_LINES_SHOWN: usize = 8;

impl Model {
    /// Whether the file names a day as a module or a type. A variable `p1` names none.
    pub(super) fn lists_days(&self, module: &Module) -> bool {
        let source = Source::new(&module.text);
        source.all().filter(|&at| source.tokens.all[at].is_word).any(|at| {
            let (word, found) =
                (source.token(at), self.numbers.mentions([source.token(at)].into_iter()));
            let is_module =
                source.tokens.before(at, 1) == "mod" || source.tokens.reads(at + 1, &[":", ":"]);
            let names_year = self.numbers.is_new_year() && is_module && !found.years.is_empty();
            names_year
                || !found.days.is_empty() && (is_module || word.to_lowercase().contains("day"))
        })
    }

    /// Plans the edits, and returns whether a `mod` line is among them. If one list is in doubt,
    /// only `mod` lines are added, since the other entries may depend on each other.
    pub(super) fn plan_lists(
        &self,
        plan: &mut Plan,
        data_files: &dyn Fn(&Path, &str) -> Vec<PathBuf>,
    ) -> bool {
        let modules = self.shared_crates().into_iter().flat_map(|outline| outline.modules);
        let is_shared = |path: &Path| {
            !self.is_a_day(path) && !self.is_of_other_year(path) && self.moved(path) == path
        };
        let mut modules: Vec<_> =
            modules.filter(|module| is_shared(&module.path) && self.lists_days(module)).collect();
        modules.sort_by(|one, other| one.path.cmp(&other.path));
        modules.dedup_by(|one, other| one.path == other.path);
        let found = modules
            .iter()
            .map(|module| lists::additions(&module.text, &self.numbers, self.is_only_day));
        let found: Vec<_> = found.collect();
        let is_certain = found.iter().all(|found| !found.is_in_doubt)
            && found.iter().any(|found| !found.uses.is_empty());
        let has_mod_line = found.iter().any(|found| !found.mod_lines.is_empty());
        for (module, found) in modules.iter().zip(found) {
            let mut edits = found.mod_lines;
            let mut added = "its `mod` line to";
            if is_certain && found.imports.len() + found.uses.len() > 0 {
                let embedded =
                    found.uses.iter().flat_map(|(_, text)| data_files(&module.path, text));
                embedded.for_each(|path| plan.create(&path, String::new()));
                edits.extend(found.imports.into_iter().chain(found.uses));
                added = "it beside the other days in";
            } else if !is_certain && !found.lines.is_empty() {
                let lines =
                    found.lines.iter().flat_map(|entry| entry.lines()).take(MOST_LINES_SHOWN);
                let lines: String = lines.map(|line| format!("\n    {}", line.trim())).collect();
                let file = from_here(&module.path);
                plan.remark(Change::Left(format!(
                    "for your own program to run it, {file} needs:{lines}"
                )));
            }
            if !edits.is_empty() {
                plan.edit(added, &module.path, syntax::apply(&module.text, edits));
            }
        }
        has_mod_line
    }
}

impl NewDay<'_> {
    /// On the macros, plans the `mod` line of a day whose file has no other day's beside it.
    pub(super) fn plan_first_mod_line(
        &self,
        outline: &Outline,
        path: &Path,
        plan: &mut Plan,
    ) -> Result<()> {
        let home = |path: &Path| -> PathBuf {
            let is_folder = path.ends_with("mod.rs") || path == outline.root().path;
            (if is_folder { path.with_file_name("") } else { path.with_extension("") })
                .components()
                .collect()
        };
        let (name, folder) = (home(path), home(path).with_file_name(""));
        let name = name.file_name().unwrap_or_default().to_string_lossy();
        let parent = outline.modules.iter().find(|module| home(&module.path) == folder);
        let Some(parent) = parent.filter(|_| outline.automod_folder().is_none()) else {
            return Ok(());
        };
        let (text, line) =
            (plan.read(&parent.path).unwrap_or_default(), format!("pub mod {name};"));
        let end = syntax::line_end(&text);
        let edit = match Facts::of(&text).aoc_lib {
            // Inner attributes and docs must stay first, and `aoc_lib!` last.
            Some(at) => syntax::insert_before(&text, at, &format!("{line}{end}")),
            None if parent.declared.is_some() => {
                let gap = if text.is_empty() || text.ends_with('\n') { "" } else { end };
                (text.len()..text.len(), [gap, &line, end].concat())
            }
            None => {
                let hint = "end it with the line `aoc_runner_derive::aoc_lib! { year = YEAR }`, with your year";
                return Err(Exit::Project
                    .because(format!("{} does not call `aoc_lib!`", shown(&parent.path)), hint));
            }
        };
        plan.edit("its `mod` line to", &parent.path, syntax::apply(&text, vec![edit]));
        Ok(())
    }
}
