//! Edits to TOML files that keep the user's comments and layout.

use toml_edit::{Item, Table, TableLike};

/// The table at `keys` below `root`, made if it is missing. `None` if something else is there.
pub fn table_at<'a>(root: &'a mut dyn TableLike, keys: &[&str]) -> Option<&'a mut dyn TableLike> {
    keys.iter().try_fold(root, |table, key| {
        let mut empty = Table::new();
        // It gets a header only once it has values of its own.
        empty.set_implicit(true);
        table.entry(key).or_insert(Item::Table(empty)).as_table_like_mut()
    })
}
