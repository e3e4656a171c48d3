//! `cargo aoc submit`: every check that needs no request comes first, and an answer is sent once.

use super::cases::Policy;
use super::session::Session;
use super::solving::{Purpose, Solving, Task};
use super::{account, fetch};
use crate::calendar::{spell_wait, time_until};
use crate::cli::Submit;
use crate::failure::{Exit, Failure, Result};
use crate::outcome::{self, Answer, Mark, Run};
use crate::puzzle::{Day, Part};
use crate::site::{Page, Reply, Verdict};
use crate::store::Store;
use crate::store::answers::Record;
use crate::store::input::Input;
use crate::ui;
use crate::ui::progress::StatusLine;
use jiff::Timestamp;

/// What the browser sends for the year's last star.
const LAST_STAR: &str = "0";

pub fn submit(session: &Session, arguments: &Submit) -> Result<Exit> {
    let solve = &arguments.solve;
    if solve.input.is_some() || solve.example || solve.raw || solve.all {
        let message = "only an answer for one day's own input can be submitted";
        return Err(Exit::Usage.because(message, "leave out -i, -e, --raw and --all"));
    }
    session.account.logged_in()?;
    let is_last_star = |store: &Store, day| {
        Ok(solve.part == Some(Part::Two) && account::calendar()?.is_finale(store.puzzle(day)))
    };
    let needs_solver = arguments.answer.is_none()
        && !solve
            .day
            .or(session.latest_day())
            .map_or(Ok(false), |day| is_last_star(&session.store()?, day))?;
    let solving = needs_solver
        .then(|| Solving::build(session, solve, Purpose::Answers, false))
        .transpose()?;
    let (store, day) = match &solving {
        Some(solving) => (solving.store.clone(), solving.tasks[0].day),
        None => (
            session.store()?,
            solve.day.or(session.latest_day()).ok_or_else(|| {
                Exit::Usage.because("the project has no day yet", "name one with -d")
            })?,
        ),
    };
    account::require_open(store.puzzle(day))?;
    store.answers()?;
    let input = fetch::real_input(session, &store, day)?;
    let _lock = store.lock_submissions(day)?;
    let is_finale = account::calendar()?.is_finale(store.puzzle(day));
    Submission { session, arguments, solving, store, day, input, is_finale }.go()
}

struct Submission<'a> {
    session: &'a Session,
    arguments: &'a Submit,
    solving: Option<Solving<'a>>,
    store: Store,
    day: Day,
    input: Input,
    is_finale: bool,
}

impl Submission<'_> {
    fn go(&self) -> Result<Exit> {
        let before = self.store.answers()?.of(self.day, &self.input.key);
        let Some(mut ready) = self.prepare(&before)? else { return Ok(Exit::Done) };
        // The player may have come further in the browser.
        if let Some((page, now)) = self.consult()? {
            if now.part(ready.0).is_solved() {
                ui::note(format_args!("part {} was solved in the browser", ready.0));
                let Some(next) = self.prepare(&now)? else { return Ok(Exit::Done) };
                ready = next;
            }
            if ready.0 == Part::Two && page.stars == 0 {
                return Err(Exit::NotJudged.because(
                    format!("part 2 of day {} is not open yet", self.day),
                    "submit part 1 first",
                ));
            }
            if ready.0 == Part::Two && page.lacks_stars {
                return Err(Exit::NotJudged.because(
                    "the last star needs all the others",
                    "`cargo aoc status` shows which are missing",
                ));
            }
        }
        self.send(ready.0, &ready.1)
    }

    /// The part and the answer to send, or `None` if the year is complete.
    fn prepare(&self, record: &Record) -> Result<Option<(Part, String)>> {
        let part = self.arguments.solve.part.or(record.first_unsolved()).unwrap_or(Part::Two);
        let is_last_star = self.is_finale && part == Part::Two;
        let known = record.part(part);
        if known.is_solved() && is_last_star {
            ui::note(format_args!(
                "every star of {} is claimed; there is nothing to submit",
                self.store.year
            ));
            return Ok(None);
        }
        if known.is_solved() {
            let with =
                known.right.as_ref().map(|right| format!(", with {right}")).unwrap_or_default();
            let message =
                format!("day {} part {part} is solved already{with}; nothing was sent", self.day);
            return Err(Exit::NotJudged.because(message, "`cargo aoc status` shows what is left"));
        }
        let answer = match &self.arguments.answer {
            _ if is_last_star => Answer::new(LAST_STAR.to_owned()),
            Some(given) => self.given(given, part, record)?,
            None => self.solve(part)?,
        };
        if let Mark::Wrong(reason) = known.verdict_on(&answer) {
            return Err(withheld(
                format!("{} cannot be right: {reason}", answer.value()),
                "look for another answer",
            ));
        }
        if answer.value().is_empty() {
            return Err(withheld(
                "the answer is empty",
                "return the answer from the solver, or pass it: `cargo aoc submit ANSWER`",
            ));
        }
        if answer.is_unread() {
            let failure = withheld(
                "the answer is a drawing that could not be read",
                "read it yourself, and run `cargo aoc submit LETTERS`",
            );
            return Err(failure.with_details(format!("{}\n", answer.picture().unwrap_or_default())));
        }
        self.await_turn(record)?;
        Ok(Some((part, answer.value().to_owned())))
    }

    fn given(&self, given: &str, part: Part, record: &Record) -> Result<Answer> {
        let answer = Answer::new(given.to_owned());
        // Running the same command twice must not send part 1's answer for part 2.
        if self.arguments.solve.part.is_none()
            && part == Part::Two
            && record.part(Part::One).verdict_on(&answer) == Mark::Right
        {
            let message =
                format!("part 1 is solved already, with {}; nothing was sent", answer.value());
            return Err(
                Exit::NotJudged.because(message, "if that is part 2's answer too, add -p 2")
            );
        }
        Ok(answer)
    }

    /// The answer that all of the part's variants give, having passed its examples.
    fn solve(&self, part: Part) -> Result<Answer> {
        let built = self.solving.as_ref().map(|solving| (solving, &solving.tasks[0]));
        let unsolved = || {
            Exit::Usage.because(
                format!("there is no solver for day {} part {part}", self.day),
                "write one, or pass the answer: `cargo aoc submit ANSWER`",
            )
        };
        let (solving, whole) = built
            .filter(|(_, task)| task.solvers.iter().any(|it| it.part == part))
            .ok_or_else(unsolved)?;
        let solvers = whole.solvers.iter().filter(|solver| solver.part == part).cloned().collect();
        let task = Task { day: self.day, host: whole.host.clone(), solvers };
        let run = |case| solving.run(&task, &case, &StatusLine::new(), |_| {});
        let has_complaint = |runs: &[Run]| {
            runs.iter()
                .inspect(|run| ui::run::complain(run))
                .filter(|run| run.complaint().is_some())
                .count()
                > 0
        };

        // No known answers: the site's verdicts are checked by the caller, and a recorded one is no verdict.
        let cases = solving.cases_with(Default::default());
        for example in if self.arguments.force {
            Vec::new()
        } else {
            cases.examples(self.day, Policy::Checks)?
        } {
            if has_complaint(&run(example)?) {
                return Err(withheld(
                    "the solver fails an example",
                    "fix the solver; or if the example was guessed wrongly, correct it or pass --force",
                ));
            }
        }
        let runs = run(cases.real(self.day, self.input.clone()))?;
        if outcome::disagree(&runs) {
            return Err(ui::run::disagreement(&runs));
        }
        let answer = runs.first().and_then(Run::answer).cloned();
        let is_sound = !has_complaint(&runs);
        answer.filter(|_| is_sound).ok_or_else(|| {
            withheld("a solver failed", "fix it, or pick a variant that works with --name")
        })
    }

    fn await_turn(&self, record: &Record) -> Result<()> {
        let Some(until) = record.locked_until() else { return Ok(()) };
        if self.arguments.wait {
            ui::progress::count_down("the lock-out ends", until);
        }
        time_until(until, Timestamp::now()).map_or(Ok(()), |wait| {
            let message = format!(
                "the site takes no answer for another {}; nothing was sent",
                spell_wait(wait)
            );
            Err(Exit::NotJudged.because(message, "add --wait to send it as soon as it does"))
        })
    }

    /// The page, and the record with what the page shows. A page that is merely unavailable does
    /// not hold up an answer, as the site refuses one for the wrong part.
    fn consult(&self) -> Result<Option<(Page, Record)>> {
        let page = fetch::page(self.session, &self.store, self.day, false)
            .inspect_err(|failure| ui::note(&failure.message));
        let Ok(page) = page else { return Ok(None) };
        self.session.account.site()?.check_login(&page)?;
        fetch::learn(&self.store, self.day, &self.input, &page).map(|record| Some((page, record)))
    }

    fn send(&self, part: Part, answer: &str) -> Result<Exit> {
        let puzzle = self.store.puzzle(self.day);
        let reply = self.session.account.site()?.answer(puzzle, part, answer).map_err(|mut failure| {
            failure.hint += ". The answer may have arrived: it was not sent again, and nothing was recorded";
            failure
        })?;
        let answer = Some(answer).filter(|_| !(self.is_finale && part == Part::Two));
        // The verdict is shown even if it cannot be kept.
        let recorded = self.store.update_answers(self.day, &self.input.key, |record| {
            note_reply(record, part, answer, &reply)
        });
        ui::standings::verdict(puzzle, part, answer, &reply, self.session.audience);
        recorded?;

        let is_news = reply.verdict == Verdict::WrongLevel
            || (reply.verdict, part) == (Verdict::Right, Part::One);
        let page = is_news
            .then(|| self.consult().inspect_err(|failure| ui::note(&failure.message)).ok())
            .flatten()
            .flatten();
        Ok(match reply.verdict {
            Verdict::Right
                if self.is_finale && page.is_some_and(|(page, _)| page.offers_last_star) =>
            {
                self.send(Part::Two, LAST_STAR)?
            }
            Verdict::Right => Exit::Done,
            Verdict::Wrong | Verdict::TooHigh | Verdict::TooLow => Exit::Answer,
            Verdict::TooSoon | Verdict::WrongLevel | Verdict::Empty => Exit::NotJudged,
        })
    }
}

fn withheld(reason: impl std::fmt::Display, hint: &str) -> Failure {
    Exit::Answer.because(format!("{reason}; nothing was sent"), hint)
}

fn note_reply(record: &mut Record, part: Part, answer: Option<&str>, reply: &Reply) {
    if let Some(wait) = reply.wait {
        record.lock_for(wait, Timestamp::now());
    }
    let (known, answer) = (record.part_mut(part), answer.map(str::to_owned));
    match reply.verdict {
        Verdict::Right if answer.is_none() => known.solved = true,
        Verdict::Right => known.right = answer,
        Verdict::Wrong => known.wrong.extend(answer),
        Verdict::TooHigh => known.too_high.extend(answer),
        Verdict::TooLow => known.too_low.extend(answer),
        Verdict::TooSoon | Verdict::WrongLevel | Verdict::Empty => {}
    }
}
