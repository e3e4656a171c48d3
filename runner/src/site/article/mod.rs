//! One part's text, reduced to its blocks and its sentences.

mod markup;
mod passage;

pub use passage::{Passage, Sentence, Stress, Value, is_number};

use scraper::ElementRef;

#[derive(Clone, Debug, Default)]
pub struct Article {
    pub passages: Vec<Passage>,
}

impl Article {
    pub fn read(article: ElementRef) -> Self {
        Self { passages: markup::passages(article) }
    }

    pub fn blocks(&self) -> impl Iterator<Item = &str> {
        self.passages.iter().filter_map(|passage| match passage {
            Passage::Block(text) => Some(text.as_str()),
            Passage::Sentence(_) => None,
        })
    }

    /// Each emphasised value, with its sentence.
    pub fn emphasised(&self) -> impl Iterator<Item = (&str, &str)> {
        self.sentences().flat_map(|(_, sentence)| {
            let values = sentence.values.iter().filter(|value| value.stress > Stress::Plain);
            values.map(|value| (value.result.as_str(), sentence.text.as_str()))
        })
    }

    /// With the place of each among the passages.
    pub fn sentences(&self) -> impl DoubleEndedIterator<Item = (usize, &Sentence)> {
        self.passages.iter().enumerate().filter_map(|(at, passage)| Some((at, passage.sentence()?)))
    }
}
