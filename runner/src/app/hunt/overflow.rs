//! Points to `--checked` when the site has called an answer wrong.

use crate::app::context::Context;
use crate::app::options::RunOptions;
use crate::hunt::overflow::is_checked;
use crate::puzzle::{Part, Puzzle};
use crate::site::{Reply, Verdict};

pub fn mention(context: &Context, solve: &RunOptions, puzzle: Puzzle, part: Part, reply: &Reply) {
    let is_wrong = matches!(reply.verdict, Verdict::Wrong | Verdict::TooHigh | Verdict::TooLow);
    if is_wrong
        && !reply.is_someone_elses
        && !solve.build.checked
        && context.project.parts(puzzle).contains(&part)
        && has_checks(context, puzzle, solve.build.profile()) == Some(false)
    {
        let year = context.scope.year.map(|year| format!(" -y {year}")).unwrap_or_default();
        context.listener.note(&format!(
            "an overflow would go unnoticed; `cargo aoc{year} -d {} -p {part} --checked` looks for one",
            puzzle.day
        ));
    }
}

fn has_checks(context: &Context, puzzle: Puzzle, profile: &str) -> Option<bool> {
    let (root, package) = match &context.project.library {
        Some(library) => (library.metadata.workspace_root.clone(), library.package.name.clone()),
        None => {
            let source = context.project.layout.sources(puzzle).first()?;
            let (metadata, package) = context.package_of(&source.path).ok()?;
            (metadata.workspace_root.clone(), package.name)
        }
    };
    let manifest = std::fs::read_to_string(root.join("Cargo.toml")).ok()?.parse().ok()?;
    Some(is_checked(&manifest, profile, &package))
}
