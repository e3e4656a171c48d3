//! A solver may read any file, and nothing says which. So before an answer is sent, the watch looks
//! whether any file in the project has changed since the run began.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// Each file's stamp.
pub type Listing = BTreeMap<PathBuf, Option<String>>;

#[derive(Default)]
pub struct DataFiles {
    listing: Listing,
    /// The files that changed during this run, and during the one before.
    during_run: BTreeSet<PathBuf>,
    during_last_run: BTreeSet<PathBuf>,
    edited: Option<PathBuf>,
}

impl DataFiles {
    pub fn begin_run(&mut self, listing: Listing) {
        let during_last_run = std::mem::take(&mut self.during_run);
        *self = Self { listing, during_last_run, ..Self::default() };
    }

    /// A file that the player may have edited since the run began. A run's own output is a file
    /// that it creates, or one that changes during two runs in a row.
    pub fn edited(&mut self, now: Listing, was_running: bool) -> Option<&PathBuf> {
        let old = std::mem::replace(&mut self.listing, now);
        let paths = old.keys().chain(self.listing.keys());
        for path in paths.filter(|path| old.get(*path) != self.listing.get(*path)) {
            let is_output = was_running
                && (!self.during_run.insert(path.clone())
                    || !old.contains_key(path)
                    || self.during_last_run.contains(path));
            if !is_output {
                self.edited = Some(path.clone());
            }
        }
        self.edited.as_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each word is a file's one-letter name and its stamp.
    fn listing(words: &str) -> Listing {
        words.split_whitespace().map(|word| (word[..1].into(), Some(word.to_owned()))).collect()
    }

    #[test]
    fn edits_are_told_from_what_runs_write() {
        let mut files = DataFiles::default();
        for (at_start, at_end, later, expected) in [
            ("a1", "a1", "a1", None),
            ("a1", "a1", "a2", Some("a")),
            ("a2", "a2", "", Some("a")),
            ("a2", "a2", "a2 b1", Some("b")),
            // The run creates a log, and the next one adds to it.
            ("a2", "a2 l1", "a2 l1", None),
            ("a2 l1", "a2 l2", "a2 l2", None),
            ("a2 l2", "a3 l3", "a3 l3", Some("a")),
            ("a3 l3", "a3 l4", "a3 l5", Some("l")),
        ] {
            files.begin_run(listing(at_start));
            files.edited(listing(at_end), true);
            let edited = files.edited(listing(later), false).cloned();
            assert_eq!(edited, expected.map(PathBuf::from), "{at_start}, {at_end}, {later}");
        }
    }
}
