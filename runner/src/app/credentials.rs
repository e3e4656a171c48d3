//! Stores and verifies the token.
