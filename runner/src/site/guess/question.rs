//! What a part asks for, which says what its answer can look like.

use crate::site::article::{Article, Sentence, Stress, Value, is_number};

const COUNTING: &str = "how many|how much|how long|how far|sum|total|number|product|multiply|\
    multiplied|add|score|distance|fewest|value|size|length";
const PRODUCTS: &str = "multiply|multiplied|multiplying|product";
const PICTURES: &str = "capital letters|image|message";
const FILLERS: &str = "what|many|much|that|this|these|those|there|your|with|\
    from|have|will|would|does|after|above|example|puzzle|input|using";

pub(super) struct Question {
    /// Its place among the article's passages.
    pub at: usize,
    sentence: Sentence,
    /// The first part's answer was a number.
    follows_number: bool,
}

impl Question {
    /// The last question near the end, or else the last sentence unless that gives an answer.
    pub fn of(article: &Article, earlier_answer: Option<&str>) -> Self {
        let last = article.sentences().next_back();
        let end = last.map_or(0, |(_, sentence)| sentence.paragraph);
        let mut closing =
            article.sentences().rev().take_while(|(_, sentence)| sentence.paragraph + 2 >= end);
        let order = last.filter(|(_, sentence)| sentence.values.is_empty());
        let asked = closing.find(|(_, sentence)| sentence.text.ends_with('?')).or(order);
        Self {
            at: asked.map_or(article.passages.len(), |(at, _)| at),
            sentence: asked.map(|(_, sentence)| sentence.clone()).unwrap_or_default(),
            follows_number: earlier_answer.is_some_and(is_number),
        }
    }

    pub fn paragraph(&self) -> usize {
        self.sentence.paragraph
    }

    fn wants_number(&self) -> bool {
        self.sentence.says(COUNTING)
    }

    pub fn gives(&self, value: &Value) -> bool {
        self.sentence.values.iter().any(|given| given.result == value.result)
    }

    /// Whether the value is of the right kind, and not something that the question itself gives.
    pub fn admits(&self, value: &Value) -> bool {
        let answer = value.result.as_str();
        if self.gives(value) && (value.stress < Stress::Full || answer.len() > 2) {
            return false;
        }
        if is_number(answer) {
            return value.stress == Stress::Full || !self.sentence.says(PICTURES);
        }
        let is_word = answer.len() > 1 && !answer.contains(' ');
        let is_letters = answer.len() > 3 && answer.chars().all(char::is_alphanumeric);
        match value.stress {
            Stress::Full => is_word && !self.sentence.says("how many|how much"),
            _ => !self.wants_number() && is_word && (!self.follows_number || is_letters),
        }
    }

    /// The question wants a product, and the sentence stops at a factor.
    pub fn is_left_open_by(&self, sentence: &Sentence) -> bool {
        self.sentence.says(PRODUCTS)
            && !sentence.says(PRODUCTS)
            && !sentence.says("produces|produce|gives|give|makes|make|get|answer")
            && !sentence.text.contains(['=', '*'])
    }

    /// Of several `values` in a sentence, the one that its words single out: a total, a sum's
    /// result, or a number of the things asked for.
    pub fn choose<'a>(
        &self,
        sentence: &Sentence,
        values: impl Iterator<Item = &'a Value>,
    ) -> Option<&'a Value> {
        let values: Vec<_> = values.collect();
        let last = *values.last()?;
        let is_total = |value: &&Value| sentence.text.contains(&format!("total of {}", value.code));
        let is_counted = |value: &&Value| {
            let mut things =
                self.sentence.words().skip_while(|&word| word != "many").skip(1).take(2);
            things.any(|thing| sentence.text.contains(&format!(" {} {thing}", value.code)))
        };
        let is_clear =
            values.iter().all(|value| value.result == last.result) || last.code != last.result;
        let mut counted = values.iter().copied().filter(is_counted);
        (Some(last).filter(|_| is_clear))
            .or(values.iter().copied().rfind(is_total))
            .or(counted.next().filter(|_| counted.next().is_none()))
    }

    /// Counts the words of the question that the sentence has too.
    pub fn words_shared_with(&self, sentence: &Sentence) -> usize {
        shared_words(&self.sentence, sentence)
    }
}

/// Counts the words of substance that both have, whatever their endings.
pub(super) fn shared_words(one: &Sentence, other: &Sentence) -> usize {
    let stems = |sentence: &Sentence| -> std::collections::BTreeSet<String> {
        let words = sentence
            .words()
            .filter(|word| word.len() > 3 && FILLERS.split('|').all(|filler| filler != *word));
        words.map(|word| word.trim_end_matches('s').chars().take(5).collect()).collect()
    };
    stems(one).intersection(&stems(other)).count()
}
