//! The text of an `aoc.toml` that says what was detected.

use super::settings::VERSION;
use super::{Captures, Layout};
use crate::puzzle::printed::AnswerPattern;
use crate::puzzle::{Part, Puzzle};
use toml_edit::{Array, value};

/// What a trial has shown of one day.
pub struct DayTable {
    pub puzzle: Puzzle,
    /// Its own code calls its functions, and they give the same answers when we do.
    pub has_moved: bool,
    pub trim: Option<bool>,
    pub answer: Option<AnswerPattern>,
}

pub fn text(layout: &Layout, tried: &[DayTable]) -> String {
    let line = |key: &str, text: &dyn ToString| format!("{key} = {}\n", value(text.to_string()));
    let mut text = format!("version = {VERSION}\n");
    let Some(days) = &layout.days else { return text + &line("run", &"macros") };
    let input = layout.input_pattern();
    let lacks_year = [Some(days), input.as_ref(), layout.examples.as_ref()]
        .into_iter()
        .flatten()
        .any(|pattern| !pattern.has_year());
    text.extend(layout.year.filter(|_| lacks_year).map(|year| format!("year = {year}\n")));
    text += &line("days", days);
    text.extend(input.iter().map(|pattern| line("input", pattern)));
    text.extend(layout.examples.iter().map(|pattern| line("examples", pattern)));
    for puzzle in layout.puzzles() {
        let mut table = String::new();
        let usual = input.as_ref().map(|pattern| pattern.fill(puzzle, &Captures::default()));
        let own = layout.input(puzzle).filter(|path| path.starts_with(&layout.root));
        let own = own.map(|path| layout.name_of(&path));
        table.extend(
            own.filter(|own| usual.is_some_and(|path| path != *own))
                .map(|path| line("input", &path)),
        );
        if let Some(day) = tried.iter().find(|day| day.puzzle == puzzle) {
            table.extend(day.has_moved.then(|| line("run", &"functions")));
            table.extend(day.trim.map(|trim| format!("trim = {trim}\n")));
            let patterns =
                |answer: &AnswerPattern| Array::from_iter(Part::BOTH.map(|part| answer.of(part)));
            table
                .extend(day.answer.iter().map(|answer| format!("answer = {}\n", patterns(answer))));
        }
        if !table.is_empty() {
            text += &format!("\n[day.{}]\n{table}", layout.key_of(puzzle));
        }
    }
    text
}
