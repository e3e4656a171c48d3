//! What is shown while something takes time. It is drawn only on a terminal.

mod flood;
mod relay;

use super::Audience;
use super::listener::Progress;
use crate::exec::{Observer, Stream};
use crate::pass::Visibility;
use crate::pass::screen::Output;
use crate::puzzle::SolverId;
use crate::puzzle::calendar::{spell_wait, time_until};
use flood::Flood;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use jiff::Timestamp;
use relay::Relay;
use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// One line on standard error that is gone once it is dropped. No thread ticks it, as that would
/// disturb a benchmark.
pub struct StatusLine {
    /// How many steps are done, of how many.
    count: Option<(AtomicU64, u64)>,
    audience: Audience,
    drawn: Mutex<Option<ProgressBar>>,
}

impl StatusLine {
    /// With `steps`, it has a bar that is full after so many.
    pub fn new(steps: Option<usize>, audience: Audience) -> Self {
        let count = steps.map(|steps| (AtomicU64::new(0), steps as u64));
        Self { count, audience, drawn: Mutex::new(None) }
    }
}

impl Progress for StatusLine {
    fn say(&self, message: &str) {
        if Visibility::of_this_process() != Visibility::Shown {
            return self.clear();
        }
        let Ok(mut drawn) = self.drawn.lock() else { return };
        let bar = drawn.get_or_insert_with(|| {
            let steps = self.count.as_ref().map(|&(_, steps)| steps);
            let template = if steps.is_some() {
                "{bar:24.cyan/dim} {pos}/{len} {wide_msg:.dim}"
            } else {
                "{wide_msg:.dim}"
            };
            let style = ProgressStyle::with_template(template)
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::with_draw_target(steps, ProgressDrawTarget::stderr());
            bar.with_style(style).with_finish(ProgressFinish::AndClear)
        });
        if let Some((done, _)) = &self.count {
            bar.update(|state| state.set_pos(done.load(Ordering::Relaxed)));
        }
        bar.set_message(message.to_string());
    }

    fn advance(&self) {
        if let Some((done, _)) = &self.count {
            done.fetch_add(1, Ordering::Relaxed);
        }
    }

    /// The next message draws it again.
    fn clear(&self) {
        let bar = self.drawn.lock().ok().and_then(|mut drawn| drawn.take());
        // The line that it would erase is someone else's by now.
        if let Some(bar) = bar.filter(|_| Visibility::of_this_process() != Visibility::Shown) {
            bar.set_draw_target(ProgressDrawTarget::hidden());
        }
    }

    fn relay(&self, solver: &SolverId) -> Box<dyn Observer + '_> {
        Box::new(Relay::new(self, solver.to_string(), self.audience))
    }

    fn relay_briefly(&self, output: Output) -> Box<dyn Observer + '_> {
        let relay = Relay::new(self, output.solver.to_string(), self.audience);
        if relay.is_terminal(Stream::Out) {
            Box::new(Flood::new(relay, output))
        } else {
            Box::new(relay)
        }
    }

    fn mute(&self, solver: &SolverId) -> Box<dyn Observer + '_> {
        Box::new(Relay::silent(self, solver.to_string()))
    }

    fn relay_tests(&self) -> Box<dyn Observer + '_> {
        Box::new(Relay::new(self, "tests".to_owned(), self.audience))
    }
}

/// Waits until `moment`, by the clock, so that a computer that sleeps meanwhile is not late.
pub fn count_down(event: &str, moment: Timestamp) {
    let left = || time_until(moment, Timestamp::now());
    if let Some(wait) = left().filter(|_| !io::stderr().is_terminal()) {
        super::note(format_args!("{event} in {}; waiting", spell_wait(wait)));
    }
    let status = StatusLine::new(None, Audience::Person);
    while let Some(wait) = left() {
        status.say(&format!("{event} in {}", spell_wait(wait)));
        std::thread::sleep(wait.min(Duration::from_millis(250)));
    }
}

/// Lets the throttle's wait pass.
pub fn spare_the_site(wait: Duration) {
    if !wait.is_zero() {
        let status = StatusLine::new(None, Audience::Person);
        status.say(&format!("waiting {} to spare the site", spell_wait(wait)));
        std::thread::sleep(wait);
    }
}
