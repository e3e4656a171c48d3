//! Tells what each function of a day is for: it solves a part, or leads the input to one.

use super::Wishes;
use super::item::Item;
use crate::puzzle::{Part, Year};

/// What one function for both parts is called, or the one in a file for a part.
const WHOLE_DAY: [&str; 4] = ["process", "solve", "solution", "run"];

/// What shows that code works on one puzzle's data.
const PUZZLE_WORDS: [&str; 7] = ["for", "while", "loop", "chars", "bytes", "assert", "assert_eq"];

pub struct Roles<'a> {
    pub items: Vec<&'a Item<'a>>,
    pub functions: Vec<&'a Item<'a>>,
    /// Each with its part, or `None` for both.
    pub solvers: Vec<(&'a Item<'a>, Option<Part>)>,
    wishes: &'a Wishes<'a>,
}

impl<'a> Roles<'a> {
    pub fn of(files: &'a [Vec<Item<'a>>], wishes: &'a Wishes<'a>) -> Self {
        let items: Vec<_> = files.iter().flatten().flat_map(Item::with_members).collect();
        let functions = items.iter().copied().filter(|item| item.kind() == "fn").collect();
        let mut roles = Self { items, functions, solvers: Vec::new(), wishes };
        let ways = [Self::registered_solvers, Self::named_solvers, Self::whole_day_solvers];
        roles.solvers = ways
            .iter()
            .map(|find| find(&roles))
            .find(|found| !found.is_empty())
            .unwrap_or_default();
        roles
    }

    /// Those with `#[aoc]`, without further variants of a part.
    fn registered_solvers(&self) -> Vec<(&'a Item<'a>, Option<Part>)> {
        let with_id = |item: &&'a Item<'a>| Some((*item, item.facts().solvers.into_iter().next()?));
        let mut all: Vec<_> = self.functions.iter().filter_map(with_id).collect();
        all.sort_by_key(|(_, id)| (id.part, id.name.is_some()));
        all.dedup_by_key(|(_, id)| id.part);
        all.into_iter().map(|(item, id)| (item, Some(id.part).filter(|_| !id.both))).collect()
    }

    fn named_solvers(&self) -> Vec<(&'a Item<'a>, Option<Part>)> {
        let part = |item: &Item| {
            let mut stated = self.wishes.stated_parts.iter().zip(Part::BOTH);
            let names_it = |call: &str| {
                call.split('(').next().and_then(|path| path.rsplit([':', '.']).next())
                    == Some(item.name())
            };
            stated
                .find(|(call, _)| names_it(call))
                .map(|(_, part)| part)
                .or(item.named_part(&self.functions))
        };
        self.functions.iter().filter_map(|&item| Some((item, Some(part(item)?)))).collect()
    }

    fn whole_day_solvers(&self) -> Vec<(&'a Item<'a>, Option<Part>)> {
        let solves = |item: &&&Item| WHOLE_DAY.contains(&item.name()) && item.returns_value();
        self.functions.iter().filter(solves).map(|&item| (item, None)).collect()
    }

    pub fn solver(&self, item: &Item) -> Option<Option<Part>> {
        self.solvers.iter().find(|(solver, _)| std::ptr::eq(*solver, item)).map(|&(_, part)| part)
    }

    pub fn has_solver_for(&self, part: Part) -> bool {
        self.solvers.iter().any(|(_, own)| own.is_none_or(|own| own == part))
    }

    pub fn is_called(&self, item: &Item) -> bool {
        self.functions.iter().any(|other| other.name() != item.name() && other.uses(item.name()))
    }

    pub fn is_used_outside(&self, item: &Item) -> bool {
        item.is_public() && self.wishes.outside_words.contains(item.name())
    }

    /// Whether it is a free function by which the player's own program starts the day.
    pub fn is_start(&self, item: &Item) -> bool {
        let is_left_over = item.is_public()
            && !self.is_called(item)
            && item.facts().days.is_empty()
            && (self.solvers.is_empty() || self.calls_solver(item));
        !item.is_in_impl && (item.name() == "main" || self.is_used_outside(item) || is_left_over)
    }

    fn calls_solver(&self, item: &Item) -> bool {
        self.solvers
            .iter()
            .any(|(solver, _)| solver.name() != item.name() && item.uses(solver.name()))
    }

    /// Whether its body would serve any day: it reads the input, calls the parts and prints, or
    /// gives a constant such as the day's number.
    pub fn is_plumbing(&self, item: &Item) -> bool {
        let mut callees = self
            .functions
            .iter()
            .filter(|other| other.name() != item.name() && item.uses(other.name()));
        let fits = if self.calls_solver(item) {
            let is_general = |callee: &&Item| {
                self.solver(callee).is_some() || callee.prepares_input() || callee.name() == "new"
            };
            (self.solver(item).is_none() || item.uses("println"))
                && callees.all(is_general)
                && self.shows_part_1_alone(item)
        } else {
            let reads_file = ["File", "read_to_string", "include_str", "stdin"]
                .iter()
                .any(|word| item.uses(word));
            let is_constant = item.is_in_impl && !item.uses("self") && !item.prepares_input();
            self.solver(item).is_none()
                && callees.all(|callee| callee.name() == "new")
                && (is_constant || reads_file && item.prepares_input())
        };
        fits && !self.has_puzzle_code(item)
    }

    fn has_puzzle_code(&self, item: &Item) -> bool {
        let source = item.source;
        let is_data = |text: &str| {
            let is_answer = text.replace('_', "").parse::<u64>().is_ok_and(|number| {
                number > 25 && !Year::is_likely(number) && 10_u64.pow(number.ilog10()) != number
            });
            is_answer || text.contains('\n') || text.len() > 120
        };
        let holds_data = |name: &str| {
            let mut constants =
                self.items.iter().filter(|other| ["const", "static"].contains(&other.kind()));
            constants.any(|constant| {
                constant.name() == name && constant.source.texts(&constant.tokens).any(is_data)
            })
        };
        item.body().any(|at| {
            let (text, is_method) = (source.token(at), source.tokens.before(at, 1) == ".");
            PUZZLE_WORDS.contains(&text)
                || is_method && (text == "parse" || text.starts_with("split"))
                || is_data(text)
                || holds_data(text)
        })
    }

    /// Part 2 panics until it is solved, so a function that prints must print part 1 before it.
    fn shows_part_1_alone(&self, item: &Item) -> bool {
        let (source, body) = (item.source, item.body());
        let call = |part: Part| {
            let is_it = |at: &usize| {
                self.solvers
                    .iter()
                    .any(|&(solver, own)| own == Some(part) && solver.name() == source.token(*at))
            };
            body.clone().find(is_it)
        };
        let mut prints = body.clone().filter(|&at| source.token(at) == "println").peekable();
        match (call(Part::One), call(Part::Two), prints.peek()) {
            (Some(one), Some(two), Some(_)) => prints.any(|at| {
                source.tokens.macro_arguments(at).is_some_and(|text| (one..two).contains(&text.end))
            }),
            _ => true,
        }
    }
}
