//! Tells whether repeated calls do the work of the first.
//!
//! A function that keeps its result, in a static or in its input, returns at once from then on.

use super::Timing;

/// Cold caches and fresh pages make a first call slower, but not so many times.
const MOST_WARMING: f64 = 30.0;

/// What loading its code may add to the first call of even the quickest function, in nanoseconds.
const MOST_LOADING: f64 = 100_000.0;

/// The time of the `first` call in each process, if the `repeated` ones cannot have done its work.
pub fn first_calls_instead(first: &[f64], repeated: &Timing) -> Option<Timing> {
    let first = Timing::of(first.chunks(1));
    // Noise only adds time, so the quickest first call decides.
    let is_kept = first.floor > MOST_WARMING * repeated.floor + MOST_LOADING;
    is_kept.then_some(first)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kept_result_is_told_from_a_cold_start_and_from_a_stall() {
        let instead = |first: [f64; 3], repeated: f64| {
            let repeated = Timing::of([repeated; 3].chunks(1));
            first_calls_instead(&first, &repeated).map(|timing| timing.median())
        };
        assert_eq!(instead([3e6, 4e6, 5e6], 37.0), Some(4e6));
        assert_eq!(instead([3e6, 4e6, 5e6], 50e3), Some(4e6));
        assert_eq!(instead([20e3, 30e3, 40e3], 2.0), None);
        assert_eq!(instead([3e6, 4e6, 5e6], 400e3), None);
        assert_eq!(instead([9e3, 4e6, 5e6], 37.0), None);
    }
}
