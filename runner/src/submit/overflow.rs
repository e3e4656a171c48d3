//! Points to `--checked` when the site has called an answer wrong.

use crate::puzzle::{Part, Puzzle};
use crate::run::options::RunOptions;
use crate::session::context::Context;
use crate::site::{Reply, Verdict};
use toml::{Table, Value};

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

/// `manifest` is that of the workspace's root.
pub fn is_checked(manifest: &Table, profile: &str, package: &str) -> bool {
    let table = |name: &str| manifest.get("profile")?.get(name);
    let parent = |&name: &&str| match name {
        "bench" => Some("release"),
        "test" => Some("dev"),
        _ => table(name)?.get("inherits")?.as_str(),
    };
    // The bound ends a cycle, which cargo reports.
    let lineage: Vec<_> = std::iter::successors(Some(profile), parent).take(16).collect();
    let profiles = || lineage.iter().filter_map(|name| table(name));
    let by_name = profiles().filter_map(|it| it.get("package")?.get(package));
    let stated = by_name.chain(profiles()).find_map(|it| it.get("overflow-checks"));
    stated.and_then(Value::as_bool).unwrap_or(lineage.contains(&"dev"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_setting_counts() {
        let manifest = toml::toml! {
            [profile.release]
            overflow-checks = true
            package.lax.overflow-checks = false
            [profile.fast]
            inherits = "release"
        };
        assert!(is_checked(&manifest, "fast", "a") && !is_checked(&manifest, "fast", "lax"));
        assert!(
            is_checked(&Table::new(), "test", "a") && !is_checked(&Table::new(), "release", "a")
        );
    }
}
