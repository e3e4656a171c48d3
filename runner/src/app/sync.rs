//! Fetches what is missing of a year.
