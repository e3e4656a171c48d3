//! From an answer that passed the checks here to the site's verdict on it.

use super::candidate::Candidate;
use super::refusal::withheld;
use super::submission::{Source, Submission};
use crate::failure::{Exit, Result};
use crate::os::interrupts;
use crate::puzzle::Part;
use crate::puzzle::outcome::Answer;
use crate::run::options;
use crate::run::solving::Solving;
use crate::run::tasks::Purpose;
use crate::session::fetch;
use crate::site::{Reply, Verdict};
use crate::store::record::DayRecord;
use jiff::Timestamp;

/// How often the answer may change under us before we give up.
const MOST_CHANGES: usize = 3;

impl Submission<'_> {
    /// With `may_move_on`, part 2 is sent if part 1 turns out to be solved in the browser.
    pub(super) fn consult_and_send(
        &self,
        solving: Option<&Solving>,
        mut candidate: Candidate,
        may_move_on: bool,
    ) -> Result<Exit> {
        let listener = self.context.listener;
        let memo = self.memo();
        let lost =
            memo.unanswered.filter(|(part, _)| *part == candidate.part).map(|(_, answer)| answer);
        if let Some(answer) = &lost {
            listener.note(&format!(
                "no verdict came for {answer}, but it may have been judged; looking at the page first"
            ));
        }
        self.require_own_input()?;
        let Some((page, record)) = self.consult()? else {
            if lost.is_some() {
                let reason = "without the page there is no telling what became of it";
                return Err(withheld(Exit::Input, reason, "try again in a few minutes"));
            }
            return self.send_if_current(solving, &candidate, 0);
        };

        let known = record.part(candidate.part);
        if known.is_solved() {
            let was_sent = lost.is_some() || self.is_unrecorded(&candidate);
            if was_sent && candidate.answer == known.right {
                let reply = Reply { verdict: Verdict::Right, wait: None, is_someone_elses: false };
                let exit = self.conclude(&candidate, &reply)?;
                candidate.run.iter().for_each(|run| self.follow_up(solving, run, reply.verdict));
                return Ok(exit);
            }
            if let Source::Screen { .. } = self.source {
                listener.note(&solved_elsewhere(&candidate, known.right.as_deref()));
                return Ok(Exit::Done);
            }
            if lost.is_none() {
                listener.note(&format!("part {} was solved in the browser", candidate.part));
            }
            let part = if may_move_on && lost.is_none() { Part::Two } else { candidate.part };
            let Some(next) = self.candidate(solving, part, &record)? else {
                return Ok(self.year_is_complete());
            };
            candidate = next;
        } else if let Some(answer) = &lost {
            listener.note(&format!(
                "the page shows no new star, so {answer} was wrong or never arrived"
            ));
        }
        if candidate.part == Part::Two && page.stars == 0 {
            return Err(withheld(Exit::NotJudged, "part 2 is not open yet", "submit part 1 first"));
        }
        if candidate.answer.is_none() && page.lacks_stars {
            let hint = "`cargo aoc status` shows which are missing";
            return Err(withheld(Exit::NotJudged, "the last star needs all the others", hint));
        }
        // The page may have brought the examples.
        candidate.answer.iter().try_for_each(|answer| self.refuse_examples_answer(answer))?;
        self.send_if_current(solving, &candidate, 0)
    }

    /// The solver, the requests and the throttle have all taken time. So the source is built once
    /// more after the last wait, and if that gives another program, it is run again.
    fn send_if_current(
        &self,
        solving: Option<&Solving>,
        candidate: &Candidate,
        changes: usize,
    ) -> Result<Exit> {
        let listener = self.context.listener;
        if let Source::Screen { is_current, .. } = self.source {
            self.context.account.site()?.await_turn(|wait| listener.spare_the_site(wait))?;
            if !is_current() {
                let reason = "a file was saved while the answer was on its way";
                return Err(withheld(Exit::NotJudged, reason, "press `s` for the new answer"));
            }
        }
        let Some(before) = solving.filter(|_| candidate.answer.is_some()) else {
            return self.send(None, candidate);
        };
        self.context.account.site()?.await_turn(|wait| listener.spare_the_site(wait))?;
        let context = self.context.reopen()?;
        let solve = options::RunOptions { day: Some(self.day), ..before.solve.clone() };
        let now = Solving::build(&context, &solve, Purpose::Answers, false)?;
        let input = fetch::cached_input(&context, &self.store, self.day)?;
        if changes == MOST_CHANGES || input.is_none_or(|input| input.key != self.input.key) {
            let reason = "the input or the source changed while the answer was on its way";
            return Err(withheld(Exit::NotJudged, reason, "run the command again"));
        }
        if program(&now).is_some_and(|program_now| Some(program_now) == program(before)) {
            return self.send(Some(&now), candidate);
        }
        listener.note("the source has changed meanwhile, so the solver runs again");
        match self.candidate(Some(&now), candidate.part, &self.record()?)? {
            Some(new) if new.answer != candidate.answer => {
                self.send_if_current(Some(&now), &new, changes + 1)
            }
            _ => self.send(Some(&now), candidate),
        }
    }

    fn is_unrecorded(&self, candidate: &Candidate) -> bool {
        candidate.as_sent().is_some_and(|sent| self.memo().unrecorded.contains(&sent))
    }

    fn send(&self, solving: Option<&Solving>, candidate: &Candidate) -> Result<Exit> {
        let (site, part) = (self.context.account.site()?, candidate.part);
        if let Some(answer) = &candidate.answer
            && self.is_unrecorded(candidate)
            && !self.force
        {
            let reason = format!(
                "{answer} was sent before and won no star, though its verdict was not recorded"
            );
            return Err(withheld(Exit::Answer, &reason, &self.how_to_force("it was not judged")));
        }
        site.await_turn(|wait| self.context.listener.spare_the_site(wait))?;
        let hold = interrupts::hold();
        // Kept beforehand, as afterwards the disk may be full, or we may be gone.
        self.change_memo(|memo| memo.unrecorded.extend(candidate.as_sent()))?;
        let reply = site.answer(self.store.puzzle(self.day), part, candidate.answer.as_deref());
        let reply = reply.map_err(|mut failure| {
            // If this cannot be kept, the answer is held back, which is the safe side.
            let _ = self.change_memo(|memo| {
                memo.unanswered = candidate.as_sent();
                memo.unrecorded.retain(|sent| Some(sent) != memo.unanswered.as_ref());
            });
            failure.hint +=
                ". The answer may have arrived: it was not sent again, and nothing was recorded";
            failure
        })?;
        let exit = self.conclude(candidate, &reply)?;
        drop(hold);
        candidate.run.iter().for_each(|run| self.follow_up(solving, run, reply.verdict));

        // A right part 1 opens part 2, and only the page can explain a wrong level.
        if matches!((reply.verdict, part), (Verdict::Right, Part::One) | (Verdict::WrongLevel, _)) {
            let may_claim = reply.verdict == Verdict::Right && self.is_finale()?;
            match self.consult() {
                Ok(Some((page, _))) if may_claim && page.offers_last_star => {
                    return self.send(None, &Candidate::LAST_STAR);
                }
                Ok(_) => {}
                Err(failure) => self.context.listener.note(&failure.message),
            }
        }
        Ok(exit)
    }

    /// Records and shows the verdict.
    fn conclude(&self, candidate: &Candidate, reply: &Reply) -> Result<Exit> {
        let (day, key) = (self.day, &self.input.key);
        // The verdict is shown even if it cannot be kept.
        let record =
            self.store.answers.update(day, key, |record| note_reply(record, candidate, reply));
        (self.on_reply)(self.store.puzzle(day), candidate.part, candidate.answer.as_deref(), reply);
        let lock_out = record?.locked_until().map(Timestamp::as_second).zip(reply.wait);
        self.change_memo(|memo| {
            (memo.unanswered, memo.lock_out) = (None, lock_out);
            memo.unrecorded.retain(|sent| Some(sent) != candidate.as_sent().as_ref());
            if reply.verdict == Verdict::Right {
                memo.won_at.insert(candidate.part, Timestamp::now().as_second());
            }
        })?;
        Ok(match reply.verdict {
            Verdict::Right => Exit::Done,
            Verdict::Wrong | Verdict::TooHigh | Verdict::TooLow => Exit::Answer,
            Verdict::TooSoon | Verdict::WrongLevel | Verdict::Empty => Exit::NotJudged,
        })
    }
}

fn solved_elsewhere(candidate: &Candidate, right: Option<&str>) -> String {
    let with = match (right, &candidate.answer) {
        (Some(right), Some(own)) if Answer::new(own.clone()).is(right) => {
            ", with the same answer".to_owned()
        }
        (Some(right), Some(own)) => format!(", with {right} and not {own}"),
        _ => String::new(),
    };
    format!("part {} was solved in the browser{with}", candidate.part)
}

/// The bytes of the executable that runs the solvers.
fn program(solving: &Solving) -> Option<Vec<u8>> {
    let executables = solving.tasks[0].executables.values();
    let files = executables.map(|executable| std::fs::read(&executable.path).ok());
    files.collect::<Option<Vec<_>>>().map(|files| files.concat())
}

fn note_reply(record: &mut DayRecord, candidate: &Candidate, reply: &Reply) {
    if let Some(wait) = reply.wait {
        record.lock_for(wait, Timestamp::now());
    }
    let (known, answer) = (record.part_mut(candidate.part), candidate.answer.clone());
    match reply.verdict {
        Verdict::Right if answer.is_none() => known.solved = true,
        Verdict::Right => known.right = answer,
        Verdict::Wrong => known.wrong.extend(answer),
        Verdict::TooHigh => known.too_high.extend(answer),
        Verdict::TooLow => known.too_low.extend(answer),
        Verdict::TooSoon | Verdict::WrongLevel | Verdict::Empty => {}
    }
}
