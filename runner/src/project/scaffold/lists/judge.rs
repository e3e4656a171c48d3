//! Decides which entries in one bracket are the model day's, and where their copies go.

use super::for_new_year;
use crate::project::scaffold::numbers::{Mentions, Renumbering};
use crate::project::scaffold::syntax::{Entry, Source};
use crate::puzzle::{Day, Year};

/// Keywords before a name that may stand only once in a scope.
const DEFINITIONS: [&str; 8] = ["mod", "fn", "const", "static", "struct", "enum", "type", "trait"];

pub enum Verdict {
    /// It does not name the model, or its copy is there already.
    Unrelated,
    /// It is no entry of a list of days, but may hold one.
    LookInside,
    Copy,
    /// It is in a list of days, but a copy might not compile or might change another day.
    InDoubt,
}

pub struct List<'a> {
    source: &'a Source<'a>,
    numbers: &'a Renumbering,
    open: Option<usize>,
    /// The entry that the bracket is in.
    around: Entry,
    is_only_day: bool,
    pub entries: Vec<Entry>,
    mentions: Vec<Mentions>,
}

impl<'a> List<'a> {
    pub fn new(
        source: &'a Source<'a>,
        numbers: &'a Renumbering,
        open: Option<usize>,
        around: &Entry,
        is_only_day: bool,
    ) -> Self {
        let entries = source.entries(open);
        let mentions = entries.iter().map(|entry| numbers.mentions(source.texts(entry))).collect();
        Self { source, numbers, open, around: around.clone(), is_only_day, entries, mentions }
    }

    pub fn verdict(&self, index: usize) -> Verdict {
        let (entry, Mentions { days, years }) = (&self.entries[index], &self.mentions[index]);
        let from = self.numbers.from;
        let (names_model, names_others) = if self.numbers.is_new_year() {
            let has_day = days.is_empty() || days.contains(&from.day);
            (years.contains(&from.year) && has_day, years.len() > 1)
        } else {
            let has_year = years.is_empty() || years.contains(&from.year);
            (days.contains(&from.day) && has_year, days.len() > 1 || years.len() > 1)
        };
        if !names_model || self.source.is_test(entry) {
            return Verdict::Unrelated;
        }
        if names_others || !self.is_listed(index) {
            return Verdict::LookInside;
        }
        if self.has_new_day(index) {
            return Verdict::Unrelated;
        }
        if self.is_safe_to_copy(index) { Verdict::Copy } else { Verdict::InDoubt }
    }

    /// The entry as it is for the new day.
    pub fn copy(&self, index: usize) -> String {
        let mut entry = self.entries[index].clone();
        // Other attributes of a module are about its content, or name a feature that only it has.
        if self.kind(index) == "mod" && !self.source.has_attribute(&entry, "path") {
            entry.start = self.source.after_attributes(&entry);
        }
        let text = self.source.slice(&entry);
        match self.numbers.is_new_year() {
            true => for_new_year(text, self.numbers, true),
            false => self.numbers.entry(text),
        }
    }

    pub fn kind(&self, index: usize) -> &'a str {
        self.source.token(self.source.keyword(&self.entries[index]))
    }

    pub fn is_in_import(&self) -> bool {
        let statement = (0..self.open.unwrap_or(0)).rev().map(|at| self.source.token(at));
        statement.take_while(|&text| text != ";").any(|text| text == "use")
    }

    fn is_array(&self) -> bool {
        self.open.is_some_and(|open| self.source.token(open) == "[")
            && self.source.separator(self.open) == ","
    }

    /// What only this entry may have: an item's name, or an arm's pattern.
    fn key(&self, index: usize) -> Option<&'a str> {
        let (entry, kind) = (&self.entries[index], self.kind(index));
        let keyword = self.source.keyword(entry);
        if DEFINITIONS.contains(&kind) {
            return Some(self.source.token(keyword + 1));
        }
        self.source.arrow(entry).map(|arrow| self.source.slice(&(keyword..arrow)))
    }

    /// The key of the entry's copy.
    fn new_key(&self, index: usize) -> Option<String> {
        let copy = format!("{{{}}}", self.copy(index));
        let source = Source::new(&copy);
        let list = List::new(&source, self.numbers, Some(0), &source.all(), false);
        list.key(0).map(str::to_owned)
    }

    /// Whether it is one of several that each stand for a day or a year, or the first of such.
    fn is_listed(&self, index: usize) -> bool {
        if let Some(key) = self.key(index) {
            let is_arm = !DEFINITIONS.contains(&self.kind(index));
            let changes = self.new_key(index).is_some_and(|new| new != key);
            return changes || is_arm && self.siblings(index).next().is_some();
        }
        let is_first = self.is_only_day || self.numbers.is_new_year();
        let takes_more = self.is_array() || self.is_in_import() || self.kind(index) == "use";
        self.siblings(index).next().is_some() || is_first && takes_more
    }

    /// The entries of the same form for other days.
    fn siblings(&self, index: usize) -> impl Iterator<Item = usize> {
        let form = move |index: usize| {
            let entry = &self.entries[index];
            let is_arm = self.source.arrow(entry).is_some();
            let start = self.source.texts(&(self.source.keyword(entry)..entry.end));
            let start = start.filter(|&text| text != "else").take(if is_arm { 0 } else { 1 });
            start.map(|text| text.split(|c: char| c.is_ascii_digit()).next()).collect::<Vec<_>>()
        };
        (0..self.entries.len()).filter(move |&other| {
            let (own, theirs) = (&self.mentions[index], &self.mentions[other]);
            let names_one =
                theirs.days.len() == 1 || self.numbers.is_new_year() && theirs.years.len() == 1;
            theirs != own && names_one && form(other) == form(index)
        })
    }

    /// The year and the day that an entry is sorted by.
    fn rank(&self, index: usize) -> (Year, Option<Day>) {
        let Mentions { days, years } = &self.mentions[index];
        (years.last().copied().unwrap_or(self.numbers.to.year), days.last().copied())
    }

    fn has_new_day(&self, index: usize) -> bool {
        let to = self.numbers.to;
        self.siblings(index).any(|other| {
            let (year, day) = self.rank(other);
            year == to.year && day.is_none_or(|day| day == to.day)
        })
    }

    fn is_safe_to_copy(&self, index: usize) -> bool {
        let (source, entry) = (self.source, &self.entries[index]);
        let (keyword, new_key) = (source.keyword(entry), self.new_key(index));
        let is_taken = new_key.is_some()
            && (0..self.entries.len()).any(|other| self.key(other) == new_key.as_deref());
        // Such a number is the model's answer, or a size from its puzzle.
        let is_large = |text: &str| {
            text.replace('_', "")
                .parse::<u64>()
                .is_ok_and(|number| number > 25 && !Year::is_likely(number))
        };
        let is_renamed = |at: usize| self.numbers.name(source.token(at)) != source.token(at);
        let later = || {
            (index + 1..self.entries.len()).filter(|&other| self.mentions[other].days.is_empty())
        };
        let fits = match self.kind(index) {
            kind if kind == "use" || self.is_in_import() => entry.clone().all(|at| {
                let is_leaf = source.tokens.all[at].is_word
                    && [",", ";", "}"].contains(&source.token(at + 1));
                !is_leaf || is_renamed(at) || source.token(at) == "self"
            }),
            // The copy would hide the variable from the code that follows.
            "let" => (keyword + 1..source.find(entry, "=").unwrap_or(entry.end)).all(|at| {
                let is_used = |other: usize| {
                    source.texts(&self.entries[other]).any(|text| text == source.token(at))
                };
                !source.tokens.all[at].is_word || is_renamed(at) || !later().any(is_used)
            }),
            "if" => source.token(entry.end) != "else" || self.siblings(index).next().is_some(),
            "else" => source.token(keyword + 1) == "if",
            _ => true,
        };
        fits && !is_taken && !source.texts(entry).any(is_large) && self.has_room(index)
    }

    /// Whether the bracket takes one more entry, and that is then the right day.
    fn has_room(&self, index: usize) -> bool {
        let Some(open) = self.open else { return true };
        if self.source.token(open) == "(" {
            return self.source.tokens.before(open, 1) == "!";
        }
        let (from, to) = (self.numbers.from, self.numbers.to);
        let has_number = self
            .source
            .texts(&self.entries[index])
            .any(|text| text.trim_matches('"').parse() == Ok(from.day.number()));
        let (before, goes_after) = self.place(index);
        let follows = goes_after && self.rank(before).1.and_then(Day::next) == Some(to.day);
        let is_in_place = has_number || follows || self.numbers.is_new_year();
        let length = self.stated_length().map(|at| self.source.token(at));
        !self.is_array()
            || is_in_place && length.is_none_or(|text| text.parse() == Ok(self.entries.len()))
    }

    /// The token that gives an array's length in the type before it.
    pub fn stated_length(&self) -> Option<usize> {
        let is_macro = |&open: &usize| self.source.tokens.before(open, 1) == "!";
        let open = self.open.filter(|open| self.is_array() && !is_macro(open))?;
        let is_length = |&at: &usize| {
            self.source.tokens.before(at, 1) == ";" && self.source.token(at + 1) == "]"
        };
        (self.around.start..open).rfind(is_length)
    }

    /// The entry beside which the copy goes, and whether it goes after it.
    pub fn place(&self, index: usize) -> (usize, bool) {
        let new = (self.numbers.to.year, Some(self.numbers.to.day));
        let all = || self.siblings(index).chain([index]);
        let earlier = all().filter(|&other| self.rank(other) < new);
        match earlier
            .max_by_key(|&other| (self.rank(other), std::cmp::Reverse(other.abs_diff(index))))
        {
            Some(last) => (self.end_of_run(last), true),
            None => (all().min().unwrap_or(index), false),
        }
    }

    /// The last of the entries for one day that follow each other from `index` on.
    pub fn end_of_run(&self, index: usize) -> usize {
        let goes_on = |&next: &usize| {
            self.mentions[next] == self.mentions[index]
                && self.is_listed(next)
                && (self.kind(next) == "mod") == (self.kind(index) == "mod")
        };
        (index + 1..self.entries.len()).take_while(goes_on).last().unwrap_or(index)
    }

    /// Whether an empty line parts the entry from an earlier day's.
    pub fn is_set_apart(&self, index: usize) -> bool {
        let Some(before) = index.checked_sub(1) else { return false };
        let gap = self.source.bytes(&self.entries[before]).end
            ..self.source.bytes(&self.entries[index]).start;
        let gap = &self.source.text[gap];
        self.siblings(index).any(|other| other < index)
            && self.kind(index) != "mod"
            && gap.trim().is_empty()
            && gap.matches('\n').count() > 1
    }

    /// The separator that the entry has, or would need if another followed.
    pub fn ending(&self, index: usize) -> &'a str {
        let entry = &self.entries[index];
        let separator = self.source.separator(self.open);
        match self.source.token(entry.end - 1) {
            last @ (";" | ",") => last,
            "}" if separator == ";" || self.source.arrow(entry).is_some() => "",
            _ => separator,
        }
    }
}
