//! Compares the frames of an example with the drawings on the puzzle's page.

use super::reel::Reel;
use super::{Finder, Frame, Symbols};
use pulldown_cmark::{Event, Parser, Tag, TextMergeStream};

/// A block of the puzzle's page.
pub struct PageBlock {
    pub text: String,
    /// It is in the text of the part that was run.
    pub is_of_own_part: bool,
    /// It is the example itself, which a solver need not print.
    pub is_input: bool,
}

/// The code blocks in the Markdown of one part, for a run on `input`.
pub fn blocks_in(markdown: &str, is_of_own_part: bool, input: &str) -> Vec<PageBlock> {
    let events: Vec<_> = TextMergeStream::new(Parser::new(markdown)).collect();
    let block = |pair: &[Event]| match pair {
        [Event::Start(Tag::CodeBlock(_)), Event::Text(text)] => {
            let is_input = text.trim_end().lines().eq(input.trim_end().lines());
            Some(PageBlock { text: text.to_string(), is_of_own_part, is_input })
        }
        _ => None,
    };
    events.windows(2).filter_map(block).collect()
}

/// A drawing that is as large as some frame.
pub struct Drawing {
    pub frame: Frame,
    /// The indices of the frames that equal it.
    pub equal: Vec<usize>,
    /// The index of the frame that differs least, and in how many cells.
    pub nearest: (usize, usize),
    is_of_own_part: bool,
}

/// In the page's order. A block may hold several drawings, with their captions.
pub fn compare(reel: &Reel, blocks: &[PageBlock], symbols: &mut Symbols) -> Vec<Drawing> {
    let mut drawings = Vec::new();
    let mut inputs = Vec::new();
    for PageBlock { text, is_of_own_part, is_input } in blocks {
        let mut found = Finder::find_all(text.as_bytes(), symbols);
        if found.is_empty() {
            // A screen need not be a rectangle.
            found = Finder::find_all(format!("\x0c{text}\x0c").as_bytes(), symbols);
        }
        found.retain(|frame| {
            reel.entries.iter().any(|kept| (kept.width, kept.height) == frame.size())
        });
        inputs.extend(found.iter().filter(|_| *is_input).map(|frame| frame.rows.clone()));
        let (nearest, is_of_own_part) = ((0, usize::MAX), *is_of_own_part);
        let drawing = |frame| Drawing { frame, equal: Vec::new(), nearest, is_of_own_part };
        drawings.extend(found.into_iter().map(drawing));
    }
    if drawings.is_empty() {
        return drawings;
    }
    let expected: Vec<Vec<_>> =
        drawings.iter().map(|drawing| drawing.frame.cells().collect()).collect();
    for (index, frame) in reel.frames().enumerate() {
        let cells: Vec<_> = frame.cells().map(|cell| symbols.without_colour(cell)).collect();
        for (drawing, expected) in drawings.iter_mut().zip(&expected) {
            if drawing.frame.size() != frame.size() {
                continue;
            }
            let differing = cells.iter().zip(expected).filter(|(ours, theirs)| ours != theirs);
            let differing = differing.take(drawing.nearest.1).count();
            if differing < drawing.nearest.1 {
                drawing.nearest = (index, differing);
            }
            if cells == *expected {
                drawing.equal.push(index);
            }
        }
    }
    drawings.retain(|drawing| !drawing.equal.is_empty() || !inputs.contains(&drawing.frame.rows));
    drawings
}

/// The index of the first drawing that no frame equals. The other part's drawings count only where
/// the own part has none, and thinned frames prove nothing.
pub fn first_missed(reel: &Reel, drawings: &[Drawing]) -> Option<usize> {
    let has_own = drawings.iter().any(|drawing| drawing.is_of_own_part);
    let is_missed =
        |drawing: &Drawing| drawing.equal.is_empty() && drawing.is_of_own_part == has_own;
    drawings.iter().position(is_missed).filter(|_| reel.stride == 1)
}
