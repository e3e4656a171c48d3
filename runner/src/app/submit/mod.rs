//! Submitting: every check that needs no request comes first, and an answer is sent once.

mod candidate;

use crate::app::context::Context;
use crate::app::solving::Solving;
use crate::app::tasks::Purpose;
use crate::app::{account, fetch};
use crate::puzzle::failure::{Exit, Result};
use crate::puzzle::{Day, Part, Puzzle};
use crate::site::{Page, Reply, Verdict};
use crate::store::Store;
use crate::store::input::{self, Input};
use crate::store::record::Record;
use candidate::{Candidate, withheld};
use jiff::Timestamp;

pub struct Settings {
    /// Sent instead of a solver's answer.
    pub answer: Option<String>,
    pub solve: super::solving::Settings,
    pub wait: bool,
    pub force: bool,
}

/// Is shown each reply, with the answer that it is for.
pub type OnReply<'a> = &'a dyn Fn(Puzzle, Part, Option<&str>, &Reply);

struct Submission<'a> {
    on_reply: OnReply<'a>,
    context: &'a Context,
    arguments: &'a Settings,
    /// `None` if no solver has to run.
    solving: Option<Solving<'a>>,
    store: Store,
    day: Day,
    input: Input,
    is_finale: bool,
}

pub fn submit(context: &Context, arguments: &Settings, on_reply: OnReply) -> Result<Exit> {
    let solve = &arguments.solve;
    if solve.input.is_some() || solve.example || solve.raw || solve.all {
        let message = "only an answer for one day's own input can be submitted";
        return Err(Exit::Usage.because(message, "leave out -i, -e, --raw and --all"));
    }
    context.account.logged_in()?;
    let calendar = account::calendar()?;
    let by_source = context.store().and_then(|store| {
        let no_day = || Exit::Usage.because("the project has no day yet", "name one with -d");
        Ok((store, solve.day.or(context.latest_day()).ok_or_else(no_day)?))
    });
    let is_last_star = solve.part == Some(Part::Two)
        && by_source.as_ref().is_ok_and(|(store, day)| calendar.is_finale(store.puzzle(*day)));
    let (solving, (store, day)) = if arguments.answer.is_some() || is_last_star {
        (None, by_source?)
    } else {
        let solving = Solving::build(context, solve, Purpose::Answers, false)?;
        let place = (solving.store.clone(), solving.tasks[0].day);
        (Some(solving), place)
    };

    account::require_open(store.puzzle(day))?;
    // Better to learn of a damaged file before any request.
    store.answers()?;
    let input = fetch::real_input(context, &store, day)?;
    let _lock = store.lock_submissions(day)?;
    let is_finale = calendar.is_finale(store.puzzle(day));
    Submission { on_reply, context, arguments, solving, store, day, input, is_finale }.go()
}

impl Submission<'_> {
    fn go(&self) -> Result<Exit> {
        let record = self.store.answers()?.of(self.day, &self.input.key);
        let Some(mut candidate) = self.candidate(&record)? else { return self.year_is_complete() };
        self.require_own_input()?;
        // The player may have come further in the browser.
        if let Some((page, record)) = self.consult()? {
            if record.part(candidate.part).is_solved() {
                self.context
                    .listener
                    .note(&format!("part {} was solved in the browser", candidate.part));
                let Some(next) = self.candidate(&record)? else { return self.year_is_complete() };
                candidate = next;
            }
            if candidate.part == Part::Two && page.stars == 0 {
                return Err(withheld(
                    Exit::NotJudged,
                    "part 2 is not open yet",
                    "submit part 1 first",
                ));
            }
            if candidate.answer.is_none() && page.lacks_stars {
                let hint = "`cargo aoc status` shows which are missing";
                return Err(withheld(Exit::NotJudged, "the last star needs all the others", hint));
            }
        }
        self.send(&candidate)
    }

    fn year_is_complete(&self) -> Result<Exit> {
        self.context.listener.note(&format!(
            "every star of {} is claimed; there is nothing to submit",
            self.store.year
        ));
        Ok(Exit::Done)
    }

    /// Players paste the example over their input to try it. If the two are equal, the site
    /// decides.
    fn require_own_input(&self) -> Result<()> {
        let reader = self.context.reader(false)?;
        let is_same = |path: &std::path::PathBuf| {
            reader.given(path, "").is_ok_and(|it| it.key == self.input.key)
        };
        if self.store.example_paths(self.day).iter().any(is_same) {
            let served = self.context.account.download_input(self.store.puzzle(self.day))?;
            if input::key_of(&crate::puzzle::text::repair_lossily(served)) != self.input.key {
                let hint =
                    format!("`cargo aoc input -d {} --force` brings your input back", self.day);
                return Err(withheld(
                    Exit::Input,
                    &format!("{} holds the example", self.input.name),
                    &hint,
                ));
            }
        }
        Ok(())
    }

    /// The page, and the record with what the page shows. A page that is merely unavailable does
    /// not hold up an answer, as the site refuses one for the wrong part.
    fn consult(&self) -> Result<Option<(Page, Record)>> {
        let page = fetch::page(self.context, &self.store, self.day, false);
        let Ok(page) = page.inspect_err(|failure| self.context.listener.note(&failure.message))
        else {
            return Ok(None);
        };
        self.context.account.site()?.check_login(&page)?;
        fetch::learn(&self.store, self.day, &self.input, &page).map(|record| Some((page, record)))
    }

    fn send(&self, candidate: &Candidate) -> Result<Exit> {
        let (puzzle, part, answer) =
            (self.store.puzzle(self.day), candidate.part, candidate.answer.as_deref());
        let reply = self.context.account.site()?.answer(puzzle, part, answer).map_err(|mut failure| {
            failure.hint += ". The answer may have arrived: it was not sent again, and nothing was recorded";
            failure
        })?;
        // The verdict is shown even if it cannot be kept.
        let recorded = self.store.update_answers(self.day, &self.input.key, |record| {
            note_reply(record, candidate, &reply)
        });
        (self.on_reply)(puzzle, part, answer, &reply);
        recorded?;

        // A right part 1 opens part 2, and only the page can explain a wrong level.
        if matches!((reply.verdict, part), (Verdict::Right, Part::One) | (Verdict::WrongLevel, _)) {
            match self.consult() {
                Ok(Some((page, _)))
                    if reply.verdict == Verdict::Right
                        && self.is_finale
                        && page.offers_last_star =>
                {
                    return self.send(&Candidate::LAST_STAR);
                }
                Ok(_) => {}
                Err(failure) => self.context.listener.note(&failure.message),
            }
        }
        Ok(match reply.verdict {
            Verdict::Right => Exit::Done,
            Verdict::Wrong | Verdict::TooHigh | Verdict::TooLow => Exit::Answer,
            Verdict::TooSoon | Verdict::WrongLevel | Verdict::Empty => Exit::NotJudged,
        })
    }
}

fn note_reply(record: &mut Record, candidate: &Candidate, reply: &Reply) {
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
