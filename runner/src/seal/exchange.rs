//! Carries changes between `input/` and `sealed/`. A file that changed on one side only is copied
//! to the other. Anything else is replaced only by `force`, which keeps a copy.

use super::age::Plain;
use super::compare::{self, Changed, Mark};
use super::key::Key;
use super::merge::{Content, Direction, Merged};
use super::report::{Action, Exchanged, Handled};
use super::vault::{History, Opened, Vault};
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::store::answers;
use crate::store::sealed as names;
use crate::text;
use crate::text::non_input::NonInput;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

pub fn seal(vault: &Vault, key: &Key, force: bool) -> Result<Exchanged> {
    let present = vault.input.names()?;
    Exchange::run(vault, key, Direction::Seal, force, |exchange, mut opened| {
        for name in &present {
            match split_for_sealing(vault, name) {
                Ok(pieces) => {
                    for (name, content) in pieces {
                        let result = exchange.seal(&name, &content, opened.remove(&name));
                        exchange.record(&name, vault.sealed.shown(&name), result);
                    }
                }
                Err(failure) => {
                    opened.remove(name);
                    exchange.record(name, vault.input.shown(name), Err(failure));
                }
            }
        }
        // Whoever commits sealed/ now should know of a bad file in it, even one that is not theirs.
        for (name, plain) in opened {
            if let Err(failure) = plain {
                exchange.record(&name, vault.sealed.shown(&name), Err(failure));
            }
        }
    })
}

/// The sealed files that the plain file `name` becomes: one, or for answers one a day.
fn split_for_sealing(vault: &Vault, name: &str) -> Result<Vec<(String, Content)>> {
    let shown = vault.input.shown(name);
    let answers = names::answers_of(name);
    if answers.is_some_and(|(_, day)| day.is_some()) {
        let message = format!("{shown} has a name that sealed/ uses for answers.toml");
        return Err(Exit::Input.because(message, "rename it"));
    }
    Ok(match (Content::parse(name, vault.input.read(name)?, &shown)?, answers) {
        (Content::Answers(file), Some((year, _))) => (file.by_day())
            .map(|(day, file)| (names::answers_name(year, day), Content::Answers(Box::new(file))))
            .collect(),
        (content, _) => vec![(name.to_owned(), content)],
    })
}

/// `is_removed` says whether the player has removed the example of this name and text.
pub fn unseal(
    vault: &Vault,
    key: &Key,
    force: bool,
    is_removed: impl Fn(&str, &[u8]) -> bool,
) -> Result<Exchanged> {
    Exchange::run(vault, key, Direction::Unseal, force, |exchange, opened| {
        let mut by_plain_name: BTreeMap<String, Vec<Piece>> = BTreeMap::new();
        for (name, plain) in &opened {
            let piece = plain.as_ref().map_err(Clone::clone).and_then(|plain| {
                let bytes = Some(plain.content.clone());
                let content = Content::parse(name, bytes, &vault.sealed.shown(name))?;
                Ok(Piece { name, content, past: &plain.past })
            });
            let plain_name = names::answers_of(name)
                .map_or(name.clone(), |(year, _)| format!("{year}/{}", answers::FILE_NAME));
            match piece {
                Ok(piece) => by_plain_name.entry(plain_name).or_default().push(piece),
                Err(failure) => exchange.record(name, vault.input.shown(name), Err(failure)),
            }
        }
        for (name, pieces) in by_plain_name {
            // The record of a removal has a name that sorts first, so it is restored by now.
            let text =
                name.strip_suffix(".toml").map_or(name.clone(), |stem| format!("{stem}.txt"));
            if !matches!(opened.get(&text), Some(Ok(example)) if is_removed(&text, &example.content))
            {
                let result = exchange.restore(&name, &pieces);
                exchange.record(&name, vault.input.shown(&name), result);
            }
        }
    })
}

/// A sealed file that has been opened.
struct Piece<'a> {
    name: &'a str,
    content: Content,
    past: &'a [Mark],
}

struct Exchange<'a> {
    vault: &'a Vault,
    key: &'a Key,
    direction: Direction,
    force: bool,
    history: History,
    /// One link can be in the way of many files, and is reported once.
    reported_links: BTreeSet<PathBuf>,
    report: Exchanged,
}

impl<'a> Exchange<'a> {
    /// Calls `work` with what the sealed files hold, under the vault's lock.
    fn run(
        vault: &'a Vault,
        key: &'a Key,
        direction: Direction,
        force: bool,
        work: impl FnOnce(&mut Self, Opened),
    ) -> Result<Exchanged> {
        let _lock = vault.lock()?;
        let (history, reported_links, report) = (vault.history(), [].into(), Exchanged::default());
        let mut exchange = Self { vault, key, direction, force, history, reported_links, report };
        work(&mut exchange, vault.open(key)?);
        vault.save_history(&exchange.history)?;
        Ok(exchange.report)
    }

    /// Adds the result for one file to the report.
    fn record(&mut self, name: &str, file: String, result: Result<Action>) {
        match result {
            Ok(action) => self.report.files.push(Handled { file, action }),
            Err(failure) => {
                let link = self.vault.sealed.link_to(name).or(self.vault.input.link_to(name));
                if link.is_none_or(|link| self.reported_links.insert(link)) {
                    self.report.failures.push(failure);
                }
            }
        }
    }

    /// Merges `source` into `target`. One of them is the sealed file `name`, which has this `past`.
    fn merge(
        &mut self,
        name: &str,
        past: &[Mark],
        source: &Content,
        target: &mut Content,
    ) -> Result<Merged> {
        let versions = match self.direction {
            Direction::Seal => source.version(name).zip(target.version(name)),
            Direction::Unseal => target.version(name).zip(source.version(name)),
        };
        let changed = versions.map_or(Changed::Both, |(input, sealed)| {
            let agreed = self.history.get(name).map(String::as_str);
            compare::changed(&input, &sealed, agreed, past.contains(&self.key.mark(name, &input)))
        });
        let mut merged = target.merge(source, self.direction, changed, self.force)?;
        self.report.notes.append(&mut merged.notes);
        Ok(merged)
    }

    fn keep_copy(&mut self, name: &str, shown: &str, content: &[u8]) -> Result<()> {
        let copy = self.vault.keep_copy(name, content)?;
        self.report.notes.push(format!("what {shown} held is kept in {copy}"));
        Ok(())
    }

    fn seal(
        &mut self,
        name: &str,
        ours: &Content,
        opened: Option<Result<Plain>>,
    ) -> Result<Action> {
        // What a failed download has left must not replace a good copy.
        if names::is_input(name)
            && let Some(kind) = NonInput::detect(text::repair_lossily(ours.bytes()).as_bytes())
        {
            opened.transpose()?;
            let shown = self.vault.input.shown(name);
            return Ok(Action::Kept(format!("{shown} is {}", kind.describe())));
        }
        let shown = self.vault.sealed.shown(name);
        let (content, mut past) = match opened {
            None => (None, Vec::new()),
            Some(Ok(Plain { content, past })) => (Some(content), past),
            Some(Err(failure)) if !self.force => return Err(failure),
            Some(Err(_)) => {
                let damaged = self.vault.sealed.read(name)?.unwrap_or_default();
                self.keep_copy(&format!("{name}.age"), &shown, &damaged)?;
                (None, Vec::new())
            }
        };
        let old = Content::parse(name, content, &shown)?;
        let mut new = old.clone();
        let merged = self.merge(name, &past, ours, &mut new)?;
        if merged.was_forced {
            self.keep_copy(name, &shown, &old.bytes())?;
        }
        if let Some(version) = old.version(name).filter(|_| merged.has_replaced) {
            past = compare::extended(&past, self.key.mark(name, &version));
        }
        if merged.has_changed {
            let plain = Plain { content: new.bytes(), past };
            self.vault.sealed.write(name, &self.key.seal(name, &plain))?;
        }
        // The sealed file may have answers that ours lacks, and then the two do not agree yet.
        let agreed =
            new.version(name).filter(|version| ours.version(name).as_ref() == Some(version));
        self.history.extend(agreed.map(|version| (name.to_owned(), version)));
        Ok(Action::of(merged.has_changed, merged.refusal))
    }

    /// Merges `pieces` into the plain file `name`.
    fn restore(&mut self, name: &str, pieces: &[Piece]) -> Result<Action> {
        let (path, shown) = (self.vault.input.path(name)?, self.vault.input.shown(name));
        let _lock = files::lock_for(&path).on_file(Exit::Input, "lock", &path)?;
        let old = Content::parse(name, self.vault.input.read(name)?, &shown)?;
        let (mut new, mut all, mut agreed) = (old.clone(), Merged::default(), History::new());
        for Piece { name, content, past } in pieces {
            let merged = self.merge(name, past, content, &mut new)?;
            let version = content.version(name).filter(|_| merged.refusal.is_none());
            agreed.extend(version.map(|version| (name.to_string(), version)));
            all.has_changed |= merged.has_changed;
            all.was_forced |= merged.was_forced;
            all.refusal = all.refusal.or(merged.refusal);
        }
        if all.was_forced {
            self.keep_copy(name, &shown, &old.bytes())?;
        }
        if all.has_changed {
            self.vault.restore(name, &new.bytes())?;
        }
        self.history.extend(agreed);
        Ok(Action::of(all.has_changed, all.refusal))
    }
}
