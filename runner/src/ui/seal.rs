//! What `seal` and `unseal` did.

use super::{Audience, json};
use crate::app::seal::{Action, Report};
use crate::puzzle::failure::Exit;
use crate::puzzle::text::counted;

/// More files than this are only counted.
const MOST_LISTED: usize = 12;

/// `verb` says what was done to the files of `package` that were written.
pub fn show(report: &Report, verb: &str, package: &str, audience: Audience) -> Exit {
    let written: Vec<_> = report.files.iter().filter(|it| it.action == Action::Written).collect();
    if written.len() <= MOST_LISTED {
        written.iter().for_each(|handled| super::did(verb, &handled.file));
    }
    let mut kept = 0;
    for handled in &report.files {
        if let Action::Kept(reason) = &handled.action {
            super::did("Kept", format_args!("{}: {reason}", handled.file));
            kept += 1;
        }
    }
    let exit = report.failures.iter().map(super::failure).fold(Exit::Done, Exit::and);
    if audience == Audience::Json {
        report.files.iter().for_each(json::object);
    } else {
        let unchanged = report.files.len() - written.len() - kept;
        let (written, verb) = (counted(written.len(), "file"), verb.to_lowercase());
        let rest = [(kept, "kept"), (report.failures.len(), "failed")];
        let rest = rest
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| format!(", {count} {what}"));
        super::line(format_args!(
            "{package}: {written} {verb}, {unchanged} unchanged{}",
            rest.collect::<String>()
        ));
    }
    exit
}
