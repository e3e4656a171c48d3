//! `cargo aoc --watch`, timed from a save to the last answer.

use crate::trial::{Finished, Result, Trial};
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Stdio};
use std::time::{Duration, Instant};

/// Day 2 has four variants of each part.
const ANSWERS: usize = 8;

/// For the watch to finish a pass, after its last answer.
const REST: Duration = Duration::from_millis(300);

pub struct Watch {
    child: Child,
    printed: Lines<BufReader<ChildStdout>>,
}

impl Watch {
    /// Returns once the first pass is over.
    pub fn start(trial: &Trial) -> Result<Self> {
        // A project that does not build would leave the watch waiting for ever.
        trial.aoc("-d 2")?;
        let mut command = trial.command("aoc --watch -d 2")?;
        let mut child =
            command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let printed = BufReader::new(child.stdout.take().ok_or("no pipe")?).lines();
        let mut watch = Self { child, printed };
        watch.time(|| Ok(()))?;
        Ok(watch)
    }

    pub fn time(&mut self, save: impl FnOnce() -> Result<()>) -> Result<Finished> {
        let start = Instant::now();
        save()?;
        let answers =
            self.printed.by_ref().map_while(|line| line.ok()).filter(|it| it.starts_with("Day"));
        let stdout = answers.take(ANSWERS).map(|line| line + "\n").collect();
        let seconds = start.elapsed().as_secs_f64();
        std::thread::sleep(REST);
        Ok(Finished { seconds, stdout })
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        // An error means that it has ended by itself.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
