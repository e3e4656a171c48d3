//! Adds a day wherever a file lists the others: `mod` and `use` lines, match arms, arrays, calls.
//!
//! The model day's entry is copied with the new numbers, and no other byte of the file changes
//! but a missing separator and an array's length.

mod judge;
mod prune;

pub use prune::for_new_year;

use super::numbers::Renumbering;
use super::syntax::{self, Edit, Entry, Source};
use judge::{List, Verdict};

/// What one file needs for the new day.
#[derive(Default)]
pub struct Additions {
    pub mod_lines: Vec<Edit>,
    /// These are of use only beside `uses`.
    pub imports: Vec<Edit>,
    pub uses: Vec<Edit>,
    /// One of its lists cannot be extended with certainty.
    pub is_in_doubt: bool,
    /// Each line that names the model day, but for its `mod` line, as it would be for the new day.
    pub lines: Vec<String>,
}

/// `is_only_day` says that the model has no other day beside it to show what is a list.
pub fn additions(text: &str, numbers: &Renumbering, is_only_day: bool) -> Additions {
    let source = Source::new(text);
    let mut search = Search { source: &source, numbers, is_only_day, found: Additions::default() };
    if !source.tokens.is_cut_short {
        search.visit(None, &source.all());
    }
    search.found.lines.dedup();
    search.found
}

struct Search<'a> {
    source: &'a Source<'a>,
    numbers: &'a Renumbering,
    is_only_day: bool,
    found: Additions,
}

impl Search<'_> {
    /// Looks through the bracket at `open`, which is in the entry `around`.
    fn visit(&mut self, open: Option<usize>, around: &Entry) {
        let source = self.source;
        let list = List::new(source, self.numbers, open, around, self.is_only_day);
        let mut added = 0;
        for (index, entry) in list.entries.iter().enumerate() {
            match list.verdict(index) {
                Verdict::Unrelated => {}
                Verdict::LookInside => {
                    self.note_lines(source.outermost(entry));
                    source.brackets(entry).for_each(|open| self.visit(Some(open), entry));
                }
                Verdict::InDoubt => {
                    self.found.is_in_doubt = true;
                    self.found.lines.push(list.copy(index));
                }
                Verdict::Copy => {
                    self.add(&list, index);
                    added += 1;
                }
            }
        }
        if let Some(length) = list.stated_length().filter(|_| added > 0) {
            let new = list.entries.len() + added;
            self.found.uses.push((source.bytes(&(length..length + 1)), new.to_string()));
        }
    }

    fn add(&mut self, list: &List, index: usize) {
        let (source, copy) = (self.source, list.copy(index));
        let edits = match list.kind(index) {
            "mod" => &mut self.found.mod_lines,
            kind => {
                self.found.lines.push(copy.clone());
                let is_import = kind == "use" || list.is_in_import();
                if is_import { &mut self.found.imports } else { &mut self.found.uses }
            }
        };
        let (neighbour, goes_after) = list.place(index);
        let bytes = source.bytes(&list.entries[neighbour]);
        let bare = copy.trim_end_matches([';', ',']);
        let ended = format!("{bare}{}", list.ending(index));
        if !goes_after {
            return edits.push(syntax::insert_before(source.text, bytes.start, &ended));
        }
        // The last entry may lack its separator, and then the new last one does.
        let is_open = !source.text[bytes.clone()].ends_with([';', ','])
            && bare != ended
            && (neighbour + 1 == list.entries.len());
        let separator = (bytes.end..bytes.end, list.ending(index).to_owned());
        let is_first_here = !edits.contains(&separator);
        edits.extend((is_open && is_first_here).then_some(separator));
        let is_last = list.end_of_run(index) == index;
        let new = if is_open && is_last { bare } else { &ended };
        let (place, mut new) = syntax::insert_after(source.text, &bytes, new, "//");
        if list.is_set_apart(index) && new.starts_with(['\r', '\n']) {
            new.insert_str(0, syntax::line_end(source.text));
        }
        edits.push((place, new));
    }

    /// Notes the lines on which one of `tokens` names the model.
    fn note_lines(&mut self, tokens: impl Iterator<Item = usize>) {
        let Self { source, numbers, .. } = *self;
        for at in tokens.filter(|&at| source.tokens.all[at].is_word) {
            let found = numbers.mentions([source.token(at)].into_iter());
            let names_model = match numbers.is_new_year() {
                true => found.years.contains(&numbers.from.year),
                false => found.days.contains(&numbers.from.day),
            };
            if names_model && source.tokens.before(at, 1) != "mod" {
                let start =
                    source.text[..source.tokens.all[at].start].rfind('\n').map_or(0, |end| end + 1);
                let line = source.text[start..].lines().next().unwrap_or_default();
                self.found.lines.push(numbers.entry(line.trim()));
            }
        }
    }
}

#[cfg(test)]
mod tests;
