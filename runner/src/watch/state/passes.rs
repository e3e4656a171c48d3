//! The latest pass, and the earlier ones that the player has kept going.

use super::effects::{Effects, Notice, PassControl};
use crate::pass::Visibility;
use crate::pass::screen::Screen;
use crate::puzzle::outcome::Run;
use crate::puzzle::{Part, Puzzle};
use std::collections::BTreeMap;

struct Started {
    number: u64,
    control: Box<dyn PassControl>,
    is_running: bool,
}

struct Kept {
    pass: Started,
    /// How many of its runs on the real input the player has seen.
    seen: usize,
    /// The parts that it has answered since it was set aside. Each has the number of the pass whose
    /// own answer was on the screen by then, if there was one.
    answers: BTreeMap<Part, Option<u64>>,
}

#[derive(Default)]
pub struct Passes {
    latest: Option<Started>,
    /// The latest is to go on when the next one starts.
    keeps_latest: bool,
    kept: Vec<Kept>,
}

impl Passes {
    /// What the latest pass has shown so far.
    pub fn screen(&self) -> Screen {
        self.latest.as_ref().map(|pass| pass.control.screen()).unwrap_or_default()
    }

    /// The latest pass's number, if it is running.
    pub fn running(&self) -> Option<u64> {
        self.latest.as_ref().filter(|pass| pass.is_running).map(|pass| pass.number)
    }

    pub fn has_running_kept(&self) -> bool {
        self.kept.iter().any(|kept| kept.pass.is_running)
    }

    pub(super) fn add(&mut self, number: u64, control: Box<dyn PassControl>) {
        self.latest = Some(Started { number, control, is_running: true });
    }

    /// Says whether there was a running pass to keep.
    pub(super) fn keep(&mut self) -> bool {
        self.keeps_latest = self.running().is_some();
        self.keeps_latest
    }

    pub(super) fn end_kept(&mut self) {
        self.keeps_latest = false;
        self.kept.retain(|kept| !kept.pass.is_running);
    }

    /// Makes room for a new pass, and says whether that has cancelled one.
    pub(super) fn set_aside(&mut self, effects: &mut dyn Effects) -> bool {
        let is_kept = std::mem::take(&mut self.keeps_latest);
        let Some(pass) = self.latest.take().filter(|pass| pass.is_running) else { return false };
        if is_kept {
            pass.control.set_visibility(Visibility::Hidden);
            let seen = pass.control.screen().real_runs().count();
            self.kept.push(Kept { pass, seen, answers: BTreeMap::new() });
        } else {
            drop(pass);
        }
        effects.show(Notice::Interrupted);
        !is_kept
    }

    /// Records the end of a pass, and says whether it was one that still counts.
    pub(super) fn end(&mut self, number: u64) -> bool {
        let mut all = self.latest.iter_mut().chain(self.kept.iter_mut().map(|kept| &mut kept.pass));
        let Some(pass) = all.find(|pass| pass.number == number) else { return false };
        pass.control.stop();
        pass.is_running = false;
        true
    }

    /// Keeps a running pass off the terminal during `work`.
    pub(super) fn paused<T>(
        &self,
        effects: &mut dyn Effects,
        work: impl FnOnce(&mut dyn Effects) -> T,
    ) -> T {
        let Some(pass) = self.latest.as_ref().filter(|pass| pass.is_running) else {
            return work(effects);
        };
        pass.control.set_visibility(Visibility::Paused);
        effects.show(Notice::Interrupted);
        let result = work(effects);
        pass.control.set_visibility(Visibility::Shown);
        result
    }

    /// The runs that kept passes have finished since the last call.
    pub(super) fn news_of_kept(&mut self) -> Vec<Run> {
        let mut news = Vec::new();
        for kept in &mut self.kept {
            for run in kept.pass.control.screen().real_runs().skip(kept.seen) {
                let part = run.solver.part;
                let has_answer = |pass: &&Started| pass.control.screen().answer_of(part).is_some();
                if run.time().is_some() {
                    let earlier = self.latest.as_ref().filter(has_answer);
                    kept.answers.insert(part, earlier.map(|pass| pass.number));
                }
                kept.seen += 1;
                news.push(run.clone());
            }
        }
        news
    }

    /// The screen of a kept pass, if the last new answer that the player saw for `part` is its.
    pub(super) fn kept_answer(&self, puzzle: Puzzle, part: Part) -> Option<Screen> {
        let value = |screen: &Screen| Some(screen.answer_of(part)?.answer()?.value().to_owned());
        let (latest, number) = (self.screen(), self.latest.as_ref().map(|pass| pass.number));
        self.kept.iter().rev().find_map(|kept| {
            let (came_after, screen) = (kept.answers.get(&part)?, kept.pass.control.screen());
            let is_last = latest.answer_of(part).is_none()
                || (*came_after == number && value(&screen) != value(&latest));
            (is_last && screen.runs.last()?.puzzle() == puzzle).then_some(screen)
        })
    }

    /// The site has judged the kept answer.
    pub(super) fn forget_kept_answer(&mut self, part: Part) {
        self.kept.iter_mut().rev().find_map(|kept| kept.answers.remove(&part));
    }
}
