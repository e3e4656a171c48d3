//! Examples, and the blocks of a page to pick them from.
