//! The days' tests: one binary, with a module for each day.

mod support;

mod day1;
