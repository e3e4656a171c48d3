//! Copies the player's own call of a day out of their dispatcher, with the statements that it
//! depends on. Where those read the file, the copy has `input`.

use super::expression::{Expression, Lending, Step, is_variable};
use super::names;
use super::scope::{READS, Scope, SharedFile};
use crate::puzzle::Part;
use crate::source::{Function, Tokens};
use std::collections::BTreeSet;
use std::ops::Range;

/// One place where the shared code calls a function of the day.
pub struct OwnCall {
    /// Its index in the scope.
    pub function: usize,
    /// What the statement around it calls it, or its place among two calls.
    pub part: Option<Part>,
    /// Each way to copy it, the likeliest first, and whether the copy reads just what the player's
    /// code reads. Empty if it depends on more than the input.
    pub copies: Vec<(Expression, bool)>,
    /// It is called for each piece of the input, so no call on the whole input gives the answer.
    pub is_piecewise: bool,
    /// Its result is taken apart into values whose names tell no part, as in `let (width, depth)`.
    pub gives_other_pair: bool,
}

/// What a copy has where the player's code gets a value from somewhere that we cannot see.
#[derive(Clone, Copy, PartialEq)]
enum Unknown {
    Text(&'static str),
    /// A helper that is called as the player calls it, and reads the input itself.
    Kept,
}

impl OwnCall {
    pub fn all(scope: &Scope) -> Vec<Self> {
        let Some(module) = scope.modules.last() else { return Vec::new() };
        let mut found = Vec::new();
        for file in scope.shared.iter().filter(|file| file.text.contains(module)) {
            let whole = Tokens::of(&file.text);
            for function in Function::with_methods(&file.text) {
                let tokens = &Tokens::of(&file.text[function.span.clone()]);
                let caller = Caller { scope, file, whole: &whole, function: &function, tokens };
                found.extend(caller.calls());
            }
        }
        let returns = |call: &Self| scope.functions[call.function].function.output.is_some();
        if let [one, two] = &mut found[..]
            && one.function != two.function
            && [&one, &two].iter().all(|call| call.part.is_none() && returns(call))
        {
            (one.part, two.part) = (Some(Part::One), Some(Part::Two));
        }
        found
    }
}

/// A function of the shared code.
struct Caller<'a> {
    scope: &'a Scope<'a>,
    file: &'a SharedFile,
    /// Those of its file.
    whole: &'a Tokens<'a>,
    function: &'a Function,
    tokens: &'a Tokens<'a>,
}

/// A copy in the making.
#[derive(Default)]
struct Slice<'a> {
    steps: Vec<Step>,
    /// The variables that no statement so far has bound.
    needed: BTreeSet<&'a str>,
    reads: usize,
    unknowns: usize,
}

impl<'a> Caller<'a> {
    /// Its calls of the day, but for those that only prepare another.
    fn calls(&self) -> Vec<OwnCall> {
        let tokens = self.tokens;
        let sites: Vec<_> =
            (2..tokens.all.len()).filter_map(|at| Some((at, self.callee(at)?))).collect();
        let prepares_another = |at: usize| {
            let is_named = names::part_of(tokens.text(at)).is_some();
            let statement = self.statement_around(at);
            let bound = self.bound_by(statement.clone());
            !is_named
                && sites.iter().any(|&(other, _)| {
                    let arguments = other + 1..tokens.close(other + 1);
                    other != at
                        && tokens.text(other + 1) == "("
                        && (arguments.contains(&at)
                            || (other > at && !bound.is_disjoint(&self.variables(arguments))))
                })
        };
        let call = |&(at, function): &(usize, usize)| {
            let mapping = self.mapping_around(at);
            let is_piecewise = mapping.is_some() || self.is_in_loop_over_pieces(at);
            let is_copied = mapping.is_some() || (tokens.text(at + 1) == "(" && !is_piecewise);
            let expression = self.expression_around(mapping.unwrap_or(at));
            let unknowns = [
                Unknown::Text("input"),
                Unknown::Text("input.to_owned()"),
                Unknown::Text("path"),
                Unknown::Kept,
            ];
            let callee = &self.scope.functions[function];
            let takes_path = callee
                .function
                .arguments
                .iter()
                .any(|(name, _)| self.scope.is_path(&callee.text, name));
            let takes_folder =
                callee.function.arguments.iter().any(|(name, _)| names::is_folder(name));
            let fits = |unknown: &Unknown| {
                is_copied
                    && (*unknown == Unknown::Kept
                        || !takes_folder && takes_path == (*unknown == Unknown::Text("path")))
            };
            let mut copies: Vec<(Expression, bool)> = unknowns
                .into_iter()
                .filter(fits)
                .filter_map(|unknown| self.copy(expression.clone(), unknown))
                .collect();
            copies.dedup_by_key(|(copy, _)| copy.shown());
            let statement = self.statement_around(at);
            let is_pair = callee.function.output.as_ref().is_some_and(|kind| kind.starts_with('('));
            let label = names::part_of(&tokens.spelled(statement.clone())).filter(|_| !is_pair);
            let halves = self.bound_by(statement);
            let tells_part = |name: &&str| {
                name.len() == 1
                    || names::part_of(name).is_some()
                    || names::number_in(name, self.scope.puzzle.day).is_some()
            };
            let gives_other_pair = halves.len() == 2 && !halves.iter().any(tells_part);
            let part = names::part_of(tokens.text(at)).or(label);
            OwnCall { function, part, copies, is_piecewise, gives_other_pair }
        };
        sites.iter().filter(|(at, _)| !prepares_another(*at)).map(call).collect()
    }

    /// The function of the day that the path which ends at `at` names.
    fn callee(&self, at: usize) -> Option<usize> {
        let (tokens, scope) = (self.tokens, self.scope);
        let (name, module) = (tokens.text(at), scope.modules.last()?.as_str());
        if tokens.before(at, 1) == "."
            || !scope.functions.iter().any(|known| known.function.name == name)
        {
            return None;
        }
        let written: Vec<_> = tokens.words(tokens.path_start(at)..at + 1).collect();
        let (before, below) = match written.iter().position(|&word| word == module) {
            Some(position) => (written[..position].to_vec(), &written[position + 1..]),
            None if tokens.text(at + 1) == "(" => (self.import_of(written[0])?, &written[..]),
            None => return None,
        };
        // Several years have a module of this name, and the nearest one around the call is meant.
        let parent = scope.modules.iter().rev().nth(1).map(String::as_str);
        let is_this_one = before.last().copied().filter(|&word| word != "self").or(self
            .file
            .modules
            .last()
            .map(String::as_str))
            == parent;
        let is_it = |known: &super::Located| known.path_from(&[]) == below.join("::");
        scope.functions.iter().position(is_it).filter(|_| scope.has_unique_name || is_this_one)
    }

    /// The words before the day's module in a `use` that brings `name` from there.
    fn import_of(&self, name: &str) -> Option<Vec<&'a str>> {
        let (whole, module) = (self.whole, self.scope.modules.last()?);
        (0..whole.all.len()).filter(|&at| whole.text(at) == "use").find_map(|start| {
            let end = (start..whole.all.len()).find(|&at| whole.text(at) == ";")?;
            let at = (start..end).find(|&at| whole.reads(at, &[module, ":", ":"]))?;
            let last =
                if whole.text(at + 3) == "{" { whole.close(at + 3).min(end) } else { at + 3 };
            let brings = (at + 3..=last).any(|at| [name, "*"].contains(&whole.text(at)));
            brings.then(|| whole.words(start + 1..at).collect())
        })
    }

    /// The brackets around `at`, the innermost first.
    fn brackets_around(&self, at: usize) -> impl Iterator<Item = usize> {
        let all = &self.tokens.all;
        let around =
            move |&inner: &usize| (0..inner).rfind(|&open| all[open].depth < all[inner].depth);
        std::iter::successors(around(&at), around)
    }

    fn splits(&self, range: Range<usize>) -> bool {
        self.tokens.words(range).any(|word| word == "lines" || word.starts_with("split"))
    }

    /// The `map` that applies the function at `at` to pieces of the input.
    fn mapping_around(&self, at: usize) -> Option<usize> {
        let mut methods = self
            .brackets_around(at)
            .filter(|&open| self.tokens.before(open, 2) == ".")
            .map(|open| open - 1);
        methods.find(|&method| self.splits(self.expression_around(method).start..method))
    }

    fn is_in_loop_over_pieces(&self, at: usize) -> bool {
        self.brackets_around(at).any(|open| {
            let header = self.statement_around(open).start..open;
            self.tokens.text(header.start) == "for" && self.splits(header)
        })
    }

    /// The argument, the initial value or the arm's value that has the token `at`.
    fn expression_around(&self, at: usize) -> Range<usize> {
        let (all, depth) = (&self.tokens.all, self.tokens.all[at].depth);
        let ends = |other: usize, marks: &[&str]| {
            all[other].depth < depth
                || (all[other].depth == depth && marks.contains(&all[other].text))
        };
        let is_arrow = |other: usize| all[other].text == ">" && self.tokens.before(other, 1) == "=";
        let start = (0..at).rfind(|&other| {
            ends(other, &[",", ";", "=", "}", "|", "return", "match"]) || is_arrow(other)
        });
        let end = (at..all.len()).find(|&other| ends(other, &[",", ";", "{", "else"]));
        start.map_or(0, |before| before + 1)..end.unwrap_or(all.len())
    }

    /// The statements of the block that opens at `open`. The arms of a `match` count as such.
    fn statements(&self, open: usize) -> Vec<Range<usize>> {
        let (tokens, mut start, mut found) = (self.tokens, open + 1, Vec::new());
        let close = tokens.close(open);
        for at in (open + 1..close).filter(|&at| tokens.all[at].depth == tokens.all[open].depth + 1)
        {
            let is_let = tokens.text(start) == "let";
            let ends = match tokens.text(at) {
                "}" => !is_let && !["else", ".", ";", ",", "?"].contains(&tokens.text(at + 1)),
                "," => !is_let,
                text => text == ";",
            };
            if ends || at + 1 == close {
                found.push(start..at + 1);
                start = at + 1;
            }
        }
        found
    }

    fn statement_around(&self, at: usize) -> Range<usize> {
        let block = self.brackets_around(at).find(|&open| self.tokens.text(open) == "{");
        let statement = block
            .and_then(|open| self.statements(open).into_iter().find(|range| range.contains(&at)));
        statement.unwrap_or(at..at + 1)
    }

    fn variables(&self, range: Range<usize>) -> BTreeSet<&'a str> {
        range.filter(|&at| is_variable(self.tokens, at)).map(|at| self.tokens.text(at)).collect()
    }

    /// The `let` of a statement or of an `if let`, and its `=`.
    fn binding_in(&self, statement: Range<usize>) -> Option<(usize, usize)> {
        let tokens = self.tokens;
        let keyword = statement.start + usize::from(tokens.text(statement.start) == "if");
        let equals = statement.into_iter().find(|&at| tokens.text(at) == "=")?;
        (tokens.text(keyword) == "let").then_some((keyword, equals))
    }

    fn bound_by(&self, statement: Range<usize>) -> BTreeSet<&'a str> {
        let Some((keyword, equals)) = self.binding_in(statement) else { return BTreeSet::new() };
        let end = (keyword..equals).find(|&at| self.tokens.text(at) == ":").unwrap_or(equals);
        let is_name = |word: &&str| *word != "mut" && !word.starts_with(char::is_uppercase);
        self.tokens.words(keyword + 1..end).filter(is_name).collect()
    }

    /// The statements that run before `at`, the nearest first. An `if let` around it is one too.
    fn statements_before(&self, at: usize) -> Vec<Range<usize>> {
        let mut found = Vec::new();
        for open in self.brackets_around(at).filter(|&open| self.tokens.text(open) == "{") {
            let is_arm = |range: &Range<usize>| {
                range.clone().any(|at| {
                    self.tokens.reads(at, &["=", ">"])
                        && self.tokens.all[at].depth == self.tokens.all[open].depth + 1
                })
            };
            found.extend(
                self.statements(open)
                    .into_iter()
                    .rev()
                    .filter(|range| range.end <= at && !is_arm(range)),
            );
            let header = self.statement_around(open).start..open;
            found.extend(self.tokens.reads(header.start, &["if", "let"]).then_some(header));
        }
        found
    }

    fn copy(&self, expression: Range<usize>, unknown: Unknown) -> Option<(Expression, bool)> {
        let tokens = self.tokens;
        let earlier = self.statements_before(expression.start);
        let arguments = self.function.arguments.iter().map(|(name, _)| name.as_str());
        let mut locals: BTreeSet<_> =
            earlier.iter().flat_map(|range| self.bound_by(range.clone())).collect();
        locals.extend(arguments.clone());
        let is_changed = |name: &&str| {
            earlier.iter().any(|range| tokens.reads(range.start, &["let", "mut", name]))
        };

        let mut slice = Slice::default();
        let mut call = self.rewritten(expression.clone(), unknown, &locals, &mut slice);
        // `let total: u32 = ….sum()` needs its type.
        if let Some((keyword, equals)) = self.binding_in(self.statement_around(expression.start))
            && equals + 1 == expression.start
            && let Some(colon) = (keyword..equals).find(|&at| tokens.text(at) == ":")
        {
            call = format!("{{ let answer{} = {call}; answer }}", tokens.spelled(colon..equals));
        }
        let handed = slice.needed.iter().map(|name| name.to_string()).collect();
        for statement in earlier.iter().cloned() {
            let bound = self.bound_by(statement.clone());
            if let Some((keyword, equals)) =
                self.binding_in(statement.clone()).filter(|_| !bound.is_disjoint(&slice.needed))
            {
                slice.needed.retain(|name| !bound.contains(name));
                let end = statement.end - usize::from(tokens.before(statement.end, 1) == ";");
                let pattern = tokens.spelled(keyword + 1..equals);
                let name = pattern.trim_start_matches("mut ").to_owned();
                let value = self.constant(&name).unwrap_or_else(|| {
                    self.rewritten(equals + 1..end, unknown, &locals, &mut slice)
                });
                slice.steps.push(match keyword == statement.start {
                    true if bound.contains(name.as_str()) => Step::Let { name, value },
                    true => Step::Other(format!("let {pattern} = {value};")),
                    false => Step::Other(format!(
                        "let {pattern} = {value} else {{ panic!(\"the input is not {pattern}\") }};"
                    )),
                });
            } else if let Some(changed) = self
                .variables(statement.clone())
                .intersection(&slice.needed)
                .copied()
                .find(is_changed)
            {
                // Of a statement that calls the day, the call is wanted and not its printing.
                let call = statement.clone().find(|&at| self.callee(at).is_some());
                let code = match call {
                    _ if tokens.words(statement.clone()).any(|word| word == "read_to_string") => {
                        slice.reads += 1;
                        format!("{changed}.push_str(input)")
                    }
                    Some(at) => self.rewritten(
                        self.expression_around(at),
                        Unknown::Kept,
                        &locals,
                        &mut slice,
                    ),
                    None => self.rewritten(statement, Unknown::Kept, &locals, &mut slice),
                };
                slice.steps.push(Step::Other(format!("{};", code.trim_end_matches(';'))));
            }
        }
        for name in std::mem::take(&mut slice.needed) {
            let value = match (self.constant(name), unknown) {
                (Some(number), _) => number,
                (None, Unknown::Text(text)) => {
                    slice.unknowns += 1;
                    text.to_owned()
                }
                (None, Unknown::Kept) => return None,
            };
            slice.steps.push(Step::Let { name: name.to_owned(), value });
        }
        slice.steps.reverse();
        let modules = self.file.modules.iter().filter(|_| self.file.is_in_crate);
        let import =
            format!("crate::{}*", modules.map(|name| format!("{name}::")).collect::<String>());
        let copy = Expression {
            imports: vec![import],
            steps: slice.steps,
            handed,
            lending: Lending::Shared,
            call,
        };
        // The host's command line is not the dispatcher's.
        let is_sound = slice.unknowns + slice.reads.min(1) <= 1 && !copy.shown().contains("args()");
        is_sound.then_some((copy, slice.unknowns == 0))
    }

    /// The value of a variable called `day` or `year`.
    fn constant(&self, name: &str) -> Option<String> {
        let puzzle = self.scope.puzzle;
        (name == "day")
            .then(|| puzzle.day.to_string())
            .or((name == "year").then(|| puzzle.year.to_string()))
    }

    /// The code in `range` as the day's own file would have it.
    fn rewritten(
        &self,
        range: Range<usize>,
        unknown: Unknown,
        locals: &BTreeSet<&str>,
        slice: &mut Slice<'a>,
    ) -> String {
        let (tokens, mut code, mut at) = (self.tokens, String::new(), range.start);
        while at < range.end {
            let token = tokens.all[at];
            let has_gap = at > range.start
                && tokens.all[at - 1].start + tokens.text(at - 1).len() < token.start;
            code.extend(has_gap.then_some(' '));
            let mut last = at;
            while token.is_word
                && tokens.reads(last + 1, &[":", ":"])
                && tokens.all.get(last + 3).is_some_and(|next| next.is_word)
            {
                last += 3;
            }
            let open = last + 1 + usize::from(tokens.text(last + 1) == "!");
            let is_call = token.is_word && tokens.text(open) == "(" && tokens.before(at, 1) != ".";
            // A helper that gets nothing but the day, or a file's name, is where the input comes from.
            let is_source = || {
                let mut used = self.variables(open..tokens.close(open)).into_iter();
                let is_inner = (open..tokens.close(open))
                    .any(|at| self.callee(at).is_some() || READS.contains(&tokens.text(at)));
                open == last + 1
                    && !is_inner
                    && tokens.text(last).starts_with(char::is_lowercase)
                    && tokens.text(last) != "new"
                    && used.all(|name| {
                        !locals.contains(name) || name.contains("day") || name == "year"
                    })
            };
            if let Some(function) = self.callee(last) {
                code += &format!("self::{}", self.scope.functions[function].path_from(&[]));
                at = last + 1;
            } else if is_call && READS.contains(&tokens.text(last)) {
                code += match tokens.text(last) {
                    "include_str" => "input",
                    "include_bytes" => "input.as_bytes()",
                    _ => "input.to_owned()",
                };
                slice.reads += 1;
                at = self.after_unwrapping(tokens.close(open) + 1);
            } else if let Unknown::Text(text) = unknown
                && is_call
                && is_source()
            {
                code += text;
                slice.unknowns += 1;
                at = self.after_unwrapping(tokens.close(open) + 1);
            } else if unknown == Unknown::Text("path")
                && tokens.string(at).is_some_and(|text| text.contains('/') && !text.contains('{'))
            {
                code += "path";
                at += 1;
            } else {
                slice.needed.extend(
                    (is_variable(tokens, at) && locals.contains(token.text)).then_some(token.text),
                );
                code += &tokens.spelled(at..last + 1);
                at = last + 1;
            }
        }
        code
    }

    /// Passes over a `?`, or an `unwrap` of any kind, at `at`.
    fn after_unwrapping(&self, at: usize) -> usize {
        let (tokens, method) = (self.tokens, self.tokens.text(at + 1));
        let unwraps = method.starts_with("unwrap")
            || ["expect", "context", "with_context", "map_err"].contains(&method);
        match tokens.text(at) {
            "?" => at + 1,
            "." if unwraps && tokens.text(at + 2) == "(" => {
                self.after_unwrapping(tokens.close(at + 2) + 1)
            }
            _ => at,
        }
    }
}
