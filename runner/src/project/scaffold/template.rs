//! The player's own template for a day, and the model that serves where the project has no day.

use super::syntax::Source;
use crate::failure::{Exit, OnFile, Result};
use crate::project::library::Library;
use crate::project::macros;
use crate::puzzle::Puzzle;
use crate::source::Outline;
use crate::text;
use std::path::Path;

/// Beside a package's or a workspace's `Cargo.toml`.
pub const OWN: &str = "day.rs.tpl";

/// That of fspoettel/advent-of-code-rust, in its package.
pub const OF_FSPOETTEL: &str = "src/template.txt";

const UNSOLVED_PART: &str = "(input: &Input) -> Result<u64, &'static str> {}";

/// The day from the template in the first of the `folders` that has one.
pub fn own(folders: &[&Path], puzzle: Puzzle, parser: &str) -> Result<Option<String>> {
    let path = folders.iter().map(|folder| folder.join(OWN)).find(|path| path.exists());
    let bytes = path.map(|path| std::fs::read(&path).on_file(Exit::Project, "read", &path));
    let fill = |template: String| {
        template
            .replace("{DAY}", &format!("day{}", puzzle.day))
            .replace("{DAY_NUMBER}", &puzzle.day.to_string())
            .replace("{DAY_PADDED}", &format!("{:02}", puzzle.day.number()))
            .replace("{YEAR}", &puzzle.year.to_string())
            .replace("{PARSER}", parser.trim_end())
    };
    Ok(bytes.transpose()?.map(text::repair_lossily).map(fill))
}

/// The day as the scaffold of fspoettel's template writes it, if `package` is a copy of that.
pub fn of_fspoettel(package: &Path, puzzle: Puzzle) -> Option<String> {
    let template = std::fs::read_to_string(package.join(OF_FSPOETTEL)).ok()?;
    let template = template.replace("%DAY_NUMBER%", "DAY_NUMBER");
    template.contains("DAY_NUMBER").then(|| template.replace("DAY_NUMBER", &puzzle.day.to_string()))
}

/// A model with a parser and part 1, as a module or as a program.
pub fn plain_model(is_program: bool) -> String {
    match is_program {
        true => "fn main() {}".into(),
        false => format!("pub fn parse(input: &str) -> Input {{}}\npub fn part1{UNSOLVED_PART}"),
    }
}

/// A model with a generator and part 1.
pub fn model_on_macros(library: &Library, outline: &Outline, puzzle: Puzzle) -> String {
    let (import, path) = match macros_path(library, outline) {
        // In a module that a macro makes, imported macros expand late, after `aoc_lib!`.
        Some(path) if outline.automod_folder().is_some() => (String::new(), format!("{path}::")),
        Some(path) => (format!("use {path}::{{aoc, aoc_generator}};\n"), String::new()),
        None => Default::default(),
    };
    let day = puzzle.day;
    format!(
        "{import}#[{path}aoc_generator(day{day})]\nfn parse(input: &str) -> Input {{}}\n\
         #[{path}aoc(day{day}, part1)]\nfn part1{UNSOLVED_PART}"
    )
}

/// `text` with the year in each attribute that has none, for a crate of another year.
pub fn with_year(text: &str, puzzle: Puzzle) -> String {
    let source = Source::new(text);
    let is_undated = |&at: &usize| {
        ["aoc", "aoc_generator"].contains(&source.tokens.before(at, 2))
            && source.token(at).starts_with("day")
    };
    let places = source.all().filter(is_undated).map(|at| source.tokens.all[at].start);
    super::syntax::apply(text, places.map(|at| (at..at, format!("{}, ", puzzle.year))).collect())
}

/// Where the macros come from: their crate, or wherever another day has them from.
fn macros_path(library: &Library, outline: &Outline) -> Option<String> {
    let is_derive = |name: &str| name == "aoc-runner-derive" || name == macros::DERIVE;
    let derive = library.package.dependencies.iter().find(|dependency| is_derive(&dependency.name));
    let own = derive.map(|derive| derive.rename.as_ref().unwrap_or(&derive.name).replace('-', "_"));
    let days = outline.modules.iter().filter(|module| !module.facts.solvers.is_empty());
    own.or_else(|| {
        days.flat_map(|module| module.text.lines()).find_map(|line| {
            let (path, names) = line.strip_prefix("use ")?.rsplit_once("::")?;
            let mut names = names.split(|c: char| c != '_' && !c.is_alphanumeric());
            names.any(|name| name == "aoc").then(|| path.to_owned())
        })
    })
}
