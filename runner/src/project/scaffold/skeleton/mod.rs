//! Empties a solved day: the same items and signatures, with bodies that say "not solved yet".
//!
//! It keeps the parts, what starts them, and whatever those name. Code that only leads the input to
//! the parts keeps its body.

mod imports;
mod input;
mod item;
mod render;
mod roles;

pub use input::LINE_PARSER;

use super::syntax::{self, Source};
use crate::puzzle::{Day, Part};
use item::Item;
use roles::Roles;
use std::collections::BTreeSet;

/// The body of an unsolved part, whatever its type. A run knows it by these words.
const UNSOLVED: &str = "todo!(\"not solved yet\")";

/// A file of the model day, already renumbered.
#[derive(Clone)]
pub struct ModelFile {
    /// The name of its module.
    pub name: String,
    pub text: String,
    /// The one part that it is for.
    pub part: Option<Part>,
}

pub struct Wishes<'a> {
    pub day: Day,
    /// The last day has no part 2.
    pub is_finale: bool,
    /// Those of the code that calls the day.
    pub outside_words: &'a BTreeSet<String>,
    /// `parts` in `aoc.toml`.
    pub stated_parts: &'a [String],
    /// The input's path from the package.
    pub input: &'a str,
    /// A parser made for this input.
    pub parser: Option<&'a str>,
    /// As in the template of fspoettel.
    pub none_means_unsolved: bool,
}

/// The new text of each file. It is empty where the new day needs nothing of that file.
pub fn of(files: &[ModelFile], wishes: &Wishes) -> Vec<String> {
    let files = rewritten(files, wishes, with_part_2);
    let files = rewritten(&files, wishes, with_plain_start);
    let sources: Vec<_> = files.iter().map(|file| Source::new(&file.text)).collect();
    let items = items_of(&sources);
    render::files(&files, &items, &Roles::of(&items, wishes), wishes)
}

/// Gives the new text of the file at an index, if it changes.
type Rewrite = fn(&Roles, usize, &ModelFile, &Wishes) -> Option<String>;

fn rewritten(files: &[ModelFile], wishes: &Wishes, rewrite: Rewrite) -> Vec<ModelFile> {
    let sources: Vec<_> = files.iter().map(|file| Source::new(&file.text)).collect();
    let items = items_of(&sources);
    let roles = Roles::of(&items, wishes);
    let new = |(index, file): (usize, &ModelFile)| {
        let text = rewrite(&roles, index, file, wishes).unwrap_or_else(|| file.text.clone());
        ModelFile { text, ..file.clone() }
    };
    files.iter().enumerate().map(new).collect()
}

fn items_of<'a>(sources: &'a [Source<'a>]) -> Vec<Vec<Item<'a>>> {
    sources.iter().enumerate().map(|(index, source)| Item::all_in(source, index)).collect()
}

fn wanted_parts(file: &ModelFile, wishes: &Wishes) -> Vec<Part> {
    let is_wanted =
        |&part: &Part| file.part.map_or(part == Part::One || !wishes.is_finale, |own| own == part);
    Part::BOTH.into_iter().filter(is_wanted).collect()
}

/// Where the function that starts the day is tied to the model's puzzle, the file with a plain one
/// in its place, which hands the text to a function for each part and prints the results.
fn with_plain_start(
    roles: &Roles,
    index: usize,
    file: &ModelFile,
    wishes: &Wishes,
) -> Option<String> {
    let mut starts = roles.functions.iter().filter(|function| {
        function.file == index
            && roles.is_start(function)
            && roles.solver(function).is_none()
            && !function.returns_value()
    });
    let start = starts.next().filter(|_| starts.next().is_none())?;
    let parts = wanted_parts(file, wishes);
    let calls = |&part: &Part| {
        roles
            .solvers
            .iter()
            .any(|(solver, own)| own.is_none_or(|own| own == part) && start.uses(solver.name()))
    };
    let solvers = || roles.solvers.iter().filter(|(solver, _)| solver.file == index);
    let is_bound = |(solver, _): &(&Item, _)| {
        solver.is_in_impl || roles.is_used_outside(solver) || !solver.facts().days.is_empty()
    };
    let is_elsewhere =
        solvers().next().is_none() && !roles.solvers.is_empty() && file.part.is_none();
    if roles.is_plumbing(start) && parts.iter().all(calls)
        || solvers().any(is_bound)
        || is_elsewhere
    {
        return None;
    }

    let (mut body, input) = match &start.parameters()[..] {
        [] => {
            let reading = input::reading(roles, wishes.input);
            let input = if reading.starts_with("include_") { "input" } else { "&input" };
            (format!("    let input = {reading};\n"), input)
        }
        [_] => (String::new(), input::text_parameter(start)?),
        _ => return None,
    };
    let source = start.source;
    let mut edits: Vec<_> =
        solvers().map(|(solver, _)| (source.bytes(&solver.tokens), String::new())).collect();
    let mut functions = String::new();
    for part in parts {
        let own = solvers().find(|(_, own)| *own == Some(part));
        let name = own.map_or(part.key(), |(solver, _)| solver.name());
        body += &format!("    println!(\"Part {part}: {{}}\", {name}({input}));\n");
        functions += &format!("\nfn {name}(input: &str) -> u64 {{}}");
    }
    if start.spelling(&start.output()).contains("Result") {
        body += "    Ok(())\n";
    }
    edits.push((
        source.bytes(&(start.brace()?..start.tokens.end)),
        format!("{{\n{body}}}{functions}"),
    ));
    Some(syntax::apply(&file.text, edits))
}

/// Where the model has only part 1, its file with a part 2 that is defined and called like it.
fn with_part_2(roles: &Roles, index: usize, file: &ModelFile, wishes: &Wishes) -> Option<String> {
    let &[(first, _)] = &roles.solvers[..] else { return None };
    let is_missing = wanted_parts(file, wishes).len() == 2 && !roles.has_solver_for(Part::Two);
    if !is_missing || first.file != index || first.is_in_impl {
        return None;
    }
    let name = item::second_name(first.name()).unwrap_or_else(|| Part::Two.key().to_owned());
    let head = first.text_before(first.keyword + 1).replace("part1", "part2");
    let rest = first.source.slice(&(first.keyword + 2..first.tokens.end));
    let (source, end) = (first.source, first.source.bytes(&first.tokens).end);
    let mut edits = vec![(end..end, format!("\n{head} {name}{rest}"))];
    let starts =
        roles.functions.iter().filter(|start| start.file == index && roles.is_start(start));
    for statement in starts.flat_map(|start| source.entries(start.brace())) {
        let (text, bytes) = (source.slice(&statement), source.bytes(&statement));
        let calls_it = source.texts(&statement).any(|word| word == first.name());
        if calls_it && text.ends_with(';') && !text.starts_with("let ") {
            let copy = text.replace(first.name(), &name).replace("(1,", "(2,");
            let copy = copy.replace("art 1", "art 2").replace("art1", "art2");
            edits.push(syntax::insert_after(&file.text, &bytes, &copy, "//"));
        }
    }
    Some(syntax::apply(&file.text, edits))
}

#[cfg(test)]
mod tests;
