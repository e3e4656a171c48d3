//! Which inputs a day is run on, and what its answers are held against.

use super::options::RunOptions;
use super::parameters;
use super::tasks::Task;
use crate::exec::Conditions;
use crate::failure::{Exit, Result, join};
use crate::os::path::{self, shown};
use crate::puzzle::outcome::{Mark, Outcome};
use crate::puzzle::{Day, Part};
use crate::session::context::Context;
use crate::session::fetch::{self, Real};
use crate::store::Store;
use crate::store::answers::Answers;
use crate::store::examples::case::{ExampleCase, parts_to_run};
use crate::store::examples::{Example, ExampleFiles, answers_to, own};
use crate::store::input::Input;
use crate::store::record::DayRecord;
use crate::text;

pub struct Case {
    pub input: Input,
    expected: Expected,
    /// It is the day's own input, and no file that was given.
    is_real: bool,
}

enum Expected {
    Example(Box<ExampleCase>),
    Known(Box<DayRecord>),
}

impl Case {
    pub fn is_example(&self) -> bool {
        matches!(self.expected, Expected::Example(_))
    }

    /// What a solver of `part` is run under.
    pub fn conditions_for(&self, part: Part) -> Conditions {
        match &self.expected {
            Expected::Example(example) => example.conditions(part),
            Expected::Known(_) if self.is_real => {
                Conditions { is_real_input: true, ..Conditions::default() }
            }
            Expected::Known(_) => {
                Conditions { environment: parameters::from_shell(), ..Conditions::default() }
            }
        }
    }

    pub fn covers(&self, part: Part) -> bool {
        match &self.expected {
            Expected::Example(example) => example.parts.contains(&part),
            Expected::Known(_) => true,
        }
    }

    /// The example's answer, or the one that the site has accepted.
    pub fn expected_answer(&self, part: Part) -> Option<&str> {
        match &self.expected {
            Expected::Example(case) => Some(&case.example.facts.answers.get(&part)?.answer),
            Expected::Known(record) => record.part(part).right.as_deref(),
        }
    }

    /// What `check --record` has kept.
    pub fn recorded_answer(&self, part: Part) -> Option<&str> {
        let Expected::Known(record) = &self.expected else { return None };
        record.part(part).recorded.as_deref()
    }

    /// Holds the outcome against what is known. A guess that the solver gave stops being one.
    pub fn judge(&self, part: Part, outcome: &Outcome) -> Mark {
        let answer = outcome.as_ref().ok().map(|solved| &solved.answer);
        let has_failed = outcome.as_ref().is_err_and(|failed| failed.cause.is_failure());
        match &self.expected {
            Expected::Example(_) if answer.is_none() && !has_failed => Mark::Unknown,
            Expected::Example(example) => example.judge(part, answer),
            Expected::Known(_) if has_failed => Mark::Unknown,
            Expected::Known(record) => record.part(part).mark(answer),
        }
    }

    /// Whether it is the day's own input.
    pub fn is_real(&self) -> bool {
        self.is_real
    }
}

/// What a command runs each day on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Policy {
    /// The real input, or for want of one the examples.
    InputOrExamples,
    /// The examples, and then the real input if there is one.
    ExamplesThenInput,
    /// The examples that have an expected answer, and then the real input if there is one.
    Checks,
}

pub struct Cases<'a> {
    pub context: &'a Context,
    pub store: &'a Store,
    pub solve: &'a RunOptions,
    pub answers: Answers,
}

impl Cases<'_> {
    pub fn of(&self, task: &Task, policy: Policy) -> Result<Vec<Case>> {
        let day = task.day;
        if let Some(path) = &self.solve.input {
            let input = self.context.reader(self.solve.raw)?.given(path, &shown(path))?;
            return Ok(vec![Case { is_real: false, ..self.real(day, input) }]);
        }
        if self.solve.example {
            return self.asked_examples(day, policy);
        }
        let examples = || self.examples(day, policy);
        let mut real = fetch::input(self.context, self.store, day, self.solve.raw)?;
        if let Real::Ready(input) = &mut real
            && input.repairs == [text::LINE_ENDS]
            && task.executables.values().any(|executable| executable.host.habits.splits_at_crlf)
            && let Ok(own) = path::real(&self.store.inputs.path(day))
        {
            (input.path, input.repairs) = (own, Vec::new());
        }
        match real {
            Real::Ready(input) if policy == Policy::InputOrExamples => {
                Ok(vec![self.real(day, input)])
            }
            Real::Ready(input) => {
                Ok(examples()?.into_iter().chain([self.real(day, input)]).collect())
            }
            Real::Unavailable(failure) => {
                if let Some(source) = task.source_with_input() {
                    let name = self.store.root.name_of(source);
                    return Ok(vec![
                        self.real(day, self.context.reader(true)?.given(source, &name)?),
                    ]);
                }
                let examples = examples()?;
                if examples.is_empty() {
                    return Err(failure);
                }
                if !self.context.account.has_explained_absence.replace(true) {
                    self.context.listener.note(&format!(
                        "{}, so examples stand in for what is missing",
                        failure.message
                    ));
                    self.context
                        .listener
                        .note_once(&format!("for your own input, {}", failure.hint));
                }
                Ok(examples)
            }
        }
    }

    pub fn real(&self, day: Day, input: Input) -> Case {
        mention_repairs(self.context, &input);
        Case {
            expected: Expected::Known(Box::new(self.answers.of(day, &input.key))),
            input,
            is_real: true,
        }
    }

    /// For `--example`, where to run nothing would look like success.
    fn asked_examples(&self, day: Day, policy: Policy) -> Result<Vec<Case>> {
        let is_one_day = self.solve.day.is_some() || !(self.solve.all || policy == Policy::Checks);
        if let Some(label) = &self.solve.example_label
            && !self.own_examples(day).iter().any(|path| own::answers_to(path, label))
        {
            match ExampleFiles::of(self.store).labelled(day, Some(label)) {
                Err(failure) if is_one_day => return Err(failure),
                Err(_) => return Ok(Vec::new()),
                Ok(_) => {}
            }
        }
        let cases = self.examples(day, policy)?;
        let part = self.solve.part.filter(|_| !cases.is_empty());
        let is_covered = cases.iter().any(|case| part.is_none_or(|part| case.covers(part)));
        if is_covered || policy == Policy::Checks {
            return Ok(cases);
        }
        let which = part.map(|part| format!(" for part {part}")).unwrap_or_default();
        let path = self.store.root.name_of(&ExampleFiles::of(self.store).path(day));
        let hint = match ExampleFiles::of(self.store).paths(day).is_empty() {
            true => format!(
                "`cargo aoc example -d {day}` picks one from the page, or write one to {path}"
            ),
            false => format!("`cargo aoc example -d {day}` shows which parts each is for"),
        };
        Err(Exit::Input.because(format!("day {day} has no example{which}"), hint))
    }

    fn own_examples(&self, day: Day) -> Vec<std::path::PathBuf> {
        self.context.project.layout.examples(self.store.puzzle(day))
    }

    pub fn examples(&self, day: Day, policy: Policy) -> Result<Vec<Case>> {
        for stray in ExampleFiles::of(self.store).strays(day) {
            self.context.listener.note_once(&format!(
                "{} is not used: an example is dayN.txt or dayN-LABEL.txt, with a .toml of that name",
                self.store.root.name_of(&stray)
            ));
        }
        let all = ExampleFiles::of(self.store).all(day)?;
        let label = self.solve.example_label.as_deref();
        let is_asked = |example: &&Example| label.is_none_or(|own| answers_to(&example.path, own));
        let own = own::paired(self.own_examples(day), &all);
        // Unless its own label is asked for, the player's copy runs in its place.
        let has_copy = |example: &Example| {
            label.is_none() && own.iter().any(|(_, same)| same.path == example.path)
        };
        let mut cases = Vec::new();
        for example in all.iter().filter(is_asked).filter(|example| !has_copy(example)) {
            let parts = parts_to_run(example, &all, policy == Policy::Checks);
            if parts.is_empty() {
                continue;
            }
            let name = self.store.root.name_of(&example.path);
            let input = match self.context.reader(self.solve.raw)?.given(&example.path, &name) {
                Err(failure) if parts.iter().all(|&part| example.facts.guess(part).is_some()) => {
                    self.context.listener.note_once(&failure.message);
                    continue;
                }
                input => input?,
            };
            mention_repairs(self.context, &input);
            parameters::check(self.context, self.store, day, example);
            let case = ExampleCase {
                files: ExampleFiles::of(self.store),
                day,
                example: example.clone(),
                parts,
            };
            cases.push(Case { input, expected: Expected::Example(Box::new(case)), is_real: false });
        }
        for (path, example) in
            own.iter().filter(|(path, _)| label.is_none_or(|asked| own::answers_to(path, asked)))
        {
            let parts = parts_to_run(example, &all, policy == Policy::Checks);
            if !parts.is_empty() {
                let input = self
                    .context
                    .reader(self.solve.raw)?
                    .given(path, &self.store.root.name_of(path))?;
                mention_repairs(self.context, &input);
                let case = ExampleCase {
                    files: ExampleFiles::of(self.store),
                    day,
                    example: example.clone(),
                    parts,
                };
                cases.push(Case {
                    input,
                    expected: Expected::Example(Box::new(case)),
                    is_real: false,
                });
            }
        }
        Ok(cases)
    }
}

fn mention_repairs(context: &Context, input: &Input) {
    if !input.repairs.is_empty() {
        context.listener.note(&format!(
            "{}: {} for this run; --raw turns that off",
            input.name,
            join(&input.repairs, " and ")
        ));
    }
}
