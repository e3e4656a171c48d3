//! Follows which example the text is speaking of, as a reader does.

use super::lead::{LARGER, Lead};
use super::likeness::{depicts, is_redrawn, shows};
use super::lists;
use super::shape::Shape;
use crate::site::article::{Article, Passage, Sentence};
use std::collections::BTreeSet;

/// The input that a passage speaks of.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub input: usize,
    /// No other possible input has been shown since.
    pub is_clear: bool,
}

/// The possible inputs met so far, over both parts.
pub(super) struct Subjects<'a> {
    shape: Option<&'a Shape>,
    pub inputs: Vec<String>,
    /// `None` also while the text speaks of an example that could not be read.
    current: Option<Subject>,
    /// The one that gave the part before its answer.
    inherited: Option<usize>,
    /// The one that this part showed as a sample of the puzzle's input.
    sample: Option<usize>,
    /// Those that have been called an example.
    named: BTreeSet<usize>,
}

impl<'a> Subjects<'a> {
    pub fn new(shape: Option<&'a Shape>) -> Self {
        let (inputs, named) = Default::default();
        Self { shape, inputs, current: None, inherited: None, sample: None, named }
    }

    /// The subject of each of the article's passages.
    pub fn follow(&mut self, article: &Article, inherited: Option<usize>) -> Vec<Option<Subject>> {
        self.inherited = inherited.or(self.current.map(|subject| subject.input));
        self.sample = None;
        self.turn_to(self.inherited);
        let is_wrapped = article.sentences().any(|(_, sentence)| sentence.says("wrapped"));
        let fits =
            |block| self.shape.is_some_and(|shape| shape.input_in(block, is_wrapped).is_some());
        let is_inline = self.inputs.is_empty() && !article.blocks().any(fits);
        let mut subjects = Vec::new();
        for (at, passage) in article.passages.iter().enumerate() {
            match passage {
                Passage::Sentence(sentence) => {
                    self.follow_mention(sentence);
                    if is_inline {
                        self.find_inline_input(article, sentence);
                    }
                }
                Passage::Block(text) => {
                    let lead = Lead::of(article, at);
                    // "This one takes 6 steps:" speaks of the block below it.
                    if self.read_block(text, &lead, is_wrapped) && lead.looks_ahead {
                        subjects[at - 1] = self.current;
                    }
                }
            }
            subjects.push(self.current);
        }
        subjects
    }

    fn turn_to(&mut self, input: Option<usize>) {
        self.current = input.map(|input| Subject { input, is_clear: true });
    }

    fn add_input(&mut self, input: String, is_named: bool) {
        let index = self.inputs.len();
        self.inputs.push(input);
        self.named.extend(is_named.then_some(index));
        self.turn_to(Some(index));
    }

    /// Turns to the earlier example that a sentence names.
    fn follow_mention(&mut self, sentence: &Sentence) {
        let words: Vec<_> = sentence.words().collect();
        let size = |&index: &usize| self.inputs[index].len();
        let named = || self.named.iter().copied();
        let nth = |n| named().nth(n).or((n < self.inputs.len()).then_some(n));
        let mut mentions = (1..words.len()).rev().filter(|&at| words[at] == "example");
        let by_name = mentions.find_map(|at| {
            let before = &words[at.saturating_sub(3)..at];
            let is_definite = before.contains(&"the") && !before.contains(&"a");
            before.iter().rev().take(2).filter(|_| is_definite).find_map(|&word| match word {
                "original" => self.inherited.or(nth(0)),
                "first" => nth(0),
                "second" => nth(1),
                "third" => nth(2),
                "smaller" | "small" => named().min_by_key(size),
                "large" | "largest" => named().max_by_key(size),
                _ if LARGER.split('|').any(|larger| larger == word) => named().max_by_key(size),
                _ => None,
            })
        });
        let is_same = sentence.says("same") && sentence.says("as above|as before");
        if let Some(input) = by_name.or(self.sample.or(self.inherited).filter(|_| is_same)) {
            self.named.insert(input);
            self.turn_to(Some(input));
        }
    }

    /// On a page whose blocks are no inputs, a list or a sentence may give one.
    fn find_inline_input(&mut self, article: &Article, sentence: &Sentence) {
        let Some(shape) = self.shape else { return };
        let input = match sentence.list {
            Some(list) if self.inputs.is_empty() => lists::as_one_input(article, list, shape),
            None if sentence.says("for example|suppose|consider") => {
                let codes = sentence.values.iter().map(|value| &value.code);
                let fitting = codes.filter(|code| shape.fits_inline(code));
                fitting.min_by_key(|code| shape.distance(code)).map(|code| format!("{code}\n"))
            }
            _ => None,
        };
        let Some(input) = input.filter(|input| !self.inputs.contains(input)) else { return };
        if self.inputs.iter().all(|old| shape.distance(&input) < shape.distance(old)) {
            self.add_input(input, true);
        } else if sentence.says("suppose") {
            self.turn_to(None);
        }
    }

    /// Returns whether the block is a new example.
    fn read_block(&mut self, block: &str, lead: &Lead, is_wrapped: bool) -> bool {
        let is_first = self.inputs.is_empty();
        let input = match self.shape {
            Some(shape) => shape
                .input_in(block, is_wrapped)
                .or_else(|| shape.line_in(block).filter(|_| lead.offers))
                // A few characters say less about an input's form than the page does.
                .or_else(|| {
                    (is_first && lead.is_bare_offer && shape.is_short()).then(|| block.to_owned())
                }),
            None => lead.offers.then(|| block.to_owned()),
        };
        let shown_again = (0..self.inputs.len())
            .filter(|&index| shows(block, &self.inputs[index]))
            .max_by_key(|&index| self.inputs[index].len());
        if shown_again
            .is_some_and(|index| input.as_ref().is_none_or(|new| *new == self.inputs[index]))
        {
            self.turn_to(shown_again);
            return false;
        }
        let Some(input) = input else {
            if lead.offers_another {
                self.turn_to(None);
            } else {
                self.turn_to_depicted(block);
            }
            return false;
        };
        let is_derived =
            self.inputs.iter().any(|old| is_redrawn(&input, old) || shows(old, &input));
        let is_detail = self.sample.is_some_and(|index| input.len() * 2 < self.inputs[index].len());
        let is_offered = (lead.offers && !is_detail) || lead.offers_sample || lead.states_answer;
        if is_first || lead.offers_another || (is_offered && !is_derived) {
            self.sample = lead.offers_sample.then_some(self.inputs.len()).or(self.sample);
            self.add_input(input, is_offered);
            return true;
        }
        if is_derived || lead.looks_back {
            self.turn_to_depicted(block);
        } else {
            self.inputs.push(input);
            self.current.iter_mut().for_each(|subject| subject.is_clear = false);
        }
        false
    }

    /// A drawing or a trace of another example than the current one changes the subject.
    fn turn_to_depicted(&mut self, block: &str) {
        let is_depicted = |&index: &usize| depicts(block, &self.inputs[index]);
        if let Some(current) = self.current.filter(|subject| !is_depicted(&subject.input)) {
            let others = self.named.iter().copied().filter(|&index| index != current.input);
            if let Some(other) = others.rev().find(is_depicted) {
                self.turn_to(Some(other));
            }
        }
    }
}
