//! Whoever is told what happens while a command works.

use crate::exec::Observer;
use crate::failure::Failure;
use crate::os::path::from_here;
use crate::pass::screen::Output;
use crate::puzzle::SolverId;
use crate::puzzle::outcome::Run;
use jiff::Timestamp;
use std::path::PathBuf;
use std::time::Duration;

pub trait Listener: Sync {
    fn note(&self, text: &str);

    /// As [`Self::note`], unless this process has said the same before.
    fn note_once(&self, text: &str);

    /// A risk that does not stop the command. Each is said once.
    fn warn(&self, text: &str);

    /// Asks for a yes or a no. Where nobody can be asked, it is a no.
    fn agrees(&self, question: &str) -> bool;

    /// Asks for one of the `options`, by one key. `None` where nobody can be asked, or none is picked.
    fn picks(&self, question: &str, options: &[String]) -> Option<usize>;

    /// Something was done to a file, such as `Created` and `src/day2.rs`.
    fn did(&self, verb: &str, object: &str);

    /// Says where the old content of a replaced file is, if a copy was made.
    fn kept_copy(&self, copy: Option<PathBuf>) {
        if let Some(copy) = copy {
            self.did("Kept", &format!("the old file as {}", from_here(&copy)));
        }
    }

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

pub trait Progress: Sync {
    /// What is being done now.
    fn say(&self, message: &str);

    /// One step is done.
    fn advance(&self);

    /// Makes room for other output.
    fn clear(&self);

    /// Takes what `solver` prints, and passes it on.
    fn relay(&self, solver: &SolverId) -> Box<dyn Observer + '_>;

    /// As [`Self::relay`], but a terminal gets only the ends of a flood, and a file all of it.
    fn relay_briefly(&self, output: Output) -> Box<dyn Observer + '_>;

    /// Takes what `solver` prints, and drops it.
    fn mute(&self, solver: &SolverId) -> Box<dyn Observer + '_>;

    /// Takes what the player's tests print, and passes it on.
    fn relay_tests(&self) -> Box<dyn Observer + '_>;
}
