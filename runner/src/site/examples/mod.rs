//! Finds a puzzle's examples and their answers in its text. Where it is unsure it finds nothing,
//! since a wrong guess costs the player more than a missing one.

mod article;
mod first_block;
mod lists;
mod outline;
mod question;
mod shape;
mod subject;

pub use article::Article;
pub use first_block::{Guess, example};
pub use outline::Outline;

use crate::puzzle::Part;
use article::{Passage, Sentence, Stress, Value, is_number};
use question::{Question, shared_words};
use shape::Shape;
use subject::Subjects;

/// More of a list's items than this would bury the real input's answer.
const MOST_ITEMS: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub part: Part,
    pub input: String,
    pub answer: String,
    /// The sentence that gives the answer.
    pub sentence: String,
}

/// `articles` has one element for each part that is open. Each part's main example comes first.
pub fn find(articles: &[Article], real_input: Option<&str>) -> Vec<Finding> {
    let shape = real_input.and_then(Shape::of);
    let mut subjects = Subjects::new(shape.as_ref());
    let mut guesses: Vec<Finding> = Vec::new();
    for (part, article) in Part::BOTH.into_iter().zip(articles) {
        let earlier = guesses.first();
        let main = earlier.and_then(|it| subjects.inputs.iter().position(|old| *old == it.input));
        let question = Question::of(article, earlier.map(|it| it.answer.as_str()));
        let of_passage = subjects.follow(article, main);
        let reading = Reading { part, article, question, inputs: &subjects.inputs, of_passage };
        guesses.extend(reading.guesses(shape.as_ref()));
    }
    guesses
}

/// A value that could be an answer, where the text gives it.
#[derive(Clone, Copy)]
struct Statement<'a> {
    at: usize,
    sentence: &'a Sentence,
    value: &'a Value,
}

struct Reading<'a> {
    part: Part,
    article: &'a Article,
    question: Question,
    inputs: &'a [String],
    /// Which of `inputs` each passage speaks of.
    of_passage: Vec<Option<usize>>,
}

impl<'a> Reading<'a> {
    fn guesses(&self, shape: Option<&Shape>) -> Vec<Finding> {
        let statements = self.statements();
        let Some(last) = self.conclusion(&statements) else { return Vec::new() };
        let list = self.closing_list(last).zip(shape);
        let listed = list.map(|(list, shape)| self.listed(list, shape)).unwrap_or_default();
        // Where a list ends the text, its last value is only an answer if a block goes with it.
        let is_tied = last.sentence.list.is_none()
            || (listed.is_empty() && last.value.stress == Stress::Full);
        let mut guesses = Vec::from_iter(self.tied(last).filter(|_| is_tied));
        if guesses.is_empty() && listed.is_empty() {
            return guesses;
        }
        let others = self.other_conclusions(&statements, last);
        for guess in others.into_iter().filter_map(|it| self.tied(it)).chain(listed) {
            if guesses.iter().all(|old: &Finding| old.input != guess.input) {
                guesses.push(guess);
            }
        }
        guesses
    }

    /// Values before the first word of an example belong to the rules.
    fn statements(&self) -> Vec<Statement<'a>> {
        let last = self.article.sentences().rev().find(|(at, _)| *at < self.question.at);
        let ends_on_answer = last.filter(|(_, it)| it.has_emphasis() && !it.says(&["you", "your"]));
        let start = self.article.passages.iter().position(|passage| match passage {
            Passage::Block(_) => true,
            Passage::Sentence(it) => {
                it.list.is_some() || it.says(&["example", "examples", "above", "suppose", "same"])
            }
        });
        let start = start.or(ends_on_answer.map(|(at, _)| at));
        let sentences =
            self.article.sentences().filter(|(at, _)| start.is_some_and(|it| *at >= it));
        sentences
            .filter(|(at, it)| {
                *at < self.question.at || it.says(&["example"]) && *at > self.question.at
            })
            .flat_map(|(at, sentence)| {
                sentence.values.iter().map(move |value| Statement { at, sentence, value })
            })
            .filter(|statement| self.question.admits(statement.value))
            .collect()
    }

    /// The last emphasised value. Early years emphasise none, and end on the answer.
    fn conclusion(&self, statements: &[Statement<'a>]) -> Option<Statement<'a>> {
        let is_closing = |it: &&Statement| {
            let later = self.article.sentences().filter(|(at, _)| *at > it.at);
            let mut paragraphs: Vec<_> = later.map(|(_, later)| later.paragraph).collect();
            paragraphs.retain(|&paragraph| paragraph != it.sentence.paragraph);
            paragraphs.dedup();
            paragraphs.len() <= 2
        };
        let stressed = |stress| statements.iter().rev().filter(move |it| it.value.stress == stress);
        let after_question = statements.last().filter(|it| it.at > self.question.at);
        let plain = || {
            let closing = || statements.iter().rev().filter(is_closing);
            let last = closing().next()?;
            let beside = || closing().filter(|it| it.sentence.paragraph == last.sentence.paragraph);
            let is_telling = |it: &&Statement| {
                it.sentence.list.is_some()
                    || it.sentence.says(&["example", "above"])
                    || self.question.is_echoed_by(it.sentence)
            };
            beside()
                .filter(is_telling)
                .find(|it| is_number(&it.value.result))
                .or_else(|| beside().find(is_telling))
        };
        let slight = || stressed(Stress::Slight).find(is_closing);
        after_question.or(stressed(Stress::Full).next()).or_else(slight).or_else(plain).copied()
    }

    /// The last list, unless the conclusion or a block comes after it.
    fn closing_list(&self, conclusion: Statement) -> Option<usize> {
        let (at, item) = self.article.sentences().rfind(|(_, it)| it.list.is_some())?;
        let has_block =
            self.article.passages[at..].iter().any(|it| matches!(it, Passage::Block(_)));
        item.list.filter(|_| conclusion.at <= at && !has_block)
    }

    /// The last emphasised value about each other example, if it is worded like an answer.
    fn other_conclusions(&self, all: &[Statement<'a>], main: Statement) -> Vec<Statement<'a>> {
        let about = |input| {
            let mut stressed = all.iter().rev().filter(|it| it.value.stress == Stress::Full);
            stressed.find(|it| self.of_passage[it.at] == Some(input)).copied()
        };
        let is_answer = |it: &Statement| {
            let is_alone =
                it.sentence.values.iter().filter(|it| it.stress == Stress::Full).count() == 1;
            let is_item = it.sentence.list.is_some() && !it.sentence.text.ends_with(':');
            let is_alike = shared_words(it.sentence, main.sentence) > 1
                || self.question.is_echoed_by(it.sentence);
            is_alone && !is_item && is_alike
        };
        (0..self.inputs.len()).filter_map(about).filter(is_answer).collect()
    }

    fn tied(&self, Statement { at, sentence, value }: Statement) -> Option<Finding> {
        let input = &self.inputs[self.of_passage[at]?];
        let announces =
            matches!(self.article.passages.get(at + 1), Some(Passage::Block(it)) if it == input);
        let is_answer = !self.question.is_left_open_by(sentence)
            && input.trim() != value.result
            && (value.stress > Stress::Plain || !announces);
        is_answer.then(|| self.guess(input.clone(), value, sentence))
    }

    /// A list that goes through an example line by line has no examples of its own.
    fn listed(&self, list: usize, shape: &Shape) -> Vec<Finding> {
        let items = lists::examples(self.article, list, shape, &self.question);
        let is_piece = |item: &lists::Item| {
            let is_line = |input: &String| input.lines().any(|line| line == item.input.trim_end());
            self.inputs.iter().any(|input| *input != item.input && is_line(input))
        };
        if items.iter().filter(|item| is_piece(item)).count() * 2 > items.len() {
            return Vec::new();
        }
        let items = items.into_iter().take(MOST_ITEMS);
        items.map(|item| self.guess(item.input, item.answer, item.sentence)).collect()
    }

    fn guess(&self, input: String, answer: &Value, sentence: &Sentence) -> Finding {
        let (answer, sentence) = (answer.result.clone(), sentence.text.clone());
        Finding { part: self.part, input, answer, sentence }
    }
}
