//! What becomes of examples as the player reads a puzzle and solves it.

use super::account;
use super::cases::Policy;
use super::context::Context;
use super::solving::Solving;
use super::tasks::Task;
use crate::puzzle::failure::Result;
use crate::puzzle::{Day, Part};
use crate::site::Page;
use crate::store::Store;
use crate::store::answers::Answers;

/// Keeps what is new of the examples on `page`, before its text is saved.
pub fn learn_from_page(context: &Context, store: &Store, day: Day, page: &Page) -> Result<()> {
    let known_parts = store.puzzle_text(day)?.map_or(0, |text| text.parts());
    if let Some(guess) = &page.example {
        let mut answers = guess.answers.clone();
        if account::calendar()?.is_finale(store.puzzle(day)) {
            answers.remove(&Part::Two);
        }
        match store.keep_guess(day, &guess.input, &answers, |part| part as usize > known_parts) {
            Ok(paths) => paths.iter().for_each(|path| {
                context.listener.did(
                    "Guessed",
                    &format!("{} from the page; correct it if it is wrong", store.name_of(path)),
                );
            }),
            Err(failure) => context.listener.note(&failure.message),
        }
    } else if known_parts == 0 && store.example_paths(day).is_empty() {
        context.listener.note(&format!(
            "the page shows no example; you can write one to {}",
            store.name_of(&store.example_path(day))
        ));
    }
    Ok(())
}

/// Whether the examples let an answer from `task`, which is for one part, be submitted.
pub fn vet(solving: &Solving, task: &Task) -> Result<bool> {
    let listener = solving.context.listener;
    for example in solving.cases_with(Answers::default()).examples(task.day, Policy::Checks)? {
        let runs = solving.run(task, &example, &*listener.progress(None), |_| {})?;
        runs.iter().for_each(|run| listener.complain(run));
        if runs.iter().any(|run| run.complaint().is_some()) {
            return Ok(false);
        }
    }
    Ok(true)
}
