//! Picks a part's answers from its values, and ties each to its input.

use super::lists;
use super::question::{Question, shared_words};
use super::shape::Shape;
use super::subject::Subject;
use crate::puzzle::Part;
use crate::site::article::{Article, Passage, Sentence, Stress, Value, is_number};

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub part: Part,
    pub input: String,
    pub answer: String,
    /// The sentence that gives the answer.
    pub sentence: String,
}

/// More examples than this from one list would crowd out the real input's answer on the screen.
const MOST_ITEMS: usize = 6;

pub(super) struct Reading<'a> {
    pub part: Part,
    pub article: &'a Article,
    pub question: Question,
    pub shape: Option<&'a Shape>,
    pub inputs: &'a [String],
    /// For each passage.
    pub subject_at: Vec<Option<Subject>>,
    /// An earlier part emphasised its answer, so this one would too.
    pub expects_emphasis: bool,
}

/// A value that could be an answer, where the text gives it.
#[derive(Clone, Copy)]
struct Statement<'a> {
    at: usize,
    sentence: &'a Sentence,
    value: &'a Value,
}

impl<'a> Reading<'a> {
    pub fn findings(&self) -> Vec<Finding> {
        let mut statements = self.statements();
        let list = self.closing_list(&statements);
        let listed =
            list.zip(self.shape).map(|(list, shape)| self.listed(list, shape)).unwrap_or_default();
        // Such a list's values belong to its items, and not to the block above it.
        if list.is_some_and(|list| !listed.is_empty() || lists::has_own_inputs(self.article, list))
        {
            statements.retain(|statement| statement.sentence.list != list);
        }
        let main = self
            .conclusion(&statements)
            .and_then(|statement| Some((statement, self.with_input(statement)?)));
        let (model, main) = match (main, listed.first()) {
            (Some((main, finding)), None) => (main.sentence, Some(finding)),
            (_, Some(item)) => (item.sentence, None),
            (None, None) => return Vec::new(),
        };
        let others = self
            .other_conclusions(&statements, model)
            .filter_map(|statement| self.with_input(statement));
        let listed =
            listed.iter().map(|item| self.finding(&item.input, item.answer, item.sentence));
        let mut findings: Vec<Finding> = Vec::new();
        for finding in main.into_iter().chain(others).chain(listed) {
            if findings.iter().all(|old| old.input != finding.input) {
                findings.push(finding);
            }
        }
        findings
    }

    /// Values before the first word of an example belong to the rules.
    fn statements(&self) -> Vec<Statement<'a>> {
        let is_example = |passage: &Passage| {
            let words = "example|examples|above|suppose|same";
            passage
                .sentence()
                .is_none_or(|sentence| sentence.list.is_some() || sentence.says(words))
        };
        let last = self.article.sentences().rev().find(|(at, _)| *at < self.question.at);
        let ends_on_answer =
            last.filter(|(_, sentence)| sentence.has_emphasis() && !sentence.says("you|your"));
        let start = self.article.passages.iter().position(is_example);
        let start = start.or(ends_on_answer.map(|(at, _)| at)).unwrap_or(usize::MAX);
        let is_in_reach = |&(at, sentence): &(usize, &Sentence)| {
            // The question's paragraph is about the real input.
            let is_apart =
                sentence.paragraph != self.question.paragraph() || sentence.has_emphasis();
            let is_before = (start..self.question.at).contains(&at) && is_apart;
            is_before || (at >= start && at != self.question.at && sentence.says("example"))
        };
        (self.article.sentences().filter(is_in_reach))
            .flat_map(|(at, sentence)| {
                sentence.values.iter().map(move |value| Statement { at, sentence, value })
            })
            .filter(|statement| self.question.admits(statement.value))
            .collect()
    }

    /// Counts the paragraphs after the statement's own.
    fn distance_to_end(&self, statement: &Statement) -> usize {
        let later = self.article.sentences().filter(|(at, _)| *at >= statement.at);
        let mut paragraphs: Vec<_> = later.map(|(_, sentence)| sentence.paragraph).collect();
        paragraphs.dedup();
        paragraphs.len() - 1
    }

    /// The last emphasised value. Early years emphasise none, and end on the answer.
    fn conclusion(&self, statements: &[Statement<'a>]) -> Option<Statement<'a>> {
        let stressed = |stress| {
            statements.iter().rev().filter(move |statement| statement.value.stress == stress)
        };
        let is_closing = |statement: &&Statement| self.distance_to_end(statement) <= 2;
        let full = stressed(Stress::Full).next().map(|last| {
            // What follows an answer in brackets is a remark.
            let mut beside = stressed(Stress::Full)
                .take_while(|statement| statement.sentence.paragraph == last.sentence.paragraph);
            beside.find(|statement| !statement.value.is_aside).unwrap_or(last)
        });
        let slight = stressed(Stress::Slight).next().filter(is_closing);
        (statements.last().filter(|statement| statement.at > self.question.at))
            .or(full.filter(is_closing))
            .or(slight.filter(|slight| full.is_none_or(|full| full.at < slight.at)))
            .or(full)
            .or_else(|| self.plain_conclusion(statements))
            .copied()
    }

    /// The last value of the last paragraph that has any, if its words suggest an answer.
    fn plain_conclusion<'b>(&self, statements: &'b [Statement<'a>]) -> Option<&'b Statement<'a>> {
        let last = statements.last().filter(|statement| statement.sentence.list.is_none())?;
        let distance = self.distance_to_end(last);
        let suggests_answer =
            |statement: &&Statement| match statement.sentence.says("example|above") {
                true => distance <= 2,
                false => {
                    distance <= 1
                        && !self.expects_emphasis
                        && self.question.words_shared_with(statement.sentence) > 0
                }
            };
        let beside = statements.iter().rev();
        let beside =
            beside.take_while(|statement| statement.sentence.paragraph == last.sentence.paragraph);
        let mut candidates: Vec<_> = beside.filter(suggests_answer).collect();
        if candidates.iter().any(|statement| is_number(&statement.value.result)) {
            candidates.retain(|statement| is_number(&statement.value.result));
        }
        let Statement { at, sentence, .. } = **candidates.first()?;
        candidates.retain(|statement| statement.at == at);
        let value = self
            .question
            .choose(sentence, candidates.iter().rev().map(|statement| statement.value))?;
        candidates.into_iter().find(|statement| std::ptr::eq(statement.value, value))
    }

    /// The last list, unless an answer or a block comes after it.
    fn closing_list(&self, statements: &[Statement<'a>]) -> Option<usize> {
        let (at, item) = self.article.sentences().rfind(|(_, sentence)| sentence.list.is_some())?;
        let has_block =
            self.article.passages[at..].iter().any(|passage| passage.sentence().is_none());
        let last = statements.iter().rfind(|statement| statement.sentence.list == item.list)?;
        let is_near_end = last.value.stress == Stress::Full || self.distance_to_end(last) <= 3;
        let is_last = self.conclusion(statements).is_none_or(|conclusion| conclusion.at <= at);
        item.list.filter(|_| is_last && is_near_end && !has_block)
    }

    /// The last emphasised value about each example, if it is worded like the `model`.
    fn other_conclusions(
        &self,
        all: &[Statement<'a>],
        model: &Sentence,
    ) -> impl Iterator<Item = Statement<'a>> {
        let about = move |input| {
            let mut stressed =
                all.iter().rev().filter(|statement| statement.value.stress == Stress::Full);
            stressed
                .find(|statement| {
                    self.subject_at[statement.at].is_some_and(|subject| subject.input == input)
                })
                .copied()
        };
        let is_answer = move |Statement { sentence, .. }: &Statement| {
            let stressed = sentence.values.iter().filter(|value| value.stress == Stress::Full);
            let is_item = sentence.list.is_some() && !sentence.text.ends_with(':');
            let shared =
                shared_words(sentence, model).max(self.question.words_shared_with(sentence));
            stressed.count() == 1 && !is_item && shared > 1
        };
        (0..self.inputs.len()).filter_map(about).filter(is_answer)
    }

    fn with_input(&self, Statement { at, sentence, value }: Statement) -> Option<Finding> {
        let input = &self.inputs[self.subject_at[at].filter(|subject| subject.is_clear)?.input];
        let announces = matches!(self.article.passages.get(at + 1), Some(Passage::Block(block)) if block == input);
        // "With the key 18, it is 5" is about 18, whichever key came before.
        let names_another = sentence.values.first().is_some_and(|first| {
            self.shape.is_some_and(|shape| shape.fits_inline(&first.code))
                && first.code.len() * 2 >= input.trim().len()
                && first.stress == Stress::Plain
                && ![input.trim(), &value.code].contains(&first.code.as_str())
                && !(first.is_aside || self.question.gives(first))
        });
        let is_answer = !self.question.is_left_open_by(sentence)
            && !names_another
            && input.trim() != value.result
            && (value.stress > Stress::Plain || !announces);
        is_answer.then(|| self.finding(input, value, sentence))
    }

    /// A list that goes through an example line by line has no examples of its own.
    fn listed(&self, list: usize, shape: &Shape) -> Vec<lists::Item<'a>> {
        let mut items = lists::examples(self.article, list, shape, &self.question);
        let is_piece = |item: &&lists::Item| {
            let is_line = |input: &String| input.lines().any(|line| line == item.input.trim_end());
            self.inputs.iter().any(|input| *input != item.input && is_line(input))
        };
        let is_walk = items.iter().filter(is_piece).count() * 2 > items.len();
        items.truncate(if is_walk { 0 } else { MOST_ITEMS });
        items
    }

    fn finding(&self, input: &str, answer: &Value, sentence: &Sentence) -> Finding {
        Finding {
            part: self.part,
            input: input.to_owned(),
            answer: answer.result.clone(),
            sentence: sentence.text.clone(),
        }
    }
}
