//! The tasks of a project on the macros.

use super::selection::{no_such_solver, select};
use super::task::{Task, Tasks, executable, own_macros, with_status};
use crate::build::{Builder, Host, Options, Request, Subject};
use crate::failure::{Exit, Failure, Result, join};
use crate::project::Library;
use crate::puzzle::{Day, Part};
use crate::run::options::RunOptions;
use crate::session::context::Context;
use crate::term::Listener;
use std::collections::BTreeMap;

pub fn tasks(
    context: &Context,
    library: &Library,
    solve: &RunOptions,
    options: Options,
    all_days: bool,
) -> Result<Tasks> {
    let target = library.require_library()?;
    let (Library { metadata, package, outline, .. }, listener) = (library, context.listener);
    let (subject, scratch) =
        (Subject::Macros { other_year: library.other_year() }, context.scratch()?.into());
    let (is_benchmark, outside) = (options.for_benchmark, context.scope.outside);
    let builder = Builder::new(Request {
        subject,
        metadata,
        package,
        target,
        outline,
        options,
        macros: own_macros(context)?,
        missing_inputs: Vec::new(),
        scratch,
    })?;
    let (year, by_day, warnings, trouble) = if all_days {
        let mut hosts =
            with_status(listener, |on_event| outside.build_all_days(&builder, on_event))?;
        hosts.by_day.retain(|&day, _| solve.includes(day));
        let is_affected = solve.listed.is_none() || hosts.by_day.values().any(Result::is_err);
        (hosts.year, hosts.by_day, hosts.warnings, hosts.trouble.filter(|_| is_affected))
    } else {
        let host =
            with_status(listener, |on_event| outside.build_day(&builder, solve.day, on_event))?;
        let day = solve.day.or(host.days().pop_last()).unwrap_or(Day::FIRST);
        (host.year, [(day, Ok(host.clone()))].into(), host.warnings, None)
    };
    listener.compiler_said(warnings.as_deref().unwrap_or_default());
    let exit = trouble.map_or(Exit::Done, |trouble| report_broken_days(listener, &by_day, trouble));

    // What the source shows is all that is known of a broken day.
    let spelled_out = Vec::from_iter(outline.solvers());
    let known =
        |host: &Result<Host>| host.as_ref().map_or(&spelled_out, |host| &host.solvers).clone();
    let task = |(&day, host): (&Day, &Result<Host>)| {
        let built = host.iter().map(|host| executable(host, library.root()));
        let executables =
            built.flat_map(|host| Part::BOTH.map(|part| (part, host.clone()))).collect();
        Task { day, executables, solvers: select(solve, day, &known(host)) }
    };
    let list: Vec<_> = by_day.iter().map(task).filter(|task| !task.solvers.is_empty()).collect();
    if list.is_empty() {
        let all: Vec<_> = by_day.values().flat_map(known).collect();
        let day = by_day.keys().next().copied().filter(|_| !all_days);
        return Err(no_such_solver(builder.feature_hint(), solve, &all, day));
    }
    let built_with = if is_benchmark { builder.describe() } else { Default::default() };
    Ok(Tasks { year, list, exit, built_with })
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
