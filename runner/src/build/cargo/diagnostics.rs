//! What the compiler said about the user's code.

use super::call::CargoOutput;
use super::hints;
use crate::failure::{Exit, Failure};
use cargo_metadata::PackageId;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use std::collections::BTreeSet;
use std::path::Path;

/// A build that failed.
#[derive(Clone)]
pub struct BuildError {
    pub failure: Failure,
    /// Empty if cargo or the host failed, and not the user's code.
    pub errors: Vec<Diagnostic>,
    /// The host's own code did not compile.
    pub is_in_host: bool,
}

impl From<Failure> for Box<BuildError> {
    fn from(failure: Failure) -> Self {
        Box::new(BuildError { failure, errors: Vec::new(), is_in_host: false })
    }
}

impl BuildError {
    pub fn from_report(report: &CargoOutput, package: &str, host_package: &str) -> Self {
        let all = || report.diagnostics.iter().filter(|(_, it)| is_error(it) && !is_summary(it));
        let is_ours = |id: &PackageId| id.repr.contains(host_package);
        let errors: Vec<_> =
            all().filter(|(id, _)| !is_ours(id)).map(|(_, it)| it.clone()).collect();

        let mut details = String::new();
        let mut shown: Vec<_> = all().map(|(_, error)| error).collect();
        let mut repeats = hints::repeats(&shown).into_iter();
        shown.retain(|_| repeats.next() != Some(true));
        for (error, advice) in shown.iter().zip(hints::for_each(&shown)) {
            let advice = advice.map(|advice| format!("\nhint: {advice}")).unwrap_or_default();
            details += &format!("{}{advice}\n\n", rendered(error).trim_end());
        }
        if errors.is_empty() {
            details += &report.complaints;
        }
        let message = format!("{package} does not build");
        let failure = Exit::Project.because(message, "fix what cargo reports above");
        let is_in_host = all().any(|(id, _)| is_ours(id));
        Self { failure: failure.with_details(details), errors, is_in_host }
    }

    /// Tells this set of errors from others, wherever in their files they are.
    pub fn signature(&self) -> BTreeSet<String> {
        let describe = |error| format!("{} {}", file(error).display(), error.message);
        self.errors.iter().map(describe).collect()
    }

    /// The file that each error is in.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.errors.iter().map(file)
    }
}

/// The warnings about `package` that are `wanted`.
pub fn warnings(
    report: &CargoOutput,
    package: &PackageId,
    wanted: impl Fn(&Diagnostic) -> bool,
) -> String {
    let about_package = report.diagnostics.iter().filter(|(id, _)| id == package).map(|(_, it)| it);
    about_package
        .filter(|it| !is_summary(it) && !is_about_the_cache(it) && wanted(it))
        .map(rendered)
        .collect()
}

fn is_error(diagnostic: &Diagnostic) -> bool {
    matches!(diagnostic.level, DiagnosticLevel::Error | DiagnosticLevel::Ice)
}

/// Such as "aborting due to 2 previous errors".
fn is_summary(diagnostic: &Diagnostic) -> bool {
    diagnostic.message.starts_with("aborting due to") || diagnostic.message.ends_with(" emitted")
}

/// On Windows rustc can fail to keep a file for next time. That is nothing for the player to mend.
fn is_about_the_cache(diagnostic: &Diagnostic) -> bool {
    diagnostic.message.starts_with("error copying object file")
}

pub fn code(diagnostic: &Diagnostic) -> &str {
    diagnostic.code.as_ref().map_or("", |code| &code.code)
}

/// For code that a macro made, the call of the macro.
fn place(diagnostic: &Diagnostic) -> Option<&DiagnosticSpan> {
    let primary = diagnostic.spans.iter().find(|span| span.is_primary);
    std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span)).last()
}

pub fn file(diagnostic: &Diagnostic) -> &Path {
    Path::new(place(diagnostic).map_or("", |span| &span.file_name))
}

pub fn line(diagnostic: &Diagnostic) -> usize {
    place(diagnostic).map_or(0, |span| span.line_start)
}

pub fn rendered(diagnostic: &Diagnostic) -> &str {
    diagnostic.rendered.as_ref().unwrap_or(&diagnostic.message)
}
