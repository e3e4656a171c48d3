//! The examples that a page seems to have.

use crate::failure::Result;
use crate::os::path::from_here;
use crate::puzzle::{Day, Part};
use crate::session::account;
use crate::session::context::Context;
use crate::site::Page;
use crate::site::guess::{self, Finding};
use crate::store::Store;
use crate::store::examples::case::parts_to_run;
use crate::store::examples::{ExampleFiles, Offer};
use std::io::Read;
use std::path::Path;

/// An input shows all of its form well before this many bytes.
const HEAD: u64 = 64 * 1024;

/// Keeps what is new of the examples on `page`, before its text is saved. They are told by their
/// likeness to the real `input`.
pub(super) fn keep(
    context: &Context,
    store: &Store,
    day: Day,
    page: &Page,
    input: Option<&Path>,
) -> Result<()> {
    let known_parts = store.texts.read(day)?.map_or(0, |text| text.parts());
    let is_finale = account::calendar()?.is_finale(store.puzzle(day));
    let parts = if is_finale { 1 } else { page.parts.len() };
    let input = input.and_then(head_of);
    let findings = guess::find(&page.articles, input.as_deref());
    let offers: Vec<_> = findings.iter().map(offer).collect();
    let files = ExampleFiles::of(store);
    let kept = match files
        .guesses(day)
        .and_then(|guesses| guesses.keep(&offers, parts, input.is_some()))
    {
        Ok(kept) => kept,
        Err(failure) => {
            context.listener.note(&failure.message);
            return Ok(());
        }
    };
    for (path, Offer { part, answer, .. }) in kept {
        let what = format!("{}: part {part} gives {answer}", from_here(&path));
        context.listener.did("Guessed", &what);
    }
    let examples = files.all(day).unwrap_or_default();
    let is_covered = |part| {
        examples.iter().any(|example| parts_to_run(example, &examples, false).contains(&part))
    };
    if let Some(part) =
        Part::BOTH.into_iter().take(parts).skip(known_parts).find(|&part| !is_covered(part))
    {
        context.listener.note(&format!(
            "no example was guessed for part {part}; `cargo aoc example -d {day}` lets you pick one"
        ));
    }
    Ok(())
}

fn offer(Finding { part, input, answer, sentence }: &Finding) -> Offer<'_> {
    Offer { part: *part, text: input, answer, sentence }
}

fn head_of(path: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    std::fs::File::open(path).ok()?.take(HEAD).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}
