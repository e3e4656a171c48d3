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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_stalled_batch_or_process_moves_nothing() {
        let timing =
            Timing::of([&[10.0, 900.0, 11.0][..], &[12.0], &[13.0], &[14.0], &[500.0]].into_iter());
        assert_eq!((timing.median(), timing.floor, timing.quartiles()), (13.0, 10.0, (12.0, 14.0)));
        assert_eq!(timing.spread(), Some(1.0 / 13.0));
    }
}
