//! Merges one side of a file into the other. Nothing here reads or writes a file.

use super::compare::{Changed, version_of};
use crate::failure::Result;
use crate::store::answers::AnswersFile;
use crate::store::record::Clash;
use crate::store::sealed as names;
use crate::text;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Seal,
    Unseal,
}

/// What a file holds on one side.
#[derive(Clone)]
pub enum Content {
    /// Taken as a whole. `None` if there is no such file.
    Whole(Option<Vec<u8>>),
    /// Merged answer by answer.
    Answers(Box<AnswersFile>),
}

/// What a merge did to its target.
#[derive(Debug, Default, PartialEq)]
pub struct Merged {
    pub has_changed: bool,
    /// Something of the target gave way.
    pub has_replaced: bool,
    /// It gave way only because of `--force`, so a copy is due.
    pub was_forced: bool,
    /// Why the target still differs from the source.
    pub refusal: Option<String>,
    /// One for each answer that gave way.
    pub notes: Vec<String>,
}

/// `--force` replaces every file that differs, so the plain command first takes care of the others.
const BOTH_CHANGED: &str = "both sides have changed it; `cargo aoc seal && cargo aoc unseal --force` \
                            takes the sealed one, `cargo aoc unseal && cargo aoc seal --force` \
                            yours, and the other is kept in input/";

impl Content {
    /// `name` is the file's name in `sealed/`, and `shown` is for messages.
    pub fn parse(name: &str, bytes: Option<Vec<u8>>, shown: &str) -> Result<Self> {
        Ok(match names::answers_of(name) {
            Some(_) => Self::Answers(Box::new(AnswersFile::parse(bytes, shown)?)),
            None => Self::Whole(bytes),
        })
    }

    pub fn bytes(&self) -> Vec<u8> {
        match self {
            Self::Whole(bytes) => bytes.clone().unwrap_or_default(),
            Self::Answers(file) => file.text().into(),
        }
    }

    /// A digest of as much of it as the sealed file `name` is about.
    pub fn version(&self, name: &str) -> Option<String> {
        match self {
            Self::Whole(bytes) => bytes.as_deref().map(version_of),
            Self::Answers(file) => Some(file.answers.version(names::answers_of(name)?.1?)),
        }
    }

    /// Takes what is new in `source`. Where the two conflict, `source` wins if it alone has
    /// `changed`, or by `force`.
    pub fn merge(
        &mut self,
        source: &Self,
        direction: Direction,
        changed: Changed,
        force: bool,
    ) -> Result<Merged> {
        let is_newer = matches!(
            (direction, changed),
            (Direction::Seal, Changed::Input) | (Direction::Unseal, Changed::Sealed)
        );
        let source_wins = is_newer || force;
        let mut merged = Merged::default();
        let conflict = match (&mut *self, source) {
            (Self::Answers(target), Self::Answers(source)) => {
                let before = target.answers.clone();
                let clashes = target.absorb(source, source_wins)?;
                merged.has_changed = target.answers != before;
                let mut conflict = None;
                for (day, Clash { part, ours, theirs }) in &clashes {
                    let (old, new) = (text::one_line(ours), text::one_line(theirs));
                    let what = format!("day {day} part {part}");
                    let note = format!("{new} replaces {old} as the answer to {what}");
                    merged.notes.extend(source_wins.then_some(note));
                    conflict.get_or_insert(format!(
                        "it has {old} for {what}, and the other side {new}; the rest was merged, and --force takes {new}"
                    ));
                }
                conflict
            }
            _ if changed == Changed::Neither => None,
            (target, _) => {
                let is_missing = matches!(target, Self::Whole(None));
                merged.has_changed = is_missing || source_wins;
                if merged.has_changed {
                    target.clone_from(source);
                }
                let reason = match changed {
                    Changed::Sealed => "it is newer than yours; `cargo aoc unseal` takes it",
                    Changed::Input => "it is newer than the sealed one; `cargo aoc seal` stores it",
                    _ => BOTH_CHANGED,
                };
                (!is_missing).then(|| reason.to_owned())
            }
        };
        merged.has_replaced = conflict.is_some() && source_wins;
        merged.was_forced = merged.has_replaced && !is_newer;
        merged.refusal = conflict.filter(|_| !source_wins);
        Ok(merged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_target_gives_way_only_to_a_newer_source_or_to_force() {
        let answers = |text| format!("version = 1\n[day1.k.part1]\nright = \"{text}\"\n");
        for (name, [old, new]) in [
            ("2022/day1.md", ["old", "new"].map(String::from)),
            ("2022/answers.day1.toml", ["old", "new"].map(answers)),
        ] {
            let content = |text: &str| Content::parse(name, Some(text.into()), name).unwrap();
            for (direction, changed, force, is_taken, is_forced) in [
                (Direction::Seal, Changed::Input, false, true, false),
                (Direction::Seal, Changed::Input, true, true, false),
                (Direction::Seal, Changed::Sealed, false, false, false),
                (Direction::Seal, Changed::Sealed, true, true, true),
                (Direction::Unseal, Changed::Sealed, false, true, false),
                (Direction::Unseal, Changed::Input, false, false, false),
                (Direction::Unseal, Changed::Both, false, false, false),
                (Direction::Unseal, Changed::Both, true, true, true),
            ] {
                let mut target = content(&old);
                let merged = target.merge(&content(&new), direction, changed, force).unwrap();
                let expected = if is_taken { &new } else { &old };
                assert_eq!(target.bytes(), expected.as_bytes(), "{name} {changed:?} {force}");
                assert_eq!((merged.refusal.is_none(), merged.was_forced), (is_taken, is_forced));
            }
        }
    }
}
