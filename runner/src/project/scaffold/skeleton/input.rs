//! How a new day reads its input, and the parser that its parts share.

use super::item::Item;
use super::roles::Roles;
use crate::project::scaffold::syntax::Entry;

/// What a day starts with, until the input shows a better one.
pub const LINE_PARSER: &str = "\
// Both parts take this type, so change it here.
pub type Input = Vec<String>;

pub fn parse(input: &str) -> Input {
    input.lines().map(str::to_owned).collect()
}";

/// The expression that gives the input's text as the model gets it, or else from `path`.
pub fn reading(roles: &Roles, path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or(path);
    let mut calls = Vec::new();
    for item in roles.items.iter().filter(|item| item.members.is_empty()) {
        let tokens = &item.source.tokens;
        for at in item.tokens.clone().filter(|&at| tokens.before(at, 1) == "(") {
            let callee = tokens.before(at, if tokens.before(at, 2) == "!" { 3 } else { 2 });
            let file =
                tokens.string(at).filter(|file| file.rsplit(['/', '\\']).next() == Some(name));
            calls.extend(file.map(|file| (callee, file)));
        }
    }
    let uses = |word| roles.functions.iter().any(|function| function.uses(word));
    let file = match calls.first() {
        Some((callee, file)) if callee.starts_with("include_") => {
            return format!("include_str!({file:?})");
        }
        Some(("read_to_string" | "open" | "read" | "new", file)) => format!("{file:?}"),
        None if uses("stdin") => {
            return "std::io::read_to_string(std::io::stdin()).unwrap()".into();
        }
        None if uses("args") => "std::env::args().nth(1).expect(\"name the input\")".into(),
        _ => format!("{path:?}"),
    };
    format!("std::fs::read_to_string({file}).unwrap()")
}

/// A function whose result is all that each part takes.
pub struct SharedParser<'a> {
    pub function: &'a Item<'a>,
    /// The tokens of its output that are the parts' type: all, or those in a `Result` or `Option`.
    pub parsed: Entry,
}

impl<'a> SharedParser<'a> {
    pub fn find(roles: &Roles<'a>) -> Option<Self> {
        let taken = |solver: &Item| {
            let [parameter] = &solver.parameters()[..] else { return None };
            let kind = solver.spelling(&parameter.kind);
            let kind = kind.trim_start_matches("&mut").trim_start_matches('&');
            let element = kind.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
            let slice = element.filter(|element| !element.contains(';'));
            Some(slice.map_or(kind.to_owned(), |element| format!("Vec<{element}>")))
        };
        let (first, _) = roles.solvers.first()?;
        let kind = taken(first).filter(|kind| !["str", "String"].contains(&kind.as_str()))?;
        let agree = roles.solvers.iter().all(|(solver, _)| {
            !solver.is_in_impl && solver.file == first.file && taken(solver).as_ref() == Some(&kind)
        });
        // Code that is kept must not depend on the old type.
        let is_spelled = roles.functions.iter().any(|function| {
            roles.is_start(function)
                && roles.is_plumbing(function)
                && function.spelling(&function.body()).contains(&kind)
        });
        let parsers = roles.functions.iter().filter(|function| {
            function.prepares_input()
                && !function.is_in_impl
                && function.file == first.file
                && text_parameter(function).is_some()
                && function.parameters().len() == 1
        });
        let mut parsers = parsers.filter_map(|&function| {
            let (output, source) = (function.output(), function.source);
            let wrapped =
                output.clone().find(|&at| ["Result", "Option"].contains(&source.token(at)));
            let starts = [Some(output.start), wrapped.map(|at| at + 2)].into_iter().flatten();
            let mut pieces =
                starts.flat_map(|start| (start..=output.end).map(move |end| start..end));
            let parsed = pieces.find(|piece| function.spelling(piece) == kind)?;
            (wrapped.is_some() || parsed == output).then_some(Self { function, parsed })
        });
        parsers.next().filter(|_| agree && !is_spelled && parsers.next().is_none())
    }

    /// `parser`, under the name and the attributes of the model's.
    pub fn render(&self, parser: &str) -> String {
        let (function, output) = (self.function, self.function.output());
        let head = function.text_before(function.keyword + 2);
        if self.parsed == output {
            return parser.trim_end().replacen("pub fn parse", head, 1);
        }
        let source = function.source;
        let before = source.slice(&(output.start..self.parsed.start));
        let after = source.slice(&(self.parsed.end..output.end));
        let wrap = if before.contains("Option") { "Some" } else { "Ok" };
        let inner = parser.trim_end().replacen("pub fn parse", "fn parse_text", 1);
        format!(
            "{inner}\n\n{head}(input: &str) -> {before}Input{after} {{\n    {wrap}(parse_text(input))\n}}"
        )
    }
}

/// The name of the first parameter, if that is the input as a `&str`.
pub fn text_parameter<'a>(function: &Item<'a>) -> Option<&'a str> {
    let parameter = function.parameters().into_iter().next()?;
    let is_path = ["file", "path", "dir", "name"].iter().any(|word| parameter.name.contains(word));
    (function.spelling(&parameter.kind) == "&str" && !is_path).then_some(parameter.name)
}
