//! All values of an output, with what labels and headings say of each.

use super::label::{Label, NOUNS};
use super::line::{Form, Line, is_among};
use super::pattern::Match;
use crate::puzzle::{Day, Part};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

/// A line with one of these is a less likely candidate.
const ABOUT_THE_INPUT: &str = "lines rows input read parsed loaded";
/// A known answer that is less likely than these would be a coincidence.
const MOST_CANDIDATES: usize = 50;

struct Found {
    at: Match,
    value: String,
    form: Form,
    /// That of its line, or of the heading above it.
    label: Option<Label>,
    is_of_other_day: bool,
    is_on_stderr: bool,
}

impl Found {
    fn part(&self) -> Option<Part> {
        self.label.as_ref()?.part
    }

    fn is_labelled_plainly(&self) -> bool {
        self.label.as_ref().is_some_and(|label| label.is_plain) && self.form != Form::Only
    }
}

pub struct Output {
    lines: Vec<Line>,
    values: Vec<Found>,
    /// Standard output has nothing but bare values, times and the day's heading.
    is_bare: bool,
}

impl Output {
    /// The `texts` from `first_error` on are those of standard error.
    pub fn read(texts: &[String], first_error: usize, day: Day) -> Self {
        let lines: Vec<_> = texts.iter().map(|text| Line::read(text)).collect();
        let (mut values, mut is_bare) = (Vec::new(), true);
        let (mut day_heading, mut heading, mut follows_heading) = (None, None::<Label>, false);
        for (index, (line, text)) in lines.iter().zip(texts).enumerate() {
            if text.chars().all(|c| "-=*~_ ".contains(c)) {
                continue;
            }
            if index == first_error {
                (day_heading, heading) = (None, None);
            }
            if line.values.is_empty() && line.day.is_some() {
                (day_heading, heading) = (line.day, None);
            }
            let is_of_other_day = line.day.or(day_heading).is_some_and(|named| named != day);
            let is_on_stderr = index >= first_error;
            let is_trimming = line.values.is_empty()
                && (line.has_time || (line.day.is_some() && line.labels.is_empty()));
            is_bare &= is_on_stderr || (!is_of_other_day && (line.is_bare() || is_trimming));
            if !line.labels.is_empty() {
                let is_heading = line.values.is_empty() && !line.has_time;
                heading = line.labels.first().filter(|_| is_heading).cloned();
            }
            for value in &line.values {
                // A heading gives its part only a bare value that comes straight after it.
                let is_loose = heading.is_some() && !(follows_heading && line.is_bare());
                values.push(Found {
                    at: Match { line: index, range: value.range.clone() },
                    value: text[value.range.clone()].to_owned(),
                    form: if is_loose { value.form.min(Form::Stated) } else { value.form },
                    label: value.label.clone().or(heading.clone()),
                    is_of_other_day,
                    is_on_stderr,
                });
            }
            follows_heading = line.labels.len() == 1 && line.prose.iter().all(|word| is_noun(word));
        }
        Self { lines, values, is_bare }
    }

    /// Those that labels can give. Standard error counts only if standard output has none.
    fn own_values(&self) -> impl DoubleEndedIterator<Item = &Found> {
        let is_on_stderr = self.values.first().is_some_and(|found| found.is_on_stderr);
        self.values.iter().filter(move |found| {
            !found.is_of_other_day && found.form > Form::Aside && found.is_on_stderr == is_on_stderr
        })
    }

    /// The one value that labels give to `part`.
    pub fn labelled(&self, part: Part) -> Option<&Match> {
        let is_plain = self.values_of(part, true).next().is_some();
        let values: Vec<_> = self.values_of(part, is_plain).collect();
        let last = values.last().filter(|last| last.form >= Form::Only)?;
        let agrees = |other: &&Found| other.form < Form::Only || other.value == last.value;
        (values.iter().all(agrees) && (is_plain || self.trusts_loose_labels())).then_some(&last.at)
    }

    fn values_of(&self, part: Part, is_plain: bool) -> impl Iterator<Item = &Found> {
        let own = self.own_values().filter(move |found| found.part() == Some(part));
        own.filter(move |found| found.is_labelled_plainly() == is_plain)
    }

    /// Whether nothing suggests that a label such as `p1` is about something else, such as player 1.
    fn trusts_loose_labels(&self) -> bool {
        let counts_further =
            self.lines.iter().flat_map(|line| &line.labels).any(|l| l.part.is_none());
        let is_contested = Part::BOTH.into_iter().any(|part| {
            let mut loose = self.values_of(part, false);
            loose.next().is_some_and(|first| {
                loose.any(|other| other.value != first.value)
                    || self.values_of(part, true).next().is_some()
            })
        });
        let is_last = self.own_values().next_back().is_some_and(|last| last.label.is_some());
        let has_rival = self.own_values().any(|found| {
            found.label.is_none() && (self.has_noun(found) || self.lines[found.at.line].is_bare())
        });
        !counts_further && !is_contested && is_last && !has_rival
    }

    fn has_noun(&self, found: &Found) -> bool {
        self.lines[found.at.line].prose.iter().any(|word| is_noun(word))
    }

    /// The values of an output that has nothing else.
    pub fn bare(&self) -> Vec<&Match> {
        let values = self.values.iter().filter(|found| self.is_bare && !found.is_on_stderr);
        values.map(|found| &found.at).collect()
    }

    /// The products of two values that were printed in a row, as many answers are such a product.
    fn products(&self) -> HashSet<String> {
        // Among many values, some are products by chance.
        if self.values.len() > MOST_CANDIDATES {
            return HashSet::new();
        }
        let numbers = self.values.iter().filter_map(|found| found.value.parse().ok());
        let factors = Vec::from_iter(numbers.filter(|&number: &u64| number > 1));
        let products = factors.windows(2).filter_map(|pair| pair[0].checked_mul(pair[1]));
        products.map(|product| product.to_string()).collect()
    }

    /// The likeliest first. `has_both` says that the output answers both parts.
    pub fn candidates(&self, part: Part, has_both: bool) -> Vec<Match> {
        let mut alike = HashMap::<_, usize>::new();
        for line in self.lines.iter().filter(|line| !line.values.is_empty()) {
            *alike.entry((&line.prose, line.values.len())).or_default() += 1;
        }
        let products = self.products();
        let likelihood = |found: &Found| {
            let line = &self.lines[found.at.line];
            let is_own = found.part() == Some(part);
            let is_other = found.part().is_some() && !is_own;
            let is_plain = found.label.as_ref().is_some_and(|label| label.is_plain);
            [
                !found.is_of_other_day,
                found.form > Form::Aside,
                is_own && is_plain,
                !is_other,
                self.has_noun(found),
                is_own,
                !found.is_on_stderr,
                // A loop prints many lines alike.
                alike[&(&line.prose, line.values.len())] <= if line.is_bare() { 9 } else { 2 },
                products.contains(&found.value),
                !line.prose.iter().any(|word| is_among(ABOUT_THE_INPUT, word)),
                line.is_bare(),
            ]
        };
        let taken = self.labelled(part.other());
        let free = self.values.iter().filter(|found| Some(&found.at) != taken);
        let mut ranked: Vec<_> = free.map(|found| (likelihood(found), found)).collect();
        ranked.sort_by_key(|(likelihood, found)| {
            // What follows `=` comes first, but a label's own value before a remark.
            let is_result = found.form >= Form::Stated;
            let place = found.at.range.start as isize;
            Reverse((*likelihood, found.at.line, is_result, if is_result { place } else { -place }))
        });
        // Of two lines that are as likely, or else of two values in one, the last is part 2's.
        if let Some(&(best, top)) =
            ranked.first().filter(|(_, top)| has_both && top.part().is_none())
        {
            let equals = &ranked[..ranked.partition_point(|(likelihood, _)| *likelihood == best)];
            let earlier_line = equals.iter().position(|(_, found)| found.at.line != top.at.line);
            match (earlier_line, equals) {
                (Some(earlier), _) if part == Part::One => ranked[..=earlier].rotate_right(1),
                (None, [(_, one), (_, other)])
                    if (one.at.range.start < other.at.range.start) == (part == Part::Two) =>
                {
                    ranked.swap(0, 1)
                }
                _ => {}
            }
        }
        ranked.into_iter().take(MOST_CANDIDATES).map(|(_, found)| found.at.clone()).collect()
    }
}

fn is_noun(word: &str) -> bool {
    NOUNS.contains(&word)
}
