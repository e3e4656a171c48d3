//! The expressions that might call an entry point, the likeliest first.
//!
//! Only the compiler knows which of them fit. A signature is read for the number of arguments and
//! for their `&`, and no type is compared.

use super::entries::{Entries, Rank, part_argument};
use super::expression::{Delivery, Expression, Lending, Step};
use super::names;
use super::scope::Located;
use crate::failure::join;
use crate::puzzle::Part;

/// Where an argument comes from. Within one of these, no order is trusted: if several fit, all run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    OwnCall,
    /// The settings or the dispatcher name this parser.
    NamedParser,
    /// The text itself, or a parser that nothing else calls.
    Direct,
    /// A copied call that finds the input itself.
    OwnReading,
    OuterParser,
    InnerParser,
    Lines,
    LastResort,
}

#[derive(Clone, Debug)]
pub struct Proposal {
    /// The index of the function that it calls. An expression of the settings has none.
    pub function: Option<usize>,
    pub parser: Option<usize>,
    pub expression: Expression,
    pub delivery: Delivery,
    /// The rank of its function, that of its delivery, and its source.
    pub tier: (Rank, usize, Source),
    /// The same for proposals that differ only in how they convert and lend.
    pub origin: String,
    /// It is copied from the player's code, which shows what becomes of the last line feed.
    pub is_exact: bool,
}

/// What `parse` stands for in settings that leave it out.
const USUAL_PARSERS: [&str; 4] = ["parse", "parse_input", "parse_data", "generator"];

const LINES: &str = "input.lines().map(Into::into).collect::<Vec<_>>()";
const FILE: &str = "std::fs::File::open(path)?";
const READER: &str = "std::io::BufReader::new(std::fs::File::open(path)?)";

/// What an argument that is lent in this way can be made of. The flag is for a value that is lent,
/// as opposed to one that is a reference already.
fn conversions(lending: Lending, is_path: bool) -> Vec<(Source, &'static str, bool)> {
    use Source::{Direct, LastResort, Lines};
    let of_path: &[_] = match lending {
        Lending::Shared => &[(Direct, "path", false), (Direct, "path.to_owned()", true)],
        _ => &[(Direct, "path", false), (Direct, "path.to_owned()", false)],
    };
    let of_text: &[_] = match lending {
        Lending::Shared => &[
            (Direct, "input", false),
            (Direct, "input.as_bytes()", false),
            (Direct, "input.to_owned()", true),
            (Direct, "&*input.to_owned().leak()", false),
            (Direct, "std::path::PathBuf::from(path)", true),
            (Direct, FILE, true),
            (Lines, LINES, true),
            (LastResort, "input.parse().unwrap()", true),
        ],
        Lending::Changed => &[
            (Direct, "input.as_bytes()", true),
            (Direct, "input.to_owned()", true),
            (Direct, READER, true),
            (Lines, "input.lines()", true),
            (Lines, "input.lines().map(String::from)", true),
            (Lines, LINES, true),
            (LastResort, "input.parse().unwrap()", true),
        ],
        _ => &[
            (Direct, "input.to_owned()", false),
            (Direct, "input", false),
            (Direct, "input.as_bytes()", false),
            (Direct, "std::path::PathBuf::from(path)", false),
            (Direct, FILE, false),
            (Direct, READER, false),
            (Lines, "input.lines()", false),
            (Lines, "input.lines().map(String::from)", false),
            (
                Lines,
                "std::io::BufRead::lines(std::io::BufReader::new(std::fs::File::open(path)?))",
                false,
            ),
            (Lines, LINES, false),
            (LastResort, "input.parse().unwrap()", false),
        ],
    };
    of_path.iter().filter(|_| is_path).chain(of_text).copied().collect()
}

/// Steps that end in the variable `parsed`, and how each open argument is made of it.
struct Made {
    source: Source,
    parser: Option<usize>,
    steps: Vec<Step>,
    arguments: Vec<String>,
}

/// Proposes calls of one function, for one part or for both.
pub struct Proposer<'a> {
    pub entries: &'a Entries<'a>,
    pub index: usize,
    pub part: Option<Part>,
}

impl Proposer<'_> {
    fn solver(&self) -> &Located {
        &self.entries.scope.functions[self.index]
    }

    /// The deliveries that its signature allows, the likeliest first.
    fn deliveries(&self, may_be_whole: bool) -> Vec<Delivery> {
        match self.solver().function.output.as_deref() {
            Some(output) if !output.contains("()") => deliveries(self.part, may_be_whole),
            _ => vec![Delivery::Printed],
        }
    }

    pub fn proposals(&self, rank: Rank, may_be_whole: bool) -> Vec<Proposal> {
        let own = || self.entries.own_calls.iter().filter(|call| call.function == self.index);
        let mut ways = Vec::new();
        for call in
            own().filter(|call| call.part.zip(self.part).is_none_or(|(own, asked)| own == asked))
        {
            let origin = call.copies.first().map(|(copy, _)| copy.shown()).unwrap_or_default();
            for (copy, is_exact) in &call.copies {
                let is_given = copy.is_given("input") || copy.is_given("path");
                let names_file = copy.shown().contains(".txt\"") && !is_of_example(&copy.shown());
                let source =
                    if is_given || names_file { Source::OwnCall } else { Source::OwnReading };
                ways.extend(
                    variations(copy).map(|copy| (source, None, copy, origin.clone(), *is_exact)),
                );
            }
        }
        let serves_both = Part::BOTH.iter().all(|&part| own().any(|call| call.part == Some(part)));
        if !serves_both && !own().any(|call| call.is_piecewise) {
            for (source, parser, expression) in self.expressions() {
                let origin =
                    parser.map(|index| self.entries.scope.functions[index].function.path());
                ways.push((source, parser, expression, origin.unwrap_or_default(), false));
            }
        }
        let is_other_pair = own().any(|call| call.gives_other_pair);
        let deliveries = self.deliveries(may_be_whole).into_iter().enumerate();
        let deliveries =
            deliveries.filter(|&(_, delivery)| !is_other_pair || delivery != Delivery::Pair);
        let proposals = deliveries.flat_map(|(order, delivery)| {
            ways.iter().map(move |(source, parser, expression, origin, is_exact)| Proposal {
                function: Some(self.index),
                parser: *parser,
                expression: expression.clone(),
                delivery,
                tier: (rank, order, *source),
                origin: format!("{} {origin}", self.solver().path_from(&[])),
                is_exact: *is_exact,
            })
        });
        proposals.collect()
    }

    /// The value of an argument that is not the input.
    fn known(&self, located: &Located, (name, kind): &(String, String)) -> Option<String> {
        let scope = self.entries.scope;
        let keys = [name.as_str(), name.trim_start_matches('_')];
        if let Some(key) = keys.into_iter().find(|&key| scope.settings.params.contains_key(key)) {
            let is_lent = Lending::of(kind) == Lending::Shared;
            return Some(if is_lent {
                format!("&String::clone(&{key})")
            } else {
                format!("Clone::clone(&{key})")
            });
        }
        let has_path = || {
            located.function.arguments.iter().any(|(name, _)| scope.is_path(&located.text, name))
        };
        match keys[1] {
            "day" if has_path() || Lending::of(kind) == Lending::Given => {
                Some(scope.puzzle.day.to_string())
            }
            "year" => Some(scope.puzzle.year.to_string()),
            other => part_argument(located, other, self.part?).map(|value| {
                if Lending::of(kind) == Lending::Shared { format!("{value:?}") } else { value }
            }),
        }
    }

    /// The arguments that must come from the input. `self` is none of them.
    pub fn open_arguments<'b>(&self, located: &'b Located) -> Vec<&'b (String, String)> {
        let all = located.function.arguments.iter();
        all.filter(|argument| argument.0 != "self" && self.known(located, argument).is_none())
            .collect()
    }

    /// A call with these `open` arguments, on the variable `receiver` if it is a method.
    fn call(&self, located: &Located, receiver: &str, open: &[String]) -> String {
        let mut open = open.iter().cloned();
        let arguments =
            located.function.arguments.iter().map(|argument| match argument.0.as_str() {
                "self" => format!("{}{receiver}", Lending::of(&argument.1).sign()),
                _ => self.known(located, argument).or_else(|| open.next()).unwrap_or_default(),
            });
        format!("{}({})", located.path_from(&self.solver().modules), join(arguments, ", "))
    }

    /// Each way to fill the one open argument of `located` from the text, or none if it has none.
    fn direct(&self, located: &Located) -> Vec<(Source, Vec<String>)> {
        let [(name, kind)] = self.open_arguments(located)[..] else {
            return Vec::from_iter(
                self.open_arguments(located).is_empty().then(|| (Source::Direct, Vec::new())),
            );
        };
        let lending = Lending::of(kind);
        let all = conversions(lending, self.entries.scope.is_path(&located.text, name));
        let argument = |(source, value, is_lent)| {
            (source, vec![format!("{}{value}", if is_lent { lending.sign() } else { "" })])
        };
        // A folder is a `&str` too.
        all.into_iter().filter(|_| !names::is_folder(name)).map(argument).collect()
    }

    /// The functions that may make an argument, and how sure each is.
    fn parsers(&self) -> Vec<(Source, usize)> {
        let (entries, scope) = (self.entries, self.entries.scope);
        let named = entries.named_for_parts();
        let source = |(index, located): (usize, &Located)| {
            let function = &located.function;
            if let Some(stated) = &scope.settings.parse {
                return is_called(located, stated).then_some((Source::NamedParser, index));
            }
            let own_part = names::part_of(&function.name).or(names::number_in(
                &function.name,
                scope.puzzle.day,
            )
            .map(|(part, _)| part));
            let reads = ["read", "include_", "stdin", "open", ".txt"]
                .iter()
                .any(|word| located.text.contains(word));
            let takes_nothing = self.open_arguments(located).is_empty();
            let could_be = index != self.index
                && function.output.is_some()
                && !entries.is_of_foreign_trait(index)
                && named.iter().all(|&(_, solver)| solver != index)
                && own_part.zip(self.part).is_none_or(|(own, asked)| own == asked)
                && !is_of_example(&function.name)
                && (!takes_nothing || reads);
            let source = match entries.is_called_by_day(index) || entries.is_by_name {
                true if entries.is_by_name && USUAL_PARSERS.contains(&function.path().as_str()) => {
                    Source::OwnReading
                }
                false if entries.is_named_outside(index) => Source::NamedParser,
                false if !takes_nothing => Source::Direct,
                _ if entries.is_outermost(index) => Source::OuterParser,
                _ => Source::InnerParser,
            };
            could_be.then_some((source, index))
        };
        scope.functions.iter().enumerate().filter_map(source).collect()
    }

    /// The steps that make `parsed` with a parser, whose receiver is `solver` if it has one.
    fn parsed(&self, has_solver: bool) -> Vec<(Source, usize, Step)> {
        let mut made = Vec::new();
        for (source, index) in self.parsers() {
            let parser = &self.entries.scope.functions[index];
            if parser.function.takes_self()
                && !(has_solver && parser.type_name() == self.solver().type_name())
            {
                continue;
            }
            for (conversion, arguments) in self.direct(parser) {
                let source =
                    if conversion == Source::Direct { source } else { source.max(conversion) };
                made.push((
                    source,
                    index,
                    opened("parsed", parser, self.call(parser, "solver", &arguments)),
                ));
            }
        }
        made
    }

    /// The ways to make the solver's open arguments.
    fn arguments(&self) -> Vec<Made> {
        let solver = self.solver();
        let open = self.open_arguments(solver);
        let signs = || open.iter().map(|(_, kind)| Lending::of(kind).sign());
        let lent: Vec<_> = match open.len() {
            0 => {
                return vec![Made {
                    source: Source::Direct,
                    parser: None,
                    steps: Vec::new(),
                    arguments: Vec::new(),
                }];
            }
            1 => signs().map(|sign| format!("{sign}parsed")).collect(),
            _ => signs().enumerate().map(|(field, sign)| format!("{sign}parsed.{field}")).collect(),
        };
        let direct = self.direct(solver).into_iter().map(|(source, arguments)| {
            // A conversion is no part of the solver's time.
            let sign = signs()
                .find(|sign| arguments[0].starts_with(sign) && !arguments[0].starts_with("&*"))
                .unwrap_or_default();
            let value = arguments[0][sign.len()..].to_owned();
            let steps = vec![Step::Let { name: "parsed".into(), value }];
            Made { source, parser: None, steps, arguments: vec![format!("{sign}parsed")] }
        });
        let parsed =
            self.parsed(solver.function.takes_self()).into_iter().map(|(source, parser, step)| {
                Made { source, parser: Some(parser), steps: vec![step], arguments: lent.clone() }
            });
        direct.chain(parsed).collect()
    }

    /// The ways to make a value of the solver's type that has not seen the input.
    fn blanks(&self, type_name: &str) -> Vec<Step> {
        let functions = self.entries.scope.functions.iter();
        let constructors = functions.filter(|located| {
            let function = &located.function;
            located.type_name() == Some(type_name)
                && function.arguments.is_empty()
                && function.output.is_some()
                && !is_of_example(&function.name)
        });
        let literal = Step::Let { name: "solver".into(), value: format!("{type_name} {{}}") };
        let made =
            constructors.map(|located| opened("solver", located, self.call(located, "", &[])));
        [literal].into_iter().chain(made).collect()
    }

    /// The ways to make the `solver` of a method that takes nothing else: from the input, or blank
    /// and then loaded by a method that the dispatcher names.
    fn receivers(&self, type_name: &str) -> Vec<Made> {
        let (entries, named) = (self.entries, self.entries.named_for_parts());
        let loaders = entries.scope.functions.iter().enumerate().filter(|&(index, located)| {
            let first =
                located.function.arguments.first().filter(|_| located.function.takes_self());
            first.is_some_and(|(_, kind)| Lending::of(kind) == Lending::Changed)
                && located.type_name() == Some(type_name)
                && index != self.index
                && named.iter().all(|&(_, solver)| solver != index)
                && !entries.is_called_by_day(index)
                && !entries.is_of_foreign_trait(index)
        });
        let (loaders, finishers): (Vec<_>, Vec<_>) =
            loaders.partition(|(_, located)| !self.open_arguments(located).is_empty());
        let finishers = finishers.iter().filter(|(index, _)| entries.is_named_outside(*index));
        let finish: Vec<_> = finishers
            .map(|(_, located)| opened("_loaded", located, self.call(located, "solver", &[])))
            .collect();
        let mut all = Vec::new();
        let mut add = |source, parser, steps: &[Step]| {
            all.push(Made {
                source,
                parser,
                steps: [steps, &finish].concat(),
                arguments: Vec::new(),
            });
        };
        for (source, parser, step) in self.parsed(false) {
            add(source, Some(parser), &[step.renamed("solver")]);
        }
        // A trait may provide these.
        for (source, value) in [
            (Source::OuterParser, "TYPE::new(input)"),
            (Source::LastResort, "input.parse::<TYPE>()"),
            (Source::LastResort, "TYPE::from(input)"),
        ] {
            let value = value.replace("TYPE", type_name);
            add(
                source,
                None,
                &[Step::Opened {
                    name: "solver".into(),
                    seems_wrapped: value.starts_with("input"),
                    value,
                }],
            );
        }
        let default = Step::Let { name: "solver".into(), value: format!("{type_name}::default()") };
        for (index, loader) in &loaders {
            for blank in self.blanks(type_name).into_iter().chain([default.clone()]) {
                for (source, arguments) in self.direct(loader) {
                    add(
                        source,
                        Some(*index),
                        &[
                            blank.clone(),
                            opened("_loaded", loader, self.call(loader, "solver", &arguments)),
                        ],
                    );
                }
            }
        }
        if loaders.is_empty() {
            self.blanks(type_name)
                .into_iter()
                .for_each(|blank| add(Source::LastResort, None, &[blank]));
        }
        all
    }

    fn expressions(&self) -> Vec<(Source, Option<usize>, Expression)> {
        let solver = self.solver();
        let made = match solver.type_name().filter(|_| solver.function.takes_self()) {
            None => self.arguments(),
            Some(type_name) if self.open_arguments(solver).is_empty() => self.receivers(type_name),
            Some(type_name) => {
                let default =
                    Step::Let { name: "solver".into(), value: format!("{type_name}::default()") };
                let with = |blank: Step| {
                    let prepend = move |made: Made| Made {
                        steps: [vec![blank.clone()], made.steps].concat(),
                        ..made
                    };
                    self.arguments().into_iter().map(prepend)
                };
                self.blanks(type_name).into_iter().chain([default]).flat_map(with).collect()
            }
        };
        let expression = |Made { source, parser, steps, arguments }| {
            let call = self.call(solver, "solver", &arguments);
            let uses = |name: &&str| !super::expression::uses(&call, name).is_empty();
            let handed = ["solver", "parsed"].into_iter().filter(uses).map(String::from).collect();
            let is_given = |argument: &String| {
                !argument.starts_with('&') && !steps.last().is_some_and(Step::is_reference)
            };
            let receiver =
                solver.function.arguments.first().filter(|_| solver.function.takes_self());
            let lending = match call.contains("&mut ") {
                _ if arguments.iter().any(is_given)
                    || receiver.is_some_and(|(_, kind)| Lending::of(kind) == Lending::Given) =>
                {
                    Lending::Given
                }
                true => Lending::Changed,
                false => Lending::Shared,
            };
            (source, parser, Expression { imports: Vec::new(), steps, handed, lending, call })
        };
        made.into_iter().map(expression).collect()
    }
}

/// For an entry of `parts` that stands alone, `may_be_whole` lets it answer both parts.
pub fn deliveries(part: Option<Part>, may_be_whole: bool) -> Vec<Delivery> {
    use Delivery::*;
    match part {
        Some(_) if may_be_whole => vec![Answer, Pair, Printed],
        Some(_) => vec![Answer, Printed],
        None => vec![Pair, Printed, Formatted("{}"), Formatted("{:#?}")],
    }
}

/// Whether `name`, which may start with a module or a type, is that of `located`.
pub fn is_called(located: &Located, name: &str) -> bool {
    format!("::{}", located.path_from(&[])).ends_with(&format!("::{name}"))
}

/// What only tests call is called by nothing, as far as we see.
fn is_of_example(text: &str) -> bool {
    ["test", "example", "sample"].iter().any(|word| text.contains(word))
}

fn opened(name: &str, callee: &Located, value: String) -> Step {
    let output = callee.function.output.as_deref().unwrap_or_default();
    let outer = output.split('<').next().unwrap_or_default();
    Step::Opened {
        name: name.into(),
        value,
        seems_wrapped: outer.ends_with("Result") || outer == "Option",
    }
}

/// A copied call with each way to lend its variables, without and with the caller's imports.
fn variations(copy: &Expression) -> impl Iterator<Item = Expression> {
    let lendings: &[_] = match copy.handed.is_empty() {
        true => &[Lending::Shared],
        false if copy.call.contains("&mut ") => {
            &[Lending::Changed, Lending::Given, Lending::Inline]
        }
        false => &[Lending::Shared, Lending::Given, Lending::Inline],
    };
    [Vec::new(), copy.imports.clone()].into_iter().flat_map(move |imports| {
        lendings.iter().map(move |&lending| Expression {
            imports: imports.clone(),
            lending,
            ..copy.clone()
        })
    })
}
