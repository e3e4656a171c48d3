//! Whoever is told what happens while a command works.

use super::progress::Progress;
use crate::failure::Failure;
use crate::puzzle::outcome::Run;
use jiff::Timestamp;
use std::time::Duration;

pub trait Listener: Sync {
    fn note(&self, text: &str);

    /// As [`Self::note`], unless this process has said the same before.
    fn note_once(&self, text: &str);

    /// Something that may cost the player dearly, though the command can go on.
    fn warn(&self, text: &str);

    /// Asks for a yes or a no. Where nobody can be asked, it is a no.
    fn agrees(&self, question: &str) -> bool;

    /// Something was done to a file, such as `Created` and `src/day2.rs`.
    fn did(&self, verb: &str, object: &str);

    /// A failure that the command goes on from.
    fn failure(&self, failure: &Failure);

    /// A run whose result is not shown otherwise, in case it has a complaint.
    fn complain(&self, run: &Run);

    /// The compiler's warnings, in its own words.
    fn compiler_said(&self, text: &str);

    /// Work begins, of so many `steps` if that is known. It is over when the result is dropped.
    fn progress(&self, steps: Option<usize>) -> Box<dyn Progress>;

    /// Returns at `moment`, when `event` happens.
    fn count_down(&self, event: &str, moment: Timestamp);

    /// Returns after the throttle's `wait`.
    fn spare_the_site(&self, wait: Duration);
}
