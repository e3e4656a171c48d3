//! Says why a solver gave no result.

use super::events::Events;
use super::job::Executable;
use super::limits::Excess;
use super::supervise::Ending;
use crate::failure::join;
use crate::os::process::{self, Crash};
use crate::puzzle::outcome::{Cause, NoAnswer};
use std::path::Path;
use std::time::Duration;

/// What the stubs of `new` say.
const STUB: &str = "not solved yet";

pub fn of_host(
    events: &Events,
    ending: &Ending,
    time_limit: Option<Duration>,
    executable: &Executable,
) -> NoAnswer {
    let has_generated = events.text("generated").is_some();
    let (cause, what) = match events.text("error") {
        Some(STUB) => return unsolved(),
        // The macros' words for a `None`.
        Some("the function returned `None`") if executable.none_means_unsolved && has_generated => {
            return unsolved();
        }
        Some("generator produce no value" | "runner produce no value") => {
            (Cause::Error, "returned None".to_owned())
        }
        Some(error) => (Cause::Error, format!("returned an error: {error}")),
        None if events.all("panic").any(|panic| panic.contains(STUB)) => return unsolved(),
        None => {
            let panics = events.all("panic").take(3).map(|panic| in_full(panic, executable));
            describe(ending, time_limit, &join(panics, "; then "))
        }
    };
    let stage = if has_generated { "solver" } else { "generator" };
    NoAnswer::new(cause, format!("the {stage} {what}"))
}

/// Its panic is known only from what the runtime printed.
pub fn of_program(
    ending: &Ending,
    time_limit: Option<Duration>,
    executable: &Executable,
) -> NoAnswer {
    let said =
        if let Ending::Exited { last_words, .. } = ending { last_words.as_str() } else { "" };
    let panic = said.rfind("panicked at ").map(|at| join(said[at..].lines().take(2), " "));
    let panic = panic.map(|panic| in_full(&panic, executable));
    if said.contains(STUB) {
        return unsolved();
    }
    let (cause, what) = describe(ending, time_limit, &panic.unwrap_or_default());
    NoAnswer::new(cause, format!("the program {what}"))
}

/// Gives the panic's file its whole path, and an overflow its remedies.
fn in_full(panic: &str, executable: &Executable) -> String {
    const START: &str = "panicked at ";
    let mut text = panic.to_owned();
    if let Some(place) = panic.strip_prefix(START)
        && !(Path::new(place).has_root() || place.starts_with("library"))
    {
        text = format!("{START}{}{place}", executable.host.workspace().join("").display());
    }
    if panic.contains(": attempt to ") && panic.ends_with(" with overflow") {
        text += "; to wrap on purpose, use a method such as `wrapping_mul`, or set \
                 `overflow-checks = false` under [profile.release]";
    }
    text
}

fn unsolved() -> NoAnswer {
    NoAnswer::new(Cause::Unsolved, STUB.to_owned())
}

pub fn describe(ending: &Ending, time_limit: Option<Duration>, panics: &str) -> (Cause, String) {
    let what = match ending {
        Ending::Stopped(Excess::Time) if crate::os::interrupts::is_caught() => {
            return (Cause::Timeout, "was stopped by Ctrl-C".to_owned());
        }
        Ending::Stopped(Excess::Time) => {
            return (
                Cause::Timeout,
                format!("timed out after {:?}", time_limit.unwrap_or_default()),
            );
        }
        Ending::Stopped(Excess::Memory(limit)) => {
            format!("ran out of memory: it needed more than {}", size(*limit))
        }
        Ending::Stopped(Excess::Machine { held }) => format!(
            "ran out of memory: it held {}, and little was left for the rest of the machine; \
             --memory-limit sets another bound",
            size(*held)
        ),
        Ending::OutputRefused(error) => {
            format!("was stopped, as its output could not be written: {error}")
        }
        Ending::Exited { status, last_words } => {
            let crash = process::crash_of(*status);
            let said = |words| crash.is_some() && last_words.contains(words);
            match &crash {
                _ if crash == Some(Crash::StackOverflow) || said("has overflowed its stack") => {
                    "overflowed its stack; look for endless recursion".to_owned()
                }
                _ if said("memory allocation of ") => {
                    "ran out of memory: it asked for more than the system would give".to_owned()
                }
                _ if !panics.is_empty() => return (Cause::Panic, panics.to_owned()),
                Some(Crash::Other(what)) => what.clone(),
                _ => {
                    let code = status.code().unwrap_or_default();
                    format!("exited with code {code} before it gave an answer")
                }
            }
        }
    };
    (Cause::Crash, what)
}

fn size(bytes: u64) -> String {
    let (unit, shift) = if bytes < 1 << 30 { ("MiB", 20) } else { ("GiB", 30) };
    let tenths = (bytes as f64 * 10.0 / f64::from(1 << shift)).round();
    format!("{} {unit}", tenths / 10.0)
}
