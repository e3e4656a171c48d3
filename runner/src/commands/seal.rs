//! `cargo aoc seal` and `cargo aoc unseal`
