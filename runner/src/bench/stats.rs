//! Pure statistics over samples. Uncertainty comes from the spread between processes, since the
//! batches of one process share its memory layout and its luck.

use serde::{Deserialize, Serialize};

/// The time of one call, in nanoseconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// Each process's median.
    pub processes: Vec<f64>,
    /// The fastest batch of all. Noise only adds time, so it moves this the least.
    pub floor: f64,
}

impl Timing {
    /// From each process's batches.
    pub fn of<'a>(processes: impl Iterator<Item = &'a [f64]> + Clone) -> Self {
        let floor = processes.clone().flatten().copied().fold(f64::INFINITY, f64::min);
        Self { processes: processes.map(median).collect(), floor }
    }

    /// The time of one after the other, where the same processes measured both.
    pub fn plus(&self, other: &Self) -> Self {
        let processes = self.processes.iter().zip(&other.processes).map(|(a, b)| a + b).collect();
        Self { processes, floor: self.floor + other.floor }
    }

    pub fn median(&self) -> f64 {
        median(&self.processes)
    }

    /// The range of the middle half of the processes.
    pub fn quartiles(&self) -> (f64, f64) {
        (quantile(&self.processes, 0.25), quantile(&self.processes, 0.75))
    }

    /// Half that range, as a share of the median. One process has no spread to show.
    pub fn spread(&self) -> Option<f64> {
        let (low, high) = self.quartiles();
        (self.processes.len() > 1 && high > 0.0).then(|| (high - low) / 2.0 / self.median())
    }
}

pub fn median(values: &[f64]) -> f64 {
    quantile(values, 0.5)
}

fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let place = sorted.len().saturating_sub(1) as f64 * share;
    let at = |place: f64| sorted.get(place as usize).copied().unwrap_or(0.0);
    at(place.floor()) + (at(place.ceil()) - at(place.floor())) * place.fract()
}

/// Recompiling moves code around, which alone changes times by up to this factor.
const LAYOUT_NOISE: f64 = 1.10;

/// Floors that differ by this factor are a change, however noisy the rest. It lies between what a
/// busy machine does to a floor and the factor 2 that must never be missed.
const UNMISTAKABLE: f64 = 1.6;

/// A few cycles, which alignment can give or take.
const LEAST_NANOS: f64 = 5.0;

/// `new` over `old`, if the difference stands clear of the noise.
///
/// If both were timed in the same executable, only an unmistakable difference counts.
pub fn change(old: &Timing, new: &Timing, is_same_program: bool) -> Option<f64> {
    let is_slower = |slow: &Timing, fast: &Timing| {
        let is_apart = !is_same_program
            && slow.processes.len().min(fast.processes.len()) >= 3
            && slow.floor > fast.floor * LAYOUT_NOISE
            && slow.quartiles().0 > fast.quartiles().1 * LAYOUT_NOISE;
        slow.floor - fast.floor > LEAST_NANOS
            && (is_apart || slow.floor > fast.floor * UNMISTAKABLE)
    };
    let (medians, floors) = (new.median() / old.median(), new.floor / old.floor);
    // In a noisy run the medians can point the wrong way.
    let ratio = if (medians > 1.0) == (floors > 1.0) { medians } else { floors };
    (is_slower(new, old) || is_slower(old, new)).then_some(ratio)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// Each process is `noise` times slower than `nanos`, with one calm batch in all.
    fn timing(nanos: f64, calm: f64, noise: &[f64]) -> Timing {
        Timing {
            processes: noise.iter().map(|factor| nanos * calm * factor).collect(),
            floor: nanos * calm,
        }
    }

    #[test]
    fn one_stalled_batch_or_process_moves_nothing() {
        let timing =
            Timing::of([&[10.0, 900.0, 11.0][..], &[12.0], &[13.0], &[14.0], &[500.0]].into_iter());
        assert_eq!((timing.median(), timing.floor, timing.quartiles()), (13.0, 10.0, (12.0, 14.0)));
        assert_eq!(timing.spread(), Some(1.0 / 13.0));
    }

    #[test]
    fn a_modest_change_counts_only_in_a_new_program_and_clear_of_the_spread() {
        let (calm, noisy) = ([1.0; 5], [1.0, 1.1, 1.2, 1.5, 1.6]);
        assert_eq!(
            change(&timing(100.0, 1.0, &calm), &timing(125.0, 1.0, &calm), false),
            Some(1.25)
        );
        assert_eq!(change(&timing(100.0, 1.0, &calm), &timing(125.0, 1.0, &calm), true), None);
        assert_eq!(change(&timing(100.0, 1.0, &noisy), &timing(125.0, 1.0, &calm), false), None);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn noise_neither_hides_a_doubling_nor_makes_a_change(
            noise in prop::array::uniform2(prop::collection::vec(1.0..4.0, 1..9)),
            calm in prop::array::uniform2(1.0..1.09),
            is_same_program: bool,
        ) {
            let old = timing(100.0, calm[0], &noise[0]);
            prop_assert!(change(&old, &timing(200.0, calm[1], &noise[1]), is_same_program) > Some(1.0));
            prop_assert_eq!(change(&old, &timing(100.0, calm[1], &noise[1]), is_same_program), None);
        }
    }
}
