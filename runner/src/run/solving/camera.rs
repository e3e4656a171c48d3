//! Sends what a solver prints to a recorder of frames, in place of the terminal.

use super::held::HeldOutput;
use crate::exec::{Observer, Stream};
use crate::frames::Recorder;
use crate::pass::screen::Output;
use crate::puzzle::SolverId;
use crate::term::Progress;
use std::io;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// A status line that records what it is asked to relay.
pub struct Camera<'a> {
    status: &'a dyn Progress,
    /// Of the latest call, with the end of its output.
    latest: Mutex<Option<(Recorder, HeldOutput)>>,
}

impl<'a> Camera<'a> {
    pub fn new(status: &'a dyn Progress) -> Self {
        Self { status, latest: Mutex::default() }
    }

    /// `None` if no solver was called since the last time.
    pub fn take(&self) -> Option<(Recorder, HeldOutput)> {
        self.latest.lock().ok()?.take()
    }
}

impl Progress for Camera<'_> {
    fn relay(&self, solver: &SolverId) -> Box<dyn Observer + '_> {
        if let Ok(mut latest) = self.latest.lock() {
            *latest = Some(Default::default());
        }
        Box::new(Filming { camera: self, timer: self.mute(solver), start: Instant::now() })
    }

    fn relay_briefly(&self, output: Output) -> Box<dyn Observer + '_> {
        self.relay(&output.solver)
    }

    fn say(&self, message: &str) {
        self.status.say(message);
    }

    fn advance(&self) {
        self.status.advance();
    }

    fn clear(&self) {
        self.status.clear();
    }

    fn mute(&self, solver: &SolverId) -> Box<dyn Observer + '_> {
        self.status.mute(solver)
    }

    fn relay_tests(&self) -> Box<dyn Observer + '_> {
        self.status.relay_tests()
    }
}

struct Filming<'a> {
    camera: &'a Camera<'a>,
    timer: Box<dyn Observer + 'a>,
    start: Instant,
}

impl Observer for Filming<'_> {
    fn output(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        if let Ok(Some((recorder, output))) = self.camera.latest.lock().as_deref_mut() {
            recorder.read(stream == Stream::Err, bytes);
            output.hold(stream, bytes);
        }
        // Only a silent solver gets ticks.
        self.timer.tick(self.start.elapsed());
        Ok(())
    }

    fn tick(&mut self, elapsed: Duration) {
        self.timer.tick(elapsed);
    }
}
