//! Shows what happens while a command works.

use super::listener::{Listener, Progress};
use super::progress::{self, StatusLine};
use super::{Audience, run};
use crate::failure::Failure;
use crate::pass::warnings;
use crate::puzzle::outcome::Run;
use jiff::Timestamp;
use std::collections::BTreeSet;
use std::sync::Mutex;
use std::time::Duration;

pub struct Terminal {
    audience: Audience,
    said: Mutex<BTreeSet<String>>,
}

impl Terminal {
    pub fn new(audience: Audience) -> Self {
        Self { audience, said: Mutex::default() }
    }

    fn is_new(&self, text: &str) -> bool {
        self.said.lock().map_or(true, |mut said| said.insert(text.to_owned()))
    }
}

impl Listener for Terminal {
    fn note(&self, text: &str) {
        super::note(text);
    }

    fn note_once(&self, text: &str) {
        if self.is_new(text) {
            super::note(text);
        }
    }

    fn warn(&self, text: &str) {
        if self.is_new(text) {
            super::warn(text);
        }
    }

    fn agrees(&self, question: &str) -> bool {
        self.audience != Audience::Json && super::agrees(question)
    }

    fn picks(&self, question: &str, options: &[String]) -> Option<usize> {
        (self.audience != Audience::Json).then(|| super::picks(question, options)).flatten()
    }

    fn did(&self, verb: &str, object: &str) {
        super::did(verb, object);
    }

    fn failure(&self, failure: &Failure) {
        super::failure(failure);
    }

    fn complain(&self, run: &Run) {
        run::complain(run);
    }

    fn compiler_said(&self, text: &str) {
        let (new, repeated) = warnings::without_repeats(text);
        super::aside(new);
        match repeated {
            0 => {}
            1 => super::note("1 warning has not changed"),
            _ => super::note(format_args!("{repeated} warnings have not changed")),
        }
    }

    fn progress(&self, steps: Option<usize>) -> Box<dyn Progress> {
        Box::new(StatusLine::new(steps, self.audience))
    }

    fn count_down(&self, event: &str, moment: Timestamp) {
        progress::count_down(event, moment);
    }

    fn spare_the_site(&self, wait: Duration) {
        progress::spare_the_site(wait);
    }
}
