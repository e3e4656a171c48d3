//! A crate's tree of module files.

use super::facts::{Facts, ModLine};
use crate::os::files;
use crate::puzzle::digest;
use crate::puzzle::{Day, SolverId, Year};
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

/// One file of the crate. A missing or unreadable one has no text.
pub struct Module {
    pub path: PathBuf,
    pub text: String,
    pub facts: Facts,
    /// The line that declares it, and in which of the outline's modules. The root has none.
    pub declared: Option<(usize, ModLine)>,
    /// The index that follows its last descendant.
    pub(super) end: usize,
}

impl Module {
    /// The day that its name says it is.
    pub fn named_day(&self) -> Option<Day> {
        Day::named(&self.declared.as_ref()?.1.name)
    }
}

/// The files that plain `mod` lines lead to, each before its descendants. The root is the first.
pub struct Outline {
    pub modules: Vec<Module>,
}

impl Outline {
    pub fn read(root: &Path) -> Self {
        let mut outline = Self { modules: Vec::new() };
        outline.add(root.to_owned(), None, true, &mut HashSet::new());
        outline
    }

    /// `owns_folder` says that its modules are beside it, as for `mod.rs`. `seen` has the
    /// real paths of the modules so far.
    fn add(
        &mut self,
        path: PathBuf,
        declared: Option<(usize, ModLine)>,
        owns_folder: bool,
        seen: &mut HashSet<PathBuf>,
    ) {
        // `#[path]` can make a cycle, which is for the compiler to report.
        let is_repeat = path.canonicalize().is_ok_and(|real| !seen.insert(real)) && owns_folder;
        let text = if is_repeat { None } else { std::fs::read_to_string(&path).ok() };
        let text = text.unwrap_or_default();
        let facts = Facts::of(&text);
        let mod_lines = facts.mod_lines.clone();
        let beside = path.parent().unwrap_or(&path).to_owned();
        let nested = if owns_folder { beside.clone() } else { path.with_extension("") };
        let index = self.modules.len();
        self.modules.push(Module { path, text, facts, declared, end: 0 });

        for line in mod_lines {
            let folder = nested.join(&line.inside);
            let name = line.name.trim_start_matches("r#");
            let in_folder = folder.join(name).join("mod.rs");
            let (path, owns_folder) = match &line.path {
                Some(path) if line.inside.as_os_str().is_empty() => (beside.join(path), true),
                Some(path) => (folder.join(path), true),
                None if in_folder.exists() => (in_folder, true),
                None => (folder.join(format!("{name}.rs")), false),
            };
            self.add(path, Some((index, line)), owns_folder, seen);
        }
        self.modules[index].end = self.modules.len();
    }

    pub fn root(&self) -> &Module {
        &self.modules[0]
    }

    pub fn year(&self) -> Option<Year> {
        self.modules.iter().find_map(|module| module.facts.year)
    }

    /// The solvers that are spelled out, whatever `cfg` makes of them.
    pub fn solvers(&self) -> BTreeSet<SolverId> {
        self.modules.iter().flat_map(|module| module.facts.solvers.clone()).collect()
    }

    /// The days that seem to have a solver, or whose file is too damaged to tell.
    pub fn days(&self) -> BTreeSet<Day> {
        let damaged = self.modules.iter().filter(|module| module.facts.is_cut_short);
        let solved = self.solvers().into_iter().map(|solver| solver.day);
        solved.chain(damaged.filter_map(Module::named_day)).collect()
    }

    /// Changes when any of the files is written.
    pub fn stamp(&self) -> String {
        let stamps: Vec<_> = self.modules.iter().map(|module| files::stamp(&module.path)).collect();
        digest::of(format!("{stamps:?}"))
    }
}

/// The year of the crate at `root`. It is nearly always in that file, which spares reading the
/// rest.
pub fn year_of(root: &Path) -> Option<Year> {
    Facts::of(&std::fs::read_to_string(root).ok()?).year.or_else(|| Outline::read(root).year())
}
