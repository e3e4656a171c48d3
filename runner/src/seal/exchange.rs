//! Carries changes between `input/` and `sealed/`. What has changed on one side flows by itself.
//! Anything else is replaced only by `force`, which keeps a copy.

use super::age::Plain;
use super::compare::{self, Changed, Mark, version_of};
use super::key::Key;
use super::report::{Action, Exchanged, Handled};
use super::vault::{History, Opened, Vault};
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::puzzle::{Day, Year};
use crate::store::answers::{self, AnswersFile};
use crate::store::record::Clash;
use crate::store::sealed as names;
use crate::text;
use crate::text::non_input::NonInput;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

pub fn seal(vault: &Vault, key: &Key, force: bool) -> Result<Exchanged> {
    let present = vault.input.names()?;
    Exchange::run(vault, key, force, |exchange, mut opened| {
        for name in &present {
            match names::answers_of(name) {
                None => {
                    let result = exchange.seal_file(name, opened.remove(name));
                    exchange.tell(name, vault.sealed.shown(name), result);
                }
                Some((year, day)) => {
                    if let Err(failure) = exchange.seal_answers(name, year, day, &mut opened) {
                        exchange.tell(name, vault.input.shown(name), Err(failure));
                    }
                }
            }
        }
        // Whoever commits sealed/ now should know of a bad file in it, even one that is not theirs.
        for (name, failure) in opened.into_iter().filter_map(|(name, it)| Some((name, it.err()?))) {
            exchange.tell(&name, vault.sealed.shown(&name), Err(failure));
        }
    })
}

/// `is_removed` says whether the player has done away with the example of this name and text.
pub fn unseal(
    vault: &Vault,
    key: &Key,
    force: bool,
    is_removed: impl Fn(&str, &[u8]) -> bool,
) -> Result<Exchanged> {
    Exchange::run(vault, key, force, |exchange, opened| {
        let mut answers: BTreeMap<Year, BTreeMap<Option<Day>, Piece>> = BTreeMap::new();
        for (name, plain) in &opened {
            // The record of a removal has a name that sorts first, so it is there by now.
            let text =
                name.strip_suffix(".toml").map_or(name.clone(), |stem| format!("{stem}.txt"));
            let result = match (plain, names::answers_of(name), opened.get(&text)) {
                (Err(failure), ..) => Err(failure.clone()),
                (Ok(plain), Some((year, day)), _) => {
                    match AnswersFile::parse(Some(plain.content.clone()), &vault.sealed.shown(name))
                    {
                        Ok(file) => {
                            let piece = Piece { name, file, past: &plain.past };
                            answers.entry(year).or_default().insert(day, piece);
                            continue;
                        }
                        Err(failure) => Err(failure),
                    }
                }
                (_, _, Some(Ok(example))) if is_removed(&text, &example.content) => continue,
                (Ok(plain), ..) => exchange.restore_file(name, plain),
            };
            exchange.tell(name, vault.input.shown(name), result);
        }
        for (year, pieces) in answers {
            let name = format!("{year}/{}", answers::FILE_NAME);
            let result = exchange.restore_answers(&name, &pieces);
            exchange.tell(&name, vault.input.shown(&name), result);
        }
    })
}

/// The sealed answers of one day.
struct Piece<'a> {
    name: &'a str,
    file: AnswersFile,
    past: &'a [Mark],
}

struct Exchange<'a> {
    vault: &'a Vault,
    key: &'a Key,
    force: bool,
    history: History,
    /// One link can be in the way of many files, and is reported once.
    reported_links: BTreeSet<PathBuf>,
    report: Exchanged,
}

impl<'a> Exchange<'a> {
    /// Has `work` go through the files, with what the sealed ones hold.
    fn run(
        vault: &'a Vault,
        key: &'a Key,
        force: bool,
        work: impl FnOnce(&mut Self, Opened),
    ) -> Result<Exchanged> {
        let _lock = vault.lock()?;
        let (history, reported_links, report) = (vault.history(), [].into(), Exchanged::default());
        let mut exchange = Self { vault, key, force, history, reported_links, report };
        work(&mut exchange, vault.open(key)?);
        vault.keep_history(&exchange.history)?;
        Ok(exchange.report)
    }

    fn tell(&mut self, name: &str, file: String, result: Result<Action>) {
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

    fn changed(&self, name: &str, input: &str, sealed: &str, past: &[Mark]) -> Changed {
        let agreed = self.history.get(name).map(String::as_str);
        compare::changed(input, sealed, agreed, past.contains(&self.key.mark(name, input)))
    }

    fn keep_replaced(&mut self, name: &str, file: &str, content: &[u8]) -> Result<()> {
        let copy = self.vault.keep_replaced(name, content)?;
        self.report.notes.push(format!("what {file} held is kept in {copy}"));
        Ok(())
    }

    /// What the sealed file holds. With `force`, one that does not open counts as missing.
    fn usable(&mut self, name: &str, opened: Option<Result<Plain>>) -> Result<Option<Plain>> {
        if self.force && matches!(opened, Some(Err(_))) {
            let bytes = self.vault.sealed.read(name)?.unwrap_or_default();
            self.keep_replaced(&format!("{name}.age"), &self.vault.sealed.shown(name), &bytes)?;
            return Ok(None);
        }
        opened.transpose()
    }

    fn seal_file(&mut self, name: &str, opened: Option<Result<Plain>>) -> Result<Action> {
        let content = self.vault.input.read(name)?.unwrap_or_default();
        // What a failed download has left must not replace a good copy.
        if names::is_input(name)
            && let Some(kind) = NonInput::detect(text::repair_lossily(content.clone()).as_bytes())
        {
            opened.transpose()?;
            return Ok(Action::Kept(format!(
                "{} is {}",
                self.vault.input.shown(name),
                kind.describe()
            )));
        }
        let (version, mut past) = (version_of(&content), Vec::new());
        if let Some(sealed) = self.usable(name, opened)? {
            let old = version_of(&sealed.content);
            match self.changed(name, &version, &old, &sealed.past) {
                Changed::Neither => {
                    self.history.insert(name.to_owned(), version);
                    return Ok(Action::Unchanged);
                }
                Changed::Input => {}
                _ if self.force => {
                    self.keep_replaced(name, &self.vault.sealed.shown(name), &sealed.content)?;
                }
                Changed::Sealed => {
                    return kept("it is newer than yours; `cargo aoc unseal` takes it");
                }
                Changed::Both => return kept(BOTH_CHANGED),
            }
            past = compare::extended(&sealed.past, self.key.mark(name, &old));
        }
        self.vault.sealed.write(name, &self.key.seal(name, &Plain { content, past }))?;
        self.history.insert(name.to_owned(), version);
        Ok(Action::Written)
    }

    fn restore_file(&mut self, name: &str, sealed: &Plain) -> Result<Action> {
        let version = version_of(&sealed.content);
        if let Some(content) = self.vault.input.read(name)? {
            match self.changed(name, &version_of(&content), &version, &sealed.past) {
                Changed::Neither => {
                    self.history.insert(name.to_owned(), version);
                    return Ok(Action::Unchanged);
                }
                Changed::Sealed => {}
                _ if self.force => {
                    self.keep_replaced(name, &self.vault.input.shown(name), &content)?
                }
                Changed::Input => {
                    return kept("it is newer than the sealed one; `cargo aoc seal` stores it");
                }
                Changed::Both => return kept(BOTH_CHANGED),
            }
        }
        self.vault.restore(name, &sealed.content)?;
        self.history.insert(name.to_owned(), version);
        Ok(Action::Written)
    }

    fn seal_answers(
        &mut self,
        name: &str,
        year: Year,
        day: Option<Day>,
        opened: &mut Opened,
    ) -> Result<()> {
        let file = self.vault.input.shown(name);
        if day.is_some() {
            let message = format!("{file} has a name that sealed/ uses for answers.toml");
            return Err(Exit::Input.because(message, "rename it"));
        }
        for (day, ours) in AnswersFile::parse(self.vault.input.read(name)?, &file)?.by_day() {
            let name = names::answers_name(year, day);
            let result = self.seal_day(&name, day, &ours, opened.remove(&name));
            self.tell(&name, self.vault.sealed.shown(&name), result);
        }
        Ok(())
    }

    /// Answers are merged. The comparison only decides between two answers to one part.
    fn seal_day(
        &mut self,
        name: &str,
        day: Day,
        ours: &AnswersFile,
        opened: Option<Result<Plain>>,
    ) -> Result<Action> {
        let (file, sealed) = (self.vault.sealed.shown(name), self.usable(name, opened)?);
        let mut past = sealed.as_ref().map(|it| it.past.clone()).unwrap_or_default();
        let theirs = AnswersFile::parse(sealed.map(|it| it.content), &file)?;
        let (version, old) = (ours.answers.version(day), theirs.answers.version(day));
        let is_newer = self.changed(name, &version, &old, &past) == Changed::Input;
        let (mut merged, prevails) = (theirs.clone(), is_newer || self.force);
        let clashes = merged.absorb(ours, prevails)?;
        if prevails && !clashes.is_empty() {
            past = compare::extended(&past, self.key.mark(name, &old));
            if !is_newer {
                self.keep_replaced(name, &file, theirs.text().as_bytes())?;
            }
        }
        let has_changed = merged.answers != theirs.answers;
        if has_changed {
            let plain = Plain { content: merged.text().into(), past };
            self.vault.sealed.write(name, &self.key.seal(name, &plain))?;
        }
        if merged.answers.version(day) == version {
            self.history.insert(name.to_owned(), version);
        }
        Ok(self.settle(&clashes, prevails).unwrap_or(written_if(has_changed)))
    }

    fn restore_answers(
        &mut self,
        name: &str,
        pieces: &BTreeMap<Option<Day>, Piece>,
    ) -> Result<Action> {
        let (path, file) = (self.vault.input.path(name)?, self.vault.input.shown(name));
        let _lock = files::lock_for(&path).on_file(Exit::Input, "lock", &path)?;
        let ours = AnswersFile::parse(self.vault.input.read(name)?, &file)?;
        let (mut merged, mut agreed, mut refusal, mut is_forced) =
            (ours.clone(), Vec::new(), None, false);
        for (day, piece) in pieces {
            let versions =
                day.map(|day| (ours.answers.version(day), piece.file.answers.version(day)));
            let is_newer = versions.as_ref().is_some_and(|(input, sealed)| {
                self.changed(piece.name, input, sealed, piece.past) == Changed::Sealed
            });
            let clashes = merged.absorb(&piece.file, is_newer || self.force)?;
            is_forced |= self.force && !is_newer && !clashes.is_empty();
            match self.settle(&clashes, is_newer || self.force) {
                None => agreed.extend(versions.map(|(_, sealed)| (piece.name.to_owned(), sealed))),
                kept => refusal = refusal.or(kept),
            }
        }
        if is_forced {
            self.keep_replaced(name, &file, ours.text().as_bytes())?;
        }
        let has_changed = merged.answers != ours.answers;
        if has_changed {
            self.vault.restore(name, merged.text().as_bytes())?;
        }
        self.history.extend(agreed);
        Ok(refusal.unwrap_or(written_if(has_changed)))
    }

    /// Notes the answers that gave way if those that were brought `prevail`, or says why one stays.
    fn settle(&mut self, clashes: &[(Day, Clash)], prevail: bool) -> Option<Action> {
        for (day, Clash { part, ours, theirs }) in clashes {
            let (old, new) = (text::one_line(ours), text::one_line(theirs));
            let what = format!("day {day} part {part}");
            if !prevail {
                return Some(Action::Kept(format!(
                    "it has {old} for {what}, and the other side {new}; the rest was merged, and --force takes {new}"
                )));
            }
            self.report.notes.push(format!("{new} replaces {old} as the answer to {what}"));
        }
        None
    }
}

/// `--force` replaces whatever differs, so the plain command first takes care of the other files.
const BOTH_CHANGED: &str = "both sides have changed it; `cargo aoc seal && cargo aoc unseal --force` \
                            takes the sealed one, `cargo aoc unseal && cargo aoc seal --force` \
                            yours, and the other is kept in input/";

fn kept(reason: &str) -> Result<Action> {
    Ok(Action::Kept(reason.to_owned()))
}

fn written_if(has_changed: bool) -> Action {
    if has_changed { Action::Written } else { Action::Unchanged }
}
