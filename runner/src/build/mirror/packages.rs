//! The manifests of the workspace and of all that it reaches by path, and their copies' content.

use super::place::Mirror;
use crate::os::path::without_parents;
use cargo_metadata::Metadata;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

const LINKED: &[&str] = &["dependencies"];
const BUILT: &[&str] = &["dependencies", "build-dependencies", "build_dependencies"];
const ALL: &[&str] = &[
    "dependencies",
    "build-dependencies",
    "build_dependencies",
    "dev-dependencies",
    "dev_dependencies",
];

/// Sleigh's macros as this program has them. They take the place of a project's unedited copy.
#[derive(Clone)]
pub struct OwnMacros {
    /// Holds the two crates.
    pub folder: PathBuf,
    pub is_unedited_copy: fn(&Path) -> bool,
}

#[derive(Clone)]
pub struct Manifest {
    pub folder: PathBuf,
    pub text: String,
    pub table: Table,
    pub is_member: bool,
}

#[derive(Clone)]
pub struct Packages {
    /// That of the workspace's root comes first.
    pub manifests: Vec<Manifest>,
    /// Each crate of an unedited copy of the macros, and the folder that is built instead.
    replaced: Vec<(PathBuf, PathBuf)>,
}

/// The table at `key`, which is made if it is missing.
pub fn child<'a>(table: &'a mut Table, key: &str) -> &'a mut Table {
    if !table.get(key).is_some_and(Value::is_table) {
        table.insert(key.to_owned(), Table::new().into());
    }
    table[key].as_table_mut().expect("it was just made a table")
}

fn push(table: &mut Table, key: &str, item: &str) {
    if let Value::Array(list) = table.entry(key).or_insert(Value::Array(Vec::new())) {
        list.push(item.into());
    }
}

/// Visits each dependency or patch that has a `path`, and says whether it is a patch.
fn each_path_entry(manifest: &mut Table, visit: &mut impl FnMut(&mut Table, bool)) {
    fn tables(table: &mut Table) -> impl Iterator<Item = (&String, &mut Table)> {
        table.iter_mut().filter_map(|(key, value)| Some((key, value.as_table_mut()?)))
    }
    fn lists_in(table: &mut Table) -> impl Iterator<Item = &mut Table> {
        tables(table).filter(|(key, _)| ALL.contains(&key.as_str())).map(|(_, list)| list)
    }
    for (key, section) in tables(manifest) {
        let is_patch = ["patch", "replace"].contains(&key.as_str());
        let lists: Vec<_> = match key.as_str() {
            "workspace" => lists_in(section).collect(),
            "target" => tables(section).flat_map(|(_, platform)| lists_in(platform)).collect(),
            "patch" => tables(section).map(|(_, list)| list).collect(),
            key if key == "replace" || ALL.contains(&key) => vec![section],
            _ => Vec::new(),
        };
        let entries = lists.into_iter().flat_map(tables).map(|(_, entry)| entry);
        entries.filter(|entry| entry.contains_key("path")).for_each(|entry| visit(entry, is_patch));
    }
}

impl Manifest {
    fn read(folder: &Path, is_member: bool) -> Option<Self> {
        let text = std::fs::read_to_string(folder.join("Cargo.toml")).ok()?;
        // One that does not parse is copied as it is, for cargo to report.
        let table = text.parse().unwrap_or_default();
        Some(Self { folder: folder.to_owned(), text, table, is_member })
    }

    fn setting(&self, section: &str, key: &str) -> Option<&Value> {
        self.table.get(section)?.get(key)
    }

    pub fn name(&self) -> Option<&str> {
        self.setting("package", "name")?.as_str()
    }

    pub fn build_script(&self) -> Option<PathBuf> {
        let stated = self.setting("package", "build");
        let path = self.folder.join(stated.and_then(Value::as_str).unwrap_or("build.rs"));
        (self.name().is_some() && stated != Some(&false.into()) && path.is_file()).then_some(path)
    }

    pub fn is_proc_macro(&self) -> bool {
        self.setting("lib", "proc-macro").and_then(Value::as_bool) == Some(true)
    }

    pub fn library_root(&self) -> PathBuf {
        self.folder
            .join(self.setting("lib", "path").and_then(Value::as_str).unwrap_or("src/lib.rs"))
    }

    /// The folders that its crates are in.
    pub fn source_folders(&self) -> Vec<PathBuf> {
        let lists = ["bin", "example", "test", "bench"].iter();
        let targets = lists.filter_map(|kind| self.table.get(*kind)?.as_array()).flatten();
        let stated =
            targets.chain(self.table.get("lib")).filter_map(|own| own.get("path")?.as_str());
        let stated = stated.map(|path| without_parents(&self.folder.join(path)).with_file_name(""));
        let usual = ["src", "examples", "tests", "benches"].map(|name| self.folder.join(name));
        let mut folders: Vec<_> = stated.chain(usual).filter(|_| self.name().is_some()).collect();
        folders.sort();
        folders.dedup_by(|inner, outer| inner.starts_with(outer));
        folders
    }

    /// The workspace that a package outside ours may inherit from.
    fn own_workspace(&self) -> Option<PathBuf> {
        if let Some(stated) = self.setting("package", "workspace").and_then(Value::as_str) {
            return Some(without_parents(&self.folder.join(stated)));
        }
        let around = self.folder.ancestors().filter(|_| self.text.contains("workspace"));
        let mut manifests = around.filter_map(|folder| Self::read(folder, false));
        manifests.find(|manifest| manifest.table.contains_key("workspace")).map(|root| root.folder)
    }

    fn path_of(&self, entry: &Table) -> PathBuf {
        without_parents(&self.folder.join(entry["path"].as_str().unwrap_or_default()))
    }
}

impl Packages {
    pub fn find(metadata: &Metadata, macros: &OwnMacros) -> Self {
        let members = metadata.packages.iter().filter_map(|member| member.manifest_path.parent());
        let own = [metadata.workspace_root.as_path()].into_iter().chain(members);
        let mut packages = Self { manifests: Vec::new(), replaced: Vec::new() };
        own.for_each(|folder| packages.add(folder.as_ref(), true));
        for next in 0.. {
            let Some(manifest) = packages.manifests.get(next) else { break };
            let around = (!manifest.is_member).then(|| manifest.own_workspace());
            let mut reached = Vec::from_iter(around.flatten());
            each_path_entry(&mut manifest.table.clone(), &mut |entry, _| {
                reached.push(manifest.path_of(entry));
            });
            reached.retain(|folder| !packages.replaced.iter().any(|(copy, _)| copy == folder));
            for folder in reached {
                let name = ["derive", "runtime"].into_iter().find(|name| folder.ends_with(name));
                match name.filter(|_| folder.parent().is_some_and(macros.is_unedited_copy)) {
                    Some(name) => packages.replaced.push((folder, macros.folder.join(name))),
                    None => packages.add(&folder, false),
                }
            }
        }
        packages
    }

    fn add(&mut self, folder: &Path, is_member: bool) {
        if self.at(folder).is_none() {
            self.manifests.extend(Manifest::read(folder, is_member));
        }
    }

    pub fn at(&self, folder: &Path) -> Option<&Manifest> {
        self.manifests.iter().find(|manifest| manifest.folder == folder)
    }

    /// The names of the packages that `manifest` links directly.
    pub fn linked_by<'a>(&'a self, manifest: &'a Manifest) -> Vec<&'a str> {
        self.dependencies(manifest, LINKED)
    }

    fn dependencies<'a>(&'a self, manifest: &'a Manifest, kinds: &[&str]) -> Vec<&'a str> {
        let platforms =
            manifest.table.get("target").and_then(Value::as_table).into_iter().flatten();
        let sections = platforms.filter_map(|(_, own)| own.as_table()).chain([&manifest.table]);
        let lists =
            sections.flat_map(|own| kinds.iter().filter_map(|kind| own.get(*kind)?.as_table()));
        let name = |(key, entry): (&'a String, &'a Value)| {
            let mut roots = self.manifests.iter().filter(|_| entry.get("workspace").is_some());
            let shared = roots.find_map(|root| root.setting("workspace", "dependencies")?.get(key));
            shared.unwrap_or(entry).get("package").and_then(Value::as_str).unwrap_or(key)
        };
        lists.flatten().map(name).collect()
    }

    /// The package in `folder`, and then the local ones that it is built with, the nearest first.
    pub fn used_by(&self, folder: &Path, with_tests: bool) -> Vec<&Manifest> {
        let mut used = Vec::from_iter(self.at(folder));
        for next in 0.. {
            let Some(&manifest) = used.get(next) else { break };
            let names =
                self.dependencies(manifest, if with_tests && next == 0 { ALL } else { BUILT });
            for other in &self.manifests {
                if other.name().is_some_and(|name| names.contains(&name))
                    && used.iter().all(|known| known.folder != other.folder)
                {
                    used.push(other);
                }
            }
        }
        used
    }

    /// What the copy of `manifest` says.
    pub fn mirrored(&self, manifest: &Manifest, mirror: &Mirror) -> Table {
        let (mut table, feature) = (manifest.table.clone(), mirror.feature());
        each_path_entry(&mut table, &mut |entry, is_patch| {
            let folder = manifest.path_of(entry);
            let replacement = self.replaced.iter().find(|(copy, _)| *copy == folder);
            if replacement.is_none() && !is_patch {
                push(entry, "features", &feature);
            }
            let place = replacement.map_or_else(|| mirror.place(&folder), |(_, own)| own.clone());
            entry.insert("path".into(), place.to_string_lossy().as_ref().into());
        });
        if manifest.name().is_some() {
            let features = child(&mut table, "features");
            features.insert(feature.clone(), Value::Array(Vec::new()));
            push(features, "default", &feature);
        }
        // Cargo would look for a workspace further up, where the real one's folder is.
        if manifest.folder == mirror.workspace && !table.contains_key("workspace") {
            let others = self.manifests.iter().filter(|other| !other.is_member);
            let inside =
                others.filter_map(|other| other.folder.strip_prefix(&manifest.folder).ok());
            let inside: Vec<_> = inside.filter_map(Path::to_str).collect();
            child(&mut table, "workspace").insert("exclude".into(), inside.into());
        }
        table
    }
}
