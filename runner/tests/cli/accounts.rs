//! A verdict belongs to an input, and an input to an account.
