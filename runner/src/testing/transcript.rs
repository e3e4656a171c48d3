//! A listener that keeps what it is told, and never waits or agrees.

use crate::exec::{Observer, Stream};
use crate::failure::Failure;
use crate::pass::screen::Output;
use crate::puzzle::SolverId;
use crate::puzzle::outcome::Run;
use crate::term::{Listener, Progress};
use jiff::Timestamp;
use std::io;
use std::sync::Mutex;
use std::time::Duration;

#[derive(Default)]
pub struct Transcript {
    pub text: Mutex<String>,
    /// What happens in place of the next countdown.
    pub meanwhile: Mutex<Option<Box<dyn FnOnce() + Send>>>,
}

impl Listener for Transcript {
    fn note(&self, text: &str) {
        *self.text.lock().unwrap() += &format!("{text}\n");
    }

    fn note_once(&self, text: &str) {
        self.note(text);
    }

    fn warn(&self, text: &str) {
        self.note(text);
    }

    fn agrees(&self, _: &str) -> bool {
        false
    }

    fn picks(&self, _: &str, _: &[String]) -> Option<usize> {
        None
    }

    fn did(&self, verb: &str, object: &str) {
        self.note(&format!("{verb} {object}"));
    }

    fn failure(&self, Failure { details, message, hint, .. }: &Failure) {
        self.note(&format!("{details}{message}\n{hint}"));
    }

    fn complain(&self, run: &Run) {
        run.complaint().or(run.doubt()).into_iter().for_each(|text| self.note(text));
    }

    fn compiler_said(&self, _: &str) {}

    fn progress(&self, _: Option<usize>) -> Box<dyn Progress> {
        Box::new(Unseen)
    }

    fn count_down(&self, event: &str, _: Timestamp) {
        self.note(event);
        self.meanwhile.lock().unwrap().take().expect("the test plans for this wait")();
    }

    fn spare_the_site(&self, _: Duration) {}
}

struct Unseen;

impl Progress for Unseen {
    fn say(&self, _: &str) {}

    fn advance(&self) {}

    fn clear(&self) {}

    fn relay(&self, _: &SolverId) -> Box<dyn Observer + '_> {
        Box::new(Self)
    }

    fn relay_briefly(&self, _: Output) -> Box<dyn Observer + '_> {
        Box::new(Self)
    }

    fn mute(&self, _: &SolverId) -> Box<dyn Observer + '_> {
        Box::new(Self)
    }

    fn relay_tests(&self) -> Box<dyn Observer + '_> {
        Box::new(Self)
    }
}

impl Observer for Unseen {
    fn output(&mut self, _: Stream, _: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn tick(&mut self, _: Duration) {}
}
