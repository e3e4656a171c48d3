//! Starts a project, or adds a year to a workspace.

use crate::build;
use crate::failure::{Exit, OnFile, Result};
use crate::os::{path, process};
use crate::project::macros::{Macros, Place, Switch};
use crate::project::{self, init};
use crate::puzzle::{Year, calendar};
use crate::term::Listener;
use jiff::Timestamp;
use std::path::{Path, PathBuf};

pub struct InitOptions {
    pub folder: Option<PathBuf>,
    pub year: Option<Year>,
    pub demo: bool,
    pub macros: Macros,
}

pub struct Started {
    /// The package's folder, in words.
    pub place: String,
    /// What it took to give it Sleigh's macros.
    pub switch: Option<Switch>,
}

pub fn init(options: &InitOptions, listener: &dyn Listener) -> Result<Started> {
    let InitOptions { demo, macros, .. } = *options;
    let year = options.year.unwrap_or_else(|| calendar::latest_year(Timestamp::now()));
    let name = init::package_name(year);
    let here = std::env::current_dir().on_file(Exit::Project, "read", ".".as_ref())?;
    let folder = folder_for(&name, options.folder.as_deref(), &here);
    let workspace = folder.parent().and_then(init::workspace_around);
    workspace.map_or(Ok(()), |root| require_new_year(root, year, &name))?;

    let plan = init::Plan { folder: &folder, year, demo, macros, workspace };
    let left = plan.write()?;
    let shown = |path: &Path| path::shown(path.strip_prefix(&here).unwrap_or(path));
    let place = if folder == here { "this folder".to_owned() } else { shown(&folder) };
    listener.did("Created", &format!("the package {name} in {place}"));
    for path in left {
        listener.did("Kept", &format!("{}, which exists already", shown(&path)));
    }
    if let Some(root) = workspace {
        let manifest = root.join("Cargo.toml");
        let is_member = build::metadata(&manifest)
            .is_ok_and(|it| it.packages.iter().any(|member| member.name == name));
        plan.join(root, is_member)?;
        listener.did("Added", &format!("it to the workspace in {}", shown(&manifest)));
    }
    let top = workspace.unwrap_or(&folder);
    let use_sleigh = || Place { package: &folder, workspace: top }.use_sleigh();
    let switch = (macros == Macros::Sleigh).then(use_sleigh).transpose()?;
    if !folder.ancestors().any(|folder| folder.join(".git").exists()) {
        // As `cargo new` does. The project works without git, too.
        let _ = process::command("git").args(["init", "--quiet"]).current_dir(top).output();
    }
    Ok(Started { place, switch })
}

fn folder_for(package: &str, given: Option<&Path>, here: &Path) -> PathBuf {
    match (given, init::workspace_around(here)) {
        (Some(folder), _) => crate::os::path::without_parents(&here.join(folder)),
        // Only an empty folder of a workspace was made for this.
        (None, Some(root)) if here.read_dir().is_ok_and(|mut entries| entries.next().is_some()) => {
            root.join(package)
        }
        (None, _) => here.to_owned(),
    }
}

fn require_new_year(workspace: &Path, year: Year, name: &str) -> Result<()> {
    // A glob can match the new folder before it holds a package, which cargo then cannot read.
    let Ok(metadata) = build::metadata(&workspace.join("Cargo.toml")) else { return Ok(()) };
    let years = project::years(&metadata);
    match years.iter().find(|(own, package)| *own == year || package.name == name) {
        Some((_, package)) => Err(Exit::Usage.because(
            format!("the workspace has {year} already, in {}", package.name),
            "choose another year with -y",
        )),
        None => Ok(()),
    }
}
