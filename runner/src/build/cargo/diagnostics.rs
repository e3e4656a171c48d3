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
}

impl From<Failure> for Box<BuildError> {
    fn from(failure: Failure) -> Self {
        Box::new(BuildError { failure, errors: Vec::new() })
    }
}

impl BuildError {
    /// With the compiler's `errors` and advice on them, or else with cargo's own `complaints`.
    pub fn new(package: &str, errors: Vec<Diagnostic>, complaints: &str) -> Self {
        let mut details = String::new();
        let mut shown: Vec<_> = errors.iter().collect();
        let mut repeats = hints::repeats(&shown).into_iter();
        shown.retain(|_| repeats.next() != Some(true));
        for (error, advice) in shown.iter().zip(hints::for_each(&shown)) {
            let advice = advice.map(|advice| format!("\nhint: {advice}")).unwrap_or_default();
            details += &format!("{}{advice}\n\n", rendered(error).trim_end());
        }
        details.extend(errors.is_empty().then_some(complaints));
        let message = format!("{package} does not build");
        let failure = Exit::Project.because(message, "fix what cargo reports above");
        Self { failure: failure.with_details(details), errors }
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

pub fn errors(report: &CargoOutput) -> impl Iterator<Item = &Diagnostic> {
    let all = report.diagnostics.iter().map(|(_, diagnostic)| diagnostic);
    all.filter(|diagnostic| is_error(diagnostic) && !is_summary(diagnostic))
}

/// Gives each file its whole path, as the player may stand anywhere. The compiler names a member's
/// files from the `workspace`. `with_real_paths` is for a path inside a message.
pub fn name_real_files(
    diagnostic: &mut Diagnostic,
    workspace: &Path,
    with_real_paths: impl Fn(&str) -> String,
) {
    for mut span in &mut diagnostic.spans {
        loop {
            span.file_name = workspace.join(&span.file_name).to_string_lossy().into();
            let Some(expansion) = &mut span.expansion else { break };
            span = &mut expansion.span;
        }
    }
    let complete = |line: &str| match place_in(line).filter(|place| !Path::new(place).has_root()) {
        Some(place) => {
            format!("{}{}", &line[..line.len() - place.len()], workspace.join(place).display())
        }
        None => line.to_owned(),
    };
    if let Some(text) = &mut diagnostic.rendered {
        *text = with_real_paths(text).split_inclusive('\n').map(complete).collect();
    }
}

/// The rest of a line such as ` --> src/lib.rs:1:2`, which may have colours.
fn place_in(line: &str) -> Option<&str> {
    fn skip_colours(mut text: &str) -> &str {
        text = text.trim_start();
        while let Some((_, rest)) = text.strip_prefix('\x1b').and_then(|code| code.split_once('m'))
        {
            text = rest.trim_start();
        }
        text
    }
    let line = skip_colours(line);
    line.strip_prefix("--> ").or(line.strip_prefix("::: ")).map(skip_colours)
}

/// The warnings about `package` that are `wanted`.
pub fn warnings(
    report: &CargoOutput,
    package: &PackageId,
    wanted: impl Fn(&Diagnostic) -> bool,
) -> String {
    let about_package =
        report.diagnostics.iter().filter(|(id, _)| id == package).map(|(_, entry)| entry);
    about_package
        .filter(|diagnostic| {
            !is_summary(diagnostic) && !is_about_the_cache(diagnostic) && wanted(diagnostic)
        })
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

#[cfg(test)]
mod tests {
    use super::place_in;

    #[test]
    fn a_place_is_told_from_source_with_an_arrow() {
        assert_eq!(place_in(" \x1b[1m\x1b[94m--> \x1b[0msrc/a.rs:1:2"), Some("src/a.rs:1:2"));
        assert_eq!(place_in("  ::: b.rs:3:4"), Some("b.rs:3:4"));
        assert_eq!(place_in("3 | \"a --> b\""), None);
    }
}
