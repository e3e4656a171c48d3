//! Whether leaving days out may have caused what the compiler said.

use super::selection::Selection;
use crate::build::cargo::diagnostics::{BuildError, code, file};
use cargo_metadata::diagnostic::Diagnostic;

/// Errors for a name that is not defined.
const UNRESOLVED: &[&str] =
    &["E0405", "E0412", "E0422", "E0423", "E0425", "E0432", "E0433", "E0531", "E0532", "E0599"];

/// Errors for an `impl` that is missing, or a type that cannot be inferred.
const UNIMPLEMENTED: &[&str] =
    &["E0277", "E0282", "E0283", "E0368", "E0369", "E0600", "E0608", "E0614"];

/// Lints that fire for code that only the days left out use.
const UNUSED: &[&str] = &[
    "dead_code",
    "unused_imports",
    "unused_macros",
    "unused_extern_crates",
    "unfulfilled_lint_expectations",
];

/// Whether the full build is sure to fail as this narrow one did.
pub fn is_beyond_doubt(failed: &BuildError, selection: &Selection) -> bool {
    failed.errors.iter().any(|error| match code(error) {
        // A mistyped name, unless a macro made it up.
        code if UNRESOLVED.contains(&code) => {
            let is_written = error.spans.iter().all(|span| span.expansion.is_none());
            is_written && !names_what_is_left_out(error, selection)
        }
        code if UNIMPLEMENTED.contains(&code) => false,
        "" => ["expected", "unexpected", "mismatched", "this file", "unterminated", "unknown"]
            .iter()
            .any(|syntax_error| error.message.starts_with(syntax_error)),
        code if code.starts_with('E') => true,
        lint => !UNUSED.contains(&lint) && selection.is_own_file(file(error)),
    })
}

/// Whether only a narrow build gives this warning.
pub fn is_spurious_warning(warning: &Diagnostic, selection: &Selection) -> bool {
    let is_elsewhere = !selection.is_own_file(file(warning));
    match code(warning) {
        "dead_code" => is_elsewhere || names_what_is_left_out(warning, selection),
        code => is_elsewhere && UNUSED.contains(&code),
    }
}

/// Looks at the first thing that the message quotes.
fn names_what_is_left_out(diagnostic: &Diagnostic, selection: &Selection) -> bool {
    diagnostic.message.split('`').nth(1).is_none_or(|path| {
        let mut segments = path.split("::").filter(|segment| !["crate", "super"].contains(segment));
        segments.any(|segment| selection.left_out_mentions(segment))
    })
}
