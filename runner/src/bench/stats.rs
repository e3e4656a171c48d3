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
const LAYOUT_NOISE: f64 = 1.15;

/// Half way to the factor 2 that must never be missed.
const CLEAR_SIDE_BY_SIDE: f64 = 1.5;

/// A busy neighbour on the same core can slow a whole run nearly this much.
const MACHINE_NOISE: f64 = 1.8;

/// A few cycles, which alignment can give or take.
const LEAST_NANOS: f64 = 5.0;

/// `new` over `old`, if that stands clear of the noise, where their processes ran in pairs.
///
/// A slow spell hits both of a pair, so the pairs' ratios are far steadier than their times.
pub fn change_side_by_side(old: &Timing, new: &Timing) -> Option<f64> {
    let is_slower = |slow: &Timing, fast: &Timing| {
        let pairs = slow.processes.iter().zip(&fast.processes);
        let ratios: Vec<_> = pairs.map(|(slow, fast)| slow / fast).collect();
        let is_steady = ratios.len() >= 3 && quantile(&ratios, 0.25) > LAYOUT_NOISE;
        slow.floor - fast.floor > LEAST_NANOS && (is_steady || median(&ratios) > CLEAR_SIDE_BY_SIDE)
    };
    let ratios: Vec<_> =
        new.processes.iter().zip(&old.processes).map(|(new, old)| new / old).collect();
    (is_slower(new, old) || is_slower(old, new)).then(|| median(&ratios))
}

/// As [`change_side_by_side`], for times that were taken apart, of which only a large change tells.
pub fn change_over_time(old: &Timing, new: &Timing) -> Option<f64> {
    let is_slower = |slow: &Timing, fast: &Timing| {
        slow.floor - fast.floor > LEAST_NANOS && slow.floor > fast.median() * MACHINE_NOISE
    };
    (is_slower(new, old) || is_slower(old, new)).then(|| new.median() / old.median())
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// Each process is `noise` times slower than `nanos`.
    fn timing(nanos: f64, noise: &[f64]) -> Timing {
        let processes: Vec<_> = noise.iter().map(|factor| [nanos * factor]).collect();
        Timing::of(processes.iter().map(|batches| &batches[..]))
    }

    #[test]
    fn one_stalled_batch_or_process_moves_nothing() {
        let timing =
            Timing::of([&[10.0, 900.0, 11.0][..], &[12.0], &[13.0], &[14.0], &[500.0]].into_iter());
        assert_eq!((timing.median(), timing.floor, timing.quartiles()), (13.0, 10.0, (12.0, 14.0)));
        assert_eq!(timing.spread(), Some(1.0 / 13.0));
    }

    #[test]
    fn a_modest_change_shows_only_side_by_side_and_only_if_it_is_steady() {
        let (calm, spells) = ([1.0; 5], [1.0, 2.0, 1.0, 2.0, 2.0]);
        assert_eq!(
            change_side_by_side(&timing(100.0, &spells), &timing(125.0, &spells)),
            Some(1.25)
        );
        assert_eq!(
            change_side_by_side(&timing(100.0, &calm), &timing(100.0, &[1.0, 1.0, 1.3, 1.3, 1.3])),
            None
        );
        assert_eq!(change_over_time(&timing(100.0, &calm), &timing(170.0, &calm)), None);
        assert_eq!(change_over_time(&timing(200.0, &calm), &timing(100.0, &calm)), Some(0.5));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn slow_spells_neither_hide_a_doubling_nor_make_a_change(
            spells in prop::array::uniform9(1.0..1.9),
            strays in prop::array::uniform2((0..9_usize, 1.0..5.0)),
        ) {
            let mut noise = spells;
            for (process, factor) in strays {
                noise[process] *= factor;
            }
            let old = timing(100.0, &spells);
            prop_assert!(change_side_by_side(&old, &timing(200.0, &noise)) > Some(1.9));
            prop_assert_eq!(change_side_by_side(&old, &timing(100.0, &noise)), None);
        }
    }
}
