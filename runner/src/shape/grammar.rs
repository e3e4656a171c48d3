//! The shapes that text can have.

pub const SECTIONS: &str = "\n\n";
pub const LINES: &str = "\n";
/// As a list's separator, it stands for any run of white space.
pub const SPACES: &str = " ";

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Zeros fill it up to `width`.
    Number {
        has_plus: bool,
        width: usize,
    },
    Char {
        is_letter: bool,
    },
    /// Letters and digits.
    Word,
    /// Anything.
    Text,
    /// A row of characters.
    Cells,
    /// A row of digits, each a number of its own.
    Digits,
    /// Lists of numbers and lists, in square brackets.
    Nested,
    /// Fixed words that gain an `s` in some lines. The parser skips them.
    Plural(String),
    List(&'static str, Box<Shape>),
    Record(Record),
    /// The first kind that [`Record::claims`] a text reads it.
    Kinds(Vec<Record>),
}

impl Shape {
    pub fn list(separator: &'static str, item: Shape) -> Self {
        Self::List(separator, Box::new(item))
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number { .. })
    }

    pub fn is_field(&self) -> bool {
        !matches!(self, Self::Plural(_))
    }

    pub fn has_values(&self) -> bool {
        match self {
            Self::Record(record) => record.gaps.iter().any(Self::is_field),
            other => other.is_field(),
        }
    }

    /// Whether nothing is known of its values.
    pub fn is_only_text(&self) -> bool {
        match self {
            Self::Record(record) => {
                !record.gaps.is_empty() && record.gaps.iter().all(Self::is_only_text)
            }
            other => *other == Self::Text,
        }
    }

    pub fn has_text_gap(&self) -> bool {
        matches!(self, Self::Record(record) if record.gaps.contains(&Self::Text))
    }

    pub fn is_multiline(&self) -> bool {
        match self {
            Self::List(separator, _) => separator.contains('\n'),
            Self::Record(record) => record.fixed.iter().any(|text| text.contains('\n')),
            _ => false,
        }
    }

    /// Whether its parser does more than split sections and lines.
    pub fn is_typed(&self) -> bool {
        match self {
            Self::Text | Self::Word => false,
            Self::List(SECTIONS | LINES, item) => item.is_typed(),
            Self::Record(record) if record.is_only_sections() => {
                record.gaps.iter().any(Self::is_typed)
            }
            _ => true,
        }
    }
}

/// Fixed text with gaps in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// The text before each gap, and after the last.
    pub fixed: Vec<String>,
    pub gaps: Vec<Shape>,
    /// Gaps before this one are cut off from the left, and gaps after it from the right.
    pub pivot: usize,
    /// Spaces around its numbers align them.
    pub is_padded: bool,
}

/// One cut of a record's text. Checking and the written parser take the same steps.
#[derive(Clone, Copy)]
pub enum Step<'a> {
    Prefix(&'a str),
    Suffix(&'a str),
    /// This gap ends at the text's first occurrence, or after one character if that is empty.
    Left(usize, &'a str),
    /// This gap starts after the text's last occurrence.
    Right(usize, &'a str),
}

impl Record {
    pub fn fixed(text: &str) -> Self {
        Self { fixed: vec![text.to_owned()], gaps: Vec::new(), pivot: 0, is_padded: false }
    }

    /// `self`, and then `other`.
    pub fn then(mut self, other: impl Into<Self>) -> Self {
        let mut other = other.into();
        self.fixed[self.gaps.len()] += &other.fixed.remove(0);
        self.fixed.extend(other.fixed);
        self.gaps.extend(other.gaps);
        self.pivot = self.gaps.len().saturating_sub(1);
        self.is_padded |= other.is_padded;
        self
    }

    /// The shape of its one gap, if it is nothing else.
    pub fn bare(&self) -> Option<&Shape> {
        let is_bare = self.fixed == ["", ""] && !self.is_padded;
        self.gaps.first().filter(|_| is_bare)
    }

    pub fn is_only_sections(&self) -> bool {
        self.fixed.len() > 2 && self.fixed.join("{}").replace("{}\n\n", "") == "{}"
    }

    /// The cuts that leave the pivot's text.
    pub fn steps(&self) -> Vec<Step<'_>> {
        let (first, last) = (&self.fixed[0], &self.fixed[self.gaps.len()]);
        let prefix = (!first.is_empty()).then_some(Step::Prefix(first));
        let suffix = (!last.is_empty() && !self.gaps.is_empty()).then_some(Step::Suffix(last));
        let left = (0..self.pivot).map(|gap| Step::Left(gap, &self.fixed[gap + 1]));
        let right = (self.pivot + 1..self.gaps.len()).map(|gap| Step::Right(gap, &self.fixed[gap]));
        prefix.into_iter().chain(suffix).chain(left).chain(right.rev()).collect()
    }

    /// Whether `text` is of this kind, by the one test that the parser makes.
    pub fn claims(&self, text: &str) -> bool {
        match self.steps().first() {
            _ if self.gaps.is_empty() => text == self.fixed[0],
            Some(Step::Prefix(prefix)) => text.starts_with(prefix),
            Some(Step::Suffix(suffix)) => text.ends_with(suffix),
            Some(Step::Left(_, between) | Step::Right(_, between)) => text.contains(between),
            None => !self.gaps[0].is_number() || text.parse::<i128>().is_ok(),
        }
    }
}

impl From<Shape> for Record {
    fn from(shape: Shape) -> Self {
        match shape {
            Shape::Record(record) => record,
            gap => Self { fixed: vec![String::new(); 2], gaps: vec![gap], ..Self::fixed("") },
        }
    }
}

/// What is taken off the end of an input before it is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Trim {
    Whitespace,
    /// Spaces that fill up a grid's last row are cells.
    LineEnds,
    /// Also a comma that follows the last item of the only line.
    Comma,
}

impl Trim {
    pub fn of(input: &str) -> Self {
        let mut rows = input.lines().rev();
        match (rows.next(), rows.next()) {
            (Some(last), Some(above)) if last.ends_with(' ') && last.len() == above.len() => {
                Self::LineEnds
            }
            (Some(only), None) if only.ends_with(',') => Self::Comma,
            _ => Self::Whitespace,
        }
    }

    pub fn apply(self, text: &str) -> &str {
        match self {
            Self::Whitespace => text.trim_end(),
            Self::LineEnds => text.trim_end_matches(['\r', '\n']),
            Self::Comma => text.trim_end_matches([',', '\r', '\n']),
        }
    }

    /// [`Self::apply`], as the parser has it.
    pub fn call(self) -> &'static str {
        match self {
            Self::Whitespace => ".trim_end()",
            Self::LineEnds => r".trim_end_matches(['\r', '\n'])",
            Self::Comma => r".trim_end_matches([',', '\r', '\n'])",
        }
    }
}

pub fn split<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    match separator {
        SPACES => text.split_whitespace().collect(),
        LINES => text.lines().collect(),
        _ => text.split(separator).collect(),
    }
}
