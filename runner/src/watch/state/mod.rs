//! What each save and each key does. Everything outside is reached through [`Effects`].

mod effects;
mod passes;
mod request;
#[cfg(test)]
mod tests;

pub use effects::{Effects, Notice, PassControl, WatchEvent};

use super::keys::Key;
use crate::failure::{Exit, Result};
use crate::pass::PassOptions;
use crate::pass::choices::{Choices, Inputs, Parts};
use crate::puzzle::Part;
use passes::Passes;
use request::{Progress, Request};

/// Why it is the player's turn again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// A pass has ended, or a key has done its work.
    Done,
    /// The answer for an `s` was held back, without a look at the page.
    HeldBack,
    Quit,
}

#[derive(Default)]
pub struct WatchState {
    pub passes: Passes,
    choices: Choices,
    /// The keys that the watched command has.
    keys: Vec<Key>,
    request: Option<Request>,
    started: u64,
    known_warnings: Vec<String>,
    /// Those of the last pass that got far enough to name them.
    variants: Vec<String>,
}

impl WatchState {
    pub fn new(inputs: Inputs, keys: Vec<Key>) -> Self {
        Self { choices: Choices { inputs, ..Choices::default() }, keys, ..Self::default() }
    }

    /// Starts a pass that runs these `parts`.
    pub fn turn_to(&mut self, parts: Parts, effects: &mut dyn Effects) {
        self.choices.parts = parts;
        self.set_aside(effects);
        self.start(effects, false);
    }

    /// Ends every pass, the kept ones too.
    pub fn finish(&mut self, effects: &mut dyn Effects) {
        self.passes.end_kept();
        self.passes.set_aside(effects);
    }

    /// Whether something is awaited that no other event will tell of.
    pub fn needs_ticks(&self) -> bool {
        self.request.is_some() || self.passes.has_running_kept()
    }

    pub fn handle(&mut self, event: WatchEvent, effects: &mut dyn Effects) -> Option<Stop> {
        let is_done = match event {
            WatchEvent::Key(Key::Quit) => {
                self.finish(effects);
                return Some(Stop::Quit);
            }
            WatchEvent::Key(key) => self.press(key, effects),
            WatchEvent::Saved { name } => {
                let has_cancelled = self.set_aside(effects);
                effects.show(Notice::Changed { name, has_cancelled });
                if self.request.take().is_some() {
                    note(effects, "the save has withdrawn the submission; nothing was sent");
                }
                self.start(effects, false);
                Ok(false)
            }
            WatchEvent::PassEnded { number, crash } => {
                let was_latest = self.passes.running() == Some(number);
                if !self.passes.end(number) {
                    return None;
                }
                crash.iter().for_each(|what| note(effects, &format!("the run {what}")));
                self.catch_up(was_latest, effects)
            }
            WatchEvent::Tick => self.catch_up(false, effects),
        };
        match is_done {
            Ok(is_done) => is_done.then_some(Stop::Done),
            Err(failure) => {
                let stop = if failure.exit == Exit::Answer { Stop::HeldBack } else { Stop::Done };
                self.passes.paused(effects, |effects| effects.show(Notice::Failure(failure)));
                Some(stop)
            }
        }
    }

    /// The keys that matter now, for the line of keys.
    pub fn relevant_keys(&self, effects: &dyn Effects) -> Vec<Key> {
        let screen = self.passes.screen();
        let has_answer = || {
            let Ok((puzzle, Some(open))) = effects.open_part(&screen) else { return false };
            screen.answer_of(open).is_some() || self.passes.kept_answer(puzzle, open).is_some()
        };
        let is_relevant = |key: &Key| match *key {
            Key::Submit => has_answer(),
            Key::Variant => self.variants.len() > 1 || screen.variants.len() > 1,
            Key::Only(inputs) => self.choices.inputs == inputs,
            Key::Tests => self.choices.runs_tests,
            Key::EndKept => self.passes.has_running_kept(),
            Key::Output | Key::Frames => !screen.outputs.is_empty(),
            Key::Example | Key::View | Key::Help | Key::Quit => true,
            _ => false,
        };
        self.keys.iter().copied().filter(is_relevant).collect()
    }

    /// Takes note of what the latest pass has shown, and makes room for the next.
    pub fn set_aside(&mut self, effects: &mut dyn Effects) -> bool {
        let screen = self.passes.screen();
        // A pass that did not get through its build says nothing about either.
        if !screen.variants.is_empty() || !screen.warnings.is_empty() {
            (self.known_warnings, self.variants) = (screen.warnings, screen.variants);
        }
        self.passes.set_aside(effects)
    }

    /// Only a key asks the site again for an input that it has refused.
    fn start(&mut self, effects: &mut dyn Effects, may_download: bool) {
        let (mut choices, is_final) = (self.choices.clone(), self.request.is_some());
        choices.runs_tests &= !is_final;
        if !may_download && effects.lacks_input() {
            choices.inputs = Inputs::Examples;
        }
        let options = PassOptions {
            choices,
            is_final,
            only_builds: false,
            can_be_kept: self.keys.contains(&Key::Keep),
            known_warnings: self.known_warnings.clone(),
        };
        self.started += 1;
        match effects.start_pass(self.started, options) {
            Ok(pass) => self.passes.add(self.started, pass),
            Err(failure) => effects.show(Notice::Failure(failure)),
        }
    }

    /// Shows what kept passes have found, and sees to a waiting `s`. Like the functions below, it
    /// says whether it is the player's turn again.
    fn catch_up(&mut self, has_pass_ended: bool, effects: &mut dyn Effects) -> Result<bool> {
        let news = self.passes.news_of_kept();
        let has_news = !news.is_empty();
        if has_news {
            self.passes.paused(effects, |effects| {
                news.into_iter().for_each(|run| effects.show(Notice::KeptRun(Box::new(run))));
            });
        }
        if self.request.is_some() { self.advance(effects) } else { Ok(has_pass_ended || has_news) }
    }

    fn press(&mut self, key: Key, effects: &mut dyn Effects) -> Result<bool> {
        let notice = match key {
            Key::Escape if self.request.take().is_some() => {
                Notice::Note("the submission is called off; nothing was sent".to_owned())
            }
            _ if !self.keys.contains(&key) => return Ok(false),
            Key::Help => Notice::AllKeys(self.keys.clone()),
            Key::Keep if self.passes.keep() => {
                Notice::Note("this run goes on through later saves; `K` ends it".to_owned())
            }
            Key::Keep => Notice::Note("no solver is running, so there is none to keep".to_owned()),
            // What is to be sent must not change under a waiting `s`.
            _ if self.request.is_some() => return Ok(false),
            Key::EndKept => {
                self.passes.end_kept();
                Notice::Note("no solver is kept any longer".to_owned())
            }
            Key::Submit => return self.submit(effects),
            Key::Variant | Key::Only(_) | Key::Parts | Key::Tests | Key::Again => {
                self.run_again(key, effects);
                return Ok(false);
            }
            _ => {
                let screen = self.passes.screen();
                self.passes.paused(effects, |effects| effects.perform(key, &screen))?;
                return Ok(true);
            }
        };
        self.passes.paused(effects, |effects| effects.show(notice));
        Ok(self.request.is_none())
    }

    fn run_again(&mut self, key: Key, effects: &mut dyn Effects) {
        let has_cancelled = self.set_aside(effects);
        let choices = &mut self.choices;
        match key {
            Key::Variant => choices.variants = choices.variants.next(&self.variants),
            Key::Only(only) => choices.inputs = choices.inputs.toggled(only),
            Key::Parts => choices.parts = choices.parts.next(),
            Key::Tests => choices.runs_tests = !choices.runs_tests,
            _ => self.known_warnings.clear(),
        }
        effects.show(Notice::Running { choices: choices.clone(), has_cancelled });
        self.start(effects, true);
    }

    fn submit(&mut self, effects: &mut dyn Effects) -> Result<bool> {
        let (puzzle, open) = effects.open_part(&self.passes.screen())?;
        let part = self.choices.parts.on_input().or(open).unwrap_or(Part::Two);
        if (part, open) == (Part::One, Some(Part::Two)) {
            let is_only = self.choices.parts == Parts::Only(part);
            let has_cancelled = self.set_aside(effects);
            self.choices.parts =
                if is_only { Parts::Only(Part::Two) } else { Parts::Open(Part::Two) };
            effects.show(Notice::Running { choices: self.choices.clone(), has_cancelled });
            note(effects, "part 1 is solved, so this is part 2; `s` submits its answer");
            self.start(effects, false);
            return Ok(false);
        }
        let mut request = Request::new(puzzle, part);
        let passes = &self.passes;
        let is_stale = passes.paused(effects, |effects| {
            effects.show(Notice::Submitting(part));
            if passes.kept_answer(puzzle, part).is_some() {
                return false;
            }
            // A save that came just before the key is what the player means.
            let is_stale = effects.take_saves() || request.is_stale(passes, effects);
            if !is_stale && passes.running().is_some() && passes.screen().answer_of(part).is_none()
            {
                effects.show(Notice::Waiting("the answer"));
            }
            is_stale
        });
        self.request = Some(request);
        if is_stale { Ok(self.run_for_request(effects)) } else { self.advance(effects) }
    }

    fn advance(&mut self, effects: &mut dyn Effects) -> Result<bool> {
        let Some(mut request) = self.request.take() else { return Ok(true) };
        let progress = request.advance(&mut self.passes, &self.choices, effects)?;
        self.request = (!matches!(progress, Progress::Over)).then_some(request);
        Ok(match progress {
            Progress::Over => true,
            Progress::Waiting => false,
            Progress::NeedsRun => self.run_for_request(effects),
        })
    }

    fn run_for_request(&mut self, effects: &mut dyn Effects) -> bool {
        self.set_aside(effects);
        effects.show(Notice::Waiting("the answer of the files as they are now"));
        self.start(effects, false);
        false
    }
}

fn note(effects: &mut dyn Effects, text: &str) {
    effects.show(Notice::Note(text.to_owned()));
}
