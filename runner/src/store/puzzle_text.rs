//! The puzzle as Markdown. The player may add notes to it, so it only ever grows.

use super::backup;
use super::private::Private;
use super::root::Root;
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::puzzle::{Day, Part};
use crate::text;
use std::path::{Path, PathBuf};

pub struct PuzzleText {
    pub markdown: String,
}

impl PuzzleText {
    /// How many of the puzzle's parts it has.
    pub fn parts(&self) -> usize {
        1 + usize::from(self.part(Part::Two).is_some())
    }

    /// The text of one part, with the player's notes on it.
    pub fn part(&self, part: Part) -> Option<&str> {
        let is_heading = |line: &&str| line.starts_with("## ") && line.contains("- Part Two -");
        let before = self.markdown.split_inclusive('\n').take_while(|line| !is_heading(line));
        let (first, second) = self.markdown.split_at(before.map(str::len).sum());
        if part == Part::One { Some(first) } else { Some(second).filter(|text| !text.is_empty()) }
    }
}

/// The saved texts of one year.
#[derive(Clone)]
pub struct PuzzleTexts {
    root: Root,
    folder: PathBuf,
}

impl PuzzleTexts {
    pub(super) fn new(root: &Root, folder: &Path) -> Self {
        Self { root: root.clone(), folder: folder.to_owned() }
    }

    pub fn path(&self, day: Day) -> PathBuf {
        self.folder.join(format!("day{day}.md"))
    }

    pub fn read(&self, day: Day) -> Result<Option<PuzzleText>> {
        let path = self.path(day);
        self.root.require_reachable(&path)?;
        let bytes = files::read_if_present(&path).on_file(Exit::Input, "read", &path)?;
        let markdown = bytes.map(text::repair_lossily).filter(|text| !text.trim().is_empty());
        Ok(markdown.map(|markdown| PuzzleText { markdown }))
    }

    /// Adds the `parts` that the file lacks. Returns whether it wrote.
    pub fn extend(&self, day: Day, parts: &[String]) -> Result<bool> {
        let path = self.path(day);
        let _lock = files::lock_for(&path).on_file(Exit::Input, "lock", &path)?;
        let present = self.read(day)?.map_or(0, |old| old.parts());
        if present >= parts.len() {
            return Ok(false);
        }
        let mut content = Vec::new();
        if present > 0 {
            content = std::fs::read(&path).on_file(Exit::Input, "read", &path)?;
            // What is added is UTF-8, so the rest must be too.
            content = text::repair(content).map_or_else(|bad| bad.bytes, |good| good.text.into());
            content.extend(if content.ends_with(b"\n") { &b"\n"[..] } else { b"\n\n" });
        }
        content.extend(joined(&parts[present..]).bytes());
        Private::Puzzle.write(&path, content).map(|()| true)
    }

    /// Returns the copy of the old file, if that was different.
    pub fn replace(&self, day: Day, parts: &[String]) -> Result<Option<PathBuf>> {
        let path = self.path(day);
        let _lock = files::lock_for(&path).on_file(Exit::Input, "lock", &path)?;
        let text = joined(parts);
        let copy = backup::before_writing(&path, &text)?;
        Private::Puzzle.write(&path, text).map(|()| copy)
    }
}

fn joined(parts: &[String]) -> String {
    parts.join("\n\n") + "\n"
}
