//! Builds the hosts, and runs their solvers.

use super::cases::{Case, Cases, Policy};
use super::session::Session;
use crate::build::{Builder, Host, Options, Request};
use crate::cli::Solve;
use crate::exec::{Executor, Job};
use crate::failure::{Exit, Failure, OnFile, Result, join};
use crate::outcome::{self, Failed, Fault, Mark, Run};
use crate::puzzle::{Day, SolverId};
use crate::store::Store;
use crate::store::answers::Answers;
use crate::ui::progress::{Relay, StatusLine};
use crate::ui::{self, Audience};
use std::cell::Cell;
use std::collections::BTreeMap;

/// One day's share of the work.
pub struct Task {
    pub day: Day,
    /// `None` if the day does not build.
    pub host: Option<Host>,
    /// Those that the flags select.
    pub solvers: Vec<SolverId>,
}

/// A project that is built.
pub struct Solving<'a> {
    pub session: &'a Session,
    pub solve: &'a Solve,
    pub store: Store,
    pub builder: Builder<'a>,
    pub executor: Executor<'a>,
    /// Never empty.
    pub tasks: Vec<Task>,
    /// What the troubles so far add up to.
    exit: Cell<Exit>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Answers,
    Benchmark,
}

impl<'a> Solving<'a> {
    /// Builds one day, or with `all_days` as many as can be built.
    pub fn build(
        session: &'a Session,
        solve: &'a Solve,
        purpose: Purpose,
        all_days: bool,
    ) -> Result<Self> {
        let project = &session.project;
        project.require_library()?;
        session.require_asked_year(project.outline.year())?;
        let (metadata, package, outline) = (&project.metadata, &project.package, &project.outline);
        let options = options(session, solve, purpose);
        let builder = Builder::new(Request {
            metadata,
            package,
            outline,
            options,
            scratch: session.scratch()?,
        })?;

        let status = StatusLine::new();
        let on_status = |line: &str| status.say(line);
        let (hosts, trouble) = if all_days {
            let hosts = builder.for_all_days(&on_status)?;
            (hosts.by_day, hosts.trouble)
        } else {
            let host = builder.for_day(solve.day, &on_status)?;
            let day = solve.day.or(host.days().last().copied()).unwrap_or(Day::FIRST);
            (BTreeMap::from([(day, Ok(host))]), None)
        };
        drop(status);

        let any_host = hosts.values().flatten().next().cloned();
        let year = any_host
            .as_ref()
            .map(|host| host.year)
            .or(outline.year())
            .ok_or_else(|| no_such_solver(solve, &[], None))?;
        session.require_asked_year(Some(year))?;
        let exit = trouble.map_or_else(
            || show_warnings(any_host.as_ref()),
            |trouble| report_broken_days(&hosts, trouble),
        );

        let task = |(day, host): (Day, Result<Host>)| {
            let mut solvers = host
                .as_ref()
                .map_or_else(|_| Vec::from_iter(outline.solvers()), |host| host.solvers.clone());
            solvers.retain(|solver| solver.day == day && is_selected(solve, solver));
            (!solvers.is_empty()).then_some(Task { day, host: host.ok(), solvers })
        };
        let only_day = hosts.keys().next().copied().filter(|_| !all_days);
        let tasks: Vec<_> = hosts.into_iter().filter_map(task).collect();
        if tasks.is_empty() {
            let mut failure = no_such_solver(
                solve,
                any_host.as_ref().map_or(&[], |host| &host.solvers),
                only_day,
            );
            failure.hint.extend(builder.feature_hint().map(|hint| format!("; {hint}")));
            return Err(failure);
        }
        let executor = Executor {
            package_root: project.root(),
            environment: builder.run_environment(),
            scratch: session.scratch()?,
            timeout: solve.timeout,
        };
        Ok(Self {
            session,
            solve,
            store: session.store_of(year),
            builder,
            executor,
            tasks,
            exit: Cell::new(exit),
        })
    }

    /// Reports a failure that the command goes on from.
    pub fn suffer(&self, failure: &Failure) {
        self.exit.set(self.exit.get().and(ui::failure(failure)));
    }

    /// Without the known answers, solvers can still run.
    pub fn cases(&self) -> Cases<'_> {
        let answers = self.store.answers().inspect_err(|failure| self.suffer(failure));
        self.cases_with(answers.unwrap_or_default())
    }

    pub fn cases_with(&self, answers: Answers) -> Cases<'_> {
        Cases { session: self.session, store: &self.store, solve: self.solve, answers }
    }

    /// Each task with its cases. Among many days, one whose input is wanting does not stop the rest.
    pub fn plan(&self, policy: Policy) -> Result<Vec<(&Task, Case)>> {
        let cases = self.cases();
        let mut plan = Vec::new();
        for task in self.tasks.iter().filter(|task| task.host.is_some()) {
            match cases.of(task.day, policy) {
                Ok(cases) => plan.extend(cases.into_iter().map(|case| (task, case))),
                Err(failure) if self.tasks.len() == 1 => return Err(failure),
                Err(failure) => self.suffer(&failure),
            }
        }
        Ok(plan)
    }

    /// Runs those of the task's solvers that `case` is for, and hands each run to `show`.
    pub fn run(
        &self,
        task: &Task,
        case: &Case,
        status: &StatusLine,
        mut show: impl FnMut(&Run),
    ) -> Result<Vec<Run>> {
        let Some(host) = &task.host else { return Ok(Vec::new()) };
        let mut runs = Vec::new();
        for solver in task.solvers.iter().filter(|solver| case.covers(solver.part)) {
            if self.solve.profile {
                status.clear();
                self.show_command(host, solver, case)?;
            }
            let job = Job { host: &host.executable, solver, input: &case.input.path };
            let outcome = self
                .executor
                .run(job, &mut Relay::new(status, solver.to_string(), self.session.audience))?;
            let mark = outcome
                .as_ref()
                .map_or(Mark::Unknown, |solved| case.mark(solver.part, &solved.answer));
            let run = Run {
                solver: solver.clone(),
                input: case.input.name.clone(),
                is_example: case.is_example(),
                outcome,
                mark,
            };
            show(&run);
            runs.push(run);
        }
        Ok(runs)
    }

    /// Runs a whole `plan` under a progress bar.
    pub fn run_all(
        &self,
        plan: &[(&Task, Case)],
        show: impl Fn(&Run, &StatusLine),
    ) -> Result<Vec<Run>> {
        let status = StatusLine::counting(plan.len());
        let mut runs = Vec::new();
        for (task, case) in plan {
            status.say(format_args!("day {}", task.day));
            runs.extend(self.run(task, case, &status, |run| show(run, &status))?);
            status.advance();
        }
        Ok(runs)
    }

    /// Runs a whole `plan`, and shows it as one table, or as JSON while it goes.
    pub fn tabulate(&self, plan: &[(&Task, Case)]) -> Result<Vec<Run>> {
        let (year, is_json) = (self.store.year, self.session.audience == Audience::Json);
        let runs = self.run_all(plan, |run, status| {
            if is_json {
                status.clear();
                ui::json::run(year, run);
            }
        })?;
        let mut rows = self.unbuilt_runs();
        if is_json {
            rows.iter().for_each(|run| ui::json::run(year, run));
        } else if !runs.is_empty() {
            rows.extend_from_slice(&runs);
            rows.sort_by_key(|run| run.solver.day);
            ui::summary::show(year, &rows);
        }
        runs.iter().for_each(ui::run::complain);
        Ok(runs)
    }

    /// What the solvers of the days that do not build would be reported as.
    pub fn unbuilt_runs(&self) -> Vec<Run> {
        let solvers =
            self.tasks.iter().filter(|task| task.host.is_none()).flat_map(|task| &task.solvers);
        let run = |solver: &SolverId| Run {
            solver: solver.clone(),
            input: self.store.name_of(&self.store.input_path(solver.day)),
            is_example: false,
            outcome: Err(Failed {
                fault: Fault::Error,
                message: format!("day {} does not compile", solver.day),
            }),
            mark: Mark::Unknown,
        };
        solvers.map(run).collect()
    }

    /// Reports variants that disagree, and gives the command's exit code.
    pub fn conclude(&self, runs: &[Run]) -> Exit {
        for variants in outcome::by_part(runs).filter(|variants| outcome::disagree(variants)) {
            self.suffer(&ui::run::disagreement(variants));
        }
        let has_complaint = runs.iter().any(|run| run.complaint().is_some());
        self.exit.get().and(if has_complaint { Exit::Answer } else { Exit::Done })
    }

    fn show_command(&self, host: &Host, solver: &SolverId, case: &Case) -> Result<()> {
        let mut input = case.input.path.clone();
        if case.input.is_copy {
            input = self.session.home().join(input.file_name().unwrap_or_default());
            std::fs::copy(&case.input.path, &input).on_file(Exit::Input, "write", &input)?;
        }
        let words = [
            host.lasting_path.as_os_str(),
            &std::ffi::OsString::from(solver.symbol()),
            input.as_os_str(),
        ];
        ui::command_line(solver, self.session.project.root(), &words);
        Ok(())
    }
}

fn options(session: &Session, solve: &Solve, purpose: Purpose) -> Options {
    Options {
        features: solve.features.clone(),
        all_features: solve.all_features,
        no_default_features: solve.no_default_features,
        cargo_profile: solve.cargo_profile.clone(),
        offline: session.shared.offline,
        checked: solve.checked,
        debug_info: solve.profile,
        full_build: solve.full_build,
        for_benchmark: purpose == Purpose::Benchmark,
    }
}

fn is_selected(solve: &Solve, solver: &SolverId) -> bool {
    solve.part.is_none_or(|part| part == solver.part)
        && solve
            .name
            .as_ref()
            .is_none_or(|name| name.to_lowercase() == solver.variant().to_lowercase())
}

fn show_warnings(host: Option<&Host>) -> Exit {
    ui::aside(host.and_then(|host| host.warnings.as_deref()).unwrap_or_default());
    Exit::Done
}

/// Shows each error once, though several builds met it.
fn report_broken_days(hosts: &BTreeMap<Day, Result<Host>>, mut trouble: Failure) -> Exit {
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
    ui::failure(&trouble)
}

/// `known` are the solvers that there are, and `day` the one that was looked at.
fn no_such_solver(solve: &Solve, known: &[SolverId], day: Option<Day>) -> Failure {
    let of_day: Vec<_> =
        known.iter().filter(|solver| day.is_none_or(|day| solver.day == day)).collect();
    let wanted = [
        day.map(|day| format!("for day {day}")),
        solve.part.map(|part| format!("for part {part}")),
        solve.name.as_ref().map(|name| format!("called {name}")),
    ];
    let message = format!(
        "there is no solver {}",
        join(wanted.iter().flatten(), " ").replace(" for part", " part")
    );
    let hint = match day {
        Some(day) if of_day.is_empty() => {
            let days: std::collections::BTreeSet<_> =
                known.iter().map(|solver| solver.day).collect();
            format!(
                "`cargo aoc new -d {day}` adds it; the days with solvers are {}",
                join(days, ", ")
            )
        }
        _ => {
            let kinds: std::collections::BTreeSet<_> =
                of_day.iter().map(|it| format!("part {} {}", it.part, it.variant())).collect();
            format!("the solvers are: {}", join(kinds, ", "))
        }
    };
    Exit::Usage.because(message, hint)
}
