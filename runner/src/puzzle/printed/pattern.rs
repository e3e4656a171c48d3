//! How a program's output names an answer, such as `Part {part}: {answer}`.

use crate::puzzle::outcome::Printed;
use crate::puzzle::{Day, Part};

const ANSWER: &str = "{answer}";
/// In bytes. A longer line is a dump, and would take long to search.
const LONGEST_LINE: usize = 400;

/// It may stand anywhere in a line. `*` is any text, and a line feed goes on in the next line.
#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct AnswerPattern(String);

impl TryFrom<String> for AnswerPattern {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.matches(ANSWER).count() != 1 {
            return Err("`answer` needs {answer} once, as in \"Part {part}: {answer}\"");
        }
        if text.matches('*').count() > 2 {
            return Err("`answer` has at most two *");
        }
        Ok(Self(text.trim().to_owned()))
    }
}

impl AnswerPattern {
    pub fn has_day(&self) -> bool {
        self.0.contains("{day")
    }

    pub(super) fn has_part(&self) -> bool {
        self.0.contains("{part}")
    }

    /// Each match for `part` of `day`, in order.
    pub(super) fn find(&self, lines: &[String], day: Day, part: Part) -> Vec<Printed> {
        let pattern = self.0.replace("{day}", &day.to_string());
        let pattern = pattern.replace("{day:02}", &format!("{:02}", day.number()));
        let patterns = part.spellings().map(|spelling| pattern.replace("{part}", spelling));
        let found = |window: &[String]| {
            let text = Some(window.join("\n")).filter(|it| it.len() <= LONGEST_LINE)?;
            let starts = text.char_indices().map(|it| it.0).filter(|&at| is_boundary(&text, at));
            let mut tries = starts.flat_map(|at| patterns.iter().map(move |it| (at, it)));
            let answer = tries.find_map(|(at, pattern)| answer_at(pattern, &text, at))?;
            Some(Printed { answer: answer.to_owned(), line: text.replace('\n', " ") })
        };
        lines.windows(self.0.lines().count()).filter_map(found).collect()
    }
}

/// Whether `at` cuts no word or number in two.
fn is_boundary(text: &str, at: usize) -> bool {
    let is_inner = |c: char| c.is_alphanumeric() || c == '-';
    !(text[..at].ends_with(is_inner) && text[at..].starts_with(char::is_alphanumeric))
}

/// The answer, if `pattern` matches `text` from `at` on. It is empty if the pattern has none.
fn answer_at<'a>(pattern: &str, text: &'a str, at: usize) -> Option<&'a str> {
    let rest = &text[at..];
    let ends =
        |within: &'a str| (0..=within.len()).filter(move |&end| within.is_char_boundary(end));
    if let Some(later) = pattern.strip_prefix(ANSWER) {
        let word = rest.split(char::is_whitespace).next()?;
        let word =
            if later.is_empty() { word.trim_end_matches([',', '.', '!', ';']) } else { word };
        let fits = |&end: &usize| end > 0 && answer_at(later, text, at + end).is_some();
        return ends(word).rev().find(fits).map(|end| &word[..end]);
    }
    if let Some(later) = pattern.strip_prefix('*') {
        let ends = ends(rest.split('\n').next()?).filter(|&end| is_boundary(text, at + end));
        return ends.into_iter().find_map(|end| answer_at(later, text, at + end));
    }
    if let Some(later) = pattern.strip_prefix(' ') {
        let spaces = rest.len() - rest.trim_start_matches([' ', '\t']).len();
        return answer_at(later.trim_start_matches(' '), text, at + spaces).filter(|_| spaces > 0);
    }
    let Some(wanted) = pattern.chars().next() else { return is_boundary(text, at).then_some("") };
    rest.chars().next().filter(|it| it.eq_ignore_ascii_case(&wanted))?;
    answer_at(&pattern[wanted.len_utf8()..], text, at + wanted.len_utf8())
}
