//! Counts what one run of a generator and its solver allocates.

use crate::events::Events;
use crate::solver::{Outcome, Solver};
use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize};
use std::time::{Duration, Instant};

/// The system's allocator, which also counts in a process that was started for that. In any other
/// it costs one branch that is never taken.
pub struct Counting;

static IS_COUNTING: AtomicBool = AtomicBool::new(false);
static CALLS: AtomicUsize = AtomicUsize::new(0);
/// The bytes that are held, beyond those that were when the count began.
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);
/// What [`PEAK`] was before the latest allocation, so that this can be taken back.
static EARLIER_PEAK: AtomicIsize = AtomicIsize::new(0);
/// An address in the stack of the host's own thread.
static HOST_STACK: AtomicUsize = AtomicUsize::new(0);

// SAFETY: an allocator can only be written with `unsafe`. This one passes every call on to
// `System` as it came, and its counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for Counting {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller has promised what `System` asks for.
        counted(unsafe { System.alloc(layout) }, 0, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        counted(unsafe { System.alloc_zeroed(layout) }, 0, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as in `alloc`, and `block` came from `System`.
        counted(unsafe { System.realloc(block, layout, size) }, layout.size(), size)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as in `realloc`.
        unsafe { System.dealloc(counted(block, layout.size(), 0), layout) }
    }
}

#[inline]
fn counted(block: *mut u8, old_size: usize, new_size: usize) -> *mut u8 {
    if IS_COUNTING.load(Relaxed) && !block.is_null() {
        tally(new_size as isize - old_size as isize);
    }
    block
}

#[cold]
#[inline(never)]
fn tally(growth: isize) {
    if is_on_host_stack() {
        return;
    }
    let held = HELD.fetch_add(growth, Relaxed) + growth;
    if growth > 0 {
        CALLS.fetch_add(1, Relaxed);
        EARLIER_PEAK.store(PEAK.fetch_max(held, Relaxed), Relaxed);
    }
}

pub fn ignore_this_thread() {
    HOST_STACK.store(stack_address(), Relaxed);
}

/// A thread is told by its stack, because on some platforms a thread-local variable allocates.
fn is_on_host_stack() -> bool {
    // Stacks grow downwards, and no platform gives its main thread less than twice this.
    const BELOW: usize = 512 << 10;
    // The callers of `ignore_this_thread`, which are few.
    const ABOVE: usize = 16 << 10;
    let host = HOST_STACK.load(Relaxed);
    (host.saturating_sub(BELOW)..host + ABOVE).contains(&stack_address())
}

fn stack_address() -> usize {
    let local = 0_u8;
    black_box(&local) as *const u8 as usize
}

/// A slower run is not repeated.
const QUICK: Duration = Duration::from_millis(100);

/// Sends the allocations and the peak, and then the allocations of a second run. It sends `own-allocator` if [`Counting`] is not the one in use.
pub fn count(solver: &dyn Solver, events: &Events) -> Outcome {
    IS_COUNTING.store(true, Relaxed);
    drop(black_box(Box::new(0_u8)));
    if CALLS.swap(0, Relaxed) == 0 {
        events.send("own-allocator", "");
        return Ok(());
    }
    PEAK.store(0, Relaxed);
    let (start, mut is_quick) = (Instant::now(), false);
    solver.generate(&mut |prepared| {
        take_back(prepared.boxed_bytes());
        uncounted(|| {
            events.send("generated", "");
            prepared.refresh();
        });
        prepared.bench();
        IS_COUNTING.store(false, Relaxed);
        is_quick = start.elapsed() < QUICK;
        events.send("heap", &format!("{} {}", CALLS.swap(0, Relaxed), PEAK.load(Relaxed)));
        if is_quick {
            uncounted(|| prepared.refresh());
            prepared.bench();
            IS_COUNTING.store(false, Relaxed);
        }
    })?;
    if is_quick {
        IS_COUNTING.store(true, Relaxed);
        solver.generate(&mut |prepared| take_back(prepared.boxed_bytes()))?;
        IS_COUNTING.store(false, Relaxed);
        events.send("heap-again", &CALLS.load(Relaxed).to_string());
    }
    Ok(())
}

/// Forgets the latest allocation, which was of so many `bytes`.
fn take_back(bytes: usize) {
    if bytes > 0 {
        CALLS.fetch_sub(1, Relaxed);
        HELD.fetch_sub(bytes as isize, Relaxed);
        PEAK.store(EARLIER_PEAK.load(Relaxed), Relaxed);
    }
}

/// What `work` makes stands in for what the generator made, which is counted already.
fn uncounted(work: impl FnOnce()) {
    IS_COUNTING.store(false, Relaxed);
    work();
    IS_COUNTING.store(true, Relaxed);
}
