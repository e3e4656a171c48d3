//! The host's manifest. It is serialised from values, so no path or name can break out.

use super::profiles;
use super::program::PACKAGE;
use crate::build::request::UserPackage;
use crate::failure::{Exit, OnFile, Result};
use crate::os::path::shown;
use cargo_metadata::{Edition, Metadata};
use std::path::Path;
use toml::{Table, Value, toml};

/// What the host inherits from the user's workspace.
pub fn inherited(user: &UserPackage) -> Result<Table> {
    let UserPackage { metadata, package, features, config, options, .. } = user;
    let root = metadata.workspace_root.as_std_path();
    let path = root.join("Cargo.toml");
    let text = std::fs::read_to_string(&path).on_file(Exit::Project, "read", &path)?;
    let mut theirs: Table = text.parse().map_err(|error| {
        Exit::Project.because(format!("cannot read {}: {error}", shown(&path)), "fix that file")
    })?;

    let resolver = resolver(&theirs, metadata);
    let name = package.name.as_str();
    let folder = package.manifest_path.parent().map_or("", |folder| folder.as_str());
    let features: Vec<_> = features.iter().cloned().collect();
    // The dependency is renamed so that `[lib] name` does not matter.
    let mut ours = toml! {
        [package]
        name = PACKAGE
        version = "0.0.0"
        edition = "2021"
        [workspace]
        resolver = resolver
        [dependencies]
        solutions = { package = name, path = folder, default-features = false, features = features }
    };
    // Resolver 3 picks versions by it.
    if let (Some(version), Some(Value::Table(host))) =
        (&package.rust_version, ours.get_mut("package"))
        && (version.major, version.minor) >= (1, 56)
    {
        host.insert("rust-version".into(), version.to_string().into());
    }
    for key in ["cargo-features", "patch", "replace"] {
        if let Some(mut value) = theirs.remove(key) {
            rebase_paths(&mut value, root);
            ours.insert(key.into(), value);
        }
    }
    let profiles = theirs.get("profile").and_then(Value::as_table).cloned().unwrap_or_default();
    let profiles = config.merged("profile", profiles);
    let members = metadata.packages.iter().map(|member| profiles::key_of(&profiles, &member.name));
    let members: Vec<_> = members.collect();
    ours.insert(
        "profile".into(),
        profiles::for_host(&profiles, &members, options.profile()).into(),
    );
    Ok(ours)
}

fn resolver(manifest: &Table, metadata: &Metadata) -> String {
    let stated = |section| manifest.get(section)?.get("resolver")?.as_str();
    let by_edition = match metadata.root_package().map(|package| package.edition) {
        None | Some(Edition::E2015 | Edition::E2018) => "1",
        Some(Edition::E2021) => "2",
        Some(_) => "3",
    };
    stated("workspace").or(stated("package")).unwrap_or(by_edition).to_owned()
}

fn rebase_paths(value: &mut Value, root: &Path) {
    for (key, value) in value.as_table_mut().into_iter().flatten() {
        match value {
            Value::String(path) if key == "path" => *path = root.join(&path).display().to_string(),
            other => rebase_paths(other, root),
        }
    }
}

/// The manifest of a host that links the runtime in the folder `runtime`, or of a probe.
pub fn host(inherited: &Table, runtime: Option<&Path>) -> String {
    let mut manifest = inherited.clone();
    if let (Some(runtime), Some(Value::Table(dependencies))) =
        (runtime, manifest.get_mut("dependencies"))
    {
        let path = runtime.display().to_string();
        let name = format!("{PACKAGE}-runtime");
        dependencies.insert("aoc-host-runtime".into(), toml! { package = name path = path }.into());
    }
    manifest.to_string()
}
