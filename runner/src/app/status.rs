//! What is known of each day.
