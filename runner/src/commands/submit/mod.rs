//! `cargo aoc submit`: every check that needs no request comes first, and an answer is sent once.

mod candidate;

use super::shared::session::Session;
use super::shared::solving::Solving;
use super::shared::tasks::Purpose;
use super::shared::{account, fetch};
use crate::cli::Submit;
use crate::failure::{Exit, Result};
use crate::puzzle::{Day, Part};
use crate::site::{Page, Reply, Verdict};
use crate::store::Store;
use crate::store::input::{self, Input};
use crate::store::record::Record;
use crate::ui;
use candidate::{Candidate, withheld};
use jiff::Timestamp;

struct Submission<'a> {
    session: &'a Session,
    arguments: &'a Submit,
    /// `None` if no solver has to run.
    solving: Option<Solving<'a>>,
    store: Store,
    day: Day,
    input: Input,
    is_finale: bool,
}

pub fn submit(session: &Session, arguments: &Submit) -> Result<Exit> {
    let solve = &arguments.solve;
    if solve.input.is_some() || solve.example || solve.raw || solve.all {
        let message = "only an answer for one day's own input can be submitted";
        return Err(Exit::Usage.because(message, "leave out -i, -e, --raw and --all"));
    }
    session.account.logged_in()?;
    let calendar = account::calendar()?;
    let by_source = session.store().and_then(|store| {
        let no_day = || Exit::Usage.because("the project has no day yet", "name one with -d");
        Ok((store, solve.day.or(session.latest_day()).ok_or_else(no_day)?))
    });
    let is_last_star = solve.part == Some(Part::Two)
        && by_source.as_ref().is_ok_and(|(store, day)| calendar.is_finale(store.puzzle(*day)));
    let (solving, (store, day)) = if arguments.answer.is_some() || is_last_star {
        (None, by_source?)
    } else {
        let solving = Solving::build(session, solve, Purpose::Answers, false)?;
        let place = (solving.store.clone(), solving.tasks[0].day);
        (Some(solving), place)
    };

    account::require_open(store.puzzle(day))?;
    // Better to learn of a damaged file before any request.
    store.answers()?;
    let input = fetch::real_input(session, &store, day)?;
    let _lock = store.lock_submissions(day)?;
    let is_finale = calendar.is_finale(store.puzzle(day));
    Submission { session, arguments, solving, store, day, input, is_finale }.go()
}

impl Submission<'_> {
    fn go(&self) -> Result<Exit> {
        let record = self.store.answers()?.of(self.day, &self.input.key);
        let Some(mut candidate) = self.candidate(&record)? else { return self.year_is_complete() };
        self.require_own_input()?;
        // The player may have come further in the browser.
        if let Some((page, record)) = self.consult()? {
            if record.part(candidate.part).is_solved() {
                ui::note(format_args!("part {} was solved in the browser", candidate.part));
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
        ui::note(format_args!(
            "every star of {} is claimed; there is nothing to submit",
            self.store.year
        ));
        Ok(Exit::Done)
    }

    /// Players paste the example over their input to try it. If the two are equal, the site
    /// decides.
    fn require_own_input(&self) -> Result<()> {
        let reader = self.session.reader(false)?;
        let is_same = |path: &std::path::PathBuf| {
            reader.given(path, "").is_ok_and(|it| it.key == self.input.key)
        };
        if self.store.example_paths(self.day).iter().any(is_same) {
            let served = self.session.account.download_input(self.store.puzzle(self.day))?;
            if input::key_of(&crate::text::repair_lossily(served)) != self.input.key {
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
        let page = fetch::page(self.session, &self.store, self.day, false);
        let Ok(page) = page.inspect_err(|failure| ui::note(&failure.message)) else {
            return Ok(None);
        };
        self.session.account.site()?.check_login(&page)?;
        fetch::learn(&self.store, self.day, &self.input, &page).map(|record| Some((page, record)))
    }

    fn send(&self, candidate: &Candidate) -> Result<Exit> {
        let (puzzle, part, answer) =
            (self.store.puzzle(self.day), candidate.part, candidate.answer.as_deref());
        let reply = self.session.account.site()?.answer(puzzle, part, answer).map_err(|mut failure| {
            failure.hint += ". The answer may have arrived: it was not sent again, and nothing was recorded";
            failure
        })?;
        // The verdict is shown even if it cannot be kept.
        let recorded = self.store.update_answers(self.day, &self.input.key, |record| {
            note_reply(record, candidate, &reply)
        });
        ui::verdict::show(puzzle, part, answer, &reply, self.session.audience);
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
                Err(failure) => ui::note(failure.message),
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
