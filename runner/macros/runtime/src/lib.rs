//! What the code from Sleigh's Advent of Code macros needs at run time.
//!
//! This crate stands in for `aoc-runner`, and a project depends on it under that name:
//!
//! ```toml
//! [dependencies]
//! aoc-runner = { package = "aoc-sleigh-runtime", path = "sleigh-macros/runtime" }
//! aoc-runner-derive = { package = "aoc-sleigh-macros", path = "sleigh-macros/derive" }
//! ```
//!
//! A solver needs nothing from here. [`ArcStr`] and [`Runner`] are for code that calls solvers
//! through the `Factory` that `aoc_lib!` defines, as a benchmark of your own might.

#![forbid(unsafe_code)]
// `do_not_recommend` is known from Rust 1.85.
#![allow(unknown_or_malformed_diagnostic_attributes)]

mod argument;
mod factory;
mod failure;
mod os;
mod outcome;
mod pairing;
mod parameter;
mod plain;
mod prepared;
mod program;
mod registry;
mod text;
mod variant;

pub use factory::Runner;
pub use text::ArcStr;

/// Returns its argument.
#[inline]
pub fn identity<T>(value: T) -> T {
    value
}

/// What Sleigh runs solvers through.
#[doc(hidden)]
pub mod __host {
    pub use crate::prepared::Prepared;
    pub use crate::registry::{Library, Solver};
}

/// What the macros' expansions call.
///
/// A macro sees only tokens, so each choice that depends on a type is left to method resolution.
/// The expansion calls a method on a marker that carries the type. If the marker has no such
/// method for that type, it derefs to the next marker, which holds a more general case. A trait of
/// the user's would come before the next marker, so each such method's name starts with `__aoc`.
#[doc(hidden)]
pub mod __private {
    pub use crate::factory::{runner, traits, Boxed, OneSolverForEachPartOrGiveItAName};
    pub use crate::failure::failed;
    pub use crate::outcome::{answer, answers, fit, wrapped, Anything, Made, Named};
    pub use crate::pairing::Raw;
    pub use crate::parameter::parameter;
    pub use crate::prepared::{takes, Prepare, Ready};
    pub use crate::program::main;
    pub use crate::registry::{enter, Library, Solver};
    pub use crate::text::{ArcStr, FromText};
    pub use crate::variant::{position, route, Place};
    pub use std::any::TypeId;
    pub use std::clone::Clone;
    pub use std::option::Option::{self, None, Some};
    pub use std::primitive::{char, u8};
    pub use std::result::Result::{Err, Ok};
    pub use std::{column, file, line, option_env};

    pub mod plain {
        pub use crate::plain::*;
    }

    /// The cases that apply where no inherent item does.
    pub mod fallbacks {
        pub use crate::argument::Argument as _;
        pub use crate::variant::Unplaced as _;
    }
}
