//! The life of a guess: offered by the page, then confirmed, moved or dropped. Nothing here
//! changes an answer without the mark, or brings back what the player removed.

use super::ExampleFiles;
use super::ledger::Ledger;
use super::sheet::Sheet;
use super::{Example, text_at};
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::puzzle::{Day, Part};
use std::path::{Path, PathBuf};

/// An example's answer for one part, as the page seems to give it.
#[derive(Clone, Copy)]
pub struct Offer<'a> {
    pub part: Part,
    pub text: &'a str,
    pub answer: &'a str,
    pub sentence: &'a str,
}

impl ExampleFiles {
    /// Keeps what is new of the `offers` from a page of so many `parts`, and returns where each
    /// went. Guesses that were made without the real input are made again once it `is_at_hand`.
    pub fn keep_guesses<'a>(
        &self,
        day: Day,
        offers: &[Offer<'a>],
        parts: usize,
        is_at_hand: bool,
    ) -> Result<Vec<(PathBuf, Offer<'a>)>> {
        let _lock = self.lock(day)?;
        let mut ledger = self.ledger(day)?;
        let mut kept = Vec::new();
        let mut keep = |ledger: &mut Ledger| {
            for part in Part::BOTH.into_iter().take(parts).skip(ledger.studied) {
                let own = || offers.iter().filter(|offer| offer.part == part);
                if part as usize <= ledger.inherited {
                    own().for_each(|offer| _ = ledger.offer(offer.text, part));
                    continue;
                }
                if is_at_hand {
                    self.withdraw_others(day, part, offers, ledger)?;
                }
                for offer in own() {
                    kept.extend(self.place(day, offer, ledger)?.map(|path| (path, *offer)));
                }
            }
            ledger.studied = ledger.studied.max(if is_at_hand { parts } else { 0 });
            Ok(())
        };
        let outcome = keep(&mut ledger);
        self.save_ledger(day, &ledger)?;
        outcome.map(|()| kept)
    }

    /// A solver gave `answer`, so it is no longer a guess.
    pub fn confirm_guess(&self, day: Day, example: &Path, part: Part, answer: &str) -> Result<()> {
        let _lock = self.lock(day)?;
        let mut sheet = Sheet::beside(example)?;
        if sheet.facts()?.guess(part).is_some_and(|guess| guess.answer == answer) {
            sheet.unmark(part);
            sheet.save()?;
        }
        Ok(())
    }

    /// Takes the guess from `example`. If a solver gave that answer for `other_text`, it goes
    /// there as confirmed, and that example's path is returned.
    pub fn drop_guess(
        &self,
        day: Day,
        example: &Example,
        part: Part,
        other_text: Option<&str>,
    ) -> Result<Option<PathBuf>> {
        let _lock = self.lock(day)?;
        let mut ledger = self.ledger(day)?;
        let was_taken = self.take_back(&example.path, part, &mut ledger)?;
        let mut moved = None;
        if let Some((text, guess)) = other_text.zip(example.facts.guess(part)).filter(|_| was_taken)
        {
            let is_new = self.with_text(day, text).is_none();
            let offer = Offer { part, text, answer: &guess.answer, sentence: "" };
            moved = self.place(day, &offer, &mut ledger)?;
            if let Some(path) = &moved {
                let mut sheet = Sheet::beside(path)?;
                sheet.unmark(part);
                for (key, value) in example.facts.params.iter().filter(|_| is_new) {
                    sheet.set_param(key, value);
                }
                sheet.save()?;
            }
        }
        // The part is settled, even if its guesses were made without the real input.
        ledger.studied = ledger.studied.max(part as usize);
        self.save_ledger(day, &ledger)?;
        Ok(moved)
    }

    fn place(&self, day: Day, offer: &Offer, ledger: &mut Ledger) -> Result<Option<PathBuf>> {
        let existing = self.with_text(day, offer.text);
        let is_unwanted = existing.is_none() && ledger.has_had(offer.text);
        let path = existing.clone().unwrap_or_else(|| self.free_path(day));
        let mut sheet = Sheet::beside(&path)?;
        let facts = sheet.facts()?;
        let is_decided = facts.answers.contains_key(&offer.part) || facts.skips(offer.part);
        if !ledger.offer(offer.text, offer.part) || is_unwanted || is_decided {
            return Ok(None);
        }
        if existing.is_none() {
            if !files::create(&path, offer.text).on_file(Exit::Input, "write", &path)? {
                return Ok(None);
            }
            sheet.set_from_page();
        }
        sheet.set_answer(offer.part, offer.answer, Some(offer.sentence));
        sheet.save().map(|()| Some(path))
    }

    fn withdraw_others(
        &self,
        day: Day,
        part: Part,
        offers: &[Offer],
        ledger: &mut Ledger,
    ) -> Result<()> {
        for Example { path, facts } in self.all(day)? {
            let Some(guess) = facts.guess(part) else { continue };
            let text = text_at(&path)?;
            let is_same =
                |it: &Offer| it.text.trim_matches('\n') == text && it.answer == guess.answer;
            if !offers.iter().filter(|offer| offer.part == part).any(is_same) {
                self.take_back(&path, part, ledger)?;
            }
        }
        Ok(())
    }

    /// Removes the answer if it is still a guess, and the example too if that was all it had.
    fn take_back(&self, example: &Path, part: Part, ledger: &mut Ledger) -> Result<bool> {
        let mut sheet = Sheet::beside(example)?;
        if sheet.facts()?.guess(part).is_none() {
            return Ok(false);
        }
        ledger.withdraw(&text_at(example)?, part);
        sheet.remove_answer(part);
        if sheet.is_spent() { super::edits::delete(example) } else { sheet.save() }.map(|()| true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Year;
    use crate::testing::{day, folder_with};

    const FIRST: Offer = Offer { part: Part::One, text: "x\n", answer: "1", sentence: "One." };
    const SECOND: Offer = Offer { part: Part::Two, answer: "2", ..FIRST };

    /// Each example's text and answers, with a question mark after a guess.
    fn state(files: &ExampleFiles) -> String {
        let answer = |it: &super::super::Expected| {
            format!(" {}{}", it.answer, if it.guessed_from.is_some() { "?" } else { "" })
        };
        let describe = |it: &Example| {
            text_at(&it.path).unwrap() + &it.facts.answers.values().map(answer).collect::<String>()
        };
        files.all(day(1)).unwrap().iter().map(describe).collect::<Vec<_>>().join(", ")
    }

    fn after(files: &[(&str, &str)], steps: impl FnOnce(&ExampleFiles)) -> String {
        let folder = folder_with(files);
        let files = ExampleFiles::of(&crate::store::Store::new(folder.path(), Year(2022)));
        steps(&files);
        state(&files)
    }

    fn read(files: &ExampleFiles, offers: &[Offer]) {
        let parts = offers.iter().map(|offer| offer.part as usize).max().unwrap();
        files.keep_guesses(day(1), offers, parts, true).unwrap();
    }

    #[test]
    fn what_the_player_deleted_or_edited_does_not_come_back() {
        let with = |change: fn(&Path)| {
            after(&[], |files| {
                read(files, &[FIRST]);
                change(&files.path(day(1)));
                read(files, &[FIRST, SECOND]);
            })
        };
        assert_eq!(with(|_| {}), "x 1? 2?");
        assert_eq!(with(|path| std::fs::remove_file(path).unwrap()), "");
        assert_eq!(with(|path| std::fs::write(path, "mine").unwrap()), "mine 1");
        assert_eq!(with(|path| std::fs::write(path.with_extension("toml"), "").unwrap()), "x 2?");
    }

    #[test]
    fn a_part_that_an_earlier_release_read_is_not_guessed_again() {
        let other = Offer { text: "y\n", ..SECOND };
        let text = [("input/2022/day1.md", "## A")];
        assert_eq!(after(&text, |files| read(files, &[FIRST, SECOND, other])), "y 2?");
    }

    #[test]
    fn a_guess_made_without_the_input_gives_way() {
        let state = after(&[], |files| {
            files.keep_guesses(day(1), &[FIRST], 1, false).unwrap();
            read(files, &[Offer { text: "y\n", ..FIRST }]);
            read(files, &[Offer { text: "z\n", ..FIRST }]);
        });
        assert_eq!(state, "y 1?");
    }

    #[test]
    fn a_guess_is_confirmed_moved_or_dropped() {
        let settled = |settle: fn(&ExampleFiles, &Example)| {
            after(&[], |files| {
                read(files, &[FIRST]);
                settle(files, &files.all(day(1)).unwrap()[0]);
                read(files, &[FIRST, SECOND]);
            })
        };
        let confirm = |files: &ExampleFiles, it: &Example| {
            files.confirm_guess(day(1), &it.path, Part::One, "1").unwrap();
            files.drop_guess(day(1), it, Part::One, Some("y\n")).unwrap();
        };
        assert_eq!(settled(confirm), "x 1 2?");
        assert_eq!(settled(|files, it| _ = files.drop_guess(day(1), it, Part::One, None)), "x 2?");
        let moved = settled(|files, it| _ = files.drop_guess(day(1), it, Part::One, Some("y\n")));
        assert_eq!(moved, "y 1, x 2?");
    }

    #[test]
    fn the_ledger_s_format_is_pinned() {
        let ledger = r#"{"version":1,"inherited":0,"studied":1,"offered":[["2d711642b726b044",1]],"removed":[]}"#;
        let name = "input/2022/examples/.day1.json";
        let folder = folder_with(&[]);
        read(&ExampleFiles::of(&crate::store::Store::new(folder.path(), Year(2022))), &[FIRST]);
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), ledger);
        assert_eq!(after(&[(name, ledger)], |files| read(files, &[FIRST, SECOND])), "");
    }
}
