//! The results of `test`, `debug --json` and `shrink`.

use super::launch::Prepared;
use super::shrink::Shrunk;
use crate::exec::Launch;
use crate::term::{self, Audience, json};
use serde_json::json;
use std::collections::BTreeMap;

pub fn launch(Prepared { launch, entry, .. }: &Prepared) {
    let Launch { program, arguments, variables, folder, stdin } = launch;
    json::object(&json!({
        "program": program.to_string_lossy(),
        "args": Vec::from_iter(arguments.iter().map(|argument| argument.to_string_lossy())),
        "env": BTreeMap::from_iter(variables.iter().map(|(name, it)| (name, it.to_string_lossy()))),
        "cwd": folder.to_string_lossy(),
        "stdin": stdin.as_ref().map(|path| path.to_string_lossy()),
        "file": entry.as_ref().map(|entry| entry.file.to_string_lossy()),
        "line": entry.as_ref().map(|entry| entry.line),
    }));
}

/// Standard output gets the input alone, so that it can go to a file.
pub fn shrunk(shrunk: &Shrunk, audience: Audience) {
    let Shrunk { puzzle, part, original, text, failure, is_complete } = shrunk;
    match audience {
        Audience::Json => json::object(&json!({
            "year": puzzle.year, "day": puzzle.day, "part": part,
            "text": text, "message": failure, "complete": is_complete,
        })),
        Audience::Person if !text.ends_with('\n') => term::verbatim(&format!("{text}\n")),
        _ => term::verbatim(text),
    }
    let size = |text: &str| {
        let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        format!("{} ({})", counted(text.lines().count(), "line"), counted(text.len(), "byte"))
    };
    term::did("Shrunk", format_args!("{} to {}: {failure}", size(original), size(text)));
    if !is_complete {
        term::note("the search was cut short; `cargo aoc shrink -i FILE` goes on from this result");
    }
}
