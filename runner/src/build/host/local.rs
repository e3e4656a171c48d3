//! The packages that the user can edit, which `--checked` and `--profile` apply to.

use cargo_metadata::Package;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

/// The names of the packages that `package` links by path, directly or not.
pub fn path_dependencies(package: &Package, members: &[Package]) -> BTreeSet<String> {
    let (mut names, mut seen) = (BTreeSet::new(), BTreeSet::new());
    let mut folders = by_metadata(package);
    while let Some(folder) = folders.pop() {
        let path = folder.join("Cargo.toml");
        let manifest = std::fs::read_to_string(&path).ok().and_then(|it| it.parse::<Table>().ok());
        let Some(manifest) = manifest else { continue };
        let setting = |section: &str, key: &str| manifest.get(section)?.get(key);
        let is_macro = setting("lib", "proc-macro").and_then(Value::as_bool) == Some(true);
        if is_macro || !seen.insert(crate::os::path::real(&folder).ok()) {
            continue;
        }
        names.extend(setting("package", "name").and_then(Value::as_str).map(String::from));
        match members.iter().find(|member| member.manifest_path == path) {
            Some(member) => folders.extend(by_metadata(member)),
            None => folders.extend(by_manifest(&manifest, &folder)),
        }
    }
    names
}

fn by_metadata(package: &Package) -> Vec<PathBuf> {
    let linked = package.dependencies.iter().filter(|it| it.kind == Default::default());
    linked.filter_map(|it| Some(it.path.clone()?.into())).collect()
}

fn by_manifest(manifest: &Table, folder: &Path) -> Vec<PathBuf> {
    let dependencies = manifest.get("dependencies").and_then(Value::as_table).into_iter().flatten();
    dependencies.filter_map(|(_, it)| Some(folder.join(it.get("path")?.as_str()?))).collect()
}
