//! Sleigh's own macros.
