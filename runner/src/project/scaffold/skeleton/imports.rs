//! Cuts a `use` item down to the names that the new day needs.

use super::item::Item;
use crate::project::scaffold::syntax::{Entry, Source};

/// The item with only the leaves that `is_wanted` accepts. It is given each leaf's whole path.
pub fn filter(item: &Item, is_wanted: &dyn Fn(&[&str]) -> bool) -> Option<String> {
    let tree = tree(item.source, item.keyword + 1..item.tokens.end, &[], is_wanted)?;
    Some(format!("{} {tree};", item.text_before(item.keyword + 1)))
}

fn tree(
    source: &Source,
    mut tokens: Entry,
    above: &[&str],
    is_wanted: &dyn Fn(&[&str]) -> bool,
) -> Option<String> {
    tokens.end -= usize::from([",", ";"].contains(&source.token(tokens.end - 1)));
    let open = source.find(&tokens, "{");
    let head = tokens.start..open.unwrap_or(tokens.end);
    let names = source.texts(&head).filter(|text| ![":", "self", "as"].contains(text));
    let path: Vec<_> = above.iter().copied().chain(names).collect();
    let head = source.slice(&head);
    if open.is_none() {
        return is_wanted(&path).then(|| head.to_owned());
    }
    let branches =
        source.entries(open).into_iter().filter_map(|entry| tree(source, entry, &path, is_wanted));
    match &branches.collect::<Vec<_>>()[..] {
        [] => None,
        [only] if only == "self" => Some(head.trim_end_matches(':').to_owned()),
        [only] => Some(format!("{head}{only}")),
        all => Some(format!("{head}{{{}}}", all.join(", "))),
    }
}
