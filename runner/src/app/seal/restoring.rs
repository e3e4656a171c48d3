//! From `sealed/` to `input/`.

use super::{Action, Changed, Exchange, Exchanged, missing_key, vault_of};
use crate::app::account::exposure;
use crate::app::context::Context;
use crate::examples::files::ExampleFiles;
use crate::failure::Result;
use crate::puzzle::{Day, Year};
use crate::seal::{self, Key, Opened};
use crate::store::answers::{self, AnswersFile};
use std::collections::BTreeMap;

pub fn unseal(context: &Context, force: bool) -> Result<Exchanged> {
    if vault_of(context)?.sealed.names()?.is_empty() {
        return Ok(Exchanged::default());
    }
    let key = Key::find(&context.project.folders())?.ok_or_else(missing_key)?;
    Exchange::run(context, key, force, |exchange, opened| {
        let mut answers: BTreeMap<Year, BTreeMap<Option<Day>, AnswersFile>> = BTreeMap::new();
        for (name, content) in opened {
            let file = exchange.vault.input.shown(name);
            match (content, seal::answers_of(name)) {
                (Err(failure), _) => exchange.tell(file, Err(failure.clone())),
                (Ok(content), Some((year, day))) => {
                    match AnswersFile::parse(
                        Some(content.clone()),
                        &exchange.vault.sealed.shown(name),
                    ) {
                        Ok(piece) => drop(answers.entry(year).or_default().insert(day, piece)),
                        Err(failure) => exchange.tell(file, Err(failure)),
                    }
                }
                (Ok(_), None) if exchange.is_removed_example(name, opened) => {}
                (Ok(content), None) => {
                    let result = exchange.restore_file(name, content);
                    exchange.tell(file, result);
                }
            }
        }
        for (year, pieces) in answers {
            let name = format!("{year}/{}", answers::FILE_NAME);
            let result = exchange.restore_answers(&name, year, pieces.values());
            exchange.tell(exchange.vault.input.shown(&name), result);
        }
        let is_input = |file: &&String| file.ends_with(".txt") && !file.contains("/examples/");
        if let Some(input) = exchange.report.files.iter().map(|it| &it.file).find(is_input) {
            exposure::of_input(context.listener, context.project.root(), input);
        }
    })
}

impl Exchange<'_> {
    fn restore_file(&mut self, name: &str, sealed: &[u8]) -> Result<Action> {
        let changed =
            self.vault.input.read(name)?.map(|plain| self.difference(name, &plain, sealed));
        let reason = match changed {
            Some(None) => {
                self.agree_on(name, sealed);
                return Ok(Action::Unchanged);
            }
            Some(Some(changed)) if !self.force => match changed {
                Changed::Input => {
                    "it is newer than the sealed one; `cargo aoc seal` stores it, and --force undoes it"
                }
                Changed::Sealed => "the sealed one is newer; --force takes that",
                Changed::BothOrUnknown => "it differs from the sealed one; --force replaces it",
            },
            _ => {
                self.vault.input.write(name, sealed)?;
                self.agree_on(name, sealed);
                return Ok(Action::Written);
            }
        };
        Ok(Action::Kept(reason.to_owned()))
    }

    fn restore_answers<'a>(
        &self,
        name: &str,
        year: Year,
        pieces: impl Iterator<Item = &'a AnswersFile>,
    ) -> Result<Action> {
        self.vault.input.path(name)?;
        self.context.store_of(year).answers.edit(|ours| {
            let before = ours.answers.clone();
            let mut clashes = Vec::new();
            for piece in pieces {
                clashes.extend(ours.absorb(piece, self.force)?);
            }
            Ok(self.merged(ours.answers != before, &clashes))
        })
    }

    /// `example remove` is for good. The record of it has a name that sorts first, so it is there
    /// by now.
    fn is_removed_example(&self, name: &str, opened: &Opened) -> bool {
        let text = name.strip_suffix(".toml").map_or(name.to_owned(), |stem| format!("{stem}.txt"));
        let (Some((year, _)), Some(Ok(content)), Ok(path)) =
            (seal::year_of(name), opened.get(&text), self.vault.input.path(&text))
        else {
            return false;
        };
        ExampleFiles::of(&self.context.store_of(year)).is_removed(&path, content)
    }
}
