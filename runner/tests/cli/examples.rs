//! Examples, guessed and picked.
