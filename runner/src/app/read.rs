//! Brings a puzzle's text up to date.
