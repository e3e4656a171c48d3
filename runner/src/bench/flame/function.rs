//! What a function's demangled name says: whose it is, and what to call it in little room.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    User,
    /// The standard library, or a dependency.
    Library,
    Allocator,
    /// What the macros wrap around a generator or a solver.
    Macros,
    Host,
    /// No function, but the name of a stage.
    Heading,
}

#[derive(Clone, Debug)]
pub struct Function {
    /// Without generic arguments, such as `<aoc::grid::Grid as core::ops::Index>::index`.
    pub path: String,
    /// Such as `Grid::index`.
    pub label: String,
    pub origin: Origin,
    pub is_inlined: bool,
}

/// Parts of the names that the published macros generate, then ours, then of the callers of plain
/// functions.
const GENERATED: [&str; 4] = ["::RunnerStruct", "::aoc_factory::", "__aoc", "::__sleigh_"];

/// The crates that their code calls.
const RUNTIMES: [&str; 2] = ["aoc_runner", "aoc_sleigh_runtime"];

const HOST: &str = "sleigh_generated_host_runtime";

/// The compiler's own module also holds the entry points of a panic.
const ALLOCATING: [&str; 6] = [
    "alloc::alloc::",
    "__rustc::__rdl_",
    "__rustc::__rust_alloc",
    "__rustc::__rust_dealloc",
    "__rustc::__rust_no_alloc",
    "__rustc::__rust_realloc",
];

impl Function {
    pub fn new(name: &str, is_inlined: bool, users_crates: &[String]) -> Self {
        let path = without_generics(name);
        let is_in = |wanted: &str| crates_in(&path).any(|name| name == wanted);
        let is_allocator =
            ALLOCATING.iter().any(|name| path.trim_start_matches('<').starts_with(name))
                || (is_in(HOST) && path.contains("::measure::heap::"));
        let origin = if is_allocator {
            Origin::Allocator
        } else if GENERATED.iter().any(|part| name.contains(part))
            || RUNTIMES.into_iter().any(is_in)
        {
            Origin::Macros
        } else if is_in(HOST) {
            Origin::Host
        } else if users_crates.iter().any(|name| is_in(name)) {
            Origin::User
        } else {
            Origin::Library
        };
        Self { label: label(&path, origin), path, origin, is_inlined }
    }

    pub fn heading(name: &str) -> Self {
        Self { path: name.into(), label: name.into(), origin: Origin::Heading, is_inlined: false }
    }

    pub fn allocator() -> Self {
        Self { origin: Origin::Allocator, ..Self::heading("(allocator)") }
    }
}

/// Keeps the brackets of `<Type as Trait>` and `<impl Type>`.
fn without_generics(name: &str) -> String {
    let (mut kept, mut depth) = (String::new(), 0);
    let name = name.replace("->", "→");
    for (at, letter) in name.char_indices() {
        match letter {
            '<' if depth > 0 => depth += 1,
            '<' if !kept.trim_start_matches('<').is_empty()
                && !name[at..].starts_with("<impl ") =>
            {
                kept.truncate(kept.trim_end_matches("::").len());
                depth = 1;
            }
            '>' if depth > 0 => depth -= 1,
            _ if depth == 0 => kept.push(letter),
            _ => {}
        }
    }
    kept
}

/// The first word of each path in `text`.
fn crates_in(text: &str) -> impl Iterator<Item = &str> {
    let paths = text.split(|c: char| !(c.is_alphanumeric() || "_:".contains(c)));
    paths.filter_map(|path| Some(path.split_once("::")?.0))
}

fn label(path: &str, origin: Origin) -> String {
    // The two kinds of mangling write `f::{{closure}}` and `f::{closure#0}`.
    if let Some((owner, _)) = path.split_once("::{").filter(|(_, rest)| rest.contains("closure")) {
        return format!("{} (closure)", label(owner, origin));
    }
    // In `<Type as Trait>::f` and `module::<impl Trait for Type>::f`, the type says the most.
    if let Some((before, function)) = path.rsplit_once(">::") {
        let inside = before.rsplit('<').next().unwrap_or(before);
        let inside = inside.rsplit(" for ").next().unwrap_or(inside).trim_start_matches("impl ");
        let own_type = inside.split(" as ").next().unwrap_or(inside);
        let name = own_type.rsplit("::").next().unwrap_or(own_type);
        let name = if own_type.contains("::") { name.trim_end_matches([']', ')']) } else { name };
        return format!("{name}::{function}");
    }
    let words: Vec<_> = path.split("::").collect();
    let skipped = if origin == Origin::User { 1 } else { words.len().saturating_sub(2) };
    words[skipped..].join("::")
}

#[cfg(test)]
mod tests {
    use super::Origin::*;
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn both_kinds_of_mangled_name_are_understood() {
        for (name, label, origin) in [
            ("mine::day7::parse::{{closure}}", "day7::parse (closure)", User),
            ("mine::parse::{closure#0}::{closure#1}", "parse (closure)", User),
            ("mine::day19::Factory::build", "day19::Factory::build", User),
            ("<mine::Grid<T> as core::ops::Index<usize>>::index", "Grid::index", User),
            ("<alloc::vec::Vec<u8> as mine::Bits>::count", "Vec::count", User),
            ("<mine::grid::Grid<u8>>::get", "Grid::get", User),
            ("core::ptr::drop_in_place<mine::Tree>", "ptr::drop_in_place", Library),
            ("core::iter::Iterator::map::<fn(u8) -> u8, mine::f>", "Iterator::map", Library),
            ("core::slice::<impl [T]>::sort", "[T]::sort", Library),
            ("core::cmp::impls::<impl core::cmp::Ord for u8>::cmp", "u8::cmp", Library),
            ("__rustc::__rust_alloc_zeroed", "__rustc::__rust_alloc_zeroed", Allocator),
            ("__rustc::rust_panic", "__rustc::rust_panic", Library),
            ("miner::dig", "miner::dig", Library),
            ("mine::d::<impl mine::D for mine::aoc_factory::Factory>::d", "Factory::d", Macros),
            ("<F as sleigh_generated_host_runtime::solver::Solver>::generate", "F::generate", Host),
        ] {
            let function = Function::new(name, false, &["mine".into()]);
            assert_eq!((function.label.as_str(), function.origin), (label, origin), "{name}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_label_is_never_longer_than_the_name(name in "(<|>|::|impl | as |mine|é|->){0,12}") {
            let function = Function::new(&name, false, &["mine".into()]);
            prop_assert!(function.label.chars().count() <= name.chars().count());
        }
    }
}
