//! How often `bench` is wrong about whether a solver has changed, while every core is busy.

use crate::trial::{Result, Trial};
use serde_json::Value;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

const ROUNDS: usize = 20;

/// Makes day 2's default solver for part 1 do its work twice.
const TWICE: &str = "std::hint::black_box(total(std::hint::black_box(input), &Scores::BY_SHAPE, \
                     fastest_kernel))?;";

pub fn noise(trial: &Trial) -> Result<()> {
    let changed = |arguments: &str| -> Result<Vec<Value>> {
        let mut records = trial.aoc(&format!("bench --json {arguments}"))?.records()?;
        records.retain(|record| record["change"] != "unchanged");
        Ok(records)
    };
    // All is built and every baseline is saved while the cores are free.
    trial.edit_part1("")?;
    changed("-d 2 --save-baseline plain")?;
    trial.edit_part1(TWICE)?;
    for arguments in ["-d 2", "-d 7 --save-baseline day7", "--all --save-baseline year"] {
        changed(arguments)?;
    }

    let is_edited = |record: &Value| record["part"] == 1 && record["name"].is_null();
    let mut counts = [0; 5];
    with_busy_cores(|| {
        for _ in 0..ROUNDS {
            let same_program = changed("--all --baseline year")?;
            // Day 7 is compared with its build among all days here, and the other way round below.
            let alone = changed("-d 7")?;
            let among_all = changed("--all")?;
            let edited = changed("-d 2 --baseline plain")?;
            let outcomes = [
                !same_program.is_empty(),
                !alone.is_empty(),
                !among_all.is_empty(),
                !edited.iter().all(is_edited),
                edited.iter().any(|it| is_edited(it) && it["change"] == "slower"),
            ];
            counts.iter_mut().zip(outcomes).for_each(|(count, it)| *count += usize::from(it));
        }
        Ok(())
    })?;

    println!("\n| With every core busy | Of {ROUNDS} runs |\n|---|--:|");
    let cases = [
        "`bench --all` against a baseline of the same code calls any solver changed",
        "`bench -d 7` after `bench --all` calls any solver changed",
        "`bench --all` after `bench -d 7` calls any solver changed",
        "One solver of day 2 is edited, and any of the others is called changed",
        "That solver does its work twice, and is called slower",
    ];
    cases.iter().zip(counts).for_each(|(case, count)| println!("| {case} | {count} |"));
    Ok(())
}

fn with_busy_cores(work: impl FnOnce() -> Result<()>) -> Result<()> {
    /// Ends the burning also if `work` panics.
    struct Burning<'a>(&'a AtomicBool);
    impl Drop for Burning<'_> {
        fn drop(&mut self) {
            self.0.store(false, Relaxed);
        }
    }
    let burns = AtomicBool::new(true);
    thread::scope(|scope| {
        let _burning = Burning(&burns);
        for _ in 0..thread::available_parallelism()?.get() {
            scope.spawn(|| while std::hint::black_box(burns.load(Relaxed)) {});
        }
        work()
    })
}
