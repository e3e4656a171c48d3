//! Keeps a table between two markers in the user's README.

use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::os::path::shown;
use std::ops::Range;
use std::path::Path;

/// The two lines that a table stands between.
pub struct Markers {
    start: &'static str,
    end: &'static str,
}

pub const BENCH: Markers =
    Markers { start: "<!-- aoc-bench:start -->", end: "<!-- aoc-bench:end -->" };
pub const STARS: Markers =
    Markers { start: "<!-- aoc-stars:start -->", end: "<!-- aoc-stars:end -->" };

/// The markers are not one of each, in order.
#[derive(Debug, PartialEq)]
struct BadMarkers;

impl Markers {
    /// Whether the file has any of the markers.
    pub fn are_in(&self, path: &Path) -> bool {
        std::fs::read(path).is_ok_and(|readme| self.between(&readme) != Ok(None))
    }

    /// Fails if [`Self::update`] could not tell where the table goes.
    pub fn check(&self, path: &Path) -> Result<()> {
        self.changed(path, |_| String::new()).map(drop)
    }

    /// `change` makes the new text between the markers from the old one.
    pub fn update(&self, path: &Path, change: impl Fn(&str) -> String) -> Result<()> {
        let _lock = files::lock_for(path).on_file(Exit::Input, "lock", path)?;
        files::replace(path, self.changed(path, change)?).on_file(Exit::Input, "write", path)
    }

    fn changed(&self, path: &Path, change: impl Fn(&str) -> String) -> Result<Vec<u8>> {
        let old =
            files::read_if_present(path).on_file(Exit::Input, "read", path)?.unwrap_or_default();
        self.splice(&old, change).map_err(|BadMarkers| {
            let Self { start, end } = self;
            Exit::Usage.because(
                format!("cannot tell where the table goes in {}", shown(path)),
                format!(
                    "save it as UTF-8, with the line {start} once, and later the line {end} once"
                ),
            )
        })
    }

    /// `readme` with its table changed. The markers are added at the end if it has none.
    fn splice(
        &self,
        readme: &[u8],
        change: impl Fn(&str) -> String,
    ) -> Result<Vec<u8>, BadMarkers> {
        let line_end = if memchr::memmem::find(readme, b"\r\n").is_some() { "\r\n" } else { "\n" };
        let (place, new) = match self.between(readme)? {
            Some(between) => {
                let table = change(&String::from_utf8_lossy(&readme[between.clone()]));
                (between, format!("\n{table}\n"))
            }
            None => {
                let gap = match readme.last() {
                    None => "",
                    Some(b'\n') => "\n",
                    Some(_) => "\n\n",
                };
                let (Self { start, end }, table) = (self, change(""));
                (readme.len()..readme.len(), format!("{gap}{start}\n\n{table}\n{end}\n"))
            }
        };
        Ok([&readme[..place.start], new.replace('\n', line_end).as_bytes(), &readme[place.end..]]
            .concat())
    }

    /// What lies between the markers. Only a whole line outside a code block is one.
    fn between(&self, readme: &[u8]) -> Result<Option<Range<usize>>, BadMarkers> {
        let (mut starts, mut ends) = (Vec::new(), Vec::new());
        let (mut offset, mut is_code) = (0, false);
        for line in readme.split_inclusive(|&byte| byte == b'\n') {
            match String::from_utf8_lossy(line).trim_start_matches('\u{feff}').trim() {
                // UTF-16, to which we must not add UTF-8.
                text if text.contains('\0') => return Err(BadMarkers),
                text if text.starts_with("```") || text.starts_with("~~~") => is_code = !is_code,
                text if text == self.start && !is_code => starts.push(offset + line.len()),
                text if text == self.end && !is_code => ends.push(offset),
                _ => {}
            }
            offset += line.len();
        }
        match (&starts[..], &ends[..]) {
            ([], []) if !is_code => Ok(None),
            (&[start], &[end]) if start <= end => Ok(Some(start..end)),
            _ => Err(BadMarkers),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const START: &str = BENCH.start;
    const END: &str = BENCH.end;

    fn splice(readme: &[u8], table: &str) -> Result<Vec<u8>, BadMarkers> {
        BENCH.splice(readme, |_| table.to_owned())
    }

    #[test]
    fn doubtful_markers_are_refused() {
        for lines in [&[START][..], &[END], &[END, START], &[START, END, START, END]] {
            assert_eq!(splice(lines.join("\n").as_bytes(), ""), Err(BadMarkers), "{lines:?}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn only_the_table_changes(above in "([a-z é]{0,5}\n){0,3}", below in "[a-z\n]{0,9}", line_end in "\r?\n") {
            let shown_in_code = format!("```\n{START}\n```\n");
            let readme = |table: &str| format!("{above}{shown_in_code}{START}\n\n{table}\n{END}\n{below}").replace('\n', &line_end).into_bytes();
            prop_assert_eq!(splice(&readme("old\n"), "new\n"), Ok(readme("new\n")));
            let once = splice(below.as_bytes(), "new\n").unwrap();
            prop_assert!(once.starts_with(below.as_bytes()));
            prop_assert_eq!(splice(&once, "new\n"), Ok(once));
        }
    }
}
