//! What the compiler said about the user's code, and whether leaving days out may have caused it.

use super::cargo::Report;
use super::hints;
use crate::puzzle::failure::{Exit, Failure};
use crate::source::Narrowing;
use cargo_metadata::PackageId;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use std::collections::BTreeSet;
use std::path::Path;

/// Errors for a name that is not defined.
const UNRESOLVED: &[&str] =
    &["E0405", "E0412", "E0422", "E0423", "E0425", "E0432", "E0433", "E0531", "E0532", "E0599"];

/// Errors for an `impl` that is missing, or a type that cannot be inferred.
const UNIMPLEMENTED: &[&str] =
    &["E0277", "E0282", "E0283", "E0368", "E0369", "E0600", "E0608", "E0614"];

/// Lints that fire for code that only the days left out use.
const UNUSED: &[&str] =
    &["dead_code", "unused_imports", "unused_macros", "unfulfilled_lint_expectations"];

/// A build that failed.
#[derive(Clone)]
pub struct BuildError {
    pub failure: Failure,
    /// Empty if cargo or the host failed, and not the user's code.
    pub errors: Vec<Diagnostic>,
}

impl From<Failure> for Box<BuildError> {
    fn from(failure: Failure) -> Self {
        Box::new(BuildError { failure, errors: Vec::new() })
    }
}

impl BuildError {
    pub fn from_report(report: &Report, package: &str) -> Self {
        let all = || report.diagnostics.iter().filter(|(_, it)| is_error(it) && !is_summary(it));
        let is_ours = |id: &PackageId| id.repr.contains("aoc-host") && id.repr.contains("/sleigh/");
        let errors: Vec<_> =
            all().filter(|(id, _)| !is_ours(id)).map(|(_, it)| it.clone()).collect();

        let mut details = String::new();
        let shown: Vec<_> = all().map(|(_, error)| error).collect();
        for (error, advice) in shown.iter().zip(hints::for_each(&shown)) {
            let advice = advice.map(|advice| format!("\nhint: {advice}")).unwrap_or_default();
            details += &format!("{}{advice}\n\n", rendered(error).trim_end());
        }
        if errors.is_empty() {
            details += &report.complaints;
        }
        let message = format!("{package} does not build");
        let failure = Exit::Project.because(message, "fix what cargo reports above");
        Self { failure: failure.with_details(details), errors }
    }

    /// Tells this set of errors from others, wherever in their files they are.
    pub fn signature(&self) -> BTreeSet<String> {
        let describe = |error| format!("{} {}", file(error).display(), error.message);
        self.errors.iter().map(describe).collect()
    }

    /// Whether the full build is sure to fail as this narrow one did.
    pub fn is_beyond_doubt(&self, narrowing: &Narrowing) -> bool {
        self.errors.iter().any(|error| match code(error) {
            // A mistyped name, unless a macro made it up.
            code if UNRESOLVED.contains(&code) => {
                let is_written = error.spans.iter().all(|span| span.expansion.is_none());
                is_written && !names_what_is_left_out(error, narrowing)
            }
            code if UNIMPLEMENTED.contains(&code) => false,
            // A file can be missing from the mirror, and a macro be defined by another day.
            "E0583" => false,
            "" => ["expected", "unexpected", "mismatched", "this file", "unterminated", "unknown"]
                .iter()
                .any(|syntax_error| error.message.starts_with(syntax_error)),
            code => !UNUSED.contains(&code),
        })
    }
}

/// The warnings about `package`, without those that only a narrow build gives.
pub fn warnings(report: &Report, package: &PackageId, narrowing: Option<&Narrowing>) -> String {
    let is_spurious = |warning: &Diagnostic| {
        narrowing.is_some_and(|narrowing| {
            UNUSED.contains(&code(warning))
                && (!narrowing.is_own_file(file(warning))
                    || (code(warning) == "dead_code" && names_what_is_left_out(warning, narrowing)))
        })
    };
    let about_package = report.diagnostics.iter().filter(|(id, _)| id == package).map(|(_, it)| it);
    about_package.filter(|it| !is_summary(it) && !is_spurious(it)).map(rendered).collect()
}

/// Looks at the first thing that the message quotes.
fn names_what_is_left_out(diagnostic: &Diagnostic, narrowing: &Narrowing) -> bool {
    diagnostic.message.split('`').nth(1).is_none_or(|path| {
        let mut segments = path.split("::").filter(|segment| !["crate", "super"].contains(segment));
        segments.any(|segment| narrowing.left_out_mentions(segment))
    })
}

fn is_error(diagnostic: &Diagnostic) -> bool {
    matches!(diagnostic.level, DiagnosticLevel::Error | DiagnosticLevel::Ice)
}

/// Such as "aborting due to 2 previous errors".
fn is_summary(diagnostic: &Diagnostic) -> bool {
    diagnostic.message.starts_with("aborting due to") || diagnostic.message.ends_with(" emitted")
}

fn code(diagnostic: &Diagnostic) -> &str {
    diagnostic.code.as_ref().map_or("", |code| &code.code)
}

fn file(diagnostic: &Diagnostic) -> &Path {
    let primary = diagnostic.spans.iter().find(|span| span.is_primary);
    Path::new(primary.map_or("", |span| &span.file_name))
}

fn rendered(diagnostic: &Diagnostic) -> &str {
    diagnostic.rendered.as_ref().unwrap_or(&diagnostic.message)
}
