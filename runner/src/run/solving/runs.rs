//! Runs a plan's solvers, one at a time or several at once, and marks their answers.

use super::ahead::ahead;
use super::held::HeldOutput;
use super::readings::FirstCall;
use super::{Solving, logger};
use crate::digest;
use crate::exec::{Conditions, Executable, Executor, Job, Launch, Observer, Returned, shell_word};
use crate::failure::{Result, join};
use crate::os::path::shown;
use crate::pass::screen::Output;
use crate::puzzle::SolverId;
use crate::puzzle::outcome::{Cause, NoAnswer, Run, Solved};
use crate::run::cases::Case;
use crate::run::options::Printing;
use crate::run::tasks::Task;
use crate::term::Progress;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::{Duration, Instant};

/// One line of the results.
pub(super) struct Row<'a> {
    executable: &'a Executable,
    case: &'a Case,
    solver: &'a SolverId,
    conditions: Conditions,
    /// Where a flood of output goes, in the watch.
    overflow: Option<Output>,
    /// What the solver printed, unless that is shown as it comes.
    held: Option<HeldOutput>,
    /// The one of the executable's readings that it calls first.
    reading: usize,
    /// The earlier row whose call gives this row's answer too.
    twin: Option<usize>,
}

impl Solving<'_> {
    /// Runs those of the task's solvers that `case` is for, and hands each run to `show`.
    pub fn run(
        &self,
        task: &Task,
        case: &Case,
        status: &dyn Progress,
        show: impl FnMut(&Run),
    ) -> Result<Vec<Run>> {
        let rows = self.rows([(task, case)]);
        self.collect(&rows, status, |index| rows[index].call(&self.executor, status), show)
    }

    /// Runs a whole `plan` under a progress bar.
    pub fn run_all(
        &self,
        plan: &[(&Task, Case)],
        show: impl Fn(&Run, &dyn Progress),
    ) -> Result<Vec<Run>> {
        self.run_at_once(plan, NonZeroUsize::MIN, show)
    }

    /// As [`Self::run_all`], with up to `jobs` solvers at a time. The runs keep their order.
    pub fn run_at_once(
        &self,
        plan: &[(&Task, Case)],
        jobs: NonZeroUsize,
        show: impl Fn(&Run, &dyn Progress),
    ) -> Result<Vec<Run>> {
        let rows = self.rows(plan.iter().map(|(task, case)| (*task, case)));
        let status = &*self.context.listener.progress(Some(rows.len()));
        let executor = &self.executor;
        let call = |index: usize| {
            status.say(&format!("day {}", rows[index].solver.day));
            rows[index].call(executor, status)
        };
        let show = |run: &Run| {
            show(run, status);
            status.advance();
        };
        if jobs == NonZeroUsize::MIN {
            return self.collect(&rows, status, call, show);
        }
        let indices = (0..rows.len()).filter(|&index| rows[index].twin.is_none()).collect();
        ahead(indices, jobs, call, |result_of| self.collect(&rows, status, result_of, show))
    }

    pub(super) fn rows<'a>(
        &self,
        plan: impl IntoIterator<Item = (&'a Task, &'a Case)>,
    ) -> Vec<Row<'a>> {
        let mut rows: Vec<Row> = Vec::new();
        for (task, case) in plan {
            let first = rows.len();
            for (solver, executable) in
                task.runnable().filter(|runnable| case.covers(runnable.0.part))
            {
                let mut conditions = case.conditions_for(solver.part);
                if self.solve.forces_colour {
                    conditions.environment.push(("CLICOLOR_FORCE".into(), "1".into()));
                }
                let is_twin = |row: &Row| solver.both && row.solver.symbol() == solver.symbol();
                let twin = (first..rows.len()).find(|&index| is_twin(&rows[index]));
                if let Some(twin) = twin {
                    rows[twin].conditions.loosen_to(&conditions);
                }
                let overflow = self.solve.watch.then(|| self.overflow_file(solver, case));
                let held = (self.solve.printing != Printing::Always).then(HeldOutput::default);
                let reading = executable.readings.chosen();
                rows.push(Row {
                    executable,
                    case,
                    solver,
                    conditions,
                    overflow,
                    held,
                    reading,
                    twin,
                });
            }
        }
        rows
    }

    /// Makes a run of each row, in order. `call` gives what the solver of a row returned.
    pub(super) fn collect(
        &self,
        rows: &[Row],
        status: &dyn Progress,
        mut call: impl FnMut(usize) -> Result<Returned>,
        mut show: impl FnMut(&Run),
    ) -> Result<Vec<Run>> {
        let (mut calls, mut runs) = (BTreeMap::new(), Vec::new());
        for (index, row @ &Row { case, solver, twin, .. }) in rows.iter().enumerate() {
            if twin.is_none() {
                if self.solve.build.debug_info {
                    self.show_command(row, status)?;
                }
                let (start, returned) = (Instant::now(), call(index)?);
                let first =
                    FirstCall { job: row.job(), case, reading: row.reading, time: start.elapsed() };
                match self.settled(&first, returned, status) {
                    Ok(returned) => drop(calls.insert(index, returned)),
                    Err(failure) if self.tasks.len() == 1 => return Err(failure),
                    Err(failure) => self.report_failure(&failure),
                }
            }
            if !calls.contains_key(&twin.unwrap_or(index)) {
                continue;
            }
            // The times stand in the first row alone, so that every total counts them once.
            let none = Duration::ZERO;
            let outcome = match calls[&twin.unwrap_or(index)].for_part(solver.part) {
                Ok(solved) if twin.is_some() => {
                    Ok(Solved { generator: none, runner: none, ..solved })
                }
                Err(unread @ NoAnswer { cause: Cause::Unread(_), .. }) if twin.is_some() => {
                    Err(NoAnswer { cause: Cause::Unread(none), ..unread })
                }
                outcome => outcome,
            };
            let Row { executable, conditions, .. } = row;
            let job = Job { executable, solver, input: &case.input.path, conditions };
            let outcome = self.with_candidate_confirmed(outcome, job, case, status);
            let mark = case.judge(solver.part, &outcome);
            let (input, is_example) = (case.input.name.clone(), case.is_example());
            let run = Run { solver: solver.clone(), input, is_example, outcome, mark };
            if self.solve.printing == Printing::OnFailure
                && run.complaint().is_some()
                && let Some(held) = &rows[twin.unwrap_or(index)].held
            {
                held.release(&mut *status.relay(solver));
            }
            show(&run);
            runs.push(run);
        }
        Ok(runs)
    }

    fn overflow_file(&self, solver: &SolverId, case: &Case) -> Output {
        let stem = Path::new(&case.input.name).file_stem().unwrap_or_default().to_string_lossy();
        let example = if case.is_example() { format!("-example-{stem}") } else { String::new() };
        let path =
            self.context.home().join("output").join(format!("{}{example}.txt", solver.symbol()));
        Output {
            solver: solver.clone(),
            example: case.is_example().then(|| case.input.name.clone()),
            path,
        }
    }

    /// Runs one job outside any plan.
    pub fn call<'o>(
        &self,
        job: Job,
        observer: &dyn Fn() -> Box<dyn Observer + 'o>,
    ) -> Result<Returned> {
        call(&self.executor, job, observer)
    }

    /// How a debugger starts `job`. Copies of its input go to `folder`.
    pub fn launch(&self, job: Job, folder: &Path) -> Result<Launch> {
        let mut launch = self.executor.launch(job, folder)?;
        if job.executable.host.has_own_logger() {
            let (name, value) = logger::switch(job.executable);
            launch.variables.insert(name, value.into());
        }
        Ok(launch)
    }

    fn show_command(&self, row: &Row, status: &dyn Progress) -> Result<()> {
        let Row { executable, case, solver, conditions, .. } = row;
        let job = Job { executable, solver, input: &case.input.path, conditions };
        let name = format!("{}-{}", solver.symbol(), case.input.key);
        let mut launch =
            self.launch(job, &self.context.home().join("inputs").join(digest::of(name)))?;
        // A solver hardly reads these, and they would put `env` before every command.
        if executable.program.is_none() {
            launch
                .variables
                .retain(|name, _| !["CARGO_MANIFEST_DIR", "CARGO_PKG_NAME"].contains(&&**name));
        }
        let command = format!("{} {}", shell_word(&launch.program), launch.shell_arguments());
        let variables =
            launch.variables.iter().map(|(name, it)| format!("{name}={}", it.display()));
        let commands = match join(variables.map(shell_word), " ") {
            none if none.is_empty() => command,
            // Gdb would debug `env`, so it goes after that.
            all => format!("env {all} {command}\nand in gdb as:\n  env {all} gdb --args {command}"),
        };
        status.clear();
        let folder = shown(&launch.folder);
        self.context.listener.note(&format!("{solver} runs in {folder} as:\n  {commands}"));
        Ok(())
    }
}

impl Row<'_> {
    fn job(&self) -> Job<'_> {
        let Self { executable, case, solver, ref conditions, .. } = *self;
        Job { executable, solver, input: &case.input.path, conditions }
    }

    pub(super) fn call(&self, executor: &Executor, status: &dyn Progress) -> Result<Returned> {
        let (executable, solver) = (&self.executable.with_reading(self.reading), self.solver);
        let observer = || match (&self.held, self.overflow.clone()) {
            (Some(held), _) => held.observer(status.mute(solver)),
            (None, Some(output)) => status.relay_briefly(output),
            (None, None) => status.relay(solver),
        };
        let (job, start) = (Job { executable, ..self.job() }, Instant::now());
        let mut returned = call(executor, job, &observer)?;
        executor.add_own_line(job, &mut returned, start.elapsed());
        Ok(returned)
    }
}

fn call<'o>(
    executor: &Executor,
    job: Job,
    observer: &dyn Fn() -> Box<dyn Observer + 'o>,
) -> Result<Returned> {
    let mut conditions = job.conditions.clone();
    conditions.environment.push(logger::switch(job.executable));
    executor.call(Job { conditions: &conditions, ..job }, &mut *observer())
}
