//! The token, masked.
