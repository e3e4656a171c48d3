//! Keeps an encrypted copy of the inputs.
