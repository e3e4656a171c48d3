//! Runs the real binary on throwaway projects, against a mock of the site on loopback.

mod support;

mod accounts;
mod bench;
mod builds;
mod check;
mod compile_errors;
mod credentials;
mod download;
mod examples;
mod frames;
mod hunt;
mod inputs;
mod interface;
mod layers;
mod layouts;
mod machines;
mod macros;
mod platform;
mod private;
mod projects;
mod puzzle;
mod resilience;
mod scaffold;
mod shape;
mod solvers;
mod standings;
mod story;
mod submit;
mod watch;
