//! Whose input a file is. A verdict belongs to an input, and an input to an account.
//!
//! The proof is the input that the site serves to the token in use. A digest of it is kept for each
//! token and puzzle, so the question costs at most one request, and none for an input that the
//! same token downloaded. No name or ID is involved, so a renewed token passes like the old one.

use crate::app::context::Context;
use crate::examples::files::ExampleFiles;
use crate::failure::{Exit, Failure, OnFile, Result};
use crate::os::files;
use crate::puzzle::{Day, Puzzle};
use crate::store::Store;
use crate::store::input::Input;
use crate::{digest, text};
use std::path::{Path, PathBuf};

/// The input as the site serves it to this token, which is remembered.
pub(super) fn download(context: &Context, puzzle: Puzzle) -> Result<Vec<u8>> {
    let served = context.account.download_input(puzzle)?;
    // Without the memo there is merely another request.
    let _ = files::remember(&memo(context, puzzle)?, &fingerprint(served.clone()));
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
    let served = match files::recall::<String>(&memo(context, puzzle)?) {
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
        .any(|it| of_file(it).is_ok_and(|it| it == cached));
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

fn memo(context: &Context, puzzle: Puzzle) -> Result<PathBuf> {
    Ok(context.account.logged_in()?.cache_file(&format!("input-{}-{}", puzzle.year, puzzle.day)))
}

/// Editors trim the ends of lines, and that makes it nobody else's input.
fn fingerprint(bytes: Vec<u8>) -> String {
    let text = text::repair_lossily(bytes);
    digest::of(text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n").trim_matches('\n'))
}
