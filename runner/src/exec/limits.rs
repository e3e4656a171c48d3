//! How long a solver may run, and how much memory it may hold.

use crate::os::process;
use std::time::Duration;

/// The limit that a solver went beyond.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excess {
    Time,
    /// The limit, in bytes.
    Memory(u64),
    /// It `held` so many bytes, and the machine had few more.
    Machine {
        held: u64,
    },
}

pub struct Limits {
    time: Option<Duration>,
    memory: Option<u64>,
    /// How many more bytes the machine has, unless the user has taken that matter in hand.
    spare_memory: fn(u64) -> Option<u64>,
    next_weighing: Duration,
}

/// Most solvers are done before their memory is first looked at.
const SHORTEST_PAUSE: Duration = Duration::from_millis(5);
const LONGEST_PAUSE: Duration = Duration::from_millis(100);

/// Faster than a system hands out fresh memory. A solver is weighed before it can reach its limit.
const BYTES_PER_SECOND: f64 = 16e9;

/// A solver this small is not what has filled the machine.
const HARMLESS: u64 = 64 << 20;

impl Limits {
    /// `chosen` is the user's limit on memory, and `of_input` that of the input.
    pub fn new(time: Option<Duration>, chosen: Option<u64>, of_input: Option<u64>) -> Self {
        Self {
            time,
            memory: tighter(chosen, of_input),
            spare_memory: if chosen.is_some() { |_| None } else { process::spare_memory },
            next_weighing: SHORTEST_PAUSE,
        }
    }

    /// When to check again. Times count from the solver's start, and `weigh` gives what it holds.
    pub fn check(&mut self, now: Duration, weigh: impl Fn() -> u64) -> Result<Duration, Excess> {
        if self.time.is_some_and(|limit| now >= limit) {
            return Err(Excess::Time);
        }
        if now >= self.next_weighing {
            let pause = Duration::from_secs_f64(self.room(weigh())? as f64 / BYTES_PER_SECOND);
            self.next_weighing = now + pause.clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        }
        Ok(self.next_weighing.min(self.time.unwrap_or(Duration::MAX)))
    }

    /// A peak that fell between two weighings counts too, or the result would hang on luck.
    pub fn check_peak(&self, peak: u64) -> Result<(), Excess> {
        self.memory.filter(|&limit| peak > limit).map_or(Ok(()), |limit| Err(Excess::Memory(limit)))
    }

    /// How many more bytes a solver may take. A fifth of what it could have is left to others.
    fn room(&self, held: u64) -> Result<u64, Excess> {
        self.check_peak(held)?;
        let share = (self.spare_memory)(held).map(|spare| ((held + spare) / 5 * 4).max(HARMLESS));
        let limit = tighter(self.memory, share).unwrap_or(u64::MAX);
        limit.checked_sub(held).ok_or(Excess::Machine { held })
    }
}

pub fn tighter<T: Ord>(one: Option<T>, other: Option<T>) -> Option<T> {
    one.into_iter().chain(other).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    const GIB: u64 = 1 << 30;
    const LATER: Duration = Duration::from_secs(1);

    fn on_10_gib(of_input: Option<u64>) -> Limits {
        Limits { spare_memory: |held| Some(10 * GIB - held), ..Limits::new(None, None, of_input) }
    }

    #[test]
    fn a_solver_gets_four_fifths_of_the_machine_and_is_weighed_more_often_near_that() {
        assert_eq!(on_10_gib(None).check(LATER, || GIB), Ok(LATER + LONGEST_PAUSE));
        assert_eq!(on_10_gib(None).check(LATER, || 8 * GIB), Ok(LATER + SHORTEST_PAUSE));
        let held = 8 * GIB + 1;
        assert_eq!(on_10_gib(None).check(LATER, || held), Err(Excess::Machine { held }));
        assert_eq!(on_10_gib(Some(9 * GIB)).check(LATER, || held), Err(Excess::Machine { held }));

        let mut full = Limits { spare_memory: |_| Some(0), ..on_10_gib(None) };
        assert!(full.check(LATER, || HARMLESS).is_ok());
    }

    #[test]
    fn the_tighter_limit_applies_and_the_user_s_replaces_the_machine_s() {
        for (chosen, of_input) in [(GIB, 2 * GIB), (2 * GIB, GIB)] {
            let mut limits = Limits::new(None, Some(chosen), Some(of_input));
            assert_eq!(limits.check(LATER, || GIB + 1), Err(Excess::Memory(GIB)));
            assert_eq!(limits.check_peak(GIB), Ok(()));
        }
        assert!(Limits::new(None, Some(u64::MAX), None).check(LATER, || GIB << 20).is_ok());
    }

    #[test]
    fn a_quick_solver_is_never_weighed() {
        let time = SHORTEST_PAUSE / 2;
        let mut limits = Limits::new(Some(time), None, None);
        assert_eq!(limits.check(Duration::ZERO, || unreachable!()), Ok(time));
        assert_eq!(limits.check(time, || unreachable!()), Err(Excess::Time));
    }
}
