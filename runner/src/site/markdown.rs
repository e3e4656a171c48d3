//! A part of a puzzle as Markdown.

use crate::text;
use htmd::element_handler::{HandlerResult, Handlers};
use htmd::options::{BulletListMarker, Options};
use htmd::{Element, HtmlToMarkdown};
use reqwest::Url;
use scraper::ElementRef;

/// Links are resolved against the page's `address`, so that they work from a file.
pub fn from_article(article: ElementRef, address: &str) -> Option<String> {
    let base = Url::parse(address).ok()?;
    let options = Options {
        bullet_list_marker: BulletListMarker::Dash,
        ul_bullet_spacing: 1,
        ol_number_spacing: 1,
        ..Options::default()
    };
    let converter = HtmlToMarkdown::builder()
        .options(options)
        .skip_tags(vec!["script", "style", "form"])
        .add_handler(vec!["pre"], block)
        .add_handler(vec!["code"], code)
        .add_handler(vec!["em"], emphasis)
        .add_handler(vec!["a"], move |handlers: &dyn Handlers, element: &Element| {
            link(handlers, element, &base)
        })
        .build();
    converter.convert(article.html().as_str()).ok().map(|markdown| text::printable(&markdown))
}

fn is_inside(element: &Element, tag: &str) -> bool {
    std::iter::successors(element.node.parent(), |node| node.parent())
        .any(|node| node.tag_name() == Some(tag))
}

/// The text of a block, without its inner markup, in a fence that it cannot close.
fn block(_: &dyn Handlers, element: &Element) -> Option<HandlerResult> {
    let fragment = scraper::Html::parse_fragment(&element.node.html());
    let text = super::html::block_text(fragment.root_element());
    let fence = backticks_around(&text, 3);
    Some(format!("\n\n{fence}\n{text}{fence}\n\n").into())
}

/// Markdown has no emphasis inside code, and that is how the site marks answers. So the code is cut
/// where the emphasis begins and ends, and the emphasis moves outside.
fn code(handlers: &dyn Handlers, element: &Element) -> Option<HandlerResult> {
    let has_emphasis = element.node.find(|node| node.tag_name() == Some("em")).is_some();
    if !has_emphasis || is_inside(element, "em") {
        return handlers.fallback(element);
    }
    let fragment = scraper::Html::parse_fragment(&element.node.html());
    let pieces = fragment.root_element().descendants().filter_map(|node| {
        let mut outer = node.ancestors().filter_map(ElementRef::wrap);
        Some((outer.any(|element| element.value().name() == "em"), &**node.value().as_text()?))
    });
    let pieces: Vec<_> = pieces.collect();
    let spans = pieces.chunk_by(|a, b| a.0 == b.0).map(|run| {
        let span = code_span(&run.iter().map(|piece| piece.1).collect::<String>());
        if run[0].0 { format!("*{span}*") } else { span }
    });
    Some(spans.collect::<String>().into())
}

fn code_span(text: &str) -> String {
    let (text, ticks) = (text.replace('\n', " "), backticks_around(text, 1));
    // A reader takes one space off each end, unless there are only spaces.
    let is_spaced = text.starts_with(' ') && text.ends_with(' ') && !text.trim().is_empty();
    let padding = if is_spaced || text.contains('`') { " " } else { "" };
    format!("{ticks}{padding}{text}{padding}{ticks}")
}

/// A run of backticks that is longer than any in `text`.
fn backticks_around(text: &str, fewest: usize) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(fewest.max(longest_run + 1))
}

fn emphasis(handlers: &dyn Handlers, element: &Element) -> Option<HandlerResult> {
    if is_inside(element, "code") {
        Some(handlers.walk_children(element.node, element.context))
    } else {
        handlers.fallback(element)
    }
}

fn link(handlers: &dyn Handlers, element: &Element, base: &Url) -> Option<HandlerResult> {
    let words = handlers.walk_children_content(element.node, element.context);
    let target = element.node.attr("href").and_then(|href| base.join(&href).ok());
    let target =
        target.filter(|url| url.scheme().starts_with("http") && !is_inside(element, "code"));
    Some(target.map_or(words.clone(), |url| format!("[{words}](<{url}>)")).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn markdown(html: &str) -> String {
        let page = scraper::Html::parse_fragment(html);
        from_article(page.root_element(), "http://localhost/2022/day/2").unwrap()
    }

    #[test]
    fn answers_keep_their_emphasis_either_way_round() {
        assert_eq!(
            markdown("<p>So <code><em>1*2</em></code> or <em><code>3</code></em>.</p>"),
            "So *`1*2`* or *`3`*."
        );
    }

    #[test]
    fn blocks_keep_their_text() {
        let html = "<pre class=\"wrap\"><code>  <em>a</em>*<br/>&lt;3, 4> ```\n</code></pre>";
        assert_eq!(markdown(html), "````\n  a*\n<3, 4> ```\n````");
    }

    #[test]
    fn prose_stays_prose_and_links_work_from_a_file() {
        let html = "<p><span title=\"an aside\">a</span> *b* &lt;i&gt; <a href=\"1\">c</a> <a href=\"javascript:x\">d</a></p>";
        assert_eq!(markdown(html), "a \\*b\\* \\<i> [c](<http://localhost/2022/day/1>) d");
    }

    #[test]
    fn only_the_emphasised_part_of_code_is_emphasised() {
        assert_eq!(markdown("<p><code><em>98</em>765</code></p>"), "*`98`*`765`");
        assert_eq!(
            markdown("<p><code>1 + <em>2</em> = <em>`</em></code></p>"),
            "`1 + `*`2`*`  =  `*`` ` ``*"
        );
    }
}
