//! Asks which text is an example, and what it should give.

use crate::examples::picking::{Edit, Entry, Pick, Source};
use crate::puzzle::Part;
use crate::site::guess::Outline;
use crate::store::examples::param;
use crate::term::{Audience, BOLD, DIM, aside, note, paint, shortened};
use std::io::{self, BufRead, IsTerminal};

/// `None` if nobody can be asked, or the player leaves. `open_part` is offered if it is given.
pub fn pick(
    entries: &[Entry],
    outline: &Outline,
    open_part: Option<Part>,
    audience: Audience,
) -> Option<Edit> {
    if audience != Audience::Person || !io::stdin().is_terminal() {
        return None;
    }
    aside("\n");
    let source = match ask_source(entries, outline.blocks.len())? {
        Source::Pasted(_) => Source::Pasted(read_pasted()?),
        source => source,
    };
    let own_part = match source {
        Source::Block(number) => outline.blocks[number - 1].part,
        _ => Part::One,
    };
    let likely = open_part.unwrap_or_else(|| likely_part(entries, outline)).max(own_part);
    let label = entries.iter().find(|entry| match &source {
        Source::Block(number) => entry.block == Some(*number),
        Source::Existing(label) => entry.label == *label,
        _ => false,
    });
    let label = label.map(|entry| entry.label.clone());
    let removal = if label.is_some() { ", or - to remove it" } else { "" };
    let part =
        ask(&format!("For which part? [Enter for {likely}{removal}]"), |reply| match reply {
            "" => Ok(Some(likely)),
            "-" if label.is_some() => Ok(None),
            _ => reply.parse().map(Some),
        })?;
    let Some(part) = part else { return label.map(Edit::Remove) };
    let answer = ask_answer(outline, part)?;
    let params = ask("Any parameters? [such as steps=10 size=7, or Enter for none]", |reply| {
        reply.split_whitespace().map(param).collect()
    })?;
    Some(Edit::Add(Pick { part, source, answer, params, label: None }))
}

/// The text of one that is pasted is still to be read.
fn ask_source(entries: &[Entry], blocks: usize) -> Option<Source> {
    let by_block = if blocks == 0 { String::new() } else { format!("block 1-{blocks}, ") };
    let by_label = if entries.is_empty() { "" } else { "a label, " };
    let question = format!("Which example? [{by_block}{by_label}p to paste, or Enter to leave]");
    ask(&question, |reply| match reply.parse() {
        Ok(number) if (1..=blocks).contains(&number) => Ok(Some(Source::Block(number))),
        _ if reply.is_empty() => Ok(None),
        _ if reply == "p" => Ok(Some(Source::Pasted(String::new()))),
        _ if entries.iter().any(|entry| entry.label == reply) => {
            Ok(Some(Source::Existing(reply.to_owned())))
        }
        _ => Err("give a block's number, an example's label, or p"),
    })?
}

/// An example can have empty lines, so only the end of the input ends it.
fn read_pasted() -> Option<String> {
    aside(paint(BOLD, "Paste it, and then press Ctrl-D (on Windows: Enter, Ctrl-Z, Enter).\n"));
    let (mut input, mut text) = (io::stdin().lock(), Vec::new());
    // A terminal hands over a line without its end only at Ctrl-D.
    while text.is_empty() || text.ends_with(b"\n") {
        let typed = input.fill_buf().ok()?;
        let length = typed.len();
        if length == 0 {
            break;
        }
        text.extend(typed);
        input.consume(length);
    }
    aside("\n");
    let text = String::from_utf8_lossy(&text).replace("\r\n", "\n");
    (!text.trim().is_empty()).then(|| format!("{}\n", text.trim_matches('\n')))
}

/// The player is at part 2 once that is open, or part 1 has an answer that stands.
fn likely_part(entries: &[Entry], outline: &Outline) -> Part {
    let of_blocks = outline.blocks.iter().map(|block| block.part);
    let parts = of_blocks.chain(outline.values.iter().map(|value| value.part));
    let is_known = |entry: &Entry| {
        let facts = &entry.example.facts;
        facts.answers.contains_key(&Part::One) && facts.guess(Part::One).is_none()
    };
    let is_past_one = parts.max() == Some(Part::Two) || entries.iter().any(is_known);
    if is_past_one { Part::Two } else { Part::One }
}

/// The values are offered by letter, since most answers are numbers.
fn ask_answer(outline: &Outline, part: Part) -> Option<Option<String>> {
    let values: Vec<_> = outline.values.iter().filter(|value| value.part == part).collect();
    let offered: Vec<_> = ('a'..='z').zip(&values[values.len().saturating_sub(26)..]).collect();
    let width = offered.iter().map(|(_, entry)| entry.value.chars().count()).max().unwrap_or(0);
    for (letter, entry) in &offered {
        let sentence = paint(DIM, shortened(&entry.sentence, width + 8));
        aside(format_args!("  {})  {:width$}  {sentence}\n", paint(BOLD, letter), entry.value));
    }
    let choices = if offered.is_empty() { "" } else { "a letter, " };
    ask(&format!("Which answer? [{choices}the answer itself, or Enter for none]"), |reply| {
        let chosen = offered.iter().find(|(letter, _)| reply == letter.to_string());
        let answer = chosen.map_or(reply, |(_, entry)| &entry.value);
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
