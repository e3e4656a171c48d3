//! Measures the solvers of a benchmark, each beside its older self where that is at hand.

use super::entrant::Entrant;
use super::sources;
use crate::bench::flame::{Node, Symbols};
use crate::bench::{Baseline, Programs, Ranked, Setup, schedule};
use crate::exec::measured::Heap;
use crate::failure::{Exit, OnFile, Result};
use crate::puzzle::outcome::{self, NoAnswer, Run};
use crate::run::cases::Case;
use crate::run::solving::Solving;
use crate::run::tasks::Task;
use crate::term::Progress;
use std::collections::HashMap;

pub struct Contest<'a> {
    pub solving: &'a Solving<'a>,
    pub baseline: &'a Baseline,
    pub setup: &'a Setup,
    pub programs: &'a Programs<'a>,
    pub with_flames: bool,
}

impl<'a> Contest<'a> {
    /// Ranks the solvers whose first run is beyond doubt. One that fails now has its run changed.
    pub fn hold(&self, plan: &'a [(&Task, Case)], runs: &mut [Run]) -> Result<Vec<Ranked>> {
        let mut entrants = self.entrants(plan, runs)?;
        let turns =
            schedule::turns(&entrants.iter().map(|entrant| entrant.cost).collect::<Vec<_>>());
        let status = self.solving.context.listener.progress(Some(turns.len() + entrants.len()));
        let (status, executor) = (&*status, &self.solving.executor);
        for index in turns {
            status.say(&entrants[index].run.solver.to_string());
            entrants[index].take_turn(executor, status)?;
            status.advance();
        }
        while entrants.iter().any(Entrant::needs_another_turn) {
            for entrant in entrants.iter_mut().filter(|entrant| entrant.needs_another_turn()) {
                status.say(&format!("{}: has it changed?", entrant.run.solver));
                entrant.take_turn(executor, status)?;
            }
        }

        for entrant in &entrants {
            if let Some(failure) = entrant.failure() {
                let own = runs.iter_mut().filter(|run| is_same_call(run, &entrant.run));
                own.for_each(|run| run.outcome = Err(failure.clone()));
            }
        }
        entrants.retain(|entrant| entrant.failure().is_none());
        let mut ranked = Vec::new();
        for of_one_host in entrants.chunk_by(|a, b| a.host.path == b.host.path) {
            let flames = self.flames(of_one_host, entrants.len(), status)?;
            for (entrant, flame) in of_one_host.iter().zip(flames) {
                ranked.push(entrant.ranked(self.heap(entrant, status)?, flame));
                status.advance();
            }
        }
        // The bits of numbers that are not negative sort as the numbers do.
        ranked.sort_by_key(|entry| (entry.field(), entry.measurement.total_nanos().to_bits()));
        Ok(ranked)
    }

    fn entrants(&self, plan: &'a [(&Task, Case)], runs: &[Run]) -> Result<Vec<Entrant<'a>>> {
        let mut digests = HashMap::new();
        let mut entrants = Vec::new();
        for (run, twin) in sound_calls(runs) {
            let planned = plan.iter().find(|(task, _)| task.day == run.solver.day);
            let Some((task, case)) = planned else { continue };
            let host = &task.executables[&run.solver.part];
            if !digests.contains_key(&host.path) {
                digests.insert(&host.path, self.programs.keep(&host.path)?);
            }
            let mut entrant = Entrant::new(run, twin, case, host, digests[&host.path].clone());
            let stored = self.baseline.comparable(self.setup, &entrant.id(), &case.input.key);
            if let Some(stored) = stored {
                entrant.compare_with(stored, self.programs.find(&stored.program));
            }
            entrants.push(entrant);
        }
        Ok(entrants)
    }

    fn heap(&self, entrant: &Entrant, status: &dyn Progress) -> Result<Option<Heap>> {
        let (solver, listener) = (&entrant.run.solver, self.solving.context.listener);
        if entrant.host.program.is_some() || schedule::is_too_slow_to_repeat(entrant.cost) {
            return Ok(None);
        }
        status.say(&format!("{solver}: counting allocations"));
        let count = self.solving.executor.count_heap(entrant.job(), &mut *status.mute(solver))?;
        if let Ok(None) = count {
            status.clear();
            listener.note_once(
                "allocations are not counted, since the project has its own global allocator",
            );
        }
        Ok(self.or_note(count, entrant, "count of allocations", status).flatten())
    }

    /// A flame graph for each of the `entrants`, which are of one host and among `total` in all.
    fn flames(
        &self,
        entrants: &[Entrant],
        total: usize,
        status: &dyn Progress,
    ) -> Result<Vec<Option<Node>>> {
        let is_program = entrants[0].host.program.is_some();
        if self.with_flames && is_program {
            status.clear();
            let note =
                "a program gets no flame graph; `cargo aoc adopt` tries its functions, which do";
            self.solving.context.listener.note_once(note);
        }
        if !self.with_flames || is_program {
            return Ok(entrants.iter().map(|_| None).collect());
        }
        let crates = sources::own_crates(self.solving.context, entrants[0].run.solver.day);
        let host = &entrants[0].host.path;
        let executable = std::fs::read(host).on_file(Exit::Project, "read", host)?;
        let mut symbols = Symbols::of(&executable, &crates).on_file(Exit::Project, "read", host)?;
        let flame = |entrant: &Entrant| {
            let (solver, limit) = (&entrant.run.solver, schedule::flame_limit(total));
            status.say(&format!("{solver}: sampling stacks"));
            let mut observer = status.mute(solver);
            let stacks =
                self.solving.executor.record_stacks(entrant.job(), limit, &mut *observer)?;
            let stacks = self.or_note(stacks, entrant, "flame graph", status);
            Ok(stacks.map(|stacks| Node::of(&stacks, &mut symbols)))
        };
        entrants.iter().map(flame).collect()
    }

    /// The times stand even if what was to go with them, the `extra`, cannot be had.
    fn or_note<T>(
        &self,
        result: Result<T, NoAnswer>,
        entrant: &Entrant,
        extra: &str,
        status: &dyn Progress,
    ) -> Option<T> {
        let note = |NoAnswer { message, .. }: &NoAnswer| {
            status.clear();
            let text = format!("{} has no {extra}: {message}", entrant.run.solver);
            self.solving.context.listener.note(&crate::text::printable(&text));
        };
        result.inspect_err(note).ok()
    }
}

/// A solver that gives both parts has a run under each.
fn is_same_call(a: &Run, b: &Run) -> bool {
    a.solver.symbol() == b.solver.symbol()
}

/// One run for each solver whose answers nothing speaks against, and its run under part 2 if it
/// gives both parts.
fn sound_calls(runs: &[Run]) -> Vec<(Run, Option<Run>)> {
    // A failure on a guessed example is no complaint, but it leaves nothing to time.
    let is_sound = |run: &&Run| run.time().is_some() && run.complaint().is_none();
    let without_complaint =
        |variants: &[Run]| Vec::from_iter(variants.iter().filter(is_sound).cloned());
    let agreed = outcome::by_part(runs)
        .map(without_complaint)
        .filter(|variants| !outcome::disagree(variants));
    let sound: Vec<_> = agreed.flatten().collect();
    let call = |run: &Run| {
        let own: Vec<_> = sound.iter().filter(|other| is_same_call(other, run)).collect();
        let is_all_sound =
            own.len() == runs.iter().filter(|other| is_same_call(other, run)).count();
        let is_first = own[0].solver == run.solver;
        (is_first && is_all_sound).then(|| (run.clone(), own.get(1).copied().cloned()))
    };
    sound.iter().filter_map(call).collect()
}
