//! Runs the real binary on throwaway projects, against a mock of the site on loopback.

mod support;

mod bench;
mod build_settings;
mod check;
mod compile_errors;
mod credentials;
mod download;
mod inputs;
mod interface;
mod layers;
mod narrow;
mod projects;
mod puzzle;
mod resilience;
mod scaffold;
mod solvers;
mod standings;
mod story;
mod submit;
mod watch;
