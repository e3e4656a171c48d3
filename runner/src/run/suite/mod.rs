//! Builds and runs the `#[test]`s of one day, or of all.

mod crates;
mod owners;
pub mod view;

use super::options::RunOptions;
use super::tasks::{own_macros, with_status};
use crate::build::{Builder, Options, Request, Subject};
use crate::exec::{Executor, Harness};
use crate::failure::{Exit, Result, join};
use crate::puzzle::{Day, Year};
use crate::session::context::Context;
use crate::source::Outline;
use crates::Suite;
use owners::{Owner, Owners};
use std::collections::BTreeSet;

/// What came of one crate's tests.
pub struct TestRun {
    pub year: Year,
    /// `None` if they are those of several days.
    pub day: Option<Day>,
    /// The crate's root, as users are shown it.
    pub file: String,
    pub count: usize,
    /// Why they did not all pass.
    pub trouble: Option<String>,
}

/// Runs the tests of the day in `solve`, or of every day. The harness gets the `arguments`.
pub fn run(
    context: &Context,
    solve: &RunOptions,
    arguments: &[String],
    show: impl Fn(&TestRun),
) -> Result<Exit> {
    let (year, existing) = (context.own_store()?.year, context.project.existing_days());
    let day = solve.day.or(context.latest_day()).unwrap_or(Day::FIRST);
    let existing = &existing | &context.project.days();
    // On the macros, a day that the source does not show may be a macro's work.
    let has_no_day = !solve.all && !existing.contains(&day);
    let mut days = if solve.all { existing.clone() } else { [day].into() };
    days.retain(|&day| solve.includes(day));
    let mut testing =
        Testing { context, solve, arguments, year, show: &show, count: 0, exit: Exit::Done };
    for suite in crates::of(context, year, &days)? {
        testing.suite(&suite);
    }
    match (testing.count, testing.exit) {
        (0, Exit::Done) if has_no_day => {
            let hint =
                format!("`cargo aoc new -d {day}` adds it; the days are {}", join(existing, ", "));
            return Err(Exit::Usage.because(format!("there is no day {day}"), hint));
        }
        (0, Exit::Done) => {
            let whose = if solve.all { year.to_string() } else { format!("day {day}") };
            let which = if arguments.is_empty() { "" } else { " that these arguments select" };
            context.listener.note(&format!("{whose} has no tests{which}"));
        }
        _ => {}
    }
    Ok(testing.exit)
}

struct Testing<'a> {
    context: &'a Context,
    solve: &'a RunOptions,
    arguments: &'a [String],
    year: Year,
    show: &'a dyn Fn(&TestRun),
    /// How many tests were run so far, and what they add up to.
    count: usize,
    exit: Exit,
}

impl Testing<'_> {
    /// If a crate of several days does not build, the days that build alone are still tested.
    fn suite(&mut self, suite: &Suite) {
        let outline = suite.outline(self.context, self.year);
        // Building a crate with no tests would only take time.
        if suite.own_day.is_some()
            && !outline.modules.iter().any(|module| module.text.contains("test"))
        {
            return;
        }
        let asked = suite.days.first().copied().filter(|_| !self.solve.all);
        let mut days = match self.solve.listed {
            Some(_) => suite.days.iter().rev().copied().map(Some).collect(),
            None => vec![asked],
        };
        let mut reported = BTreeSet::new();
        while let Some(day) = days.pop() {
            let Err(failure) = self.days(suite, &outline, day) else { continue };
            if day.is_none() && suite.days.len() > 1 && failure.exit == Exit::Project {
                days.extend(suite.days.iter().rev().copied().map(Some));
            }
            self.exit = self.exit.and(failure.exit);
            if !reported.iter().any(|shown: &String| shown.contains(&failure.details)) {
                self.context.listener.failure(&failure);
                reported.insert(failure.details);
            }
        }
    }

    /// Tests one `day`, or all that the suite has.
    fn days(&mut self, suite: &Suite, outline: &Outline, day: Option<Day>) -> Result<()> {
        let Self { context, solve, arguments, year, .. } = *self;
        let tests = self.build(suite, outline, day.filter(|_| suite.own_day.is_none()))?;
        let (scratch, timeout) = (context.scratch()?, solve.timeout);
        let caller = context.scope.outside.caller();
        let executor = Executor { caller, scratch, timeout, memory_limit: solve.memory_limit };
        let owners = Owners::of(outline, year);
        let mut names = executor.list_tests(&tests, arguments)?;
        names.retain(|name| match (owners.of_test(name), day) {
            _ if suite.own_day.is_some() => true,
            (owner, Some(day)) => owner == Owner::Day(day),
            (owner, None) => owner != Owner::OtherYear,
        });
        if names.is_empty() {
            return Ok(());
        }
        let (day, file) =
            (day.or(suite.own_day), context.project.layout.name_of(&outline.root().path));
        let whose = day.map_or(year.to_string(), |day| format!("day {day}"));
        context.listener.did("Testing", &format!("{whose} in {file}"));
        let status = context.listener.progress(None);
        let trouble = executor.run_tests(&tests, arguments, &names, &mut *status.relay_tests())?;
        status.clear();
        self.count += names.len();
        (self.show)(&TestRun { year, day, file, count: names.len(), trouble: trouble.clone() });
        if let Some(trouble) = trouble {
            let which = day.map_or("--all".to_owned(), |day| format!("-d {day}"));
            let hint =
                format!("`cargo aoc test {which} -- NAME --nocapture` runs one, with its output");
            context.listener.failure(&Exit::Answer.because(format!("{whose}: {trouble}"), hint));
            self.exit = self.exit.and(Exit::Answer);
        }
        Ok(())
    }

    fn build(&self, suite: &Suite, outline: &Outline, day: Option<Day>) -> Result<Harness> {
        let (context, Suite { metadata, package, target, .. }) = (self.context, suite);
        let options = Options {
            offline: context.scope.offline,
            for_tests: true,
            is_final: false,
            ..self.solve.build.clone()
        };
        let builder = Builder::new(Request {
            subject: Subject::Tests { year: self.year },
            metadata,
            package,
            target,
            outline,
            options,
            macros: own_macros(context)?,
            missing_inputs: Vec::new(),
            scratch: context.scratch()?.into(),
        })?;
        let harness = with_status(context.listener, |on_event| builder.tests(day, on_event))?;
        context.listener.compiler_said(harness.warnings.as_deref().unwrap_or_default());
        let folder = package.manifest_path.as_std_path().with_file_name("");
        Ok(Harness { path: harness.executable, folder, environment: harness.environment })
    }
}
