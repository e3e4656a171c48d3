//! Tells the player's errors from those in what we add, and says what the latter mean.

use super::cargo::diagnostics::{self, BuildError};
use super::cargo::{CargoOutput, hints};
use super::edits::{Edits, MAIN_VARIABLE};
use super::request::{Subject, UserCrate};
use crate::failure::{Exit, Failure, Kind, join};
use cargo_metadata::diagnostic::Diagnostic;
use std::path::Path;

/// Who wrote the code that a diagnostic is about.
#[derive(PartialEq)]
pub enum Author<'a> {
    Player,
    /// It is this line, which calls one of the player's functions.
    Call(&'a str),
    Host,
}

pub struct Sources<'a> {
    pub user: &'a UserCrate,
    pub edits: &'a Edits,
    /// The file that the crate's root includes.
    pub generated: &'a Path,
}

impl<'a> Sources<'a> {
    pub fn author(&self, diagnostic: &Diagnostic) -> Author<'a> {
        let (file, line) = (diagnostics::file(diagnostic), diagnostics::line(diagnostic));
        if file == self.generated {
            return Author::Host;
        }
        let source = self.edits.sources.get(file);
        // After code that does not parse, the compiler stumbles over whatever comes next.
        let added = source
            .filter(|source| line > source.original.lines().count())
            .filter(|source| syn::parse_file(&source.original).is_ok())
            .and_then(|source| source.edited.as_ref()?.lines().nth(line - 1));
        match added {
            None => Author::Player,
            Some(text) if text.contains(MAIN_VARIABLE) => Author::Host,
            Some(text) => Author::Call(text),
        }
    }

    /// `lacks_aoc_lib` says that the published macros wrote no list.
    pub fn explain(&self, output: &CargoOutput, lacks_aoc_lib: bool) -> BuildError {
        let all: Vec<_> =
            diagnostics::errors(output).map(|error| (self.author(error), error)).collect();
        let by = |wanted: Author| {
            let theirs = all.iter().filter(|(author, _)| *author == wanted);
            Vec::from_iter(theirs.map(|(_, error)| (*error).clone()))
        };
        let failed = |errors| BuildError::new(&self.user.package.name, errors, &output.complaints);
        let own = by(Author::Player);
        if !own.is_empty() || (all.is_empty() && !output.succeeded) {
            return failed(own);
        }
        let rejection = |(author, error): &(Author, &Diagnostic)| match author {
            Author::Call(line) => Some(format!("{line}\t{}\n", error.message.replace('\n', " "))),
            _ => None,
        };
        if let Some((_, first)) = all.iter().find(|error| rejection(error).is_some()) {
            let rejections: String = all.iter().filter_map(rejection).collect();
            let misfit = Exit::Project.because(&first.message, "").of_kind(Kind::Misfit);
            let errors = all.iter().map(|(_, error)| (*error).clone()).collect();
            return BuildError { failure: misfit.with_details(rejections), errors };
        }
        let Failure { details, .. } = failed(by(Author::Host)).failure;
        let failure = match self.user.subject {
            Subject::Macros { .. } if lacks_aoc_lib || details.contains("__aoc_lib") => {
                self.nothing_to_run("does not call `aoc_lib!`", hints::ADD_AOC_LIB)
            }
            Subject::Macros { .. } => other_interface().with_details(details),
            _ => failed(by(Author::Host)).failure,
        };
        BuildError { failure, errors: Vec::new() }
    }

    pub fn nothing_to_run(&self, lack: &str, hint: &str) -> Failure {
        let texts = self.edits.sources.values().map(|source| source.original.as_str());
        let hint = join([hint.to_owned()].into_iter().chain(feature_hint(self.user, texts)), "; ");
        Exit::Project.because(format!("the library of {} {lack}", self.user.package.name), hint)
    }
}

fn other_interface() -> Failure {
    Exit::Project.because(
        "the interface of the aoc-runner from Cargo.toml differs from the one that solvers are run by",
        "a fork must keep `ArcStr` and `Runner` as aoc-runner 0.3 has them. `cargo aoc macros sleigh` \
         switches to macros whose generators can borrow, or brings a copy of those up to date",
    )
}

/// Advice for a solver that is missing, if a feature that is off could hide it in these `texts`.
pub fn feature_hint<'a>(
    user: &UserCrate,
    texts: impl Iterator<Item = &'a str> + Clone,
) -> Option<String> {
    let is_off = |feature: &&String| !user.features.contains(*feature) && *feature != "default";
    let is_tested =
        |feature: &&String| texts.clone().any(|text| text.contains(&format!("{feature:?}")));
    let features = join(user.package.features.keys().filter(is_off).filter(is_tested), ",");
    (!features.is_empty())
        .then(|| format!("if it is behind a feature, pass `--features {features}`"))
}
