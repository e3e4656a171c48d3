//! The crates of the user's build that the host's own code must link too.

use super::program::{Macros, PACKAGE};
use crate::failure::{Exit, Failure};
use cargo_metadata::{Artifact, Package};
use serde::{Deserialize, Serialize};
use toml::{Table, Value, toml};

/// The oldest Rust that compiles the host is 1.66.
const OLDEST_MINOR: u32 = 66;

/// Each is a dependency on the very crate that the user's build resolved. Any other copy has
/// another `ArcStr`, or another logger.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Runtime {
    pub macros: Macros,
    aoc_runner: Table,
    log: Option<Table>,
}

impl Runtime {
    /// Sleigh's macros are in a folder that the manifest names, so no build is needed to find them.
    pub fn evident(package: &Package) -> Option<Self> {
        let mut linked =
            package.dependencies.iter().filter(|it| !it.optional && it.kind == Default::default());
        let direct = linked.find(|it| Macros::of(&it.name) == Macros::Sleigh)?;
        let own = Resolved {
            source: "",
            name: &direct.name,
            version: "",
            folder: direct.path.as_ref()?.as_str(),
        };
        Some(Self { macros: Macros::Sleigh, aoc_runner: own.dependency(), log: None })
    }

    /// What is `known`, with what the `artifacts` of a build add to it.
    pub fn after(known: Option<&Self>, package: &Package, artifacts: &[Artifact]) -> Option<Self> {
        let mut runtime = known.cloned().or_else(|| {
            let found = aoc_runner(package, artifacts)?;
            Some(Self { macros: Macros::of(found.name), aoc_runner: found.dependency(), log: None })
        })?;
        let mut all = artifacts.iter().filter_map(Resolved::of);
        let log = all.find(|it| it.name == "log" && it.version.starts_with("0.4."));
        runtime.log = runtime.log.or(log.map(|it| it.dependency()));
        Some(runtime)
    }

    /// That of the host's own code.
    pub fn manifest(&self) -> String {
        let name = format!("{PACKAGE}-runtime");
        let features = [(self.macros == Macros::Sleigh, "sleigh"), (self.log.is_some(), "log")];
        let features: Vec<_> = features.iter().filter(|it| it.0).map(|it| it.1).collect();
        let linked = [("aoc_runner", Some(&self.aoc_runner)), ("log", self.log.as_ref())];
        let dependencies: Table = linked
            .into_iter()
            .filter_map(|(key, it)| Some((key.into(), it?.clone().into())))
            .collect();
        let mut manifest = toml! {
            [package]
            name = name
            version = "0.0.0"
            edition = "2021"
            [lib]
            path = "lib.rs"
            [features]
            default = features
            log = []
            sleigh = []
        };
        manifest.insert("dependencies".into(), dependencies.into());
        manifest.to_string()
    }

    /// Why the host does not compile with this `compiler`, where the project itself is sound.
    pub fn misfit(&self, compiler: &str, errors: &str) -> Option<Failure> {
        let minor = compiler.split('.').nth(1).and_then(|it| it.parse::<u32>().ok());
        if minor.is_some_and(|minor| minor < OLDEST_MINOR) {
            let message = format!(
                "the program that runs the solvers needs Rust 1.{OLDEST_MINOR}, not {compiler}"
            );
            return Some(Exit::Project.because(message, "use a newer toolchain for this project"));
        }
        let place = ["git", "path"]
            .iter()
            .find_map(|key| self.aoc_runner.get(*key).and_then(Value::as_str));
        let is_about_it =
            ["ArcStr", "Runner", "Factory", "aoc_runner"].iter().any(|it| errors.contains(it));
        let hint = match self.macros {
            Macros::Sleigh => "`cargo aoc macros sleigh` brings the project's copy up to date",
            Macros::Published => {
                "a fork must keep `ArcStr` and `Runner` as aoc-runner 0.3 has them. For generators \
                 that borrow, `cargo aoc macros sleigh` switches to macros that allow it"
            }
        };
        let from = place.map(|place| format!(" from {place}")).unwrap_or_default();
        let message = format!(
            "the interface of the aoc-runner{from} differs from the one that solvers are run by"
        );
        is_about_it.then(|| Exit::Project.because(message, hint))
    }
}

fn aoc_runner<'a>(package: &Package, artifacts: &'a [Artifact]) -> Option<Resolved<'a>> {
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
        let has_its_name = artifact.target.name.replace('-', "_") == "aoc_runner"
            || Macros::of(resolved.name) == Macros::Sleigh;
        (is_library && (is_direct || has_its_name)).then_some((is_direct, resolved))
    });
    let best = candidates.max_by_key(|(is_direct, resolved)| (*is_direct, resolved.version));
    best.map(|(_, resolved)| resolved)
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
