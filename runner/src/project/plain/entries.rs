//! A day's entry points: the functions and methods that nothing else in the day calls.

use super::names;
use super::own_call::OwnCall;
use super::scope::{Located, Scope};
use crate::project::layout::settings::RunAs;
use crate::puzzle::Part;
use std::collections::HashSet;

/// The likeliest is the lowest.
pub type Rank = [usize; 4];

/// The functions that may solve a part, or with no part the whole day.
pub struct Group {
    pub part: Option<Part>,
    /// Each with its index in the scope.
    pub functions: Vec<(Rank, usize)>,
}

pub struct Entries<'a> {
    pub scope: &'a Scope<'a>,
    pub own_calls: Vec<OwnCall>,
    /// The settings or the template say to call the parts' functions, whatever else calls them.
    pub is_by_name: bool,
    callers: Vec<Vec<usize>>,
    shared_words: HashSet<&'a str>,
}

impl<'a> Entries<'a> {
    pub fn of(scope: &'a Scope<'a>) -> Self {
        let settings = scope.settings;
        let is_by_name = settings.run == Some(RunAs::Functions)
            || settings.parts(scope.puzzle).is_some()
            || settings.parse.is_some()
            || !settings.params.is_empty()
            || scope.template.is_some();
        let own_calls = if is_by_name { Vec::new() } else { OwnCall::all(scope) };
        Self {
            scope,
            own_calls,
            is_by_name,
            callers: scope.callers(),
            shared_words: scope.shared_words(),
        }
    }

    pub fn is_called_by_day(&self, index: usize) -> bool {
        !self.callers[index].is_empty()
    }

    /// Only entry points call it, if anything does.
    pub fn is_outermost(&self, index: usize) -> bool {
        self.callers[index].iter().all(|&caller| !self.is_called_by_day(caller))
    }

    pub fn is_named_outside(&self, index: usize) -> bool {
        self.shared_words.contains(self.scope.functions[index].function.name.as_str())
    }

    fn is_called_outside(&self, index: usize) -> bool {
        self.own_calls.iter().any(|call| call.function == index)
    }

    /// Nothing in the day calls `fmt` or `next` by name, and yet they are no entry points.
    pub fn is_of_foreign_trait(&self, index: usize) -> bool {
        let Some(path) = self.scope.functions[index].function.implemented_trait() else {
            return false;
        };
        let definition = format!("trait {}", path.rsplit("::").next().unwrap_or(path));
        !self.scope.shared.iter().any(|file| file.text.contains(&definition))
    }

    fn rank(&self, index: usize) -> Rank {
        let function = &self.scope.functions[index].function;
        let is_of_trait = function.implemented_trait().is_some();
        let is_plain_method = function.takes_self() && !is_of_trait;
        let visibility = [self.is_named_outside(index), function.is_public || is_of_trait]
            .map(|holds| usize::from(!holds));
        [
            usize::from(!self.is_called_outside(index)),
            usize::from(is_plain_method),
            visibility[0] * 2 + visibility[1],
            0,
        ]
    }

    /// A parser is no solver, even if nothing calls it yet and it gives a pair.
    fn solvers(&self) -> impl Iterator<Item = (usize, &'a Located)> + Clone {
        let is_parser = |name: &str| name.starts_with("parse") || name.starts_with("read_");
        self.scope
            .functions
            .iter()
            .enumerate()
            .filter(move |(_, located)| !is_parser(&located.function.name))
    }

    /// Those that nothing in the day calls, or that the shared code calls too.
    fn uncalled(&self) -> impl Iterator<Item = (usize, &'a Located)> + Clone {
        self.solvers().filter(|&(index, _)| {
            (!self.is_called_by_day(index) || self.is_called_outside(index))
                && !self.is_of_foreign_trait(index)
        })
    }

    /// The functions whose names tell a part, called or not. A bare number tells it only if there is
    /// a twin, or no other function is a likelier entry point.
    pub fn named_for_parts(&self) -> Vec<(Part, usize)> {
        let day = self.scope.puzzle.day;
        let number = |located: &Located| names::number_in(&located.function.name, day);
        let spelled = |(index, located): (usize, &Located)| {
            Some((names::part_of(&located.function.name)?, index))
        };
        let mut named: Vec<_> = self.solvers().filter_map(spelled).collect();
        for (index, located) in self.solvers() {
            let Some((part, stem)) = number(located) else { continue };
            let is_twin = |other: &Located| match number(other) {
                Some((other_part, other_stem)) => other_part != part && other_stem == stem,
                None => part == Part::Two && names::stem(&other.function.name) == stem,
            };
            let twins = self
                .solvers()
                .filter(|(_, other)| is_twin(other) && other.modules == located.modules);
            let twin = twins.min_by_key(|(_, other)| number(other).is_none());
            let is_likeliest = || {
                self.uncalled()
                    .all(|(other, _)| other == index || self.rank(other) > self.rank(index))
            };
            let is_spelled = names::part_of(&located.function.name).is_some();
            let is_the_day = part as u8 == day.number() && twin.is_none() && !self.is_by_name;
            if !is_spelled && !is_the_day && (twin.is_some() || self.is_by_name || is_likeliest()) {
                named.push((part, index));
            }
            // `solve` beside `solve2` or `solve_part2` is part 1.
            named.extend(
                twin.filter(|(_, twin)| number(twin).is_none()).map(|(twin, _)| (Part::One, twin)),
            );
        }
        named
    }

    /// The functions for `part`. One that only part 2 calls is still part 1's entry point.
    fn for_part(&self, part: Part, named: &[(Part, usize)]) -> Vec<(Rank, usize)> {
        let is_second = |caller: &usize| {
            part == Part::One
                && named.contains(&(Part::Two, *caller))
                && !self.is_called_by_day(*caller)
        };
        let by_name = named.iter().filter(|(own, _)| *own == part).map(|&(_, index)| index);
        let by_name = by_name.filter(|&index| {
            let is_spelled = names::part_of(&self.scope.functions[index].function.name).is_some();
            self.is_by_name
                || self.is_called_outside(index)
                || !self.is_called_by_day(index)
                || (self.callers[index].iter().all(is_second)
                    && (is_spelled || self.uncalled().count() == 1))
        });
        let plainest = |index: usize| {
            let name = &self.scope.functions[index].function.name;
            let [outside, method, visibility, _] = self.rank(index);
            let is_guess = usize::from(names::part_of(name).is_none());
            let depth = self.scope.functions[index].modules.len();
            ([outside, is_guess * 8 + method * 4 + visibility, depth, name.len()], index)
        };
        let labelled = self.own_calls.iter().filter(|call| call.part == Some(part));
        let by_label = labelled
            .map(|call| call.function)
            .filter(|index| named.iter().all(|(_, other)| other != index));
        let found: Vec<_> = by_name.chain(by_label).map(plainest).collect();
        if !found.is_empty() {
            return found;
        }
        let is_for_part = |located: &Located| {
            let by_container = located.container().and_then(names::part_of);
            by_container.or(self.scope.only_part) == Some(part) || takes_part(located)
        };
        let others = self.uncalled().filter(|(index, located)| {
            is_for_part(located) && named.iter().all(|(_, other)| other != index)
        });
        others.map(|(index, _)| (self.rank(index), index)).collect()
    }

    /// One group for each part that has functions, or else one for the whole day, or none.
    pub fn groups(&self) -> Vec<Group> {
        let named = self.named_for_parts();
        let wanted = self.scope.only_part.map(|part| vec![part]).or(self.scope.template.clone());
        let group = |part| Group { part: Some(part), functions: self.for_part(part, &named) };
        let mut groups: Vec<_> =
            wanted.unwrap_or(Part::BOTH.into()).into_iter().map(group).collect();
        groups.retain(|group| !group.functions.is_empty());
        let is_named = |index: usize| named.iter().any(|&(_, other)| other == index);
        let whole = self.uncalled().filter(|&(index, _)| !is_named(index));
        let functions: Vec<_> = whole.map(|(index, _)| (self.rank(index), index)).collect();

        // A function that calls a part's runs the day. Beside it, a part that it leaves out, or a
        // helper with a number, is no entry point.
        let runs_a_part = |&(_, caller): &(Rank, usize)| {
            named.iter().any(|&(_, index)| self.callers[index].contains(&caller))
        };
        let in_groups =
            || groups.iter().flat_map(|group| &group.functions).map(|&(_, index)| index);
        let is_run_by_another = !self.is_by_name
            && groups.len() < 2
            && self.scope.only_part.is_none()
            && functions.iter().any(runs_a_part)
            && !in_groups().any(|index| self.is_called_outside(index));
        match (groups.is_empty() || is_run_by_another) && !functions.is_empty() {
            true => vec![Group { part: self.scope.only_part, functions }],
            false => groups,
        }
    }
}

/// The value that tells a function's `argument` which part to solve, if that is what it is for.
pub fn part_argument(located: &Located, argument: &str, part: Part) -> Option<String> {
    let argument = argument.trim_start_matches('_');
    let flag = names::part_of(argument).map(|flagged| (flagged == part).to_string());
    let value = flag.or((argument == "part").then(|| part.to_string()));
    value.filter(|_| names::part_of(&located.function.name).is_none())
}

fn takes_part(located: &Located) -> bool {
    let mut arguments = located.function.arguments.iter();
    arguments.any(|(name, _)| part_argument(located, name, Part::One).is_some())
}
