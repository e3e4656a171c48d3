//! Copies a `Cargo.toml` for a new package, and adds single lines to one that is there.

use super::syntax::{self, Edit};
use crate::os::path::{shown, without_parents};
use crate::project::macros::relative;
use std::ops::Range;
use std::path::Path;
use toml_edit::{Document, DocumentMut, Item, TableLike, Value, value};

/// What only a workspace's root may have.
const ROOT_TABLES: [&str; 4] = ["workspace", "profile", "patch", "replace"];

/// A manifest that moves from one folder to another.
pub struct Copy<'a> {
    pub from: &'a Path,
    pub to: &'a Path,
    /// That of the package, if it has one.
    pub name: &'a str,
    /// It will be the root of a workspace of its own.
    pub is_root: bool,
    /// Gives a target's name or path as it is in the new package.
    pub rename: &'a dyn Fn(&str) -> String,
    /// Whether the new package has the library or the program of this old name.
    pub has_target: &'a dyn Fn(&str) -> bool,
}

impl Copy<'_> {
    /// With the same settings and dependencies, but none of the old package's members and tests.
    pub fn of(&self, text: &str) -> Option<String> {
        let mut manifest: DocumentMut = text.parse().ok()?;
        manifest.retain(|key, _| {
            !["bench", "test", "example"].contains(&key)
                && (self.is_root || !ROOT_TABLES.contains(&key))
        });
        let mut old_name = String::new();
        if let Some(package) = table(&mut manifest, "package") {
            old_name = package.get("name")?.as_str()?.replace('-', "_");
            set(package.get_mut("name")?, self.name);
            ["default-run", "build", "description", "readme"]
                .iter()
                .for_each(|key| _ = package.remove(key));
        }
        if let Some(workspace) = table(&mut manifest, "workspace") {
            workspace.remove("default-members");
            let members = workspace.get_mut("members").and_then(Item::as_array_mut);
            members.into_iter().for_each(|members| members.retain(|_| false));
        }
        if table(&mut manifest, "lib").is_some_and(|lib| !self.move_target(lib, &old_name)) {
            manifest.remove("lib");
        }
        if let Some(programs) = manifest.get_mut("bin").and_then(Item::as_array_of_tables_mut) {
            programs.retain(|program| {
                program.get("name").and_then(Item::as_str).is_some_and(self.has_target)
            });
            programs.iter_mut().for_each(|program| _ = self.move_target(program, ""));
        }
        self.move_dependencies(manifest.as_table_mut(), false);
        Some(syntax::with_line_ends_of(text, &manifest.to_string()))
    }

    /// Returns whether the new package has the target.
    fn move_target(&self, target: &mut dyn TableLike, default_name: &str) -> bool {
        let is_kept =
            (self.has_target)(target.get("name").and_then(Item::as_str).unwrap_or(default_name));
        for (_, item) in target.iter_mut().filter(|(key, _)| key == "name" || key == "path") {
            set(item, &(self.rename)(item.as_str().unwrap_or_default()));
        }
        is_kept
    }

    /// Has each `path` of a dependency lead to the same folder from the new place.
    fn move_dependencies(&self, table: &mut dyn TableLike, is_inside: bool) {
        for (key, item) in table.iter_mut() {
            if let Some(path) = item.as_str().filter(|_| is_inside && key == "path") {
                set(item, &shown(&relative(&without_parents(&self.from.join(path)), self.to)));
            } else if let Some(inner) = item.as_table_like_mut() {
                self.move_dependencies(
                    inner,
                    is_inside || key.ends_with("dependencies") || key == "patch",
                );
            }
        }
    }
}

fn table<'a>(manifest: &'a mut DocumentMut, key: &str) -> Option<&'a mut dyn TableLike> {
    manifest.as_table_mut().get_mut(key)?.as_table_like_mut()
}

/// Keeps the comment beside it.
fn set(item: &mut Item, text: &str) {
    let decor = item.as_value().map(Value::decor).cloned().unwrap_or_default();
    *item = value(text);
    item.as_value_mut().into_iter().for_each(|new| *new.decor_mut() = decor.clone());
}

/// Whether the workspace's list at `key` has `folder`, by its name or by a glob.
pub fn is_listed(text: &str, key: &str, folder: &str) -> bool {
    let manifest = text.parse::<DocumentMut>().unwrap_or_default();
    let list = manifest.get("workspace").and_then(|workspace| workspace.get(key)?.as_array());
    let globs = list.into_iter().flatten().filter_map(Value::as_str);
    globs.map(|glob| glob.trim_start_matches("./").trim_end_matches('/')).any(|glob| {
        glob::Pattern::new(glob).is_ok_and(|glob| {
            glob.matches_with(
                folder,
                glob::MatchOptions { require_literal_separator: true, ..glob::MatchOptions::new() },
            )
        })
    })
}

/// `text` with `folder` at the end of the workspace's list at `key`. `None` if it is no workspace's.
pub fn add_to_list(text: &str, key: &str, folder: &str) -> Option<String> {
    let manifest = Document::parse(text).ok()?;
    let (workspace, new) = (manifest.get("workspace")?, Value::from(folder).to_string());
    let Some(list) = workspace.get(key) else {
        let header = workspace
            .as_table()
            .filter(|table| !table.is_implicit())
            .and_then(|table| table.span());
        let line = format!("{key} = [{new}]");
        let end = text.len();
        return Some(syntax::apply(
            text,
            vec![match header {
                Some(header) => below(text, header.start, &line),
                None => {
                    (end..end, syntax::with_line_ends_of(text, &format!("\n[workspace]\n{line}\n")))
                }
            }],
        ));
    };
    let list = list.as_array()?;
    let edits = match list.iter().last().map(Value::span) {
        None => list.span().map(|span| vec![(span.start + 1..span.start + 1, new)])?,
        Some(last) if list.trailing_comma() => {
            let last = last?;
            let comma = last.end + text[last.end..].find(',')?;
            vec![syntax::insert_after(text, &(last.start..comma + 1), &format!("{new},"), "#")]
        }
        Some(last) => {
            let last = last?;
            vec![(last.end..last.end, ",".into()), syntax::insert_after(text, &last, &new, "#")]
        }
    };
    Some(syntax::apply(text, edits))
}

/// Inserts `lines` below the line that `at` is on.
fn below(text: &str, at: usize, lines: &str) -> Edit {
    let end = at + text[at..].lines().next().unwrap_or_default().len();
    (end..end, syntax::with_line_ends_of(text, &format!("\n{lines}")))
}

/// `text` with a copy of the `[[bin]]` called `old`, if it has that, and not yet the copy.
pub fn add_program(text: &str, old: &str, rename: &dyn Fn(&str) -> String) -> Option<String> {
    let manifest = Document::parse(text).ok()?;
    let programs = manifest.get("bin")?.as_array_of_tables()?;
    let find = |name: &str| {
        programs.iter().find(|program| program.get("name").and_then(Item::as_str) == Some(name))
    };
    let model = find(old).filter(|_| find(&rename(old)).is_none())?;
    let end = model.iter().filter_map(|(_, item)| item.span()).map(|span| span.end).max()?;
    let copy = renamed(text, model.span()?.start..end, rename);
    Some(syntax::apply(text, vec![below(text, end, &format!("\n{copy}"))]))
}

/// `text` with a copy of each line by which it depends on the package `old`.
pub fn add_dependency(text: &str, old: &str, rename: &dyn Fn(&str) -> String) -> Option<String> {
    let manifest = Document::parse(text).ok()?;
    let tables = [Some(manifest.as_item()), manifest.get("workspace")].into_iter().flatten();
    let lists = tables.filter_map(|table| table.get("dependencies")?.as_table());
    let edits = lists.filter(|list| !list.contains_key(&rename(old))).filter_map(|list| {
        let start = list.key(old)?.span()?.start;
        let line = text[start..].lines().next()?;
        line.parse::<DocumentMut>().ok()?;
        Some(below(text, start, &renamed(text, start..start + line.len(), rename)))
    });
    Some(syntax::apply(text, edits.collect())).filter(|new| new != text)
}

/// Some of `text`, with each name and each piece of a path renamed.
fn renamed(text: &str, bytes: Range<usize>, rename: &dyn Fn(&str) -> String) -> String {
    let ends_name = |c: char| !c.is_alphanumeric() && !"_-".contains(c);
    let piece = |piece: &str| {
        let (name, rest) = piece.split_at(piece.trim_end_matches(ends_name).len());
        rename(name) + rest
    };
    text[bytes].split_inclusive(ends_name).map(piece).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `expected` marks what is added with `«` and `»`.
    fn assert_adds(expected: &str, edit: impl Fn(&str) -> Option<String>) {
        let old: String = expected.split(['«', '»']).step_by(2).collect();
        assert_eq!(edit(&old), Some(expected.replace(['«', '»'], "")));
    }

    #[test]
    fn a_member_is_added_and_no_other_byte_changes() {
        for expected in [
            "[workspace]\r\nmembers = [\r\n  \"a\", # last«\r\n  \"b\",»\r\n]\r\nresolver = \"2\"\n",
            "[workspace]\nmembers = [\n\t'a'«,» # last, so far«\n\t\"b\"»\n]",
            "\u{feff}[workspace]\nmembers = [\"a\"«, \"b\"»] # all",
            "workspace = { members = [«\"b\"»] }",
            "[workspace] # mine«\r\nmembers = [\"b\"]»\r\nresolver = \"2\"\r\n",
            "[workspace.dependencies]\n«\n[workspace]\nmembers = [\"b\"]\n»",
        ] {
            assert_adds(expected, |text| add_to_list(text, "members", "b"));
        }
    }

    #[test]
    fn a_glob_stays_within_one_folder() {
        let text = "[workspace]\nmembers = [\"./day[0-9]*/\", \"old/*\"]";
        let folders = ["day07", "old/7", "daylight", "day07/inner"];
        assert_eq!(
            folders.map(|folder| is_listed(text, "members", folder)),
            [true, true, false, false]
        );
    }

    #[test]
    fn a_program_and_a_dependency_are_copied_once() {
        let rename = |name: &str| name.replace("day6", "day7");
        let programs = "[[bin]]\nname = \"day6\"\npath = \"src/day6.rs\" # six«\n\n[[bin]]\nname = \"day7\"\npath = \"src/day7.rs\"»\n\n[lib]\n";
        assert_adds(programs, |text| add_program(text, "day6", &rename));
        assert_eq!(add_program(&programs.replace(['«', '»'], ""), "day6", &rename), None);
        let dependencies = "[dependencies]\nday6 = { path = \"day6\" }«\nday7 = { path = \"day7\" }»\nlog = \"0.4\"\n";
        assert_adds(dependencies, |text| add_dependency(text, "day6", &rename));
    }

    #[test]
    fn a_copy_reaches_the_same_dependencies() {
        let old = "[package]\r\nname = \"old\" # mine\r\n[dependencies]\r\nutil = { path = \"util\" }\r\n\
                   [[bin]]\r\nname = \"gone\"\r\n[[bench]]\r\nname = \"b\"\r\n[workspace]\r\n";
        let (from, to) = (Path::new("/repo"), Path::new("/repo/new"));
        let copy = Copy {
            from,
            to,
            name: "new",
            is_root: false,
            rename: &str::to_owned,
            has_target: &|_| false,
        };
        let new = "[package]\r\nname = \"new\" # mine\r\n[dependencies]\r\nutil = { path = \"../util\" }\r\n";
        assert_eq!(copy.of(old).as_deref(), Some(new));
    }
}
