//! The puzzle's page: its text, and how far the player has come.

use super::article::Article;
use super::html::{self, all, has_class, is_inside, words};
use super::markdown;
use scraper::Html;

pub struct Page {
    pub is_logged_out: bool,
    /// The Markdown of each part that is open.
    pub parts: Vec<String>,
    pub stars: usize,
    /// The answers that the site has accepted, by part.
    pub answers: Vec<String>,
    /// All other stars are held, so the year's last can be claimed.
    pub offers_last_star: bool,
    /// The year's last star is withheld until the others are held.
    pub lacks_stars: bool,
    /// Each part that is open, as it is searched for examples.
    pub articles: Vec<Article>,
}

impl Page {
    /// `None` if it is not a puzzle's page. Its links are resolved against `address`.
    pub fn parse(page: &Html, address: &str) -> Option<Self> {
        let root = page.root_element();
        let articles: Vec<_> = all(root, "article")
            .filter(|&article| has_class(article, "day-desc"))
            .take(2)
            .collect();
        articles.first()?;

        let remarks: Vec<_> =
            all(root, "p").filter(|&remark| !is_inside(remark, "article")).collect();
        let saying = |start: &'static str| {
            remarks.iter().filter(move |&&remark| words(remark).starts_with(start))
        };
        let answers: Vec<_> = saying("Your puzzle answer was")
            .filter_map(|&remark| all(remark, "code").last())
            .map(words)
            .collect();
        let is_complete = saying("Both parts of this puzzle are complete").next().is_some();
        let stars = if is_complete { 2 } else { answers.len().max(articles.len() - 1) };
        let has_fixed_answer = all(root, "input").any(|field| {
            (field.attr("name"), field.attr("type")) == (Some("answer"), Some("hidden"))
        });
        Some(Self {
            is_logged_out: html::is_logged_out(page),
            parts: articles
                .iter()
                .map(|&article| markdown::from_article(article, address))
                .collect::<Option<_>>()?,
            stars,
            answers,
            // The form stays on the page after the star is given.
            offers_last_star: has_fixed_answer && stars == 1,
            lacks_stars: all(root, "p")
                .any(|paragraph| words(paragraph).contains("You don't have enough stars")),
            articles: articles.iter().map(|&article| Article::read(article)).collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const ARTICLE: &str = "<article class=\"day-desc\"><h2>--- A ---</h2><p>Your puzzle answer was <code>prose</code>.</p></article>";
    const ANSWER: &str = "<p>Your puzzle answer was <code>4&amp;2</code>.</p>";
    const CLAIM: &str = "<form><input type=\"hidden\" name=\"answer\" value=\"0\"/></form>";
    const DONE: &str = "<p class=\"day-success\">Both parts of this puzzle are complete! Yes.</p>";

    fn parse(pieces: &[&str]) -> Option<Page> {
        Page::parse(
            &html::parse_shallow(pieces.concat().as_bytes())?,
            "http://localhost/2022/day/1",
        )
    }

    #[test]
    fn progress_is_read_outside_the_articles() {
        let state = |pieces| {
            parse(pieces).map(|page| (page.stars, page.answers.concat(), page.offers_last_star))
        };
        assert_eq!(state(&[ARTICLE]), Some((0, String::new(), false)));
        assert_eq!(state(&[ARTICLE, ANSWER, ARTICLE]), Some((1, "4&2".into(), false)));
        assert_eq!(state(&[ARTICLE, ANSWER, ARTICLE, CLAIM]), Some((1, "4&2".into(), true)));
        assert_eq!(state(&[ARTICLE, ANSWER, ARTICLE, DONE, CLAIM]), Some((2, "4&2".into(), false)));
        assert_eq!(state(&["<article><p>Maintenance</p></article>"]), None);
    }

    #[test]
    fn tags_may_be_nested_up_to_the_limit() {
        for tag in ["<div>", "<span>", "<code><em>", "<ul><li>", "<blockquote>", "<template>"] {
            let nested = |depth: usize| {
                let tags = tag.repeat(depth / tag.matches('<').count());
                parse(&["<article class=\"day-desc\">", &tags, "a</article>"]).is_some()
            };
            assert!(nested(html::DEEPEST / 2 - 4), "{tag}");
            assert!(!nested(html::DEEPEST) && !nested(20_000), "{tag}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn tag_soup_parses_and_holds_no_escape_code(soup in "(</?(p|em|code|pre|span|ul|li|a|title)>|<|&#27;|\u{1b}|&#x9b;|a| ){0,30}") {
            let page = parse(&["<article class=\"day-desc\"><h2>A</h2>", &soup, "</article>", ANSWER]).unwrap();
            let all = [page.parts.concat(), page.answers.concat()].concat();
            prop_assert!(all.starts_with("## A") && !all.contains(|c: char| c.is_control() && c != '\n'), "{all:?}");
        }
    }
}
