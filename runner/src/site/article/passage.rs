//! The blocks and sentences that an article is made of.

#[derive(Clone, Debug)]
pub enum Passage {
    Block(String),
    Sentence(Sentence),
}

#[derive(Clone, Debug, Default)]
pub struct Sentence {
    /// As a reader sees it.
    pub text: String,
    /// In lower case and without its code, with a space on either side of each word.
    pub prose: String,
    pub values: Vec<Value>,
    /// Counts paragraphs and list items alike.
    pub paragraph: usize,
    /// The list that it stands in.
    pub list: Option<usize>,
}

/// Code in a sentence, or an emphasised number.
#[derive(Clone, Debug)]
pub struct Value {
    pub code: String,
    /// Of `1 + 2 = 3`, the 3. Otherwise the code.
    pub result: String,
    pub stress: Stress,
    /// It stands in brackets, or in the reason that follows a statement.
    pub is_aside: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Stress {
    Plain,
    /// An emphasised number that is not code, or code in a short emphasised phrase.
    Slight,
    /// Emphasised code, which is how recent years write an answer.
    Full,
}

impl Passage {
    pub fn sentence(&self) -> Option<&Sentence> {
        match self {
            Self::Sentence(sentence) => Some(sentence),
            Self::Block(_) => None,
        }
    }
}

impl Sentence {
    /// Whether it has one of these whole words or phrases, which `|` separates.
    pub fn says(&self, phrases: &str) -> bool {
        phrases.split('|').any(|phrase| self.prose.contains(&format!(" {phrase} ")))
    }

    pub fn has_emphasis(&self) -> bool {
        self.values.iter().any(|value| value.stress == Stress::Full)
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.prose.split_whitespace()
    }
}

pub fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}
