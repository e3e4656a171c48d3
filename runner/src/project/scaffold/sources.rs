//! The files of a new day, with their text.

use super::model::{Model, crate_targets};
use super::skeleton::{self, LINE_PARSER, ModelFile, Wishes};
use super::syntax::Source;
use super::{NewDay, template};
use crate::failure::{Exit, Result};
use crate::os::path::{shown, without_parents};
use crate::project::layout::{self, Captures};
use crate::project::macros::relative;
use crate::puzzle::Part;
use crate::source::Outline;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The file that makes it a day comes last, so that a day which is seen is whole.
pub type Files = Vec<(PathBuf, String)>;

impl NewDay<'_> {
    pub(super) fn sources(&self, model: Option<&Model>) -> Result<Files> {
        let (project, puzzle) = (self.project, self.puzzle);
        let places: Vec<_> = match model {
            Some(model) => model
                .sources
                .iter()
                .rev()
                .map(|(path, _)| self.place_of(model.moved(path)))
                .collect(),
            None => vec![self.place_of(self.first_place()?)],
        };
        let package = model.map_or(project.root(), Model::package_root);
        let package = if project.library.is_some() { project.root() } else { package };
        let folders = [package, project.root(), project.top()];
        let own = template::own(&folders, puzzle, self.parser.unwrap_or(LINE_PARSER))?;
        let own = own
            .or_else(|| template::of_fspoettel(package, puzzle).map(|text| self.with_parser(text)));
        let mut files = match (own, model) {
            (Some(text), _) => places.into_iter().map(|path| (path, text.clone())).collect(),
            (None, Some(model)) => self.like(model),
            (None, None) => Vec::new(),
        };
        // A model may have nothing that shows how it solves a part.
        if files.last().is_none_or(|(_, text)| text.is_empty() && files.len() == 1) {
            let path = files.pop().map_or_else(|| self.first_place(), |(path, _)| Ok(path))?;
            files = vec![(self.place_of(path.clone()), self.built_in(&path))];
        }
        if project
            .library
            .as_ref()
            .is_some_and(|library| library.outline.year().is_some_and(|year| year != puzzle.year))
        {
            files.iter_mut().for_each(|(_, text)| *text = template::with_year(text, puzzle));
        }
        Ok(files)
    }

    /// A module that has both `day7.rs` and `day7/mod.rs` does not compile, so one that is there wins.
    fn place_of(&self, path: PathBuf) -> PathBuf {
        let home = if path.ends_with("mod.rs") {
            path.with_file_name("")
        } else {
            path.with_extension("")
        };
        let home: PathBuf = home.components().collect();
        [home.with_extension("rs"), home.join("mod.rs")]
            .into_iter()
            .find(|other| other.exists())
            .unwrap_or(path)
    }

    /// Where the day goes if there is no other to show it.
    fn first_place(&self) -> Result<PathBuf> {
        let layout = &self.project.layout;
        if let Some(outline) = self.project.library.as_ref().map(|library| &library.outline) {
            let day = self.puzzle.day;
            let declared = outline
                .modules
                .iter()
                .find(|module| module.named_day() == Some(day) && !module.is_of_other_year);
            let folder =
                outline.automod_folder().unwrap_or_else(|| outline.root().path.with_file_name(""));
            return Ok(
                declared.map_or(folder.join(format!("day{day}.rs")), |module| module.path.clone())
            );
        }
        let pattern = layout.days.as_ref().ok_or_else(|| {
            Exit::Project.because("nothing shows where a day goes", "set `days` in aoc.toml")
        })?;
        let captures = Captures { part: "1".into(), ..Captures::default() };
        Ok(layout.root.join(pattern.fill(self.puzzle, &captures)).components().collect())
    }

    fn built_in(&self, path: &Path) -> String {
        let is_program = path.ends_with("main.rs")
            || path.parent().is_some_and(|folder| folder.ends_with("bin"));
        let text = match &self.project.library {
            Some(library) => template::model_on_macros(library, &library.outline, self.puzzle),
            None => template::plain_model(is_program),
        };
        let layout = &self.project.layout;
        let input = relative(&self.input, layout.package_of(path).unwrap_or(&layout.root));
        self.emptied(
            &[ModelFile { name: String::new(), text, part: None }],
            &BTreeSet::new(),
            &input,
        )
        .concat()
    }

    /// The template's own day, which keeps its tests, with a parser for the parts to call.
    fn with_parser(&self, text: String) -> String {
        let Some((parser, at)) = self.parser.zip(text.find("pub fn part_one")) else { return text };
        let parts =
            text[at..].replace("> {\n    None", "> {\n    let _input = parse(input);\n    None");
        format!("{}{}\n\n{parts}", &text[..at], parser.trim_end())
    }

    fn like(&self, model: &Model) -> Files {
        let (old, required) = own_files(model);
        let read = |(path, part): &(PathBuf, Option<Part>)| {
            let new = model.moved(path);
            let home = if new.ends_with("mod.rs") { new.parent().unwrap_or(&new) } else { &new };
            ModelFile {
                name: home.file_stem().unwrap_or_default().to_string_lossy().into(),
                text: model.numbers.file(&std::fs::read_to_string(path).unwrap_or_default()),
                part: *part,
            }
        };
        let files: Vec<_> = old.iter().map(read).collect();
        let package = model.moved(model.package_root());
        let theirs =
            self.project.layout.input(model.numbers.from).filter(|_| model.root != model.new_root);
        let input = theirs.map_or(self.input.clone(), |path| model.moved(&path));
        let texts = self.emptied(&files, &outside_words(model), &relative(&input, &package));
        let is_needed =
            |(index, (_, text)): &(usize, (_, String))| *index < required || !text.is_empty();
        let all =
            old.iter().map(|(path, _)| self.place_of(model.moved(path))).zip(texts).enumerate();
        all.filter(is_needed).map(|(_, file)| file).rev().collect()
    }

    fn emptied(
        &self,
        files: &[ModelFile],
        outside_words: &BTreeSet<String>,
        input: &Path,
    ) -> Vec<String> {
        let settings = self.project.layout.settings_for(self.puzzle);
        let wishes = Wishes {
            day: self.puzzle.day,
            is_finale: self.is_finale,
            outside_words,
            stated_parts: &settings.parts(self.puzzle).unwrap_or_default(),
            input: &shown(input),
            parser: self.parser,
            none_means_unsolved: files
                .iter()
                .any(|file| layout::template::parts(&file.text).is_some()),
        };
        skeleton::of(files, &wishes)
    }

    /// The data files without which `text`, at `path`, does not compile or pass its tests. They
    /// start empty, which counts as not downloaded.
    pub(super) fn data_files(&self, path: &Path, text: &str) -> Vec<PathBuf> {
        let source = Source::new(text);
        let embeds =
            |&at: &usize| ["include_str", "include_bytes"].contains(&source.tokens.before(at, 3));
        let embedded = source.all().filter(embeds).filter_map(|at| source.tokens.string(at));
        let mut files: Vec<_> =
            embedded.map(|name| without_parents(&path.with_file_name(name))).collect();
        if let Some(name) = path
            .with_extension("txt")
            .file_name()
            .filter(|_| layout::template::parts(text).is_some())
        {
            let package = path.ancestors().nth(3).unwrap_or(path);
            let data = package.join(if text.contains("fn main") { "src" } else { "data" });
            files.extend(["inputs", "examples"].map(|folder| data.join(folder).join(name)));
        }
        files.retain(|file| file.starts_with(self.project.top()));
        files
    }
}

/// The model's files, and how many of them, from the first on, the new day needs even if empty.
fn own_files(model: &Model) -> (Vec<(PathBuf, Option<Part>)>, usize) {
    let mut files = model.sources.clone();
    let targets =
        || crate_targets(&model.package).filter(|target| model.owns(target.src_path.as_ref()));
    // Beside a day that is a program, a further program is a variant of it.
    let is_program = targets().any(|target| target.is_bin() && target.src_path == files[0].0);
    for target in targets().filter(|target| !target.is_bin() || !is_program) {
        if files.iter().all(|(path, _)| target.src_path != *path) {
            files.push((target.src_path.clone().into(), None));
        }
    }
    let required = files.len();
    let modules = files.clone().into_iter().flat_map(|(path, _)| Outline::of_day(&path).modules);
    for module in modules.filter(|module| module.real_path.is_some()) {
        let path = without_parents(&module.path);
        if model.owns(&path) && files.iter().all(|(known, _)| *known != path) {
            files.push((path, None));
        }
    }
    (files, required)
}

/// The words of the code that calls the model, directly or through a macro.
fn outside_words(model: &Model) -> BTreeSet<String> {
    let modules = model.shared_crates().into_iter().flat_map(|outline| outline.modules);
    let callers = modules.filter(|module| {
        !model.is_a_day(&module.path)
            && (model.lists_days(module) || module.facts.words.contains("macro_rules"))
    });
    callers.flat_map(|module| module.facts.words).map(|word| model.numbers.name(&word)).collect()
}
