//! Finds the shape that some lines share.
//!
//! A *column* is the same stretch of each line. It is cut in two at a token that every line has
//! equally often, until what is left is fixed text, one value, a list, or one of a few kinds.

mod kinds;

use super::grammar::{Record, SPACES, Shape, split};
use super::tokens::{Class, Span, Token, are_alike, texts, tokenize};
use super::value::{fits, settle};
use std::cell::Cell;

/// The separators of lists, the loosest first.
const SEPARATORS: [&str; 11] = ["; ", " | ", " -> ", ", ", SPACES, ";", "|", ",", "/", ":", "-"];
/// A shape is proposed from this many lines, and then from those that it does not fit.
const SAMPLE: usize = 100;
/// Fewer items make a record, if their number is the same in each line.
const SHORTEST_LIST: usize = 4;
/// In a longer line, only this many tokens at either end are tried as places to cut.
const ANCHOR_REACH: usize = 30;
const MAX_GAPS: usize = 26;
const MAX_DEPTH: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Strict,
    /// A gap may hold any text, or things of different kinds.
    Loose,
}

/// Counts the work, so that text with no shape is given up in linear time.
pub struct Search {
    fuel: Cell<usize>,
    depth: Cell<usize>,
}

impl Search {
    /// `None` if `size` is over the `limit`.
    pub fn within(size: usize, limit: usize) -> Option<Self> {
        (size <= limit).then(|| Self { fuel: Cell::new(300_000 + 30 * size), depth: Cell::new(0) })
    }

    fn spend(&self, work: usize) -> Option<()> {
        self.fuel.set(self.fuel.get().saturating_sub(work));
        (self.fuel.get() > 0).then_some(())
    }

    pub fn line(&self, lines: &[&str], mode: Mode) -> Option<Shape> {
        let stride = lines.len().div_ceil(SAMPLE).max(1);
        let mut sample: Vec<&str> = lines.iter().step_by(stride).copied().collect();
        loop {
            self.spend(lines.iter().map(|line| line.len() + 1).sum())?;
            let tokens: Vec<_> =
                sample.iter().map(|line| tokenize(line, lines.len() == 1)).collect();
            let spans = sample.iter().zip(&tokens).map(|(line, tokens)| Span { line, tokens });
            let shape = settle(self.column(&spans.collect::<Vec<_>>(), mode)?, &sample)?;
            let misfits: Vec<_> =
                lines.iter().filter(|line| !fits(&shape, line)).take(20).collect();
            match misfits.first() {
                None => return Some(shape),
                Some(misfit) if sample.contains(misfit) => return None,
                Some(_) => sample.extend(misfits),
            }
        }
    }

    pub fn column(&self, column: &[Span], mode: Mode) -> Option<Record> {
        self.spend(column.iter().map(|span| span.tokens.len() + 1).sum())?;
        if column.is_empty() || self.depth.get() == MAX_DEPTH {
            return None;
        }
        self.depth.set(self.depth.get() + 1);
        let record = fixed(column).or_else(|| self.with_gaps(column, mode));
        self.depth.set(self.depth.get() - 1);
        record.filter(|record| record.gaps.len() <= MAX_GAPS)
    }

    /// The rules, from the best evidence to the weakest.
    fn with_gaps(&self, column: &[Span], mode: Mode) -> Option<Record> {
        let texts = texts(column);
        if let Some(shape) = single_value(column, &texts) {
            return Some(shape.into());
        }
        if let Some(record) = self.unpadded(column, mode) {
            return Some(record);
        }
        let anchor = anchor(column);
        let cut = |anchor| self.cut(column, mode, |span| position(span, anchor));
        if let Some(word) = anchor.filter(|token| token.class == Class::Word) {
            return cut(word);
        }
        let list = || self.list(&texts, Mode::Strict, true);
        if let Some(record) = list().or_else(|| kinds::by_keyword(self, column, mode)) {
            return Some(record);
        }
        if let Some(symbol) = anchor {
            return cut(symbol);
        }
        let is_name = || texts.iter().all(|text| fits(&Shape::Word, text)) && are_alike(&texts);
        self.after_one_char(column)
            .or_else(|| self.list(&texts, Mode::Strict, false))
            .or_else(|| self.with_odd_end(column))
            .or_else(|| is_name().then(|| Shape::Word.into()))
            .or_else(|| (mode == Mode::Loose).then(|| self.loosely(column, &texts)))
    }

    fn loosely(&self, column: &[Span], texts: &[&str]) -> Record {
        let is_name = |text: &&str| !text.contains(|c: char| c.is_ascii_digit() || c == ' ');
        let is_long = |span: &Span| span.tokens.len() > 50;
        let by_form = || (!column.iter().any(is_long)).then(|| kinds::by_form(self, column))?;
        let list = || self.list(texts, Mode::Loose, false);
        let typed = (!texts.iter().all(is_name)).then(|| by_form().or_else(list)).flatten();
        typed.unwrap_or(Shape::Text.into())
    }

    /// Cuts each span around the token that `find` points to.
    fn cut(
        &self,
        column: &[Span],
        mode: Mode,
        find: impl Fn(Span) -> Option<usize>,
    ) -> Option<Record> {
        let mut parts = [Vec::new(), Vec::new(), Vec::new()];
        for &span in column {
            let (left, rest) = span.split_at(find(span)?);
            let (middle, right) = rest.split_at(1);
            parts.iter_mut().zip([left, middle, right]).for_each(|(part, span)| part.push(span));
        }
        let [left, middle, right] = &parts;
        let aligns =
            middle[0].text().starts_with("  ") && right[0].classes().next() == Some(Class::Number);
        let middle =
            fixed(middle).filter(|_| !aligns).unwrap_or_else(|| match middle[0].tokens[0].class {
                Class::Word => Shape::Plural(middle[0].text().to_owned()).into(),
                _ => Record { is_padded: true, ..Record::fixed(" ") },
            });
        let before = self.column(left, mode)?;
        // A few words before a colon are one name.
        let is_name = middle.fixed == [":"]
            && before.bare() == Some(&Shape::list(SPACES, Shape::Word))
            && left.iter().all(|span| span.tokens.len() <= 5);
        let before = if is_name { Shape::Text.into() } else { before };
        Some(before.then(middle).then(self.column(right, mode)?))
    }

    /// Takes the spaces off either end.
    fn unpadded(&self, column: &[Span], mode: Mode) -> Option<Record> {
        let is_space = |class| class == Some(Class::Space);
        let starts = |span: Span| is_space(span.classes().next());
        let ends = |span: Span| is_space(span.classes().next_back());
        if column.iter().all(|&span| starts(span)) && !are_spaced_numbers(column) {
            self.cut(column, mode, |_| Some(0))
        } else if column.iter().all(|&span| ends(span)) {
            self.cut(column, mode, |span| Some(span.tokens.len() - 1))
        } else if column.iter().any(|&span| starts(span)) && !are_spaced_numbers(column) {
            let rest = column.iter().map(|&span| span.split_at(starts(span).into()).1);
            let record = self.column(&rest.collect::<Vec<_>>(), Mode::Strict)?;
            record.gaps.first()?.is_number().then_some(Record { is_padded: true, ..record })
        } else {
            None
        }
    }

    fn list(&self, texts: &[&str], mode: Mode, must_be_alike: bool) -> Option<Record> {
        SEPARATORS.into_iter().find_map(|separator| {
            texts.iter().find(|text| {
                text.contains(separator) || separator == SPACES && text.contains('\t')
            })?;
            let lists: Vec<_> = texts.iter().map(|text| split(text, separator)).collect();
            let (length, items) = (lists[0].len(), lists.concat());
            let is_list = length >= SHORTEST_LIST
                || lists.iter().any(|list| list.len() != length)
                || length > 2 && (texts.len() == 1 || separator == ", " && items[0].contains(": "))
                || separator == SPACES && texts.iter().any(|text| text.starts_with(' '));
            let is_whole = |item: &&str| {
                // A `-` that follows no value is a sign.
                (separator != "-" || item.ends_with(char::is_alphanumeric))
                    && !item.is_empty()
                    && item.matches(['(', '[', '{']).count()
                        == item.matches([')', ']', '}']).count()
            };
            if !is_list || !items.iter().all(is_whole) || must_be_alike && !are_alike(&items) {
                return None;
            }
            let item = self.line(&items, mode).filter(Shape::has_values)?;
            // Words and numbers in no order are a sentence.
            let is_sentence = matches!(item, Shape::Kinds(_)) && !separator.contains([',', ';']);
            let is_prose = separator.starts_with(',')
                && matches!(item, Shape::List(SPACES, _))
                && !items.iter().any(|item| item.contains(|c: char| c.is_ascii_digit()));
            let hides_numbers =
                item == Shape::Word && items.iter().any(|item| item.parse::<i64>().is_ok());
            (!item.is_only_text() && !is_sentence && !is_prose && !hides_numbers)
                .then(|| Shape::list(separator, item).into())
        })
    }

    /// Such as `R12`, where nothing stands between two values.
    fn after_one_char(&self, column: &[Span]) -> Option<Record> {
        let has_lead = |span: &Span| match span.tokens {
            [first, _] | [first, _, _] => first.text.len() == 1 && first.class != Class::Number,
            _ => false,
        };
        column.iter().all(has_lead).then_some(())?;
        let is_letter = column.iter().all(|span| span.tokens[0].class == Class::Word);
        let rest: Vec<_> = column.iter().map(|span| span.split_at(1).1).collect();
        Some(Record::from(Shape::Char { is_letter }).then(self.column(&rest, Mode::Strict)?))
    }

    /// A list whose last item is unlike the others.
    fn with_odd_end(&self, column: &[Span]) -> Option<Record> {
        [',', '-'].into_iter().find_map(|separator| {
            let cut = |span: &Span| {
                span.tokens.iter().rposition(|token| token.class == Class::Symbol(separator))
            };
            let halves = column.iter().map(|span| {
                let (list, rest) = span.split_at(cut(span)?);
                Some((list.text(), rest))
            });
            let (lists, ends): (Vec<_>, Vec<_>) = halves.collect::<Option<_>>()?;
            are_alike(&texts(&ends)).then_some(())?;
            let list = self.list(&lists, Mode::Strict, false)?;
            Some(list.then(self.column(&ends, Mode::Strict)?))
        })
    }
}

fn fixed(column: &[Span]) -> Option<Record> {
    let text = column[0].text();
    let is_fixed =
        |span: &Span| span.text() == text && span.tokens.iter().all(|token| !token.is_value);
    column.iter().all(is_fixed).then(|| Record::fixed(text))
}

/// A table of numbers, which any number of spaces may lead.
fn are_spaced_numbers(column: &[Span]) -> bool {
    let is_row = |span: &Span| {
        span.tokens.len() > 2
            && span.classes().all(|class| matches!(class, Class::Number | Class::Space))
    };
    column.iter().all(is_row)
        && column.iter().any(|span| span.text().contains("  "))
        && column.iter().all(|span| span.line.len() == span.text().len())
}

fn single_value(column: &[Span], texts: &[&str]) -> Option<Shape> {
    let all_fit = |shape: &Shape| texts.iter().all(|text| fits(shape, text));
    let is_zero_led = |text: &str| text.len() > 1 && text.starts_with('0');
    let width = texts.iter().find(|text| is_zero_led(text)).map_or(0, |text| text.len().min(4));
    let number = Shape::Number { has_plus: texts.iter().any(|text| text.starts_with('+')), width };
    let tokens = || column.iter().flat_map(|span| span.tokens);
    let has_numbers = tokens().any(|token| token.class == Class::Number);
    let is_one_token = column.iter().all(|span| span.tokens.len() == 1);
    if is_one_token && all_fit(&number) {
        return Some(number);
    }
    // `2x3` and `R12` are cut further, but not `x01` or `7f3a`.
    let is_name = || {
        is_one_token
            || texts.len() == 1
            || tokens().any(|token| is_zero_led(token.text))
            || !are_alike(texts)
    };
    let has_words = tokens().any(|token| token.class == Class::Word);
    let char = Shape::Char { is_letter: has_words };
    if has_numbers && has_words && is_one_token {
        None
    } else if !has_numbers && all_fit(&char) {
        Some(char)
    } else if all_fit(&Shape::Word) && is_name() {
        Some(Shape::Word)
    } else if texts.iter().any(|text| text.contains("[[")) && all_fit(&Shape::Nested) {
        Some(Shape::Nested)
    } else {
        // Short runs of symbols are operators.
        let symbols =
            if texts.iter().any(|text| text.len() > 2) { Shape::Cells } else { Shape::Text };
        tokens().all(|token| matches!(token.class, Class::Symbol(_))).then_some(symbols)
    }
}

/// The token to cut at: one that each span has equally often. A word is best, then a colon,
/// and then the rarest.
fn anchor<'a>(column: &[Span<'a>]) -> Option<&'a Token<'a>> {
    let tokens = column.iter().map(|span| span.tokens).min_by_key(|tokens| tokens.len())?;
    let leads = |first: &&Token| {
        first.class == Class::Word
            && !first.is_value
            && column.iter().all(|span| first.is_like(&span.tokens[0]) && !span.tokens[0].is_value)
    };
    let count_of = |anchor: &Token| {
        let count = |tokens: &[Token]| tokens.iter().filter(|token| is_at(token, anchor)).count();
        let first = count(tokens);
        (first < 8 && column.iter().all(|span| count(span.tokens) == first)).then_some(first)
    };
    tokens.first().filter(leads).or_else(|| {
        let near_ends = tokens
            .iter()
            .take(ANCHOR_REACH)
            .chain(tokens.iter().skip(ANCHOR_REACH).rev().take(ANCHOR_REACH));
        let near_ends = near_ends.filter(|token| !token.is_value);
        // A few long lists may share a word by chance.
        let is_sure = column.len() > 4 || column.iter().all(|span| span.tokens.len() <= 40);
        let rank = |token: &Token| {
            let leading = column
                .iter()
                .filter(|span| span.tokens.first().is_some_and(|first| is_at(first, token)));
            if token.class == Class::Word && (!is_sure || leading.count() > 0) {
                return None;
            }
            let is = |class| token.class == class;
            Some((!is(Class::Word), !is(Class::Symbol(':')), count_of(token)?, is(Class::Space)))
        };
        let ranked = near_ends.filter_map(|token| Some((rank(token)?, token)));
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, token)| token)
    })
}

fn is_at(token: &Token, anchor: &Token) -> bool {
    !token.is_value && token.is_like(anchor)
}

fn position(span: Span, anchor: &Token) -> Option<usize> {
    span.tokens.iter().position(|token| is_at(token, anchor))
}
