//! A project's own copy of Sleigh's macros.
