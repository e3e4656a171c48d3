//! Which of a day's own functions are called, and on what.

use super::calls::{self, Role};
use super::names;
use crate::failure::{Exit, Failure, Result, join};
use crate::project::layout::settings::Settings;
use crate::puzzle::{Day, Part};
use crate::source::{Function, Tokens};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// A function, and the file that has it.
#[derive(Clone)]
pub struct Located {
    pub file: PathBuf,
    /// The file, as users are shown it.
    pub name: String,
    pub function: Function,
    /// From `fn` to the end of its body.
    pub text: String,
}

impl Located {
    /// Whether it makes a value of one text.
    pub fn takes_text(&self) -> bool {
        let Function { arguments, output, .. } = &self.function;
        output.is_some() && matches!(&arguments[..], [(_, kind)] if calls::is_text(kind))
    }

    fn describe(&self) -> String {
        format!("`{}` ({}:{})", self.function.signature(), self.name, self.function.line)
    }
}

/// The functions of one crate that solve a day.
#[derive(Clone)]
pub struct Functions {
    day: Day,
    pub parts: Vec<(Part, Located)>,
    /// One call answers both parts.
    pub is_one_call: bool,
    pub parser: Option<Located>,
    /// What is called, such as `part1(&parse(text))`.
    pub calls: String,
    /// What each file gets at its end.
    pub additions: BTreeMap<PathBuf, String>,
    table: String,
}

/// The functions that could be meant, and what says which are.
pub struct Candidates<'a> {
    pub day: Day,
    /// Where the day's settings go in `aoc.toml`.
    pub table: String,
    pub settings: &'a Settings,
    /// Those of the day's own file come first.
    pub all: Vec<Located>,
    /// The parts to look for.
    pub parts: Vec<Part>,
    pub is_for_one_part: bool,
}

impl Candidates<'_> {
    /// A name may start with its module, as `part1::process` does.
    fn named(&self, name: &str) -> Option<&Located> {
        let (module, name) = name.rsplit_once("::").unwrap_or(("", name));
        let is_in_module =
            |it: &Located| module.is_empty() || it.file.with_extension("").ends_with(module);
        self.all.iter().find(|it| it.function.name == name && is_in_module(it))
    }

    /// Those whose names say that they solve `part`, in the nearest file that has any.
    fn for_part(&self, part: Part) -> Vec<&Located> {
        if let Some(names) = self.settings.parts() {
            return Vec::from_iter(names.get(part as usize - 1).and_then(|name| self.named(name)));
        }
        let is_in_its_file = |it: &Located| {
            let stem = it.file.file_stem().unwrap_or_default().to_string_lossy();
            (self.is_for_one_part || names::part_of(&stem) == Some(part))
                && names::WHOLE_FILE.contains(&it.function.name.as_str())
        };
        let by_name = self.all.iter().filter(|it| names::part_of(&it.function.name) == Some(part));
        let mut found: Vec<_> = by_name.collect();
        if found.is_empty() {
            found.extend(self.all.iter().filter(|it| is_in_its_file(it)));
        }
        if !self.all.iter().any(|it| names::part_of(&it.function.name).is_some())
            && found.is_empty()
        {
            found.extend(self.twins().map(|twins| twins[part as usize - 1]));
        }
        let nearest = found.first().map(|it| it.file.clone());
        found.retain(|it| Some(&it.file) == nearest.as_ref());
        found
    }

    /// The one pair such as `fn1` and `fn2` that takes the input, and is no helper of another function.
    fn twins(&self) -> Option<[&Located; 2]> {
        let solvers = || self.all.iter().filter(|it| it.takes_text());
        let pairs = solvers().flat_map(|one| solvers().map(move |two| [one, two]));
        let is_helper = |pair: &[&Located; 2]| {
            let names = pair.map(|it| it.function.name.as_str());
            let mut others = solvers().filter(|it| !names.contains(&it.function.name.as_str()));
            others.any(|it| Tokens::of(&it.text).all.iter().any(|it| names.contains(&it.text)))
        };
        let mut twins =
            pairs.filter(|it| names::are_twins(&it[0].function, &it[1].function) && !is_helper(it));
        twins.next().filter(|_| twins.next().is_none())
    }

    /// `None` if no function is named for a part.
    pub fn choose(&self) -> Result<Option<Functions>> {
        let (mut parts, mut calls, mut parser) = (Vec::new(), Vec::new(), None);
        let mut additions = BTreeMap::<_, String>::new();
        let mut add = |it: &Located, role| {
            let caller = calls::caller(&it.function, self.day, role, self.settings);
            *additions.entry(it.file.clone()).or_default() += &caller;
        };
        for &part in &self.parts {
            let Some((solver, parse)) = self.solver(part)? else { continue };
            add(solver, Role::Solver { part, takes_text: parse.is_none() });
            calls.push(self.call(solver, parse));
            parts.push((part, solver.clone()));
            parser = parser.or(parse.cloned());
        }
        parser.iter().for_each(|it| add(it, Role::Parser));
        let both = self.for_both_parts().filter(|_| parts.is_empty());
        if let Some(solver) = both {
            add(solver, Role::Both);
            calls.push(self.call(solver, None));
            parts.extend(Part::BOTH.map(|part| (part, solver.clone())));
        }
        let (day, table, calls) = (self.day, self.table.clone(), calls.join(" and "));
        let functions =
            Functions { day, parts, is_one_call: both.is_some(), parser, calls, additions, table };
        Ok(Some(functions).filter(|it| !it.parts.is_empty()))
    }

    /// The one such as `solve` that makes a pair of the text.
    fn for_both_parts(&self) -> Option<&Located> {
        let gives_pair = |it: &Located| {
            let output = it.function.output.as_deref().unwrap_or_default();
            let pair = output.split_once('(').and_then(|it| it.1.split_once(')'));
            pair.is_some_and(|it| it.0.matches(',').count() == 1) && !output.contains("Vec")
        };
        let is_it = |it: &&Located| {
            names::WHOLE_FILE.contains(&it.function.name.as_str())
                && it.takes_text()
                && gives_pair(it)
        };
        let mut found = self.all.iter().filter(is_it);
        let is_open = self.parts == Part::BOTH && self.settings.parts().is_none();
        found.next().filter(|_| is_open && found.next().is_none())
    }

    /// The one function for `part` that can be called, with its parser.
    fn solver(&self, part: Part) -> Result<Option<(&Located, Option<&Located>)>> {
        let found = self.for_part(part).into_iter();
        let tried: Vec<_> = found.map(|it| self.parser_for(it).map(|parse| (it, parse))).collect();
        match Vec::from_iter(tried.iter().flatten())[..] {
            [&only] => Ok(Some(only)),
            [] => tried.into_iter().next().transpose(),
            [(one, _), (other, _), ..] => {
                let cause = format!("`{}` could be part {part} too", other.function.name);
                Err(self.misfit(one, &cause, "parts = [\"NAME\", \"NAME\"]"))
            }
        }
    }

    /// The parser that `solver` needs, if any; or why it cannot be called.
    fn parser_for(&self, solver: &Located) -> Result<Option<&Located>> {
        let kind = self.input_type(solver)?;
        let is_named = |it: &&Located| names::PARSERS.contains(&it.function.name.as_str());
        let parser = match self.settings.parse.as_deref() {
            Some("") => None,
            Some(name) => Some(self.named(name).ok_or_else(|| {
                self.misfit(solver, &format!("it has no `{name}` beside it"), "parse = \"NAME\"")
            })?),
            None => self.all.iter().find(is_named),
        };
        let gives_text = |it: &Located| {
            it.function.output.as_deref().is_some_and(|it| calls::is_text(it) || it == "Vec<u8>")
        };
        match (calls::is_text(kind), parser) {
            (true, parse) if !parse.is_some_and(gives_text) => Ok(None),
            (true, Some(Located { function, .. })) if self.settings.parse.is_none() => {
                let cause = format!("it could take the text, or what `{}` gives", function.name);
                let setting = format!("parse = \"{}\", or parse = \"\"", function.name);
                Err(self.misfit(solver, &cause, &setting))
            }
            (_, Some(parse)) if calls::is_text(self.input_type(parse)?) => Ok(Some(parse)),
            (_, Some(parse)) => {
                Err(self.misfit(parse, "it does not take the text", "parse = \"NAME\""))
            }
            (_, None) => {
                let cause = format!("no function is known to make its `{kind}` from the text");
                Err(self.misfit(solver, &cause, "parse = \"NAME\""))
            }
        }
    }

    /// The arguments that `params` does not fill.
    fn open_arguments<'a>(&self, located: &'a Located) -> Vec<&'a (String, String)> {
        let all = located.function.arguments.iter();
        all.filter(|(name, _)| calls::parameter_of(self.settings, name).is_none()).collect()
    }

    /// The type of the one argument that is the input, if it has that and returns something.
    fn input_type<'a>(&self, located: &'a Located) -> Result<&'a str> {
        let is_path = |name: &str| name.contains("path") || name.replace('_', "") == "filename";
        let cause = match self.open_arguments(located)[..] {
            _ if located.function.output.is_none() => "it returns nothing",
            [] => "it takes no input",
            [(name, kind)] if is_path(name) && calls::is_text(kind) => "it takes a path",
            [(_, kind)] => return Ok(kind),
            [_, ref further @ ..] => {
                let values = join(further.iter().map(|(name, _)| format!("{name} = …")), ", ");
                let setting = format!("params = {{ {values} }}");
                return Err(self.misfit(located, "it has further arguments", &setting));
            }
        };
        Err(self.misfit(
            located,
            cause,
            "run = \"program\", with the `args` that your program takes",
        ))
    }

    fn misfit(&self, located: &Located, cause: &str, setting: &str) -> Failure {
        Exit::Project.because(
            format!("day {} cannot call {}: {cause}", self.day, located.describe()),
            format!(
                "under {} in aoc.toml, set {setting}; `cargo aoc adopt` starts that file",
                self.table
            ),
        )
    }

    fn call(&self, solver: &Located, parse: Option<&Located>) -> String {
        let text = if self.settings.trim == Some(true) { "trimmed text" } else { "text" };
        let kind = self.open_arguments(solver).first().map_or("", |it| it.1.as_str());
        let lent = ["&mut ", "&"].into_iter().find(|it| kind.starts_with(it)).unwrap_or_default();
        let input =
            parse.map_or(text.to_owned(), |it| format!("{lent}{}({text})", it.function.name));
        let more = if solver.function.arguments.len() > 1 { ", …" } else { "" };
        format!("{}({input}{more})", solver.function.name)
    }
}

impl Functions {
    /// The failure for calls that only the compiler could tell were wrong. `said` is its reason.
    pub fn misfit(&self, said: &str) -> Failure {
        let all = self
            .parser
            .iter()
            .chain(self.parts.iter().skip(self.is_one_call.into()).map(|it| &it.1));
        let signatures = join(all.map(|it| format!("\n  {}", it.describe())), "");
        Exit::Project.because(
            format!("day {} cannot call {}: {said}{signatures}", self.day, self.calls),
            format!("under {} in aoc.toml, set `parse`, `parts`, `params` or `run`", self.table),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BYTES: &str = "fn parse(text: &str) -> Vec<u8> {} fn part1(a: &[u8]) -> u8 {}";

    const TWINS: &str = "fn fn2(input: &str) -> u8 { fn1(input) } fn fn1(input: &str) -> u8 {}";

    fn chosen(source: &str, settings: &str) -> String {
        let settings = &Settings::parse(&format!("version = 1\n{settings}"), "").unwrap();
        let located = |function: Function| {
            let text = source[function.span.clone()].to_owned();
            Located { file: "d.rs".into(), name: "d.rs".into(), function, text }
        };
        let all = Function::all_in(source).into_iter().map(located).collect();
        let (day, table, parts) = (Day::FIRST, "[day.1]".into(), Part::BOTH.into());
        match (Candidates { day, table, settings, all, parts, is_for_one_part: false }).choose() {
            Ok(chosen) => chosen.map(|it| it.calls).unwrap_or_default(),
            Err(failure) => format!("{} / {}", failure.message, failure.hint),
        }
    }

    #[test]
    fn calls_follow_the_signatures_and_the_settings() {
        let mixed =
            "fn parse_input(a: String) -> A {} fn part1(a: &A) -> u8 {} fn p2(a: &str) -> u8 {}";
        for (source, settings, expected) in [
            (
                "fn part1(a: &str) -> u8 {} fn p2(a: String) -> u8 {}",
                "",
                "part1(text) and p2(text)",
            ),
            (mixed, "trim = true", "part1(&parse_input(trimmed text)) and p2(trimmed text)"),
            (BYTES, "parse = \"parse\"", "part1(&parse(text))"),
            (BYTES, "parse = \"\"", "part1(text)"),
            ("fn part1() {} fn solve_part1(a: &str) -> u8 {}", "", "solve_part1(text)"),
            ("fn x(n: u8, a: &str) -> u8 {}", "parts = [\"x\"]\nparams = { n = 1 }", "x(text, …)"),
            ("fn helper(a: &str) -> u8 {}", "", ""),
            ("fn solve(a: &str) -> Result<(u8, String)> {}", "", "solve(text)"),
            ("fn solve(a: &str) -> u8 {} fn run(a: &str) -> (u8, u8, u8) {}", "", ""),
            (TWINS, "", "fn1(text) and fn2(text)"),
            (&format!("{TWINS} fn sum(a: &str) -> u8 {{ a.lines().map(fn1).sum() }}"), "", ""),
            (&TWINS.replace("input", "line"), "", ""),
            (&TWINS.replace("fn1", "parse").replace("fn2", "parse2"), "", ""),
        ] {
            assert_eq!(chosen(source, settings), expected, "{source}");
        }
    }

    #[test]
    fn a_misfit_shows_the_signature_and_the_setting() {
        for (source, words) in [
            (BYTES, "could take the text, or what `parse` gives"),
            ("fn part1(a: &str, w: u8) -> u8 {}", "`fn part1(a: &str, w: u8) -> u8` (d.rs:1)"),
            ("fn part1(a: &str, w: u8) -> u8 {}", "[day.1] in aoc.toml, set params = { w = … }"),
            ("fn part1(a: &Grid) -> u8 {}", "parse = "),
            ("fn part1(a: &str) {}", "returns nothing"),
            ("fn part1(path: &str) -> u8 {}", "takes a path"),
            ("fn part1(a: &str) -> u8 {} fn p1(a: &str) -> u8 {}", "parts = "),
        ] {
            assert!(chosen(source, "").contains(words), "{}", chosen(source, ""));
        }
    }
}
