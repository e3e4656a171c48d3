//! The calls that a host has for one solver of a player's plain functions.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// One way to call the functions.
#[derive(Clone)]
pub struct Reading {
    /// The host's name for it.
    pub symbol: String,
    /// As an entry of `parts`.
    pub shown: String,
    /// Its answer to each question that the source leaves open.
    pub aspects: BTreeMap<String, String>,
}

/// Empty for a solver on the macros, and for a program.
#[derive(Clone, Default)]
pub struct Readings {
    pub all: Vec<Reading>,
    /// Clones share it, so that a benchmark measures the reading that the run settled on.
    chosen: Arc<AtomicUsize>,
}

impl Readings {
    pub fn new(all: Vec<Reading>, chosen: usize) -> Self {
        Self { all, chosen: Arc::new(chosen.into()) }
    }

    pub fn chosen(&self) -> usize {
        self.chosen.load(Ordering::Relaxed)
    }

    pub fn choose(&self, index: usize) {
        self.chosen.store(index, Ordering::Relaxed);
    }

    pub fn symbol(&self) -> Option<&str> {
        Some(&self.all.get(self.chosen())?.symbol)
    }
}
