//! Settles between the ways to call a day that its source leaves open.
//!
//! All are tried if a run is quick. If they agree there is nothing to ask, and a known answer
//! decides. Otherwise the player is asked, once for the repository.

use super::Solving;
use crate::exec::{Conditions, Job, Reading, Returned};
use crate::failure::{Exit, Failure, Result, join};
use crate::project::plain::TRIM;
use crate::puzzle::Part;
use crate::puzzle::outcome::{Cause, Mark};
use crate::run::cases::Case;
use crate::run::decisions::Decisions;
use crate::term::Progress;
use std::collections::BTreeMap;
use std::time::Duration;

/// A run that takes longer is not repeated in another way.
const QUICK: Duration = Duration::from_secs(1);

/// A reading that is tried beside one that has answered may be wrong enough never to end.
const PATIENCE: Duration = Duration::from_secs(5);

/// What one reading gave. Of these fields, the first that differs tells the better reading.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    known_answers: usize,
    has_not_failed: bool,
    is_not_wrong: bool,
}

struct Tried {
    returned: Returned,
    merit: Merit,
    /// Its answers, or what stands in their place.
    answers: String,
}

/// The call that a run has made.
pub(super) struct FirstCall<'a> {
    pub job: Job<'a>,
    pub case: &'a Case,
    pub reading: usize,
    pub time: Duration,
}

impl FirstCall<'_> {
    fn judged(&self, returned: Returned) -> Tried {
        let solver = self.job.solver;
        let parts = Part::BOTH
            .into_iter()
            .filter(|&part| (solver.both || part == solver.part) && self.case.covers(part));
        let outcomes: Vec<_> = parts.map(|part| (part, returned.for_part(part))).collect();
        let marks: Vec<_> =
            outcomes.iter().map(|(part, outcome)| self.case.judge(*part, outcome)).collect();
        let failures = outcomes.iter().filter_map(|(_, outcome)| outcome.as_ref().err());
        let merit = Merit {
            known_answers: marks
                .iter()
                .filter(|mark| matches!(mark, Mark::Right | Mark::Unchanged))
                .count(),
            has_not_failed: !failures.clone().any(|failed| failed.cause.is_failure()),
            is_not_wrong: !marks
                .iter()
                .any(|mark| matches!(mark, Mark::Wrong(_) | Mark::Changed(_))),
        };
        let answers = outcomes.iter().map(|(_, outcome)| {
            outcome.as_ref().map_or("no answer", |solved| solved.answer.value())
        });
        Tried { answers: join(answers, " and "), returned, merit }
    }
}

impl Solving<'_> {
    /// What the right reading returns, which is chosen from now on.
    pub(super) fn settled(
        &self,
        first: &FirstCall,
        returned: Returned,
        status: &dyn Progress,
    ) -> Result<Returned> {
        let (job, is_quick) = (first.job, first.time < QUICK);
        let readings = &job.executable.readings;
        if readings.all.len() < 2 {
            return Ok(if is_quick {
                self.with_line_feed_blamed(job, returned, status)
            } else {
                returned
            });
        }
        let mut decisions = Decisions::recall(self.context);
        let mut open = decisions.allowed(&readings.all);
        if !is_quick && open.len() > 1 {
            self.context.listener.note_once(&format!(
                "day {} is too slow to be tried in two ways; if it is meant as {}, {}",
                job.solver.day,
                readings.all[open[1]].shown,
                settings_for([&readings.all[open[0]], &readings.all[open[1]]], job)[1]
            ));
            open.truncate(1);
        }
        let first_tried = first.judged(returned);
        let time_limit = if first_tried.merit.has_not_failed && is_quick {
            Some(PATIENCE)
        } else {
            job.conditions.time_limit
        };
        let conditions = &Conditions { time_limit, ..job.conditions.clone() };
        let mut tried = BTreeMap::from([(first.reading, first_tried)]);
        let try_all = |tried: &mut BTreeMap<usize, Tried>, indices: &[usize]| -> Result<()> {
            for &index in
                indices.iter().filter(|index| !tried.contains_key(index)).collect::<Vec<_>>()
            {
                let executable = &job.executable.with_reading(index);
                let returned =
                    self.call(Job { executable, conditions, ..job }, &|| status.mute(job.solver))?;
                tried.insert(index, first.judged(returned));
            }
            Ok(())
        };
        try_all(&mut tried, &open)?;
        // What was decided for the repository may not hold for this day.
        let is_sound = |tried: &Tried| tried.merit.has_not_failed && tried.merit.is_not_wrong;
        if is_quick && !open.iter().any(|index| is_sound(&tried[index])) {
            open.extend(
                (0..readings.all.len()).filter(|index| !open.contains(index)).collect::<Vec<_>>(),
            );
            try_all(&mut tried, &open)?;
        }

        let merit = open.iter().map(|index| tried[index].merit.clone()).max();
        let best: Vec<_> = open
            .iter()
            .copied()
            .filter(|index| Some(&tried[index].merit) == merit.as_ref())
            .collect();
        let gives_same = |one: usize| {
            best.iter()
                .copied()
                .filter(|other| tried[other].answers == tried[&one].answers)
                .collect::<Vec<_>>()
        };
        let distinct: Vec<_> =
            best.iter().copied().filter(|&index| gives_same(index)[0] == index).collect();
        let is_disputed = distinct.len() > 1 && is_sound(&tried[&best[0]]);
        let chosen = match is_disputed {
            true => {
                status.clear();
                let ways: Vec<_> = distinct
                    .iter()
                    .map(|index| (&readings.all[*index], tried[index].answers.as_str()))
                    .collect();
                distinct[self.ask(first, &ways)?]
            }
            false => best[0],
        };
        if is_disputed || (tried[&chosen].merit.known_answers > 0 && best.len() < open.len()) {
            decisions.follow(gives_same(chosen).iter().map(|&index| &readings.all[index]));
            decisions.remember(self.context);
        } else if chosen != open[0] && !tried[&open[0]].merit.has_not_failed {
            let [failed, used] = [open[0], chosen].map(|index| &readings.all[index]);
            let cause = match used.aspects.get(TRIM) {
                Some(trims) if trims == "true" && failed.aspects.get(TRIM) != Some(trims) => {
                    "with the input's last line feed".to_owned()
                }
                _ => format!("as {}", failed.shown),
            };
            status.clear();
            let (day, setting) = (job.solver.day, &settings_for([failed, used], job)[1]);
            self.context.listener.note_once(&format!(
                "day {day} fails {cause}, so it runs as {}; to say so, {setting}",
                used.shown
            ));
        }
        readings.choose(chosen);
        Ok(tried[&chosen].returned.clone())
    }

    /// Which of the `ways`, each with its answers, the player means.
    fn ask(&self, first: &FirstCall, ways: &[(&Reading, &str)]) -> Result<usize> {
        let solver = first.job.solver;
        let part = if solver.both { String::new() } else { format!(" part {}", solver.part) };
        let subject = format!(
            "day {}{part} can be called in ways that give different answers on {}",
            solver.day, first.case.input.name
        );
        let options: Vec<_> = ways
            .iter()
            .map(|(reading, answers)| format!("{answers} from {}", reading.shown))
            .collect();
        let undecided = || -> Failure {
            let [one, other] = settings_for([ways[0].0, ways[1].0], first.job);
            Exit::Usage.because(format!("{subject}:\n  {}", options.join("\n  ")), format!("for the first, {one}; for the second, {other}. On a terminal you are asked instead"))
        };
        self.context
            .listener
            .picks(&format!("{subject}. Which is yours?"), &options)
            .ok_or_else(undecided)
    }

    /// Adds the cause to a failure that does not happen without the input's last line feed.
    fn with_line_feed_blamed(
        &self,
        job: Job,
        mut returned: Returned,
        status: &dyn Progress,
    ) -> Returned {
        let has_failed = |returned: &Returned| {
            returned.for_part(job.solver.part).is_err_and(|failed| {
                matches!(failed.cause, Cause::Panic | Cause::Error | Cause::Crash)
            })
        };
        let is_function = !job.executable.readings.all.is_empty();
        let runs_without = || {
            let text =
                std::fs::read_to_string(job.input).ok().filter(|text| text.ends_with('\n'))?;
            let file = tempfile::NamedTempFile::new_in(self.executor.scratch).ok()?;
            std::fs::write(&file, text.trim_end_matches('\n')).ok()?;
            let conditions = &Conditions {
                time_limit: Some(QUICK),
                is_real_input: false,
                ..job.conditions.clone()
            };
            let trial = self
                .call(Job { input: file.path(), conditions, ..job }, &|| status.mute(job.solver))
                .ok()?;
            Some(!trial.for_part(job.solver.part).is_err_and(|failed| failed.cause.is_failure()))
        };
        // The macros drop that line feed themselves.
        if (is_function || job.executable.program.is_some())
            && has_failed(&returned)
            && runs_without() == Some(true)
        {
            let is_handed_text =
                job.executable.readings.all.iter().any(|reading| reading.shown.contains("input"));
            let setting = if is_handed_text { ", or set trim = true in aoc.toml" } else { "" };
            returned.explain(&format!("it runs without the input's last line feed, so split with `lines()` or use `trim_end()`{setting}"));
        }
        returned
    }
}

/// What to write to choose each of two readings.
fn settings_for(readings: [&Reading; 2], job: Job) -> [String; 2] {
    let [one, other] = readings.map(|reading| &reading.aspects);
    let is_about_trim = one
        .iter()
        .all(|(question, answer)| question == TRIM || other.get(question) == Some(answer));
    readings.map(|reading| match reading.aspects.get(TRIM).filter(|_| is_about_trim) {
        Some(trims) => format!("set trim = {trims} in aoc.toml"),
        None => {
            let entry = toml::Value::from(reading.shown.as_str());
            let entries = match job.solver.part {
                _ if job.solver.both => entry.to_string(),
                Part::One => format!("{entry}, \"…\""),
                Part::Two => format!("\"…\", {entry}"),
            };
            format!("set parts = [{entries}] under [day.{}] in aoc.toml", job.solver.day)
        }
    })
}
