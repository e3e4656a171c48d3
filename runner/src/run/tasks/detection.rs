//! Says what was detected in a project without `aoc.toml`, once.

use crate::os::files;
use crate::puzzle::Day;
use crate::session::context::Context;
use std::collections::BTreeSet;

/// What is said is remembered under the target directory, so that it comes again when it changes.
/// `days` has what each day is run as.
pub fn mention(context: &Context, days: impl IntoIterator<Item = (Day, String)>) {
    let layout = &context.project.layout;
    let Some(pattern) = layout.days.as_ref().filter(|_| layout.settings.is_none()) else { return };
    let mut notes = vec![format!("the days are in {pattern}")];
    notes[0].extend(layout.input_pattern().map(|pattern| format!(", the inputs in {pattern}")));
    notes[0].extend(layout.examples.iter().map(|pattern| format!(", the examples in {pattern}")));
    notes[0] += "; `cargo aoc adopt` writes that to aoc.toml";
    let mut days_by_call = Vec::<(String, BTreeSet<Day>)>::new();
    for (day, call) in days {
        match days_by_call.iter_mut().find(|entry| entry.0 == call) {
            Some((_, days)) => drop(days.insert(day)),
            None => days_by_call.push((call, [day].into())),
        }
    }
    let path = context.home().join("mentioned.json");
    let mut said: BTreeSet<String> = files::recall(&path).unwrap_or_default();
    notes.retain(|note| said.insert(note.clone()));
    for (call, mut days) in days_by_call {
        days.retain(|day| said.insert(format!("{:?} {day} {call}", context.project.year)));
        let subject = if days.len() == 1 { "day {} runs" } else { "days {} run" };
        let subject = subject.replace("{}", &crate::failure::join(&days, ", "));
        notes.extend((!days.is_empty()).then(|| format!("{subject} as {call}")));
    }
    if !notes.is_empty() && context.scratch().is_ok() {
        // Without the file, it is merely said again.
        let _ = files::remember(&path, &said);
    }
    notes.iter().for_each(|note| context.listener.note(note));
}
