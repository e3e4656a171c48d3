//! What the watch knows of the project's files: which day each is for.

use super::places::Places;
use crate::os::path;
use crate::puzzle::Day;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// Its paths have their links resolved.
#[derive(Default)]
pub struct Sources {
    pub root: PathBuf,
    /// The source files, each with its day if it has one.
    pub modules: BTreeMap<PathBuf, Option<Day>>,
    pub days: BTreeSet<Day>,
    /// The other files that a build or a run is known to read.
    pub read: BTreeSet<PathBuf>,
    pub places: Places,
}

impl Sources {
    /// Of the paths that were `saved`, the one to name, and the day to run. Among several days,
    /// as after `cargo fmt`, the `current` one stays. Otherwise it is the latest.
    pub fn focus<'a>(&self, saved: &'a [PathBuf], current: Option<Day>) -> (&'a Path, Option<Day>) {
        let with_day = |path: &'a PathBuf| (path.as_path(), self.day_of(path));
        let (present, gone): (Vec<_>, Vec<_>) =
            saved.iter().map(with_day).partition(|(path, _)| path.exists());
        let rank = |&(_, day): &(&Path, Option<Day>)| (day.is_some() && day == current, day);
        let is_gone = gone.iter().any(|&(path, day)| day == current && !self.is_stored(path));
        let (path, day) = present.into_iter().max_by_key(rank).unwrap_or((&saved[0], None));
        (path, day.or(current.filter(|_| !is_gone)))
    }

    fn day_of(&self, path: &Path) -> Option<Day> {
        if let Some(&day) = self.modules.get(path) {
            return day;
        }
        if let Some(day) = self.places.day_of(path) {
            return Some(day).filter(|day| self.days.contains(day));
        }
        // A new module, a file that a day includes, an input or an example, but not another year's.
        let package = path
            .ancestors()
            .find(|folder| *folder == self.root || folder.join("Cargo.toml").exists());
        let names = path.strip_prefix(package.filter(|folder| *folder == self.root)?).ok()?.iter();
        let day = names.filter_map(|name| Some(Day::starting(name.to_str()?)?.0)).next_back()?;
        let is_module = path.extension().is_some_and(|extension| extension == "rs");
        (is_module || self.days.contains(&day)).then_some(day)
    }

    /// Whether it is one of the inputs and examples.
    fn is_stored(&self, path: &Path) -> bool {
        path.starts_with(self.root.join("input")) || self.places.day_of(path).is_some()
    }

    /// Whether it is in the folder of examples that we write to ourselves.
    pub fn is_example(&self, path: &Path) -> bool {
        path.starts_with(self.root.join("input"))
            && path.parent().is_some_and(|folder| folder.ends_with("examples"))
    }

    /// Whether it is code, a setting, a file that the build reads, an input or an example.
    pub fn is_source_or_input(&self, path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension == "rs")
            || path.ends_with("Cargo.toml")
            || self.read.contains(path)
            || self.places.day_of(path).is_some()
            || self.is_example(path)
    }

    /// Whether it is none of those, nor one of the notes and records that tools keep.
    pub fn may_be_data(&self, path: &Path) -> bool {
        let is_note = path
            .extension()
            .is_some_and(|end| ["md", "lock", "swp"].map(OsStr::new).contains(&end));
        !(is_note || path.ends_with("answers.toml") || self.is_source_or_input(path))
    }

    pub fn name_of(&self, path: &Path) -> String {
        path::shown(path.strip_prefix(&self.root).unwrap_or(path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_watch_turns_to_the_day_that_was_saved() {
        let names = [
            "src/lib.rs",
            "src/rocks.rs",
            "2021/Cargo.toml",
            "2021/src/day4.rs",
            "src/day_08/a.rs",
            "input/day3-b.txt",
            "input/day9.txt",
            "data/03-b.in",
            "data/09.in",
        ];
        let folder = crate::testing::folder_with(&names.map(|name| (name, "")));
        let (at, day) = (|name: &str| folder.path().join(name), |n| Day::try_from(n).ok());
        let sources = Sources {
            root: folder.path().to_owned(),
            modules: [(at("src/lib.rs"), None), (at("src/rocks.rs"), day(17))].into(),
            days: [3, 17].into_iter().filter_map(day).collect(),
            places: Places {
                root: folder.path().to_owned(),
                patterns: vec!["data/{day:02}*.in".parse().unwrap()],
                ..Places::default()
            },
            ..Sources::default()
        };
        for (saved, current, expected) in [
            ("src/rocks.rs", 3, 17),
            ("src/day_08/a.rs", 0, 8),
            ("input/day3-b.txt", 17, 3),
            ("input/day9.txt", 17, 17),
            ("data/03-b.in", 17, 3),
            ("data/09.in", 17, 17),
            ("src/lib.rs", 3, 3),
            ("2021/src/day4.rs", 3, 3),
            ("src/rocks.rs src/day_08/a.rs src/lib.rs", 8, 8),
            ("src/rocks.rs src/day_08/a.rs src/lib.rs", 3, 17),
            ("src/day5.rs src/lib.rs", 5, 0),
        ] {
            let paths: Vec<_> = saved.split(' ').map(at).collect();
            assert_eq!(sources.focus(&paths, day(current)).1, day(expected), "{saved}");
        }
    }
}
