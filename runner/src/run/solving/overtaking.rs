//! Runs a day's solvers in order, but lets a variant overtake a slow one.

use super::Solving;
use crate::failure::Result;
use crate::puzzle::outcome::Run;
use crate::run::cases::Case;
use crate::run::tasks::Task;
use crate::term::Progress;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// How long a solver has the machine to itself. Quicker ones keep their order and their true times.
const HEAD_START: Duration = Duration::from_millis(500);

/// One call of a solver. Its task has two solvers if the call gives both parts.
pub struct Step<'a> {
    pub task: Task,
    pub case: &'a Case,
}

impl Step<'_> {
    fn variant(&self) -> &str {
        self.task.solvers[0].variant()
    }
}

/// Is told of the steps as they start and end.
pub trait Steering {
    /// Whether `step` is still to run, now that its turn has come.
    fn starts(&mut self, step: &Step) -> bool;

    fn ended(&mut self, step: &Step, run: &Run);
}

/// The calls that `plan` takes, in its order.
pub fn steps<'a>(plan: impl Iterator<Item = (Task, &'a Case)>) -> Vec<Step<'a>> {
    let mut steps: Vec<Step> = Vec::new();
    for (task, case) in plan {
        let first = steps.len();
        for solver in task.solvers.iter().filter(|solver| case.covers(solver.part)) {
            let is_twin =
                |step: &&mut Step| solver.both && step.task.solvers[0].symbol() == solver.symbol();
            match steps[first..].iter_mut().find(is_twin) {
                Some(twin) => twin.task.solvers.push(solver.clone()),
                None => {
                    let task = Task { solvers: vec![solver.clone()], ..task.clone() };
                    steps.push(Step { task, case });
                }
            }
        }
    }
    steps
}

impl Solving<'_> {
    /// The steps of one variant run one after the other, so a day without variants has no overlap.
    pub fn run_overtaking(
        &self,
        steps: &[Step],
        status: &dyn Progress,
        steering: &mut dyn Steering,
    ) -> Result<()> {
        let rows: Vec<_> = steps.iter().map(|step| self.rows([(&step.task, step.case)])).collect();
        let (mut waiting, mut running) = (Vec::from_iter(0..steps.len()), Vec::<usize>::new());
        let (sender, results) = mpsc::channel();
        thread::scope(|scope| {
            while !(waiting.is_empty() && running.is_empty()) {
                let is_free = |&index: &usize| {
                    running.iter().all(|&other| steps[other].variant() != steps[index].variant())
                };
                if let Some(place) = waiting.iter().position(is_free) {
                    let index = waiting.remove(place);
                    if !steering.starts(&steps[index]) {
                        continue;
                    }
                    let (row, executor, sender) = (&rows[index][0], &self.executor, sender.clone());
                    scope.spawn(move || drop(sender.send((index, row.call(executor, status)))));
                    running.push(index);
                }
                if let Ok((index, returned)) = results.recv_timeout(HEAD_START) {
                    running.retain(|&other| other != index);
                    let mut returned = Some(returned?);
                    let call = |row: usize| {
                        returned
                            .take()
                            .map_or_else(|| rows[index][row].call(&self.executor, status), Ok)
                    };
                    self.collect(&rows[index], status, call, |run| {
                        steering.ended(&steps[index], run)
                    })?;
                }
            }
            Ok(())
        })
    }
}
