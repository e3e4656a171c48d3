//! Tells a change in a solver's time from the noise of the machine.
//!
//! Noise comes in two kinds. A busy neighbour on the same core halves the speed of a whole process,
//! and waiting for a core stretches a long call by any amount. Both only add time, so the fastest
//! batch of many processes is very steady, while a single pair of processes says little.

use super::stats::median;
use super::{Measurement, Timing};

/// How a measurement differs from an earlier one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    WithinNoise,
    /// `ratio` is the new time over the old, in the stage that changed.
    Real {
        stage: Stage,
        ratio: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Total,
    Solver,
    Generator,
}

/// Recompiling moves code around, which alone changes times by up to this factor.
const LAYOUT_NOISE: f64 = 1.15;

/// The fastest batches of the same code are this close, even on a busy machine.
const FLOOR_NOISE: f64 = 1.04;

/// Half way to the factor 2 that must never be missed.
const CLEAR: f64 = 1.5;

/// A busy neighbour on the same core can slow a whole run about this much.
const MACHINE_NOISE: f64 = 1.8;

/// The same executable has the same code, so only what no neighbour can explain is a change.
const BEYOND_THE_MACHINE: f64 = 3.0;

/// A few cycles, which alignment can give or take.
const LEAST_NANOS: f64 = 5.0;

/// So many pairs do not all agree by chance.
const CONVINCING_PAIRS: usize = 7;

/// Processes that waited for less of their time than this had the machine to themselves.
const CALM: f64 = 0.05;

impl Change {
    /// Where the processes of `old` and `new` ran in pairs, so that slow spells hit both.
    pub fn side_by_side(old: &Measurement, new: &Measurement) -> Self {
        Self::in_any_stage(old, new, |old, new| {
            let is_real = Lag::of(new, old).is_real() || Lag::of(old, new).is_real();
            is_real.then(|| Lag::of(new, old).median)
        })
    }

    /// Where `old` was measured at another time, so that only a large change tells.
    pub fn over_time(old: &Measurement, new: &Measurement) -> Self {
        let noise = if old.program == new.program { BEYOND_THE_MACHINE } else { MACHINE_NOISE };
        let is_slower = |slow: &Timing, waited: f64, fast: &Timing| {
            slow.floor - fast.floor > LEAST_NANOS
                && slow.floor * (1.0 - waited) > fast.median() * noise
        };
        Self::in_any_stage(old, new, |before, after| {
            let is_real =
                is_slower(after, new.waited, before) || is_slower(before, old.waited, after);
            is_real.then(|| after.median() / before.median())
        })
    }

    /// Whether the pairs so far hint at a change without proving it, so that more should run.
    pub fn is_in_doubt(old: &Measurement, new: &Measurement) -> bool {
        let lags = stages(old, new)
            .into_iter()
            .flat_map(|(_, old, new)| [Lag::of(&new, &old), Lag::of(&old, &new)]);
        let hints: Vec<_> = lags.filter(Lag::is_hint).collect();
        let is_calm = old.waited.max(new.waited) < CALM;
        let is_proof = |lag: &Lag| {
            lag.slower_pairs == lag.pairs
                && (lag.pairs >= CONVINCING_PAIRS
                    || lag.floors > if is_calm { CLEAR } else { BEYOND_THE_MACHINE })
        };
        !hints.is_empty() && !hints.iter().any(is_proof)
    }

    fn in_any_stage(
        old: &Measurement,
        new: &Measurement,
        ratio_if_real: impl Fn(&Timing, &Timing) -> Option<f64>,
    ) -> Self {
        let real = stages(old, new).into_iter().find_map(|(stage, old, new)| {
            ratio_if_real(&old, &new).map(|ratio| Self::Real { stage, ratio })
        });
        real.unwrap_or(Self::WithinNoise)
    }
}

/// Each is compared by itself, or a large generator would hide a solver that doubled.
fn stages(old: &Measurement, new: &Measurement) -> [(Stage, Timing, Timing); 3] {
    [
        (Stage::Total, old.total(), new.total()),
        (Stage::Solver, old.runner.clone(), new.runner.clone()),
        (Stage::Generator, old.generator.clone(), new.generator.clone()),
    ]
}

/// The evidence that one timing is slower than another, whose processes ran in pairs.
struct Lag {
    pairs: usize,
    /// The pairs in which it is slower by more than layout explains.
    slower_pairs: usize,
    /// Of the pairs' ratios.
    median: f64,
    /// The ratio of the fastest batches.
    floors: f64,
    is_perceptible: bool,
}

impl Lag {
    fn of(slow: &Timing, fast: &Timing) -> Self {
        let pairs = slow.processes.iter().zip(&fast.processes);
        // A clock that is too coarse for a call gives it no time at all.
        let ratios: Vec<_> = pairs.map(|(slow, fast)| slow.max(0.1) / fast.max(0.1)).collect();
        Self {
            pairs: ratios.len(),
            slower_pairs: ratios.iter().filter(|&&ratio| ratio > LAYOUT_NOISE).count(),
            median: median(&ratios),
            floors: slow.floor / fast.floor,
            is_perceptible: slow.floor - fast.floor > LEAST_NANOS,
        }
    }

    fn is_hint(&self) -> bool {
        self.is_perceptible && (self.median > LAYOUT_NOISE || self.floors > CLEAR)
    }

    fn is_real(&self) -> bool {
        let is_steady =
            self.pairs >= 3 && 4 * self.slower_pairs >= 3 * self.pairs && self.floors > FLOOR_NOISE;
        let is_clear = self.median > CLEAR && self.floors > LAYOUT_NOISE;
        self.is_perceptible && (is_steady || is_clear)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::schedule::{PATIENCE, rounds};
    use crate::exec::measured::Samples;
    use crate::puzzle::{Day, Part, SolverId};
    use proptest::prelude::*;
    use proptest::strategy::ValueTree;
    use proptest::test_runner::TestRunner;
    use std::time::Duration;

    /// Each process is `noise` times slower than `nanos`, which also names the program.
    fn measured(nanos: f64, noise: &[f64]) -> Measurement {
        let process = |factor| Samples {
            cold_generator: 0.0,
            cold_solver: nanos,
            generator: vec![1.0],
            solver: vec![nanos * factor],
            waited: 0.0,
        };
        let solver = SolverId { day: Day::FIRST, part: Part::One, name: None, both: false };
        let processes: Vec<_> = noise.iter().map(process).collect();
        Measurement::new(solver, String::new(), nanos.to_string(), &processes, None)
    }

    fn is_real(change: Change) -> bool {
        change != Change::WithinNoise
    }

    #[test]
    fn a_modest_change_shows_only_side_by_side_and_only_if_it_is_steady() {
        let (calm, spells) = ([1.0; 5], [1.0, 2.0, 1.0, 2.0, 2.0]);
        assert!(is_real(Change::side_by_side(
            &measured(100.0, &spells),
            &measured(125.0, &spells)
        )));
        let unsteady = measured(100.0, &[1.0, 1.0, 1.3, 1.3, 1.3]);
        assert!(!is_real(Change::side_by_side(&measured(100.0, &calm), &unsteady)));
        assert!(!is_real(Change::over_time(&measured(100.0, &calm), &measured(170.0, &calm))));
        assert!(is_real(Change::over_time(&measured(200.0, &calm), &measured(100.0, &calm))));
    }

    #[test]
    fn a_busy_machine_does_not_change_the_same_program() {
        let (calm, mut busy) = (measured(100.0, &[1.0]), measured(100.0, &[5.0]));
        assert!(!is_real(Change::over_time(&calm, &measured(100.0, &[2.2]))));
        assert!(is_real(Change::over_time(&calm, &busy)));
        busy.waited = 0.6;
        assert!(!is_real(Change::over_time(&calm, &busy)));
        assert!(!is_real(Change::over_time(&busy, &calm)));
    }

    /// Runs pairs as a benchmark does. Four processes in ten share their core, and one in ten is
    /// also kept waiting, each regardless of the other in its pair.
    fn is_called_changed(factor: f64, runner: &mut TestRunner) -> bool {
        let shared = prop_oneof![6 => 1.0..1.05, 4 => 1.7..2.1];
        let kept_waiting = prop_oneof![9 => Just(1.0), 1 => 1.0..5.0];
        let process = (shared, kept_waiting).prop_map(|(a, b)| a * b);
        let usual = rounds(Duration::ZERO);
        let noise = prop::collection::vec(process, usual * PATIENCE);
        let [old, new] = [(); 2].map(|()| noise.new_tree(runner).unwrap().current());
        let after = |pairs| (measured(1e3, &old[..pairs]), measured(1e3 * factor, &new[..pairs]));
        let is_settled = |(old, new): &(_, _)| !Change::is_in_doubt(old, new);
        let settled = (usual..old.len()).map(after).find(is_settled);
        let (old, new) = settled.unwrap_or_else(|| after(old.len()));
        is_real(Change::side_by_side(&old, &new))
    }

    #[test]
    fn a_busy_machine_neither_makes_a_change_nor_hides_a_doubling() {
        let mut runner = TestRunner::deterministic();
        let mut count =
            |factor, runs| (0..runs).filter(|_| is_called_changed(factor, &mut runner)).count();
        // These are twenty years of fifty solvers.
        assert_eq!(count(1.0, 1000), 0);
        assert!(count(2.0, 100) >= 98);
    }
}
