//! The blocks and emphasised values of a saved puzzle, for the player to pick from.

use crate::puzzle::Part;
use crate::site::article::Article;
use crate::site::html;
use maud::Render;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

#[derive(Default)]
pub struct Outline {
    /// In the page's order. The first is number 1.
    pub blocks: Vec<Block>,
    pub values: Vec<Emphasised>,
}

pub struct Block {
    pub part: Part,
    pub text: String,
}

pub struct Emphasised {
    pub part: Part,
    pub value: String,
    pub sentence: String,
}

impl Outline {
    pub fn of(markdown: &str) -> Self {
        let mut outline = Self::default();
        for (part, markup) in Part::BOTH.into_iter().zip(as_html(markdown)) {
            let article = Article::read(html::parse(markup.as_bytes()).root_element());
            outline
                .blocks
                .extend(article.blocks().map(|text| Block { part, text: text.to_owned() }));
            for (value, sentence) in article.emphasised() {
                // The last mention is the likeliest to state an answer.
                outline.values.retain(|old| (old.part, &*old.value) != (part, value));
                let (value, sentence) = (value.to_owned(), sentence.to_owned());
                outline.values.push(Emphasised { part, value, sentence });
            }
        }
        outline
    }
}

/// Each part in the few elements that [`Article`] reads.
fn as_html(markdown: &str) -> [String; 2] {
    let mut parts = [String::new(), String::new()];
    let mut current = 0;
    for (event, source) in Parser::new(markdown).into_offset_iter() {
        let html = &mut parts[current];
        match event {
            Event::Start(Tag::Heading { .. }) => {
                current = current.max(usize::from(markdown[source].contains("- Part Two -")));
                parts[current].push_str("<h2>");
            }
            Event::Start(tag) => html.extend(element(tag.to_end()).map(|name| format!("<{name}>"))),
            Event::End(tag) => html.extend(element(tag).map(|name| format!("</{name}>"))),
            Event::Text(text) => text.render_to(html),
            Event::Code(code) => maud::html! { code { (*code) } }.render_to(html),
            Event::SoftBreak | Event::HardBreak => html.push(' '),
            _ => {}
        }
    }
    parts
}

fn element(tag: TagEnd) -> Option<&'static str> {
    match tag {
        TagEnd::Heading(_) => Some("h2"),
        TagEnd::Paragraph | TagEnd::Item => Some("p"),
        TagEnd::CodeBlock => Some("pre"),
        TagEnd::Emphasis | TagEnd::Strong => Some("em"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_and_values_are_found_by_part() {
        let outline = Outline::of(
            "## --- Day 1 ---\n\n```\n  <a> &amp;\n\nb\n```\n\nNot `1`. It is *`2 + 3 = 5`*.\n\n\
             ## --- Part Two ---\n\n- *`x,y`* or *9*\n\n```\nc\n```\n",
        );
        let blocks: Vec<_> =
            outline.blocks.iter().map(|block| (block.part, &*block.text)).collect();
        assert_eq!(blocks, [(Part::One, "  <a> &amp;\n\nb\n"), (Part::Two, "c\n")]);
        let values: Vec<_> =
            outline.values.iter().map(|value| (value.part, &*value.value)).collect();
        assert_eq!(values, [(Part::One, "5"), (Part::Two, "x,y"), (Part::Two, "9")]);
        assert_eq!(outline.values[0].sentence, "It is 2 + 3 = 5.");
    }
}
