//! The life of a guess: offered by the page, then confirmed, moved or dropped. Nothing here
//! changes an answer without the mark, or brings back what the player removed.

use super::folder::{self, Example, Folder};
use super::ledger::{Ledger, Ledgers};
use super::sheet::{Sheet, text_at};
use crate::failure::Result;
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

/// One day's guesses, under the lock of its examples.
pub struct Guesses<'a> {
    folder: &'a Folder,
    ledgers: &'a Ledgers,
    day: Day,
    _lock: files::Lock,
}

impl<'a> Guesses<'a> {
    pub(super) fn open(folder: &'a Folder, ledgers: &'a Ledgers, day: Day) -> Result<Self> {
        Ok(Self { folder, ledgers, day, _lock: folder.lock(day)? })
    }

    /// Keeps what is new of the `offers` from a page of so many `parts`, and returns where each
    /// went. Guesses that were made without the real input are made again once `has_input`.
    pub fn keep<'o>(
        self,
        offers: &[Offer<'o>],
        parts: usize,
        has_input: bool,
    ) -> Result<Vec<(PathBuf, Offer<'o>)>> {
        let mut ledger = self.ledgers.read(self.day)?;
        let mut kept = Vec::new();
        let mut keep = |ledger: &mut Ledger| {
            for part in Part::BOTH.into_iter().take(parts).skip(ledger.studied) {
                let own = || offers.iter().filter(|offer| offer.part == part);
                if part as usize <= ledger.inherited {
                    own().for_each(|offer| ledger.offer(offer.text, part));
                    continue;
                }
                if has_input {
                    self.withdraw_others(part, offers, ledger)?;
                }
                for offer in own() {
                    let fill = |sheet: &mut Sheet, _| {
                        sheet.set_answer(part, offer.answer, Some(offer.sentence));
                    };
                    kept.extend(self.place(offer.text, part, ledger, fill)?.zip(Some(*offer)));
                }
            }
            ledger.studied = ledger.studied.max(if has_input { parts } else { 0 });
            Ok(())
        };
        let outcome = keep(&mut ledger);
        self.ledgers.save(self.day, &ledger)?;
        outcome.map(|()| kept)
    }

    /// A solver gave `answer`, so it is no longer a guess.
    pub fn confirm(self, example: &Path, part: Part, answer: &str) -> Result<()> {
        let mut sheet = Sheet::beside(example)?;
        if sheet.facts()?.guess(part).is_some_and(|guess| guess.answer == answer) {
            sheet.unmark(part);
            sheet.save()?;
        }
        Ok(())
    }

    /// Takes the guess from `example`. If a solver gave that answer for `other_text`, it goes
    /// there as confirmed, and that example's path is returned.
    pub fn reject(
        self,
        example: &Example,
        part: Part,
        other_text: Option<&str>,
    ) -> Result<Option<PathBuf>> {
        let mut ledger = self.ledgers.read(self.day)?;
        let was_taken = remove_guess(&example.path, part, &mut ledger)?;
        let mut moved = None;
        if let Some((text, guess)) = other_text.zip(example.facts.guess(part)).filter(|_| was_taken)
        {
            moved = self.place(text, part, &mut ledger, |sheet, is_new| {
                sheet.set_answer(part, &guess.answer, None);
                for (key, value) in example.facts.params.iter().filter(|_| is_new) {
                    sheet.set_param(key, value);
                }
            })?;
        }
        // The part is settled, even if its guesses were made without the real input.
        ledger.studied = ledger.studied.max(part as usize);
        self.ledgers.save(self.day, &ledger)?;
        Ok(moved)
    }

    /// Has `fill` enter an answer for `part` in the example with this `text`, unless that has been
    /// decided before. It is told whether the example is new.
    fn place(
        &self,
        text: &str,
        part: Part,
        ledger: &mut Ledger,
        fill: impl Fn(&mut Sheet, bool),
    ) -> Result<Option<PathBuf>> {
        let path = match self.folder.with_text(self.day, text) {
            None if ledger.has_had(text) => None,
            None => Some(self.folder.add(self.day, text, |sheet| {
                sheet.set_from_page();
                fill(sheet, true);
            })?),
            Some(path) => {
                let mut sheet = Sheet::beside(&path)?;
                let facts = sheet.facts()?;
                let is_decided = facts.answers.contains_key(&part) || facts.skips(part);
                let is_open = !is_decided && !ledger.has_offered(text, part);
                if is_open {
                    fill(&mut sheet, false);
                    sheet.save()?;
                }
                is_open.then_some(path)
            }
        };
        // Only now, or an example that could not be written would count as removed.
        ledger.offer(text, part);
        Ok(path)
    }

    fn withdraw_others(&self, part: Part, offers: &[Offer], ledger: &mut Ledger) -> Result<()> {
        for Example { path, facts } in self.folder.all(self.day)? {
            let Some(guess) = facts.guess(part) else { continue };
            let text = text_at(&path)?;
            let is_same = |offer: &Offer| {
                offer.text.trim_matches('\n') == text && offer.answer == guess.answer
            };
            if !offers.iter().filter(|offer| offer.part == part).any(is_same) {
                remove_guess(&path, part, ledger)?;
            }
        }
        Ok(())
    }
}

/// Removes the answer if it is still a guess, and the example too if that was all it had.
fn remove_guess(example: &Path, part: Part, ledger: &mut Ledger) -> Result<bool> {
    let mut sheet = Sheet::beside(example)?;
    if sheet.facts()?.guess(part).is_none() {
        return Ok(false);
    }
    ledger.withdraw(&text_at(example)?, part);
    sheet.remove_answer(part);
    if sheet.has_only_source() { folder::delete(example) } else { sheet.save() }.map(|()| true)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Year;
    use crate::store::examples::ExampleFiles;
    use crate::testing::{day, folder_with};

    const FIRST: Offer = Offer { part: Part::One, text: "x\n", answer: "1", sentence: "One." };
    const SECOND: Offer = Offer { part: Part::Two, answer: "2", ..FIRST };

    /// Each example's text and answers, with a question mark after a guess.
    fn state(files: &ExampleFiles) -> String {
        let answer = |expected: &crate::store::examples::Expected| {
            format!(
                " {}{}",
                expected.answer,
                if expected.guessed_from.is_some() { "?" } else { "" }
            )
        };
        let describe = |example: &Example| {
            text_at(&example.path).unwrap()
                + &example.facts.answers.values().map(answer).collect::<String>()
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
        files.guesses(day(1)).unwrap().keep(offers, parts, true).unwrap();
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
    fn a_part_that_was_read_without_a_ledger_is_not_guessed_again() {
        let other = Offer { text: "y\n", ..SECOND };
        let text = [("input/2022/day1.md", "## A")];
        assert_eq!(after(&text, |files| read(files, &[FIRST, SECOND, other])), "y 2?");
    }

    #[test]
    fn a_guess_made_without_the_input_gives_way() {
        let state = after(&[], |files| {
            files.guesses(day(1)).unwrap().keep(&[FIRST], 1, false).unwrap();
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
        let confirm = |files: &ExampleFiles, example: &Example| {
            files.guesses(day(1)).unwrap().confirm(&example.path, Part::One, "1").unwrap();
            files.guesses(day(1)).unwrap().reject(example, Part::One, Some("y\n")).unwrap();
        };
        assert_eq!(settled(confirm), "x 1 2?");
        assert_eq!(
            settled(|files, example| _ =
                files.guesses(day(1)).unwrap().reject(example, Part::One, None)),
            "x 2?"
        );
        let moved = settled(|files, example| {
            _ = files.guesses(day(1)).unwrap().reject(example, Part::One, Some("y\n"))
        });
        assert_eq!(moved, "y 1, x 2?");
    }

    #[test]
    fn a_reading_that_was_cut_short_ends_as_an_undisturbed_one() {
        let offers = [FIRST, Offer { text: "y\n", ..SECOND }];
        let written = ["day1.toml", "day1.txt", "day1-b.toml", "day1-b.txt", ".day1.json"];
        let folder = folder_with(&[]);
        let files = ExampleFiles::of(&crate::store::Store::new(folder.path(), Year(2022)));
        let examples = folder.path().join("input/2022/examples");
        let contents = || written.map(|name| std::fs::read_to_string(examples.join(name)).unwrap());
        read(&files, &offers);
        let undisturbed = contents();
        for done in 0..written.len() {
            written[done..]
                .iter()
                .for_each(|name| std::fs::remove_file(examples.join(name)).unwrap());
            read(&files, &offers);
            assert_eq!(contents(), undisturbed, "after {done} files");
            assert_eq!(state(&files), "x 1?, y 2?");
        }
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
