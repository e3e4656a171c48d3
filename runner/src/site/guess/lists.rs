//! Examples that stand in a list: one an item, or one line an item.

use super::question::Question;
use super::shape::Shape;
use crate::site::article::{Article, Sentence, Stress, Value, is_number};

/// An item that gives an input and its answer.
pub(super) struct Item<'a> {
    pub input: String,
    pub answer: &'a Value,
    pub sentence: &'a Sentence,
}

/// The sentences of each item.
fn items(article: &Article, list: usize) -> Vec<Vec<&Sentence>> {
    let all = article.sentences().map(|(_, sentence)| sentence);
    let inside: Vec<_> = all.filter(|sentence| sentence.list == Some(list)).collect();
    inside.chunk_by(|one, next| one.paragraph == next.paragraph).map(<[_]>::to_vec).collect()
}

/// The list as one input, if each item opens with one of its lines.
pub(super) fn as_one_input(article: &Article, list: usize, shape: &Shape) -> Option<String> {
    let line = |item: &Vec<&Sentence>| {
        let code = &item[0].values.first()?.code;
        (item[0].text.starts_with(code) && !item[0].has_emphasis()).then(|| format!("{code}\n"))
    };
    let lines: Vec<_> = items(article, list).iter().map(line).collect::<Option<_>>()?;
    let input = lines.concat();
    (lines.len() > 2 && !shape.is_one_line() && shape.fits(&input)).then_some(input)
}

/// The items that are examples of their own.
pub(super) fn examples<'a>(
    article: &'a Article,
    list: usize,
    shape: &Shape,
    question: &Question,
) -> Vec<Item<'a>> {
    items(article, list).iter().filter_map(|item| example(item, shape, question)).collect()
}

/// Whether the items answer for inputs of their own, which need not be whole ones.
pub(super) fn has_own_inputs(article: &Article, list: usize) -> bool {
    let is_input = |value: &Value| value.code.len() > 4 && !is_number(&value.result);
    items(article, list).iter().all(|item| item[0].values.first().is_some_and(is_input))
}

/// `None` also if the item leaves a choice of answers.
fn example<'a>(item: &[&'a Sentence], shape: &Shape, question: &Question) -> Option<Item<'a>> {
    let mut values = item
        .iter()
        .flat_map(|&sentence| sentence.values.iter().map(move |value| (value, sentence)));
    let (input, _) = values.next().filter(|(first, _)| shape.fits_item(&first.code))?;
    let mut answers: Vec<_> = values
        .filter(|(value, _)| !value.is_aside || value.stress == Stress::Full)
        .filter(|(value, _)| question.admits(value) && value.code != input.code)
        .collect();
    if answers.iter().any(|(value, _)| is_number(&value.result)) {
        answers.retain(|(value, _)| is_number(&value.result));
    }
    if answers.iter().any(|(value, _)| value.stress == Stress::Full) {
        answers.retain(|(value, _)| value.stress == Stress::Full);
    }
    let &(last, sentence) = answers.last()?;
    // One text that turns into another shows a step, and not the answer.
    let is_step = last.stress == Stress::Plain
        && sentence.says("becomes")
        && question.words_shared_with(sentence) == 0;
    let answer = question.choose(sentence, answers.iter().map(|(value, _)| *value))?;
    (!is_step).then(|| Item { input: format!("{}\n", input.code), answer, sentence })
}
