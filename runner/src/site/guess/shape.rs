//! What the real input looks like, which tells an example from a drawing or a trace.

use super::likeness::{first_section, is_animation};
use crate::text;
use std::collections::HashSet;

/// A key or a number, which the text may give inside a sentence, is shorter than this.
const SHORT: usize = 64;
/// The text may show a line of this length as several.
const LONG_LINE: usize = 1000;

pub(super) struct Shape {
    characters: HashSet<char>,
    /// The kinds of character that stand side by side in a line.
    neighbours: HashSet<(char, char)>,
    /// The marks that every line has, if they are few.
    separators: Vec<char>,
    is_one_line: bool,
    length: usize,
    /// The number of lines, if they are so few that each has its own meaning.
    height: Option<usize>,
    /// It has spaces that line things up.
    is_padded: bool,
    is_grid: bool,
    has_sections: bool,
    /// One line stands above the first blank line.
    has_heading: bool,
    /// The number of fields that every line has, if they are few and agree.
    fields: Option<usize>,
}

impl Shape {
    /// `None` if there is no input to go by.
    pub fn of(input: &str) -> Option<Self> {
        let input = input.trim_matches('\n');
        // The page shows a tab as a space.
        let input = &input.replace('\t', " ");
        let mut first: Vec<_> = first_section(input).collect();
        if first.len() > 3 {
            // It may be cut short.
            first.pop();
        }
        let width = first.first()?.len();
        let fields = first.first().map(|line| count_fields(line));
        let characters: HashSet<_> = input.chars().collect();
        let is_separator = |&c: &char| {
            !c.is_alphanumeric() && c != '-' && first.iter().all(|line| line.trim().contains(c))
        };
        let separators: Vec<_> = characters.iter().copied().filter(is_separator).collect();
        Some(Self {
            characters,
            separators: if first.len() > 10 && separators.len() < 7 { separators } else { vec![] },
            neighbours: input.lines().flat_map(neighbours).collect(),
            is_one_line: !input.contains('\n'),
            length: input.len(),
            height: Some(input.lines().count())
                .filter(|&height| height <= 2 && input.len() < LONG_LINE),
            is_padded: input.contains("  ") || input.contains("\n "),
            is_grid: first.len() > 2 && first.iter().all(|line| is_row(line, width)),
            has_sections: input.contains("\n\n"),
            has_heading: first.len() == 1 && input.contains("\n\n"),
            fields: fields.filter(|&count| {
                count <= 8
                    && first.len() > 3
                    && first.iter().all(|line| count_fields(line) == count)
            }),
        })
    }

    pub fn is_one_line(&self) -> bool {
        self.is_one_line
    }

    pub fn is_short(&self) -> bool {
        self.length < SHORT
    }

    /// How far the text's length is from the input's.
    pub fn distance(&self, text: &str) -> usize {
        text.trim().len().abs_diff(self.length)
    }

    /// The block as an input. Lines that were broken to fit the page are joined again.
    pub fn input_in(&self, block: &str, is_wrapped: bool) -> Option<String> {
        let mut readings = vec![block.to_owned()];
        if self.is_one_line {
            readings.insert(0, block.replace(",\n", ","));
        }
        if is_wrapped {
            let join = |section: &str| text::one_line(section) + "\n";
            let (head, rest) = block.split_once("\n\n").unwrap_or((block, ""));
            let marks = self.separators.iter().filter(|&&c| c != ' ');
            readings.extend(marks.map(|c| block.replace(&format!("{c}\n"), &format!("{c} "))));
            readings.extend(self.has_heading.then(|| head.replace('\n', "") + "\n\n" + rest));
            readings.extend((!rest.is_empty()).then(|| block.split("\n\n").map(join).collect()));
        }
        readings.into_iter().find(|text| text.ends_with('\n') && self.fits(text))
    }

    /// The line at the top of a trace that is the whole input.
    pub fn line_in(&self, block: &str) -> Option<String> {
        let mut lines = block.lines().take(2).filter(|_| self.is_one_line);
        lines.find(|line| line.len() > 4 && self.fits_line(line)).map(|line| format!("{line}\n"))
    }

    /// Whether this could be an input of the same puzzle. Its first section decides.
    pub fn fits(&self, text: &str) -> bool {
        let lines: Vec<_> = first_section(text).collect();
        let has_sections = text.trim_end().contains("\n\n");
        if lines.is_empty()
            || (self.has_sections && !has_sections)
            || (self.is_one_line && has_sections)
            || self.height.is_some_and(|height| height != lines.len())
            || (!self.has_sections && is_animation(text))
            || (self.has_heading && lines.len() > 1)
        {
            return false;
        }
        if self.is_grid {
            let is_rectangle = lines.iter().all(|line| is_row(line, lines[0].len()));
            // A start or a goal stands once in a map, and perhaps not in the sample.
            let unknown = lines.iter().flat_map(|line| line.chars()).filter(|&c| !self.knows(c));
            let allowed = if lines.len() > 3 { 3 } else { 0 };
            let is_text = self.characters.iter().all(|c| c.is_ascii_lowercase() || *c == '\n');
            return (is_rectangle || is_text) && unknown.count() <= allowed;
        }
        let fitting = lines.iter().filter(|line| self.fits_line(line)).count();
        fitting * 3 >= lines.len() * 2
    }

    /// Whether code in a sentence could be a whole input, and not just a piece of one.
    pub fn fits_inline(&self, code: &str) -> bool {
        self.is_one_line && (self.is_short() || code.len() >= 16) && self.fits(code)
    }

    /// Whether the code in a list's item could be a whole input.
    pub fn fits_item(&self, code: &str) -> bool {
        let is_like_one_line = self.is_one_line && code.chars().all(|c| self.knows(c));
        is_like_one_line || self.fits(code)
    }

    fn fits_line(&self, line: &str) -> bool {
        let pairs = neighbours(line);
        let odd = pairs.iter().filter(|pair| !self.neighbours.contains(pair)).count();
        let unknown = line.chars().filter(|&c| !self.knows(c)).count();
        // One line shows only one way to begin and to end.
        let allowed = pairs.len() / 8 + if self.is_one_line { 2 } else { 0 };
        !line.is_empty()
            && (self.is_padded || !line.starts_with("  "))
            && self.separators.iter().all(|&c| line.contains(c))
            && odd <= allowed
            && unknown <= line.len() / 8
            && self.fields.is_none_or(|count| count == count_fields(line))
    }

    /// Names and numbers differ between inputs. A small alphabet, such as `NESW`, does not,
    /// but it takes a long input to show one.
    fn knows(&self, c: char) -> bool {
        let alike = self.characters.iter().filter(|&&known| kind(known) == kind(c)).count();
        self.characters.contains(&c)
            || match kind(c) {
                '0' | 'a' | 'A' if self.is_short() && alike > 0 => true,
                '0' => alike > 2,
                'a' | 'A' => alike > 5 || (alike > 0 && self.characters.contains(&' ')),
                _ => false,
            }
    }
}

fn is_row(line: &str, width: usize) -> bool {
    line.len() == width && !line.contains([' ', ','])
}

fn count_fields(line: &str) -> usize {
    line.split(|c: char| !c.is_alphanumeric()).filter(|field| !field.is_empty()).count()
}

fn kind(c: char) -> char {
    match c {
        '0'..='9' => '0',
        'a'..='z' => 'a',
        'A'..='Z' => 'A',
        _ => c,
    }
}

/// A line feed stands for either end of the line.
fn neighbours(line: &str) -> Vec<(char, char)> {
    let mut kinds: Vec<_> = format!("\n{}\n", line.trim()).chars().map(kind).collect();
    kinds.dedup();
    kinds.windows(2).map(|pair| (pair[0], pair[1])).collect()
}
