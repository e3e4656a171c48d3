//! What a benchmark measures.
