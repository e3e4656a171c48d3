//! Finds the crate that a day's file belongs to, and the code that the days share.

use super::DayFile;
use super::scope::SharedFile;
use crate::failure::{Exit, Result};
use crate::os::path::shown;
use crate::project::macros::relative;
use crate::source::{Module, Outline, Tokens};
use cargo_metadata::Target;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// The crates that have been read, so that many days read each once.
#[derive(Default)]
pub struct Crates(RefCell<BTreeMap<PathBuf, Rc<Outline>>>);

impl Crates {
    fn read(&self, root: &Path) -> Rc<Outline> {
        let mut known = self.0.borrow_mut();
        known.entry(root.to_owned()).or_insert_with(|| Rc::new(Outline::read(root))).clone()
    }
}

/// Where a day's file is compiled.
pub struct Home<'a> {
    pub target: &'a Target,
    /// The path of its module in that crate.
    pub modules: Vec<String>,
    /// The `mod` line that it lacks, and the file that gets it.
    pub mod_line: Option<(PathBuf, String)>,
}

fn segments(path: &str) -> Vec<String> {
    path.split("::").filter(|name| !name.is_empty()).map(String::from).collect()
}

impl<'a> DayFile<'a> {
    pub(super) fn programs(&self) -> impl Iterator<Item = &'a Target> + use<'a> {
        self.package.targets.iter().filter(|target| target.is_bin())
    }

    pub(super) fn library(&self) -> Option<&'a Target> {
        self.package.targets.iter().find(|target| target.is_lib() || target.is_rlib())
    }

    /// The program that runs the days which are modules.
    pub(super) fn dispatcher(&self) -> Option<&'a Target> {
        let is_default = |target: &&Target| Some(&target.name) == self.package.default_run.as_ref();
        (self.programs().find(is_default))
            .or_else(|| self.programs().find(|target| target.src_path.ends_with("src/main.rs")))
            .or_else(|| self.programs().next().filter(|_| self.programs().count() == 1))
    }

    /// The crate that has the day's file as its root or as a module, or that would have it.
    pub fn crate_of_source(&self) -> Result<&'a Target> {
        Ok(self.home(&Crates::default())?.target)
    }

    pub(super) fn home(&self, crates: &Crates) -> Result<Home<'a>> {
        let file = &self.source.path;
        if let Some(target) = self.package.targets.iter().find(|target| target.src_path == *file) {
            return Ok(Home { target, modules: Vec::new(), mod_line: None });
        }
        // A file that calls the library by its name is no part of it.
        let is_outside = self.dispatcher().and(self.library()).is_some_and(|library| {
            let text = std::fs::read_to_string(file).unwrap_or_default();
            let tokens = Tokens::of(&text);
            (0..tokens.all.len()).any(|at| tokens.reads(at, &["use", &library.name, ":"]))
        });
        let library = self.library().filter(|_| !is_outside);
        let targets = || library.into_iter().chain(self.dispatcher()).chain(self.programs());
        let with_module = |is_it: &dyn Fn(&Module) -> bool| {
            targets().find_map(|target| {
                let outline = crates.read(target.src_path.as_ref());
                let index = outline.modules.iter().position(is_it)?;
                Some((target, segments(&outline.module_paths()[index]), outline, index))
            })
        };
        let real_path = crate::os::path::real(file).ok();
        if let Some((target, modules, ..)) = with_module(&|module| module.real_path == real_path) {
            return Ok(Home { target, modules, mod_line: None });
        }

        let place = if file.ends_with("mod.rs") {
            file.with_file_name("")
        } else {
            file.with_extension("")
        };
        let name = place.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_identifier = syn::parse_str::<syn::Ident>(&name).is_ok();
        let parent =
            with_module(&|module| is_identifier && Some(module.folder.as_path()) == place.parent());
        let is_by_path = parent.is_none();
        let (target, mut modules, outline, index) =
            parent.or_else(|| with_module(&|_| true)).ok_or_else(|| {
                let message = format!(
                    "{} has no crate that could hold {}",
                    self.package.name,
                    self.layout.name_of(file)
                );
                Exit::Project.because(message, "add an empty src/lib.rs")
            })?;
        let parent = &outline.modules[index];
        // A line that a macro or a build script writes is there for the compiler, but not for us.
        let is_written = outline.modules.iter().any(|module| writes_modules(&module.text))
            || is_outside && calls_item_macro(&parent.text);
        let mut line =
            if is_written { "#[cfg(any())] " } else { "#[allow(dead_code)] " }.to_owned();
        modules.push(match is_by_path {
            false => name,
            true => {
                line += &format!(
                    "#[path = {:?}] ",
                    shown(&relative(file, &parent.path.with_file_name("")))
                );
                format!(
                    "day{}_{}_{}",
                    self.puzzle.day,
                    self.puzzle.year,
                    self.source.part.map_or(0, u8::from)
                )
            }
        });
        line += &format!("mod {};", modules[modules.len() - 1]);
        Ok(Home { target, modules, mod_line: Some((parent.path.clone(), line)) })
    }

    /// The files of `home`, of the package's dispatcher and of its local libraries that are no day's.
    pub(super) fn shared_files(&self, home: &Target, crates: &Crates) -> Vec<SharedFile> {
        let sources =
            self.layout.puzzles().into_iter().flat_map(|puzzle| self.layout.sources(puzzle));
        let days: BTreeSet<_> = sources.map(|source| source.path.as_path()).collect();
        let own = [home].into_iter().chain(self.library()).chain(self.dispatcher());
        let local = self
            .package
            .dependencies
            .iter()
            .filter_map(|other| Some(other.path.as_ref()?.join("src/lib.rs")));
        let roots: BTreeSet<_> = own.map(|target| target.src_path.clone()).chain(local).collect();
        let mut shared = Vec::new();
        for root in roots {
            let (outline, mut index) = (crates.read(root.as_ref()), 0);
            let paths = outline.module_paths();
            while let Some(module) = outline.modules.get(index) {
                if days.contains(module.path.as_path()) || module.path == self.source.path {
                    index = module.end;
                    continue;
                }
                let is_in_crate = root == home.src_path;
                shared.push(SharedFile {
                    modules: segments(&paths[index]),
                    is_in_crate,
                    text: module.text.clone(),
                });
                index += 1;
            }
        }
        shared
    }
}

/// Whether `source` has `mod` lines in a macro, or includes a file that a build script may write.
fn writes_modules(source: &str) -> bool {
    let tokens = Tokens::of(source);
    (0..tokens.all.len()).any(|at| match tokens.text(at) {
        "mod" => !tokens.all[at].is_among_items,
        "include" => tokens.text(at + 1) == "!",
        _ => false,
    })
}

fn calls_item_macro(source: &str) -> bool {
    let tokens = Tokens::of(source);
    (0..tokens.all.len())
        .any(|at| tokens.all[at].depth == 0 && tokens.macro_arguments(at).is_some())
}
