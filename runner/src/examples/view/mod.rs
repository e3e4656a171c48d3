//! Examples, and the blocks of a page to pick them from.

mod picker;

pub use picker::pick;

use super::picking::Entry;
use crate::failure::join;
use crate::puzzle::{Part, Puzzle};
use crate::site::guess::Outline;
use crate::term::table::Table;
use crate::term::{self, Audience, BOLD, DIM, NOTABLE, json, paint, shortened};
use crate::text;
use serde_json::json;

const LINES_SHOWN: usize = 3;

pub fn show(puzzle: Puzzle, entries: &[Entry], outline: &Outline, audience: Audience) {
    if audience == Audience::Json {
        return json::object(&as_json(puzzle, entries, outline));
    }
    match entries {
        [] => term::line(format_args!("{puzzle} has no example")),
        _ => show_entries(entries),
    }
    for part in Part::BOTH {
        show_blocks(outline, part);
        let mut values = outline.values.iter().filter(|value| value.part == part).peekable();
        if values.peek().is_some() {
            let values = join(values.map(|value| paint(BOLD, &value.value)), "  ");
            term::line(format_args!("\nEmphasised in part {part}:  {values}"));
        }
    }
}

fn show_entries(entries: &[Entry]) {
    let mut table = Table::new(&["label", ">block", "part 1", "part 2", "parameters", "file"]);
    for entry in entries {
        let facts = &entry.example.facts;
        let expected = |part| match facts.answers.get(&part) {
            _ if !entry.parts.contains(&part) => paint(DIM, "not run"),
            None => paint(DIM, "unknown"),
            Some(entry) if entry.guessed_from.is_none() => text::one_line(&entry.answer),
            Some(it) => format!("{} {}", text::one_line(&it.answer), paint(NOTABLE, "(guess)")),
        };
        let params = facts.params.iter().map(|(key, value)| format!("{key}={value}"));
        table.row([
            paint(BOLD, &entry.label),
            join(entry.block, ""),
            expected(Part::One),
            expected(Part::Two),
            text::one_line(&join(params, " ")),
            paint(DIM, &entry.name),
        ]);
    }
    table.print();
}

fn show_blocks(outline: &Outline, part: Part) {
    for (number, block) in (1..).zip(&outline.blocks).filter(|(_, block)| block.part == part) {
        let count = block.text.lines().count();
        let size = format!("part {part}, {count} line{}", if count == 1 { "" } else { "s" });
        let title = paint(BOLD, format_args!("Block {number}"));
        term::line(format_args!("\n{title}  {}", paint(DIM, size)));
        for line in block.text.lines().take(LINES_SHOWN) {
            term::line(format!("    {}", shortened(line, 4)).trim_end());
        }
    }
}

fn as_json(puzzle: Puzzle, entries: &[Entry], outline: &Outline) -> serde_json::Value {
    let examples = entries.iter().map(|entry| {
        let facts = &entry.example.facts;
        let answer = |part| facts.answers.get(&part).map(|expected| &expected.answer);
        let guesses =
            Vec::from_iter(Part::BOTH.into_iter().filter(|&part| facts.guess(part).is_some()));
        json!({
            "label": entry.label, "input": entry.name, "block": entry.block, "parts": entry.parts,
            "part1": answer(Part::One), "part2": answer(Part::Two), "guesses": guesses,
            "params": facts.params,
        })
    });
    let blocks = (1..).zip(&outline.blocks);
    let blocks =
        blocks.map(|(block, it)| json!({"block": block, "part": it.part, "text": it.text}));
    let values = outline.values.iter();
    let values = values
        .map(|value| json!({"part": value.part, "value": value.value, "sentence": value.sentence}));
    json!({
        "year": puzzle.year, "day": puzzle.day, "examples": Vec::from_iter(examples),
        "blocks": Vec::from_iter(blocks), "values": Vec::from_iter(values),
    })
}
