//! Builds the project, and picks the solvers that the flags ask for.

use super::Listener;
use super::context::Context;
use crate::app::solving::RunOptions;
use crate::build::{Builder, Event, Host, OnEvent, Options, Request};
use crate::failure::{Exit, Failure, Result, join};
use crate::puzzle::{Day, Part, SolverId, Year};
use std::collections::{BTreeMap, BTreeSet};

/// One day's share of the work.
pub struct Task {
    pub day: Day,
    /// `None` if the day does not build.
    pub host: Option<Host>,
    /// Those that the flags select.
    pub solvers: Vec<SolverId>,
}

impl Task {
    pub fn only(&self, part: Part) -> Self {
        let solvers = self.solvers.iter().filter(|solver| solver.part == part).cloned().collect();
        Self { day: self.day, host: self.host.clone(), solvers }
    }
}

pub struct Tasks {
    pub year: Year,
    /// Never empty.
    pub list: Vec<Task>,
    /// Not `Done` if some of the project does not build.
    pub exit: Exit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Answers,
    Benchmark,
}

pub fn builder<'a>(
    context: &'a Context,
    solve: &RunOptions,
    purpose: Purpose,
) -> Result<Builder<'a>> {
    let project = &context.project;
    project.require_library()?;
    context.require_asked_year(project.outline.year())?;
    let options = Options {
        offline: context.scope.offline,
        for_benchmark: purpose == Purpose::Benchmark,
        ..solve.build.clone()
    };
    let (metadata, package, outline) = (&project.metadata, &project.package, &project.outline);
    Builder::new(Request { metadata, package, outline, options, scratch: context.scratch()? })
}

pub fn for_one_day(
    listener: &dyn Listener,
    builder: &Builder,
    solve: &RunOptions,
) -> Result<Tasks> {
    let host = with_status(listener, |on_event| builder.for_day(solve.day, on_event))?;
    listener.compiler_said(host.warnings.as_deref().unwrap_or_default());
    let day = solve.day.or(host.days().last().copied()).unwrap_or(Day::FIRST);
    let solvers = select(solve, day, &host.solvers);
    if solvers.is_empty() {
        return Err(no_such_solver(builder, solve, &host.solvers, Some(day)));
    }
    Ok(Tasks {
        year: host.year,
        list: vec![Task { day, host: Some(host), solvers }],
        exit: Exit::Done,
    })
}

/// `spelled_out` are the solvers that the source shows, which is all that is known of a broken day.
pub fn for_all_days(
    listener: &dyn Listener,
    builder: &Builder,
    solve: &RunOptions,
    spelled_out: &[SolverId],
) -> Result<Tasks> {
    let hosts = with_status(listener, |on_event| builder.for_all_days(on_event))?;
    listener.compiler_said(hosts.warnings.as_deref().unwrap_or_default());
    let exit = hosts
        .trouble
        .map_or(Exit::Done, |trouble| report_broken_days(listener, &hosts.by_day, trouble));
    let known =
        |host: &Result<Host>| host.as_ref().map_or(spelled_out, |host| &host.solvers).to_vec();
    let task = |(&day, host): (&Day, &Result<Host>)| {
        let solvers = select(solve, day, &known(host));
        (!solvers.is_empty()).then(|| Task { day, host: host.clone().ok(), solvers })
    };
    let list: Vec<_> = hosts.by_day.iter().filter_map(task).collect();
    if list.is_empty() {
        let all: Vec<_> = hosts.by_day.values().flat_map(known).collect();
        return Err(no_such_solver(builder, solve, &all, None));
    }
    Ok(Tasks { year: hosts.year, list, exit })
}

fn with_status<T>(listener: &dyn Listener, build: impl FnOnce(OnEvent) -> T) -> T {
    let status = listener.progress(None);
    build(&|event| match event {
        Event::Status(line) => status.say(line),
        Event::Note(text) => {
            status.clear();
            listener.note_once(text);
        }
    })
}

fn select(solve: &RunOptions, day: Day, known: &[SolverId]) -> Vec<SolverId> {
    let name = solve.name.as_deref().map(str::to_lowercase);
    let is_selected = |solver: &&SolverId| {
        solver.day == day
            && solve.part.is_none_or(|part| part == solver.part)
            && name.as_ref().is_none_or(|name| *name == solver.variant().to_lowercase())
    };
    known.iter().filter(is_selected).cloned().collect()
}

/// Shows each error once, though several builds met it.
fn report_broken_days(
    listener: &dyn Listener,
    hosts: &BTreeMap<Day, Result<Host>>,
    mut trouble: Failure,
) -> Exit {
    let mut days = Vec::new();
    for (day, failure) in hosts.iter().filter_map(|(day, host)| Some((day, host.as_ref().err()?))) {
        days.push(format!("day {day}"));
        if !trouble.details.contains(&failure.details) {
            trouble.details += &failure.details;
        }
    }
    if !days.is_empty() {
        trouble.message =
            format!("could not compile {}; the other days still run", join(days, ", "));
    }
    listener.failure(&trouble);
    trouble.exit
}

/// `known` are the solvers that there are, and `day` the one that was looked at.
fn no_such_solver(
    builder: &Builder,
    solve: &RunOptions,
    known: &[SolverId],
    day: Option<Day>,
) -> Failure {
    let place =
        [day.map(|day| format!(" day {day}")), solve.part.map(|part| format!(" part {part}"))];
    let mut message = "there is no solver".to_owned();
    message.extend(solve.name.as_ref().map(|name| format!(" called {name}")));
    message.extend(place.iter().any(Option::is_some).then_some(" for"));
    message.extend(place.into_iter().flatten());

    let of_day = known.iter().filter(|solver| day.is_none_or(|day| solver.day == day));
    let kinds: BTreeSet<_> =
        of_day.map(|it| format!("part {} {}", it.part, it.variant())).collect();
    let days: BTreeSet<_> = known.iter().map(|solver| solver.day).collect();
    let mut hint = match day.filter(|_| kinds.is_empty()) {
        Some(day) => format!(
            "`cargo aoc new -d {day}` adds it; the days with solvers are {}",
            join(days, ", ")
        ),
        None => format!("the solvers are: {}", join(kinds, ", ")),
    };
    hint.extend(builder.feature_hint().map(|hint| format!("; {hint}")));
    Exit::Usage.because(message, hint)
}
