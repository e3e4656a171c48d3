//! The shape that a day's input shares with its examples.

use crate::failure::{Exit, OnFile, Result};
use crate::puzzle::Day;
use crate::shape::{self, Inferred};
use crate::store::Store;
use crate::store::examples::ExampleFiles;
use crate::store::input::Input;
use crate::text;
use std::path::Path;

pub fn infer(store: &Store, day: Day, input: &Input) -> Result<Inferred> {
    let read = |path: &Path| {
        std::fs::read(path).map(text::repair_lossily).on_file(Exit::Input, "read", path)
    };
    let paths = ExampleFiles::of(store).paths(day);
    let examples = paths.iter().map(|path| read(path)).collect::<Result<Vec<_>>>()?;
    let examples: Vec<_> = examples.iter().map(String::as_str).collect();
    Ok(shape::infer(&read(&input.path)?, &examples))
}
