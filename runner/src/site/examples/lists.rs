//! Examples that stand in a list: one an item, or one line an item.

use super::article::{Article, Sentence, Stress, Value, is_number};
use super::question::Question;
use super::shape::Shape;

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

/// The items that are examples of their own. Where some leave no choice of answer, only those.
pub(super) fn examples<'a>(
    article: &'a Article,
    list: usize,
    shape: &Shape,
    question: &Question,
) -> Vec<Item<'a>> {
    let found = items(article, list).into_iter().filter_map(|it| example(&it, shape, question));
    let (sure, unsure): (Vec<_>, Vec<_>) = found.partition(|(_, is_sure)| *is_sure);
    let chosen = if sure.is_empty() { unsure } else { sure };
    chosen.into_iter().map(|(item, _)| item).collect()
}

fn example<'a>(
    item: &[&'a Sentence],
    shape: &Shape,
    question: &Question,
) -> Option<(Item<'a>, bool)> {
    let mut values = item.iter().flat_map(|&it| it.values.iter().map(move |value| (value, it)));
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
    let &(answer, sentence) = answers.last()?;
    let is_sure = answers.iter().all(|(other, _)| other.result == answer.result);
    Some((Item { input: format!("{}\n", input.code), answer, sentence }, is_sure))
}
