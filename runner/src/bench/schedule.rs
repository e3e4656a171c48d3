//! Which process samples which solver, and when.

use std::time::Duration;

/// How long one process samples the generator, and then the solver.
pub const SLICE: Duration = Duration::from_millis(5);

const MOST_ROUNDS: u128 = 9;

/// About how long a slow solver may take over all its rounds.
const BUDGET: Duration = Duration::from_secs(1);

/// The solvers' indices, one for each process, given how long each took to run once.
///
/// They take turns, so that a slow spell of the machine falls on all alike.
pub fn turns(costs: &[Duration]) -> Vec<usize> {
    let rounds = |cost: &Duration| {
        // Quartiles need three, which all but the very slow can afford.
        let fewest = if *cost < 2 * BUDGET { 3 } else { 1 };
        (BUDGET.as_nanos() / cost.as_nanos().max(1)).clamp(fewest, MOST_ROUNDS)
    };
    let in_round = |round| (0..costs.len()).filter(move |&index| round < rounds(&costs[index]));
    (0..MOST_ROUNDS).flat_map(in_round).collect()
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
        assert_eq!(turns, [0, 1, 2, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0]);
    }
}
