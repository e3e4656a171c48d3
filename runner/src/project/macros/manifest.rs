//! Points a manifest's two dependencies at our copy, and back.
//!
//! A dependency keeps its key, so that no source changes. What it said before stands in a comment
//! beside it, unless that was the usual `"0.3"`.

use super::{DERIVE, RUNTIME};
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use std::path::{Path, PathBuf};
use toml_edit::{Array, DocumentMut, InlineTable, Item, TableLike, Value, value};

/// Each published crate, ours in its place, and the folder of ours in the copy.
const CRATES: [(&str, &str, &str); 2] =
    [("aoc-runner", RUNTIME, "runtime"), ("aoc-runner-derive", DERIVE, "derive")];

const USUAL: &str = "\"0.3\"";
const BEFORE: &str = " # before: ";

#[derive(Clone)]
pub struct Manifest {
    path: PathBuf,
    /// As it is on the disk.
    text: String,
    document: DocumentMut,
    /// The workspace's `[workspace.dependencies]`.
    inheritable: Item,
}

/// One entry of a table of dependencies.
struct Dependency<'a> {
    package: &'a str,
    item: &'a mut Item,
    /// There is no room for a comment inside `{ … }`.
    takes_comment: bool,
}

impl Manifest {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join("Cargo.toml");
        let manifest = std::fs::read_to_string(&path).and_then(|text| Self::parse(&path, text));
        manifest.on_file(Exit::Project, "read", &path)
    }

    fn parse(path: &Path, text: String) -> std::io::Result<Self> {
        let document = text.parse().map_err(std::io::Error::other)?;
        Ok(Self { path: path.to_owned(), text, document, inheritable: Item::None })
    }

    pub fn in_workspace(self, root: &Self) -> Self {
        let inheritable =
            root.document.get("workspace").and_then(|workspace| workspace.get("dependencies"));
        Self { inheritable: inheritable.cloned().unwrap_or_default(), ..self }
    }

    /// Returns whether there was a change to write.
    pub fn save(&mut self) -> Result<bool> {
        let text = self.to_text();
        if text.replace('\r', "").trim_end() == self.text.replace('\r', "").trim_end() {
            return Ok(false);
        }
        files::replace(&self.path, &text).on_file(Exit::Project, "write", &self.path)?;
        self.text = text;
        Ok(true)
    }

    fn to_text(&self) -> String {
        let text = self.document.to_string();
        if self.text.contains("\r\n") {
            text.replace("\r\n", "\n").replace('\n', "\r\n")
        } else {
            text
        }
    }

    pub fn has_both_crates(&self) -> bool {
        let mut packages = Vec::new();
        self.clone().each_dependency(|dependency| packages.push(dependency.package.to_owned()));
        CRATES.iter().all(|(theirs, ours, _)| {
            packages.iter().any(|package| package == theirs || package == ours)
        })
    }

    pub fn path_of_runtime(&self) -> Option<String> {
        let mut path = None;
        self.clone().each_dependency(|Dependency { package, item, .. }| {
            let own = item.get("path").and_then(Item::as_str).filter(|_| package == RUNTIME);
            path = path.take().or(own.map(str::to_owned));
        });
        path
    }

    /// `folder` leads from the package to the copy.
    pub fn use_copy(&mut self, folder: &str) {
        self.each_dependency(|Dependency { package, item, takes_comment }| {
            let Some((_, ours, name)) = CRATES.iter().find(|names| names.0 == package) else {
                return;
            };
            let before = on_one_line(item);
            let mut entry = InlineTable::from_iter([("package", *ours)]);
            entry.insert("path", format!("{folder}/{name}").into());
            if let Some(optional) = item.get("optional").and_then(Item::as_bool) {
                entry.insert("optional", optional.into());
            }
            set(item, entry.into());
            if let Some(last) = commented(item).filter(|_| takes_comment && before != USUAL) {
                let comment = format!("{}{BEFORE}{before}", suffix(last));
                last.decor_mut().set_suffix(comment);
            }
        });
    }

    pub fn use_published(&mut self) {
        self.each_dependency_by_key(|key, Dependency { package, item, .. }| {
            let Some((theirs, ..)) = CRATES.iter().find(|names| names.1 == package) else { return };
            let noted = commented(item).and_then(|last| {
                let comment = suffix(last);
                let (own, before) = comment.rsplit_once(BEFORE)?;
                let before: Value = before.trim().parse().ok()?;
                last.decor_mut().set_suffix(own);
                Some(before)
            });
            let renamed =
                || InlineTable::from_iter([("package", *theirs), ("version", "0.3")]).into();
            set(
                item,
                noted.unwrap_or_else(|| if key == *theirs { "0.3".into() } else { renamed() }),
            );
        });
    }

    /// Keeps `folder` out of the workspace, if this manifest has one.
    pub fn exclude(&mut self, folder: &str) {
        let Some(workspace) = self.workspace() else { return };
        let list = workspace.entry("exclude").or_insert(value(Array::new())).as_array_mut();
        if let Some(list) =
            list.filter(|list| !list.iter().any(|entry| entry.as_str() == Some(folder)))
        {
            list.push(folder);
        }
    }

    pub fn forget_exclusion(&mut self, folder: &str) {
        let Some(workspace) = self.workspace() else { return };
        let Some(list) = workspace.get_mut("exclude").and_then(Item::as_array_mut) else { return };
        list.retain(|entry| entry.as_str() != Some(folder));
        if list.is_empty() {
            workspace.remove("exclude");
        }
    }

    fn workspace(&mut self) -> Option<&mut dyn TableLike> {
        self.document.as_table_mut().get_mut("workspace")?.as_table_like_mut()
    }

    fn each_dependency(&mut self, mut visit: impl FnMut(Dependency)) {
        self.each_dependency_by_key(|_, dependency| visit(dependency));
    }

    fn each_dependency_by_key(&mut self, mut visit: impl FnMut(&str, Dependency)) {
        let mut sections = Vec::new();
        for (key, item) in self.document.iter_mut() {
            if key == "target" {
                sections.extend(entries(item).flat_map(|(_, platform)| entries(platform)));
            } else {
                sections.push((key.get().to_owned(), item));
            }
        }
        for (_, section) in sections.into_iter().filter(|(key, _)| key.ends_with("dependencies")) {
            let takes_comment = section.is_table();
            for (key, item) in entries(section) {
                let inherited = item.get("workspace").and_then(|_| self.inheritable.get(&key));
                let renamed = inherited.unwrap_or(item).get("package").and_then(Item::as_str);
                let package = renamed.unwrap_or(&key).to_owned();
                visit(&key, Dependency { package: &package, item, takes_comment });
            }
        }
    }
}

fn entries(table: &mut Item) -> impl Iterator<Item = (String, &mut Item)> {
    let entries = table.as_table_like_mut().into_iter().flat_map(TableLike::iter_mut);
    entries.map(|(key, item)| (key.get().to_owned(), item))
}

fn on_one_line(item: &Item) -> String {
    let Ok(mut entry) = item.clone().into_value() else { return USUAL.to_owned() };
    entry.decor_mut().clear();
    if let Some(table) = entry.as_inline_table_mut() {
        table.set_dotted(false);
    }
    let text = entry.to_string();
    // A list of features may span lines, with comments between.
    let plain = text.parse::<toml::Value>().ok().filter(|_| text.contains('\n'));
    plain.map_or(text, |plain| plain.to_string())
}

/// Replaces what a dependency says, in the form that it is written in.
fn set(item: &mut Item, mut entry: Value) {
    match item {
        Item::Table(table) => {
            let version = || InlineTable::from_iter([("version", entry.clone())]);
            let keys = entry.as_inline_table().cloned().unwrap_or_else(version);
            table.clear();
            table.extend(keys.into_iter().map(|(key, value)| (key, value.decorated(" ", ""))));
        }
        _ => {
            *entry.decor_mut() = item.as_value().map(Value::decor).cloned().unwrap_or_default();
            *item = Item::Value(entry);
        }
    }
}

/// The value at whose line's end our comment stands.
fn commented(item: &mut Item) -> Option<&mut Value> {
    match item {
        Item::Table(table) => table.get_mut("path")?.as_value_mut(),
        other => other.as_value_mut(),
    }
}

fn suffix(value: &Value) -> String {
    value.decor().suffix().and_then(|text| text.as_str()).unwrap_or_default().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn manifest(text: &str) -> Manifest {
        let root = "[workspace.dependencies]\nmacros = { package = 'aoc-runner-derive' }";
        let parse = |text: &str| Manifest::parse(Path::new(""), text.to_owned()).unwrap();
        parse(text).in_workspace(&parse(root))
    }

    fn switched(text: &str) -> String {
        let mut manifest = manifest(text);
        assert!(manifest.has_both_crates(), "{text}");
        manifest.use_copy("../a \"b\"");
        manifest.exclude("copy");
        manifest.to_text()
    }

    fn switched_back(text: &str) -> String {
        let mut manifest = manifest(text);
        manifest.use_published();
        manifest.forget_exclusion("copy");
        manifest.to_text()
    }

    #[test]
    fn switching_back_restores_the_very_text() {
        for text in [
            "[dependencies]\naoc-runner = \"0.3\"\naoc-runner-derive = \"0.3\"\n[workspace]\n",
            "[dependencies]\r\naoc-runner  = '0.3.0' # mine\r\naoc-runner-derive = \"*\"\r\n",
            "[dependencies]\naoc-runner = { git = \"file:///a#b\", optional = true }\n\
             macros.workspace = true\n[workspace]\nexclude = [\"target\"]\n",
            "# Above\n[dependencies.aoc-runner]\nversion = \"0.3\"\n\n\
             [target.'cfg(unix)'.dev-dependencies]\nmacros = { workspace = true }\n",
            "dependencies = { aoc-runner = \"0.3\", aoc-runner-derive = \"0.3\" }\n",
        ] {
            let ours = switched(text);
            assert_eq!(ours.matches("\"aoc-sleigh-").count(), 2, "{ours}");
            assert_eq!(ours.contains("optional = true"), text.contains("optional"));
            assert_eq!(manifest(&ours).path_of_runtime().unwrap(), "../a \"b\"/runtime");
            assert_eq!(switched(&ours), ours);
            assert_eq!(switched_back(&ours), text);
        }
    }

    #[test]
    fn an_entry_of_several_lines_comes_back_with_its_meaning() {
        let text = "[dependencies]\naoc-runner-derive = '0.3'\n\
                    aoc-runner = { path = 'fork', features = [\n'a', # why\n] }\n";
        let meaning = |text: &str| text.parse::<toml::Table>().unwrap();
        assert_eq!(meaning(&switched_back(&switched(text))), meaning(text));
    }

    #[test]
    fn without_a_note_the_usual_version_comes_back() {
        let ours = "[dependencies]\nrt = { package = 'aoc-sleigh-runtime', path = 'a' }\n";
        let theirs = "[dependencies]\nrt = { package = \"aoc-runner\", version = \"0.3\" }\n";
        assert_eq!(switched_back(ours), theirs);
    }
}
