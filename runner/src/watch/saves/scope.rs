//! Which files matter to a run.

use crate::os::path;
use crate::watch::places::Places;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

#[derive(Default, PartialEq)]
pub struct WatchedFiles {
    /// The package, and the packages that it has by path.
    pub packages: BTreeSet<PathBuf>,
    /// Files that matter wherever they are, and whatever they are called.
    pub files: BTreeSet<PathBuf>,
    pub places: Places,
    pub target: PathBuf,
}

impl WatchedFiles {
    /// `files` are those that the build or the run is known to read.
    pub fn new(
        packages: impl Iterator<Item = PathBuf>,
        files: impl Iterator<Item = PathBuf>,
        places: Places,
        target: PathBuf,
    ) -> Self {
        let real = |path: PathBuf| path::real(&path).unwrap_or(path);
        let target = real(target);
        Self {
            packages: packages.map(real).collect(),
            files: (files.map(real).chain(places.files.keys().cloned()))
                .filter(|file| !file.starts_with(&target))
                .collect(),
            places,
            target,
        }
    }

    /// What a solver or this tool writes must not count, or each run would start the next.
    pub fn matters(&self, path: &Path) -> bool {
        let is_of_interest = |inside: &Path| match path.extension().and_then(|end| end.to_str()) {
            _ if self.places.day_of(path).is_some() => true,
            Some("txt") if inside.starts_with("input") => true,
            Some("toml") if inside.starts_with("input") => is_about_example(inside),
            Some("rs" | "toml") => true,
            Some(extension) => {
                inside.starts_with("src") && !["swp", "tmp", "bak"].contains(&extension)
            }
            None => path.ends_with(".env"),
        };
        self.files.contains(path) || self.paths_inside(path).any(is_of_interest)
    }

    /// Every file in the packages, whether or not it matters.
    pub fn all_files(&self) -> Vec<PathBuf> {
        let is_outermost = |package: &&PathBuf| self.paths_inside(package).count() < 2;
        let walks = self.packages.iter().filter(is_outermost).flat_map(|package| {
            let walk = WalkDir::new(package).follow_links(true).into_iter();
            walk.filter_entry(|entry| self.covers(entry.path())).flatten()
        });
        walks.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path).collect()
    }

    /// Whether there can be files in `folder` that matter for their place and name.
    pub fn covers(&self, folder: &Path) -> bool {
        self.paths_inside(folder).next().is_some()
    }

    /// `path` as seen from each package that it is in, unless it is build output or something that
    /// an editor or version control keeps for itself.
    fn paths_inside<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a Path> {
        let is_ignored = |name: &str| {
            let is_private = name.starts_with(['.', '#']) && ![".cargo", ".env"].contains(&name);
            is_private || name.ends_with('~') || ["target", "node_modules"].contains(&name)
        };
        let packages = self.packages.iter().filter(|_| !path.starts_with(&self.target));
        let inside = packages.filter_map(|package| path.strip_prefix(package).ok());
        inside.filter(move |inside| !inside.iter().any(|name| is_ignored(&name.to_string_lossy())))
    }
}

/// Whether it has an example's answers.
pub fn is_about_example(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "toml")
        && path.parent().is_some_and(|folder| folder.ends_with("examples"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_run_reads_matters_and_what_it_writes_does_not() {
        let scope = WatchedFiles {
            packages: [".hidden/p".into()].into(),
            files: [".hidden/p/data/table.bin".into()].into(),
            places: Places::default(),
            target: ".hidden/p/out".into(),
        };
        let matters = |name: &&str| scope.matters(&Path::new(".hidden/p").join(name));
        let read = "src/a/b.rs src/grid.txt build.rs Cargo.toml .cargo/config.toml .env \
                    data/table.bin input/2022/day1.txt input/2022/examples/day1.toml";
        assert_eq!(read.split(' ').find(|name| !matters(name)), None);
        let others = "notes.txt Cargo.lock src/.a.rs.swp src/a.rs~ src/4913 out/a.rs .git/a.rs \
                      input/2022/answers.toml input/2022/day1.md input/2022/examples/.day1.json";
        assert_eq!(others.split(' ').find(matters), None);
    }
}
