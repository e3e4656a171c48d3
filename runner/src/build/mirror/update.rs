//! Brings a mirror's files up to date.
//!
//! A copy gets a new time exactly when the player's bytes change, so cargo's own freshness is right
//! even after `mv` or `cp -p`. Our edits leave that time alone, or each change of day would compile
//! again. The generated file that the edited crate includes tells cargo of them.

use super::place::Mirror;
use super::source::{Needs, SourceFile};
use super::{secrets, walk};
use crate::digest;
use crate::os::path::without_parents;
use crate::os::{files, system};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};
use walkdir::WalkDir;

/// What we last put into a mirror, by each original's path. It is absent while files are written,
/// and a mirror without one is made anew.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Index {
    /// Another version of this program may copy the same file otherwise.
    program: Option<String>,
    files: BTreeMap<PathBuf, Entry>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Entry {
    /// While the original has this stamp, it need not be read.
    stamp: Option<String>,
    /// The digests of the player's bytes, and of our edited text.
    original: String,
    edited: Option<String>,
    /// The digest and the time of the copy.
    written: String,
    time: SystemTime,
    needs: Option<Needs>,
}

fn index_path(mirror: &Mirror) -> PathBuf {
    mirror.home.join("index.json")
}

fn time_of(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).and_then(|metadata| metadata.modified()).ok()
}

fn unless_missing(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// What is to be done. Nothing is written before [`Self::finish`].
pub struct Update<'a> {
    mirror: &'a Mirror,
    old: Index,
    new: Index,
    /// The paths whose content was given, in lower case, as a disk may ignore case.
    given: HashSet<String>,
    /// Each file's content, and whether it keeps its time.
    writes: Vec<(PathBuf, Vec<u8>, bool)>,
    pub folders: Vec<PathBuf>,
}

impl<'a> Update<'a> {
    pub fn new(mirror: &'a Mirror) -> io::Result<Self> {
        let program = std::env::current_exe().ok().and_then(|path| files::stamp(&path));
        let old = files::recall::<Index>(&index_path(mirror)).filter(|old| old.program == program);
        if old.is_none() {
            unless_missing(fs::remove_file(index_path(mirror)))?;
            unless_missing(fs::remove_dir_all(mirror.tree()))?;
        }
        Ok(Self {
            mirror,
            old: old.unwrap_or_default(),
            new: Index { program, files: BTreeMap::new() },
            given: HashSet::new(),
            writes: Vec::new(),
            folders: Vec::new(),
        })
    }

    /// Keeps `path` out of the mirror, whatever asks for it later.
    pub fn withhold(&mut self, path: &Path) {
        self.given.insert(without_parents(path).to_string_lossy().to_lowercase());
    }

    /// Has the mirror hold `original`, or its `edited` form, whatever the file at `path` has now.
    pub fn give(
        &mut self,
        path: &Path,
        original: &[u8],
        edited: Option<&str>,
        source: Option<&SourceFile>,
    ) -> Option<Needs> {
        let key = self.key_of(path)?;
        self.withhold(path);
        self.add(key, None, original, edited, source)
    }

    /// Copies the file at `path`, unless that has been done. One that cannot be read is left out,
    /// for the compiler to report. Gives the needs of a `source`.
    pub fn copy(&mut self, path: &Path, source: Option<&SourceFile>) -> Option<Needs> {
        let key = self.key_of(path)?;
        if self.given.contains(&key.to_string_lossy().to_lowercase()) {
            return None;
        }
        let stamp = system::settled_stamp(&fs::metadata(path).ok().filter(fs::Metadata::is_file)?);
        let is_current = |old: &&Entry| {
            stamp.is_some() && old.stamp == stamp && self.mirror.place(&key).exists()
        };
        if let Some(old) = self.old.files.get(&key).filter(is_current) {
            self.new.files.insert(key, old.clone());
            return old.needs.clone();
        }
        let content = fs::read(path).ok()?;
        (source.is_some() || !secrets::is_secret(path, &content)).then_some(())?;
        self.add(key, stamp, &content, None, source)
    }

    /// `None` if the file is there already, or cannot be listed.
    fn key_of(&mut self, path: &Path) -> Option<PathBuf> {
        // A path such as `a/../b` needs the folder that it passes.
        let turns = path.ancestors().filter(|start| start.ends_with(Component::ParentDir));
        let passed = turns.filter_map(Path::parent).filter(|folder| folder.is_dir());
        self.folders.extend(passed.map(Path::to_owned));
        let key = without_parents(path);
        (key.to_str().is_some() && !self.new.files.contains_key(&key)).then_some(key)
    }

    fn add(
        &mut self,
        key: PathBuf,
        stamp: Option<String>,
        content: &[u8],
        edited_text: Option<&str>,
        source: Option<&SourceFile>,
    ) -> Option<Needs> {
        let (original, edited) = (digest::of(content), edited_text.map(digest::of));
        let same = self.old.files.get(&key).filter(|old| old.original == original);
        // A copy that the build has rewritten, such as the lock file, stays as the build wants it.
        let is_done = |old: &&Entry| match self.mirror.place(&key) {
            place if old.edited == edited => place.exists(),
            place => fs::read(place).is_ok_and(|copy| digest::of(copy) != old.written),
        };
        let entry = if let Some(old) = same.filter(is_done) {
            Entry { stamp, ..old.clone() }
        } else {
            let content = edited_text.map_or(content, str::as_bytes);
            let prepared = source.zip(str::from_utf8(content).ok());
            let (text, needs) =
                prepared.map(|(file, text)| file.prepare(text, self.mirror)).unzip();
            let content = text.map_or_else(|| content.to_vec(), String::into_bytes);
            let (written, time) = (digest::of(&content), same.map_or(UNIX_EPOCH, |old| old.time));
            self.writes.push((key.clone(), content, same.is_some()));
            Entry { stamp, original, edited, written, time, needs }
        };
        self.new.files.entry(key).or_insert(entry).needs.clone()
    }

    pub fn finish(mut self) -> io::Result<()> {
        let (mirror, index) = (self.mirror, index_path(self.mirror));
        let gone: Vec<_> =
            self.old.files.keys().filter(|path| !self.new.files.contains_key(*path)).collect();
        if !gone.is_empty() || !self.writes.is_empty() {
            unless_missing(fs::remove_file(&index))?;
        } else if self.old == self.new && self.folders.is_empty() {
            return Ok(());
        }
        gone.into_iter().try_for_each(|path| remove(mirror, path))?;
        self.folders.iter().try_for_each(|folder| fs::create_dir_all(mirror.place(folder)))?;
        for (path, content, keeps_time) in self.writes {
            let Some(entry) = self.new.files.get_mut(&path) else { continue };
            let place = mirror.place(&path);
            fs::create_dir_all(place.with_file_name(""))?;
            let mut file = File::create(&place)?;
            file.write_all(&content)?;
            if keeps_time {
                file.set_modified(entry.time)?;
            }
            drop(file);
            entry.time = time_of(&place).unwrap_or(entry.time);
        }
        if self.old == self.new && index.exists() {
            return Ok(());
        }
        files::remember(&index, &self.new)
    }
}

/// Removes the copy of `path`, and the folders around it that have no original either.
fn remove(mirror: &Mirror, path: &Path) -> io::Result<()> {
    let folders = path.ancestors().skip(1).take_while(|folder| !folder.is_dir());
    unless_missing(match folders.last() {
        Some(outermost) => fs::remove_dir_all(mirror.place(outermost)),
        None => fs::remove_file(mirror.place(path)),
    })
}

/// Removes the copies whose originals are gone, from a mirror that is not in use.
pub fn prune(mirror: &Mirror) -> io::Result<()> {
    let index: Index = files::recall(&index_path(mirror)).unwrap_or_default();
    let mut gone =
        index.files.keys().filter(|path| !path.exists() && !path.ends_with("Cargo.lock"));
    gone.try_for_each(|path| remove(mirror, path))
}

/// The files that a program has made or changed in the mirror. Those that a build makes stay out.
pub fn strays(mirror: &Mirror) -> Vec<PathBuf> {
    let index: Index = files::recall(&index_path(mirror)).unwrap_or_default();
    let is_stray = |place: &PathBuf| {
        let entry = mirror.original(place).and_then(|original| index.files.get(&original));
        entry.is_none_or(|entry| Some(entry.time) != time_of(place))
            && !walk::is_rust(place)
            && !place.ends_with("Cargo.lock")
    };
    let target = mirror.place(&mirror.workspace).join("target");
    let entries =
        WalkDir::new(mirror.tree()).into_iter().filter_entry(|entry| entry.path() != target);
    let files = entries.flatten().filter(|entry| entry.file_type().is_file());
    files.map(walkdir::DirEntry::into_path).filter(is_stray).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::folder_with;
    use std::time::Duration;

    fn update(mirror: &Mirror, fill: impl FnOnce(&mut Update)) {
        let mut update = Update::new(mirror).unwrap();
        fill(&mut update);
        update.finish().unwrap();
    }

    #[test]
    fn a_copy_s_time_changes_with_the_player_s_bytes_alone() {
        let folder = folder_with(&[("a", "one")]);
        let (mirror, file) = (Mirror::of(folder.path(), folder.path()), folder.path().join("a"));
        let state = |edited: Option<&str>| {
            // Longer than a tick of the clock that files are stamped by.
            std::thread::sleep(Duration::from_millis(20));
            update(&mirror, |update| {
                _ = update.give(&file, &fs::read(&file).unwrap(), edited, None)
            });
            (fs::read_to_string(mirror.place(&file)).unwrap(), time_of(&mirror.place(&file)))
        };
        let (_, first) = state(None);
        assert_eq!(state(Some("edited")), ("edited".into(), first));
        assert_eq!(state(None), ("one".into(), first));
        fs::write(&file, "two").unwrap();
        File::options().write(true).open(&file).unwrap().set_modified(UNIX_EPOCH).unwrap();
        let (text, second) = state(None);
        assert!(text == "two" && second > first);

        fs::write(mirror.place(&file), "half written").unwrap();
        fs::remove_file(index_path(&mirror)).unwrap();
        let (text, third) = state(None);
        assert!(text == "two" && third > second, "after a kill, all is copied again");
    }

    #[test]
    fn no_copy_outlives_its_original() {
        let folder = folder_with(&[("p/day1/a", ""), ("p/b", ""), ("p/c", "")]);
        let path = |name: &str| folder.path().join("p").join(name);
        let mirror = Mirror::of(folder.path(), &path(""));
        let copy_all = || {
            update(&mirror, |update| {
                ["day1/a", "b", "c"].iter().for_each(|name| _ = update.copy(&path(name), None));
            });
        };
        let copies = || ["day1", "b", "c"].map(|name| mirror.place(&path(name)).exists());
        copy_all();
        assert_eq!(copies(), [true; 3]);
        fs::remove_dir_all(path("day1")).unwrap();
        copy_all();
        assert_eq!(copies(), [false, true, true]);
        fs::remove_file(path("b")).unwrap();
        prune(&mirror).unwrap();
        assert_eq!(copies(), [false, false, true]);

        fs::write(mirror.place(&path("output")), "").unwrap();
        assert_eq!(strays(&mirror), [mirror.place(&path("output"))]);
    }
}
