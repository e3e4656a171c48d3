//! Once the site has accepted a solver's answer, that solver judges the guessed examples.

use super::solving::Solving;
use super::tasks::Task;
use crate::exec::{Conditions, Executable, Job};
use crate::failure::{Exit, Kind, OnFile, Result};
use crate::os::files;
use crate::os::path::from_here;
use crate::puzzle::SolverId;
use crate::site::guess::Outline;
use crate::store::examples::case::conditions;
use crate::store::examples::{Example, ExampleFiles, text_at};
use std::time::{Duration, Instant};

/// Most blocks are drawings, which can keep a solver busy, and the player wants to read on.
const TIME_PER_BLOCK: Duration = Duration::from_secs(1);
const TIME_FOR_BLOCKS: Duration = Duration::from_secs(4);

/// Confirms, moves or drops the guesses for the one part of `task`, whose answer the site has
/// accepted. The star is won by then, so trouble is only mentioned.
pub fn settle(solving: &Solving, task: &Task) {
    let Some((solver, executable)) = task.runnable().next() else { return };
    let judge = Judge { solving, executable, solver };
    let settle_all = || {
        ExampleFiles::of(&solving.store)
            .all(task.day)?
            .iter()
            .try_for_each(|example| judge.settle(example))
    };
    // A program that reads no other input can never judge them, and that is no news.
    if let Some(failure) = settle_all().err().filter(|failure| failure.kind != Kind::FixedInput) {
        solving
            .context
            .listener
            .note(&format!("the guesses stay as they are: {}", failure.message));
    }
}

struct Judge<'a> {
    solving: &'a Solving<'a>,
    executable: &'a Executable,
    solver: &'a SolverId,
}

impl Judge<'_> {
    fn settle(&self, example: &Example) -> Result<()> {
        let (store, listener) = (&self.solving.store, self.solving.context.listener);
        let SolverId { day, part, .. } = *self.solver;
        let Some(guess) = example.facts.guess(part).filter(|_| !example.facts.skips(part)) else {
            return Ok(());
        };
        let (answer, name) = (&guess.answer, from_here(&example.path));
        let (text, conditions) = (text_at(&example.path)?, conditions(&example.facts, part));
        if self.gives(answer, &format!("{text}\n"), &conditions)? {
            ExampleFiles::of(store).guesses(day)?.confirm(&example.path, part, answer)?;
            listener.did("Confirmed", &format!("{name}: part {part} gives {answer}"));
            return Ok(());
        }
        let block = self.other_block_giving(answer, &text, conditions)?;
        match ExampleFiles::of(store).guesses(day)?.reject(example, part, block.as_deref())? {
            Some(path) => {
                let what =
                    format!("{answer} to {}, for which part {part} gives it", from_here(&path));
                listener.did("Moved", &format!("the guess {what}"));
            }
            None => {
                listener.did("Dropped", &format!("the guess {answer} for part {part} of {name}"))
            }
        }
        Ok(())
    }

    /// The part's own blocks are tried first.
    fn other_block_giving(
        &self,
        answer: &str,
        tried: &str,
        base: Conditions,
    ) -> Result<Option<String>> {
        let saved = self.solving.store.texts.read(self.solver.day)?;
        let mut blocks = saved.map(|text| Outline::of(&text.markdown).blocks).unwrap_or_default();
        blocks.retain(|block| block.text.trim_matches('\n') != tried);
        blocks.sort_by_key(|block| block.part != self.solver.part);
        let conditions = Conditions { time_limit: Some(TIME_PER_BLOCK), ..base };
        let start = Instant::now();
        for block in blocks.into_iter().take_while(|_| start.elapsed() < TIME_FOR_BLOCKS) {
            if self.gives(answer, &block.text, &conditions)? {
                return Ok(Some(block.text));
            }
        }
        Ok(None)
    }

    fn gives(&self, answer: &str, text: &str, conditions: &Conditions) -> Result<bool> {
        let context = self.solving.context;
        let input = &context.scratch()?.join("block.txt");
        files::refresh(input, text).on_file(Exit::Project, "write", input)?;
        let job = Job { executable: self.executable, solver: self.solver, input, conditions };
        let progress = context.listener.progress(None);
        let outcome = self.solving.executor.run(job, &mut *progress.mute(self.solver))?;
        Ok(match outcome {
            Ok(solved) => solved.answer.is(answer),
            Err(unread) => unread.candidates.shown().iter().any(|found| found.answer == answer),
        })
    }
}
