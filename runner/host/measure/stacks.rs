//! Records call stacks at intervals while the generator and the solver run, for a flame graph.
//!
//! The stacks are bare addresses. The runner gives them their names.

use super::os;
use crate::events::Events;
use crate::solver::{Outcome, Solver};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Enough to show a function that takes 1% of the time.
const ENOUGH_STACKS: usize = 500;

/// The frames that are read of one stack, from the innermost on. This bounds the time that a
/// sample takes in a deep recursion.
const MOST_FRAMES: usize = 2000;

/// Room for minutes of one call. Pages that are never touched cost nothing.
const MOST_WORDS: usize = 1 << 22;

/// For each stack its stage, its frames and a zero. A signal handler may neither allocate nor
/// wait, so it stays within the capacity, and gives up if another thread has the lock.
static STACKS: Mutex<Vec<usize>> = Mutex::new(Vec::new());
static TAKEN: AtomicUsize = AtomicUsize::new(0);

/// What is running now. It also holds for the threads that a solver starts.
static STAGE: AtomicUsize = AtomicUsize::new(NEITHER);
const NEITHER: usize = 0;
const GENERATOR: usize = 1;
const SOLVER: usize = 2;

/// Sends each stack as a `generator-stack` or a `solver-stack`, and then the address at which the
/// program was entered, which tells where it was loaded.
pub fn record(solver: &dyn Solver, limit: Duration, events: &Events) -> Outcome {
    let stacks = || STACKS.lock().unwrap_or_else(PoisonError::into_inner);
    stacks().reserve(MOST_WORDS);
    let start = Instant::now();
    let entry = os::interrupt_regularly(take_sample)?;
    // The runner tells by this which of the two has failed.
    let mut first = Some(events);
    let mut calls = 1_u64;
    while TAKEN.load(Relaxed) < ENOUGH_STACKS && start.elapsed() < limit {
        let began = Instant::now();
        (0..calls).try_for_each(|_| run_once(solver, first.take()))?;
        // Reading the clock must not outweigh a quick solver.
        if began.elapsed() < Duration::from_millis(1) {
            calls *= 2;
        }
    }
    for stack in stacks().split(|&word| word == 0) {
        let Some((&stage, frames)) = stack.split_first() else { continue };
        let kind = if stage == SOLVER { "solver-stack" } else { "generator-stack" };
        events.send(kind, &frames.iter().map(|frame| format!("{frame} ")).collect::<String>());
    }
    events.send("entry", &entry.to_string());
    Ok(())
}

fn run_once(solver: &dyn Solver, events: Option<&Events>) -> Outcome {
    STAGE.store(GENERATOR, Relaxed);
    let outcome = solver.generate(&mut |prepared| {
        STAGE.store(NEITHER, Relaxed);
        if let Some(events) = events {
            events.send("generated", "");
        }
        prepared.refresh();
        STAGE.store(SOLVER, Relaxed);
        prepared.bench();
        // Freeing its output is part of the generator's time.
        STAGE.store(GENERATOR, Relaxed);
    });
    STAGE.store(NEITHER, Relaxed);
    outcome
}

/// Runs in a signal handler, on whichever thread was using the processor.
extern "C" fn take_sample(_signal: i32) {
    let stage = STAGE.load(Relaxed);
    let Ok(mut stacks) = STACKS.try_lock() else { return };
    if stage == NEITHER || stacks.capacity() - stacks.len() < MOST_FRAMES + 2 {
        return;
    }
    let (before, mut frames) = (stacks.len(), 0);
    stacks.push(stage);
    let is_sound = os::walk_interrupted_stack(&mut |address| {
        // A function that calls itself is kept once.
        if address != 0 && stacks.last() != Some(&address) {
            stacks.push(address);
        }
        frames += 1;
        frames < MOST_FRAMES
    });
    if !is_sound {
        return stacks.truncate(before);
    }
    stacks.push(0);
    TAKEN.fetch_add(1, Relaxed);
}
