//! Reads an article's HTML into passages.

use super::passage::{Passage, Sentence, Stress, Value, is_number};
use crate::site::html::{self, block_text};
use crate::text;
use scraper::{ElementRef, Node};

pub(super) fn passages(article: ElementRef) -> Vec<Passage> {
    let mut reader = PassageCollector::default();
    reader.children(article);
    reader.end_paragraph();
    reader.passages
}

#[derive(Default)]
struct PassageCollector {
    passages: Vec<Passage>,
    sentence: Sentence,
    paragraphs: usize,
    lists: usize,
    list: Option<usize>,
    brackets: usize,
    /// The emphasised text that is being read.
    emphasis: Option<String>,
    /// Elements that are open. Tag soup can nest without end.
    depth: usize,
}

const DEEPEST: usize = 64;

impl PassageCollector {
    fn children(&mut self, element: ElementRef) {
        self.depth += 1;
        for node in element.children() {
            match (node.value(), ElementRef::wrap(node)) {
                (Node::Text(prose), _) => self.prose(prose),
                (_, Some(child)) if self.depth < DEEPEST => self.element(child),
                _ => {}
            }
        }
        self.depth -= 1;
    }

    fn element(&mut self, element: ElementRef) {
        match element.value().name() {
            "h2" => {}
            "pre" => {
                self.end_sentence();
                let text = block_text(element);
                if !text.trim().is_empty() {
                    self.passages.push(Passage::Block(text));
                }
            }
            "code" => self.code(element),
            "em" => self.emphasis(element),
            "ul" | "ol" if self.list.is_none() => {
                self.end_paragraph();
                self.lists += 1;
                self.list = Some(self.lists);
                self.children(element);
                self.end_paragraph();
                self.list = None;
            }
            "p" | "li" => {
                self.end_paragraph();
                self.children(element);
                self.end_paragraph();
            }
            _ => self.children(element),
        }
    }

    fn emphasis(&mut self, element: ElementRef) {
        let words = html::words(element);
        if is_number(&words) && html::all(element, "code").next().is_none() {
            return self.value(words.clone(), words, Stress::Slight);
        }
        let outer = self.emphasis.replace(words);
        self.children(element);
        self.emphasis = outer;
    }

    fn code(&mut self, element: ElementRef) {
        let code = block_text(element).trim().to_owned();
        let line = text::one_line(&code);
        let last = line.rsplit('=').next().unwrap_or_default().trim();
        let is_sum = is_number(last)
            && line.starts_with(|c: char| !c.is_alphabetic())
            && line.contains(['+', '*', ' ']);
        // Emphasis inside code marks an answer only if it covers the whole, or a sum's result.
        let inner = html::all(element, "em").last().map(html::words);
        let inner = inner.filter(|inner| *inner == line || (inner == last && line.contains('=')));
        let stress = match &self.emphasis {
            _ if inner.is_some() => Stress::Full,
            Some(outer) if *outer == line => Stress::Full,
            Some(outer) if outer.split(' ').count() <= 3 => Stress::Slight,
            _ => Stress::Plain,
        };
        let result = inner.unwrap_or_else(|| if is_sum { last.to_owned() } else { line.clone() });
        if !code.is_empty() {
            self.value(code, result, stress);
        }
    }

    fn value(&mut self, code: String, result: String, stress: Stress) {
        self.sentence.text.push_str(&code);
        self.sentence.prose.push(' ');
        let is_aside = self.brackets > 0 || self.sentence.says("because|since");
        self.sentence.values.push(Value { code, result, stress, is_aside });
    }

    fn prose(&mut self, prose: &str) {
        for c in prose.chars() {
            let before = self.sentence.text.trim_end_matches([')', '"']);
            if c.is_whitespace()
                && before.ends_with(['.', '?', '!'])
                && self.sentence.prose.ends_with('.')
            {
                self.end_sentence();
            }
            match c {
                '(' => self.brackets += 1,
                ')' => self.brackets = self.brackets.saturating_sub(1),
                _ => {}
            }
            self.sentence.text.push(c);
            // The full stop stays for now, to tell it from one that ends a piece of code.
            match c {
                '.' | '?' | '!' => self.sentence.prose.push_str(" ."),
                ')' | '"' => {}
                _ if c.is_alphanumeric() => self.sentence.prose.extend(c.to_lowercase()),
                _ => self.sentence.prose.push(' '),
            }
        }
    }

    fn end_sentence(&mut self) {
        let Sentence { text, prose, values, .. } = std::mem::take(&mut self.sentence);
        let text = text::one_line(&text);
        if !text.is_empty() {
            let prose = format!(" {} ", text::one_line(&prose.replace('.', " ")));
            let (paragraph, list) = (self.paragraphs, self.list);
            self.passages.push(Passage::Sentence(Sentence {
                text,
                prose,
                values,
                paragraph,
                list,
            }));
        }
    }

    fn end_paragraph(&mut self) {
        self.end_sentence();
        self.paragraphs += 1;
        self.brackets = 0;
    }
}
