//! Notices when the content of a file that matters to a run changes.
//!
//! The system's events tell of a write at once. But some disks send none, so we also keep a stamp
//! of each file, which is compared from time to time.

mod scope;

pub use scope::WatchedFiles;

use crate::digest;
use crate::os::files;
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

/// Something has happened to some paths, which may or may not matter.
pub struct Touch(Event);

/// In bytes. A larger file is judged by its stamp.
const LARGEST_READ: u64 = 16 << 20;

struct State {
    stamp: String,
    digest: String,
}

/// A run rewrites the comments of an example's answers when it confirms a guess, so they do not
/// count.
fn digest_of(path: &Path) -> Option<String> {
    path.metadata().ok().filter(|file| file.len() <= LARGEST_READ)?;
    let bytes = std::fs::read(path).ok()?;
    if !scope::is_about_example(path) {
        return Some(digest::of(bytes));
    }
    let is_setting = |line: &&[u8]| !line.is_empty() && !line.starts_with(b"#");
    let lines = bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    Some(digest::of(lines.filter(is_setting).collect::<Vec<_>>().join(&b'\n')))
}

pub struct Saves {
    scope: WatchedFiles,
    states: BTreeMap<PathBuf, State>,
    /// The files that differ from what was accepted, each with the digest of that, if it was there.
    changed: BTreeMap<PathBuf, Option<String>>,
    on_touch: Arc<dyn Fn(Touch) + Send + Sync>,
    watcher: Option<RecommendedWatcher>,
}

impl Saves {
    /// Another thread calls `on_touch`, whose argument is for [`Self::after`].
    pub fn new(scope: WatchedFiles, on_touch: impl Fn(Touch) + Send + Sync + 'static) -> Self {
        let (states, changed) = Default::default();
        let mut saves =
            Self { scope, states, changed, on_touch: Arc::new(on_touch), watcher: None };
        saves.listen();
        saves.look();
        saves.changed.clear();
        saves
    }

    /// The files whose content is not what it was when they were last accepted.
    pub fn changed(&self) -> Vec<PathBuf> {
        self.changed.keys().cloned().collect()
    }

    pub fn scope(&self) -> &WatchedFiles {
        &self.scope
    }

    pub fn accept(&mut self, path: &Path) {
        self.changed.remove(path);
    }

    /// Of the files that matter only now, those that were written `since` count as changed.
    pub fn set_scope(&mut self, scope: WatchedFiles, since: SystemTime) {
        if scope == self.scope {
            return;
        }
        let old = std::mem::replace(&mut self.scope, scope);
        self.states.retain(|path, _| self.scope.matters(path));
        if self.scope.packages != old.packages
            || self.scope.files.iter().any(|file| !old.matters(file))
        {
            self.listen();
        }
        let is_recent = |path: &Path| {
            path.metadata().and_then(|file| file.modified()).is_ok_and(|at| at > since)
        };
        self.look();
        self.changed.retain(|path, _| old.matters(path) || is_recent(path));
    }

    pub fn after(&mut self, touches: Vec<Touch>) {
        let moves_folder = |Touch(event): &Touch| {
            let is_rearranged = matches!(
                event.kind,
                EventKind::Create(_)
                    | EventKind::Remove(_)
                    | EventKind::Modify(ModifyKind::Name(_))
            );
            event.need_rescan()
                || (is_rearranged && event.paths.iter().any(|path| self.is_folder(path)))
        };
        if touches.iter().any(moves_folder) {
            // A watch goes with its folder, and not with the folder's name.
            self.listen();
            self.look();
        }
        let mut paths: BTreeSet<_> =
            touches.into_iter().flat_map(|Touch(event)| event.paths).collect();
        paths.retain(|path| self.scope.matters(path));
        // Where a disk's clock is coarse, two saves can leave the same stamp.
        paths.into_iter().for_each(|path| self.compare(path, false));
    }

    /// Reads the files whose stamps have changed.
    pub fn look(&mut self) {
        self.paths().into_iter().for_each(|path| self.compare(path, true));
    }

    pub fn read_all(&mut self) {
        self.paths().into_iter().for_each(|path| self.compare(path, false));
    }

    /// The files that matter, and those that did at the last look.
    fn paths(&self) -> BTreeSet<PathBuf> {
        let found = self.scope.all_files().into_iter().filter(|path| self.scope.matters(path));
        self.states.keys().chain(&self.scope.files).cloned().chain(found).collect()
    }

    fn compare(&mut self, path: PathBuf, trusts_stamp: bool) {
        let stamp = files::stamp(&path).filter(|_| path.is_file());
        if trusts_stamp && stamp.as_ref() == self.states.get(&path).map(|state| &state.stamp) {
            return;
        }
        let new = stamp.map(|stamp| State {
            digest: digest_of(&path).unwrap_or_else(|| stamp.clone()),
            stamp,
        });
        let old = self.states.remove(&path).map(|state| state.digest);
        let accepted = self.changed.remove(&path).unwrap_or(old);
        if accepted.as_ref() != new.as_ref().map(|state| &state.digest) {
            self.changed.insert(path.clone(), accepted);
        }
        self.states.extend(new.map(|state| (path, state)));
    }

    /// Whether `path` is a folder that files which matter can be in, or was one.
    fn is_folder(&self, path: &Path) -> bool {
        let holds = |file: &PathBuf| file != path && file.starts_with(path);
        (self.scope.covers(path) && path.is_dir()) || self.states.keys().any(holds)
    }

    /// Folders are watched, not files, as editors replace a file to save it. And a package is not
    /// watched whole, as its target directory is huge and busy. Where a watch is refused, as at
    /// the system's limit, the stamps still tell.
    fn listen(&mut self) {
        let on_touch = Arc::clone(&self.on_touch);
        self.watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            event
                .into_iter()
                .filter(|event| !event.kind.is_access())
                .map(Touch)
                .for_each(&*on_touch);
        })
        .ok();
        let WatchedFiles { packages, files, .. } = &self.scope;
        let children =
            packages.iter().filter_map(|package| package.read_dir().ok()).flatten().flatten();
        let holds_package =
            |folder: &Path| packages.iter().any(|package| package.starts_with(folder));
        let deep: Vec<_> = (children.map(|entry| entry.path()))
            .filter(|path| path.is_dir() && self.scope.covers(path) && !holds_package(path))
            .filter(|folder| !folder.join("target").is_dir())
            .collect();
        let parents = files.iter().filter_map(|file| file.parent());
        let shallow: BTreeSet<_> = (packages.iter().map(PathBuf::as_path).chain(parents))
            .filter(|folder| !deep.iter().any(|deep| folder.starts_with(deep)))
            .collect();
        let Some(watcher) = &mut self.watcher else { return };
        let deep = deep.iter().map(|folder| (folder.as_path(), RecursiveMode::Recursive));
        for (folder, mode) in
            shallow.into_iter().map(|folder| (folder, RecursiveMode::NonRecursive)).chain(deep)
        {
            let _ = watcher.watch(folder, mode);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;
    use std::time::Duration;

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
            ..WatchedFiles::default()
        };
        let take = |saves: &mut Saves| {
            saves.look();
            let changed = saves.changed();
            changed.iter().for_each(|path| saves.accept(path));
            changed
        };
        let saves = &mut Saves::new(scope(&[]), drop);
        assert!(take(saves).is_empty());

        for (name, text, is_save) in [
            ("src/a.rs", "longer", true),
            ("src/a.rs", "longer", false),
            ("src/new.rs", "", true),
            (answers, "part1 = \"1\"\n", false),
            (answers, "part1 = \"22\"\n", true),
        ] {
            fs::write(at(name), text).unwrap();
            assert_eq!(take(saves), Vec::from_iter(is_save.then(|| at(name))), "{name}: {text}");
        }
        fs::write(at("src/a.rs"), "lon").unwrap();
        saves.look();
        assert_eq!(saves.changed(), [at("src/a.rs")]);
        fs::write(at("src/a.rs"), "longer").unwrap();
        assert!(take(saves).is_empty(), "it was only being rewritten");

        saves.set_scope(scope(&["data/table"]), SystemTime::now() + Duration::from_secs(60));
        assert!(take(saves).is_empty());
        fs::write(at("data/table"), "12").unwrap();
        assert_eq!(take(saves), [at("data/table")]);
        saves.set_scope(scope(&["next/a.txt"]), SystemTime::UNIX_EPOCH);
        assert_eq!(take(saves), [at("next/a.txt")]);

        fs::remove_file(at("src/new.rs")).unwrap();
        assert_eq!(take(saves), [at("src/new.rs")]);
    }
}
