//! A way to call a day, as Rust, and the line that has the compiler judge it.
//!
//! The line goes at the end of a copy of the player's file, where private items are in reach and
//! none of their lines moves.

use crate::failure::join;
use crate::project::layout::settings::Settings;
use crate::puzzle::Day;
use crate::source::Tokens;

/// A statement before the call.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Let {
        name: String,
        value: String,
    },
    /// The same, where a `Result` or an `Option` around the value is taken off.
    Opened {
        name: String,
        value: String,
        seems_wrapped: bool,
    },
    Other(String),
}

/// How the call gets the values that the steps have made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lending {
    Shared,
    /// As `&mut`, so that a benchmark makes them anew for each call.
    Changed,
    Given,
    /// They borrow from each other, so the steps are part of the call.
    Inline,
}

impl Lending {
    /// What an argument of this type asks for.
    pub fn of(kind: &str) -> Self {
        let tokens = Tokens::of(kind);
        match tokens.text(0) {
            "&" if [1, 2].iter().any(|&at| tokens.text(at) == "mut") => Self::Changed,
            "&" => Self::Shared,
            _ => Self::Given,
        }
    }

    pub fn sign(self) -> &'static str {
        match self {
            Self::Shared => "&",
            Self::Changed => "&mut ",
            Self::Given | Self::Inline => "",
        }
    }
}

/// What the call's value is taken for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Delivery {
    Answer,
    Pair,
    /// It is `()`, and the answers are in what the call prints.
    Printed,
    /// One value for a whole day is printed with this format, and read as output is.
    Formatted(&'static str),
}

#[derive(Clone, Debug)]
pub struct Expression {
    /// Paths that are imported for it.
    pub imports: Vec<String>,
    /// They are timed as a generator is.
    pub steps: Vec<Step>,
    /// The variables of the steps that the call uses.
    pub handed: Vec<String>,
    pub lending: Lending,
    pub call: String,
}

impl Expression {
    pub fn plain(call: String) -> Self {
        Self {
            imports: Vec::new(),
            steps: Vec::new(),
            handed: Vec::new(),
            lending: Lending::Shared,
            call,
        }
    }

    /// As the player could write it in `parts`.
    pub fn shown(&self) -> String {
        let (mut steps, mut call) = (&self.steps[..], self.call.clone());
        while let Some((last, earlier)) = steps.split_last()
            && let Some((name, value)) = last.binding()
            && uses(&call, name).len() == 1
        {
            (steps, call) = (earlier, replaced(&call, name, &value));
        }
        let statement = |step: &Step| match step.binding() {
            Some((name, value)) => format!("let mut {name} = {value}; "),
            None => format!("{} ", step.code()),
        };
        let block = format!("{{ {}{call} }}", join(steps.iter().map(statement), ""));
        (if steps.is_empty() { call } else { block }).replace("self::", "")
    }

    /// The same, where `input` stands for this `text`.
    pub fn shown_with(&self, text: &str) -> String {
        let step =
            (text != "input").then(|| Step::Let { name: "input".into(), value: text.into() });
        Self { steps: step.into_iter().chain(self.steps.clone()).collect(), ..self.clone() }.shown()
    }

    /// Whether it is handed the text or its path. If not, it must find the input itself.
    pub fn is_given(&self, variable: &str) -> bool {
        let is_bound = |step: &Step| step.binding().is_some_and(|(name, _)| name == variable);
        for step in &self.steps {
            let code = step.binding().map_or_else(|| step.code(), |(_, value)| value);
            if !uses(&code, variable).is_empty() {
                return true;
            } else if is_bound(step) {
                return false;
            }
        }
        !uses(&self.call, variable).is_empty()
    }

    /// The body of the function that prepares the call. `text` is what `input` stands for.
    pub fn body(&self, delivery: Delivery, text: &str, settings: &Settings) -> String {
        let steps = join(self.steps.iter().map(Step::code), " ");
        let list =
            |prefix: &str| join(self.handed.iter().map(|name| format!("{prefix}{name},")), "");
        let in_place = |call: String, name: &String| replaced(&call, name, &format!("(*{name})"));
        let lent = || self.handed.iter().fold(self.call.clone(), in_place);
        let (way, before, handed, pattern, call) = match self.lending {
            Lending::Shared => ("shared", &*steps, list(""), list(""), lent()),
            Lending::Changed => ("changed", &*steps, list(""), list(""), lent()),
            Lending::Given => ("given", &*steps, list(""), list("mut "), self.call.clone()),
            Lending::Inline => ("shared", "", String::new(), String::new(), self.call.clone()),
        };
        let inline = if self.lending == Lending::Inline { &*steps } else { "" };
        let deliver = match delivery {
            Delivery::Answer => "__aoc::answer(&__value, __take);".to_owned(),
            Delivery::Pair => format!(
                "let (__one, __two) = __value; __aoc::answers(&({}, {}), __take);",
                opened("__one"),
                opened("__two")
            ),
            Delivery::Printed => "let () = __value; __take(&[]);".to_owned(),
            // The first line keeps a bare value from passing for the answer of a part.
            Delivery::Formatted(format) => {
                format!("println!(\"It returned\\n{format}\", __value); __take(&[]);")
            }
        };
        let imports = join(self.imports.iter().map(|path| format!("use {path}; ")), "");
        let path = if self.is_given("path") { "let path = __aoc::plain::path(); " } else { "" };
        // `__generate` is bound first, or the call would decide its type, and no `&Vec` be a slice.
        format!(
            "use ::aoc_runner::__private as __aoc; {imports}let input = __aoc::plain::text(__text); \
             let input = {text}; {path}let __generate = move || -> __aoc::Made<_> {{ {}{before} __aoc::Ok(({handed})) }}; \
             __aoc::plain::{way}(__generate, {{ {}move |__state, __take| {{ let ({pattern}) = __state; {inline} let __returned = {call}; \
             let __value = {}; {deliver} __aoc::Ok(()) }} }})",
            parameters(before, settings),
            parameters(&format!("{inline} {call}"), settings),
            opened("__returned"),
        )
    }
}

impl Step {
    pub fn renamed(mut self, new_name: &str) -> Self {
        if let Self::Let { name, .. } | Self::Opened { name, .. } = &mut self {
            *name = new_name.to_owned();
        }
        self
    }

    /// Whether it binds the text or its path as they are, which a call cannot use up.
    pub fn is_reference(&self) -> bool {
        matches!(self, Self::Let { value, .. } if ["input", "path", "input.as_bytes()"].contains(&value.as_str()))
    }

    fn binding(&self) -> Option<(&str, String)> {
        match self {
            Self::Opened { name, value, seems_wrapped: true } => {
                Some((name, format!("{value}.unwrap()")))
            }
            Self::Let { name, value } | Self::Opened { name, value, .. } => {
                Some((name, value.clone()))
            }
            Self::Other(_) => None,
        }
    }

    fn code(&self) -> String {
        match self {
            Self::Let { name, value } => format!("let mut {name} = {value};"),
            Self::Opened { name, value, .. } => {
                format!("let __made = {value}; let mut {name} = {};", opened("__made"))
            }
            Self::Other(statement) => statement.clone(),
        }
    }
}

/// The value in `variable`, out of its `Result` or `Option`, or else a return with the error.
fn opened(variable: &str) -> String {
    format!(
        "match __aoc::wrapped(&{variable}).__aoc_open({variable}) {{ __aoc::Ok(__inner) => __inner, \
         __aoc::Err(__error) => return __aoc::Err(__aoc::failed(&__error).__aoc_describe(__error)) }}"
    )
}

/// A variable for each of the `params` that `code` uses. Its type is inferred from that use.
fn parameters(code: &str, settings: &Settings) -> String {
    let used = settings.params.iter().filter(|(name, _)| !uses(code, name).is_empty());
    let binding = |(name, value): (&String, _)| {
        let (key, usual) = (name.trim_start_matches('_').to_uppercase(), format!("{value}"));
        format!("let {name} = __aoc::plain::parameter({key:?}, {usual:?})?; ")
    };
    used.map(binding).collect()
}

/// Where `code` names the `variable`, in bytes.
pub fn uses(code: &str, variable: &str) -> Vec<usize> {
    let tokens = Tokens::of(code);
    let is_use = |&at: &usize| tokens.text(at) == variable && is_variable(&tokens, at);
    (0..tokens.all.len()).filter(is_use).map(|at| tokens.all[at].start).collect()
}

/// Whether the word at `at` is no field, function, macro or piece of a path.
pub fn is_variable(tokens: &Tokens, at: usize) -> bool {
    let is_field = tokens.before(at, 1) == "." && tokens.before(at, 2) != ".";
    let is_macro = tokens.macro_arguments(at).is_some();
    tokens.all[at].is_word
        && !is_field
        && !is_macro
        && tokens.path_start(at) == at
        && !["(", ":"].contains(&tokens.text(at + 1))
}

fn replaced(code: &str, variable: &str, value: &str) -> String {
    let mut code = code.to_owned();
    for start in uses(&code, variable).into_iter().rev() {
        code.replace_range(start..start + variable.len(), value);
    }
    code
}

/// A function on one line with this `body`. With a `day` the host can run it by [`symbol`], and
/// without one it is only checked.
pub fn line(name: &str, day: Option<Day>, body: &str) -> String {
    let attribute = day.map(|day| format!("#[::aoc_runner_derive::aoc(day{day}, part1, {name})] "));
    format!(
        "{}#[allow(warnings, unused)] fn __sleigh_{name}<'a>(__text: &'a ::aoc_runner::ArcStr) -> \
         ::aoc_runner::__private::Made<::aoc_runner::__private::Ready<'a>> {{ {body} }}",
        attribute.unwrap_or_default()
    )
}

/// To the host, every call is a variant of part 1.
pub fn symbol(name: &str, day: Day) -> String {
    format!("day{day}_part1_{name}")
}
