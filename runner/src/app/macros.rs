//! Switches a project between the two kinds of macros.
