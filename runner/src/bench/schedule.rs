//! Which process samples which solver, and when.

use std::time::Duration;

/// How long one process samples the generator, and then the solver.
pub const SLICE: Duration = Duration::from_millis(5);

const MOST_ROUNDS: usize = 9;

/// About how long a slow solver may take over all its rounds.
const BUDGET: Duration = Duration::from_secs(1);

/// A comparison that is in doubt gets up to this many times the usual processes.
pub const PATIENCE: usize = 4;

/// Whether a solver that took `cost` to run once is timed by that run alone.
pub fn is_too_slow_to_repeat(cost: Duration) -> bool {
    cost >= 2 * BUDGET
}

/// How many further processes time a solver that took `cost` to run once.
pub fn rounds(cost: Duration) -> usize {
    // Quartiles need three.
    let affordable = (BUDGET.as_nanos() / cost.as_nanos().max(1)).clamp(3, MOST_ROUNDS as u128);
    if is_too_slow_to_repeat(cost) { 0 } else { affordable as usize }
}

/// The solvers' indices, one for each process, given how long each took to run once.
///
/// They take turns, so that a slow spell of the machine falls on all alike.
pub fn turns(costs: &[Duration]) -> Vec<usize> {
    let in_round = |round| (0..costs.len()).filter(move |&index| round < rounds(costs[index]));
    (0..MOST_ROUNDS).flat_map(in_round).collect()
}

/// How long each of so many `solvers` may be sampled for a flame graph.
pub fn flame_limit(solvers: usize) -> Duration {
    (12 * BUDGET / solvers.max(1) as u32).clamp(BUDGET / 2, 4 * BUDGET)
}

/// The slowest old version that is run again beside a solver that takes `cost`. One that is slower
/// differs by more than any noise, and would only keep the player waiting.
pub fn affordable_rerun(cost: Duration) -> Duration {
    (8 * cost).max(SLICE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solvers_rotate_and_slow_ones_get_fewer_rounds() {
        let turns = turns(&[0, 900, 60_000].map(Duration::from_millis));
        assert_eq!(turns, [0, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0]);
    }
}
