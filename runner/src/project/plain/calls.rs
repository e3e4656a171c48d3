//! The code that has Sleigh's macros call a player's own function. It goes at the end of a copy of
//! the function's file, where private items are in reach and no line of the player's moves.

use crate::project::layout::settings::{Parameter, Settings};
use crate::puzzle::{Day, Part};
use crate::source::Function;

/// How a function's argument is made from `&str`, if it is the puzzle's text.
fn conversion(kind: &str) -> Option<&'static str> {
    let lifetime = kind.strip_prefix("&'").and_then(|rest| rest.split_once(' '));
    let plain = lifetime.map_or(kind.to_owned(), |(_, inner)| format!("&{inner}"));
    Some(match plain.as_str() {
        "&str" if kind.contains("'static") => "::std::boxed::Box::leak(TEXT.into())",
        "&str" => "TEXT",
        "&[u8]" => "TEXT.as_bytes()",
        _ if is_reader(&plain, "impl ") => "TEXT.as_bytes()",
        _ if is_reader(&plain, "&mut impl ") || is_reader(&plain, "&mut dyn ") => {
            "&mut TEXT.as_bytes()"
        }
        "String" => "TEXT.to_owned()",
        "&String" => "&TEXT.to_owned()",
        _ => return None,
    })
}

/// Whether `kind` is `Read` or `BufRead` behind `start`.
fn is_reader(kind: &str, start: &str) -> bool {
    let name = kind.strip_prefix(start).and_then(|it| it.rsplit("::").next());
    matches!(name, Some("Read" | "BufRead"))
}

pub fn is_text(kind: &str) -> bool {
    conversion(kind).is_some()
}

#[derive(Clone, Copy)]
pub enum Role {
    Parser,
    Solver {
        part: Part,
        takes_text: bool,
    },
    /// It takes the text, and returns both answers.
    Both,
}

pub fn parameter_of<'a>(settings: &'a Settings, argument: &str) -> Option<&'a Parameter> {
    settings.params.get(argument).or(settings.params.get(argument.trim_start_matches('_')))
}

/// A function on one line, which has the attribute for its `role` and calls `function`.
pub fn caller(function: &Function, day: Day, role: Role, settings: &Settings) -> String {
    let (attribute, name, text_mark) = match role {
        Role::Parser => (format!("aoc_generator(day{day})"), "parse", Some("")),
        Role::Both => (format!("aoc(day{day})"), "both", Some("#[raw]")),
        Role::Solver { part, takes_text } => {
            (format!("aoc(day{day}, part{part})"), part.key(), takes_text.then_some("#[raw]"))
        }
    };
    let (mut declared, mut passed) = (Vec::new(), Vec::new());
    for (argument, kind) in &function.arguments {
        let (declaration, value) =
            match (parameter_of(settings, argument), text_mark.zip(conversion(kind))) {
                (Some(value), _) => (
                    format!("#[param({})] {argument}: {kind}", literal(value, kind)),
                    argument.clone(),
                ),
                (None, Some((mark, conversion))) => {
                    // What the function returns may borrow the text by this lifetime.
                    let lifetime = kind.strip_prefix("&'").and_then(|it| it.split(' ').next());
                    let lifetime =
                        lifetime.filter(|it| *it != "static").map(|it| format!("'{it} "));
                    let trimmed =
                        settings.trim.filter(|&it| it).map(|_| ".trim_end_matches('\\n')");
                    (
                        format!("{mark} __input: &{}str", lifetime.unwrap_or_default()),
                        conversion
                            .replace("TEXT", &format!("__input{}", trimmed.unwrap_or_default())),
                    )
                }
                (None, None) => (format!("__input: {kind}"), "__input".to_owned()),
            };
        declared.push(declaration);
        passed.push(value);
    }
    let Function { name: callee, generics, output, bounds, .. } = function;
    format!(
        "#[::aoc_runner_derive::{attribute}] #[allow(warnings)] fn __sleigh_{day}_{name}{generics}({}) \
         -> {} {bounds} {{ {callee}({}) }}\n",
        declared.join(", "),
        output.as_deref().unwrap_or("()"),
        passed.join(", ")
    )
}

/// The value as Rust, for an argument of the type `kind`.
fn literal(value: &Parameter, kind: &str) -> String {
    match value {
        Parameter::Integer(number) if kind.starts_with('f') => format!("{number}.0"),
        Parameter::Integer(number) => number.to_string(),
        Parameter::Float(number) => format!("{number:?}"),
        Parameter::Boolean(flag) => flag.to_string(),
        Parameter::Text(text) => match text.parse::<char>() {
            Ok(letter) if kind == "char" => format!("{letter:?}"),
            _ => format!("{text:?}.into()"),
        },
    }
}
