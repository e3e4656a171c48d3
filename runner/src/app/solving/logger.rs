//! Decides whether a solver gets the host's logger for the `log` crate.
//!
//! A process can have only one logger, and for good. So ours must stay out of the way of a solver
//! that will install its own: `env_logger::init()` would panic, and `try_init()` would fail without
//! a word. We follow the names that the solver's source mentions to see whether they lead to a
//! logger. If that misses one and the solver fails over it, it is run again without ours.

use crate::project::Project;
use crate::puzzle::outcome::NoAnswer;
use crate::puzzle::{Day, Part, SolverId};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::BTreeSet;

/// The host reads it, and users can set it to `on` or `off` where we guess wrongly.
const SWITCH: &str = "AOC_LOGGER";

/// What installs a logger, besides the crates that are named for that.
const INSTALLERS: [&str; 5] =
    ["set_logger", "set_boxed_logger", "fern", "femme", "tracing_subscriber"];

/// The variable that tells the host.
pub fn switch(is_on: bool) -> (String, String) {
    (SWITCH.to_owned(), if is_on { "on" } else { "off" }.to_owned())
}

/// Whether the solver failed because there was a logger already.
pub fn is_clash(failed: &NoAnswer) -> bool {
    ["SetLoggerError", "attempted to set a logger"].iter().any(|it| failed.message.contains(it))
}

/// The items of a crate that names a logger. Those of other crates are not read.
#[derive(Default)]
pub struct Loggers {
    installers: Vec<String>,
    items: Vec<Item>,
}

/// A function, a macro, a static or an import.
struct Item {
    file: usize,
    name: String,
    /// The words of its `aoc` and `aoc_generator` attributes.
    attributes: Vec<Vec<String>>,
    words: BTreeSet<String>,
}

impl Loggers {
    pub fn of(project: &Project) -> Self {
        let loggers = project.package.dependencies.iter().filter(|it| is_logger_crate(&it.name));
        let names = loggers.map(|it| it.rename.as_ref().unwrap_or(&it.name).replace('-', "_"));
        let texts: Vec<_> = project.outline.modules.iter().map(|it| it.text.as_str()).collect();
        Self::read(&texts, names)
    }

    fn read(texts: &[&str], crates: impl Iterator<Item = String>) -> Self {
        let installers = crates.chain(INSTALLERS.map(str::to_owned)).collect();
        let mut loggers = Self { installers, items: Vec::new() };
        if texts.iter().any(|text| loggers.installers.iter().any(|word| text.contains(word))) {
            for (file, text) in texts.iter().enumerate() {
                loggers.add_items(file, text.parse().unwrap_or_default());
            }
        }
        loggers
    }

    pub fn wants_ours(&self, solver: &SolverId) -> bool {
        match std::env::var(SWITCH).as_deref() {
            Ok("on") => true,
            Ok("off") => false,
            _ => !self.is_installed_by(solver),
        }
    }

    fn is_installed_by(&self, solver: &SolverId) -> bool {
        let is_called = |item: &&Item| item.attributes.iter().any(|words| serves(words, solver));
        let mut waiting: Vec<_> = self.items.iter().filter(is_called).collect();
        if waiting.is_empty() {
            // A macro has made the solver, so it could call anything.
            waiting.extend(&self.items);
        }
        let mut seen = BTreeSet::new();
        while let Some(item) = waiting.pop() {
            if self.names_installer(&item.words) {
                return true;
            }
            for word in item.words.iter().filter(|word| seen.insert((item.file, *word))) {
                let named = self.items.iter().filter(|other| other.name == *word);
                let (near, far): (Vec<_>, Vec<_>) = named.partition(|it| it.file == item.file);
                // Every day has a `parse` and a `part1`, which the other days hardly ever call.
                let far = far.into_iter().filter(|it| near.is_empty() && it.attributes.is_empty());
                waiting.extend(far.chain(near.iter().copied()));
            }
        }
        false
    }

    /// A type such as `TermLogger` may have come in through `use simplelog::*`.
    fn names_installer(&self, words: &BTreeSet<String>) -> bool {
        words.iter().any(|word| self.installers.contains(word) || word.ends_with("Logger"))
    }

    fn add_items(&mut self, file: usize, tokens: TokenStream) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let ends_item = |token: &TokenTree| match token {
            TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
            other => other.to_string() == ";",
        };
        for item in tokens.split_inclusive(ends_item) {
            let is_outer = |token: &&TokenTree| matches!(token, TokenTree::Ident(_));
            let outer = words_of(item.iter().filter(is_outer).cloned());
            let after = |keyword| outer.iter().skip_while(|word| *word != keyword).nth(1);
            let words = BTreeSet::from_iter(words_of(item.iter().cloned()));
            if let Some(name) = ["fn", "macro_rules", "ref", "static"].into_iter().find_map(after) {
                let attributes = item.iter().filter_map(aoc_attribute).collect();
                self.items.push(Item { file, name: name.clone(), attributes, words });
            } else if after("use").is_some() && self.names_installer(&words) {
                let import = |name: &String| Item {
                    file,
                    name: name.clone(),
                    attributes: Vec::new(),
                    words: words.clone(),
                };
                let is_name =
                    |word: &&String| !["use", "pub", "as", "self"].contains(&word.as_str());
                self.items.extend(words.iter().filter(is_name).map(import));
            } else if let Some(TokenTree::Group(body)) = item.last()
                && !words_of(item[..item.len() - 1].iter().cloned()).contains(&"test".to_owned())
            {
                self.add_items(file, body.stream());
            }
        }
    }
}

fn is_logger_crate(name: &str) -> bool {
    name != "log" && (name.ends_with("log") || ["logg", "log4"].iter().any(|it| name.contains(it)))
}

/// Every identifier, at any depth.
fn words_of(tokens: impl IntoIterator<Item = TokenTree>) -> Vec<String> {
    let words = |token| match token {
        TokenTree::Ident(word) => vec![word.to_string()],
        TokenTree::Group(group) => words_of(group.stream()),
        _ => Vec::new(),
    };
    tokens.into_iter().flat_map(words).collect()
}

/// Such as `aoc`, `day2`, `part1`, `Fast`.
fn aoc_attribute(token: &TokenTree) -> Option<Vec<String>> {
    let TokenTree::Group(group) = token else { return None };
    let words = words_of((group.delimiter() == Delimiter::Bracket).then(|| group.stream())?);
    Some(words[words.iter().position(|word| word == "aoc" || word == "aoc_generator")?..].to_vec())
}

/// Whether the function with this attribute is `solver`, or may be its generator.
fn serves(attribute: &[String], solver: &SolverId) -> bool {
    let [kind, day, rest @ ..] = attribute else { return false };
    let (parts, names): (Vec<_>, Vec<_>) = rest.iter().partition(|it| it.parse::<Part>().is_ok());
    Day::named(day) == Some(solver.day)
        && parts.iter().all(|part| part.parse() == Ok(solver.part))
        && (kind == "aoc_generator" || names.first().copied() == solver.name.as_ref())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the unnamed solver of day 1, part 1 installs a logger.
    fn installs(body: &str, beside: &str, elsewhere: &str) -> bool {
        let day = format!("{beside} #[aoc(day1, part1)] fn part1(input: &str) -> u8 {{ {body} }}");
        let crates = ["env_logger", "simplelog"].map(str::to_owned).into_iter();
        let solver = SolverId { day: Day::FIRST, part: Part::One, name: None, both: false };
        Loggers::read(&[&day, elsewhere], crates).is_installed_by(&solver)
    }

    #[test]
    fn a_logger_is_found_through_any_chain_of_names() {
        let helper = "pub fn setup() { inner() } fn inner() { log::set_logger(&X); }";
        for (body, beside, elsewhere) in [
            ("let _ = env_logger::try_init();", "", ""),
            ("", "#[aoc_generator(day1)] fn parse(_: &str) { env_logger::init() }", ""),
            ("crate::setup();", "", helper),
            ("start!();", "", "macro_rules! start { () => { env_logger::init() } }"),
            ("Tools::go();", "", "mod a { impl Tools { fn go() { env_logger::init() } } }"),
            ("Builder::new().init();", "use env_logger::{Builder, Env};", ""),
            ("TermLogger::init();", "use simplelog::*;", ""),
            ("*ONCE;", "lazy_static! { static ref ONCE: () = env_logger::init(); }", ""),
        ] {
            assert!(installs(body, beside, elsewhere), "{body} {beside} {elsewhere}");
        }
    }

    #[test]
    fn the_loggers_of_tests_and_of_other_solvers_do_not_count() {
        for (beside, elsewhere) in [
            ("// env_logger::init()\n", ""),
            ("#[test] fn a() { env_logger::init() }", ""),
            ("#[cfg(test)] mod tests { use env_logger::init; }", ""),
            ("#[aoc(day1, part2)] fn b(_: &str) { env_logger::init() }", ""),
            ("#[aoc(day1, part1, Loud)] fn c(_: &str) { env_logger::init() }", ""),
            ("", "#[aoc_generator(day2)] fn parse(_: &str) { env_logger::init() }"),
            ("fn init() {}", "fn init() { env_logger::init() }"),
            ("", "fn broken( { env_logger"),
        ] {
            assert!(!installs("init(); input.parse()", beside, elsewhere), "{beside} {elsewhere}");
        }
    }

    #[test]
    fn loggers_are_told_from_other_crates_by_name() {
        assert!(
            ["env_logger", "simplelog", "log4rs", "simple-logging"]
                .into_iter()
                .all(is_logger_crate)
        );
        assert!(!["log", "logos", "regex"].into_iter().any(is_logger_crate));
    }
}
