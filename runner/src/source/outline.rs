//! A crate's tree of module files.

use super::facts::{Automod, Facts, ModLine};
use crate::digest;
use crate::os::path::real;
use crate::puzzle::{Day, SolverId, Year};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// One file of the crate. A missing or unreadable one has no text.
pub struct Module {
    pub path: PathBuf,
    pub text: String,
    pub facts: Facts,
    /// The line that declares it, and in which of the outline's modules. The root has none.
    pub declared: Option<(usize, ModLine)>,
    /// The index that follows its last descendant.
    pub end: usize,
    /// Of its text.
    pub digest: String,
    /// Its file, with links resolved.
    pub real_path: Option<PathBuf>,
    /// How many bytes at the end of `text` are not in the file.
    pub added: usize,
    /// The day that a layout says it is.
    assigned_day: Option<Day>,
    pub is_of_other_year: bool,
    /// Where the files of its modules are.
    pub folder: PathBuf,
}

impl Module {
    /// The days that it has code for, or is named for.
    pub fn days(&self) -> BTreeSet<Day> {
        self.facts.days.iter().copied().chain(self.named_day()).collect()
    }

    /// The day that its name says it is.
    pub fn named_day(&self) -> Option<Day> {
        self.assigned_day.or_else(|| Day::named(&self.declared.as_ref()?.1.name))
    }

    /// What the file has.
    pub fn own_text(&self) -> &str {
        &self.text[..self.text.len() - self.added]
    }
}

/// The files that `mod` lines and `automod` lead to, each before its descendants. The root is the first.
pub struct Outline {
    pub modules: Vec<Module>,
    /// `automod` counts from here.
    package_root: PathBuf,
    read_facts: fn(&str) -> Facts,
    /// What the files at these real paths get at their ends.
    additions: Vec<(Option<PathBuf>, String)>,
}

impl Outline {
    pub fn read(root: &Path) -> Self {
        Self::with_additions(root, [])
    }

    /// The crate as it is with lines at the ends of some files. Their `mod` lines are followed.
    pub fn with_additions<'a>(
        root: &Path,
        additions: impl IntoIterator<Item = &'a (PathBuf, String)>,
    ) -> Self {
        let additions = additions.into_iter().map(|(file, line)| (real(file).ok(), line.clone()));
        Self::from_file(root, true, Facts::of, additions.collect())
    }

    /// The crate as a build of its tests sees it.
    pub fn with_tests(root: &Path) -> Self {
        Self::from_file(root, true, Facts::with_tests, Vec::new())
    }

    /// That of a day's file, which its place shows to be a crate's root or a module.
    pub fn of_day(file: &Path) -> Self {
        let is_root = ["mod.rs", "main.rs", "lib.rs"].iter().any(|name| file.ends_with(name));
        Self::from_file(
            file,
            is_root || file.parent().is_some_and(|folder| folder.ends_with("bin")),
            Facts::of,
            Vec::new(),
        )
    }

    fn from_file(
        root: &Path,
        owns_folder: bool,
        read_facts: fn(&str) -> Facts,
        additions: Vec<(Option<PathBuf>, String)>,
    ) -> Self {
        let package_root = root.ancestors().find(|folder| folder.join("Cargo.toml").is_file());
        let package_root = package_root.or(root.parent()).unwrap_or(root).to_owned();
        let mut outline = Self { modules: Vec::new(), package_root, read_facts, additions };
        outline.add(root.to_owned(), None, owns_folder);
        outline
    }

    /// `owns_folder` says that its modules are beside it, as for `mod.rs`.
    fn add(&mut self, path: PathBuf, declared: Option<(usize, ModLine)>, owns_folder: bool) {
        let real_path = real(&path).ok();
        let mut twins = self.modules.iter().filter(|module| module.real_path == real_path);
        // A file that several modules share is read once, so that they agree.
        let text = twins.clone().next().map(|twin| twin.own_text().to_owned());
        let mut text = text.or_else(|| std::fs::read_to_string(&path).ok()).unwrap_or_default();
        let own_length = text.len();
        let additions = self.additions.iter().filter(|(file, _)| *file == real_path);
        text.extend(additions.flat_map(|(_, line)| ["\n", line]));
        let added = text.len() - own_length;
        // `#[path]` can make a cycle, which is for the compiler to report. Only the modules around
        // this one have no end yet.
        let is_cycle = owns_folder && twins.any(|twin| twin.end == 0);
        let facts = (self.read_facts)(&text);
        let generated = facts.automods.iter().flat_map(|automod| self.lines_of(automod));
        let mod_lines: Vec<_> = facts.mod_lines.iter().cloned().chain(generated).collect();
        let digest = digest::of(&text);
        let beside = path.parent().unwrap_or(&path).to_owned();
        let nested = if owns_folder { beside.clone() } else { path.with_extension("") };
        let index = self.modules.len();
        self.modules.push(Module {
            path,
            text,
            facts,
            declared,
            end: 0,
            digest,
            real_path,
            added,
            assigned_day: None,
            is_of_other_year: false,
            folder: nested.clone(),
        });

        for line in mod_lines.into_iter().filter(|_| !is_cycle) {
            let folder = nested.join(&line.inside);
            let name = line.name.trim_start_matches("r#");
            let in_folder = folder.join(name).join("mod.rs");
            let (path, owns_folder) = match &line.path {
                Some(path) if line.inside.as_os_str().is_empty() => (beside.join(path), true),
                Some(path) => (folder.join(path), true),
                None if in_folder.exists() => (in_folder, true),
                None => (folder.join(format!("{name}.rs")), false),
            };
            self.add(path, Some((index, line)), owns_folder);
        }
        self.modules[index].end = self.modules.len();
    }

    /// The lines that `automod` expands to, by its documented rules.
    fn lines_of(&self, automod: &Automod) -> Vec<ModLine> {
        let entries = self.package_root.join(&automod.folder).read_dir().into_iter().flatten();
        let files = entries.flatten().filter(|entry| entry.path().is_file());
        let stems: BTreeSet<_> = files
            .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".rs")?.to_owned()))
            .filter(|stem| !["lib", "main", "mod"].contains(&stem.as_str()))
            .collect();
        let line = |stem: String| {
            let prefix = if stem.starts_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
            let name = format!("{prefix}{}", stem.replace('-', "_"));
            let path = (name != stem).then(|| format!("{stem}.rs"));
            let inside = automod.inside.clone();
            ModLine { name, path, inside, is_generated: true, ..ModLine::default() }
        };
        stems.into_iter().map(line).collect()
    }

    /// The folder in which a new file becomes a day by itself, if `automod` makes the days.
    pub fn automod_folder(&self) -> Option<PathBuf> {
        let is_generated =
            |module: &&Module| module.declared.as_ref().is_some_and(|line| line.1.is_generated);
        let mut days = self.modules.iter().filter(|module| !module.days().is_empty());
        if let Some(day) = days.clone().rfind(is_generated) {
            return day.path.parent().map(Path::to_owned);
        }
        let automod = self.modules.iter().flat_map(|module| &module.facts.automods).next();
        automod
            .filter(|_| days.next().is_none())
            .map(|automod| self.package_root.join(&automod.folder))
    }

    /// The day that `file` belongs to, itself or through a module around it.
    pub fn day_of(&self, file: &Path) -> Option<Day> {
        let module = self.module_of(file);
        let mut lineage = std::iter::successors(module, |module| {
            Some(&self.modules[module.declared.as_ref()?.0])
        });
        lineage.find_map(|module| module.days().last().copied())
    }

    /// Each module's path in the crate, such as `days::day1::`. The root's is empty.
    pub fn module_paths(&self) -> Vec<String> {
        let mut paths: Vec<String> = Vec::new();
        for module in &self.modules {
            paths.push(module.declared.as_ref().map_or(String::new(), |(parent, line)| {
                let inline = line.inside.iter().map(|name| format!("{}::", name.to_string_lossy()));
                format!("{}{}{}::", paths[*parent], inline.collect::<String>(), line.name)
            }));
        }
        paths
    }

    pub fn module_of(&self, file: &Path) -> Option<&Module> {
        let real_path = real(file).ok()?;
        self.modules.iter().find(|module| module.real_path.as_ref() == Some(&real_path))
    }

    /// Takes `file` for a day's, whatever it is called.
    pub fn assign(&mut self, file: &Path, day: Day, is_of_other_year: bool) {
        if let Some(index) = self.modules.iter().skip(1).position(|module| module.path == file) {
            let module = &mut self.modules[index + 1];
            (module.assigned_day, module.is_of_other_year) = (Some(day), is_of_other_year);
        }
    }

    /// The days of a crate on the macros that have a solver, or a module of their name.
    pub fn existing_days(&self) -> BTreeSet<Day> {
        let modules = self.modules.iter().filter(|module| !module.is_of_other_year);
        // A macro of the player's may write the `mod` lines.
        let root = self.root();
        let has_file = |word: &&String| {
            let home = root.path.with_file_name(word);
            home.is_dir() || home.with_extension("rs").exists()
        };
        let named =
            root.facts.words.iter().filter(|word| Day::named(word).is_some()).filter(has_file);
        let named = named.filter_map(|word| Day::named(word));
        modules.filter_map(Module::named_day).chain(named).chain(self.days()).collect()
    }

    /// That of `aoc_lib!`, and those that attributes name.
    pub fn years(&self) -> BTreeSet<Year> {
        self.modules.iter().flat_map(|module| module.facts.years()).chain(self.year()).collect()
    }

    /// From here on, only the solvers of `year` count.
    pub fn keep_year(&mut self, year: Year) {
        let own = self.year().unwrap_or(year);
        self.modules
            .iter_mut()
            .for_each(|module| module.is_of_other_year = module.facts.keep_year(year, own));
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

    /// Changes with the content of any of the files.
    pub fn digest(&self) -> String {
        digest::of(self.modules.iter().map(|module| module.digest.as_str()).collect::<String>())
    }
}

/// The year of the crate at `root`. It is nearly always in that file, which spares reading the
/// rest.
pub fn year_of(root: &Path) -> Option<Year> {
    Facts::of(&std::fs::read_to_string(root).ok()?).year.or_else(|| Outline::read(root).year())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{day, folder_with};

    #[test]
    fn a_cycle_of_paths_ends() {
        let files = [("lib.rs", "#[path = \"lib.rs\"] mod a; #[path = \"./lib.rs\"] mod b;")];
        assert_eq!(Outline::read(&folder_with(&files).path().join("lib.rs")).modules.len(), 3);
    }

    #[test]
    fn each_module_of_a_shared_file_has_its_text_and_its_children() {
        let lib = "#[path = \"both.rs\"] mod a; #[path = \"./both.rs\"] mod b;";
        let folder = folder_with(&[("lib.rs", lib), ("both.rs", "mod c;"), ("c.rs", "// c")]);
        let outline = Outline::read(&folder.path().join("lib.rs"));
        let texts: Vec<_> = outline.modules.iter().map(|module| module.text.as_str()).collect();
        assert_eq!(texts, [lib, "mod c;", "// c", "mod c;", "// c"]);
    }

    #[test]
    fn automod_is_followed_from_any_module() {
        let folder = folder_with(&[
            ("Cargo.toml", ""),
            ("src/lib.rs", "mod days;"),
            ("src/days/mod.rs", "automod::dir!(pub \"src/days\");"),
            ("src/days/day1.rs", "mod part; #[aoc(day1, part1)] fn f() {}"),
            ("src/days/day1/part.rs", ""),
            ("src/days/02-odd.rs", "#[aoc(day2, part1)] fn f() {}"),
        ]);
        let days = folder.path().join("src/days");
        let outline = Outline::read(&folder.path().join("src/lib.rs"));
        assert_eq!(outline.days(), [day(1), day(2)].into());
        assert_eq!(outline.day_of(&days.join("day1/part.rs")), Some(day(1)));
        assert_eq!(outline.day_of(&days.join("mod.rs")), None);
        assert_eq!(outline.automod_folder(), Some(days));
    }
}
