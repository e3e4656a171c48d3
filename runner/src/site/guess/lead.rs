//! What the words before a block say about it.

use crate::site::article::{Article, Passage, Sentence, Stress};

const OFFERS: &str = "example|examples|suppose|consider|imagine|instance|puzzle input";
pub(super) const LARGER: &str = "larger|longer|bigger|complex|complicated|interesting";
const FURTHER: &str = "another|second|third|new|different|smaller|simpler";
const PRESENTS: &str = "here is a|here s a|here is an|here s an";
const LOOKS_BACK: &str = "above|again|same|before|earlier|previous|original|in this example|\
    the first|the second|the third|the larger|the smaller|becomes|become|after|produces|produce|result";

#[derive(Default)]
pub(super) struct Lead {
    /// It presents the block as an example, and not as a view of an earlier one.
    pub offers: bool,
    /// It is no more than "For example:".
    pub is_bare_offer: bool,
    /// It calls the block a further example, such as a larger one.
    pub offers_another: bool,
    /// It shows what the puzzle's input is like.
    pub offers_sample: bool,
    /// It shows an earlier example in another form.
    pub looks_back: bool,
    /// It speaks of the block below, and of nothing above.
    pub looks_ahead: bool,
    /// It also gives that block's answer.
    pub states_answer: bool,
}

impl Lead {
    pub fn of(article: &Article, block: usize) -> Self {
        let before = article.passages[..block].iter().rev().take(2);
        let sentences: Vec<&Sentence> = before.map_while(Passage::sentence).collect();
        let Some(last) = sentences.first().filter(|sentence| !sentence.says(LOOKS_BACK)) else {
            return Self { looks_back: !sentences.is_empty(), ..Self::default() };
        };
        let offers = last.says(OFFERS) || last.says(PRESENTS);
        let looks_ahead = last.text.ends_with(':');
        Self {
            offers,
            is_bare_offer: last.words().eq(["for", "example"]),
            offers_another: (last.says(LARGER) || last.says(FURTHER)) && last.says("example"),
            offers_sample: offers && sentences.iter().any(|sentence| sentence.says("puzzle input")),
            looks_back: false,
            looks_ahead,
            states_answer: looks_ahead
                && last.values.iter().any(|value| value.stress > Stress::Plain)
                && (last.says("this") || last.list.is_some()),
        }
    }
}
