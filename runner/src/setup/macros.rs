//! `cargo aoc macros`

use crate::failure::{Exit, Result};
use crate::os::path;
use crate::project::Project;
use crate::project::macros::{Change, Macros, Place, Switch, relative};
use crate::session::Call;
use crate::term;
use clap::Args;
use clap::ValueEnum;
use std::path::Path;

#[derive(Args)]
pub struct SwitchMacros {
    /// The macros to use
    #[arg(value_name = "MACROS")]
    choice: MacrosChoice,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum MacrosChoice {
    /// Sleigh's own: borrowing generators, mutable input, both parts from one function
    Sleigh,
    /// The published ones
    AocRunner,
}

impl From<MacrosChoice> for Macros {
    fn from(choice: MacrosChoice) -> Self {
        match choice {
            MacrosChoice::Sleigh => Self::Sleigh,
            MacrosChoice::AocRunner => Self::Published,
        }
    }
}

pub fn macros(call: &Call, flags: &SwitchMacros) -> Result<Exit> {
    let macros = Macros::from(flags.choice);
    let project = call.context()?.project;
    let switch = switch(&project, macros)?;
    tell_of_copy(&switch);
    let name = &project.name;
    let kind = if macros == Macros::Sleigh { "Sleigh's macros" } else { "the published macros" };
    if switch.has_edited_manifest {
        let manifest = shown(&project.root().join("Cargo.toml"));
        term::did("Switched", format_args!("{name} to {kind}, in {manifest}"));
    } else {
        term::note(format_args!("{name} uses {kind} already"));
    }
    if switch.copy == Change::Created {
        term::note(
            "commit that folder with your project; `cargo aoc macros aoc-runner` switches back",
        );
    }
    Ok(Exit::Done)
}

pub fn tell_of_copy(switch: &Switch) {
    let copy = format!("the copy of Sleigh's macros in {}", shown(&switch.folder));
    match &switch.copy {
        Change::None => {}
        Change::Created => term::did("Created", copy.replacen("the", "a", 1)),
        Change::Updated => term::did("Updated", copy),
        Change::Removed => term::did("Removed", copy),
        Change::Edited(name) => term::did("Kept", format_args!("{copy}, as its {name} was edited")),
    }
}

/// As seen from where the user stands, unless the whole path is shorter.
fn shown(target: &Path) -> String {
    let from_here = relative(target, &std::env::current_dir().unwrap_or_default());
    std::cmp::min_by_key(path::shown(&from_here), path::shown(target), String::len)
}

fn switch(project: &Project, macros: Macros) -> Result<Switch> {
    let library = project.require_macros()?;
    let place = Place { package: project.root(), workspace: project.workspace_root() };
    if macros == Macros::Sleigh {
        return place.use_sleigh();
    }
    let others = project.members().iter().filter(|member| member.id != library.package.id);
    let paths = others
        .flat_map(|member| &member.dependencies)
        .filter_map(|dependency| dependency.path.as_deref());
    place.use_published(&paths.map(|path| path.as_std_path()).collect::<Vec<_>>())
}
