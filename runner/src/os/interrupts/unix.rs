//! A thread takes the signals that ask us to end.

use signal_hook::iterator::Signals;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;

static IS_CAUGHT: AtomicBool = AtomicBool::new(false);

#[derive(Default)]
struct State {
    is_held: bool,
    catches: bool,
    /// The signal that came during the hold.
    waiting: Option<i32>,
    tidy: Option<Box<dyn Fn() + Send>>,
}

impl State {
    fn end_by(&self, signal: i32) {
        self.tidy.iter().for_each(|tidy| tidy());
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}

fn state() -> MutexGuard<'static, State> {
    static STATE: LazyLock<Mutex<State>> = LazyLock::new(|| {
        // Without the thread, a signal ends us as it ends any program.
        if let Ok(mut signals) = Signals::new([libc::SIGINT, libc::SIGTERM]) {
            thread::spawn(move || signals.forever().for_each(take));
        }
        Mutex::default()
    });
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn take(signal: i32) {
    let mut state = state();
    if signal == libc::SIGINT && std::mem::take(&mut state.catches) {
        IS_CAUGHT.store(true, Ordering::Relaxed);
    } else if !state.is_held || state.waiting.replace(signal).is_some() {
        state.end_by(signal);
    }
}

pub fn set_held(is_held: bool) {
    let mut state = state();
    state.is_held = is_held;
    if let Some(signal) = state.waiting.take() {
        state.end_by(signal);
    }
}

/// The next Ctrl-C does not end us, but only the solvers.
pub fn catch() {
    state().catches = true;
}

pub fn is_caught() -> bool {
    IS_CAUGHT.load(Ordering::Relaxed)
}

/// Has `tidy` called if a signal ends us.
pub fn before_the_end(tidy: impl Fn() + Send + 'static) {
    state().tidy = Some(Box::new(tidy));
}
