//! What `seal` and `unseal` did.

use super::{Action, Exchanged, Handled};
use crate::failure::Exit;
use crate::os::path::from_here;
use crate::project::Project;
use crate::term::{self, Audience, json};
use crate::text::counted;

/// More files than this are only counted.
const MOST_LISTED: usize = 12;

/// `verb` says what was done to the files of `project` that were written.
pub fn show(report: &Exchanged, verb: &str, project: &Project, audience: Audience) -> Exit {
    let path_of = |handled: &Handled| from_here(&project.root().join(&handled.file));
    let written: Vec<_> =
        report.files.iter().filter(|file| file.action == Action::Written).collect();
    if written.len() <= MOST_LISTED {
        written.iter().for_each(|handled| term::did(verb, path_of(handled)));
    }
    report.notes.iter().for_each(term::note);
    let mut kept = 0;
    for handled in &report.files {
        if let Action::Kept(reason) = &handled.action {
            term::did("Kept", format_args!("{}: {reason}", path_of(handled)));
            kept += 1;
        }
    }
    let exit = report.failures.iter().map(term::failure).fold(Exit::Done, Exit::and);
    if audience == Audience::Json {
        report.files.iter().for_each(json::object);
    } else {
        let package = &project.name;
        let unchanged = report.files.len() - written.len() - kept;
        let (written, verb) = (counted(written.len(), "file"), verb.to_lowercase());
        let rest = [(kept, "kept"), (report.failures.len(), "failed")];
        let rest = rest
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| format!(", {count} {what}"));
        term::line(format_args!(
            "{package}: {written} {verb}, {unchanged} unchanged{}",
            rest.collect::<String>()
        ));
    }
    exit
}
