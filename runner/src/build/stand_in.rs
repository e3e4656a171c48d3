//! A package that stands in for one crate of the player's, so that our macros can be applied to it.
//!
//! Its library is that crate's own root, program or not, with the same dependencies and our macros.
//! The calls of the player's functions are added to the copy that rustc compiles.

use super::cargo;
use super::cargo::diagnostics::{self, BuildError};
use super::folders::home_folder;
use crate::digest;
use crate::failure::{Exit, Kind, OnFile, Result};
use crate::os::files;
use crate::os::path::shown;
use crate::puzzle::Year;
use crate::source::Outline;
use cargo_metadata::diagnostic::Diagnostic;
use cargo_metadata::{Dependency, DependencyKind, Metadata, Package, Target};
use std::path::{Path, PathBuf};
use toml::{Table, Value, toml};

/// What the player's package is built as.
pub struct StandIn<'a> {
    pub metadata: &'a Metadata,
    pub original: &'a Package,
    pub target: &'a Target,
    /// Tells it from the crate's other stand-ins, which have other days.
    pub scope: &'a str,
    /// The folder of our macros.
    pub macros: &'a Path,
}

impl StandIn<'_> {
    /// What the end of the crate's root gets. A `main` is mentioned, so that what only it uses is
    /// not reported as unused.
    pub fn root_addition(&self, year: Year) -> String {
        let main = if self.target.is_bin() { "const _: () = { let _ = main; };" } else { "" };
        format!(
            "#[allow(warnings)] extern crate aoc_runner; #[allow(warnings)] extern crate \
             aoc_runner_derive; ::aoc_runner_derive::aoc_lib! {{ year = {year} }} {main}\n"
        )
    }

    /// Writes it under the target directory, and gives it as cargo reads it.
    pub fn write(&self) -> Result<Package> {
        let home = home_folder(self.metadata, self.original).join("stand-ins");
        let folder = home.join(digest::of(format!("{} {}", self.target.src_path, self.scope)));
        let (manifest, text) = (folder.join("Cargo.toml"), self.manifest().to_string());
        let write = |path: &Path, text: &str| {
            files::refresh(path, text).on_file(Exit::Project, "write", path)
        };
        if let Some(script) = self.original.targets.iter().find(|it| it.is_custom_build()) {
            write(&folder.join("build.rs"), &self.build_script(script))?;
        }
        write(&manifest, &text)?;
        let note = folder.join("package.json");
        let known = files::recall::<(String, Package)>(&note);
        if let Some((_, package)) =
            known.filter(|it| it.0 == text && it.1.manifest_path == manifest)
        {
            return Ok(package);
        }
        let package = cargo::metadata(&manifest)?.packages.swap_remove(0);
        files::remember(&note, &(text, &package)).on_file(Exit::Project, "write", &note)?;
        Ok(package)
    }

    fn root(&self) -> PathBuf {
        self.original.manifest_path.as_std_path().with_file_name("")
    }

    /// Runs the package's own script in the package's own folder.
    fn build_script(&self, script: &Target) -> String {
        let (root, source) = (shown(&self.root()), script.src_path.as_str());
        format!(
            "#![allow(warnings)]\nmod own {{\n    include!({source:?});\n    \
             pub fn run() -> std::process::ExitCode {{ std::process::Termination::report(main()) }}\n}}\n\
             fn main() -> std::process::ExitCode {{\n    std::env::set_current_dir({root:?}).unwrap();\n    \
             unsafe {{ std::env::set_var(\"CARGO_MANIFEST_DIR\", {root:?}) }};\n    own::run()\n}}\n"
        )
    }

    fn manifest(&self) -> Table {
        let Self { original, target, .. } = *self;
        let (name, edition) = (original.name.as_str(), target.edition.as_str());
        let has_script = original.targets.iter().any(|it| it.is_custom_build());
        let (path, crate_name) = (target.src_path.as_str(), crate_name(target));
        let [runtime, derive] = ["runtime", "derive"].map(|it| shown(&self.macros.join(it)));
        // The name stays, for the profiles' sake. Another version tells the two apart.
        let mut manifest = toml! {
            [package]
            name = name
            version = "0.0.0-stand-in"
            edition = edition
            build = has_script
            [lib]
            name = crate_name
            path = path
            [workspace]
            [dependencies]
            aoc-runner = { package = "aoc-sleigh-runtime", path = runtime, features = ["whole-text"] }
            aoc-runner-derive = { package = "aoc-sleigh-macros", path = derive }
        };
        let mut features = original.features.clone();
        for dependency in &original.dependencies {
            let section = match dependency.kind {
                DependencyKind::Normal => "dependencies",
                DependencyKind::Build => "build-dependencies",
                // A feature may name one.
                _ => "dev-dependencies",
            };
            let platform =
                dependency.target.iter().flat_map(|it| ["target".into(), it.to_string()]);
            let key = dependency.rename.as_ref().unwrap_or(&dependency.name);
            insert(&mut manifest, platform.chain([section.into()]), key, entry(dependency));
        }
        // A program sees its package's library, with the same features.
        if target.is_bin()
            && let Some(library) = original.targets.iter().find(|it| it.is_lib() || it.is_rlib())
        {
            let (key, root) = (library.name.replace('-', "_"), shown(&self.root()));
            let entry = toml! { package = name path = root default-features = false };
            insert(&mut manifest, ["dependencies".into()], &key, entry);
            features.iter_mut().for_each(|(name, implied)| implied.push(format!("{key}/{name}")));
        }
        manifest.insert("features".into(), features.into());
        manifest
    }
}

fn insert(root: &mut Table, place: impl IntoIterator<Item = String>, key: &str, entry: Table) {
    let mut table = Some(root);
    for step in place {
        table = table.and_then(|it| it.entry(step).or_insert(Table::new().into()).as_table_mut());
    }
    table.into_iter().for_each(|table| drop(table.insert(key.to_owned(), entry.clone().into())));
}

/// The dependency as a manifest has it, with all that it inherits spelled out.
fn entry(dependency: &Dependency) -> Table {
    let Dependency { name, req, optional, uses_default_features, features, .. } =
        dependency.clone();
    let mut entry = toml! {
        package = name
        optional = optional
        default-features = uses_default_features
        features = features
    };
    let mut set = |key: &str, value: &str| entry.insert(key.to_owned(), Value::from(value));
    let git = dependency.source.as_ref().and_then(|it| it.repr.strip_prefix("git+"));
    if let Some(path) = &dependency.path {
        set("path", path.as_str());
    } else if let Some(address) = git {
        let (repository, query) = address.split_once('?').unwrap_or((address, ""));
        set("git", repository);
        form_urlencoded::parse(query.as_bytes()).for_each(|(key, value)| _ = set(&key, &value));
    } else {
        set("version", &req.to_string());
        dependency.registry.iter().for_each(|index| _ = set("registry-index", index));
    }
    entry
}

/// Has a failed build speak of the player's code alone, and say why other days are part of it.
pub fn explain(error: &mut BuildError, outline: &Outline) {
    let is_in_addition = |it: &&Diagnostic| {
        let module = outline.module_of(diagnostics::file(it));
        module.is_some_and(|module| diagnostics::line(it) > module.own_text().lines().count())
    };
    let (added, own): (Vec<_>, Vec<_>) = error.errors.iter().partition(is_in_addition);
    match (added.first(), &own[..]) {
        (Some(first), []) => {
            error.failure = Exit::Project.because(&first.message, "").of_kind(Kind::Misfit);
        }
        (Some(_), _) => {
            error.failure.details = own.iter().map(|it| diagnostics::rendered(it)).collect()
        }
        (None, _) => {}
    }
    let broken = own.iter().filter_map(|it| outline.module_of(diagnostics::file(it)));
    let mut other_days = broken.filter(|it| it.facts.days.is_empty() && it.named_day().is_some());
    let blocker = other_days.find_map(|day| {
        let name = &day.declared.as_ref()?.1.name;
        Some((name, outline.modules.iter().find(|it| it.facts.words.contains(name))?))
    });
    if let Some((name, user)) = blocker {
        let file = user.path.file_name().unwrap_or_default().to_string_lossy();
        error.failure.hint +=
            &format!("; {file} uses `{name}`, so that day is compiled with this one");
    }
}

/// What `target` is called as a library, whose name cannot start with a digit.
pub fn crate_name(target: &Target) -> String {
    let prefix = if target.name.starts_with(|c: char| c.is_ascii_digit()) { "day" } else { "" };
    format!("{prefix}{}", target.name.replace('-', "_"))
}
