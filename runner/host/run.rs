//! The process: its arguments, its input, and the thread that the solver runs on.

use crate::events::Events;
use crate::os::{self, give_up};
use crate::solver::{Loaded, Solver};
use crate::{call, measure};
use std::error::Error;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, fs, process, thread};

/// Room for 200,000 frames of 5 kB. Pages that are never touched cost nothing.
const STACK_BYTES: usize = 1 << 30;

/// Runs the solver that the arguments name, which `load` gives for its symbol and its input. This
/// returns only if that solver calls the crate's `main`, and so comes here again.
pub fn main(load: &dyn Fn(&str, &str) -> Option<Loaded>) {
    static HAS_STARTED: AtomicBool = AtomicBool::new(false);
    if HAS_STARTED.swap(true, Ordering::Relaxed) {
        return;
    }
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    // The file's own copy is freed here, so that a huge input is held once while it is solved.
    let load = || load(arguments.first()?.to_str()?, &read(arguments.get(1)?.as_ref()));
    let Some(solver) = load() else {
        give_up("usage: host SOLVER INPUT, with a solver such as day1_part1");
    };
    let solver: &dyn Solver = Box::leak(solver);
    let events = Events::to(arguments.get(2).map(Path::new));
    let task = arguments.get(3).map(|text| {
        let task = text.to_str().and_then(measure::Task::parse);
        task.unwrap_or_else(|| give_up("this host measures by another version of the protocol"))
    });

    events.record_panics();
    #[cfg(any(feature = "log", test))]
    crate::logger::install();
    detect_cpu_features();
    let succeeded = on_large_stack(move || {
        let result = match task {
            Some(task) => task.perform(solver, &events),
            None => call::solve(solver, &events),
        };
        result.map_err(|error| events.send("error", &describe(&*error))).is_ok()
    });
    // Threads that the solver left running end here.
    process::exit(i32::from(!succeeded));
}

fn read(path: &Path) -> String {
    fs::read_to_string(path)
        .unwrap_or_else(|error| give_up(&format!("could not read {}: {error}", path.display())))
}

/// The first test of a feature asks the CPU about all of them, and later ones read what it said. In
/// a virtual machine that takes as long as a fast solver, which must not be charged for it.
fn detect_cpu_features() {
    // A feature that the build takes for granted would not be tested, so these are rare ones.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    std::hint::black_box(is_x86_feature_detected!("tbm"));
    #[cfg(target_arch = "aarch64")]
    std::hint::black_box(std::arch::is_aarch64_feature_detected!("f64mm"));
}

fn describe(error: &dyn Error) -> String {
    let causes = std::iter::successors(error.source(), |&error| error.source());
    causes.fold(error.to_string(), |text, cause| format!("{text}: {cause}"))
}

/// Waits for `work`, unless the runner dies first. A panic counts as `false`.
fn on_large_stack(work: impl Fn() -> bool + Clone + Send + 'static) -> bool {
    let runner = os::parent();
    let (sender, done) = mpsc::channel();
    // A system that limits address space may refuse the full size.
    let started = (0..8).map(|halvings| STACK_BYTES >> halvings).any(|bytes| {
        let (work, sender) = (work.clone(), sender.clone());
        let thread = thread::Builder::new().name("solver".into()).stack_size(bytes);
        thread.spawn(move || sender.send(work())).is_ok()
    });
    if !started {
        give_up("could not start a thread for the solver");
    }
    drop(sender);
    loop {
        match done.recv_timeout(Duration::from_millis(250)) {
            Err(RecvTimeoutError::Timeout) if os::parent() == runner => {}
            result => return result.unwrap_or(false),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn deep_recursion_fits() {
        fn depth(frames: u32) -> u32 {
            let frame = std::hint::black_box([1_u8; 1000]);
            if frames == 0 { 0 } else { depth(frames - 1) + u32::from(frame[999]) }
        }
        assert!(on_large_stack(|| depth(200_000) == 200_000));
    }

    #[test]
    fn a_panic_is_a_failure() {
        assert!(!on_large_stack(|| std::panic::resume_unwind(Box::new(()))));
    }
}
