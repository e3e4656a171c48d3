//! Decides what a mirror holds: manifests, Rust files, and what those name.
//!
//! Other files are copied only where something reads files that no source names: a build script, a
//! local procedural macro, an `include_str!` with a computed path, or a program that runs there.

use super::packages::{Manifest, Packages};
use super::place::Mirror;
use super::source::{Habits, Needs, SourceFile};
use super::update::Update;
use super::walk;
use crate::os::path::without_parents;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::iter::repeat;
use std::path::{Path, PathBuf};

/// A larger file is not copied on the chance that a macro reads it.
const LARGEST_GUESS: u64 = 8 << 20;

/// Of the data files that nothing names.
const MOST_DATA_FILES: usize = 4000;

/// A module of the crate that is built, as it was when the outline was read.
#[derive(Clone)]
pub struct SourceText {
    pub original: String,
    pub edited: Option<String>,
}

pub struct Contents<'a> {
    pub packages: &'a Packages,
    /// The folder of the package that is built, its edited manifest, and its crate's modules.
    pub package: &'a Path,
    pub manifest: &'a str,
    pub sources: &'a BTreeMap<PathBuf, SourceText>,
    pub lock_file: Option<&'a str>,
    /// Files that have this content instead of their own, or are absent.
    pub substitutes: Vec<(&'a Path, Option<&'a [u8]>)>,
    /// A program is going to look for data below these.
    pub run_folders: &'a [PathBuf],
}

/// What the copied sources have shown.
#[derive(Default)]
pub struct Findings {
    pub habits: BTreeMap<PathBuf, Habits>,
    pub has_main_macro: bool,
}

struct Filling<'a> {
    update: Update<'a>,
    /// Files whose needs are still to be met, each with its package.
    pending: Vec<(PathBuf, &'a Path, Needs)>,
    walked: BTreeSet<PathBuf>,
    reads_unnamed: bool,
    findings: Findings,
}

impl Contents<'_> {
    pub fn copy_to(&self, mirror: &Mirror) -> io::Result<Findings> {
        let mut filling = Filling {
            update: Update::new(mirror)?,
            pending: Vec::new(),
            walked: BTreeSet::new(),
            reads_unnamed: !self.run_folders.is_empty(),
            findings: Findings::default(),
        };
        self.give(&mut filling, mirror);
        let mut manifests: Vec<_> = self.packages.manifests.iter().collect();
        // A file belongs to the innermost package around it.
        manifests.sort_by_key(|manifest| std::cmp::Reverse(&manifest.folder));
        manifests.iter().for_each(|manifest| filling.package(manifest));
        filling.meet_needs();
        if filling.reads_unnamed {
            let packages = manifests.iter().map(|manifest| &manifest.folder);
            filling.data(self.run_folders.iter().chain(packages), !self.run_folders.is_empty());
        }
        filling.update.finish().map(|()| filling.findings)
    }

    /// What does not come from the disk.
    fn give<'a>(&'a self, filling: &mut Filling<'a>, mirror: &Mirror) {
        let update = &mut filling.update;
        for &(path, content) in &self.substitutes {
            match content {
                Some(content) => drop(update.give(path, content, None, None)),
                None => update.withhold(path),
            }
        }
        let lock_path = mirror.workspace.join("Cargo.lock");
        match self.lock_file {
            Some(text) => drop(update.give(&lock_path, text.as_bytes(), None, None)),
            None => update.withhold(&lock_path),
        }
        for manifest in &self.packages.manifests {
            let edited = match manifest.folder == self.package {
                true => self.manifest.to_owned(),
                false => self.packages.mirrored(manifest, mirror).to_string(),
            };
            let edited = Some(edited.as_str()).filter(|_| !manifest.table.is_empty());
            update.give(
                &manifest.folder.join("Cargo.toml"),
                manifest.text.as_bytes(),
                edited,
                None,
            );
        }
        for (path, SourceText { original, edited }) in self.sources {
            let file = SourceFile { path, package: self.package, is_build_script: false };
            let needs = update.give(path, original.as_bytes(), edited.as_deref(), Some(&file));
            filling.pending.extend(needs.map(|needs| (path.clone(), self.package, needs)));
        }
    }
}

impl<'a> Filling<'a> {
    fn package(&mut self, manifest: &'a Manifest) {
        let package = manifest.folder.as_path();
        if let Some(path) = manifest.build_script() {
            let file = SourceFile { path: &path, package, is_build_script: true };
            let needs = self.update.copy(&path, Some(&file));
            self.pending.extend(needs.map(|needs| (path, package, needs)));
            self.reads_unnamed = true;
        }
        self.reads_unnamed |= manifest.is_proc_macro();
        manifest.source_folders().iter().for_each(|folder| self.sources_below(folder, package));
    }

    fn sources_below(&mut self, folder: &Path, package: &'a Path) {
        let plain = without_parents(folder);
        if !plain.ancestors().any(|outer| self.walked.contains(outer)) {
            self.walked.insert(plain);
            let sources = walk::files(folder).filter(|file| walk::is_rust(file));
            sources.for_each(|path| self.file(path, package));
        }
    }

    fn file(&mut self, path: PathBuf, package: &'a Path) {
        let source = SourceFile { path: &path, package, is_build_script: false };
        let needs = self.update.copy(&path, Some(&source).filter(|_| walk::is_rust(&path)));
        self.pending.extend(needs.map(|needs| (path, package, needs)));
    }

    fn meet_needs(&mut self) {
        while let Some((path, package, needs)) = self.pending.pop() {
            self.reads_unnamed |= needs.includes_unnamed;
            self.findings.has_main_macro |= needs.has_main_macro;
            self.findings.habits.insert(without_parents(&path), needs.habits);
            needs.included.into_iter().for_each(|file| self.file(file, package));

            let bases = [path.parent().unwrap_or(package), package];
            let places = |names: Vec<String>| {
                let is_relative = |name: &String| {
                    Path::new(name).file_name().is_some() && !Path::new(name).has_root()
                };
                let names = names.into_iter().filter(is_relative);
                names.flat_map(move |name| bases.map(|base| base.join(&name)))
            };
            let is_small = |file: &PathBuf| {
                file.metadata().is_ok_and(|found| found.is_file() && found.len() <= LARGEST_GUESS)
            };
            for file in places(needs.named).filter(is_small) {
                // A module's own modules lie beside it.
                if let Some(folder) = file.parent().filter(|_| walk::is_rust(&file)) {
                    self.sources_below(folder, package);
                }
                self.file(file, package);
            }
            // Given a file, this gives that file, whatever its size.
            let named =
                places(needs.folders).filter(|folder| !folder.join("CACHEDIR.TAG").exists());
            for file in named.flat_map(|folder| Vec::from_iter(walk::files(&folder))) {
                self.file(file, package);
            }
        }
    }

    /// A program may write into any folder that exists, so `with_folders` makes the empty ones too.
    fn data<'b>(&mut self, roots: impl Iterator<Item = &'b PathBuf>, with_folders: bool) {
        let mut folders = Vec::new();
        for root in BTreeSet::from_iter(roots) {
            folders
                .extend(walk::data(root).into_iter().map(|(folder, files)| (folder, files, root)));
        }
        folders.sort_by_key(|(folder, ..)| folder.components().count());
        let files = folders.iter().flat_map(|(_, files, root)| files.iter().zip(repeat(root)));
        // Another package's manifest would be found by cargo, without its sources.
        let files = files.filter(|(path, _)| !path.ends_with("Cargo.toml"));
        for (path, package) in files.take(MOST_DATA_FILES) {
            let source = SourceFile { path, package, is_build_script: false };
            self.update.copy(path, Some(&source).filter(|_| walk::is_rust(path)));
        }
        let made = folders.into_iter().map(|(folder, ..)| folder).filter(|_| with_folders);
        self.update.folders.extend(made.take(MOST_DATA_FILES));
    }
}
