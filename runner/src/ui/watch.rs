//! What the watch shows, and its keys.
