//! Finds the `aoc-runner` that the user's build resolved, for the host's own code to link.

use cargo_metadata::{Artifact, Package};
use toml::{Table, toml};

/// The manifest of the host's own code, built against the very `aoc-runner` that `package` was.
/// Any other copy has another `ArcStr`.
pub fn manifest(package: &Package, artifacts: &[Artifact]) -> Option<String> {
    let direct = (package.dependencies.iter())
        .find(|it| it.rename.as_ref().unwrap_or(&it.name).replace('_', "-") == "aoc-runner");
    let candidates = artifacts.iter().filter_map(|artifact| {
        let resolved = Resolved::of(artifact)?;
        let is_direct = direct.is_some_and(|direct| {
            direct.name == resolved.name
                && resolved.version.parse().is_ok_and(|version| direct.req.matches(&version))
                && direct
                    .path
                    .as_deref()
                    .is_none_or(|path| Some(path) == artifact.manifest_path.parent())
        });
        let is_library = artifact.target.is_lib() || artifact.target.is_rlib();
        (is_library && (is_direct || artifact.target.name.replace('-', "_") == "aoc_runner"))
            .then_some((is_direct, resolved))
    });
    let (_, resolved) =
        candidates.max_by_key(|(is_direct, resolved)| (*is_direct, resolved.version))?;
    let dependency = resolved.dependency();
    let manifest = toml! {
        [package]
        name = "aoc-host-runtime"
        version = "0.0.0"
        edition = "2021"
        [lib]
        path = "lib.rs"
        [dependencies]
        aoc_runner = dependency
    };
    Some(manifest.to_string())
}

/// A package ID taken apart. Cargo documents its form: `kind+url#name@version`.
struct Resolved<'a> {
    source: &'a str,
    name: &'a str,
    version: &'a str,
    folder: &'a str,
}

impl<'a> Resolved<'a> {
    fn of(artifact: &'a Artifact) -> Option<Self> {
        Self::parse(&artifact.package_id.repr, artifact.manifest_path.parent()?.as_str())
    }

    fn parse(id: &'a str, folder: &'a str) -> Option<Self> {
        // Before Rust 1.77 it was `name version (kind+url#commit)`.
        if let [name, version, source] = id.splitn(3, ' ').collect::<Vec<_>>()[..] {
            return Some(Self {
                source: source.trim_matches(['(', ')']).split('#').next()?,
                name,
                version,
                folder,
            });
        }
        let (source, fragment) = id.rsplit_once('#')?;
        // The name is left out where the address ends in it.
        let in_address = source.split('?').next()?.rsplit('/').next()?;
        let (name, version) = fragment.split_once('@').unwrap_or((in_address, fragment));
        Some(Self { source, name, version, folder })
    }

    fn dependency(&self) -> Table {
        let name = self.name;
        let mut dependency = toml! { package = name default-features = false };
        let mut set = |key: &str, value: &str| dependency.insert(key.to_owned(), value.into());
        match self.source.split_once('+') {
            Some(("git", address)) => {
                let (repository, query) = address.split_once('?').unwrap_or((address, ""));
                set("git", repository);
                for (key, value) in form_urlencoded::parse(query.as_bytes()) {
                    set(&key, &value);
                }
            }
            Some((kind @ ("registry" | "sparse"), index)) => {
                set("version", &format!("={}", self.version));
                if !index.ends_with("/rust-lang/crates.io-index") {
                    set("registry-index", if kind == "sparse" { self.source } else { index });
                }
            }
            _ => drop(set("path", self.folder)),
        }
        dependency
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dependency(id: &str) -> Table {
        let mut dependency = Resolved::parse(id, "/a \"b\"").unwrap().dependency();
        dependency.remove("default-features");
        dependency
    }

    #[test]
    fn each_kind_of_source_becomes_a_dependency() {
        assert_eq!(
            dependency("fork 0.3.1 (git+file:///a?tag=b#c0ffee)"),
            dependency("git+file:///a?tag=b#fork@0.3.1")
        );
        assert_eq!(
            dependency("git+file:///forks/aoc-runner?branch=a%2Fb#0.3.1"),
            toml! { package = "aoc-runner" git = "file:///forks/aoc-runner" branch = "a/b" }
        );
        assert_eq!(
            dependency("path+file:///a%20%22b%22#fork@0.3.0"),
            toml! { package = "fork" path = "/a \"b\"" }
        );
        assert_eq!(
            dependency("sparse+http://127.0.0.1/index/#aoc-runner@0.2.2"),
            toml! { package = "aoc-runner" version = "=0.2.2" registry-index = "sparse+http://127.0.0.1/index/" }
        );
    }
}
