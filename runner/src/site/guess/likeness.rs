//! How one block relates to another.

use std::collections::HashSet;

/// The lines above the first blank one.
pub(super) fn first_section(text: &str) -> impl Iterator<Item = &str> {
    text.lines().take_while(|line| !line.is_empty())
}

/// Whether the lines of `inner` stand together in `outer`.
pub(super) fn shows(outer: &str, inner: &str) -> bool {
    format!("\n{outer}").contains(&format!("\n{inner}"))
}

/// Whether `block` is `example` drawn again, with a path marked or a step taken.
pub(super) fn is_redrawn(block: &str, example: &str) -> bool {
    let (block, example): (Vec<_>, Vec<_>) =
        (first_section(block).collect(), first_section(example).collect());
    let rows = || block.iter().zip(&example);
    let cells = || rows().flat_map(|(new, old)| new.chars().zip(old.chars()));
    block.len() > 2
        && block.len() == example.len()
        && rows().all(|(new, old)| new.trim_end().len() == old.trim_end().len())
        && cells().filter(|(new, old)| new == old).count() * 2 > cells().count()
}

/// Whether it draws one state after another.
pub(super) fn is_animation(block: &str) -> bool {
    let is_drawing = |frame: &str| !frame.contains(|c: char| c.is_ascii_digit());
    block
        .split_once("\n\n")
        .is_some_and(|(first, rest)| is_redrawn(rest, first) && is_drawing(rest))
}

/// Whether `block` works through `example`: it is drawn again, or has nearly all of its numbers.
pub(super) fn depicts(block: &str, example: &str) -> bool {
    let numbers = |text: &str| -> HashSet<String> {
        let runs = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
        runs.map(str::to_owned).collect()
    };
    let (shown, own) = (numbers(block), numbers(example));
    is_redrawn(block, example)
        || own.len() > 3 && own.intersection(&shown).count() * 10 >= own.len() * 9
}
