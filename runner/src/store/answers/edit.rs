//! Changes values in a TOML document, and leaves the comments and the layout around them.

use crate::toml_table::table_at;
use toml_edit::{Array, Item, RawString, Table, TableLike, Value};

/// Writes what differs between `old` and `new` into the table at `place`. Lists only ever grow.
pub fn write_changes(
    root: &mut dyn TableLike,
    place: &[&str],
    old: &toml::Table,
    new: &toml::Table,
) {
    let Some(table) = table_at(root, place) else { return };
    for key in old.keys().filter(|&key| !new.contains_key(key)) {
        table.remove(key);
    }
    for (key, changed) in new.iter().filter(|&(key, value)| old.get(key) != Some(value)) {
        let written = table.get_mut(key).and_then(Item::as_value_mut);
        match (old.get(key), changed, written) {
            (Some(toml::Value::Table(old)), toml::Value::Table(new), _) => {
                write_changes(table, &[key], old, new);
            }
            (Some(toml::Value::Array(old)), toml::Value::Array(new), Some(Value::Array(list))) => {
                new.iter().skip(old.len()).filter_map(editable).for_each(|item| push(list, item));
            }
            (_, changed, written) => match (editable(changed), written) {
                (Some(mut changed), Some(written)) => {
                    *changed.decor_mut() = written.decor().clone();
                    *written = changed;
                }
                (Some(changed), None) => drop(table.insert(key, Item::Value(changed))),
                (None, _) => {}
            },
        }
    }
}

fn editable(value: &toml::Value) -> Option<Value> {
    value.to_string().parse().ok()
}

/// Adds `item` below the last one's comment, or beside the last one if the list is on one line.
fn push(list: &mut Array, item: Value) {
    let text = |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or("").to_owned();
    let (mut lead, mut tail) = (String::new(), String::new());
    if let Some(last) = list.iter_mut().last() {
        (lead, tail) = (text(last.decor().prefix()), text(last.decor().suffix()));
        last.decor_mut().set_suffix("");
    }
    tail += &text(Some(list.trailing()));
    let (lead, tail) = match tail.rsplit_once('\n') {
        Some((comment, last_line)) => {
            let indent = lead.rsplit_once('\n').map_or("    ", |(_, indent)| indent);
            (format!("{comment}\n{indent}"), format!("\n{last_line}"))
        }
        None => (if list.is_empty() { "" } else { " " }.to_owned(), tail),
    };
    list.push_formatted(item.decorated(lead, ""));
    list.set_trailing(tail);
}

/// Adds `item`, which is from another document, at the end of the one whose `root` this is.
pub fn append(root: &mut Table, key: &str, mut item: Item) {
    let mut end = 0;
    each_table(root, &mut |table| end = end.max(table.position().unwrap_or(0)));
    if let Some(table) = item.as_table_mut() {
        each_table(table, &mut |table| table.set_position(table.position().map(|at| end + at)));
    }
    root.insert(key, item);
}

fn each_table(table: &mut Table, visit: &mut impl FnMut(&mut Table)) {
    visit(table);
    for inner in table.iter_mut().filter_map(|(_, item)| item.as_table_mut()) {
        each_table(inner, visit);
    }
}
