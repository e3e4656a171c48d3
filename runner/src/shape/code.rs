//! Writes the parser for a shape.

use super::grammar::{LINES, Record, SECTIONS, SPACES, Shape, Step, Trim};
use super::names::{self, camel_case};
use super::style::{self, Chain, block};

/// What the value is called that is the whole input. No word of the input can be this.
const WHOLE: &str = "";
const DERIVE: &str = "#[derive(Debug, Clone, PartialEq, Eq)]";

/// What an expression does with text that does not fit.
#[derive(Clone, Copy, PartialEq)]
enum OnMisfit {
    /// It is an `Option`, and gives `None`.
    GiveNone,
    /// Its function returns `None`.
    Return,
    Panic,
}

/// A shape that has a function of its own.
struct Parser {
    shape: Shape,
    name: String,
    type_name: String,
    declaration: Option<String>,
    function: String,
}

struct Writer {
    number: &'static str,
    parsers: Vec<Parser>,
}

/// `is_wide` says that the sum of the numbers needs more than an `i64`.
pub fn parser(shape: &Shape, is_wide: bool, trim: Trim) -> String {
    let number = if is_wide { "i128" } else { "i64" };
    let mut writer = Writer { number, parsers: Vec::new() };
    let mut body = Vec::new();
    let trimmed = format!("let input = input{};", trim.call());
    if shape.is_multiline() && !matches!(shape, Shape::List(LINES, _)) {
        body.push(r"let input = input.replace('\r', ".to_owned() + "\"\");");
    }
    let declaration = match shape {
        Shape::Record(record) if record.is_only_sections() => {
            body.push(trimmed);
            let (fields, lines) = writer.record(record, "Input", "input", OnMisfit::Panic);
            body.extend(lines);
            Some(structure("Input", &fields))
        }
        _ => {
            let is_list = matches!(shape, Shape::List(..));
            let name =
                if is_list { names::noun(shape).unwrap_or_default() } else { WHOLE.to_owned() };
            let mut chain = writer.value(shape, &name, "input", OnMisfit::Panic);
            if chain.flat().contains("(input)") {
                body.push(trimmed);
            } else if !matches!(shape, Shape::List(SPACES, _)) {
                chain.0.insert(1, trim.call().to_owned());
            }
            body.push(chain.between("", "", 1));
            let type_name = writer.type_of(shape, &name);
            (type_name != "Input").then(|| format!("pub type Input = {type_name};"))
        }
    };
    let types = writer.parsers.iter().filter_map(|parser| parser.declaration.clone());
    let parse = block("pub fn parse(input: &str) -> Input", &body);
    let functions = writer.parsers.iter().map(|parser| parser.function.clone());
    let items: Vec<_> =
        declaration.into_iter().chain(types).chain([parse]).chain(functions).collect();
    items.join("\n\n") + "\n"
}

fn structure(name: &str, fields: &[String]) -> String {
    let fields: Vec<_> = fields.iter().map(|field| format!("pub {field},")).collect();
    format!("{DERIVE}\n{}", block(&format!("pub struct {name}"), &fields))
}

/// Whether its function returns an `Option`. A list of lines panics by itself, with the line.
fn can_fail(shape: &Shape) -> bool {
    match shape {
        Shape::Word | Shape::Text | Shape::Cells | Shape::Plural(_) => false,
        Shape::List(_, item) => !shape.is_multiline() && can_fail(item),
        _ => true,
    }
}

impl Writer {
    /// `name` is what the value is called where it is used.
    fn type_of(&mut self, shape: &Shape, name: &str) -> String {
        match shape {
            Shape::Number { .. } => self.number.to_owned(),
            Shape::Char { .. } => "char".to_owned(),
            Shape::Word | Shape::Text | Shape::Plural(_) => "String".to_owned(),
            Shape::Cells => "Vec<char>".to_owned(),
            Shape::Digits => "Vec<u32>".to_owned(),
            Shape::List(_, item) => format!("Vec<{}>", self.type_of(item, names::singular(name))),
            _ => self.parser(shape, name).type_name.clone(),
        }
    }

    /// The expression that reads the variable `text`.
    fn value(&mut self, shape: &Shape, name: &str, text: &str, on_misfit: OnMisfit) -> Chain {
        let (check, collect) = match on_misfit {
            OnMisfit::GiveNone => (".ok()".to_owned(), ".collect()"),
            OnMisfit::Return => (".ok()?".to_owned(), ".collect::<Option<_>>()?"),
            OnMisfit::Panic => (format!(".expect({text})"), ".collect()"),
        };
        let calls: &[&str] = match shape {
            Shape::Number { .. } | Shape::Char { .. } => &[".parse()", &check],
            Shape::Word | Shape::Text | Shape::Plural(_) => &[".to_string()"],
            Shape::Cells => &[".chars()", ".collect()"],
            Shape::Digits if on_misfit == OnMisfit::Panic => {
                &[".chars()", &format!(".map(|c| c.to_digit(10){check})"), collect]
            }
            Shape::Digits => &[".chars()", ".map(|c| c.to_digit(10))", collect],
            Shape::List(separator, item) => {
                let panics = shape.is_multiline() || on_misfit == OnMisfit::Panic;
                let read_item = self.item(separator, item, names::singular(name), panics);
                let split = match *separator {
                    LINES => ".lines()".to_owned(),
                    SPACES => ".split_whitespace()".to_owned(),
                    _ => format!(".split({})", style::pattern(separator)),
                };
                let collect = if can_fail(shape) { collect } else { ".collect()" };
                return Chain(vec![
                    text.into(),
                    split,
                    format!(".map({read_item})"),
                    collect.into(),
                ]);
            }
            _ => {
                let call = format!("{}({text})", self.parser(shape, name).name);
                return Chain(match on_misfit {
                    OnMisfit::GiveNone => vec![call],
                    OnMisfit::Return => vec![call + "?"],
                    OnMisfit::Panic => vec![call, check],
                });
            }
        };
        Chain([text].iter().chain(calls).map(|part| part.to_string()).collect())
    }

    /// The function or closure that reads an item of a list.
    fn item(&mut self, separator: &str, item: &Shape, name: &str, panics: bool) -> String {
        let text = match separator {
            SECTIONS => "section",
            LINES => "line",
            _ if item.is_number() => "n",
            _ => "item",
        };
        match item {
            Shape::Word | Shape::Text => "String::from".to_owned(),
            Shape::Number { .. } | Shape::Char { .. } | Shape::Cells => {
                let on_misfit = if panics { OnMisfit::Panic } else { OnMisfit::GiveNone };
                format!("|{text}| {}", self.value(item, name, text, on_misfit).flat())
            }
            _ => {
                let function = &self.parser(item, name).name;
                if panics && can_fail(item) {
                    format!("|{text}| {function}({text}).expect({text})")
                } else {
                    function.clone()
                }
            }
        }
    }

    /// Writes the function for a shape, and its type, unless they are there.
    fn parser(&mut self, shape: &Shape, name: &str) -> &Parser {
        if let Some(index) = self.parsers.iter().position(|parser| parser.shape == *shape) {
            return &self.parsers[index];
        }
        let stem = self.unused_name(shape, name);
        let (index, type_name) = (self.parsers.len(), camel_case(&stem));
        // Its place is taken first, so that it stands above the parsers that it calls.
        let (name, function) = (format!("parse_{stem}"), String::new());
        self.parsers.push(Parser {
            shape: shape.clone(),
            name: name.clone(),
            type_name: type_name.clone(),
            declaration: None,
            function,
        });
        let (type_name, declaration, body) = match shape {
            Shape::Nested => {
                let variants =
                    [format!("Number({}),", self.number), "List(Vec<Nested>),".to_owned()];
                let parser = &mut self.parsers[index];
                parser.declaration =
                    Some(format!("{DERIVE}\n{}", block("pub enum Nested", &variants)));
                parser.function = include_str!("nested.rs.tpl").trim_end().replace('\r', "");
                return parser;
            }
            Shape::Kinds(kinds) => {
                let (declaration, body) = self.kinds(kinds, &type_name);
                (type_name, Some(declaration), body)
            }
            Shape::Record(record) => {
                match self.record(record, &type_name, "text", OnMisfit::Return) {
                    (only, body) if only.len() == 1 => (only[0].clone(), None, body),
                    (fields, body) => {
                        (type_name.clone(), Some(structure(&type_name, &fields)), body)
                    }
                }
            }
            _ => {
                let name = names::noun(shape).unwrap_or(stem);
                let body = self.value(shape, &name, "text", OnMisfit::GiveNone).between("", "", 1);
                (self.type_of(shape, &name), None, vec![body])
            }
        };
        let output =
            if can_fail(shape) { format!("Option<{type_name}>") } else { type_name.clone() };
        let parser = &mut self.parsers[index];
        parser.function = block(&format!("fn {name}(text: &str) -> {output}"), &body);
        (parser.type_name, parser.declaration) = (type_name, declaration);
        parser
    }

    fn unused_name(&self, shape: &Shape, name: &str) -> String {
        let stem = match shape {
            Shape::Nested => return "nested".to_owned(),
            Shape::Record(record)
                if name == WHOLE && record.gaps.iter().filter(|gap| gap.is_field()).count() > 1 =>
            {
                return "input".to_owned();
            }
            Shape::Record(_) | Shape::Kinds(_) if name != WHOLE => {
                names::noun(shape).unwrap_or(name.to_owned())
            }
            Shape::Digits => "digits".to_owned(),
            _ if name == WHOLE => "line".to_owned(),
            _ => name.to_owned(),
        };
        let stem = names::for_type(stem);
        let variants =
            if let Shape::Kinds(kinds) = shape { names::variants(kinds) } else { Vec::new() };
        let is_free = |stem: &String| {
            // Clippy objects to a variant that repeats its enum's name.
            variants.iter().all(|variant| !variant.contains(&camel_case(stem)))
                && self
                    .parsers
                    .iter()
                    .all(|parser| camel_case(&parser.name["parse_".len()..]) != camel_case(stem))
        };
        let others = (2..).map(|nth| format!("{stem}{nth}"));
        [stem.clone()].into_iter().chain(others).find(is_free).unwrap_or_default()
    }

    /// A record's fields, and its function's body. One field is given as its type alone.
    fn record(
        &mut self,
        record: &Record,
        type_name: &str,
        text: &str,
        on_misfit: OnMisfit,
    ) -> (Vec<String>, Vec<String>) {
        let names = names::fields(record);
        let end = if on_misfit == OnMisfit::Panic { ".expect(\"an empty line\")" } else { "?" };
        let cuts = cuts(record, &names, text);
        let mut body: Vec<_> = cuts.iter().map(|cut| cut.statement(end, 1)).collect();
        let is_single = record.gaps.iter().filter(|gap| gap.is_field()).count() == 1;
        let on_misfit = if is_single { OnMisfit::GiveNone } else { on_misfit };
        let (types, values) = self.fields(record, &names, text, on_misfit);
        let gap = record.gaps.iter().find(|gap| gap.is_field());
        body.push(match on_misfit {
            OnMisfit::GiveNone if gap.is_some_and(can_fail) => values[0].1.between("", "", 1),
            OnMisfit::GiveNone => wrapped("", "", &values[0], "", 1),
            OnMisfit::Return => format!("Some({})", style::struct_literal(type_name, &values, 1)),
            OnMisfit::Panic => style::struct_literal(type_name, &values, 1),
        });
        (types, body)
    }

    /// Each field's declaration, and its name with its expression.
    fn fields(
        &mut self,
        record: &Record,
        names: &[String],
        text: &str,
        on_misfit: OnMisfit,
    ) -> (Vec<String>, Vec<(String, Chain)>) {
        let fields: Vec<_> =
            record.gaps.iter().zip(names).filter(|(gap, _)| gap.is_field()).collect();
        let field = |&(gap, name): &(&Shape, &String)| {
            let text = if record.steps().is_empty() { text } else { name };
            let mut value = self.value(gap, name, text, on_misfit);
            if record.is_padded && gap.is_number() {
                value.0.insert(1, ".trim()".to_owned());
            }
            let type_name = self.type_of(gap, name);
            let declaration =
                if fields.len() == 1 { type_name } else { format!("{name}: {type_name}") };
            (declaration, (name.clone(), value))
        };
        fields.iter().map(field).unzip()
    }

    /// An enum, and its function's body.
    fn kinds(&mut self, kinds: &[Record], type_name: &str) -> (String, Vec<String>) {
        let (mut variants, mut body, mut arms) = (Vec::new(), Vec::new(), Vec::new());
        let mut is_closed = true;
        for (kind, variant) in kinds.iter().zip(names::variants(kinds)) {
            let path = format!("{type_name}::{variant}");
            let names = names::fields(kind);
            let (types, values) = self.fields(kind, &names, "text", OnMisfit::Return);
            let cuts = cuts(kind, &names, "text");
            let result = |start, end, depth| match &values[..] {
                [only] => wrapped(start, &path, only, end, depth),
                _ => format!("{start}Some({}){end}", style::struct_literal(&path, &values, depth)),
            };
            match cuts.split_first() {
                _ if kind.gaps.is_empty() => {
                    arms.push((style::string(&kind.fixed[0]), path.clone()))
                }
                Some((Cut { pattern, text, method, argument }, rest)) => {
                    let mut lines: Vec<_> = rest.iter().map(|cut| cut.statement("?", 2)).collect();
                    lines.push(result("return ", ";", 2));
                    body.push(block(
                        &format!("if let Some({pattern}) = {text}.{method}({argument})"),
                        &lines,
                    ));
                }
                None if kind.gaps[0].is_number() => {
                    body.push(block(
                        "if let Ok(number) = text.parse()",
                        &[format!("return Some({path}(number));")],
                    ));
                }
                None => {
                    is_closed = false;
                    body.push(result("", "", 1));
                }
            }
            variants.push((variant, types));
        }
        if is_closed && kinds.iter().all(|kind| kind.gaps.is_empty()) {
            let arms = arms.iter().map(|(word, path)| format!("{word} => Some({path}),"));
            body.push(block(
                "match text",
                &arms.chain(["_ => None,".to_owned()]).collect::<Vec<_>>(),
            ));
        } else {
            let test = |(word, path): (String, String)| {
                let test = if word == "\"\"" {
                    "text.is_empty()".to_owned()
                } else {
                    format!("text == {word}")
                };
                block(&format!("if {test}"), &[format!("return Some({path});")])
            };
            body.splice(0..0, arms.into_iter().map(test));
            body.extend(is_closed.then(|| "None".to_owned()));
        }
        (enumeration(type_name, &variants), body)
    }
}

fn enumeration(name: &str, variants: &[(String, Vec<String>)]) -> String {
    let is_long = |fields: &[String]| {
        fields.len() > 1 && fields.join(", ").len() > style::STRUCT_VARIANT_WIDTH
    };
    let has_short = variants.iter().any(|(_, fields)| !is_long(fields));
    let breaks_all = has_short && variants.iter().any(|(_, fields)| is_long(fields));
    let declare = |(variant, fields): &(String, Vec<String>)| match &fields[..] {
        [] => format!("{variant},"),
        [only] => format!("{variant}({only}),"),
        _ if !breaks_all && !is_long(fields) => format!("{variant} {{ {} }},", fields.join(", ")),
        _ => block(variant, &[fields.join(",\n") + ","]) + ",",
    };
    format!(
        "{DERIVE}\n{}",
        block(&format!("pub enum {name}"), &variants.iter().map(declare).collect::<Vec<_>>())
    )
}

/// `Some(VARIANT(value))`, with a variable for a long value. The `variant` may be empty.
fn wrapped(
    start: &str,
    variant: &str,
    (name, value): &(String, Chain),
    end: &str,
    depth: usize,
) -> String {
    let wrap = |inner: &str| {
        if variant.is_empty() { inner.to_owned() } else { format!("{variant}({inner})") }
    };
    if wrap(&value.flat()).len() < 58 {
        return format!("{start}Some({}){end}", wrap(&value.flat()));
    }
    format!(
        "{}\n{start}Some({}){end}",
        value.between(&format!("let {name} = "), ";", depth),
        wrap(name)
    )
}

/// A [`Step`] in Rust: `let pattern = text.method(argument)?;`
struct Cut {
    pattern: String,
    text: String,
    method: &'static str,
    argument: String,
}

impl Cut {
    fn statement(&self, end: &str, depth: usize) -> String {
        style::binding(&self.pattern, [&self.text, self.method, &self.argument], end, depth)
    }
}

/// The cuts that leave each gap's text in the variable of its name.
fn cuts(record: &Record, names: &[String], text: &str) -> Vec<Cut> {
    let steps = record.steps();
    let cut = |(index, step): (usize, &Step)| {
        let is_last = index + 1 == steps.len();
        let rest = names.get(record.pivot).filter(|_| is_last).map_or("rest", String::as_str);
        let (pattern, method, argument) = match *step {
            Step::Prefix(prefix) => (rest.to_owned(), "strip_prefix", style::pattern(prefix)),
            Step::Suffix(suffix) => (rest.to_owned(), "strip_suffix", style::pattern(suffix)),
            Step::Left(gap, "") => {
                (format!("({}, {rest})", names[gap]), "split_at_checked", "1".to_owned())
            }
            Step::Left(gap, between) => {
                (format!("({}, {rest})", names[gap]), "split_once", style::pattern(between))
            }
            Step::Right(gap, between) => {
                (format!("({rest}, {})", names[gap]), "rsplit_once", style::pattern(between))
            }
        };
        Cut { pattern, text: if index == 0 { text } else { "rest" }.to_owned(), method, argument }
    };
    steps.iter().enumerate().map(cut).collect()
}
