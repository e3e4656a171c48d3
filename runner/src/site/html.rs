//! What the readers of the site's pages share.

use crate::text;
use html5ever::tendril::TendrilSink;
use scraper::{ElementRef, Html, HtmlTreeSink, Node};

/// How deep a page's tags may be nested. Its conversion to Markdown is recursive.
pub(super) const DEEPEST: usize = 128;

pub fn parse(body: &[u8]) -> Html {
    Html::parse_document(&String::from_utf8_lossy(body))
}

/// `None` past [`DEEPEST`]. The parser's time grows with the square of the depth, so it is stopped
/// on the way.
pub(super) fn parse_shallow(body: &[u8]) -> Option<Html> {
    let sink = HtmlTreeSink::new(Html::new_document());
    let mut parser = html5ever::parse_document(sink, Default::default()).from_utf8();
    for piece in body.chunks(1024) {
        parser.process(piece.into());
        let page = parser.inner_sink.tokenizer.sink.sink.0.borrow();
        if page.tree.nodes().next_back()?.ancestors().nth(DEEPEST).is_some() {
            return None;
        }
    }
    Some(parser.finish())
        .filter(|page| page.tree.nodes().all(|node| node.ancestors().nth(DEEPEST).is_none()))
}

/// The elements called `name` below `root`, in the page's order.
pub fn all<'a>(root: ElementRef<'a>, name: &'a str) -> impl Iterator<Item = ElementRef<'a>> {
    root.descendent_elements().filter(move |element| element.value().name() == name)
}

pub fn has_class(element: ElementRef, class: &str) -> bool {
    element.value().classes().any(|own| own == class)
}

pub fn is_inside(element: ElementRef, name: &str) -> bool {
    element.ancestors().filter_map(ElementRef::wrap).any(|outer| outer.value().name() == name)
}

/// The element's text as a reader sees it, on one line.
pub fn words(element: ElementRef) -> String {
    text::one_line(&element.text().collect::<String>())
}

/// The text of a `<pre>`, with one line feed at its end.
pub fn block_text(block: ElementRef) -> String {
    let pieces = block.descendants().map(|node| match node.value() {
        Node::Text(text) => &**text,
        Node::Element(element) if element.name() == "br" => "\n",
        _ => "",
    });
    let text = text::printable(&pieces.collect::<String>()).replace('\u{a0}', " ");
    format!("{}\n", text.trim_matches('\n'))
}

pub fn is_logged_out(page: &Html) -> bool {
    let outside_articles =
        |name| all(page.root_element(), name).filter(|&element| !is_inside(element, "article"));
    outside_articles("a").any(|link| words(link) == "[Log In]")
        || outside_articles("p")
            .any(|element| words(element).starts_with("To play, please identify yourself"))
}
