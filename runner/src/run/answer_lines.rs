//! Which line of a program's output holds each part's answer, once something has shown it.

use crate::digest;
use crate::os::files;
use crate::puzzle::outcome::{Answer, Run};
use crate::puzzle::printed::{AnswerPattern, Candidates, Place, Printed};
use crate::puzzle::{Day, Part, Puzzle, SolverId};
use crate::session::context::Context;
use crate::source::Outline;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// What is known of one day. It lies in the target directory, and `adopt` writes it to `aoc.toml`.
pub struct AnswerLines {
    path: PathBuf,
    /// The digest of the day's source as it is now.
    code: String,
    parts: [Learnt; 2],
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Learnt {
    places: Vec<Place>,
    /// The digest of the source that printed them.
    code: String,
    /// Only an example has shown them, whose small answer may stand elsewhere by chance.
    is_by_example: bool,
}

/// Asks the player which of the run's candidates is its answer, and keeps that line.
pub fn pick(context: &Context, run: &Run) -> Option<Answer> {
    let SolverId { day, part, .. } = run.solver;
    let candidates = &run.outcome.as_ref().err()?.candidates;
    let mut lines = AnswerLines::of(context, day);
    let shown = candidates.shown();
    let width = shown.iter().map(|candidate| candidate.answer.len()).max()?;
    let option = |Printed { answer, line }: &Printed| format!("{answer:width$}  in `{line}`");
    let options: Vec<_> = shown.iter().map(option).collect();
    let question = format!("Which value is the answer of day {day} part {part}?");
    let picked = &shown[context.listener.picks(&question, &options)?];
    lines.learn(part, candidates, &picked.answer, false).map(Answer::confirmed)
}

impl AnswerLines {
    pub fn of(context: &Context, day: Day) -> Self {
        let path = context.home().join("answer-lines").join(format!("day{day}.json"));
        let layout = &context.project.layout;
        let sources =
            context.project.year.iter().flat_map(|&year| layout.sources(Puzzle { year, day }));
        let modules = sources.flat_map(|source| Outline::of_day(&source.path).modules);
        let code = digest::of(modules.map(|module| module.digest).collect::<String>());
        Self { parts: files::recall(&path).unwrap_or_default(), path, code }
    }

    fn learnt(&self, part: Part) -> &Learnt {
        &self.parts[part as usize - 1]
    }

    /// The candidate that stands where the part's answer has stood.
    pub fn answer(&self, part: Part, candidates: &Candidates) -> Option<Printed> {
        let Learnt { places, code, .. } = self.learnt(part);
        candidates.at(places, *code == self.code)
    }

    /// The `answer` for `aoc.toml` that names the same lines.
    pub fn setting(&self) -> Option<AnswerPattern> {
        let places = self.parts.each_ref().map(|learnt| match &learnt.places[..] {
            [only] => Some(only),
            // A value that is printed twice is the answer in either line.
            several => several.first().filter(|_| !learnt.is_by_example),
        });
        Place::setting(places)
    }

    /// Whether an example has shown the line before the last edit, and may now show a better one.
    pub fn is_provisional(&self, part: Part) -> bool {
        self.learnt(part).is_by_example && self.learnt(part).code != self.code
    }

    /// The candidate that is the `answer`, whose line is known from now on.
    pub fn learn(
        &mut self,
        part: Part,
        candidates: &Candidates,
        answer: &str,
        is_by_example: bool,
    ) -> Option<Printed> {
        let (found, mut places) =
            candidates.find(|found| Answer::new(found.answer.clone()).is(answer))?;
        // Both parts of an example may have one answer, while only one part is written.
        places.retain(|place| !self.learnt(part.other()).places.contains(place));
        let learnt = Learnt { places, code: self.code.clone(), is_by_example };
        if !learnt.places.is_empty() && learnt != *self.learnt(part) {
            self.parts[part as usize - 1] = learnt;
            // Without the file, the player is merely asked again.
            let _ = files::remember(&self.path, &self.parts);
        }
        Some(found)
    }
}
