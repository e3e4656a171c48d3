//! Follows which example the text is speaking of, as a reader does.

use super::article::{Article, Passage, Sentence};
use super::lists;
use super::shape::{Shape, is_redrawn};

const OFFERS: &[&str] =
    &["example", "examples", "suppose", "consider", "imagine", "instance", "puzzle input"];
const LARGER: &[&str] = &["larger", "longer", "bigger", "complex", "complicated", "interesting"];
const FURTHER: &[&str] = &["another", "second", "third", "new", "different", "smaller", "simpler"];
const LOOKS_BACK: &[&str] = &[
    "above",
    "again",
    "same",
    "before",
    "earlier",
    "previous",
    "original",
    "in this example",
    "the first",
    "the second",
    "the third",
    "becomes",
    "become",
    "after",
    "produces",
    "produce",
    "result",
];

/// The inputs met so far, over both parts.
pub(super) struct Subjects<'a> {
    shape: Option<&'a Shape>,
    pub inputs: Vec<String>,
    /// The one being spoken of. `None` also while that is one which could not be read.
    current: Option<usize>,
    /// The one that the part before ended with.
    inherited: Option<usize>,
    /// The one that this part showed as a sample of the puzzle's input.
    sample: Option<usize>,
    /// Those that have been called an example.
    named: Vec<usize>,
}

impl<'a> Subjects<'a> {
    pub fn new(shape: Option<&'a Shape>) -> Self {
        let (inputs, named) = (Vec::new(), Vec::new());
        Self { shape, inputs, current: None, inherited: None, sample: None, named }
    }

    /// For each of the article's passages, the input that it speaks of.
    pub fn follow(&mut self, article: &Article, inherited: Option<usize>) -> Vec<Option<usize>> {
        self.inherited = inherited.or(self.current);
        (self.current, self.sample) = (self.inherited, None);
        let mut subjects: Vec<Option<usize>> = Vec::new();
        for (at, passage) in article.passages.iter().enumerate() {
            match passage {
                Passage::Sentence(sentence) => self.sentence(article, sentence),
                Passage::Block(text) => {
                    let lead = lead_in(article, at);
                    let known = self.inputs.len();
                    self.block(text, &lead);
                    // "This one takes 6 steps:" speaks of the block below it.
                    if self.inputs.len() > known && lead.first().is_some_and(|it| opens(it)) {
                        subjects[at - 1] = self.current;
                    }
                }
            }
            subjects.push(self.current);
        }
        subjects
    }

    fn sentence(&mut self, article: &Article, sentence: &Sentence) {
        if let Some(recalled) = self.recalled(sentence) {
            self.current = Some(recalled);
        }
        let Some(shape) = self.shape.filter(|_| self.inputs.is_empty()) else { return };
        let has_block = || article.blocks().any(|block| shape.fits(block) && block.len() > 3);
        let input = match sentence.list {
            Some(list) => lists::as_one_input(article, list, shape),
            None if sentence.says(&["for example", "suppose", "consider"]) => {
                let mut codes = sentence.values.iter().map(|value| &value.code);
                codes.find(|code| shape.fits_in_passing(code)).map(|code| format!("{code}\n"))
            }
            None => None,
        };
        if let Some(input) = input.filter(|_| !has_block()) {
            self.adopt(input, true);
        }
    }

    /// The earlier example that a sentence names.
    fn recalled(&self, sentence: &Sentence) -> Option<usize> {
        let words: Vec<_> = sentence.words().collect();
        let size = |&index: &usize| self.inputs[index].len();
        let named = || self.named.iter().copied();
        let mut mentions = (1..words.len()).rev().filter(|&at| words[at] == "example");
        let by_name = mentions.find_map(|at| {
            let before = &words[at.saturating_sub(3)..at];
            let is_definite = before.contains(&"the") && !before.contains(&"a");
            before.iter().rev().take(2).filter(|_| is_definite).find_map(|&word| match word {
                "first" => named().next(),
                "original" => self.inherited.or(named().next()),
                "second" => named().nth(1),
                "third" => named().nth(2),
                "smaller" | "small" => named().min_by_key(size),
                "large" | "largest" => named().max_by_key(size),
                _ if LARGER.contains(&word) => named().max_by_key(size),
                _ => None,
            })
        });
        let is_same = sentence.says(&["same"]) && sentence.says(&["as above", "as before"]);
        by_name.or(self.sample.or(self.inherited).filter(|_| is_same))
    }

    fn block(&mut self, text: &str, lead: &[&Sentence]) {
        let last = lead.first();
        let says = |phrases| last.is_some_and(|sentence| sentence.says(phrases));
        let shown_again = (0..self.inputs.len())
            .filter(|&index| shows(text, &self.inputs[index]))
            .max_by_key(|&index| self.inputs[index].len());
        let is_offered = says(OFFERS) && !says(LOOKS_BACK);
        let is_further = (says(LARGER) || says(FURTHER))
            && says(&["example", "here is a", "here s a"])
            && !says(LOOKS_BACK)
            && last.is_some_and(|sentence| self.recalled(sentence).is_none());
        let input = self.input_in(text, is_offered || is_further);
        if shown_again.is_some_and(|it| input.as_ref().is_none_or(|new| *new == self.inputs[it])) {
            self.current = shown_again;
            return;
        }
        let Some(input) = input else {
            if is_further && says(&["example"]) {
                self.current = None;
            }
            return;
        };
        let is_sample = is_offered && lead.iter().any(|it| it.says(&["puzzle input"]));
        let is_derived =
            self.inputs.iter().any(|old| is_redrawn(&input, old) || shows(old, &input));
        let is_detail = self.sample.is_some_and(|it| input.len() * 2 < self.inputs[it].len());
        let is_trace = input.contains("\n\n") && self.inputs.iter().all(|it| !it.contains("\n\n"));
        let states_answer = !is_trace
            && last.is_some_and(|sentence| {
                opens(sentence)
                    && sentence.has_emphasis()
                    && (says(&["this"]) || sentence.list.is_some())
            });
        let is_new = (is_offered && !is_detail) || states_answer || is_sample;
        if self.inputs.is_empty() || is_further || (is_new && !is_derived) {
            self.adopt(input, is_offered || is_further || states_answer);
            if is_sample {
                self.sample = self.current;
            }
        }
    }

    /// The block itself, or the line of it that a trace starts from.
    fn input_in(&self, block: &str, is_offered: bool) -> Option<String> {
        let Some(shape) = self.shape else { return is_offered.then(|| block.to_owned()) };
        if shape.fits(block) {
            return Some(block.to_owned());
        }
        if !shape.is_one_line() {
            return None;
        }
        // A long list is wrapped after its commas, to fit the page.
        let unwrapped = block.replace(",\n", ",");
        if shape.fits(&unwrapped) {
            return Some(unwrapped);
        }
        let mut lines = unwrapped.lines().take(2).filter(|_| is_offered);
        lines.find(|line| line.len() > 4 && shape.fits_line(line)).map(|line| format!("{line}\n"))
    }

    fn adopt(&mut self, input: String, is_named: bool) {
        self.current = Some(self.inputs.len());
        self.named.extend(self.current.filter(|_| is_named));
        self.inputs.push(input);
    }
}

/// The two sentences before a block, the nearest first.
fn lead_in(article: &Article, block: usize) -> Vec<&Sentence> {
    let before = article.passages[..block].iter().rev().take(2);
    before
        .map_while(|passage| match passage {
            Passage::Sentence(sentence) => Some(sentence),
            Passage::Block(_) => None,
        })
        .collect()
}

fn opens(sentence: &Sentence) -> bool {
    sentence.text.ends_with(':') && !sentence.says(LOOKS_BACK)
}

/// Whether the lines of `inner` stand together in `outer`.
fn shows(outer: &str, inner: &str) -> bool {
    format!("\n{outer}").contains(&format!("\n{inner}"))
}
