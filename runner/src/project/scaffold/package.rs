//! A package for a new day, after that of another day.

use super::changes::Change;
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::os::path::shown;
use crate::project::layout::Pattern;
use std::path::Path;
use toml_edit::{DocumentMut, Item, value};

fn read(path: &Path) -> Result<DocumentMut> {
    let text = std::fs::read_to_string(path);
    text.and_then(|it| it.parse().map_err(std::io::Error::other)).on_file(
        Exit::Project,
        "read",
        path,
    )
}

/// Writes the manifest in `folder`, with the settings and dependencies of the one in `model`.
pub fn create(folder: &Path, name: &str, model: &Path) -> Result<Change> {
    let mut manifest = read(&model.join("Cargo.toml"))?;
    manifest["package"]["name"] = value(name);
    // These name files that only the other day has.
    manifest.retain(|key, _| !["lib", "bin", "bench", "test", "example"].contains(&key));
    if let Some(package) = manifest["package"].as_table_like_mut() {
        ["default-run", "build", "description"].iter().for_each(|key| drop(package.remove(key)));
    }
    Change::create(&folder.join("Cargo.toml"), &manifest.to_string())
}

/// Makes `folder` a member of the workspace at `root`, unless its list covers it.
pub fn join(folder: &Path, root: &Path) -> Result<Option<Change>> {
    let path = root.join("Cargo.toml");
    let _lock = files::lock_for(&path).on_file(Exit::Project, "lock", &path)?;
    let mut manifest = read(&path)?;
    let members = manifest.get_mut("workspace").and_then(|it| it.get_mut("members"));
    let (Some(members), Ok(below)) =
        (members.and_then(Item::as_array_mut), folder.strip_prefix(root))
    else {
        return Ok(None);
    };
    let name = shown(below);
    let covers =
        |member: &str| member.parse::<Pattern>().is_ok_and(|it| it.captures(&name).is_some());
    if members.iter().filter_map(|it| it.as_str()).any(covers) {
        return Ok(None);
    }
    let last = members.iter().last().and_then(|it| it.decor().prefix()?.as_str());
    let indent = last.and_then(|it| Some(it[it.rfind('\n')?..].to_owned()));
    members.push(name);
    if let Some((new, indent)) = members.iter_mut().last().zip(indent) {
        new.decor_mut().set_prefix(indent);
    }
    Change::add("it to the workspace in", &path, &manifest.to_string()).map(Some)
}
