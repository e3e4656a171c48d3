//! Builds a crate's `#[test]`s. Cargo does that only for a workspace's members, and would write a
//! lock file beside the player's, so the crate's stand-in is made the root of our own workspace.

use super::cargo::diagnostics::{self, BuildError};
use super::compile::{Compiler, MOST_REPEATS, restless};
use super::host::{Host, program};
use super::narrow::{Doubt, Focus, Selection, analyse, is_beyond_doubt, is_spurious_warning};
use super::request::UserPackage;
use super::wrapper::WrapperConfig;
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::puzzle::{Day, Year};
use std::collections::BTreeSet;
use toml::{Table, Value};

/// A harness with the tests of `day`, or with all. The result has no solvers.
pub fn build(compiler: &Compiler, year: Year, day: Option<Day>) -> Result<Host> {
    let Compiler { user, workspace, .. } = *compiler;
    let manifest = manifest(user, &workspace.inherited)?.to_string();
    user.folders.on_disk(files::refresh(&workspace.manifest(), manifest))?;
    let whole = || compile(compiler, year, None).map_err(|error| error.failure);
    let Some(day) = day.filter(|_| !user.options.full_build) else { return whole() };
    let analysis = analyse(user)?;
    let mut focus = Focus { day, keeps_later_days: false, excused: BTreeSet::new() };
    loop {
        let Some(selection) = Selection::new(user.outline, &analysis, &focus) else {
            return whole();
        };
        let narrow = Some(&selection).filter(|it| !it.is_whole());
        let error = match compile(compiler, year, narrow) {
            Ok(harness) => return Ok(harness),
            Err(error) => error,
        };
        // As for a run, a broken day that nothing speaks for or against is left out after all.
        let doubts = error.files().filter_map(|file| selection.doubt_about(file));
        let before = focus.excused.len();
        focus.excused.extend(doubts.filter(|it| matches!(it.1, Doubt::Unknown(_))).map(|it| it.0));
        if focus.excused.len() == before {
            let is_final = narrow.is_none() || is_beyond_doubt(&error, &selection);
            return if is_final { Err(error.failure) } else { whole().or(Err(error.failure)) };
        }
    }
}

/// The stand-in's, with what a host inherits, and without the macros that the player has not asked
/// for. The features that are on are its default ones.
fn manifest(user: &UserPackage, inherited: &Table) -> Result<Table> {
    let path = user.package.manifest_path.as_std_path();
    let text = std::fs::read_to_string(path);
    let manifest = text.and_then(|text| text.parse::<Table>().map_err(std::io::Error::other));
    let mut manifest = manifest.on_file(Exit::Project, "read", path)?;
    let is_inherited = |key: &str| !["package", "dependencies"].contains(&key);
    manifest.extend(inherited.clone().into_iter().filter(|it| is_inherited(&it.0)));
    for (section, table) in
        manifest.iter_mut().filter_map(|(key, it)| Some((key, it.as_table_mut()?)))
    {
        match section.as_str() {
            "package" if table.get("build") == Some(&true.into()) => {
                let script = user.package.manifest_path.with_file_name("build.rs");
                table.insert("build".into(), script.as_str().into());
            }
            "dependencies" => table.retain(|_, entry| {
                let folder = entry.get("path").and_then(Value::as_str);
                !folder.is_some_and(|it| std::path::Path::new(it).starts_with(&user.folders.sleigh))
            }),
            "features" => {
                let own = |name: &String| match name.as_str() {
                    "default" => user.package.features.get(name).cloned().unwrap_or_default(),
                    _ => vec![name.clone()],
                };
                table.insert(
                    "default".into(),
                    Vec::from_iter(user.features.iter().flat_map(own)).into(),
                );
            }
            _ => {}
        }
    }
    Ok(manifest)
}

fn compile(
    compiler: &Compiler,
    year: Year,
    selection: Option<&Selection>,
) -> Result<Host, Box<BuildError>> {
    let Compiler { user, workspace, environment, .. } = *compiler;
    let mut wrapper = WrapperConfig::new(user, &workspace.inherited, selection);
    let mut warnings = None;
    for _ in 0..=MOST_REPEATS {
        wrapper.audit.start_round();
        let mut output = compiler.call_cargo(&wrapper, selection.map(|it| it.day))?;
        let at = output.artifacts.iter().position(|it| it.profile.test && it.executable.is_some());
        let built = at.and_then(|at| output.artifacts[at].executable.clone());
        if let Some((at, built)) = at.zip(built.as_ref()) {
            // A record is looked up by the name that the unit would have as a library.
            let library = format!("lib{}.rlib", built.file_stem().unwrap_or_default());
            output.artifacts[at].filenames.push(library.into());
        }
        let harness = at.map(|at| &output.artifacts[at]);
        if let Some(harness) = harness.filter(|it| !it.fresh) {
            let is_true = |it: &_| !selection.is_some_and(|left| is_spurious_warning(it, left));
            warnings = Some(diagnostics::warnings(&output, &harness.package_id, is_true));
        }
        if user.folders.on_disk(wrapper.audit.check(&output, harness))?.is_stale {
            continue;
        }
        let failed = || BuildError::from_report(&output, &user.package.name, program::PACKAGE);
        let built = built.ok_or_else(failed)?.into_std_path_buf();
        environment
            .add_libraries(&output, &built, false, || compiler.ask_rustc("--print=target-libdir"));
        let executable = compiler.copy_of(&built, &wrapper.binary, &wrapper)?;
        return Ok(Host { executable, lasting_path: built, year, solvers: vec![], warnings });
    }
    Err(restless().into())
}
