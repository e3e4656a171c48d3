//! From `input/` to `sealed/`.

use super::{Action, Changed, Exchange, Exchanged, missing_key, vault_of};
use crate::app::context::Context;
use crate::failure::{Exit, Result};
use crate::os::process::KEY_VARIABLE;
use crate::puzzle::{Day, Year};
use crate::seal::{self, Key, Opened, Vault};
use crate::store::answers::AnswersFile;
use crate::text;
use crate::text::non_input::NonInput;

pub fn seal(context: &Context, force: bool) -> Result<Exchanged> {
    let names = vault_of(context)?.input.names()?;
    if names.is_empty() {
        return Ok(Exchanged::default());
    }
    let key = Key::find(&context.project.folders())?.map_or_else(|| first_key(context), Ok)?;
    Exchange::run(context, key, force, |exchange, opened| {
        for name in &names {
            let (file, result) = match seal::answers_of(name) {
                Some((year, None)) => match exchange.seal_answers(name, year, opened) {
                    Ok(()) => continue,
                    Err(failure) => (exchange.vault.input.shown(name), Err(failure)),
                },
                Some(_) => {
                    let file = exchange.vault.input.shown(name);
                    let message = format!("{file} has a name that sealed/ uses for answers.toml");
                    (file, Err(Exit::Input.because(message, "rename it")))
                }
                None => (exchange.vault.sealed.shown(name), exchange.seal_file(name, opened)),
            };
            exchange.tell(file, result);
        }
        // Whoever commits sealed/ now should know of a bad file in it, even one that is not theirs.
        for (name, failure) in
            opened.iter().filter_map(|(name, it)| Some((name, it.as_ref().err()?)))
        {
            let file = exchange.vault.sealed.shown(name);
            if !exchange.report.files.iter().any(|handled| handled.file == file) {
                exchange.tell(file, Err(failure.clone()));
            }
        }
    })
}

/// One key serves the whole workspace, so none is made while any member has sealed files.
fn first_key(context: &Context) -> Result<Key> {
    for package in &context.project.metadata.packages {
        let root = package.manifest_path.as_std_path().with_file_name("");
        if !Vault::of(&root).sealed.names()?.is_empty() {
            return Err(missing_key());
        }
    }
    let key = Key::create(context.project.workspace_root())?;
    context.listener.did("Created", &format!("{KEY_VARIABLE} in {}", key.source));
    context.listener.warn(
        "keep a copy of that key somewhere safe, such as a password manager: nothing else opens sealed/",
    );
    Ok(key)
}

impl Exchange<'_> {
    fn seal_file(&mut self, name: &str, opened: &Opened) -> Result<Action> {
        let content = self.vault.input.read(name)?.unwrap_or_default();
        if let Some(kind) = failed_download(name, &content) {
            return Ok(Action::Kept(format!(
                "{} is {}",
                self.vault.input.shown(name),
                kind.describe()
            )));
        }
        let reason = match opened.get(name) {
            Some(Ok(sealed)) => match self.difference(name, &content, sealed) {
                None => {
                    self.agree_on(name, &content);
                    return Ok(Action::Unchanged);
                }
                Some(Changed::Input) => None,
                Some(Changed::Sealed) => {
                    Some("it is newer than yours; `cargo aoc unseal --force` takes it")
                }
                Some(Changed::BothOrUnknown) => Some(
                    "it differs from yours, and may be another machine's work; --force replaces it",
                ),
            },
            Some(Err(failure)) if !self.force => return Err(failure.clone()),
            _ => None,
        };
        if let Some(reason) = reason.filter(|_| !self.force) {
            return Ok(Action::Kept(reason.to_owned()));
        }
        self.vault.sealed.write(name, &self.key.seal(name, &content))?;
        self.agree_on(name, &content);
        Ok(Action::Written)
    }

    fn seal_answers(&mut self, name: &str, year: Year, opened: &Opened) -> Result<()> {
        let whole =
            AnswersFile::parse(self.vault.input.read(name)?, &self.vault.input.shown(name))?;
        for (day, ours) in whole.by_day() {
            let name = seal::answers_name(year, day);
            let result = self.seal_day(&name, &ours, opened);
            self.tell(self.vault.sealed.shown(&name), result);
        }
        Ok(())
    }

    fn seal_day(&self, name: &str, ours: &AnswersFile, opened: &Opened) -> Result<Action> {
        let sealed = opened.get(name).filter(|sealed| sealed.is_ok() || !self.force).cloned();
        let mut merged = AnswersFile::parse(sealed.transpose()?, &self.vault.sealed.shown(name))?;
        let before = merged.answers.clone();
        let clashes = merged.absorb(ours, self.force)?;
        let has_changed = merged.answers != before;
        if has_changed {
            self.vault.sealed.write(name, &self.key.seal(name, merged.text().as_bytes()))?;
        }
        Ok(self.merged(has_changed, &clashes))
    }
}

/// What stands in the place of a day's input, and must not replace a good copy.
fn failed_download(name: &str, content: &[u8]) -> Option<NonInput> {
    Day::named(seal::year_of(name)?.1.strip_suffix(".txt")?)?;
    NonInput::detect(text::repair_lossily(content.to_vec()).as_bytes())
}
