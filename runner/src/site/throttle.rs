//! Spaces our requests, across all of this user's processes.

use crate::os::files;
use serde::{Deserialize, Serialize};
use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime};

const BURST: u32 = 3;
const SPACING: Duration = Duration::from_secs(3);

/// No queue is this long, so a turn that far ahead means that the clock was set back.
const LONGEST_QUEUE: Duration = Duration::from_secs(300);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Turn {
    at: SystemTime,
    /// How many requests there were since the last long pause, this one included.
    count: u32,
}

/// Books the next turn in the file at `path`, and says how long it is until then.
pub fn book(path: &Path) -> io::Result<Duration> {
    let _lock = files::lock_for(path)?;
    let now = SystemTime::now();
    let turn = next_turn(files::recall(path), now);
    files::remember(path, &turn)?;
    Ok(turn.at.duration_since(now).unwrap_or_default())
}

fn next_turn(last: Option<Turn>, now: SystemTime) -> Turn {
    // A new burst is allowed after a pause as long as a spaced-out burst would take.
    match last.filter(|last| last.at + SPACING * BURST > now && last.at < now + LONGEST_QUEUE) {
        None => Turn { at: now, count: 1 },
        Some(last) if last.count < BURST => Turn { at: now, count: last.count + 1 },
        Some(last) => Turn { at: now.max(last.at + SPACING), count: BURST },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn turns(asked: &[u64]) -> Vec<u64> {
        let mut last = None;
        let book = |&second| {
            let turn = next_turn(last, SystemTime::UNIX_EPOCH + Duration::from_secs(second));
            last = Some(turn);
            turn.at.duration_since(SystemTime::UNIX_EPOCH).unwrap().as_secs()
        };
        asked.iter().map(book).collect()
    }

    #[test]
    fn a_burst_of_three_is_followed_by_spacing() {
        assert_eq!(turns(&[0, 0, 1, 1, 1, 12, 12]), [0, 0, 1, 4, 7, 12, 15]);
        assert_eq!(turns(&[0, 0, 0, 9, 9, 9, 9]), [0, 0, 0, 9, 9, 9, 12]);
    }

    #[test]
    fn a_clock_that_was_set_back_does_not_stall_us() {
        assert_eq!(turns(&[9000, 9000, 9000, 5]), [9000, 9000, 9000, 5]);
    }
}
