//! Whose input a file is. A verdict belongs to an input, and an input to an account.
//!
//! The proof is the input that the site serves to the token in use. A digest of it is kept for each
//! token and puzzle, so the question costs at most one request, and none for an input that the
//! same token downloaded. No name or ID is involved, so a renewed token passes like the old one.

use crate::failure::{Exit, Failure, OnFile, Result};
use crate::os::files;
use crate::puzzle::{Day, Puzzle};
use crate::session::context::Context;
use crate::store::Store;
use crate::store::examples::ExampleFiles;
use crate::store::input::{self, Input};
use crate::{digest, text};
use std::path::{Path, PathBuf};

/// The input as the site serves it to this token, which is remembered.
pub(super) fn download(context: &Context, puzzle: Puzzle) -> Result<Vec<u8>> {
    let served = context.account.download_input(puzzle)?;
    // Without the memo there is merely another request.
    let _ = files::remember(&memo(context, "input", puzzle)?, &fingerprint(served.clone()));
    let _ = files::remember(&memo(context, "spaces", puzzle)?, &key_and_length(served.clone()));
    Ok(served)
}

/// Why `input` cannot take this account's verdicts, if it is not the account's own.
pub fn objection(
    context: &Context,
    store: &Store,
    day: Day,
    input: &Input,
) -> Result<Option<Failure>> {
    let puzzle = store.puzzle(day);
    let served = match files::recall::<String>(&memo(context, "input", puzzle)?) {
        Some(served) => served,
        None => fingerprint(download(context, puzzle)?),
    };
    let of_file =
        |path: &Path| std::fs::read(path).map(fingerprint).on_file(Exit::Input, "read", path);
    let cached = of_file(&input.path)?;
    if cached == served {
        return Ok(None);
    }
    let (name, again) = (&input.name, format!("`cargo aoc input -d {day} --force`"));
    let is_example = ExampleFiles::of(store)
        .paths(day)
        .iter()
        .any(|path| of_file(path).is_ok_and(|example| example == cached));
    Ok(Some(if is_example {
        Exit::Input
            .because(format!("{name} holds the example"), format!("{again} brings your input back"))
    } else {
        let source = context.account.site()?.token_source();
        Exit::Input.because(
            format!("{name} is another account's input, or was edited: the token from {source} gets a different one"),
            format!("use the token of the account that it is from, or replace it with {again}"),
        )
    }))
}

/// Why the account's own `input` cannot be trusted, if an editor has changed its spaces. Lost ones
/// may have misled the player too, but added ones only count if it `is_solved_on` now.
pub fn changed_spaces(
    context: &Context,
    puzzle: Puzzle,
    input: &Input,
    is_solved_on: bool,
) -> Result<Option<Failure>> {
    let (served_key, served_length) = match files::recall(&memo(context, "spaces", puzzle)?) {
        Some(served) => served,
        None => key_and_length(download(context, puzzle)?),
    };
    let cached = std::fs::read(&input.path).on_file(Exit::Input, "read", &input.path)?;
    let (key, length) = key_and_length(cached);
    let change = match length < served_length {
        true => "has lost spaces or blank lines that the site served",
        false if key != served_key && is_solved_on => "has spaces or blank lines of its own",
        false => return Ok(None),
    };
    let again = format!("`cargo aoc input -d {} --force`", puzzle.day);
    Ok(Some(Exit::Input.because(
        format!("{} {change}, which can change the answer", input.name),
        format!("{again} restores it; keep your editor from tidying it"),
    )))
}

fn memo(context: &Context, kind: &str, puzzle: Puzzle) -> Result<PathBuf> {
    Ok(context.account.logged_in()?.cache_file(&format!("{kind}-{}-{}", puzzle.year, puzzle.day)))
}

/// Of the text that a solver gets.
fn key_and_length(bytes: Vec<u8>) -> (String, usize) {
    let text = text::repair_lossily(bytes);
    (input::key_of(&text), text.trim_end_matches('\n').len())
}

/// Editors trim the ends of lines, and that makes it nobody else's input.
fn fingerprint(bytes: Vec<u8>) -> String {
    let text = text::repair_lossily(bytes);
    digest::of(text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n").trim_matches('\n'))
}
