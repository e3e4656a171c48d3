//! Work that takes time, as seen by whoever waits for it.

use crate::exec::Observer;
use crate::puzzle::SolverId;
use std::path::PathBuf;

pub trait Progress: Sync {
    /// What is being done now.
    fn say(&self, message: &str);

    /// One step is done.
    fn advance(&self);

    /// Makes room for other output.
    fn clear(&self);

    /// Takes what `solver` prints, and passes it on.
    fn relay(&self, solver: &SolverId) -> Box<dyn Observer + '_>;

    /// As [`Self::relay`], but a terminal gets only the ends of a flood, and `file` all of it.
    fn relay_briefly(&self, solver: &SolverId, file: PathBuf) -> Box<dyn Observer + '_>;

    /// Takes what `solver` prints, and drops it.
    fn mute(&self, solver: &SolverId) -> Box<dyn Observer + '_>;

    /// Takes what the player's tests print, and passes it on.
    fn relay_tests(&self) -> Box<dyn Observer + '_>;
}
