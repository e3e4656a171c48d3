//! The values that solvers get as `AOC_PARAM_*`.

use crate::failure::join;
use crate::project::macros::parameters::{Mismatch, mismatch};
use crate::puzzle::Day;
use crate::session::context::Context;
use crate::store::Store;
use crate::store::examples::Example;

/// For a file that is given with `-i`, which has no sheet to set them in.
pub fn from_shell() -> Vec<(String, String)> {
    let variables = std::env::vars_os();
    let texts =
        variables.filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
    texts.filter(|(name, _)| name.starts_with("AOC_PARAM_")).collect()
}

/// Warns of an example's parameter that no solver gets.
pub fn check(context: &Context, store: &Store, day: Day, example: &Example) {
    let keys: Vec<_> = example.facts.params.keys().map(String::as_str).collect();
    let found = match &context.project.library {
        Some(library) => mismatch(&library.outline, store.year, day, &keys),
        None => {
            let settings = context.project.layout.settings_for(store.puzzle(day));
            Mismatch::between(&keys, &settings.params.keys().map(String::as_str).collect(), &[])
        }
    };
    let Some(Mismatch { unread, unset }) = found else { return };
    context.listener.warn(&format!(
        "{} sets `{}`, which day {day} does not take, and leaves its `{}` as for the real input; \
         use one name in both",
        store.root.name_of(&example.path.with_extension("toml")),
        join(&unread, "`, `"),
        join(&unset, "`, `"),
    ));
}
