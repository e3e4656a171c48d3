//! Holds solvers to the known answers.
