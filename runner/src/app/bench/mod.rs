//! Times the solvers of a benchmark, each beside its older self where that is at hand.

use crate::app::cases::Case;
use crate::app::solving::{Progress, Solving};
use crate::app::tasks::Task;
use crate::bench::{Baseline, Measurement, Programs, Ranked, Setup, schedule};
use crate::exec::{Conditions, Job};
use crate::puzzle::failure::Result;
use crate::puzzle::outcome::{self, NoAnswer, Run, Samples};
use crate::store::input::Input;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub struct Contest<'a> {
    pub solving: &'a Solving<'a>,
    pub baseline: &'a Baseline,
    pub setup: &'a Setup,
    pub programs: &'a Programs<'a>,
}

/// One solver, and what it is compared with.
struct Entrant<'a> {
    run: Run,
    cost: Duration,
    input: &'a Input,
    conditions: Conditions,
    host: &'a Path,
    program: String,
    samples: Result<Vec<Samples>, NoAnswer>,
    stored: Option<&'a Measurement>,
    /// The baseline's executable, and its samples of today. It is dropped if it fails.
    predecessor: Option<(PathBuf, Vec<Samples>)>,
}

impl<'a> Contest<'a> {
    /// Ranks the solvers whose first run is beyond doubt. One that fails now has its run changed.
    pub fn hold(&self, plan: &'a [(&Task, Case)], runs: &mut [Run]) -> Result<Vec<Ranked>> {
        let mut entrants = self.entrants(plan, runs)?;
        let turns = schedule::turns(&entrants.iter().map(|it| it.cost).collect::<Vec<_>>());
        let status = &*self.solving.context.listener.progress(Some(turns.len()));
        for index in turns {
            status.say(&entrants[index].run.solver.to_string());
            self.take_turn(&mut entrants[index], status)?;
            status.advance();
        }

        let mut ranked = Vec::new();
        for Entrant { run, input, program, samples, stored, predecessor, .. } in entrants {
            let measure = |samples: &[Samples]| {
                Measurement::new(run.solver.clone(), input.key.clone(), program.clone(), samples)
            };
            match samples {
                Ok(samples) => {
                    let (measurement, rerun) =
                        (measure(&samples), predecessor.map(|(_, samples)| measure(&samples)));
                    let change = stored.map(|stored| measurement.change(stored, rerun.as_ref()));
                    ranked.push(Ranked { run, measurement, change });
                }
                Err(failed) => runs
                    .iter_mut()
                    .filter(|it| it.solver == run.solver)
                    .for_each(|it| it.outcome = Err(failed.clone())),
            }
        }
        // The bits of numbers that are not negative sort as the numbers do.
        ranked.sort_by_key(|it| {
            (it.run.solver.day, it.run.solver.part, it.measurement.total_nanos().to_bits())
        });
        Ok(ranked)
    }

    fn entrants(&self, plan: &'a [(&Task, Case)], runs: &[Run]) -> Result<Vec<Entrant<'a>>> {
        let without_complaint = |variants: &[Run]| {
            Vec::from_iter(variants.iter().filter(|run| run.complaint().is_none()).cloned())
        };
        let sound = outcome::by_part(runs)
            .map(without_complaint)
            .filter(|variants| !outcome::disagree(variants));
        let mut digests = HashMap::new();
        let mut entrants = Vec::new();
        for run in sound.flatten() {
            let planned = plan.iter().find(|(task, _)| task.day == run.solver.day);
            let (Some((Task { host: Some(host), .. }, case)), Ok(solved)) = (planned, &run.outcome)
            else {
                continue;
            };
            let (host, cost) = (host.executable.as_path(), solved.total());
            if !digests.contains_key(host) {
                digests.insert(host, self.programs.keep(host)?);
            }
            let program = digests[host].clone();
            let stored = self.baseline.comparable(self.setup, &run.solver, &case.input.key);
            let predecessor = stored.filter(|old| old.deserves_rerun(&program, cost));
            let predecessor = predecessor
                .and_then(|old| self.programs.find(&old.program))
                .map(|path| (path, Vec::new()));
            entrants.push(Entrant {
                run,
                cost,
                input: &case.input,
                conditions: case.conditions(),
                host,
                program,
                samples: Ok(Vec::new()),
                stored,
                predecessor,
            });
        }
        Ok(entrants)
    }

    /// One process for the solver, and right after it one for its predecessor.
    fn take_turn(&self, entrant: &mut Entrant, status: &dyn Progress) -> Result<()> {
        let Ok(samples) = &mut entrant.samples else { return Ok(()) };
        let solver = &entrant.run.solver;
        let sample = |host: &Path| {
            let job =
                Job { host, solver, input: &entrant.input.path, conditions: &entrant.conditions };
            self.solving.executor.sample(job, schedule::SLICE, &mut *status.mute(solver))
        };
        match sample(entrant.host)? {
            Ok(more) => samples.push(more),
            Err(NoAnswer { cause, message }) => {
                entrant.samples = Err(NoAnswer {
                    cause,
                    message: format!("when it was called again and again, {message}"),
                });
            }
        }
        if let Some((host, mut samples)) = entrant.predecessor.take()
            && let Ok(Ok(more)) = sample(&host)
        {
            samples.push(more);
            entrant.predecessor = Some((host, samples));
        }
        Ok(())
    }
}
