//! Empties the lists of days in a year's code, so that it can start the next year.

use crate::project::scaffold::numbers::Renumbering;
use crate::project::scaffold::syntax::{self, Edit, Entry, Source};
use crate::puzzle::Day;

/// `text` for the new year. Its lists have only the new day, or none if it is not `with_day`.
pub fn for_new_year(text: &str, numbers: &Renumbering, with_day: bool) -> String {
    let (source, kept) = (Source::new(text), with_day.then_some(numbers.from.day));
    numbers.year_in(&syntax::apply(text, pruning(&source, None, &source.all(), numbers, kept)))
}

fn pruning(
    source: &Source,
    open: Option<usize>,
    around: &Entry,
    numbers: &Renumbering,
    kept: Option<Day>,
) -> Vec<Edit> {
    let (mut edits, entries) = (Vec::new(), source.entries(open));
    let mut left = entries.len();
    let days_in = |tokens: &Entry| numbers.mentions(source.texts(tokens)).days;
    for entry in &entries {
        let (days, keyword) = (days_in(entry), source.keyword(entry));
        if days.is_empty() {
            continue;
        }
        // `fn main` stays, whichever days it calls.
        let is_shared = ["fn", "mod", "impl", "enum", "struct", "const", "static", "match"]
            .contains(&source.token(keyword))
            && days_in(&(entry.start..keyword + 2)).is_empty();
        if !is_shared && days.iter().all(|&day| Some(day) == kept) {
            edits.push((source.bytes(entry), numbers.entry(source.slice(entry))));
        } else if is_shared || kept.is_some_and(|day| days.contains(&day)) {
            let inner = source
                .brackets(entry)
                .flat_map(|open| pruning(source, Some(open), entry, numbers, kept));
            edits.extend(inner);
        } else {
            edits.push((with_its_line(source, entry), String::new()));
            left -= 1;
        }
    }
    let is_length = |&at: &usize| source.tokens.reads(at, &[";", &entries.len().to_string(), "]"]);
    let array = open.filter(|&open| source.token(open) == "[" && left < entries.len());
    if let Some(at) = array.and_then(|open| (around.start..open).rfind(is_length)) {
        edits.push((source.bytes(&(at + 1..at + 2)), left.to_string()));
    }
    edits
}

/// The entry's bytes, with its lines and the comments above them if it has those to itself.
fn with_its_line(source: &Source, entry: &Entry) -> std::ops::Range<usize> {
    let (text, bytes) = (source.text, source.bytes(entry));
    let rest = text[bytes.end..].split_inclusive('\n').next().unwrap_or_default();
    let ends_line = rest.trim().is_empty() || rest.trim_start().starts_with("//");
    if ends_line && syntax::indent_at(text, bytes.start).is_some() {
        syntax::insert_before(text, bytes.start, "").0.start..bytes.end + rest.len()
    } else {
        bytes.start..bytes.end + rest.len() - rest.trim_start_matches(' ').len()
    }
}
