//! A benchmark's records: those of a run, with more fields. Scripts rely on them, so change none.

use crate::bench::{Change, Ranked};
use crate::puzzle::Year;
use crate::term::json::{self, JsonRun};
use serde::Serialize;
use serde_json::Number;

#[derive(Serialize)]
struct Measured<'a> {
    #[serde(flatten)]
    run: JsonRun<'a>,
    total_ns: Option<f64>,
    cold_ns: Option<f64>,
    spread: Option<f64>,
    change: Option<&'static str>,
    change_ratio: Option<f64>,
    allocations: Option<u64>,
    peak_bytes: Option<u64>,
}

/// Where one call gives both parts, the second record has no figures, so that a sum counts it once.
pub fn records(year: Year, ranked: &Ranked) {
    for (index, run) in ranked.runs().enumerate() {
        let own = Some(ranked).filter(|_| index == 0);
        let (times, heap) =
            (own.map(|ranked| &ranked.measurement), own.and_then(|ranked| ranked.heap));
        let change = own.and_then(|ranked| ranked.change).map(|change| match change {
            Change::WithinNoise => ("unchanged", None),
            Change::Real { ratio, .. } if ratio > 1.0 => ("slower", Some(ratio)),
            Change::Real { ratio, .. } => ("faster", Some(ratio)),
        });
        let mut run = JsonRun::of(year, run);
        run.generator_ns = times.and_then(|times| Number::from_f64(times.generator.median()));
        run.runner_ns = times.and_then(|times| Number::from_f64(times.runner.median()));
        json::object(&Measured {
            run,
            total_ns: times.map(|times| times.total_nanos()),
            cold_ns: times.map(|times| times.cold),
            spread: times.and_then(|times| times.total().spread()),
            change: change.map(|(word, _)| word),
            change_ratio: change.and_then(|(_, ratio)| ratio),
            allocations: heap.map(|heap| heap.allocations),
            peak_bytes: heap.map(|heap| heap.peak_bytes),
        });
    }
}
