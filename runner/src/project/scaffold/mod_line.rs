//! Puts a `mod` line among the others of its file.

use crate::source::ModLine;

/// `text` with a `mod` line like `neighbour`, below or above it.
pub fn beside(text: &str, neighbour: &ModLine, below: bool, name: &str) -> String {
    let line_start = text[..neighbour.span.start].rfind('\n').map_or(0, |at| at + 1);
    let indent: String =
        text[line_start..].chars().take_while(|c| [' ', '\t'].contains(c)).collect();
    let line = format!("{indent}{}mod {name};", neighbour.visibility);
    let rest = text[neighbour.span.end..].lines().next().unwrap_or_default();
    let ends_its_line = rest.trim().is_empty() || rest.trim_start().starts_with("//");
    let end = neighbour.span.end + if ends_its_line { rest.len() } else { 0 };
    match start_with_comments(text, neighbour.attributes_start).filter(|_| !below) {
        Some(start) => [&text[..start], &line, line_end(text), &text[start..]].concat(),
        None => [&text[..end], line_end(text), &line, &text[end..]].concat(),
    }
}

/// Where the line of the item at `at` starts, with the comments above it. `None` if it shares it.
pub fn start_with_comments(text: &str, at: usize) -> Option<usize> {
    let before = text[..at].trim_end_matches([' ', '\t']);
    let comments = before.split_inclusive('\n').rev().take_while(|line| {
        line.trim_start().starts_with("//") && !line.trim_start().starts_with("//!")
    });
    (before.is_empty() || before.ends_with('\n'))
        .then(|| before.len() - comments.map(str::len).sum::<usize>())
}

pub fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}
