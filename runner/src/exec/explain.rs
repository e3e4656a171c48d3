//! Says why a solver gave no result.

use super::events::Events;
use super::limits::Excess;
use super::supervise::Ending;
use crate::failure::join;
use crate::os::process::{self, Crash};
use crate::puzzle::outcome::{Cause, NoAnswer};
use std::time::Duration;

pub fn explain(events: &Events, ending: Ending, time_limit: Option<Duration>) -> NoAnswer {
    let panics = join(events.all("panic").take(3), "; then ");
    let (cause, what) = match (events.text("error"), ending) {
        // The macros' words for a `None`.
        (Some("generator produce no value" | "runner produce no value"), _) => {
            (Cause::Error, "returned None".to_owned())
        }
        (Some(error), _) => (Cause::Error, format!("returned an error: {error}")),
        (_, Ending::Stopped(Excess::Time)) => {
            (Cause::Timeout, format!("timed out after {:?}", time_limit.unwrap_or_default()))
        }
        (_, Ending::Stopped(Excess::Memory(limit))) => {
            (Cause::Crash, format!("ran out of memory: it needed more than {}", size(limit)))
        }
        (_, Ending::Stopped(Excess::Machine { held })) => (
            Cause::Crash,
            format!(
                "ran out of memory: it held {}, and little was left for the rest of the machine; \
                 --memory-limit sets another bound",
                size(held)
            ),
        ),
        (_, Ending::OutputRefused(error)) => {
            (Cause::Crash, format!("was stopped, as its output could not be written: {error}"))
        }
        (_, Ending::Exited { status, last_words }) => {
            let crash = process::crash_of(status);
            let said = |words| crash.is_some() && last_words.contains(words);
            let what = match &crash {
                _ if crash == Some(Crash::StackOverflow) || said("has overflowed its stack") => {
                    "overflowed its stack; look for endless recursion".to_owned()
                }
                _ if said("memory allocation of ") => {
                    "ran out of memory: it asked for more than the system would give".to_owned()
                }
                _ if !panics.is_empty() => return in_stage(events, Cause::Panic, &panics),
                Some(Crash::Other(what)) => what.clone(),
                _ => {
                    let code = status.code().unwrap_or_default();
                    format!("exited with code {code} before it gave an answer")
                }
            };
            (Cause::Crash, what)
        }
    };
    in_stage(events, cause, &what)
}

fn in_stage(events: &Events, cause: Cause, what: &str) -> NoAnswer {
    let stage = if events.text("generated").is_some() { "solver" } else { "generator" };
    NoAnswer { cause, message: format!("the {stage} {what}") }
}

fn size(bytes: u64) -> String {
    let (unit, shift) = if bytes < 1 << 30 { ("MiB", 20) } else { ("GiB", 30) };
    let tenths = (bytes as f64 * 10.0 / f64::from(1 << shift)).round();
    format!("{} {unit}", tenths / 10.0)
}
