//! How long a player waits. The arguments pick from these; without any, all are measured.
//!
//! - `edit` sets this runner beside a binary for each day, and needs nothing else.
//! - `frames` records 10,000 frames, and needs nothing else.
//! - `run` and `bench` set it beside cargo-aoc, whose executable `CARGO_AOC` names.
//! - `noise` counts wrong comparisons.
//!
//! The last three use this repository's days, with the inputs in `AOC_INPUTS` or `input/2022`.
//! `SLEIGH` names an installed `cargo-aoc` to measure in place of the one built with this.

mod edit;
mod frames;
mod noise;
mod trial;
mod watch;

use std::path::PathBuf;
use trial::{Days, Result, Trial, median};

const RUN_ROUNDS: usize = 11;
/// Each of cargo-aoc's takes over a minute.
const BENCH_ROUNDS: usize = 3;

fn main() -> Result<()> {
    let picks: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with("--")).collect();
    let is_picked = |name: &str| picks.is_empty() || picks.iter().any(|pick| pick == name);
    let sleigh =
        PathBuf::from(std::env::var_os("SLEIGH").unwrap_or(env!("CARGO_BIN_EXE_cargo-aoc").into()));
    let ours = || Trial::new("ours", &sleigh, Days::All);
    let theirs = || {
        let peer =
            std::env::var_os("CARGO_AOC").ok_or("set CARGO_AOC to cargo-aoc's executable")?;
        Trial::new("theirs", peer.as_ref(), Days::All)
    };
    if is_picked("edit") {
        edit::edits(&sleigh)?;
    }
    if is_picked("frames") {
        frames::frames(&sleigh)?;
    }
    if is_picked("run") {
        let (alone, watched) = (
            Trial::new("alone", &sleigh, Days::OnlyDay2)?,
            Trial::new("watched", &sleigh, Days::All)?,
        );
        runs([&ours()?, &theirs()?, &alone], &watched)?;
    }
    if is_picked("bench") {
        benches(&ours()?, &theirs()?)?;
    }
    if is_picked("noise") {
        noise::noise(&ours()?)?;
    }
    Ok(())
}

/// The trials take turns, so that a slow spell of the machine falls on all alike.
fn runs(trials: [&Trial; 3], watched: &Trial) -> Result<()> {
    let (mut watch, mut saves) = (watch::Watch::start(watched)?, Vec::new());
    let mut times = [(); 3].map(|()| (Vec::new(), Vec::new()));
    // The first two rounds fill the caches.
    for round in 0..RUN_ROUNDS + 2 {
        let saved =
            watch.time(|| watched.edit_part1(&format!("std::hint::black_box({round});")))?;
        saves.extend((round >= 2).then_some(saved.seconds));
        let mut answers = vec![saved.answers()];
        for (trial, (edited, unchanged)) in trials.iter().zip(&mut times) {
            trial.edit_part1(&format!("std::hint::black_box({round});"))?;
            let (first, second) = (trial.aoc("-d 2")?, trial.aoc("-d 2")?);
            if round >= 2 {
                edited.push(first.seconds);
                unchanged.push(second.seconds);
            }
            answers.push(first.answers());
        }
        if answers.iter().any(|it| it.is_empty() || *it != answers[0]) {
            return Err(format!("the answers differ: {answers:?}").into());
        }
    }
    let [ours, theirs, alone] =
        times.map(|(edited, unchanged)| (median(edited), median(unchanged)));
    println!("| Case | Sleigh | Beside | Ratio |\n|---|--:|--:|--:|");
    row("Edit day 2; cargo-aoc", ours.0, theirs.0);
    row("Edit day 2; Sleigh on that day alone", ours.0, alone.0);
    row("Save day 2 in the watch; cargo-aoc after an edit", median(saves), theirs.0);
    row("Nothing changed; cargo-aoc", ours.1, theirs.1);
    Ok(())
}

fn row(case: &str, ours: f64, other: f64) {
    println!("| {case} | {ours:.3} s | {other:.3} s | {:.2} |", other / ours);
}

fn benches(ours: &Trial, theirs: &Trial) -> Result<()> {
    ours.aoc("bench -d 2")?;
    theirs.aoc("bench -d 2")?;
    let (mut our_times, mut their_times) = (Vec::new(), Vec::new());
    let mut medians = std::collections::BTreeMap::<String, [Vec<f64>; 2]>::new();
    for _ in 0..BENCH_ROUNDS {
        let finished = ours.aoc("bench -d 2 --json")?;
        our_times.push(finished.seconds);
        their_times.push(theirs.aoc("bench -d 2")?.seconds);
        for record in finished.records()? {
            let name = record["name"].as_str().unwrap_or("(default)");
            let solver = format!("Day2 - Part{}/{name}", record["part"]);
            let estimates = theirs.criterion_estimates(&solver)?;
            let pair = [&record["runner_ns"], &estimates["median"]["point_estimate"]];
            for (all, value) in medians.entry(solver).or_default().iter_mut().zip(pair) {
                all.push(value.as_f64().ok_or("a median is missing")?);
            }
        }
    }
    row("`bench -d 2`, built; cargo-aoc", median(our_times), median(their_times));
    println!("\n| Solver's median, ns | Sleigh | Criterion |\n|---|--:|--:|");
    for (solver, pair) in medians {
        let [ours, theirs] = pair.map(|mut all| {
            all.sort_by(f64::total_cmp);
            format!("{:.0} to {:.0}", all[0], all[all.len() - 1])
        });
        println!("| {solver} | {ours} | {theirs} |");
    }
    Ok(())
}
