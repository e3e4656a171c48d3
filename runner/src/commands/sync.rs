//! `cargo aoc sync`
