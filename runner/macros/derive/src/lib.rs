//! Sleigh's macros for Advent of Code. They accept all that `aoc-runner-derive` 0.3 does, and also
//! the ordinary Rust that it rejects.
//!
//! A project depends on this crate as `aoc-runner-derive`, and on `aoc-sleigh-runtime` as
//! `aoc-runner`. The command `cargo aoc macros sleigh` sets that up.
//!
//! ```
//! # extern crate aoc_sleigh_macros as aoc_runner_derive;
//! use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
//!
//! #[aoc_generator(day1)]
//! fn parse(input: &str) -> Vec<&str> {
//!     input.lines().collect()
//! }
//!
//! #[aoc(day1, part1)]
//! fn longest<'a>(names: &[&'a str]) -> Option<&'a str> {
//!     names.iter().copied().max_by_key(|name| name.len())
//! }
//!
//! aoc_lib! { year = 2022 }
//! # fn main() {
//! #     let runner = Factory::day1_part1(aoc_runner::ArcStr::from("Vixen\nPrancer\n")).unwrap();
//! #     assert_eq!(runner.run().to_string(), "Prancer");
//! # }
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod argument;
mod expand;
mod function;
mod generics;
mod root;
mod spelling;
mod target;
mod tokens;

use proc_macro::TokenStream;
use tokens::Mistake;

/// Marks a solver.
///
/// | Attribute | The function answers |
/// |---|---|
/// | `#[aoc(day1, part1)]` | that part |
/// | `#[aoc(day1, part1, Fast)]` | that part, as a variant with a name |
/// | `#[aoc(day1)]`, `#[aoc(day1, Fast)]` | both parts, with a pair |
/// | `#[aoc(2023, day1, part1)]` | that part of 2023, whatever year `aoc_lib!` names |
///
/// An answer is any type with `Display`. The function may wrap it in a `Result` or an `Option`.
///
/// The function takes its [generator](macro@aoc_generator)'s output by `&`, by `&mut` or by value.
/// In the last two cases each call gets a fresh one. With no generator, or with `#[raw]` before the
/// argument, it takes the puzzle's text as `&str`, `&[u8]`, `String` or `&String`.
///
/// Each further argument is marked `#[param(VALUE)]`. It has that value, unless the example that
/// is running sets a parameter of its name.
///
/// ```
/// # extern crate aoc_sleigh_macros as aoc_runner_derive;
/// # use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
/// #[aoc_generator(day1)]
/// fn parse(input: &str) -> Result<Vec<u32>, std::num::ParseIntError> {
///     input.lines().map(str::parse).collect()
/// }
///
/// #[aoc(day1)]
/// fn both(weights: &mut [u32], #[param(2)] top: usize) -> (u32, u32) {
///     weights.sort_unstable_by(|a, b| b.cmp(a));
///     (weights[0], weights[..top].iter().sum())
/// }
///
/// #[aoc(day1, part1, Text)]
/// fn heaviest(#[raw] input: &str) -> Option<&str> {
///     input.lines().max_by_key(|line| (line.len(), *line))
/// }
/// # aoc_lib! { year = 2022 }
/// # fn main() {
/// #     let parts = [Factory::day1_part1, Factory::day1_part2, Factory::day1_part1_text];
/// #     let answers = parts.map(|part| part(aoc_runner::ArcStr::from("3\n10\n5")).unwrap().run());
/// #     assert_eq!(answers.map(|answer| answer.to_string()), ["10", "15", "10"]);
/// # }
/// ```
#[proc_macro_attribute]
pub fn aoc(arguments: TokenStream, item: TokenStream) -> TokenStream {
    function::beside(item, |function| Ok(expand::solver(&target::of_solver(arguments)?, function)))
}

/// Marks a function that parses the puzzle's text for solvers.
///
/// | Attribute | The generator serves |
/// |---|---|
/// | `#[aoc_generator(day1)]` | the day |
/// | `#[aoc_generator(day1, part2)]` | that part |
/// | `#[aoc_generator(day1, both, Fast)]` | the day's variants of that name |
/// | `#[aoc_generator(day1, part2, Fast)]` | that variant |
/// | `#[aoc_generator(2023, day1)]` | the day of that year |
///
/// A solver gets the narrowest one that serves it. The function takes the text, and any
/// `#[param]` arguments. Its output may borrow the text, and may be in a `Result` or an `Option`.
///
/// ```
/// # extern crate aoc_sleigh_macros as aoc_runner_derive;
/// # use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
/// #[aoc(day3, part1)]
/// fn towns(roads: &[(&str, &str)]) -> usize {
///     roads.len() + 1
/// }
///
/// #[aoc_generator(day3)]
/// fn parse(input: &str) -> Option<Vec<(&str, &str)>> {
///     input.lines().map(|line| line.split_once(" to ")).collect()
/// }
/// # aoc_lib! { year = 2022 }
/// # fn main() {
/// #     let runner = Factory::day3_part1(aoc_runner::ArcStr::from("a to b\nb to c")).unwrap();
/// #     assert_eq!(runner.run().to_string(), "3");
/// #     assert!(Factory::day3_part1(aoc_runner::ArcStr::from("a")).is_err());
/// # }
/// ```
#[proc_macro_attribute]
pub fn aoc_generator(arguments: TokenStream, item: TokenStream) -> TokenStream {
    function::beside(item, |function| {
        Ok(expand::generator(&target::of_generator(arguments)?, function))
    })
}

/// Names the year of the solvers that name none. It stands once, anywhere in `lib.rs`.
///
/// ```
/// # extern crate aoc_sleigh_macros as aoc_runner_derive;
/// aoc_runner_derive::aoc_lib! { year = 2022 }
/// # fn main() { assert_eq!(YEAR, 2022); }
/// ```
#[proc_macro]
pub fn aoc_lib(arguments: TokenStream) -> TokenStream {
    root::library(arguments).unwrap_or_else(Mistake::into_tokens)
}

/// Defines a `main` that runs every solver on `input/YEAR/dayN.txt`.
///
/// Write `aoc_main! { lib = my_library }` in the `main.rs` beside a library, or give the year in a
/// program that holds its solvers itself:
///
/// ```
/// # extern crate aoc_sleigh_macros as aoc_runner_derive;
/// aoc_runner_derive::aoc_main! { year = 2022 }
/// # #[cfg(any())] fn main() {}
/// ```
#[proc_macro]
pub fn aoc_main(arguments: TokenStream) -> TokenStream {
    root::program(arguments).unwrap_or_else(|mistake| {
        tokens::fill("$error fn main() {}", &[("error", &mistake.into_tokens())])
    })
}
