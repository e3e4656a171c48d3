//! Guesses a puzzle's example and its answers. At best, four guesses in five are right.

use crate::puzzle::Part;
use crate::site::html::{all, block_text, is_inside, words};
use scraper::ElementRef;
use std::collections::BTreeMap;

#[derive(Debug, PartialEq)]
pub struct Guess {
    pub input: String,
    pub answers: BTreeMap<Part, String>,
}

/// `articles` has one element for each part that is open.
pub fn example(articles: &[ElementRef]) -> Option<Guess> {
    let input = Some(block_text(example_block(*articles.first()?)?))
        .filter(|text| !text.trim().is_empty())?;
    let answers =
        Part::BOTH.into_iter().zip(articles).filter_map(|(part, &it)| Some((part, answer(it)?)));
    Some(Guess { input, answers: answers.collect() })
}

/// The first block after a paragraph that announces an example, or else the first block.
fn example_block(article: ElementRef) -> Option<ElementRef> {
    let announces = |element: ElementRef| {
        let sentence = || words(element).to_lowercase();
        element.value().name() == "p" && sentence().contains("example") && sentence().ends_with(':')
    };
    let mut after = article.descendent_elements().skip_while(|&element| !announces(element));
    after.find(|element| element.value().name() == "pre").or_else(|| all(article, "pre").next())
}

/// The last emphasised code outside the blocks, or else the last code.
fn answer(article: ElementRef) -> Option<String> {
    let codes: Vec<_> = all(article, "code").filter(|&code| !is_inside(code, "pre")).collect();
    codes
        .iter()
        .rev()
        .find_map(|&code| emphasised(code))
        .or(codes.last().copied())
        .map(words)
        .filter(|it| !it.is_empty())
}

/// Of `1 + 2 = <em>3</em>`, only the emphasised end is the answer. And code that is merely part of
/// an emphasised sentence, as the closing question is, is not emphasised itself.
fn emphasised(code: ElementRef) -> Option<ElementRef> {
    let inner = all(code, "em").last().filter(|&inner| words(code).ends_with(&words(inner)));
    let mut outer = code.ancestors().filter_map(ElementRef::wrap);
    inner.or(outer.any(|it| it.value().name() == "em" && words(it) == words(code)).then_some(code))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn guess(html: &str) -> Option<Guess> {
        let page = crate::site::html::parse(html.as_bytes());
        example(&all(page.root_element(), "article").collect::<Vec<_>>())
    }

    #[test]
    fn the_announced_block_and_the_emphasised_answers_win() {
        let guess = guess(
            "<article><p>A sledge:</p><pre><code>__/</code></pre><p>For <em>example</em>:</p>
             <pre><code>\n  at=<10, -3><br/><em>b</em> &gt; &#99;\n</code></pre>
             <p>So <code>1 + 2 = <em>3</em></code> of <code>9</code>.</p><pre><code><em>7</em></code></pre></article>
             <article><p><span>Now</title> <em><code>x,y</code></em>, not <code><em>4</em>5</code>.</p>
             <p><em>What is in <code>z</code>?</em></p></article>",
        );
        let answers = BTreeMap::from([(Part::One, "3".into()), (Part::Two, "x,y".into())]);
        assert_eq!(guess, Some(Guess { input: "  at=<10, -3>\nb > c\n".into(), answers }));
    }

    #[test]
    fn a_page_without_a_block_has_no_example() {
        assert_eq!(guess("<article><p>For example: <code>1</code></p></article>"), None);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn an_escaped_block_comes_back(block in "[ <>&a#]{0,6}[<>&a#](\n[ <>&a#]{1,6}){0,3}\n") {
            let escaped = block.replace('&', "&amp;").replace('<', "&lt;");
            let guess = guess(&format!("<article><pre><code>{escaped}</code></pre></article>"));
            prop_assert_eq!(guess.map(|guess| guess.input), Some(block));
        }
    }
}
