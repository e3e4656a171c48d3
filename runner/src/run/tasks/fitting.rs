//! Has the compiler pick among the proposed calls of a day's functions.
//!
//! A build gets the likeliest calls. If it rejects one, the next build also gets a batch of the
//! others, only to check them. What was rejected is remembered, so that an edit compiles once.

use crate::digest;
use crate::failure::{Failure, Kind, Result};
use crate::os::files;
use crate::project::plain::{Call, Functions, Line, Rejections};
use crate::puzzle::Part;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// How many proposals one build checks for each part.
const BATCH: usize = 40;

/// The search for the calls in one of a day's files.
pub struct Fitting<'a> {
    functions: &'a Functions,
    memory: PathBuf,
    rejections: Rejections,
    /// The rejections are from this command, and not from the memory.
    has_searched: bool,
    /// The proposals that the compiler has seen and not rejected.
    passed: BTreeSet<String>,
    lines: Vec<Line>,
}

impl<'a> Fitting<'a> {
    /// The memory for the functions of `source` is kept in `folder`.
    pub fn recall(functions: &'a Functions, source: &Path, folder: &Path) -> Self {
        let memory = folder.join(format!("{}.json", digest::of(format!("{source:?}"))));
        let known = files::recall::<(String, Rejections)>(&memory);
        let rejections = known.filter(|(signatures, _)| *signatures == functions.signatures());
        let rejections = rejections.map(|(_, rejections)| rejections).unwrap_or_default();
        Self {
            functions,
            memory,
            rejections,
            has_searched: false,
            passed: BTreeSet::new(),
            lines: Vec::new(),
        }
    }

    /// The likeliest call for each part, or why none is left.
    pub fn calls(&self) -> Vec<(Option<Part>, Result<Call>)> {
        self.functions.calls(&self.rejections)
    }

    /// What the next build gets. Nothing, if no call is left.
    pub fn next_lines(&mut self) -> &[Line] {
        let calls = self.calls().into_iter().filter_map(|(_, call)| call.ok());
        self.lines = calls.flat_map(|call| call.readings).map(|reading| reading.line).collect();
        if self.has_searched && self.lines.iter().any(|line| !self.passed.contains(&line.key)) {
            self.lines.extend(self.functions.probes(&self.rejections, BATCH));
        }
        &self.lines
    }

    /// Takes in a failed build, and says whether it rejected any of our lines.
    pub fn learn(&mut self, failure: &Failure) -> bool {
        let rows = failure.details.lines().rev().filter(|_| failure.kind == Kind::Misfit);
        let reasons: BTreeMap<_, _> = rows.filter_map(|row| row.rsplit_once('\t')).collect();
        let reason =
            |line: &Line| Some((line.key.clone(), reasons.get(line.text.as_str())?.to_string()));
        let rejected: Rejections = self.lines.iter().filter_map(reason).collect();
        if rejected.is_empty() {
            return false;
        }
        // An edit may have made a proposal fit that once did not.
        if !std::mem::replace(&mut self.has_searched, true) {
            self.rejections.clear();
        }
        // An error of an early stage hides those of later ones.
        if rejected.keys().any(|key| self.passed.contains(key)) {
            self.passed.clear();
        } else {
            self.passed.extend(self.lines.iter().map(|line| line.key.clone()));
        }
        self.rejections.extend(rejected);
        true
    }

    /// The calls of a build that has succeeded.
    pub fn conclude(&self) -> Result<Vec<(Option<Part>, Result<Call>)>> {
        let calls = self.calls();
        if calls.iter().any(|(_, call)| call.is_err()) {
            // Any edit may mend it, so the next build starts anew.
            let _ = std::fs::remove_file(&self.memory);
        } else if self.has_searched {
            // Without the file, the search is merely repeated.
            let _ = files::remember(&self.memory, &(self.functions.signatures(), &self.rejections));
        }
        self.functions.require_one_entry(&self.rejections).map(|()| calls)
    }
}
