//! `cargo aoc macros`
