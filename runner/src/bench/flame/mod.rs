//! Turns sampled stacks into the tree that a flame graph draws.

mod function;
mod symbols;

pub use function::Origin;
pub use symbols::Symbols;

use crate::exec::measured::Stacks;
use function::Function;

/// A function, with the samples that fell in it or in what it called.
#[derive(Debug)]
pub struct Node {
    pub function: Function,
    pub samples: usize,
    /// By name.
    pub callees: Vec<Node>,
}

impl Node {
    /// The root's callees are the generator and the solver, or those that took any time.
    pub fn of(stacks: &Stacks, symbols: &mut Symbols) -> Self {
        let mut root = Self::leaf(Function::heading("all"));
        for (stage, samples) in [("generator", &stacks.generator), ("solver", &stacks.solver)] {
            let samples = samples.iter().map(|addresses| symbols.calls(addresses, stacks.entry));
            for calls in readable(samples.collect()) {
                root.add(std::iter::once(Function::heading(stage)).chain(calls));
            }
        }
        root
    }

    fn leaf(function: Function) -> Self {
        Self { function, samples: 0, callees: Vec::new() }
    }

    fn add(&mut self, mut calls: impl Iterator<Item = Function>) {
        self.samples += 1;
        let Some(callee) = calls.next() else { return };
        let place = self.callees.binary_search_by(|other| other.function.path.cmp(&callee.path));
        let place = place.unwrap_or_else(|place| {
            self.callees.insert(place, Self::leaf(callee));
            place
        });
        self.callees[place].add(calls);
    }
}

/// What is worth showing of each stack.
///
/// The host reads only the top of a very deep recursion. Such a stack gets the foot of a whole one
/// that leads to the same function, if there is one.
fn readable(stacks: Vec<Vec<Function>>) -> Vec<Vec<Function>> {
    let is_whole =
        |calls: &Vec<Function>| calls.iter().any(|call| call.path.ends_with("::thread_start"));
    let (whole, cut): (Vec<_>, Vec<_>) = stacks.into_iter().partition(is_whole);
    let whole: Vec<_> = whole.iter().filter_map(|calls| worth_showing(calls)).collect();
    let mend = |top: Vec<Function>| {
        let foot = whole.iter().find_map(|calls| {
            let first = top.first()?;
            Some(&calls[..calls.iter().position(|call| call.path == first.path)?])
        });
        [foot.unwrap_or_default(), &top].concat()
    };
    let mended: Vec<_> = cut.iter().filter_map(|calls| worth_showing(calls)).map(mend).collect();
    [whole, mended].concat()
}

/// What the user would call the stack of `calls`, both from the outermost on. `None` if the host
/// was at its own work.
///
/// An iterator chain is a dozen calls deep. So of a library's calls only the one that the user
/// wrote is kept, and those at the top that the compiler did not inline.
fn worth_showing(calls: &[Function]) -> Option<Vec<Function>> {
    let is_users = |call: &Function| call.origin == Origin::User;
    let ours = calls.iter().rposition(|call| matches!(call.origin, Origin::Host | Origin::Macros));
    let calls = match ours {
        Some(at) if calls[at].origin == Origin::Host && !calls[at..].iter().any(is_users) => {
            return None;
        }
        Some(at) => &calls[at + 1..],
        None => calls,
    };
    // A thread that the solver started comes to the user's code by way of a library.
    let calls = &calls[calls.iter().position(is_users).unwrap_or(0)..];
    let top = calls.iter().rposition(is_users).unwrap_or(0);

    let mut shown: Vec<Function> = Vec::new();
    for (at, call) in calls.iter().enumerate() {
        // Recursion folds into its first call, or each depth would get a sliver of its own.
        if let Some(first) = shown.iter().position(|earlier| earlier.path == call.path)
            && (is_users(call) || first + 1 == shown.len())
        {
            shown.truncate(first + 1);
        } else if call.origin == Origin::Allocator {
            shown.push(Function::allocator());
            break;
        } else if is_users(call)
            || shown.last().is_none_or(is_users)
            || (at > top && !call.is_inlined)
        {
            shown.push(call.clone());
        }
    }
    Some(shown)
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOST: &str =
        "std::Thread::thread_start sleigh_generated_host_runtime::measure::stacks::record";
    const MACROS: &str = "mine::day1::day1_part1::RunnerStruct::bench";

    /// A `+` marks a function that was inlined.
    fn calls(stack: &str) -> Vec<Function> {
        let call = |name: &str| {
            Function::new(name.trim_start_matches('+'), name.starts_with('+'), &["mine".into()])
        };
        stack.split(' ').map(call).collect()
    }

    fn labels(calls: Vec<Function>) -> String {
        Vec::from_iter(calls.into_iter().map(|call| call.label)).join(" ")
    }

    fn shown(stack: &str) -> Option<String> {
        worth_showing(&calls(stack)).map(labels)
    }

    #[test]
    fn a_stack_that_was_cut_short_stands_on_a_whole_one() {
        let whole = format!("{HOST} {MACROS} mine::part1 mine::walk");
        let stacks = readable(["mine::walk mine::score", &whole, "mine::lone"].map(calls).into());
        let stacks: Vec<_> = stacks.into_iter().map(labels).collect();
        assert_eq!(stacks, ["part1 walk", "part1 walk score", "lone"]);
    }

    #[test]
    fn the_host_and_the_macros_are_left_out() {
        assert_eq!(shown(&format!("{HOST} {MACROS} +mine::day1::part1")).unwrap(), "day1::part1");
        assert_eq!(shown(&format!("{HOST} std::time::Instant::now")), None);
        let thread = "std::thread::start rayon::join +mine::a::{{closure}}";
        assert_eq!(shown(thread).unwrap(), "a (closure)");
    }

    #[test]
    fn a_library_shows_where_the_user_entered_it() {
        let stack = "mine::a +core::Iterator::sum core::Iterator::fold +mine::b +alloc::Vec::push \
                     +alloc::RawVec::needs alloc::RawVec::grow +alloc::alloc::realloc \
                     sleigh_generated_host_runtime::measure::heap::counted";
        let expected = "a Iterator::sum b Vec::push RawVec::grow (allocator)";
        assert_eq!(shown(&format!("{HOST} {MACROS} {stack}")).unwrap(), expected);
    }

    #[test]
    fn recursion_is_folded() {
        let level = "mine::walk +core::Iterator::any +mine::walk::{{closure}}";
        let stack = format!("{MACROS} mine::part1 {level} {level} mine::walk mine::score");
        assert_eq!(shown(&stack).unwrap(), "part1 walk score");
    }
}
