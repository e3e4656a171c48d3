//! Starts a project, or adds a year to one that is on the macros.

use super::changes::report;
use crate::build;
use crate::failure::{Exit, Result};
use crate::os::{path, process};
use crate::project::macros::{Macros, Place, Switch};
use crate::project::scaffold::{Change, NewYear};
use crate::project::{self, init, locate};
use crate::puzzle::Year;
use crate::term::Listener;
use cargo_metadata::Metadata;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct InitOptions {
    pub folder: Option<PathBuf>,
    pub demo: bool,
    /// `None` for those of the last year, or else the published ones.
    pub macros: Option<Macros>,
}

pub struct Started {
    /// The package's folder, in words.
    pub place: String,
    /// What it took to give it Sleigh's macros.
    pub switch: Option<Switch>,
}

/// Adds `year` to the workspace or the package at `root`.
pub fn add_year(root: &Path, year: Year, listener: &dyn Listener) -> Result<()> {
    init(root, year, &InitOptions::default(), listener).map(drop)
}

pub fn init(
    here: &Path,
    year: Year,
    options: &InitOptions,
    listener: &dyn Listener,
) -> Result<Started> {
    // Only an empty folder was made for this.
    let is_empty = here.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    let given = options.folder.as_ref().map(|folder| path::without_parents(&here.join(folder)));
    let given = given.or(is_empty.then(|| here.to_owned()));
    let workspace = match &given {
        Some(folder) => folder.parent().and_then(init::workspace_around).map(Path::to_owned),
        None => {
            init::workspace_around(here).map(Path::to_owned).or_else(|| package_on_macros(here))
        }
    };
    // A glob can match the new folder before it holds a package, which cargo then cannot read.
    let metadata =
        workspace.as_ref().and_then(|root| build::metadata(&root.join("Cargo.toml")).ok());
    metadata.iter().try_for_each(|metadata| require_new_year(metadata, year))?;

    let default =
        workspace.as_ref().map_or(here.to_owned(), |root| root.join(locate::package_name(year)));
    let like_last = metadata.as_ref().filter(|_| !options.demo).and_then(|metadata| {
        let last = project::years(metadata).pop()?;
        Some(NewYear::after(metadata, last, year, given.as_deref(), &default))
    });
    let folder = like_last.as_ref().map(|new| new.folder().to_owned()).or(given).unwrap_or(default);
    let package = init::NewPackage {
        folder: &folder,
        year,
        demo: options.demo,
        macros: options.macros.unwrap_or(Macros::Published),
        workspace: workspace.as_deref(),
        like_last: like_last.as_ref(),
    };
    let changes = package.write()?;
    let place = match folder == locate::current_folder()? {
        true => "this folder".to_owned(),
        false => path::from_here(&folder),
    };
    listener.did("Created", &format!("the package {} in {place}", package.name()));
    report(
        changes.into_iter().filter(|change| !matches!(change, Change::Created(_))).collect(),
        listener,
    );

    let top = workspace.as_deref().unwrap_or(&folder);
    let packages = Place { package: &folder, workspace: top };
    let switch = match options.macros {
        Some(Macros::Sleigh) => Some(packages.use_sleigh()?),
        // The last year still needs its copy of Sleigh's macros, if it has one.
        Some(Macros::Published) if like_last.is_some() => {
            packages.use_published_beside_copy().map(|()| None)?
        }
        _ => None,
    };
    if !folder.ancestors().any(|folder| folder.join(".git").exists()) {
        // As `cargo new` does. The project works without git, too.
        let _ = process::command("git").args(["init", "--quiet"]).current_dir(top).output();
    }
    Ok(Started { place, switch })
}

/// The package around `here`, if it is a year on the macros. It becomes the root of a workspace.
fn package_on_macros(here: &Path) -> Option<PathBuf> {
    let metadata = build::metadata(&project::nearest_manifest(here)?).ok()?;
    (!project::years(&metadata).is_empty()).then(|| metadata.workspace_root.clone().into())
}

fn require_new_year(metadata: &Metadata, year: Year) -> Result<()> {
    let (years, name) = (project::years(metadata), locate::package_name(year));
    match years.iter().find(|(own, package)| *own == year || package.name == name) {
        Some((_, package)) => Err(Exit::Usage.because(
            format!("the workspace has {year} already, in {}", package.name),
            "choose another year with -y",
        )),
        None => Ok(()),
    }
}
