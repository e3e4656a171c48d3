//! What becomes of examples as the player reads a puzzle and solves it.

mod case;
pub mod picking;
mod settling;

pub use case::{ExampleCase, parts_to_run};
pub use settling::{settle, vet};

use super::account;
use super::context::Context;
use crate::puzzle::failure::Result;
use crate::puzzle::{Day, Part};
use crate::site::Page;
use crate::store::Store;
use crate::store::examples::Offer;

/// Keeps what is new of the examples on `page`, before its text is saved.
pub fn learn_from_page(context: &Context, store: &Store, day: Day, page: &Page) -> Result<()> {
    let known_parts = store.puzzle_text(day)?.map_or(0, |text| text.parts());
    let is_finale = account::calendar()?.is_finale(store.puzzle(day));
    let parts = if is_finale { 1 } else { page.parts.len() };
    let offers: Vec<_> = page
        .example
        .iter()
        .flat_map(|it| {
            it.answers.iter().map(|(&part, answer)| Offer {
                part,
                text: &it.input,
                answer,
                sentence: answer,
            })
        })
        .collect();
    let is_at_hand = true;
    let kept = match store.keep_guesses(day, &offers, parts, is_at_hand) {
        Ok(kept) => kept,
        Err(failure) => {
            context.listener.note(&failure.message);
            return Ok(());
        }
    };
    for (path, Offer { part, answer, .. }) in kept {
        let what = format!("{}: part {part} gives {answer}", store.name_of(&path));
        context.listener.did("Guessed", &what);
    }
    let examples = store.examples(day).unwrap_or_default();
    let is_covered =
        |part| examples.iter().any(|it| parts_to_run(it, &examples, false).contains(&part));
    if let Some(part) =
        Part::BOTH.into_iter().take(parts).skip(known_parts).find(|&it| !is_covered(it))
    {
        context.listener.note(&format!(
            "no example was guessed for part {part}; `cargo aoc example -d {day}` lets you pick one"
        ));
    }
    Ok(())
}
