//! A copy of the files that one compilation needs, which lasts as long as that compilation.
//!
//! It is rustc's working directory, where the published macros write. In a narrow build it is also
//! what rustc compiles, with the days left out replaced by files that switch themselves off.
//!
//! It starts empty, is only added to, and holds no link. The user's files are only read.

use crate::build::narrow::Selection;
use crate::os::{path, walk};
use crate::source::{Facts, Module, Outline};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

/// This removes the module, as if its `mod` line were not there.
const SWITCHED_OFF: &str = "#![cfg(any())]\n";

/// Larger files are not copied on the chance that a macro reads them.
const LARGEST_GUESS: u64 = 8 << 20;

/// What goes into an overlay.
#[derive(Default, Serialize, Deserialize)]
pub struct Contents {
    /// The modules that are compiled, each with the text that the proof was about. Empty unless
    /// the build is narrow.
    kept: BTreeMap<PathBuf, String>,
    /// The digest of each file whose copy has more than it does.
    pub extended: BTreeMap<PathBuf, String>,
    /// The files that are switched off.
    pub left_out: BTreeSet<PathBuf>,
    /// Paths that the source mentions. Those that exist are copied, for macros to read.
    mentioned: BTreeSet<PathBuf>,
}

impl Contents {
    /// For a full build, whose macros read from the package's folder by a relative path.
    pub fn whole(outline: &Outline, package_root: &Path) -> Self {
        let paths = outline.modules.iter().flat_map(|module| &module.facts.paths);
        Self {
            mentioned: paths.filter_map(|it| mention(package_root, it)).collect(),
            ..Self::default()
        }
    }

    pub fn narrow(selection: &Selection, package_root: &Path) -> Self {
        let left_out = selection.switched_off().map(|module| module.path.clone()).collect();
        Self { left_out, ..Self::copied(selection.modules(true), package_root) }
    }

    /// For a build that compiles copies of these `modules`.
    pub fn copied<'a>(modules: impl Iterator<Item = &'a Module>, package_root: &Path) -> Self {
        let modules: Vec<_> = modules.collect();
        let mentions = |module: &Module| {
            let folders = [module.path.with_file_name(""), package_root.to_owned()];
            let from = |path| folders.iter().filter_map(move |folder| mention(folder, path));
            module.facts.paths.iter().flat_map(|path| from(path)).collect::<Vec<_>>()
        };
        // A file that is no text must reach the compiler as it is.
        let (blank, written): (Vec<&Module>, _) = modules.iter().partition(|it| it.text.is_empty());
        let blank = blank.into_iter().map(|module| module.path.clone());
        Self {
            kept: written.iter().map(|module| (module.path.clone(), module.text.clone())).collect(),
            extended: (modules.iter().filter(|it| it.added > 0))
                .map(|it| (it.path.clone(), crate::digest::of(it.own_text())))
                .collect(),
            left_out: BTreeSet::new(),
            mentioned: modules.iter().copied().flat_map(mentions).chain(blank).collect(),
        }
    }

    /// Whether rustc compiles the copy, and not the user's own files.
    pub fn is_compiled(&self) -> bool {
        !self.left_out.is_empty() || !self.extended.is_empty()
    }

    /// Whether rustc, by reading `original` at `place`, may have seen what the full build would not.
    /// That takes a way to a file which the outline did not show.
    pub fn may_mislead(&self, original: &Path, place: &Path) -> bool {
        if self.kept.contains_key(original) || self.left_out.contains(original) {
            return false;
        }
        let content = fs::read(place).unwrap_or_default();
        let text = String::from_utf8_lossy(&content);
        let names_files =
            ["include_str", "include_bytes", "#[path"].iter().any(|it| text.contains(it));
        let facts = names_files.then(|| Facts::of(&text));
        facts.is_some_and(|facts| self.left_out.iter().any(|file| facts.may_read(file)))
            || fs::read(original).is_ok_and(|real| real != content)
    }
}

/// Hidden files are never copied, as the token is in one.
fn mention(folder: &Path, written: &str) -> Option<PathBuf> {
    let parts = || Path::new(written).components();
    let is_plain = parts().all(|part| match part {
        Component::Normal(name) => !name.as_encoded_bytes().starts_with(b"."),
        Component::CurDir | Component::ParentDir => true,
        Component::Prefix(_) | Component::RootDir => false,
    });
    (is_plain && matches!(parts().next_back(), Some(Component::Normal(_))))
        .then(|| folder.join(written))
}

/// rustc cannot remap to a path with `=` in it, so from there on the overlay has the real names.
fn plain_start(folder: &Path) -> &Path {
    folder.ancestors().find(|it| !it.to_string_lossy().contains('=')).unwrap_or(folder)
}

/// Removed when it is dropped.
pub struct Overlay {
    root: PathBuf,
    /// The real folder that it stands in for.
    pub top: PathBuf,
    /// Its stand-in, which is as deep below `root` as `top` is on its disk. So every path that
    /// climbs out of `top` has a place.
    pub copy: PathBuf,
}

impl Overlay {
    /// `root` is ours, and always the same, since rustc's incremental cache is tied to it.
    pub fn new(root: &Path, top: &Path) -> io::Result<Self> {
        // This follows no link, not even at `root`.
        match fs::remove_dir_all(root) {
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => fs::create_dir_all(root)?,
        }
        let plain = plain_start(top);
        let names = plain.components().filter(|part| matches!(part, Component::Normal(_)));
        let mut copy = root.to_owned();
        copy.extend(names.map(|_| "_"));
        copy.extend(top.components().skip(plain.components().count()));
        fs::create_dir_all(&copy)?;
        Ok(Self { root: root.to_owned(), top: top.to_owned(), copy })
    }

    /// A folder around the copy, and the real one that rustc can be told to name for it.
    pub fn remapping(&self) -> (&Path, &Path) {
        let mut pairs = self.copy.ancestors().zip(self.top.ancestors());
        pairs.find(|it| it.1 == plain_start(&self.top)).unwrap_or((&self.copy, &self.top))
    }

    /// The stand-in for `real`, spelled as `real` is.
    pub fn place_of(&self, real: &Path) -> Option<PathBuf> {
        Some(self.copy.join(real.strip_prefix(&self.top).ok()?))
    }

    /// The file that `place` stands in for, if it is in the overlay.
    pub fn original_of(&self, place: &Path) -> Option<PathBuf> {
        Some(self.top.join(place.strip_prefix(&self.copy).ok()?))
    }

    /// `sources` is the folder of the crate's root.
    pub fn fill(&self, contents: &Contents, sources: &Path) -> io::Result<()> {
        let kept = contents.kept.iter().map(|(path, text)| (path, text.as_str()));
        for (path, text) in kept.chain(contents.left_out.iter().map(|path| (path, SWITCHED_OFF))) {
            // Through a link, or on a disk that ignores case, two files can want one place.
            if let Some(taken) = self.add(path, text.as_bytes())?
                && fs::read(&taken)? != text.as_bytes()
            {
                return Err(io::Error::other("two modules have one path"));
            }
        }
        if contents.is_compiled() {
            // Macros can declare modules that the outline does not show.
            let is_rust = |path: &PathBuf| path.extension().is_some_and(|it| it == "rs");
            let is_placed = |path: &PathBuf| {
                contents.left_out.contains(path) || contents.kept.contains_key(path)
            };
            let others =
                walk::files(sources).into_iter().filter(|it| is_rust(it) && !is_placed(it));
            self.copy_files(others)?;
        }
        contents.mentioned.iter().try_for_each(|path| self.copy_files(walk::files(path)))
    }

    /// A file that cannot be copied is missing, which the compiler reports.
    pub fn copy_files(&self, files: impl IntoIterator<Item = PathBuf>) -> io::Result<()> {
        for file in files {
            let is_hidden = |it: PathBuf| {
                it.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."))
            };
            if file.metadata().is_ok_and(|it| it.len() <= LARGEST_GUESS)
                && !(file.is_symlink() && path::real(&file).is_ok_and(is_hidden))
                && let Ok(content) = fs::read(&file)
            {
                self.add(&file, &content)?;
            }
        }
        Ok(())
    }

    /// Gives the place if it is taken already, and then leaves it as it is.
    fn add(&self, real: &Path, content: &[u8]) -> io::Result<Option<PathBuf>> {
        let Some(place) = self.make_way_to(real)? else { return Ok(None) };
        match fs::File::create_new(&place) {
            Ok(mut file) => file.write_all(content).map(|()| None),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(Some(place)),
            Err(error) => Err(error),
        }
    }

    /// Makes each folder that the path to the stand-in passes. `None` if it leaves the overlay.
    fn make_way_to(&self, real: &Path) -> io::Result<Option<PathBuf>> {
        let Ok(below) = real.strip_prefix(&self.top) else { return Ok(None) };
        let mut place = self.copy.clone();
        for part in below.components() {
            match part {
                Component::Normal(name) => {
                    if !place.is_dir() {
                        fs::create_dir(&place)?;
                    }
                    place.push(name);
                }
                Component::ParentDir if place != self.root => {
                    fs::create_dir_all(&place)?;
                    place.pop();
                }
                Component::CurDir => {}
                _ => return Ok(None),
            }
        }
        Ok(Some(place))
    }
}

impl Drop for Overlay {
    fn drop(&mut self) {
        // What stays is removed before the next compilation.
        let _ = fs::remove_dir_all(&self.root);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::folder_with;

    #[test]
    fn it_has_what_is_kept_or_mentioned_and_no_more() {
        let files = ["p/src/day2.rs", "p/src/other.rs", "p/.env", "p/in/a", "p/in/.b", "p/c", "d"];
        let folder = folder_with(&files.map(|name| (name, name)));
        let (package, root) = (folder.path().join("p"), folder.path().join("p/target/overlay"));
        let sources = package.join("src");
        let written = ["../in/", "../../d", "../.env", "../", "/etc/hosts", "absent"];
        let contents = Contents {
            kept: [(sources.join("lib.rs"), "as it was read".into())].into(),
            left_out: [sources.join("day2.rs")].into(),
            extended: BTreeMap::new(),
            mentioned: written.iter().filter_map(|path| mention(&sources, path)).collect(),
        };
        let overlay = Overlay::new(&root, &package).unwrap();
        overlay.fill(&contents, &sources).unwrap();
        let read = |path| fs::read_to_string(overlay.copy.join(path)).unwrap_or_default();
        assert_eq!(
            ["src/lib.rs", "src/day2.rs", "src/other.rs", "in/a", "../d"].map(read),
            ["as it was read", SWITCHED_OFF, "p/src/other.rs", "p/in/a", "d"]
        );
        assert_eq!([".env", "in/.b", "c"].map(read), [""; 3]);
        drop(overlay);
        assert!(!root.exists());
        assert_eq!(files.map(|name| fs::read_to_string(folder.path().join(name)).unwrap()), files);
    }

    #[test]
    fn a_way_to_a_file_that_is_switched_off_is_noticed() {
        let quoting = "const A: &str = include_str!(\"day2.rs\");";
        let files = [("p/day2.rs", "two"), ("p/a.rs", quoting), ("p/sub/b.rs", "// day2.rs")];
        let folder = folder_with(&files);
        let package = folder.path().join("p");
        let contents =
            Contents { left_out: [package.join("day2.rs")].into(), ..Contents::default() };
        let overlay = Overlay::new(&folder.path().join("overlay"), &package).unwrap();
        overlay.fill(&contents, &package).unwrap();
        let misleads = |name| contents.may_mislead(&package.join(name), &overlay.copy.join(name));
        let read = ["day2.rs", "sub/b.rs", "a.rs", "sub/../day2.rs"];
        assert_eq!(read.map(misleads), [false, false, true, true]);
    }

    #[test]
    fn no_path_leads_out_of_it() {
        let folder = folder_with(&[("p/a", "")]);
        let package = folder.path().join("p");
        let overlay = Overlay::new(&package.join("target/overlay"), &package).unwrap();
        let depth = overlay.copy.strip_prefix(&overlay.root).unwrap().iter().count();
        let climbing = |steps| package.join("../".repeat(steps)).join("a");
        assert_eq!(overlay.make_way_to(&climbing(depth)).unwrap(), Some(overlay.root.join("a")));
        assert_eq!(overlay.make_way_to(&climbing(depth + 1)).unwrap(), None);
        assert_eq!(overlay.make_way_to(&folder.path().join("b")).unwrap(), None);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_that_is_left_in_its_place_is_not_followed() {
        let folder = folder_with(&[("p/notes", "mine"), ("target/inner/keep", "")]);
        let package = folder.path().join("p");
        for (link, root) in [("target/link", "target/link"), ("target/inner/_", "target/inner")] {
            std::os::unix::fs::symlink(&package, folder.path().join(link)).unwrap();
            drop(Overlay::new(&folder.path().join(root), &package).unwrap());
            assert_eq!(walk::files(&package), [package.join("notes")]);
        }
    }
}
