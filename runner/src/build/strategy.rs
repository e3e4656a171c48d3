//! Whether to build the whole crate or only what one day needs.
//!
//! A narrow build is only ever an optimisation: in any doubt, the full build has the last word.

use super::diagnostics::BuildError;
use super::{Builder, Host, OnStatus};
use crate::os::files;
use crate::puzzle::failure::{Failure, Result};
use crate::puzzle::{Day, Year};
use crate::source::Narrowing;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// What earlier builds showed. It only saves time: cargo still decides what is fresh.
#[derive(Default, Serialize, Deserialize)]
struct Memory {
    has_tried_full: bool,
    /// The sources' stamp while the full build is likely to be fresh.
    full_is_fresh_for: Option<String>,
    /// For each day, the layout in which its narrow build failed where the full one did not.
    narrow_fails_for: BTreeMap<u8, String>,
    /// The errors of the last narrow build that the full build gave too.
    confirmed_errors: BTreeSet<String>,
}

/// The hosts for a whole year.
pub struct Hosts {
    pub year: Year,
    /// As for one [`Host`].
    pub warnings: Option<String>,
    /// Each day's host, or why it has none.
    pub by_day: BTreeMap<Day, Result<Host>>,
    /// Why the crate as a whole does not build.
    pub trouble: Option<Failure>,
}

/// One decision, in which the full build is tried at most once.
struct Attempt<'a> {
    builder: &'a Builder<'a>,
    on_status: OnStatus<'a>,
    memory: Memory,
    /// Of the sources, before any build.
    stamp: String,
    full: Option<Result<Host, Box<BuildError>>>,
}

impl Builder<'_> {
    /// A host that has every solver of `day`, or of the last day.
    pub fn for_day(&self, day: Option<Day>, on_status: OnStatus) -> Result<Host> {
        self.attempt(on_status, |attempt| attempt.day(day))
    }

    /// Hosts for all days. If the crate does not build, the days that build alone still get one.
    pub fn for_all_days(&self, on_status: OnStatus) -> Result<Hosts> {
        self.attempt(on_status, |attempt| attempt.all_days())
    }

    fn attempt<T>(
        &self,
        on_status: OnStatus,
        decide: impl FnOnce(&mut Attempt) -> Result<T>,
    ) -> Result<T> {
        let _lock = self.on_disk(files::lock(&self.home.join("lock")))?;
        self.on_disk(self.workshop.follow_user())?;
        let path = self.home.join(format!("memory-{}.json", self.key()));
        let memory = files::recall(&path).unwrap_or_default();
        let mut attempt =
            Attempt { builder: self, on_status, memory, stamp: self.outline.stamp(), full: None };
        let result = decide(&mut attempt);
        let saved = self.on_disk(files::remember(&path, &attempt.memory));
        result.and_then(|value| saved.map(|()| value))
    }
}

impl Attempt<'_> {
    fn day(&mut self, wanted: Option<Day>) -> Result<Host> {
        let Builder { options, outline, .. } = self.builder;
        // Until something is edited, one full build serves every day. A benchmark is always narrow,
        // so that its binary stays the same while other days change.
        let full_serves_best = options.is_final
            || (!options.for_benchmark
                && (!self.memory.has_tried_full
                    || self.memory.full_is_fresh_for.as_ref() == Some(&self.stamp)));
        if options.full_build || (full_serves_best && self.full().is_ok()) {
            return self.full_host();
        }
        // Without a day, the last one that the source shows may prove to be behind a false `cfg`.
        let candidates = wanted.map_or_else(|| outline.days(), |day| BTreeSet::from([day]));
        for day in candidates.into_iter().rev() {
            let Some(host) = self.narrow(day)? else { break };
            match host.days().last() {
                _ if wanted.is_some() && host.days().contains(&day) => return Ok(host),
                Some(&last) if last == day => return Ok(host),
                Some(&last) if last > day => break,
                _ => {}
            }
        }
        self.full_host()
    }

    fn all_days(&mut self) -> Result<Hosts> {
        let serve = |host: &Host, day| (day, Ok(host.clone()));
        let trouble = match self.full() {
            Ok(host) => {
                let by_day = host.days().into_iter().map(|day| serve(host, day)).collect();
                return Ok(Hosts {
                    year: host.year,
                    warnings: host.warnings.clone(),
                    by_day,
                    trouble: None,
                });
            }
            Err(broken) if broken.errors.is_empty() => return Err(broken.failure.clone()),
            Err(broken) => broken.failure.clone(),
        };
        if self.builder.options.full_build {
            return Err(trouble);
        }
        let spelled_out = self.builder.outline.days();
        let mut by_day = BTreeMap::new();
        for &day in &spelled_out {
            match self.narrow(day).and_then(|host| host.ok_or_else(|| trouble.clone())) {
                // Days that only macros define are in every narrow build.
                Ok(host) => by_day.extend(
                    (host.days().into_iter())
                        .filter(|other| *other == day || !spelled_out.contains(other))
                        .map(|day| serve(&host, day)),
                ),
                Err(failure) => drop(by_day.insert(day, Err(failure))),
            }
        }
        match by_day.values().flatten().next().map(|host| host.year) {
            Some(year) => Ok(Hosts { year, warnings: None, by_day, trouble: Some(trouble) }),
            None => Err(trouble),
        }
    }

    /// `None` if the full build must be used.
    fn narrow(&mut self, day: Day) -> Result<Option<Host>> {
        let Some(narrowing) = self.builder.outline.narrow_to(day) else { return Ok(None) };
        let failed_in = self.memory.narrow_fails_for.get(&day.number());
        if failed_in.is_some_and(|layout| *layout == narrowing.fingerprint()) {
            return Ok(None);
        }
        match self.builder.compile(Some(&narrowing), self.on_status) {
            Ok(host) => Ok(Some(host)),
            Err(broken) if self.full_would_agree(&broken, &narrowing) => Err(broken.failure),
            Err(_) => Ok(None),
        }
    }

    /// Asks the full build only in doubt, and remembers, so that no save pays for both again.
    fn full_would_agree(&mut self, narrow: &BuildError, narrowing: &Narrowing) -> bool {
        let errors = narrow.signature();
        let is_confirmed = !errors.is_empty() && errors.is_subset(&self.memory.confirmed_errors);
        if is_confirmed || narrow.is_beyond_doubt(narrowing) {
            return true;
        }
        match self.full() {
            Err(full) if !full.signature().is_disjoint(&errors) => {
                self.memory.confirmed_errors = &full.signature() & &errors;
                return true;
            }
            // Another day's error may have stopped the compiler before it came to these.
            Err(_) => return !errors.is_empty(),
            Ok(_) => {}
        }
        // A save between the two builds would explain it too.
        if self.builder.outline.stamp() == self.stamp {
            self.memory.narrow_fails_for.insert(narrowing.day.number(), narrowing.fingerprint());
        }
        false
    }

    fn full(&mut self) -> &Result<Host, Box<BuildError>> {
        self.full.get_or_insert_with(|| {
            let stamp = Some(self.stamp.clone());
            let result = self.builder.compile(None, self.on_status);
            // If it compiled with the same stamp, the edits are in files that the outline misses.
            let was_stale =
                |host: &Host| host.was_compiled() && self.memory.full_is_fresh_for == stamp;
            let is_fresh = result.as_ref().is_ok_and(|host| !was_stale(host));
            self.memory.full_is_fresh_for = stamp.filter(|_| is_fresh);
            self.memory.has_tried_full = true;
            result
        })
    }

    fn full_host(&mut self) -> Result<Host> {
        self.full().clone().map_err(|broken| broken.failure)
    }
}
