//! `cargo aoc`: runs, benchmarks and submits the solvers of any aoc-runner project.

mod bench;
mod build;
mod calendar;
mod cli;
mod digest;
mod document;
mod exec;
mod failure;
mod fs;
mod impostor;
mod letters;
mod outcome;
mod process;
mod project;
mod puzzle;
mod scratch;
mod site;
mod source;
mod store;
#[cfg(test)]
mod testing;
mod text;
mod ui;

fn main() {}
