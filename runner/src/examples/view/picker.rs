//! Asks which block is an example, and what it should give.

use super::width::shortened;
use crate::examples::picking::{Entry, Pick, Source};
use crate::puzzle::Part;
use crate::site::guess::Outline;
use crate::store::examples::param;
use crate::term::{Audience, BOLD, DIM, aside, note, paint};
use std::io::{self, IsTerminal};

/// `None` if nobody can be asked, or the player leaves.
pub fn pick(entries: &[Entry], outline: &Outline, audience: Audience) -> Option<Pick> {
    let count = outline.blocks.len();
    if audience != Audience::Person || !io::stdin().is_terminal() || count == 0 {
        return None;
    }
    aside("\n");
    let block =
        ask(&format!("Add or change which block? [1-{count}, or Enter to leave]"), |reply| {
            let number = reply.parse().ok().filter(|number| (1..=count).contains(number));
            if reply.is_empty() {
                Ok(None)
            } else {
                number.map(Some).ok_or("give a block's number")
            }
        })??;
    let part = ask_part(entries, outline, block)?;
    let answer = ask_answer(outline, part)?;
    let params = ask("Any parameters? [such as steps=10 size=7, or Enter for none]", |reply| {
        reply.split_whitespace().map(param).collect()
    })?;
    Some(Pick { part, source: Source::Block(block), answer, params, label: None })
}

fn ask_part(entries: &[Entry], outline: &Outline, block: usize) -> Option<Part> {
    let parts =
        outline.blocks.iter().map(|it| it.part).chain(outline.values.iter().map(|it| it.part));
    let is_known = |entry: &Entry| {
        let facts = &entry.example.facts;
        facts.answers.contains_key(&Part::One) && facts.guess(Part::One).is_none()
    };
    // The player is at part 2 once that is open, or part 1 has an answer that stands.
    let is_past_one = parts.max() == Some(Part::Two) || entries.iter().any(is_known);
    let likely =
        outline.blocks[block - 1].part.max(if is_past_one { Part::Two } else { Part::One });
    ask(&format!("For which part? [Enter for {likely}]"), |reply| {
        if reply.is_empty() { Ok(likely) } else { reply.parse() }
    })
}

/// The values are offered by letter, since most answers are numbers.
fn ask_answer(outline: &Outline, part: Part) -> Option<Option<String>> {
    let values: Vec<_> = outline.values.iter().filter(|it| it.part == part).collect();
    let offered: Vec<_> = ('a'..='z').zip(&values[values.len().saturating_sub(26)..]).collect();
    let width = offered.iter().map(|(_, it)| it.value.chars().count()).max().unwrap_or(0);
    for (letter, it) in &offered {
        let sentence = paint(DIM, shortened(&it.sentence, width + 8));
        aside(format_args!("  {})  {:width$}  {sentence}\n", paint(BOLD, letter), it.value));
    }
    let choices = if offered.is_empty() { "" } else { "a letter, " };
    ask(&format!("Which answer? [{choices}the answer itself, or Enter for none]"), |reply| {
        let chosen = offered.iter().find(|(letter, _)| reply == letter.to_string());
        let answer = chosen.map_or(reply, |(_, it)| &it.value);
        Ok(Some(answer.to_owned()).filter(|answer| !answer.is_empty()))
    })
}

/// Asks until `read` accepts the reply. `None` at the end of the input.
fn ask<T>(question: &str, read: impl Fn(&str) -> Result<T, &'static str>) -> Option<T> {
    loop {
        aside(format_args!("{} ", paint(BOLD, question)));
        let mut reply = String::new();
        if !io::stdin().read_line(&mut reply).is_ok_and(|length| length > 0) {
            aside("\n");
            return None;
        }
        match read(reply.trim()) {
            Ok(value) => return Some(value),
            Err(advice) => note(advice),
        }
    }
}
