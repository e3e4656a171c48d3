//! `seal` and `unseal` for a project: where its files lie, and which key opens them.

use super::{Exchanged, Key, Vault};
use crate::failure::{Exit, Failure, Kind, Result, join};
use crate::os::path::from_here;
use crate::os::process::KEY_VARIABLE;
use crate::puzzle::{Day, Puzzle, Year, calendar};
use crate::seal;
use crate::session::context::Context;
use crate::store::examples::ExampleFiles;
use crate::store::{dotenv, sealed};
use jiff::Timestamp;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

pub fn seal(context: &Context, force: bool) -> Result<Exchanged> {
    let vault = vault_of(context)?;
    if vault.input.names()?.is_empty() {
        return Ok(Exchanged::default());
    }
    let folders = context.project.folders();
    // A commit is what follows, so a warning would come too late.
    folders
        .into_iter()
        .try_for_each(dotenv::hide)
        .map_err(|failure| failure.of_kind(Kind::NoKey))?;
    let key = Key::find(&folders)?.map_or_else(|| first_key(context), Ok)?;
    seal::seal(&vault, &key, force)
}

pub fn unseal(context: &Context, force: bool) -> Result<Exchanged> {
    let vault = vault_of(context)?;
    if vault.sealed.names()?.is_empty() {
        return Ok(Exchanged::default());
    }
    let key = Key::find(&context.project.folders())?.ok_or_else(missing_key)?;
    let is_removed = |name: &str, text: &[u8]| {
        sealed::year_of(name).zip(vault.input.path(name).ok()).is_some_and(|((year, _), path)| {
            ExampleFiles::of(&context.store_of(year)).is_removed(&path, text)
        })
    };
    seal::unseal(&vault, &key, force, is_removed)
}

/// Says which members of the workspace have private files too, unless one was asked for by name.
pub fn mention_other_years(context: &Context) {
    let has_files =
        |root: &PathBuf| ["input", "sealed"].iter().any(|name| root.join(name).is_dir());
    let others = members(context).filter(|root| root != context.project.root() && has_files(root));
    let others = join(others.map(|root| from_here(&root)), ", ");
    if !others.is_empty() && context.scope.year.is_none() && context.scope.package.is_none() {
        context.listener.note(&format!("this leaves out {others}; --workspace takes every year"));
    }
}

fn members(context: &Context) -> impl Iterator<Item = PathBuf> {
    let packages = context.project.members().iter();
    packages.filter_map(|package| Some(package.manifest_path.parent()?.into()))
}

/// Fails if a link or a file stands where one of the two folders belongs.
fn vault_of(context: &Context) -> Result<Vault> {
    let mut elsewhere = inputs_elsewhere(context);
    elsewhere.extend(own_examples(context)?);
    let vault = Vault::new(context.project.root(), elsewhere);
    for tree in [&vault.input, &vault.sealed] {
        context.store_of(Year::FIRST).root.require_reachable(&tree.root().join("*"))?;
    }
    Ok(vault)
}

/// The inputs that do not lie in `input/` under their sealed names. A place that does not depend
/// on the year belongs to the project's own.
fn inputs_elsewhere(context: &Context) -> BTreeMap<String, PathBuf> {
    let has_begun = |&year: &Year| {
        calendar::locked_for(Puzzle { year, day: Day::FIRST }, Timestamp::now()).is_none()
    };
    let own = context.store().ok().map(|store| store.year);
    let (mut elsewhere, mut taken) = (BTreeMap::new(), BTreeSet::new());
    for year in own.into_iter().chain((Year::FIRST.0..).map(Year).take_while(has_begun)) {
        let inputs = context.store_of(year).inputs;
        for day in std::iter::successors(Some(Day::FIRST), |day| day.next()) {
            let (name, path) = (sealed::input_name(year, day), inputs.path(day));
            if path != context.project.root().join("input").join(&name)
                && taken.insert(path.clone())
            {
                elsewhere.insert(name, path);
            }
        }
    }
    elsewhere
}

/// The player's own example files, if `aoc.toml` names them. Each is sealed under its path, so that
/// a clone which lacks it knows where it goes.
fn own_examples(context: &Context) -> Result<Vec<(String, PathBuf)>> {
    let layout = &context.project.layout;
    let stated = layout.settings.as_ref().and_then(|settings| settings.examples());
    let Some((pattern, year)) = stated.zip(context.project.year) else { return Ok(Vec::new()) };
    let folder = format!("{year}/own-examples/");
    let days = std::iter::successors(Some(Day::FIRST), |day| day.next());
    let present = days
        .flat_map(|day| layout.examples(Puzzle { year, day }))
        .map(|path| layout.name_of(&path));
    let sealed = Vault::new(context.project.root(), BTreeMap::new()).sealed.names()?;
    let sealed = sealed.iter().filter_map(|name| name.strip_prefix(&folder));
    let sealed = sealed.filter(|name| pattern.captures(name).is_some()).map(str::to_owned);
    Ok(present
        .chain(sealed)
        .map(|name| (format!("{folder}{name}"), layout.root.join(name)))
        .collect())
}

/// One key serves the whole workspace, so none is made while any member has sealed files.
fn first_key(context: &Context) -> Result<Key> {
    for root in members(context).chain([context.project.root().to_owned()]) {
        if !Vault::new(&root, BTreeMap::new()).sealed.names()?.is_empty() {
            return Err(missing_key());
        }
    }
    let key = Key::create(context.project.workspace_root())?;
    context.listener.did("Created", &format!("{KEY_VARIABLE} in {}", key.source));
    context.listener.warn(
        "keep a copy of that key somewhere safe, such as a password manager: nothing else opens sealed/",
    );
    Ok(key)
}

fn missing_key() -> Failure {
    let message = format!("there are sealed files, but no {KEY_VARIABLE} to open them");
    let hint = format!(
        "copy the {KEY_VARIABLE} line from the .env of the machine that sealed them; in CI, set it from a secret"
    );
    Exit::Input.because(message, hint).of_kind(Kind::NoKey)
}
