//! Tells whether repeated calls do the work of the first.
//!
//! A function that keeps its result, in a static or in its input, returns at once from then on.

use super::Timing;
use crate::exec::measured::Heap;

/// How much slower a first call may be without doing more work: so many times, for cold caches and
/// fresh pages, and so many nanoseconds more, for loading its code.
const WARMING: (f64, f64) = (30.0, 100_000.0);

/// The same for a function whose allocations show that it keeps something.
const WARMING_IF_IT_KEEPS: (f64, f64) = (5.0, 5_000.0);

/// The time of the `first` call in each process, if the `repeated` ones cannot have done its work.
pub fn first_calls_instead(first: &[f64], repeated: &Timing, heap: Option<Heap>) -> Option<Timing> {
    let first = Timing::of(first.chunks(1));
    let keeps = heap.is_some_and(|heap| {
        heap.allocations_again.is_some_and(|again| 2 * again < heap.allocations)
    });
    let (times, loading) = if keeps { WARMING_IF_IT_KEEPS } else { WARMING };
    // Noise only adds time, so the quickest first call decides.
    (first.floor > times * repeated.floor + loading).then_some(first)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kept_result_is_told_from_a_cold_start_and_from_a_stall() {
        let instead = |first: [f64; 3], repeated: f64| {
            let repeated = Timing::of([repeated; 3].chunks(1));
            first_calls_instead(&first, &repeated, None).map(|timing| timing.median())
        };
        assert_eq!(instead([3e6, 4e6, 5e6], 37.0), Some(4e6));
        assert_eq!(instead([3e6, 4e6, 5e6], 50e3), Some(4e6));
        assert_eq!(instead([20e3, 30e3, 40e3], 2.0), None);
        assert_eq!(instead([3e6, 4e6, 5e6], 400e3), None);
        assert_eq!(instead([9e3, 4e6, 5e6], 37.0), None);
    }

    #[test]
    fn fewer_allocations_give_a_quick_function_away() {
        let is_kept = |allocations_again, repeated: f64| {
            let heap = Heap { allocations: 40, allocations_again, peak_bytes: 0 };
            first_calls_instead(&[60e3; 3], &Timing::of([repeated; 3].chunks(1)), Some(heap))
                .is_some()
        };
        assert!(is_kept(Some(0), 180.0));
        assert!(!is_kept(Some(39), 180.0) && !is_kept(None, 180.0));
        // A buffer that is used again saves no work.
        assert!(!is_kept(Some(0), 30e3));
    }
}
