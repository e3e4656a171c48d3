//! `cargo aoc init`

use super::Call;
use crate::build;
use crate::cli::{Init, SetupCommand};
use crate::failure::{Exit, OnFile, Result};
use crate::os::{path, process};
use crate::project::macros::{Macros, Place, resolve};
use crate::project::{self, init};
use crate::puzzle::calendar;
use crate::ui;
use jiff::Timestamp;
use std::path::Path;

pub fn dispatch(call: &Call, command: &SetupCommand) -> Result<Exit> {
    match command {
        SetupCommand::Init(arguments) => init(call, arguments),
        SetupCommand::Macros { choice } => super::macros::macros(call, (*choice).into()),
    }
}

fn init(call: &Call, arguments: &Init) -> Result<Exit> {
    let year = call.scope.year.unwrap_or_else(|| calendar::latest_year(Timestamp::now()));
    let name = init::package_name(year);
    let here = std::env::current_dir().on_file(Exit::Project, "read", ".".as_ref())?;
    let folder = match (&arguments.folder, init::workspace_around(&here)) {
        (Some(folder), _) => resolve(&here.join(folder)),
        // Only an empty folder of a workspace was made for this.
        (None, Some(root)) if here.read_dir().is_ok_and(|mut entries| entries.next().is_some()) => {
            root.join(&name)
        }
        (None, _) => here.clone(),
    };
    let workspace = folder.parent().and_then(init::workspace_around);
    // A glob can match the new folder before it holds a package, which cargo then cannot read.
    if let Some(Ok(metadata)) = workspace.map(|root| build::metadata(&root.join("Cargo.toml")))
        && let Some((_, package)) = project::years(&metadata)
            .iter()
            .find(|(own, package)| *own == year || package.name == name)
    {
        return Err(Exit::Usage.because(
            format!("the workspace has {year} already, in {}", package.name),
            "choose another year with -y",
        ));
    }

    let macros = arguments.macros.into();
    let plan = init::Plan { folder: &folder, year, demo: arguments.demo, macros, workspace };
    let left = plan.write()?;
    let shown = |path: &Path| path::shown(path.strip_prefix(&here).unwrap_or(path));
    let place = if folder == here { "this folder".to_owned() } else { shown(&folder) };
    ui::did("Created", format_args!("the package {name} in {place}"));
    left.iter()
        .for_each(|path| ui::did("Kept", format_args!("{}, which exists already", shown(path))));
    if let Some(root) = workspace {
        let manifest = root.join("Cargo.toml");
        let is_member = build::metadata(&manifest)
            .is_ok_and(|it| it.packages.iter().any(|member| member.name == name));
        plan.join(root, is_member)?;
        ui::did("Added", format_args!("it to the workspace in {}", shown(&manifest)));
    }
    if macros == Macros::Sleigh {
        let place = Place { package: &folder, workspace: workspace.unwrap_or(&folder) };
        super::macros::tell_of_copy(&place.use_sleigh()?);
    }
    if !folder.ancestors().any(|folder| folder.join(".git").exists()) {
        // As `cargo new` does. The project works without git, too.
        let _ = process::command("git")
            .args(["init", "--quiet"])
            .current_dir(workspace.unwrap_or(&folder))
            .output();
    }
    let first_step = if arguments.demo {
        "`cargo aoc -d 2` runs the demo"
    } else {
        "`cargo aoc new` starts day 1"
    };
    ui::note(format_args!("in {place}, {first_step}"));
    Ok(Exit::Done)
}
