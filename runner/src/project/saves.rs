//! Notices when a file that matters to a run is saved.

use super::Project;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// An editor's save is several events, which are over once it is this quiet.
const QUIET: Duration = Duration::from_millis(40);

pub struct Saves {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// The package, and the packages that it has by path.
    packages: Vec<PathBuf>,
    /// Files elsewhere.
    files: Vec<PathBuf>,
    target: PathBuf,
    watched: BTreeSet<PathBuf>,
}

impl Saves {
    pub fn of(project: &Project, input: Option<&Path>) -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let members = project.metadata.packages.iter();
        let by_path =
            members.flat_map(|member| &member.dependencies).filter_map(|it| it.path.clone());
        let modules = project.outline.modules.iter().map(|module| module.path.clone());
        let elsewhere = modules
            .chain(input.map(Path::to_owned))
            .chain([project.workspace_root().join("Cargo.toml")]);
        let mut saves = Self {
            watcher: notify::recommended_watcher(sender)?,
            events,
            packages: by_path.map(Into::into).chain([project.root().to_owned()]).collect(),
            files: elsewhere.filter_map(|path| path.canonicalize().ok()).collect(),
            target: project.metadata.target_directory.clone().into(),
            watched: BTreeSet::new(),
        };
        saves.watch_new_folders()?;
        Ok(saves)
    }

    /// Folders are watched, not files, as editors replace a file to save it. And a package is not
    /// watched whole, as its target directory is huge and busy.
    fn watch_new_folders(&mut self) -> notify::Result<()> {
        self.watched.retain(|folder| folder.is_dir());
        let children =
            self.packages.iter().filter_map(|package| package.read_dir().ok()).flatten().flatten();
        let deep = children
            .map(|entry| entry.path())
            .filter(|path| path.is_dir() && !self.is_ignored(path));
        let shallow = self
            .packages
            .iter()
            .cloned()
            .chain(self.files.iter().filter_map(|file| Some(file.parent()?.to_owned())));
        let wanted: Vec<_> = deep
            .map(|it| (it, RecursiveMode::Recursive))
            .chain(shallow.map(|it| (it, RecursiveMode::NonRecursive)))
            .collect();
        for (folder, mode) in wanted {
            if folder.is_dir()
                && !self.watched.iter().any(|known| {
                    *known == folder
                        || (mode == RecursiveMode::NonRecursive
                            && self.is_deep(known)
                            && folder.starts_with(known))
                })
            {
                self.watcher.watch(&folder, mode)?;
                self.watched.insert(folder);
            }
        }
        Ok(())
    }

    fn is_deep(&self, folder: &Path) -> bool {
        self.packages.iter().any(|package| folder.parent() == Some(package))
    }

    /// Build output, and what editors and version control keep for themselves.
    fn is_ignored(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_private = name.starts_with(['.', '#']) && ![".cargo", ".env"].contains(&&*name);
        is_private || name.ends_with('~') || name == "target" || path.starts_with(&self.target)
    }

    /// What a solver or this tool writes must not count, or each run would start the next.
    fn matters(&self, path: &Path) -> bool {
        let is_below = |folder: &str| {
            self.packages.iter().any(|package| path.starts_with(package.join(folder)))
        };
        let is_of_interest = match path.extension().and_then(|extension| extension.to_str()) {
            Some("rs") => true,
            Some("toml") => !path.ends_with("answers.toml"),
            Some("txt") if is_below("input") => true,
            Some(extension) => is_below("src") && !["swp", "tmp", "bak"].contains(&extension),
            None => path.ends_with(".env"),
        };
        let is_ours = self.packages.iter().any(|package| path.starts_with(package));
        self.files.iter().any(|file| file == path)
            || (is_ours && is_of_interest && !self.is_ignored(path))
    }

    /// The next file that is saved, or `None` once `patience` is over.
    pub fn next(&mut self, patience: Option<Duration>) -> notify::Result<Option<PathBuf>> {
        let mut deadline = patience.map(|patience| Instant::now() + patience);
        let mut saved = None;
        loop {
            let left = deadline.map_or(Duration::MAX, |deadline| {
                deadline.saturating_duration_since(Instant::now())
            });
            let Ok(event) = self.events.recv_timeout(left) else { return Ok(saved) };
            // A folder can vanish while it is being looked at.
            let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { continue };
            self.watch_new_folders()?;
            if let Some(path) = event.paths.into_iter().rfind(|path| self.matters(path)) {
                saved = Some(path);
                deadline = Some(Instant::now() + QUIET);
            }
        }
    }
}
