//! Keeps the page's text within the terminal.

/// What fits on a line of the terminal beside `taken` columns.
pub(super) fn shortened(text: &str, taken: usize) -> String {
    let width =
        console::Term::stdout().size_checked().map_or(100, |(_, columns)| usize::from(columns));
    console::truncate_str(text, width.saturating_sub(taken).max(20), "…").into_owned()
}
