//! A puzzle's Markdown, laid out for the terminal.

use super::{Audience, BOLD, NOTABLE, json, paint};
use crate::puzzle::Puzzle;
use crate::text;
use anstyle::{AnsiColor, Style};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

const CODE: Style = AnsiColor::Cyan.on_default();

/// Longer lines are hard to read, however wide the window.
const WIDEST: usize = 100;

pub fn show_puzzle(Puzzle { year, day }: Puzzle, markdown: &str, audience: Audience) {
    if audience == Audience::Json {
        return json::object(
            &serde_json::json!({ "year": year, "day": day, "markdown": markdown }),
        );
    }
    let columns = console::Term::stdout().size_checked().map_or(80, |(_, columns)| columns.into());
    super::line(render(markdown, WIDEST.min(columns)).trim_end());
}

#[derive(Default)]
struct Page {
    done: String,
    /// The paragraph that is being read, not yet wrapped.
    paragraph: String,
    /// For each open list, its next number if it has numbers.
    lists: Vec<Option<u64>>,
    bullet: String,
    emphasis: usize,
    is_in_block: bool,
}

fn render(markdown: &str, width: usize) -> String {
    let mut page = Page::default();
    for event in Parser::new(markdown) {
        match event {
            Event::Text(text) if page.is_in_block => {
                page.done.extend(
                    text::printable(&text)
                        .lines()
                        .map(|line| format!("    {}\n", paint(CODE, line))),
                );
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                page.add(&text, Style::new(), BOLD)
            }
            Event::Code(code) => page.add(&code, CODE, NOTABLE),
            Event::SoftBreak => page.paragraph.push(' '),
            Event::HardBreak => page.paragraph.push('\n'),
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Heading { .. }) => page.emphasis += 1,
            Event::End(TagEnd::Emphasis | TagEnd::Strong) => page.emphasis -= 1,
            Event::End(TagEnd::Heading(_)) => {
                page.emphasis -= 1;
                page.end_block(width);
            }
            Event::Start(Tag::CodeBlock(_)) => {
                page.wrap(width);
                page.is_in_block = true;
            }
            Event::Start(Tag::List(first)) => {
                page.wrap(width);
                page.lists.push(first);
            }
            Event::Start(Tag::Item) => page.start_item(),
            Event::End(TagEnd::Item) => page.wrap(width),
            Event::End(TagEnd::List(_)) => {
                page.lists.pop();
                if page.lists.is_empty() {
                    page.end_block(width);
                }
            }
            Event::End(TagEnd::Paragraph | TagEnd::CodeBlock | TagEnd::HtmlBlock) => {
                page.end_block(width)
            }
            _ => {}
        }
    }
    page.done
}

impl Page {
    /// Markdown can spell an escape code as an entity, so text is made safe here, after parsing.
    fn add(&mut self, text: &str, plain: Style, emphasised: Style) {
        self.paragraph +=
            &paint(if self.emphasis > 0 { emphasised } else { plain }, text::printable(text));
    }

    fn start_item(&mut self) {
        self.bullet = match self.lists.last_mut() {
            Some(Some(number)) => format!("{}. ", std::mem::replace(number, *number + 1)),
            _ => "- ".to_owned(),
        };
    }

    fn wrap(&mut self, width: usize) {
        let (indent, bullet) = ("  ".repeat(self.lists.len()), std::mem::take(&mut self.bullet));
        let (first, later) = (format!("{indent}{bullet}"), " ".repeat(indent.len() + bullet.len()));
        let options = textwrap::Options::new(width)
            .initial_indent(&first)
            .subsequent_indent(&later)
            .break_words(false);
        if !self.paragraph.is_empty() {
            self.done += &textwrap::fill(
                &std::mem::take(&mut self.paragraph),
                options.word_splitter(textwrap::WordSplitter::NoHyphenation),
            );
            self.done.push('\n');
        }
    }

    fn end_block(&mut self, width: usize) {
        self.wrap(width);
        self.is_in_block = false;
        if !self.done.ends_with("\n\n") {
            self.done.push('\n');
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_wraps_and_blocks_do_not() {
        let markdown = "## Hi\n\none *two* `three` four&#27;[2J\n\n```\na long line that stays whole\n  b\n```\n\n* first item of two\n  1. inner\n* last\n";
        let expected = "Hi\n\none two three\nfour[2J\n\n    a long line that stays whole\n      b\n\n  - first item\n    of two\n    1. inner\n  - last\n\n";
        assert_eq!(console::strip_ansi_codes(&render(markdown, 14)), expected);
    }
}
