//! Notices when a file that matters to a run is saved.
//!
//! The system's events tell of a save at once. But some disks send none, so we also keep a stamp
//! of each file, which is compared from time to time.

mod scope;

pub use scope::WatchedFiles;

use crate::digest;
use crate::os::{files, path};
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

/// Something has happened to some paths, which may or may not matter.
pub struct Touch(Event);

#[derive(Debug, PartialEq)]
pub struct Save {
    pub path: PathBuf,
    /// It is an example's answers, and only their comments differ. A run makes such a change when
    /// it confirms a guess.
    pub is_only_comments: bool,
}

#[derive(Clone, PartialEq)]
struct Stamp {
    file: String,
    /// Of an example's answers, without their comments.
    digest: Option<String>,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let file = files::stamp(path).filter(|_| path.is_file())?;
        let text = scope::is_about_example(path).then(|| std::fs::read_to_string(path).ok());
        let is_setting = |line: &&str| !line.is_empty() && !line.starts_with('#');
        let settings =
            |text: String| text.lines().filter(is_setting).collect::<Vec<_>>().join("\n");
        Some(Self { file, digest: text.flatten().map(settings).map(digest::of) })
    }
}

pub struct Saves {
    scope: WatchedFiles,
    stamps: BTreeMap<PathBuf, Stamp>,
    on_touch: Arc<dyn Fn(Touch) + Send + Sync>,
    watcher: Option<RecommendedWatcher>,
}

impl Saves {
    /// Another thread calls `on_touch`, whose argument is for [`Self::after`].
    pub fn new(scope: WatchedFiles, on_touch: impl Fn(Touch) + Send + Sync + 'static) -> Self {
        let mut saves =
            Self { scope, stamps: BTreeMap::new(), on_touch: Arc::new(on_touch), watcher: None };
        saves.listen();
        saves.look();
        saves
    }

    /// Of the files that matter only now, those that were written `since` count as saved.
    pub fn set_scope(&mut self, scope: WatchedFiles, since: SystemTime) -> Vec<Save> {
        if scope == self.scope {
            return Vec::new();
        }
        let old = std::mem::replace(&mut self.scope, scope);
        self.stamps.retain(|path, _| self.scope.matters(path));
        if self.scope.packages != old.packages || self.scope.files.iter().any(|it| !old.matters(it))
        {
            self.listen();
        }
        let is_recent =
            |path: &Path| path.metadata().and_then(|it| it.modified()).is_ok_and(|at| at > since);
        self.look()
            .into_iter()
            .filter(|save| old.matters(&save.path) || is_recent(&save.path))
            .collect()
    }

    pub fn after(&mut self, Touch(event): Touch) -> Vec<Save> {
        let is_rearranged = matches!(
            event.kind,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
        );
        if event.need_rescan() || (is_rearranged && event.paths.iter().any(|it| self.is_folder(it)))
        {
            // A watch goes with its folder, and not with the folder's name.
            self.listen();
            return self.look();
        }
        // Where a disk's clock is coarse, two saves can leave the same stamp. Only Linux is sure
        // that the data was written just now: macOS repeats it with each later event for the file.
        let is_written = RecommendedWatcher::kind() == notify::WatcherKind::Inotify
            && matches!(event.kind, EventKind::Modify(ModifyKind::Data(_)));
        let paths: Vec<_> =
            event.paths.into_iter().filter(|path| self.scope.matters(path)).collect();
        paths.into_iter().filter_map(|path| self.restamp(path, is_written)).collect()
    }

    /// Compares every file with its stamp.
    pub fn look(&mut self) -> Vec<Save> {
        let mut paths: BTreeSet<_> = self.stamps.keys().chain(&self.scope.files).cloned().collect();
        let mut folders = Vec::from_iter(self.scope.packages.iter().cloned());
        // Links can lead in a circle.
        let mut seen = BTreeSet::new();
        while let Some(folder) = folders.pop() {
            if !path::real(&folder).is_ok_and(|real| seen.insert(real)) {
                continue;
            }
            for entry in folder.read_dir().into_iter().flatten().flatten() {
                let (path, is_file) =
                    (entry.path(), entry.file_type().is_ok_and(|it| it.is_file()));
                if !is_file && path.is_dir() {
                    folders.extend(self.scope.covers(&path).then_some(path));
                } else if self.scope.matters(&path) {
                    paths.insert(path);
                }
            }
        }
        paths.into_iter().filter_map(|path| self.restamp(path, false)).collect()
    }

    fn restamp(&mut self, path: PathBuf, is_written: bool) -> Option<Save> {
        let new = Stamp::of(&path);
        let old = match &new {
            Some(new) => self.stamps.insert(path.clone(), new.clone()),
            None => self.stamps.remove(&path),
        };
        let is_saved = old != new || (is_written && new.is_some());
        let [old, new] = [old, new].map(|stamp| stamp.and_then(|it| it.digest));
        is_saved.then(|| Save { path, is_only_comments: new.is_some() && old == new })
    }

    /// Whether `path` is a folder that files which matter can be in, or was one.
    fn is_folder(&self, path: &Path) -> bool {
        let holds = |file: &PathBuf| file != path && file.starts_with(path);
        (self.scope.covers(path) && path.is_dir()) || self.stamps.keys().any(holds)
    }

    /// Folders are watched, not files, as editors replace a file to save it. And a package is not
    /// watched whole, as its target directory is huge and busy. Where a watch is refused, as at
    /// the system's limit, the stamps still tell.
    fn listen(&mut self) {
        let on_touch = Arc::clone(&self.on_touch);
        self.watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            event.into_iter().filter(|it| !it.kind.is_access()).map(Touch).for_each(&*on_touch);
        })
        .ok();
        let WatchedFiles { packages, files, .. } = &self.scope;
        let children = packages.iter().filter_map(|it| it.read_dir().ok()).flatten().flatten();
        let holds_package = |folder: &Path| packages.iter().any(|it| it.starts_with(folder));
        let deep: Vec<_> = (children.map(|entry| entry.path()))
            .filter(|it| it.is_dir() && self.scope.covers(it) && !holds_package(it))
            .filter(|it| !it.join("target").is_dir())
            .collect();
        let parents = files.iter().filter_map(|file| file.parent());
        let shallow: BTreeSet<_> = (packages.iter().map(PathBuf::as_path).chain(parents))
            .filter(|folder| !deep.iter().any(|deep| folder.starts_with(deep)))
            .collect();
        let Some(watcher) = &mut self.watcher else { return };
        let deep = deep.iter().map(|folder| (folder.as_path(), RecursiveMode::Recursive));
        for (folder, mode) in
            shallow.into_iter().map(|it| (it, RecursiveMode::NonRecursive)).chain(deep)
        {
            let _ = watcher.watch(folder, mode);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn saves_are_found_on_a_disk_that_sends_no_events() {
        let answers = "input/2022/examples/day1.toml";
        let folder = crate::testing::folder_with(&[
            ("src/a.rs", "a"),
            ("next/a.txt", ""),
            ("data/table", "1"),
            (answers, "# Guess\npart1 = \"1\"\n"),
        ]);
        let at = |name: &str| folder.path().join(name);
        let scope = |files: &[&str]| WatchedFiles {
            packages: [folder.path().to_owned()].into(),
            files: files.iter().map(|name| at(name)).collect(),
            target: at("target"),
        };
        let save = |name, is_only_comments| Save { path: at(name), is_only_comments };
        let mut saves = Saves::new(scope(&[]), drop);
        assert_eq!(saves.look(), []);

        for (name, text, is_only_comments) in [
            ("src/a.rs", "longer", false),
            ("src/new.rs", "", false),
            (answers, "part1 = \"1\"\n", true),
            (answers, "part1 = \"22\"\n", false),
        ] {
            fs::write(at(name), text).unwrap();
            assert_eq!(saves.look(), [save(name, is_only_comments)]);
        }

        let later = SystemTime::now() + std::time::Duration::from_secs(60);
        assert_eq!(saves.set_scope(scope(&["data/table"]), later), []);
        fs::write(at("data/table"), "12").unwrap();
        assert_eq!(saves.look(), [save("data/table", false)]);
        let unseen = saves.set_scope(scope(&["next/a.txt"]), SystemTime::UNIX_EPOCH);
        assert_eq!(unseen, [save("next/a.txt", false)]);

        fs::remove_file(at("src/new.rs")).unwrap();
        assert_eq!(saves.look(), [save("src/new.rs", false)]);
    }
}
