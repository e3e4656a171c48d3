//! Gets the answer from a solver's runs, and goes back to the solver after the verdict.

use super::refusal::{Question, withheld};
use super::runs;
use super::submission::{Source, Submission};
use crate::failure::{Exit, Result, join};
use crate::puzzle::Part;
use crate::puzzle::outcome::{Answer, Run};
use crate::run::cases::{Case, Policy};
use crate::run::options::RunOptions;
use crate::run::solving::Solving;
use crate::run::tasks::{Purpose, Task};
use crate::run::{accepted, answer_lines, judge};
use crate::site::Verdict;
use crate::store::answers::Answers;
use std::time::Duration;

/// The watch takes no keys while it runs a solver itself, so that must come to an end.
const TIME_IN_WATCH: Duration = Duration::from_secs(10);

pub struct Computed {
    pub answer: Answer,
    pub run: Run,
    pub questions: Vec<Question>,
}

impl Submission<'_> {
    /// The answer that all of the part's variants give, having passed its examples.
    pub(super) fn computed(&self, solving: Option<&Solving>, part: Part) -> Result<Computed> {
        let shown = match self.source {
            Source::Screen { shown, .. } => Some(shown),
            _ => None,
        };
        let examples = match shown {
            _ if self.force => Vec::new(),
            Some(shown) if shown.screen.has_examples || shown.is_from_older_source => {
                shown.on_examples()
            }
            _ => self.with_solver(solving, part, run_examples)?,
        };
        let (how_to_mend, how_to_pick) = match shown {
            Some(_) => ("press `x`", "`n`"),
            None => ("see `cargo aoc example`, or pass --force", "--name"),
        };
        let hint = format!("fix the solver; or if the example is wrong, {how_to_mend}");
        runs::require_passed(&examples, &hint)?;

        let variants = match shown {
            Some(shown) => shown.on_input(&self.input.key),
            None => self.with_solver(solving, part, |solving, task| {
                run_on(solving, task, &self.real_case(solving))
            })?,
        };
        if variants.is_empty() {
            let reason = format!("the screen has no answer of part {part} for your input");
            let hint = "press `s` once it has one; `e` and `p` change what is run";
            return Err(withheld(Exit::Answer, &reason, hint));
        }
        let run = runs::agreeing(&variants, how_to_pick)?.clone();
        if let Some(approved) = shown.and_then(|shown| shown.approved.clone()) {
            return Ok(Computed { answer: Answer::new(approved), run, questions: Vec::new() });
        }
        let answer = match &run.outcome {
            Ok(solved) => solved.answer.clone(),
            Err(_) if !run.candidates().is_empty() => self.picked(&run)?,
            Err(failed) => {
                let reason =
                    format!("day {} part {part} has no answer: {}", self.day, failed.message);
                let hint = "`cargo aoc submit ANSWER` sends one by hand";
                return Err(withheld(Exit::Answer, &reason, hint));
            }
        };
        let hint = match shown {
            Some(_) => "`s` asks again".to_owned(),
            None => self.how_to_force("it is the answer"),
        };
        let mut questions = shown.map(|shown| shown.questions(answer.value())).unwrap_or_default();
        questions.extend(runs::questions(&answer, &examples, &hint));
        Ok(Computed { answer, run, questions })
    }

    /// The candidate that the player picks. Not even `--force` picks one for them.
    fn picked(&self, run: &Run) -> Result<Answer> {
        answer_lines::pick(self.context, run).ok_or_else(|| {
            let values = join(run.candidates().into_iter().map(|found| found.answer), ", ");
            let (day, part) = (self.day, run.solver.part);
            let reason = format!("day {day} part {part} has only candidates: {values}");
            let hint = format!(
                "pick one on a terminal, or run `cargo aoc submit -d {day} -p {part} ANSWER`"
            );
            withheld(Exit::Usage, &reason, &hint)
        })
    }

    /// A right answer settles the guessed examples. After a wrong one, the player learns if the
    /// solver is not even consistent. The verdict is in by then, so trouble is only mentioned.
    pub(super) fn follow_up(&self, solving: Option<&Solving>, run: &Run, verdict: Verdict) {
        let (listener, part) = (self.context.listener, run.solver.part);
        if let Source::Screen { shown, is_current } = self.source
            && (shown.is_from_older_source || !is_current())
        {
            return;
        }
        let outcome = match verdict {
            Verdict::Right if accepted::has_guess(&self.store, self.day, part) => {
                self.with_solver(solving, part, |solving, task| {
                    let mut task = task.clone();
                    task.solvers.retain(|solver| *solver == run.solver);
                    judge::settle(solving, &task);
                    Ok(None)
                })
            }
            Verdict::Wrong | Verdict::TooHigh | Verdict::TooLow => {
                self.with_solver(solving, part, |solving, task| {
                    let cost = run.time().unwrap_or_default();
                    solving.changing_answer(task, &self.real_case(solving), run, cost)
                })
            }
            _ => Ok(None),
        };
        if let Some(note) = outcome.unwrap_or_else(|failure| Some(failure.message)) {
            listener.note(&note);
        }
    }

    /// It has no known answers: the site's verdicts are applied later, and a recorded one is none.
    fn real_case(&self, solving: &Solving) -> Case {
        solving.cases_with(Answers::default()).real(self.day, self.input.clone())
    }

    /// Does `work` with the solvers of `part`. For the watch, they are built first.
    fn with_solver<T>(
        &self,
        solving: Option<&Solving>,
        part: Part,
        work: impl FnOnce(&Solving, &Task) -> Result<T>,
    ) -> Result<T> {
        if let (None, Source::Screen { is_current, .. }) = (solving, &self.source) {
            let context = self.context.reopen()?;
            let solve = RunOptions {
                day: Some(self.day),
                part: Some(part),
                timeout: self.solve.timeout.or(Some(TIME_IN_WATCH)),
                ..self.solve.clone()
            };
            let solving = Solving::build(&context, &solve, Purpose::Answers, false)?;
            if !is_current() {
                return Err(
                    Exit::NotJudged.because("a file was saved meanwhile", "press `s` again")
                );
            }
            return self.with_solver(Some(&solving), part, work);
        }
        let built = solving.map(|solving| (solving, solving.tasks[0].only(part)));
        let Some((solving, task)) = built.filter(|(_, task)| !task.solvers.is_empty()) else {
            let message = format!("there is no solver for day {} part {part}", self.day);
            return Err(Exit::Usage.because(message, "write one, or run `cargo aoc submit ANSWER`"));
        };
        work(solving, &task)
    }
}

fn run_examples(solving: &Solving, task: &Task) -> Result<Vec<Run>> {
    let examples = solving.cases_with(Answers::default()).examples(task.day, Policy::Checks)?;
    let mut runs = Vec::new();
    for example in solving.readable(task, examples)? {
        runs.extend(run_on(solving, task, &example)?);
    }
    Ok(runs)
}

fn run_on(solving: &Solving, task: &Task, case: &Case) -> Result<Vec<Run>> {
    let listener = solving.context.listener;
    let runs = solving.run(task, case, &*listener.progress(None), |_| {})?;
    runs.iter()
        .filter(|run| run.is_example || run.candidates().is_empty())
        .for_each(|run| listener.complain(run));
    Ok(runs)
}
