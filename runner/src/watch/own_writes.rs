//! Tells the writes of a pass from the player's saves.
//!
//! No system says who wrote a file. But a pass that changes one does so each time, so that every
//! pass starts the next, and the player's saves do not keep that up.

use super::sources::Sources;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct OwnWrites {
    /// How many passes each file has started since the last rest, by a change during the pass
    /// before. Files that no build reads are counted as one, since each pass may invent a name.
    restarts: BTreeMap<Option<PathBuf>, usize>,
    /// Such a change is about to start a pass.
    is_restarting: bool,
    known: BTreeSet<PathBuf>,
    /// Those of them that the latest pass has changed.
    in_pass: BTreeSet<PathBuf>,
}

impl OwnWrites {
    pub fn begin_pass(&mut self) {
        if !std::mem::take(&mut self.is_restarting) {
            self.restarts.clear();
            // A file that a whole pass has left alone was the player's after all.
            self.known.retain(|path| self.in_pass.contains(path));
        }
        self.in_pass.clear();
    }

    pub fn is_known(&self, path: &Path) -> bool {
        self.known.contains(path)
    }

    /// Whether a change to `path` during a pass is that pass's own.
    pub fn claims(&mut self, path: &Path, sources: &Sources) -> bool {
        let restarts = self.restarts.get(&counter(path, sources)).copied().unwrap_or(0);
        let is_own = self.is_known(path) || most_restarts(path, sources) == Some(restarts);
        if is_own {
            self.known.insert(path.to_owned());
            self.in_pass.insert(path.to_owned());
        }
        is_own
    }

    /// How many files the latest pass has changed.
    pub fn count(&self) -> usize {
        self.in_pass.len()
    }

    pub fn restart_for(&mut self, saved: &[PathBuf], came_in_pass: bool, sources: &Sources) {
        self.is_restarting = came_in_pass;
        self.known.retain(|path| !saved.contains(path));
        for counter in BTreeSet::from_iter(saved.iter().map(|path| counter(path, sources))) {
            *self.restarts.entry(counter).or_default() += 1;
        }
    }
}

fn counter(path: &Path, sources: &Sources) -> Option<PathBuf> {
    let is_read = sources.modules.contains_key(path) || sources.read.contains(path);
    is_read.then(|| path.to_owned())
}

/// The likelier it is that the player writes a file, the longer they are believed.
fn most_restarts(path: &Path, sources: &Sources) -> Option<usize> {
    let is_of_a_day = sources.modules.get(path).is_some_and(Option::is_some);
    match (is_of_a_day, sources.has_build_script) {
        (true, false) => None,
        (true, true) => Some(12),
        (false, true) if counter(path, sources).is_some() => Some(3),
        _ if counter(path, sources).is_some() || sources.is_stored(path) => Some(6),
        _ => Some(2),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sources() -> Sources {
        let modules = [("day1.rs".into(), Some(crate::testing::day(1))), ("util.rs".into(), None)];
        Sources { modules: modules.into(), ..Sources::default() }
    }

    /// How many passes it takes to rest, if each writes the file that `written` names for it.
    fn passes(own: &mut OwnWrites, written: fn(usize) -> String) -> Option<usize> {
        (1..100).find(|&pass| {
            own.begin_pass();
            let path = PathBuf::from(written(pass));
            let is_own = own.claims(&path, &sources());
            if !is_own {
                own.restart_for(&[path], true, &sources());
            }
            is_own
        })
    }

    #[test]
    fn passes_that_start_each_other_come_to_rest() {
        let (own, log) = (&mut OwnWrites::default(), |_| "log".to_owned());
        assert_eq!(passes(own, log), Some(3));
        own.restart_for(&["day1.rs".into()], false, &sources());
        assert_eq!(passes(own, log), Some(1), "it is known by now");
        own.restart_for(&["log".into()], false, &sources());
        assert_eq!(passes(own, log), Some(3), "a save between passes is the player's");
        assert_eq!(passes(own, |pass| format!("log{pass}")), Some(3));
        assert_eq!(passes(own, |_| "day1.rs".to_owned()), None);
        assert_eq!(passes(own, |_| "util.rs".to_owned()), Some(7), "each file is counted alone");
    }
}
