//! Carries out the policy on narrow and full builds for one command.

use super::cargo::Toolchain;
use super::cargo::diagnostics::BuildError;
use super::event::{Event, OnEvent};
use super::narrow::policy::{self, Demand, Full, Narrow, Step};
use super::narrow::{
    Analysis, Doubt, Focus, Selection, analyse, is_beyond_doubt, is_spurious_warning,
};
use super::recipe::{Host, Recipe};
use super::request::{Subject, UserCrate};
use crate::failure::{Failure, Result, join};
use crate::os::files;
use crate::puzzle::{Day, Year};
use crate::source::Outline;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

type Built = Result<Host, Box<BuildError>>;

/// Up to this many days, the first build is the full one, as it costs little more and serves them all.
const FEW_DAYS: usize = 4;

/// What earlier builds showed. It steers which build is tried, never whether one is fresh.
#[derive(Default, Serialize, Deserialize)]
struct Memory {
    has_tried_full: bool,
    /// The sources' digest while the full build is likely to be fresh.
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

/// One command's builds, among which the full one is made at most once.
pub struct Attempt<'a> {
    user: &'a Arc<UserCrate>,
    outline: &'a Outline,
    toolchain: Toolchain,
    on_event: OnEvent<'a>,
    memory: Memory,
    analysis: Option<Analysis>,
    full: Option<Built>,
}

impl<'a> Attempt<'a> {
    pub fn make<T>(
        user: &'a Arc<UserCrate>,
        outline: &'a Outline,
        toolchain: Toolchain,
        on_event: OnEvent<'a>,
        decide: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let path = user.folders.home.join(format!("memory-{}.json", user.key()));
        let memory = files::recall(&path).unwrap_or_default();
        let mut attempt =
            Self { user, outline, toolchain, on_event, memory, analysis: None, full: None };
        let result = decide(&mut attempt);
        let saved = user.folders.on_disk(files::remember(&path, &attempt.memory));
        result.and_then(|value| saved.map(|()| value))
    }

    /// A host with every solver of `wanted`, or of the last day.
    pub fn day(&mut self, wanted: Option<Day>) -> Result<Host> {
        // The last day that the source shows may prove to be behind a false `cfg`.
        let days = wanted.map_or_else(|| self.outline.days(), |day| [day].into());
        for day in days.into_iter().rev() {
            let host = self.follow_policy(day, wanted.is_none())?;
            if self.full_state() == Full::Built {
                return Ok(host);
            }
            match host.days().last() {
                _ if wanted.is_some() && host.days().contains(&day) => return Ok(host),
                Some(&last) if last == day => return Ok(host),
                Some(&last) if last > day => break,
                _ => {}
            }
        }
        self.full().clone().map_err(|error| error.failure)
    }

    /// If the crate does not build, the days that build alone still get a host.
    pub fn all_days(&mut self) -> Result<Hosts> {
        let serve = |host: &Host, day| (day, Ok(host.clone()));
        let trouble = match self.full() {
            Ok(host) => {
                let by_day = host.days().into_iter().map(|day| serve(host, day)).collect();
                let warnings = host.warnings.clone();
                return Ok(Hosts { year: host.year, warnings, by_day, trouble: None });
            }
            Err(error) if error.errors.is_empty() => return Err(error.failure.clone()),
            Err(error) => error.failure.clone(),
        };
        let spelled_out = self.outline.days();
        let mut by_day = BTreeMap::new();
        for &day in &spelled_out {
            match self.follow_policy(day, false) {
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

    /// The whole crate, or with `day` at least that day of it, whether or not it has solvers.
    pub fn any(&mut self, day: Option<Day>) -> Result<Host> {
        match day {
            Some(day) => self.follow_policy(day, false),
            None => self.compile(None).map_err(|error| error.failure),
        }
    }

    fn compile(&self, selection: Option<&Selection>) -> Built {
        let recipe = Recipe::new(self.user.clone(), self.toolchain, self.outline, selection);
        let is_true = |warning: &_| !selection.is_some_and(|own| is_spurious_warning(warning, own));
        recipe.build(&is_true, self.on_event).map_err(|mut error| {
            error.failure.hint.extend(self.why_another_day_blocks(&error));
            error
        })
    }

    /// Says why another day's error blocks plain functions or tests.
    fn why_another_day_blocks(&self, error: &BuildError) -> Option<String> {
        (!matches!(self.user.subject, Subject::Macros { .. } | Subject::Program { .. }))
            .then_some(())?;
        let broken = error.files().filter_map(|file| self.outline.module_of(file));
        let mut days = broken.filter(|day| day.facts.days.is_empty() && day.named_day().is_some());
        days.find_map(|day| {
            let name = &day.declared.as_ref()?.1.name;
            let user = self.outline.modules.iter().find(|user| user.facts.words.contains(name))?;
            let file = user.path.file_name()?.to_string_lossy();
            Some(format!("; {file} uses `{name}`, so that day is compiled with this one"))
        })
    }

    fn follow_policy(&mut self, day: Day, keeps_later_days: bool) -> Result<Host> {
        let mut focus = Focus { day, keeps_later_days, excused: BTreeSet::new() };
        let layout = self.layout();
        let failed_before = self.memory.narrow_fails_for.get(&day.number()) == Some(&layout);
        let mut state = if failed_before { Narrow::FailedBefore } else { Narrow::Untried };
        let mut narrow: Option<Built> = None;
        loop {
            match (policy::next(self.demand(), self.full_state(), state), &narrow) {
                (Step::BuildFull, _) => drop(self.full()),
                (Step::BuildNarrow, _) => (state, narrow) = self.narrow(&mut focus)?,
                (Step::UseNarrow, Some(built)) => {
                    if let (Err(narrow), Some(Err(full))) = (built, &self.full) {
                        self.memory.confirmed_errors = &full.signature() & &narrow.signature();
                    }
                    return built.clone().map_err(|error| error.failure);
                }
                (Step::UseFull | Step::UseNarrow, _) => {
                    if narrow.is_some() && self.full_state() == Full::Built && self.is_at_rest() {
                        self.memory.narrow_fails_for.insert(day.number(), layout);
                    }
                    return self.full().clone().map_err(|error| error.failure);
                }
            }
        }
    }

    fn demand(&self) -> Demand {
        match &self.user.options {
            options if options.full_build => Demand::Whole,
            options if options.is_final => Demand::Certainty,
            options if options.for_benchmark => Demand::Isolation,
            options if options.for_tests => Demand::Isolation,
            // Its full build has the calls of no other day.
            _ if matches!(self.user.subject, Subject::Functions { is_one_day: true, .. }) => {
                Demand::Isolation
            }
            _ => Demand::Speed,
        }
    }

    fn full_state(&self) -> Full {
        let Memory { has_tried_full, full_is_fresh_for, .. } = &self.memory;
        match &self.full {
            Some(Ok(_)) => Full::Built,
            Some(Err(_)) => Full::Failed,
            None if !has_tried_full && self.outline.days().len() <= FEW_DAYS => Full::Ready,
            None if *full_is_fresh_for == Some(self.outline.digest()) => Full::Ready,
            None => Full::Untried,
        }
    }

    /// Changes with the files that are no day, or the number of files, and not as a day is edited.
    fn layout(&self) -> String {
        let modules = self.outline.modules.iter();
        let parts = modules
            .map(|module| if module.days().is_empty() { module.digest.as_str() } else { "day" });
        crate::digest::of(join(parts, " "))
    }

    /// A save between two builds would explain a difference between them too.
    fn is_at_rest(&self) -> bool {
        let mut modules = self.outline.modules.iter();
        modules.all(|module| {
            std::fs::read_to_string(&module.path).unwrap_or_default() == module.own_text()
        })
    }

    fn full(&mut self) -> &Built {
        let built = self.full.take().unwrap_or_else(|| {
            let digest = Some(self.outline.digest());
            let built = self.compile(None);
            // If it compiled with the same digest, the edits are in files that the outline misses.
            let was_stale =
                |host: &Host| host.warnings.is_some() && self.memory.full_is_fresh_for == digest;
            let is_fresh = built.as_ref().is_ok_and(|host| !was_stale(host));
            self.memory.full_is_fresh_for = digest.filter(|_| is_fresh);
            self.memory.has_tried_full = true;
            built
        });
        self.full.insert(built)
    }

    fn narrow(&mut self, focus: &mut Focus) -> Result<(Narrow, Option<Built>)> {
        if self.outline.modules.len() == 1 {
            return Ok((Narrow::Impossible, None));
        }
        let Some(selection) = Selection::new(self.outline, self.analysis()?, focus) else {
            return Ok((Narrow::Impossible, None));
        };
        let built = match selection.is_whole() {
            true => self.full().clone(),
            false => self.compile(Some(&selection)),
        };
        let mut error = match built {
            Ok(_) if selection.is_whole() => return Ok((Narrow::Impossible, None)),
            Ok(host) => {
                self.mention_what_is_left_out(&selection, focus);
                return Ok((Narrow::Built, Some(Ok(host))));
            }
            Err(error) => error,
        };
        let doubts = error.files().filter_map(|file| selection.doubt_about(file));
        let doubts: BTreeMap<_, _> = doubts.collect();
        let unknown = doubts.iter().filter(|(_, doubt)| matches!(doubt, Doubt::Unknown(_)));
        let before = focus.excused.len();
        focus.excused.extend(unknown.map(|(&index, _)| index));
        if focus.excused.len() > before {
            return self.narrow(focus);
        }
        for reason in doubts.keys().filter_map(|&index| selection.explain(index)) {
            error.failure.hint += &format!("; {reason}, so it is not left out");
        }
        let errors = error.signature();
        let state = match errors.is_empty() {
            true => Narrow::Aborted,
            false if errors.is_subset(&self.memory.confirmed_errors) => Narrow::Failed,
            false if is_beyond_doubt(&error, &selection) => Narrow::Failed,
            false => Narrow::Suspect,
        };
        Ok((state, Some(Err(error))))
    }

    fn mention_what_is_left_out(&self, selection: &Selection, focus: &Focus) {
        let note = |text: String| (self.on_event)(Event::Note(&text));
        for reason in focus.excused.iter().filter_map(|&index| selection.explain(index)) {
            note(format!("{reason}; it was left out, as it does not compile"));
        }
        if self.demand() == Demand::Certainty {
            let days = selection.days_left_out().into_iter().map(|day| format!("day {day}"));
            let (day, days) = (selection.day, join(days, ", "));
            note(format!("the crate does not compile, so day {day} was built without {days}"));
        }
    }

    fn analysis(&mut self) -> Result<&Analysis> {
        let analysis = self.analysis.take().map_or_else(|| analyse(self.user, self.outline), Ok)?;
        Ok(self.analysis.insert(analysis))
    }
}
