//! Starts a year as the last one is: its lists of days emptied, its helpers and its settings.

use super::model::Model;
use super::numbers::Renumbering;
use super::plan::Plan;
use super::{lists, syntax, template};
use crate::os::path::shown;
use crate::project::layout::Layout;
use crate::project::layout::settings::FILE_NAME;
use crate::project::macros::relative;
use crate::puzzle::{Day, Puzzle, Year};
use crate::source::{Facts, Module, Outline};
use cargo_metadata::{Metadata, Package};
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, value};

/// What a year's folder may hold beside its code.
const SETTINGS: [&str; 8] = [
    template::OWN,
    template::OF_FSPOETTEL,
    "build.rs",
    ".gitignore",
    ".cargo/config.toml",
    "rust-toolchain.toml",
    "rustfmt.toml",
    ".rustfmt.toml",
];

/// A further member of a workspace on the macros.
pub struct NewYear {
    model: Model,
    pub name: String,
}

impl NewYear {
    /// Without a `folder`, it is named as the `last` year's is, or else lies in `default`.
    pub fn after(
        metadata: &Metadata,
        last: (Year, &Package),
        year: Year,
        folder: Option<&Path>,
        default: &Path,
    ) -> Self {
        let first_day = |year| Puzzle { year, day: Day::FIRST };
        let numbers = Renumbering::new(first_day(last.0), first_day(year));
        let (workspace, root) = (
            metadata.workspace_root.as_std_path(),
            last.1.manifest_path.as_std_path().with_file_name(""),
        );
        let like_last = workspace.join(numbers.year_in(&shown(&relative(&root, workspace))));
        let folder = folder.unwrap_or(if like_last == root { default } else { &like_last });
        let mut model =
            Model { is_joining: true, ..Model::new(metadata, last.1, numbers, [&root, folder]) };
        Self { name: model.name_package(), model }
    }

    pub fn folder(&self) -> &Path {
        &self.model.new_root
    }

    pub fn plan(&self, plan: &mut Plan) {
        self.model.plan_year(plan);
        self.model.plan_manifests(&self.name, plan);
    }
}

impl Model {
    /// Plans the counterparts of the files that only the model's year has.
    pub(super) fn plan_year(&self, plan: &mut Plan) {
        for outline in self.shared_crates() {
            self.plan_module(&outline, 0, plan);
        }
        for folder in [self.package_root(), &self.workspace_root] {
            let is_copied = folder == self.package_root() || !self.shares_workspace();
            for path in SETTINGS
                .map(|name| folder.join(name))
                .iter()
                .filter(|_| is_copied && !self.owns(folder))
            {
                // What lies in a folder above applies as it is.
                let is_inherited = self.new_root.starts_with(folder)
                    && path.extension().is_some_and(|ending| ending == "toml");
                if let Some(text) = plan.read(path).filter(|_| !is_inherited) {
                    plan.create(&self.moved(path), self.numbers.year_in(&text));
                }
            }
        }
    }

    fn plan_module(&self, outline: &Outline, index: usize, plan: &mut Plan) {
        let module = &outline.modules[index];
        let holds_solvers = index > 0 && !module.facts.days.is_empty();
        if self.is_a_day(&module.path)
            || self.is_of_other_year(&module.path)
            || holds_solvers
            || module.real_path.is_none()
        {
            return;
        }
        let new = self.moved(&module.path);
        let mut text = match self.lists_days(module) {
            true => lists::for_new_year(&module.text, &self.numbers, !self.sources.is_empty()),
            false => self.numbers.year_in(&module.text),
        };
        for child in index + 1..module.end {
            let Some((_, line)) =
                outline.modules[child].declared.as_ref().filter(|(parent, _)| *parent == index)
            else {
                continue;
            };
            let own_line = Facts::of(&text).mod_lines.into_iter().find(|own| own.name == line.name);
            match own_line.filter(|_| !plan.has(&new) && self.can_share(outline, child)) {
                Some(own) => {
                    let path =
                        shown(&relative(&outline.modules[child].path, &new.with_file_name("")));
                    let gap = syntax::indent_at(&text, own.span.start)
                        .map_or(" ".into(), |indent| {
                            format!("{}{indent}", syntax::line_end(&text))
                        });
                    text.insert_str(own.span.start, &format!("#[path = {path:?}]{gap}"));
                }
                None => self.plan_module(outline, child, plan),
            }
        }
        // `automod` fails on a folder that is missing.
        for automod in module.facts.automods.iter().filter(|_| self.sources.is_empty()) {
            let folder = self.moved(&self.package_root().join(&automod.folder));
            if !new.starts_with(&folder) {
                plan.create(&folder.join(".gitkeep"), String::new());
            }
        }
        plan.create(&new, text);
    }

    /// Whether the new year can use the very file of this helper, in place of a copy.
    fn can_share(&self, outline: &Outline, index: usize) -> bool {
        let module = &outline.modules[index];
        let all = &outline.modules[index..module.end];
        let is_general = |module: &Module| {
            !self.lists_days(module)
                && !self.is_a_day(&module.path)
                && module.facts.days.is_empty()
                && module.facts.automods.is_empty()
                && self.numbers.year_in(&module.text) == module.text
        };
        let is_plain = module
            .declared
            .as_ref()
            .is_some_and(|(_, line)| line.path.is_none() && line.inside.as_os_str().is_empty());
        // Under `#[path]`, a file's own modules are looked for beside it.
        let finds_children = all.len() == 1 || module.path.ends_with("mod.rs");
        self.shares_workspace() && is_plain && finds_children && all.iter().all(is_general)
    }

    /// The `aoc.toml` of a year that has a folder of its own: the old one's, without its days.
    pub(super) fn year_settings(&self, layout: &Layout) -> (PathBuf, String) {
        let old = std::fs::read_to_string(layout.root.join(FILE_NAME)).unwrap_or_default();
        let mut settings = old.parse::<DocumentMut>().unwrap_or_default();
        settings.remove("day");
        settings["version"] = value(1);
        settings["year"] = value(i64::from(self.numbers.to.year.0));
        // One day is too few to show the patterns.
        for (key, pattern) in [("days", layout.days.clone()), ("input", layout.input_pattern())] {
            pattern.iter().for_each(|pattern| {
                settings[key] = value(self.numbers.year_in(&pattern.to_string()))
            });
        }
        (self.new_root.join(FILE_NAME), settings.to_string())
    }
}
