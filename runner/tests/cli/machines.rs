//! A second machine, and CI.
