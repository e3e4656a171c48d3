//! What measuring needs of the operating system.
//!
//! Stacks are sampled by interrupting this process on a timer, which any user may do, unlike asking
//! the kernel for performance counters. `std` has no timer signal, and the host can depend on no
//! other crate. So this calls the C library and the unwinder, both of which `std` links anyway.

pub use platform::{interrupt_regularly, walk_interrupted_stack};

use std::time::Duration;

/// How long this thread has been ready to run while others had the processor. Only Linux tells.
pub fn time_kept_waiting() -> Option<Duration> {
    let statistics = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    statistics.split(' ').nth(1)?.parse().ok().map(Duration::from_nanos)
}

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod platform {
    use std::ffi::c_void;
    use std::io;
    use std::sync::atomic::Ordering::SeqCst;
    use std::sync::atomic::{AtomicPtr, AtomicUsize};

    const SIGPROF: i32 = 27;
    /// `SIGABRT`, `SIGBUS` and `SIGSEGV`.
    const FAULTS: [i32; 3] = [6, 7, 11];
    const SIG_DFL: usize = 0;
    const SIG_ERR: usize = usize::MAX;
    const ITIMER_PROF: i32 = 2;
    const AT_ENTRY: u64 = 9;
    const URC_NO_REASON: i32 = 0;
    const URC_END_OF_STACK: i32 = 5;

    /// The kernel rounds this up to its own tick.
    const INTERVAL_MICROS: i64 = 1000;

    type Step = extern "C" fn(context: *mut c_void, walk: *mut c_void) -> i32;

    /// Our own tests compile the host as edition 2024, which demands a keyword that old compilers
    /// refuse.
    macro_rules! foreign {
        ($($functions:tt)*) => {
            #[cfg(test)]
            unsafe extern "C" { $($functions)* }
            #[cfg(not(test))]
            extern "C" { $($functions)* }
        };
    }

    foreign! {
        fn signal(number: i32, handler: usize) -> usize;
        fn setitimer(which: i32, new: &[i64; 4], old: *mut [i64; 4]) -> i32;
        fn getauxval(kind: u64) -> u64;
        fn pthread_self() -> usize;
        fn __sigsetjmp(place: *mut Place, with_signal_mask: i32) -> i32;
        fn siglongjmp(place: *mut Place, value: i32) -> !;
        fn _Unwind_Backtrace(step: Step, walk: *mut c_void) -> i32;
        fn _Unwind_GetIPInfo(context: *mut c_void, was_interrupted: &mut i32) -> usize;
    }

    /// Larger than a `sigjmp_buf` on these targets.
    type Place = [u64; 64];

    /// The thread that is in the unwinder for us, and where it goes on if that faults.
    static WALKER: AtomicUsize = AtomicUsize::new(0);
    static WAY_OUT: AtomicPtr<Place> = AtomicPtr::new(std::ptr::null_mut());

    struct Walk<'a> {
        visit: &'a mut dyn FnMut(usize) -> bool,
        has_left_handler: bool,
    }

    /// Has `handler` called at intervals of the processor time that this process uses. Returns the
    /// address of the program's entry point.
    pub fn interrupt_regularly(handler: extern "C" fn(i32)) -> io::Result<usize> {
        // The unwinder sets itself up on its first use, which must not be in the handler.
        walk_interrupted_stack(&mut |_| true);
        // Seconds and microseconds, between the signals and until the first.
        let timer = [0, INTERVAL_MICROS, 0, INTERVAL_MICROS];
        // SAFETY: process control. `timer` has the layout of an `itimerval` on these targets, and
        // the old timer is not asked for.
        unsafe {
            let on_fault: extern "C" fn(i32) = on_fault;
            if FAULTS.iter().any(|&fault| signal(fault, on_fault as usize) == SIG_ERR)
                || signal(SIGPROF, handler as usize) == SIG_ERR
                || setitimer(ITIMER_PROF, &timer, std::ptr::null_mut()) != 0
            {
                return Err(io::Error::last_os_error());
            }
            Ok(getauxval(AT_ENTRY) as usize)
        }
    }

    /// From a signal handler, hands `visit` an address in each function that was running, from the
    /// innermost on, for as long as it returns `true`. One thread may do so at a time.
    ///
    /// At some instants a stack is not what its tables say, as while a panic lands in a frame. The
    /// unwinder then follows a wild pointer, and this gives `false`.
    #[inline(never)]
    pub fn walk_interrupted_stack(visit: &mut dyn FnMut(usize) -> bool) -> bool {
        let mut walk = Walk { visit, has_left_handler: false };
        let mut way_out: Place = [0; 64];
        WAY_OUT.store(&mut way_out, SeqCst);
        // SAFETY: process control. The unwinder only reads this thread's stack, and passes the
        // `Walk` to `step` before it returns. The compiler does not know that `__sigsetjmp` can
        // return twice, so no local is read after its second return, and none has a destructor.
        unsafe {
            if __sigsetjmp(WAY_OUT.load(SeqCst), 1) == 0 {
                WALKER.store(pthread_self(), SeqCst);
                _Unwind_Backtrace(step, (&mut walk as *mut Walk).cast());
            }
        }
        WALKER.swap(0, SeqCst) != 0
    }

    /// Ends a walk that faulted. Any other fault is the solver's, and comes again on return.
    extern "C" fn on_fault(number: i32) {
        // SAFETY: process control. While this thread is the walker, the frame that set the way out
        // is live, and the frames above it own nothing.
        unsafe {
            if WALKER.compare_exchange(pthread_self(), 0, SeqCst, SeqCst).is_ok() {
                siglongjmp(WAY_OUT.load(SeqCst), 1);
            }
            signal(number, SIG_DFL);
        }
    }

    extern "C" fn step(context: *mut c_void, walk: *mut c_void) -> i32 {
        let mut was_interrupted = 0;
        // SAFETY: `context` is the unwinder's own, and `walk` is the one that it was lent above.
        let (address, walk) = unsafe {
            (_Unwind_GetIPInfo(context, &mut was_interrupted), &mut *walk.cast::<Walk>())
        };
        walk.has_left_handler |= was_interrupted != 0;
        // Any other frame has a return address, which lies just after its call.
        let address = address.saturating_sub(usize::from(was_interrupted == 0));
        let goes_on = !walk.has_left_handler || (walk.visit)(address);
        if goes_on { URC_NO_REASON } else { URC_END_OF_STACK }
    }
}

#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod platform {
    use std::io;

    pub fn interrupt_regularly(_: extern "C" fn(i32)) -> io::Result<usize> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn walk_interrupted_stack(_: &mut dyn FnMut(usize) -> bool) -> bool {
        false
    }
}
