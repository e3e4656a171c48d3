//! Writes the items that the new day needs.

use super::input::{self, LINE_PARSER, SharedParser};
use super::item::Item;
use super::roles::Roles;
use super::{ModelFile, UNSOLVED, Wishes, imports};
use crate::project::scaffold::syntax::{self, Source};
use crate::puzzle::Part;
use std::collections::BTreeSet;

/// Methods that need no trait to be imported.
const PLAIN_METHODS: [&str; 6] = ["unwrap", "expect", "clone", "trim", "elapsed", "to_string"];

struct Renderer<'a> {
    files: &'a [ModelFile],
    roles: &'a Roles<'a>,
    wishes: &'a Wishes<'a>,
    shared_parser: Option<SharedParser<'a>>,
    /// The text of each file in the round before, without its imports.
    texts: Vec<String>,
    /// The names in those texts.
    words: BTreeSet<String>,
}

/// Each round adds the items that the round before has named, until there are no more.
pub fn files<'a>(
    files: &'a [ModelFile],
    items: &[Vec<Item>],
    roles: &'a Roles<'a>,
    wishes: &'a Wishes<'a>,
) -> Vec<String> {
    let (shared_parser, texts) = (SharedParser::find(roles), vec![String::new(); files.len()]);
    let mut renderer =
        Renderer { files, roles, wishes, shared_parser, texts, words: BTreeSet::new() };
    loop {
        let texts: Vec<_> = items.iter().map(|items| renderer.items(items, false)).collect();
        if texts == renderer.texts {
            break;
        }
        renderer.words.extend(texts.iter().flat_map(|text| names_in(text)));
        renderer.texts = texts;
    }
    let finish = |(index, items): (usize, &Vec<Item>)| match renderer.texts[index].as_str() {
        "" => String::new(),
        _ => syntax::with_line_ends_of(&files[index].text, &(renderer.items(items, true) + "\n")),
    };
    items.iter().enumerate().map(finish).collect()
}

/// The words of `text`, but for those that are declared as fields or variables.
fn names_in(text: &str) -> Vec<String> {
    let source = Source::new(text);
    let is_name = |&at: &usize| {
        let has_type = source.token(at + 1) == ":" && source.token(at + 2) != ":";
        source.tokens.all[at].is_word && !has_type && source.tokens.before(at, 1) != "let"
    };
    source.all().filter(is_name).map(|at| source.token(at).to_owned()).collect()
}

impl Renderer<'_> {
    fn items(&self, items: &[Item], with_imports: bool) -> String {
        let (mut text, mut last_kind) = (String::new(), "");
        for item in items {
            let Some(new) = self.item(item, with_imports) else { continue };
            let is_one_line = !new.contains('\n');
            if !text.is_empty() {
                text += if is_one_line && item.kind() == last_kind { "\n" } else { "\n\n" };
            }
            text += indent_of(item);
            text += &new;
            last_kind = if is_one_line { item.kind() } else { "" };
        }
        text
    }

    fn item(&self, item: &Item, with_imports: bool) -> Option<String> {
        let whole = || item.text().to_owned();
        let is_named = self.words.contains(item.name()) || self.roles.is_used_outside(item);
        match item.kind() {
            "use" => imports::filter(item, &|path| with_imports && self.is_imported(item, path)),
            "#" | "extern" => with_imports.then(whole),
            "impl" => self.implementation(item),
            "mod" if item.brace().is_some() => wrap(item, &self.items(&item.members, with_imports)),
            "mod" => {
                let own = self.files.iter().position(|file| file.name == item.name());
                own.map_or(is_named, |index| !self.texts[index].is_empty()).then(whole)
            }
            "fn" => {
                let is_called = is_named && (item.is_in_impl || !self.replaces(item.name()));
                (is_called || self.is_root(item)).then(|| self.function(item))
            }
            // A macro that makes the day's `main` is kept. One that makes statics is the model's.
            _ if item.is_macro_call() => {
                let mut statics =
                    item.tokens.clone().filter(|&at| item.source.token(at) == "static").peekable();
                let is_needed = |at: usize| {
                    item.source
                        .texts(&(at + 1..at + 3))
                        .any(|name| name != "ref" && self.words.contains(name))
                };
                (statics.peek().is_none() || statics.any(is_needed)).then(whole)
            }
            _ if self.replaces(item.name()) => None,
            "struct" => is_named.then(|| self.emptied_struct(item).unwrap_or_else(whole)),
            _ => is_named.then(whole),
        }
    }

    fn is_root(&self, function: &Item) -> bool {
        let roles = self.roles;
        if let Some(part) = roles.solver(function) {
            let may_be_called = roles.items.iter().any(|item| item.is_macro_call());
            return part != Some(Part::Two) || !self.wishes.is_finale || may_be_called;
        }
        if function.is_generator() {
            // One that is named for a variant goes with it.
            let all = roles.functions.iter().filter(|other| roles.solver(other).is_none());
            let mut variants = all.flat_map(|other| other.facts().solvers).filter_map(|id| id.name);
            return !variants.any(|name| function.source.has_attribute(&function.tokens, &name));
        }
        let is_parser = self
            .shared_parser
            .as_ref()
            .is_some_and(|parser| std::ptr::eq(parser.function, function));
        let is_public_parser =
            function.prepares_input() && function.is_public() && !roles.is_called(function);
        roles.is_start(function) || !function.is_in_impl && (is_parser || is_public_parser)
    }

    /// Whether the new day's parser defines `name`, so that the model's item of that name must go.
    fn replaces(&self, name: &str) -> bool {
        let parser = match self.shared_parser {
            // It takes the name of the model's.
            Some(_) if name == "parse" => None,
            Some(_) => Some(self.wishes.parser.unwrap_or(LINE_PARSER)),
            None => self.own_parser(),
        };
        let source = Source::new(parser.unwrap_or_default());
        source.all().any(|at| {
            source.token(at) == name
                && ["fn", "struct", "enum", "type"].contains(&source.tokens.before(at, 1))
        })
    }

    fn implementation(&self, item: &Item) -> Option<String> {
        let (source, open) = (item.source, item.brace()?);
        let of_trait = source.find(&(item.keyword..open), "for");
        let target = || source.texts(&(of_trait.unwrap_or(item.keyword)..open));
        let is_defined = |name: &str| {
            self.roles.items.iter().any(|other| other.kind() != "impl" && other.name() == name)
        };
        let day = format!("{:02}", self.wishes.day.number());
        let names_day = source.texts(&(item.keyword..open)).any(|text| {
            text.trim_start_matches(|c: char| !c.is_ascii_digit()).trim_start_matches('0')
                == day.trim_start_matches('0')
                && (text.to_lowercase().contains("day")
                    || text.starts_with(|c: char| c.is_ascii_digit()))
        });
        let is_needed = names_day
            || target().any(|name| is_defined(name) && self.words.contains(name))
            || item.members.iter().any(|member| self.roles.solver(member).is_some());
        if !is_needed || source.texts(&(item.keyword..open)).any(|name| self.replaces(name)) {
            return None;
        }
        if of_trait.is_none() {
            return wrap(item, &self.items(&item.members, false));
        }
        let member = |member: &Item| {
            let text = if member.kind() == "fn" {
                self.function(member)
            } else {
                member.text().to_owned()
            };
            format!("{}{text}", indent_of(member))
        };
        let members = item.members.iter().map(member).collect::<Vec<_>>().join("\n\n");
        Some(wrap(item, &members).unwrap_or_else(|| item.text().to_owned()))
    }

    /// The struct without the model's fields, unless code that is kept needs them.
    fn emptied_struct(&self, item: &Item) -> Option<String> {
        let open = item.brace().filter(|&open| open == item.keyword + 2)?;
        let kept = || {
            self.roles.functions.iter().filter(|function| {
                self.words.contains(function.name()) && self.roles.is_plumbing(function)
            })
        };
        let is_used = |at: usize| {
            item.source.token(at + 1) == ":"
                && kept().any(|function| function.uses(item.source.token(at)))
        };
        (!item.source.outermost(&item.body()).any(is_used))
            .then(|| format!("{} {{}}", item.text_before(open)))
    }

    fn function(&self, function: &Item) -> String {
        let (roles, source) = (self.roles, function.source);
        if let Some(parser) =
            self.shared_parser.as_ref().filter(|parser| std::ptr::eq(parser.function, function))
        {
            return parser.render(self.wishes.parser.unwrap_or(LINE_PARSER));
        }
        let Some(open) = function.brace().filter(|_| !roles.is_plumbing(function)) else {
            return function.text().to_owned();
        };
        let is_solver = roles.solver(function).is_some();
        let parser = self.own_parser().filter(|_| is_solver);
        let (parameters, output) = (function.parameters(), function.output());
        let mut lines = Vec::new();
        let mut edits = vec![(0..source.bytes(&function.tokens).start, String::new())];
        for (index, parameter) in parameters.iter().enumerate() {
            let (mut name, mut kind) =
                (parameter.name.trim_start_matches('_'), source.slice(&parameter.kind));
            if is_solver && self.shared_parser.is_some() {
                let borrow = ["&mut", "&"]
                    .iter()
                    .position(|start| function.spelling(&parameter.kind).starts_with(start));
                (name, kind) = ("input", ["&mut Input", "&Input", "Input"][borrow.unwrap_or(2)]);
            }
            let is_parsed = parser.is_some() && index == 0;
            lines.extend(is_parsed.then(|| "let _input = parse(input);".to_owned()));
            let new = if is_parsed { format!("input: {kind}") } else { format!("_{name}: {kind}") };
            edits.push((source.bytes(&parameter.tokens), new));
        }
        if parameters.is_empty()
            && !function.is_in_impl
            && (is_solver || roles.is_start(function))
            && !self.has_reader()
        {
            lines.push(format!("let _input = {};", input::reading(roles, self.wishes.input)));
        }
        // `todo!()` gives no type for an `impl Trait` to stand for.
        if source.texts(&output).any(|text| text == "impl") {
            let spelled = source.slice(&output);
            let boxed = spelled.strip_prefix("impl").filter(|rest| rest.contains("Iterator"));
            let wrapper = spelled.split_once("impl").map_or("", |(before, _)| before);
            let rest = spelled
                .split_once("impl")
                .and_then(|(_, rest)| rest.find([',', '>', ')']).map(|at| &rest[at..]));
            let plain =
                format!("{wrapper}u64{}", rest.unwrap_or_default().replace("impl Display", "u64"));
            edits.push((
                source.bytes(&output),
                boxed.map_or(plain, |rest| format!("Box<dyn{rest}>")),
            ));
        }
        lines.push(match source.slice(&output) {
            kind if kind.starts_with("Option") && is_solver && self.wishes.none_means_unsolved => {
                "None".into()
            }
            kind if kind.ends_with("&'static str>") => UNSOLVED.replace("todo!", "Err"),
            _ => UNSOLVED.into(),
        });
        let head = syntax::apply(&source.text[..source.bytes(&(open..open + 1)).end], edits);
        let (indent, step) =
            (indent_of(function), if source.text.contains("\n\t") { "\t" } else { "    " });
        let body: String = lines.iter().map(|line| format!("\n{indent}{step}{line}")).collect();
        let is_first =
            roles.solvers.first().is_some_and(|(first, _)| std::ptr::eq(*first, function));
        let parser = parser.filter(|_| is_first).map(|parser| format!("{}\n\n", parser.trim_end()));
        format!("{}{head}{body}\n{indent}}}", parser.unwrap_or_default())
    }

    /// The parser made for this input, where each part takes the text and so has to call it.
    fn own_parser(&self) -> Option<&str> {
        let roles = self.roles;
        let (first, _) = roles.solvers.first()?;
        let fits = roles.solvers.iter().all(|(solver, _)| {
            !solver.is_in_impl
                && indent_of(solver).is_empty()
                && solver.file == first.file
                && input::text_parameter(solver).is_some()
                && !roles.is_plumbing(solver)
        });
        let is_taken = roles.functions.iter().any(|function| {
            function.name() == "parse" && self.is_root(function)
                || function.uses("parse") && roles.is_plumbing(function)
        });
        self.wishes.parser.filter(|_| fits && !is_taken && self.shared_parser.is_none())
    }

    /// Whether code that is kept reads the input.
    fn has_reader(&self) -> bool {
        let reads = |function: &&Item| {
            ["read_to_string", "include_str", "File"].iter().any(|word| function.uses(word))
        };
        let mut readers = self.roles.functions.iter().copied().filter(reads);
        readers.any(|function| self.roles.is_start(function) && self.roles.is_plumbing(function))
    }

    fn is_imported(&self, import: &Item, path: &[&str]) -> bool {
        let (roles, leaf) = (self.roles, path.last().copied().unwrap_or_default());
        let is_dropped = |name: &&str| {
            let is_it = |item: &&&Item| {
                item.name() == *name && !["use", "impl", "fn"].contains(&item.kind())
            };
            roles.items.iter().any(|item| is_it(&item)) && !self.words.contains(*name)
        };
        let uses_word = |text: &str| names_in(text).iter().any(|word| word == leaf);
        let is_spelled = roles
            .items
            .iter()
            .any(|item| item.file == import.file && item.kind() != "use" && uses_word(item.text()));
        // A trait is used without its name, by a call of one of its methods or by a macro.
        let own = Source::new(&self.texts[import.file]);
        let calls_methods = own.all().any(|at| {
            own.token(at) == "."
                && !PLAIN_METHODS.contains(&own.token(at + 1))
                && !self.is_in_parser(own.token(at + 1))
        });
        let calls_macro =
            roles.items.iter().any(|item| item.file == import.file && item.is_macro_call());
        let is_exported = import.is_public()
            && (self.words.contains(leaf) || self.wishes.outside_words.contains(leaf));
        let is_wanted = leaf == "*"
            || uses_word(own.text)
            || is_exported
            || !is_spelled && (calls_methods || calls_macro);
        is_wanted && !path.iter().any(is_dropped) && !self.replaces(leaf)
    }

    fn is_in_parser(&self, method: &str) -> bool {
        self.shared_parser.is_some()
            && self.wishes.parser.unwrap_or(LINE_PARSER).contains(&format!(".{method}"))
    }
}

fn indent_of<'a>(item: &Item<'a>) -> &'a str {
    syntax::indent_at(item.source.text, item.source.bytes(&item.tokens).start).unwrap_or_default()
}

/// The `impl` or the module with only these `members`.
fn wrap(item: &Item, members: &str) -> Option<String> {
    let head = item.text_before(item.brace()? + 1);
    (!members.is_empty()).then(|| format!("{head}\n{members}\n{}}}", indent_of(item)))
}
